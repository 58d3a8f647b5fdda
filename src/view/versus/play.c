#include "view/versus/play.h"

#include "base/text.h"
#include "view/game/input/keys.h"
#include "view/versus/overrides.h"
#include "view/versus/sends.h"
#include "view/versus/standings.h"

enum {
    FALL_SHOWN_TICKS = 3 * TICKS_PER_SECOND,
    QUESTION_COLUMNS = 52,
};

static bool is_coop(const struct versus_screen *screen)
{
    return match_view_kind(&screen->match_view) == MATCH_COOP;
}

struct game_screen *versus_play_shown_game(const struct versus_screen *screen)
{
    return screen->rival.seat == NONE                                      ? screen->game
           : match_view_is_friend(&screen->match_view, screen->rival.seat) ? screen->friend_game
                                                                           : NULL;
}

const struct board *versus_play_party_board(const struct versus_screen *screen)
{
    return is_coop(screen) && screen->game != NULL ? game_screen_board(screen->game) : NULL;
}

static void watch(struct versus_screen *screen, int32_t seat)
{
    const struct map *map = &screen->match_view.setup->map;
    if (screen->rival.viewport.cells.width == 0) {
        map_find(map, MAP_BASE, &screen->rival.focus);
    }
    if (seat != screen->rival.seat) {
        screen->was_rival_standing =
            seat != NONE && screen->match_view.status->scores.seats[seat].fell_tick == 0;
    }
    screen->rival.seat =
        seat == screen->match_view.status->seat && versus_has_own_board(screen) ? NONE : seat;
}

/* From the player's own board, the next seat is their target and the previous their attacker. */
static void watch_next(struct versus_screen *screen, int32_t step)
{
    const struct match_view *view = &screen->match_view;
    const struct client_status *status = view->status;
    int32_t seat = screen->rival.seat;
    if (seat == NONE && status->scores.target != NONE) {
        watch(screen, step > 0 ? status->scores.target : status->scores.attacker);
        return;
    }
    int32_t position = seat != NONE ? match_view_position_of(view, seat) : -1;
    for (int32_t i = 0; i < status->table.count; i++) {
        position = list_cycle(position, step, status->table.count);
        seat = match_view_seat_at(view, position);
        if (status->scores.seats[seat].fell_tick == 0) {
            break;
        }
    }
    watch(screen, seat);
}

/* Goes round the bases of the team that stand, the player's own too. False if none does. */
static bool watch_next_friend(struct versus_screen *screen)
{
    const struct match_view *view = &screen->match_view;
    const struct client_status *status = view->status;
    int32_t seat =
        match_view_is_friend(view, screen->rival.seat) ? screen->rival.seat : status->seat;
    for (int32_t i = 0; status->seat != NONE && i < status->table.count; i++) {
        seat = list_cycle(seat, 1, status->table.count);
        bool is_of_team = seat == status->seat || match_view_is_friend(view, seat);
        if (is_of_team && status->scores.seats[seat].fell_tick == 0) {
            watch(screen, seat);
            return true;
        }
    }
    return false;
}

/* Whether the watched board fell while in view, long enough ago to move on to another. */
static bool has_seen_fall(const struct versus_screen *screen)
{
    const struct client_status *status = screen->match_view.status;
    int32_t fell_tick = status->scores.seats[screen->rival.seat].fell_tick;
    return screen->was_rival_standing && fell_tick > 0 &&
           status->tick >= fell_tick + FALL_SHOWN_TICKS;
}

static void choose_board(struct versus_screen *screen)
{
    const struct match_view *view = &screen->match_view;
    bool is_watching = screen->rival.seat != NONE;
    bool has_no_board = view->status->lobby.phase != PHASE_LOBBY && !match_view_is_playing(view);
    if (is_coop(screen)) {
        screen->rival.seat = NONE;
    } else if (is_watching ? has_seen_fall(screen) : has_no_board) {
        bool keeps_to_team = match_view_kind(view) == MATCH_TEAMS &&
                             (!is_watching || match_view_is_friend(view, screen->rival.seat));
        if (!keeps_to_team || !watch_next_friend(screen)) {
            watch_next(screen, 1);
        }
    } else if (is_watching) {
        watch(screen, screen->rival.seat);
    }
}

