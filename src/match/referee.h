/*
 * All that passes between the boards of a PvP match. The referee reads what each board did and
 * answers with `arrive` commands, so a board still depends on nothing but its own commands, and a
 * replay needs no referee.
 *
 * A live match has one, and calls it; see match_start_referee(). Its state is the host's secret.
 */
#ifndef REDOUBT_MATCH_REFEREE_H
#define REDOUBT_MATCH_REFEREE_H

#include "core/command.h"

struct referee_seat {
    int32_t place;                 /* from 1, shared in a tie; 0 while its team plays on */
    int32_t fell_tick;             /* 0 while it stands */
    int32_t held_sends[MAX_SENDS]; /* how many of each wait for the next pulse */
    int32_t sent_count;
    int32_t gifts_gold[MAX_SEATS]; /* for each friend, until the next step */
};

struct referee {
    const struct content *content; /* borrowed */
    struct random ring_random;
    const struct seat_table *table; /* borrowed */
    struct referee_seat seats[MAX_SEATS];
    int32_t ring[MAX_SEATS]; /* the seats that stand; each attacks the next of another team */
    int32_t ring_count;
    bool is_decided;

    /* Of the latest step alone. */
    struct command *arrivals;
    int32_t arrival_count;
    int32_t arrival_capacity;
};

void referee_init(struct referee *referee, const struct content *content,
                  const struct seat_table *table, uint64_t ring_seed);
void referee_free(struct referee *referee);

void referee_note_command(struct referee *referee, int32_t seat, const struct board *board);

/*
 * Fills `arrivals`, for the caller to carry out in order. The boards are all at one tick, and still
 * hold the events of their step; `fall_ticks` are as seats_rank() takes them.
 */
void referee_note_step(struct referee *referee, struct board *const boards[],
                       const int32_t fall_ticks[]);

/* Whom a seat's sends go to, and whose it gets. NONE once it has fallen or stands alone. */
int32_t referee_target(const struct referee *referee, int32_t seat);
int32_t referee_attacker(const struct referee *referee, int32_t seat);

#endif
