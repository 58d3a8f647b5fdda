#include "cli/output.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

/* stdio remembers that a write failed, but not why. */
static int failure_cause;

static bool flush(void)
{
    if ((fflush(stdout) != 0 || ferror(stdout)) && failure_cause == 0) {
        failure_cause = errno != 0 ? errno : EIO;
    }
    return failure_cause == 0;
}

bool output_flush(struct buffer *results)
{
    fwrite(buffer_text(results), 1, results->length, stdout);
    buffer_truncate(results, 0);
    return flush();
}

void output_message(const char *format, ...)
{
    struct buffer message = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&message, format, values);
    va_end(values);
    text_sanitize(message.bytes, message.length + 1, message.bytes);
    /* Where both streams reach one place, they arrive in the order that they were written. */
    flush();
    fprintf(stderr, "redoubt: %s\n", message.bytes);
    buffer_free(&message);
}

void output_error(const struct error *error)
{
    output_message("%s", error->text);
}

bool output_finish(struct error *error)
{
    return flush() ||
           error_set(error, "cannot write to standard output: %s", strerror(failure_cause));
}