/* It waits for the game screen, in whose log the report stays. */
static struct focus_change report_stand_in(struct versus_screen *screen)
{
    const struct stand_in_report *report = &screen->match_view.status->stand_in_report;
    if (report->number <= screen->report_number) {
        screen->report_number = report->number; /* a rematch starts again from 0 */
        return (struct focus_change){0};
    }
    if (screen->game == NULL || screen->window == VERSUS_WINDOW_FALLEN) {
        return (struct focus_change){0};
    }
    screen->report_number = report->number;
    screen->window = VERSUS_WINDOW_STAND_IN;
    screen->rings_bell = true;
    text_format(screen->report, sizeof screen->report, "You were away for %s. Your stand-in %s.",
                display_clock(report->away_ticks).text, report->text);
    game_screen_log(screen->game, COLOUR_GOLD, screen->report);
    return (struct focus_change){"You have just been reconnected.", &game_keymap, GAME_DROP};
}

struct focus_change versus_play_refresh(struct versus_screen *screen)
{
    const struct match_view *view = &screen->match_view;
    const struct client_status *status = view->status;
    screen->seats.count = status->table.count;
    screen->sends.count = view->content->counts[SECTION_SENDS];
    choose_board(screen);
    overrides_update(screen);
    if (versus_has_own_board(screen)) {
        match_alerts_log_sends(&screen->alerts, view, screen->game);
    } else if (screen->was_playing && status->seat != NONE &&
               status->scores.seats[status->seat].fell_tick > 0) {
        screen->window = VERSUS_WINDOW_FALLEN;
        screen->rings_bell = true;
    }
    screen->was_playing = versus_has_own_board(screen);
    return report_stand_in(screen);
}

static void press_in_sends(struct versus_screen *screen, struct key key)
{
    const struct settings *settings = screen->match_view.settings;
    int32_t numbered = key.code == '0' ? 9 : (int32_t)key.code - '1';
    bool is_number = key.code >= '0' && key.code <= '9' && numbered < screen->sends.count;
    int32_t action = is_number ? LIST_CHOOSE : list_press(&screen->sends, settings, key);
    screen->sends.selected = is_number ? numbered : screen->sends.selected;
    if (action == LIST_CHOOSE) {
        struct command command = sends_command(screen->match_view.content, screen->sends.selected);
        if (game_screen_check(screen->game, &command) == REFUSAL_NONE) {
            game_screen_command(screen->game, &command);
        }
    } else if (action == LIST_BACK ||
               keymap_action(&game_keymap, settings, key.code) == GAME_SEND) {
        screen->window = VERSUS_WINDOW_NONE;
    }
}

static void press_in_scores(struct versus_screen *screen, struct key key)
{
    const struct settings *settings = screen->match_view.settings;
    int32_t action = list_press(&screen->seats, settings, key);
    if (action == LIST_CHOOSE && !is_coop(screen)) {
        watch(screen, match_view_seat_at(&screen->match_view, screen->seats.selected));
    }
    if (action == LIST_CHOOSE || action == LIST_BACK ||
        keymap_action(&versus_keymap, settings, key.code) == VERSUS_SCORES) {
        screen->window = VERSUS_WINDOW_NONE;
    }
}

