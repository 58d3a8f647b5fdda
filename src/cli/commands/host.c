/* `redoubt host`: runs matches for whoever joins. */
#include <stdlib.h>

#include "base/integer.h"
#include "base/text.h"
#include "bot/bot.h"
#include "cli/host_log.h"
#include "cli/output.h"
#include "cli/shared_flags.h"
#include "core/game.h"
#include "runtime/client_thread.h"
#include "runtime/host_thread.h"
#include "store/game_options.h"
#include "sys/signals.h"

#define DEFAULT_BOT "planner"

enum {
    MIN_SEATS = 2, /* of a match, and of a team */
    MAX_DESERTED_SECONDS = 24 * 60 * 60,
};

struct host_command {
    struct game_options
        games[RULES_REVISION]; /* as those of the host's options; none if it resumes */
    int32_t game_count;
    struct saved_match saved; /* of --resume */
    struct host_settings settings;
    bool as_json;
    bool repeats;
    const char *record_path; /* or NULL */
    int32_t record_number;   /* of the latest file */
    struct user_file replay; /* of the current match */
};

/* The games of one lobby. They point to the setups, so it must not move. */
struct prepared_games {
    struct setup setups[RULES_REVISION];
    struct host_game games[RULES_REVISION];
    int32_t count;
};

/* A match and its rematches. */
struct host_series {
    bool is_first;
    bool has_played;
    bool has_lost_replay;
};

static void print_event(void *context, const struct host_event *event)
{
    const struct host_command *command = context;
    host_log_event(command->as_json, event);
}

static bool lock_first_replay(struct host_command *command, struct error *error)
{
    const char *path = command->record_path;
    if (path == NULL) {
        return true;
    }
    if (command->repeats && user_file_is_standard(path)) {
        return error_set(error,
                         "--record: standard output holds one match; with --repeat, name a file");
    }
    if (command->repeats) {
        return user_file_open_unused(&command->replay, path, &command->record_number, error);
    }
    if (user_file_open(&command->replay, path, USER_FILE_RECORDING, error) != LOCK_TAKEN) {
        return false;
    }
    if (command->replay.has_other_match) {
        host_log_unfinished(path);
    }
    return true;
}

/* The next match is played even if it cannot be recorded. */
static void lock_next_replay(struct host_command *command)
{
    struct error error;
    user_file_close(&command->replay);
    if (command->record_path != NULL &&
        !user_file_open_unused(&command->replay, command->record_path, &command->record_number,
                               &error)) {
        output_error(&error);
    }
}

/* Each flag that is given replaces what the settings had. */
static bool read_settings(struct host_settings *settings, const struct arguments *arguments,
                          const struct content *content, struct error *error)
{
    if (arguments_has(arguments, "speed")) {
        settings->speed_pct = (int32_t)(arguments_decimal(arguments, "speed", 1) * 100 + 0.5);
    }
    if (settings->speed_pct == 0) {
        return error_set(error, "--speed: must be at least 0.01");
    }
    settings->max_ticks = arguments_integer(arguments, "max-ticks", settings->max_ticks);
    const char *bot_name = arguments_text(arguments, "bot", NULL);
    const char *password =
        arguments_text(arguments, "password",
                       arguments_has(arguments, "resume") ? NULL : getenv(PASSWORD_VARIABLE));
    struct bot_style style;
    if (!bot_style_find(bot_name != NULL ? bot_name : settings->bot_name, content, &style, error) ||
        !client_thread_check_password(password, error)) {
        return false;
    }
    if (bot_name != NULL) {
        text_copy(settings->bot_name, sizeof settings->bot_name, bot_name);
    }
    if (password != NULL) {
        text_copy(settings->password, sizeof settings->password, password);
    }
    return !arguments_has(arguments, "listen") ||
           address_parse(&settings->address, arguments_text(arguments, "listen", ""),
                         settings->address.port, error);
}

