#include "match/referee.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"

enum {
    RING_STREAM = 1,
};

/* Deals the teams out in turn, so that each seat's next is a rival and no two share a target. */
static void alternate_teams(struct referee *referee)
{
    int32_t dealt_counts[MAX_SEATS] = {0}; /* by team */
    int32_t team_orders[MAX_SEATS] = {0};  /* by team: where it first appears */
    int32_t keys[MAX_SEATS];
    for (int32_t i = 0; i < referee->ring_count; i++) {
        int32_t seat = referee->ring[i];
        int32_t team = referee->table->items[seat].team;
        team_orders[team] = dealt_counts[team] == 0 ? i : team_orders[team];
        int32_t key = dealt_counts[team]++ * MAX_SEATS + team_orders[team];
        int32_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
            referee->ring[at] = referee->ring[at - 1];
        }
        keys[at] = key;
        referee->ring[at] = seat;
    }
}

static void shuffle_ring(struct referee *referee)
{
    for (int32_t last = referee->ring_count - 1; last > 0; last--) {
        int32_t other = random_below(&referee->ring_random, last + 1);
        int32_t seat = referee->ring[other];
        referee->ring[other] = referee->ring[last];
        referee->ring[last] = seat;
    }
    alternate_teams(referee);
}

void referee_init(struct referee *referee, const struct content *content,
                  const struct seat_table *table, uint64_t ring_seed)
{
    assert(table->team_count >= 2 && table->board_count == table->count);
    *referee = (struct referee){
        .content = content,
        .ring_random = random_stream(ring_seed, RING_STREAM),
        .table = table,
        .ring_count = table->count,
    };
    for (int32_t seat = 0; seat < table->count; seat++) {
        referee->ring[seat] = seat;
    }
    shuffle_ring(referee);
}

void referee_free(struct referee *referee)
{
    free(referee->arrivals);
    *referee = (struct referee){0};
}

/* The nearest seat of another team, going round the ring forwards (1) or backwards (-1). */
static int32_t ring_neighbour(const struct referee *referee, int32_t seat, int32_t direction)
{
    const struct seat *seats = referee->table->items;
    int32_t count = referee->ring_count;
    int32_t own = 0;
    while (own < count && referee->ring[own] != seat) {
        own++;
    }
    for (int32_t steps = 1; own < count && steps < count; steps++) {
        int32_t other = referee->ring[(own + direction * steps + count) % count];
        if (seats[other].team != seats[seat].team) {
            return other;
        }
    }
    return NONE;
}

int32_t referee_target(const struct referee *referee, int32_t seat)
{
    return ring_neighbour(referee, seat, 1);
}

int32_t referee_attacker(const struct referee *referee, int32_t seat)
{
    return ring_neighbour(referee, seat, -1);
}

void referee_note_command(struct referee *referee, int32_t seat, const struct board *board)
{
    for (int32_t i = 0; i < board->event_count; i++) {
        const struct event *event = &board->events[i];
        if (event->kind == EVENT_SEND) {
            referee->seats[seat].held_sends[event->what]++;
            referee->seats[seat].sent_count++;
        } else if (event->kind == EVENT_GIFT) {
            int32_t *gold = &referee->seats[seat].gifts_gold[event->what];
            *gold = int_add(*gold, event->amount);
        }
    }
}

static struct command *add_arrival(struct referee *referee, int32_t seat, enum arrival arrival,
                                   int32_t from, const char *what)
{
    MEMORY_RESERVE(referee->arrivals, referee->arrival_capacity, referee->arrival_count + 1);
    struct command *command = &referee->arrivals[referee->arrival_count++];
    *command = command_make(COMMAND_ARRIVE, what, (struct point){0, 0});
    command->seat = seat;
    command->arrival = arrival;
    command->from = from;
    return command;
}

/* Takes the seats that lost in this step out of the ring, and returns a bit for each. */
static uint32_t remove_fallen(struct referee *referee, const int32_t fall_ticks[])
{
    uint32_t fallen = 0;
    int32_t kept = 0;
    for (int32_t i = 0; i < referee->ring_count; i++) {
        int32_t seat = referee->ring[i];
        if (fall_ticks[seat] != NONE) {
            fallen |= 1U << seat;
            referee->seats[seat].fell_tick = fall_ticks[seat];
        } else {
            referee->ring[kept++] = seat;
        }
    }
    referee->ring_count = kept;
    return fallen;
}

