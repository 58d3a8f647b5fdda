/* Describes towers and other buildings, tier by tier. */
#include "base/integer.h"
#include "view/common/display_text.h"
#include "view/guide/describe.h"

enum {
    TIER_INDENT_COLUMNS = 4,
};

/* A tower's panel and its table of levels have no room for the subject of each sentence. */
enum wording {
    WORDING_WHOLE,
    WORDING_TERSE,
};

void describe_building_title(struct sheet *sheet, const struct building_kind *kind, int32_t tier)
{
    sheet_sprite(sheet, sprite_of_building_in_text(kind, int_min(tier, kind->level_count) + 1));
    sheet_put(sheet, BOLD(colour_of_hue(kind->look.colour)), " %s", display_tier_name(kind, tier));
}

/* What comes before an item of a list: "a", "a and b", "a, b and c". */
static const char *separator(int32_t index, int32_t count)
{
    return index == 0 ? "" : index + 1 < count ? ", " : " and ";
}

static void describe_inflictions(struct sheet *sheet, const struct content *content,
                                 const struct weapon *weapon, enum wording wording)
{
    const char *subject = wording == WORDING_WHOLE ? "Enemies are " : "";
    int32_t count = weapon->inflict_count;
    for (int32_t i = 0; i < count; i++) {
        const struct infliction *infliction = &weapon->inflicts[i];
        const struct status_kind *status = &content->statuses[infliction->status];
        sheet_flow(sheet, PLAIN, "%s", i == 0 ? subject : separator(i, count));
        sheet_flow(sheet, INK(colour_of_hue(status->look.colour)), "%s %sfor %s%s",
                   status->label.name, display_dose(status, infliction->power).text,
                   display_ticks(infliction->ticks).text, i + 1 == count ? ". " : "");
    }
}

static void describe_spread(struct sheet *sheet, const struct weapon *weapon)
{
    if (weapon->attack == ATTACK_NONE) {
        return;
    }
    if (weapon->attack == ATTACK_LINE) {
        sheet_flow(sheet, PLAIN, "Hits a whole line. ");
    } else if (weapon->attack == ATTACK_PULSE) {
        sheet_flow(sheet, PLAIN, "Hits all in range. ");
    } else if (weapon->splash_tenths > 0) {
        sheet_flow(sheet, PLAIN, "Splashes %s. ", display_cells(weapon->splash_tenths).text);
    }
    if (weapon->hits_air != weapon->hits_ground) {
        sheet_flow(sheet, PLAIN, "%s only. ", weapon->hits_air ? "Air" : "Ground");
    }
}

static void describe_specials(struct sheet *sheet, const struct weapon *weapon)
{
    const struct {
        const char *before;
        int32_t amount;
        const char *after;
    } specials[] = {
        {"Leaps to ", weapon->chain, " more"},
        {"Pulls back ", weapon->pull_cells, weapon->pull_cells == 1 ? " cell" : " cells"},
        {"Keeps its target: +", weapon->ramp_pct, "% a shot"},
        {"Kills under ", weapon->execute_pct, "% health"},
        {"+", weapon->giant_pct, "% to elites and bosses"},
        {"+$", weapon->bounty_gold, " a kill"},
    };
    for (int32_t i = 0; i < COUNT_OF(specials); i++) {
        if (specials[i].amount > 0) {
            sheet_flow(sheet, PLAIN, "%s%d%s. ", specials[i].before, specials[i].amount,
                       specials[i].after);
        }
    }
    sheet_flow(sheet, PLAIN, "%s%s", weapon->lobs ? "Shoots over rock. " : "",
               weapon->reveals ? "Sees the cloaked. " : "");
}

