#include "cli/handout_flags.h"

#include "base/text.h"
#include "cli/output.h"
#include "export/handout.h"
#include "store/user_file.h"
#include "view/lab/exhibits.h"

static const char *const table_formats[] = {"markdown", "csv"};

static const struct flag flags[] = {
    {"trace", "FILE", "Write each step as JSON Lines", .kind = FLAG_FILE},
    {"posthoc", NULL, "Write the trace for the Posthoc viewer instead", .kind = FLAG_SWITCH},
    {"frame", "N",
     "Print the lab's screen after N steps, as text; or stop the other handouts there",
     .kind = FLAG_INTEGER, .high = INT32_MAX},
    {"cast", "FILE", "Write the whole search as an asciicast recording", .kind = FLAG_FILE},
    {"svg", "FILE", "Draw the map and the search as a picture, fit for print", .kind = FLAG_FILE},
    {"worksheet", "FILE", "Write a page for working the search by hand, as SVG", .kind = FLAG_FILE},
    {"key", "FILE", "Write the same page, filled in", .kind = FLAG_FILE},
    {"steps", "FILE", "Write a table of the steps", .kind = FLAG_FILE},
    {"steps-format", "NAME", "markdown or csv (default: csv for a *.csv file)",
     FLAG_CHOICES(table_formats)},
    {"cells", NULL, "What a frame, a cast or a picture writes in each cell (default g)",
     FLAG_CHOICES(caption_names)},
    {"versus", "NAME", "Show this algorithm too, beside the first",
     FLAG_CHOICES(search_algorithm_names)},
    {"title", "TEXT", "The title of a handout", .kind = FLAG_TEXT},
};

const struct flag_group handout_flags = FLAG_GROUP("Handouts", flags);

/* The flags that name a file. */
static const struct {
    const char *flag;
    const char *noun;
    enum handout_kind kind;
    bool takes_frame; /* so that the frame is not printed as text too */
    bool takes_rival;
} outputs[] = {
    {"trace", "trace", HANDOUT_TRACE, false, false},
    {"cast", "cast", HANDOUT_CAST, false, true},
    {"svg", "picture", HANDOUT_PICTURE, true, true},
    {"worksheet", "worksheet", HANDOUT_WORKSHEET, true, false},
    {"key", "key", HANDOUT_KEY, true, false},
    {"steps", "table", HANDOUT_MARKDOWN, true, false},
};

static bool open_outputs(const struct arguments *arguments, struct user_file files[],
                         struct error *error)
{
    for (int32_t index = 0; index < COUNT_OF(outputs); index++) {
        const char *path = arguments_text(arguments, outputs[index].flag, NULL);
        for (int32_t other = 0; path != NULL && other < index; other++) {
            if (user_file_is_named(&files[other], path)) {
                return error_at(error, path, 0, "--%s would overwrite the %s", outputs[index].flag,
                                outputs[other].noun);
            }
        }
        if (path != NULL &&
            user_file_open(&files[index], path, handout_file_kind(outputs[index].kind), error) !=
                LOCK_TAKEN) {
            return false;
        }
    }
    return true;
}

/* The rival has the same moves and is otherwise plain, so it can be the same search untuned. */
static bool read_rival(const struct arguments *arguments, bool is_shown, struct exhibit *exhibit,
                       struct error *error)
{
    struct exhibit_settings *settings = &exhibit->settings;
    settings->compares = arguments_has(arguments, "versus");
    if (!settings->compares) {
        return true;
    }
    if (!is_shown) {
        return error_set(error, "--versus needs somewhere to show it: --svg, --cast or --frame");
    }
    settings->methods[1] =
        search_method_plain((enum search_algorithm)arguments_choice(arguments, "versus", 0));
    settings->methods[1].diagonals = settings->methods[0].diagonals;
    const char *refusal = search_method_refusal(&settings->methods[1], &exhibit->lab_map->terrain);
    return refusal == NULL || error_set(error, "--versus: %s", refusal);
}

/* A trace and a table each have a second format. */
static enum handout_kind chosen_kind(const struct arguments *arguments, enum handout_kind usual)
{
    bool names_csv = text_has_suffix(arguments_text(arguments, "steps", ""), ".csv");
    if (usual == HANDOUT_MARKDOWN && arguments_choice(arguments, "steps-format", names_csv) == 1) {
        return HANDOUT_CSV;
    }
    return usual == HANDOUT_TRACE && arguments_has(arguments, "posthoc") ? HANDOUT_POSTHOC : usual;
}

static bool write_outputs(const struct arguments *arguments, struct exhibit *exhibit,
                          struct handout_request request, struct user_file files[],
                          struct error *error)
{
    bool ok = true;
    for (int32_t index = 0; ok && index < COUNT_OF(outputs); index++) {
        request.kind = chosen_kind(arguments, outputs[index].kind);
        ok = !user_file_is_open(&files[index]) ||
             handout_write_file(exhibit, &request, &files[index], error);
    }
    return ok;
}

bool handout_flags_write(const struct arguments *arguments, const struct lab_map *lab_map,
                         const struct search_method *method, struct buffer *frame,
                         struct search_outcome *outcome, struct error *error)
{
    if (arguments_has(arguments, "posthoc") && !arguments_has(arguments, "trace")) {
        return error_set(error, "--posthoc needs --trace FILE, which says where to write");
    }
    if (arguments_has(arguments, "steps-format") && !arguments_has(arguments, "steps")) {
        return error_set(error, "--steps-format needs --steps FILE, which says where to write");
    }
    bool prints_frame = arguments_has(arguments, "frame");
    bool writes_file = false;
    bool shows_rival = false;
    for (int32_t index = 0; index < COUNT_OF(outputs); index++) {
        if (arguments_has(arguments, outputs[index].flag)) {
            writes_file = true;
            prints_frame &= !outputs[index].takes_frame;
            shows_rival |= outputs[index].takes_rival;
        }
    }
    struct exhibit exhibit = {.lab_map = lab_map,
                              .settings = exhibit_settings_default(),
                              .progress = &output_progress,
                              .is_forward_only = true};
    exhibit.settings.methods[0] = *method;
    exhibit.settings.caption = (enum caption)arguments_choice(arguments, "cells", CAPTION_G);
    struct handout_request request = {.kind = HANDOUT_FRAME,
                                      .frame =
                                          arguments_integer(arguments, "frame", EXHIBIT_LAST_FRAME),
                                      .title = arguments_text(arguments, "title", NULL)};
    struct user_file files[COUNT_OF(outputs)] = {0};
    bool ok = read_rival(arguments, shows_rival || prints_frame, &exhibit, error) &&
              open_outputs(arguments, files, error);
    if (ok && (writes_file || prints_frame)) {
        exhibit_start(&exhibit);
        ok = (!prints_frame || handout_write(&exhibit, &request, frame, error)) &&
             write_outputs(arguments, &exhibit, request, files, error);
        search_exhibit_read_outcome(&exhibit, outcome);
        exhibit_free(&exhibit);
    }
    for (int32_t index = 0; index < COUNT_OF(outputs); index++) {
        user_file_close(&files[index]);
    }
    return ok;
}