/* The teams that still stand share first place, which counts only once the match is decided. */
static void award_places(struct referee *referee, const int32_t fall_ticks[])
{
    struct ranking ranking = seats_rank(referee->table, fall_ticks);
    referee->is_decided = ranking.is_decided;
    for (int32_t seat = 0; seat < referee->table->count; seat++) {
        if (ranking.is_decided || ranking.places[seat] > 1) {
            referee->seats[seat].place = ranking.places[seat];
        }
    }
}

static void pay_for_leaks(struct referee *referee, int32_t victim, const struct board *board)
{
    int32_t lives[MAX_SEATS] = {0};
    for (int32_t i = 0; i < board->event_count; i++) {
        const struct event *event = &board->events[i];
        if (event->kind == EVENT_LEAK && event->what != NONE) {
            lives[event->what] = int_add(lives[event->what], event->amount);
        }
    }
    for (int32_t sender = 0; sender < referee->table->count; sender++) {
        int32_t gold =
            int_saturate((int64_t)lives[sender] * referee->content->rules.versus.leak_gold);
        if (gold > 0 && referee->seats[sender].fell_tick == 0) {
            add_arrival(referee, sender, ARRIVAL_GOLD, victim, NULL)->gold = gold;
        }
    }
}

/* A gift for a friend who has just fallen goes back to the giver. */
static void pass_gifts(struct referee *referee, int32_t giver)
{
    for (int32_t to = 0; to < referee->table->count; to++) {
        int32_t *gold = &referee->seats[giver].gifts_gold[to];
        if (*gold > 0 && referee->seats[to].fell_tick == 0) {
            add_arrival(referee, to, ARRIVAL_GOLD, giver, NULL)->gold = *gold;
        } else if (*gold > 0) {
            add_arrival(referee, giver, ARRIVAL_GOLD, to, NULL)->gold = *gold;
        }
        *gold = 0;
    }
}

/* In the content's order, so that the victim cannot tell in which order they were bought. */
static void announce_sends(struct referee *referee, int32_t sender)
{
    int32_t target = referee_target(referee, sender);
    int32_t *held = referee->seats[sender].held_sends;
    for (int32_t send = 0; target != NONE && send < MAX_SENDS; send++) {
        for (int32_t i = 0; i < held[send]; i++) {
            add_arrival(referee, target, ARRIVAL_SEND, sender,
                        referee->content->sends[send].label.id);
        }
    }
    memset(held, 0, sizeof referee->seats[sender].held_sends);
}

static void announce_fall(struct referee *referee, int32_t fallen)
{
    for (int32_t seat = 0; seat < referee->table->count; seat++) {
        if (referee->seats[seat].fell_tick == 0) {
            add_arrival(referee, seat, ARRIVAL_FALL, fallen, NULL);
        }
    }
}

/* Sends leave before the shuffle, so they reach the rival for whom they were bought. */
static void pulse(struct referee *referee, int32_t number)
{
    for (int32_t seat = 0; seat < referee->table->count; seat++) {
        announce_sends(referee, seat);
    }
    if (number % referee->content->rules.versus.shuffle_pulses == 0) {
        shuffle_ring(referee);
    }
}

void referee_note_step(struct referee *referee, struct board *const boards[],
                       const int32_t fall_ticks[])
{
    referee->arrival_count = 0;
    if (referee->is_decided) {
        return;
    }
    uint32_t fallen = remove_fallen(referee, fall_ticks);
    for (int32_t seat = 0; seat < referee->table->count; seat++) {
        pay_for_leaks(referee, seat, boards[seat]);
        pass_gifts(referee, seat);
    }
    int32_t tick = boards[0]->state.tick;
    int32_t pulse_ticks = referee->content->rules.versus.pulse_ticks;
    if (tick % pulse_ticks == 0) {
        pulse(referee, tick / pulse_ticks);
    }

    /* Falls come last: the final one wins the board, which then takes nothing more. */
    for (int32_t seat = 0; seat < referee->table->count; seat++) {
        if (fallen >> seat & 1) {
            announce_fall(referee, seat);
        }
    }
    if (fallen != 0) {
        award_places(referee, fall_ticks);
    }
}
