#include "view/common/sprite.h"

#include <assert.h>

#include "base/integer.h"
#include "core/combat/enemy.h"
#include "core/drafts/tiles.h"

enum {
    HEALTH_DIGITS = 10,
    HEALTH_BARS = 7, /* the eighth fills the cell, and would pass for a building */
    LOWEST_BAR = 0x2581,
    MIDDLE_DOT = 0xB7,
};

enum colour colour_of_hue(enum hue hue)
{
    static_assert(COLOUR_PINK - COLOUR_WHITE == HUE_COUNT - 1, "hues are the bright colours");
    return (enum colour)(COLOUR_WHITE + (int32_t)hue);
}

struct sprite sprite_of_terrain(const struct canvas *canvas, enum terrain terrain, struct point at)
{
    static const struct sprite sprites[TERRAIN_COUNT] = {
        [TERRAIN_WATER] = {{'~', '~'}, {COLOUR_BLUE, COLOUR_DARK_BLUE, 0}},
        [TERRAIN_GROUND] = {{' ', ' '}, {COLOUR_DEFAULT, COLOUR_GROUND, 0}},
        [TERRAIN_ROCK] = {{'/', '\\'}, {COLOUR_SILVER, COLOUR_GROUND, 0}},
        [TERRAIN_ROAD] = {{':', ' '}, {COLOUR_STONE, COLOUR_ROUTE, 0}},
        [TERRAIN_SPAWN] = {{'>', '>'}, {COLOUR_RED, COLOUR_DARK_RED, PEN_BOLD}},
        [TERRAIN_BASE] = {{'@', '@'}, {COLOUR_BLACK, COLOUR_GOLD, 0}},
        [TERRAIN_TREES] = {{'^', '^'}, {COLOUR_FOREST, COLOUR_GROUND, PEN_BOLD}},
        [TERRAIN_QUARRY] = {{'o', 'o'}, {COLOUR_TAN, COLOUR_GROUND, PEN_BOLD}},
        [TERRAIN_CRYSTAL] = {{'<', '>'}, {COLOUR_VIOLET, COLOUR_GROUND, PEN_BOLD}},
    };
    struct sprite sprite = sprites[terrain];
    if (terrain == TERRAIN_WATER && canvas->colours > 0) {
        sprite.characters[0] = (at.x + 3 * at.y) % 4 == 0 ? '~' : ' ';
        sprite.characters[1] = ' ';
    }
    if (canvas->colours == 0) {
        sprite.pen.style = terrain == TERRAIN_BASE || terrain == TERRAIN_SPAWN ? PEN_BOLD : 0;
    }
    if (terrain == TERRAIN_TREES && canvas->utf8) {
        sprite.characters[0] = sprite.characters[1] = 0x2663;
    }
    return sprite;
}

struct sprite sprite_of_route(const struct canvas *canvas)
{
    return (struct sprite){{canvas->utf8 ? MIDDLE_DOT : '.', ' '},
                           PEN(COLOUR_BROWN, COLOUR_ROUTE, 0)};
}

struct sprite sprite_of_flight(void)
{
    return (struct sprite){{'"', '"'}, INK(COLOUR_SKY)};
}

struct sprite sprite_of_rubble(void)
{
    return (struct sprite){{';', ';'}, PEN(COLOUR_GREY, COLOUR_GROUND, 0)};
}

struct sprite sprite_of_tile(const struct canvas *canvas, const struct content *content,
                             const struct tile *tile, int32_t turn, struct point at)
{
    enum terrain terrain = terrain_from_letter(tile_letter(tile, turn, at), GROUND_ROAD);
    struct sprite land = sprite_of_terrain(canvas, terrain, at);
    int32_t square = tile_square(tile, turn, at);
    if (square == NONE) {
        return land;
    }
    struct sprite sprite = sprite_of_building(&content->buildings[square], 1);
    if (sprite.pen.paper == COLOUR_DEFAULT) {
        sprite.pen.paper = land.pen.paper;
    }
    return sprite;
}

struct sprite sprite_as_new_ground(const struct canvas *canvas, struct sprite sprite,
                                   enum colour paper)
{
    sprite.pen.paper = (uint8_t)paper;
    if (canvas->colours == 0 && sprite.characters[0] == ' ') {
        sprite.characters[0] = sprite.characters[1] = '`';
    }
    return sprite;
}

