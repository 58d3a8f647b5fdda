/*
 * Boards in time: one board, or one for each of 2 to 16 seats, all at the same tick, and the
 * recording of what was done to them. Anyone may read the fields; only these functions change
 * them, apart from a board's `hooks`. A match belongs to one thread at a time.
 */
#ifndef REDOUBT_MATCH_MATCH_H
#define REDOUBT_MATCH_MATCH_H

#include "base/buffer.h"
#include "core/command.h"
#include "format/content/loader.h"
#include "format/replay/line.h"
#include "model/roster.h"

enum {
    CHECKPOINT_TICKS = 100,
};

/*
 * Is told after each command that a board carries out, and after each of its ticks, while
 * `board->events` holds what happened. It must not change the match. The caller owns it.
 */
struct match_observer {
    void (*notice)(void *context, int32_t seat, const struct board *board);
    void *context;
    struct match_observer *next; /* the match's */
};

struct match {
    struct setup setup;
    const struct content *content; /* borrowed */
    int32_t tick;
    int32_t board_count; /* a game alone has one, at seat 0 */
    struct board *boards[MAX_SEATS];
    int32_t fall_ticks[MAX_SEATS]; /* when each seat lost, or NONE */
    struct match_observer *observers;

    /*
     * Empty until match_record(). It only ever grows, and between calls it holds whole lines, so
     * a copy can be kept up by appending what is new, and any such copy can be resumed.
     */
    struct buffer recording;
    size_t checkpoint_bytes; /* its length at the latest checkpoint */
    int32_t checkpoint_tick;
    bool has_ended;
};

/* A match at tick 0. It copies the setup, which game_prepare() has passed. */
struct match *match_new(const struct setup *setup, const struct content *content);

/* NULL is allowed. */
void match_free(struct match *match);

/*
 * Starts the recording, before any command or tick. `loader` is where the content came from,
 * and `roster` may be NULL.
 */
void match_record(struct match *match, const struct content_loader *loader,
                  const struct roster *roster);

void match_observe(struct match *match, struct match_observer *observer);
void match_forget(struct match *match, const struct match_observer *observer);

/* Carries out and records a command, unless it is refused. */
enum refusal match_issue(struct match *match, int32_t seat, const struct command *command);

/* Runs one tick of every board, in order of seat. Does nothing at MAX_GAME_TICKS. */
void match_step(struct match *match);

/* No board is still playing, or time has run out. */
bool match_is_over(const struct match *match);

/*
 * Won or lost for a game alone. A match of seats is won as soon as all its boards are decided,
 * by those in match_winners().
 */
enum outcome match_outcome(const struct match *match);

/* A bit for each seat in first place: the last standing, or those that fell last together. */
uint32_t match_winners(const struct match *match);

/* The lines that a recording would get now. */
struct entry match_checkpoint_entry(const struct match *match, int32_t seat);
struct entry match_end_entry(const struct match *match);

/* Ends the recording with a checkpoint, unless it does already. It is then a save. */
void match_checkpoint(struct match *match);

/* Adds a checkpoint and the end line, which says "quit" if nothing is decided. Nothing may follow.
 */
void match_end(struct match *match);

/* A whole match at one tick, as bytes to come back to. */

/* Appends the state of every board, for match_restore(). */
void match_snapshot(const struct match *match, struct buffer *out);

/* Goes to a snapshot of the same game. The match must not be recording; its boards stay its own. */
void match_restore(struct match *match, const struct buffer *snapshot);

#endif
