#include "net/client/replica.h"

#include "base/integer.h"
#include "base/text.h"
#include "core/game.h"
#include "core/snapshot/snapshot.h"

enum {
    /* Under the host's burst, since a stall on the way makes commands arrive closer together. */
    SAFE_BURST = COMMAND_BURST * 3 / 4,
    MAX_BACKLOG_BYTES = 4 << 20,
};

void replica_free(struct replica *replica)
{
    board_free(replica->board);
    player_free(&replica->bot);
    buffer_free(&replica->backlog);
}

void replica_drop_sync(struct replica *replica)
{
    replica->state = REPLICA_OUT_OF_SYNC;
    replica->sent = replica->asked;
    while (replica->answered != replica->asked) {
        if (++replica->answered != replica->commander_serial) {
            replica->notes.commands_done++;
            if (replica->bot_pipelines) {
                player_hear(&replica->bot, REFUSAL_LOCKED);
            }
        }
    }
    if (replica->commander_serial != 0 && replica->commander[0] == '\0') {
        text_copy(replica->commander, sizeof replica->commander,
                  replica->pending[replica->commander_serial % REPLICA_MAX_PENDING].what);
    }
    replica->commander_serial = 0;
    buffer_free(&replica->backlog);
}

void replica_earn(struct replica *replica, int32_t commands)
{
    replica->allowance = int_min(replica->allowance + int_min(commands, SAFE_BURST), SAFE_BURST);
}

static bool is_full(const struct replica *replica)
{
    return replica->asked - replica->answered == REPLICA_MAX_PENDING;
}

void replica_ask(struct replica *replica, const struct command *command)
{
    if (replica->state != REPLICA_IN_SYNC || replica->seat == NONE) {
        frame_notes_count(&replica->notes, REFUSAL_LOCKED);
    } else if (is_full(replica)) {
        frame_notes_count(&replica->notes, REFUSAL_TOO_MANY);
    } else {
        replica->pending[++replica->asked % REPLICA_MAX_PENDING] = *command;
    }
}

void replica_ask_commander(struct replica *replica)
{
    if (replica->commander[0] == '\0' || replica->commander_serial != 0 ||
        replica->state != REPLICA_IN_SYNC || replica->seat == NONE ||
        !replica->board->ruleset.is_coop || is_full(replica)) {
        return;
    }
    struct command command = command_make(COMMAND_COMMANDER, replica->commander, (struct point){0});
    replica_ask(replica, &command);
    replica->commander_serial = replica->asked;
    replica->commander[0] = '\0';
}

/* The host may be as old as its game's revision, and drops a client for a kind that it lacks. */
static bool can_host_read(const struct replica *replica, uint32_t serial)
{
    enum command_kind kind = replica->pending[serial % REPLICA_MAX_PENDING].kind;
    return revision_has(replica->board->setup->revision, command_types[kind].since);
}

static void answer_next(struct replica *replica, enum refusal refusal)
{
    if (++replica->answered == replica->commander_serial) {
        replica->commander_serial = 0;
        replica_ask_commander(replica);
        return;
    }
    frame_notes_count(&replica->notes, refusal);
    player_hear(&replica->bot, refusal);
}

/* A command that was withheld from the host is refused once all before it are answered. */
static void refuse_withheld(struct replica *replica)
{
    while (replica->answered != replica->sent && !can_host_read(replica, replica->answered + 1)) {
        answer_next(replica, REFUSAL_LOCKED);
    }
}

void replica_send(struct replica *replica, struct buffer *out)
{
    while (replica->sent != replica->asked && replica->allowance > 0) {
        struct message message = {.kind = MESSAGE_ASK, .request.serial = ++replica->sent};
        if (can_host_read(replica, replica->sent)) {
            message.request.command = replica->pending[replica->sent % REPLICA_MAX_PENDING];
            message_write(out, &message);
            replica->allowance--;
        }
    }
    refuse_withheld(replica);
}

