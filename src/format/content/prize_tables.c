/* What drafts offer: Blocks, tiles and relics. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "core/drafts/tiles.h"
#include "format/content/tables.h"

enum {
    TILE_LAST = TILE_SIDE - 1,
    TILE_MIDDLE = TILE_SIDE / 2,
    ALL_MODES = (1 << CONTENT_MODE_COUNT) - 1,
};

static bool add_block_row(const struct json *row, int32_t y, struct block *block,
                          struct error *error)
{
    if (row->kind != JSON_STRING || strlen(row->text) > MAX_BLOCK_CELLS ||
        row->text[strspn(row->text, "#Xx. ")] != '\0') {
        return json_mismatch(row, "up to 5 letters: # for a cell and . for a gap", error);
    }
    for (int32_t x = 0; row->text[x] != '\0'; x++) {
        if (strchr(". ", row->text[x]) != NULL) {
            continue;
        }
        if (block->cell_count == MAX_BLOCK_CELLS) {
            return json_fail(row, error, "too many cells; the limit is %d", MAX_BLOCK_CELLS);
        }
        block->cells[block->cell_count++] = (struct point){x, y};
    }
    return true;
}

static bool read_block_rows(const struct schema_reader *reader, const struct json *rows,
                            void *record)
{
    struct block *block = record;
    if (!json_expect_array(rows, 1, MAX_BLOCK_CELLS, reader->error)) {
        return false;
    }
    int32_t y = 0;
    JSON_FOR_EACH (row, rows) {
        if (!add_block_row(row, y++, block, reader->error)) {
            return false;
        }
    }
    struct point corner = block->cells[0];
    for (int32_t i = 0; i < block->cell_count; i++) {
        corner.x = int_min(corner.x, block->cells[i].x);
    }
    for (int32_t i = 0; i < block->cell_count; i++) {
        block->cells[i] = point_add(block->cells[i], (struct point){-corner.x, -corner.y});
    }
    return block->cell_count > 0 || json_fail(rows, reader->error, "no cell; expected a #");
}

static bool finish_block(const struct schema_reader *reader, const struct json *object,
                         void *record)
{
    const struct block *block = record;
    if (block->building == NONE) {
        return true;
    }
    const struct building_kind *building = &reader->content->buildings[block->building];
    if (building->level_count == 0) {
        return schema_fail_quietly(reader);
    }
    enum role role = building->role;
    return (role != ROLE_TOWER && role != ROLE_CAMP) ||
           json_mismatch(json_get(object, "building"), "a wall, a platform, works or a trap",
                         reader->error);
}

static const struct schema_field block_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {AT(block, building), REFERENCE(SECTION_BUILDINGS)},
    {"rows", CUSTOM(read_block_rows), REQUIRED},
    {AT(block, weight), WEIGHT, .fallback = 10},
};
const struct schema block_schema = SCHEMA(block_fields, finish_block);

static bool read_tile_row(const struct json *row, int32_t y, struct tile *tile, struct error *error)
{
    if (row->kind != JSON_STRING || strlen(row->text) != TILE_SIDE ||
        strspn(row->text, "=.#~TQCBtqcb") != TILE_SIDE) {
        return json_mismatch(row, "5 of the letters = . # ~ T Q C B", error);
    }
    for (int32_t x = 0; x < TILE_SIDE; x++) {
        char letter = text_upper(row->text[x]);
        bool is_on_edge = x == 0 || y == 0 || x == TILE_LAST || y == TILE_LAST;
        if (is_on_edge && letter == MAP_BASE) {
            return json_fail(row, error, "the base is on the tile's edge; expected it inside");
        }
        if (is_on_edge && letter == MAP_ROAD && x != TILE_MIDDLE && y != TILE_MIDDLE) {
            return json_fail(row, error,
                             "the road meets the edge in column %" PRId32
                             "; an exit must be at the centre of an edge",
                             x + 1);
        }
        tile->rows[y][x] = letter;
    }
    return true;
}

static bool read_tile_rows(const struct schema_reader *reader, const struct json *rows,
                           void *record)
{
    bool sound = json_expect_array(rows, TILE_SIDE, TILE_SIDE, reader->error);
    int32_t y = 0;
    for (const struct json *row = rows->first; sound && row != NULL; row = row->next) {
        sound = read_tile_row(row, y++, record, reader->error);
    }
    return sound;
}

/* The tile has a road. */
static bool roads_are_connected(const struct tile *tile)
{
    struct map map = map_new(TILE_SIDE, TILE_SIDE, MAP_GROUND);
    for (int32_t y = 0; y < TILE_SIDE; y++) {
        memcpy(&map.letters[y * TILE_SIDE], tile->rows[y], TILE_SIDE);
    }
    struct point start = {0, 0};
    map_find(&map, MAP_ROAD, &start);
    bool *reached = map_flood(&map, start, map_letter_is_road);
    bool are_connected = true;
    for (int32_t cell = 0; cell < TILE_SIDE * TILE_SIDE; cell++) {
        are_connected &= reached[cell] == map_letter_is_road(map.letters[cell]);
    }
    free(reached);
    map_free(&map);
    return are_connected;
}

static bool is_turn_of(const struct tile *tile, const struct tile *other, int32_t turns)
{
    for (int32_t cell = 0; cell < TILE_SIDE * TILE_SIDE; cell++) {
        struct point at = {cell % TILE_SIDE, cell / TILE_SIDE};
        if (tile_letter(tile, turns, at) != other->rows[at.y][at.x]) {
            return false;
        }
    }
    return true;
}

