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
    ESCAPE_WAIT_MS = 50,     /* before a lone Escape counts as the key */
    SEQUENCE_WAIT_MS = 1000, /* for the rest of what can only be a sequence */
    PASTE_WAIT_MS = 2000,    /* for more of a paste whose end has not come */
    PASTE_GAP_MS = 100,      /* characters that are further apart may be a player's keys */
    RIGHT_BUTTON = 3,
    OLD_MOUSE_OFFSET = 32,        /* is added to each of its three bytes */
    MOUSE_MODIFIERS = 4 | 8 | 16, /* Shift, Alt and Control, in a report's first number */
    MOUSE_HOVER = 32 | 3,         /* the same: a move, of no button */
};

static const char status_answer[] = "\033[0n";
static const char paste_start[] = "\033[200~";
static const char paste_end[] = "\033[201~";

struct paste {
    int64_t ends_ms; /* unless more of it comes; 0 outside a paste */
    int64_t last_ms; /* of its latest character */
    bool has_text;
    bool owes_space;
};

struct decoder {
    TickitTerm *term;
    char pending[SEQUENCE_MAX_BYTES]; /* an unfinished sequence */
    size_t pending_bytes;
    int64_t fed_ms;
    int64_t escape_ms; /* when the last byte, an Escape, was given up on and became a key; or 0 */
    bool is_torn;      /* `pending` begins with that Escape */
    struct key_sequences sequences;
    struct paste paste;
    char partial_character[UTF8_MAX_BYTES]; /* an unfinished character */
    size_t partial_character_bytes;
    bool utf8;
    struct buffer keys; /* of struct keystroke */
};

static void add_stroke(struct decoder *decoder, struct key key)
{
    struct keystroke stroke = {key, decoder->fed_ms, .is_pasted = decoder->paste.ends_ms != 0};
    buffer_append(&decoder->keys, &stroke, sizeof stroke);
}

static void start_paste(struct decoder *decoder)
{
    decoder->paste =
        (struct paste){.ends_ms = decoder->fed_ms + PASTE_WAIT_MS, .last_ms = decoder->fed_ms};
}

static void add_pasted(struct decoder *decoder, uint32_t code)
{
    struct paste *paste = &decoder->paste;
    /* Keys pressed after a paste that lost its end must not prolong it for ever. */
    if (decoder->fed_ms - paste->last_ms < PASTE_GAP_MS) {
        paste->ends_ms = decoder->fed_ms + PASTE_WAIT_MS;
    }
    paste->last_ms = decoder->fed_ms;
    if (code == INPUT_ENTER || code == INPUT_TAB) {
        paste->owes_space = paste->has_text;
    } else if (key_is_text(code) || code == INPUT_UNREADABLE) {
        if (paste->owes_space) {
            add_stroke(decoder, (struct key){.code = ' '});
        }
        add_stroke(decoder, (struct key){.code = code});
        paste->has_text = true;
        paste->owes_space = false;
    }
}

