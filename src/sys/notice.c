#include "sys/notice.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/redact.h"
#include "base/text.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static void (*printer)(const struct buffer *lines);
static struct buffer waiting;
static bool are_held;
static atomic_bool has_failure;

void notices_print_with(void (*print)(const struct buffer *lines))
{
    printer = print;
}

static void print_unless_held(void)
{
    if (!are_held) {
        if (printer != NULL) {
            printer(&waiting);
        }
        buffer_free(&waiting);
    }
}

void notice_post(const char *format, ...)
{
    struct buffer line = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&line, format, values);
    va_end(values);
    text_sanitize(line.bytes, line.length + 1, line.bytes);
    redact_paths(line.bytes);
    pthread_mutex_lock(&mutex);
    buffer_printf(&waiting, "%s\n", line.bytes);
    print_unless_held();
    pthread_mutex_unlock(&mutex);
    buffer_free(&line);
}

void notice_post_failure(const struct error *failure)
{
    has_failure = true;
    notice_post("%s", failure->text);
}

bool notices_have_failure(void)
{
    return has_failure;
}

static void set_held(bool held)
{
    pthread_mutex_lock(&mutex);
    are_held = held;
    print_unless_held();
    pthread_mutex_unlock(&mutex);
}

void notices_hold(void)
{
    set_held(true);
}

void notices_release(void)
{
    set_held(false);
}
