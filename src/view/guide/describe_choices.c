/* Describes the choices of a draft: Blocks, tiles, relics and towers. */
#include "base/integer.h"
#include "core/drafts/tiles.h"
#include "view/common/display_text.h"
#include "view/guide/describe.h"

static struct sprite sprite_of_block(const struct content *content, const struct block *block)
{
    if (block->building == NONE) {
        return (struct sprite){{',', ','}, PEN(COLOUR_GREEN, COLOUR_DARK_GREEN, 0)};
    }
    return sprite_of_building_in_text(&content->buildings[block->building], 1);
}

static void draw_block(struct sheet *sheet, const struct content *content,
                       const struct block *block)
{
    struct point size = {0, 0};
    for (int32_t i = 0; i < block->cell_count; i++) {
        size.x = int_max(size.x, block->cells[i].x + 1);
        size.y = int_max(size.y, block->cells[i].y + 1);
    }
    for (int32_t i = 0; i < block->cell_count; i++) {
        struct sheet place = *sheet;
        place.row += (TILE_SIDE - size.y) / 2 + block->cells[i].y;
        place.column = sheet->box.width / 2 - size.x + block->cells[i].x * CELL_COLUMNS;
        sheet_sprite(&place, sprite_of_block(content, block));
    }
    sheet->row += TILE_SIDE;
}

/* The board's muted inks would be lost on a card's green, and here the nodes matter. */
static enum colour ink_on_card(enum terrain terrain)
{
    int32_t deposit = (int32_t)terrain - TERRAIN_TREES;
    return deposit >= 0 && deposit < DEPOSIT_COUNT ? colour_of_resource(WOOD + deposit)
                                                   : COLOUR_SILVER;
}

static void draw_tile(struct sheet *sheet, const struct content *content, const struct tile *tile)
{
    for (int32_t y = 0; y < TILE_SIDE; y++) {
        sheet->column = sheet->box.width / 2 - TILE_SIDE;
        for (int32_t x = 0; x < TILE_SIDE; x++) {
            struct point at = {x, y};
            struct sprite sprite = sprite_of_tile(sheet->canvas, content, tile, 0, at);
            int32_t square = tile_square(tile, 0, at);
            if (sprite.pen.paper == COLOUR_ROUTE && square != NONE) {
                sprite.pen = PEN(COLOUR_WHITE, COLOUR_DARK_BROWN, sprite.pen.style);
            } else if (square != NONE) {
                sprite = sprite_of_building_in_text(&content->buildings[square], 1);
            } else if (sprite.pen.paper == COLOUR_ROUTE) {
                sprite = (struct sprite){{':', ':'}, PEN(COLOUR_TAN, COLOUR_DARK_BROWN, 0)};
            } else if (sprite.pen.paper == COLOUR_GROUND) {
                sprite = sprite_as_new_ground(sheet->canvas, sprite, COLOUR_DARK_GREEN);
                sprite.pen.ink = (uint8_t)ink_on_card(
                    terrain_from_letter(tile_letter(tile, 0, at), GROUND_ROAD));
            }
            sheet_sprite(sheet, sprite);
        }
        sheet_end(sheet);
    }
}

void describe_choice_picture(struct sheet *sheet, const struct content *content,
                             enum section section, int32_t index)
{
    if (section == SECTION_BLOCKS) {
        draw_block(sheet, content, &content->blocks[index]);
    } else if (section == SECTION_TILES) {
        draw_tile(sheet, content, &content->tiles[index]);
    } else if (section == SECTION_BUILDINGS) {
        emblem_draw_tower(sheet, &content->buildings[index]);
    } else {
        emblem_draw_relic(sheet, &content->relics[index]);
    }
}

static void describe_block(struct sheet *sheet, const struct content *content,
                           const struct block *block)
{
    const struct building_kind *kind =
        block->building != NONE ? &content->buildings[block->building] : NULL;
    sheet_flow(sheet, INK(COLOUR_SKY), "%d cell%s of %s. ", block->cell_count,
               plural(block->cell_count), kind != NULL ? kind->label.name : "new land");
    if (kind == NULL) {
        sheet_paragraph(sheet, PLAIN, "Goes on water by the shore.");
        return;
    }
    /* Each cell is a building, and pays by itself. */
    struct tier whole = kind->tiers[0];
    for (int32_t i = 1; i < block->cell_count; i++) {
        purse_add(&whole.income, &kind->tiers[0].income);
    }
    describe_tier(sheet, content, &whole, &whole.weapon);
}

