#include "base/error.h"

#include <inttypes.h>
#include <stdarg.h>

#include "base/buffer.h"
#include "base/redact.h"
#include "base/text.h"

static void finish(struct error *error, struct buffer *message)
{
    text_sanitize(error->text, sizeof error->text, buffer_text(message));
    redact_paths(error->text);
    buffer_free(message);
}

void error_format(struct error *error, const char *format, ...)
{
    struct buffer message = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&message, format, values);
    va_end(values);
    finish(error, &message);
}

void error_format_at(struct error *error, const char *file, int32_t line, const char *format, ...)
{
    struct buffer message = {0};
    buffer_append_text(&message, file);
    if (line > 0) {
        buffer_printf(&message, ":%" PRId32, line);
    }
    buffer_append_text(&message, ": ");
    va_list values;
    va_start(values, format);
    buffer_vprintf(&message, format, values);
    va_end(values);
    finish(error, &message);
}
