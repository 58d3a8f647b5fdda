#include "net/client/replica.h"

#include "base/integer.h"
#include "core/game.h"
#include "core/snapshot/snapshot.h"

enum {
    /* Under the host's burst, since a stall on the way makes commands arrive closer together. */
    SAFE_BURST = COMMAND_BURST * 3 / 4,
    MAX_BACKLOG_BYTES = 4 << 20,
};

void follower_free(struct follower *follower)
{
    if (follower->board != NULL) {
        board_free(follower->board);
    }
    bot_free(follower->bot);
    buffer_free(&follower->backlog);
}

void follower_lose(struct follower *follower)
{
    follower->following = FOLLOWING_NOTHING;
    follower->notes.commands_done += follower->asked - follower->answered;
    follower->sent = follower->asked;
    follower->answered = follower->asked;
    buffer_free(&follower->backlog);
}

static void note_answer(struct follower *follower, enum refusal refusal)
{
    follower->notes.commands_done++;
    if (refusal != REFUSAL_NONE) {
        follower->notes.commands_refused++;
        follower->notes.last_refusal = refusal;
    }
}

void follower_ask(struct follower *follower, const struct command *command)
{
    if (follower->following != FOLLOWING_STREAM) {
        note_answer(follower, REFUSAL_LOCKED);
    } else if (follower->asked - follower->answered == FOLLOWER_MAX_PENDING) {
        note_answer(follower, REFUSAL_TOO_MANY);
    } else {
        follower->pending[++follower->asked % FOLLOWER_MAX_PENDING] = *command;
    }
}

void follower_send(struct follower *follower, struct buffer *out)
{
    for (; follower->sent != follower->asked && follower->allowance > 0; follower->allowance--) {
        struct message message = {.kind = MESSAGE_ASK, .order.serial = ++follower->sent};
        message.order.command = follower->pending[follower->sent % FOLLOWER_MAX_PENDING];
        message_write(out, &message);
    }
}

static void diverge(struct follower *follower, struct buffer *out)
{
    follower->resyncs++;
    follower_lose(follower);
    message_write(out, &(struct message){.kind = MESSAGE_RESYNC});
}

static void observe(const struct follower *follower)
{
    if (follower->frame != NULL) {
        frame_observe(follower->frame, follower->board);
    }
}

static void step(struct follower *follower)
{
    game_step(follower->board);
    observe(follower);
    follower->allowance = int_min(follower->allowance + 1, SAFE_BURST);
    struct command command;
    if (follower->bot != NULL && follower->asked == follower->answered &&
        bot_next(follower->bot, follower->board, &command)) {
        follower_ask(follower, &command);
    }
}

static bool take_order(struct follower *follower, const struct message *message, struct buffer *out)
{
    if (message->order.serial != 0) {
        if (follower->answered == follower->sent || message->order.serial != ++follower->answered) {
            return false;
        }
        note_answer(follower, message->order.refusal);
    }
    if (message->kind == MESSAGE_REFUSED) {
        return true;
    }
    if (command_apply(follower->board, &message->order.command) == REFUSAL_NONE) {
        observe(follower);
    } else {
        diverge(follower, out);
    }
    return true;
}

static bool follow(struct follower *follower, const struct message *message, struct buffer *out)
{
    switch (message->kind) {
    case MESSAGE_TICK: {
        /* A hash comes between any two ticks that lie further apart. */
        int32_t ticks = message->tick - follower->board->now.tick;
        if (ticks < 0 || ticks > REPORT_TICKS) {
            diverge(follower, out);
            return true;
        }
        for (int32_t i = 0; i < ticks; i++) {
            step(follower);
        }
        return true;
    }
    case MESSAGE_HASH:
        if (snapshot_hash(follower->board) != message->number) {
            diverge(follower, out);
        }
        return true;
    default:
        return take_order(follower, message, out);
    }
}

bool follower_take(struct follower *follower, const struct message *message, struct buffer *out)
{
    if (message->kind == MESSAGE_SYNC) {
        follower_lose(follower);
        follower->following = FOLLOWING_SNAPSHOT;
    } else if (follower->following == FOLLOWING_SNAPSHOT) {
        message_write(&follower->backlog, message);
    } else if (follower->following == FOLLOWING_STREAM) {
        return follow(follower, message, out);
    }
    return follower->backlog.length <= MAX_BACKLOG_BYTES;
}

bool follower_take_snapshot(struct follower *follower, struct board *board, struct buffer *out)
{
    if (follower->board != NULL) {
        board_free(follower->board);
    }
    follower->board = board;
    bool is_sound = follower->following == FOLLOWING_SNAPSHOT;
    follower->following = FOLLOWING_STREAM;
    follower->allowance = SAFE_BURST;
    observe(follower);

    struct buffer backlog = follower->backlog;
    follower->backlog = (struct buffer){0};
    struct message message;
    for (size_t offset = 0;
         is_sound && message_read(&backlog, &offset, &message) == READING_WHOLE;) {
        is_sound = follower_take(follower, &message, out);
    }
    buffer_free(&backlog);
    return is_sound;
}
