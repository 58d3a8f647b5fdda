/* `redoubt host`: runs PvP matches for whoever joins. */
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "bot/bot.h"
#include "cli/host_log.h"
#include "cli/output.h"
#include "cli/shared_flags.h"
#include "runtime/client_thread.h"
#include "runtime/host_thread.h"
#include "store/game_options.h"
#include "sys/entropy.h"
#include "sys/signals.h"

#define DEFAULT_BOT "planner"

enum {
    DEFAULT_SEATS = 2,
    MAX_DESERTED_SECONDS = 24 * 60 * 60,
};

struct host_command {
    struct game_options games[RULES_REVISION]; /* as those of the host's options */
    int32_t game_count;
    struct host_options options;
    struct address address;
    bool as_json;
    bool repeats;
    const char *record_path; /* or NULL */
    int32_t record_number;   /* of the latest file, with --repeat */
    struct user_file replay; /* of the current match */
};

static void print_event(void *context, const struct host_event *event)
{
    const struct host_command *command = context;
    host_log_event(command->as_json, event);
}

/* With --repeat, takes the first unused of NAME.replay, NAME-2.replay and so on. */
static bool lock_replay(struct host_command *command, struct error *error)
{
    const char *path = command->record_path;
    if (path == NULL) {
        return true;
    }
    if (command->repeats && user_file_is_standard(path)) {
        return error_set(error,
                         "--record: standard output holds one match; with --repeat, name a file");
    }
    command->record_number = int_max(command->record_number, 1);
    return command->repeats
               ? user_file_open_unused(&command->replay, path, &command->record_number, error)
               : user_file_open(&command->replay, path, USER_FILE_RECORDING, error) == LOCK_TAKEN;
}

static bool read_seats(struct host_command *command, const struct arguments *arguments,
                       struct error *error)
{
    int32_t bots = arguments_integer(arguments, "bots", 0);
    int32_t seats =
        arguments_integer(arguments, "players", int_clamp(bots + 1, DEFAULT_SEATS, MAX_SEATS));
    if (bots > seats) {
        return error_set(error, "--bots %d is more than --players %d, which counts all seats", bots,
                         seats);
    }
    if (!mode_kinds[command->games[0].setup.mode].allows_rivals) {
        return error_set(error, "--mode: a match is played in maze or tiles, not sandbox");
    }
    command->games[0].setup.seats = seats_ring(seats);
    command->options.bot_count = bots;
    return true;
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
        if (bot_style_find(command->options.bot_name, &older->loader.content, &style, &unfit)) {
            command->game_count++;
        } else {
            game_options_free(older);
        }
    }
}

static bool read_options(struct host_command *command, const struct arguments *arguments,
                         struct error *error)
{
    command->as_json = arguments_has(arguments, "json");
    command->repeats = arguments_has(arguments, "repeat");
    command->record_path = arguments_text(arguments, "record", NULL);
    command->options = (struct host_options){
        .bot_name = arguments_text(arguments, "bot", DEFAULT_BOT),
        .password = arguments_text(arguments, "password", getenv(PASSWORD_VARIABLE)),
        .speed_pct = (int32_t)(arguments_decimal(arguments, "speed", 1) * 100 + 0.5),
        .max_ticks = arguments_integer(arguments, "max-ticks", 0),
        .fill_secret = entropy_fill,
        .report = print_event,
        .context = command,
    };
    if (command->options.speed_pct == 0) {
        return error_set(error, "--speed: must be at least 0.01; a match has no pause");
    }
    struct bot_style style;
    return bot_style_find(command->options.bot_name, &command->games[0].loader.content, &style,
                          error) &&
           read_seats(command, arguments, error) &&
           client_thread_check_password(command->options.password, error) &&
           address_parse(&command->address, arguments_text(arguments, "listen", ""), DEFAULT_PORT,
                         error) &&
           lock_replay(command, error);
}

/* Gives the options each game, with one seed. Those that they count are for setup_free(). */
static bool prepare_games(const struct host_command *command, struct setup setups[],
                          struct host_options *options, struct error *error)
{
    const struct game_options *games = command->games;
    uint64_t seed = games->has_seed ? games->setup.seed : game_options_fresh_seed();
    for (int32_t i = 0; i < command->game_count; i++) {
        if (!game_options_prepare(&games[i], seed, &setups[i], error)) {
            return false;
        }
        options->games[options->game_count++] = (struct host_game){&setups[i], &games[i].loader};
    }
    return true;
}

