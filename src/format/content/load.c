#include "format/content/load.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "format/content/lineage.h"
#include "format/content/overlay.h"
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
struct shelf {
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
                         struct shelf shelves[SECTION_COUNT])
{
#define SHELVE(section, array) \
    shelves[section] = (struct shelf){MEMORY_NEW(array, totals[section]), sizeof *(array)}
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

static void *shelf_item(const struct shelf *shelf, int32_t index)
{
    return (char *)shelf->items + (size_t)index * shelf->item_bytes;
}

static bool is_prize(enum section section)
{
    return section == SECTION_BLOCKS || section == SECTION_TILES || section == SECTION_RELICS;
}

/* An offer lists ids without saying of what, so all prizes share theirs. */
static bool check_id_is_new(const struct loader *loader, enum section own, const struct json *entry)
{
    for (enum section section = 0; section < SECTION_COUNT; section++) {
        bool is_shared = section == own || (is_prize(section) && is_prize(own));
        int32_t index = is_shared ? content_find(loader->content, section, entry->key) : NONE;
        if (index != NONE) {
            const struct json *rival = loader->entries[section][index];
            return json_fail(entry, loader->error,
                             "duplicate id; it is also under \"%s\" at %s:%" PRId32,
                             rival->parent->key, rival->file, rival->line);
        }
    }
    return true;
}

static bool name_entries(struct loader *loader, const struct json *document,
                         const struct shelf shelves[SECTION_COUNT])
{
    struct content *content = loader->content;
    for (const struct part *part = parts; part < parts + COUNT_OF(parts); part++) {
        JSON_FOR_EACH (entry, json_get(document, part->key)) {
            int32_t index = content->counts[part->section];
            if (!label_from_key(entry, shelf_item(&shelves[part->section], index), loader->error) ||
                !check_id_is_new(loader, part->section, entry)) {
                return false;
            }
            if (part->holds_bosses) {
                content->enemies[index].boss = true;
            }
            loader->entries[part->section][index] = entry;
            content->counts[part->section]++;
        }
    }
    return true;
}

static bool read_entries(const struct loader *loader, const struct json *document,
                         const struct shelf shelves[SECTION_COUNT])
{
    int32_t done[SECTION_COUNT] = {0};
    for (const struct part *part = parts; part < parts + COUNT_OF(parts); part++) {
        JSON_FOR_EACH (entry, json_get(document, part->key)) {
            void *record = shelf_item(&shelves[part->section], done[part->section]++);
            schema_reset(part->schema, record);
            if (!schema_read(loader, part->schema, entry, record)) {
                return false;
            }
        }
    }
    return true;
}

bool content_load(const struct json *document, struct content *content, struct error *error)
{
    *content = (struct content){0};
    int32_t totals[SECTION_COUNT] = {0};
    if (!content_check_sections(document, error) || !json_require(document, "rules", error) ||
        !count_entries(document, totals, error)) {
        return false;
    }
    struct shelf shelves[SECTION_COUNT];
    make_shelves(content, totals, shelves);
    struct loader loader = {.content = content, .error = error};
    for (int32_t section = 0; section < SECTION_COUNT; section++) {
        MEMORY_NEW(loader.entries[section], totals[section]);
    }
    schema_reset(&rules_schema, &content->rules);

    bool sound =
        name_entries(&loader, document, shelves) && read_entries(&loader, document, shelves) &&
        schema_read(&loader, &rules_schema, json_get(document, "rules"), &content->rules) &&
        lineage_check(&loader);

    for (int32_t section = 0; section < SECTION_COUNT; section++) {
        free(loader.entries[section]);
    }
    if (!sound) {
        content_free(content);
        *content = (struct content){0};
    }
    return sound;
}
