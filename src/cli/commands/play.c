/* `redoubt play`: straight onto a board. */
#include <inttypes.h>
#include <stdio.h>

#include "cli/bot_flags.h"
#include "cli/output.h"
#include "cli/shared_flags.h"
#include "store/game_list.h"
#include "store/game_options.h"
#include "ui/play.h"
#include "view/common/daily_result.h"

static const struct flag flags[] = {
    {"record", "FILE", "Keep the game in FILE too: a save while it lasts, then its replay",
     .kind = FLAG_FILE},
    {"resume", "FILE", "Go on with a save, and keep FILE up to date unless --record names another",
     .kind = FLAG_FILE},
    {"bot", "BOT", "Watch a bot play: simple, planner and more, or your own as exec:COMMAND",
     .kind = FLAG_TEXT},
    DAILY_FLAG,
};
static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

static bool check_usage(const struct arguments *arguments, struct error *error)
{
    static const char *const fixed_by_a_save[] = {
        "mode",  "seed",  "difficulty", "map",  "world",  "endless", "horde",
        "daily", "rules", "commander",  "rank", "island", "level"};
    for (int32_t i = 0; i < COUNT_OF(fixed_by_a_save); i++) {
        if (!arguments_exclude(arguments, fixed_by_a_save[i], "resume", error)) {
            return error_set(error, "%s: a save holds its own game", error->text);
        }
    }
    return true;
}

static bool begin(struct local_game *local, const struct game_options *game, struct error *error)
{
    const struct local_game_options *options = &local->options;
    struct summary attempt;
    if (options->daily && options->ranked && options->skips_untouched &&
        game_list_find_attempt(options->store, (int32_t)game->setup.seed, &attempt)) {
        return local_game_continue(local, &attempt, error);
    }
    uint64_t seed = game->has_seed ? game->setup.seed : game_options_fresh_seed();
    struct setup setup;
    if (!game_options_prepare(game, seed, &setup, error)) {
        return false;
    }
    bool begun = local_game_begin(local, &setup, &game->loader, error);
    setup_free(&setup);
    return begun;
}

static void print_game_path(const struct local_game *local)
{
    const char *path = local->last_status.path;
    struct buffer word = {0};
    buffer_append_shell_path(&word, path);
    if (local_game_was_untouched(local)) {
        output_message("nothing was done in the game, so it was not saved");
    } else if (path[0] == '\0') {
        output_message("the game was not kept. %s", local->warning.text);
    } else if (local->file.is_stream && strcmp(path, local->file.path) == 0) {
        output_message("the game was sent to %s, and is kept nowhere else", path);
    } else if (local->match->has_ended) {
        output_message(
            "%s at wave %" PRId32 " with a score of %" PRId32 "; to see it again: redoubt watch %s",
            local->summary.outcome, local->summary.wave, local->summary.score, word.bytes);
    } else {
        output_message("saved; to go on: redoubt play --resume %s", word.bytes);
    }
    buffer_free(&word);
}

/* With no prefix, so that the lines can be copied as they are. */
static void print_daily_result(const struct local_game *local)
{
    if (daily_result_exists(&local->summary) && local->options.bot == NULL) {
        struct buffer lines = {0};
        daily_result_write(&local->summary, &local->match->setup, local->match->content,
                           local->last_status.gains.streak, &lines);
        fprintf(stderr, "\n%s", buffer_text(&lines));
        buffer_free(&lines);
    }
}

static bool play(struct app *app, struct local_game *local, struct error *error)
{
    if (!app->has_store) {
        error_format(&local->warning, "Neither HOME nor XDG_DATA_HOME is set: no autosave.");
    }
    if (!app_open_terminal(app, error)) {
        return false;
    }
    bool done = play_local_game(app, local, error);
    app_close_terminal(app);
    bot_report_print(local->options.bot, &local->report);
    if (done || local->last_status.path[0] != '\0') {
        print_game_path(local);
        print_daily_result(local);
    }
    return done;
}

/* The bot that --bot names. It must not move. */
struct chosen_bot {
    struct entrant entrant;
    struct external_options program;
    char log_path[FILE_PATH_BYTES];
};

/* NULL if a person plays. */
static const char *name_of(const struct chosen_bot *bot)
{
    const struct entrant *entrant = &bot->entrant;
    return entrant_is_program(entrant)    ? entrant->name
           : entrant->built_in[0] != '\0' ? entrant->built_in
                                          : NULL;
}

static void name_log(struct chosen_bot *bot, const struct arguments *arguments, uint64_t seed)
{
    if (bot_flags_log_path(arguments, seed, NONE, bot->entrant.name, bot->log_path)) {
        bot->program.log_path = bot->log_path;
    }
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    const char *resumed = arguments_text(arguments, "resume", NULL);
    struct game_options game = {0};
    struct chosen_bot bot = {.program.limits = bot_flags_limits(arguments)};
    bot.program.command = bot.entrant.command;
    if (!check_usage(arguments, error) || !bot_flags_read_entrant(&bot.entrant, arguments, error) ||
        (resumed == NULL && !game_flags_read(&game, arguments, error))) {
        return EXIT_UNUSABLE;
    }
    struct app app;
    screen_flags_read(&app, arguments);
    struct local_game *local = local_game_new(&(struct local_game_options){
        .store = app_store(&app),
        .content = app.content,
        .progress = &app.progress,
        .record_path = arguments_text(arguments, "record", NULL),
        .bot = name_of(&bot),
        .program = entrant_is_program(&bot.entrant) ? &bot.program : NULL,
        .ranked = !arguments_has(arguments, "map") && game.setup.revision == RULES_REVISION &&
                  (game.is_daily || !arguments_has(arguments, "daily")) &&
                  (game.setup.level == NULL || setup_has_level_as_written(&game.setup)),
        .daily = game.is_daily,
        .skips_untouched = arguments_has(arguments, "daily") &&
                           !arguments_has(arguments, "record") && !arguments_has(arguments, "bot"),
    });
    bool done =
        resumed != NULL ? local_game_resume(local, resumed, error) : begin(local, &game, error);
    if (done) {
        name_log(&bot, arguments, local->match->setup.seed);
        done = play(&app, local, error);
    }
    if (app_close_terminal(&app)) {
        output_message("stopped; %s is as it was", resumed);
        done = true;
    }
    bool has_forfeited = local->report.forfeit.cause != FORFEIT_NONE;
    local_game_free(local);
    game_options_free(&game);
    return !done ? EXIT_UNUSABLE : has_forfeited ? EXIT_CHECK_FAILED : EXIT_OK;
}

const struct subcommand play_subcommand = {
    .name = "play",
    .summary = "Go straight onto a board, or watch a bot play one",
    .description = "Starts a game, or goes on with a saved one. Every game is recorded, and is "
                   "saved at each wave and whenever you leave it. In the game, ? lists the keys.",
    .examples = "redoubt play --mode tiles --difficulty easy\n"
                "redoubt play --seed 7 --record mine.replay\n"
                "redoubt play --daily 2027-01-02\n"
                "redoubt play --bot planner\n"
                "redoubt play --bot 'exec:python3 mine.py'\n"
                "redoubt play --horde 2000",
    .groups = {&own_flags, &game_flags, &bot_flags, &screen_flags},
    .run = run,
};