/* `unsaved` is filled if the match was played and its replay could not be written. */
static bool host_one_match(struct host_command *command, struct host_thread_options hosting,
                           struct host_result *result, struct error *unsaved, struct error *error)
{
    struct host_options options = command->options;
    struct setup setups[RULES_REVISION];
    bool is_prepared = prepare_games(command, setups, &options, error);
    bool records = is_prepared && user_file_is_open(&command->replay);
    struct autosave_options saving = {.file = &command->replay, .threaded = hosting.threaded};
    hosting.autosave = records ? autosave_start(&saving, error) : NULL;
    bool has_run = is_prepared && (!records || hosting.autosave != NULL) &&
                   host_thread_run(&hosting, &options, result, error);
    struct autosave_status status = {0};
    bool is_saved = hosting.autosave != NULL && autosave_stop(hosting.autosave, &status);
    *unsaved = status.failure;
    for (int32_t i = 0; i < options.game_count; i++) {
        setup_free(&setups[i]);
    }
    if (has_run) {
        host_log_result(command->as_json, result,
                        is_saved && result->has_started ? command->replay.path : NULL);
    }
    return has_run;
}

/* A replay that cannot be written is an error, but with --repeat only a warning. */
static bool host_matches(struct host_command *command, const struct host_thread_options *hosting,
                         struct error *error)
{
    for (;;) {
        struct host_result result;
        struct error failure = {{0}};
        if (!host_one_match(command, *hosting, &result, &failure, error)) {
            return false;
        }
        if (failure.text[0] != '\0') {
            if (!command->repeats) {
                return error_set(error, "%s", failure.text);
            }
            output_error(&failure);
        }
        if (!command->repeats || !result.has_started || signals_stop_requested()) {
            return true;
        }
        user_file_close(&command->replay);
        if (!lock_replay(command, &failure)) {
            output_error(&failure);
        }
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
    int listener = socket_listen(&command->address, error);
    struct host_thread_options hosting = {
        .network = listener != SOCKET_NONE
                       ? network_thread_listen(listener, HOST_MAX_CONNECTIONS, threaded, error)
                       : NULL,
        .deserted_limit_s = arguments_integer(arguments, "deserted", 0),
        .threaded = threaded,
    };
    if (hosting.network == NULL) {
        return false;
    }
    host_log_listening(command->as_json, &command->address,
                       command->games[0].setup.seats.count - command->options.bot_count);
    bool has_served = host_matches(command, &hosting, error);
    network_thread_close(hosting.network);
    return has_served;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct host_command command = {.game_count = 1};
    if (arguments_has(arguments, "level")) {
        error_format(error, "--level: a level is for one player; use `redoubt play --level`");
        return EXIT_UNUSABLE;
    }
    if (!game_flags_read(&command.games[0], arguments, error)) {
        return EXIT_UNUSABLE;
    }
    bool is_usable = read_options(&command, arguments, error);
    if (is_usable && !arguments_has(arguments, "rules")) {
        add_older_games(&command, arguments);
    }
    bool has_served = is_usable && serve(&command, arguments, error);
    user_file_close(&command.replay);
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
    {"bots", "N", "How many seats the host fills itself", .kind = FLAG_INTEGER, .high = MAX_SEATS},
    {"bot", "NAME", "The bot that fills seats and holds the boards of the absent (default planner)",
     .kind = FLAG_TEXT},
    {"password", "TEXT", "Ask for this password; $" PASSWORD_VARIABLE " keeps it out of ps",
     .kind = FLAG_TEXT},
    {"speed", "X", "Run this many times faster than life", .kind = FLAG_DECIMAL,
     .high = HOST_MAX_SPEED},
    {"max-ticks", "N", "Stop a match, undecided, after this many ticks", .kind = FLAG_INTEGER,
     .low = 1, .high = MAX_GAME_TICKS},
    {"record", "FILE", "Write the match's replay; with --repeat, later ones are numbered",
     .kind = FLAG_FILE},
    {"repeat", NULL, "Host match after match", .kind = FLAG_SWITCH},
    {"deserted", "SECONDS", "Exit once the lobby has been empty for this long",
     .kind = FLAG_INTEGER, .low = 1, .high = MAX_DESERTED_SECONDS},
    {"json", NULL, "Print events as JSON Lines", .kind = FLAG_SWITCH},
};
static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand host_subcommand = {
    .name = "host",
    .summary = "Host a PvP match for 2 to 16 players",
    .description = "Seats go in order of joining, and the match starts when each is taken and "
                   "ready. The host needs no terminal and outlives the one that started it. "
                   "Traffic is not encrypted: redoubt-protocol(7) shows how to tunnel it over SSH.",
    .examples = "redoubt host --players 4 --bots 2 --record match.replay\n"
                "redoubt host --listen '[::]:7337' --players 16 --repeat",
    .groups = {&own_flags, &game_flags},
    .run = run,
};
