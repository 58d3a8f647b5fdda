/* The players of a board: who is absent, their votes, their commanders, and gifts of gold. */
#ifndef REDOUBT_CORE_COOP_PARTY_H
#define REDOUBT_CORE_COOP_PARTY_H

#include "core/refusal.h"
#include "core/state/board.h"

/* At tick 0 of co-op. Each seat gets the commander after the one before it, and that one's grants.
 */
void party_start(struct board *board);

void party_set_presence(struct board *board, int32_t seat, enum presence presence);

/* How long the seat's player has been absent so far, in all. */
int32_t party_absent_ticks(const struct board *board, int32_t seat);

/* A bit for each seat of co-op whose vote counts: those who are here, or if none is, the bots. */
uint32_t party_voters(const struct board *board);

struct votes {
    int32_t cast;
    int32_t needed; /* more than half of the voters, and at least one */
};

/* Counts the seats in `ayes`, a bit for each, against party_voters(). */
struct votes party_count_votes(const struct board *board, uint32_t ayes);

/* For calling the next wave. */
struct votes party_wave_votes(const struct board *board);
void party_vote(struct board *board, int32_t seat);
void party_clear_votes(struct board *board);

/* The seat has built or upgraded, at its commander's prices, and so must keep that commander. */
void party_note_building(struct board *board, int32_t seat);

/* Its price is what the seat's present commander granted, which is given back. */
enum refusal party_check_commander(const struct board *board, int32_t seat, struct purse *price);
void party_set_commander(struct board *board, int32_t seat, int32_t commander);

enum refusal party_check_gift(const struct board *board, int32_t seat, int32_t to, int32_t gold);

/* The giver has paid. A friend on another board gets it from the referee, who reads the event. */
void party_give(struct board *board, int32_t seat, int32_t to, int32_t gold);

/* Gold has come from another board: from a friend, or as a rival's leak. */
void party_receive(struct board *board, int32_t seat, int32_t from, int32_t gold);

#endif
