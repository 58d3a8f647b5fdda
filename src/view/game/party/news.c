#include "view/game/party/news.h"

#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "core/build/construction.h"
#include "core/coop/captains.h"
#include "core/coop/party.h"
#include "core/drafts/drafts.h"
#include "core/economy/payments.h"
#include "core/waves/waves.h"
#include "view/common/seat_colour.h"
#include "view/game/party/alerts.h"
#include "view/guide/describe.h"

enum {
    TEACHING_WAVES = 3,
    ROBBED_TICKS = 2 * TICKS_PER_SECOND,
    MOST_NAMED = 3, /* of the winners */
};

/* "You" for the player's own seat, and otherwise its name. */
static struct display_text subject(const struct game_screen *screen, int32_t seat)
{
    return screen_is_own_seat(screen, seat) ? (struct display_text){"You"}
                                            : screen_seat_name(screen, seat);
}

static struct display_text object(const struct game_screen *screen, int32_t seat)
{
    return screen_is_own_seat(screen, seat) ? (struct display_text){"you"}
                                            : screen_seat_name(screen, seat);
}

/* The start of a sentence with the two keys that answer an alert; nothing for a watcher. */
static struct display_text how_to_reach(const struct game_screen *screen)
{
    struct display_text words = {""};
    if (screen_allows(screen, GAME_WALK)) {
        text_format(words.text, sizeof words.text, " Press %s then %s",
                    screen_key(screen, GAME_FIND).text, screen_key(screen, GAME_WALK).text);
    }
    return words;
}

static void log_presence(struct game_screen *screen, int32_t tick, const struct event *event)
{
    struct display_text name = screen_seat_name(screen, event->seat);
    if (event->what == PRESENCE_AWAY) {
        message_log_add(&screen->log, tick, COLOUR_ORANGE, "%s has lost the link.", name.text);
    } else if (event->what == PRESENCE_STAND_IN) {
        message_log_add(&screen->log, tick, COLOUR_ORANGE, "A stand-in plays for %s.", name.text);
    } else if (event->what == PRESENCE_HERE) {
        int32_t ticks = party_absent_ticks(screen->frame->board, event->seat);
        message_log_add(&screen->log, tick, COLOUR_GREEN, "%s is back, after %s away in all.",
                        name.text, display_clock(ticks).text);
    }
}

static void log_down(struct game_screen *screen, int32_t tick, const struct event *event)
{
    struct display_text enemy =
        display_enemy_name(screen->frame->board->content, event->enemy_kind, event->enemy_trait);
    struct display_text how = how_to_reach(screen);
    screen->party.seats[event->seat].down_tick = tick;
    if (screen_is_own_seat(screen, event->seat)) {
        message_log_add(&screen->log, tick, COLOUR_RED, "%s knocked your captain down.",
                        enemy.text);
    } else {
        message_log_add(&screen->log, tick, COLOUR_ORANGE, "%s knocked %s down.%s%s", enemy.text,
                        screen_seat_name(screen, event->seat).text, how.text,
                        how.text[0] != '\0' ? " to help." : "");
    }
}

static void log_captains(struct game_screen *screen, int32_t tick, const struct event *event)
{
    struct message_log *log = &screen->log;
    if (event->kind == EVENT_DOWN) {
        log_down(screen, tick, event);
    } else if (event->kind == EVENT_REVIVE && event->what != NONE &&
               screen_is_own_seat(screen, event->seat)) {
        message_log_add(
            log, tick, COLOUR_GREEN, "%s revived you and pulled you clear. You are safe for %s.",
            screen_seat_name(screen, event->what).text,
            display_ticks(screen->frame->board->content->rules.coop.captain.grace_ticks).text);
    } else if (event->kind == EVENT_REVIVE && event->what != NONE) {
        message_log_add(log, tick, COLOUR_GREEN, "%s revived %s.",
                        subject(screen, event->what).text,
                        screen_seat_name(screen, event->seat).text);
    } else if (event->kind == EVENT_FREED && screen_is_own_seat(screen, event->seat)) {
        message_log_add(log, tick, COLOUR_GREEN, "Your captain freed a jammed tower.");
    } else if (event->kind == EVENT_CHEST) {
        struct display_text how = how_to_reach(screen);
        message_log_add(log, tick, COLOUR_GOLD, "A chest has dropped, with $%d for everybody.%s%s",
                        event->amount, how.text, how.text[0] != '\0' ? " to fetch it." : "");
    } else if (event->kind == EVENT_PICKUP) {
        message_log_add(log, tick, COLOUR_GOLD, "%s picked up a chest: +$%d for everybody.",
                        subject(screen, event->seat).text, event->amount);
    }
}

