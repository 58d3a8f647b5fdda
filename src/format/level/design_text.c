#include "format/level/design_text.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "format/level/level_file.h"
#include "format/level/parts.h"
#include "json/edit.h"
#include "json/write.h"

static const char *const list_keys[DESIGN_LIST_COUNT] = {"towers", "buildings"};

static bool read_lists(const struct json *level, const struct content *content,
                       struct level_design *design, struct error *error)
{
    for (int32_t list = 0; list < DESIGN_LIST_COUNT; list++) {
        const struct json *ids = json_get(level, list_keys[list]);
        design->has_list[list] = ids != NULL;
        if (!json_expect(ids, JSON_ARRAY, error)) {
            return false;
        }
        JSON_FOR_EACH (id, ids) {
            int32_t kind = NONE;
            if (!setup_json_read_id(id, content, SECTION_BUILDINGS,
                                    list == DESIGN_TOWERS ? "tower" : "building", &kind, error)) {
                return false;
            }
            level_design_set_listed(design, kind, true);
        }
    }
    return true;
}

/* The medal's goal, if it asks for nothing but a bound that the editor could have written. */
static struct medal_design recognise_medal(const struct json *object)
{
    const struct json *about = json_get(object, "about");
    if (object->count != 1 + (about != NULL)) {
        return (struct medal_design){.goal = MEDAL_OTHER};
    }
    return level_recognise_bound(object->first != about ? object->first : object->last);
}

static bool read_medal(const struct json *object, struct medal_design *medal, struct error *error)
{
    const struct json *about = json_get(object, "about");
    struct buffer members = {0};

    if (!json_expect(object, JSON_OBJECT, error)) {
        return false;
    }
    *medal = recognise_medal(object);
    JSON_FOR_EACH (member, object) {
        if (member != about) {
            json_write_value(&members, member->key, member);
        }
    }
    bool fits = members.length < sizeof medal->other;
    text_copy(medal->other, sizeof medal->other, buffer_text(&members));
    buffer_free(&members);
    return (fits || json_fail(object, error, "it is longer than the limit of %d bytes",
                              MEDAL_EXPECTATION_BYTES - 1)) &&
           json_to_text(about, medal->about, sizeof medal->about, error);
}

bool design_text_read(const struct json *level, const struct content *content,
                      struct level_design *design, struct error *error)
{
    const struct json *drafts = json_get(level, "drafts");
    const struct json *medals = json_get(level, "medals");

    *design = (struct level_design){
        .choices = setup_default(),
        .has_countdown = true,
        .drafts = drafts == NULL                 ? DESIGN_NO_DRAFTS
                  : json_is(drafts, JSON_STRING) ? DESIGN_USUAL_DRAFTS
                                                 : DESIGN_LISTED_DRAFTS,
    };
    bool sound =
        level_check_keys(level, error) &&
        json_to_text(json_get(level, "title"), design->title, sizeof design->title, error) &&
        json_to_text(json_get(level, "about"), design->about, sizeof design->about, error) &&
        json_to_bool(json_get(level, "countdown"), &design->has_countdown, error) &&
        setup_json_read_choices(level, &design->choices, error) &&
        read_lists(level, content, design, error) &&
        level_read_wave_list(level, content, MAX_BOARD_SIDE, &design->waves, error) &&
        json_expect_array(medals, 0, MAX_LEVEL_MEDALS, error);
    JSON_FOR_EACH (object, medals) {
        sound = sound && read_medal(object, &design->medals[design->medal_count++], error);
    }
    return sound;
}

/* The writers below lay a value out for people. One that appends nothing leaves its key out. */
struct design_writer {
    struct buffer *out;
    const struct level_design *design;
    const struct content *content;
};

static void write_string(struct buffer *out, const char *text)
{
    struct buffer alone = {0};

    json_write_text(&alone, NULL, text);
    buffer_append(out, alone.bytes, alone.length);
    buffer_free(&alone);
}

static void write_title(struct design_writer writer)
{
    if (writer.design->title[0] != '\0') {
        write_string(writer.out, writer.design->title);
    }
}

static void write_about(struct design_writer writer)
{
    if (writer.design->about[0] != '\0') {
        write_string(writer.out, writer.design->about);
    }
}

static void write_mode(struct design_writer writer)
{
    write_string(writer.out, mode_names[writer.design->choices.mode]);
}

