#include "view/common/sprite.h"

#include <assert.h>
#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "core/combat/enemy.h"
#include "core/drafts/tiles.h"
#include "model/art.h"
#include "view/common/seat_colour.h"

enum {
    HEALTH_DIGITS = 10,
    DAMAGE_BARS = 6, /* taller ones would leave nothing of the enemy's colour */
    LOWEST_BAR = 0x2581,
    CLUB = 0x2663,
};

enum colour colour_of_hue(enum hue hue)
{
    static_assert(COLOUR_PINK - COLOUR_WHITE == HUE_COUNT - 1, "hues are the bright colours");
    return (enum colour)(COLOUR_WHITE + (int32_t)hue);
}

struct sprite sprite_of_terrain(const struct canvas *canvas, enum terrain terrain, struct point at)
{
    static const struct sprite sprites[TERRAIN_COUNT] = {
        [TERRAIN_WATER] = {{'~', ' '}, {COLOUR_SURF, COLOUR_DARK_BLUE, 0}},
        [TERRAIN_GROUND] = {{' ', ' '}, {COLOUR_DEFAULT, COLOUR_GROUND, 0}},
        [TERRAIN_ROCK] = {{'/', '\\'}, {COLOUR_STONE, COLOUR_GROUND, 0}},
        [TERRAIN_ROAD] = {{' ', ' '}, {COLOUR_OCHRE, COLOUR_ROUTE, 0}},
        [TERRAIN_SPAWN] = {{'>', '>'}, {COLOUR_RED, COLOUR_BLACK, PEN_BOLD}},
        [TERRAIN_BASE] = {{'@', '@'}, {COLOUR_GOLD, COLOUR_DARK_BROWN, PEN_BOLD}},
        [TERRAIN_TREES] = {{'Y', 'Y'}, {COLOUR_PINE, COLOUR_GROUND, 0}},
        [TERRAIN_QUARRY] = {{'o', 'o'}, {COLOUR_OCHRE, COLOUR_GROUND, 0}},
        [TERRAIN_CRYSTAL] = {{'<', '>'}, {COLOUR_PLUM, COLOUR_GROUND, 0}},
    };
    struct sprite sprite = sprites[terrain];
    if (terrain == TERRAIN_WATER && canvas->colours >= SHADED_COLOURS) {
        sprite.characters[0] = (at.x + 3 * at.y) % 7 == 0 ? '~' : ' ';
    } else if (terrain == TERRAIN_ROAD && canvas->colours < SHADED_COLOURS) {
        sprite.characters[0] = ':';
    } else if (terrain == TERRAIN_TREES && canvas->utf8) {
        sprite.characters[0] = sprite.characters[1] = CLUB;
    } else if (terrain == TERRAIN_TREES && canvas->colours == 0) {
        sprite.characters[0] = sprite.characters[1] = 'y';
    }
    return sprite;
}

struct sprite sprite_of_route(const struct canvas *canvas, int32_t direction)
{
    /* With no paper of its own to show, the band is a line through every cell. */
    static const uint32_t arrows[2][2][DIRECTION_COUNT + 1][CELL_COLUMNS] = {
        {{{'^', '|'}, {'-', '>'}, {'v', '|'}, {'<', '-'}, {'.', '.'}},
         {{0x2191, 0x2191}, {0x2500, 0x2192}, {0x2193, 0x2193}, {0x2190, 0x2500}, {0xB7, 0xB7}}},
        {{{'^', ' '}, {'>', ' '}, {'v', ' '}, {'<', ' '}, {' ', ' '}},
         {{0x2191, ' '}, {0x2192, ' '}, {0x2193, ' '}, {0x2190, ' '}, {' ', ' '}}},
    };
    bool has_paper = canvas->colours >= SHADED_COLOURS;
    const uint32_t *arrow =
        arrows[has_paper][canvas->utf8][direction != NONE ? direction : DIRECTION_COUNT];
    return (struct sprite){{arrow[0], arrow[1]},
                           PEN(COLOUR_CREAM, COLOUR_ROUTE, has_paper ? 0 : PEN_BOLD)};
}

struct sprite sprite_of_flight(void)
{
    return (struct sprite){{'"', '"'}, INK(COLOUR_SKY)};
}

