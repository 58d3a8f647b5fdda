#include "sys/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "sys/signals.h"

static pthread_mutex_t input_mutex = PTHREAD_MUTEX_INITIALIZER;
static struct buffer input;
static bool has_input;
static atomic_int muted_errors = -1; /* the real standard error, while it is muted */
static int taken_output = -1;

bool stream_read_input(size_t limit_bytes, struct buffer *out, struct error *error)
{
    pthread_mutex_lock(&input_mutex);
    has_input =
        has_input || file_read_open(STDIN_FILENO, STREAM_STANDARD, limit_bytes, &input, error);
    bool is_read = has_input;
    buffer_truncate(out, 0);
    buffer_append(out, buffer_text(&input), input.length);
    pthread_mutex_unlock(&input_mutex);
    return is_read;
}

struct file_info stream_describe_input(void)
{
    return file_describe_open(STDIN_FILENO);
}

bool stream_read_some(struct buffer *out, int interrupter)
{
    struct pollfd polls[] = {{STDIN_FILENO, POLLIN, 0}, {interrupter, POLLIN, 0}};
    if (poll(polls, COUNT_OF(polls), -1) <= 0 || polls[0].revents == 0) {
        return true;
    }
    char bytes[BUFSIZ];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    buffer_append(out, bytes, count > 0 ? (size_t)count : 0);
    return count > 0 || (count < 0 && errno == EAGAIN);
}

bool stream_take_output(struct output_stream *stream, struct error *error)
{
    if (taken_output >= 0) {
        return error_at(error, STREAM_STANDARD, 0, "standard output can take only one file");
    }
    fflush(stdout);
    taken_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    *stream = (struct output_stream){.descriptor = taken_output};
    return (taken_output >= 0 && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0) ||
           file_fail(error, STREAM_STANDARD, "write");
}

bool stream_find(struct output_stream *stream, const char *path)
{
    /* /dev/stdout may lead to a log, which must be added to and not replaced. */
    *stream =
        (struct output_stream){.descriptor = file_is_open_as(path, STDOUT_FILENO)   ? STDOUT_FILENO
                                             : file_is_open_as(path, STDERR_FILENO) ? STDERR_FILENO
                                                                                    : -1};
    return stream->descriptor >= 0 || file_describe(path).kind == FILE_SPECIAL;
}

bool stream_send(struct output_stream *stream, const char *path, const struct buffer *text,
                 struct error *error)
{
    fflush(stdout);
    if (stream->descriptor < 0) {
        stream->descriptor = open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
        stream->is_owned = stream->descriptor >= 0;
    }
    if (stream->descriptor < 0 ||
        !file_write_all(stream->descriptor, buffer_text(text) + stream->sent_bytes,
                        text->length - stream->sent_bytes)) {
        return strcmp(path, STREAM_STANDARD) == 0
                   ? error_set(error, "cannot write to standard output: %s", strerror(errno))
                   : file_fail(error, path, "write");
    }
    stream->sent_bytes = text->length;
    return true;
}

void stream_close(struct output_stream *stream)
{
    if (stream->is_owned) {
        close(stream->descriptor);
    }
    *stream = (struct output_stream){.descriptor = -1};
}

void stream_mute_errors(void)
{
    int sink = isatty(STDERR_FILENO) ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    if (sink < 0) {
        return;
    }
    signals_on_crash(stream_unmute_errors);
    muted_errors = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (muted_errors >= 0) {
        dup2(sink, STDERR_FILENO);
    }
    close(sink);
}

void stream_unmute_errors(void)
{
    int terminal = atomic_exchange(&muted_errors, -1);
    if (terminal >= 0) {
        dup2(terminal, STDERR_FILENO);
        close(terminal);
    }
}

bool streams_leave_terminal(struct error *error)
{
    if (has_input) {
        dup2(STDOUT_FILENO, STDIN_FILENO); /* a terminal is open for reading and writing alike */
    }
    return taken_output < 0 || !isatty(taken_output) ||
           error_at(error, STREAM_STANDARD, 0,
                    "the screen needs the terminal; redirect standard output to a file");
}