struct sprite sprite_of_building(const struct building_kind *kind, int32_t level)
{
    const char *glyph = kind->look.glyph;
    enum colour colour = colour_of_hue(kind->look.colour);
    struct sprite sprite = {{(uint8_t)glyph[0], (uint8_t)glyph[1]}, INK(colour)};
    if (glyph[1] == '\0') {
        sprite.characters[1] = (uint32_t)('0' + level);
    }
    switch (kind->role) {
    case ROLE_TOWER:
        sprite.pen = PEN(COLOUR_BLACK, colour, 0);
        break;
    case ROLE_WALL:
        sprite.pen = PEN(COLOUR_SILVER, COLOUR_STONE, 0);
        break;
    case ROLE_PLATFORM:
    case ROLE_WORKS:
        sprite.pen = PEN(colour, COLOUR_STONE, PEN_BOLD);
        break;
    case ROLE_CAMP:
        sprite.pen = PEN(COLOUR_WHITE, COLOUR_DARK_BROWN, PEN_BOLD);
        break;
    default:
        break;
    }
    if (building_is_square(kind)) {
        sprite.pen.style = PEN_BOLD | PEN_UNDERLINE;
    }
    return sprite;
}

static uint32_t health_character(const struct canvas *canvas, const struct enemy_look *look)
{
    int32_t marks = canvas->utf8 ? HEALTH_BARS : HEALTH_DIGITS;
    int32_t mark = int_clamp(int_saturate((int64_t)look->hp * marks / look->max_hp), 0, marks - 1);
    return (uint32_t)((canvas->utf8 ? LOWEST_BAR : '0') + mark);
}

struct sprite sprite_of_enemy(const struct canvas *canvas, const struct content *content,
                              const struct enemy_look *look)
{
    const struct enemy_kind *kind = &content->enemies[look->kind];
    struct sprite sprite = {
        {(uint8_t)kind->look.glyph[0], look->stacked ? '+' : health_character(canvas, look)},
        PEN(colour_of_hue(kind->look.colour), COLOUR_DEFAULT, PEN_BOLD),
    };
    if (look->hidden) {
        sprite.characters[1] = '?';
        sprite.pen = INK(COLOUR_GREY);
    }
    for (int32_t i = 0; i < content->counts[SECTION_STATUSES]; i++) {
        if (look->statuses >> i & 1) {
            const struct look *status = &content->statuses[i].look;
            sprite.pen.ink = (uint8_t)colour_of_hue(status->colour);
            if (canvas->colours == 0) {
                sprite.characters[1] = (uint8_t)status->glyph[0];
            }
            break;
        }
    }
    if (look->elite) {
        sprite.pen.style |= PEN_UNDERLINE;
    }
    if (kind->boss) {
        sprite.pen.paper = COLOUR_DARK_VIOLET;
    } else if (look->shielded) {
        sprite.pen.paper = COLOUR_DARK_CYAN;
    }
    if (look->shielded && canvas->colours == 0 && look->statuses == 0 && !look->hidden) {
        sprite.characters[1] = ')';
    }
    return sprite;
}

bool sprite_may_cover(const struct cell *cell)
{
    return cell->building == NONE && cell->rubble_until_id == 0 &&
           (cell->terrain == TERRAIN_GROUND || cell->terrain == TERRAIN_ROAD ||
            cell->terrain == TERRAIN_WATER);
}

void sprite_draw(struct canvas *canvas, int32_t x, int32_t y, struct sprite sprite)
{
    for (int32_t i = 0; i < CELL_COLUMNS; i++) {
        struct pen pen = sprite.pen;
        const struct glyph *under = canvas_at(canvas, x + i, y);
        if (under != NULL && pen.paper == COLOUR_DEFAULT && under->pen.paper >= COLOUR_BLACK) {
            pen.paper = under->pen.paper;
        }
        canvas_put(canvas, x + i, y, sprite.characters[i], pen);
    }
}

int32_t enemies_in_cell(const struct board *board, struct point at)
{
    const struct occupants *occupants = &board->occupants[grid_index(&board->grid, at)];
    return occupants->count[LAYER_GROUND] + occupants->count[LAYER_AIR];
}

static bool outranks(const struct board *board, int32_t slot, int32_t rival)
{
    if (enemy_kind_of(board, slot)->boss != enemy_kind_of(board, rival)->boss) {
        return enemy_kind_of(board, slot)->boss;
    }
    return board->enemies.pool.ids[slot] < board->enemies.pool.ids[rival];
}

int32_t enemy_shown_in_cell(const struct board *board, struct point at)
{
    int32_t leader = NONE;
    for (int32_t layer = 0; layer < LAYER_COUNT; layer++) {
        OCCUPANTS_FOR_EACH (slot, board, grid_index(&board->grid, at), layer) {
            if (leader == NONE || outranks(board, slot, leader)) {
                leader = slot;
            }
        }
    }
    return leader;
}

struct enemy_look enemy_look_of(const struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    return (struct enemy_look){
        .kind = enemy->kind,
        .hp = enemy->hp,
        .max_hp = enemy->max_hp,
        .statuses = enemy->statuses,
        .elite = enemy->trait != NONE,
        .shielded = enemy->shield > 0,
        .hidden = !enemy_is_visible(board, slot),
    };
}
