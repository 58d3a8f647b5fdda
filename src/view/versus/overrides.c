#include "view/versus/overrides.h"

#include <string.h>

#include "base/text.h"
#include "view/game/input/keys.h"
#include "view/versus/sends.h"

/* A row of key hints as it is being written. */
struct hint_row {
    const struct settings *settings;
    char *text; /* VERSUS_LINE_BYTES */
};

static void add_hint(struct hint_row row, const struct keymap *keymap, int32_t action,
                     const char *word)
{
    size_t length = strlen(row.text);
    text_format(row.text + length, VERSUS_LINE_BYTES - length, "%s%s %s", length > 0 ? "  " : "",
                keymap_label(keymap, row.settings, action).text, word);
}

static void add_last_hints(struct hint_row row)
{
    add_hint(row, &versus_keymap, VERSUS_SCORES, "scores");
    add_hint(row, &versus_keymap, VERSUS_CHAT, "chat");
    add_hint(row, &game_keymap, GAME_HELP, "help");
    add_hint(row, &game_keymap, GAME_QUIT, "leave");
}

static int32_t draw_panel(void *context, struct canvas *canvas, struct box box)
{
    const struct versus_screen *screen = context;
    return sends_draw_panel(&screen->match_view, game_screen_board(screen->game), canvas, box);
}

static int32_t draw_friend_panel(void *context, struct canvas *canvas, struct box box)
{
    const struct versus_screen *screen = context;
    return sends_draw_friend_panel(&screen->match_view, game_screen_board(screen->friend_game),
                                   screen->rival.seat, canvas, box);
}

/* Sets what every game screen of a match has. */
static struct game_screen_overrides * override(struct versus_screen *screen,
                                               struct game_screen *game)
{
    struct game_screen_overrides *overrides = game_screen_overrides(game);
    overrides->badge = screen->badge.text;
    overrides->keys = match_view_board_keymap(&screen->match_view);
    overrides->hides_ending = true;
    overrides->status = screen->match_view.status;
    overrides->context = screen;
    return overrides;
}

static void override_own_board(struct versus_screen *screen)
{
    struct hint_row row = {screen->match_view.settings, screen->hints};
    text_format(row.text, VERSUS_LINE_BYTES, "%s-%s build",
                keymap_label(&game_keymap, row.settings, GAME_TOWER_1).text,
                keymap_label(&game_keymap, row.settings, GAME_TOWER_1 + TOWER_KEY_COUNT - 1).text);
    if (match_view_kind(&screen->match_view) == MATCH_TEAMS) {
        add_hint(row, &versus_keymap, VERSUS_WATCH_FRIEND, "team");
        add_hint(row, &game_keymap, GAME_GIVE, "give");
    } else {
        add_hint(row, &game_keymap, GAME_UPGRADE, "upgrade");
    }
    add_hint(row, &game_keymap, GAME_SEND, "send");
    add_hint(row, &versus_keymap, VERSUS_WATCH_NEXT, "watch");
    add_last_hints(row);
    struct game_screen_overrides *overrides = override(screen, screen->game);
    overrides->hints = row.text;
    overrides->draw_panel = draw_panel;
}

static void override_friend_board(struct versus_screen *screen)
{
    struct hint_row row = {screen->match_view.settings, screen->friend_hints};
    row.text[0] = '\0';
    if (versus_has_own_board(screen)) {
        add_hint(row, &game_keymap, GAME_DROP, "back");
        add_hint(row, &game_keymap, GAME_GIVE, "give");
    }
    add_hint(row, &versus_keymap, VERSUS_WATCH_FRIEND, "teammate");
    add_hint(row, &game_keymap, GAME_LOG, "relics");
    add_last_hints(row);
    text_format(screen->friend_badge.text, sizeof screen->friend_badge.text, "WATCHING %s",
                screen->badge.text);
    struct game_screen_overrides *overrides = override(screen, screen->friend_game);
    overrides->badge = screen->friend_badge.text;
    overrides->hints = row.text;
    overrides->draw_panel = draw_friend_panel;
}

/* The game screen has the party's panel, and the hints of one who plays. */
static void override_party_board(struct versus_screen *screen)
{
    const struct client_status *status = screen->match_view.status;
    struct hint_row row = {screen->match_view.settings, screen->hints};
    struct game_screen_overrides *overrides = override(screen, screen->game);
    if (status->seat != NONE) {
        row.text[0] = '\0';
        add_hint(row, &versus_keymap, VERSUS_CHAT, "chat");
        overrides->extra_hints = row.text;
        return;
    }
    text_format(row.text, VERSUS_LINE_BYTES, "%s.",
                match_view_spectator_note(&screen->match_view).text);
    add_hint(row, &game_keymap, GAME_OVERLAY, "overlay");
    add_last_hints(row);
    overrides->hints = row.text;
}

void overrides_update(struct versus_screen *screen)
{
    screen->badge = match_view_badge(&screen->match_view);
    if (screen->friend_game != NULL) {
        override_friend_board(screen);
    }
    if (versus_has_own_board(screen)) {
        override_own_board(screen);
    } else if (screen->game != NULL && match_view_kind(&screen->match_view) == MATCH_COOP) {
        override_party_board(screen);
    }
}