static void describe_squares(struct sheet *sheet, const struct content *content,
                             const struct tile *tile)
{
    bool has_kind[MAX_BUILDING_KINDS] = {false};
    for (int32_t i = 0; i < TILE_SIDE * TILE_SIDE; i++) {
        int32_t square = tile_square(tile, 0, (struct point){i % TILE_SIDE, i / TILE_SIDE});
        if (square == NONE || has_kind[square]) {
            continue;
        }
        has_kind[square] = true;
        const struct building_kind *kind = &content->buildings[square];
        describe_building_title(sheet, kind, 0);
        sheet_put(sheet, PLAIN, ": ");
        describe_tier(sheet, content, &kind->tiers[0], &kind->tiers[0].weapon);
    }
}

void describe_fork_reward(struct sheet *sheet, const struct road_rules *roads)
{
    struct pen pen = BOLD(COLOUR_GOLD);
    if (roads->max_forks == 0 || (roads->fork_gold == 0 && !roads->fork_relic)) {
        return;
    }
    sheet_flow(sheet, pen, "Fork: %s", roads->fork_relic ? "a relic" : "");
    if (roads->fork_gold > 0) {
        sheet_flow(sheet, pen, "%s+$%d a wave", roads->fork_relic ? ", and " : "",
                   roads->fork_gold);
    }
    sheet_paragraph(sheet, pen, ".");
}

void describe_tile_terrain(struct sheet *sheet, const struct tile *tile)
{
    int32_t counts[TERRAIN_COUNT] = {0};
    for (int32_t i = 0; i < TILE_SIDE * TILE_SIDE; i++) {
        counts[terrain_from_letter(tile->rows[i / TILE_SIDE][i % TILE_SIDE], GROUND_ROAD)]++;
    }
    sheet_line(sheet, INK(COLOUR_SKY), "%d road", counts[TERRAIN_ROAD]);
    sheet_line(sheet, INK(COLOUR_SKY), "%d to build", counts[TERRAIN_GROUND]);
    for (int32_t deposit = 0; deposit < DEPOSIT_COUNT; deposit++) {
        if (counts[TERRAIN_TREES + deposit] > 0) {
            sheet_line(sheet, INK(colour_of_resource(WOOD + deposit)), "%s x%d",
                       display_terrain_name((enum terrain)(TERRAIN_TREES + deposit)),
                       counts[TERRAIN_TREES + deposit]);
        }
    }
}

static void describe_tile(struct sheet *sheet, const struct content *content,
                          const struct tile *tile)
{
    describe_squares(sheet, content, tile);
    if (tile->relic != NONE) {
        describe_effects(sheet, content, &content->relics[tile->relic].effects, 1);
    }
}

static void describe_tower(struct sheet *sheet, const struct content *content,
                           const struct building_kind *kind)
{
    describe_tier(sheet, content, &kind->tiers[0], &kind->tiers[0].weapon);
    for (int32_t i = 0; i < kind->specialisation_count; i++) {
        sheet_flow(sheet, INK(COLOUR_SKY), "%s %s", i == 0 ? "Becomes" : " or",
                   kind->tiers[kind->level_count + i].label.name);
    }
    sheet_paragraph(sheet, PLAIN, "");
}

void describe_choice_facts(struct sheet *sheet, const struct content *content, enum section section,
                           int32_t index)
{
    if (section == SECTION_BLOCKS) {
        describe_block(sheet, content, &content->blocks[index]);
    } else if (section == SECTION_TILES) {
        describe_tile(sheet, content, &content->tiles[index]);
    } else if (section == SECTION_BUILDINGS) {
        describe_tower(sheet, content, &content->buildings[index]);
    } else {
        describe_effects(sheet, content, &content->relics[index].effects, 1);
    }
}

static bool is_fork(const struct tile *tile)
{
    int32_t exit_count = 0;
    for (uint32_t exits = tile_exits(tile, 0); exits != 0; exits &= exits - 1) {
        exit_count++;
    }
    return exit_count > 2;
}

void describe_choice(struct sheet *sheet, const struct content *content, enum section section,
                     int32_t index)
{
    const struct road_rules *roads = &content->rules.roads;
    sheet_paragraph(sheet, PLAIN, content_label(content, section, index)->about);
    if (section == SECTION_TILES) {
        describe_tile_terrain(sheet, &content->tiles[index]);
    }
    describe_choice_facts(sheet, content, section, index);
    if (section == SECTION_TILES && is_fork(&content->tiles[index])) {
        int32_t row = sheet->row;
        describe_fork_reward(sheet, roads);
        if (sheet->row > row) {
            sheet_flow(sheet, FAINT, "That is for adding an open end, up to %d in all.",
                       roads->max_forks + 1);
            sheet_end(sheet);
        }
    } else if (section == SECTION_RELICS && content->relics[index].family != NONE) {
        sheet_end(sheet);
        describe_family_bonus(sheet, content, content->relics[index].family);
    }
}
