#include "cli/host_log.h"

#include <inttypes.h>

#include "base/text.h"
#include "cli/output.h"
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
};

void host_log_listening(bool as_json, const struct address *address, int32_t open_seats)
{
    if (as_json) {
        struct buffer out = output_begin_event("listening");
        json_write_int(&out, "port", address->port);
        output_print_event(&out);
    } else {
        char text[ADDRESS_TEXT_BYTES];
        address_to_text(address, text);
        output_message("listening on %s, with %d open %s", text, open_seats,
                       open_seats == 1 ? "seat" : "seats");
    }
}

void host_log_event(bool as_json, const struct host_event *event)
{
    const struct chat_line *line = &event->line;
    bool names_rules = event->kind == HOST_JOINED || event->kind == HOST_STARTED;
    if (!as_json) {
        int32_t seconds = event->tick / TICKS_PER_SECOND;
        char rules[sizeof ", by rules 999"] = "";
        if (names_rules && event->revision != RULES_REVISION) {
            text_format(rules, sizeof rules, ", by rules %d", event->revision);
        }
        output_message("%d:%02d %s%s%s%s%s", seconds / 60, seconds % 60, line->name,
                       events[event->kind].phrase, line->text,
                       event->kind == HOST_JOINED && line->seat == NONE ? " to watch" : "", rules);
        return;
    }
    struct buffer out = output_begin_event(events[event->kind].name);
    json_write_int(&out, "tick", event->tick);
    if (line->seat != NONE) {
        json_write_int(&out, "seat", line->seat);
    }
    if (line->name[0] != '\0') {
        json_write_text(&out, "name", line->name);
    }
    if (line->text[0] != '\0') {
        json_write_text(&out, "text", line->text);
    }
    if (names_rules) {
        json_write_int(&out, "rules", event->revision);
    }
    output_print_event(&out);
}

/* `path` is NULL if no replay was written. */
static void print_result_json(const struct host_result *result, const char *path)
{
    struct buffer out = output_begin_event("finished");
    json_write_int(&out, "ticks", result->ticks);
    json_write_int(&out, "resyncs", result->resyncs);
    json_begin_array(&out, "seats");
    for (int32_t i = 0; i < result->seat_count; i++) {
        const struct seat_result *seat = &result->seats[i];
        json_begin_object(&out, NULL);
        json_write_text(&out, "name", seat->name);
        json_write_int(&out, "bytes_out", seat->bytes_out);
        json_write_int(&out, "bytes_in", seat->bytes_in);
        json_write_bool(&out, "bot", seat->is_bot);
        json_write_int(&out, "lives", seat->lives);
        if (seat->place > 0) {
            json_write_int(&out, "place", seat->place);
        } else {
            json_write_null(&out, "place");
        }
        json_end_object(&out);
    }
    json_end_array(&out);
    json_write_int(&out, "rejoins", result->rejoins);
    if (path != NULL) {
        json_write_text(&out, "replay", path);
    }
    output_print_event(&out);
}

static void print_result_table(const struct host_result *result)
{
    struct buffer out = {0};
    int32_t seconds = result->ticks / TICKS_PER_SECOND;
    buffer_printf(&out, "Finished at %d:%02d, after %d ticks, with %d resyncs and %d rejoins.\n",
                  seconds / 60, seconds % 60, result->ticks, result->resyncs, result->rejoins);
    buffer_append_text(&out, "place  seat  lives  bytes out  bytes in  name\n");
    for (int32_t place = 0; place <= result->seat_count; place++) {
        for (int32_t i = 0; i < result->seat_count; i++) {
            const struct seat_result *seat = &result->seats[i];
            if (seat->place == place) {
                buffer_printf(&out, place > 0 ? "%5d" : "%4.0d-", place);
                buffer_printf(&out, "  %4d  %5d  %9" PRId64 "  %8" PRId64 "  %s%s\n", i,
                              seat->lives, seat->bytes_out, seat->bytes_in, seat->name,
                              seat->is_bot ? " (bot)" : "");
            }
        }
    }
    output_print(&out);
}

void host_log_result(bool as_json, const struct host_result *result, const char *replay_path)
{
    if (as_json) {
        print_result_json(result, replay_path);
        return;
    }
    if (result->ticks > 0) {
        print_result_table(result);
    }
    if (replay_path != NULL) {
        output_message("the replay is %s", replay_path);
    }
}
