#include "view/versus/lobby.h"

#include <string.h>

#include "base/text.h"

bool lobby_is_leader(const struct client_status *status)
{
    return status->seat != NONE && status->seat == status->lobby.leader;
}

bool lobby_may_remove(const struct client_status *status, int32_t seat)
{
    return !status->room.is_quick && lobby_is_leader(status) && seat != status->seat &&
           status->lobby.seats[seat].controller == CONTROLLER_PLAYER;
}

int32_t lobby_selected_seat(const struct lobby_page *page, const struct match_view *view)
{
    return match_view_seat_at(view, page->seats.selected);
}

int32_t lobby_seat_to_take(const struct lobby_page *page, const struct match_view *view)
{
    const struct client_status *status = view->status;
    for (int32_t i = 0; i < page->seats.count && !status->is_host_old; i++) {
        int32_t seat = match_view_seat_at(view, (page->seats.selected + i) % page->seats.count);
        bool changes_nothing =
            i > 0 && match_view_kind(view) == MATCH_TEAMS && match_view_is_friend(view, seat);
        enum controller controller = status->lobby.seats[seat].controller;
        bool is_free =
            controller == CONTROLLER_NONE || (controller == CONTROLLER_BOT && status->seat != NONE);
        if (is_free && !changes_nothing) {
            return seat;
        }
    }
    return NONE;
}

int32_t lobby_commander(const struct lobby_page *page, const struct match_view *view)
{
    int32_t first = ruleset_resolve(view->setup, view->content).commander;
    if (first == NONE || match_view_kind(view) != MATCH_COOP || view->status->seat == NONE) {
        return first;
    }
    /* Until a player chooses, each seat has the one after its neighbour's, as in party_start(). */
    int32_t chosen = content_find(view->content, SECTION_COMMANDERS, page->commander);
    return chosen != NONE
               ? chosen
               : (first + view->status->seat) % view->content->counts[SECTION_COMMANDERS];
}

bool lobby_may_choose_commander(const struct lobby_page *page, const struct match_view *view)
{
    return match_view_kind(view) == MATCH_COOP && view->status->seat != NONE &&
           lobby_commander(page, view) != NONE;
}

static bool note_selected_name(struct lobby_page *page, const struct match_view *view)
{
    const char *name = match_view_name(view, lobby_selected_seat(page, view));
    bool has_changed = strcmp(name, page->selected_name) != 0;
    text_copy(page->selected_name, sizeof page->selected_name, name);
    return has_changed;
}

bool lobby_refresh(struct lobby_page *page, const struct match_view *view)
{
    int32_t seat = view->status->seat;
    page->seats.count = view->status->table.count;
    if (seat != page->own_seat && seat != NONE) {
        page->seats.selected = match_view_position_of(view, seat);
    }
    page->own_seat = seat;
    return note_selected_name(page, view);
}

/* If a player has the selected seat, this fills the first open one instead. */
static struct versus_request toggle_bot(const struct lobby *lobby, int32_t seat)
{
    for (int32_t i = 0; lobby->seats[seat].controller == CONTROLLER_PLAYER && i < lobby->seat_count;
         i++) {
        seat = lobby->seats[i].controller == CONTROLLER_NONE ? i : seat;
    }
    return (struct versus_request){VERSUS_REQUEST_FILL, seat,
                                   lobby->seats[seat].controller == CONTROLLER_NONE, NULL};
}

static struct versus_request move(const struct lobby_page *page, const struct match_view *view)
{
    int32_t seat = lobby_seat_to_take(page, view);
    bool joins_queue = seat == NONE && view->status->seat == NONE;
    if (joins_queue) {
        seat = lobby_selected_seat(page, view);
    }
    return (struct versus_request){.kind = seat != NONE ? VERSUS_REQUEST_MOVE : VERSUS_REQUEST_NONE,
                                   .seat = seat};
}

/* The leader's click adds or removes a bot, and anyone else's takes the seat. */
static struct versus_request click(struct lobby_page *page, const struct match_view *view,
                                   struct point place)
{
    for (int32_t position = 0; position < page->seats.count; position++) {
        if (box_contains(page->rows[position], place)) {
            page->seats.selected = position;
            int32_t seat = lobby_selected_seat(page, view);
            if (lobby_is_leader(view->status)) {
                return toggle_bot(&view->status->lobby, seat);
            }
            return lobby_seat_to_take(page, view) == seat ? move(page, view)
                                                          : (struct versus_request){0};
        }
    }
    return (struct versus_request){0};
}

static struct versus_request step_sideways(struct lobby_page *page, const struct match_view *view,
                                           int32_t step)
{
    if (!lobby_may_choose_commander(page, view)) {
        page->seats.selected =
            list_cycle(page->seats.selected, step * match_view_group_size(view), page->seats.count);
        return (struct versus_request){0};
    }
    int32_t next =
        list_cycle(lobby_commander(page, view), step, view->content->counts[SECTION_COMMANDERS]);
    text_copy(page->commander, sizeof page->commander, view->content->commanders[next].label.id);
    return (struct versus_request){.kind = VERSUS_REQUEST_COMMANDER, .text = page->commander};
}

static struct versus_request press_in_list(struct lobby_page *page, const struct match_view *view,
                                           struct key key)
{
    const struct client_status *status = view->status;
    if (key.code == INPUT_CLICK) {
        return click(page, view, key.at);
    }
    int32_t action = list_press(&page->seats, view->settings, key);
    if (action == LIST_LEFT || action == LIST_RIGHT) {
        return step_sideways(page, view, action == LIST_RIGHT ? 1 : -1);
    }
    if (action == LIST_CHOOSE && status->seat != NONE) {
        return (struct versus_request){.kind = VERSUS_REQUEST_READY,
                                       .yes = !status->lobby.seats[status->seat].ready};
    }
    return (struct versus_request){.kind = action == LIST_BACK ? VERSUS_REQUEST_LEAVE
                                                               : VERSUS_REQUEST_NONE};
}

struct versus_request lobby_press(struct lobby_page *page, const struct match_view *view,
                                  struct key key)
{
    int32_t seat = lobby_selected_seat(page, view);
    struct versus_request request = {0};
    switch (keymap_action(&versus_keymap, view->settings, key.code)) {
    case VERSUS_BOT:
        return toggle_bot(&view->status->lobby, seat);
    case VERSUS_ALL_BOTS:
        return (struct versus_request){VERSUS_REQUEST_FILL, NONE, true, NULL};
    case VERSUS_REMOVE:
        request.kind =
            lobby_may_remove(view->status, seat) ? VERSUS_REQUEST_REMOVE : VERSUS_REQUEST_NONE;
        request.text = match_view_name(view, seat);
        return request;
    case VERSUS_MOVE:
        return move(page, view);
    default:
        request = press_in_list(page, view, key);
        note_selected_name(page, view);
        return request;
    }
}
