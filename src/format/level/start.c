/* What a level starts with: its ground, and what the player holds, may build and is offered. */
#include "base/text.h"
#include "core/command.h"
#include "core/game.h"
#include "core/mapgen/island.h"
#include "format/level/parts.h"

static bool read_piece(const struct json *object, const struct content *content,
                       enum section section, struct level_piece *piece, struct error *error)
{
    static const char *const tile_keys[] = {"what", "at", "turn"};
    static const char *const building_keys[] = {"what", "at", "level"};
    bool is_tile = section == SECTION_TILES;
    int32_t level = 1;
    *piece = (struct level_piece){.section = section};
    bool sound =
        json_expect_keys(object, is_tile ? tile_keys : building_keys, COUNT_OF(tile_keys), error) &&
        json_require(object, "what", error) && json_require(object, "at", error) &&
        setup_json_read_id(json_get(object, "what"), content, section,
                           is_tile ? "tile" : "building", &piece->index, error) &&
        json_to_point(json_get(object, "at"), 0, MAX_BOARD_SIDE - 1, &piece->at, error) &&
        json_to_i32(json_get(object, "turn"), 0, DIRECTION_COUNT - 1, &piece->turn, error) &&
        (is_tile || json_to_i32(json_get(object, "level"), 1,
                                content->buildings[piece->index].level_count, &level, error));
    piece->tier = level - 1;
    return sound;
}

/* With no map, a first tile that is a starting tile is put on an empty sea. */
static bool lay_first_tile(const struct json *object, const struct level_piece *piece,
                           const struct content *content, struct setup *setup, struct error *error)
{
    struct point plots = island_sea_plots(setup->world);
    struct point plot = {piece->at.x / TILE_SIDE, piece->at.y / TILE_SIDE};
    if (piece->at.x % TILE_SIDE != 0 || piece->at.y % TILE_SIDE != 0 ||
        !point_inside(plot, plots.x, plots.y)) {
        return json_fail(json_get(object, "at"), error,
                         "expected the corner of a plot: multiples of %d, up to [%d, %d]",
                         TILE_SIDE, (plots.x - 1) * TILE_SIDE, (plots.y - 1) * TILE_SIDE);
    }
    setup->map = island_from_tile(plots, &content->tiles[piece->index], piece->turn, plot);
    return true;
}

/* `written` gets the JSON of each piece, for messages. */
static bool read_pieces(const struct json *list, const struct content *content,
                        enum section section, struct setup *setup, const struct json *written[],
                        struct error *error)
{
    struct level *level = setup->level;
    if (!json_expect_array(list, 0, MAX_LEVEL_PIECES - level->piece_count, error)) {
        return false;
    }
    JSON_FOR_EACH (object, list) {
        struct level_piece *piece = &level->pieces[level->piece_count];
        if (!read_piece(object, content, section, piece, error)) {
            return false;
        }
        if (section != SECTION_TILES || content->tiles[piece->index].tier > 0) {
            written[level->piece_count++] = object;
        } else if (object != list->first) {
            return json_fail(object, error, "a starting tile can only be the first of the tiles");
        } else if (setup->map.letters != NULL) {
            return json_fail(object, error,
                             "a starting tile takes the place of a \"map\"; remove one of the two");
        } else if (!lay_first_tile(object, piece, content, setup, error)) {
            return false;
        }
    }
    return true;
}

bool level_read_ground(const struct json *object, const struct content *content,
                       const struct replay_library *library, struct setup *setup,
                       struct error *error)
{
    const struct json *written[MAX_LEVEL_PIECES];
    const struct json *tiles = json_get(object, "tiles");
    if (tiles != NULL && map_use_in(setup->mode) != MAP_FOR_ROADS) {
        return json_fail(tiles, error, "a tile can be placed only in tiles mode");
    }
    if (!setup_json_read_map(json_get(object, "map"), library, setup, error) ||
        !read_pieces(tiles, content, SECTION_TILES, setup, written, error) ||
        !read_pieces(json_get(object, "built"), content, SECTION_BUILDINGS, setup, written,
                     error)) {
        return false;
    }
    if (!game_prepare(setup, content, error)) {
        return json_fail(object, error, "%s", error->text);
    }
    int32_t piece = 0;
    enum refusal refusal = game_check_pieces(setup, content, &piece);
    return refusal == REFUSAL_NONE ||
           json_fail(written[piece], error, "cannot be placed: %s", refusal_explain(refusal));
}

/* A list of the only towers, or of the only other buildings, that may be built. */
static bool read_open_kinds(const struct json *list, const struct content *content, bool are_towers,
                            struct level *level, struct error *error)
{
    if (!json_expect_array(list, 0, MAX_BUILDING_KINDS - level->open_count, error)) {
        return false;
    }
    for (int32_t kind = 0; list != NULL && kind < content->counts[SECTION_BUILDINGS]; kind++) {
        level->is_limited[kind] |= (content->buildings[kind].role == ROLE_TOWER) == are_towers;
    }
    JSON_FOR_EACH (id, list) {
        int32_t *kind = &level->open_kinds[level->open_count++];
        if (!setup_json_read_id(id, content, SECTION_BUILDINGS, are_towers ? "tower" : "building",
                                kind, error)) {
            return false;
        }
        const struct building_kind *building = &content->buildings[*kind];
        if ((building->role == ROLE_TOWER) != are_towers) {
            return json_fail(id, error, "\"%s\" is %s tower; list it under \"%s\"", id->text,
                             are_towers ? "no" : "a", are_towers ? "buildings" : "towers");
        }
        if (building_is_square(building) || building->block_only) {
            return json_fail(id, error,
                             "\"%s\" comes only with a Block or a tile, or under \"built\"",
                             id->text);
        }
    }
    return true;
}

