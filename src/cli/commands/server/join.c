/* `redoubt join`: takes a seat in a match, or watches one. */
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/arguments.h"
#include "cli/bot_flags.h"
#include "cli/commands/server/match_flags.h"
#include "cli/output.h"
#include "runtime/client_thread.h"
#include "runtime/match_program.h"
#include "runtime/replay_download.h"
#include "sys/clock.h"
#include "sys/signals.h"
#include "json/write.h"

#if WITH_TERMINAL
#include "ui/versus.h"
#endif

enum {
    /* A fast host wakes the client all the time, and nothing that it prints is urgent. */
    POLL_GAP_MS = 20,

    /* A script that stops the host waits for its bots, so they do not wait as long as a person. */
    SUSPENSION_LIMIT_MS = 30000,
};

static void print_connection(const struct client_status *status, const char *event, bool as_json)
{
    const char *room = status->room.name;
    if (as_json) {
        struct buffer out = output_begin_event(event);
        if (status->seat != NONE) {
            json_write_int(&out, "seat", status->seat);
        }
        if (room[0] != '\0') {
            json_write_text(&out, "room", room);
        }
        output_print_event(&out);
    } else if (status->seat != NONE) {
        output_message("%s, in seat %d%s%s", event, status->seat,
                       room[0] != '\0' ? " of room " : "", room);
    } else {
        output_message("%s, as a spectator%s%s", event, room[0] != '\0' ? " in room " : "", room);
    }
}

/* `replay_path` is NULL if none was written. */
static void print_ending(const struct client_status *status, enum forfeit_cause forfeit,
                         const char *replay_path, bool as_json)
{
    bool has_finished = status->connection == CONNECTION_FINISHED;
    int32_t place = status->seat != NONE ? status->scores.seats[status->seat].place : 0;
    if (as_json) {
        struct buffer out = output_begin_event(has_finished ? "finished" : "left");
        json_write_int(&out, "ticks", status->tick);
        json_write_int(&out, "resyncs", status->resyncs);
        if (place > 0) {
            json_write_int(&out, "place", place);
        }
        if (forfeit != FORFEIT_NONE) {
            json_write_text(&out, "forfeit", forfeit_names[forfeit]);
        }
        if (replay_path != NULL) {
            json_write_text(&out, "replay", replay_path);
        }
        output_print_event(&out);
        return;
    }
    if (has_finished && status->tick == 0 && status->room.name[0] != '\0') {
        output_message("the server closed room %s before its match began", status->room.name);
    }
    struct buffer out = {0};
    buffer_printf(&out, "%s after %d ticks", has_finished ? "Finished" : "Left", status->tick);
    if (place > 0) {
        buffer_printf(&out, ", in place %d of %d", place, status->lobby.seat_count);
    }
    buffer_printf(&out, ", with %d resyncs.\n", status->resyncs);
    output_print(&out);
}

struct join_state {
    const struct arguments *arguments;
    struct entrant entrant; /* of --bot; or zeroed */
    struct match_program program;
    enum forfeit_cause forfeit;
    char default_name[ROSTER_NAME_BYTES];
    struct client_thread_options options;
    struct room_request room;
    struct tunnel_url url; /* with an empty text, unless the host is reached through ssh */
    struct store store;
    struct replay_download download;
    bool as_json;
    struct client_status status;

    /* A connection can drop and come back between two polls, so the events are counted. */
    int32_t printed_joins;
    int32_t printed_drops;
    int64_t unsuspended_ms; /* when the host was last known not to be suspended */
};

static void print_connection_changes(struct join_state *join, int32_t join_count)
{
    const struct client_status *status = &join->status;
    bool is_away = status->connection == CONNECTION_RECONNECTING;
    for (;;) {
        bool has_rejoined = join->printed_joins < join_count;
        if (join->printed_drops < join->printed_joins && (has_rejoined || is_away)) {
            join->printed_drops++;
            print_connection(status, "dropped", join->as_json);
        }
        if (!has_rejoined) {
            return;
        }
        print_connection(status, join->printed_joins++ == 0 ? "joined" : "rejoined", join->as_json);
    }
}

