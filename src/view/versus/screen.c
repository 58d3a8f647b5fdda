#include "view/versus/screen.h"

#include <string.h>

#include "base/text.h"
#include "view/game/input/keys.h"
#include "view/game/screen_layout.h"
#include "view/versus/lobby.h"
#include "view/versus/match_view.h"
#include "view/versus/sends.h"
#include "view/versus/standings.h"
#include "view/widgets/page.h"

enum {
    NOTICEABLE_LAG_MS = 200,
    FALL_SHOWN_TICKS = 3 * TICKS_PER_SECOND,
    QUESTION_COLUMNS = 50,
    QUESTION_ROWS = 6,
};

enum versus_stage {
    STAGE_WAITING,
    STAGE_LOBBY,
    STAGE_MATCH,
    STAGE_RESULT,
};

static const struct versus_request no_request = {0};
static const struct versus_request leave_request = {.kind = VERSUS_REQUEST_LEAVE};

static enum versus_stage stage_of(const struct versus_screen *screen)
{
    const struct client_status *status = screen->match_view.status;
    if (screen->match_view.setup == NULL) {
        return STAGE_WAITING;
    }
    if (status->connection == CONNECTION_FINISHED) {
        return STAGE_RESULT;
    }
    if (status->lobby.phase == PHASE_LOBBY) {
        return status->connection == CONNECTION_JOINED ? STAGE_LOBBY : STAGE_WAITING;
    }
    return screen->game != NULL || screen->rival.seat != NONE ? STAGE_MATCH : STAGE_WAITING;
}

static bool has_own_board(const struct versus_screen *screen)
{
    return screen->game != NULL && match_view_is_playing(&screen->match_view);
}

void versus_screen_init(struct versus_screen *screen, struct match_view view, int32_t watched)
{
    *screen = (struct versus_screen){
        .match_view = view,
        .rival = {.seat = watched, .zoom = view.settings->zoom},
        .was_rival_standing = true,
        .line.limit_characters = MAX_CHAT_CHARACTERS,
        .told_target = NONE,
    };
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
        seat == screen->match_view.status->seat && has_own_board(screen) ? NONE : seat;
}

/* From the player's own board, the next seat is their target and the previous their attacker. */
static void watch_next(struct versus_screen *screen, int32_t step)
{
    const struct client_status *status = screen->match_view.status;
    int32_t count = status->lobby.seat_count;
    int32_t seat = screen->rival.seat;
    if (seat == NONE && status->scores.target != NONE) {
        watch(screen, step > 0 ? status->scores.target : status->scores.attacker);
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        seat = (seat + step + count) % count;
        if (status->scores.seats[seat].fell_tick == 0) {
            break;
        }
    }
    watch(screen, seat);
}

/* Whether the watched board fell while in view, long enough ago to move on to another. */
static bool has_seen_fall(const struct versus_screen *screen)
{
    const struct client_status *status = screen->match_view.status;
    int32_t fell_tick = status->scores.seats[screen->rival.seat].fell_tick;
    return screen->was_rival_standing && fell_tick > 0 &&
           status->tick >= fell_tick + FALL_SHOWN_TICKS;
}

static int32_t draw_panel(void *context, struct canvas *canvas, struct box box)
{
    const struct versus_screen *screen = context;
    return sends_draw_panel(&screen->match_view, game_screen_board(screen->game), canvas, box);
}

