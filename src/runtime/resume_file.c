#include "runtime/resume_file.h"

#include "base/hash.h"
#include "base/text.h"
#include "format/sealed_file.h"
#include "match/playback.h"
#include "store/game_list.h"

enum {
    MAX_FILE_BYTES = 16 << 10,
};

static void code_settings(struct codec *codec, struct host_settings *settings)
{
    codec_text(codec, settings->address.host, sizeof settings->address.host);
    codec_i32(codec, &settings->address.port, 0, UINT16_MAX);
    codec_text(codec, settings->password, sizeof settings->password);
    codec_text(codec, settings->bot_name, sizeof settings->bot_name);
    codec_i32(codec, &settings->bot_count, 0, MAX_SEATS);
    codec_i32(codec, &settings->speed_pct, 1, HOST_MAX_SPEED * 100);
    codec_i32(codec, &settings->max_ticks, 0, MAX_GAME_TICKS);
    codec_bool(codec, &settings->has_seed);
}

static void code_save(struct codec *codec, struct host_save *save)
{
    codec_u64(codec, &save->match_id);
    codec_i32(codec, &save->resyncs, 0, INT32_MAX);
    codec_i32(codec, &save->rejoins, 0, INT32_MAX);
    codec_i32(codec, &save->seat_count, 0, MAX_SEATS);
    for (struct saved_seat *seat = save->seats; seat < save->seats + save->seat_count; seat++) {
        codec_text(codec, seat->name, sizeof seat->name);
        codec_require(codec, text_is_safe(seat->name));
        codec_bool(codec, &seat->is_bot);
        codec_bytes(codec, seat->token.bytes, sizeof seat->token.bytes);
        codec_i32(codec, &seat->absences.count, 0, INT32_MAX);
        codec_i32(codec, &seat->absences.ticks, 0, MAX_GAME_TICKS);
        codec_i32(codec, &seat->away_tick, NONE, MAX_GAME_TICKS);
    }
}

static void code_file(struct codec *codec, void *fields)
{
    struct resume_file *file = fields;
    code_settings(codec, &file->settings);
    codec_i32(codec, &file->permissions, 0, FILE_PERMISSION_BITS);
    codec_u64(codec, &file->header_hash);
    code_save(codec, &file->save);
}

static const struct sealed_kind file_kind = {"redoubt resume file 1\n", "resume file", code_file};

void resume_file_write(const struct resume_file *file, struct buffer *out)
{
    sealed_file_write(&file_kind, file, out);
}

bool resume_file_read(struct source source, struct resume_file *file, struct error *error)
{
    *file = (struct resume_file){0};
    return sealed_file_read(&file_kind, source, file, error);
}

/* A host that is stopped writes an end line too, but one that says "quit". */
static bool is_decided(const struct replay *replay)
{
    struct line_reader reader = replay->body;
    for (struct entry entry; replay_is_complete(replay) && replay_next(replay, &reader, &entry);) {
        if (entry.kind == ENTRY_END) {
            return entry.outcome != OUTCOME_PLAYING;
        }
    }
    return false;
}

static bool check_unfinished(struct saved_match *saved, const char *beside, struct error *error)
{
    const struct replay *replay = &saved->file->replay;
    const char *path = replay->source.name;
    bool has_resume_file = file_describe(beside).kind != FILE_MISSING;
    if (replay->origin != REPLAY_RECORDING) {
        return error_at(error, path, 0, "a scenario, and not a match that a host has recorded");
    }
    if (replay->setup.seats.count == 1) {
        return error_at(error, path, 0,
                        "a game for one player, which `play --resume` goes on with");
    }
    saved->is_over = has_resume_file ? is_decided(replay) : replay_is_complete(replay);
    if (saved->is_over) {
        return error_at(error, path, 0, "the match is over; `redoubt watch` shows it");
    }
    return has_resume_file ||
           error_at(error, path, 0, "cannot be resumed without %s, which its host kept beside it",
                    beside);
}

