#include "cli/commands/server/host_log.h"

#include <inttypes.h>

#include "base/integer.h"
#include "base/text.h"
#include "cli/output.h"
#include "view/common/seat_colour.h"
#include "json/write.h"

static const struct {
    const char *name;
    const char *phrase; /* follows the player's name */
} events[HOST_EVENT_KIND_COUNT] = {
    [HOST_JOINED] = {"joined", " joined"},
    [HOST_REJOINED] = {"rejoined", " is back"},
    [HOST_LEFT] = {"left", " left: "},
    [HOST_REFUSED] = {"refused", "refused a caller: "},
    [HOST_CHAT] = {"chat", " says: "},
    [HOST_STARTED] = {"started", "the match has started"},
    [HOST_FELL] = {"fell", " has fallen"},
    [HOST_RESYNCED] = {"resync", "'s board had diverged, and is sent again"},
    [HOST_STAND_IN] = {"stand-in", " is still away, and a bot steps in"},
    [HOST_PAUSED] = {"paused", "the game is paused"},
    [HOST_UNPAUSED] = {"unpaused", "the pause is over"},
    [HOST_RESUMED] = {"resumed", "the match goes on"},
};

void host_log_listening(bool as_json, const struct address *address, int32_t open_seats)
{
    char text[ADDRESS_TEXT_BYTES];
    address_to_text(address, text);
    if (as_json) {
        struct buffer out = output_begin_event("listening");
        json_write_int(&out, "port", address->port);
        output_print_event(&out);
    } else if (open_seats == NONE) {
        output_message("listening on %s, for the players to return", text);
    } else {
        output_message("listening on %s, with %d open %s", text, open_seats,
                       open_seats == 1 ? "seat" : "seats");
    }
}

void host_log_unfinished(const char *replay_path)
{
    struct buffer word = {0};
    buffer_append_shell_path(&word, replay_path);
    output_message("WARNING: %s is an unfinished match, but this is a NEW one.", replay_path);
    output_message("WARNING: To go on with the old one, press Ctrl-C and run:");
    output_message("WARNING:     redoubt host --resume %s", word.bytes);
    output_message("WARNING: Once the new one starts, the old one gets another name.");
    buffer_free(&word);
}

static bool names_rules(const struct host_event *event)
{
    return event->kind == HOST_JOINED || event->kind == HOST_STARTED;
}

const char *host_event_name(const struct host_event *event)
{
    return events[event->kind].name;
}

void host_event_describe(struct buffer *out, const struct host_event *event)
{
    const struct chat_line *line = &event->line;
    int32_t seconds = event->tick / TICKS_PER_SECOND;
    buffer_printf(out, "%d:%02d %s%s%s%s", seconds / 60, seconds % 60, line->name,
                  events[event->kind].phrase, line->text,
                  event->kind == HOST_JOINED && line->seat == NONE ? " to watch" : "");
    if (names_rules(event) && event->revision != RULES_REVISION) {
        buffer_printf(out, ", by rules %d", event->revision);
    }
}

void host_event_write_json(struct buffer *out, const struct host_event *event)
{
    const struct chat_line *line = &event->line;
    json_write_int(out, "tick", event->tick);
    if (line->seat != NONE) {
        json_write_int(out, "seat", line->seat);
    }
    if (line->name[0] != '\0') {
        json_write_text(out, "name", line->name);
    }
    if (line->text[0] != '\0') {
        json_write_text(out, "text", line->text);
    }
    if (names_rules(event)) {
        json_write_int(out, "rules", event->revision);
    }
}

void host_log_event(bool as_json, const struct host_event *event)
{
    struct buffer out = {0};
    if (as_json) {
        out = output_begin_event(host_event_name(event));
        host_event_write_json(&out, event);
        output_print_event(&out);
    } else {
        host_event_describe(&out, event);
        output_message("%s", out.bytes);
        buffer_free(&out);
    }
}

/* A seat that shares first place with another team has drawn. */
static const char *outcome_name(const struct host_result *result, const struct seat_result *seat)
{
    for (int32_t i = 0; seat->outcome == OUTCOME_WON && i < result->seat_count; i++) {
        if (result->seats[i].outcome == OUTCOME_WON && result->seats[i].team != seat->team) {
            return "draw";
        }
    }
    return outcome_names[seat->outcome];
}