static void customize_game_screen(struct versus_screen *screen)
{
    const struct client_status *status = screen->match_view.status;
    const struct settings *settings = screen->match_view.settings;
    if (status->connection == CONNECTION_RECONNECTING) {
        text_copy(screen->badge, sizeof screen->badge, "RECONNECTING");
    } else if (status->round_trip_ms >= NOTICEABLE_LAG_MS) {
        text_format(screen->badge, sizeof screen->badge, "LAG %d ms", status->round_trip_ms);
    } else {
        text_copy(screen->badge, sizeof screen->badge, display_clock(status->tick).text);
    }
    text_format(screen->hints, sizeof screen->hints,
                "%s-%s build  %s upgrade  %s send  %s watch  %s scores  %s chat  %s help  %s leave",
                keymap_label(&game_keymap, settings, GAME_TOWER_1).text,
                keymap_label(&game_keymap, settings, GAME_TOWER_1 + TOWER_KEY_COUNT - 1).text,
                keymap_label(&game_keymap, settings, GAME_UPGRADE).text,
                keymap_label(&game_keymap, settings, GAME_SEND).text,
                keymap_label(&versus_keymap, settings, VERSUS_WATCH_NEXT).text,
                keymap_label(&versus_keymap, settings, VERSUS_SCORES).text,
                keymap_label(&versus_keymap, settings, VERSUS_CHAT).text,
                keymap_label(&game_keymap, settings, GAME_HELP).text,
                keymap_label(&game_keymap, settings, GAME_QUIT).text);
    struct game_screen_overrides *overrides = game_screen_overrides(screen->game);
    overrides->badge = screen->badge;
    overrides->hints = screen->hints;
    overrides->keys = &versus_board_keymap;
    overrides->hides_ending = true;
    overrides->draw_panel = draw_panel;
    overrides->context = screen;
}

static void tell_chat(struct versus_screen *screen)
{
    const struct chat *chat = &screen->match_view.status->chat;
    for (; screen->told_chat < chat->total; screen->told_chat++) {
        int64_t age = chat->total - 1 - screen->told_chat;
        if (screen->game != NULL && age < CHAT_KEPT_LINES) {
            const struct chat_line *line = chat_line_back(chat, (int32_t)age);
            char text[ROSTER_NAME_BYTES + CHAT_TEXT_BYTES + 2];
            text_format(text, sizeof text, "%s%s%s", line->name, line->name[0] != '\0' ? ": " : "",
                        line->text);
            game_screen_log(screen->game, match_view_seat_colour(line->seat), text);
        }
    }
}

static void tell_target_and_sends(struct versus_screen *screen)
{
    const struct scoreboard *scores = &screen->match_view.status->scores;
    const struct board *board = game_screen_board(screen->game);
    const struct versus *versus = &board->state.versus;
    char text[2 * VERSUS_LINE_BYTES];
    if (scores->target != NONE && scores->target != screen->told_target) {
        screen->told_target = scores->target;
        text_format(text, sizeof text, "You now send to %s, and %s sends to you.",
                    match_view_name(&screen->match_view, scores->target),
                    match_view_name(&screen->match_view, scores->attacker));
        game_screen_log(screen->game, COLOUR_CYAN, text);
    }
    if (versus->announced_count > 0 && versus->pulse != screen->told_pulse) {
        screen->told_pulse = versus->pulse;
        const struct announced_send *last = &versus->announced[versus->announced_count - 1];
        text_format(text, sizeof text, "%s sends %s%s. They come with the next pulse.",
                    match_view_name(&screen->match_view, last->sender),
                    board->content->sends[last->send].label.name,
                    versus->announced[0].send != last->send ? " and more" : "");
        game_screen_log(screen->game, COLOUR_CORAL, text);
    }
}

static const char *selected_name(const struct versus_screen *screen)
{
    return match_view_name(&screen->match_view, screen->seats.selected);
}

static struct focus_change find_change(struct versus_screen *screen)
{
    enum versus_stage stage = stage_of(screen);
    struct focus_change change = {0};
    if (stage == STAGE_RESULT && !screen->has_finished) {
        change = (struct focus_change){"The match has just ended.", &game_keymap, GAME_DROP};
    } else if (stage == STAGE_LOBBY && strcmp(selected_name(screen), screen->selected_name) != 0) {
        change =
            (struct focus_change){"That seat has just changed.", &versus_keymap, VERSUS_REMOVE};
    }
    screen->has_finished = stage == STAGE_RESULT;
    text_copy(screen->selected_name, sizeof screen->selected_name, selected_name(screen));
    return change;
}

