/* A room of a server: what a client asks for, and what everybody may know of it. */
#ifndef REDOUBT_MODEL_SERVER_ROOM_H
#define REDOUBT_MODEL_SERVER_ROOM_H

#include "core/setup.h"
#include "model/lobby.h"

enum {
    ROOM_NAME_BYTES = ROSTER_NAME_BYTES,
    ROOM_CODE_CHARACTERS = 6,
    ROOM_MAP_CELLS = 3072,
    MAX_ROOMS = 1024,
};

/* The choices of a `struct setup` that the maker of a room has. They name no file. */
struct room_game {
    int32_t revision; /* 0 for the newest, and for older clients whichever they can play */
    enum mode mode;
    enum difficulty difficulty;
    enum world world;
    bool has_seed;
    uint64_t seed;
    char commander[ID_BYTES];
    int32_t rank;
    char island[ID_BYTES];
    bool endless;

    int32_t seat_count;
    int32_t bot_count;
    int32_t team_count; /* 0 for each against all, and for co-op */
    bool is_coop;

    int32_t map_width; /* 0 for the map that the seed makes */
    int32_t map_height;
    char map_letters[ROOM_MAP_CELLS];
};

enum room_choice {
    ROOM_QUICK,    /* any lobby of quick play with that game, or else a new one */
    ROOM_NAMED,    /* the room of that name or code, which is made if there is none */
    ROOM_EXISTING, /* the same, but never made */
    ROOM_PRIVATE,  /* a new room that is not listed, and has a code for its name */
    ROOM_CHOICE_COUNT,
};

struct room_request {
    enum room_choice choice;
    char name[ROOM_NAME_BYTES];
    struct room_game game;
};

struct room_listing {
    char name[ROOM_NAME_BYTES];
    bool is_private;
    bool is_quick;
    enum phase phase;
    enum mode mode;
    enum difficulty difficulty;
    int32_t team_count; /* as in `struct room_game` */
    bool is_coop;
    int32_t seat_count;
    int32_t player_count; /* people who have a seat, and are connected */
    int32_t bot_count;
    int32_t spectator_count;
    int32_t wave; /* 0 before the first */
};

/* As in "lobby". They are also the `state` of `redoubt rooms --json`. */
extern const char *const room_state_names[PHASE_COUNT];

enum {
    ROOM_KIND_BYTES = 48,
};

/* Two people against each other in the maze, on normal. */
struct room_game room_game_default(void);

/* A name has 1 to MAX_NAME_CHARACTERS characters that are safe to show, and no space at an end. */
bool room_check_name(const char *name, struct error *error);

/* As in "maze, 2 teams of 2" or "tiles, hard, co-op of 4". */
void room_describe(const struct room_listing *room, char text[ROOM_KIND_BYTES]);

#endif
