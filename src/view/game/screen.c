#include "view/game/screen.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/build/construction.h"
#include "core/drafts/drafts.h"
#include "core/game.h"
#include "view/game/board/drawing.h"
#include "view/game/board/scrolling.h"
#include "view/game/input/controls.h"
#include "view/game/input/hint.h"
#include "view/game/input/mouse.h"
#include "view/game/live.h"
#include "view/game/panels/panels.h"
#include "view/game/party/alerts.h"
#include "view/game/party/news.h"
#include "view/game/unsaved.h"
#include "view/game/windows/window.h"

enum {
    REPLY_TICKS = 4 * TICKS_PER_SECOND,
    OWN_VIEW_TICKS = 10 * TICKS_PER_SECOND, /* a watcher keeps the view this long after moving it */
    PREVIEW_EVERY_TICKS = 4, /* how often a still ghost is refreshed as enemies move */
};

static const struct window_kind *const windows[WINDOW_COUNT] = {
    [WINDOW_QUIT] = &quit_window,     [WINDOW_SPAWN] = &spawn_window,
    [WINDOW_HELP] = &help_window,     [WINDOW_GUIDE] = &guide_window,
    [WINDOW_BUILD] = &build_window,   [WINDOW_MARKET] = &market_window,
    [WINDOW_NODE] = &node_window,     [WINDOW_SPECIALISE] = &specialise_window,
    [WINDOW_DRAFT] = &draft_window,   [WINDOW_SCOUT] = &scout_window,
    [WINDOW_REPORT] = &report_window, [WINDOW_LOG] = &log_window,
    [WINDOW_ENDING] = &ending_window, [WINDOW_SHARE] = &share_window,
    [WINDOW_GIFT] = &gift_window,     [WINDOW_COMMANDER] = &commander_window,
};

struct game_screen *game_screen_new(enum game_screen_kind kind, const struct settings *settings)
{
    struct game_screen *screen;
    MEMORY_NEW(screen, 1);
    screen->kind = kind;
    screen->settings = settings;
    screen->zoom = settings->zoom;
    screen->pace = screen->sent_pace = (struct game_pace){.speed_pct = 100};
    return screen;
}

void game_screen_free(struct game_screen *screen)
{
    predicted_board_free(&screen->predicted);
    preview_free(&screen->previews.slots[0]);
    preview_free(&screen->previews.slots[1]);
    scenery_layer_free(&screen->scenery);
    free(screen->requests);
    free(screen->party.own_ids);
    free(screen);
}

int32_t game_screen_seat(const struct game_screen *screen)
{
    return screen->seat;
}

void game_screen_set_seat(struct game_screen *screen, int32_t seat)
{
    screen->previews.is_stale = screen->previews.is_stale || seat != screen->seat;
    screen->seat = seat;
}

static void send_cursor(struct game_screen *screen)
{
    struct party_news *party = &screen->party;
    struct point at = screen->cursor.at;
    if (screen_allows(screen, GAME_POINT) &&
        (!party->has_sent_cursor || !point_equal(party->sent_cursor, at))) {
        party->has_sent_cursor = true;
        party->sent_cursor = at;
        screen_request(screen, (struct game_request){.kind = GAME_REQUEST_CURSOR, .at = at});
    }
}

/* By the first wave, or by a choice that the owner has sent for the player. */
static bool is_commander_settled(const struct game_screen *screen)
{
    return screen_check_commander(screen) != REFUSAL_NONE ||
           board_commander(screen_board(screen), screen->seat) != screen->tower_key_commander;
}

/*
 * After a frame or a key: drops a tool or closes a window that no longer applies, opens the ending
 * once, and requests the new pace.
 */
static void reconcile(struct game_screen *screen)
{
    const struct board *board = screen_board(screen);
    const struct drafts *drafts = &board->state.drafts;
    struct cursor *cursor = &screen->cursor;
    bool is_over = game_is_over(screen->frame->board);

    bool is_picked = drafts_await(board, screen->seat) &&
                     drafts->offer.section == cursor_piece_section(cursor) &&
                     drafts->picked == cursor->index;
    bool is_locked = board->ruleset.is_coop && cursor->tool == TOOL_BUILDING &&
                     !construction_is_open(board, screen->seat, cursor->index);
    if (is_over || is_locked || (cursor_holds_piece(cursor) && !is_picked)) {
        cursor_take_tool(cursor, board, TOOL_NONE, 0);
    }
    if ((screen->window == WINDOW_DRAFT && !drafts->open) ||
        (screen->window == WINDOW_COMMANDER && is_commander_settled(screen)) ||
        (screen->window == WINDOW_ENDING && !is_over)) {
        screen->window = WINDOW_NONE;
    }
    if (is_over && !screen->ending_seen && !screen->overrides.hides_ending) {
        screen_open_window(screen, WINDOW_ENDING);
    }
    screen->ending_seen = is_over;
    screen_assign_tower_keys(screen);
    screen_send_pace(screen);
    send_cursor(screen);
    screen->key_context =
        (struct key_context){board->state.waves.number, drafts->open ? drafts->opened_count : NONE,
                             drafts->seat, screen->window};
}

