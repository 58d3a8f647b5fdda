/* Why a command cannot be carried out. The names are part of the replay format. */
#ifndef REDOUBT_CORE_REFUSAL_H
#define REDOUBT_CORE_REFUSAL_H

/*
 * Where several apply, the earliest is given, but too-poor comes after all others. The numbers are
 * on the wire, so add at the end.
 */
enum refusal {
    REFUSAL_NONE,
    REFUSAL_GAME_OVER,
    REFUSAL_UNKNOWN,
    REFUSAL_LOCKED,
    REFUSAL_NO_DRAFT,
    REFUSAL_NOT_OFFERED,
    REFUSAL_NOT_PICKED,
    REFUSAL_OUT_OF_BOUNDS,
    REFUSAL_NOTHING_THERE,
    REFUSAL_NOT_A_TOWER,
    REFUSAL_TOP_LEVEL,
    REFUSAL_NEEDS_CHOICE,
    REFUSAL_OFF_GRID,
    REFUSAL_OCCUPIED,
    REFUSAL_NO_SHORE,
    REFUSAL_NOT_JOINED,
    REFUSAL_ROAD_MISMATCH,
    REFUSAL_OFF_WORLD,
    REFUSAL_NO_OPEN_END,
    REFUSAL_BLOCKS_PATH,
    REFUSAL_ALREADY_UNLOCKED,
    REFUSAL_NOTHING_TO_UNDO,
    REFUSAL_NO_MORE_WAVES,
    REFUSAL_TOO_MANY,
    REFUSAL_OUT_OF_STOCK,
    REFUSAL_TOO_POOR,
    REFUSAL_TOWER_LIMIT,
    REFUSAL_FIXED,
    REFUSAL_NOT_YOURS,
    REFUSAL_NOT_YOUR_TURN,
    REFUSAL_ALREADY_VOTED,
    REFUSAL_NOT_A_FRIEND,
    REFUSAL_CAPTAIN_DOWN,
    REFUSAL_NO_ROUTE,
    REFUSAL_TOO_LATE,
    REFUSAL_COUNT,
};

/* "blocks-path" */
extern const char *const refusal_names[REFUSAL_COUNT];

/* "it would leave a spawn or an enemy with no route" */
const char *refusal_explain(enum refusal refusal);

#endif
