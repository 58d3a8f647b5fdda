/* `redoubt host`: runs matches for whoever joins. */
#include <stdlib.h>

#include "base/text.h"
#include "bot/bot.h"
#include "cli/commands/server/host_log.h"
#include "cli/commands/server/match_flags.h"
#include "cli/output.h"
#include "net/server/rooms.h"
#include "runtime/client_thread.h"
#include "runtime/server/server_loop.h"
#include "sys/clock.h"
#include "sys/signals.h"

enum {
    MAX_DESERTED_SECONDS = 24 * 60 * 60,

    /* How long a host that is told to stop waits for its clients, which may have frozen. */
    STOPPING_LIMIT_MS = 1000,
};

/* A host is a server with one room. */
struct host_command {
    struct game_options
        games[RULES_REVISION]; /* as those of the host's options; none if it resumes */
    int32_t game_count;
    struct hosted_room room;
    struct server_loop loop;
    bool as_json;
    bool repeats;
    bool suspends;             /* a signal leaves a match to be resumed, if it can be */
    int64_t deserted_limit_ms; /* closes a lobby that is empty for so long; 0 for never */
    const char *record_path;   /* or NULL */
    int32_t record_number;     /* of the latest file */

    /* Of the current match. */
    bool is_resumable;
    int64_t needed_ms;   /* when the host last had anything to do */
    int64_t leave_by_ms; /* INT64_MAX until it is stopping */
};

/* A match and its rematches. */
struct host_series {
    bool is_first;
    bool has_played;
    bool has_lost_replay;
};

/* With one room, all that a server reports is whom it has refused. */
static void report_server_event(void *context, const struct server_event *event)
{
    struct host_command *command = context;
    const struct match *match = host_match(command->room.host);
    struct server_event refusal = {
        .kind = SERVER_MATCH,
        .match = {HOST_REFUSED, match != NULL ? match->tick : 0, .line.seat = NONE}};
    text_copy(refusal.match.line.text, sizeof refusal.match.line.text, event->text);
    server_loop_log(&command->loop, &refusal, NULL);
}

static void report_match_event(void *context, const struct host_event *event)
{
    struct host_command *command = context;
    server_loop_log(&command->loop, &(struct server_event){.kind = SERVER_MATCH, .match = *event},
                    NULL);
}

static void print_entry(void *context, const struct log_entry *entry)
{
    const struct host_command *command = context;
    if (entry->event.kind == SERVER_MATCH) {
        host_log_event(command->as_json, &entry->event.match);
    } else {
        output_message("warning: %s", entry->event.text);
    }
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
        return user_file_open_unused(&command->room.replay, path, &command->record_number, error);
    }
    if (user_file_open(&command->room.replay, path, USER_FILE_RECORDING, error) != LOCK_TAKEN) {
        return false;
    }
    if (command->room.replay.has_other_match) {
        host_log_unfinished(path);
    }
    return true;
}

/* The next match is played even if it cannot be recorded. */
static void lock_next_replay(struct host_command *command)
{
    struct error error;
    user_file_close(&command->room.replay);
    if (command->record_path != NULL &&
        !user_file_open_unused(&command->room.replay, command->record_path, &command->record_number,
                               &error)) {
        output_error(&error);
    }
}

