#include "model/player.h"

bool player_next(const struct player *player, const struct board *board, struct command *command)
{
    if (player->next == NULL || !player->next(player->context, board, command)) {
        return false;
    }
    command->seat = player->seat;
    return true;
}

void player_hear(const struct player *player, enum refusal refusal)
{
    if (player->hear != NULL) {
        player->hear(player->context, refusal);
    }
}

const char *player_note(const struct player *player)
{
    return player->note != NULL ? player->note(player->context) : NULL;
}

void player_free(struct player *player)
{
    if (player->release != NULL) {
        player->release(player->context);
    }
    *player = (struct player){0};
}

static bool keys_next(void *context, const struct board *board, struct command *command)
{
    (void)board;
    struct key_commands *keys = context;
    bool was_waiting = keys->is_waiting;
    *command = keys->command;
    keys->is_waiting = false;
    return was_waiting;
}

static void keys_hear(void *context, enum refusal refusal)
{
    const struct key_commands *keys = context;
    frame_notes_count(keys->notes, refusal);
}

struct player player_of_keys(struct key_commands *keys, int32_t seat)
{
    return (struct player){.seat = seat, .context = keys, .next = keys_next, .hear = keys_hear};
}
