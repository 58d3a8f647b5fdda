#include "runtime/server/room_keeper.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "format/room_setup.h"
#include "net/server/moderation.h"
#include "net/server/rooms.h"
#include "sys/clock.h"

enum {
    MAX_ROOM_FILE_BYTES = 16 << 10,

    /* How often rooms are checked for a lobby that has changed, or a recording that has failed. */
    CHECK_GAP_MS = 1000,

    /* With more room files than this waiting for the disk, a lobby's change is saved later. */
    MAX_FILE_TASKS = 256,

    /* Finished matches that are kept in memory until they can be written. */
    MAX_UNWRITTEN_MATCHES = 256,
};

/* The `context` of a room. */
struct kept_room {
    struct room_keeper *keeper;
    struct room *room;
    struct hosted_room hosted;
    char match_name[SUMMARY_NAME_BYTES]; /* of its room file and its replay */
    struct lobby_save lobby;             /* as the room file has it */
    bool is_unwritten;                   /* and that has been logged */
    bool has_started;                    /* and the room file says who plays */
    bool has_ended;                      /* and the result has been passed on */
};

static void save_room(struct kept_room *kept)
{
    host_save_lobby(kept->hosted.host, &kept->lobby);
    struct room_file fields = {
        .request = kept->room->request, .draw = kept->hosted.draw, .lobby = kept->lobby};
    MEMORY_COPY(fields.seated, kept->room->seated, MAX_SEATS);
    room_store_update(&kept->keeper->store, kept->match_name, &fields);
}

static void save_lobby_if_changed(struct kept_room *kept)
{
    const struct host *host = kept->hosted.host;
    struct lobby_save lobby;
    host_save_lobby(host, &lobby);
    if (host_lobby(host)->phase == PHASE_LOBBY &&
        (lobby.leader != kept->lobby.leader ||
         memcmp(lobby.seats, kept->lobby.seats, sizeof lobby.seats) != 0)) {
        save_room(kept);
    }
}

static void report_match_event(void *context, const struct host_event *match)
{
    const struct kept_room *kept = context;
    struct server_event event = {.kind = SERVER_MATCH, .match = *match};
    text_copy(event.room, sizeof event.room, kept->room->request.name);
    server_loop_log(kept->keeper->loop, &event, NULL);
}

static struct kept_room *new_kept_room(struct room_keeper *keeper,
                                       const struct room_request *request)
{
    struct kept_room *kept = memory_new(1, sizeof *kept);
    kept->keeper = keeper;
    kept->hosted = (struct hosted_room){.settings = keeper->settings,
                                        .is_quick = request->choice == ROOM_QUICK,
                                        .is_one_of_many = true,
                                        .threaded = true,
                                        .report = report_match_event,
                                        .context = kept};
    kept->hosted.settings.bot_count = request->game.bot_count;
    kept->hosted.settings.has_seed = request->game.has_seed;
    return kept;
}

static void free_kept_room(struct kept_room *kept)
{
    hosted_room_free(&kept->hosted);
    free(kept);
}

/* Unless a revision is asked for, the older ones are served too, to clients that need them. */
static bool add_games(const struct room_keeper *keeper, const struct room_game *game,
                      struct game_set *games, struct error *error)
{
    int32_t newest = game->revision != 0 ? game->revision : keeper->newest_revision;
    if (newest > RULES_REVISION || !keeper->has_loader[newest - 1]) {
        return error_set(error, "this server does not play by rules %d", newest);
    }
    int32_t oldest = game->revision != 0 ? newest : REVISION_ORIGINAL;
    for (int32_t revision = newest; revision >= oldest && keeper->has_loader[revision - 1];
         revision--) {
        struct setup setup;
        if (!room_game_to_setup(game, revision, &setup, error)) {
            return false;
        }
        game_set_add(games, setup, &keeper->loaders[revision - 1]);
    }
    return true;
}

/* A match is named by the time, for the order, and by its id, so that no name is used twice. */
static void begin_lobby(struct kept_room *kept)
{
    struct date now = clock_utc_date(clock_wall_seconds());
    text_format(kept->match_name, sizeof kept->match_name, "%04d%02d%02d-%02d%02d%02d-%08" PRIx64,
                now.year, now.month, now.day, now.hour, now.minute, now.second,
                kept->hosted.draw.match_id >> 32);
    kept->has_started = false;
    kept->has_ended = false;
    MEMORY_CLEAR(kept->room->seated, MAX_SEATS);
    save_room(kept);
}

static void attach(struct kept_room *kept, struct room *room)
{
    kept->room = room;
    room->context = kept;
    room->host = kept->hosted.host;
}

