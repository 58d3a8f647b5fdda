/*
 * A match: the boards of a table of seats, all at the same tick, and the recording of their
 * commands. A game alone is a match of one. Anyone may read the fields; only these functions change
 * them, apart from a board's `hooks`. A match belongs to one thread at a time.
 */
#ifndef REDOUBT_MATCH_MATCH_H
#define REDOUBT_MATCH_MATCH_H

#include "base/buffer.h"
#include "core/command.h"
#include "format/content/loader.h"
#include "format/replay/line.h"
#include "match/medal_judge.h"
#include "match/referee.h"
#include "model/lobby.h"
#include "model/player.h"
#include "model/roster.h"

enum {
    CHECKPOINT_TICKS = 100,
};

/*
 * Is told after each command that a board carries out, and after each of its ticks, while
 * `board->events` holds what happened. It must not change the match. The caller owns it. `seat` is
 * the first that sits at the board, so in co-op always 0.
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
    int32_t board_count;
    struct board *boards[MAX_SEATS];
    int32_t fall_ticks[MAX_SEATS]; /* when each board lost, or NONE */
    bool is_live;                  /* since match_start_referee() */
    struct referee referee;        /* zeroed until match_start_referee() */
    struct medal_judge judge;
    struct match_observer *observers;

    /*
     * Empty until match_record(). It grows until match_end(), and between calls it holds whole
     * lines, so a copy can be kept up by appending what is new, and any such copy can be resumed.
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

/*
 * Makes it a live match, in which sends, leaks and falls reach the other boards; a replay has those
 * among its commands, and needs no referee. Nor does co-op have one, but from now on match_issue()
 * refuses all that only the host may give.
 */
void match_start_referee(struct match *match, uint64_t ring_seed);

static inline struct board *match_board(const struct match *match, int32_t seat)
{
    return match->boards[match->setup.seats.items[seat].board];
}

/* Carries out and records a command on its seat's board, unless it is refused. */
enum refusal match_issue(struct match *match, const struct command *command);

/*
 * Tells the seat's board who plays it, by the `presence` command that it gives back for copies of
 * that board. False if nothing changed: the board knew, or is of revision 1, or is decided and
 * so takes no presence but PRESENCE_HERE.
 */
bool match_set_presence(struct match *match, int32_t seat, enum presence presence,
                        struct command *command);

/*
 * Records what a seat's player has to say at this tick, made safe and cut to MAX_NOTE_CHARACTERS.
 * It changes no board. Nothing is recorded of NULL or an empty text, in a game of revision 1, or
 * once the recording is half as long as a replay may be.
 */
void match_note(struct match *match, int32_t seat, const char *text);

/*
 * Issues the commands that a player has now, up to `limit` of them, and records its notes. Returns
 * how many commands it had.
 */
int32_t match_poll(struct match *match, const struct player *player, int32_t limit);

/*
 * Runs one tick of every board in order, except at MAX_GAME_TICKS. A referee's arrivals follow,
 * and those that were carried out stay in its list.
 */
void match_step(struct match *match);

/* Its two halves, for comparing the checkpoint that lies between them. */
void match_step_boards(struct match *match);
void match_deliver_arrivals(struct match *match);

/* No board is still playing, or time has run out. */
bool match_is_over(const struct match *match);

/*
 * Won or lost if all are in one team. A match of rivals is won as soon as all its boards are
 * decided, by those in match_winners().
 */
enum outcome match_outcome(const struct match *match);

/* Whether a stand-in has taken the seat, and its player has not come back. */
bool match_has_quit(const struct match *match, int32_t seat);

/*
 * The places as they stand. The board of a player who has quit counts as fallen from when they
 * left, and they are never first, whatever their team does. In co-op all others are first, unless
 * it is lost; then all are second.
 */
struct ranking match_ranking(const struct match *match);

/* A bit for each seat in first place, once the match is won. */
uint32_t match_winners(const struct match *match);

/* What `seat`, or with NONE a spectator, may know of a live match. */
void match_fill_scores(const struct match *match, int32_t seat, struct scoreboard *scores);

/* The lines that a recording would get now. */
struct entry match_checkpoint_entry(const struct match *match, int32_t seat);
struct entry match_end_entry(const struct match *match);

/* Ends the recording with a checkpoint, unless it does already. It is then a save. */
void match_checkpoint(struct match *match);

/* Adds a checkpoint and the end line, which says "quit" if nothing is decided. Nothing may follow.
 */
void match_end(struct match *match);

/* Takes the end line off the recording, which ends at a checkpoint again, so that more may follow.
 */
void match_reopen(struct match *match);

/* Appends the state of every board, for match_restore(). */
void match_snapshot(const struct match *match, struct buffer *out);

/*
 * Goes to a snapshot of the same game. Its boards stay its own, and its recording as it is. Any
 * bytes are safe to try; after a failure it may only be restored again, or freed.
 */
bool match_restore(struct match *match, const void *snapshot, size_t length);

/* Before that: records a line from before the snapshot, without playing it. */
void match_record_past(struct match *match, const struct entry *entry);

/* A state of a match with no referee, with its recording. Zeroed, it is empty. */
struct match_bookmark {
    struct buffer snapshot;
    struct buffer lines; /* of the recording, after its header */
    size_t checkpoint_bytes;
    int32_t checkpoint_tick;
};

/* For a match that has not ended. It can return to any bookmark, whatever it has done since. */
void match_bookmark(const struct match *match, struct match_bookmark *bookmark);
void match_return(struct match *match, const struct match_bookmark *bookmark);
void match_bookmark_free(struct match_bookmark *bookmark);

#endif