struct sprite sprite_of_rubble(void)
{
    return (struct sprite){{';', ';'}, PEN(COLOUR_STONE, COLOUR_GROUND, 0)};
}

static uint32_t seat_digit(int32_t seat)
{
    return (uint32_t)('1' + seat);
}

/* Filled, or it would be lost among the towers; and with white, as enemies have the colours. */
struct sprite sprite_of_captain(const struct captain_look *look)
{
    struct sprite sprite = {
        {look->is_own ? 'M' : 'P', look->is_own ? 'E' : seat_digit(look->seat)},
        PEN(COLOUR_WHITE, look->is_own ? COLOUR_BLACK : COLOUR_SURF, PEN_BOLD | PEN_REVERSE)};
    if (look->is_down) {
        sprite.characters[0] = look->is_own ? 'm' : '_';
        sprite.characters[1] = look->is_own ? 'e' : sprite.characters[1];
        sprite.pen.paper = COLOUR_SCARLET;
    } else if (look->is_safe) {
        sprite.characters[0] = sprite.characters[!look->is_own];
        sprite.characters[1] = ')';
    }
    return sprite;
}

struct sprite sprite_of_chest(void)
{
    return (struct sprite){{'$', '!'}, PEN(COLOUR_GOLD, COLOUR_BLACK, PEN_BOLD | PEN_REVERSE)};
}

struct sprite sprite_of_friends_cursor(int32_t seat)
{
    return (struct sprite){{'[', seat_digit(seat)}, BOLD(seat_colour(seat).ink)};
}

struct sprite sprite_of_pointing(int32_t seat)
{
    return (struct sprite){{'*', seat_digit(seat)},
                           PEN(seat_colour(seat).ink, COLOUR_BLACK, PEN_REVERSE)};
}

