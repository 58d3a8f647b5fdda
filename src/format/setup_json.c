#include "format/setup_json.h"

#include "core/ruleset.h"

static const enum section prize_sections[] = {SECTION_BLOCKS, SECTION_TILES, SECTION_RELICS,
                                              SECTION_BUILDINGS};

static bool read_start(const struct json *object, struct purse *start, struct error *error)
{
    bool sound = json_expect_keys(object, resource_names, RESOURCE_COUNT, error);
    for (int32_t i = 0; sound && i < RESOURCE_COUNT; i++) {
        sound = json_to_i32(json_get(object, resource_names[i]), i == LIVES, INT32_MAX,
                            &start->amounts[i], error);
    }
    return sound;
}

static bool read_twists(const struct json *ids, struct setup *setup, struct error *error)
{
    if (!json_expect_array(ids, 0, MAX_GAME_TWISTS, error)) {
        return false;
    }
    setup->twist_count = ids != NULL ? 0 : setup->twist_count;
    JSON_FOR_EACH (id, ids) {
        if (!json_to_text(id, setup->twists[setup->twist_count++], ID_BYTES, error)) {
            return false;
        }
    }
    return true;
}

bool setup_json_read_choices(const struct json *object, struct setup *setup, struct error *error)
{
    int32_t mode = (int32_t)setup->mode;
    int32_t difficulty = (int32_t)setup->difficulty;
    int32_t world = (int32_t)setup->world;
    bool sound =
        json_to_choice(json_get(object, "mode"), mode_names, MODE_COUNT, &mode, error) &&
        json_to_u64(json_get(object, "seed"), &setup->seed, error) &&
        json_to_choice(json_get(object, "difficulty"), difficulty_names, DIFFICULTY_COUNT,
                       &difficulty, error) &&
        json_to_choice(json_get(object, "world"), world_names, WORLD_COUNT, &world, error) &&
        json_to_text(json_get(object, "commander"), setup->commander, ID_BYTES, error) &&
        json_to_i32(json_get(object, "rank"), 0, MAX_RANKS, &setup->rank, error) &&
        json_to_text(json_get(object, "island"), setup->island, ID_BYTES, error) &&
        read_twists(json_get(object, "twists"), setup, error) &&
        read_start(json_get(object, "start"), &setup->start, error);
    setup->mode = (enum mode)mode;
    setup->difficulty = (enum difficulty)difficulty;
    setup->world = (enum world)world;
    return sound;
}

bool setup_json_read_map(const struct json *value, const struct replay_library *library,
                         struct setup *setup, struct error *error)
{
    enum map_use use = map_use_in(setup->mode);
    if (value == NULL) {
        return true;
    }
    map_free(&setup->map);
    if (value->kind == JSON_OBJECT) {
        return map_read_json(value, use, &setup->map, error);
    }
    if (value->kind != JSON_STRING || library == NULL) {
        return json_mismatch(value, "a map's name, or {\"rows\": [...]}", error);
    }
    return library->load_map(library->context, value->text, use, &setup->map, error) ||
           json_fail(value, error, "%s", error->text);
}

bool setup_json_read_id(const struct json *id, const struct content *content, enum section section,
                        const char *noun, int32_t *index, struct error *error)
{
    if (id == NULL || !json_expect(id, JSON_STRING, error)) {
        return id == NULL;
    }
    *index = content_find(content, section, id->text);
    if (*index != NONE) {
        return true;
    }
    struct suggestion suggestion = {.typed = id->text};
    content_suggest_ids(content, 1U << section, &suggestion);
    return json_fail(id, error, "unknown %s \"%.40s\"%s", noun, id->text,
                     suggest_hint(&suggestion));
}

/* Of the buildings, only towers that are drafted are prizes. */
static int32_t find_prize(const struct content *content, enum section section, const char *id)
{
    int32_t index = content_find(content, section, id);
    bool is_building = index != NONE && section == SECTION_BUILDINGS;
    return is_building && content->buildings[index].draft_weight == 0 ? NONE : index;
}

/* The first id that the section lacks, or NULL once the offer holds them all. */
static const struct json *fill_offer(const struct json *ids, const struct content *content,
                                     enum section section, struct offer *offer)
{
    *offer = (struct offer){.section = section};
    JSON_FOR_EACH (id, ids) {
        int32_t index = id->kind == JSON_STRING ? find_prize(content, section, id->text) : NONE;
        if (index == NONE) {
            return id;
        }
        offer->choices[offer->count++] = index;
    }
    return NULL;
}

static bool refuse_prize(const struct json *id, const struct content *content, struct error *error)
{
    if (!json_expect(id, JSON_STRING, error)) {
        return false;
    }
    for (int32_t i = 0; i < COUNT_OF(prize_sections); i++) {
        if (find_prize(content, prize_sections[i], id->text) != NONE) {
            return json_fail(id, error,
                             "a draft offers Blocks, tiles, relics or towers, never a mixture");
        }
    }
    struct suggestion suggestion = {.typed = id->text};
    content_suggest_prizes(content, &suggestion);
    return json_fail(id, error, "unknown Block, tile, relic or drafted tower \"%.40s\"%s", id->text,
                     suggest_hint(&suggestion));
}

bool setup_json_read_offer(const struct json *ids, const struct content *content, enum mode mode,
                           struct offer *offer, struct error *error)
{
    if (!json_expect_array(ids, 1, MAX_CHOICES, error)) {
        return false;
    }
    const struct json *bad_id = ids->first;
    for (int32_t i = 0; i < COUNT_OF(prize_sections); i++) {
        const struct json *lacking = fill_offer(ids, content, prize_sections[i], offer);
        if (lacking == NULL) {
            return offer->section != SECTION_TILES || map_use_in(mode) == MAP_FOR_ROADS ||
                   json_fail(ids, error, "a tile can be placed only in tiles mode");
        }
        bad_id = offer->count > 0 ? lacking : bad_id;
    }
    return refuse_prize(bad_id, content, error);
}
