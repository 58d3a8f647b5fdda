/* What drafts offer: Blocks, tiles and relics. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "core/drafts/tiles.h"
#include "format/content/tables.h"

enum {
    ORIGINAL_BLOCK_CELLS = 5,
    TILE_LAST = TILE_SIDE - 1,
    TILE_MIDDLE = TILE_SIDE / 2,
};

static const char tile_row_help[] = "5 of the letters = . # ~ T Q C B, or of squares";

static bool add_block_row(const struct schema_reader *reader, const struct json *row, int32_t y,
                          struct block *block)
{
    struct error *error = reader->error;
    int32_t limit =
        revision_has(reader->revision, REVISION_BLOCKS) ? MAX_BLOCK_CELLS : ORIGINAL_BLOCK_CELLS;
    if (row->kind != JSON_STRING || strlen(row->text) > MAX_BLOCK_SIDE ||
        row->text[strspn(row->text, "#Xx. ")] != '\0') {
        return json_mismatch(row, "up to 5 letters: # for a cell and . for a gap", error);
    }
    for (int32_t x = 0; row->text[x] != '\0'; x++) {
        if (strchr(". ", row->text[x]) != NULL) {
            continue;
        }
        if (block->cell_count == limit) {
            return json_fail(row, error, "too many cells; the limit is %" PRId32, limit);
        }
        block->cells[block->cell_count++] = (struct point){x, y};
    }
    return true;
}

static bool read_block_rows(const struct schema_reader *reader, const struct json *rows,
                            void *record)
{
    struct block *block = record;
    if (!json_expect_array(rows, 1, MAX_BLOCK_SIDE, reader->error)) {
        return false;
    }
    int32_t y = 0;
    JSON_FOR_EACH (row, rows) {
        if (!add_block_row(reader, row, y++, block)) {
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
    if (building_is_square(building)) {
        return json_fail(json_get(object, "building"), reader->error,
                         "\"%s\" has a letter, and so comes only with tiles", building->label.id);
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

static int32_t find_square(const struct content *content, char letter)
{
    for (int32_t kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
        if (content->buildings[kind].letter[0] == letter) {
            return kind;
        }
    }
    return NONE;
}

/*
 * Besides an exit, a road may use the cell of an edge that is next clockwise from its centre. That
 * cell always faces one of a neighbour where no road can be, so roads meet only at exits.
 */
static bool check_edge_road(const struct schema_reader *reader, const struct json *row,
                            struct point at)
{
    bool is_exit = at.x == TILE_MIDDLE || at.y == TILE_MIDDLE;
    int32_t along = at.y == 0           ? at.x
                    : at.x == TILE_LAST ? at.y
                    : at.y == TILE_LAST ? TILE_LAST - at.x
                                        : TILE_LAST - at.y;
    bool has_verges = revision_has(reader->revision, REVISION_TILES);
    return is_exit || (has_verges && along == TILE_MIDDLE + 1) ||
           json_fail(row, reader->error,
                     "the road meets the edge in column %" PRId32
                     "; an exit must be at the centre of an edge%s",
                     at.x + 1, has_verges ? ", and other road one cell clockwise from that" : "");
}

static bool read_tile_cell(const struct schema_reader *reader, const struct json *row,
                           struct point at, struct tile *tile)
{
    char letter = text_upper(row->text[at.x]);
    int32_t square = find_square(reader->content, letter);
    bool is_on_edge = at.x == 0 || at.y == 0 || at.x == TILE_LAST || at.y == TILE_LAST;
    if (square != NONE) {
        letter = reader->content->buildings[square].role == ROLE_TRAP ? MAP_ROAD : MAP_GROUND;
    } else if (strchr(tile_letters, letter) == NULL) {
        return json_mismatch(row, tile_row_help, reader->error);
    }
    tile->rows[at.y][at.x] = letter;
    tile->squares[at.y][at.x] = (int16_t)square;
    if (is_on_edge && letter == MAP_BASE) {
        return json_fail(row, reader->error, "the base is on the tile's edge; expected it inside");
    }
    if (!is_on_edge || letter != MAP_ROAD) {
        return true;
    }
    if (square != NONE && (at.x == TILE_MIDDLE || at.y == TILE_MIDDLE)) {
        return json_fail(row, reader->error, "a square is on an exit; expected = there");
    }
    return check_edge_road(reader, row, at);
}

