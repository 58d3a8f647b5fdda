/*
 * A terminal reports no release, so a held key is known by its rhythm: a press, a pause of a
 * quarter to two thirds of a second, and then repeats faster than a finger can tap. The first
 * repeat looks just like a second press. So this looks ahead: a key that may be a repeat waits for
 * as long as the next repeat would take, and passes only if none comes.
 *
 * A slow link delivers keys in bursts. The keys of one burst have no rhythm, and count as typed
 * ahead, unless the burst follows the same key or is longer than anyone would type.
 */
#include "view/widgets/key_guard.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/integer.h"

enum {
    TOGETHER_MS = 15,          /* keys that are closer than this came in one burst */
    SLOWEST_REPEAT_MS = 95,    /* macOS takes 83, most others 25 to 40, and a finger 130 */
    LOOK_AHEAD_MS = 160,       /* longer than that, since a link may hold the next repeats up */
    STILL_HELD_MS = 200,       /* once a key is known to be held, a gap must be this long */
    LONGEST_PAUSE_MS = 1000,   /* before the first repeat */
    MAX_TYPED_AHEAD = 10,      /* of one key, in a burst */
    MAX_TYPED_AFTER_PAUSE = 3, /* the same, if that key came before the burst and none follows */
    DOUBLE_CLICK_MS = 350,
    REACTION_MS = 700, /* to see a change over a slow link, and not press the key after all */
    NOTICE_MS = 3000,
    SHORTEST_NOTICE_MS = 1000, /* if the player goes on typing */
};

enum key_decision {
    DECISION_PASS,
    DECISION_DROP,
    DECISION_WAIT,
};

/* Keys in the queue that are the same and came together. */
struct burst {
    int32_t count;
    int64_t last_ms;
    size_t end; /* the index of the keyboard's next key, if there is one */
};

void key_guard_free(struct key_guard *guard)
{
    buffer_free(&guard->queue);
}

void key_guard_add(struct key_guard *guard, struct keystroke stroke)
{
    buffer_append(&guard->queue, &stroke, sizeof stroke);
}

static const struct keystroke *queued(const struct key_guard *guard, size_t index)
{
    const struct keystroke *strokes = (const void *)guard->queue.bytes;
    return index < guard->queue.length / sizeof *strokes ? &strokes[index] : NULL;
}

bool key_guard_skip_to(struct key_guard *guard, uint32_t code)
{
    const struct keystroke *stroke;
    for (size_t index = 0; (stroke = queued(guard, index)) != NULL; index++) {
        if (stroke->key.code == code && !stroke->is_pasted) {
            buffer_consume(&guard->queue, (index + 1) * sizeof *stroke);
            guard->decides_ms = 0;
            return true;
        }
    }
    return false;
}

PRINTF_LIKE(3, 4)
static void notify(struct key_guard *guard, int64_t now_ms, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(guard->notice, sizeof guard->notice, format, values);
    va_end(values);
    guard->notice_ms = now_ms;
    guard->notice_ends_ms = now_ms + NOTICE_MS;
    guard->needs_drawing = true;
}

static struct key_label name_of(struct key key)
{
    struct key_label name;
    key_to_text(key.code, name.text, sizeof name.text);
    return name;
}

static struct burst burst_at(const struct key_guard *guard, size_t index)
{
    const struct keystroke *first = queued(guard, index);
    struct burst burst = {.count = 1, .last_ms = first->arrived_ms, .end = index + 1};
    for (const struct keystroke *next; (next = queued(guard, burst.end)) != NULL; burst.end++) {
        if (key_is_mouse(next->key.code)) {
            continue;
        }
        if (next->key.code != first->key.code || next->arrived_ms - burst.last_ms >= TOGETHER_MS) {
            break;
        }
        burst.count++;
        burst.last_ms = next->arrived_ms;
    }
    return burst;
}

/* For a burst that follows the same key after a pause: repeats, or more presses? */
static enum key_decision look_ahead(struct key_guard *guard, struct burst burst, int64_t now_ms)
{
    const struct keystroke *next = queued(guard, burst.end);
    if (burst.count > (next == NULL ? MAX_TYPED_AFTER_PAUSE : MAX_TYPED_AHEAD)) {
        return DECISION_DROP;
    }
    int32_t repeats_ms = burst.count * SLOWEST_REPEAT_MS;
    int64_t due_ms = burst.last_ms + int_max(repeats_ms, LOOK_AHEAD_MS);
    if (next == NULL) {
        guard->decides_ms = now_ms < due_ms ? due_ms : 0;
        return now_ms < due_ms ? DECISION_WAIT : DECISION_PASS;
    }
    bool goes_on = next->key.code == guard->run.code && next->arrived_ms <= due_ms;
    bool is_too_fast =
        next->arrived_ms - burst.last_ms <= repeats_ms || burst_at(guard, burst.end).count > 1;
    return goes_on && is_too_fast ? DECISION_DROP : DECISION_PASS;
}

