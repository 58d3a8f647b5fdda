#include "runtime/background_host.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "runtime/client_thread.h"
#include "sys/clock.h"
#include "sys/folder.h"
#include "sys/process.h"
#include "json/parse.h"

#define DESERTED_SECONDS "10"
#define MESSAGE_PREFIX PACKAGE_TARNAME ": "

enum {
    NUMBER_BYTES = 12,
    SPARE_PORTS = 9,
};

static bool name_replay(struct background_host *host, char path[FILE_PATH_BYTES])
{
    struct error ignored;
    struct date now = clock_local_date(clock_wall_seconds());
    host->replay_name[0] = '\0';
    if (host->store == NULL) {
        return false;
    }
    store_list_path(host->store, STORE_REPLAYS, path);
    if (!folder_make(path, FOLDER_PRIVATE, &ignored)) {
        return false;
    }
    text_format(host->replay_name, sizeof host->replay_name, "%04d-%02d-%02d-%02d%02d%02d-match",
                now.year, now.month, now.day, now.hour, now.minute, now.second);
    return store_game_path(host->store, STORE_REPLAYS, host->replay_name, path, &ignored);
}

/* The first line is the host's "listening" event, or else says why there is none. */
static bool read_port(const struct buffer *line, struct address *address, struct error *error)
{
    const char *text = buffer_text(line);
    if (text_has_prefix(text, MESSAGE_PREFIX)) {
        return error_set(error, "%s", text + strlen(MESSAGE_PREFIX));
    }
    struct json *event = json_parse((struct source){"the host", text, line->length}, error);
    bool has_port = event != NULL && json_require(event, "port", error) &&
                    json_to_i32(json_get(event, "port"), 1, UINT16_MAX, &address->port, error);
    json_free(event);
    return has_port;
}

static bool start(struct background_host *host, const char *words[], const char *password,
                  struct error *error)
{
    struct buffer line = {0};
    host->address = (struct address){.host = ADDRESS_LOOPBACK};
    bool has_started = process_start_detached(words, PASSWORD_VARIABLE, password, &line, error) &&
                       read_port(&line, &host->address, error);
    buffer_free(&line);
    return has_started;
}

static bool start_on(struct background_host *host, const char *interface, const char *port,
                     struct error *error)
{
    const struct seat_table *table = &host->setup->seats;
    char listen[ADDRESS_TEXT_BYTES];
    char seats[NUMBER_BYTES];
    char teams[NUMBER_BYTES];
    char bots[NUMBER_BYTES];
    char rank[NUMBER_BYTES];
    char path[FILE_PATH_BYTES];
    text_format(listen, sizeof listen, "%s:%s", interface, port);
    text_format(seats, sizeof seats, "%d", table->count);
    text_format(teams, sizeof teams, "%d", table->team_count);
    text_format(bots, sizeof bots, "%d", host->bots);
    text_format(rank, sizeof rank, "%d", host->setup->rank);
    bool is_recorded = name_replay(host, path);

    /* clang-format off */
    const char *const fixed[] = {
        PACKAGE_TARNAME, "host", "--json",
        "--listen", listen,
        "--players", seats,
        "--bots", bots,
        "--mode", mode_names[host->setup->mode],
        "--difficulty", difficulty_names[host->setup->difficulty],
        "--deserted", DESERTED_SECONDS,
    };
    /* clang-format on */

    /* One with an empty value is left out. */
    const char *const options[][2] = {
        {"--teams", seats_have_teams(table) ? teams : ""},
        {"--commander", host->setup->commander},
        {"--rank", host->setup->rank > 0 ? rank : ""},
        {"--island", host->setup->island},
        {"--record", is_recorded ? path : ""},
    };

    const char **words; /* with room for the options, each overlay, two switches and a NULL */
    int32_t count = COUNT_OF(fixed);
    MEMORY_NEW(words, count + 2 * (COUNT_OF(options) + content_choice_count(host->content)) + 3);
    MEMORY_COPY(words, fixed, count);
    for (int32_t i = 0; i < content_choice_count(host->content); i++) {
        words[count++] = "--content";
        words[count++] = host->content->overlays.paths[i];
    }
    for (int32_t i = 0; i < COUNT_OF(options); i++) {
        if (options[i][1][0] != '\0') {
            words[count++] = options[i][0];
            words[count++] = options[i][1];
        }
    }

    if (is_recorded) {
        words[count++] = "--suspend";
    }
    words[count] = seats_are_coop(table) ? "--coop" : NULL;
    bool has_started = start(host, words, host->password, error);
    free(words);
    return has_started;
}

static bool start_on_port(struct background_host *host, const char *port, struct error *error)
{
    if (!host->is_public) {
        return start_on(host, ADDRESS_LOOPBACK, port, error);
    }
    return start_on(host, "[::]", port, error) || start_on(host, "0.0.0.0", port, error);
}

/* A match that the player has left goes on among its bots, and holds its port until it ends. */
bool background_host_start(struct background_host *host, struct error *error)
{
    if (start_on_port(host, host->port, error)) {
        return true;
    }
    int32_t wanted;
    bool is_default = text_to_i32(host->port, &wanted) && wanted == DEFAULT_PORT;
    for (int32_t spare = 1; is_default && spare <= SPARE_PORTS; spare++) {
        char port[NUMBER_BYTES];
        struct error ignored;
        text_format(port, sizeof port, "%d", DEFAULT_PORT + spare);
        if (start_on_port(host, port, &ignored)) {
            return true;
        }
    }
    return false;
}

bool background_host_resume(struct background_host *host, struct error *error)
{
    char path[FILE_PATH_BYTES];
    const char *words[] = {PACKAGE_TARNAME, "host",           "--json", "--resume", path,
                           "--deserted",    DESERTED_SECONDS, NULL};
    return store_game_path(host->store, STORE_REPLAYS, host->replay_name, path, error) &&
           start(host, words, "", error);
}
