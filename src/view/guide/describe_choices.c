/* Describes the choices of a draft: Blocks and tiles here, and relics in describe_relics.c. */
#include "base/integer.h"
#include "core/drafts/tiles.h"
#include "view/common/display_text.h"
#include "view/guide/describe.h"

static struct sprite sprite_of_block(const struct content *content, const struct block *block)
{
    if (block->building == NONE) {
        return (struct sprite){{',', ','}, PEN(COLOUR_GREEN, COLOUR_DARK_GREEN, 0)};
    }
    return sprite_of_building(&content->buildings[block->building], 1);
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

static void draw_tile(struct sheet *sheet, const struct tile *tile)
{
    for (int32_t y = 0; y < TILE_SIDE; y++) {
        sheet->column = sheet->box.width / 2 - TILE_SIDE;
        for (int32_t x = 0; x < TILE_SIDE; x++) {
            struct sprite sprite = sprite_of_tile(sheet->canvas, tile, 0, (struct point){x, y});
            if (sprite.pen.paper == COLOUR_ROUTE) {
                sprite = (struct sprite){{':', ':'}, PEN(COLOUR_TAN, COLOUR_DARK_BROWN, 0)};
            } else if (sprite.pen.paper == COLOUR_GROUND) {
                sprite = sprite_as_new_ground(sheet->canvas, sprite, COLOUR_DARK_GREEN);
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
        draw_tile(sheet, &content->tiles[index]);
    } else {
        describe_relic_picture(sheet, content, &content->relics[index]);
    }
}

static void describe_block(struct sheet *sheet, const struct content *content,
                           const struct block *block)
{
    sheet_paragraph(sheet, PLAIN, block->label.about);
    const struct building_kind *kind =
        block->building != NONE ? &content->buildings[block->building] : NULL;
    sheet_flow(sheet, INK(COLOUR_SKY), "%d cell%s of %s. ", block->cell_count,
               plural(block->cell_count), kind != NULL ? kind->label.name : "new land");
    if (kind == NULL) {
        sheet_paragraph(sheet, PLAIN, "Goes on water by the shore.");
        return;
    }
    describe_tier(sheet, content, &kind->tiers[0], &kind->tiers[0].weapon);
}

static void describe_tile(struct sheet *sheet, const struct content *content,
                          const struct tile *tile)
{
    int32_t counts[TERRAIN_COUNT] = {0};
    for (int32_t i = 0; i < TILE_SIDE * TILE_SIDE; i++) {
        counts[terrain_from_letter(tile->rows[i / TILE_SIDE][i % TILE_SIDE], GROUND_ROAD)]++;
    }
    sheet_line(sheet, INK(COLOUR_SKY), "%d road, %d ground", counts[TERRAIN_ROAD],
               counts[TERRAIN_GROUND]);
    for (int32_t deposit = 0; deposit < DEPOSIT_COUNT; deposit++) {
        if (counts[TERRAIN_TREES + deposit] > 0) {
            sheet_flow(sheet, INK(colour_of_resource(WOOD + deposit)), "%s x%d  ",
                       display_terrain_name((enum terrain)(TERRAIN_TREES + deposit)),
                       counts[TERRAIN_TREES + deposit]);
        }
    }
    sheet_paragraph(sheet, PLAIN, "");
    if (tile->relic != NONE) {
        describe_relic(sheet, content, &content->relics[tile->relic]);
    } else {
        sheet_paragraph(sheet, PLAIN, tile->label.about);
    }
}

void describe_choice(struct sheet *sheet, const struct content *content, enum section section,
                     int32_t index)
{
    if (section == SECTION_BLOCKS) {
        describe_block(sheet, content, &content->blocks[index]);
    } else if (section == SECTION_TILES) {
        describe_tile(sheet, content, &content->tiles[index]);
    } else {
        describe_relic(sheet, content, &content->relics[index]);
        sheet_paragraph(sheet, INK(COLOUR_GREY), content->relics[index].label.about);
    }
}
