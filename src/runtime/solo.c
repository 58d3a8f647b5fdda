#include "runtime/solo.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "match/playback.h"
#include "store/game_list.h"

static void notice(void *context, int32_t seat, const struct board *board)
{
    (void)seat;
    struct solo *solo = context;
    frame_observe(&solo->observer, board);
}

struct solo *solo_new(const struct solo_options *options)
{
    struct solo *solo;
    MEMORY_NEW(solo, 1);
    solo->options = *options;
    solo->listener = (struct match_observer){.notice = notice, .context = solo};
    return solo;
}

void solo_free(struct solo *solo)
{
    write_lock_release(&solo->file);
    save_close(&solo->save);
    player_free(&solo->bot);
    frame_free(&solo->observer);
    match_free(solo->match);
    replay_file_close(solo->source);
    free(solo);
}

/* A disk that cannot be written to is no reason not to play, but a full quota is. */
static bool reserve_save(struct solo *solo, struct error *error)
{
    const struct store *store = solo->options.store;
    if (store == NULL || write_lock_is_held(&solo->save.write_lock)) {
        return true;
    }
    if (!game_list_check_room(store, error)) {
        return false;
    }
    struct error cause;
    if (!save_create(&solo->save, store, mode_names[solo->match->setup.mode], &cause)) {
        error_format(&solo->warning, "Not saving: %s", cause.text);
    }
    /* A bot's game is something to watch again, and not the player's to continue. */
    solo->save.list_kind = solo->options.bot != NULL ? STORE_REPLAYS : STORE_SAVES;
    return true;
}

/* What every way in ends with, once there is a match. */
static bool get_ready(struct solo *solo, struct error *error)
{
    const struct solo_options *options = &solo->options;
    if (options->bot != NULL) {
        solo->summary.ranked = false;
        if (!bot_take_seat(&solo->bot, 0, options->bot, solo->match->setup.seed,
                           solo->match->content, error)) {
            return false;
        }
    }
    bool needs_claim = options->record_path != NULL && !write_lock_is_held(&solo->file) &&
                       !file_is_same(options->record_path, solo->save.write_lock.path);
    return (!needs_claim ||
            write_lock_take(&solo->file, options->record_path, error) == LOCK_TAKEN) &&
           reserve_save(solo, error);
}

bool solo_begin(struct solo *solo, const struct setup *setup, const struct content_loader *loader,
                struct error *error)
{
    solo->match = match_new(setup, &loader->content);
    match_record(solo->match, loader, NULL);
    match_observe(solo->match, &solo->listener);
    solo->summary.ranked = solo->options.ranked && solo->match->boards[0]->ruleset.is_scored;
    solo->summary.daily = solo->options.daily;
    return get_ready(solo, error);
}

bool solo_take_over(struct solo *solo, const struct replay *replay, int32_t tick,
                    struct error *error)
{
    if (replay->setup.seats.count > 1) {
        return error_at(error, replay->source.name, 0,
                        "a match of several seats cannot be played on alone; watch it instead");
    }
    solo->match = match_resume(replay, tick, &solo->listener, error);
    if (solo->match == NULL) {
        return false;
    }
    if (match_is_over(solo->match) && replay_is_complete(replay)) {
        return error_at(error, replay->source.name, 0,
                        "that game is over; watch it, and take over before its end");
    }
    return get_ready(solo, error);
}

static bool go_on(struct solo *solo, struct error *error)
{
    const struct replay *replay = &solo->source->replay;
    if (replay->torn_line > 0) {
        error_format(&solo->warning, "The save's last line was torn off, and is left out.");
    }
    return solo_take_over(solo, replay, replay->last_tick, error);
}

static bool open_save(struct solo *solo, const struct summary *saved, struct error *error)
{
    if (!save_open(&solo->save, solo->options.store, saved->game, error)) {
        return false;
    }
    solo->summary = *saved;
    return true;
}

bool solo_continue(struct solo *solo, const struct summary *saved, struct error *error)
{
    if (!open_save(solo, saved, error)) {
        return false;
    }
    solo->source = replay_file_open(solo->save.write_lock.path, NULL, error);
    return solo->source != NULL && go_on(solo, error);
}

static bool is_copy_of(const char *path, const struct buffer *text)
{
    struct buffer other = {0};
    struct error ignored;
    bool is_copy = file_describe(path).size_bytes == (int64_t)text->length &&
                   file_read(path, text->length, &other, &ignored) &&
                   other.length == text->length &&
                   memcmp(other.bytes, text->bytes, text->length) == 0;
    buffer_free(&other);
    return is_copy;
}

/* The store's save that is the file at `path`; or, given `text`, one that holds just that. */
static bool find_save(const struct store *store, const char *path, const struct buffer *text,
                      struct summary *saved)
{
    struct game_list saves = {0};
    struct error ignored;
    bool found = false;
    if (store != NULL) {
        game_list_read(store, STORE_SAVES, &saves, &ignored);
    }
    for (int32_t i = 0; i < saves.count && !found; i++) {
        char stored[FILE_PATH_BYTES];
        *saved = saves.entries[i].summary;
        found = store_game_path(store, STORE_SAVES, saved->game, stored, &ignored) &&
                (text != NULL ? is_copy_of(stored, text) : file_is_same(stored, path));
    }
    game_list_free(&saves);
    return found;
}

bool solo_resume(struct solo *solo, const char *path, struct error *error)
{
    struct summary saved;
    if (find_save(solo->options.store, path, NULL, &saved)) {
        return solo_continue(solo, &saved, error);
    }
    /* The claim comes before the reading, or another copy could save in between. */
    struct error cause;
    bool writes_back =
        solo->options.record_path == NULL && file_describe(path).kind == FILE_REGULAR;
    if (writes_back && write_lock_take(&solo->file, path, &cause) == LOCK_BUSY) {
        *error = cause;
        return false;
    }
    solo->source = replay_file_open(path, NULL, error);
    if (solo->source == NULL) {
        return false;
    }
    if (solo->source->replay.origin != REPLAY_RECORDING ||
        replay_is_complete(&solo->source->replay)) {
        write_lock_release(&solo->file);
    }
    /* A game that was recorded to a file has a twin in the store, which must not be left behind. */
    if (find_save(solo->options.store, path, &solo->source->text, &saved)) {
        open_save(solo, &saved, &cause);
    }
    return go_on(solo, error);
}