/* Whether the key at the head of the queue is the same as the last only because it is held. */
static enum key_decision judge_same_key(struct key_guard *guard, int64_t now_ms)
{
    const struct key_run *run = &guard->run;
    int64_t gap_ms = queued(guard, 0)->arrived_ms - run->arrived_ms;
    if (run->is_held && gap_ms < STILL_HELD_MS) {
        return DECISION_DROP;
    }
    if (gap_ms < TOGETHER_MS) {
        return run->together < MAX_TYPED_AHEAD ? DECISION_PASS : DECISION_DROP;
    }
    /* A link that stalls makes the pause longer, by the time of the repeats that it holds up. */
    struct burst burst = burst_at(guard, 0);
    bool may_be_held = gap_ms <= LONGEST_PAUSE_MS + (int64_t)(burst.count - 1) * SLOWEST_REPEAT_MS;
    return may_be_held ? look_ahead(guard, burst, now_ms) : DECISION_PASS;
}

static enum key_decision judge_key(struct key_guard *guard, bool acts_once, int64_t now_ms)
{
    const struct keystroke *stroke = queued(guard, 0);
    struct key_run *run = &guard->run;
    bool is_same = stroke->key.code == run->code;
    bool is_together = is_same && stroke->arrived_ms - run->arrived_ms < TOGETHER_MS;
    enum key_decision decision =
        is_same && (acts_once || run->acts_once) ? judge_same_key(guard, now_ms) : DECISION_PASS;
    if (decision == DECISION_WAIT) {
        return decision;
    }
    run->code = stroke->key.code;
    run->arrived_ms = stroke->arrived_ms;
    run->together = is_together ? run->together + 1 : 1;
    if (decision == DECISION_DROP) {
        run->is_held = true;
        notify(guard, now_ms, "%s is held down, and acts only once for each press.",
               name_of(stroke->key).text);
    } else {
        run->acts_once = acts_once;
        run->is_held = burst_at(guard, 0).count > MAX_TYPED_AHEAD;
    }
    return decision;
}

/* A double click is expected only if both halves are in the area: the first may have opened it. */
static enum key_decision judge_click(struct key_guard *guard, const struct focus *focus,
                                     bool acts_once, int64_t now_ms)
{
    const struct keystroke *stroke = queued(guard, 0);
    int64_t gap_ms = stroke->arrived_ms - guard->click.arrived_ms;
    bool is_second = guard->click.key.code == INPUT_CLICK && gap_ms < DOUBLE_CLICK_MS &&
                     point_equal(stroke->key.at, guard->click.key.at);
    struct box area = focus->double_click_area;
    bool is_in_area = box_contains(area, stroke->key.at);
    if (is_second && acts_once && !(is_in_area && box_equal(area, guard->click_area))) {
        notify(guard, now_ms, "A double click counts as one click here.");
        return DECISION_DROP;
    }
    guard->click = *stroke;
    guard->click_area = is_in_area ? area : (struct box){0};
    return DECISION_PASS;
}

static bool concerns(struct focus_change change, const struct focus *focus,
                     const struct settings *settings, struct key key)
{
    if (change.keymap == NULL) {
        return true;
    }
    if (key.code == INPUT_CLICK) {
        return focus->button_keymap == change.keymap &&
               focus_button_at(focus, key.at) == change.action;
    }
    return keymap_action(change.keymap, settings, key.code) == change.action;
}

/* What changed under the key at the head of the queue, or NULL. */
static const char *find_change(const struct key_guard *guard, const struct focus *focus,
                               const struct settings *settings)
{
    const struct keystroke *stroke = queued(guard, 0);
    for (int32_t i = 0; i < KEY_GUARD_CHANGES && guard->changes[i].change.what != NULL; i++) {
        if (stroke->arrived_ms < guard->changes[i].at_ms + REACTION_MS &&
            concerns(guard->changes[i].change, focus, settings, stroke->key)) {
            return guard->changes[i].change.what;
        }
    }
    return NULL;
}

