#include "view/replay/live_chat.h"

#include "base/integer.h"
#include "view/game/input/keys.h"
#include "view/versus/match_view.h"
#include "view/widgets/sheet.h"

enum {
    HISTORY_ROWS = 8,
};

void live_chat_init(struct live_chat *live, const struct settings *settings,
                    const struct chat *chat, bool is_player)
{
    *live = (struct live_chat){.settings = settings,
                               .chat = chat,
                               .is_player = is_player,
                               .keymap = versus_keymap,
                               .logged_total = chat->total,
                               .field.limit_characters = MAX_CHAT_CHARACTERS};
    live->keymap.count = VERSUS_CHAT + 1;
}

void live_chat_log(struct live_chat *live, struct game_screen *screen)
{
    int64_t total = live->chat->total; /* which starts again for each person who is watched */
    int64_t fresh_count = total < live->logged_total ? total : total - live->logged_total;
    for (int32_t age = CHAT_KEPT_LINES - 1; age >= 0; age--) {
        const struct chat_line *line = age < fresh_count ? chat_line_back(live->chat, age) : NULL;
        if (line != NULL) {
            game_screen_chat(screen, line->name, line->text);
        }
    }
    live->logged_total = total;
}

static bool may_opt_out(const struct live_chat *live)
{
    return live->is_player && !live->settings->is_private;
}

struct focus live_chat_focus(const struct live_chat *live, struct focus game)
{
    if (live->is_typing) {
        return (struct focus){.field = FOCUS_TEXT};
    }
    bool has_room = game.keymaps[FOCUS_MAX_KEYMAPS - 1] == NULL; /* the last page has none */
    return has_room ? focus_under(&live->keymap, game) : game;
}

enum live_chat_outcome live_chat_press(struct live_chat *live, struct key key)
{
    if (!live->is_typing) {
        live->is_typing = keymap_action(&live->keymap, live->settings, key.code) == VERSUS_CHAT &&
                          keymap_action(&game_keymap, live->settings, key.code) == KEYMAP_NO_ACTION;
        text_field_set(&live->field, "");
        return live->is_typing ? LIVE_CHAT_TAKEN : LIVE_CHAT_UNUSED;
    }
    bool opts_out = key.code == INPUT_TAB && may_opt_out(live);
    if (!opts_out && key.code != INPUT_ENTER && key.code != INPUT_ESCAPE) {
        text_field_press(&live->field, key);
        return LIVE_CHAT_TAKEN;
    }
    live->is_typing = false;
    bool says = key.code == INPUT_ENTER && live->field.text[0] != '\0';
    return opts_out ? LIVE_CHAT_OPT_OUT : says ? LIVE_CHAT_SAY : LIVE_CHAT_TAKEN;
}

struct key_label live_chat_key(const struct live_chat *live)
{
    return keymap_label(&live->keymap, live->settings, VERSUS_CHAT);
}

static void write_lines(const struct chat *chat, int32_t count, struct sheet *sheet)
{
    for (int32_t age = count - 1; age >= 0; age--) {
        const struct chat_line *line = chat_line_back(chat, age);
        sheet_put(sheet, BOLD(COLOUR_CYAN), "%s: ", line->name);
        struct sheet text = sheet_indented(sheet, sheet->column);
        sheet_paragraph(&text, INK(COLOUR_WHITE), line->text);
        sheet_end_indented(sheet, &text);
    }
}

/* As many of the latest lines as fit, in a window at the foot of the area. */
static void draw_history(const struct chat *chat, struct canvas *canvas, struct box area)
{
    int32_t count = 0;
    int32_t rows = 0;
    for (; chat_line_back(chat, count) != NULL; count++) {
        struct sheet trial = {.canvas = canvas, .box.width = box_inside(area).width};
        write_lines(chat, count + 1, &trial);
        if (count > 0 && trial.row > HISTORY_ROWS) {
            break;
        }
        rows = int_min(trial.row, HISTORY_ROWS);
    }
    if (count > 0) {
        struct box window = {area.x, area.y + area.height - rows - 2, area.width, rows + 2};
        canvas_window(canvas, window, INK(COLOUR_GREY), "Chat");
        write_lines(chat, count, &(struct sheet){.canvas = canvas, .box = box_inside(window)});
    }
}

void live_chat_draw(const struct live_chat *live, const struct game_screen *screen,
                    struct canvas *canvas)
{
    if (!live->is_typing) {
        return;
    }
    const struct screen_layout *layout = game_screen_layout(screen);
    draw_history(live->chat, canvas,
                 game_screen_has_window(screen) ? layout->window : layout->board);

    struct box row = {layout->bottom_bar.x, layout->bottom_bar.y + 1, layout->window.width - 2, 1};
    canvas_fill(canvas, (struct box){0, row.y, canvas->columns, 2}, ' ', PLAIN);
    canvas_text(canvas, row.x, row.y + 1, FAINT,
                may_opt_out(live) ? "Enter sends  Esc cancels  Tab lets nobody watch your games"
                                  : "Enter sends  Esc cancels");
    int32_t x = canvas_text(canvas, row.x, row.y, BOLD(COLOUR_CYAN), "Say: ");
    text_field_draw(&live->field, canvas, (struct box){x, row.y, row.x + row.width - x, 1},
                    INK(COLOUR_WHITE), true);
}
