#include "term/pen_filter.h"

#include <assert.h>
#include <string.h>

#include "base/integer.h"
#include "base/macros.h"

#define INTRODUCER "\033["

/* Parameters of SGR, "select graphic rendition". Add ten to one for ink to get that for paper. */
enum {
    SGR_RESET = 0,
    SGR_INK = 30,
    SGR_EXTENDED_INK = 38,
    SGR_DEFAULT_INK = 39,
    SGR_BRIGHT_INK = 90,
    SGR_PAPER_OFFSET = 10,
    SGR_BY_RGB = 2,
    SGR_BY_INDEX = 5,
    DECIMAL = 10,
};

static const struct {
    enum pen_style style;
    int32_t on;
    int32_t off;
} style_codes[] = {{PEN_BOLD, 1, 22}, {PEN_UNDERLINE, 4, 24}, {PEN_REVERSE, 7, 27}};

static const struct shade plain = {SHADE_NO_COLOUR, SHADE_NO_COLOUR, 0};

struct pen_filter pen_filter_start(void)
{
    return (struct pen_filter){.wanted = plain};
}

int32_t pen_filter_number_colour(struct pen_filter *filter, int32_t rgb)
{
    if (rgb == SHADE_NO_COLOUR) {
        return rgb;
    }
    int32_t index = 0;
    while (index < filter->true_colour_count && filter->true_colours[index] != rgb) {
        index++;
    }
    if (index == filter->true_colour_count) {
        assert(index < COUNT_OF(filter->true_colours));
        filter->true_colours[filter->true_colour_count++] = rgb;
    }
    return PEN_FILTER_FIRST_NUMBER + index;
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool is_separator(char character)
{
    return character == ';' || character == ':';
}

/* Reads a parameter, which is 0 if empty, and the separator after it. */
static int32_t take_parameter(const char **at)
{
    int32_t value = 0;
    for (; is_digit(**at); ++*at) {
        value = int_saturate((int64_t)value * DECIMAL + (**at - '0'));
    }
    *at += is_separator(**at);
    return value;
}

/*
 * Reads what follows 38 or 48. An entry with direct colour sends a small number as the blue of
 * "2;0;0;N" or "2::0:0:N", and any other entry sends "5;N".
 */
static int32_t take_colour_number(const char **at)
{
    if (take_parameter(at) == SGR_BY_RGB) {
        *at += strspn(*at, "0:;");
    }
    return take_parameter(at);
}

/* `parameter` is as for ink. */
static bool apply_colour(int32_t *colour, int32_t parameter, const char **at)
{
    if (parameter >= SGR_INK && parameter < SGR_INK + ANSI_BRIGHT) {
        *colour = parameter - SGR_INK;
    } else if (parameter >= SGR_BRIGHT_INK && parameter < SGR_BRIGHT_INK + ANSI_BRIGHT) {
        *colour = parameter - SGR_BRIGHT_INK + ANSI_BRIGHT;
    } else if (parameter == SGR_EXTENDED_INK) {
        *colour = take_colour_number(at);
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
        for (int32_t i = 0; i < COUNT_OF(style_codes); i++) {
            shade->style |= parameter == style_codes[i].on ? (int32_t)style_codes[i].style : 0;
            shade->style &= parameter == style_codes[i].off ? ~(int32_t)style_codes[i].style : ~0;
        }
    } while (at < end);
}

/* Each is below 256, so this does without the loops of decimal_put(). */
static void put_parameter(struct buffer *out, int32_t value)
{
    char text[] = {(char)('0' + value / DECIMAL / DECIMAL), (char)('0' + value / DECIMAL % DECIMAL),
                   (char)('0' + value % DECIMAL), ';'};
    size_t zeros = (size_t)(value < DECIMAL * DECIMAL) + (size_t)(value < DECIMAL);
    buffer_append(out, text + zeros, sizeof text - zeros);
}

static void write_colour(const struct pen_filter *filter, int32_t colour, int32_t offset,
                         struct buffer *out)
{
    if (colour == SHADE_NO_COLOUR) {
        put_parameter(out, SGR_DEFAULT_INK + offset);
        return;
    }
    int32_t index = colour - PEN_FILTER_FIRST_NUMBER;
    put_parameter(out, SGR_EXTENDED_INK + offset);
    if (index >= 0 && index < filter->true_colour_count) {
        int32_t rgb = filter->true_colours[index];
        put_parameter(out, SGR_BY_RGB);
        put_parameter(out, (uint8_t)(rgb >> 16));
        put_parameter(out, (uint8_t)(rgb >> 8));
        put_parameter(out, (uint8_t)rgb);
    } else {
        put_parameter(out, SGR_BY_INDEX);
        put_parameter(out, colour);
    }
}

static void send_pen(struct pen_filter *filter, struct shade wanted, struct buffer *out)
{
    if (filter->sent_is_known && shade_equal(wanted, filter->sent)) {
        return;
    }
    struct shade sent = filter->sent_is_known ? filter->sent : plain;
    buffer_append_text(out, filter->sent_is_known ? INTRODUCER : INTRODUCER "0;");
    for (int32_t i = 0; i < COUNT_OF(style_codes); i++) {
        int32_t style = (int32_t)style_codes[i].style;
        if (((wanted.style ^ sent.style) & style) != 0) {
            put_parameter(out,
                          (wanted.style & style) != 0 ? style_codes[i].on : style_codes[i].off);
        }
    }
    if (wanted.ink != sent.ink) {
        write_colour(filter, wanted.ink, 0, out);
    }
    if (wanted.paper != sent.paper) {
        write_colour(filter, wanted.paper, SGR_PAPER_OFFSET, out);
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

enum output_token_kind {
    TOKEN_SET_PEN,
    TOKEN_MOVE,
    TOKEN_SPACES,
    TOKEN_ERASE,
    TOKEN_WRITE,
};

struct output_token {
    enum output_token_kind kind;
    size_t bytes;
};

static struct output_token read_sequence(const char *input)
{
    size_t last = strlen(INTRODUCER);
    while (is_digit(input[last]) || is_separator(input[last])) {
        last++;
    }
    if (input[last] == '\0') {
        return (struct output_token){TOKEN_WRITE, last};
    }
    enum output_token_kind kind = input[last] == 'm'                       ? TOKEN_SET_PEN
                                  : strchr("ABCDGHd", input[last]) != NULL ? TOKEN_MOVE
                                  : strchr("JKX", input[last]) != NULL     ? TOKEN_ERASE
                                                                           : TOKEN_WRITE;
    return (struct output_token){kind, last + 1};
}

static struct output_token read_token(const char *input)
{
    if (input[0] == ' ') {
        return (struct output_token){TOKEN_SPACES, strspn(input, " ")};
    }
    if (input[0] == '\r' || input[0] == '\b') {
        return (struct output_token){TOKEN_MOVE, 1};
    }
    if (input[0] == '\033' && input[1] == 'M') {
        return (struct output_token){TOKEN_MOVE, 2};
    }
    return input[0] == '\033' && input[1] == '[' ? read_sequence(input)
                                                 : (struct output_token){TOKEN_WRITE, 1};
}

static void filter_token(struct pen_filter *filter, const char *input, struct output_token token,
                         struct buffer *out)
{
    switch (token.kind) {
    case TOKEN_SET_PEN:
        apply(&filter->wanted, input + strlen(INTRODUCER), input + token.bytes - 1);
        return;
    case TOKEN_SPACES:
        /* Spaces with no paper are only ncurses moving right over cells not yet painted. */
        if (filter->wanted.paper == SHADE_NO_COLOUR) {
            buffer_printf(out, INTRODUCER "%zuC", token.bytes);
            return;
        }
        send_pen(filter, pen_for_blanks(filter), out);
        break;
    case TOKEN_ERASE:
        send_pen(filter, pen_for_blanks(filter), out);
        break;
    case TOKEN_WRITE:
        send_pen(filter, filter->wanted, out);
        break;
    case TOKEN_MOVE:
        break;
    }
    buffer_append(out, input, token.bytes);
}

void pen_filter_run(struct pen_filter *filter, const char *input, struct buffer *out)
{
    while (*input != '\0') {
        struct output_token token = read_token(input);
        filter_token(filter, input, token, out);
        input += token.bytes;
    }
}