static void write_seat(struct buffer *out, const struct host_result *result,
                       const struct seat_result *seat)
{
    json_begin_object(out, NULL);
    json_write_text(out, "name", seat->name);
    json_write_int(out, "bytes_out", seat->bytes_out);
    json_write_int(out, "bytes_in", seat->bytes_in);
    json_write_bool(out, "bot", seat->is_bot);
    json_write_int(out, "lives", seat->lives);
    if (seat->place > 0) {
        json_write_int(out, "place", seat->place);
    } else {
        json_write_null(out, "place");
    }
    json_write_int(out, "team", seat->team);
    json_write_text(out, "outcome", outcome_name(result, seat));
    json_write_int(out, "absences", seat->absences.count);
    json_write_int(out, "absent_ticks", seat->absences.ticks);
    json_write_bool(out, "quit", seat->has_quit);
    json_end_object(out);
}

void host_ending_write_json(struct buffer *out, const struct host_ending *ending,
                            const char *replay_path)
{
    const struct host_result *result = &ending->result;
    json_write_int(out, "ticks", result->ticks);
    json_write_int(out, "resyncs", result->resyncs);
    json_begin_array(out, "seats");
    for (int32_t i = 0; i < result->seat_count; i++) {
        write_seat(out, result, &result->seats[i]);
    }
    json_end_array(out);
    json_write_int(out, "rejoins", result->rejoins);
    if (ending->is_recorded) {
        json_write_text(out, "replay", replay_path);
    }
    json_write_bool(out, "suspended", ending->is_suspended);
}

/* As on the screens. In co-op, and where each is against all, teams have no names. */
static const char *team_name(const struct host_result *result, const struct seat_result *seat)
{
    int32_t team_count = 0;
    for (int32_t i = 0; i < result->seat_count; i++) {
        team_count = int_max(team_count, result->seats[i].team + 1);
    }
    return team_count > 1 && team_count < result->seat_count ? seat_colour(seat->team).name : "-";
}

static void append_row(struct buffer *out, const struct host_result *result, int32_t number)
{
    const struct seat_result *seat = &result->seats[number];
    const char *outcome = seat->has_quit                     ? "quit"
                          : seat->outcome != OUTCOME_PLAYING ? outcome_name(result, seat)
                                                             : "-";
    buffer_printf(out, seat->place > 0 ? "%5d" : "%4.0d-", seat->place);
    buffer_printf(out, "  %4d  %-6s  %-6s  %5d  %9" PRId64 "  %8" PRId64 "  %s%s", number,
                  team_name(result, seat), outcome, seat->lives, seat->bytes_out, seat->bytes_in,
                  seat->name, seat->is_bot ? " (bot)" : "");
    if (seat->absences.count > 0) {
        int32_t seconds = seat->absences.ticks / TICKS_PER_SECOND;
        buffer_printf(out, " (%d absence%s, %d:%02d)", seat->absences.count,
                      plural(seat->absences.count), seconds / 60, seconds % 60);
    }
    buffer_append_byte(out, '\n');
}

static void print_result_table(const struct host_ending *ending)
{
    const struct host_result *result = &ending->result;
    struct buffer out = {0};
    int32_t seconds = result->ticks / TICKS_PER_SECOND;
    buffer_printf(&out, "%s at %d:%02d, after %d ticks, with %d resyncs and %d rejoins.\n",
                  ending->is_suspended ? "Stopped" : "Finished", seconds / 60, seconds % 60,
                  result->ticks, result->resyncs, result->rejoins);
    buffer_append_text(&out, "place  seat  team    result  lives  bytes out  bytes in  name\n");
    for (int32_t place = 0; place <= result->seat_count; place++) {
        for (int32_t i = 0; i < result->seat_count; i++) {
            if (result->seats[i].place == place) {
                append_row(&out, result, i);
            }
        }
    }
    output_print(&out);
}

void host_log_result(bool as_json, const struct host_ending *ending, const char *replay_path)
{
    if (as_json) {
        struct buffer out = output_begin_event("finished");
        host_ending_write_json(&out, ending, replay_path);
        output_print_event(&out);
    } else if (ending->result.ticks > 0) {
        print_result_table(ending);
    }
    if (ending->is_suspended && user_file_has_resume_file(replay_path)) {
        struct buffer word = {0};
        buffer_append_shell_path(&word, replay_path);
        output_message("the players are waiting; to go on: redoubt host --resume %s", word.bytes);
        buffer_free(&word);
    } else if (ending->is_recorded && !as_json) {
        output_message("the replay is %s", replay_path);
    }
}
