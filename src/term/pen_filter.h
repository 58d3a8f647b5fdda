/*
 * Shortens ncurses's output for terminals of 256 colours. ncurses resets the pen after each
 * refresh and sets all of it at each change; this sends one sequence, of just what differs, and
 * only when something is about to be drawn. A frame that gives every cell a paper comes out the
 * same.
 */
#ifndef REDOUBT_TERM_PEN_FILTER_H
#define REDOUBT_TERM_PEN_FILTER_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "view/widgets/shade.h"

struct pen_filter {
    struct shade wanted; /* what the input has asked for so far */
    struct shade sent;
    bool sent_is_known;
    char last_byte; /* of text, which the input may ask to have repeated */
};

/* For input that begins with a plain pen, and a terminal whose pen may be anything. */
struct pen_filter pen_filter_start(void);

/* `input` is a string of whole sequences. */
void pen_filter_run(struct pen_filter *filter, const char *input, struct buffer *out);

#endif