struct focus_change versus_screen_refresh(struct versus_screen *screen)
{
    const struct client_status *status = screen->match_view.status;
    screen->seats.count = status->lobby.seat_count;
    screen->rings_bell |= status->lobby.phase != screen->told_phase;
    screen->told_phase = status->lobby.phase;
    tell_chat(screen);
    if (screen->match_view.setup == NULL) {
        return (struct focus_change){0};
    }
    screen->sends.count = screen->match_view.content->counts[SECTION_SENDS];
    bool is_watching = screen->rival.seat != NONE;
    bool has_no_board =
        status->lobby.phase != PHASE_LOBBY && !match_view_is_playing(&screen->match_view);
    if (is_watching ? has_seen_fall(screen) : has_no_board) {
        watch_next(screen, 1);
    } else if (is_watching) {
        watch(screen, screen->rival.seat);
    }
    if (has_own_board(screen)) {
        customize_game_screen(screen);
        tell_target_and_sends(screen);
    } else if (screen->was_playing && status->seat != NONE &&
               status->scores.seats[status->seat].fell_tick > 0) {
        screen->window = VERSUS_WINDOW_FALLEN;
        screen->rings_bell = true;
    }
    screen->was_playing = has_own_board(screen);
    return find_change(screen);
}

static struct versus_request press_typing(struct versus_screen *screen, struct key key)
{
    if (text_field_press(&screen->line, key) ||
        (key.code != INPUT_ENTER && key.code != INPUT_ESCAPE)) {
        return no_request;
    }
    screen->is_typing = false;
    bool says = key.code == INPUT_ENTER && screen->line.text[0] != '\0';
    return says ? (struct versus_request){.kind = VERSUS_REQUEST_SAY, .text = screen->line.text}
                : no_request;
}

static void start_typing(struct versus_screen *screen)
{
    screen->is_typing = true;
    text_field_set(&screen->line, "");
}

/* If a player has the selected seat, this fills the first open one instead. */
static struct versus_request toggle_bot(const struct versus_screen *screen)
{
    const struct lobby *lobby = &screen->match_view.status->lobby;
    int32_t seat = screen->seats.selected;
    for (int32_t i = 0; lobby->seats[seat].controller == CONTROLLER_PLAYER && i < lobby->seat_count;
         i++) {
        seat = lobby->seats[i].controller == CONTROLLER_NONE ? i : seat;
    }
    return (struct versus_request){VERSUS_REQUEST_FILL, seat,
                                   lobby->seats[seat].controller == CONTROLLER_NONE, NULL};
}

static struct versus_request press_in_lobby(struct versus_screen *screen, struct key key)
{
    const struct client_status *status = screen->match_view.status;
    switch (keymap_action(&versus_keymap, screen->match_view.settings, key.code)) {
    case VERSUS_CHAT:
        start_typing(screen);
        return no_request;
    case VERSUS_BOT:
        return toggle_bot(screen);
    case VERSUS_ALL_BOTS:
        return (struct versus_request){VERSUS_REQUEST_FILL, NONE, true, NULL};
    case VERSUS_REMOVE:
        return lobby_may_remove(status, screen->seats.selected)
                   ? (struct versus_request){.kind = VERSUS_REQUEST_REMOVE,
                                             .text = match_view_name(&screen->match_view,
                                                                     screen->seats.selected)}
                   : no_request;
    default:
        break;
    }
    int32_t action = list_press(&screen->seats, screen->match_view.settings, key);
    text_copy(screen->selected_name, sizeof screen->selected_name, selected_name(screen));
    if (action == LIST_CHOOSE && key.code == INPUT_CLICK) {
        return toggle_bot(screen);
    }
    if (action == LIST_CHOOSE && status->seat != NONE) {
        return (struct versus_request){.kind = VERSUS_REQUEST_READY,
                                       .yes = !status->lobby.seats[status->seat].ready};
    }
    return action == LIST_BACK ? leave_request : no_request;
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
    if (action == LIST_CHOOSE) {
        watch(screen, screen->seats.selected);
    }
    if (action == LIST_CHOOSE || action == LIST_BACK ||
        keymap_action(&versus_keymap, settings, key.code) == VERSUS_SCORES) {
        screen->window = VERSUS_WINDOW_NONE;
    }
}

