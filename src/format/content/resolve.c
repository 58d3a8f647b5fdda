#include "format/content/resolve.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "core/content/content.h"
#include "format/content/overlay.h"
#include "format/content/tables.h"

/* A key of the document. Two that are next to each other may fill one section of the content. */
struct document_part {
    const char *key;
    enum section section;
    int32_t limit; /* of the whole section */
    const struct schema *schema;
    bool holds_bosses;
    enum revision since;
};

/* In the order of reading: a part comes after any whose fields, and not just ids, it looks at. */
static const struct document_part parts[] = {
    {"damage_kinds", SECTION_DAMAGE_KINDS, MAX_DAMAGE_KINDS, .schema = &damage_kind_schema},
    {"statuses", SECTION_STATUSES, MAX_STATUSES, .schema = &status_schema},
    {"towers", SECTION_BUILDINGS, MAX_BUILDING_KINDS, .schema = &tower_schema},
    {"buildings", SECTION_BUILDINGS, MAX_BUILDING_KINDS, .schema = &building_schema},
    {"enemies", SECTION_ENEMIES, MAX_ENEMY_KINDS, .schema = &enemy_schema},
    {"bosses", SECTION_ENEMIES, MAX_ENEMY_KINDS, .schema = &enemy_schema, .holds_bosses = true},
    {"traits", SECTION_TRAITS, MAX_TRAITS, .schema = &trait_schema},
    {"abilities", SECTION_ABILITIES, OVERLAY_MAX_MEMBERS, .schema = &ability_schema},
    {"trees", SECTION_TREES, MAX_TREES, .schema = &tree_schema},
    {"themes", SECTION_THEMES, MAX_THEMES, .schema = &theme_schema},
    {"blocks", SECTION_BLOCKS, MAX_PRIZES, .schema = &block_schema},
    {"tiles", SECTION_TILES, MAX_PRIZES, .schema = &tile_schema},
    {"relics", SECTION_RELICS, MAX_PRIZES, .schema = &relic_schema},
    {"sends", SECTION_SENDS, MAX_SENDS, .schema = &send_schema},
    {"families", SECTION_FAMILIES, MAX_FAMILIES, &family_schema, .since = REVISION_RELIC_FAMILIES},
    {"market", SECTION_MARKET, MAX_TRADES, &trade_schema, .since = REVISION_MARKET},
    {"commanders", SECTION_COMMANDERS, MAX_COMMANDERS, &commander_schema,
     .since = REVISION_COMMANDERS},
    {"ranks", SECTION_RANKS, MAX_RANKS, &rank_schema, .since = REVISION_COMMANDERS},
    {"islands", SECTION_ISLANDS, MAX_ISLANDS, &island_schema, .since = REVISION_ISLANDS},
    {"twists", SECTION_TWISTS, MAX_TWISTS, &twist_schema, .since = REVISION_DAILY},
};