static enum key_decision judge_paste(struct key_guard *guard, const struct focus *focus,
                                     int64_t now_ms)
{
    guard->run = (struct key_run){0};
    if (focus_types(focus, queued(guard, 0)->key.code)) {
        return DECISION_PASS;
    }
    notify(guard, now_ms, "%s",
           focus->field == FOCUS_DIGITS ? "Only the digits of pasted text are taken here."
           : focus->field == FOCUS_TEXT ? "Some pasted characters need a UTF-8 locale."
                                        : "Pasted text is ignored here.");
    return DECISION_DROP;
}

static enum key_decision judge_hover_or_release(const struct key_guard *guard,
                                                const struct focus *focus)
{
    const struct keystroke *next = queued(guard, 1);
    bool is_outdated =
        queued(guard, 0)->key.code == INPUT_HOVER && next != NULL && next->key.code == INPUT_HOVER;
    return focus->tracks_pointer && !is_outdated ? DECISION_PASS : DECISION_DROP;
}

/* Decides on the keystroke at the head of the queue. */
static enum key_decision judge(struct key_guard *guard, const struct focus *focus,
                               const struct settings *settings, int64_t now_ms)
{
    struct key key = queued(guard, 0)->key;
    if (queued(guard, 0)->is_pasted) {
        return judge_paste(guard, focus, now_ms);
    }
    if (key.code == INPUT_HOVER || key.code == INPUT_RELEASE) {
        return judge_hover_or_release(guard, focus);
    }
    if (key.code != INPUT_CLICK && (key_is_mouse(key.code) || key_is_reserved(key.code))) {
        return DECISION_PASS;
    }
    char hint[KEY_GUARD_NOTICE_BYTES];
    if (focus_explain_unbound(focus, settings, key.code, hint, sizeof hint)) {
        guard->run = (struct key_run){0};
        notify(guard, now_ms, "%s", hint);
        return key.code == INPUT_UNREADABLE ? DECISION_DROP : DECISION_PASS;
    }
    bool acts_once = !focus_repeats(focus, settings, key);
    enum key_decision decision = key.code == INPUT_CLICK
                                     ? judge_click(guard, focus, acts_once, now_ms)
                                     : judge_key(guard, acts_once, now_ms);
    if (decision != DECISION_PASS) {
        return decision;
    }
    const char *change = acts_once ? find_change(guard, focus, settings) : NULL;
    if (change != NULL) {
        notify(guard, now_ms, "%s %s was ignored.", change, name_of(key).text);
        return DECISION_DROP;
    }
    if (guard->notice_ends_ms != 0) {
        guard->notice_ends_ms = guard->notice_ms + SHORTEST_NOTICE_MS;
    }
    return DECISION_PASS;
}

bool key_guard_take(struct key_guard *guard, const struct focus *focus,
                    const struct settings *settings, int64_t now_ms, struct key *key)
{
    if (guard->notice_ends_ms != 0 && now_ms >= guard->notice_ends_ms) {
        guard->notice[0] = '\0';
        guard->notice_ends_ms = 0;
        guard->needs_drawing = true;
    }
    guard->decides_ms = 0;
    enum key_decision decision = DECISION_DROP;
    while (decision == DECISION_DROP && queued(guard, 0) != NULL) {
        decision = judge(guard, focus, settings, now_ms);
        if (decision != DECISION_WAIT) {
            *key = queued(guard, 0)->key;
            buffer_consume(&guard->queue, sizeof(struct keystroke));
        }
    }
    return decision == DECISION_PASS;
}

int64_t key_guard_deadline_ms(const struct key_guard *guard)
{
    int64_t deadline_ms = guard->decides_ms != 0 ? guard->decides_ms : INT64_MAX;
    bool notice_ends_first = guard->notice_ends_ms != 0 && guard->notice_ends_ms < deadline_ms;
    return notice_ends_first ? guard->notice_ends_ms : deadline_ms;
}

void key_guard_note_change(struct key_guard *guard, struct focus_change change, int64_t now_ms)
{
    memmove(&guard->changes[1], &guard->changes[0],
            sizeof guard->changes - sizeof guard->changes[0]);
    guard->changes[0].change = change;
    guard->changes[0].at_ms = now_ms;
}

void key_guard_draw_notice(struct canvas *canvas, int32_t y, const char *notice)
{
    if (notice[0] != '\0') {
        struct box row = {0, y, canvas->columns, 1};
        struct pen pen = PEN(COLOUR_GOLD, COLOUR_DEFAULT, PEN_REVERSE);
        canvas_fill(canvas, row, ' ', pen);
        canvas_text_centred(canvas, row, 0, pen, notice);
    }
}

void key_guard_draw(struct key_guard *guard, struct canvas *canvas)
{
    guard->needs_drawing = false;
    key_guard_draw_notice(canvas, canvas->rows - 2, guard->notice);
}