/* False if the key is none of those that work over any board. */
static bool press_over_board(struct versus_screen *screen, struct key key)
{
    int32_t action = keymap_action(&versus_keymap, screen->match_view.settings, key.code);
    int32_t game_action = keymap_action(&game_keymap, screen->match_view.settings, key.code);
    if (action == VERSUS_WATCH_NEXT || action == VERSUS_WATCH_PREVIOUS) {
        watch_next(screen, action == VERSUS_WATCH_NEXT ? 1 : -1);
    } else if (action == VERSUS_SCORES) {
        screen->window = VERSUS_WINDOW_SCORES;
    } else if (action == VERSUS_CHAT) {
        start_typing(screen);
    } else if (game_action == GAME_SEND && has_own_board(screen)) {
        screen->window = VERSUS_WINDOW_SENDS;
    } else if (game_action == GAME_QUIT) {
        screen->window = VERSUS_WINDOW_LEAVE;
    } else {
        return false;
    }
    return true;
}

static struct versus_request press_in_match(struct versus_screen *screen, struct key key)
{
    int32_t action = keymap_action(&game_keymap, screen->match_view.settings, key.code);
    bool shows_game = screen->rival.seat == NONE;
    if (screen->window == VERSUS_WINDOW_LEAVE) {
        screen->window = VERSUS_WINDOW_NONE;
        return keymap_answers(&game_keymap, screen->match_view.settings, key.code, GAME_CONFIRM)
                   ? leave_request
                   : no_request;
    }
    if (screen->window == VERSUS_WINDOW_FALLEN) {
        /* Only some keys close it, because the player may still be typing for the board. */
        if (action == GAME_DROP ||
            (press_over_board(screen, key) && screen->window == VERSUS_WINDOW_FALLEN)) {
            screen->window = VERSUS_WINDOW_NONE;
        }
    } else if (screen->window == VERSUS_WINDOW_SENDS) {
        press_in_sends(screen, key);
    } else if (screen->window == VERSUS_WINDOW_SCORES) {
        press_in_scores(screen, key);
    } else if (!(shows_game && game_screen_has_window(screen->game)) &&
               press_over_board(screen, key)) {
        return no_request;
    } else if (shows_game) {
        game_screen_press(screen->game, key);
    } else if (action == GAME_DROP && has_own_board(screen)) {
        screen->rival.seat = NONE;
    } else if (action == GAME_ZOOM) {
        rival_zoom(&screen->match_view, &screen->rival);
    } else if (action >= GAME_UP && action <= GAME_JUMP_LEFT) {
        rival_scroll(&screen->match_view, &screen->rival, (action - GAME_UP) % DIRECTION_COUNT);
    }
    return no_request;
}

struct focus versus_screen_focus(const struct versus_screen *screen)
{
    enum versus_stage stage = stage_of(screen);
    if (screen->is_typing) {
        return (struct focus){.keymaps = {&list_keymap}, .field = FOCUS_TEXT};
    }
    if (stage != STAGE_MATCH) {
        return stage == STAGE_LOBBY ? focus_under(&versus_keymap, list_focus()) : list_focus();
    }
    if (screen->window == VERSUS_WINDOW_LEAVE) {
        return (struct focus){.keymaps = {&game_keymap}, .field = FOCUS_QUESTION};
    }
    if (screen->window != VERSUS_WINDOW_NONE || screen->rival.seat != NONE) {
        return (struct focus){.keymaps = {&list_keymap, &versus_board_keymap, &game_keymap}};
    }
    struct focus focus = game_screen_focus(screen->game);
    return game_screen_has_window(screen->game) ? focus : focus_under(&versus_board_keymap, focus);
}

struct versus_request versus_screen_press(struct versus_screen *screen, struct key key)
{
    /* A line stays open when the stage changes, or the rest of it would be taken for commands. */
    if (screen->is_typing) {
        return press_typing(screen, key);
    }
    enum versus_stage stage = stage_of(screen);
    if (stage == STAGE_WAITING || stage == STAGE_RESULT) {
        bool leaves =
            keymap_action(&list_keymap, screen->match_view.settings, key.code) == LIST_BACK;
        return leaves ? leave_request : no_request;
    }
    return stage == STAGE_LOBBY ? press_in_lobby(screen, key) : press_in_match(screen, key);
}