/* False if the key is none of those that work over any board. */
static bool press_over_board(struct versus_screen *screen, struct key key)
{
    int32_t action = keymap_action(match_view_board_keymap(&screen->match_view),
                                   screen->match_view.settings, key.code);
    int32_t game_action = keymap_action(&game_keymap, screen->match_view.settings, key.code);
    if (action == VERSUS_WATCH_NEXT || action == VERSUS_WATCH_PREVIOUS) {
        watch_next(screen, action == VERSUS_WATCH_NEXT ? 1 : -1);
    } else if (action == VERSUS_SCORES) {
        screen->window = VERSUS_WINDOW_SCORES;
    } else if (action == VERSUS_WATCH_FRIEND) {
        watch_next_friend(screen);
    } else if (game_action == GAME_SEND && versus_has_own_board(screen)) {
        screen->window = VERSUS_WINDOW_SENDS;
    } else if (game_action == GAME_QUIT) {
        screen->window = VERSUS_WINDOW_LEAVE;
    } else {
        return false;
    }
    return true;
}

/* The host keeps the time, so nobody who only watches can stop it or change its pace. */
static void press_on_board(struct versus_screen *screen, struct key key)
{
    int32_t action = keymap_action(&game_keymap, screen->match_view.settings, key.code);
    struct game_screen *game = versus_play_shown_game(screen);
    bool only_watches = screen->rival.seat != NONE || screen->match_view.status->seat == NONE;
    bool sets_pace = (action >= GAME_PAUSE && action <= GAME_SLOWER) || action == GAME_LAB;
    if (screen->rival.seat != NONE && action == GAME_DROP && versus_has_own_board(screen)) {
        screen->rival.seat = NONE;
    } else if (action == GAME_GIVE && versus_has_own_board(screen)) {
        screen->rival.seat = NONE;
        game_screen_press(screen->game, key);
    } else if (game != NULL) {
        if (!only_watches || !sets_pace) {
            game_screen_press(game, key);
        }
    } else if (action == GAME_ZOOM) {
        rival_zoom(&screen->match_view, &screen->rival);
    } else if (action >= GAME_UP && action <= GAME_JUMP_LEFT) {
        rival_scroll(&screen->match_view, &screen->rival, (action - GAME_UP) % DIRECTION_COUNT);
    }
}

/* Only some keys close such a window, because the player may still be typing for the board. */
static void press_in_news(struct versus_screen *screen, struct key key)
{
    enum versus_window window = screen->window;
    if (keymap_action(&game_keymap, screen->match_view.settings, key.code) == GAME_DROP ||
        (press_over_board(screen, key) && screen->window == window)) {
        screen->window = VERSUS_WINDOW_NONE;
    }
}

static bool has_game_window(const struct versus_screen *screen)
{
    return versus_play_shown_game(screen) != NULL &&
           game_screen_has_window(versus_play_shown_game(screen));
}

static bool has_question(const struct versus_screen *screen)
{
    return screen->window == VERSUS_WINDOW_LEAVE || screen->window == VERSUS_WINDOW_RESIGN;
}

bool versus_play_has_window(const struct versus_screen *screen)
{
    return screen->window == VERSUS_WINDOW_NONE ? has_game_window(screen) : has_question(screen);
}

/* A claim has a key of its own, so that it is not taken for resigning if the rival is just back. */
static enum versus_request_kind answer(struct versus_screen *screen, struct key key)
{
    const struct match_view *view = &screen->match_view;
    bool says_yes = keymap_answers(&game_keymap, view->settings, key.code, GAME_CONFIRM);
    bool is_resigning = screen->window == VERSUS_WINDOW_RESIGN;
    screen->window = VERSUS_WINDOW_NONE;
    if (is_resigning) {
        return says_yes ? VERSUS_REQUEST_RESIGN : VERSUS_REQUEST_NONE;
    }
    if (says_yes) {
        return VERSUS_REQUEST_LEAVE;
    }
    if (match_view_beaten_quitters(view) != 0) {
        bool claims = keymap_answers(&versus_keymap, view->settings, key.code, VERSUS_CLAIM);
        return claims ? VERSUS_REQUEST_CLAIM : VERSUS_REQUEST_NONE;
    }
    if (match_view_may_resign(view) &&
        keymap_answers(&versus_keymap, view->settings, key.code, VERSUS_RESIGN)) {
        screen->window = VERSUS_WINDOW_RESIGN;
    }
    return VERSUS_REQUEST_NONE;
}