static void write_difficulty(struct design_writer writer)
{
    if (writer.design->choices.difficulty != setup_default().difficulty) {
        write_string(writer.out, difficulty_names[writer.design->choices.difficulty]);
    }
}

static void write_seed(struct design_writer writer)
{
    if (writer.design->choices.seed != 0) {
        json_write_u64(writer.out, NULL, writer.design->choices.seed);
    }
}

static void write_start(struct design_writer writer)
{
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        int32_t amount = writer.design->choices.start.amounts[i];
        if (amount != NONE) {
            buffer_printf(writer.out, "%s\"%s\": %" PRId32, writer.out->length > 0 ? ", " : "{",
                          resource_names[i], amount);
        }
    }
    buffer_append_text(writer.out, writer.out->length > 0 ? "}" : "");
}

static void write_list(struct design_writer writer, enum design_list list)
{
    const char *separator = "";

    if (!writer.design->has_list[list]) {
        return;
    }
    buffer_append_byte(writer.out, '[');
    for (int32_t i = 0; i < writer.design->listed_count; i++) {
        const struct building_kind *kind = &writer.content->buildings[writer.design->listed[i]];
        if (level_design_list_of(kind) == (int32_t)list) {
            buffer_printf(writer.out, "%s\"%s\"", separator, kind->label.id);
            separator = ", ";
        }
    }
    buffer_append_byte(writer.out, ']');
}

static void write_towers(struct design_writer writer)
{
    write_list(writer, DESIGN_TOWERS);
}

static void write_buildings(struct design_writer writer)
{
    write_list(writer, DESIGN_BUILDINGS);
}

static void write_drafts(struct design_writer writer)
{
    buffer_append_text(writer.out, writer.design->drafts == DESIGN_USUAL_DRAFTS ? "\"usual\"" : "");
}

static void write_countdown(struct design_writer writer)
{
    buffer_append_text(writer.out, writer.design->has_countdown ? "" : "false");
}

static void write_unless_usual(struct buffer *out, const char *key, int32_t value, int32_t usual)
{
    if (value != usual) {
        buffer_printf(out, ", \"%s\": %" PRId32, key, value);
    }
}

static void write_group(struct design_writer writer, const struct wave_group *group,
                        int32_t position)
{
    struct wave_group usual = level_design_group(writer.content, group->kind, 1, position);

    buffer_printf(writer.out, "{\"what\": \"%s\"", writer.content->enemies[group->kind].label.id);
    write_unless_usual(writer.out, "count", group->count, 1);
    write_unless_usual(writer.out, "hp", group->hp, usual.hp);
    if (group->trait != NONE) {
        buffer_printf(writer.out, ", \"trait\": \"%s\"",
                      writer.content->traits[group->trait].label.id);
    }
    write_unless_usual(writer.out, "route", group->route, usual.route);
    write_unless_usual(writer.out, "delay_ticks", group->delay_ticks, usual.delay_ticks);
    write_unless_usual(writer.out, "gap_ticks", group->gap_ticks, usual.gap_ticks);
    buffer_append_byte(writer.out, '}');
}

static void write_wave(struct design_writer writer, const struct wave_plan *wave)
{
    bool is_object = wave->countdown_ticks > 0 || wave->gold > 0;

    buffer_append_text(writer.out, is_object ? "{\"groups\": [\n      " : "[");
    for (int32_t i = 0; i < wave->group_count; i++) {
        buffer_append_text(writer.out, i == 0 ? "" : is_object ? ",\n      " : ",\n     ");
        write_group(writer, &wave->groups[i], i);
    }
    buffer_append_text(writer.out, is_object ? "\n    ]" : "]");
    write_unless_usual(writer.out, "countdown_ticks", wave->countdown_ticks, 0);
    write_unless_usual(writer.out, "gold", wave->gold, 0);
    buffer_append_text(writer.out, is_object ? "}" : "");
}

static void write_waves(struct design_writer writer)
{
    const struct wave_list *waves = &writer.design->waves;

    for (int32_t i = 0; i < waves->count; i++) {
        buffer_append_text(writer.out, i == 0 ? "[\n    " : ",\n    ");
        write_wave(writer, &waves->items[i]);
    }
    buffer_append_text(writer.out, waves->count > 0 ? "\n  ]" : "\"seeded\"");
}

