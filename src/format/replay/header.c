#include "format/replay/header.h"

#include <inttypes.h>

#include "core/content/content.h"
#include "core/game.h"
#include "format/content/overlay.h"
#include "format/level/level_file.h"
#include "json/parse.h"
#include "json/write.h"

static const char *const header_keys[] = {
    "redoubt", "rules",     "mode",  "seed",   "difficulty", "map",       "world",  "start",
    "endless", "horde",     "seats", "offers", "names",      "host_seed", "pinned", "tune",
    "content", "commander", "rank",  "island", "twists",     "level",     "teams",  "coop",
};

/* The revision that was the newest when each format was released. */
static const int32_t format_revisions[REPLAY_FORMAT + 1] = {[1] = 1, [2] = 2};

/* The oldest that can hold the game, so that the release of its revision can still read it. */
static int32_t format_for(int32_t revision)
{
    int32_t format = 1;
    while (format < REPLAY_FORMAT && format_revisions[format] < revision) {
        format++;
    }
    return format;
}

static bool read_version(const struct json *value, const char *noun, int32_t newest,
                         int32_t *version, struct error *error)
{
    if (json_is(value, JSON_NUMBER) && value->number > newest) {
        return error_at(error, value->file, value->line,
                        "the file has %s %.16g, which is newer than this program's %" PRId32
                        "; it needs a newer Redoubt",
                        noun, value->number, newest);
    }
    return json_to_i32(value, 1, newest, version, error);
}

/* Checked first, so that a newer file is reported as newer, and not for a key that is unknown. */
static bool read_versions(const struct json *object, struct setup *setup, struct error *error)
{
    int32_t format = 0;
    if (json_get(object, "redoubt") == NULL) {
        return json_fail(object, error,
                         "found no header; a replay starts with a line such as "
                         "{\"redoubt\":2,\"mode\":\"maze\",\"seed\":\"7\"}");
    }
    if (!read_version(json_get(object, "redoubt"), "format version", REPLAY_FORMAT, &format,
                      error)) {
        return false;
    }
    bool follows_installed = format > 1 && json_get(object, "content") == NULL;
    setup->revision = follows_installed ? RULES_REVISION : format_revisions[format];
    return read_version(json_get(object, "rules"), "rules revision", RULES_REVISION,
                        &setup->revision, error);
}

static bool read_seats(const struct json *object, struct seat_table *seats, struct error *error)
{
    const struct json *teams = json_get(object, "teams");
    const struct json *coop = json_get(object, "coop");
    int32_t count = 1;
    int32_t team_count = 0;
    bool is_coop = false;
    if (!json_to_i32(json_get(object, "seats"), 1, MAX_SEATS, &count, error) ||
        !json_to_i32(teams, 2, MAX_SEATS, &team_count, error) ||
        !json_to_bool(coop, &is_coop, error)) {
        return false;
    }
    if (is_coop && teams != NULL) {
        return json_fail(teams, error, "co-op has one team; leave out \"teams\" or \"coop\"");
    }
    if (is_coop && (count < 2 || count > MAX_PARTY)) {
        return json_fail(coop, error, "co-op needs \"seats\" of 2 to %d, and there are %" PRId32,
                         MAX_PARTY, count);
    }
    if (teams != NULL && count % team_count != 0) {
        return json_fail(teams, error, "%" PRId32 " \"seats\" do not make %" PRId32 " equal teams",
                         count, team_count);
    }
    *seats = seats_choose(count, teams != NULL ? team_count : 0, is_coop);
    return true;
}

static bool read_options(const struct json *object, struct setup *setup, struct error *error)
{
    enum mode level_mode = setup->mode;
    bool sound =
        setup_json_read_choices(object, setup, error) &&
        json_to_bool(json_get(object, "endless"), &setup->endless, error) &&
        json_to_i32(json_get(object, "horde"), 0, MAX_LIVE_ENEMIES, &setup->horde, error) &&
        read_seats(object, &setup->seats, error);
    return sound && (setup->level == NULL || setup->mode == level_mode ||
                     json_fail(json_get(object, "mode"), error, "the level is in %s mode",
                               mode_names[level_mode]));
}

