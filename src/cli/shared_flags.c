#include "cli/shared_flags.h"

#include <stddef.h>

#include "base/calendar.h"
#include "base/text.h"
#include "cli/map_flags.h"
#include "cli/output.h"
#include "core/daily.h"
#include "core/ruleset.h"
#include "store/level_files.h"

static const char *const painters[] = {"curses", "tickit"};

#define CONTENT_HELP "Lay this folder or mod over the shipped content; may be repeated"
#define NO_THREADS_HELP "Run the whole pipeline on one thread; results are the same"

static const struct flag game[] = {
    {"mode", NULL, "The rules to play by (default: maze)", FLAG_CHOICES(mode_names)},
    {"seed", "N", "Any unsigned 64-bit number; it decides the island, waves and drafts",
     .kind = FLAG_U64},
    {"difficulty", NULL, "How hard the waves are (default: normal)",
     FLAG_CHOICES(difficulty_names)},
    {"commander", "NAME", "Who you play; `sim --list-commanders` names them, the default first",
     .kind = FLAG_TEXT},
    {"rank", "N", "Add the first N of the handicaps to the difficulty (default: 0)",
     .kind = FLAG_INTEGER, .low = 0, .high = MAX_RANKS},
    {"island", "NAME", "The family of the maze's island (default: one by the seed)",
     .kind = FLAG_TEXT},
    {"map", "NAME|FILE", "A shipped map or your own (default: an island from the seed)",
     .kind = FLAG_FILE},
    LETTERS_FLAG,
    {"level", "NAME|FILE", "An authored level; `sim --list-levels` names those that ship",
     .kind = FLAG_FILE},
    RULES_FLAG("Play by this revision of the rules, and its content (default: the newest)"),
    CONTENT_FLAG("content", CONTENT_HELP),
    {"world", NULL, "The size of the map that the seed makes (default: standard)",
     FLAG_CHOICES(world_names)},
    {"endless", NULL, "Go on after the last wave", .kind = FLAG_SWITCH},
    {"horde", "N", "Keep N enemies marching on a ready-made defence; no life is lost",
     .kind = FLAG_INTEGER, .low = 1, .high = MAX_LIVE_ENEMIES},
    {"no-threads", NULL, NO_THREADS_HELP, .kind = FLAG_SWITCH},
};

static const struct flag content[] = {CONTENT_FLAG("content", CONTENT_HELP)};

static const struct flag screen[] = {
    {"painter", NULL, "The library that draws (default: whichever suits the terminal)",
     FLAG_CHOICES(painters)},
    {"no-threads", NULL, NO_THREADS_HELP, .kind = FLAG_SWITCH},
};

const struct flag_group game_flags = FLAG_GROUP("The game", game);
const struct flag_group content_flags = FLAG_GROUP("The content", content);
const struct flag_group screen_flags = FLAG_GROUP("The screen", screen);

int32_t rules_flag_read(const struct arguments *arguments, const struct content_choice *mods)
{
    if (arguments_has(arguments, "rules")) {
        return arguments_integer(arguments, "rules", RULES_REVISION);
    }
    struct error clash;
    int32_t revision = content_files_fitting_revision(mods, &clash);
    if (revision != NONE && revision != RULES_REVISION) {
        output_message("warning: using --rules %d, since the mod does not fit newer content: %s",
                       revision, clash.text);
    }
    return revision != NONE ? revision : RULES_REVISION;
}

/* Whether any option but --rules changes the game that --daily names. */
static bool changes_daily(const struct arguments *arguments)
{
    for (const struct flag *flag = game; flag < game + COUNT_OF(game); flag++) {
        if (arguments_has(arguments, flag->name) && !text_same(flag->name, "rules") &&
            !text_same(flag->name, "no-threads")) {
            return true;
        }
    }
    return false;
}

/* Makes the day's game the default of every other option. The setup has its revision. */
static bool read_daily(struct game_options *options, const struct arguments *arguments,
                       struct error *error)
{
    if (subcommand_flag(arguments->subcommand, "daily") == NULL ||
        !arguments_has(arguments, "daily")) {
        return true;
    }
    const char *date = arguments_text(arguments, "daily", "");
    int32_t day = game_options_today();
    if (date[0] != '\0' && !calendar_parse(date, &day)) {
        return error_set(error, "--daily: found \"%s\"; expected a date from 1970 on, as in %s",
                         date, calendar_text(game_options_today()).text);
    }
    struct content_loader loader = {0};
    if (!arguments_exclude(arguments, "seed", "daily", error) ||
        !arguments_exclude(arguments, "level", "daily", error) ||
        !content_files_load_revision(&loader, options->setup.revision,
                                     arguments_content(arguments, "content"), error)) {
        return false;
    }
    options->setup = daily_setup(day, options->setup.revision, &loader.content);
    if (arguments_has(arguments, "map") || arguments_has(arguments, "mode")) {
        options->setup.island[0] = '\0';
    }
    options->has_seed = true;
    options->is_daily = !changes_daily(arguments);
    content_loader_free(&loader);
    return true;
}

