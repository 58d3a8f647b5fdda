/*
 * A one-player game on this machine: its match, the bot that may play it, and its files. Create it,
 * then call one of begin, continue, resume or take over. None of those needs a terminal, so their
 * errors can be printed before the screen opens. local_game_start() then drives a pipeline.
 */
#ifndef REDOUBT_RUNTIME_LOCAL_GAME_H
#define REDOUBT_RUNTIME_LOCAL_GAME_H

#include "bot/bot.h"
#include "inspect/event_json.h"
#include "match/match.h"
#include "model/frame.h"
#include "runtime/autosave.h"
#include "runtime/game_keyframes.h"
#include "runtime/hall_link.h"
#include "runtime/local_program.h"
#include "runtime/pipeline.h"
#include "store/replay_file.h"
#include "store/save.h"

/* The codes of PIPELINE_CUSTOM requests. Each saves the game. */
enum local_game_request {
    LOCAL_GAME_SAVE,
    LOCAL_GAME_MARK_HINTED,
    LOCAL_GAME_UNPUBLISH, /* clears `hall` */
};

/* All is borrowed. */
struct local_game_options {
    const struct store *store;              /* NULL to keep nothing there */
    const char *record_path;                /* or NULL */
    const char *bot;                        /* or NULL */
    const struct external_options *program; /* to start under the name of `bot`; or NULL */
    const struct content_choice *content;   /* for a scenario that is resumed; may unrank a game */
    const struct progress *progress;        /* of reading and replaying a save; or NULL */
    bool ranked;          /* for a new game: whether its map is the one that the seed makes */
    bool daily;           /* it then counts only as the first attempt at today's */
    bool skips_untouched; /* nothing is written until a command is given or a wave comes */
};

/* While a pipeline runs it, the match and what follows from it belong to the simulation thread. */
struct local_game {
    struct local_game_options options;
    struct replay_file *source; /* what it was resumed from, which holds the content; or NULL */
    const struct content_loader *loader; /* borrowed, or the source's */
    struct match *match;
    struct player bot; /* zeroed, unless the options name a built-in one */
    struct save save;
    struct user_file file; /* that of `record_path`, or the one that was resumed */
    struct error warning;  /* if not empty, something to tell the player as the game opens */

    struct summary summary;
    struct frame observer;
    struct match_observer listener;
    struct game_keyframes keyframes; /* taken only if there is a store */

    /* Of a game that counts. */
    struct achievements achievements;
    bool can_achieve;     /* it is an ordinary game, and they suit its content */
    uint64_t event_kinds; /* a bit for each that they ask about */
    struct event_log events;

    /* Borrowed, or NULL. Set it before local_game_start(), and each frame is published there. */
    struct hall_link *hall;

    /* From local_game_start() on. */
    struct driver driver;
    struct local_program *program; /* or NULL */
    struct autosave *autosave;
    size_t submitted_bytes; /* of the recording */
    int32_t saved_tick;
    int32_t saved_waves; /* wave_progress() at the last save */

    /* From local_game_stop() on. */
    struct autosave_status last_status;
    struct bot_report report; /* the program's */
};

struct local_game *local_game_new(const struct local_game_options *options);
void local_game_free(struct local_game *local);

/* Copies a prepared setup, and borrows the content. */
bool local_game_begin(struct local_game *local, const struct setup *setup,
                      const struct content_loader *loader, struct error *error);

/* One of the store's saves. */
bool local_game_continue(struct local_game *local, const struct summary *saved,
                         struct error *error);

/* Any file. If it is a save, and nothing else is to be recorded to, it is kept up to date. */
bool local_game_resume(struct local_game *local, const char *path, struct error *error);

/* A new game that branches from a replay, which it borrows, at a tick. It earns nothing. */
bool local_game_take_over(struct local_game *local, const struct replay *replay, int32_t tick,
                          struct error *error);

/* Not if a bot plays it, nor if it is kept in a file of the user's, which holds one game. */
bool local_game_can_restart(const struct local_game *local);

/*
 * After local_game_stop(), makes it a new game with the same content, and its own save. The setup
 * is prepared, and may be that of its match.
 */
bool local_game_restart(struct local_game *local, const struct setup *setup, struct error *error);

/*
 * After local_game_stop(), plays on a won game whose ruleset allows that. The win stays where it is
 * kept, and what follows gets a save of its own, and no file of the user's.
 */
bool local_game_extend(struct local_game *local, struct error *error);

/* Whether a game with these options, at this frame, is still one that is not saved. */
bool local_game_is_untouched(const struct local_game_options *options, const struct board *board,
                             const struct frame_notes *notes);

/* The same of the match itself, for the thread that has it. */
bool local_game_was_untouched(const struct local_game *local);

/*
 * Starts any program and the autosave, saves at once, and fills `driver` for pipeline_start().
 * `waker` is woken when saving fails or works again.
 */
bool local_game_start(struct local_game *local, bool threaded, const struct waker *waker,
                      struct error *error);

/*
 * Call once the pipeline has stopped. Saves, and waits for that. False if any part of that failed;
 * the error says whether the game itself is safe.
 */
bool local_game_stop(struct local_game *local, struct error *error);

#endif
