/* The controls of the replay viewer: its keys, and the two rows that it adds to the game screen. */
#ifndef REDOUBT_VIEW_REPLAY_BAR_H
#define REDOUBT_VIEW_REPLAY_BAR_H

#include "model/roster.h"
#include "view/game/screen.h"
#include "view/widgets/focus.h"

extern const struct keymap replay_keymap;

enum replay_move {
    REPLAY_MOVE_NONE,
    REPLAY_MOVE_BY_TICKS,
    REPLAY_MOVE_TO_TICK,
    REPLAY_MOVE_BY_WAVES, /* -1 restarts this wave, or the one before if it has just begun */
    REPLAY_MOVE_TO_WAVE,
    REPLAY_MOVE_BY_NOTES, /* 1 or -1 */
    REPLAY_MOVE_TO_SEAT,
    REPLAY_MOVE_TAKE_OVER,
};

struct replay_request {
    enum replay_move move;
    int32_t value;
    bool pauses;
};

enum {
    REPLAY_TYPED_BYTES = 9,
};

/* The owner fills in everything above `prompt`. */
struct replay_bar {
    const struct settings *settings; /* borrowed; NULL for the usual keys */
    const struct roster *roster;     /* borrowed */
    int32_t last_tick;
    int32_t seats; /* 1 for a game alone, which is the only kind that can be taken over */
    int32_t seat;
    bool has_notes;
    bool is_over;          /* as of the tick on show, so that there is nothing to take over */
    int32_t mismatch_tick; /* from which the game is not the one in the file, or NONE */

    enum replay_move prompt; /* the move whose number is being typed, or which awaits a yes */
    char typed[REPLAY_TYPED_BYTES];
};

/* Given the focus of the game screen under the bar, that of the two together. */
struct focus replay_bar_focus(const struct replay_bar *bar, struct focus game);

/* False if the key is the game screen's. */
bool replay_bar_press(struct replay_bar *bar, struct key key, struct replay_request *request);

/* Over the last two rows of a game screen that has just been drawn: the progress, then keys or a
 * question. */
void replay_bar_draw(const struct replay_bar *bar, const struct game_screen *game,
                     struct canvas *canvas);

/* For an export, which has no keys: the progress alone, over the last row. */
void replay_bar_draw_progress(const struct replay_bar *bar, const struct game_screen *game,
                              struct canvas *canvas);

#endif