/* It starts with the match, since until then a seat can change. */
static bool start_program_if_due(struct join_state *join, struct client *client,
                                 struct error *error)
{
    if (!entrant_is_program(&join->entrant) || !match_program_is_due(&join->program, client)) {
        return true;
    }
    char log_path[FILE_PATH_BYTES];
    bool has_log = bot_flags_log_path(join->arguments, client_setup(client)->seed,
                                      join->status.seat, join->entrant.name, log_path);
    struct external_options options = {.command = join->entrant.command,
                                       .limits = bot_flags_limits(join->arguments),
                                       .log_path = has_log ? log_path : NULL};
    return match_program_start(&join->program, options, client, error);
}

/* A match whose host was stopped, and is not resumed in time, has finished where it stood. */
static bool is_left_suspended(struct join_state *join)
{
    int64_t now_ms = clock_now_ms();
    if (!join->status.is_host_suspended) {
        join->unsuspended_ms = now_ms;
    } else if (now_ms - join->unsuspended_ms >= SUSPENSION_LIMIT_MS) {
        join->status.connection = CONNECTION_FINISHED;
        return true;
    }
    return false;
}

/* False if a program could not be started. */
static bool poll_until_done(struct join_state *join, struct client_thread *thread,
                            struct error *error)
{
    bool can_play = true;
    for (bool is_done = false; can_play && !is_done && !signals_stop_requested();) {
        struct poll_target target = client_thread_poll_target(thread);
        struct pollfd polls[] = {{target.descriptor, POLLIN, 0}, {signals_descriptor(), POLLIN, 0}};
        poll(polls, COUNT_OF(polls), clock_timeout_ms(target.deadline_ms));
        if (join->options.threaded) {
            clock_sleep_ms(POLL_GAP_MS);
        }
        client_thread_catch_up(thread);
        struct client *client = client_thread_enter(thread);
        join->status = *client_status(client);
        *error = *client_failure(client);
        int32_t join_count = client_join_count(client);
        can_play = start_program_if_due(join, client, error);
        is_done = client_is_done(client) || (match_program_is_out(&join->program, client) &&
                                             join->status.lobby.phase != PHASE_FINISHED);
        replay_download_update(&join->download, client);
        client_thread_leave(thread, false);
        print_connection_changes(join, join_count);
        is_done |= is_left_suspended(join);
    }
    return can_play;
}

static void end_program(struct join_state *join, struct client_thread *thread)
{
    client_thread_stop(thread);
    struct bot_report report = match_program_close(&join->program, client_thread_enter(thread));
    client_thread_leave(thread, false);
    join->forfeit = report.forfeit.cause;
    bot_report_print(join->entrant.name, &report);
    buffer_free(&report.messages);
}

static bool join_headless(struct join_state *join, struct error *error)
{
    struct waker waker;
    if (!signals_catch(SIGNAL_ANY_STOP, error) || !waker_open(&waker, error)) {
        return false;
    }
    struct client_thread_options options = join->options;
    options.client.wants_replay = replay_download_is_wanted(&join->download);
    options.waker = &waker;
    struct client_thread *thread = client_thread_open(&options, error);
    bool went_well = thread != NULL && poll_until_done(join, thread, error);
    if (thread != NULL) {
        end_program(join, thread);
        client_thread_close(thread);
    }
    waker_close(&waker);
    return went_well && join->status.connection != CONNECTION_FAILED;
}

static bool join_on_screen(struct join_state *join, const struct arguments *arguments,
                           struct error *error)
{
#if WITH_TERMINAL
    struct app app;
    screen_flags_read(&app, arguments);
    if (!app_open_terminal(&app, error)) {
        return false;
    }
    struct versus_options versus = {.options = join->options, .download = &join->download};
    bool went_well = versus_run(&app, &versus, &join->status, error);
    app_close_terminal(&app);
    return went_well;
#else
    (void)join;
    (void)arguments;
    return error_set(error, "this build has no screens: join with --bot or --spectate --json");
#endif
}

