/* The menu's two lists of games: saves and replays. */
#ifndef REDOUBT_VIEW_MENU_GAMES_H
#define REDOUBT_VIEW_MENU_GAMES_H

#include "model/summary.h"
#include "view/common/display_text.h"
#include "view/widgets/page.h"

enum games_kind {
    GAMES_SAVES,
    GAMES_REPLAYS,
};

/* What a key asks of the owner. Opening and deleting are of games_page_selected(). */
enum games_request {
    GAMES_REQUEST_NONE,
    GAMES_REQUEST_OPEN,
    GAMES_REQUEST_DELETE, /* the player has confirmed it */
    GAMES_REQUEST_LEAVE,
};

struct listed_game {
    const struct summary *summary; /* borrowed */
    char date[32];                 /* when it was played, in local time */
};

struct games_page {
    enum games_kind kind;
    struct page page;
    struct listed_game *games;
    int32_t count;

    const char *file_suffix; /* of a save or a replay; the owner sets it */
    bool is_confirming;      /* a deletion, on the page `question` */
    struct page question;
};

void games_page_init(struct games_page *games, enum games_kind kind);
void games_page_free(struct games_page *games);

/* Makes room for `count` games in place of the old, which the owner then writes into `games`. */
void games_page_reset(struct games_page *games, int32_t count);

const struct summary *games_page_selected(const struct games_page *games);

struct focus games_page_focus(const struct games_page *games);
enum games_request games_page_press(struct games_page *games, const struct settings *settings,
                                    struct key key);
void games_page_draw(struct games_page *games, const struct settings *settings,
                     struct canvas *canvas);

/* ", marshal 3": a game's commander and its rank, if it has them, to follow other words. */
struct display_text games_describe_run(const char *commander, int32_t rank,
                                       const char *before_rank);

#endif
