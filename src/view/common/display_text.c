#include "view/common/display_text.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"

enum {
    SECONDS_PER_MINUTE = 60,
};

enum colour colour_of_resource(int32_t resource)
{
    static const enum colour inks[RESOURCE_COUNT] = {
        [GOLD] = COLOUR_GOLD,      [WOOD] = COLOUR_GREEN, [STONE] = COLOUR_TAN,
        [CRYSTAL] = COLOUR_VIOLET, [POINTS] = COLOUR_SKY, [LIVES] = COLOUR_CORAL,
    };
    return inks[resource];
}

static void append_item(struct display_text *list, const char *item)
{
    size_t used = strlen(list->text);
    text_format(list->text + used, sizeof list->text - used, "%s%s", used > 0 ? ", " : "", item);
}

struct display_text display_resource(int32_t resource, int32_t amount)
{
    struct display_text result;
    if (resource == GOLD) {
        text_format(result.text, sizeof result.text, "$%d", amount);
    } else if (amount == 1 && resource >= POINTS) {
        text_copy(result.text, sizeof result.text, resource == POINTS ? "1 point" : "1 life");
    } else {
        text_format(result.text, sizeof result.text, "%d %s", amount, resource_names[resource]);
    }
    return result;
}

struct display_text display_purse(const struct purse *purse)
{
    struct display_text result = {""};
    for (int32_t resource = 0; resource < RESOURCE_COUNT; resource++) {
        if (purse->amounts[resource] > 0) {
            append_item(&result, display_resource(resource, purse->amounts[resource]).text);
        }
    }
    return result.text[0] != '\0' ? result : (struct display_text){"nothing"};
}

struct display_text display_gain(const struct purse *gain)
{
    struct display_text result;
    text_format(result.text, sizeof result.text, "%s%s", purse_is_empty(gain) ? "" : "+",
                display_purse(gain).text);
    return result;
}

struct display_text display_yield(const struct board *board, int32_t deposit)
{
    const struct deposit_rules *rules = &board->content->rules.economy.deposits[deposit];
    int32_t quota = rules->quota + board->effect_totals[EFFECT_QUOTA];
    struct display_text gain = display_gain(&rules->yield);
    struct display_text result = {"nothing"};
    if (quota == 1) {
        text_format(result.text, sizeof result.text, "%s, once a wave", gain.text);
    } else if (quota > 1) {
        text_format(result.text, sizeof result.text, "%s, up to %d times a wave", gain.text, quota);
    }
    return result;
}

struct display_text display_shortfall(const struct purse *price, const struct purse *purse)
{
    struct purse lack = *price;
    for (int32_t resource = 0; resource < RESOURCE_COUNT; resource++) {
        purse_change(&lack, (enum resource)resource, -purse->amounts[resource]);
    }
    return display_purse(&lack);
}

struct display_text display_tenths(int32_t tenths)
{
    struct display_text result;
    if (tenths % 10 == 0) {
        text_format(result.text, sizeof result.text, "%d", tenths / 10);
    } else {
        int32_t size = tenths < 0 ? -tenths : tenths;
        text_format(result.text, sizeof result.text, "%s%d.%d", tenths < 0 ? "-" : "", size / 10,
                    size % 10);
    }
    return result;
}

struct display_text display_cells(int32_t tenths)
{
    struct display_text result;
    text_format(result.text, sizeof result.text, "%s cell%s", display_tenths(tenths).text,
                tenths == TENTHS_PER_CELL ? "" : "s");
    return result;
}

struct display_text display_range(const struct weapon *weapon)
{
    struct display_text result = display_tenths(weapon->range_tenths);
    if (weapon->min_range_tenths > 0) {
        text_format(result.text, sizeof result.text, "%s-%s",
                    display_tenths(weapon->min_range_tenths).text,
                    display_tenths(weapon->range_tenths).text);
    }
    return result;
}

