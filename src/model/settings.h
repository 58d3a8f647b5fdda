/* What a player has chosen about the screen, keys and sound. None of it can change a game. */
#ifndef REDOUBT_MODEL_SETTINGS_H
#define REDOUBT_MODEL_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    SETTINGS_MIN_FRAME_RATE = 2,
    SETTINGS_MAX_FRAME_RATE = 60,
    SETTINGS_MAX_REBINDINGS = 256,
    KEYS_PER_ACTION = 3,
    KEY_NAME_BYTES = 32,
    ACTION_NAME_BYTES = 48,
};

enum palette {
    PALETTE_STANDARD,
    PALETTE_COLOUR_BLIND,
    PALETTE_MONOCHROME,
    PALETTE_COUNT,
};

enum animation_level {
    ANIMATIONS_FULL,
    ANIMATIONS_LIGHT,
    ANIMATIONS_OFF,
    ANIMATION_LEVEL_COUNT,
};

/* The size of a board's cells. */
enum zoom {
    ZOOM_AUTOMATIC, /* large if the whole board fits in them, and a standard one would */
    ZOOM_SMALL,
    ZOOM_LARGE,
    ZOOM_COUNT,
};

enum volume {
    VOLUME_OFF,
    VOLUME_QUIET,
    VOLUME_MEDIUM,
    VOLUME_LOUD,
    VOLUME_COUNT,
};

/* Keys that replace an action's own. Both are kept by name, as the file has them. */
struct rebinding {
    char action[ACTION_NAME_BYTES]; /* the key table's name, a dot, the action's name */
    char keys[KEYS_PER_ACTION][KEY_NAME_BYTES];
    int32_t key_count;
    int32_t line; /* in the file, for messages; 0 if it came from none */
};

struct settings {
    enum palette palette;
    enum animation_level animations; /* "effects" in the file */
    enum zoom zoom;                  /* "cells" in the file */
    int32_t frame_rate;              /* the most frames a second */
    bool bell;                       /* the loop silences the canvas's bell without it */
    bool mouse;
    bool utf8;         /* a preference only: screens ask the canvas, which knows the locale */
    bool unlock_all;   /* the menus offer every level, commander and rank */
    bool is_private;   /* nobody may watch on a server; "private" in the file */
    enum volume sound; /* of the cues */
    enum volume music;
    struct rebinding rebindings[SETTINGS_MAX_REBINDINGS];
    int32_t rebinding_count;
};

extern const char *const palette_names[PALETTE_COUNT];
extern const char *const animation_level_names[ANIMATION_LEVEL_COUNT];
extern const char *const zoom_names[ZOOM_COUNT];
extern const char *const volume_names[VOLUME_COUNT];

static inline bool settings_have_sound(const struct settings *settings)
{
    return settings->sound != VOLUME_OFF || settings->music != VOLUME_OFF;
}

/* The defaults, which headless commands also draw with. */
void settings_init(struct settings *settings);

#endif