bool room_keeper_open_room(struct room_keeper *keeper, struct room *room, struct error *error)
{
    struct kept_room *kept = new_kept_room(keeper, &room->request);
    if (!add_games(keeper, &room->request.game, &kept->hosted.games, error) ||
        !hosted_room_open(&kept->hosted, NULL, error)) {
        free_kept_room(kept);
        return false;
    }
    attach(kept, room);
    begin_lobby(kept);
    return true;
}

static void open_replay(struct kept_room *kept)
{
    char path[FILE_PATH_BYTES];
    room_store_replay_path(&kept->keeper->store, kept->match_name, path);
    user_file_open_own(&kept->hosted.replay, path);
}

/* A room with no replay had not left its lobby. */
static bool open_again(struct kept_room *kept, const struct room_file *file, struct error *error)
{
    const struct room_keeper *keeper = kept->keeper;
    struct hosted_room *hosted = &kept->hosted;
    open_replay(kept);
    kept->has_started = file_describe(hosted->replay.path).kind != FILE_MISSING;
    return (kept->has_started
                ? saved_match_read(&hosted->saved, &hosted->replay,
                                   &keeper->loaders[keeper->newest_revision - 1], NULL, error)
                : add_games(keeper, &file->request.game, &hosted->games, error)) &&
           hosted_room_open(hosted, &file->draw, error);
}

static bool resume_room(struct room_keeper *keeper, const char *path, struct error *error)
{
    struct room_file file;
    struct buffer text = {0};
    bool is_read = file_read(path, MAX_ROOM_FILE_BYTES, &text, error) &&
                   room_file_read((struct source){path, text.bytes, text.length}, &file, error);
    buffer_free(&text);
    if (!is_read) {
        return false;
    }
    struct kept_room *kept = new_kept_room(keeper, &file.request);
    const char *name = file_base_name(path);
    text_format(kept->match_name, sizeof kept->match_name, "%.*s",
                (int)(strlen(name) - strlen(ROOM_FILE_SUFFIX)), name);
    if (open_again(kept, &file, error)) {
        if (!kept->has_started) {
            kept->lobby = file.lobby;
            host_restore_lobby(kept->hosted.host, &file.lobby);
        }
        attach(kept, server_add_room(keeper->loop->server, &file.request, clock_now_ms()));
        MEMORY_COPY(kept->room->seated, file.seated, MAX_SEATS);
        server_loop_note(keeper->loop, SERVER_RESUMED, file.request.name, "%s", kept->match_name);
        return true;
    }
    bool is_over = kept->hosted.saved.is_over;
    if (is_over) {
        user_file_finish(&kept->hosted.replay, error);
        room_store_enter_result(&keeper->store, kept->match_name, file.request.name, file.seated,
                                false);
    }
    free_kept_room(kept);
    return is_over;
}

void room_keeper_resume(struct room_keeper *keeper)
{
    char folder[FILE_PATH_BYTES];
    file_join(folder, keeper->root, ROOMS_FOLDER_NAME);
    struct file_list paths = {0};
    struct error error;
    if (!folder_list(folder, ROOM_FILE_SUFFIX, &paths, &error)) {
        server_loop_note(keeper->loop, SERVER_WARNING, "", "%s", error.text);
    }
    for (int32_t i = 0; i < paths.count; i++) {
        if (!resume_room(keeper, paths.paths[i], &error)) {
            server_loop_note(keeper->loop, SERVER_WARNING, "", "the room of %s is not resumed: %s",
                             paths.paths[i], error.text);
        }
    }
    file_list_free(&paths);
}

static void record(struct kept_room *kept, int64_t now_ms)
{
    if (!kept->has_started && host_match(kept->hosted.host) != NULL) {
        kept->has_started = true;
        save_room(kept);
        open_replay(kept);
    }
    hosted_room_record(&kept->hosted, now_ms);
}

static void end_match(struct kept_room *kept)
{
    struct room_keeper *keeper = kept->keeper;
    const struct room *room = kept->room;
    struct host_ending ending;
    hosted_room_end_match(&kept->hosted, &ending);
    kept->has_ended = true;
    if (ending.unsaved.text[0] != '\0') {
        server_loop_note(keeper->loop, SERVER_WARNING, room->request.name, "%s",
                         ending.unsaved.text);
    }
    if (!kept->has_started) {
        room_store_update(&keeper->store, kept->match_name, NULL);
        return;
    }
    struct server_event event = {.kind = SERVER_FINISHED};
    text_copy(event.room, sizeof event.room, room->request.name);
    text_sanitize(event.text, sizeof event.text, kept->hosted.replay.path);
    server_loop_log(keeper->loop, &event, &ending);
    if (ending.is_recorded && !ending.is_suspended) {
        room_store_enter_result(&keeper->store, kept->match_name, room->request.name, room->seated,
                                room->request.choice != ROOM_PRIVATE && !room->is_closing);
    }
}

static void remove_room(struct kept_room *kept)
{
    server_remove_room(kept->keeper->loop->server, kept->room);
    free_kept_room(kept);
}

