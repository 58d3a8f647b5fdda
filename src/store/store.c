#include "store/store.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

enum {
    MAX_FOLDER_NAME_BYTES = 255,
};

bool store_for_user(struct store *store, struct error *error)
{
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    *store = (struct store){0};
    if (data_home != NULL && data_home[0] != '\0') {
        file_join(store->root, data_home, "redoubt");
    } else if (home != NULL && home[0] != '\0') {
        file_join(store->root, home, ".local/share/redoubt");
    } else {
        return error_set(error, "there is nowhere to keep games; set HOME or XDG_DATA_HOME");
    }
    text_copy(store->folder, sizeof store->folder, store->root);
    return true;
}

/* Percent-encoding keeps names apart, and leaves no slash, dot or leading dash. */
static void append_folder_name(struct buffer *out, const char *player)
{
    for (const char *letter = player; *letter != '\0'; letter++) {
        char lower = text_lower(*letter);
        if ((lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9') || lower == '_' ||
            (lower == '-' && letter > player)) {
            buffer_append_byte(out, (uint8_t)*letter);
        } else {
            buffer_printf(out, "%%%02X", (uint8_t)*letter);
        }
    }
}

bool store_for_player(struct store *store, const char *root, const char *player,
                      int64_t quota_bytes, struct error *error)
{
    if (player[0] == '\0' || !text_is_safe(player)) {
        return error_set(error, "the player's name \"%s\" is empty or has a control character",
                         player);
    }
    struct buffer name = {0};
    append_folder_name(&name, player);
    bool fits = name.length <= MAX_FOLDER_NAME_BYTES && strlen(player) < sizeof store->player;
    *store = (struct store){.quota_bytes = quota_bytes};
    text_copy(store->root, sizeof store->root, root);
    text_copy(store->player, sizeof store->player, player);
    text_format(store->folder, sizeof store->folder, "%s/players/%s", root, buffer_text(&name));
    buffer_free(&name);
    return fits || error_set(error, "the player's name \"%s\" is too long", player);
}

void store_list_path(const struct store *store, enum game_list_kind list_kind,
                     char out[FILE_PATH_BYTES])
{
    file_join(out, store->folder, list_kind == STORE_SAVES ? "saves" : "replays");
}

bool store_game_path(const struct store *store, enum game_list_kind list_kind, const char *game,
                     char out[FILE_PATH_BYTES], struct error *error)
{
    if (game[0] == '\0' || strchr(game, '/') != NULL) {
        return error_set(error, "\"%s\" is not the name of a game", game);
    }
    char folder[FILE_PATH_BYTES];
    store_list_path(store, list_kind, folder);
    text_format(out, FILE_PATH_BYTES, "%s/%s" STORE_REPLAY_SUFFIX, folder, game);
    return true;
}
