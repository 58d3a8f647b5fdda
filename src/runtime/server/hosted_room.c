#include "runtime/server/hosted_room.h"

#include <string.h>

#include "base/hash.h"
#include "core/game.h"
#include "store/game_options.h"
#include "sys/entropy.h"

enum {
    WRITE_GAP_MS = 250,
};

static void game_set_free(struct game_set *games)
{
    for (; games->count > 0; games->count--) {
        setup_free(&games->setups[games->count - 1]);
    }
}

void game_set_add(struct game_set *games, struct setup setup, const struct content_loader *loader)
{
    games->setups[games->count] = setup;
    games->loaders[games->count++] = loader;
}

static struct game_set *next_lobby(struct hosted_room *room)
{
    struct game_set *lobby = &room->lobbies[room->lobby_count++ % COUNT_OF(room->lobbies)];
    game_set_free(lobby);
    return lobby;
}

/* All its games get one seed. An older one that cannot be played with that is left out. */
static int32_t prepare_lobby(struct hosted_room *room, const struct lobby_draw *draw,
                             struct host_game games[], struct error *error)
{
    if (room->games.count == 0) {
        const struct replay *replay = &room->saved.file->replay;
        game_set_add(&room->games,
                     room->settings.has_seed
                         ? setup_copy(&replay->setup)
                         : game_options_reseed(&replay->setup, &replay->loader.content),
                     &replay->loader);
    }
    room->draw = draw != NULL
                     ? *draw
                     : (struct lobby_draw){room->settings.has_seed ? room->games.setups[0].seed
                                                                   : game_options_fresh_seed(),
                                           entropy_u64() | 1};
    struct game_set *lobby = next_lobby(room);
    for (int32_t i = 0; i < room->games.count; i++) {
        struct setup setup = setup_copy(&room->games.setups[i]);
        setup.seed = room->draw.seed;
        if (!game_prepare(&setup, &room->games.loaders[i]->content, error)) {
            setup_free(&setup);
            break;
        }
        game_set_add(lobby, setup, room->games.loaders[i]);
        games[i] = (struct host_game){&lobby->setups[i], lobby->loaders[i],
                                      room->draw.match_id ^ (uint64_t)i << 1};
    }
    return lobby->count;
}

bool hosted_room_open(struct hosted_room *room, const struct lobby_draw *draw, struct error *error)
{
    if (room->host != NULL) {
        host_free(room->host);
        room->host = NULL;
    }
    struct host_options options = {
        .bot_name = room->settings.bot_name,
        .bot_count = room->settings.bot_count,
        .keeps_bots = room->keeps_bots,
        .is_quick = room->is_quick,
        .is_one_of_many = room->is_one_of_many,
        .password = room->settings.password,
        .speed_pct = room->settings.speed_pct,
        .max_ticks = room->settings.max_ticks,
        .offers_rematch = !room->replay.is_stream,
        .is_resumable = room->is_one_of_many || hosted_room_is_resumable(room),
        .fill_secret = entropy_fill,
        .report = room->report,
        .context = room->context,
    };
    room->submitted = (struct submission){0};
    struct match *match = room->saved.match;
    if (match != NULL) {
        const struct replay *replay = &room->saved.file->replay;
        options.games[options.game_count++] =
            (struct host_game){.setup = &replay->setup, .loader = &replay->loader};
        room->saved.match = NULL;
        room->host = host_resume(&options, match, &room->saved.resume.save, error);
    } else {
        options.game_count = prepare_lobby(room, draw, options.games, error);
        room->host = options.game_count > 0 ? host_new(&options, error) : NULL;
    }
    return room->host != NULL;
}

void hosted_room_free(struct hosted_room *room)
{
    if (room->host != NULL) {
        host_free(room->host);
    }
    user_file_close(&room->replay);
    game_set_free(&room->lobbies[0]);
    game_set_free(&room->lobbies[1]);
    game_set_free(&room->games);
    saved_match_free(&room->saved);
}

bool hosted_room_rematch(struct hosted_room *room, struct error *error)
{
    struct host_game games[RULES_REVISION];
    int32_t count = prepare_lobby(room, NULL, games, error);
    if (count > 0) {
        host_rematch(room->host, games, count,
                     room->is_one_of_many || hosted_room_is_resumable(room));
        room->submitted = (struct submission){0};
    }
    return count > 0;
}