static bool read_roster(const struct json *object, int32_t seats, struct roster *roster,
                        struct error *error)
{
    const struct json *names = json_get(object, "names");
    if (!json_expect_array(names, 0, seats, error)) {
        return false;
    }
    int32_t seat = 0;
    JSON_FOR_EACH (name, names) {
        if (!json_to_text(name, roster->names[seat++], ROSTER_NAME_BYTES, error)) {
            return false;
        }
    }
    return json_to_u64(json_get(object, "host_seed"), &roster->host_seed, error);
}

/* `level` may be NULL. A header's own content has the level's changes in it already. */
static bool read_content(struct json *object, const struct json *level,
                         const struct replay_library *library, struct replay_header *header,
                         struct error *error)
{
    const struct json *own = json_get(object, "content");
    const struct json *tune = json_get(object, "tune");
    struct content_loader *loader = &header->loader;
    loader->revision = header->setup.revision;
    bool is_pinned = false;
    if (!json_to_bool(json_get(object, "pinned"), &is_pinned, error)) {
        return false;
    }
    header->origin = own == NULL ? REPLAY_SCENARIO : is_pinned ? REPLAY_PINNED : REPLAY_RECORDING;
    if (library != NULL && (own == NULL || library->replaces_content)) {
        if (!library->load_content(library->context, header->setup.revision, loader, error) ||
            !level_file_tune(level, loader, error)) {
            return false;
        }
        if (tune == NULL) {
            return true;
        }
    } else if (!json_require(object, "content", error) ||
               !content_loader_take(loader, overlay_find(object, "content"), error)) {
        return false;
    }
    if ((tune != NULL && !content_loader_lay(loader, tune, error)) ||
        !content_loader_resolve(loader, error)) {
        return false;
    }
    header->tune = tune != NULL ? json_copy(tune) : NULL;
    return true;
}

/* It is read with the content, and gives the setup all that the header's other keys leave out. */
static bool read_level(struct json *object, const struct replay_library *library,
                       struct replay_header *header, struct error *error)
{
    const struct json *value = json_get(object, "level");
    struct level_document named = {0};
    if (value->kind != JSON_OBJECT && (value->kind != JSON_STRING || library == NULL)) {
        return json_mismatch(value, "a level's name, or a level in braces", error);
    }
    if (value->kind == JSON_STRING &&
        !library->load_level(library->context, value->text, &named, error)) {
        return json_fail(value, error, "%s", error->text);
    }
    const struct json *level = named.root != NULL ? named.root : value;
    bool sound =
        level_file_check_version(level, header->setup.revision, error) &&
        read_content(object, level, library, header, error) &&
        level_file_read(level, named.name, &header->loader.content, library, &header->setup, error);
    level_document_free(&named);
    return sound;
}

static bool read_offers(const struct json *lists, const struct content *content,
                        struct setup *setup, struct error *error)
{
    if (!json_expect_array(lists, 0, MAX_FIXED_OFFERS, error)) {
        return false;
    }
    JSON_FOR_EACH (ids, lists) {
        if (!setup_json_read_offer(ids, content, setup->mode, &setup->offers[setup->offer_count++],
                                   error)) {
            return false;
        }
    }
    return true;
}