static bool rings_bell(const struct frame *frame)
{
    for (int32_t i = 0; i < frame->event_count; i++) {
        const struct event *event = &frame->events[i].event;
        if ((event->kind == EVENT_LEAK && event->amount > 0) ||
            (event->kind == EVENT_SPAWN &&
             frame->board->content->enemies[event->enemy_kind].boss) ||
            (event->kind == EVENT_END && event->what == OUTCOME_WON)) {
            return true;
        }
    }
    return false;
}

static void request_guard(struct game_screen *screen, struct focus_change change)
{
    screen_request(screen, (struct game_request){.kind = GAME_REQUEST_GUARD, .change = change});
}

/* What the player's own keys did is in the predicted board already, so all of this is news. */
static void guard_against_changes(struct game_screen *screen, struct key_context before)
{
    struct key_context now = screen->key_context;
    if (now.wave > before.wave && screen_allows(screen, GAME_WAVE)) {
        request_guard(screen, (struct focus_change){"The wave has just come by itself.",
                                                    &game_keymap, GAME_WAVE});
    }
    if (now.window == WINDOW_ENDING && before.window != WINDOW_ENDING) {
        request_guard(screen,
                      (struct focus_change){"The game has just ended.", &game_keymap, GAME_DROP});
    }
    if (before.window == WINDOW_COMMANDER && now.window == WINDOW_NONE) {
        request_guard(screen,
                      (struct focus_change){.what = "Your commander has just been settled."});
    }
    if ((now.draft == before.draft && now.draft_seat == before.draft_seat) ||
        now.window == WINDOW_ENDING || screen->kind == GAME_WATCHED) {
        return;
    }
    if (before.window == WINDOW_DRAFT) {
        request_guard(screen, (struct focus_change){.what = "That draft has just ended."});
    } else if (drafts_await(screen_board(screen), screen->seat) && now.window == WINDOW_NONE &&
               screen->cursor.tool == TOOL_NONE) {
        request_guard(screen,
                      (struct focus_change){"A draft has just come.", &game_keymap, GAME_PLACE});
    }
}

static void log_run(struct game_screen *screen, const struct board *board)
{
    struct display_text run = display_run(board->setup, board->content);
    if (run.text[0] != '\0') {
        run.text[0] = text_upper(run.text[0]);
        message_log_add(&screen->log, 0, COLOUR_SKY, "%s. %s shows the rules of this run.",
                        run.text, screen_key(screen, GAME_LOG).text);
    }
}

void game_screen_show(struct game_screen *screen, struct frame *frame)
{
    int32_t tick = frame->board->state.tick;
    struct key_context before = screen->key_context;
    bool is_first = screen->frame == NULL;
    if (is_first) {
        screen->cursor = cursor_start(frame->board, screen->seat);
        log_run(screen, frame->board);
    } else {
        screen->bell =
            screen->bell || rings_bell(frame); /* a first frame holds a resumed game's past */
    }
    if (tick < screen->tick) {
        screen->animations = (struct animations){0};
        screen->moments = (struct moments){0};
        screen->own_view_end_tick = 0;
        screen->log.count = 0;
        MEMORY_CLEAR(screen->party.seats, MAX_PARTY);
        screen->party.has_seen_status = false;
    }
    screen->frame = frame;
    screen->tick = tick;
    if (tick - screen->reply.tick > (int64_t)REPLY_TICKS * screen->pace.speed_pct / 100) {
        screen->reply.text[0] = '\0';
    }
    if (frame->notes.commands_refused > screen->refusals_seen) {
        screen_explain_late_refusal(screen, frame);
        screen->has_refused = true;
    }
    screen->refusals_seen = frame->notes.commands_refused;
    predicted_board_rebase(&screen->predicted, frame->board, frame->notes.commands_done);
    animations_update(&screen->animations, frame, screen->pace.speed_pct, &screen->viewport);
    moments_update(&screen->moments, frame, screen->pace.speed_pct);
    for (int32_t i = 0; i < frame->event_count; i++) {
        if (!news_log_event(screen, &frame->events[i])) {
            message_log_add_event(&screen->log, frame, &frame->events[i]);
        }
    }
    if (screen->overrides.is_live) {
        live_follow_frame(screen, frame);
    }
    frame->event_count = 0;
    news_follow_frame(screen);
    alerts_follow_status(screen);
    reconcile(screen);
    if (!is_first) {
        guard_against_changes(screen, before);
    } else if (frame->board->ruleset.goal_route_steps > 0 && screen->tower_key_count == 0) {
        controls_act(screen, GAME_WALL);
    } else if (screen->kind == GAME_VERSUS && screen_check_commander(screen) == REFUSAL_NONE) {
        message_log_add(&screen->log, tick, COLOUR_SKY,
                        "%s changes your commander, until you build or the first wave comes.",
                        screen_key(screen, GAME_COMMANDER).text);
    }
}

