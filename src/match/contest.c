#include "match/contest.h"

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
