#include "store/rejoin_token.h"

#include <string.h>

#include "base/codec.h"
#include "base/text.h"
#include "sys/clock.h"
#include "sys/folder.h"

enum {
    TICKET_SLOTS = 32,
    TICKET_MAX_FILE_BYTES = 1024,
    TICKET_LIFE_SECONDS = 2 * 60 * 60, /* a long wait in a lobby, and then a match */
};

static void slot_path(const struct store *store, int32_t slot, char path[FILE_PATH_BYTES])
{
    text_format(path, FILE_PATH_BYTES, "%s/tickets/%d", store->folder, slot);
}

static void code_ticket(struct codec *codec, struct ticket *ticket)
{
    codec_text(codec, ticket->address, sizeof ticket->address);
    codec_text(codec, ticket->name, sizeof ticket->name);
    codec_bytes(codec, ticket->token, sizeof ticket->token);
}

/* False for one that is missing, damaged or too old to be of use. */
static bool read_ticket(const char *path, struct ticket *ticket)
{
    struct error ignored;
    struct buffer bytes = {0};
    int64_t written_seconds = file_describe(path).modified_ns / CLOCK_NS_PER_SECOND;
    bool is_read = clock_wall_seconds() - written_seconds < TICKET_LIFE_SECONDS &&
                   file_read(path, TICKET_MAX_FILE_BYTES, &bytes, &ignored);
    struct codec codec = codec_reader(bytes.bytes, bytes.length);
    code_ticket(&codec, ticket);
    buffer_free(&bytes);
    return is_read && codec_finished(&codec);
}

/* With no `address`, any will do. */
static bool claim_written(struct ticket *ticket, const struct store *store, const char *address,
                          const char *name)
{
    for (int32_t slot = 0; slot < TICKET_SLOTS; slot++) {
        char path[FILE_PATH_BYTES];
        struct error ignored;
        slot_path(store, slot, path);
        if (read_ticket(path, ticket) &&
            (address == NULL ||
             (strcmp(ticket->address, address) == 0 && strcmp(ticket->name, name) == 0)) &&
            claim_take(&ticket->claim, path, &ignored) == LOCK_TAKEN) {
            return true;
        }
    }
    *ticket = (struct ticket){0};
    return false;
}

bool ticket_find(struct ticket *ticket, const struct store *store)
{
    *ticket = (struct ticket){0};
    bool is_found = claim_written(ticket, store, NULL, NULL);
    ticket_release(ticket, false);
    return is_found;
}

void ticket_claim(struct ticket *ticket, const struct store *store, const char *address,
                  const char *name)
{
    *ticket = (struct ticket){0};
    char path[FILE_PATH_BYTES];
    struct error ignored;
    if (store == NULL || claim_written(ticket, store, address, name)) {
        return;
    }
    text_copy(ticket->address, sizeof ticket->address, address);
    text_copy(ticket->name, sizeof ticket->name, name);
    file_join(path, store->folder, "tickets");
    bool has_folder = folder_make(path, &ignored) && folder_make_private(path);
    for (int32_t slot = 0; has_folder && slot < TICKET_SLOTS; slot++) {
        struct ticket other;
        slot_path(store, slot, path);
        if (!read_ticket(path, &other) &&
            claim_take(&ticket->claim, path, &ignored) == LOCK_TAKEN) {
            return;
        }
    }
}

void ticket_keep(struct ticket *ticket, const uint8_t token[TICKET_TOKEN_BYTES])
{
    if (claim_is_held(&ticket->claim) && memcmp(ticket->token, token, TICKET_TOKEN_BYTES) != 0) {
        memcpy(ticket->token, token, TICKET_TOKEN_BYTES);
        struct error ignored;
        struct buffer bytes = {0};
        struct codec codec = codec_writer(&bytes);
        code_ticket(&codec, ticket);
        file_write(ticket->claim.path, bytes.bytes, bytes.length, &ignored);
        buffer_free(&bytes);
    }
}

void ticket_release(struct ticket *ticket, bool is_spent)
{
    struct error ignored;
    if (claim_is_held(&ticket->claim)) {
        if (is_spent) {
            file_remove(ticket->claim.path, &ignored);
        }
        claim_release(&ticket->claim);
    }
}
