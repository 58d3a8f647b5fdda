/*
 * Describes towers, enemies and the choices of a draft on a sheet, for the guide and for the game's
 * panels and windows. The text is generated from the content's numbers, so it cannot go stale.
 */
#ifndef REDOUBT_VIEW_GUIDE_DESCRIBE_H
#define REDOUBT_VIEW_GUIDE_DESCRIBE_H

#include "view/widgets/sheet.h"

/* A title is a sprite and a name, and leaves the line open. The trait may be NONE. */
void describe_building_title(struct sheet *sheet, const struct building_kind *kind, int32_t tier);
void describe_enemy_title(struct sheet *sheet, const struct content *content, int32_t kind,
                          int32_t trait);

/* The title, and every level and specialisation. `marked_tier` is highlighted, unless NONE. */
void describe_building(struct sheet *sheet, const struct content *content, int32_t kind,
                       int32_t marked_tier);

/* A sentence or two. `weapon` is the tier's own, or the same with its boosts applied. */
void describe_tier(struct sheet *sheet, const struct content *content, const struct tier *tier,
                   const struct weapon *weapon);

void describe_damage_kind(struct sheet *sheet, const struct damage_kind *kind);

/* Everything but the title. */
void describe_enemy(struct sheet *sheet, const struct content *content, int32_t kind);
void describe_trait(struct sheet *sheet, const struct content *content, int32_t trait);
void describe_status(struct sheet *sheet, const struct content *content, int32_t status);

/* A draft's choice is a Block, a tile or a relic. Its picture is TILE_SIDE rows, centred. */
void describe_choice_picture(struct sheet *sheet, const struct content *content,
                             enum section section, int32_t index);
void describe_choice(struct sheet *sheet, const struct content *content, enum section section,
                     int32_t index);

/* The text has a line for each effect, labelled as a boon or a bane. */
void describe_relic_picture(struct sheet *sheet, const struct content *content,
                            const struct relic *relic);
void describe_relic(struct sheet *sheet, const struct content *content, const struct relic *relic);

/* Whether all of its effects are harmful. */
bool relic_is_bane(const struct relic *relic);

#endif
