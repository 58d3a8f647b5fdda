/* Describes what makes one run differ from another: commanders, ranks, twists, islands and trades.
 */
#include "view/common/display_text.h"
#include "view/guide/describe.h"

void describe_commander(struct sheet *sheet, const struct content *content, int32_t commander)
{
    const struct commander *entry = &content->commanders[commander];
    for (int32_t i = 0; i < entry->tower_count; i++) {
        const struct building_kind *tower = &content->buildings[entry->towers[i]];
        int32_t columns = CELL_COLUMNS + 1 + canvas_measure(sheet->canvas, tower->label.name);
        if (sheet->column + columns > sheet->box.width) {
            sheet_end(sheet);
        }
        describe_building_title(sheet, tower, 0);
        sheet_put(sheet, PLAIN, "  ");
    }
    sheet_paragraph(sheet, PLAIN, "");
    describe_effects(sheet, content, &entry->rule, 1);
    describe_effects(sheet, content, &entry->weakness, 1);
}

void describe_rank(struct sheet *sheet, const struct content *content, int32_t rank)
{
    const struct rank *entry = &content->ranks[rank - 1];
    sheet_flow(sheet, BOLD(COLOUR_CORAL), "Rank %d: %s", rank, entry->label.name);
    sheet_end(sheet);
    describe_effects(sheet, content, &entry->effects, 1);
}

void describe_ranks_below(struct sheet *sheet, const struct content *content, int32_t rank)
{
    int32_t score_pct = 0;
    for (int32_t i = 0; i < rank; i++) {
        score_pct += content->ranks[i].score_pct;
    }
    sheet_flow(sheet, INK(COLOUR_GOLD), "Score %+d%%. ", score_pct);
    for (int32_t i = 0; i < rank - 1; i++) {
        sheet_flow(sheet, FAINT, "%s%s%s", i == 0 ? "Also in force: " : "",
                   content->ranks[i].label.name, i + 2 < rank ? ", " : ".");
    }
    sheet_end(sheet);
}

void describe_twist(struct sheet *sheet, const struct content *content, const struct twist *twist)
{
    describe_effects(sheet, content, &twist->effects, 1);
    sheet_end(sheet);
    sheet_flow(sheet, FAINT, "Each daily has one twist of the defence and one of the enemy. ");
    sheet_flow(sheet, FAINT, "This is of the %s", twist_side_names[twist->side]);
    for (int32_t i = 0; i < twist->not_for_count; i++) {
        sheet_flow(sheet, FAINT, "%s the %s", i == 0 ? ", and never comes to" : " or",
                   content->commanders[twist->not_for[i]].label.name);
    }
    sheet_paragraph(sheet, FAINT, ".");
}

static enum terrain terrain_of_sketch(char letter)
{
    if (letter >= SKETCH_FIRST_SPAWN && letter <= SKETCH_LAST_SPAWN) {
        return TERRAIN_SPAWN;
    }
    bool varies = letter == SKETCH_MAYBE_WATER || letter == SKETCH_MAYBE_ROCK;
    return varies ? TERRAIN_GROUND : terrain_from_letter(letter, GROUND_OPEN);
}

void describe_island_sketch(struct sheet *sheet, const struct island *island)
{
    for (struct point at = {0, 0}; at.y < SKETCH_ROWS; at.y++) {
        for (at.x = 0; at.x < SKETCH_COLUMNS; at.x++) {
            enum terrain terrain = terrain_of_sketch(island->rows[at.y][at.x]);
            sheet_sprite(sheet, sprite_of_terrain(sheet->canvas, terrain, at));
        }
        sheet_end(sheet);
    }
    sheet_paragraph(sheet, FAINT,
                    "The seed shapes the coast, and picks the base and each spawn from the marks.");
}

void describe_trade(struct sheet *sheet, const struct content *content, const struct trade *trade)
{
    sheet_flow(sheet, PLAIN, "Costs %s", display_purse(&trade->cost).text);
    if (trade->rise_pct > 0) {
        sheet_flow(sheet, PLAIN, " at first, and %d%% of that more each time", trade->rise_pct);
    }
    sheet_flow(sheet, PLAIN, ". ");
    if (trade->stock < MAX_TRADES_MADE) {
        sheet_flow(sheet, PLAIN, "Stock: %d. ", trade->stock);
    }
    sheet_flow(sheet, PLAIN, "%s", trade->restocks ? "Each wave resets it. " : "");
    if (trade->from_wave > 0) {
        sheet_flow(sheet, PLAIN, "From wave %d. ", trade->from_wave);
    }
    if (!purse_is_empty(&trade->gain)) {
        sheet_flow(sheet, INK(COLOUR_MINT), "Gives %s. ", display_gain(&trade->gain).text);
    }
    sheet_paragraph(sheet, INK(COLOUR_MINT), trade->drafts_relic ? "Opens a draft of relics." : "");
    describe_effects(sheet, content, &trade->effects, 1);
}
