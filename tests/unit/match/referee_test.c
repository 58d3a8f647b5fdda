#include <string.h>

#include "core/game.h"
#include "match/playback.h"
#include "support/harness.h"
#include "support/replays.h"
#include "support/shipped_content.h"
#include "support/versus.h"

enum {
    PULSE_TICKS = 40,
    SHUFFLE_PULSES = 5,
    LEAK_GOLD = 7,
    LIVES_GIVEN = 100000,
};

struct table {
    struct content_loader loader;
    struct match *match;
};

static struct table *sit_at(struct seat_table seats, uint64_t ring_seed)
{
    static struct table tables[2];
    static int used;
    struct table *table = &tables[used++];
    table->loader = shipped_content_with(
        "{'rules':{'versus':{'pulse_ticks':40,'shuffle_pulses':5,'leak_gold':7,"
        "'siege_from_pulse':1000}}}");
    struct error error;
    struct setup setup = setup_default();
    setup.seats = seats;
    setup.start.amounts[GOLD] = 1000;
    setup.start.amounts[LIVES] = LIVES_GIVEN;
    ck_assert(game_prepare(&setup, &table->loader.content, &error));
    table->match = match_new(&setup, &table->loader.content);
    match_start_referee(table->match, ring_seed);
    setup_free(&setup);
    return table;
}

static struct table *sit(int seats, uint64_t ring_seed)
{
    return sit_at(seats_ring(seats), ring_seed);
}

static void run_to(struct table *table, int tick)
{
    while (table->match->tick < tick) {
        match_step(table->match);
    }
}

static struct board_state *state_of(struct table *table, int seat)
{
    return &table->match->boards[seat]->state;
}

static void buy_send(struct table *table, int seat)
{
    struct command send = versus_cheap_send(&table->loader.content);
    send.seat = seat;
    ck_assert_int_eq(match_issue(table->match, &send), REFUSAL_NONE);
}

static void check_one_ring(const struct referee *referee, int from, int length)
{
    int seat = from;
    for (int i = 1; i <= length; i++) {
        int target = referee_target(referee, seat);
        ck_assert_int_eq(referee_attacker(referee, target), seat);
        ck_assert_int_eq(target == from, i == length);
        seat = target;
    }
}

TEST(the_ring_is_whole_and_changes_every_fifth_pulse_alone)
{
    struct table *table = sit(MAX_SEATS, 1);
    for (int pulse = 1; pulse <= 2 * SHUFFLE_PULSES; pulse++) {
        struct referee before = table->match->referee;
        run_to(table, pulse * PULSE_TICKS);
        check_one_ring(&table->match->referee, 0, MAX_SEATS);
        bool is_same = memcmp(before.ring, table->match->referee.ring, sizeof before.ring) == 0;
        ck_assert_int_eq(is_same, pulse % SHUFFLE_PULSES != 0);
    }
}

TEST(the_ring_follows_the_hosts_seed_and_not_the_boards)
{
    const struct referee *first = &sit(MAX_SEATS, 1)->match->referee;
    const struct referee *second = &sit(MAX_SEATS, 2)->match->referee;
    ck_assert_mem_ne(first->ring, second->ring, sizeof first->ring);
}

TEST(a_send_is_held_then_announced_to_the_rival_it_was_bought_for)
{
    struct table *table = sit(MAX_SEATS, 3);
    int shuffle_tick = SHUFFLE_PULSES * PULSE_TICKS;
    run_to(table, shuffle_tick - PULSE_TICKS);
    int target = referee_target(&table->match->referee, 0);
    buy_send(table, 0);
    buy_send(table, 0);
    run_to(table, shuffle_tick - 1);
    ck_assert_int_eq(state_of(table, target)->versus.announced_count, 0);
    run_to(table, shuffle_tick);
    ck_assert_int_ne(referee_target(&table->match->referee, 0), target);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        ck_assert_int_eq(state_of(table, seat)->versus.announced_count, seat == target ? 2 : 0);
    }
    run_to(table, shuffle_tick + PULSE_TICKS);
    ck_assert_int_eq(state_of(table, target)->versus.announced_count, 0);
}

TEST(a_leak_pays_the_sender_gold_and_no_life)
{
    struct table *table = sit(2, 0);
    const struct content *content = &table->loader.content;
    buy_send(table, 0);
    int paid[2] = {0};
    while (table->match->tick < 30 * PULSE_TICKS) {
        run_to(table, table->match->tick + 1);
        for (int i = 0; i < table->match->referee.arrival_count; i++) {
            paid[table->match->referee.arrivals[i].seat] += table->match->referee.arrivals[i].gold;
        }
    }
    int lives = content->sends[0].count * content->enemies[content->sends[0].enemy].lives;
    ck_assert_int_eq(paid[0], lives * LEAK_GOLD);
    ck_assert_int_eq(paid[1], 0);
    ck_assert_int_lt(state_of(table, 0)->purses[0].amounts[LIVES], LIVES_GIVEN);
}

