#include "cli/output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/lines.h"
#include "base/text.h"
#include "sys/clock.h"
#include "json/write.h"

enum {
    QUIET_START_MS = 300,
    REDRAW_MS = 100,
    BAR_COLUMNS = 24,
    SECONDS_PER_MINUTE = 60,
    LONGEST_ESTIMATE_SECONDS = 999 * SECONDS_PER_MINUTE,
};

#define ERASE_TO_END "\033[K"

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

void output_print(struct buffer *results)
{
    output_flush(results);
    buffer_free(results);
}

struct buffer output_begin_event(const char *name)
{
    struct buffer event = {0};
    json_begin_object(&event, NULL);
    json_write_text(&event, "event", name);
    return event;
}

void output_print_event(struct buffer *event)
{
    json_end_object(event);
    buffer_append_byte(event, '\n');
    output_print(event);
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

void output_messages(const struct buffer *lines)
{
    struct line_reader reader = {buffer_text(lines), buffer_text(lines) + lines->length, 0};
    for (struct line line; lines_next(&reader, &line);) {
        output_message("%.*s", (int)line.length, line.text);
    }
}

bool output_finish(struct error *error)
{
    return flush() ||
           error_set(error, "cannot write to standard output: %s", strerror(failure_cause));
}

struct progress progress_start(const char *noun, uint64_t total)
{
    const char *terminal = getenv("TERM");
    int64_t now_ms = clock_now_ms();
    return (struct progress){
        .noun = noun,
        .total = total,
        .start_ms = now_ms,
        .next_draw_ms = now_ms + QUIET_START_MS,
        .enabled = isatty(STDERR_FILENO) && (terminal == NULL || strcmp(terminal, "dumb") != 0),
    };
}

void progress_update(struct progress *progress, uint64_t done)
{
    if (!progress->enabled || done == 0 || done > progress->total) {
        return;
    }
    int64_t now_ms = clock_now_ms();
    if (now_ms < progress->next_draw_ms) {
        return;
    }
    progress->next_draw_ms = now_ms + REDRAW_MS;
    progress->showing = true;

    double share = (double)done / (double)progress->total;
    double spent_seconds = (double)(now_ms - progress->start_ms) / CLOCK_MS_PER_SECOND;
    double estimate_seconds = spent_seconds / share - spent_seconds;
    int32_t left_seconds = estimate_seconds < LONGEST_ESTIMATE_SECONDS ? (int32_t)estimate_seconds
                                                                       : LONGEST_ESTIMATE_SECONDS;
    char bar[BAR_COLUMNS + 1] = {0};
    memset(bar, '.', BAR_COLUMNS);
    memset(bar, '#', (size_t)(share * BAR_COLUMNS));
    fprintf(stderr,
            "\r[%s] %" PRIu64 "/%" PRIu64 " %s, %" PRId32 ":%02" PRId32 " left" ERASE_TO_END, bar,
            done, progress->total, progress->noun, left_seconds / SECONDS_PER_MINUTE,
            left_seconds % SECONDS_PER_MINUTE);
}

void progress_clear(struct progress *progress)
{
    if (progress->showing) {
        fputs("\r" ERASE_TO_END, stderr);
        progress->showing = false;
        progress->next_draw_ms = 0; /* the next update puts it back */
    }
}