static bool check_tile_is_new(const struct schema_reader *reader, const struct json *rows,
                              const struct tile *tile)
{
    for (const struct tile *other = reader->content->tiles; other != tile; other++) {
        for (int32_t turns = 0; turns < DIRECTION_COUNT; turns++) {
            if (is_turn_of(tile, other, turns)) {
                return json_fail(rows, reader->error, "a duplicate of the tile \"%s\"%s",
                                 other->label.id, turns > 0 ? ", once turned" : "");
            }
        }
    }
    return true;
}

static bool finish_tile(const struct schema_reader *reader, const struct json *object, void *record)
{
    const struct tile *tile = record;
    const struct json *rows = json_get(object, "rows");
    int32_t exits = (tile->rows[0][TILE_MIDDLE] == MAP_ROAD) +
                    (tile->rows[TILE_LAST][TILE_MIDDLE] == MAP_ROAD) +
                    (tile->rows[TILE_MIDDLE][0] == MAP_ROAD) +
                    (tile->rows[TILE_MIDDLE][TILE_LAST] == MAP_ROAD);
    int32_t bases = 0;
    for (int32_t cell = 0; cell < TILE_SIDE * TILE_SIDE; cell++) {
        bases += tile->rows[cell / TILE_SIDE][cell % TILE_SIDE] == MAP_BASE;
    }
    if (tile->tier == 0 ? exits != 1 || bases != 1 : exits < 2 || bases != 0) {
        return json_fail(rows, reader->error, "exits: %" PRId32 ", bases: %" PRId32 "; expected %s",
                         exits, bases,
                         tile->tier == 0 ? "one of each in a starting tile"
                                         : "2 to 4 exits, and a base only in tier 0");
    }
    if (!roads_are_connected(tile)) {
        return json_fail(rows, reader->error, "the roads are not all connected");
    }
    return check_tile_is_new(reader, rows, tile);
}

static const struct schema_field tile_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {"rows", CUSTOM(read_tile_rows), REQUIRED},
    {AT(tile, tier), NUMBER(0, MAX_TILE_TIER), .fallback = 1},
    {AT(tile, relic), REFERENCE(SECTION_RELICS)},
};
const struct schema tile_schema = SCHEMA(tile_fields, finish_tile);

/* The keys that only some effects take, as bits and by name. */
enum {
    TAKES_AMOUNT = 1 << 0,
    TAKES_BUILDING = 1 << 1,
    TAKES_RESOURCE = 1 << 2,
    TAKES_STATUS = 1 << 3,
    TAKES_TICKS = 1 << 4,
    TAKES_WHEN = 1 << 5,
    ON_TOWERS = TAKES_BUILDING | TAKES_WHEN,
};

static const char *const effect_keys[] = {"amount", "building", "resource",
                                          "status", "ticks",    "when"};

static uint32_t effect_takes(enum effect_kind effect)
{
    switch (effect) {
    case EFFECT_PIERCE:
    case EFFECT_LOB:
    case EFFECT_REVEAL:
        return ON_TOWERS;
    case EFFECT_INFLICT:
        return ON_TOWERS | TAKES_AMOUNT | TAKES_STATUS | TAKES_TICKS;
    case EFFECT_COST:
        return TAKES_AMOUNT | TAKES_BUILDING;
    case EFFECT_UNLOCK:
        return TAKES_BUILDING;
    case EFFECT_STATUS_TIME:
    case EFFECT_STATUS_POWER:
    case EFFECT_CONTAGION:
        return TAKES_AMOUNT | TAKES_STATUS;
    case EFFECT_GRANT:
    case EFFECT_INCOME:
        return TAKES_AMOUNT | TAKES_RESOURCE;
    default:
        return effect < EFFECT_INFLICT ? ON_TOWERS | TAKES_AMOUNT : TAKES_AMOUNT;
    }
}

static bool finish_effect(const struct schema_reader *reader, const struct json *object,
                          void *record)
{
    const struct relic_effect *effect = record;
    if (effect->effect == EFFECT_UNLOCK && effect->building == NONE) {
        return json_fail(object, reader->error, "the effect \"unlock\" needs a \"building\"");
    }
    if (effect->effect == EFFECT_INFLICT &&
        (effect->status == NONE || effect->ticks == 0 || effect->amount < 0)) {
        return json_fail(object, reader->error,
                         "the effect \"inflict\" needs a \"status\", \"ticks\" above 0 and an "
                         "\"amount\" of 0 or more");
    }
    return schema_check_allowed(object, effect_keys, COUNT_OF(effect_keys),
                                effect_takes(effect->effect), "effect",
                                effect_kind_names[effect->effect], reader->error);
}

static const struct schema_field effect_fields[] = {
    {AT(relic_effect, effect), CHOICE(effect_kind_names), REQUIRED},
    {AT(relic_effect, amount), PERCENT(-MAX_CONTENT_PCT)},
    {AT(relic_effect, building), REFERENCE(SECTION_BUILDINGS)},
    {AT(relic_effect, status), REFERENCE(SECTION_STATUSES)},
    {AT(relic_effect, resource), CHOICE(resource_names)},
    {AT(relic_effect, ticks), TICKS(0)},
    {AT(relic_effect, when), CHOICE(tower_condition_names)},
};
static const struct schema effect_schema = SCHEMA(effect_fields, finish_effect);

static const struct schema_field relic_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {AT(relic, weight), WEIGHT, .fallback = 10},
    {AT(relic, from_wave), WAVE(0)},
    {AT(relic, modes), SET(CHOICE(content_mode_names)), .fallback = ALL_MODES},
    {AT(relic, uninvited), FLAG},
    {"effects", LIST(relic, effects, effect_count, 1, RECORD(effect_schema)), REQUIRED},
};
const struct schema relic_schema = SCHEMA(relic_fields, NULL);
