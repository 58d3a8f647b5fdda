#include "store/write_lock.h"

#include "base/text.h"

enum lock_result claim_take(struct claim *claim, const char *path, struct error *error)
{
    *claim = (struct claim){0};
    if (!file_check_writable(path, error)) {
        return LOCK_FAILED;
    }
    enum lock_result result = LOCK_TAKEN;
    if (file_describe(path).kind != FILE_SPECIAL) {
        char resolved[FILE_PATH_BYTES];
        char folder[FILE_PATH_BYTES];
        file_resolve(resolved, path);
        file_parent(folder, resolved);
        text_format(claim->lock_path, sizeof claim->lock_path, "%s/.%s.lock", folder,
                    file_base_name(resolved));
        result = lock_try(&claim->lock, claim->lock_path, error);
    }
    if (result == LOCK_BUSY) {
        error_format_at(error, path, 0, "another copy of the game is playing it");
    } else if (result == LOCK_TAKEN) {
        text_copy(claim->path, sizeof claim->path, path);
    }
    return result;
}

void claim_release(struct claim *claim)
{
    if (claim->lock.held) {
        struct error ignored;
        file_remove(claim->lock_path, &ignored);
        lock_release(&claim->lock);
    }
    *claim = (struct claim){0};
}