static void write_medal(struct buffer *out, const struct medal_design *medal)
{
    buffer_append_byte(out, '{');
    if (medal->about[0] != '\0') {
        buffer_append_text(out, "\"about\": ");
        write_string(out, medal->about);
        buffer_append_text(out, medal->goal != MEDAL_OTHER || medal->other[0] != '\0' ? ", " : "");
    }
    if (medal->goal == MEDAL_OTHER) {
        buffer_append_text(out, medal->other);
    } else {
        const struct medal_goal_kind *kind = &medal_goal_kinds[medal->goal];
        buffer_printf(out, "\"%s\": {\"%s\": %" PRId32 "}", kind->field,
                      kind->is_minimum ? "min" : "max", medal->amount * kind->scale);
    }
    buffer_append_byte(out, '}');
}

static void write_medals(struct design_writer writer)
{
    for (int32_t i = 0; i < writer.design->medal_count; i++) {
        buffer_append_text(writer.out, i == 0 ? "[\n    " : ",\n    ");
        write_medal(writer.out, &writer.design->medals[i]);
    }
    buffer_append_text(writer.out, writer.design->medal_count > 0 ? "\n  ]" : "");
}

static void write_map(struct buffer *out, const struct map *map)
{
    buffer_append_text(out, "{\"rows\": [");
    for (int32_t y = 0; y < map->height; y++) {
        buffer_printf(out, "%s\n    \"%.*s\"", y > 0 ? "," : "", (int)map->width,
                      &map->letters[y * map->width]);
    }
    buffer_append_text(out, "\n  ]}");
}

/* In the order in which a new file has them. The map comes last. */
static const struct {
    const char *key;
    void (*write)(struct design_writer writer);
} members[] = {
    {"title", write_title},           {"about", write_about},         {"mode", write_mode},
    {"difficulty", write_difficulty}, {"seed", write_seed},           {"start", write_start},
    {"towers", write_towers},         {"buildings", write_buildings}, {"drafts", write_drafts},
    {"countdown", write_countdown},   {"waves", write_waves},         {"medals", write_medals},
};

static void set_member(struct buffer *text, const char *key, const char *former,
                       const struct buffer *value)
{
    struct buffer edited = {0};

    json_edit_set(&edited, (struct source){"", text->bytes, text->length}, key, former,
                  value->length > 0 ? value->bytes : NULL);
    buffer_free(text);
    *text = edited;
}

void design_text_write(struct buffer *out, const struct design_origin *origin,
                       const struct level_design *design, const struct map *map,
                       const struct content *content)
{
    struct buffer text = {0};
    struct buffer before = {0};
    struct buffer after = {0};

    if (origin != NULL) {
        buffer_append(&text, origin->source.text, origin->source.length);
    } else {
        buffer_printf(&text, "{\n  \"level\": %d\n}\n", LEVEL_FORMAT);
    }
    for (int32_t i = 0; i < COUNT_OF(members); i++) {
        if (origin != NULL) {
            members[i].write((struct design_writer){&before, origin->design, content});
        }
        members[i].write((struct design_writer){&after, design, content});
        if (strcmp(buffer_text(&before), buffer_text(&after)) != 0) {
            set_member(&text, members[i].key, buffer_text(&before), &after);
        }
        buffer_free(&before);
        buffer_free(&after);
    }
    if (map != NULL) {
        write_map(&after, map);
        set_member(&text, "map", "", &after);
    }
    buffer_append(out, text.bytes, text.length);
    buffer_free(&after);
    buffer_free(&text);
}

void design_text_replace_tiles(struct buffer *text, const struct level_piece buildings[],
                               int32_t count, const struct content *content)
{
    struct buffer list = {0};

    set_member(text, "tiles", "", &list);
    for (int32_t i = 0; i < count; i++) {
        const struct level_piece *piece = &buildings[i];
        buffer_printf(&list, "%s\n    {\"what\": \"%s\", \"at\": [%" PRId32 ", %" PRId32 "]",
                      i == 0 ? "[" : ",", content->buildings[piece->index].label.id, piece->at.x,
                      piece->at.y);
        write_unless_usual(&list, "level", piece->tier + 1, 1);
        buffer_append_text(&list, i + 1 < count ? "}" : "}\n  ]");
    }
    if (count > 0) {
        set_member(text, "built", "", &list);
    }
    buffer_free(&list);
}
