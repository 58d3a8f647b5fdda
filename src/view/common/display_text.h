/* Formats the game's numbers and names for the player. */
#ifndef REDOUBT_VIEW_COMMON_DISPLAY_TEXT_H
#define REDOUBT_VIEW_COMMON_DISPLAY_TEXT_H

#include "base/text.h"
#include "core/state/board.h"
#include "model/preview.h"
#include "view/widgets/colour.h"

/* Returned by value, so `display_clock(ticks).text` is valid until the end of the expression. */
struct display_text {
    char text[128];
};

enum colour colour_of_resource(int32_t resource);

/* "$45", "2 stone" or "1 life". */
struct display_text display_resource(int32_t resource, int32_t amount);

/* "$45, 2 stone", or "nothing". */
struct display_text display_purse(const struct purse *purse);

/* The same after a plus, so that it is not taken for a price: "+$10". */
struct display_text display_gain(const struct purse *gain);

/* What a camp gets from a node on this board: "+$2, 1 wood, up to 3 times a wave". */
struct display_text display_yield(const struct board *board, int32_t deposit);

/* What `purse` lacks of `price`, likewise. */
struct display_text display_shortfall(const struct purse *price, const struct purse *purse);

/* "1.6s" */
struct display_text display_ticks(int32_t ticks);

/* Rounded up, so that a countdown ends at 1. */
int32_t display_seconds_left(int32_t ticks);

/* "18:02" */
struct display_text display_clock(int32_t ticks);

/* "2.5" */
struct display_text display_tenths(int32_t tenths);

/* "2.5 cells" */
struct display_text display_cells(int32_t tenths);

/* "3.5", or "3-8" for a weapon that cannot hit what is close. */
struct display_text display_range(const struct weapon *weapon);

/* In five columns at most: "9999", "12k", "340M". */
struct display_text display_amount(int64_t amount);

/* The power of a dose and a space, "12 HP/s " or "40% "; or nothing if it has none. */
struct display_text display_dose(const struct status_kind *status, int32_t power);

/* "Enemy speed +2%, health +5%.", without what stays the same. */
struct display_text display_enemy_change(const struct route_figures *before,
                                         const struct route_figures *after);
enum colour colour_of_enemy_change(const struct route_figures *before,
                                   const struct route_figures *after);

/* "Marshal, rank 3, Atoll, Stampede", without the parts that the game lacks. In co-op, the
 * size of the party stands for its commanders. */
struct display_text display_run(const struct setup *setup, const struct content *content);

/* What a draft offers: "Block", "tile", "tower", "relic" or "rare relic". */
const char *display_offer_noun(const struct content *content, const struct offer *offer);

/* Whether it is the reward for killing a boss. */
bool offer_is_rare(const struct content *content, const struct offer *offer);

/* "Swift Grunt", or for a boss "The Warden (Swift)". The trait may be NONE. */
struct display_text display_enemy_name(const struct content *content, int32_t kind, int32_t trait);

/* A building's name, or its specialisation's. */
const char *display_tier_name(const struct building_kind *kind, int32_t tier);

/*
 * "Undid the sale of Arrow level 3: $91 paid back." It is of the next undo, which must be
 * possible, or if `count` is above 1, of that many walls.
 */
struct display_text display_undo(const struct board *board, int32_t count);

const char *display_terrain_name(enum terrain terrain);

#endif