static bool read_blocks(const struct json *list, const struct content *content, struct level *level,
                        struct error *error)
{
    if (!json_expect_array(list, 0, MAX_PRIZES, error)) {
        return false;
    }
    for (int32_t block = 0; block < content->counts[SECTION_BLOCKS]; block++) {
        level->is_block_barred[block] = list != NULL;
    }
    JSON_FOR_EACH (id, list) {
        int32_t block = NONE;
        if (!setup_json_read_id(id, content, SECTION_BLOCKS, "Block", &block, error)) {
            return false;
        }
        level->is_block_barred[block] = false;
    }
    return true;
}

static bool read_relics(const struct json *list, const struct content *content, struct level *level,
                        struct error *error)
{
    bool sound = json_expect_array(list, 0, MAX_LEVEL_RELICS, error);
    JSON_FOR_EACH (id, list) {
        sound = sound && setup_json_read_id(id, content, SECTION_RELICS, "relic",
                                            &level->relics[level->relic_count++], error);
    }
    return sound;
}

static bool read_forbidden(const struct json *list, struct level *level, struct error *error)
{
    static const enum command_kind kinds[] = {COMMAND_BUILD,  COMMAND_SELL, COMMAND_UPGRADE,
                                              COMMAND_TARGET, COMMAND_UNDO, COMMAND_UNLOCK,
                                              COMMAND_NODE,   COMMAND_TRADE};
    const char *names[COUNT_OF(kinds)];
    for (int32_t i = 0; i < COUNT_OF(kinds); i++) {
        names[i] = command_types[kinds[i]].name;
    }
    bool sound = json_expect_array(list, 0, COUNT_OF(kinds), error);
    JSON_FOR_EACH (name, list) {
        int32_t choice = 0;
        sound = sound && json_to_choice(name, names, COUNT_OF(names), &choice, error);
        level->forbidden_commands |= UINT32_C(1) << kinds[choice];
    }
    return sound;
}

/* `earliest` is when the draft before it comes. */
static bool read_draft(const struct json *object, const struct content *content, enum mode mode,
                       int32_t earliest, struct listed_draft *draft, struct error *error)
{
    static const char *const keys[] = {"after", "offer", "of"};
    static const char *const names[] = {"blocks", "tiles", "relics", "towers"};
    static const enum section sections[] = {SECTION_BLOCKS, SECTION_TILES, SECTION_RELICS,
                                            SECTION_BUILDINGS};
    const struct json *offer = json_get(object, "offer");
    const struct json *of = json_get(object, "of");
    int32_t choice = 0;
    if (!json_expect_keys(object, keys, COUNT_OF(keys), error) ||
        !json_require(object, "after", error) ||
        !json_to_i32(json_get(object, "after"), 0, MAX_WAVE - 1, &draft->after_waves, error) ||
        !json_to_choice(of, names, COUNT_OF(names), &choice, error)) {
        return false;
    }
    if (draft->after_waves < earliest) {
        return json_fail(json_get(object, "after"), error,
                         "list the drafts in the order they come");
    }
    if ((offer == NULL) == (of == NULL)) {
        return json_fail(object, error, "expected either \"offer\" or \"of\"");
    }
    draft->offer.section = sections[choice];
    if (offer != NULL) {
        return setup_json_read_offer(offer, content, mode, &draft->offer, error);
    }
    return sections[choice] != SECTION_TILES || map_use_in(mode) == MAP_FOR_ROADS ||
           json_fail(of, error, "a tile can be placed only in tiles mode");
}

static bool read_drafts(const struct json *list, const struct content *content, struct setup *setup,
                        struct error *error)
{
    struct level *level = setup->level;
    int32_t earliest = 0;
    level->has_usual_drafts = json_is(list, JSON_STRING) && text_same(list->text, "usual");
    if (list == NULL || level->has_usual_drafts) {
        return true;
    }
    if (list->kind != JSON_ARRAY) {
        return json_mismatch(list, "a list of drafts, or \"usual\"", error);
    }
    if (!json_expect_array(list, 0, MAX_LISTED_DRAFTS, error)) {
        return false;
    }
    JSON_FOR_EACH (object, list) {
        struct listed_draft *draft = &level->drafts[level->draft_count++];
        if (!read_draft(object, content, setup->mode, earliest, draft, error)) {
            return false;
        }
        earliest = draft->after_waves;
    }
    return true;
}

bool level_read_allowed(const struct json *object, const struct content *content,
                        struct setup *setup, struct error *error)
{
    struct level *level = setup->level;
    return read_open_kinds(json_get(object, "towers"), content, true, level, error) &&
           read_open_kinds(json_get(object, "buildings"), content, false, level, error) &&
           read_blocks(json_get(object, "blocks"), content, level, error) &&
           read_relics(json_get(object, "relics"), content, level, error) &&
           read_forbidden(json_get(object, "forbid"), level, error) &&
           json_to_bool(json_get(object, "build_first"), &level->builds_first, error) &&
           read_drafts(json_get(object, "drafts"), content, setup, error);
}
