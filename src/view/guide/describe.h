/*
 * Describes towers, enemies and the choices of a draft on a sheet, for the guide and for the game's
 * panels and windows. The text is generated from the content's numbers, so it cannot go stale.
 */
#ifndef REDOUBT_VIEW_GUIDE_DESCRIBE_H
#define REDOUBT_VIEW_GUIDE_DESCRIBE_H

#include "core/combat/condition.h"
#include "view/common/display_text.h"
#include "view/widgets/sheet.h"

/* A title is a sprite and a name, and leaves the line open. The trait may be NONE. */
void describe_building_title(struct sheet *sheet, const struct building_kind *kind, int32_t tier);
void describe_enemy_title(struct sheet *sheet, const struct content *content, int32_t kind,
                          int32_t trait);

/* An enemy's letter alone, in the pen that it has on the board. */
void describe_enemy_glyph(struct sheet *sheet, const struct content *content, int32_t kind,
                          int32_t trait);

/* A star for each of `count` medals that is held, and a dash for each other. */
void describe_medal_marks(struct sheet *sheet, int32_t count, uint32_t held, enum colour paper);

/* What a medal asks for. Medal 0 is the win, and the level's own follow. */
struct display_text describe_medal(const struct level *level, int32_t medal);

/* Of a level, in whole lines: each medal; its best result; its idea and towers; what it forbids. */
void describe_medals(struct sheet *sheet, const struct level *level, uint32_t held);
void describe_best(struct sheet *sheet, const struct level_best *best);
void describe_briefing(struct sheet *sheet, const struct board *board);
void describe_level_limits(struct sheet *sheet, const struct ruleset *ruleset);

/* A whole line or two: an enemy's glyph, then a count unless it is one boss, and its name. */
void describe_enemy_group(struct sheet *sheet, const struct content *content,
                          const struct wave_group *group);

/* The title, and every level and specialisation. `marked_tier` is highlighted, unless NONE. */
void describe_building(struct sheet *sheet, const struct content *content, int32_t kind,
                       int32_t marked_tier);

/* The same in two parts. */
void describe_building_summary(struct sheet *sheet, const struct content *content, int32_t kind);
void describe_building_tiers(struct sheet *sheet, const struct content *content, int32_t kind,
                             int32_t marked_tier);

/* A sentence or two. `weapon` is the tier's own, or the same with its boosts applied. */
void describe_tier(struct sheet *sheet, const struct content *content, const struct tier *tier,
                   const struct weapon *weapon);

/* The same without the damage, rate of fire and range. */
void describe_tier_extras(struct sheet *sheet, const struct content *content,
                          const struct tier *tier, const struct weapon *weapon);

void describe_damage_kind(struct sheet *sheet, const struct damage_kind *kind);

/* Everything but the title. */
void describe_enemy(struct sheet *sheet, const struct content *content, int32_t kind);
void describe_trait(struct sheet *sheet, const struct content *content, int32_t trait);
void describe_status(struct sheet *sheet, const struct content *content, int32_t status);

/* A line for each effect, after + if it helps or - if it harms, with its amount multiplied by
 * `times`. */
void describe_effects(struct sheet *sheet, const struct content *content,
                      const struct effect_list *effects, int32_t times);

/* One effect with no full stop, and a list of them as sentences. */
void effect_to_text(const struct content *content, const struct effect *effect, struct buffer *out);
void effects_to_text(const struct content *content, const struct effect_list *effects,
                     struct buffer *out);
bool effect_is_harmful(const struct effect *effect);

/*
 * Which of the effects that depend on a tower's place or level hold: a line each, with the figures
 * that result; or a few words, which name one cause if the line has room.
 */
void describe_site(struct sheet *sheet, const struct board *board, const struct tower_site *site);
void describe_site_briefly(struct sheet *sheet, const struct board *board,
                           const struct tower_site *site);

/* A draft's choice is a Block, a tile, a relic or a tower. A picture is TILE_SIDE rows, centred. */
void describe_choice_picture(struct sheet *sheet, const struct content *content,
                             enum section section, int32_t index);
void emblem_draw_relic(struct sheet *sheet, const struct relic *relic);
void emblem_draw_tower(struct sheet *sheet, const struct building_kind *kind);

/* Everything but the name and the picture. */
void describe_choice(struct sheet *sheet, const struct content *content, enum section section,
                     int32_t index);

/* How many cells of each terrain, in at most TILE_SIDE short lines. */
void describe_tile_terrain(struct sheet *sheet, const struct tile *tile);

/* Its numbers alone, without a tile's terrain. */
void describe_choice_facts(struct sheet *sheet, const struct content *content, enum section section,
                           int32_t index);

/* Writes nothing if the rules have no such reward. */
void describe_fork_reward(struct sheet *sheet, const struct road_rules *roads);

/* Whether all of its effects are harmful. */
bool relic_is_bane(const struct relic *relic);
enum colour colour_of_relic(const struct relic *relic);

/* A whole line: the name, the rarity and the family. */
void describe_relic_title(struct sheet *sheet, const struct content *content,
                          const struct relic *relic);

/* A whole entry of the guide; the bonus alone; and what one more relic would add on this board. */
void describe_family(struct sheet *sheet, const struct content *content, int32_t family);
void describe_family_bonus(struct sheet *sheet, const struct content *content, int32_t family);
void describe_family_offer(struct sheet *sheet, const struct board *board, int32_t family);

/* Its towers, rule and weakness. */
void describe_commander(struct sheet *sheet, const struct content *content, int32_t commander);

/* `rank` is from 1. The handicap that it adds; and its score, with the names of the earlier ones.
 */
void describe_rank(struct sheet *sheet, const struct content *content, int32_t rank);
void describe_ranks_below(struct sheet *sheet, const struct content *content, int32_t rank);

/* Its effects, and which days may have it. */
void describe_twist(struct sheet *sheet, const struct content *content, const struct twist *twist);

enum coop_topic {
    COOP_CAPTAINS,
    COOP_CHESTS,
    COOP_SHARING,
    COOP_VOTES,
    COOP_TOPIC_COUNT,
};

extern const char *const coop_topic_names[COOP_TOPIC_COUNT];

/* A whole entry of the guide. */
void describe_coop(struct sheet *sheet, const struct content *content, enum coop_topic topic);

void describe_island_sketch(struct sheet *sheet, const struct island *island);
void describe_trade(struct sheet *sheet, const struct content *content, const struct trade *trade);

#endif