static void describe_boost(struct sheet *sheet, const struct boost *boost)
{
    int32_t count = (boost->damage_pct != 0) + (boost->rate_pct != 0) + (boost->range_tenths != 0);
    if (count == 0) {
        return;
    }
    if (boost->radius_tenths > 0) {
        sheet_flow(sheet, PLAIN, "Towers within %s get ", display_cells(boost->radius_tenths).text);
    } else {
        sheet_flow(sheet, PLAIN, "A tower on it gets ");
    }
    struct buffer gains = {0};
    int32_t index = 0;
    if (boost->damage_pct != 0) {
        buffer_printf(&gains, "%s%+d%% damage", separator(index++, count), boost->damage_pct);
    }
    if (boost->rate_pct != 0) {
        buffer_printf(&gains, "%s%+d%% rate of fire", separator(index++, count), boost->rate_pct);
    }
    if (boost->range_tenths != 0) {
        buffer_printf(&gains, "%s+%s range", separator(index, count),
                      display_tenths(boost->range_tenths).text);
    }
    sheet_flow(sheet, INK(COLOUR_MINT), "%s. ", buffer_text(&gains));
    buffer_free(&gains);
}

static void describe_damage(struct sheet *sheet, const struct content *content,
                            const struct weapon *weapon)
{
    if (weapon->damage <= 0 && weapon->health_pct <= 0 && weapon->attack == ATTACK_NONE) {
        return;
    }
    int32_t kind = weapon->damage_kind;
    sheet_flow(sheet, BOLD(COLOUR_WHITE), "%d ", weapon->damage);
    sheet_flow(sheet, PLAIN, "%s%sdamage ",
               kind != NONE ? content->damage_kinds[kind].label.id : "", kind != NONE ? " " : "");
    if (weapon->attack != ATTACK_NONE) {
        sheet_flow(sheet, PLAIN, "every %s, range %s. ", display_ticks(weapon->cooldown_ticks).text,
                   display_range(weapon).text);
    } else if (weapon->health_pct > 0) {
        sheet_flow(sheet, PLAIN, "and %d%% of health a step (bosses less). ", weapon->health_pct);
    } else {
        sheet_flow(sheet, PLAIN, "a step. ");
    }
}

/* Ends the paragraph with what a tier does besides dealing damage. */
static void describe_powers(struct sheet *sheet, const struct content *content,
                            const struct tier *tier, const struct weapon *weapon,
                            enum wording wording)
{
    if (weapon->attack != ATTACK_NONE) {
        describe_specials(sheet, weapon);
    }
    describe_inflictions(sheet, content, weapon, wording);
    describe_boost(sheet, &tier->boost);
    if (!purse_is_empty(&tier->income)) {
        sheet_flow(sheet, INK(COLOUR_GOLD), "Pays %s a wave. ", display_gain(&tier->income).text);
    }
    sheet_paragraph(sheet, PLAIN, "");
}

void describe_tier_extras(struct sheet *sheet, const struct content *content,
                          const struct tier *tier, const struct weapon *weapon)
{
    describe_spread(sheet, weapon);
    describe_powers(sheet, content, tier, weapon, WORDING_TERSE);
}

void describe_tier(struct sheet *sheet, const struct content *content, const struct tier *tier,
                   const struct weapon *weapon)
{
    describe_damage(sheet, content, weapon);
    describe_spread(sheet, weapon);
    describe_powers(sheet, content, tier, weapon, WORDING_WHOLE);
}

void describe_damage_kind(struct sheet *sheet, const struct damage_kind *kind)
{
    sheet_flow(sheet, INK(COLOUR_GREY), "%s does %d%% to armour, ", kind->label.name,
               kind->armour_pct);
    if (kind->passes_shield) {
        sheet_flow(sheet, INK(COLOUR_GREY), "passes under shields, ");
    } else {
        sheet_flow(sheet, INK(COLOUR_GREY), "%d%% to shields, ", kind->shield_pct);
    }
    sheet_flow(sheet, INK(COLOUR_GREY), "%d%% to flyers.", kind->flying_pct);
    sheet_end(sheet);
}

/* Whether a level hits the same cells and layers as the one before, which need not be said again.
 */
static bool repeats_spread(const struct building_kind *kind, int32_t index)
{
    if (index == 0 || index >= kind->level_count) {
        return false;
    }
    const struct weapon *now = &kind->tiers[index].weapon;
    const struct weapon *before = &kind->tiers[index - 1].weapon;
    return now->attack != ATTACK_NONE && now->attack == before->attack &&
           now->splash_tenths == before->splash_tenths && now->hits_air == before->hits_air &&
           now->hits_ground == before->hits_ground;
}

