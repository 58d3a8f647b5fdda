/* A mod: what its manifest says, what its folder holds, and whether the menu is using it. */
#ifndef REDOUBT_MODEL_MOD_H
#define REDOUBT_MODEL_MOD_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

enum {
    MOD_NAME_BYTES = 256,
    MOD_WORD_BYTES = 64,
    MOD_TEXT_BYTES = 320,
    MOD_MAX_NEEDS = 8,
};

/* Zeroed, it is that of a mod which has none. */
struct mod_manifest {
    char title[MOD_WORD_BYTES];
    char about[MOD_TEXT_BYTES];
    char version[MOD_WORD_BYTES];
    char author[MOD_WORD_BYTES];
    int32_t need_count;
    struct mod_need {
        char name[MOD_WORD_BYTES]; /* of a folder; never a path */
        int32_t line;
    } needs[MOD_MAX_NEEDS];
};

enum mod_part {
    MOD_LEVELS,
    MOD_MAPS,
    MOD_LESSONS,
    MOD_PICTURES,
    MOD_PART_COUNT,
};

enum mod_state {
    MOD_OFF,
    MOD_ON,
    MOD_NEEDED,   /* not switched on, but in use because another mod needs it */
    MOD_LEFT_OUT, /* switched on, but it does not load */
};

struct mod {
    char name[MOD_NAME_BYTES]; /* of its folder, made safe to show */
    struct mod_manifest manifest;
    enum mod_state state;
    struct error fault; /* the first that was found, or empty */

    char content[MOD_TEXT_BYTES]; /* its entries, as in "towers: arrow, zapper; rules: waves" */
    int32_t counts[MOD_PART_COUNT];
};

static inline const char *mod_title(const struct mod *mod)
{
    return mod->manifest.title[0] != '\0' ? mod->manifest.title : mod->name;
}

#endif
