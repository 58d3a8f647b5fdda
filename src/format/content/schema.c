#include "format/content/schema.h"

#include <assert.h>
#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "core/content/content.h"

enum {
    MAX_FIELDS = 32,
    MAX_LISTED_FAULTS = 1000,
};

static const char no_entry[] = "none";

static_assert(sizeof(enum hue) == sizeof(int32_t), "a choice is stored as an int32_t");

/* Each enclosing record, and each tree that includes a subtree, reports the same error again. */
bool schema_note_fault(const struct schema_reader *reader)
{
    struct content_faults *faults = reader->faults;
    if (faults == NULL || faults->count == MAX_LISTED_FAULTS) {
        return false;
    }
    if (strstr(buffer_text(&faults->lines), reader->error->text) == NULL) {
        buffer_printf(&faults->lines, "%s\n", reader->error->text);
        faults->count++;
    }
    return true;
}

bool schema_fail_quietly(const struct schema_reader *reader)
{
    *reader->error = (struct error){""};
    return false;
}

/* Uses memcpy, since the place may be an enum or a mask. */
static void store(void *place, int32_t number)
{
    memcpy(place, &number, sizeof number);
}

static void *offset_by(void *place, size_t bytes)
{
    return (char *)place + bytes;
}

static void field_reset(const struct schema_field *field, void *place)
{
    switch (field->type) {
    case FIELD_NUMBER:
    case FIELD_CHOICE:
    case FIELD_REFERENCE:
    case FIELD_SET:
        store(place, field->fallback);
        break;
    case FIELD_FLAG:
        *(bool *)place = field->fallback != 0;
        break;
    case FIELD_RECORD:
        schema_reset(field->schema, place);
        break;
    case FIELD_KEYED:
        for (int32_t i = 0; i < field->high; i++) {
            field_reset(field->item, offset_by(place, (size_t)i * field->bytes));
        }
        break;
    case FIELD_TEXT:
    case FIELD_LIST:
    case FIELD_CUSTOM:
        break;
    }
}

void schema_reset(const struct schema *schema, void *record)
{
    for (int32_t i = 0; i < schema->count; i++) {
        field_reset(&schema->fields[i], offset_by(record, schema->fields[i].offset));
    }
}

static bool read_reference(const struct schema_reader *reader, const struct schema_field *field,
                           const struct json *value, int32_t *index)
{
    static const char *const nouns[SECTION_COUNT] = {
        [SECTION_DAMAGE_KINDS] = "damage kind",
        [SECTION_STATUSES] = "status",
        [SECTION_BUILDINGS] = "tower or building",
        [SECTION_ENEMIES] = "enemy",
        [SECTION_TRAITS] = "trait",
        [SECTION_ABILITIES] = "ability",
        [SECTION_TREES] = "tree",
        [SECTION_THEMES] = "theme",
        [SECTION_BLOCKS] = "Block",
        [SECTION_TILES] = "tile",
        [SECTION_RELICS] = "relic",
        [SECTION_SENDS] = "send",
        [SECTION_FAMILIES] = "family",
        [SECTION_MARKET] = "trade",
        [SECTION_COMMANDERS] = "commander",
        [SECTION_RANKS] = "rank",
        [SECTION_ISLANDS] = "island",
        [SECTION_TWISTS] = "twist",
    };
    if (!json_expect(value, JSON_STRING, reader->error)) {
        return false;
    }
    *index = content_find(reader->content, field->section, value->text);
    if (*index != NONE || (!field->required && text_same(value->text, no_entry))) {
        return true;
    }
    if (reader->faults != NULL && reader->faults->lacks_entries) {
        return schema_fail_quietly(reader);
    }
    struct suggestion suggestion = {.typed = value->text};
    content_suggest_ids(reader->content, 1U << field->section, &suggestion);
    return json_fail(value, reader->error, "unknown %s \"%.40s\"%s", nouns[field->section],
                     value->text, suggest_hint(&suggestion));
}

static bool read_set(const struct schema_reader *reader, const struct schema_field *field,
                     const struct json *list, uint32_t *mask)
{
    if (!json_expect(list, JSON_ARRAY, reader->error)) {
        return false;
    }
    *mask = 0;
    JSON_FOR_EACH (item, list) {
        int32_t bit = 0;
        if (!schema_read_field(reader, field->item, item, &bit)) {
            return false;
        }
        assert(bit >= 0 && bit < 32);
        *mask |= UINT32_C(1) << bit;
    }
    return true;
}

static bool read_list(const struct schema_reader *reader, const struct schema_field *field,
                      const struct json *list, void *place)
{
    if (!json_expect_array(list, field->low, field->high, reader->error)) {
        return false;
    }
    store((char *)place - field->offset + field->count_offset, list->count);
    JSON_FOR_EACH (item, list) {
        field_reset(field->item, place);
        if (!schema_read_field(reader, field->item, item, place)) {
            return false;
        }
        place = offset_by(place, field->bytes);
    }
    return true;
}

