/* Decides a level's medals when it is won, and until then keeps the events that they ask about. */
#ifndef REDOUBT_MATCH_MEDAL_JUDGE_H
#define REDOUBT_MATCH_MEDAL_JUDGE_H

#include "inspect/event_json.h"
#include "json/json.h"

struct medal_judge {
    int32_t count;
    struct json *expectations[MAX_LEVEL_MEDALS];
    uint64_t event_kinds; /* a bit for each that the log keeps */
    struct event_log log;
};

/* `level` may be NULL. */
void medal_judge_init(struct medal_judge *judge, const struct level *level,
                      const struct content *content);
void medal_judge_free(struct medal_judge *judge);

/* Call after each command and tick. If that won the level, it awards the medals. */
void medal_judge_notice(struct medal_judge *judge, struct board *board);

#endif
