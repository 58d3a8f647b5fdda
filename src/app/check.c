/* `redoubt check`: validates content and maps, as a game would on loading them. */
#include <inttypes.h>

#include "app/arguments.h"
#include "app/content_files.h"
#include "app/output.h"
#include "app/shipped.h"
#include "base/text.h"
#include "format/json_parse.h"
#include "format/json_write.h"

static const char *const use_names[] = {
    [MAP_FOR_SEARCH] = "lab",
    [MAP_FOR_GAME] = "maze",
    [MAP_FOR_ROADS] = "tiles",
};

struct checkup {
    struct catalogue catalogue;
    bool content_failed; /* what follows a fault may rest on it, so only the first is told */
    enum map_use use;
    int32_t map_count;
    int32_t fault_count;
};

struct tally {
    const char *name;
    int32_t count;
};

static void tell_fault(struct checkup *checkup, const struct error *error)
{
    output_message("%s", error->text);
    checkup->fault_count++;
}

static void tell_content_fault(struct checkup *checkup, const struct error *error)
{
    tell_fault(checkup, error);
    checkup->content_failed = true;
}

/* Of JSON that does not parse, only the name can tell. */
static bool is_map(struct source source)
{
    struct error ignored;
    bool is_json = map_form_of(source) == MAP_FORM_JSON;
    struct json *value = is_json ? json_parse(source, &ignored) : NULL;
    bool has_rows = json_get(value, "rows") != NULL;
    bool is_parsed = value != NULL;
    json_free(value);
    if (text_has_suffix(source.name, ".map") || text_has_suffix(source.name, ".txt")) {
        return true;
    }
    return is_parsed ? has_rows : !is_json && !text_has_suffix(source.name, ".json");
}

static void check_map(struct checkup *checkup, struct source source)
{
    struct error error;
    struct map map = {0};
    enum map_use use = map_form_of(source) == MAP_FORM_MOVING_AI ? MAP_FOR_SEARCH : checkup->use;
    if (!map_read(source, use, &map, &error)) {
        tell_fault(checkup, &error);
    }
    map_free(&map);
    checkup->map_count++;
}

static void check_file(struct checkup *checkup, const char *path, bool must_be_map)
{
    struct error error;
    struct buffer text = {0};
    bool is_read = file_read(path, MAP_MAX_FILE_BYTES, &text, &error);
    struct source source = {path, text.bytes, text.length};
    if (!is_read) {
        tell_fault(checkup, &error);
    } else if (text_has_suffix(path, ".replay")) {
        error_format(&error, "%s: a replay is checked by `redoubt verify`", path);
        tell_fault(checkup, &error);
    } else if (must_be_map || is_map(source)) {
        check_map(checkup, source);
    } else if (!checkup->content_failed && !catalogue_add(&checkup->catalogue, source, &error)) {
        tell_content_fault(checkup, &error);
    }
    buffer_free(&text);
}

static bool holds_content(const char *folder)
{
    struct error ignored;
    struct file_list files = {0};
    struct buffer text = {0};
    bool is_found = !content_files_list(folder, &files, &ignored);
    for (int32_t i = 0; !is_found && i < files.count; i++) {
        is_found = !file_read(files.paths[i], MAP_MAX_FILE_BYTES, &text, &ignored) ||
                   !is_map((struct source){files.paths[i], text.bytes, text.length});
    }
    buffer_free(&text);
    file_list_free(&files);
    return is_found;
}

/* A folder with content is taken just as --content takes it. Any other is a folder of maps. */
static void check_folder(struct checkup *checkup, const char *folder)
{
    struct error error;
    struct file_list maps = {0};
    bool is_content = holds_content(folder);
    if (is_content && !checkup->content_failed &&
        !content_files_lay(&checkup->catalogue, folder, &error)) {
        tell_content_fault(checkup, &error);
    }
    catalogue_begin_layer(&checkup->catalogue);
    if (!(is_content ? map_files_list : map_files_walk)(folder, &maps, &error)) {
        tell_fault(checkup, &error);
    } else if (!is_content && maps.count == 0) {
        error_format(&error, "%s: nothing to check; expected *.json, *.txt or *.map", folder);
        tell_fault(checkup, &error);
    }
    for (int32_t i = 0; i < maps.count; i++) {
        check_file(checkup, maps.paths[i], true);
    }
    file_list_free(&maps);
}