bool schema_check_revision(const struct schema_reader *reader, const struct json *value,
                           const char *noun, enum revision since)
{
    return revision_has(reader->revision, since) ||
           json_fail(value, reader->error,
                     "this %s needs revision %d of the rules, and the game is of revision %d", noun,
                     (int)since, (int)reader->revision);
}

static bool read_member(const struct schema_reader *reader, const struct schema_field *field,
                        const struct json *object, const char *key, void *place)
{
    const struct json *value = json_get(object, key);
    if (value == NULL) {
        return !field->required || json_require(object, key, reader->error);
    }
    return schema_check_revision(reader, value, "key", field->since) &&
           schema_read_field(reader, field, value, place);
}

static bool read_keyed(const struct schema_reader *reader, const struct schema_field *field,
                       const struct json *object, void *place)
{
    bool sound = json_expect_keys(object, field->names, field->high, reader->error);
    for (int32_t i = 0; sound && i < field->high; i++) {
        sound = read_member(reader, field->item, object, field->names[i],
                            offset_by(place, (size_t)i * field->bytes));
    }
    return sound;
}

bool schema_read_field(const struct schema_reader *reader, const struct schema_field *field,
                       const struct json *value, void *place)
{
    int32_t choice = 0;
    switch (field->type) {
    case FIELD_NUMBER:
        return json_to_i32(value, field->low, field->high, place, reader->error);
    case FIELD_FLAG:
        return json_to_bool(value, place, reader->error);
    case FIELD_TEXT:
        return json_to_text(value, place, field->bytes, reader->error);
    case FIELD_CHOICE:
        if (!json_to_choice(value, field->names, field->high, &choice, reader->error)) {
            return false;
        }
        store(place, choice);
        return true;
    case FIELD_REFERENCE:
        return read_reference(reader, field, value, place);
    case FIELD_RECORD:
        return schema_read(reader, field->schema, value, place);
    case FIELD_SET:
        return read_set(reader, field, value, place);
    case FIELD_LIST:
        return read_list(reader, field, value, place);
    case FIELD_KEYED:
        return read_keyed(reader, field, value, place);
    case FIELD_CUSTOM:
        break;
    }
    return field->read(reader, value, place);
}

bool schema_read(const struct schema_reader *reader, const struct schema *schema,
                 const struct json *object, void *record)
{
    const char *keys[MAX_FIELDS];
    assert(schema->count <= MAX_FIELDS);
    for (int32_t i = 0; i < schema->count; i++) {
        keys[i] = schema->fields[i].key;
    }
    if (!json_expect_keys(object, keys, schema->count, reader->error)) {
        return false;
    }
    bool sound = true;
    for (int32_t i = 0; i < schema->count; i++) {
        const struct schema_field *field = &schema->fields[i];
        if (!read_member(reader, field, object, field->key, offset_by(record, field->offset))) {
            sound = false;
            if (!schema_note_fault(reader)) {
                break;
            }
        }
    }
    return sound && (schema->finish == NULL || schema->finish(reader, object, record));
}

bool schema_check_allowed(const struct json *object, const char *const keys[], int32_t count,
                          uint32_t allowed, const char *noun, const char *name, struct error *error)
{
    for (int32_t i = 0; i < count; i++) {
        const struct json *value = json_get(object, keys[i]);
        if (value != NULL && !(allowed >> i & 1)) {
            return json_fail(value, error, "the %s \"%s\" takes no such key", noun, name);
        }
    }
    return true;
}

bool label_from_key(const struct json *entry, struct label *label, struct error *error)
{
    *label = (struct label){0};
    size_t length = strlen(entry->key);
    for (size_t i = 0; i < length && i + 1 < ID_BYTES; i++) {
        label->id[i] = text_lower(entry->key[i]);
    }
    if (length == 0 || strspn(label->id, "abcdefghijklmnopqrstuvwxyz0123456789_-") < length ||
        text_same(label->id, no_entry)) {
        return json_fail(entry, error,
                         "bad id; expected 1 to %d letters, digits, '_' or '-', other than \"%s\"",
                         ID_BYTES - 1, no_entry);
    }
    label->id_hash = hash_bytes(label->id, length, 0);
    text_copy(label->name, sizeof label->name, label->id);
    label->name[0] = text_upper(label->name[0]);
    return true;
}

bool look_finish(const struct schema_reader *reader, const struct json *object,
                 const struct label *label, struct look *look)
{
    const struct json *glyph = json_get(object, "glyph");
    if (glyph == NULL) {
        look->glyph[0] = label->id[0];
        return true;
    }
    /* Safe text has no control characters, and two bytes that are not ASCII are one character. */
    return (look->glyph[0] != '\0' && (uint8_t)look->glyph[0] <= '~') ||
           json_mismatch(glyph, "one or two ASCII characters", reader->error);
}
