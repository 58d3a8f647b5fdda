#include "view/replay/bar.h"

#include <inttypes.h>
#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "core/coop/party.h"
#include "view/common/display_text.h"
#include "view/common/seat_colour.h"
#include "view/game/input/keys.h"

enum {
    SKIP_TICKS = 10 * TICKS_PER_SECOND,
    FIGURES_COLUMNS = 24, /* or more, if they need it */
    TRACK_COLUMNS = 2,    /* at least, with the gap after it */
    NAME_COLUMNS = 20,
    LABEL_BYTES = 160,
    HEAVY_LINE = 0x2501,
    LIGHT_LINE = 0x2500,
};

enum replay_action {
    ACTION_STEP_BACK,
    ACTION_BACK,
    ACTION_FORWARD,
    ACTION_WAVE_BACK,
    ACTION_WAVE_FORWARD,
    ACTION_START,
    ACTION_END,
    ACTION_NEXT_NOTE,
    ACTION_PREVIOUS_NOTE,
    ACTION_GO_TO_TICK,
    ACTION_GO_TO_WAVE,
    ACTION_NEXT_SEAT,
    ACTION_TAKE_OVER,
};

static const struct binding bindings[] = {
    [ACTION_STEP_BACK] = {"step-back", {','}, "back one tick", REPEATS},
    [ACTION_BACK] = {"back", {'<', INPUT_PAGE_UP}, "back 10 seconds", REPEATS},
    [ACTION_FORWARD] = {"forward", {'>', INPUT_PAGE_DOWN}, "forward 10 seconds", REPEATS},
    [ACTION_WAVE_BACK] = {"wave-back", {'['}, "back a wave", REPEATS},
    [ACTION_WAVE_FORWARD] = {"wave-forward", {']'}, "forward a wave", REPEATS},
    [ACTION_START] = {"start", {INPUT_HOME, '0'}, "go to the start", REPEATS},
    [ACTION_END] = {"end", {INPUT_END, '$'}, "go to the end", REPEATS},
    [ACTION_NEXT_NOTE] = {"next-note", {'n'}, "next note", REPEATS},
    [ACTION_PREVIOUS_NOTE] = {"previous-note", {'N'}, "previous note", REPEATS},
    [ACTION_GO_TO_TICK] = {"go-to-tick", {'g'}, "go to a tick", ACTS_ONCE},
    [ACTION_GO_TO_WAVE] = {"go-to-wave", {'w'}, "go to a wave", ACTS_ONCE},
    [ACTION_NEXT_SEAT] = {"next-seat", {'s'}, "next seat", REPEATS},
    [ACTION_TAKE_OVER] = {"take-over", {'t'}, "take over here", ACTS_ONCE},
};

const struct keymap replay_keymap = {"replay", "Watching a replay", bindings, COUNT_OF(bindings)};

static void press_in_prompt(struct replay_bar *bar, struct key key, struct replay_request *request)
{
    size_t length = strlen(bar->typed);
    if (bar->prompt == REPLAY_MOVE_TAKE_OVER) {
        bool agrees = key.code == INPUT_ENTER ||
                      keymap_answers(&game_keymap, bar->settings, key.code, GAME_CONFIRM);
        request->move = agrees && !bar->is_over ? bar->prompt : REPLAY_MOVE_NONE;
        bar->prompt = REPLAY_MOVE_NONE;
    } else if (key.code >= '0' && key.code <= '9') {
        text_format(bar->typed + length, sizeof bar->typed - length, "%c", (char)key.code);
    } else if (key.code == INPUT_BACKSPACE && length > 0) {
        bar->typed[length - 1] = '\0';
    } else if (key.code == INPUT_ENTER || key.code == INPUT_ESCAPE) {
        bool goes = key.code == INPUT_ENTER && text_to_i32(bar->typed, &request->value);
        request->move = goes ? bar->prompt : REPLAY_MOVE_NONE;
        bar->prompt = REPLAY_MOVE_NONE;
    }
}