static void log_own_draft(struct game_screen *screen, int32_t tick)
{
    const struct board *board = screen->frame->board;
    if (screen_allows(screen, GAME_WALK) && drafts_await(board, screen->seat)) {
        message_log_add(&screen->log, tick, COLOUR_GOLD,
                        "It is your turn to choose a %s: press %s.",
                        display_offer_noun(board->content, &board->state.drafts.offer),
                        screen_key(screen, GAME_DRAFT).text);
    }
}

static void log_players(struct game_screen *screen, int32_t tick, const struct event *event)
{
    const struct board *board = screen->frame->board;
    struct message_log *log = &screen->log;
    enum colour ink = seat_colour(event->seat).ink;
    struct display_text who = subject(screen, event->seat);
    if (event->kind == EVENT_GIFT) {
        message_log_add(log, tick, COLOUR_GOLD, "%s gave %s $%d.", who.text,
                        object(screen, event->what).text, event->amount);
    } else if (event->kind == EVENT_VOTE && !screen_is_own_seat(screen, event->seat) &&
               board_member(board, event->seat)->presence == PRESENCE_HERE) {
        message_log_add(log, tick, ink, "%s votes for the next wave.", who.text);
    } else if (event->kind == EVENT_TURN && screen_is_own_seat(screen, event->seat)) {
        log_own_draft(screen, tick);
    } else if (event->kind == EVENT_TURN) {
        message_log_add(log, tick, ink, "The draft passes to %s.", who.text);
    } else if (event->kind == EVENT_COMMANDER) {
        message_log_add(log, tick, ink, "%s chose the %s.", who.text,
                        board->content->commanders[event->what].label.name);
    } else if (event->kind == EVENT_PRESENCE) {
        log_presence(screen, tick, event);
    }
}

static bool was_own(const struct party_news *party, int32_t building_id)
{
    for (int32_t i = 0; i < party->own_count; i++) {
        if (party->own_ids[i] == building_id) {
            return true;
        }
    }
    return false;
}

/* What a friend did to the player's buildings or with a draft. False for any other event. */
static bool log_friends_deed(struct game_screen *screen, int32_t tick, const struct event *event)
{
    const struct content *content = screen->frame->board->content;
    struct message_log *log = &screen->log;
    enum colour ink = seat_colour(event->seat).ink;
    struct display_text who = screen_seat_name(screen, event->seat);
    if (event->kind == EVENT_SELL && was_own(&screen->party, event->building)) {
        message_log_add(log, tick, ink, "%s sold your %s. You get the $%d.", who.text,
                        content->buildings[event->what].label.name, event->amount);
    } else if (event->kind == EVENT_UPGRADE && was_own(&screen->party, event->building)) {
        message_log_add(log, tick, ink, "%s upgraded your %s.", who.text,
                        content->buildings[event->what].label.name);
    } else if (event->kind == EVENT_PLACE) {
        enum section section = (enum section)event->amount;
        message_log_add(log, tick, ink, "%s placed a %s: %s.", who.text,
                        section == SECTION_TILES ? "tile" : "Block",
                        content_label(content, section, event->what)->name);
    } else if (event->kind == EVENT_UNLOCK) {
        message_log_add(log, tick, ink, "%s unlocked the %s.", who.text,
                        content->buildings[event->what].label.name);
    } else if (event->kind == EVENT_RELIC && !relic_is_bane(&content->relics[event->what])) {
        const struct label *relic = &content->relics[event->what].label;
        message_log_add(log, tick, ink, "%s took %s. %s", who.text, relic->name, relic->about);
    } else {
        return false;
    }
    return true;
}

/* A thief that is dead already has given the gold back. */
static void log_theft(struct game_screen *screen, int32_t tick, const struct event *event)
{
    const struct board *board = screen->frame->board;
    POOL_FOR_EACH (slot, &board->enemies.pool) {
        if (board->enemies.pool.ids[slot] != event->enemy ||
            !screen_is_own_seat(screen, payments_victim_of(board, slot))) {
            continue;
        }
        int32_t gold = 0;
        for (int32_t brain = board->enemies.records[slot].brain; brain != NONE;
             brain = board->brains.records[brain].sibling) {
            gold = int_add(gold, board->brains.records[brain].loot_gold);
        }
        screen->party.robbed_until_tick = tick + ROBBED_TICKS;
        message_log_add(
            &screen->log, tick, COLOUR_ORANGE,
            "%s has stolen $%d of yours. Kill it to get that back.",
            display_enemy_name(board->content, event->enemy_kind, event->enemy_trait).text, gold);
    }
}

