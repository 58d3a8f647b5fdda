/*
 * Building, upgrading, selling and undoing, with their prices. Each action assumes that its check
 * has passed and that its price has been paid.
 */
#ifndef REDOUBT_CORE_BUILD_CONSTRUCTION_H
#define REDOUBT_CORE_BUILD_CONSTRUCTION_H

#include "core/refusal.h"
#include "core/state/board.h"

/* Whether the `build` command offers a seat this kind now. */
bool construction_is_open(const struct board *board, int32_t seat, int32_t kind);

/*
 * The towers that a seat starts with, in the order of their keys: a level's, or else the
 * commander's, and then those that need no unlocking. Returns how many.
 */
int32_t construction_first_towers(const struct board *board, int32_t seat,
                                  int32_t kinds[MAX_BUILDING_KINDS]);

/* Whether paying its `unlock` can unlock it in this game. */
bool construction_is_for_sale(const struct board *board, int32_t kind);

void construction_unlock(struct board *board, int32_t kind);

/* How many of a seat's towers stand: of one kind, or with NONE of all. */
int32_t construction_count_towers(const struct board *board, int32_t seat, int32_t kind);

/* Whether a seat has as many towers as its effects allow. */
bool construction_is_at_limit(const struct board *board, int32_t seat);

enum refusal construction_check_build(const struct board *board, int32_t seat, int32_t kind,
                                      struct point at);
void construction_build(struct board *board, int32_t seat, int32_t kind, struct point at,
                        const struct purse *price);

/* Whether there is a building at `at`. */
enum refusal construction_check_building(const struct board *board, struct point at);

/* `specialisation` is an id, or "" for the next level. Gives the tier that it would reach. */
enum refusal construction_check_upgrade(const struct board *board, struct point at,
                                        const char *specialisation, int32_t *tier);
void construction_upgrade(struct board *board, struct point at, int32_t tier,
                          const struct purse *price);

/* Whether a seat may sell or aim it. The maze is shared, so any wall passes. */
enum refusal construction_check_owner(const struct board *board, int32_t seat,
                                      const struct building *building);

/* The refund goes to the owner, whoever sells. */
enum refusal construction_check_sell(const struct board *board, int32_t seat, struct point at);
void construction_sell(struct board *board, struct point at);

/* Gives its price: to undo a sale, the refund is paid back. */
enum refusal construction_check_undo(const struct board *board, struct purse *price);
void construction_undo(struct board *board, int32_t seat);

/* A seat's price, effects included, to build (tier 0) or to upgrade to a later tier. */
struct purse price_of_tier(const struct board *board, int32_t seat, int32_t kind, int32_t tier);

struct purse price_of_node(const struct board *board);

/* What selling it returns. */
struct purse price_refund(const struct board *board, const struct building *building);

#endif
