#include "match/referee.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"

enum {
    RING_STREAM = 1,
};

static void shuffle_ring(struct referee *referee)
{
    for (int32_t last = referee->ring_count - 1; last > 0; last--) {
        int32_t other = random_below(&referee->ring_random, last + 1);
        int32_t seat = referee->ring[other];
        referee->ring[other] = referee->ring[last];
        referee->ring[last] = seat;
    }
}

void referee_init(struct referee *referee, const struct content *content, int32_t seat_count,
                  uint64_t ring_seed)
{
    assert(seat_count >= 2 && seat_count <= MAX_SEATS);
    *referee = (struct referee){
        .content = content,
        .ring_random = random_stream(ring_seed, RING_STREAM),
        .seat_count = seat_count,
        .ring_count = seat_count,
    };
    for (int32_t seat = 0; seat < seat_count; seat++) {
        referee->ring[seat] = seat;
    }
    shuffle_ring(referee);
}

void referee_free(struct referee *referee)
{
    free(referee->arrivals);
    *referee = (struct referee){0};
}

static int32_t ring_neighbour(const struct referee *referee, int32_t seat, int32_t offset)
{
    int32_t count = referee->ring_count;
    for (int32_t i = 0; count > 1 && i < count; i++) {
        if (referee->ring[i] == seat) {
            return referee->ring[(i + offset + count) % count];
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
        if (board->events[i].kind == EVENT_SEND) {
            referee->seats[seat].held_sends[board->events[i].what]++;
            referee->seats[seat].sent_count++;
        }
    }
}

static struct command *order_arrival(struct referee *referee, int32_t seat, enum arrival arrival,
                                     int32_t from, const char *what)
{
    MEMORY_RESERVE(referee->arrivals, referee->arrival_capacity, referee->arrival_count + 1);
    struct arrival_order *order = &referee->arrivals[referee->arrival_count++];
    order->seat = seat;
    order->command = command_make(COMMAND_ARRIVE, what, (struct point){0, 0});
    order->command.arrival = arrival;
    order->command.from = from;
    return &order->command;
}

/* Closes the ring over the seats that lost in this step, and returns a bit for each. */
static uint32_t remove_fallen(struct referee *referee, struct board *const boards[])
{
    uint32_t fallen = 0;
    int32_t standing = 0;
    for (int32_t i = 0; i < referee->ring_count; i++) {
        int32_t seat = referee->ring[i];
        if (boards[seat]->state.outcome == OUTCOME_LOST) {
            fallen |= 1U << seat;
        } else {
            referee->ring[standing++] = seat;
        }
    }
    referee->ring_count = standing;
    for (int32_t seat = 0; seat < referee->seat_count; seat++) {
        if (fallen >> seat & 1) {
            referee->seats[seat].place = standing + 1;
            referee->seats[seat].fell_tick = boards[seat]->state.tick;
        }
    }
    return fallen;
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
    for (int32_t sender = 0; sender < referee->seat_count; sender++) {
        int32_t gold =
            int_saturate((int64_t)lives[sender] * referee->content->rules.versus.leak_gold);
        if (gold > 0 && referee->seats[sender].place == 0) {
            order_arrival(referee, sender, ARRIVAL_GOLD, victim, NULL)->gold = gold;
        }
    }
}

/* In the content's order, so that the victim cannot tell in which order they were bought. */
static void announce_sends(struct referee *referee, int32_t sender)
{
    int32_t target = referee_target(referee, sender);
    int32_t *held = referee->seats[sender].held_sends;
    for (int32_t send = 0; target != NONE && send < MAX_SENDS; send++) {
        for (int32_t i = 0; i < held[send]; i++) {
            order_arrival(referee, target, ARRIVAL_SEND, sender,
                          referee->content->sends[send].label.id);
        }
    }
    memset(held, 0, sizeof referee->seats[sender].held_sends);
}

static void announce_fall(struct referee *referee, int32_t fallen)
{
    for (int32_t seat = 0; seat < referee->seat_count; seat++) {
        if (referee->seats[seat].place == 0) {
            order_arrival(referee, seat, ARRIVAL_FALL, fallen, NULL);
        }
    }
}

/* Sends leave before the shuffle, so they reach the rival for whom they were bought. */
static void pulse(struct referee *referee, int32_t number)
{
    for (int32_t seat = 0; seat < referee->seat_count; seat++) {
        announce_sends(referee, seat);
    }
    if (number % referee->content->rules.versus.shuffle_pulses == 0) {
        shuffle_ring(referee);
    }
}

void referee_note_step(struct referee *referee, struct board *const boards[])
{
    referee->arrival_count = 0;
    if (referee_is_decided(referee)) {
        return;
    }
    uint32_t fallen = remove_fallen(referee, boards);
    for (int32_t seat = 0; seat < referee->seat_count; seat++) {
        pay_for_leaks(referee, seat, boards[seat]);
    }
    int32_t tick = boards[0]->state.tick;
    int32_t pulse_ticks = referee->content->rules.versus.pulse_ticks;
    if (tick % pulse_ticks == 0) {
        pulse(referee, tick / pulse_ticks);
    }

    /* Falls come last: the final one wins the board, which then takes nothing more. */
    for (int32_t seat = 0; seat < referee->seat_count; seat++) {
        if (fallen >> seat & 1) {
            announce_fall(referee, seat);
        }
    }
    if (referee->ring_count == 1) {
        referee->seats[referee->ring[0]].place = 1;
    }
}

enum refusal contest_issue(struct match *match, struct referee *referee, int32_t seat,
                           const struct command *command)
{
    if (command->kind == COMMAND_ARRIVE) {
        return REFUSAL_LOCKED;
    }
    enum refusal refusal = match_issue(match, seat, command);
    if (refusal == REFUSAL_NONE) {
        referee_note_command(referee, seat, match->boards[seat]);
    }
    return refusal;
}

void contest_step(struct match *match, struct referee *referee)
{
    match_step(match);
    referee_note_step(referee, match->boards);
    int32_t kept = 0;
    for (int32_t i = 0; i < referee->arrival_count; i++) {
        const struct arrival_order *order = &referee->arrivals[i];
        if (match_issue(match, order->seat, &order->command) == REFUSAL_NONE) {
            referee->arrivals[kept++] = *order;
        }
    }
    referee->arrival_count = kept;
}