static void add_key(struct decoder *decoder, struct key key)
{
    if (decoder->paste.ends_ms != 0) {
        add_pasted(decoder, key.code);
    } else if (key.code != INPUT_NONE) {
        add_stroke(decoder, key);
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
    } else if (event->type == TICKIT_MOUSEEV_RELEASE) {
        key.code = INPUT_RELEASE;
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

struct decoder *decoder_open(const struct key_sequences *sequences, bool utf8, struct error *error)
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
    decoder->sequences = *sequences;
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
    bool was_typed = decoder->pending_bytes <= 2 || decoder->is_torn;
    if (was_typed && !decoder->is_torn) {
        add_key(decoder, (struct key){.code = INPUT_ESCAPE});
    }
    for (size_t i = 1; was_typed && i < decoder->pending_bytes; i++) {
        add_key(decoder, (struct key){.code = (uint8_t)decoder->pending[i]});
    }
    decoder->pending_bytes = 0;
    decoder->is_torn = false;
}

static bool pending_starts_with(const struct decoder *decoder, const char *start)
{
    return decoder->pending_bytes >= strlen(start) &&
           memcmp(decoder->pending, start, strlen(start)) == 0;
}

/* The key whose sequence is what is pending, or starts with it. NULL if there is none. */
static const struct key_sequence *pending_key(const struct decoder *decoder)
{
    return key_sequences_find(&decoder->sequences, decoder->pending, decoder->pending_bytes);
}

static bool is_whole(const struct decoder *decoder)
{
    const struct key_sequence *key = pending_key(decoder);
    if (key != NULL) {
        return strlen(key->bytes) == decoder->pending_bytes;
    }
    if (pending_starts_with(decoder, "\033[M")) {
        return decoder->pending_bytes == OLD_MOUSE_BYTES;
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

/* libtickit has no event for a hover. Takes one from a safe sequence, or returns false. */
static bool take_hover(struct decoder *decoder)
{
    bool is_old = pending_starts_with(decoder, "\033[M");
    if (!is_old && !pending_starts_with(decoder, "\033[<")) {
        return false;
    }
    int32_t numbers[MOUSE_NUMBERS];
    char *next = decoder->pending + strlen("\033[M");
    for (int32_t i = 0; i < MOUSE_NUMBERS; i++, next++) {
        numbers[i] =
            is_old ? (uint8_t)*next - OLD_MOUSE_OFFSET : (int32_t)strtol(next, &next, DECIMAL);
    }
    if ((numbers[0] & ~MOUSE_MODIFIERS) != MOUSE_HOVER) {
        return false;
    }
    add_key(decoder, (struct key){INPUT_HOVER, {numbers[1] - 1, numbers[2] - 1}});
    return true;
}

/* Passes on a whole sequence, and returns whether it answered a status request. */
static bool deliver(struct decoder *decoder)
{
    bool answer = pending_starts_with(decoder, status_answer);
    const struct key_sequence *key = pending_key(decoder);
    if (pending_starts_with(decoder, paste_start)) {
        start_paste(decoder);
    } else if (pending_starts_with(decoder, paste_end)) {
        decoder->paste.ends_ms = 0;
    } else if (key != NULL) {
        add_key(decoder, (struct key){.code = key->code});
    } else if (!answer && is_safe_to_pass(decoder) && !take_hover(decoder)) {
        tickit_term_input_push_bytes(decoder->term, decoder->pending, decoder->pending_bytes);
    }
    decoder->pending_bytes = 0;
    decoder->is_torn = false;
    return answer;
}

/* Whether what is pending, and then this byte, is how that sequence starts. */
static bool leads_to(const struct decoder *decoder, char byte, const char *sequence)
{
    size_t length = decoder->pending_bytes;
    return length < strlen(sequence) && memcmp(decoder->pending, sequence, length) == 0 &&
           sequence[length] == byte;
}

static bool continues(const struct decoder *decoder, char byte)
{
    if (decoder->is_torn) {
        return leads_to(decoder, byte, paste_start) || leads_to(decoder, byte, status_answer);
    }
    if (decoder->pending_bytes == 1) {
        const char start[] = {ESCAPE, byte};
        return byte == '[' || byte == 'O' ||
               key_sequences_find(&decoder->sequences, start, sizeof start) != NULL;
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
    if (!decoder->utf8) {
        add_key(decoder, (struct key){.code = INPUT_UNREADABLE});
        return;
    }
    if ((uint8_t)byte >= FIRST_LEAD_BYTE || decoder->partial_character_bytes == UTF8_MAX_BYTES) {
        decoder->partial_character_bytes = 0;
    }
    decoder->partial_character[decoder->partial_character_bytes++] = byte;
    uint32_t character;
    utf8_decode(decoder->partial_character, decoder->partial_character_bytes, &character);
    if (key_is_text(character)) {
        add_key(decoder, (struct key){.code = character});
        decoder->partial_character_bytes = 0;
    }
}

/* If these bytes end a paste that they do not start, all that comes before was pasted. */
static void resume_paste(struct decoder *decoder, const char *bytes, size_t length)
{
    size_t mark_bytes = strlen(paste_end);
    for (size_t i = 0; decoder->paste.ends_ms == 0 && i + mark_bytes <= length; i++) {
        if (memcmp(bytes + i, paste_start, mark_bytes) == 0) {
            return;
        }
        if (memcmp(bytes + i, paste_end, mark_bytes) == 0) {
            start_paste(decoder);
        }
    }
}

/* A link may stall inside a paste or a sequence for longer than it is waited for. */
static void resume_after_gap(struct decoder *decoder, const char *bytes, size_t length)
{
    if (decoder->fed_ms >= decoder->paste.ends_ms) {
        decoder->paste.ends_ms = 0;
    }
    if (decoder->escape_ms != 0 && decoder->fed_ms < decoder->escape_ms + PASTE_WAIT_MS) {
        decoder->pending[0] = ESCAPE;
        decoder->pending_bytes = 1;
        decoder->is_torn = true;
    }
    decoder->escape_ms = 0;
    resume_paste(decoder, bytes, length);
}

int32_t decoder_feed(struct decoder *decoder, const char *bytes, size_t length, int64_t now_ms)
{
    if (length == 0) {
        return 0;
    }
    if (decoder->pending_bytes > 0 && !continues(decoder, bytes[0])) {
        abandon_pending(decoder); /* here, so that its keys have the time of their own arrival */
    }
    decoder->fed_ms = now_ms;
    resume_after_gap(decoder, bytes, length);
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
        if (is_whole(decoder)) {
            bool was_pasting = decoder->paste.ends_ms != 0;
            answers += deliver(decoder);
            if (was_pasting) {
                resume_paste(decoder, bytes + i + 1, length - i - 1); /* its text held an end */
            }
        }
    }
    return answers;
}

int64_t decoder_deadline_ms(const struct decoder *decoder)
{
    if (decoder->pending_bytes == 0) {
        return INT64_MAX;
    }
    if (decoder->paste.ends_ms != 0 || pending_starts_with(decoder, "\033[2")) {
        return decoder->fed_ms + PASTE_WAIT_MS;
    }
    return decoder->fed_ms +
           (pending_starts_with(decoder, "\033[") ? SEQUENCE_WAIT_MS : ESCAPE_WAIT_MS);
}

bool decoder_take(struct decoder *decoder, struct keystroke *stroke, int64_t now_ms)
{
    if (now_ms >= decoder_deadline_ms(decoder)) {
        decoder->escape_ms = decoder->pending_bytes == 1 ? now_ms : 0;
        abandon_pending(decoder);
    }
    if (decoder->keys.length == 0) {
        return false;
    }
    memcpy(stroke, decoder->keys.bytes, sizeof *stroke);
    buffer_consume(&decoder->keys, sizeof *stroke);
    return true;
}