/* A section's array, whatever its type. */
struct section_array {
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

/* Names the keys that share the limit, and not the entry, which is only the last of too many. */
static bool refuse_count(const struct json *entry, const struct document_part *full,
                         struct error *error)
{
    struct buffer keys = {0};
    for (const struct document_part *part = parts; part < parts + COUNT_OF(parts); part++) {
        if (part->section == full->section) {
            buffer_printf(&keys, "%s%s", keys.length > 0 ? " and " : "", part->key);
        }
    }
    error_format_at(error, entry->file, entry->line, "%s: too many entries; the limit is %" PRId32,
                    buffer_text(&keys), full->limit);
    buffer_free(&keys);
    return false;
}

static bool count_entries(const struct json *document, int32_t totals[SECTION_COUNT],
                          struct error *error)
{
    for (const struct document_part *part = parts; part < parts + COUNT_OF(parts); part++) {
        JSON_FOR_EACH (entry, json_get(document, part->key)) {
            if (totals[part->section]++ == part->limit) {
                return refuse_count(entry, part, error);
            }
        }
    }
    return true;
}

static void allocate_sections(struct content *content, const int32_t totals[SECTION_COUNT],
                              struct section_array arrays[SECTION_COUNT])
{
#define ALLOCATE(section, array) \
    arrays[section] = (struct section_array){MEMORY_NEW(array, totals[section]), sizeof *(array)}
    ALLOCATE(SECTION_DAMAGE_KINDS, content->damage_kinds);
    ALLOCATE(SECTION_STATUSES, content->statuses);
    ALLOCATE(SECTION_BUILDINGS, content->buildings);
    ALLOCATE(SECTION_ENEMIES, content->enemies);
    ALLOCATE(SECTION_TRAITS, content->traits);
    ALLOCATE(SECTION_ABILITIES, content->abilities);
    ALLOCATE(SECTION_TREES, content->trees);
    ALLOCATE(SECTION_THEMES, content->themes);
    ALLOCATE(SECTION_BLOCKS, content->blocks);
    ALLOCATE(SECTION_TILES, content->tiles);
    ALLOCATE(SECTION_RELICS, content->relics);
    ALLOCATE(SECTION_SENDS, content->sends);
    ALLOCATE(SECTION_FAMILIES, content->families);
    ALLOCATE(SECTION_MARKET, content->trades);
    ALLOCATE(SECTION_COMMANDERS, content->commanders);
    ALLOCATE(SECTION_RANKS, content->ranks);
    ALLOCATE(SECTION_ISLANDS, content->islands);
    ALLOCATE(SECTION_TWISTS, content->twists);
#undef ALLOCATE
}

static void *section_array_item(const struct section_array *array, int32_t index)
{
    return (char *)array->items + (size_t)index * array->item_bytes;
}

static bool check_id_is_new(const struct schema_reader *reader, enum section own,
                            const struct json *entry)
{
    for (enum section section = 0; section < SECTION_COUNT; section++) {
        bool is_shared = section == own || (PRIZE_SECTIONS >> section & PRIZE_SECTIONS >> own & 1);
        int32_t index = is_shared ? content_find(reader->content, section, entry->key) : NONE;
        if (index != NONE) {
            const struct json *earlier = reader->entries[section][index];
            return json_fail(entry, reader->error,
                             "duplicate id; it is also under \"%s\" at %s:%" PRId32,
                             earlier->parent->key, earlier->file, earlier->line);
        }
    }
    return true;
}

/* Notes a failure in `sound`, and returns whether to look for more faults. */
static bool note_failure(const struct schema_reader *reader, bool *sound)
{
    *sound = false;
    return schema_note_fault(reader);
}

static bool name_entries(struct schema_reader *reader, const struct json *document,
                         const struct section_array arrays[SECTION_COUNT])
{
    struct content *content = reader->content;
    bool sound = true;
    for (const struct document_part *part = parts; part < parts + COUNT_OF(parts); part++) {
        const struct json *entries = json_get(document, part->key);
        if (entries != NULL && !schema_check_revision(reader, entries, "section", part->since) &&
            !note_failure(reader, &sound)) {
            return false;
        }
        JSON_FOR_EACH (entry, entries) {
            int32_t index = content->counts[part->section];
            bool is_named = label_from_key(entry, section_array_item(&arrays[part->section], index),
                                           reader->error) &&
                            check_id_is_new(reader, part->section, entry);
            if (!is_named && !note_failure(reader, &sound)) {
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
                         const struct section_array arrays[SECTION_COUNT])
{
    int32_t done[SECTION_COUNT] = {0};
    bool sound = true;
    for (const struct document_part *part = parts; part < parts + COUNT_OF(parts); part++) {
        JSON_FOR_EACH (entry, json_get(document, part->key)) {
            void *record = section_array_item(&arrays[part->section], done[part->section]++);
            schema_reset(part->schema, record);
            if (!schema_read(reader, part->schema, entry, record) &&
                !note_failure(reader, &sound)) {
                return false;
            }
        }
    }
    schema_reset(&rules_schema, &reader->content->rules);
    return schema_read(reader, &rules_schema, json_get(document, "rules"),
                       &reader->content->rules) &&
           sound;
}

enum summon_visit {
    VISIT_NOT_YET,
    VISIT_UNDER_WAY,
    VISIT_DONE,
};

/* A depth-first search. To meet an enemy whose visit is still under way is to find a cycle. */
static bool visit_offspring(const struct schema_reader *reader, int32_t enemy,
                            enum summon_visit visits[])
{
    const struct content *content = reader->content;
    int32_t tree = content->enemies[enemy].tree;
    visits[enemy] = VISIT_UNDER_WAY;
    for (int32_t i = 0; tree != NONE && i < content->trees[tree].node_count; i++) {
        const struct tree_node *node = &content->trees[tree].nodes[i];
        int32_t child = node->kind == NODE_ABILITY ? content->abilities[node->value].enemy : NONE;
        if (child == NONE || visits[child] == VISIT_DONE) {
            continue;
        }
        if (visits[child] == VISIT_UNDER_WAY) {
            return json_fail(json_get(reader->entries[SECTION_ABILITIES][node->value], "enemy"),
                             reader->error,
                             "\"%s\" would bring more of its own kind without end; expected "
                             "another enemy",
                             content->enemies[child].label.id);
        }
        if (!visit_offspring(reader, child, visits)) {
            return false;
        }
    }
    visits[enemy] = VISIT_DONE;
    return true;
}

/* Every wave must end, so no enemy may summon or split into its own kind, however indirectly. */
static bool check_summon_loops(const struct schema_reader *reader)
{
    enum summon_visit visits[MAX_ENEMY_KINDS] = {VISIT_NOT_YET};
    for (int32_t enemy = 0; enemy < reader->content->counts[SECTION_ENEMIES]; enemy++) {
        if (visits[enemy] == VISIT_NOT_YET && !visit_offspring(reader, enemy, visits)) {
            return false;
        }
    }
    return true;
}

static bool load(const struct json *document, int32_t revision, struct content *content,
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
    struct section_array arrays[SECTION_COUNT];
    allocate_sections(content, totals, arrays);
    struct schema_reader reader = {
        .content = content, .revision = revision, .error = error, .faults = faults};
    for (int32_t section = 0; section < SECTION_COUNT; section++) {
        MEMORY_NEW(reader.entries[section], totals[section]);
    }
    bool sound = name_entries(&reader, document, arrays);
    if (sound || schema_note_fault(&reader)) {
        sound = read_entries(&reader, document, arrays) && sound && check_summon_loops(&reader);
    }
    for (int32_t section = 0; section < SECTION_COUNT; section++) {
        free(reader.entries[section]);
    }
    if (!sound) {
        content_free(content);
    }
    return sound;
}

bool content_load(const struct json *document, int32_t revision, struct content *content,
                  struct error *error)
{
    return load(document, revision, content, NULL, error);
}

void content_list_faults(const struct json *document, int32_t revision, bool lacks_entries,
                         struct buffer *lines)
{
    struct error error;
    struct content content;
    struct content_faults faults = {.lacks_entries = lacks_entries};
    if (!load(document, revision, &content, &faults, &error)) {
        schema_note_fault(&(struct schema_reader){.error = &error, .faults = &faults});
    }
    buffer_append_text(lines, buffer_text(&faults.lines));
    buffer_free(&faults.lines);
    content_free(&content);
}
