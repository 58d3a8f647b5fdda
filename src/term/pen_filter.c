#include "term/pen_filter.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

#define INTRODUCER "\033["
#define USUAL_CHARACTER_SET "\033(B"

/* Parameters of "select graphic rendition". Those for paper are those for ink, and ten. */
enum {
    SGR_RESET = 0,
    SGR_INK = 30,
    SGR_INDEXED_INK = 38,
    SGR_DEFAULT_INK = 39,
    SGR_BRIGHT_INK = 90,
    SGR_PAPER_OFFSET = 10,
    SGR_BY_INDEX = 5,
    DECIMAL = 10,
};

static const struct {
    enum pen_style style;
    int32_t on;
    int32_t off;
} switches[] = {{PEN_BOLD, 1, 22}, {PEN_UNDERLINE, 4, 24}, {PEN_REVERSE, 7, 27}};

static const struct shade plain = {SHADE_NO_COLOUR, SHADE_NO_COLOUR, 0};

struct pen_filter pen_filter_start(void)
{
    return (struct pen_filter){.wanted = plain};
}

/* Reads a parameter, which is 0 if empty, and the separator after it. */
static int32_t take_parameter(const char **at)
{
    char *end;
    int32_t value = (int32_t)strtol(*at, &end, DECIMAL);
    *at = *end == ';' || *end == ':' ? end + 1 : end;
    return value;
}

/* `parameter` is as for ink. */
static bool apply_colour(int32_t *colour, int32_t parameter, const char **at)
{
    if (parameter >= SGR_INK && parameter < SGR_INK + ANSI_BRIGHT) {
        *colour = parameter - SGR_INK;
    } else if (parameter >= SGR_BRIGHT_INK && parameter < SGR_BRIGHT_INK + ANSI_BRIGHT) {
        *colour = parameter - SGR_BRIGHT_INK + ANSI_BRIGHT;
    } else if (parameter == SGR_INDEXED_INK && take_parameter(at) == SGR_BY_INDEX) {
        *colour = take_parameter(at);
    } else if (parameter == SGR_DEFAULT_INK) {
        *colour = SHADE_NO_COLOUR;
    } else {
        return false;
    }
    return true;
}

/* Others, such as italics and fonts, are only ever switched off, and can be passed over. */
static void apply(struct shade *shade, const char *at, const char *end)
{
    do {
        int32_t parameter = take_parameter(&at);
        if (parameter == SGR_RESET) {
            *shade = plain;
        } else if (!apply_colour(&shade->ink, parameter, &at)) {
            apply_colour(&shade->paper, parameter - SGR_PAPER_OFFSET, &at);
        }
        for (int32_t i = 0; i < COUNT_OF(switches); i++) {
            shade->style |= parameter == switches[i].on ? (int32_t)switches[i].style : 0;
            shade->style &= parameter == switches[i].off ? ~(int32_t)switches[i].style : ~0;
        }
    } while (at < end);
}

static void write_colour(struct buffer *out, int32_t colour, int32_t offset)
{
    if (colour == SHADE_NO_COLOUR) {
        buffer_printf(out, "%" PRId32 ";", SGR_DEFAULT_INK + offset);
    } else {
        buffer_printf(out, "%" PRId32 ";%d;%" PRId32 ";", SGR_INDEXED_INK + offset, SGR_BY_INDEX,
                      colour);
    }
}

static void send_pen(struct pen_filter *filter, struct shade wanted, struct buffer *out)
{
    if (filter->sent_is_known && shade_equal(wanted, filter->sent)) {
        return;
    }
    struct shade sent = filter->sent_is_known ? filter->sent : plain;
    buffer_append_text(out, filter->sent_is_known ? INTRODUCER : INTRODUCER "0;");
    for (int32_t i = 0; i < COUNT_OF(switches); i++) {
        int32_t style = (int32_t)switches[i].style;
        if (((wanted.style ^ sent.style) & style) != 0) {
            buffer_printf(out, "%" PRId32 ";",
                          (wanted.style & style) != 0 ? switches[i].on : switches[i].off);
        }
    }
    if (wanted.ink != sent.ink) {
        write_colour(out, wanted.ink, 0);
    }
    if (wanted.paper != sent.paper) {
        write_colour(out, wanted.paper, SGR_PAPER_OFFSET);
    }
    out->bytes[out->length - 1] = 'm';
    filter->sent = wanted;
    filter->sent_is_known = true;
}

/* A space shows neither ink nor weight, so they may stay as they are. */
static struct shade pen_for(const struct pen_filter *filter, char byte)
{
    struct shade shade = filter->wanted;
    if (byte == ' ' && filter->sent_is_known && (shade.style & ~PEN_BOLD) == 0) {
        shade.ink = filter->sent.ink;
        shade.style = filter->sent.style & PEN_BOLD;
    }
    return shade;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

void pen_filter_run(struct pen_filter *filter, const char *input, struct buffer *out)
{
    while (*input != '\0') {
        const char *last = input;
        bool only_moves = *input == '\r' || *input == '\b';
        if (starts_with(input, USUAL_CHARACTER_SET)) {
            input += strlen(USUAL_CHARACTER_SET); /* no other is ever chosen */
            continue;
        }
        if (starts_with(input, INTRODUCER)) {
            const char *parameters = input + strlen(INTRODUCER);
            last = parameters + strspn(parameters, "0123456789;:");
            if (*last == 'm') {
                apply(&filter->wanted, parameters, last);
                input = last + 1;
                continue;
            }
            last -= *last == '\0';
            only_moves = strchr("ABCDGHd", *last) != NULL;
        }
        if (!only_moves) {
            send_pen(filter, pen_for(filter, *input), out);
        }
        buffer_append(out, input, (size_t)(last + 1 - input));
        input = last + 1;
    }
}
