#include "store/write_lock.h"

#include "base/text.h"

enum lock_result write_lock_take(struct write_lock *write_lock, const char *path,
                                 struct error *error)
{
    *write_lock = (struct write_lock){0};
    if (!file_check_writable(path, error)) {
        return LOCK_FAILED;
    }
    enum lock_result result = LOCK_TAKEN;
    if (file_describe(path).kind != FILE_SPECIAL) {
        char resolved[FILE_PATH_BYTES];
        char folder[FILE_PATH_BYTES];
        file_resolve(resolved, path);
        file_parent(folder, resolved);
        text_format(write_lock->lock_path, sizeof write_lock->lock_path, "%s/.%s.lock", folder,
                    file_base_name(resolved));
        result = lock_try(&write_lock->lock, write_lock->lock_path, error);
    }
    if (result == LOCK_BUSY) {
        error_format_at(error, path, 0, "another copy of the game is playing it");
    } else if (result == LOCK_TAKEN) {
        text_copy(write_lock->path, sizeof write_lock->path, path);
    }
    return result;
}

void write_lock_release(struct write_lock *write_lock)
{
    if (write_lock->lock.held) {
        struct error ignored;
        file_remove(write_lock->lock_path, &ignored);
        lock_release(&write_lock->lock);
    }
    *write_lock = (struct write_lock){0};
}
