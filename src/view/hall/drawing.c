#include "view/hall/drawing.h"

#include "base/integer.h"
#include "view/common/display_text.h"
#include "view/hall/panes.h"
#include "view/widgets/page.h"

enum {
    MARGIN_COLUMNS = 2,
    MOST_COLUMNS = 160,
    WIDE_COLUMNS = 124, /* from which the chat has a column of its own */
    SIDE_COLUMNS = 26,
    WIDE_SIDE_COLUMNS = 30,
    LIST_COLUMNS = 52,
    TALL_ROWS = 30, /* from which blank rows part the panes */
    FOOT_ROWS = 2,
    ROWS_PER_MOTD_ROW = 10,
    ROWS_PER_CHAT_ROW = 3,
    ROWS_PER_ROOM_ROW = 3,
    MOST_ERROR_ROWS = 4,
    HELP_KEY_ROWS = 7,
};

#define HELP                                                                                     \
    "Quick play seats you with the next person who wants the same game. A room of your own can " \
    "have any game, and can be private. Choose a person to watch their game, a room to join or " \
    "watch it, or a score to see its replay. Ratings move only in a match of members with no "   \
    "bot. Options can keep your own games from being watched."

static void draw_bar(const struct hall_screen *screen, struct canvas *canvas, struct box row)
{
    static const char *const kinds[PERSON_KIND_COUNT] = {
        [PERSON_VISITOR] = ", a visitor", [PERSON_GUEST] = ", a guest", [PERSON_MEMBER] = ""};
    const struct hall_status *status = screen->status;
    struct display_text left;
    struct display_text right;
    text_format(left.text, sizeof left.text, "THE HALL%s%s", screen->address != NULL ? " of " : "",
                screen->address != NULL ? screen->address : "");
    text_format(right.text, sizeof right.text, "%s%s", status->name, kinds[status->kind]);
    page_draw_bar(canvas, row, left.text, right.text);
}

/* The message of the day, or in its place news of the link or of a match. Returns its rows. */
static int32_t draw_message(const struct hall_screen *screen, struct canvas *canvas, struct box box)
{
    const struct hall_status *status = screen->status;
    struct box text = {box.x + MARGIN_COLUMNS, box.y, box.width - 2 * MARGIN_COLUMNS, box.height};
    const char *motd =
        status->motd[0] != '\0' ? status->motd : "Welcome. Find a match, watch a game, or talk.";
    bool is_down = status->state == HALL_RECONNECTING;
    if (is_down || (screen->had_match && status->match.phase == PHASE_PLAYING)) {
        struct pen pen = PEN(is_down ? COLOUR_CORAL : COLOUR_YELLOW, COLOUR_DEFAULT, PEN_REVERSE);
        canvas_fill(canvas, (struct box){box.x, box.y, box.width, 1}, ' ', pen);
        if (is_down) {
            canvas_text(canvas, text.x, text.y, pen,
                        "The server does not answer. The hall comes back by itself when it does.");
        } else {
            canvas_printf(canvas, text.x, text.y, pen,
                          "Your match is still running. Press %s to return to it.",
                          keymap_label(&hall_keymap, screen->settings, HALL_KEY_RETURN).text);
        }
        text.height = 0;
    }
    int32_t rows = canvas_paragraph(canvas, text, INK(COLOUR_KHAKI), motd);
    if (rows > text.height && text.height > 0) {
        struct display_text more;
        text_format(more.text, sizeof more.text, "... %s shows the rest",
                    keymap_label(&hall_keymap, screen->settings, HALL_KEY_HELP).text);
        canvas_text_right(canvas, text.x + text.width, box.y + box.height - 1, FAINT, more.text);
    }
    return int_min(rows, box.height);
}

/* Cuts rows from the top of a box, and a gap after them. */
static struct box cut_top(struct box *box, int32_t rows, int32_t gap)
{
    struct box top = {box->x, box->y, box->width, rows};
    box->y += rows + gap;
    box->height -= rows + gap;
    return top;
}

static struct box cut_left(struct box *box, int32_t columns)
{
    struct box left = {box->x, box->y, columns, box->height};
    box->x += columns + MARGIN_COLUMNS;
    box->width -= columns + MARGIN_COLUMNS;
    return left;
}

/* The sizes depend on no list, so that nothing moves as people come and go. */
static void draw_panes(struct hall_screen *screen, struct canvas *canvas, struct box body)
{
    int32_t gap = canvas->rows >= TALL_ROWS;
    bool is_wide = body.width >= WIDE_COLUMNS;
    struct box chat = body;
    struct box lists;
    if (is_wide) {
        int32_t least_columns = WIDE_SIDE_COLUMNS + MARGIN_COLUMNS + LIST_COLUMNS;
        lists = cut_left(&chat, least_columns + (body.width - WIDE_COLUMNS) * 2 / 3);
    } else {
        lists = cut_top(&chat, body.height - body.height / ROWS_PER_CHAT_ROW - gap, gap);
    }
    struct box side = cut_left(&lists, is_wide ? WIDE_SIDE_COLUMNS : SIDE_COLUMNS);
    int32_t room_rows = (lists.height + 1) / ROWS_PER_ROOM_ROW;
    hall_pane_draw(screen, HALL_PANE_PLAY, canvas, cut_top(&side, 1 + HALL_KEY_WATCH, gap));
    hall_pane_draw(screen, HALL_PANE_BEST, canvas, side);
    hall_pane_draw(screen, HALL_PANE_PEOPLE, canvas,
                   cut_top(&lists, lists.height - room_rows - gap, gap));
    hall_pane_draw(screen, HALL_PANE_ROOMS, canvas, lists);
    hall_pane_draw(screen, HALL_PANE_CHAT, canvas, chat);
}