static void print_tallies(const struct tally tallies[], int32_t count, bool as_json)
{
    struct buffer out = {0};
    if (as_json) {
        json_begin_object(&out, NULL);
        json_begin_object(&out, "counts");
        for (int32_t i = 0; i < count; i++) {
            json_write_int(&out, tallies[i].name, tallies[i].count);
        }
        json_end_object(&out);
        json_end_object(&out);
    } else {
        for (int32_t i = 0; i < count; i++) {
            buffer_printf(&out, "%5" PRId32 " %s\n", tallies[i].count, tallies[i].name);
        }
        buffer_append_text(&out, "No fault found.");
    }
    buffer_append_byte(&out, '\n');
    output_flush(&out);
    buffer_free(&out);
}

static void print_counts(const struct checkup *checkup, bool as_json)
{
    const struct content *content = &checkup->catalogue.content;
    const int32_t *counts = content->counts;
    int32_t towers = 0;
    int32_t bosses = 0;
    int32_t islands = 0;
    for (int32_t i = 0; i < counts[SECTION_BUILDINGS]; i++) {
        towers += content->buildings[i].role == ROLE_TOWER;
    }
    for (int32_t i = 0; i < counts[SECTION_ENEMIES]; i++) {
        bosses += content->enemies[i].boss;
    }
    for (int32_t i = 0; i < counts[SECTION_TILES]; i++) {
        islands += content->tiles[i].tier == 0;
    }
    const struct tally tallies[] = {
        {"towers", towers},
        {"buildings", counts[SECTION_BUILDINGS] - towers},
        {"enemies", counts[SECTION_ENEMIES] - bosses},
        {"bosses", bosses},
        {"traits", counts[SECTION_TRAITS]},
        {"abilities", counts[SECTION_ABILITIES]},
        {"trees", counts[SECTION_TREES]},
        {"statuses", counts[SECTION_STATUSES]},
        {"tiles", counts[SECTION_TILES] - islands},
        {"islands", islands},
        {"blocks", counts[SECTION_BLOCKS]},
        {"relics", counts[SECTION_RELICS]},
        {"sends", counts[SECTION_SENDS]},
        {"maps", checkup->map_count},
    };
    print_tallies(tallies, COUNT_OF(tallies), as_json);
}

static void check_path(struct checkup *checkup, const char *path)
{
    if (file_describe(path).kind == FILE_FOLDER) {
        check_folder(checkup, path);
    } else {
        check_file(checkup, path, false);
    }
}

static enum exit_status run_check(const struct arguments *arguments, struct error *error)
{
    char shipped[FILE_PATH_BYTES];
    if (!shipped_path(shipped, "", error)) {
        return EXIT_UNUSABLE;
    }
    struct error fault;
    struct checkup checkup = {.use =
                                  (enum map_use)arguments_choice(arguments, "for", MAP_FOR_GAME)};
    const char *overlay = arguments_text(arguments, "content", NULL);
    if (arguments->operand_count == 0 && overlay == NULL) {
        check_folder(&checkup, shipped);
    } else if (!content_files_lay(&checkup.catalogue, shipped, &fault)) {
        tell_content_fault(&checkup, &fault);
    }
    catalogue_begin_layer(&checkup.catalogue);
    if (overlay != NULL) {
        check_path(&checkup, overlay);
    }
    for (int32_t i = 0; i < arguments->operand_count; i++) {
        check_path(&checkup, arguments->operands[i]);
    }
    if (!checkup.content_failed && !catalogue_resolve(&checkup.catalogue, &fault)) {
        tell_content_fault(&checkup, &fault);
    }
    if (checkup.fault_count == 0) {
        print_counts(&checkup, arguments_has(arguments, "json"));
    }
    catalogue_free(&checkup.catalogue);
    return checkup.fault_count == 0 ? EXIT_OK : EXIT_UNUSABLE;
}

static const struct flag flags[] = {
    {"content", "DIR", "Lay this folder first, as a game would", .kind = FLAG_FOLDER},
    {"for", NULL, "What the maps must be fit for (default maze)", FLAG_CHOICES(use_names)},
    {"json", NULL, "Print the counts as JSON", .kind = FLAG_SWITCH},
};
static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand check_subcommand = {
    .name = "check",
    .summary = "Validate content and maps",
    .description = "Each PATH is a map, a content file, or a folder of either. Content is laid "
                   "over the shipped content and checked with it. With no PATH, the shipped "
                   "content and maps are checked. See redoubt-content(5).",
    .examples = "redoubt check my-mod/\nredoubt check --for tiles crossroads.txt",
    .operands = "[PATH...]",
    .max_operands = SUBCOMMAND_ANY_OPERANDS,
    .groups = {&own_flags},
    .run = run_check,
};
