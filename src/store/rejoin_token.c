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

static void code_rejoin_token(struct codec *codec, struct rejoin_token *rejoin)
{
    codec_text(codec, rejoin->address, sizeof rejoin->address);
    codec_text(codec, rejoin->name, sizeof rejoin->name);
    codec_bytes(codec, rejoin->token, sizeof rejoin->token);
}

/* False for one that is missing, damaged or too old to be of use. */
static bool read_rejoin_token(const char *path, struct rejoin_token *rejoin)
{
    struct error ignored;
    struct buffer bytes = {0};
    int64_t written_seconds = file_describe(path).modified_ns / CLOCK_NS_PER_SECOND;
    bool is_read = clock_wall_seconds() - written_seconds < REJOIN_TOKEN_LIFE_SECONDS &&
                   file_read(path, REJOIN_TOKEN_MAX_FILE_BYTES, &bytes, &ignored);
    struct codec codec = codec_reader(bytes.bytes, bytes.length);
    code_rejoin_token(&codec, rejoin);
    buffer_free(&bytes);
    return is_read && codec_finished(&codec);
}

/* With no `address`, any will do. */
static bool claim_written(struct rejoin_token *rejoin, const struct store *store,
                          const char *address, const char *name)
{
    for (int32_t slot = 0; slot < REJOIN_TOKEN_SLOTS; slot++) {
        char path[FILE_PATH_BYTES];
        struct error ignored;
        slot_path(store, slot, path);
        if (read_rejoin_token(path, rejoin) &&
            (address == NULL ||
             (strcmp(rejoin->address, address) == 0 && strcmp(rejoin->name, name) == 0)) &&
            write_lock_take(&rejoin->write_lock, path, &ignored) == LOCK_TAKEN) {
            return true;
        }
    }
    *rejoin = (struct rejoin_token){0};
    return false;
}

bool rejoin_token_find(struct rejoin_token *rejoin, const struct store *store)
{
    *rejoin = (struct rejoin_token){0};
    bool is_found = claim_written(rejoin, store, NULL, NULL);
    rejoin_token_release(rejoin, false);
    return is_found;
}

void rejoin_token_claim(struct rejoin_token *rejoin, const struct store *store, const char *address,
                        const char *name)
{
    *rejoin = (struct rejoin_token){0};
    char path[FILE_PATH_BYTES];
    struct error ignored;
    if (store == NULL || claim_written(rejoin, store, address, name)) {
        return;
    }
    text_copy(rejoin->address, sizeof rejoin->address, address);
    text_copy(rejoin->name, sizeof rejoin->name, name);
    file_join(path, store->folder, "tickets");
    bool has_folder = folder_make(path, &ignored) && folder_make_private(path);
    for (int32_t slot = 0; has_folder && slot < REJOIN_TOKEN_SLOTS; slot++) {
        struct rejoin_token other;
        slot_path(store, slot, path);
        if (!read_rejoin_token(path, &other) &&
            write_lock_take(&rejoin->write_lock, path, &ignored) == LOCK_TAKEN) {
            return;
        }
    }
}

void rejoin_token_keep(struct rejoin_token *rejoin, const uint8_t token[REJOIN_TOKEN_BYTES])
{
    if (write_lock_is_held(&rejoin->write_lock) &&
        memcmp(rejoin->token, token, REJOIN_TOKEN_BYTES) != 0) {
        memcpy(rejoin->token, token, REJOIN_TOKEN_BYTES);
        struct error ignored;
        struct buffer bytes = {0};
        struct codec codec = codec_writer(&bytes);
        code_rejoin_token(&codec, rejoin);
        file_write(rejoin->write_lock.path, bytes.bytes, bytes.length, &ignored);
        buffer_free(&bytes);
    }
}

void rejoin_token_release(struct rejoin_token *rejoin, bool is_spent)
{
    struct error ignored;
    if (write_lock_is_held(&rejoin->write_lock)) {
        if (is_spent) {
            file_remove(rejoin->write_lock.path, &ignored);
        }
        write_lock_release(&rejoin->write_lock);
    }
}