static bool read_beside(struct saved_match *saved, const char *beside, struct error *error)
{
    const struct replay *replay = &saved->file->replay;
    struct resume_file *resume = &saved->resume;
    struct buffer text = {0};
    bool is_read =
        file_read(beside, MAX_FILE_BYTES, &text, error) &&
        resume_file_read((struct source){beside, text.bytes, text.length}, resume, error);
    buffer_free(&text);
    if (is_read && (resume->header_hash !=
                        hash_bytes(replay->header_line.text, replay->header_line.length, 0) ||
                    resume->save.seat_count != replay->setup.seats.count ||
                    resume->settings.bot_count > resume->save.seat_count)) {
        return error_at(error, beside, 0, "belongs to another match than %s", replay->source.name);
    }
    return is_read;
}

bool saved_match_check_path(const char *path, struct error *error)
{
    enum file_kind kind = file_describe(path).kind;
    if (kind == FILE_FOLDER) {
        return error_at(error, path, 0, "a folder; name the replay that --record was keeping");
    }
    if (kind == FILE_REGULAR && text_has_suffix(path, USER_FILE_RESUME_SUFFIX) &&
        !user_file_has_resume_file(path)) {
        return error_at(error, path, 0, "a resume file; name the replay beside it, %.*s",
                        (int)(strlen(path) - strlen(USER_FILE_RESUME_SUFFIX)), path);
    }
    return true;
}

static void borrow_if_same(struct saved_match *saved, const struct content_loader *common)
{
    struct replay *replay = &saved->file->replay;
    struct buffer own = {0};
    struct buffer other = {0};
    content_loader_write(&own, NULL, &replay->loader, &replay->setup);
    content_loader_write(&other, NULL, common, &replay->setup);
    saved->borrows_content =
        replay->loader.revision == common->revision && strcmp(own.bytes, other.bytes) == 0;
    if (saved->borrows_content) {
        content_loader_free(&replay->loader);
        replay->loader = *common;
    }
    buffer_free(&own);
    buffer_free(&other);
}

bool saved_match_read(struct saved_match *saved, const struct user_file *recording,
                      const struct content_loader *common, const struct progress *progress,
                      struct error *error)
{
    *saved = (struct saved_match){0};
    if (recording->is_stream) {
        return error_at(error, recording->path, 0, "a match is resumed only from a regular file");
    }
    char beside[FILE_PATH_BYTES];
    user_file_resume_path(beside, recording->path);
    saved->file = replay_file_open(recording->path, NULL, progress, error);
    if (saved->file == NULL || !check_unfinished(saved, beside, error) ||
        !read_beside(saved, beside, error)) {
        return false;
    }
    if (common != NULL) {
        borrow_if_same(saved, common);
    }
    saved->match = match_resume_live(&saved->file->replay, error);
    buffer_free(&saved->file->text);
    return saved->match != NULL;
}

void saved_match_free(struct saved_match *saved)
{
    match_free(saved->match);
    if (saved->borrows_content) {
        saved->file->replay.loader = (struct content_loader){0};
    }
    replay_file_close(saved->file);
    *saved = (struct saved_match){0};
}

enum saved_match_state saved_match_state(const struct store *store, const char *game)
{
    char path[FILE_PATH_BYTES];
    struct error ignored;
    if (!store_game_path(store, STORE_REPLAYS, game, path, &ignored) ||
        !user_file_has_resume_file(path)) {
        return SAVED_MATCH_NONE;
    }
    struct write_lock lock = {0};
    enum lock_result result = write_lock_take(&lock, path, &ignored);
    write_lock_release(&lock);
    return result == LOCK_TAKEN  ? SAVED_MATCH_WAITING
           : result == LOCK_BUSY ? SAVED_MATCH_LIVE
                                 : SAVED_MATCH_NONE;
}

bool saved_match_find(const struct store *store, char game[SUMMARY_NAME_BYTES])
{
    struct game_list replays = {0};
    struct error ignored;
    game_list_read(store, STORE_REPLAYS, &replays, &ignored);
    game[0] = '\0';
    for (int32_t i = 0; i < replays.count && game[0] == '\0'; i++) {
        if (saved_match_state(store, replays.entries[i].summary.game) == SAVED_MATCH_WAITING) {
            text_copy(game, SUMMARY_NAME_BYTES, replays.entries[i].summary.game);
        }
    }
    game_list_free(&replays);
    return game[0] != '\0';
}