/* The keys of the last page go on working while the player looks at the board. */
static bool has_sequels(const struct game_screen *screen)
{
    return screen->ending_seen && screen->kind == GAME_PLAYED && !screen->overrides.hides_ending;
}

struct focus game_screen_focus(const struct game_screen *screen)
{
    if (screen->window == WINDOW_NONE) {
        struct focus focus = screen_board_focus(screen);
        return has_sequels(screen) ? focus_under(&ending_keymap, focus) : focus;
    }
    if (screen->window == WINDOW_QUIT) {
        return (struct focus){.keymaps = {&game_keymap}, .field = FOCUS_QUESTION};
    }
    struct focus focus = {.keymaps = {&list_keymap, &game_keymap}};
    if (screen->window == WINDOW_ENDING) {
        return focus_under(&ending_keymap, focus);
    }
    if (screen->window == WINDOW_SHARE) {
        focus.field = FOCUS_ANY_KEY;
    }
    if (screen->window == WINDOW_MARKET) {
        focus.field = FOCUS_LETTERS;
    }
    if (screen->window == WINDOW_DRAFT) {
        focus.double_click_area = screen->layout.window; /* one click selects, and the next picks */
    }
    return focus;
}

bool game_screen_press(struct game_screen *screen, struct key key)
{
    bool is_used = true;
    struct point cursor = screen->cursor.at;
    if (screen->window != WINDOW_NONE) {
        screen_clear_reply(screen);
        windows[screen->window]->press(screen, key);
    } else if (key_is_pointing(key.code) || mouse_walks(screen, key)) {
        is_used = mouse_press(screen, key);
    } else if (!has_sequels(screen) || !ending_take_offer(screen, key)) {
        screen_clear_reply(screen);
        is_used = controls_act(screen, keymap_action(&game_keymap, screen->settings, key.code));
    }
    reconcile(screen);
    bool has_moved = !point_equal(cursor, screen->cursor.at);
    if (has_moved) {
        screen->own_view_end_tick = screen->tick + OWN_VIEW_TICKS;
    }
    /* A banner is timed in ticks, so it would stay in the way of whoever works in a pause. */
    if (game_is_over(screen->frame->board) ||
        (screen->sent_pace.paused && (has_moved || screen->cursor.tool != TOOL_NONE))) {
        screen->moments = (struct moments){0};
    }
    return is_used;
}

bool game_screen_has_window(const struct game_screen *screen)
{
    return screen->window != WINDOW_NONE;
}

bool game_screen_next_request(struct game_screen *screen, struct game_request *request)
{
    if (screen->requests_taken == screen->request_count) {
        screen->requests_taken = screen->request_count = 0;
        return false;
    }
    *request = screen->requests[screen->requests_taken++];
    return true;
}

struct preview *game_screen_take_preview(struct game_screen *screen)
{
    struct previews *previews = &screen->previews;
    if (previews->is_lent || screen->frame == NULL) {
        return NULL;
    }
    if (!screen_shows_ghost(screen)) {
        previews->shown = NULL;
        return NULL;
    }
    struct plan plan;
    cursor_plan(&screen->cursor, screen_board(screen), &plan);
    int32_t age_ticks = screen->tick - previews->tick;
    bool is_old = screen->sent_pace.paused ? age_ticks != 0 : age_ticks >= PREVIEW_EVERY_TICKS;
    if (screen_preview(screen) != NULL && !previews->is_stale && !is_old &&
        plan_equal(&plan, &previews->shown->plan)) {
        return NULL;
    }
    struct preview *preview = &previews->slots[previews->shown == &previews->slots[0]];
    screen_prepare_preview(screen, preview, &plan);
    previews->is_lent = true;
    previews->is_stale = false;
    previews->tick = screen->tick;
    return preview;
}