struct focus replay_bar_focus(const struct replay_bar *bar, struct focus game)
{
    if (bar->prompt != REPLAY_MOVE_NONE) {
        return (struct focus){.keymaps = {&game_keymap},
                              .field = bar->prompt == REPLAY_MOVE_TAKE_OVER ? FOCUS_QUESTION
                                                                            : FOCUS_DIGITS};
    }
    return focus_under(&replay_keymap, game);
}

bool replay_bar_press(struct replay_bar *bar, struct key key, struct replay_request *request)
{
    static const struct replay_request requests[] = {
        [ACTION_STEP_BACK] = {REPLAY_MOVE_BY_TICKS, -1, true},
        [ACTION_BACK] = {REPLAY_MOVE_BY_TICKS, -SKIP_TICKS, false},
        [ACTION_FORWARD] = {REPLAY_MOVE_BY_TICKS, SKIP_TICKS, false},
        [ACTION_WAVE_BACK] = {REPLAY_MOVE_BY_WAVES, -1, false},
        [ACTION_WAVE_FORWARD] = {REPLAY_MOVE_BY_WAVES, 1, false},
        [ACTION_START] = {REPLAY_MOVE_TO_TICK, 0, false},
        [ACTION_END] = {REPLAY_MOVE_TO_TICK, MAX_GAME_TICKS, true},
        [ACTION_NEXT_NOTE] = {REPLAY_MOVE_BY_NOTES, 1, true},
        [ACTION_PREVIOUS_NOTE] = {REPLAY_MOVE_BY_NOTES, -1, true},
    };
    *request = (struct replay_request){0};
    if (bar->prompt != REPLAY_MOVE_NONE) {
        press_in_prompt(bar, key, request);
        return true;
    }
    int32_t action = keymap_action(&replay_keymap, bar->settings, key.code);
    if (action >= 0 && action < COUNT_OF(requests)) {
        *request = requests[action];
    } else if (action == ACTION_NEXT_SEAT && bar->seats > 1) {
        bar->seat = (bar->seat + 1) % bar->seats;
        *request = (struct replay_request){.move = REPLAY_MOVE_TO_SEAT, .value = bar->seat};
    } else if (action == ACTION_GO_TO_TICK || action == ACTION_GO_TO_WAVE) {
        bar->prompt = action == ACTION_GO_TO_TICK ? REPLAY_MOVE_TO_TICK : REPLAY_MOVE_TO_WAVE;
        bar->typed[0] = '\0';
        request->pauses = true;
    } else if (action == ACTION_TAKE_OVER && bar->seats == 1) {
        bar->prompt = REPLAY_MOVE_TAKE_OVER;
        request->pauses = true;
    }
    return action != KEYMAP_NO_ACTION;
}

/* Blanks a row of the bottom bar, counted from its last, and returns the part to write in. */
static struct box take_row(const struct game_screen *game, struct canvas *canvas, int32_t from_last)
{
    const struct screen_layout *layout = game_screen_layout(game);
    int32_t y = layout->bottom_bar.y + layout->bottom_bar.height - 1 - from_last;
    canvas_fill(canvas, (struct box){0, y, canvas->columns, 1}, ' ', INK(COLOUR_DEFAULT));
    return (struct box){layout->bottom_bar.x, y, layout->window.width - 2, 1};
}