/* Undefended boards leak alike, so their lives decide when each falls. */
static struct table *play_out(const int lives[], int seats)
{
    struct table *table = sit(seats, 0);
    for (int seat = 0; seat < seats; seat++) {
        state_of(table, seat)->purses[0].amounts[LIVES] = lives[seat];
    }
    while (!match_is_over(table->match)) {
        run_to(table, table->match->tick + 1);
        if (table->match->referee.ring_count > 1) {
            check_one_ring(&table->match->referee, table->match->referee.ring[0],
                           table->match->referee.ring_count);
        }
    }
    for (int seat = 0; seat < seats; seat++) {
        ck_assert_int_eq(table->match->referee.seats[seat].place == 1,
                         match_winners(table->match) >> seat & 1);
    }
    return table;
}

TEST(those_who_fall_on_one_tick_share_a_place_and_the_last_standing_wins)
{
    struct table *table = play_out((int[]){1, 30, 10, 10}, 4);
    const int places[] = {4, 1, 2, 2};
    for (int seat = 0; seat < COUNT_OF(places); seat++) {
        ck_assert_int_eq(table->match->referee.seats[seat].place, places[seat]);
        ck_assert_int_eq(referee_target(&table->match->referee, seat), NONE);
    }
    ck_assert_int_eq(state_of(table, 1)->outcome, OUTCOME_WON);
}

TEST(a_match_may_be_drawn)
{
    struct table *table = play_out((int[]){10, 1, 10}, 3);
    ck_assert_uint_eq(match_winners(table->match), 1 << 0 | 1 << 2);
    ck_assert_int_eq(table->match->referee.seats[1].place, 3);
}

TEST(seats_that_all_lose_by_a_command_share_first_place)
{
    struct table *table = sit(2, 0);
    run_to(table, 1);
    for (int seat = 0; seat < 2; seat++) {
        state_of(table, seat)->outcome = OUTCOME_LOST;
    }
    run_to(table, 2);
    ck_assert_int_eq(table->match->referee.seats[0].place, 1);
    ck_assert_int_eq(table->match->referee.seats[1].place, 1);
    ck_assert_uint_eq(match_winners(table->match), 1 << 0 | 1 << 1);
}

TEST(a_seat_cannot_make_an_arrival)
{
    struct table *table = sit(2, 0);
    struct command forged = {.kind = COMMAND_ARRIVE, .arrival = ARRIVAL_FALL, .from = 1};
    ck_assert_int_eq(command_check(table->match->boards[0], &forged), REFUSAL_NONE);
    ck_assert_int_eq(match_issue(table->match, &forged), REFUSAL_LOCKED);
    ck_assert_int_eq(state_of(table, 0)->outcome, OUTCOME_PLAYING);
}

TEST(sends_go_to_another_team_and_a_fallen_seat_wins_with_its_team)
{
    struct table *table = sit_at(seats_teams(6, 2), 1);
    const struct match *match = table->match;
    for (int seat = 0; seat < 6; seat++) {
        ck_assert_int_ne(referee_target(&match->referee, seat) % 2, seat % 2);
        state_of(table, seat)->purses[0].amounts[LIVES] = seat == 0 ? 1 : seat % 2 ? 10 : 1000;
    }
    while (match->fall_ticks[0] == NONE) {
        run_to(table, match->tick + 1);
    }
    ck_assert_int_eq(match->referee.seats[0].place, 0);
    while (!match_is_over(match)) {
        run_to(table, match->tick + 1);
    }
    ck_assert_uint_eq(match_winners(match), 1 << 0 | 1 << 2 | 1 << 4);
    for (int seat = 0; seat < 6; seat++) {
        ck_assert_int_eq(match->referee.seats[seat].place, 1 + seat % 2);
    }
    ck_assert_int_eq(state_of(table, 2)->outcome, OUTCOME_WON);
}

TEST_EACH(every_seat_of_equal_teams_has_one_attacker_after_each_shuffle, 3)
{
    struct table *table = sit_at(seats_teams(8, row < 2 ? 2 : 4), (uint64_t)row);
    for (int shuffle = 0; shuffle < 3; shuffle++) {
        run_to(table, shuffle * SHUFFLE_PULSES * PULSE_TICKS);
        check_one_ring(&table->match->referee, 0, table->match->board_count);
    }
}

static enum refusal give(struct table *table, int seat, int to, int gold)
{
    return match_issue(table->match, &(struct command){COMMAND_GIVE, seat, .to = to, .gold = gold});
}

TEST(a_gift_reaches_a_friend_with_the_next_tick_or_returns_if_they_have_fallen)
{
    struct table *table = sit_at(seats_teams(6, 2), 1);
    ck_assert_int_eq(give(table, 0, 2, 30), REFUSAL_NONE);
    ck_assert_int_eq(give(table, 0, 2, 5), REFUSAL_NONE);
    ck_assert_int_eq(give(table, 0, 4, 100), REFUSAL_NONE);
    ck_assert_int_eq(match_issue(table->match, &(struct command){COMMAND_RESIGN, .seat = 4}),
                     REFUSAL_NONE);
    ck_assert_int_eq(state_of(table, 0)->purses[0].amounts[GOLD], 865);
    run_to(table, 2);
    ck_assert_int_eq(state_of(table, 0)->purses[0].amounts[GOLD], 965);
    ck_assert_int_eq(state_of(table, 2)->purses[0].amounts[GOLD], 1035);
    ck_assert_int_eq(give(table, 0, 4, 1), REFUSAL_NOT_A_FRIEND);
}

