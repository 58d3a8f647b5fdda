/* Everything that is drawn around the board. screen_layout.h says where each part goes. */
#ifndef REDOUBT_VIEW_GAME_PANELS_PANELS_H
#define REDOUBT_VIEW_GAME_PANELS_PANELS_H

#include "view/game/state.h"

/* bars.c: the row above the board, and the three rows below it. */
void top_bar_draw(const struct game_screen *screen, struct canvas *canvas);
void bottom_bar_draw(struct game_screen *screen, struct canvas *canvas,
                     const char *overlay_caption);

/* key_hints.c: the last of those. Each hint becomes a button. */
void key_hints_draw(struct game_screen *screen, struct canvas *canvas, struct point at);

/* side_panels.c: the panel that every terminal has, with the next waves and the build list. */
void side_panel_draw(struct game_screen *screen, struct canvas *canvas);

/* The wide panel and the log, if there is room for them, and the behaviour tree if it is on. */
void extra_panels_draw(const struct game_screen *screen, struct canvas *canvas);

/* minimap.c: the whole board in at most `most_rows`, with the part in view highlighted. */
void minimap_draw(const struct game_screen *screen, struct sheet *sheet, int32_t most_rows);

/* level_panel.c: each draws nothing in an ordinary game. The medals are left out for want of room.
 */
void level_panel_draw_figures(const struct game_screen *screen, struct sheet *sheet);
void level_panel_draw_medals(const struct game_screen *screen, struct sheet *sheet);

/* Ways to write the build list, from the longest. Each but the last has every price. */
enum build_list_format {
    BUILD_LIST_WHOLE, /* materials have a row of their own */
    BUILD_LIST_ROWS,  /* a row each, and a plus for materials */
    BUILD_LIST_PAIRS, /* the same without the names, two to a row */
    BUILD_LIST_NONE,
    BUILD_LIST_FORMAT_COUNT,
};

/* build_list.c: the towers, the wall and the camp. What is in view becomes a button. */
void build_list_draw(struct game_screen *screen, struct sheet *sheet,
                     enum build_list_format format);

/* Ways to write the details, from the longest. A sentence is written whole or not at all. */
enum details_format {
    DETAILS_WHOLE,
    DETAILS_FACTS, /* without the content's prose and a tower's record */
    DETAILS_BRIEF, /* and with a pointer to the help in place of special powers */
    DETAILS_FORMAT_COUNT,
};

/* details.c: the cursor's tool, or else what is under the cursor. Bare ground draws nothing. */
void details_draw(const struct game_screen *screen, struct sheet *sheet,
                  enum details_format format);

/* Its parts, which other panels and the windows use too. */
void details_draw_boss(struct sheet *sheet, const struct board *board, int32_t slot);
void details_draw_move(struct sheet *sheet, const struct board *board, int32_t slot);
void details_draw_enemy(struct sheet *sheet, const struct board *board, int32_t slot);
void details_draw_terrain(struct sheet *sheet, const struct board *board, struct point at);
void details_draw_camps(struct sheet *sheet, const struct board *board, int32_t most);

#endif
