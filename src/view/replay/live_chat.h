/* The chat between a solo player and their watchers, on the game screen of either. */
#ifndef REDOUBT_VIEW_REPLAY_LIVE_CHAT_H
#define REDOUBT_VIEW_REPLAY_LIVE_CHAT_H

#include "view/game/screen.h"
#include "view/widgets/text_field.h"

enum live_chat_outcome {
    LIVE_CHAT_UNUSED, /* the key is the game screen's */
    LIVE_CHAT_TAKEN,
    LIVE_CHAT_SAY,     /* the text of `field` */
    LIVE_CHAT_OPT_OUT, /* the player wants no more watchers */
};

struct live_chat {
    const struct settings *settings;
    const struct chat *chat;
    bool is_player;
    struct keymap keymap; /* the key that chats in a match */
    int64_t logged_total;
    bool is_typing;
    struct text_field field;
};

/* Borrows both. Only lines that are added from now on are logged. */
void live_chat_init(struct live_chat *live, const struct settings *settings,
                    const struct chat *chat, bool is_player);

/* Shows the lines that are new since the last call. */
void live_chat_log(struct live_chat *live, struct game_screen *screen);

/* Given the focus of the game screen, that of the two together. */
struct focus live_chat_focus(const struct live_chat *live, struct focus game);

/* Until a line is begun it takes one key, and not even that if the game has a use for it. */
enum live_chat_outcome live_chat_press(struct live_chat *live, struct key key);

struct key_label live_chat_key(const struct live_chat *live);

/* While a line is being typed, draws it and the latest lines over a game screen. */
void live_chat_draw(const struct live_chat *live, const struct game_screen *screen,
                    struct canvas *canvas);

#endif
