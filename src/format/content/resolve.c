#include "format/content/resolve.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "core/content/content.h"
#include "format/content/overlay.h"
#include "format/content/summon_loops.h"
#include "format/content/tables.h"

/* A key of the document. Two that are next to each other may fill one section of the content. */
struct part {
    const char *key;
    enum section section;
    int32_t limit; /* of the whole section */
    const struct schema *schema;
    bool holds_bosses;
};

/* A part comes after any whose fields, and not just whose ids, it looks at. */
static const struct part parts[] = {
    {"damage_kinds", SECTION_DAMAGE_KINDS, MAX_DAMAGE_KINDS, &damage_kind_schema, false},
    {"statuses", SECTION_STATUSES, MAX_STATUSES, &status_schema, false},
    {"towers", SECTION_BUILDINGS, MAX_BUILDING_KINDS, &tower_schema, false},
    {"buildings", SECTION_BUILDINGS, MAX_BUILDING_KINDS, &building_schema, false},
    {"enemies", SECTION_ENEMIES, MAX_ENEMY_KINDS, &enemy_schema, false},
    {"bosses", SECTION_ENEMIES, MAX_ENEMY_KINDS, &enemy_schema, true},
    {"traits", SECTION_TRAITS, MAX_TRAITS, &trait_schema, false},
    {"abilities", SECTION_ABILITIES, OVERLAY_MAX_MEMBERS, &ability_schema, false},
    {"trees", SECTION_TREES, MAX_TREES, &tree_schema, false},
    {"themes", SECTION_THEMES, MAX_THEMES, &theme_schema, false},
    {"blocks", SECTION_BLOCKS, MAX_PRIZES, &block_schema, false},
    {"tiles", SECTION_TILES, MAX_PRIZES, &tile_schema, false},
    {"relics", SECTION_RELICS, MAX_PRIZES, &relic_schema, false},
    {"sends", SECTION_SENDS, MAX_SENDS, &send_schema, false},
};

/* A section's array, whatever its type. */
struct game_list {
    void *items;
    size_t item_bytes;
};

bool content_check_sections(const struct json *layer, struct error *error)
{
    const char *keys[1 + COUNT_OF(parts)] = {"rules"};
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        keys[1 + i] = parts[i].key;
    }
    if (!json_expect_keys(layer, keys, COUNT_OF(keys), error)) {
        return false;
    }
    JSON_FOR_EACH (section, layer) {
        if (section->kind != JSON_NULL && section->kind != JSON_OBJECT) {
            return json_mismatch(section, "an object with an entry under each id", error);
        }
    }
    return true;
}

static bool count_entries(const struct json *document, int32_t totals[SECTION_COUNT],
                          struct error *error)
{
    for (const struct part *part = parts; part < parts + COUNT_OF(parts); part++) {
        JSON_FOR_EACH (entry, json_get(document, part->key)) {
            if (totals[part->section]++ == part->limit) {
                return json_fail(entry, error, "too many entries; the limit is %" PRId32,
                                 part->limit);
            }
        }
    }
    return true;
}

static void make_shelves(struct content *content, const int32_t totals[SECTION_COUNT],
                         struct game_list shelves[SECTION_COUNT])
{
#define SHELVE(section, array) \
    shelves[section] = (struct game_list){MEMORY_NEW(array, totals[section]), sizeof *(array)}
    SHELVE(SECTION_DAMAGE_KINDS, content->damage_kinds);
    SHELVE(SECTION_STATUSES, content->statuses);
    SHELVE(SECTION_BUILDINGS, content->buildings);
    SHELVE(SECTION_ENEMIES, content->enemies);
    SHELVE(SECTION_TRAITS, content->traits);
    SHELVE(SECTION_ABILITIES, content->abilities);
    SHELVE(SECTION_TREES, content->trees);
    SHELVE(SECTION_THEMES, content->themes);
    SHELVE(SECTION_BLOCKS, content->blocks);
    SHELVE(SECTION_TILES, content->tiles);
    SHELVE(SECTION_RELICS, content->relics);
    SHELVE(SECTION_SENDS, content->sends);
#undef SHELVE
}

static void *game_list_item(const struct game_list *list_kind, int32_t index)
{
    return (char *)list_kind->items + (size_t)index * list_kind->item_bytes;
}

