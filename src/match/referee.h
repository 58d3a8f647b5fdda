/*
 * All that passes between the boards of a PvP match. The referee reads what each board did and
 * answers with `arrive` commands, so a board still depends on nothing but its own commands, and a
 * replay needs no referee.
 *
 * Whoever runs the match calls referee_note_command() after each command that a seat carried out,
 * and after stepping all boards calls referee_note_step() and then applies and records `arrivals`
 * in order. A referee's state is the host's secret.
 */
#ifndef REDOUBT_MATCH_REFEREE_H
#define REDOUBT_MATCH_REFEREE_H

#include "core/command.h"
#include "match/match.h"

struct arrival_order {
    int32_t seat;
    struct command command;
};

struct referee_seat {
    int32_t place;                 /* from 1, shared by those who fell together; 0 while it plays */
    int32_t fell_tick;             /* 0 while it stands */
    int32_t held_sends[MAX_SENDS]; /* how many of each wait for the next pulse */
    int32_t sent_count;
};

struct referee {
    const struct content *content; /* borrowed */
    struct random ring_random;
    int32_t seat_count;
    struct referee_seat seats[MAX_SEATS];
    int32_t ring[MAX_SEATS]; /* the seats that stand; each attacks the next */
    int32_t ring_count;

    /* Of the latest step alone. */
    struct arrival_order *arrivals;
    int32_t arrival_count;
    int32_t arrival_capacity;
};

void referee_init(struct referee *referee, const struct content *content, int32_t seat_count,
                  uint64_t ring_seed);
void referee_free(struct referee *referee);

void referee_note_command(struct referee *referee, int32_t seat, const struct board *board);

/* `boards` are by seat, all at one tick, and still hold the events of their step. */
void referee_note_step(struct referee *referee, struct board *const boards[]);

/* Whom a seat's sends go to, and whose it gets. NONE once it has fallen or stands alone. */
int32_t referee_target(const struct referee *referee, int32_t seat);
int32_t referee_attacker(const struct referee *referee, int32_t seat);

static inline bool referee_is_decided(const struct referee *referee)
{
    return referee->ring_count <= 1;
}

/* A match with its referee: what a host, or a simulation of one, runs. */

/* match_issue() for a seat's own command. A seat cannot make an arrival. */
enum refusal contest_issue(struct match *match, struct referee *referee, int32_t seat,
                           const struct command *command);

/* match_step(), then the referee's arrivals. Those that were carried out stay in its list. */
void contest_step(struct match *match, struct referee *referee);

#endif
