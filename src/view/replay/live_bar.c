#include "view/replay/live_bar.h"

#include "core/game.h"
#include "view/game/input/keys.h"
#include "view/widgets/page.h"
#include "view/widgets/sheet.h"

enum {
    TITLE_COLUMNS = 24, /* of a level, in an activity */
    KILOBYTE = 1000,
};

static struct display_text kind_of_game(const struct setup *setup, bool is_daily)
{
    static const char *const level_nouns[LEVEL_KIND_COUNT] = {"Level", "Puzzle", "Tutorial"};
    struct display_text kind;
    if (setup->level != NULL) {
        char title[TITLE_COLUMNS + 1];
        text_sanitize(title, sizeof title, setup->level->title);
        text_format(kind.text, sizeof kind.text, "%s: %s", level_nouns[setup->level->kind], title);
    } else {
        text_copy(kind.text, sizeof kind.text, is_daily ? "daily" : mode_names[setup->mode]);
        kind.text[0] = text_upper(kind.text[0]);
    }
    return kind;
}

struct display_text live_activity(const struct board *board, bool is_daily)
{
    struct display_text kind = kind_of_game(board->setup, is_daily);
    struct display_text activity = kind;
    int32_t wave = board->state.waves.number;
    if (game_is_over(board)) {
        text_format(activity.text, sizeof activity.text, "%s, %s at wave %d", kind.text,
                    board->state.outcome == OUTCOME_WON ? "won" : "lost", wave);
    } else if (wave > 0) {
        text_format(activity.text, sizeof activity.text, "%s, wave %d, %s", kind.text, wave,
                    display_resource(LIVES, board_purse(board, 0)->amounts[LIVES]).text);
    }
    return activity;
}

/* A row of the bottom bar, blanked. */
static struct sheet take_row(const struct game_screen *screen, struct canvas *canvas, int32_t row)
{
    struct box bar = game_screen_layout(screen)->bottom_bar;
    canvas_fill(canvas, (struct box){0, bar.y + row, canvas->columns, 1}, ' ', PLAIN);
    return (struct sheet){.canvas = canvas, .box = {bar.x, bar.y + row, bar.width, 1}};
}

static void draw_state(const struct feed *feed, const struct game_screen *screen,
                       struct canvas *canvas)
{
    const struct board *board = game_screen_board(screen);
    if (feed->state == FEED_LIVE && !game_is_over(board)) {
        return;
    }
    struct sheet row = take_row(screen, canvas, 0);
    if (feed->state == FEED_LOADING) {
        sheet_put(&row, BOLD(COLOUR_ORANGE), "The link to the server has broken. Trying again...");
        return;
    }
    const char *deed = !game_is_over(board)                  ? "left this game"
                       : board->state.outcome == OUTCOME_WON ? "won"
                                                             : "lost";
    sheet_put(&row, BOLD(COLOUR_GOLD), "%s has %s. ", feed->name, deed);
    sheet_put(&row, INK(COLOUR_SILVER), "Stay to see their next game.");
}

static void put_hint(struct sheet *row, struct key_label key, const char *word)
{
    struct display_text whole;
    text_format(whole.text, sizeof whole.text, "  %s %s", key.text, word);
    if (sheet_fits(row, whole.text)) {
        sheet_put(row, BOLD(COLOUR_SILVER), "  %s ", key.text);
        sheet_put(row, FAINT, "%s", word);
    }
}

static void draw_keys(const struct feed *feed, const struct live_chat *chat,
                      const struct game_screen *screen, struct canvas *canvas)
{
    static const struct key_hint hints[] = {{GAME_QUIT, "leave"},
                                            {GAME_HELP, "help"},
                                            {GAME_REPORT, "report"},
                                            {GAME_OVERLAY, "overlay"},
                                            {GAME_LOG, "log"}};
    struct sheet row = take_row(screen, canvas, 2);
    bool is_live = feed->state == FEED_LIVE;
    sheet_put(&row, PEN(is_live ? COLOUR_GREEN : COLOUR_GREY, 0, PEN_BOLD | PEN_REVERSE), " %s ",
              is_live ? "LIVE" : "WAITING");
    sheet_put(&row, BOLD(COLOUR_WHITE), " %s", feed->name);
    put_hint(&row, live_chat_key(chat), "chat");
    for (int32_t i = 0; i < COUNT_OF(hints); i++) {
        put_hint(&row, keymap_label(&game_keymap, chat->settings, hints[i].action), hints[i].word);
    }
}

void live_bar_draw(const struct feed *feed, const struct live_chat *chat,
                   const struct game_screen *screen, struct canvas *canvas)
{
    if (!game_screen_has_window(screen)) {
        draw_state(feed, screen, canvas);
        draw_keys(feed, chat, screen, canvas);
    }
    live_chat_draw(chat, screen, canvas);
}

void live_waiting_draw(const struct feed *feed, const char *name, const struct settings *settings,
                       struct canvas *canvas)
{
    struct display_text line;
    text_format(line.text, sizeof line.text,
                feed->state == FEED_ENDED ? "Waiting for %s to start a game..."
                                          : "Fetching the game of %s...",
                name);
    struct box area = page_area(canvas);
    page_draw_bar(canvas, area, "WATCHING", name);
    canvas_text_centred(canvas, area, area.height / 2 - 1, INK(COLOUR_WHITE), line.text);
    if (feed->recording.length >= KILOBYTE) {
        text_format(line.text, sizeof line.text, "%zu kB", feed->recording.length / KILOBYTE);
        canvas_text_centred(canvas, area, area.height / 2 + 1, FAINT, line.text);
    }
    keymap_draw_hints(&list_keymap, settings, canvas,
                      (struct point){area.x + 1, area.y + area.height - 1},
                      &(struct key_hint){LIST_BACK, "back"}, 1);
}