struct display_text display_ticks(int32_t ticks)
{
    struct display_text result;
    int32_t tenths = (ticks * 10 + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    text_format(result.text, sizeof result.text, "%ss", display_tenths(tenths).text);
    return result;
}

int32_t display_seconds_left(int32_t ticks)
{
    return (ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

struct display_text display_clock(int32_t ticks)
{
    struct display_text result;
    int32_t seconds = ticks / TICKS_PER_SECOND;
    text_format(result.text, sizeof result.text, "%d:%02d", seconds / SECONDS_PER_MINUTE,
                seconds % SECONDS_PER_MINUTE);
    return result;
}

struct display_text display_amount(int64_t amount)
{
    static const char *const suffixes[] = {"", "k", "M", "G", "T", "P"};
    int32_t step = 0;
    for (; amount > 9999 && step < COUNT_OF(suffixes) - 1; step++) {
        amount /= 1000;
    }
    struct display_text result;
    text_format(result.text, sizeof result.text, "%" PRId64 "%s", amount, suffixes[step]);
    return result;
}

struct display_text display_dose(const struct status_kind *status, int32_t power)
{
    struct display_text result = {""};
    if (status->effect == STATUS_DAMAGE) {
        text_format(result.text, sizeof result.text, "%d HP/s ",
                    power * TICKS_PER_SECOND / status->pulse_ticks);
    } else if (power > 0) {
        text_format(result.text, sizeof result.text, "%d%% ", power);
    }
    return result;
}

struct display_text display_enemy_change(const struct route_figures *before,
                                         const struct route_figures *after)
{
    const struct {
        const char *name;
        int32_t pct;
    } changes[] = {{"speed", after->speed_pct - before->speed_pct},
                   {"health", after->hp_pct - before->hp_pct}};
    struct display_text list = {""};
    struct display_text result = {"Enemies are unchanged."};
    for (int32_t i = 0; i < COUNT_OF(changes); i++) {
        if (changes[i].pct != 0) {
            struct display_text item;
            text_format(item.text, sizeof item.text, "%s %+d%%", changes[i].name, changes[i].pct);
            append_item(&list, item.text);
            text_format(result.text, sizeof result.text, "Enemy %s.", list.text);
        }
    }
    return result;
}

enum colour colour_of_enemy_change(const struct route_figures *before,
                                   const struct route_figures *after)
{
    bool is_worse = after->speed_pct > before->speed_pct || after->hp_pct > before->hp_pct;
    return is_worse ? COLOUR_ORANGE : COLOUR_MINT;
}

struct display_text display_run(const struct setup *setup, const struct content *content)
{
    struct ruleset ruleset = ruleset_resolve(setup, content);
    struct display_text result = {""};
    if (setup->level != NULL) {
        append_item(&result, setup->level->title);
    }
    if (ruleset.is_coop) {
        struct display_text party;
        text_format(party.text, sizeof party.text, "Party of %d", setup->seats.count);
        append_item(&result, party.text);
    } else if (ruleset.commander != NONE) {
        append_item(&result, content->commanders[ruleset.commander].label.name);
    }
    if (setup->rank > 0) {
        struct display_text rank;
        text_format(rank.text, sizeof rank.text, "rank %d", setup->rank);
        append_item(&result, rank.text);
    }
    if (ruleset.island != NONE) {
        append_item(&result, content->islands[ruleset.island].label.name);
    }
    for (int32_t i = 0; i < ruleset.twist_count; i++) {
        append_item(&result, content->twists[ruleset.twists[i]].label.name);
    }
    return result;
}

bool offer_is_rare(const struct content *content, const struct offer *offer)
{
    return offer->section == SECTION_RELICS && content->relics[offer->choices[0]].rare;
}

const char *display_offer_noun(const struct content *content, const struct offer *offer)
{
    switch (offer->section) {
    case SECTION_BLOCKS:
        return "Block";
    case SECTION_TILES:
        return "tile";
    case SECTION_BUILDINGS:
        return "tower";
    default:
        return offer_is_rare(content, offer) ? "rare relic" : "relic";
    }
}

struct display_text display_enemy_name(const struct content *content, int32_t kind, int32_t trait)
{
    struct display_text result;
    const char *name = content->enemies[kind].label.name;
    if (trait == NONE) {
        text_copy(result.text, sizeof result.text, name);
    } else if (content->enemies[kind].boss) {
        text_format(result.text, sizeof result.text, "%s (%s)", name,
                    content->traits[trait].label.name);
    } else {
        text_format(result.text, sizeof result.text, "%s %s", content->traits[trait].label.name,
                    name);
    }
    return result;
}

const char *display_tier_name(const struct building_kind *kind, int32_t tier)
{
    return tier < kind->level_count ? kind->label.name : kind->tiers[tier].label.name;
}

struct display_text display_undo(const struct board *board, int32_t count)
{
    const struct undo *undo = board_last_undo(board);
    bool is_sale = undo->sold_id != 0;
    const struct building *building = is_sale ? &undo->sold : board_building_at(board, undo->at);
    const struct building_kind *kind = board_kind_of(board, building);
    struct display_text name;
    if (count > 1) {
        text_format(name.text, sizeof name.text, "a line of %d walls", count);
    } else if (building->tier > 0 && building->tier < kind->level_count) {
        text_format(name.text, sizeof name.text, "%s level %d", kind->label.name,
                    board_level_of(board, building));
    } else {
        text_copy(name.text, sizeof name.text, display_tier_name(kind, building->tier));
    }
    struct purse total = {0};
    for (int32_t i = 0; i < count; i++) {
        purse_add(&total, &undo[-i].price);
    }
    const char *action = undo->upgraded_from != NONE ? "the upgrade to" : "building";
    struct display_text sentence;
    text_format(sentence.text, sizeof sentence.text, "Undid %s %s: %s %s.",
                is_sale ? "the sale of" : action, name.text, display_purse(&total).text,
                is_sale ? "paid back" : "returned");
    return sentence;
}

const char *display_terrain_name(enum terrain terrain)
{
    static const char *const names[TERRAIN_COUNT] = {
        [TERRAIN_WATER] = "Water", [TERRAIN_GROUND] = "Ground", [TERRAIN_ROCK] = "Rock",
        [TERRAIN_ROAD] = "Road",   [TERRAIN_SPAWN] = "Spawn",   [TERRAIN_BASE] = "Base",
        [TERRAIN_TREES] = "Trees", [TERRAIN_QUARRY] = "Quarry", [TERRAIN_CRYSTAL] = "Crystal",
    };
    return names[terrain];
}
