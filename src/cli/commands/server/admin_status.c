#include "cli/commands/server/admin_status.h"

#include <inttypes.h>

#include "base/integer.h"
#include "base/text.h"
#include "base/utf8.h"
#include "cli/output.h"
#include "runtime/server/admin_request.h"
#include "store/people/people.h"
#include "json/parse.h"
#include "json/write.h"

enum {
    MAX_COLUMNS = 8,
    COLUMN_GAP = 2,
    SECONDS_PER_MINUTE = 60,
    SECONDS_PER_HOUR = 3600,
};

/* An array of the status, and the member that each column shows. */
struct status_list {
    const char *key;
    struct {
        const char *heading;
        const char *key;
    } columns[MAX_COLUMNS];
};

static const struct status_list lists[] = {
    {"rooms",
     {{"Room", "room"},
      {"State", "state"},
      {"Wave", "wave"},
      {"People", "players"},
      {"Bots", "bots"},
      {"Watching", "spectators"},
      {"Game", "game"}}},
    {"connections",
     {{"Name", "name"},
      {"Kind", "kind"},
      {"From", "peer"},
      {"For", "connected_seconds"},
      {"Room", "room"},
      {"Doing", "activity"}}},
    {"bans", {{"Banned", "name"}, {"Account or key", "who"}, {"Reason", "reason"}}},
    {"mutes", {{"Muted", "name"}, {"Account", "who"}, {"For", "left_seconds"}}},
};

struct status_cell {
    char text[ADMIN_TEXT_BYTES];
};

/* A server of another release may have left the value out. */
static struct status_cell show(const struct json *value)
{
    struct status_cell cell = {"-"};
    struct error ignored;
    int32_t number;
    if (json_is(value, JSON_STRING) && value->text[0] != '\0') {
        text_sanitize(cell.text, sizeof cell.text, value->text);
    } else if (value == NULL || !json_to_i32(value, 0, INT32_MAX, &number, &ignored)) {
        return cell;
    } else if (text_has_suffix(value->key, "_seconds")) {
        text_format(cell.text, sizeof cell.text, "%" PRId32 ":%02" PRId32 ":%02" PRId32,
                    number / SECONDS_PER_HOUR, number % SECONDS_PER_HOUR / SECONDS_PER_MINUTE,
                    number % SECONDS_PER_MINUTE);
    } else {
        text_format(cell.text, sizeof cell.text, "%" PRId32, number);
    }
    return cell;
}

/* The headings, if `item` is NULL. */
static void write_row(struct buffer *out, const struct status_list *list, const struct json *item,
                      const int32_t widths[MAX_COLUMNS])
{
    int32_t gap = 0;
    for (int32_t i = 0; list->columns[i].key != NULL; i++) {
        struct status_cell cell = show(json_get(item, list->columns[i].key));
        const char *text = item != NULL ? cell.text : list->columns[i].heading;
        buffer_printf(out, "%*s%s", (int)gap, "", text);
        gap = widths[i] - utf8_count(text) + COLUMN_GAP;
    }
    buffer_append_byte(out, '\n');
}

static void write_list(struct buffer *out, const struct status_list *list, const struct json *items)
{
    int32_t widths[MAX_COLUMNS] = {0};
    for (int32_t i = 0; list->columns[i].key != NULL; i++) {
        widths[i] = utf8_count(list->columns[i].heading);
        JSON_FOR_EACH (item, items) {
            widths[i] =
                int_max(widths[i], utf8_count(show(json_get(item, list->columns[i].key)).text));
        }
    }
    buffer_append_byte(out, '\n');
    write_row(out, list, NULL, widths);
    JSON_FOR_EACH (item, items) {
        write_row(out, list, item, widths);
    }
}

static void write_text(struct buffer *out, const struct json *status)
{
    const struct json *rooms = json_get(status, "rooms");
    const struct json *draining = json_get(status, "draining");
    if (rooms == NULL) {
        buffer_append_text(out, "No server is running.\n");
    } else {
        buffer_printf(out, "Redoubt %s, up %s, processor time %s, %" PRId32 " of %s rooms%s\n",
                      show(json_get(status, "version")).text,
                      show(json_get(status, "up_seconds")).text,
                      show(json_get(status, "cpu_seconds")).text, rooms->count,
                      show(json_get(status, "room_limit")).text,
                      draining != NULL && draining->truth ? ", draining" : "");
    }
    for (int32_t i = 0; i < COUNT_OF(lists); i++) {
        const struct json *items = json_get(status, lists[i].key);
        if (json_first(items) != NULL) {
            write_list(out, &lists[i], items);
        }
    }
}

static void write_ban(void *context, const struct ban *ban)
{
    struct buffer *out = context;
    json_begin_object(out, NULL);
    json_write_text(out, "name", ban->name);
    json_write_text(out, "who", ban->who);
    json_write_text(out, "reason", ban->reason);
    json_end_object(out);
}

static void write_mute(void *context, const struct person *muted)
{
    struct buffer *out = context;
    json_begin_object(out, NULL);
    json_write_text(out, "name", muted->name);
    json_write_text(out, "who", muted->account);
    json_write_int(out, "left_seconds", muted->muted_seconds);
    json_end_object(out);
}

/* The server's answer, if there is one, with the bans and mutes added. */
static bool write_json(struct buffer *out, const char *root, const struct json *answer,
                       struct error *error)
{
    json_begin_object(out, NULL);
    json_write_bool(out, "running", answer != NULL);
    JSON_FOR_EACH (member, answer) {
        json_write_value(out, member->key, member);
    }
    json_begin_array(out, "bans");
    bool is_listed = people_list_bans(root, write_ban, out, error);
    json_end_array(out);
    json_begin_array(out, "mutes");
    is_listed = is_listed && people_list_mutes(root, write_mute, out, error);
    json_end_array(out);
    json_end_object(out);
    buffer_append_byte(out, '\n');
    return is_listed;
}

enum exit_status admin_print_status(const char *root, bool as_json, struct error *error)
{
    struct admin_call call;
    struct admin_request request = {.action = ADMIN_STATUS, .limit_seconds = NONE};
    struct buffer out = {0};
    bool is_sound = admin_call(&call, root, &request, error) &&
                    write_json(&out, root, call.answer, error) && call.answer != NULL;
    admin_call_free(&call);
    if (!as_json && out.length > 0) {
        struct json *status = json_parse((struct source){root, out.bytes, out.length}, error);
        buffer_truncate(&out, 0);
        write_text(&out, status);
        json_free(status);
    }
    output_print(&out);
    return is_sound ? EXIT_OK : EXIT_CHECK_FAILED;
}
