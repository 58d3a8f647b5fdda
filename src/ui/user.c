#include "ui/user.h"

void player_init(struct player *player, const struct arguments *arguments)
{
    struct error ignored;
    *player = (struct player){
        .threaded = !arguments_has(arguments, "no-threads"),
        .painter = arguments_text(arguments, "painter", NULL),
    };
    player->has_store = store_for_user(&player->store, &ignored);
}

bool player_open_terminal(struct player *player, struct error *error)
{
    player->ui = ui_open(&(struct ui_options){.painter = player->painter}, error);
    return player->ui != NULL;
}

enum exit_status player_visit(const struct arguments *arguments,
                              bool (*entry)(const struct player *player, struct error *error),
                              struct error *error)
{
    struct player player;
    player_init(&player, arguments);
    if (!player_open_terminal(&player, error)) {
        return EXIT_UNUSABLE;
    }
    bool done = entry(&player, error);
    ui_close(player.ui);
    return done ? EXIT_OK : EXIT_UNUSABLE;
}
