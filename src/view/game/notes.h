/*
 * What a bot says, and which of its commands are refused. The latest of each stands at the foot of
 * the game screen's side panel, and all go to its log. Under them, a watched game that is paused
 * gives the tick that it stands at.
 */
#ifndef REDOUBT_VIEW_GAME_NOTES_H
#define REDOUBT_VIEW_GAME_NOTES_H

#include "model/note_list.h"
#include "view/widgets/canvas.h"

struct game_screen;

/* For a replay, after each game_screen_show(): shows its seat's notes up to the frame's tick. */
void notes_follow(struct game_screen *screen, const struct note_list *notes);

/* For a game in play. */
void notes_show(struct game_screen *screen, int32_t tick, const char *text);
void notes_show_refusal(struct game_screen *screen, int32_t tick, const struct command *command,
                        enum refusal refusal);

/* Draws at the foot of the box, and returns the rows that it took. */
int32_t notes_draw(const struct game_screen *screen, struct canvas *canvas, struct box box);

#endif
