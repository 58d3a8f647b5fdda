#include "view/common/large_sprite.h"

#include <string.h>

#include "base/integer.h"
#include "base/text.h"

enum {
    UPPER_HALF_BLOCK = 0x2580,
    UPPER_LEFT_QUADRANT = 0x2598,
    BADLY_HURT_PCT = 30,
    HURT_PCT = 60,
};

static struct large_sprite from_text(const char *upper, const char *lower, struct pen pen)
{
    struct large_sprite sprite = {.pens = {pen, pen}};
    for (int32_t i = 0; i < LARGE_COLUMNS; i++) {
        sprite.characters[0][i] = (uint8_t)upper[i];
        sprite.characters[1][i] = (uint8_t)lower[i];
    }
    return sprite;
}

struct large_sprite large_sprite_from_small(struct sprite small)
{
    struct large_sprite sprite = from_text("    ", "    ", small.pen);
    memcpy(&sprite.characters[0][1], small.characters, sizeof small.characters);
    sprite.pens[1].style &= (uint8_t)~PEN_UNDERLINE;
    return sprite;
}

/* Puts in the picture of that name, with its own ink if it has one. False if there is none. */
static bool take_picture(struct large_sprite *sprite, const struct canvas *canvas,
                         enum art_group group, const char *name)
{
    const struct picture *picture = art_find(canvas->art, group, name, canvas->utf8);
    for (int32_t row = 0; picture != NULL && row < art_size(group).y; row++) {
        memcpy(sprite->characters[row], picture->characters[row], sizeof sprite->characters[row]);
        if (picture->hue != NONE && group != ART_ENEMY) {
            sprite->pens[row].ink = (uint8_t)colour_of_hue((enum hue)picture->hue);
        }
    }
    return picture != NULL;
}

/* A number that is fixed for a cell, and shows no pattern from one to the next. */
static uint32_t scatter(struct point at)
{
    uint32_t mixed = ((uint32_t)at.x * 0x9E3779B1U) ^ ((uint32_t)at.y * 0x85EBCA77U);
    return ((mixed ^ mixed >> 15) * 0x2C1B3C6DU) >> 16;
}

/* Blank, but for one character somewhere in one cell of `rarity`. */
static struct large_sprite speckled(struct point at, char speck, uint32_t rarity, struct pen pen)
{
    struct large_sprite sprite = from_text("    ", "    ", pen);
    uint32_t number = scatter(at);
    if (number / (LARGE_ROWS * LARGE_COLUMNS) % rarity == 0) {
        sprite.characters[number / LARGE_COLUMNS % LARGE_ROWS][number % LARGE_COLUMNS] =
            (uint8_t)speck;
    }
    return sprite;
}

struct large_sprite large_sprite_of_terrain(const struct canvas *canvas, enum terrain terrain,
                                            struct point at)
{
    static const char *const names[TERRAIN_COUNT][2] = {
        [TERRAIN_ROCK] = {"rock", "rock/2"},       [TERRAIN_TREES] = {"trees", "trees/2"},
        [TERRAIN_QUARRY] = {"quarry", "quarry/2"}, [TERRAIN_CRYSTAL] = {"crystal", "crystal/2"},
        [TERRAIN_SPAWN] = {"spawn", "spawn"},      [TERRAIN_BASE] = {"base", "base"},
    };
    struct sprite small = sprite_of_terrain(canvas, terrain, at);
    bool has_shades = canvas->colours >= SHADED_COLOURS;
    if (terrain == TERRAIN_WATER) {
        return has_shades ? speckled(at, '~', 4, small.pen) : from_text("~ ~ ", "    ", small.pen);
    }
    if (terrain == TERRAIN_GROUND) {
        return speckled(at, has_shades ? ',' : ' ', 9, PEN(COLOUR_BAR, COLOUR_GROUND, 0));
    }
    struct large_sprite sprite = large_sprite_from_small(small);
    if (!take_picture(&sprite, canvas, ART_TERRAIN, names[terrain][scatter(at) % 2])) {
        take_picture(&sprite, canvas, ART_TERRAIN, names[terrain][0]);
    }
    return sprite;
}

struct large_sprite large_sprite_of_route(const struct canvas *canvas, int32_t direction)
{
    static const char *const lines[DIRECTION_COUNT + 1][LARGE_ROWS] = {
        {" ^^ ", " || "}, {"--->", "    "}, {" || ", " vv "}, {"<---", "    "}, {" .. ", " .. "}};
    struct sprite small = sprite_of_route(canvas, direction);
    if (canvas->colours >= SHADED_COLOURS) {
        return large_sprite_from_small(small);
    }
    const char *const *line = lines[direction != NONE ? direction : DIRECTION_COUNT];
    return from_text(line[0], line[1], small.pen);
}

