#include "net/game_text.h"

#include "core/game.h"
#include "core/snapshot/snapshot.h"

void game_text_write(struct buffer *out, const struct setup *setup,
                     const struct content_loader *loader)
{
    replay_header_write(out, setup, loader, NULL);
    buffer_append_byte(out, '\n');
}

uint64_t game_text_start_hash(const struct setup *setup, const struct content *content)
{
    struct board *board = game_start(setup, content);
    uint64_t hash = snapshot_hash(board);
    board_free(board);
    return hash;
}

bool game_text_read(struct replay *game, const struct buffer *text, uint64_t start_hash,
                    struct error *error)
{
    struct source source = {"the host's game", buffer_text(text), text->length};
    if (!replay_read(game, source, NULL, error)) {
        return false;
    }
    if (game->setup.seats.count == 1) {
        error_format(error, "the host's game has no seats");
    } else if (game_text_start_hash(&game->setup, &game->loader.content) != start_hash) {
        error_format(error, "the host and this build of redoubt " PACKAGE_VERSION
                            " make different boards of one game; both need the same release");
    } else {
        return true;
    }
    replay_free(game);
    return false;
}
