/*
 * Whoever plays a seat. A player is shown its board and answers with commands, at once or at a
 * later tick: it never holds the game up. The keys are one kind; bot/bot.h and
 * external/external_bot.h make the others.
 */
#ifndef REDOUBT_MODEL_PLAYER_H
#define REDOUBT_MODEL_PLAYER_H

#include "core/command.h"
#include "model/frame.h"

enum {
    MAX_NOTE_CHARACTERS = 200,
    NOTE_BYTES = MAX_NOTE_CHARACTERS * 4 + 1,
};

/* Zeroed, it is nobody, and has no commands. */
struct player {
    int32_t seat;
    const char *name; /* as files spell it; NULL for a person */
    void *context;

    /* Gives the next command, or false if there is none for now. */
    bool (*next)(void *context, const struct board *board, struct command *command);

    /* Optional: is told whether each of its commands was refused, in the order given. */
    void (*hear)(void *context, enum refusal refusal);

    /*
     * Optional: gives, once, what it has to say of the commands that it has just decided on; or
     * NULL. Ask after each player_next(). The text lasts until the next call of that.
     */
    const char *(*note)(void *context);

    /* Optional: frees the context. */
    void (*release)(void *context);
};

/* The command is the player's seat's, whichever seat it named. */
bool player_next(const struct player *player, const struct board *board, struct command *command);

void player_hear(const struct player *player, enum refusal refusal);
const char *player_note(const struct player *player);
void player_free(struct player *player);

/* Between a person's keys and their seat. */
struct key_commands {
    struct command command; /* made by the keys, if `is_waiting` */
    bool is_waiting;
    struct frame_notes *notes; /* borrowed; counts the results, for the screen */
};

/* A person, who answers with the command that waits. It borrows `keys`. */
struct player player_of_keys(struct key_commands *keys, int32_t seat);

#endif