enum versus_request_kind versus_play_press(struct versus_screen *screen, struct key key)
{
    switch (screen->window) {
    case VERSUS_WINDOW_LEAVE:
    case VERSUS_WINDOW_RESIGN:
        return answer(screen, key);
    case VERSUS_WINDOW_FALLEN:
    case VERSUS_WINDOW_STAND_IN:
        press_in_news(screen, key);
        break;
    case VERSUS_WINDOW_SENDS:
        press_in_sends(screen, key);
        break;
    case VERSUS_WINDOW_SCORES:
        press_in_scores(screen, key);
        break;
    case VERSUS_WINDOW_NONE:
        if (has_game_window(screen)) {
            game_screen_press(versus_play_shown_game(screen), key);
        } else if (!press_over_board(screen, key)) {
            press_on_board(screen, key);
        }
        break;
    }
    return VERSUS_REQUEST_NONE;
}

struct focus versus_play_focus(const struct versus_screen *screen)
{
    const struct keymap *own = match_view_board_keymap(&screen->match_view);
    if (has_question(screen)) {
        return (struct focus){.keymaps = {&game_keymap, &versus_keymap}, .field = FOCUS_QUESTION};
    }
    if (screen->window != VERSUS_WINDOW_NONE || versus_play_shown_game(screen) == NULL) {
        return (struct focus){.keymaps = {&list_keymap, own, &game_keymap}};
    }
    struct focus focus = game_screen_focus(versus_play_shown_game(screen));
    return has_game_window(screen) ? focus : focus_under(own, focus);
}

/* A window with a paragraph, and hints of the game's keys under it. Returns where they end. */
static struct point draw_message(const struct versus_screen *screen, struct canvas *canvas,
                                 struct box page, const char *title, const char *text,
                                 const struct key_hint hints[2])
{
    struct box words = box_inside((struct box){.width = QUESTION_COLUMNS});
    words.height = 0;
    int32_t rows = canvas_paragraph(canvas, words, INK(COLOUR_WHITE), text);
    struct box window = box_centred(page, QUESTION_COLUMNS, rows + 4);
    struct box inside = box_inside(window);
    bool is_bad_news = screen->window == VERSUS_WINDOW_FALLEN;
    canvas_modal_window(canvas, window, INK(is_bad_news ? COLOUR_CORAL : COLOUR_SILVER), title);
    canvas_paragraph(canvas, inside, INK(COLOUR_WHITE), text);
    struct point at = {inside.x, inside.y + inside.height - 1};
    at.x = keymap_draw_hints(&game_keymap, screen->match_view.settings, canvas, at, hints,
                             hints[1].word != NULL ? 2 : 1);
    return at;
}

static void draw_leaving(const struct versus_screen *screen, struct canvas *canvas, struct box page)
{
    const struct match_view *view = &screen->match_view;
    struct key_hint other = {0};
    const char *text = "A stand-in will add to your defence. Join again and the seat is still "
                       "yours; stay away, and you cannot win.";
    if (!match_view_is_playing(view)) {
        text = "It goes on without you. Only those who are there at its end are handed the replay.";
    } else if (view->setup->revision == 1) {
        text = "A bot will hold your board. Join again and the seat is still yours.";
    } else if (match_view_beaten_quitters(view) != 0) {
        text = "No rival is left but a stand-in. Claim the win, and the match ends now with you "
               "first.\n\nIf you leave, you quit too, and cannot win unless you return.";
        other = (struct key_hint){VERSUS_CLAIM, "claim the win"};
    } else if (match_view_may_resign(view)) {
        text = "If you leave, a stand-in keeps your seat. Join again and it is still yours; stay "
               "away, and you cannot win.\n\nIf you resign, your base falls now.";
        other = (struct key_hint){VERSUS_RESIGN, "resign"};
    }
    const struct key_hint hints[] = {{GAME_CONFIRM, "leave"}, {GAME_DROP, "stay"}};
    struct point at = draw_message(screen, canvas, page, "LEAVE THE MATCH?", text, hints);
    keymap_draw_hints(&versus_keymap, view->settings, canvas, at, &other, other.word != NULL);
}