static void draw_question(const struct versus_screen *screen, struct canvas *canvas,
                          struct box page)
{
    const struct client_status *status = screen->match_view.status;
    bool is_leaving = screen->window == VERSUS_WINDOW_LEAVE;
    struct box window = box_centred(page, QUESTION_COLUMNS, QUESTION_ROWS);
    struct box inside = box_inside(window);
    char text[VERSUS_LINE_BYTES] =
        "It goes on without you. Only those who are there at its end are handed the replay.";
    if (!is_leaving) {
        text_format(text, sizeof text,
                    "You come %s of %d. You can watch the others, and get the replay at the end.",
                    match_view_ordinal(status->scores.seats[status->seat].place).text,
                    status->lobby.seat_count);
    } else if (has_own_board(screen)) {
        text_copy(text, sizeof text,
                  "A bot will hold your board. Join again and the seat is still yours.");
    }
    canvas_modal_window(canvas, window, INK(is_leaving ? COLOUR_SILVER : COLOUR_CORAL),
                        is_leaving ? "LEAVE THE MATCH?" : "YOUR BASE HAS FALLEN");
    canvas_paragraph(canvas, inside, INK(COLOUR_WHITE), text);
    const struct key_hint hints[] = {{is_leaving ? GAME_CONFIRM : GAME_QUIT, "leave"},
                                     {GAME_DROP, is_leaving ? "stay" : "watch"}};
    keymap_draw_hints(&game_keymap, screen->match_view.settings, canvas,
                      (struct point){inside.x, inside.y + inside.height - 1}, hints,
                      COUNT_OF(hints));
}

/* Returns the row of hints. */
static struct box draw_match(struct versus_screen *screen, struct canvas *canvas)
{
    const struct match_view *view = &screen->match_view;
    struct screen_layout layout;
    if (screen->rival.seat != NONE) {
        rival_draw(view, &screen->rival, canvas);
        layout = screen->rival.layout;
    } else {
        game_screen_draw(screen->game, canvas);
        layout = *game_screen_layout(screen->game);
    }
    if (screen->window == VERSUS_WINDOW_SENDS) {
        sends_draw_window(view, screen->game, &screen->sends, canvas, layout.board);
    } else if (screen->window == VERSUS_WINDOW_SCORES) {
        standings_draw_window(view, &screen->seats, canvas, layout.window);
    } else if (screen->window != VERSUS_WINDOW_NONE) {
        draw_question(screen, canvas, layout.board);
    }
    return (struct box){layout.bottom_bar.x, layout.bottom_bar.y + layout.bottom_bar.height - 1,
                        layout.bottom_bar.width, 1};
}

static void draw_typing(const struct versus_screen *screen, struct canvas *canvas, struct box row)
{
    canvas_fill(canvas, row, ' ', INK(COLOUR_DEFAULT));
    int32_t x = canvas_text(canvas, row.x, row.y, BOLD(COLOUR_GOLD), "Say: ");
    text_field_draw(&screen->line, canvas, (struct box){x, row.y, row.x + row.width - x, 1},
                    INK(COLOUR_WHITE), true);
}

void versus_screen_draw(struct versus_screen *screen, struct canvas *canvas)
{
    struct box area = page_area(canvas);
    struct box hints = {area.x + 2, area.y + area.height - 1, area.width - 2, 1};
    canvas->bell |= screen->rings_bell;
    screen->rings_bell = false;
    switch (stage_of(screen)) {
    case STAGE_WAITING:
        lobby_draw_waiting(&screen->match_view, canvas);
        break;
    case STAGE_RESULT:
        standings_draw_result(&screen->match_view, canvas);
        break;
    case STAGE_LOBBY:
        lobby_draw(&screen->match_view, &screen->seats, canvas);
        break;
    case STAGE_MATCH:
        hints = draw_match(screen, canvas);
        break;
    }
    if (screen->is_typing) {
        draw_typing(screen, canvas, hints);
    }
}