struct large_sprite large_sprite_of_rubble(const struct canvas *canvas)
{
    struct large_sprite sprite = large_sprite_from_small(sprite_of_rubble());
    take_picture(&sprite, canvas, ART_TERRAIN, "rubble");
    return sprite;
}

/* The picture of the specialisation, or else of the highest level that has one. */
static bool take_building(struct large_sprite *sprite, const struct canvas *canvas,
                          const struct building_kind *kind, int32_t level, int32_t tier)
{
    char name[PICTURE_NAME_BYTES];
    if (tier >= kind->level_count) {
        text_format(name, sizeof name, "%s/%s", kind->label.id, kind->tiers[tier].label.id);
        if (take_picture(sprite, canvas, ART_BUILDING, name)) {
            return true;
        }
    }
    for (; level > 1; level--) {
        text_format(name, sizeof name, "%s/%d", kind->label.id, level);
        if (take_picture(sprite, canvas, ART_BUILDING, name)) {
            return true;
        }
    }
    return take_picture(sprite, canvas, ART_BUILDING, kind->label.id);
}

struct large_sprite large_sprite_of_building(const struct canvas *canvas,
                                             const struct building_kind *kind, int32_t level,
                                             int32_t tier)
{
    struct sprite small = sprite_of_building(kind, level);
    small.pen.style &= (uint8_t)~PEN_UNDERLINE;
    bool is_tower = kind->role == ROLE_TOWER;
    struct large_sprite sprite = from_text(is_tower ? "n__n" : "    ", "[  ]", small.pen);
    memcpy(&sprite.characters[1][1], small.characters, sizeof small.characters);
    take_building(&sprite, canvas, kind, level, tier);
    if (is_tower) {
        sprite.pens[1] = PEN(COLOUR_SILVER, COLOUR_MASONRY, 0);
    }
    return sprite;
}

struct pen health_bar(const struct canvas *canvas, const struct enemy_look *look,
                      uint32_t characters[], int32_t columns)
{
    /* In halves of a column, rounded up: whatever lives has some bar. */
    int32_t halves =
        int_saturate(((int64_t)look->hp * 2 * columns + look->max_hp - 1) / look->max_hp);
    for (int32_t i = 0; i < columns; i++) {
        static const uint32_t parts[2][3] = {{' ', '-', '='},
                                             {' ', UPPER_LEFT_QUADRANT, UPPER_HALF_BLOCK}};
        characters[i] = parts[canvas->utf8][int_clamp(halves - 2 * i, 0, 2)];
    }
    int64_t health_pct = (int64_t)look->hp * 100 / look->max_hp;
    enum colour ink = look->shielded                 ? COLOUR_CYAN
                      : health_pct <= BADLY_HURT_PCT ? COLOUR_RED
                      : health_pct <= HURT_PCT       ? COLOUR_GOLD
                                                     : COLOUR_FOREST;
    return PEN(ink, COLOUR_BLACK, 0);
}

struct large_sprite large_sprite_of_enemy(const struct canvas *canvas,
                                          const struct content *content,
                                          const struct enemy_look *look)
{
    const struct status_kind *status = enemy_shown_status(content, look);
    struct sprite small = sprite_of_enemy(canvas, content, look);
    struct large_sprite sprite = from_text("(  )", "    ", small.pen);
    uint32_t *body = sprite.characters[0];
    body[1] = body[2] = small.characters[0];
    take_picture(&sprite, canvas, ART_ENEMY, content->enemies[look->kind].label.id);
    if (canvas->colours == 0 && (status != NULL || look->shielded)) {
        body[0] = status != NULL ? (uint8_t)status->look.glyph[0] : '0';
    } else if (look->hidden) {
        body[0] = '?';
    }
    if (look->others > 0) {
        body[LARGE_COLUMNS - 2] = 'x';
        body[LARGE_COLUMNS - 1] = look->others < 9 ? (uint32_t)('1' + look->others) : '+';
    }
    sprite.pens[1] = health_bar(canvas, look, sprite.characters[1], LARGE_COLUMNS);
    return sprite;
}

struct large_sprite large_sprite_of_captain(const struct captain_look *look)
{
    struct sprite head = sprite_of_captain(look);
    const char *limbs = look->is_down ? "o--<" : look->is_striding ? "-/\\-" : "/||\\";
    struct large_sprite sprite = large_sprite_from_small(head);
    sprite.pens[1] = head.pen;
    for (int32_t i = 0; i < LARGE_COLUMNS; i++) {
        sprite.characters[1][i] = (uint8_t)limbs[i];
    }
    return sprite;
}

struct large_sprite large_sprite_of_chest(void)
{
    struct pen pen = sprite_of_chest().pen;
    return (struct large_sprite){{U"/==\\", U"|$$|"}, {pen, pen}};
}