/* A level lays out its own game, and leaves only the seed, difficulty, commander and rank. */
static bool read_level(struct game_options *options, const struct arguments *arguments,
                       const struct content_choice *mods, struct error *error)
{
    static const char *const laid_out[] = {"mode", "map", "island", "world", "endless", "horde"};
    const char *name = arguments_text(arguments, "level", NULL);
    char path[FILE_PATH_BYTES];
    for (int32_t i = 0; i < COUNT_OF(laid_out); i++) {
        if (!arguments_exclude(arguments, laid_out[i], "level", error)) {
            return error_set(error, "%s: a level lays out its own game", error->text);
        }
    }
    return name == NULL || (level_files_find(name, mods, path, error) &&
                            game_options_load_level(options, path, mods, error));
}

static void read_id(char id[ID_BYTES], const struct arguments *arguments, const char *flag)
{
    if (arguments_has(arguments, flag)) {
        text_copy(id, ID_BYTES, arguments_text(arguments, flag, ""));
    }
}

void game_flags_read_choices(struct setup *setup, const struct arguments *arguments)
{
    setup->mode = (enum mode)arguments_choice(arguments, "mode", (int32_t)setup->mode);
    setup->difficulty =
        (enum difficulty)arguments_choice(arguments, "difficulty", (int32_t)setup->difficulty);
    setup->world = (enum world)arguments_choice(arguments, "world", (int32_t)setup->world);
    setup->seed = arguments_u64(arguments, "seed", setup->seed);
    read_id(setup->commander, arguments, "commander");
    setup->rank = arguments_integer(arguments, "rank", setup->rank);
    read_id(setup->island, arguments, "island");
    setup->endless = arguments_has(arguments, "endless");
    setup->horde = arguments_integer(arguments, "horde", 0);
}

bool game_flags_read(struct game_options *options, const struct arguments *arguments,
                     struct error *error)
{
    *options = (struct game_options){
        .setup = setup_default(),
        .map_name = arguments_text(arguments, "map", NULL),
        .has_seed = arguments_has(arguments, "seed"),
    };
    struct setup *setup = &options->setup;
    const struct content_choice *mods = arguments_content(arguments, "content");
    setup->revision = rules_flag_read(arguments, mods);
    if (options->map_name == NULL && arguments_has(arguments, "letters")) {
        return error_set(error, "--letters says how to read a map, so it needs --map");
    }
    if (!arguments_exclude(arguments, "map", "island", error) ||
        !letters_flag_read(arguments, &options->map_options.letters, error) ||
        !read_daily(options, arguments, error) || !read_level(options, arguments, mods, error)) {
        return false;
    }
    game_flags_read_choices(setup, arguments);
    return game_options_load(options, mods, error);
}

static bool check_seats(const struct setup *setup, bool is_coop, int32_t teams, int32_t count,
                        struct error *error)
{
    if (!mode_kinds[setup->mode].allows_rivals) {
        return error_set(error, "--mode: a match is played in maze or tiles, not sandbox");
    }
    if ((is_coop || teams > 0) && !revision_has(setup->revision, REVISION_FRIENDS)) {
        return error_set(error, "--%s: rules 1 have only matches of each against all",
                         is_coop ? "coop" : "teams");
    }
    if (is_coop && count > MAX_PARTY) {
        return error_set(error, "--coop: a board has room for 2 to %d players, not %d", MAX_PARTY,
                         count);
    }
    if (teams > 0 && (count % teams != 0 || count == teams)) {
        return error_set(error, "--teams: %d seats do not make %d equal teams of two or more",
                         count, teams);
    }
    return true;
}

bool seat_flags_read_table(struct setup *setup, const struct arguments *arguments, int32_t count,
                           struct error *error)
{
    bool is_coop = arguments_has(arguments, "coop");
    int32_t teams = arguments_integer(arguments, "teams", 0);
    if (!arguments_exclude(arguments, "coop", "teams", error) ||
        !check_seats(setup, is_coop, teams, count, error)) {
        return false;
    }
    setup->seats = seats_choose(count, teams, is_coop);
    return true;
}

bool seat_flags_read(struct game_options *options, const struct arguments *arguments, int32_t count,
                     struct error *error)
{
    struct setup trial;
    if (!seat_flags_read_table(&options->setup, arguments, count, error) ||
        !game_options_prepare(options, options->setup.seed, &trial, error)) {
        return false;
    }
    setup_free(&trial);
    return true;
}

#if WITH_TERMINAL
void screen_flags_read(struct app *app, const struct arguments *arguments)
{
    struct error ignored;
    app_init(app);
    app->threaded = !arguments_has(arguments, "no-threads");
    app->painter = arguments_text(arguments, "painter", NULL);
    if (subcommand_flag(arguments->subcommand, "content") != NULL) {
        app->content = arguments_content(arguments, "content");
    }
    app->has_store = store_for_user(&app->store, &ignored);
}
#endif