static bool read_header(struct json *object, const struct replay_library *library,
                        struct replay_header *header, struct error *error)
{
    struct setup *setup = &header->setup;
    const struct content *content = &header->loader.content;
    bool has_level =
        json_get(object, "level") != NULL && !json_is(json_get(object, "level"), JSON_NULL);
    *setup = setup_default();
    return read_versions(object, setup, error) &&
           json_expect_keys(object, header_keys, COUNT_OF(header_keys), error) &&
           (has_level
                ? read_level(object, library, header, error)
                : json_require(object, "mode", error) && json_require(object, "seed", error)) &&
           read_options(object, setup, error) &&
           read_roster(object, setup->seats.count, &header->roster, error) &&
           setup_json_read_map(json_get(object, "map"), library, setup, error) &&
           (has_level || read_content(object, NULL, library, header, error)) &&
           read_offers(json_get(object, "offers"), content, setup, error) &&
           (game_prepare(setup, content, error) || json_fail(object, error, "%s", error->text));
}

static void write_start(struct buffer *out, const struct purse *start)
{
    bool is_open = false;
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        if (start->amounts[i] == NONE) {
            continue;
        }
        if (!is_open) {
            json_begin_object(out, "start");
            is_open = true;
        }
        json_write_int(out, resource_names[i], start->amounts[i]);
    }
    if (is_open) {
        json_end_object(out);
    }
}

static void write_offers(struct buffer *out, const struct setup *setup,
                         const struct content *content)
{
    json_begin_array(out, "offers");
    for (int32_t i = 0; i < setup->offer_count; i++) {
        const struct offer *offer = &setup->offers[i];
        json_begin_array(out, NULL);
        for (int32_t j = 0; j < offer->count; j++) {
            json_write_text(out, NULL,
                            content_label(content, offer->section, offer->choices[j])->id);
        }
        json_end_array(out);
    }
    json_end_array(out);
}

static void write_roster(struct buffer *out, const struct roster *roster, int32_t seats)
{
    int32_t count = seats;
    while (count > 0 && roster->names[count - 1][0] == '\0') {
        count--;
    }
    if (count > 0) {
        json_begin_array(out, "names");
        for (int32_t seat = 0; seat < count; seat++) {
            json_write_text(out, NULL, roster->names[seat]);
        }
        json_end_array(out);
    }
    if (seats > 1) {
        json_write_u64(out, "host_seed", roster->host_seed);
    }
}

/* The default commander is named too, so that the game stays the same under other content. */
static void write_choices(struct buffer *out, const struct setup *setup,
                          const struct content *content)
{
    struct ruleset ruleset = ruleset_resolve(setup, content);
    json_write_text(out, "mode", mode_names[setup->mode]);
    json_write_u64(out, "seed", setup->seed);
    json_write_text(out, "difficulty", difficulty_names[setup->difficulty]);
    json_write_text(out, "world", world_names[setup->world]);
    if (ruleset.commander != NONE) {
        json_write_text(out, "commander", content->commanders[ruleset.commander].label.id);
    } else if (setup->commander[0] != '\0' && content->counts[SECTION_COMMANDERS] > 0) {
        json_write_text(out, "commander", "none");
    }
    if (setup->rank > 0 || (setup->level != NULL && setup->level->rank > 0)) {
        json_write_int(out, "rank", setup->rank);
    }
    if (ruleset.island != NONE) {
        json_write_text(out, "island", content->islands[ruleset.island].label.id);
    }
    if (ruleset.twist_count > 0) {
        json_begin_array(out, "twists");
        for (int32_t i = 0; i < ruleset.twist_count; i++) {
            json_write_text(out, NULL, content->twists[ruleset.twists[i]].label.id);
        }
        json_end_array(out);
    }
}