static void draw_fall(const struct versus_screen *screen, struct canvas *canvas, struct box page)
{
    const struct match_view *view = &screen->match_view;
    int32_t place = standings_place(view, view->status->seat);
    char text[VERSUS_LINE_BYTES] = "Your team plays on, and you win if it does. You can still "
                                   "watch its boards and chat with it.";
    if (place > 0) {
        text_format(text, sizeof text,
                    "%s %s of %d. You can watch the others, and get the replay at the end.",
                    match_view_kind(view) == MATCH_TEAMS ? "Your team comes" : "You come",
                    match_view_ordinal(place).text, view->status->table.team_count);
    }
    const struct key_hint hints[] = {{GAME_DROP, "watch"}, {GAME_QUIT, "leave"}};
    draw_message(screen, canvas, page, "YOUR BASE HAS FALLEN", text, hints);
}

static void draw_window(struct versus_screen *screen, struct canvas *canvas,
                        const struct screen_layout *layout)
{
    const struct match_view *view = &screen->match_view;
    switch (screen->window) {
    case VERSUS_WINDOW_SENDS:
        sends_draw_window(view, screen->game, &screen->sends, canvas, layout->board);
        break;
    case VERSUS_WINDOW_SCORES:
        standings_draw_window(view, versus_play_party_board(screen), &screen->seats, canvas,
                              layout->window);
        break;
    case VERSUS_WINDOW_LEAVE:
        draw_leaving(screen, canvas, layout->board);
        break;
    case VERSUS_WINDOW_RESIGN:
        draw_message(screen, canvas, layout->board, "RESIGN?",
                     match_view_kind(view) == MATCH_TEAMS
                         ? "Your base falls now. Your team plays on if it has another."
                         : "Your base falls now, and you lose the match.",
                     (const struct key_hint[2]){{GAME_CONFIRM, "resign"}, {GAME_DROP, "play on"}});
        break;
    case VERSUS_WINDOW_FALLEN:
        draw_fall(screen, canvas, layout->board);
        break;
    case VERSUS_WINDOW_STAND_IN:
        draw_message(screen, canvas, layout->board, "WHILE YOU WERE AWAY", screen->report,
                     (const struct key_hint[2]){{GAME_DROP, "play on"}});
        break;
    case VERSUS_WINDOW_NONE:
        break;
    }
}

struct box versus_play_draw(struct versus_screen *screen, struct canvas *canvas)
{
    const struct match_view *view = &screen->match_view;
    struct game_screen *game = versus_play_shown_game(screen);
    if (game != NULL) {
        game_screen_draw(game, canvas);
    } else {
        rival_draw(view, &screen->rival, canvas);
    }
    const struct screen_layout *layout =
        game != NULL ? game_screen_layout(game) : &screen->rival.layout;
    struct box bar = layout->bottom_bar;

    /* A window covers the board, and leaves only the row of the latest message. */
    bool is_covered = has_game_window(screen) || screen->window == VERSUS_WINDOW_SCORES;
    struct box room =
        is_covered ? (struct box){bar.x - 1, bar.y + 1, bar.width + 1, 1} : layout->board;
    match_alerts_draw_waits(view, screen->rival.seat, canvas, &room);
    if (game != NULL || screen->draft.is_open) {
        match_alerts_draw_chat(&screen->alerts, view, screen->draft.is_open, canvas, room);
    }
    draw_window(screen, canvas, layout);
    return (struct box){bar.x, bar.y + bar.height - 1, bar.width, 1};
}
