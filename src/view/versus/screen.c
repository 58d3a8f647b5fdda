#include "view/versus/screen.h"

#include "base/text.h"
#include "view/game/input/keys.h"
#include "view/versus/lobby_drawing.h"
#include "view/versus/play.h"
#include "view/versus/result.h"
#include "view/widgets/page.h"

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

void versus_screen_init(struct versus_screen *screen, struct match_view view, int32_t watched)
{
    *screen = (struct versus_screen){
        .match_view = view,
        .rival = {.seat = watched, .zoom = view.settings->zoom},
        .alerts = match_alerts_new(),
        .draft.field.limit_characters = MAX_CHAT_CHARACTERS,
        .was_rival_standing = true,
    };
}

void versus_screen_restart(struct versus_screen *screen)
{
    struct versus_screen old = *screen;
    old.match_view.setup = NULL;
    old.match_view.content = NULL;
    versus_screen_init(screen, old.match_view, NONE);
    screen->draft = old.draft;
    screen->report_number = old.report_number;
    text_copy(screen->lobby.commander, sizeof screen->lobby.commander, old.lobby.commander);
}

struct focus_change versus_screen_refresh(struct versus_screen *screen)
{
    const struct match_view *view = &screen->match_view;
    screen->rings_bell |= view->status->lobby.phase != screen->phase;
    screen->phase = view->status->lobby.phase;
    struct game_screen *shown = versus_play_shown_game(screen);
    match_alerts_read_chat(&screen->alerts, view, shown != NULL ? shown : screen->game);
    if (view->setup == NULL) {
        return (struct focus_change){0};
    }
    struct focus_change change = versus_play_refresh(screen);

    enum versus_stage stage = stage_of(screen);
    bool has_just_finished = stage == STAGE_RESULT && !screen->has_finished;
    screen->has_finished = stage == STAGE_RESULT;
    if (has_just_finished) {
        return (struct focus_change){"The match has just ended.", &game_keymap, GAME_DROP};
    }
    if (stage == STAGE_LOBBY && lobby_refresh(&screen->lobby, view)) {
        return (struct focus_change){"That seat has just changed.", &versus_keymap, VERSUS_REMOVE};
    }
    return change;
}

int32_t versus_screen_friend(const struct versus_screen *screen)
{
    return match_view_is_friend(&screen->match_view, screen->rival.seat) ? screen->rival.seat
                                                                         : NONE;
}

static bool has_team(const struct versus_screen *screen)
{
    const struct match_view *view = &screen->match_view;
    return match_view_kind(view) == MATCH_TEAMS && view->status->seat != NONE;
}

static struct versus_request press_typing(struct versus_screen *screen, struct key key)
{
    struct chat_draft *draft = &screen->draft;
    if (key.code == INPUT_TAB) {
        draft->is_for_team = !draft->is_for_team && has_team(screen);
        return no_request;
    }
    if (text_field_press(&draft->field, key) ||
        (key.code != INPUT_ENTER && key.code != INPUT_ESCAPE)) {
        return no_request;
    }
    draft->is_open = false;
    if (key.code == INPUT_ESCAPE || draft->field.text[0] == '\0') {
        return no_request;
    }
    return (struct versus_request){VERSUS_REQUEST_SAY, NONE, draft->is_for_team, draft->field.text};
}

static bool can_chat(const struct versus_screen *screen)
{
    switch (stage_of(screen)) {
    case STAGE_LOBBY:
        return true;
    case STAGE_MATCH:
        return !versus_play_has_window(screen);
    case STAGE_RESULT:
        return screen->match_view.status->rematch != REMATCH_NONE;
    default:
        return false;
    }
}

/* In play a line starts out for the team, so that no plan reaches the other side by mistake. */
static void start_typing(struct versus_screen *screen)
{
    screen->window = VERSUS_WINDOW_NONE;
    screen->draft.is_open = true;
    screen->draft.is_for_team = has_team(screen) && stage_of(screen) == STAGE_MATCH;
    text_field_set(&screen->draft.field, "");
}

struct focus versus_screen_focus(const struct versus_screen *screen)
{
    if (screen->draft.is_open) {
        return (struct focus){.keymaps = {&list_keymap}, .field = FOCUS_TEXT};
    }
    switch (stage_of(screen)) {
    case STAGE_WAITING:
        return list_focus();
    case STAGE_MATCH:
        return versus_play_focus(screen);
    default:
        return focus_under(&versus_keymap, list_focus());
    }
}

struct versus_request versus_screen_press(struct versus_screen *screen, struct key key)
{
    /* A line stays open when the stage changes, or the rest of it would be taken for commands. */
    if (screen->draft.is_open) {
        return press_typing(screen, key);
    }
    const struct match_view *view = &screen->match_view;
    enum versus_stage stage = stage_of(screen);
    int32_t action = keymap_action(&versus_keymap, view->settings, key.code);
    if (action == VERSUS_CHAT && can_chat(screen)) {
        start_typing(screen);
        return no_request;
    }
    if (stage == STAGE_LOBBY) {
        return lobby_press(&screen->lobby, view, key);
    }
    if (stage == STAGE_MATCH) {
        return (struct versus_request){.kind = versus_play_press(screen, key)};
    }
    if (action == VERSUS_REMATCH && view->status->rematch != REMATCH_NONE) {
        screen->wants_rematch = !screen->wants_rematch;
        return (struct versus_request){.kind = VERSUS_REQUEST_REMATCH,
                                       .yes = screen->wants_rematch};
    }
    return keymap_action(&list_keymap, view->settings, key.code) == LIST_BACK ? leave_request
                                                                              : no_request;
}

static void draw_typing(const struct versus_screen *screen, struct canvas *canvas, struct box row)
{
    const struct match_view *view = &screen->match_view;
    bool is_for_team = screen->draft.is_for_team;
    const char *prompt = is_for_team        ? "To your team: "
                         : has_team(screen) ? "To everyone: "
                                            : "Say: ";
    const char *hint = is_for_team ? " Tab everyone " : has_team(screen) ? " Tab team " : "";
    enum colour colour =
        is_for_team ? match_view_seat_colour(view, view->status->seat) : COLOUR_GOLD;
    int32_t right = row.x + row.width - canvas_measure(canvas, hint);
    canvas_fill(canvas, row, ' ', INK(COLOUR_DEFAULT));
    canvas_text(canvas, right, row.y, INK(COLOUR_GREY), hint);
    int32_t x = canvas_text(canvas, row.x, row.y, BOLD(colour), prompt);
    text_field_draw(&screen->draft.field, canvas, (struct box){x, row.y, right - x, 1},
                    INK(COLOUR_WHITE), true);
}

void versus_screen_draw(struct versus_screen *screen, struct canvas *canvas)
{
    const struct match_view *view = &screen->match_view;
    struct box area = page_area(canvas);
    struct box hints = {area.x + 2, area.y + area.height - 1, area.width - 2, 1};
    canvas->bell |= screen->rings_bell;
    screen->rings_bell = false;
    switch (stage_of(screen)) {
    case STAGE_WAITING:
        lobby_draw_waiting(view, canvas);
        break;
    case STAGE_LOBBY:
        lobby_draw(&screen->lobby, view, canvas);
        break;
    case STAGE_MATCH:
        hints = versus_play_draw(screen, canvas);
        break;
    case STAGE_RESULT:
        result_draw(view, versus_play_party_board(screen), screen->wants_rematch, canvas);
        break;
    }
    if (screen->draft.is_open) {
        draw_typing(screen, canvas, hints);
    }
}
