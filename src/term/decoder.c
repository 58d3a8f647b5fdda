/*
 * libtickit names the keys, but is handed only whole sequences. Left to itself it would hide the
 * answers to status requests, and read Escape and the next key as one Alt key whenever a slow
 * link delivers them together.
 */
#include "term/decoder.h"

#include <stdlib.h>
#include <string.h>

#include <tickit.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/utf8.h"

enum {
    ESCAPE = '\033',
    DELETE = 0x7F,
    FIRST_LEAD_BYTE = 0xC0,
    SEQUENCE_MAX_BYTES = 64, /* libtickit drops what it is given past 256 */
    DECIMAL = 10,
    MAX_DIGITS = 5,
    MAX_KEY_NUMBERS = 2, /* the key, and what is held with it */
    MOUSE_NUMBERS = 3,
    OTHER_KEY_NUMBER = 27, /* xterm's sign that the key is a third number */
    OLD_MOUSE_BYTES = 6,
    CONSOLE_KEY_BYTES = 4,
    CONSOLE_KEY_COUNT = 5,
    ESCAPE_WAIT_MS = 50,     /* before a lone Escape counts as the key */
    SEQUENCE_WAIT_MS = 1000, /* for the rest of what can only be a sequence */
    RIGHT_BUTTON = 3,
};

static const char status_answer[] = "\033[0n";

struct decoder {
    TickitTerm *term;
    char pending[SEQUENCE_MAX_BYTES]; /* an unfinished sequence */
    size_t pending_bytes;
    int64_t fed_ms;
    char partial_character[UTF8_MAX_BYTES]; /* an unfinished character */
    size_t partial_character_bytes;
    bool utf8;
    struct buffer keys; /* of struct key */
};

static void add_key(struct decoder *decoder, struct key key)
{
    if (key.code != INPUT_NONE) {
        buffer_append(&decoder->keys, &key, sizeof key);
    }
}

static uint32_t code_of_name(const char *name)
{
    /* What VT220s, and so tmux and PuTTY, call Home and End. */
    static const struct {
        const char *name;
        uint32_t code;
    } aliases[] = {
        {"Find", INPUT_HOME},
        {"Select", INPUT_END},
    };
    for (int32_t i = 0; i < COUNT_OF(aliases); i++) {
        if (strcmp(name, aliases[i].name) == 0) {
            return aliases[i].code;
        }
    }
    return key_from_text(name);
}

static int on_key(TickitTerm *term, TickitEventFlags flags, void *info, void *decoder)
{
    (void)term;
    (void)flags;
    const TickitKeyEventInfo *event = info;
    add_key(decoder, (struct key){.code = code_of_name(event->str)});
    return 1;
}

static int on_mouse(TickitTerm *term, TickitEventFlags flags, void *info, void *decoder)
{
    (void)term;
    (void)flags;
    const TickitMouseEventInfo *event = info;
    struct key key = {INPUT_NONE, {event->col, event->line}};
    if (event->type == TICKIT_MOUSEEV_PRESS) {
        key.code = event->button == RIGHT_BUTTON ? INPUT_RIGHT_CLICK : INPUT_CLICK;
    } else if (event->type == TICKIT_MOUSEEV_DRAG) {
        key.code = INPUT_DRAG;
    } else if (event->type == TICKIT_MOUSEEV_WHEEL && event->button <= TICKIT_MOUSEWHEEL_DOWN) {
        key.code = event->button == TICKIT_MOUSEWHEEL_UP ? INPUT_WHEEL_UP : INPUT_WHEEL_DOWN;
    }
    add_key(decoder, key);
    return 1;
}

/* Where terminfo gives the newer prefix for the mouse, libtickit misreads every click. */
static const char *correct_terminfo(const char *name, const char *value, void *unused)
{
    (void)unused;
    return strcmp(name, "key_mouse") == 0 ? "\033[M" : value;
}

struct decoder *decoder_open(bool utf8, struct error *error)
{
    static const struct TickitTerminfoHook hook = {correct_terminfo, NULL};
    TickitTerm *term =
        tickit_term_build(&(struct TickitTermBuilder){.termtype = "xterm", .ti_hook = &hook});
    if (term == NULL) {
        error_format(error, "libtickit did not start, so no key could be read");
        return NULL;
    }
    struct decoder *decoder;
    MEMORY_NEW(decoder, 1);
    decoder->term = term;
    decoder->utf8 = utf8;
    tickit_term_bind_event(term, TICKIT_TERM_ON_KEY, 0, on_key, decoder);
    tickit_term_bind_event(term, TICKIT_TERM_ON_MOUSE, 0, on_mouse, decoder);
    tickit_term_input_push_bytes(term, "", 0); /* it builds its parser on first use */
    return decoder;
}

void decoder_close(struct decoder *decoder)
{
    if (decoder != NULL) {
        tickit_term_unref(decoder->term);
        buffer_free(&decoder->keys);
        free(decoder);
    }
}

/* Gives up on an unfinished sequence. Escape alone, or with one more byte, was typed as keys. */
static void abandon_pending(struct decoder *decoder)
{
    if (decoder->pending_bytes == 1 || decoder->pending_bytes == 2) {
        add_key(decoder, (struct key){.code = INPUT_ESCAPE});
    }
    if (decoder->pending_bytes == 2) {
        add_key(decoder, (struct key){.code = (uint8_t)decoder->pending[1]});
    }
    decoder->pending_bytes = 0;
}

static bool pending_starts_with(const struct decoder *decoder, const char *start)
{
    return decoder->pending_bytes >= strlen(start) &&
           memcmp(decoder->pending, start, strlen(start)) == 0;
}