/* By default there are as few seats as hold the bots and one player, and make equal teams. */
static bool read_seats(struct host_command *command, const struct arguments *arguments,
                       struct error *error)
{
    int32_t bots = arguments_integer(arguments, "bots", 0);
    int32_t teams = arguments_integer(arguments, "teams", 1);
    int32_t seats = arguments_integer(
        arguments, "players", teams * int_clamp(bots / teams + 1, MIN_SEATS, MAX_SEATS / teams));
    if (bots > seats && (teams == 1 || arguments_has(arguments, "players"))) {
        return error_set(error, "--bots %d is more than --players %d, which counts all seats", bots,
                         seats);
    }
    if (bots >= seats && arguments_has(arguments, "teams") &&
        !arguments_has(arguments, "players")) {
        return error_set(error,
                         "--bots %d leaves no seat for a person: %d teams have at most %d seats; "
                         "for bots alone, give --players too",
                         bots, teams, seats);
    }
    command->settings.bot_count = bots;
    return seat_flags_read(&command->games[0], arguments, seats, error);
}

/* For older clients. A revision is left out if the mods, the map or the bot do not fit it. */
static void add_older_games(struct host_command *command, const struct arguments *arguments)
{
    const struct game_options *newest = &command->games[0];
    for (int32_t revision = newest->setup.revision - 1; revision >= REVISION_ORIGINAL; revision--) {
        struct game_options *older = &command->games[command->game_count];
        *older = (struct game_options){
            .setup = newest->setup, .map_name = newest->map_name, .has_seed = newest->has_seed};
        older->setup.revision = revision;
        older->setup.map = map_copy(&newest->setup.map);
        struct bot_style style;
        struct error unfit;
        if (!game_options_load(older, arguments_content(arguments, "content"), &unfit)) {
            continue;
        }
        if (bot_style_find(command->settings.bot_name, &older->loader.content, &style, &unfit)) {
            command->game_count++;
        } else {
            game_options_free(older);
        }
    }
}

static bool read_new_match(struct host_command *command, const struct arguments *arguments,
                           struct error *error)
{
    struct game_options *game = &command->games[0];
    if (arguments_has(arguments, "level")) {
        return error_set(error, "--level: a level is for one player; use `redoubt play --level`");
    }
    if (arguments_has(arguments, "suspend") && !arguments_has(arguments, "record")) {
        return error_set(error,
                         "--suspend needs --record or --resume, to keep the match in a file");
    }
    if (!game_flags_read(game, arguments, error)) {
        return false;
    }
    command->game_count = 1;
    command->record_path = arguments_text(arguments, "record", NULL);
    command->settings = (struct host_settings){.address = {ADDRESS_LOOPBACK, DEFAULT_PORT},
                                               .bot_name = DEFAULT_BOT,
                                               .speed_pct = 100,
                                               .has_seed = game->has_seed};
    if (!read_settings(&command->settings, arguments, &game->loader.content, error) ||
        !read_seats(command, arguments, error) || !lock_first_replay(command, error)) {
        return false;
    }
    if (!arguments_has(arguments, "rules") && !arguments_has(arguments, "teams") &&
        !arguments_has(arguments, "coop")) {
        add_older_games(command, arguments);
    }
    return true;
}

static bool check_resume_flags(const struct arguments *arguments, struct error *error)
{
    static const char *const seating[] = {"players", "bots", "teams", "coop", "record"};
    for (int32_t i = 0; i < COUNT_OF(seating) + game_flags.count; i++) {
        const char *name =
            i < COUNT_OF(seating) ? seating[i] : game_flags.flags[i - COUNT_OF(seating)].name;
        if (!text_same(name, "no-threads") &&
            !arguments_exclude(arguments, name, "resume", error)) {
            return error_set(error, "%s: a match goes on as it began, in the same file",
                             error->text);
        }
    }
    return true;
}

static bool read_saved_match(struct host_command *command, const struct arguments *arguments,
                             struct error *error)
{
    const char *path = arguments_text(arguments, "resume", "");
    struct saved_match *saved = &command->saved;
    if (!check_resume_flags(arguments, error) || !saved_match_check_path(path, error) ||
        user_file_open(&command->replay, path, USER_FILE_RESUMED, error) != LOCK_TAKEN ||
        !saved_match_read(saved, &command->replay, &output_progress, error)) {
        return false;
    }
    struct error warning;
    if (!replay_file_is_intact(saved->file, &warning)) {
        output_error(&warning);
    }
    command->record_path = path;
    command->replay.permissions = saved->resume.permissions;
    command->settings = saved->resume.settings;
    return read_settings(&command->settings, arguments, &saved->file->replay.loader.content, error);
}

