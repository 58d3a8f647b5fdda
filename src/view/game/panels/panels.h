/* Everything that is drawn around the board. screen_layout.h says where each part goes. */
#ifndef REDOUBT_VIEW_GAME_PANELS_PANELS_H
#define REDOUBT_VIEW_GAME_PANELS_PANELS_H

#include "view/game/state.h"

/* bars.c: the row above the board, and the three rows below it. */
void top_bar_draw(const struct game_screen *screen, struct canvas *canvas);
void bottom_bar_draw(struct game_screen *screen, struct canvas *canvas,
                     const char *overlay_caption);

/* side_panels.c: the panel that every terminal has, with the next waves and the build list. */
void side_panel_draw(struct game_screen *screen, struct canvas *canvas);

/* The wide panel and the log, if there is room for them, and the behaviour tree if it is on. */
void extra_panels_draw(const struct game_screen *screen, struct canvas *canvas);

/* details.c: the cursor's tool, or else what is under the cursor. Bare ground draws nothing. */
void details_draw(const struct game_screen *screen, struct sheet *sheet);

/* Its parts, which other panels and the windows use too. */
void details_draw_boss(struct sheet *sheet, const struct board *board, int32_t slot);
void details_draw_enemy(struct sheet *sheet, const struct board *board, int32_t slot);
void details_draw_terrain(struct sheet *sheet, const struct board *board, struct point at);
void details_draw_camps(struct sheet *sheet, const struct board *board, int32_t most);

#endif