/* A program, or a bot that is given a name, goes by that in the lobby. */
static bool read_bot(struct join_state *join, struct error *error)
{
    if (!bot_flags_read_entrant(&join->entrant, join->arguments, error)) {
        return false;
    }
    if (entrant_is_program(&join->entrant) ||
        strchr(arguments_text(join->arguments, "bot", ""), '=') != NULL) {
        entrant_short_name(&join->entrant, join->default_name);
    } else {
        client_thread_default_name(join->default_name);
    }
    return true;
}

static bool read_options(struct join_state *join, struct error *error)
{
    const struct arguments *arguments = join->arguments;
    struct client_thread_options *options = &join->options;
    const struct entrant *entrant = &join->entrant;
    bool has_room;
    if (!read_bot(join, error) || !room_flags_read(&join->room, &has_room, arguments, error)) {
        return false;
    }
    options->threaded = !arguments_has(arguments, "no-threads");
    options->client = (struct client_options){
        .name = arguments_text(arguments, "name", join->default_name),
        .password = arguments_text(arguments, "password", getenv(PASSWORD_VARIABLE)),
        .bot_name = entrant->built_in[0] != '\0' ? entrant->built_in : NULL,
        .commander = arguments_text(arguments, "commander", NULL),
        .room = has_room ? &join->room : NULL,
        .awaits_player = entrant_is_program(entrant),
        .role = arguments_has(arguments, "spectate") ? JOIN_AS_SPECTATE
                : arguments_has(arguments, "bot")    ? JOIN_AS_SEAT
                                                     : JOIN_AS_ANY,
        .watches = arguments_has(arguments, "watch"),
        .watched_seat = arguments_integer(arguments, "watch", 0),
    };
    struct error ignored;
    options->store = store_for_user(&join->store, &ignored) ? &join->store : NULL;
    const char *address = arguments->operands[0];
    return arguments_exclude(arguments, "commander", "spectate", error) &&
           client_thread_check_name(options->client.name, error) &&
           client_thread_check_password(options->client.password, error) &&
           (tunnel_is_url(address)
                ? tunnel_url_parse(&join->url, address, DEFAULT_PORT, error)
                : tunnel_check_no_user(address, error) &&
                      address_parse(&options->address, address, DEFAULT_PORT, error));
}

/* ssh comes first, since it may have questions for the terminal. */
static bool join_host(struct join_state *join, bool is_headless, struct error *error)
{
    if (join->url.text[0] != '\0' &&
        !(signals_catch(SIGNAL_ANY_STOP, error) &&
          client_thread_log_in(&join->options, &join->url,
                               (struct tunnel_echo){STDERR_FILENO, .stays_visible = true},
                               error))) {
        return false;
    }
    bool went_well =
        is_headless ? join_headless(join, error) : join_on_screen(join, join->arguments, error);
    tunnel_close(join->options.tunnel);
    return went_well;
}

