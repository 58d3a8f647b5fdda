/*
 * A program that plays a client's seat in a live match. It thinks on a thread of its own, so
 * neither the host nor the client ever waits for it. If it forfeits, the seat resigns.
 */
#ifndef REDOUBT_RUNTIME_MATCH_PROGRAM_H
#define REDOUBT_RUNTIME_MATCH_PROGRAM_H

#include "external/external_bot.h"
#include "model/note_list.h"
#include "net/client/client.h"

/* Zeroed, it has not started. Once it has, it must not move, and is guarded as the client is. */
struct match_program {
    struct external_bot *bot;
    struct player player;   /* the bot's own */
    struct note_list notes; /* which no other peer is sent */
    bool can_resign;
    bool has_noted_forfeit;
    int32_t unheard_count; /* of the bot's commands */
    bool is_resigning;     /* that command is on its way */
};

/* Whether the match has begun, and the client has a seat for it to play. */
bool match_program_is_due(const struct match_program *program, const struct client *client);

/* Takes the command, the limits and the log from `options`, and the rest from the client. */
bool match_program_start(struct match_program *program, struct external_options options,
                         struct client *client, struct error *error);

/* Whether it has forfeited, and the host has taken any resignation, so that the client may leave.
 */
bool match_program_is_out(const struct match_program *program, const struct client *client);

/*
 * Tells it the result, ends it and frees it, once the client has stopped. The caller frees the
 * messages.
 */
struct bot_report match_program_close(struct match_program *program, const struct client *client);

#endif