TEST(only_the_host_of_a_live_match_says_who_is_present)
{
    struct table *table = sit_at(seats_coop(2), 0);
    struct command command = {COMMAND_PRESENCE, 1, .what = "bot"};
    ck_assert_int_eq(match_issue(table->match, &command), REFUSAL_LOCKED);
    ck_assert(match_set_presence(table->match, 1, PRESENCE_AWAY, &command));
    ck_assert(!match_set_presence(table->match, 1, PRESENCE_AWAY, &command));
    ck_assert_int_eq(board_member(table->match->boards[0], 1)->presence, PRESENCE_AWAY);
}

/* Every seat sends and gives now and then, and seat 1 comes and goes. */
static void play_until(struct match *match, int tick)
{
    struct command presence;
    while (match->tick < tick) {
        int seat = match->tick % match->board_count;
        struct command send = versus_cheap_send(match->content);
        send.seat = seat;
        match_issue(match, match->tick % 7 == 0
                               ? &send
                               : &(struct command){COMMAND_GIVE, seat, .to = seat ^ 2, .gold = 1});
        match_set_presence(match, 1, match->tick / 50 % 2 ? PRESENCE_AWAY : PRESENCE_HERE,
                           &presence);
        match_step(match);
    }
}

/* The second stop is on a pulse, a shuffle and a checkpoint at once. */
TEST_EACH(a_resumed_match_goes_on_as_the_unbroken_one_does, 2)
{
    struct table *table = sit_at(seats_teams(4, 2), 0);
    struct match *unbroken = match_new(&table->match->setup, &table->loader.content);
    match_record(unbroken, &table->loader, &(struct roster){.host_seed = 9});
    match_start_referee(unbroken, 9);
    play_until(unbroken, row == 0 ? 215 : 200);

    struct sample sample;
    struct error error;
    sample_read(&sample, buffer_text(&unbroken->recording));
    struct match *resumed = match_resume_live(&sample.replay, &error);
    ck_assert_msg(resumed != NULL, "%s", error.text);
    play_until(unbroken, 500);
    play_until(resumed, 500);
    ck_assert_str_eq(resumed->recording.bytes, unbroken->recording.bytes);
    ck_assert_contains(resumed->recording.bytes, "\"arrival\":\"send\"");
    match_free(resumed);
    match_free(unbroken);
    sample_free(&sample);
}

TEST_EACH(a_match_that_does_not_go_as_its_file_says_is_not_resumed, 3)
{
    static const char *const edits[][3] = {
        {"{\"tick\":200,\"seat\":0,\"hash\":\"", "x", "tick 200, seat 0: diverged"},
        {"\"arrival\":\"gold\",\"from\":", "0", "the host would not have given this command"},
        {"\"do\":\"presence\",\"what\":\"", "here", "the host would not have given this command"},
    };
    struct table *table = sit_at(seats_teams(4, 2), 0);
    struct match *match = match_new(&table->match->setup, &table->loader.content);
    match_record(match, &table->loader, &(struct roster){.host_seed = 9});
    match_start_referee(match, 9);
    play_until(match, 215);
    char *place = strstr(match->recording.bytes, edits[row][0]);
    ck_assert(place != NULL);
    memcpy(place + strlen(edits[row][0]), edits[row][1], strlen(edits[row][1]));

    struct sample sample;
    struct error error;
    sample_read(&sample, match->recording.bytes);
    ck_assert(match_resume_live(&sample.replay, &error) == NULL);
    ck_assert_contains(error.text, edits[row][2]);
    match_free(match);
    sample_free(&sample);
}

TEST(the_keys_play_their_own_seat_and_hear_the_result)
{
    struct table *table = sit(2, 0);
    struct frame_notes notes = {0};
    struct key_commands keys = {versus_cheap_send(&table->loader.content), true, &notes};
    struct player person = player_of_keys(&keys, 1);
    ck_assert_int_eq(match_poll(table->match, &person, 5), 1);
    ck_assert_int_eq(state_of(table, 0)->purses[0].amounts[GOLD], 1000);
    ck_assert_int_lt(state_of(table, 1)->purses[0].amounts[GOLD], 1000);

    keys = (struct key_commands){{.kind = COMMAND_UNDO}, true, &notes};
    ck_assert_int_eq(match_poll(table->match, &person, 0), 0);
    ck_assert_int_eq(match_poll(table->match, &person, 5), 1);
    ck_assert_uint_eq(notes.commands_done, 2);
    ck_assert_uint_eq(notes.commands_refused, 1);
    ck_assert_int_eq(notes.last_refusal, REFUSAL_LOCKED);
}