struct sprite sprite_of_danger(const struct canvas *canvas)
{
    enum colour paper = canvas->colours >= SHADED_COLOURS ? COLOUR_DARK_VIOLET : COLOUR_DEFAULT;
    return (struct sprite){{'!', '!'}, PEN(COLOUR_VIOLET, paper, PEN_BOLD)};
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

/* The ink of a building that only stands there, which must not outshine the towers. */
static enum colour muted(const struct building_kind *kind)
{
    switch (kind->look.colour) {
    case HUE_WHITE:
    case HUE_SILVER:
    case HUE_GREY:
        return kind->role == ROLE_TRAP ? COLOUR_GREY : COLOUR_STONE;
    case HUE_LIME:
    case HUE_GREEN:
    case HUE_MINT:
        return COLOUR_FOREST;
    case HUE_CYAN:
    case HUE_SKY:
        return COLOUR_BLUE;
    case HUE_VIOLET:
    case HUE_PINK:
        return kind->role == ROLE_TRAP ? COLOUR_VIOLET : COLOUR_PLUM;
    default:
        return COLOUR_BROWN;
    }
}

struct sprite sprite_of_building(const struct building_kind *kind, int32_t level)
{
    static const char level_marks[MAX_LEVELS + 1] = ".:=";
    const char *glyph = kind->look.glyph;
    enum colour colour = colour_of_hue(kind->look.colour);
    struct sprite sprite = {{(uint8_t)glyph[0], (uint8_t)glyph[1]},
                            PEN(muted(kind), COLOUR_MASONRY, 0)};
    if (glyph[1] == '\0') {
        sprite.characters[1] = level > kind->level_count ? '*' : (uint8_t)level_marks[level - 1];
    }
    if (kind->role == ROLE_TOWER) {
        sprite.pen = PEN(colour, COLOUR_MASONRY, PEN_BOLD);
    } else if (kind->role == ROLE_TRAP) {
        sprite.pen.paper = COLOUR_DEFAULT;
    }
    if (building_is_square(kind)) {
        sprite.pen.style = PEN_UNDERLINE;
    }
    return sprite;
}

struct sprite sprite_of_building_in_text(const struct building_kind *kind, int32_t level)
{
    struct sprite sprite = sprite_of_building(kind, level);
    sprite.pen.ink = (uint8_t)colour_of_hue(kind->look.colour);
    return sprite;
}

struct sprite sprite_of_shot(const struct canvas *canvas, const struct building_kind *tower)
{
    const struct picture *picture = art_find(canvas->art, ART_SHOT, tower->label.id, canvas->utf8);
    if (picture == NULL) {
        return (struct sprite){{'-', ' '}, INK(colour_of_hue(tower->look.colour))};
    }
    enum hue hue = picture->hue != NONE ? (enum hue)picture->hue : tower->look.colour;
    return (struct sprite){{picture->characters[0][0], picture->characters[0][1]},
                           INK(colour_of_hue(hue))};
}

/* Blank at full health. Then the tenths that are left, or a dark bar that rises as they go. */
static uint32_t health_character(const struct canvas *canvas, const struct enemy_look *look)
{
    if (look->hp >= look->max_hp) {
        return ' ';
    }
    int32_t marks = canvas->utf8 ? DAMAGE_BARS : HEALTH_DIGITS;
    int32_t mark = int_clamp(int_saturate((int64_t)look->hp * marks / look->max_hp), 0, marks - 1);
    return (uint32_t)(canvas->utf8 ? LOWEST_BAR + marks - 1 - mark : '0' + mark);
}

const struct status_kind *enemy_shown_status(const struct content *content,
                                             const struct enemy_look *look)
{
    for (int32_t i = 0; i < content->counts[SECTION_STATUSES]; i++) {
        if (look->statuses >> i & 1) {
            return &content->statuses[i];
        }
    }
    return NULL;
}

/* The reds are made deeper, so that no healthy enemy passes for a burning one. */
static enum colour enemy_fill(const struct enemy_kind *kind)
{
    enum colour colour = colour_of_hue(kind->look.colour);
    if (kind->boss) {
        return COLOUR_VIOLET;
    }
    return colour == COLOUR_RED || colour == COLOUR_CORAL ? COLOUR_SCARLET : colour;
}

struct sprite sprite_of_enemy(const struct canvas *canvas, const struct content *content,
                              const struct enemy_look *look)
{
    const struct enemy_kind *kind = &content->enemies[look->kind];
    const struct status_kind *status = enemy_shown_status(content, look);
    enum colour fill = status != NULL ? colour_of_hue(status->look.colour)
                       : look->hidden ? COLOUR_GREY
                                      : enemy_fill(kind);
    uint32_t mark = health_character(canvas, look);
    if (status != NULL && canvas->colours == 0) {
        mark = (uint8_t)status->look.glyph[0];
    } else if (look->hidden) {
        mark = '?';
    } else if (look->others > 0) {
        mark = '+';
    } else if (look->shielded) {
        mark = ')';
    }
    return (struct sprite){
        {(uint8_t)kind->look.glyph[0], mark},
        PEN(fill, fill == COLOUR_SCARLET ? COLOUR_CREAM : COLOUR_BLACK,
            PEN_REVERSE | (look->elite ? PEN_UNDERLINE : 0)),
    };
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

/* The highest in a cell is shown. Its bits, from the top: is a boss, age, and slot plus one. */
static uint64_t display_rank(const struct board *board, int32_t slot)
{
    uint64_t age = (uint64_t)(INT32_MAX - board->enemies.pool.ids[slot]);
    return (uint64_t)enemy_kind_of(board, slot)->boss << 63 | age << 32 | (uint64_t)(slot + 1);
}

/* NONE for rank 0, which no enemy has. */
static int32_t slot_of_rank(uint64_t rank)
{
    return (int32_t)(rank & INT32_MAX) - 1;
}

static uint64_t higher(uint64_t rank, uint64_t other)
{
    return rank > other ? rank : other;
}

int32_t enemy_shown_in_cell(const struct board *board, struct point at)
{
    uint64_t best = 0;
    for (int32_t layer = 0; layer < LAYER_COUNT; layer++) {
        OCCUPANTS_FOR_EACH (slot, board, grid_index(&board->grid, at), layer) {
            best = higher(best, display_rank(board, slot));
        }
    }
    return slot_of_rank(best);
}

int32_t *enemies_shown_by_cell(const struct board *board)
{
    uint64_t *best;
    int32_t *slots;
    MEMORY_NEW(best, board->grid.cell_count);
    MEMORY_NEW(slots, board->grid.cell_count);
    POOL_FOR_EACH (slot, &board->enemies.pool) {
        int32_t cell = board->enemies.positions[slot].cell;
        best[cell] = higher(best[cell], display_rank(board, slot));
    }
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        slots[cell] = slot_of_rank(best[cell]);
    }
    free(best);
    return slots;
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
