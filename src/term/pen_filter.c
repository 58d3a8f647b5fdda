#include "term/pen_filter.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

#define INTRODUCER "\033["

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

/* A blank shows neither ink nor weight, so they may stay as they are. */
static struct shade pen_for_blanks(const struct pen_filter *filter)
{
    struct shade shade = filter->wanted;
    if (filter->sent_is_known && (shade.style & ~PEN_BOLD) == 0) {
        shade.ink = filter->sent.ink;
        shade.style = filter->sent.style & PEN_BOLD;
    }
    return shade;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

enum deed {
    DEED_NOTHING,
    DEED_SET_PEN,
    DEED_MOVE,
    DEED_SPACES,
    DEED_ERASE,
    DEED_REPEAT, /* the character before */
    DEED_WRITE,
};

struct step {
    enum deed deed;
    size_t bytes;
};

static struct step read_sequence(const char *input)
{
    size_t last = strlen(INTRODUCER) + strspn(input + strlen(INTRODUCER), "0123456789;:");
    if (input[last] == '\0') {
        return (struct step){DEED_WRITE, last};
    }
    enum deed deed = input[last] == 'm'                       ? DEED_SET_PEN
                     : input[last] == 'b'                     ? DEED_REPEAT
                     : strchr("ABCDGHd", input[last]) != NULL ? DEED_MOVE
                     : strchr("JKX", input[last]) != NULL     ? DEED_ERASE
                                                              : DEED_WRITE;
    return (struct step){deed, last + 1};
}

static struct step read_step(const char *input)
{
    static const struct {
        const char *text;
        enum deed deed;
    } known[] = {
        {"\r", DEED_MOVE},
        {"\b", DEED_MOVE},
        {"\033M", DEED_MOVE},
        /* How xterm, and how tmux and screen, return to the character set that is never left. */
        {"\033(B", DEED_NOTHING},
        {"\017", DEED_NOTHING},
    };
    if (*input == ' ') {
        return (struct step){DEED_SPACES, strspn(input, " ")};
    }
    for (int32_t i = 0; i < COUNT_OF(known) && (uint8_t)*input < ' '; i++) {
        if (starts_with(input, known[i].text)) {
            return (struct step){known[i].deed, strlen(known[i].text)};
        }
    }
    return starts_with(input, INTRODUCER) ? read_sequence(input) : (struct step){DEED_WRITE, 1};
}

static void write_copies(struct pen_filter *filter, char byte, size_t count, struct buffer *out)
{
    filter->last_byte = byte;
    if (byte == ' ' && filter->wanted.paper == SHADE_NO_COLOUR) {
        /* Every cell gets a paper, so these only cross some that have yet to be painted. */
        buffer_printf(out, INTRODUCER "%zuC", count);
        return;
    }
    send_pen(filter, byte == ' ' ? pen_for_blanks(filter) : filter->wanted, out);
    memset(buffer_extend(out, count), byte, count);
}

static void take_step(struct pen_filter *filter, const char *input, struct step step,
                      struct buffer *out)
{
    switch (step.deed) {
    case DEED_NOTHING:
        return;
    case DEED_SET_PEN:
        apply(&filter->wanted, input + strlen(INTRODUCER), input + step.bytes - 1);
        return;
    case DEED_SPACES:
        write_copies(filter, ' ', step.bytes, out);
        return;
    case DEED_REPEAT:
        /* Many that call themselves xterm cannot repeat, or not after a change of pen. */
        input += strlen(INTRODUCER);
        write_copies(filter, filter->last_byte, (size_t)take_parameter(&input), out);
        return;
    case DEED_ERASE:
        send_pen(filter, pen_for_blanks(filter), out);
        break;
    case DEED_WRITE:
        send_pen(filter, filter->wanted, out);
        filter->last_byte = *input;
        break;
    case DEED_MOVE:
        break;
    }
    buffer_append(out, input, step.bytes);
}

void pen_filter_run(struct pen_filter *filter, const char *input, struct buffer *out)
{
    while (*input != '\0') {
        struct step step = read_step(input);
        take_step(filter, input, step, out);
        input += step.bytes;
    }
}