/* The game that was resumed, or for a later lobby one like it. */
static bool prepare_saved_game(const struct host_command *command, struct prepared_games *prepared,
                               struct error *error)
{
    const struct replay *replay = &command->saved.file->replay;
    bool is_same = command->saved.match != NULL || command->settings.has_seed;
    prepared->setups[0] = is_same ? setup_copy(&replay->setup)
                                  : game_options_reseed(&replay->setup, &replay->loader.content);
    prepared->games[prepared->count++] = (struct host_game){&prepared->setups[0], &replay->loader};
    return is_same || game_prepare(&prepared->setups[0], &replay->loader.content, error);
}

/* All get one seed. Free them even after a failure. */
static bool prepare_games(const struct host_command *command, struct prepared_games *prepared,
                          struct error *error)
{
    if (command->saved.file != NULL) {
        return prepare_saved_game(command, prepared, error);
    }
    const struct game_options *games = command->games;
    uint64_t seed = games->has_seed ? games->setup.seed : game_options_fresh_seed();
    for (int32_t i = 0; i < command->game_count; i++) {
        if (!game_options_prepare(&games[i], seed, &prepared->setups[i], error)) {
            return false;
        }
        prepared->games[prepared->count++] =
            (struct host_game){&prepared->setups[i], &games[i].loader};
    }
    return true;
}

static void free_games(struct prepared_games *prepared)
{
    for (; prepared->count > 0; prepared->count--) {
        setup_free(&prepared->setups[prepared->count - 1]);
    }
}

/* The games take turns in the two `lobbies`, since the host borrows the old until it has the new.
 */
static bool run_matches(struct host_command *command, struct host_thread *thread,
                        struct prepared_games lobbies[2], struct host_series *series,
                        struct error *error)
{
    for (int32_t played = 1;; played++) {
        struct host_ending ending;
        if (!host_thread_run(thread, &ending, error)) {
            return false;
        }
        if (ending.result.has_started || played == 1) {
            host_log_result(command->as_json, &ending, command->replay.path);
        }
        if (ending.unsaved.text[0] != '\0') {
            output_error(&ending.unsaved);
            series->has_lost_replay = true;
        }
        series->has_played |= ending.result.has_started;
        if (!ending.wants_rematch) {
            return true;
        }
        struct prepared_games *next = &lobbies[played % 2];
        free_games(next);
        if (!prepare_games(command, next, error)) {
            return false;
        }
        lock_next_replay(command);
        host_thread_rematch(thread, next->games, next->count);
    }
}

/* The first line says where it listens, and so waits until nothing else can fail. */
static bool run_series(struct host_command *command, struct host_thread_options hosting,
                       struct host_series *series, struct error *error)
{
    struct prepared_games lobbies[2] = {0};
    struct saved_match *saved = command->saved.match != NULL ? &command->saved : NULL;
    bool has_run = prepare_games(command, &lobbies[0], error);
    hosting.games = lobbies[0].games;
    hosting.game_count = lobbies[0].count;
    struct host_thread *thread = has_run ? host_thread_open(&hosting, saved, error) : NULL;
    if (thread != NULL && series->is_first) {
        host_log_listening(
            command->as_json, &command->settings.address,
            saved != NULL ? NONE : lobbies[0].setups[0].seats.count - command->settings.bot_count);
    }
    has_run = thread != NULL && run_matches(command, thread, lobbies, series, error);
    if (thread != NULL) {
        host_thread_close(thread);
    }
    free_games(&lobbies[0]);
    free_games(&lobbies[1]);
    return has_run;
}

/* A replay that cannot be written is a failure, but with --repeat only a warning. */
static bool host_matches(struct host_command *command, const struct host_thread_options *hosting,
                         struct error *error)
{
    for (bool is_first = true;; is_first = false) {
        struct host_series series = {.is_first = is_first};
        if (!run_series(command, *hosting, &series, error)) {
            return false;
        }
        if (!command->repeats || !series.has_played || signals_stop_requested()) {
            return command->repeats || !series.has_lost_replay;
        }
        lock_next_replay(command);
    }
}