void news_follow_frame(struct game_screen *screen)
{
    const struct board *board = screen->frame->board;
    struct party_news *party = &screen->party;
    if (!screen_allows(screen, GAME_WALK)) {
        return;
    }
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        const struct member *member = board_member(board, seat);
        if (member->allows_selling != party->seats[seat].allows_selling && seat != screen->seat &&
            member->presence == PRESENCE_HERE) {
            message_log_add(&screen->log, screen->tick, seat_colour(seat).ink,
                            "%s %s you sell and aim their towers.",
                            screen_seat_name(screen, seat).text,
                            member->allows_selling ? "lets" : "no longer lets");
        }
        party->seats[seat].allows_selling = member->allows_selling;
    }
    party->own_count = 0;
    MEMORY_RESERVE(party->own_ids, party->own_capacity, board->building_pool.active);
    POOL_FOR_EACH (slot, &board->building_pool) {
        if (board->buildings[slot].owner == screen->seat) {
            party->own_ids[party->own_count++] = board->building_pool.ids[slot];
        }
    }
}

bool news_log_event(struct game_screen *screen, const struct timed_event *timed)
{
    const struct board *board = screen->frame->board;
    const struct event *event = &timed->event;
    if (event->kind >= EVENT_DOWN) {
        log_captains(screen, timed->tick, event);
    } else if (event->kind >= EVENT_GIFT) {
        log_players(screen, timed->tick, event);
    } else if (event->kind == EVENT_DRAFT) {
        log_own_draft(screen, timed->tick);
    } else if (!board->ruleset.is_coop) {
        return false;
    } else if (event->kind == EVENT_CAST &&
               board->content->abilities[event->what].effect == ABILITY_STEAL) {
        log_theft(screen, timed->tick, event);
    } else if (event->kind == EVENT_TRADE) {
        /* An exchange at the market is its player's own business. */
        return event->seat != screen->seat &&
               !purse_is_empty(&board->content->trades[event->what].gain);
    } else {
        return !screen_is_own_seat(screen, event->seat) &&
               log_friends_deed(screen, timed->tick, event);
    }
    return true;
}

static void put_draft(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    const struct drafts *drafts = &board->state.drafts;
    const char *noun = display_offer_noun(board->content, &drafts->offer);
    struct key_label key = screen_key(screen, GAME_DRAFT);
    if (screen_is_own_seat(screen, drafts->seat)) {
        sheet_put(sheet, PEN(COLOUR_GOLD, 0, PEN_REVERSE), " Your turn: press %s to choose a %s ",
                  key.text, noun);
        if (drafts_turn_ticks_left(board) > 0) {
            sheet_put(sheet, INK(COLOUR_SILVER), " It passes on in %ds.",
                      display_seconds_left(drafts_turn_ticks_left(board)));
        }
        return;
    }
    sheet_put(sheet, INK(seat_colour(drafts->seat).ink), "%s",
              screen_seat_name(screen, drafts->seat).text);
    sheet_put(sheet, INK(COLOUR_SILVER), " is choosing a %s.", noun);
    if (screen_allows(screen, GAME_DRAFT)) {
        sheet_put(sheet, INK(COLOUR_SILVER), " %s shows the cards.", key.text);
    }
}

static void put_alert(const struct game_screen *screen, struct sheet *sheet,
                      const struct alert *alert)
{
    struct key_label walk = screen_key(screen, GAME_WALK);
    sheet_sprite(sheet, alert_sprite(screen, alert));
    if (alert->kind == ALERT_CHEST) {
        sheet_put(sheet, INK(COLOUR_GOLD), " A chest, for %ds more. ", alert->seconds_left);
    } else {
        sheet_put(sheet, BOLD(COLOUR_ORANGE), " %s is down. ",
                  screen_seat_name(screen, alert->seat).text);
    }
    if (!point_equal(screen->cursor.at, alert->at)) {
        sheet_put(sheet, INK(COLOUR_SILVER), "%s goes there; then ",
                  screen_key(screen, GAME_FIND).text);
    }
    sheet_put(sheet, INK(COLOUR_SILVER), "%s sends your captain to %s.", walk.text,
              alert->kind == ALERT_CHEST ? "fetch it" : "revive");
}