/* The seat's name, in its colour or its team's, and any absence. Returns the column after them. */
static int32_t draw_seat(const struct replay_bar *bar, const struct board *board,
                         struct canvas *canvas, struct point at)
{
    const struct seat_table *seats = &board->setup->seats;
    const struct member *member = board_member(board, bar->seat);
    struct seat_colour colour =
        seat_colour(board->ruleset.is_coop ? bar->seat : seats->items[bar->seat].team);
    bool has_colour = board->ruleset.is_coop || seats_have_teams(seats);
    struct pen pen = BOLD(has_colour ? colour.ink : COLOUR_WHITE);
    at.x = board->ruleset.is_coop
               ? canvas_printf(canvas, at.x, at.y, pen, "Player %" PRId32 " ", bar->seat + 1)
               : canvas_printf(canvas, at.x, at.y, pen, "Seat %" PRId32 " ", bar->seat);
    at.x =
        canvas_text_cut(canvas, at.x, at.y, NAME_COLUMNS, pen, bar->roster->names[bar->seat]) + 1;
    if (seats_have_teams(seats)) {
        at.x = canvas_printf(canvas, at.x, at.y, INK(colour.ink), "(%s) ", colour.name);
    }
    if (presence_is_absence(member->presence)) {
        at.x = canvas_text(canvas, at.x, at.y, INK(COLOUR_ORANGE),
                           member->presence == PRESENCE_AWAY ? "away " : "stand-in ");
    } else if (member->absence_count > 0) {
        at.x = canvas_printf(canvas, at.x, at.y, INK(COLOUR_GREY), "was away %s ",
                             display_clock(party_absent_ticks(board, bar->seat)).text);
    }
    return at.x;
}

/* Right of column `x`: the time, and the tick if it fits. Returns the column where they begin. */
static int32_t draw_figures(const struct replay_bar *bar, int32_t tick, struct canvas *canvas,
                            struct box row, int32_t x)
{
    char widest[LABEL_BYTES];
    text_format(widest, sizeof widest, "%s/%s  tick %" PRId32, display_clock(bar->last_tick).text,
                display_clock(bar->last_tick).text, bar->last_tick);
    int32_t room = row.x + row.width - x;
    int32_t length = (int32_t)strlen(widest);
    bool shows_tick = length <= room;
    int32_t columns =
        shows_tick ? int_clamp(FIGURES_COLUMNS, length, room) : (int32_t)strcspn(widest, " ");
    if (columns > room) {
        return x;
    }
    int32_t start = row.x + row.width - columns;
    x = canvas_text(canvas, start, row.y, INK(COLOUR_WHITE), display_clock(tick).text);
    x = canvas_printf(canvas, x, row.y, INK(COLOUR_GREY), "/%s",
                      display_clock(bar->last_tick).text);
    if (shows_tick) {
        canvas_printf(canvas, x, row.y, INK(COLOUR_GREY), "  tick %" PRId32, tick);
    }
    return start;
}

static void draw_progress(const struct replay_bar *bar, const struct board *board,
                          struct canvas *canvas, struct box row)
{
    int32_t tick = board->state.tick;
    struct pen bright = PEN(COLOUR_WHITE, COLOUR_DEFAULT, PEN_BOLD);
    int32_t x = row.x;
    if (bar->seats > 1) {
        x = draw_seat(bar, board, canvas, (struct point){x, row.y});
    }
    if (bar->mismatch_tick != NONE && tick >= bar->mismatch_tick) {
        x = canvas_printf(canvas, x, row.y, PEN(COLOUR_RED, COLOUR_DEFAULT, PEN_BOLD),
                          "Diverged by tick %" PRId32 " ", bar->mismatch_tick);
    }
    int32_t width = draw_figures(bar, tick, canvas, row, x + TRACK_COLUMNS) - 1 - x;
    int32_t done = (int32_t)((int64_t)tick * (width - 1) / int_max(bar->last_tick, 1));
    canvas_fill(canvas, (struct box){x, row.y, width, 1}, canvas->utf8 ? LIGHT_LINE : '-',
                INK(COLOUR_GREY));
    canvas_fill(canvas, (struct box){x, row.y, done, 1}, canvas->utf8 ? HEAVY_LINE : '=',
                INK(COLOUR_CYAN));
    canvas_put(canvas, x + done, row.y, 'O', bright);
}