static bool read_tile_row(const struct schema_reader *reader, const struct json *row, int32_t y,
                          struct tile *tile)
{
    bool sound = (row->kind == JSON_STRING && strlen(row->text) == TILE_SIDE) ||
                 json_mismatch(row, tile_row_help, reader->error);
    for (int32_t x = 0; sound && x < TILE_SIDE; x++) {
        sound = read_tile_cell(reader, row, (struct point){x, y}, tile);
    }
    return sound;
}

static bool read_tile_rows(const struct schema_reader *reader, const struct json *rows,
                           void *record)
{
    bool sound = json_expect_array(rows, TILE_SIDE, TILE_SIDE, reader->error);
    int32_t y = 0;
    for (const struct json *row = rows->first; sound && row != NULL; row = row->next) {
        sound = read_tile_row(reader, row, y++, record);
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
        if (tile_letter(tile, turns, at) != other->rows[at.y][at.x] ||
            tile_square(tile, turns, at) != other->squares[at.y][at.x]) {
            return false;
        }
    }
    return true;
}

static bool check_tile_is_new(const struct schema_reader *reader, const struct json *rows,
                              const struct tile *tile)
{
    for (const struct tile *other = reader->content->tiles; other != tile; other++) {
        for (int32_t turns = 0; other->shape == tile->shape && turns < DIRECTION_COUNT; turns++) {
            if (is_turn_of(tile, other, turns)) {
                return json_fail(rows, reader->error, "a duplicate of the tile \"%s\"%s",
                                 other->label.id, turns > 0 ? ", once turned" : "");
            }
        }
    }
    return true;
}

/* The least, over its four turns, of a mask with a bit for each cell of road. */
static uint32_t shape_of(const struct tile *tile)
{
    uint32_t least = UINT32_MAX;
    for (int32_t turn = 0; turn < DIRECTION_COUNT; turn++) {
        uint32_t mask = 0;
        for (int32_t cell = 0; cell < TILE_SIDE * TILE_SIDE; cell++) {
            struct point at = {cell % TILE_SIDE, cell / TILE_SIDE};
            mask |= (uint32_t)map_letter_is_road(tile_letter(tile, turn, at)) << cell;
        }
        least = mask < least ? mask : least;
    }
    return least;
}

static bool finish_tile(const struct schema_reader *reader, const struct json *object, void *record)
{
    struct tile *tile = record;
    const struct json *rows = json_get(object, "rows");
    int32_t exits = (tile->rows[0][TILE_MIDDLE] == MAP_ROAD) +
                    (tile->rows[TILE_LAST][TILE_MIDDLE] == MAP_ROAD) +
                    (tile->rows[TILE_MIDDLE][0] == MAP_ROAD) +
                    (tile->rows[TILE_MIDDLE][TILE_LAST] == MAP_ROAD);
    int32_t bases = 0;
    int32_t squares = 0;
    for (int32_t cell = 0; cell < TILE_SIDE * TILE_SIDE; cell++) {
        bases += tile->rows[cell / TILE_SIDE][cell % TILE_SIDE] == MAP_BASE;
        squares += tile->squares[cell / TILE_SIDE][cell % TILE_SIDE] != NONE;
    }
    tile->shape = shape_of(tile);
    if (tile->tier == 0 && squares > 0) {
        return json_fail(rows, reader->error, "a starting tile can have no squares");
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

static const struct schema_field relic_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {AT(relic, weight), WEIGHT, .fallback = 10},
    {AT(relic, from_wave), WAVE(0)},
    {AT(relic, modes), SET(CHOICE(content_mode_names)), .fallback = ALL_MODES},
    {AT(relic, uninvited), FLAG},
    {AT(relic, rare), FLAG, .since = REVISION_RELIC_FAMILIES},
    {AT(relic, family), REFERENCE(SECTION_FAMILIES), .since = REVISION_RELIC_FAMILIES},
    {"needs", LIST(relic, needs, need_count, 0, REFERENCE(SECTION_BUILDINGS), REQUIRED),
     .since = REVISION_RELIC_FAMILIES},
    {EFFECTS(relic, effects, 1), REQUIRED},
};
const struct schema relic_schema = SCHEMA(relic_fields, NULL);
