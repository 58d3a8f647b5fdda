#include "store/rejoin_token.h"

#include <string.h>

#include "base/codec.h"
#include "base/text.h"
#include "sys/clock.h"
#include "sys/folder.h"

enum {
    REJOIN_TOKEN_SLOTS = 32,
    REJOIN_TOKEN_MAX_FILE_BYTES = 1024,
    REJOIN_TOKEN_LIFE_SECONDS = 2 * 60 * 60, /* a long wait in a lobby, and then a match */
};

static void slot_path(const struct store *store, int32_t slot, char path[FILE_PATH_BYTES])
{
    text_format(path, FILE_PATH_BYTES, "%s/tickets/%d", store->folder, slot);
}

/* The kept tokens come last, and a file of release 1.0 has none. */
static void code_rejoin_token(struct codec *codec, struct rejoin_token *token)
{
    codec_text(codec, token->address, sizeof token->address);
    codec_text(codec, token->name, sizeof token->name);
    codec_bytes(codec, token->bytes, sizeof token->bytes);
    for (int32_t i = 0; i < MAX_KEPT_TOKENS; i++) {
        struct kept_token *kept = &token->kept.items[i];
        if (codec->out != NULL ? kept->match_id != 0 : codec->left_bytes > 0) {
            codec_u64(codec, &kept->match_id);
            codec_bytes(codec, kept->bytes, sizeof kept->bytes);
        }
    }
}

/* False for one that is missing, damaged or too old to be of use. */
static bool read_rejoin_token(const char *path, struct rejoin_token *token)
{
    struct error ignored;
    struct buffer file = {0};
    int64_t written_seconds = file_describe(path).modified_ns / CLOCK_NS_PER_SECOND;
    bool is_read = clock_wall_seconds() - written_seconds < REJOIN_TOKEN_LIFE_SECONDS &&
                   file_read(path, REJOIN_TOKEN_MAX_FILE_BYTES, &file, &ignored);
    struct codec codec = codec_reader(file.bytes, file.length);
    token->kept = (struct kept_tokens){0};
    code_rejoin_token(&codec, token);
    buffer_free(&file);
    return is_read && codec_finished(&codec);
}

/* Locks a stored token of that address and name; or any, if `address` is NULL. */
static bool take_stored(struct rejoin_token *token, const struct store *store, const char *address,
                        const char *name)
{
    for (int32_t slot = 0; slot < REJOIN_TOKEN_SLOTS; slot++) {
        char path[FILE_PATH_BYTES];
        struct error ignored;
        slot_path(store, slot, path);
        if (read_rejoin_token(path, token) &&
            (address == NULL ||
             (strcmp(token->address, address) == 0 && strcmp(token->name, name) == 0)) &&
            write_lock_take(&token->write_lock, path, &ignored) == LOCK_TAKEN) {
            return true;
        }
    }
    *token = (struct rejoin_token){0};
    return false;
}

bool rejoin_token_find(struct rejoin_token *token, const struct store *store)
{
    *token = (struct rejoin_token){0};
    bool is_found = take_stored(token, store, NULL, NULL);
    rejoin_token_release(token, false);
    return is_found;
}

void rejoin_token_take(struct rejoin_token *token, const struct store *store, const char *address,
                       const char *name)
{
    *token = (struct rejoin_token){0};
    char path[FILE_PATH_BYTES];
    struct error ignored;
    if (store == NULL || take_stored(token, store, address, name)) {
        return;
    }
    text_copy(token->address, sizeof token->address, address);
    text_copy(token->name, sizeof token->name, name);
    file_join(path, store->folder, "tickets");
    bool has_folder = folder_make(path, FOLDER_PRIVATE, &ignored) && folder_make_private(path);
    for (int32_t slot = 0; has_folder && slot < REJOIN_TOKEN_SLOTS; slot++) {
        struct rejoin_token other;
        slot_path(store, slot, path);
        if (!read_rejoin_token(path, &other) &&
            write_lock_take(&token->write_lock, path, &ignored) == LOCK_TAKEN) {
            return;
        }
    }
}

void rejoin_token_save(struct rejoin_token *token, const uint8_t bytes[REJOIN_TOKEN_BYTES],
                       const struct kept_tokens *kept)
{
    if (write_lock_is_held(&token->write_lock) &&
        (memcmp(token->bytes, bytes, REJOIN_TOKEN_BYTES) != 0 ||
         memcmp(&token->kept, kept, sizeof *kept) != 0)) {
        token->kept = *kept;
        memcpy(token->bytes, bytes, REJOIN_TOKEN_BYTES);
        struct error ignored;
        struct buffer file = {0};
        struct codec codec = codec_writer(&file);
        code_rejoin_token(&codec, token);
        file_write(token->write_lock.path, file.bytes, file.length, &ignored);
        buffer_free(&file);
    }
}

void rejoin_token_release(struct rejoin_token *token, bool is_spent)
{
    struct error ignored;
    if (write_lock_is_held(&token->write_lock)) {
        if (is_spent && token->kept.items[0].match_id != 0) {
            rejoin_token_save(token, token->kept.items[0].bytes, &token->kept);
        } else if (is_spent) {
            file_remove(token->write_lock.path, &ignored);
        }
        write_lock_release(&token->write_lock);
    }
}