static bool check_id_is_new(const struct schema_reader *reader, enum section own,
                            const struct json *entry)
{
    for (enum section section = 0; section < SECTION_COUNT; section++) {
        bool is_shared = section == own || (PRIZE_SECTIONS >> section & PRIZE_SECTIONS >> own & 1);
        int32_t index = is_shared ? content_find(reader->content, section, entry->key) : NONE;
        if (index != NONE) {
            const struct json *rival = reader->entries[section][index];
            return json_fail(entry, reader->error,
                             "duplicate id; it is also under \"%s\" at %s:%" PRId32,
                             rival->parent->key, rival->file, rival->line);
        }
    }
    return true;
}

/* After a failure. */
static bool go_on(const struct schema_reader *reader, bool *sound)
{
    *sound = false;
    return schema_goes_on(reader);
}

static bool name_entries(struct schema_reader *reader, const struct json *document,
                         const struct game_list shelves[SECTION_COUNT])
{
    struct content *content = reader->content;
    bool sound = true;
    for (const struct part *part = parts; part < parts + COUNT_OF(parts); part++) {
        JSON_FOR_EACH (entry, json_get(document, part->key)) {
            int32_t index = content->counts[part->section];
            bool is_named = label_from_key(entry, game_list_item(&shelves[part->section], index),
                                           reader->error) &&
                            check_id_is_new(reader, part->section, entry);
            if (!is_named && !go_on(reader, &sound)) {
                return false;
            }
            if (part->holds_bosses) {
                content->enemies[index].boss = true;
            }
            reader->entries[part->section][index] = entry;
            content->counts[part->section]++;
        }
    }
    return sound;
}

static bool read_entries(const struct schema_reader *reader, const struct json *document,
                         const struct game_list shelves[SECTION_COUNT])
{
    int32_t done[SECTION_COUNT] = {0};
    bool sound = true;
    for (const struct part *part = parts; part < parts + COUNT_OF(parts); part++) {
        JSON_FOR_EACH (entry, json_get(document, part->key)) {
            void *record = game_list_item(&shelves[part->section], done[part->section]++);
            schema_reset(part->schema, record);
            if (!schema_read(reader, part->schema, entry, record) && !go_on(reader, &sound)) {
                return false;
            }
        }
    }
    schema_reset(&rules_schema, &reader->content->rules);
    return schema_read(reader, &rules_schema, json_get(document, "rules"),
                       &reader->content->rules) &&
           sound;
}

static bool load(const struct json *document, struct content *content,
                 struct content_faults *faults, struct error *error)
{
    *content = (struct content){0};
    int32_t totals[SECTION_COUNT] = {0};
    if (!content_check_sections(document, error) || !count_entries(document, totals, error)) {
        return false;
    }
    if (json_get(document, "rules") == NULL) {
        return json_fail(document, error, "the content's section \"rules\" is missing");
    }
    struct game_list shelves[SECTION_COUNT];
    make_shelves(content, totals, shelves);
    struct schema_reader reader = {.content = content, .error = error, .faults = faults};
    for (int32_t section = 0; section < SECTION_COUNT; section++) {
        MEMORY_NEW(reader.entries[section], totals[section]);
    }
    bool sound = name_entries(&reader, document, shelves);
    if (sound || schema_goes_on(&reader)) {
        sound = read_entries(&reader, document, shelves) && sound && summon_loops_check(&reader);
    }
    for (int32_t section = 0; section < SECTION_COUNT; section++) {
        free(reader.entries[section]);
    }
    if (!sound) {
        content_free(content);
    }
    return sound;
}

bool content_load(const struct json *document, struct content *content, struct error *error)
{
    return load(document, content, NULL, error);
}

void content_list_faults(const struct json *document, bool lacks_entries, struct buffer *lines)
{
    struct error error;
    struct content content;
    struct content_faults faults = {.lacks_entries = lacks_entries};
    if (!load(document, &content, &faults, &error)) {
        schema_goes_on(&(struct schema_reader){.error = &error, .faults = &faults});
    }
    buffer_append_text(lines, buffer_text(&faults.lines));
    buffer_free(&faults.lines);
    content_free(&content);
}
