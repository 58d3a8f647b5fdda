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

struct service {
    struct game_options game;
    struct host_options options;
    struct address address;
    bool as_json;
    bool repeats;
    const char *record_path;  /* or NULL */
    int32_t record_number;    /* of the latest file, with --repeat */
    struct write_lock replay; /* of the match at hand */
};

/* Match after match must not replace one another: the second is NAME-2.replay. */
static bool claim_replay(struct service *service, struct error *error)
{
    const char *path = service->record_path;
    if (path == NULL) {
        return true;
    }
    const char *dot = strrchr(file_base_name(path), '.');
    size_t stem_bytes = dot != NULL ? (size_t)(dot - path) : strlen(path);
    char numbered[FILE_PATH_BYTES];
    text_copy(numbered, sizeof numbered, path);
    for (;;) {
        enum lock_result result = write_lock_take(&service->replay, numbered, error);
        bool is_used = result == LOCK_BUSY || file_describe(numbered).kind == FILE_REGULAR;
        if (!service->repeats || !is_used) {
            return result == LOCK_TAKEN;
        }
        write_lock_release(&service->replay);
        service->record_number = int_max(2, service->record_number + 1);
        text_format(numbered, sizeof numbered, "%.*s-%d%s", (int)stem_bytes, path,
                    service->record_number, path + stem_bytes);
    }
}

static void report(void *context, const struct host_event *event)
{
    const struct service *service = context;
    host_log_event(service->as_json, event);
}

static bool read_seats(struct service *service, const struct arguments *arguments,
                       struct error *error)
{
    int32_t bots = arguments_integer(arguments, "bots", 0);
    int32_t seats =
        arguments_integer(arguments, "players", int_clamp(bots + 1, DEFAULT_SEATS, MAX_SEATS));
    if (bots > seats) {
        return error_set(error, "--bots %d is more than --players %d, which counts all seats", bots,
                         seats);
    }
    if (!mode_kinds[service->game.setup.mode].allows_rivals) {
        return error_set(error, "--mode: a match is played in maze or tiles, not sandbox");
    }
    service->game.setup.seats = seats_ring(seats);
    service->options.bot_count = bots;
    return true;
}

static bool read_options(struct service *service, const struct arguments *arguments,
                         struct error *error)
{
    service->as_json = arguments_has(arguments, "json");
    service->repeats = arguments_has(arguments, "repeat");
    service->record_path = arguments_text(arguments, "record", NULL);
    service->options = (struct host_options){
        .loader = &service->game.loader,
        .bot_name = arguments_text(arguments, "bot", DEFAULT_BOT),
        .password = arguments_text(arguments, "password", getenv(PASSWORD_VARIABLE)),
        .speed_pct = (int32_t)(arguments_decimal(arguments, "speed", 1) * 100 + 0.5),
        .max_ticks = arguments_integer(arguments, "max-ticks", 0),
        .fill_secret = entropy_fill,
        .report = report,
        .context = service,
    };
    if (service->options.speed_pct == 0) {
        return error_set(error, "--speed: must be at least 0.01; a match has no pause");
    }
    struct bot *trial = bot_new(service->options.bot_name, 0, &service->game.loader.content, error);
    bool is_bot = trial != NULL;
    bot_free(trial);
    return is_bot && read_seats(service, arguments, error) &&
           client_thread_check_password(service->options.password, error) &&
           address_parse(&service->address, arguments_text(arguments, "listen", ""), DEFAULT_PORT,
                         error) &&
           claim_replay(service, error);
}

/* `unsaved` is filled if the match was played and its replay could not be written. */
static bool host_one_match(struct service *service, struct host_thread_options hosting,
                           struct host_result *result, struct error *unsaved, struct error *error)
{
    const struct game_options *game = &service->game;
    uint64_t seed = game->has_seed ? game->setup.seed : game_options_fresh_seed();
    struct setup setup;
    if (!game_options_prepare(game, seed, &setup, error)) {
        return false;
    }
    struct host_options options = service->options;
    options.setup = &setup;
    bool records = write_lock_is_held(&service->replay);
    struct autosave_options saving = {.file = &service->replay, .threaded = hosting.threaded};
    hosting.autosave = records ? autosave_start(&saving, error) : NULL;
    bool has_run = (!records || hosting.autosave != NULL) &&
                   host_thread_run(&hosting, &options, result, error);
    bool is_saved = hosting.autosave != NULL && autosave_stop(hosting.autosave, unsaved);
    setup_free(&setup);
    if (has_run) {
        host_log_result(service->as_json, result,
                        is_saved && result->has_started ? service->replay.path : NULL);
    }
    return has_run;
}

/* A replay that cannot be written fails one match alone, but does not end a series. */
static bool host_matches(struct service *service, const struct host_thread_options *hosting,
                         struct error *error)
{
    for (;;) {
        struct host_result result;
        struct error trouble = {{0}};
        if (!host_one_match(service, *hosting, &result, &trouble, error)) {
            return false;
        }
        if (trouble.text[0] != '\0') {
            if (!service->repeats) {
                return error_set(error, "%s", trouble.text);
            }
            output_error(&trouble);
        }
        if (!service->repeats || !result.has_started || signals_stop_requested()) {
            return true;
        }
        write_lock_release(&service->replay);
        if (!claim_replay(service, &trouble)) {
            output_error(&trouble);
        }
    }
}

static bool serve(struct service *service, const struct arguments *arguments, struct error *error)
{
    if (!signals_catch(SIGNAL_INTERRUPT | SIGNAL_TERMINATE, error)) {
        return false;
    }
    signals_ignore_hang_up();
    bool threaded = !arguments_has(arguments, "no-threads");
    int listener = socket_listen(&service->address, error);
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
    host_log_listening(service->as_json, &service->address,
                       service->game.setup.seats.count - service->options.bot_count);
    bool has_served = host_matches(service, &hosting, error);
    network_thread_close(hosting.network);
    return has_served;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct service service = {0};
    if (!game_flags_read(&service.game, arguments, error)) {
        return EXIT_UNUSABLE;
    }
    bool has_served = read_options(&service, arguments, error) && serve(&service, arguments, error);
    write_lock_release(&service.replay);
    game_options_free(&service.game);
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
