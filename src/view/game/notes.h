/*
 * What a bot says, and which of its commands are refused. The latest of each stands at the foot of
 * the game screen's side panel, and all go to its log.
 */
#ifndef REDOUBT_VIEW_GAME_NOTES_H
#define REDOUBT_VIEW_GAME_NOTES_H

#include "model/note_list.h"
#include "model/player.h"
#include "view/common/display_text.h"
#include "view/widgets/canvas.h"

struct game_screen;

/* Part of the game screen. Zeroed, it shows nothing. */
struct note_panel {
    int32_t note_tick;
    char note[NOTE_BYTES];
    int32_t refusal_tick;
    struct display_text refusal;

    /* How far it has followed a list. */
    int32_t seat;
    int32_t tick;
    int32_t next_index;
};

/* For a replay, after each game_screen_show(): shows its seat's notes up to the frame's tick. */
void notes_follow(struct game_screen *screen, const struct note_list *notes);

/* For a game in play. */
void notes_show(struct game_screen *screen, int32_t tick, const char *text);
void notes_show_refusal(struct game_screen *screen, int32_t tick, const struct command *command,
                        enum refusal refusal);

/* Draws at the foot of the box, and returns the rows that it took. */
int32_t note_panel_draw(const struct note_panel *panel, struct canvas *canvas, struct box box);

#endif