/* What the captain could do: the alert under the cursor, or else the newest. */
static bool put_errand(const struct game_screen *screen, struct sheet *sheet)
{
    if (board_member(screen_board(screen), screen->seat)->captain.is_down) {
        sheet_put(sheet, BOLD(COLOUR_RED), "Your captain is down");
        sheet_put(sheet, INK(COLOUR_SILVER), " until a friend's reaches it or the wave ends.");
        return true;
    }
    struct alert_list alerts = alerts_of(screen);
    const struct alert *chosen = NULL;
    for (int32_t i = 0; i < alerts.count; i++) {
        const struct alert *alert = &alerts.items[i];
        if (alert->kind != ALERT_POINTED &&
            (chosen == NULL || point_equal(alert->at, screen->cursor.at))) {
            chosen = alert;
        }
    }
    if (chosen != NULL) {
        put_alert(screen, sheet, chosen);
    }
    return chosen != NULL;
}

/* In the first waves, until the player has built a tower and sent the captain somewhere. */
static bool put_first_steps(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    struct pen pen = INK(COLOUR_GOLD);
    if (board->state.waves.number > TEACHING_WAVES || party_wave_votes(board).cast > 0) {
        return false;
    }
    if (board->state.waves.number == 0 && screen->tower_key_count > 0 &&
        construction_count_towers(board, screen->seat, NONE) == 0) {
        sheet_put(sheet, pen, "Press %s to take a tower, then %s to build it by the route.",
                  screen_key(screen, GAME_TOWER_1).text, screen_key(screen, GAME_PLACE).text);
        return true;
    }
    if (screen->party.has_walked) {
        return false;
    }
    struct captain_look look = screen_captain_look(screen, screen->seat);
    sheet_put(sheet, pen, "%s walks your captain ", screen_key(screen, GAME_WALK).text);
    sheet_sprite(sheet, sprite_of_captain(&look));
    sheet_put(sheet, pen, " to the cursor. Towers near it do %d%% more damage.",
              board->content->rules.coop.captain.damage_pct);
    return true;
}

bool news_put_advice(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    bool plays = screen_allows(screen, GAME_WALK);
    if (plays && !drafts_await(board, screen->seat) && put_errand(screen, sheet)) {
        return true;
    }
    if (board->state.drafts.open) {
        put_draft(screen, sheet);
        return true;
    }
    return plays && put_first_steps(screen, sheet);
}

void news_put_wave_votes(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    struct votes votes = party_wave_votes(board);
    int32_t wave = board->state.waves.number + 1;
    bool may_vote =
        screen_allows(screen, GAME_WAVE) && !board_member(board, screen->seat)->has_voted;
    if (waves_check_call(board) != REFUSAL_NONE || (!may_vote && votes.cast == 0)) {
        return;
    }
    if (may_vote) {
        sheet_put(sheet, INK(COLOUR_SILVER),
                  "%s votes for wave %d: ", screen_key(screen, GAME_WAVE).text, wave);
    } else {
        sheet_put(sheet, INK(COLOUR_SILVER), "Votes for wave %d: ", wave);
    }
    sheet_put(sheet, votes.cast > 0 ? BOLD(COLOUR_GOLD) : INK(COLOUR_SILVER), "%d of %d",
              votes.cast, votes.needed);
    sheet_put(sheet, INK(COLOUR_SILVER), ".");
}

/* Appends "ann, bob", or a count where that would be long. */
static void append_names(const struct game_screen *screen, uint32_t seats,
                         struct display_text *words)
{
    int32_t count = __builtin_popcount(seats);
    for (int32_t named = 0; seats != 0; seats &= seats - 1, named++) {
        size_t length = strlen(words->text);
        if (count > MOST_NAMED && named == MOST_NAMED - 1) {
            text_format(words->text + length, sizeof words->text - length, " and %d more",
                        count - named);
            return;
        }
        text_format(words->text + length, sizeof words->text - length, "%s%s",
                    named > 0 ? ", " : "", screen_seat_name(screen, __builtin_ctz(seats)).text);
    }
}

struct display_text news_of_result(const struct game_screen *screen)
{
    const struct seat_table *seats = &screen->frame->board->setup->seats;
    const struct ranking *ranking = &screen->frame->notes.ranking;
    struct display_text words = {""};
    if (!ranking->is_decided || seats->count == 1) {
        return words;
    }
    if (ranking->leaders == 0) {
        text_copy(words.text, sizeof words.text,
                  screen->frame->board->state.outcome == OUTCOME_LOST && seats_are_coop(seats)
                      ? "The party has lost"
                      : "Nobody has won");
    } else if (ranking->is_draw) {
        text_copy(words.text, sizeof words.text, "A draw: ");
    } else if (seats_have_teams(seats)) {
        int32_t team = seats->items[__builtin_ctz(ranking->leaders)].team;
        text_format(words.text, sizeof words.text, "%s team wins: ", seat_colour(team).name);
    } else {
        text_copy(words.text, sizeof words.text, "Won by ");
    }
    append_names(screen, ranking->leaders, &words);
    return words;
}
