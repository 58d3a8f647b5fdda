#include "net/client/replica.h"

#include "base/integer.h"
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
    replica->notes.commands_done += replica->asked - replica->answered;
    replica->sent = replica->asked;
    for (; replica->answered != replica->asked; replica->answered++) {
        if (replica->bot_pipelines) {
            player_hear(&replica->bot, REFUSAL_LOCKED);
        }
    }
    buffer_free(&replica->backlog);
}

void replica_ask(struct replica *replica, const struct command *command)
{
    if (replica->state != REPLICA_IN_SYNC) {
        frame_notes_count(&replica->notes, REFUSAL_LOCKED);
    } else if (replica->asked - replica->answered == REPLICA_MAX_PENDING) {
        frame_notes_count(&replica->notes, REFUSAL_TOO_MANY);
    } else {
        replica->pending[++replica->asked % REPLICA_MAX_PENDING] = *command;
    }
}

/* The host may be as old as its game's revision, and drops a client for a kind that it lacks. */
static bool can_host_read(const struct replica *replica, uint32_t serial)
{
    static const enum revision since[COMMAND_KIND_COUNT] = {
        [COMMAND_TRADE] = REVISION_MARKET,
        [COMMAND_ENDLESS] = REVISION_EXTENSION,
        [COMMAND_RESIGN] = REVISION_RESIGN,
    };
    enum command_kind kind = replica->pending[serial % REPLICA_MAX_PENDING].kind;
    return revision_has(replica->board->setup->revision, since[kind]);
}

static void answer_next(struct replica *replica, enum refusal refusal)
{
    replica->answered++;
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
    message_write(out, &(struct message){.kind = MESSAGE_RESYNC});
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
    replica->allowance = int_min(replica->allowance + 1, SAFE_BURST);
    struct command command;
    if (!replica->bot_pipelines && replica->asked == replica->answered &&
        player_next(&replica->bot, replica->board, &command)) {
        replica_ask(replica, &command);
    }
}

/* What does not fit among the pending commands stays with the bot until a later tick. */
static void take_all_commands(struct replica *replica)
{
    struct command command;
    while (replica->asked - replica->answered < REPLICA_MAX_PENDING &&
           !game_is_over(replica->board) && player_next(&replica->bot, replica->board, &command)) {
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
    command.seat = replica->seat;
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
    if (message->kind == MESSAGE_SYNC) {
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

    struct buffer backlog = replica->backlog;
    replica->backlog = (struct buffer){0};
    struct message message;
    for (size_t offset = 0; is_valid && message_read(&backlog, &offset, &message) == READ_WHOLE;) {
        is_valid = replica_handle(replica, &message, out);
    }
    buffer_free(&backlog);
    return is_valid;
}
