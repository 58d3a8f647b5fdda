/*
 * The screen of a game in play, as a state machine: frames and keys in, requests and a picture
 * out. It has no clock: all motion follows the board's tick. So it needs redrawing only after one
 * of these calls, and a paused game never changes.
 *
 *     game_screen_show(screen, &frame);       for each new frame, and before anything else
 *     game_screen_press(screen, key);         for each key
 *     while (game_screen_next_request(screen, &request)) { ... }      after either
 *     preview = game_screen_take_preview(screen);                     likewise
 *     game_screen_draw(screen, canvas);
 *
 * Keys act on the board as it will be once the commands already sent have been carried out, so
 * they mean the same however far the frames lag.
 *
 * The "owner" is the loop that runs the screen. Inside, state.h holds what the parts share, input/
 * turns keys into commands, board/, panels/ and windows/ draw, and party/ has all that only a game
 * with friends needs.
 */
#ifndef REDOUBT_VIEW_GAME_SCREEN_H
#define REDOUBT_VIEW_GAME_SCREEN_H

#include "model/frame.h"
#include "model/preview.h"
#include "model/settings.h"
#include "view/game/request.h"
#include "view/game/screen_layout.h"
#include "view/widgets/key.h"

/* Stands for the path of a replay in a kiosk, whose players cannot reach files. */
#define GAME_REPLAY_IN_MENU "in the menu, under Replays"

struct game_screen;

/* Borrows the settings, which may change. It starts running, at normal speed. */
struct game_screen *game_screen_new(enum game_screen_kind kind, const struct settings *settings);
void game_screen_free(struct game_screen *screen);

/* The seat whose purse it shows, and whose commands it issues. It starts as 0. */
int32_t game_screen_seat(const struct game_screen *screen);
void game_screen_set_seat(struct game_screen *screen, int32_t seat);

/*
 * Shows a frame, which it borrows until the next, and consumes its events. An earlier tick than
 * the last is a seek. The setup and content stay the same for the screen's life.
 */
void game_screen_show(struct game_screen *screen, struct frame *frame);

struct focus game_screen_focus(const struct game_screen *screen);

/* False if the key means nothing here, so that the owner may give it a meaning. */
bool game_screen_press(struct game_screen *screen, struct key key);

/* Whether a window is open. If so, the owner should pass every key straight on. */
bool game_screen_has_window(const struct game_screen *screen);

/* Takes the oldest request. False when none is left. */
bool game_screen_next_request(struct game_screen *screen, struct game_request *request);

/*
 * Lends a preview if the ghost needs a new one and none is on loan; otherwise NULL. Run
 * preview_compute() on any thread, and give it back before the screen is freed.
 */
struct preview *game_screen_take_preview(struct game_screen *screen);
void game_screen_give_preview(struct game_screen *screen, struct preview *preview);

/* Draws on a blank canvas. Any size is safe, and everything fits from 80 x 24 up. */
void game_screen_draw(struct game_screen *screen, struct canvas *canvas);

/* Setting the pace works as the keys do: if it changes, a request follows. */
/* As last drawn. */
const struct screen_layout *game_screen_layout(const struct game_screen *screen);

struct game_pace game_screen_pace(const struct game_screen *screen);
void game_screen_set_pace(struct game_screen *screen, struct game_pace pace);

/* The owner changes these in place, at any time. */
struct game_screen_overrides *game_screen_overrides(struct game_screen *screen);

/* The size of the last frame sent to the terminal. A congested link is sent no animations. */
void game_screen_set_link(struct game_screen *screen, int32_t frame_bytes, bool congested);

/* Shows a line under the board and adds it to the log: a failed save, a chat line. */
void game_screen_log(struct game_screen *screen, enum colour ink, const char *text);

/* Logs a line of chat, which then stays under the board for a while, but for urgent news. */
void game_screen_chat(struct game_screen *screen, const char *name, const char *text);

/* Shows a line in answer to a key of the owner's, until the next key. */
void game_screen_reply(struct game_screen *screen, enum colour ink, const char *text);

/* Logs the line of unsaved_describe(). */
void game_screen_log_saving(struct game_screen *screen, const char *failure, bool is_lost);

/* Sets up a suggested command and shows the reason. With a NULL command, it advises saving up. */
void game_screen_hint(struct game_screen *screen, const struct command *command,
                      const char *reason);

/*
 * For the owner's own commands, which get the screen's seat. game_screen_command() sends one as a
 * key would, or says on the screen why it cannot.
 */
enum refusal game_screen_check(const struct game_screen *screen, const struct command *command);
bool game_screen_command(struct game_screen *screen, const struct command *command);

/* Whether a command has been refused since the last call. */
bool game_screen_take_refusal(struct game_screen *screen);

/* Whether a friend has pointed at a cell since the last call. */
bool game_screen_take_call(struct game_screen *screen);

/* With the commands sent so far carried out. Both are valid until the next frame or key. */
const struct board *game_screen_board(const struct game_screen *screen);
const struct purse *game_screen_purse(const struct game_screen *screen);

#endif