/* False if the room is over. */
static bool update_result_page(struct kept_room *kept)
{
    struct server_loop *loop = kept->keeper->loop;
    struct host *host = kept->hosted.host;
    struct error error;
    if (server_is_draining(loop->server)) {
        host_stop(host);
    } else if (host_wants_rematch(host)) {
        if (hosted_room_rematch(&kept->hosted, &error)) {
            begin_lobby(kept);
        } else {
            server_loop_note(loop, SERVER_WARNING, kept->room->request.name, "%s", error.text);
            host_stop(host);
        }
    }
    return !host_is_over(host);
}

static void check_room(struct kept_room *kept)
{
    struct error failure;
    bool is_unwritten = hosted_room_is_unwritten(&kept->hosted, &failure);
    if (is_unwritten && !kept->is_unwritten) {
        server_loop_note(kept->keeper->loop, SERVER_WARNING, kept->room->request.name,
                         "%s; the match is kept, and this is tried again", failure.text);
    }
    kept->is_unwritten = is_unwritten;
    if (kept->keeper->store.file_task_count < MAX_FILE_TASKS) {
        save_lobby_if_changed(kept);
    }
}

void room_keeper_update(struct room_keeper *keeper, int64_t now_ms)
{
    struct server *server = keeper->loop->server;
    room_store_collect(&keeper->store);
    bool is_check_due = now_ms >= keeper->check_due_ms;
    keeper->check_due_ms = is_check_due ? now_ms + CHECK_GAP_MS : keeper->check_due_ms;
    int32_t unwritten_count = 0;
    for (int32_t i = server_room_count(server) - 1; i >= 0; i--) {
        struct kept_room *kept = server_room(server, i)->context;
        record(kept, now_ms);
        bool can_end = !kept->has_ended && hosted_room_can_end(&kept->hosted);
        if (is_check_due || can_end) {
            check_room(kept);
        }
        if (can_end && kept->is_unwritten && unwritten_count++ < MAX_UNWRITTEN_MATCHES) {
            host_stop(kept->hosted.host); /* a rematch would free the recording */
        } else if (can_end) {
            end_match(kept);
        }
        if (kept->has_ended && !update_result_page(kept)) {
            server_loop_note(keeper->loop, SERVER_CLOSED, kept->room->request.name, "%s", "");
            remove_room(kept);
        }
    }
}

void room_keeper_suspend(struct room_keeper *keeper)
{
    struct server *server = keeper->loop->server;
    for (int32_t i = 0; i < server_room_count(server); i++) {
        struct host *host = server_room(server, i)->host;
        if (host_lobby(host)->phase != PHASE_LOBBY) {
            host_suspend(host);
        }
    }
}

bool room_keeper_has_results_to_give(const struct room_keeper *keeper)
{
    struct server *server = keeper->loop->server;
    for (int32_t i = 0; i < server_room_count(server); i++) {
        const struct host *host = server_room(server, i)->host;
        if (host_lobby(host)->phase == PHASE_FINISHED && !host_is_over(host)) {
            return true;
        }
    }
    return false;
}

/* An older revision is left out if the mods do not fit it, or it lacks the bot. */
static bool load_content(struct room_keeper *keeper, const struct content_choice *content,
                         struct error *error)
{
    keeper->newest_revision = content_files_fitting_revision(content, error);
    for (int32_t revision = REVISION_ORIGINAL; revision <= keeper->newest_revision; revision++) {
        struct content_loader *loader = &keeper->loaders[revision - 1];
        struct bot_style style;
        keeper->has_loader[revision - 1] =
            content_files_load_revision(loader, revision, content, error) &&
            bot_style_find(keeper->settings.bot_name, &loader->content, &style, error);
    }
    return keeper->newest_revision != NONE && keeper->has_loader[keeper->newest_revision - 1];
}

bool room_keeper_open(struct room_keeper *keeper, const struct content_choice *content,
                      struct error *error)
{
    keeper->store = (struct room_store){.root = keeper->root, .loop = keeper->loop};
    return load_content(keeper, content, error) && room_store_open(&keeper->store, error);
}

void room_keeper_close(struct room_keeper *keeper)
{
    struct server *server = keeper->loop->server;
    room_keeper_suspend(keeper);
    while (server_room_count(server) > 0) {
        struct kept_room *kept = server_room(server, 0)->context;
        record(kept, 0);
        save_lobby_if_changed(kept);
        if (!kept->has_ended && host_lobby(kept->hosted.host)->phase != PHASE_LOBBY) {
            end_match(kept);
        }
        remove_room(kept);
    }
    room_store_close(&keeper->store);
    for (int32_t i = 0; i < RULES_REVISION; i++) {
        content_loader_free(&keeper->loaders[i]);
    }
}