static bool serve(struct host_command *command, const struct arguments *arguments,
                  struct error *error)
{
    if (!signals_catch(SIGNAL_INTERRUPT | SIGNAL_TERMINATE, error)) {
        return false;
    }
    signals_ignore_hang_up();
    bool threaded = !arguments_has(arguments, "no-threads");
    int listener = socket_listen(&command->settings.address, error);
    struct host_thread_options hosting = {
        .network = listener != SOCKET_NONE
                       ? network_thread_listen(listener, HOST_MAX_CONNECTIONS, threaded, error)
                       : NULL,
        .settings = &command->settings,
        .replay = &command->replay,
        .suspends = arguments_has(arguments, "suspend") || arguments_has(arguments, "resume"),
        .deserted_limit_s = arguments_integer(arguments, "deserted", 0),
        .threaded = threaded,
        .report = print_event,
        .context = command,
    };
    bool has_served = hosting.network != NULL && host_matches(command, &hosting, error);
    network_thread_close(hosting.network);
    return has_served;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct host_command command = {.as_json = arguments_has(arguments, "json"),
                                   .repeats = arguments_has(arguments, "repeat"),
                                   .record_number = 1};
    bool is_usable = arguments_has(arguments, "resume")
                         ? read_saved_match(&command, arguments, error)
                         : read_new_match(&command, arguments, error);
    bool has_served = is_usable && serve(&command, arguments, error);
    user_file_close(&command.replay);
    saved_match_free(&command.saved);
    for (int32_t i = 0; i < command.game_count; i++) {
        game_options_free(&command.games[i]);
    }
    return has_served ? EXIT_OK : EXIT_UNUSABLE;
}

static const struct flag flags[] = {
    {"listen", "ADDR:PORT",
     "Where to listen (default 127.0.0.1:7337). [::] or 0.0.0.0 opens it to other machines; port "
     "0 picks a free one",
     .kind = FLAG_TEXT},
    {"players", "N", "All seats, bots' too (default: one more than the bots, and at least 2)",
     .kind = FLAG_INTEGER, .low = 2, .high = MAX_SEATS},
    TEAMS_FLAG,
    COOP_FLAG,
    {"bots", "N", "How many seats the host fills itself", .kind = FLAG_INTEGER, .high = MAX_SEATS},
    {"bot", "NAME", "The bot that fills them (default planner)", .kind = FLAG_TEXT},
    {"password", "TEXT", "Ask for this password; $" PASSWORD_VARIABLE " keeps it out of ps",
     .kind = FLAG_TEXT},
    {"speed", "X", "Run this many times faster than life", .kind = FLAG_DECIMAL,
     .high = HOST_MAX_SPEED},
    {"max-ticks", "N", "Stop a match, undecided, after this many ticks", .kind = FLAG_INTEGER,
     .low = 1, .high = MAX_GAME_TICKS},
    {"record", "FILE", "Write the match's replay as it goes; those of later matches are numbered",
     .kind = FLAG_FILE},
    {"resume", "FILE", "Go on with the match that --record FILE was keeping", .kind = FLAG_FILE},
    {"suspend", NULL, "Have a signal suspend a recorded match, and not end it",
     .kind = FLAG_SWITCH},
    {"repeat", NULL, "Host match after match", .kind = FLAG_SWITCH},
    {"deserted", "SECONDS", "Exit once the lobby has been empty for this long",
     .kind = FLAG_INTEGER, .low = 1, .high = MAX_DESERTED_SECONDS},
    {"json", NULL, "Print events as JSON Lines", .kind = FLAG_SWITCH},
};
static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand host_subcommand = {
    .name = "host",
    .summary = "Host a match for 2 to 16 players: PvP, teams or co-op",
    .description = "Seats go in order of joining, and the match starts when each is taken and "
                   "ready. The host needs no terminal and outlives the one that started it. "
                   "Traffic is not encrypted, unless the players join by ssh://.",
    .examples = "redoubt host --players 4 --bots 2 --record match.replay\n"
                "redoubt host --resume match.replay\n"
                "redoubt host --players 3 --coop\n"
                "redoubt host --listen '[::]:7337' --players 16 --repeat",
    .groups = {&own_flags, &game_flags},
    .run = run,
};