static void draw_prompt(const struct replay_bar *bar, struct canvas *canvas, struct box row)
{
    struct pen pen = PEN(COLOUR_GOLD, COLOUR_DEFAULT, PEN_BOLD);
    canvas_set_cursor(canvas, row.x, row.y);
    if (bar->prompt == REPLAY_MOVE_TAKE_OVER && bar->is_over) {
        canvas_text(canvas, row.x, row.y, pen,
                    "The game is over here. Go back to take over. (any key)");
        return;
    }
    if (bar->prompt == REPLAY_MOVE_TAKE_OVER) {
        canvas_printf(canvas, row.x, row.y, pen,
                      "Play on from here, as a new game? The replay stays as it is. (%s for yes)",
                      keymap_label(&game_keymap, bar->settings, GAME_CONFIRM).text);
        return;
    }
    int32_t x = canvas_printf(canvas, row.x, row.y, pen, "Go to %s: %s_",
                              bar->prompt == REPLAY_MOVE_TO_TICK ? "tick" : "wave", bar->typed);
    canvas_set_cursor(canvas, x - 1, row.y);
    canvas_text(canvas, x + 2, row.y, INK(COLOUR_GREY), "Enter goes, Esc stays");
}

static void draw_keys(const struct replay_bar *bar, struct canvas *canvas, struct box row)
{
    const struct key_pair_hint {
        const struct keymap *keymap;
        int32_t first;
        int32_t second; /* its opposite, or NONE */
        const char *word;
    } hints[] = {
        {&game_keymap, GAME_PAUSE, NONE, "pause"},
        {&replay_keymap, ACTION_BACK, ACTION_FORWARD, "seek"},
        {&replay_keymap, ACTION_WAVE_BACK, ACTION_WAVE_FORWARD, "wave"},
        {&game_keymap, GAME_SLOWER, GAME_FASTER, "speed"},
        bar->has_notes
            ? (struct key_pair_hint){&replay_keymap, ACTION_NEXT_NOTE, ACTION_PREVIOUS_NOTE, "note"}
            : (struct key_pair_hint){&replay_keymap, ACTION_GO_TO_TICK, NONE, "go to"},
        {&replay_keymap, bar->seats > 1 ? ACTION_NEXT_SEAT : ACTION_TAKE_OVER, NONE,
         bar->seats > 1 ? "next seat" : "take over"},
        {&game_keymap, GAME_QUIT, NONE, "leave"},
        {&game_keymap, GAME_HELP, NONE, "help"},
    };
    int32_t x = row.x;
    for (const struct key_pair_hint *hint = hints; hint < hints + COUNT_OF(hints); hint++) {
        char keys[LABEL_BYTES];
        struct key_label second = {""};
        if (hint->second != NONE) {
            second = keymap_label(hint->keymap, bar->settings, hint->second);
        }
        text_format(keys, sizeof keys, "%s%s ",
                    keymap_label(hint->keymap, bar->settings, hint->first).text, second.text);
        if (x + canvas_measure(canvas, keys) + (int32_t)strlen(hint->word) <= canvas->columns) {
            x = canvas_text(canvas, x, row.y, PEN(COLOUR_SILVER, COLOUR_DEFAULT, PEN_BOLD), keys);
            x = canvas_text(canvas, x, row.y, INK(COLOUR_GREY), hint->word) + 2;
        }
    }
}

void replay_bar_draw(const struct replay_bar *bar, const struct game_screen *game,
                     struct canvas *canvas)
{
    draw_progress(bar, game_screen_board(game), canvas, take_row(game, canvas, 1));
    if (bar->prompt != REPLAY_MOVE_NONE) {
        draw_prompt(bar, canvas, take_row(game, canvas, 0));
    } else {
        draw_keys(bar, canvas, take_row(game, canvas, 0));
    }
}

void replay_bar_draw_progress(const struct replay_bar *bar, const struct game_screen *game,
                              struct canvas *canvas)
{
    draw_progress(bar, game_screen_board(game), canvas, take_row(game, canvas, 0));
}
