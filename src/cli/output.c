#include "cli/output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/lines.h"
#include "base/text.h"
#include "store/shipped.h"
#include "sys/clock.h"
#include "json/write.h"

enum {
    MAX_SHIPPED_BYTES = 1 << 20,
    QUIET_START_MS = 300,
    REDRAW_MS = 100,
    BAR_COLUMNS = 24,
    SECONDS_PER_MINUTE = 60,
    LONGEST_ESTIMATE_SECONDS = 999 * SECONDS_PER_MINUTE,
};

#define ERASE_TO_END "\033[K"

/* stdio remembers that a write failed, but not why. */
static int failure_cause;

static struct {
    const char *unit; /* NULL before the first report */
    bool is_enabled;
    int64_t first_done; /* where and when this stage of the work was first seen */
    int64_t start_ms;
    int64_t last_done;
    int64_t next_draw_ms;
    bool has_shown;
    atomic_bool is_showing; /* a message from any thread clears it */
} bar;

void output_clear_progress(void)
{
    if (atomic_exchange(&bar.is_showing, false)) {
        fputs("\r" ERASE_TO_END, stderr);
    }
}

static bool flush(void)
{
    if ((fflush(stdout) != 0 || ferror(stdout)) && failure_cause == 0) {
        failure_cause = errno != 0 ? errno : EIO;
    }
    return failure_cause == 0;
}

bool output_flush(struct buffer *results)
{
    if (results->length > 0) {
        output_clear_progress();
    }
    fwrite(buffer_text(results), 1, results->length, stdout);
    buffer_truncate(results, 0);
    return flush();
}

void output_print(struct buffer *results)
{
    output_flush(results);
    buffer_free(results);
}

bool output_shipped_file(const char *name, struct error *error)
{
    char path[FILE_PATH_BYTES];
    struct buffer text = {0};
    bool is_read =
        shipped_path(path, name, error) && file_read(path, MAX_SHIPPED_BYTES, &text, error);
    output_print(&text);
    return is_read;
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
    output_clear_progress();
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
    output_clear_progress();
    return flush() ||
           error_set(error, "cannot write to standard output: %s", strerror(failure_cause));
}

static void draw_bar(int64_t done, int64_t total, int64_t now_ms)
{
    double spent_seconds = (double)(now_ms - bar.start_ms) / CLOCK_MS_PER_SECOND;
    double estimate_seconds =
        spent_seconds * (double)(total - done) / (double)(done - bar.first_done);
    int32_t left_seconds = estimate_seconds < LONGEST_ESTIMATE_SECONDS ? (int32_t)estimate_seconds
                                                                       : LONGEST_ESTIMATE_SECONDS;
    char cells[BAR_COLUMNS + 1] = {0};
    memset(cells, '.', BAR_COLUMNS);
    memset(cells, '#', (size_t)(done * BAR_COLUMNS / total));
    fprintf(stderr,
            "\r[%s] %" PRId64 "/%" PRId64 " %s, %" PRId32 ":%02" PRId32 " left" ERASE_TO_END, cells,
            done, total, bar.unit, left_seconds / SECONDS_PER_MINUTE,
            left_seconds % SECONDS_PER_MINUTE);
    bar.is_showing = true;
}

static bool report(void *context, const char *unit, int64_t done, int64_t total)
{
    (void)context;
    if (bar.unit != NULL && !bar.is_enabled) {
        return true;
    }
    int64_t now_ms = clock_now_ms();
    if (bar.unit == NULL) {
        const char *terminal = getenv("TERM");
        bar.is_enabled =
            isatty(STDERR_FILENO) && (terminal == NULL || strcmp(terminal, "dumb") != 0);
        bar.next_draw_ms = now_ms + QUIET_START_MS;
    }
    if (bar.unit == NULL || strcmp(unit, bar.unit) != 0 || done < bar.last_done) {
        bar.unit = unit;
        bar.first_done = done;
        bar.start_ms = now_ms;
    }
    bar.last_done = done;
    bool was_cleared = bar.has_shown && !bar.is_showing;
    if ((now_ms >= bar.next_draw_ms || was_cleared) && done > bar.first_done && done <= total) {
        bar.next_draw_ms = now_ms + REDRAW_MS;
        bar.has_shown = true;
        draw_bar(done, total, now_ms);
    }
    return true;
}

const struct progress output_progress = {.report = report};