static void request_resync(struct replica *replica, struct buffer *out)
{
    replica->resyncs++;
    replica_drop_sync(replica);
    message_write(out, &(struct message){.kind = replica->is_followed ? MESSAGE_FRIEND_RESYNC
                                                                      : MESSAGE_RESYNC});
}

static void observe(const struct replica *replica)
{
    if (replica->frame != NULL) {
        frame_observe(replica->frame, replica->board);
    }
}

static void step(struct replica *replica)
{
    game_step(replica->board);
    observe(replica);
    replica_earn(replica, 1);
    struct command command;
    if (!replica->bot_pipelines && replica->seat != NONE && replica->asked == replica->answered &&
        player_next(&replica->bot, replica->board, &command)) {
        replica_ask(replica, &command);
    }
}

/* What does not fit among the pending commands stays with the bot until a later tick. */
static void take_all_commands(struct replica *replica)
{
    struct command command;
    while (!is_full(replica) && replica->seat != NONE && !game_is_over(replica->board) &&
           player_next(&replica->bot, replica->board, &command)) {
        replica_ask(replica, &command);
    }
}

static bool apply_answer(struct replica *replica, const struct message *message, struct buffer *out)
{
    if (message->request.serial != 0) {
        if (replica->answered == replica->sent ||
            message->request.serial != replica->answered + 1) {
            return false;
        }
        answer_next(replica, message->request.refusal);
        refuse_withheld(replica);
    }
    if (message->kind == MESSAGE_REFUSED) {
        return true;
    }
    struct command command = message->request.command;
    if (message->kind == MESSAGE_COMMAND) {
        if (replica->seat == NONE) {
            return false;
        }
        command.seat = replica->seat;
    }
    if (command_apply(replica->board, &command) == REFUSAL_NONE) {
        observe(replica);
    } else {
        request_resync(replica, out);
    }
    return true;
}

static bool apply_message(struct replica *replica, const struct message *message,
                          struct buffer *out)
{
    switch (message->kind) {
    case MESSAGE_TICK: {
        /* The host sends a hash, and so a tick, at least every REPORT_TICKS. */
        int32_t ticks = message->tick - replica->board->state.tick;
        if (ticks < 0 || ticks > REPORT_TICKS) {
            request_resync(replica, out);
            return true;
        }
        for (int32_t i = 0; i < ticks; i++) {
            step(replica);
        }
        if (replica->bot_pipelines) {
            take_all_commands(replica);
        }
        return true;
    }
    case MESSAGE_HASH:
    case MESSAGE_FRIEND_HASH:
        if (snapshot_hash(replica->board) != message->number) {
            request_resync(replica, out);
        }
        return true;
    default:
        return apply_answer(replica, message, out);
    }
}

bool replica_handle(struct replica *replica, const struct message *message, struct buffer *out)
{
    if (message->kind == MESSAGE_SYNC || message->kind == MESSAGE_FRIEND_SYNC) {
        replica_drop_sync(replica);
        replica->state = REPLICA_LOADING;
    } else if (replica->state == REPLICA_LOADING) {
        message_write(&replica->backlog, message);
    } else if (replica->state == REPLICA_IN_SYNC) {
        return apply_message(replica, message, out);
    }
    return replica->backlog.length <= MAX_BACKLOG_BYTES;
}

bool replica_load(struct replica *replica, struct board *board, struct buffer *out)
{
    board_free(replica->board);
    replica->board = board;
    bool is_valid = replica->state == REPLICA_LOADING;
    replica->state = REPLICA_IN_SYNC;
    /* The host does not refill it for a resync, and such a bot may have used it all. */
    replica->allowance = replica->bot_pipelines ? 0 : SAFE_BURST;
    observe(replica);
    replica_ask_commander(replica);

    struct buffer backlog = replica->backlog;
    replica->backlog = (struct buffer){0};
    struct message message;
    for (size_t offset = 0; is_valid && message_read(&backlog, &offset, &message) == READ_WHOLE;) {
        is_valid = replica_handle(replica, &message, out);
    }
    buffer_free(&backlog);
    return is_valid;
}
