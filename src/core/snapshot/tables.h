/*
 * How the tables of the state are written. A row is {PLACE, TYPE, KEY(position, "key")}:
 *
 *     {AT(board, state.kills), AMOUNT, KEY(15, "kills")},         in the snapshot and the JSON
 *     {AT(board, state.nodes_bought), AMOUNT},                    in the snapshot alone
 *     {DERIVED(score), ANY_NUMBER, KEY(14, "score")},             in the JSON alone
 *
 * The order of the rows is that of the snapshot's bytes, which are on the wire, and a row may rely
 * on those before it. The positions give the order of the JSON, whose keys scripts rely on. So add
 * and never change: a new row goes last in its table, takes the next position in its object, and
 * has `.since`, the revision of the rules whose games save it.
 */
#ifndef REDOUBT_CORE_SNAPSHOT_TABLES_H
#define REDOUBT_CORE_SNAPSHOT_TABLES_H

#include "base/macros.h"
#include "core/snapshot/state_field.h"

enum {
    /* Nothing is ever set for a later tick than this. */
    MAX_FUTURE_TICK = MAX_GAME_TICKS + 4 * MAX_CONTENT_TICKS,
};

/* Places. SHOWN is for a cache, or for a member that another row saves. */
#define AT(record, member) \
    .offset = offsetof(struct record, member), .bytes = sizeof(((struct record *)NULL)->member)
#define EACH(record, array) AT(record, array[0]), .stride = sizeof(*((struct record *)NULL)->array)
#define UNSAVED .is_unsaved = true
#define SHOWN(record, member) AT(record, member), UNSAVED
#define DERIVED(function) .derive = (function), UNSAVED
#define COPIED(function, copy_type) .locate = (function), .copy_bytes = sizeof(copy_type)

/* Types. */
#define NUMBER(from, to) .type = STATE_NUMBER, .low = (from), .high = (to)
#define ANY_NUMBER NUMBER(INT32_MIN, INT32_MAX)
#define AMOUNT NUMBER(0, INT32_MAX)
#define TICK NUMBER(0, MAX_FUTURE_TICK)
#define BIT(mask) .type = STATE_FLAG, .high = (mask)
#define FLAG BIT(1)
#define CHOICE(list) .type = STATE_CHOICE, .names = (list), .high = COUNT_OF(list) - 1
#define PRIZE_KIND \
    .type = STATE_CHOICE, .names = prize_names, .low = SECTION_BUILDINGS, .high = SECTION_RELICS
#define ID(in) .type = STATE_ID, .section = (in)
#define PRIZE(record, member) .type = STATE_ID, .section_offset = offsetof(struct record, member)
#define SEAT .type = STATE_SEAT
#define MEMBER .type = STATE_MEMBER
#define OR_NONE .low = NONE
#define U64 .type = STATE_U64
#define POINT .type = STATE_POINT
#define TEXT .type = STATE_TEXT
#define HANDLE(pool) .type = STATE_HANDLE, .pool_offset = offsetof(struct board, pool)
#define RECORD(table) .type = STATE_RECORD, .fields = (table)
#define GROUP(table) .type = STATE_GROUP, .fields = (table)
#define LIST(function) .type = STATE_LIST, .count = (function)
#define LIST_BY(record, counter) \
    .type = STATE_LIST, .count_offset = offsetof(struct record, counter)
#define POOL(pool) .type = STATE_POOL, .pool_offset = offsetof(struct board, pool)
#define ITEM(...) .item = (&(const struct state_field){__VA_ARGS__})

#define KEY(number, name) .position = (number), .key = (name)

#define COOP_ONLY .since = REVISION_FRIENDS, .saved_if = state_is_coop, .shown_if = state_is_coop

/* What a draft from each section offers; NULL if none draws from it. */
extern const char *const prize_names[SECTION_COUNT];

/* From building_table.c. */
extern const struct state_field purse_fields[], tally_fields[];
extern const struct state_field building_item, tower_item, shot_item, undo_item, sale_item;

/* From party_table.c. */
extern const struct state_field party_fields[];

static inline bool state_is_coop(const struct state_cursor *at)
{
    return at->board->ruleset.is_coop;
}

/* From enemy_table.c. */
extern const struct state_field enemy_item, timer_item;

#endif