static enum exit_status join_and_report(const struct arguments *arguments, struct user_file *record,
                                        struct error *error)
{
    struct join_state join = {
        .arguments = arguments,
        .download.file = user_file_is_open(record) ? record : NULL,
        .as_json = arguments_has(arguments, "json"),
        .status.seat = NONE,
    };
    join.download.notes = &join.program.notes;
    const struct replay_download *download = &join.download;
    if (!read_options(&join, error)) {
        return EXIT_UNUSABLE;
    }
    const struct client_options *client = &join.options.client;
    bool is_headless = arguments_has(arguments, "bot") ||
                       (join.as_json && client->role == JOIN_AS_SPECTATE && !isatty(STDOUT_FILENO));
    if (!join_host(&join, is_headless, error)) {
        return EXIT_UNUSABLE;
    }
    if (is_headless || join.as_json) {
        print_ending(
            &join.status, join.forfeit,
            download->file != NULL && download->state == REPLAY_DOWNLOAD_KEPT ? record->path : NULL,
            join.as_json);
    }
    if (is_headless && signals_stop_requested() &&
        (join.status.connection != CONNECTION_FINISHED ||
         (download->file != NULL && download->state == REPLAY_DOWNLOAD_AWAITED))) {
        user_file_close(record);
        signals_die_if_stopped();
    }
    if (download->file != NULL && download->state == REPLAY_DOWNLOAD_LOST) {
        *error = download->message;
        return EXIT_UNUSABLE;
    }
    if (download->earlier_loss.text[0] != '\0') {
        *error = download->earlier_loss;
        return EXIT_UNUSABLE;
    }
    if (download->file != NULL && download->state == REPLAY_DOWNLOAD_AWAITED) {
        output_message("%s is not written: %s", record->path,
                       join.forfeit != FORFEIT_NONE
                           ? "the match goes on, and only those who stay to its end get the replay"
                           : "no match was seen to its end");
    }
    *error = (struct error){0}; /* the client may have got over a failure */
    return join.forfeit != FORFEIT_NONE ? EXIT_CHECK_FAILED : EXIT_OK;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    const char *path = arguments_text(arguments, "record", NULL);
    struct user_file record = {0};
    if (path != NULL && user_file_open(&record, path, USER_FILE_RECORDING, error) != LOCK_TAKEN) {
        return EXIT_UNUSABLE;
    }
    enum exit_status status = join_and_report(arguments, &record, error);
    user_file_close(&record);
    return status;
}

static const struct flag flags[] = {
    {"name", "NAME", "What the others call you, in 16 characters or fewer (default: your login)",
     .kind = FLAG_TEXT},
    {"password", "TEXT", "The host's password; $" PASSWORD_VARIABLE " keeps it out of ps",
     .kind = FLAG_TEXT},
    {"commander", "NAME",
     "Who you play in co-op (default: one by your seat), or all play in a new room of rivals",
     .kind = FLAG_TEXT},
    {"spectate", NULL, "Take no seat, and only watch", .kind = FLAG_SWITCH},
    {"watch", "SEAT", "Start by watching this seat, counted from 0", .kind = FLAG_INTEGER,
     .high = MAX_SEATS - 1},
    {"bot", "BOT", "Have this bot play, with no screen; exec:COMMAND starts your own",
     .kind = FLAG_TEXT},
    {"record", "FILE", "Write the match's replay, which the host hands over at the end",
     .kind = FLAG_FILE},
    {"json", NULL, "Print events as JSON Lines", .kind = FLAG_SWITCH},
};
static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand join_subcommand = {
    .name = "join",
    .summary = "Join a match, to play or to watch",
    .description =
        "On a server, the options of the game apply to a room that is made, or choose among those "
        "of quick play. "
        "The host hands over its content, so nothing need match but the version. If the "
        "link breaks, a bot holds your board until it is made again; the same command "
        "also brings you back to your seat after you have left. "
        "ssh://[USER@]HOST[:SSH-PORT][/GAME-PORT] goes through your own ssh, and so is encrypted.",
    .examples = "redoubt join localhost:7337 --name Ada\n"
                "redoubt join localhost:7337 --room club --players 4 --teams 2\n"
                "redoubt join ssh://ada@example.org\n"
                "redoubt join '[::1]:7337' --spectate --watch 3\n"
                "redoubt join localhost:7337 --bot planner --json\n"
                "redoubt join localhost:7337 --bot 'exec:python3 mine.py'",
    .operands = "HOST:PORT|ssh://[USER@]HOST",
    .min_operands = 1,
    .max_operands = 1,
    .groups = {&own_flags, &room_flags, &game_flags, &bot_flags, &screen_flags},
    .run = run,
};
