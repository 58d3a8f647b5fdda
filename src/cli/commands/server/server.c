/* `redoubt server`: many rooms and a hall on one port, and its log. */
#include <sys/stat.h>

#include "base/calendar.h"
#include "cli/commands/server/host_log.h"
#include "cli/commands/server/match_flags.h"
#include "cli/output.h"
#include "runtime/server/public_server.h"
#include "sys/clock.h"
#include "sys/signals.h"
#include "json/write.h"

enum {
    DEFAULT_ROOM_LIMIT = 200,
    LARGEST_ROOM_LIMIT = MAX_ROOMS / 2, /* the rest is for those that are closing */
};

static const struct {
    const char *name;
    const char *phrase; /* between the person, if any, and the text */
} events[SERVER_EVENT_KIND_COUNT] = {
    [SERVER_ENTERED] = {"entered", "entered"},
    [SERVER_LEFT] = {"left-hall", "left: "},
    [SERVER_REFUSED] = {"refused", "was refused: "},
    [SERVER_CHAT] = {"hall-chat", "says: "},
    [SERVER_OPENED] = {"opened", "opened it: "},
    [SERVER_CLOSED] = {"closed", "closed"},
    [SERVER_RESUMED] = {"reopened", "open again, as "},
    [SERVER_FINISHED] = {"finished", "the match is over; its replay is "},
    [SERVER_NEWS] = {"result", ""},
    [SERVER_ADMIN] = {"admin", "admin: "},
    [SERVER_WARNING] = {"warning", "warning: "},
    [SERVER_STOPPED] = {"stopped", "stopped: "},
};

static void write_text_if_any(struct buffer *out, const char *key, const char *text)
{
    if (text[0] != '\0') {
        json_write_text(out, key, text);
    }
}

static void print_json(const struct log_entry *entry)
{
    const struct server_event *event = &entry->event;
    struct buffer out = output_begin_event(
        event->kind == SERVER_MATCH ? host_event_name(&event->match) : events[event->kind].name);
    json_write_text(&out, "time", calendar_stamp(entry->wall_seconds).text);
    write_text_if_any(&out, "room", event->room);
    if (event->kind == SERVER_MATCH) {
        host_event_write_json(&out, &event->match);
    } else if (event->kind == SERVER_FINISHED) {
        host_ending_write_json(&out, &entry->ending, event->text);
    } else {
        write_text_if_any(&out, "name", event->person.name);
        write_text_if_any(&out, "account", event->person.account);
        write_text_if_any(&out, "peer", event->person.peer);
        write_text_if_any(&out, "text", event->text);
    }
    output_print_event(&out);
}

static void append_person(struct buffer *out, const struct person *person)
{
    if (person->peer[0] != '\0' || person->account[0] != '\0') {
        buffer_printf(out, "%s (%s%s%s%s) ", person->name[0] != '\0' ? person->name : "a caller",
                      person->account[0] != '\0' ? "account " : "visitor", person->account,
                      person->peer[0] != '\0' ? " from " : "", person->peer);
    }
}

static void print_text(const struct log_entry *entry)
{
    const struct server_event *event = &entry->event;
    struct buffer out = {0};
    buffer_printf(&out, "%s ", calendar_stamp(entry->wall_seconds).text);
    if (event->room[0] != '\0') {
        buffer_printf(&out, "room %s: ", event->room);
    } else if (event->kind == SERVER_ENTERED || event->kind == SERVER_LEFT ||
               event->kind == SERVER_CHAT) {
        buffer_append_text(&out, "hall: ");
    }
    append_person(&out, &event->person);
    if (event->kind == SERVER_MATCH) {
        host_event_describe(&out, &event->match);
    } else {
        buffer_printf(&out, "%s%s",
                      entry->ending.is_suspended ? "the match is suspended, in "
                                                 : events[event->kind].phrase,
                      event->text);
    }
    buffer_append_byte(&out, '\n');
    output_print(&out);
}

static void print_entry(void *context, const struct log_entry *entry)
{
    if (*(const bool *)context) {
        print_json(entry);
    } else {
        print_text(entry);
    }
}

static void announce(void *context, const struct address *address)
{
    if (*(const bool *)context) {
        host_log_listening(true, address, 0);
        return;
    }
    char text[ADDRESS_TEXT_BYTES];
    address_to_text(address, text);
    struct buffer out = {0};
    buffer_printf(&out, "%s listening on %s\n", calendar_stamp(clock_wall_seconds()).text, text);
    output_print(&out);
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    bool as_json = arguments_has(arguments, "json");
    struct public_server_options options = {
        .root = arguments_text(arguments, "root", ""),
        .settings = host_settings_default(),
        .content = arguments_content(arguments, "content"),
        .room_limit = arguments_integer(arguments, "rooms", DEFAULT_ROOM_LIMIT),
        .announce = announce,
        .print = print_entry,
        .context = &as_json,
    };
    if (options.root[0] == '\0') {
        error_format(error,
                     "server needs --root DIR, the folder for its rooms, replays and tables");
        return EXIT_UNUSABLE;
    }
    umask(S_IRWXG | S_IRWXO); /* the root holds the tokens of seats, and the passes of logins */
    signals_ignore_hang_up();
    return match_flags_read_settings(&options.settings, arguments, error) &&
                   signals_catch(SIGNAL_INTERRUPT | SIGNAL_TERMINATE, error) &&
                   public_server_run(&options, error)
               ? EXIT_OK
               : EXIT_UNUSABLE;
}

static const struct flag flags[] = {
    {"root", "DIR", "Where rooms, replays, people and tables are kept (required)",
     .kind = FLAG_FOLDER},
    LISTEN_FLAG,
    {"rooms", "N", "The most rooms at once (default: 200)", .kind = FLAG_INTEGER, .low = 1,
     .high = LARGEST_ROOM_LIMIT},
    {"bot", "NAME", "The bot that fills seats (default planner)", .kind = FLAG_TEXT},
    SPEED_FLAG,
    MAX_TICKS_FLAG,
    {"json", NULL, "Print the log as JSON Lines", .kind = FLAG_SWITCH},
};
static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand server_subcommand = {
    .name = "server",
    .summary = "Serve many rooms, a hall and ratings on one port",
    .description =
        "Players make the rooms, each a match of any kind. Every room is kept under the root "
        "as it goes, and the next server there resumes it, however this one ended. A kiosk "
        "with the same root adds accounts, and solo games to watch. See redoubt-hosting(7).",
    .examples = "redoubt server --root /var/games/redoubt\n"
                "redoubt server --root lan --listen '[::]:7337'",
    .groups = {&own_flags, &content_flags},
    .run = run,
};