static void write_header(struct buffer *out, const struct setup *setup,
                         const struct content_loader *loader, const struct roster *roster,
                         enum replay_origin origin, const struct json *tune)
{
    buffer_append_byte(out, '{');
    json_write_int(out, "redoubt", format_for(setup->revision));
    json_write_int(out, "rules", setup->revision);
    write_choices(out, setup, &loader->content);
    if (setup->endless) {
        json_write_bool(out, "endless", true);
    }
    if (setup->horde > 0) {
        json_write_int(out, "horde", setup->horde);
    }
    if (setup->seats.count > 1) {
        json_write_int(out, "seats", setup->seats.count);
    }
    if (seats_have_teams(&setup->seats)) {
        json_write_int(out, "teams", setup->seats.team_count);
    } else if (seats_are_coop(&setup->seats)) {
        json_write_bool(out, "coop", true);
    }
    if (roster != NULL) {
        write_roster(out, roster, setup->seats.count);
    }
    write_start(out, &setup->start);
    if (setup->offer_count > 0) {
        write_offers(out, setup, &loader->content);
    }
    if (origin == REPLAY_PINNED) {
        json_write_bool(out, "pinned", true);
    }
    if (tune != NULL) {
        json_write_value(out, "tune", tune);
    }
    if (setup->level != NULL) {
        buffer_printf(out, ",\"level\":%s", setup->level->text);
    }
    map_write_json(out, "map", &setup->map);
    /* A scenario may name anything, if only to see it refused, so it keeps every section. */
    content_loader_write(out, "content", loader, origin == REPLAY_RECORDING ? setup : NULL);
    json_end_object(out);
}

void replay_header_write(struct buffer *out, const struct setup *setup,
                         const struct content_loader *loader, const struct roster *roster)
{
    write_header(out, setup, loader, roster, REPLAY_RECORDING, NULL);
}

void replay_header_write_pinned(struct buffer *out, const struct setup *setup,
                                const struct content_loader *loader, const struct roster *roster,
                                const struct json *tune)
{
    write_header(out, setup, loader, roster, REPLAY_PINNED, tune);
}

/* The keys that a header would have from its level alone. NULL if its own content is faulty. */
static struct json *keys_from_level(const struct json *object, struct error *error)
{
    struct replay_header own = {.setup = setup_default()};
    struct buffer text = {0};
    struct json *keys = NULL;
    struct json *copy = json_copy(object);
    if (read_versions(copy, &own.setup, error) && read_level(copy, NULL, &own, error)) {
        json_begin_object(&text, NULL);
        write_choices(&text, &own.setup, &own.loader.content);
        write_start(&text, &own.setup.start);
        map_write_json(&text, "map", &own.setup.map);
        json_end_object(&text);
        keys = json_parse((struct source){object->file, text.bytes, text.length}, error);
    }
    buffer_free(&text);
    setup_free(&own.setup);
    content_loader_free(&own.loader);
    json_free(own.tune);
    json_free(copy);
    return keys;
}

/* A copy of a header that only names its level, and lacks whatever repeats `level_keys`. */
static struct json *name_level(const struct json *object, const struct json *level_keys)
{
    const struct json *level = json_get(object, "level");
    struct json *copy =
        json_copy(&(struct json){.kind = JSON_OBJECT, .file = object->file, .line = object->line});
    struct json name = *json_get(level, "name");
    name.key = level->key;
    JSON_FOR_EACH (member, object) {
        const struct json *repeated = json_get(level_keys, member->key);
        if (repeated == NULL || !json_values_equal(member, repeated)) {
            json_append(copy, json_copy(member == level ? &name : member));
        }
    }
    return copy;
}

/*
 * A mod's level takes the place of the header's own of that name. A written header repeats much of
 * its level, and of that only what differed stays: a seed from the command line, for example.
 */
bool replay_header_read(struct json *object, const struct replay_library *library,
                        struct replay_header *header, struct error *error)
{
    const struct json *name = json_get(json_get(object, "level"), "name");
    if (library == NULL || !library->replaces_content || !json_is(name, JSON_STRING) ||
        !library->replaces_level(library->context, name->text)) {
        return read_header(object, library, header, error);
    }
    bool is_scenario = json_get(object, "content") == NULL;
    struct json *level_keys = is_scenario ? NULL : keys_from_level(object, error);
    if (!is_scenario && level_keys == NULL) {
        return false;
    }
    struct json *named = name_level(object, level_keys);
    bool sound = read_header(named, library, header, error);
    json_free(named);
    json_free(level_keys);
    return sound;
}
