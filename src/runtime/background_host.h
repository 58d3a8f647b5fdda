/* A host that a player starts from the menu: a process of its own that outlives the terminal. */
#ifndef REDOUBT_RUNTIME_BACKGROUND_HOST_H
#define REDOUBT_RUNTIME_BACKGROUND_HOST_H

#include "core/ruleset.h"
#include "store/content_files.h"
#include "store/store.h"
#include "sys/socket.h"

struct background_host {
    const struct setup *setup; /* for its seats, mode, difficulty, commander, rank and island */
    int32_t bots;
    bool is_public;       /* other machines may join */
    const char *port;     /* if this is the default and is taken, the next free one is used */
    const char *password; /* empty for none */
    const struct content_choice *content;
    const struct store *store; /* gets the replay; or NULL */

    /* Filled once it has started. */
    struct address address;
    char replay_name[SUMMARY_NAME_BYTES]; /* empty if there will be none */
};

/* Returns once it listens. It ends with its match, or soon after its lobby has emptied. */
bool background_host_start(struct background_host *host, struct error *error);

/* The same for the unfinished match that `replay_name` names in `store`. It reads no other field.
 */
bool background_host_resume(struct background_host *host, struct error *error);

#endif
