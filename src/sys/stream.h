/* Files that can be read or written only once: the standard streams, pipes and devices. */
#ifndef REDOUBT_SYS_STREAM_H
#define REDOUBT_SYS_STREAM_H

#include "sys/file.h"

/* The name of standard input or output. */
#define STREAM_STANDARD "-"

/* As file_read(), on any thread. It gives the same text each time. */
bool stream_read_input(size_t limit_bytes, struct buffer *out, struct error *error);
struct file_info stream_describe_input(void);

/*
 * Waits until standard input has something, and appends that; or until `interrupter` is readable.
 * False at the end of the input.
 */
bool stream_read_some(struct buffer *out, int interrupter);

struct output_stream {
    int descriptor; /* -1 until the first write, since opening a pipe waits for its reader */
    bool is_owned;
    size_t sent_bytes;
};

/* All else that is printed to standard output then goes to standard error. It works once. */
bool stream_take_output(struct output_stream *stream, struct error *error);

/* False if `path` is an ordinary file, or none. One that is a standard stream's is not ordinary. */
bool stream_find(struct output_stream *stream, const char *path);

/* Sends as much of `text` as it has not sent before. */
bool stream_send(struct output_stream *stream, const char *path, const struct buffer *text,
                 struct error *error);

void stream_close(struct output_stream *stream);

/*
 * If standard error is a terminal, discards what is written to it, until it is unmuted or the
 * process crashes. It is for libraries that print while a screen is open.
 */
void stream_mute_errors(void);
void stream_unmute_errors(void);

/* Makes standard input the terminal again if it was read. Fails if a file is sent there. */
bool streams_leave_terminal(struct error *error);

#endif