static void draw_hints(struct hall_screen *screen, const char *choice, struct canvas *canvas,
                       struct point at)
{
    const struct key_hint hints[] = {
        {HALL_KEY_NEXT_PANE, "next list"},
        {HALL_KEY_TABLES, "scores"},
        {HALL_KEY_RATINGS, "ratings"},
        {HALL_KEY_ACCOUNT, screen->address == NULL ? "account" : NULL},
        {HALL_KEY_HELP, "help"},
    };
    const struct settings *settings = screen->settings;
    at.x = keymap_draw_hints(&list_keymap, settings, canvas, at,
                             &(struct key_hint){LIST_CHOOSE, choice}, choice != NULL);
    screen->button_count = 0;
    for (int32_t i = 0; i < COUNT_OF(hints); i++) {
        int32_t end =
            keymap_draw_hints(&hall_keymap, settings, canvas, at, &hints[i], hints[i].word != NULL);
        screen->buttons[screen->button_count++] =
            (struct button){{at.x, at.y, end - at.x, 1}, hints[i].action};
        at.x = end;
    }
    keymap_draw_hints(&list_keymap, settings, canvas, at, &(struct key_hint){LIST_BACK, "back"}, 1);
}

static void draw_foot(struct hall_screen *screen, struct canvas *canvas, struct box foot)
{
    struct box line = {foot.x + MARGIN_COLUMNS, foot.y, foot.width - MARGIN_COLUMNS, 1};
    struct point hints = {line.x, foot.y + 1};
    struct pen pen = hall_foot_pen(canvas);
    canvas_fill(canvas, (struct box){foot.x, foot.y, foot.width, 1}, ' ', pen);
    if (screen->is_typing) {
        int32_t x = canvas_text(canvas, line.x, line.y, pen, "Say: ");
        text_field_draw(&screen->line, canvas, (struct box){x, line.y, line.x + line.width - x, 1},
                        pen, true);
        canvas_text(canvas, hints.x, hints.y, FAINT, "Enter sends  Esc stops talking");
    } else {
        struct sheet sheet = {.canvas = canvas, .box = line};
        draw_hints(screen, hall_pane_explain(screen, &sheet), canvas, hints);
    }
    if (screen->error.text[0] != '\0') {
        pen = PEN(COLOUR_CORAL, COLOUR_DEFAULT, PEN_REVERSE);
        line.height = 0;
        line.height =
            int_min(canvas_paragraph(canvas, line, pen, screen->error.text), MOST_ERROR_ROWS);
        line.y -= line.height - 1 + screen->is_typing;
        canvas_fill(canvas, (struct box){foot.x, line.y, foot.width, line.height}, ' ', pen);
        canvas_paragraph(canvas, line, pen, screen->error.text);
    }
}

/* The message of the day comes last, and may be as long as the terminal allows. */
static void draw_help(const struct hall_screen *screen, struct canvas *canvas)
{
    struct box page = {page_area(canvas).x, 0, CANVAS_MIN_COLUMNS, canvas->rows};
    page_draw_bar(canvas, cut_top(&page, 1, 1), "THE HALL: HELP", "any key closes this");
    page.x += MARGIN_COLUMNS;
    page.width -= 2 * MARGIN_COLUMNS;
    cut_top(&page, canvas_paragraph(canvas, page, PLAIN, HELP), 1);
    keymap_draw_help(&hall_keymap, screen->settings, canvas, cut_top(&page, HELP_KEY_ROWS, 1), 0);
    canvas_paragraph(canvas, page, INK(COLOUR_KHAKI), screen->status->motd);
}

void hall_screen_draw(struct hall_screen *screen, struct canvas *canvas)
{
    if (screen->shows_help) {
        draw_help(screen, canvas);
        return;
    }
    int32_t gap = canvas->rows >= TALL_ROWS;
    struct box rest =
        box_centred((struct box){0, 0, canvas->columns, canvas->rows}, MOST_COLUMNS, canvas->rows);
    draw_bar(screen, canvas, cut_top(&rest, 1, gap));
    struct box message = {rest.x, rest.y, rest.width, canvas->rows / ROWS_PER_MOTD_ROW};
    cut_top(&rest, draw_message(screen, canvas, message), gap);
    draw_panes(screen, canvas, cut_top(&rest, rest.height - FOOT_ROWS - gap, gap));
    draw_foot(screen, canvas, rest);
}