void game_screen_give_preview(struct game_screen *screen, struct preview *preview)
{
    screen->previews.is_lent = false;
    screen->previews.shown = preview;
}

/* A puzzle is drawn in large cells wherever its own board fits, and not only where any would. */
static enum zoom zoom_for(const struct game_screen *screen, const struct canvas *canvas,
                          struct point size)
{
    const struct level *level = screen_board(screen)->setup->level;
    bool is_puzzle = level != NULL && level->kind == LEVEL_PUZZLE;
    return is_puzzle && screen->zoom == ZOOM_AUTOMATIC && screen_layout_fits_large(canvas, size)
               ? ZOOM_LARGE
               : screen->zoom;
}

void game_screen_draw(struct game_screen *screen, struct canvas *canvas)
{
    const struct grid *grid = &screen_board(screen)->grid;
    struct point size = {grid->width, grid->height};
    screen->layout = screen_layout_for(canvas, size, zoom_for(screen, canvas, size));
    scrolling_update(screen, size);
    screen->button_count = 0;
    alerts_follow_status(screen);

    top_bar_draw(screen, canvas);
    struct display_text caption = board_draw(screen, canvas);
    viewport_set_cursor(&screen->viewport, canvas, screen->cursor.at);
    side_panel_draw(screen, canvas);
    extra_panels_draw(screen, canvas);
    bottom_bar_draw(screen, canvas, caption.text);
    if (screen->window != WINDOW_NONE) {
        windows[screen->window]->draw(screen, canvas);
    }
    canvas->bell = canvas->bell || screen->bell;
    screen->bell = false;
}

const struct screen_layout *game_screen_layout(const struct game_screen *screen)
{
    return &screen->layout;
}

struct game_pace game_screen_pace(const struct game_screen *screen)
{
    return screen->pace;
}

void game_screen_set_pace(struct game_screen *screen, struct game_pace pace)
{
    screen->pace = pace;
    screen_send_pace(screen);
}

struct game_screen_overrides *game_screen_overrides(struct game_screen *screen)
{
    return &screen->overrides;
}

void game_screen_set_link(struct game_screen *screen, int32_t frame_bytes, bool congested)
{
    screen->frame_bytes = frame_bytes;
    screen->link_congested = congested;
}

void game_screen_log(struct game_screen *screen, enum colour ink, const char *text)
{
    message_log_add(&screen->log, screen->tick, ink, "%s", text);
}

void game_screen_chat(struct game_screen *screen, const char *name, const char *text)
{
    message_log_add(&screen->log, screen->tick, COLOUR_CYAN, "%s: %s", name, text);
    screen->chat = *message_log_line(&screen->log, 0);
    if (screen->overrides.instructions != NULL) { /* which cover the row of messages */
        screen_reply(screen, COLOUR_CYAN, "%s", screen->chat.text);
    }
}

void game_screen_reply(struct game_screen *screen, enum colour ink, const char *text)
{
    screen_reply(screen, ink, "%s", text);
}

void game_screen_log_saving(struct game_screen *screen, const char *failure, bool is_lost)
{
    struct error line;
    unsaved_describe(failure, is_lost, &line);
    game_screen_log(screen, failure[0] == '\0' ? COLOUR_GREEN : COLOUR_RED, line.text);
}

void game_screen_hint(struct game_screen *screen, const struct command *command, const char *reason)
{
    hint_show(screen, command, reason);
    reconcile(screen);
}

enum refusal game_screen_check(const struct game_screen *screen, const struct command *command)
{
    return screen_check(screen, command);
}

bool game_screen_command(struct game_screen *screen, const struct command *command)
{
    return screen_issue(screen, command);
}

bool game_screen_take_refusal(struct game_screen *screen)
{
    bool has_refused = screen->has_refused;
    screen->has_refused = false;
    return has_refused;
}

bool game_screen_take_call(struct game_screen *screen)
{
    bool is_called = screen->party.is_called;
    screen->party.is_called = false;
    return is_called;
}

const struct board *game_screen_board(const struct game_screen *screen)
{
    return screen_board(screen);
}

const struct purse *game_screen_purse(const struct game_screen *screen)
{
    return screen_purse(screen);
}
