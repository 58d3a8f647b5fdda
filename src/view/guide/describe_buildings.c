/* Describes towers and other buildings, tier by tier. */
#include "base/integer.h"
#include "view/common/display_text.h"
#include "view/guide/describe.h"

enum {
    TIER_INDENT_COLUMNS = 4,
};

void describe_building_title(struct sheet *sheet, const struct building_kind *kind, int32_t tier)
{
    sheet_sprite(sheet, sprite_of_building(kind, int_min(tier, kind->level_count) + 1));
    sheet_put(sheet, BOLD(colour_of_hue(kind->look.colour)), " %s", display_tier_name(kind, tier));
}

static void describe_infliction(struct sheet *sheet, const struct content *content,
                                const struct infliction *infliction)
{
    const struct status_kind *status = &content->statuses[infliction->status];
    struct pen pen = INK(colour_of_hue(status->look.colour));
    sheet_flow(sheet, pen, "%s %sfor %s. ", status->label.name,
               display_dose(status, infliction->power).text, display_ticks(infliction->ticks).text);
}

static void describe_reach(struct sheet *sheet, const struct weapon *weapon)
{
    sheet_flow(sheet, PLAIN, "range ");
    if (weapon->min_range_tenths > 0) {
        sheet_flow(sheet, PLAIN, "%s to ", display_tenths(weapon->min_range_tenths).text);
    }
    sheet_flow(sheet, PLAIN, "%s. ", display_tenths(weapon->range_tenths).text);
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
        {"+", weapon->ramp_pct, "% for each shot in a row, so it keeps its target"},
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
    if (boost->damage_pct == 0 && boost->rate_pct == 0 && boost->range_tenths == 0) {
        return;
    }
    if (boost->radius_tenths > 0) {
        sheet_flow(sheet, PLAIN, "Towers within %s get", display_cells(boost->radius_tenths).text);
    } else {
        sheet_flow(sheet, PLAIN, "A tower on it gets");
    }
    struct buffer gains = {0};
    if (boost->damage_pct != 0) {
        buffer_printf(&gains, " %+d%% damage", boost->damage_pct);
    }
    if (boost->rate_pct != 0) {
        buffer_printf(&gains, " %+d%% rate of fire", boost->rate_pct);
    }
    if (boost->range_tenths != 0) {
        buffer_printf(&gains, " +%s range", display_tenths(boost->range_tenths).text);
    }
    sheet_flow(sheet, INK(COLOUR_MINT), "%s. ", buffer_text(&gains));
    buffer_free(&gains);
}

void describe_tier(struct sheet *sheet, const struct content *content, const struct tier *tier,
                   const struct weapon *weapon)
{
    if (weapon->damage > 0 || weapon->health_pct > 0 || weapon->attack != ATTACK_NONE) {
        int32_t kind = weapon->damage_kind;
        sheet_flow(sheet, BOLD(COLOUR_WHITE), "%d ", weapon->damage);
        sheet_flow(sheet, PLAIN, "%s%sdamage ",
                   kind != NONE ? content->damage_kinds[kind].label.id : "",
                   kind != NONE ? " " : "");
        if (weapon->attack == ATTACK_NONE && weapon->health_pct > 0) {
            sheet_flow(sheet, PLAIN, "and %d%% of health a step (bosses less). ",
                       weapon->health_pct);
        } else if (weapon->attack == ATTACK_NONE) {
            sheet_flow(sheet, PLAIN, "a step. ");
        } else {
            sheet_flow(sheet, PLAIN, "every %s, ", display_ticks(weapon->cooldown_ticks).text);
            describe_reach(sheet, weapon);
            describe_specials(sheet, weapon);
        }
    }
    for (int32_t i = 0; i < weapon->inflict_count; i++) {
        describe_infliction(sheet, content, &weapon->inflicts[i]);
    }
    describe_boost(sheet, &tier->boost);
    if (!purse_covers(&(struct purse){0}, &tier->income)) {
        sheet_flow(sheet, INK(COLOUR_GOLD), "Pays %s a wave. ", display_purse(&tier->income).text);
    }
    sheet_paragraph(sheet, PLAIN, "");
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

static void describe_level(struct sheet *sheet, const struct content *content,
                           const struct building_kind *kind, int32_t index, bool is_marked)
{
    const struct tier *tier = &kind->tiers[index];
    sheet_put(sheet, BOLD(COLOUR_WHITE), "%c", is_marked ? '>' : ' ');
    sheet_sprite(sheet, sprite_of_building(kind, int_min(index, kind->level_count) + 1));
    struct sheet body = sheet_indented(sheet, TIER_INDENT_COLUMNS);
    if (index >= kind->level_count) {
        sheet_put(&body, BOLD(colour_of_hue(kind->look.colour)), "%s ", tier->label.name);
    }
    bool is_bought = !kind->block_only && !building_is_square(kind);
    sheet_put(&body, PLAIN, "%s", kind->level_count == 1 && is_bought ? "Costs " : "");
    sheet_price(&body, &tier->cost, NULL);
    sheet_put(&body, PLAIN, "%s", body.column > 0 ? "  " : "");
    if (kind->role == ROLE_CAMP) {
        const struct gathering *work = &tier->gathering;
        sheet_flow(&body, PLAIN,
                   "Walks up to %d steps and carries %d; %s to gather, %s to process. ",
                   work->reach_steps, work->load, display_ticks(work->harvest_ticks).text,
                   display_ticks(work->process_ticks).text);
    }
    describe_tier(&body, content, tier, &tier->weapon);
    sheet->row = int_max(body.row, sheet->row + 1);
    sheet->column = 0;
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
