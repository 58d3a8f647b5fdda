/* A match with its referee: what a host, or a simulation of one, runs. */
#ifndef REDOUBT_MATCH_CONTEST_H
#define REDOUBT_MATCH_CONTEST_H

#include "match/match.h"
#include "match/referee.h"

/* match_issue() for a seat's own command. A seat cannot make an arrival. */
enum refusal contest_issue(struct match *match, struct referee *referee, int32_t seat,
                           const struct command *command);

/* match_step(), then the referee's arrivals. Those that were carried out stay in its list. */
void contest_step(struct match *match, struct referee *referee);

#endif
