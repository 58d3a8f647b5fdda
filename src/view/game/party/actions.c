#include "view/game/party/actions.h"

#include "core/coop/captains.h"
#include "core/coop/party.h"
#include "view/game/party/alerts.h"

static bool is_on_route(const struct board *board, struct point at)
{
    return board->on_route[grid_index(&board->grid, at)] != 0;
}

/*
 * A captain reaches the eight cells round it, so it need not step where the enemies walk. This is
 * the nearest of those that is off their route, or the cell itself if there is none.
 */
static struct point safe_cell_beside(const struct game_screen *screen, struct point at)
{
    const struct board *board = screen_board(screen);
    struct point best = at;
    int32_t least_steps = INT32_MAX;
    for (int32_t i = 0; i < 9; i++) {
        struct point near = {at.x + i % 3 - 1, at.y + i / 3 - 1};
        if (!board_contains(board, near) || is_on_route(board, near) ||
            !board_foot_grid(board)->open[grid_index(&board->grid, near)]) {
            continue;
        }
        int32_t steps = captain_find_route(board, screen->seat, near).length_steps;
        if (steps != NONE && steps < least_steps) {
            best = near;
            least_steps = steps;
        }
    }
    return best;
}

/* A downed captain or a chest in that cell; or NULL. */
static const struct alert *errand_at(const struct alert_list *alerts, struct point at)
{
    for (int32_t i = 0; i < alerts->count; i++) {
        if (alerts->items[i].kind != ALERT_POINTED && point_equal(alerts->items[i].at, at)) {
            return &alerts->items[i];
        }
    }
    return NULL;
}

void party_walk_to_cursor(struct game_screen *screen)
{
    struct point at = screen->cursor.at;
    struct alert_list alerts = alerts_of(screen);
    const struct alert *errand = errand_at(&alerts, at);
    struct command walk =
        command_make(COMMAND_WALK, NULL, errand != NULL ? safe_cell_beside(screen, at) : at);
    if (!screen_issue(screen, &walk)) {
        return;
    }
    screen->party.has_walked = true;
    if (errand != NULL && errand->kind == ALERT_DOWN) {
        screen_reply(screen, COLOUR_GREEN, "Your captain goes to revive %s.",
                     screen_seat_name(screen, errand->seat).text);
    } else if (errand != NULL) {
        screen_reply(screen, COLOUR_GOLD, "Your captain goes to fetch the chest.");
    } else if (is_on_route(screen_board(screen), at) &&
               board_cell(screen_board(screen), at)->terrain != TERRAIN_BASE) {
        screen_reply(screen, COLOUR_ORANGE,
                     "That is on the enemies' route, and a touch knocks a captain down.");
    }
}

void party_point_at_cursor(struct game_screen *screen)
{
    screen_request(screen,
                   (struct game_request){.kind = GAME_REQUEST_POINT, .at = screen->cursor.at});
}

void party_find_next(struct game_screen *screen)
{
    const struct board *board = screen_board(screen);
    struct alert_list alerts = alerts_of(screen);
    struct point places[MAX_ALERTS + 1] = {0};
    int32_t count = 0;
    int32_t next = 0;
    for (int32_t i = 0; i <= alerts.count; i++) {
        struct point at =
            i < alerts.count ? alerts.items[i].at : board_member(board, screen->seat)->captain.at;
        bool is_new = true;
        for (int32_t j = 0; j < count; j++) {
            is_new = is_new && !point_equal(places[j], at);
        }
        if (is_new) {
            places[count++] = at;
            next = point_equal(at, screen->cursor.at) ? count : next;
        }
    }
    cursor_take_tool(&screen->cursor, board, TOOL_NONE, 0);
    cursor_move_to(&screen->cursor, board, places[next < count ? next : 0]);
}

void party_toggle_selling(struct game_screen *screen)
{
    bool allows = !board_member(screen_board(screen), screen->seat)->allows_selling;
    struct command command =
        command_make(COMMAND_ALLOW, permission_names[allows], (struct point){0, 0});
    if (screen_issue(screen, &command)) {
        screen_reply(screen, COLOUR_SKY, "%s",
                     allows ? "Friends may now sell and aim your towers. The refund is yours."
                            : "Only you may sell and aim your towers now.");
    }
}

void party_open_commanders(struct game_screen *screen)
{
    enum refusal refusal = screen_check_commander(screen);
    if (refusal != REFUSAL_NONE) {
        struct command command = {.kind = COMMAND_COMMANDER};
        screen_reply(screen, COLOUR_RED, "%s", screen_refusal_text(screen, &command, refusal).text);
        return;
    }
    screen_open_window(screen, WINDOW_COMMANDER);
    screen->list.selected = board_commander(screen_board(screen), screen->seat);
}

void party_vote_for_wave(struct game_screen *screen)
{
    if (screen_issue(screen, &(struct command){.kind = COMMAND_WAVE}) &&
        board_member(screen_board(screen), screen->seat)->has_voted) {
        struct votes votes = party_wave_votes(screen_board(screen));
        screen_reply(screen, COLOUR_GOLD, "You vote for wave %d: %d of %d.",
                     screen_board(screen)->state.waves.number + 1, votes.cast, votes.needed);
    }
}

void party_vote_for_pause(struct game_screen *screen)
{
    const struct client_status *status = screen->overrides.status;
    bool is_paused = status != NULL && status->waits.is_paused;
    bool has_voted = status != NULL && (status->waits.pause_votes >> screen->seat & 1) != 0;
    screen_request(screen, (struct game_request){.kind = GAME_REQUEST_PAUSE_VOTE,
                                                 .pace.paused = has_voted == is_paused});
}