/* False if the match is not recorded. If that is for want of a thread, the match goes on. */
static bool start_autosave(struct hosted_room *room)
{
    if (room->autosave == NULL && user_file_is_open(&room->replay)) {
        room->submitted = (struct submission){.due_ms = -WRITE_GAP_MS,
                                              .permissions = room->replay.permissions,
                                              .is_resumable = hosted_room_is_resumable(room)};
        struct autosave_options options = {.file = &room->replay,
                                           .appends = room->submitted.is_resumable,
                                           .threaded = room->threaded,
                                           .is_one_of_many = room->is_one_of_many};
        room->autosave = autosave_start(&options, &room->unsaved);
    }
    return room->autosave != NULL;
}

static void submit_resume_file(struct hosted_room *room, const struct match *match)
{
    const char *recording = match->recording.bytes;
    struct resume_file file = {.settings = room->settings,
                               .permissions = room->submitted.permissions,
                               .header_hash = hash_bytes(recording, strcspn(recording, "\n"), 0)};
    host_save(room->host, &file.save);
    struct buffer text = {0};
    resume_file_write(&file, &text);
    autosave_attach(room->autosave, &text);
    buffer_free(&text);
}

/*
 * A regular file is written four times a second. A stream is written at the end or in a crash, and
 * no sooner: the recording reveals every board.
 */
void hosted_room_record(struct hosted_room *room, int64_t now_ms)
{
    const struct match *match = host_match(room->host);
    struct submission *submitted = &room->submitted;
    if (match == NULL || submitted->is_final || !start_autosave(room)) {
        return;
    }
    uint32_t serial = host_save_serial(room->host);
    size_t bytes = match->recording.length;
    enum autosave_action action = AUTOSAVE_ON_CRASH;
    if (match->has_ended) {
        autosave_attach(room->autosave, &(struct buffer){0});
        action = AUTOSAVE_FINISH;
        submitted->is_final = true;
    } else if (submitted->is_resumable && now_ms >= submitted->due_ms + WRITE_GAP_MS &&
               (bytes != submitted->due_bytes || serial != submitted->serial)) {
        if (serial != submitted->serial) {
            submit_resume_file(room, match);
        }
        action = AUTOSAVE_WRITE;
        submitted->due_bytes = bytes;
        submitted->due_ms = now_ms;
        submitted->serial = serial;
    }
    if (action != AUTOSAVE_ON_CRASH || bytes != submitted->bytes) {
        submitted->bytes = bytes;
        autosave_submit(room->autosave, &match->recording, NULL, action);
    }
}

/* The file gets an end line, so that it is a complete replay even if nobody resumes it. */
static void submit_suspended(struct hosted_room *room)
{
    const struct match *match = host_match(room->host);
    struct entry end = match_end_entry(match);
    struct buffer text = {0};
    buffer_append(&text, match->recording.bytes, match->recording.length);
    entry_write(&text, &end, match->setup.seats.count);
    buffer_append_byte(&text, '\n');
    submit_resume_file(room, match);
    autosave_submit(room->autosave, &text, NULL, AUTOSAVE_FINISH);
    buffer_free(&text);
}

bool hosted_room_can_end(const struct hosted_room *room)
{
    if (host_lobby(room->host)->phase != PHASE_FINISHED) {
        return false;
    }
    struct autosave_status status = {.is_finished = true};
    if (room->autosave != NULL) {
        autosave_status(room->autosave, &status);
    }
    return status.is_finished;
}

bool hosted_room_is_unwritten(const struct hosted_room *room, struct error *failure)
{
    struct autosave_status status = {0};
    if (room->autosave != NULL) {
        autosave_status(room->autosave, &status);
    }
    *failure = status.failure;
    return failure->text[0] != '\0';
}

void hosted_room_end_match(struct hosted_room *room, struct host_ending *ending)
{
    hosted_room_record(room, 0);
    *ending = (struct host_ending){.is_suspended = room->autosave != NULL &&
                                                   room->submitted.is_resumable &&
                                                   host_lobby(room->host)->phase == PHASE_PLAYING,
                                   .unsaved = room->unsaved};
    host_result(room->host, &ending->result);
    if (ending->is_suspended) {
        submit_suspended(room);
    }
    if (room->autosave != NULL) {
        struct autosave_status status;
        ending->is_recorded = autosave_stop(room->autosave, &status);
        ending->unsaved = status.failure;
        room->autosave = NULL;
    }
    room->unsaved = (struct error){0};
    room->submitted.is_final = true;
}
