#include "view/game/party/alerts.h"

#include "view/common/seat_colour.h"

enum {
    POINTED_TICKS = 8 * TICKS_PER_SECOND,
};

/* One step of an insertion sort. */
static void insert(struct alert_list *alerts, struct alert alert)
{
    int32_t i = alerts->count++;
    for (; i > 0 && alerts->items[i - 1].start_tick < alert.start_tick; i--) {
        alerts->items[i] = alerts->items[i - 1];
    }
    alerts->items[i] = alert;
}

struct alert_list alerts_of(const struct game_screen *screen)
{
    const struct board *board = screen_board(screen);
    const struct party *party = &board->state.party;
    struct alert_list alerts = {0};
    for (int32_t seat = 0; board->ruleset.is_coop && seat < board_party_size(board); seat++) {
        const struct seat_news *news = &screen->party.seats[seat];
        const struct captain *captain = &party->members[seat].captain;
        if (captain->is_down) {
            insert(&alerts, (struct alert){ALERT_DOWN, seat, captain->at, news->down_tick, 0});
        }
        if (news->has_pointed && screen->tick - news->pointed_tick < POINTED_TICKS) {
            insert(&alerts,
                   (struct alert){ALERT_POINTED, seat, news->pointed_at, news->pointed_tick, 0});
        }
    }
    for (int32_t i = 0; i < party->chest_count; i++) {
        const struct chest *chest = &party->chests[i];
        insert(&alerts, (struct alert){ALERT_CHEST, NONE, chest->at,
                                       chest->until_tick - board->content->rules.coop.chest_ticks,
                                       display_seconds_left(chest->until_tick - screen->tick)});
    }
    return alerts;
}

struct sprite alert_sprite(const struct game_screen *screen, const struct alert *alert)
{
    if (alert->kind == ALERT_CHEST) {
        return sprite_of_chest();
    }
    if (alert->kind == ALERT_DOWN) {
        struct captain_look look = screen_captain_look(screen, alert->seat);
        return sprite_of_captain(&look);
    }
    return sprite_of_pointing(alert->seat);
}

static void point(struct game_screen *screen, int32_t seat, struct point at)
{
    struct seat_news *news = &screen->party.seats[seat];
    news->has_pointed = true;
    news->pointed_at = at;
    news->pointed_tick = screen->tick;
    if (!screen_is_own_seat(screen, seat)) {
        message_log_add(&screen->log, screen->tick, seat_colour(seat).ink,
                        "%s points at a cell. %s goes there.", screen_seat_name(screen, seat).text,
                        screen_key(screen, GAME_FIND).text);
        screen->party.is_called = true;
    }
}

void alerts_follow_status(struct game_screen *screen)
{
    const struct board *board = screen_board(screen);
    const struct client_status *status = screen->overrides.status;
    if (status == NULL || !board->ruleset.is_coop) {
        return;
    }
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        const struct seat_cursor *cursor = &status->cursors[seat];
        struct seat_news *news = &screen->party.seats[seat];
        if (screen->party.has_seen_status && cursor->point_count > news->point_count &&
            board_contains(board, cursor->pointed_at)) {
            point(screen, seat, cursor->pointed_at);
        }
        news->point_count = cursor->point_count;
    }
    screen->party.has_seen_status = true;
}