static bool read_settings(struct host_settings *settings, const struct arguments *arguments,
                          const struct content *content, struct error *error)
{
    const char *password =
        arguments_text(arguments, "password",
                       arguments_has(arguments, "resume") ? NULL : getenv(PASSWORD_VARIABLE));
    struct bot_style style;
    if (!bot_style_find(arguments_text(arguments, "bot", settings->bot_name), content, &style,
                        error) ||
        !client_thread_check_password(password, error)) {
        return false;
    }
    if (password != NULL) {
        text_copy(settings->password, sizeof settings->password, password);
    }
    return match_flags_read_settings(settings, arguments, error);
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
        if (bot_style_find(command->room.settings.bot_name, &older->loader.content, &style,
                           &unfit)) {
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
    struct host_settings *settings = &command->room.settings;
    *settings = host_settings_default();
    settings->has_seed = game->has_seed;
    settings->bot_count = arguments_integer(arguments, "bots", 0);
    int32_t seats;
    if (!read_settings(settings, arguments, &game->loader.content, error) ||
        !match_flags_count_seats(arguments, &seats, error) ||
        !seat_flags_read(game, arguments, seats, error) || !lock_first_replay(command, error)) {
        return false;
    }
    if (!arguments_has(arguments, "rules") && !arguments_has(arguments, "teams") &&
        !arguments_has(arguments, "coop")) {
        add_older_games(command, arguments);
    }
    for (int32_t i = 0; i < command->game_count; i++) {
        game_set_add(&command->room.games, setup_copy(&command->games[i].setup),
                     &command->games[i].loader);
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
    struct saved_match *saved = &command->room.saved;
    if (!check_resume_flags(arguments, error) || !saved_match_check_path(path, error) ||
        user_file_open(&command->room.replay, path, USER_FILE_RESUMED, error) != LOCK_TAKEN ||
        !saved_match_read(saved, &command->room.replay, NULL, &output_progress, error)) {
        return false;
    }
    struct error warning;
    if (!replay_file_is_intact(saved->file, &warning)) {
        output_error(&warning);
    }
    command->record_path = path;
    command->room.replay.permissions = saved->resume.permissions;
    command->room.settings = saved->resume.settings;
    return read_settings(&command->room.settings, arguments, &saved->file->replay.loader.content,
                         error);
}

/* A client of release 1.0 does not wait for a host to return, so its match ends. */
static void stop(const struct host_command *command)
{
    struct host *host = command->room.host;
    const struct match *match = host_match(host);
    if (command->suspends && command->is_resumable && match != NULL &&
        revision_has(match->setup.revision, REVISION_FRIENDS)) {
        host_suspend(host);
    } else {
        host_stop(host);
    }
}

static void before_update(void *context, int64_t now_ms)
{
    struct host_command *command = context;
    if (host_deadline_ms(command->room.host) != INT64_MAX) {
        command->needed_ms = now_ms;
    }
    bool is_deserted =
        command->deserted_limit_ms > 0 && now_ms - command->needed_ms >= command->deserted_limit_ms;
    if (command->leave_by_ms == INT64_MAX && (signals_stop_requested() || is_deserted)) {
        stop(command);
        command->leave_by_ms = now_ms + STOPPING_LIMIT_MS;
    }
}

static bool after_update(void *context, int64_t now_ms)
{
    struct host_command *command = context;
    hosted_room_record(&command->room, now_ms);
    const struct host *host = command->room.host;
    return !host_is_over(host) && !host_wants_rematch(host) && now_ms < command->leave_by_ms;
}

static bool run_matches(struct host_command *command, struct host_series *series,
                        struct error *error)
{
    struct hosted_room *room = &command->room;
    for (int32_t played = 1;; played++) {
        command->is_resumable = hosted_room_is_resumable(room);
        command->needed_ms = clock_now_ms();
        command->leave_by_ms = INT64_MAX;
        if (!server_loop_run(&command->loop, error)) {
            return false;
        }
        struct host_ending ending;
        hosted_room_end_match(room, &ending);
        if (ending.result.has_started || played == 1) {
            host_log_result(command->as_json, &ending, room->replay.path);
        }
        if (ending.unsaved.text[0] != '\0') {
            output_error(&ending.unsaved);
            series->has_lost_replay = true;
        }
        series->has_played |= ending.result.has_started;
        if (!host_wants_rematch(room->host) || signals_stop_requested()) {
            return true;
        }
        lock_next_replay(command);
        if (!hosted_room_rematch(room, error)) {
            return false;
        }
    }
}

/* The first line says where it listens, and so waits until nothing else can fail. */
static bool run_series(struct host_command *command, struct host_series *series,
                       struct error *error)
{
    struct hosted_room *hosted = &command->room;
    if (!hosted_room_open(hosted, NULL, error)) {
        return false;
    }
    if (series->is_first) {
        host_log_listening(command->as_json, &hosted->settings.address,
                           host_match(hosted->host) != NULL
                               ? NONE
                               : host_lobby(hosted->host)->seat_count - hosted->settings.bot_count);
    }
    struct server *server = command->loop.server;
    struct room *room =
        server_add_room(server, &(struct room_request){ROOM_NAMED, .name = "main"}, clock_now_ms());
    room->host = hosted->host;
    bool has_run = run_matches(command, series, error);
    server_remove_room(server, room);
    return has_run;
}

/* A replay that cannot be written is a failure, but with --repeat only a warning. */
static bool host_matches(struct host_command *command, struct error *error)
{
    for (bool is_first = true;; is_first = false) {
        struct host_series series = {.is_first = is_first};
        if (!run_series(command, &series, error)) {
            return false;
        }
        if (!command->repeats || !series.has_played || signals_stop_requested()) {
            return command->repeats || !series.has_lost_replay;
        }
        lock_next_replay(command);
    }
}

static bool serve(struct host_command *command, struct error *error)
{
    if (!signals_catch(SIGNAL_INTERRUPT | SIGNAL_TERMINATE, error)) {
        return false;
    }
    signals_ignore_hang_up();
    struct hosted_room *room = &command->room;
    struct server_loop *loop = &command->loop;
    int listener = socket_listen(&room->settings.address, error);
    *loop = (struct server_loop){
        .network = listener != SOCKET_NONE ? network_thread_listen(listener, HOST_MAX_CONNECTIONS,
                                                                   room->threaded, error)
                                           : NULL,
        .server = server_new(&(struct server_options){.connection_count = HOST_MAX_CONNECTIONS,
                                                      .speed_pct = room->settings.speed_pct,
                                                      .report = report_server_event,
                                                      .context = command}),
        .threaded = room->threaded,
        .wakes_each_second = command->deserted_limit_ms > 0,
        .before_update = before_update,
        .after_update = after_update,
        .context = command,
        .print = print_entry,
        .print_context = command,
    };
    bool has_served = loop->network != NULL && server_loop_open(loop, error);
    if (has_served) {
        has_served = host_matches(command, error);
        server_loop_close(loop);
    }
    network_thread_close(loop->network);
    server_free(loop->server);
    return has_served;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct host_command command = {
        .room = {.keeps_bots = arguments_has(arguments, "repeat"),
                 .threaded = !arguments_has(arguments, "no-threads"),
                 .report = report_match_event,
                 .context = &command},
        .as_json = arguments_has(arguments, "json"),
        .repeats = arguments_has(arguments, "repeat"),
        .suspends = arguments_has(arguments, "suspend") || arguments_has(arguments, "resume"),
        .deserted_limit_ms =
            (int64_t)arguments_integer(arguments, "deserted", 0) * CLOCK_MS_PER_SECOND,
        .record_number = 1,
    };
    bool is_usable = arguments_has(arguments, "resume")
                         ? read_saved_match(&command, arguments, error)
                         : read_new_match(&command, arguments, error);
    bool has_served = is_usable && serve(&command, error);
    hosted_room_free(&command.room);
    for (int32_t i = 0; i < command.game_count; i++) {
        game_options_free(&command.games[i]);
    }
    return has_served ? EXIT_OK : EXIT_UNUSABLE;
}

static const struct flag flags[] = {
    LISTEN_FLAG,
    PLAYERS_FLAG,
    TEAMS_FLAG,
    COOP_FLAG,
    BOTS_FLAG,
    {"bot", "NAME", "The bot that fills them (default planner)", .kind = FLAG_TEXT},
    {"password", "TEXT", "Ask for this password; $" PASSWORD_VARIABLE " keeps it out of ps",
     .kind = FLAG_TEXT},
    SPEED_FLAG,
    MAX_TICKS_FLAG,
    {"record", "FILE", "Write the match's replay as it goes; those of later matches are numbered",
     .kind = FLAG_FILE},
    {"resume", "FILE", "Go on with the match that --record FILE was keeping", .kind = FLAG_FILE},
    {"suspend", NULL, "Have a signal suspend a recorded match, and not end it",
     .kind = FLAG_SWITCH},
    {"repeat", NULL, "Host match after match; a leader cannot then remove the bots",
     .kind = FLAG_SWITCH},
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