static void describe_level_facts(struct sheet *sheet, const struct content *content,
                                 const struct building_kind *kind, int32_t index)
{
    const struct tier *tier = &kind->tiers[index];
    if (kind->role == ROLE_CAMP) {
        const struct gathering *work = &tier->gathering;
        sheet_flow(sheet, PLAIN,
                   "Walks up to %d steps and carries %d; %s to gather, %s to process. ",
                   work->reach_steps, work->load, display_ticks(work->harvest_ticks).text,
                   display_ticks(work->process_ticks).text);
    }
    describe_damage(sheet, content, &tier->weapon);
    if (!repeats_spread(kind, index)) {
        describe_spread(sheet, &tier->weapon);
    }
    describe_powers(sheet, content, tier, &tier->weapon,
                    kind->role == ROLE_TOWER ? WORDING_TERSE : WORDING_WHOLE);
}

static void describe_level(struct sheet *sheet, const struct content *content,
                           const struct building_kind *kind, int32_t index, bool is_marked)
{
    const struct tier *tier = &kind->tiers[index];
    sheet_put(sheet, BOLD(COLOUR_WHITE), "%c", is_marked ? '>' : ' ');
    sheet_sprite(sheet, sprite_of_building_in_text(kind, int_min(index, kind->level_count) + 1));
    struct sheet body = sheet_indented(sheet, TIER_INDENT_COLUMNS);
    if (index >= kind->level_count) {
        sheet_put(&body, BOLD(colour_of_hue(kind->look.colour)), "%s ", tier->label.name);
    }
    bool is_bought = !kind->block_only && !building_is_square(kind);
    sheet_put(&body, PLAIN, "%s", kind->level_count == 1 && is_bought ? "Costs " : "");
    sheet_price(&body, &tier->cost, NULL);
    if (!purse_is_empty(&tier->cost)) {
        struct sheet trial = sheet_trial(&body);
        describe_level_facts(&trial, content, kind, index);
        sheet_put(&body, PLAIN, "%s", trial.row > 0 ? ": " : ".");
    }
    describe_level_facts(&body, content, kind, index);
    sheet_end_indented(sheet, &body);
}

void describe_building_summary(struct sheet *sheet, const struct content *content, int32_t kind)
{
    const struct building_kind *building = &content->buildings[kind];
    describe_building_title(sheet, building, 0);
    if (building_is_square(building)) {
        sheet_right(sheet, FAINT, "comes with tiles");
    } else if (building->locked && building->draft_weight > 0) {
        sheet_right(sheet, FAINT, "from a commander or a draft");
    } else if (building->locked) {
        sheet_right(sheet, INK(COLOUR_GREY), "to unlock: %s",
                    display_purse(&building->unlock).text);
    } else {
        sheet_right(sheet, INK(COLOUR_GREY), "%s", building->block_only ? "comes in Blocks" : "");
    }
    sheet_paragraph(sheet, PLAIN, building->label.about);
    int32_t damage_kind = building->tiers[0].weapon.damage_kind;
    if (building->role == ROLE_TOWER && damage_kind != NONE) {
        describe_damage_kind(sheet, &content->damage_kinds[damage_kind]);
    }
}

void describe_building_tiers(struct sheet *sheet, const struct content *content, int32_t kind,
                             int32_t marked_tier)
{
    const struct building_kind *building = &content->buildings[kind];
    for (int32_t i = 0; i < building->level_count + building->specialisation_count; i++) {
        describe_level(sheet, content, building, i, i == marked_tier && building->level_count > 1);
    }
}

void describe_building(struct sheet *sheet, const struct content *content, int32_t kind,
                       int32_t marked_tier)
{
    describe_building_summary(sheet, content, kind);
    sheet_end(sheet);
    describe_building_tiers(sheet, content, kind, marked_tier);
}
