#include "store/save.h"

#include <inttypes.h>

#include "base/text.h"
#include "store/game_list.h"
#include "store/tables/results.h"
#include "sys/clock.h"
#include "sys/folder.h"

static enum lock_result lock_game(struct save *save, struct error *error)
{
    char folder[FILE_PATH_BYTES];
    char path[FILE_PATH_BYTES];
    store_list_path(save->store, STORE_SAVES, folder);
    if (!store_game_path(save->store, STORE_SAVES, save->game, path, error) ||
        !folder_make(folder, FOLDER_PRIVATE, error)) {
        return LOCK_FAILED;
    }
    return write_lock_take(&save->write_lock, path, error);
}

static bool is_stored(const struct save *save, enum store_list which)
{
    char path[FILE_PATH_BYTES];
    struct error ignored;
    return store_game_path(save->store, which, save->game, path, &ignored) &&
           file_describe(path).kind != FILE_MISSING;
}

bool save_create(struct save *save, const struct store *store, enum store_list list,
                 const char *mode, struct error *error)
{
    *save = (struct save){.store = store, .list = list};
    if (!game_list_check_room(store, error)) {
        return false;
    }
    struct date today = clock_local_date(clock_wall_seconds());
    for (int32_t number = 1;; number++) {
        text_format(save->game, sizeof save->game,
                    "%04" PRId32 "-%02" PRId32 "-%02" PRId32 "-%02" PRId32 "%02" PRId32
                    "-%s-%" PRId32,
                    today.year, today.month, today.day, today.hour, today.minute, mode, number);
        enum lock_result result = lock_game(save, error);
        if (result == LOCK_FAILED) {
            return false;
        }
        if (result == LOCK_TAKEN && !is_stored(save, STORE_SAVES) &&
            !is_stored(save, STORE_REPLAYS)) {
            return true;
        }
        write_lock_release(&save->write_lock);
    }
}

bool save_open(struct save *save, const struct store *store, const char *game, struct error *error)
{
    *save = (struct save){.store = store};
    text_copy(save->game, sizeof save->game, game);
    return lock_game(save, error) == LOCK_TAKEN;
}

void save_close(struct save *save)
{
    write_lock_release(&save->write_lock);
}

void save_name_summary(const struct save *save, struct summary *summary)
{
    text_copy(summary->game, sizeof summary->game, save->game);
    text_copy(summary->player, sizeof summary->player, save->store->player);
    summary->ranked = summary->ranked && !save->store->is_guest;
}

bool save_write(struct save *save, struct summary summary, const struct buffer *recording,
                struct error *error)
{
    save_name_summary(save, &summary);
    if (!game_list_write(save->store, save->list, &summary, recording, error)) {
        return false;
    }
    if (summary.counts && summary.day > 0 && !save->has_claimed_day) {
        struct store career = results_career_store(save->store);
        save->has_claimed_day = results_note(&career, &summary, error);
        return save->has_claimed_day;
    }
    return true;
}

/* The save goes only once the result and the replay are both safe: resuming it makes them again. */
bool save_finish(struct save *save, struct summary summary, const struct buffer *recording,
                 struct error *error)
{
    save_name_summary(save, &summary);
    struct store career = results_career_store(save->store);
    struct error cause;
    if (summary.counts && !save->has_noted_result) {
        save->has_noted_result = results_note(&career, &summary, &cause);
    }
    if (!game_list_write(save->store, STORE_REPLAYS, &summary, recording, error)) {
        return false;
    }
    if (summary.counts && !save->has_noted_result) {
        return error_set(error, "the score was not added: %s", cause.text);
    }
    return game_list_remove(save->store, STORE_SAVES, save->game, error) &&
           (!summary.counts || results_enter(&career, &cause) ||
            error_set(error, "the score was not added, and is kept for later: %s", cause.text));
}

bool save_delete(const struct store *store, const char *game, struct error *error)
{
    struct save save;
    bool done =
        save_open(&save, store, game, error) && game_list_remove(store, STORE_SAVES, game, error);
    save_close(&save);
    return done;
}
