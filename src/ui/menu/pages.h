/*
 * The pages that the title screen leads to. Each runs until the player goes back. It returns false
 * for an error that it could not show itself.
 */
#ifndef REDOUBT_UI_MENU_PAGES_H
#define REDOUBT_UI_MENU_PAGES_H

#include "ui/ui.h"

bool new_game_open(const struct app *app, struct error *error);

/* The game of a day, with the player's streak and that day's table. */
bool daily_open(const struct app *app, struct error *error);

/* The campaign on its chart, the puzzles, and the levels in any folder, by the app's content. */
bool levels_open_campaign(const struct app *app, struct error *error);
bool levels_open_puzzles(const struct app *app, struct error *error);
bool levels_open_folder(const struct app *app, const char *title, const char *folder,
                        struct error *error);

bool mods_open(const struct app *app, struct error *error);

/*
 * Hosting, joining and returning to a PvP match. A kiosk offers only its own host, or its server's
 * hall. The second goes first to the match in which the player has a seat.
 */
bool multiplayer_open(const struct app *app, struct error *error);
bool multiplayer_return(const struct app *app, struct error *error);

/* Resumes the only save at once, or offers a choice of several. */
bool games_continue(const struct app *app, struct error *error);
bool games_replays(const struct app *app, struct error *error);

/* What choosing a save does in that list. */
bool games_resume(const struct app *app, const struct summary *saved, struct error *error);

/* The Progress page: the player's career, achievements, and the tables of scores. */
bool career_open(const struct app *app, struct error *error);

#endif
