/*
 * The mods that the menu offers, and which of them a player has switched on. They are the folders
 * of "mods" at the store's root, so a kiosk's are its admin's. Each player's switches are kept in
 * a file of their own.
 */
#ifndef REDOUBT_STORE_MOD_LIST_H
#define REDOUBT_STORE_MOD_LIST_H

#include "model/mod.h"
#include "store/content_files.h"
#include "store/store.h"

struct mod_list {
    const struct store *store;         /* borrowed, as is `base`; either may be NULL */
    const struct content_choice *base; /* what the command line chose, which goes under the mods */
    char folder[FILE_PATH_BYTES];
    struct file_list paths;
    struct mod *mods; /* one for each path */

    struct file_list switched;    /* names, the earliest first; some may be of no present mod */
    struct error switches_fault;  /* why they could not be read, or empty */
    struct content_choice choice; /* the base, and the mods that are in use */
};

/*
 * Never fails: a mod that does not load is left out of the choice, and has its fault noted. Only
 * the mods that are switched on are loaded.
 */
void mod_list_read(struct mod_list *list, const struct store *store,
                   const struct content_choice *base);
void mod_list_free(struct mod_list *list);

/* Loads every file of one mod, to count what it holds and to find a fault. */
void mod_list_inspect(struct mod_list *list, int32_t index);

/* Switches it on or off, and stores that. On failure nothing has changed. */
bool mod_list_switch(struct mod_list *list, int32_t index, struct error *error);

/* A new choice of that mod alone, with those that it needs. Free it whether or not this works. */
bool mod_list_choose_alone(const struct mod_list *list, int32_t index,
                           struct content_choice *choice, struct error *error);

int32_t mod_list_count(const struct mod_list *list, enum mod_state state);

/* The choice, or NULL if it is the shipped content alone. */
static inline const struct content_choice *mod_list_content(const struct mod_list *list)
{
    return content_choice_count(&list->choice) > 0 ? &list->choice : NULL;
}

#endif
