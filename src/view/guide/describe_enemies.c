/* Describes enemies, elite traits and statuses. */
#include "view/common/display_text.h"
#include "view/guide/describe.h"

#define NOTED INK(COLOUR_SKY)

void describe_enemy_glyph(struct sheet *sheet, const struct content *content, int32_t kind,
                          int32_t trait)
{
    struct enemy_look look = {.kind = kind, .hp = 1, .max_hp = 1, .elite = trait != NONE};
    sheet_put(sheet, sprite_of_enemy(sheet->canvas, content, &look).pen, "%c",
              content->enemies[kind].look.glyph[0]);
}

void describe_enemy_title(struct sheet *sheet, const struct content *content, int32_t kind,
                          int32_t trait)
{
    describe_enemy_glyph(sheet, content, kind, trait);
    sheet_flow(sheet, BOLD(colour_of_hue(content->enemies[kind].look.colour)), " %s",
               display_enemy_name(content, kind, trait).text);
}

void describe_enemy_group(struct sheet *sheet, const struct content *content,
                          const struct wave_group *group)
{
    bool is_boss = content->enemies[group->kind].boss;
    struct pen pen = is_boss ? BOLD(COLOUR_PINK) : group->trait != NONE ? INK(COLOUR_CORAL) : PLAIN;
    describe_enemy_glyph(sheet, content, group->kind, group->trait);
    if (!is_boss || group->count > 1) {
        sheet_put(sheet, pen, " %2d", group->count);
    }
    sheet_put(sheet, pen, " ");
    struct sheet words = sheet_indented(sheet, sheet->column);
    sheet_flow(&words, pen, "%s", display_enemy_name(content, group->kind, group->trait).text);
    sheet_end_indented(sheet, &words);
}

static void describe_immunity(struct sheet *sheet, const struct content *content, uint32_t immune)
{
    for (int32_t i = 0; i < content->counts[SECTION_STATUSES]; i++) {
        if (immune >> i & 1) {
            sheet_flow(sheet, NOTED, "Cannot be %s. ", content->statuses[i].label.name);
        }
    }
}

static void describe_defence(struct sheet *sheet, int32_t shield_pct, bool armoured, bool cloaked,
                             bool heavy)
{
    if (shield_pct > 0) {
        sheet_flow(sheet, NOTED, "Has a shield of %d%% of its health. ", shield_pct);
    }
    sheet_flow(sheet, NOTED, "%s%s%s", armoured ? "Armoured. " : "", cloaked ? "Cloaked. " : "",
               heavy ? "Cannot be pulled. " : "");
}

static bool is_first_use(const struct tree *tree, int32_t index)
{
    for (int32_t i = 0; i < index; i++) {
        if (tree->nodes[i].kind == NODE_ABILITY &&
            tree->nodes[i].value == tree->nodes[index].value) {
            return false;
        }
    }
    return true;
}

static void describe_ability(struct sheet *sheet, const struct content *content, int32_t tree_index)
{
    const struct tree *tree = tree_index != NONE ? &content->trees[tree_index] : NULL;
    for (int32_t i = 0; tree != NULL && i < tree->node_count; i++) {
        if (tree->nodes[i].kind != NODE_ABILITY || !is_first_use(tree, i)) {
            continue;
        }
        const struct ability *ability = &content->abilities[tree->nodes[i].value];
        sheet_flow(sheet, BOLD(COLOUR_CORAL), "%s: ", ability->label.name);
        sheet_flow(sheet, PLAIN, "%s ", ability->label.about);
        if (ability->windup_ticks > 0) {
            sheet_flow(sheet, INK(COLOUR_GREY), "(%s of warning)",
                       display_ticks(ability->windup_ticks).text);
        }
        sheet_end(sheet);
    }
}

void describe_enemy(struct sheet *sheet, const struct content *content, int32_t kind)
{
    const struct enemy_kind *enemy = &content->enemies[kind];
    sheet_paragraph(sheet, PLAIN, enemy->label.about);
    sheet_end(sheet);
    sheet_flow(sheet, PLAIN, "Health %d, which grows with the waves. Speed %s cells a second. ",
               enemy->hp, display_tenths(enemy->speed / 10).text);
    sheet_flow(sheet, PLAIN, "Pays +$%d; a leak costs %d %s. ", enemy->bounty_gold, enemy->lives,
               enemy->lives == 1 ? "life" : "lives");
    if (enemy->boss && content->rules.waves.last_boss_must_die) {
        sheet_flow(sheet, PLAIN, "In the last wave it costs them all. ");
    }
    if (enemy->weight > 0) {
        sheet_flow(sheet, PLAIN, "Comes from wave %d. ", enemy->from_wave);
    }
    sheet_flow(sheet, NOTED, "%s", enemy->flying ? "Flies. " : "");
    describe_defence(sheet, enemy->shield_pct, enemy->armoured, enemy->cloaked, enemy->heavy);
    describe_immunity(sheet, content, enemy->immune);
    sheet_end(sheet);
    describe_ability(sheet, content, enemy->tree);
}

void describe_trait(struct sheet *sheet, const struct content *content, int32_t trait)
{
    const struct trait *elite = &content->traits[trait];
    sheet_flow(sheet, BOLD(COLOUR_CORAL), "%s: ", elite->label.name);
    sheet_flow(sheet, PLAIN, "%s Health %d%%, speed %d%%, bounty %d%%. ", elite->label.about,
               elite->hp_pct, elite->speed_pct, elite->bounty_pct);
    describe_defence(sheet, elite->shield_pct, elite->armoured, elite->cloaked, elite->heavy);
    describe_immunity(sheet, content, elite->immune);
    sheet_end(sheet);
    describe_ability(sheet, content, elite->tree);
}

void describe_status(struct sheet *sheet, const struct content *content, int32_t status)
{
    const struct status_kind *kind = &content->statuses[status];
    sheet_flow(sheet, BOLD(colour_of_hue(kind->look.colour)), "%s %s: ", kind->look.glyph,
               kind->label.name);
    sheet_paragraph(sheet, PLAIN, kind->label.about);
}