static bool is_whole(const struct decoder *decoder)
{
    if (pending_starts_with(decoder, "\033[M")) {
        return decoder->pending_bytes == OLD_MOUSE_BYTES;
    }
    if (pending_starts_with(decoder, "\033[[")) {
        return decoder->pending_bytes == CONSOLE_KEY_BYTES;
    }
    char last = decoder->pending[decoder->pending_bytes - 1];
    return decoder->pending_bytes > 2 && (last >= '@' || last == '$'); /* rxvt ends some with '$' */
}

/* How many numbers lie between `start` and the last byte, or -1 if anything else does. */
static int32_t count_numbers(const struct decoder *decoder, size_t start)
{
    int32_t count = 0;
    int32_t digits = 0;
    for (size_t i = start; i + 1 < decoder->pending_bytes; i++) {
        char byte = decoder->pending[i];
        if (byte >= '0' && byte <= '9' && digits < MAX_DIGITS) {
            count += digits++ == 0;
        } else if (byte == ';' && digits > 0) {
            digits = 0;
        } else {
            return -1;
        }
    }
    return count;
}

/*
 * Only the shapes that keys and the mouse send. Given others, libtickit may read out of bounds,
 * make a key of a number that is not there, or wait for more and swallow real keys.
 */
static bool is_safe_to_pass(const struct decoder *decoder)
{
    char last = decoder->pending[decoder->pending_bytes - 1];
    if (pending_starts_with(decoder, "\033[M")) {
        return true;
    }
    if (pending_starts_with(decoder, "\033[<")) {
        return (last == 'M' || last == 'm') && count_numbers(decoder, 3) == MOUSE_NUMBERS;
    }
    int32_t numbers = count_numbers(decoder, 2);
    if (pending_starts_with(decoder, "\033O")) {
        return last >= '@' && numbers == 0;
    }
    if (numbers < 0 || numbers > MAX_KEY_NUMBERS) {
        return false;
    }
    if (last == '~') {
        return numbers > 0 && strtol(decoder->pending + 2, NULL, DECIMAL) != OTHER_KEY_NUMBER;
    }
    return strchr("ABCDFHPQRSZ", last) != NULL;
}

/* Passes on a whole sequence, and returns whether it answered a status request. */
static bool deliver(struct decoder *decoder)
{
    bool answer = pending_starts_with(decoder, status_answer);
    char last = decoder->pending[decoder->pending_bytes - 1];
    if (pending_starts_with(decoder, "\033[[")) {
        /* The Linux console's first function keys, which libtickit takes for letters. */
        if (last >= 'A' && last < 'A' + CONSOLE_KEY_COUNT) {
            add_key(decoder, (struct key){.code = INPUT_F1 + (uint32_t)(last - 'A')});
        }
    } else if (!answer && is_safe_to_pass(decoder)) {
        tickit_term_input_push_bytes(decoder->term, decoder->pending, decoder->pending_bytes);
    }
    decoder->pending_bytes = 0;
    return answer;
}

static bool continues(const struct decoder *decoder, char byte)
{
    if (decoder->pending_bytes == 1) {
        return byte == '[' || byte == 'O';
    }
    return (byte >= ' ' && byte <= '~') ||
           (pending_starts_with(decoder, "\033[M") && (uint8_t)byte > '~');
}

/* UTF-8 is decoded here: libtickit may take a stray byte for the start of an endless string. */
static void take_text(struct decoder *decoder, char byte)
{
    if ((uint8_t)byte <= DELETE) {
        decoder->partial_character_bytes = 0;
        tickit_term_input_push_bytes(decoder->term, &byte, 1);
        return;
    }
    if ((uint8_t)byte >= FIRST_LEAD_BYTE || decoder->partial_character_bytes == UTF8_MAX_BYTES) {
        decoder->partial_character_bytes = 0;
    }
    decoder->partial_character[decoder->partial_character_bytes++] = byte;
    uint32_t character;
    utf8_decode(decoder->partial_character, decoder->partial_character_bytes, &character);
    if (decoder->utf8 && key_is_text(character)) {
        add_key(decoder, (struct key){.code = character});
        decoder->partial_character_bytes = 0;
    }
}

int32_t decoder_feed(struct decoder *decoder, const char *bytes, size_t length, int64_t now_ms)
{
    int32_t answers = 0;
    for (size_t i = 0; i < length; i++) {
        if (decoder->pending_bytes > 0 &&
            (decoder->pending_bytes == SEQUENCE_MAX_BYTES || !continues(decoder, bytes[i]))) {
            abandon_pending(decoder);
        }
        if (decoder->pending_bytes == 0 && bytes[i] != ESCAPE) {
            take_text(decoder, bytes[i]);
            continue;
        }
        decoder->pending[decoder->pending_bytes++] = bytes[i];
        if (is_whole(decoder) && deliver(decoder)) {
            answers++;
        }
    }
    decoder->fed_ms = now_ms;
    return answers;
}

int64_t decoder_deadline_ms(const struct decoder *decoder)
{
    if (decoder->pending_bytes == 0) {
        return INT64_MAX;
    }
    return decoder->fed_ms +
           (pending_starts_with(decoder, "\033[") ? SEQUENCE_WAIT_MS : ESCAPE_WAIT_MS);
}

bool decoder_take(struct decoder *decoder, struct key *key, int64_t now_ms)
{
    if (now_ms >= decoder_deadline_ms(decoder)) {
        abandon_pending(decoder);
    }
    if (decoder->keys.length == 0) {
        return false;
    }
    memcpy(key, decoder->keys.bytes, sizeof *key);
    buffer_consume(&decoder->keys, sizeof *key);
    return true;
}
