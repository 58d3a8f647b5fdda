/*
 * The keys of the objects within the state and of events, known with no board at hand. A list may
 * be empty just when a misspelt question about its items is asked, and the question would pass.
 */
#ifndef REDOUBT_EXPECT_STATE_KEYS_H
#define REDOUBT_EXPECT_STATE_KEYS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_STATE_KEYS = 48,
};

struct state_keys {
    bool is_open; /* its keys are ids from the content */
    int32_t count;
    const char *keys[MAX_STATE_KEYS];
};

/*
 * Of the object at `place`, or of each in the list there. A place is a path with no indexes: ""
 * for the state, "camps.worker", "events.death". One that holds no object has no keys.
 */
struct state_keys state_keys_at(const char *place);

bool state_keys_has(const struct state_keys *keys, const char *key);

#endif
