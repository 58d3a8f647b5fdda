#include "view/hall/panes.h"

#include <string.h>

#include "base/integer.h"
#include "view/common/display_text.h"
#include "view/common/seat_colour.h"

enum {
    MARGIN_COLUMNS = 2,
    RULE_CHARACTER = 0x2500,
    PICTURE_COLUMNS = 39,
    INVITATION_ROWS = 2,
    NAME_COLOURS = 8,
};

/* What one row of a list says, from left to right. */
struct pane_row {
    struct display_text lead; /* a key or a place */
    const char *name;
    int32_t name_columns; /* 0 if no detail follows */
    struct pen name_pen;
    struct display_text detail;
    struct pen detail_pen;
    struct display_text tag; /* at the right edge */
    struct pen tag_pen;
};

static const struct {
    const char *label;
    const char *help;
} ways_to_play[HALL_KEY_WATCH] = {
    [HALL_KEY_RETURN] = {"Return to match", "Your seat is kept for you in"},
    [HALL_KEY_DUEL] = {"Duel", "One against one. If nobody comes soon, a bot takes the seat."},
    [HALL_KEY_TEAMS] = {"Teams", "Two against two. If nobody comes soon, bots take the seats."},
    [HALL_KEY_COOP] = {"Co-op", "Two defend one base. If nobody comes soon, a bot joins you."},
    [HALL_KEY_NEW_ROOM] = {"New room",
                           "Choose the sides, the seats and the game. It can be private."},
    [HALL_KEY_CODE] = {"Enter a code", "Go to a friend's private room."},
};

static const char *const picture[] = {
    "   |>>>          _.^._          <<<|   ", "  n|n_n_n_n_n_n./     \\.n_n_n_n_n_n|n  ",
    "  |   _    _   |  .-.  |   _    _   |  ", "  |  |#|  |#|  | | ) | |  |#|  |#|  |  ",
    "__|____________|_|(*)|_|____________|__",
};

static bool is_me(const struct hall_screen *screen, const char *name)
{
    return strcmp(name, screen->status->name) == 0;
}

/* A name has one colour in every pane, so that the eye finds it again. */
static struct pen pen_of_name(const struct hall_screen *screen, const char *name)
{
    int32_t sum = 0;
    for (const char *at = name; *at != '\0'; at++) {
        sum += (uint8_t)*at;
    }
    return is_me(screen, name) ? BOLD(COLOUR_WHITE) : INK(seat_colour(sum % NAME_COLOURS).ink);
}

static bool is_quick(enum hall_key key)
{
    return key == HALL_KEY_DUEL || key == HALL_KEY_TEAMS || key == HALL_KEY_COOP;
}

static struct pane_row play_row(const struct hall_screen *screen, int32_t index)
{
    enum hall_key key = hall_screen_play_row(screen, index);
    struct pane_row row = {.name = ways_to_play[key].label,
                           .name_pen = key == HALL_KEY_RETURN ? BOLD(COLOUR_YELLOW) : PLAIN,
                           .tag_pen = BOLD(COLOUR_LIME)};
    text_format(row.lead.text, sizeof row.lead.text, "%s  ",
                keymap_label(&hall_keymap, screen->settings, (int32_t)key).text);
    int32_t waiting = is_quick(key) ? hall_screen_count_waiting(screen, key) : 0;
    if (waiting > 0) {
        text_format(row.tag.text, sizeof row.tag.text, "%d waiting", waiting);
    }
    return row;
}

static struct pane_row person_row(const struct hall_screen *screen, int32_t index)
{
    const struct hall_person *person = hall_screen_person(screen, index);
    bool has_game = person->can_be_watched || person->where == WHERE_SEATED;
    struct pane_row row = {.name = person->name,
                           .name_columns = MAX_NAME_CHARACTERS,
                           .name_pen = pen_of_name(screen, person->name),
                           .detail_pen = has_game ? PLAIN : FAINT,
                           .tag_pen = person->can_be_watched ? INK(COLOUR_LIME) : FAINT};
    text_copy(row.detail.text, sizeof row.detail.text, person->activity);
    if (person->can_be_watched && person->watcher_count > 0) {
        text_format(row.tag.text, sizeof row.tag.text, "%d watching", person->watcher_count);
    } else {
        text_copy(row.tag.text, sizeof row.tag.text,
                  is_me(screen, person->name) ? "you"
                  : person->can_be_watched    ? "live"
                                              : "");
    }
    return row;
}

static struct pane_row room_row(const struct hall_screen *screen, int32_t index)
{
    const struct room_listing *room = hall_screen_room(screen, index);
    int32_t free_seats = hall_room_free_seats(room);
    struct pane_row row = {.name = room->name,
                           .name_columns = MAX_NAME_CHARACTERS,
                           .name_pen = free_seats > 0 ? BOLD(COLOUR_WHITE) : PLAIN,
                           .detail_pen = INK(COLOUR_SILVER),
                           .tag_pen = free_seats > 0 ? BOLD(COLOUR_LIME) : INK(COLOUR_SKY)};
    room_describe(room, row.detail.text);
    if (free_seats > 0) {
        text_format(row.tag.text, sizeof row.tag.text, "%d free", free_seats);
    } else if (room->phase == PHASE_PLAYING && room->wave > 0) {
        text_format(row.tag.text, sizeof row.tag.text, "wave %d", room->wave);
    } else {
        text_copy(row.tag.text, sizeof row.tag.text,
                  room->phase == PHASE_LOBBY     ? "full"
                  : room->phase == PHASE_PLAYING ? "playing"
                                                 : "over");
    }
    return row;
}

static struct pane_row best_row(const struct hall_screen *screen, int32_t index)
{
    const struct table_row *score = &screen->best->rows[index];
    struct pane_row row = {.name = score->name,
                           .name_pen = pen_of_name(screen, score->name),
                           .tag_pen = score->place == 1 ? BOLD(COLOUR_GOLD) : INK(COLOUR_SKY)};
    text_format(row.lead.text, sizeof row.lead.text, "%-2d ", score->place);
    text_format(row.tag.text, sizeof row.tag.text, "%d", score->score);
    return row;
}

static const struct {
    const char *title;
    struct pane_row (*row)(const struct hall_screen *screen, int32_t index);
    const char *when_empty;
} panes[HALL_PANE_COUNT] = {
    [HALL_PANE_PLAY] = {"PLAY", play_row, ""},
    [HALL_PANE_PEOPLE] = {"WHO IS ON", person_row, ""},
    [HALL_PANE_ROOMS] = {"ROOMS", room_row, "None is open. Yours would be listed here."},
    [HALL_PANE_BEST] = {"TODAY'S BEST", best_row,
                        "No score yet today. The first member to finish a game leads."},
    [HALL_PANE_CHAT] = {"CHAT", NULL, "Nobody has said anything yet."},
};

/* Drops clauses from the end until it fits, or only the first is left. */
static void fit_clauses(struct display_text *detail, const struct canvas *canvas, int32_t columns)
{
    char *comma;
    while (canvas_measure(canvas, detail->text) > columns &&
           (comma = strrchr(detail->text, ',')) != NULL) {
        *comma = '\0';
    }
}

/* Every part has the pen `over` instead of its own, unless that is NULL. */
static void draw_row(const struct pane_row *row, const struct pen *over, struct canvas *canvas,
                     struct box box)
{
    int32_t right = box.x + box.width - MARGIN_COLUMNS;
    int32_t tag_columns = canvas_measure(canvas, row->tag.text);
    struct sheet sheet = {.canvas = canvas,
                          .box = {box.x + MARGIN_COLUMNS, box.y,
                                  box.width - 2 * MARGIN_COLUMNS - tag_columns - (tag_columns > 0),
                                  1}};
    sheet_put(&sheet, over != NULL ? *over : BOLD(COLOUR_SILVER), "%s", row->lead.text);

    /* A first clause that is too long for its column may take the room that the name leaves. */
    struct display_text detail = row->detail;
    int32_t room = sheet.box.width - sheet.column - 1;
    fit_clauses(&detail, canvas, room - row->name_columns);
    int32_t detail_columns = canvas_measure(canvas, detail.text);
    sheet_field(&sheet, over != NULL ? *over : row->name_pen, row->name,
                int_clamp(room - detail_columns, 0, row->name_columns),
                row->name_columns > 0 ? row->name_columns : box.width);
    if (sheet.column + detail_columns < sheet.box.width) {
        sheet_put(&sheet, over != NULL ? *over : row->detail_pen, " %s", detail.text);
    }
    canvas_text_right(canvas, right, box.y, over != NULL ? *over : row->tag_pen, row->tag.text);
}

static void draw_rows(struct hall_screen *screen, enum hall_pane pane, struct canvas *canvas,
                      struct box box)
{
    struct list *list = &screen->lists[pane];
    list->is_idle = pane != screen->pane || screen->is_typing;
    list_place(list, canvas, box);
    for (int32_t i = list->top; i < int_min(list->count, list->top + box.height); i++) {
        struct box place = {box.x, box.y + i - list->top, box.width, 1};
        struct pane_row row = panes[pane].row(screen, i);
        bool is_selected = i == list->selected && !list->is_idle;
        struct pen over = is_selected ? PEN(COLOUR_GOLD, COLOUR_DEFAULT, PEN_REVERSE) : FAINT;
        if (is_selected) {
            canvas_fill(canvas, place, ' ', over);
            canvas_put(canvas, place.x, place.y, '>', over);
        }
        draw_row(&row, is_selected || screen->status->state != HALL_OPEN ? &over : NULL, canvas,
                 place);
    }
    list_mark_more(list, canvas);
}

static struct pen picture_pen(char character)
{
    return strchr("<>", character) != NULL    ? BOLD(COLOUR_RED)
           : strchr("()*", character) != NULL ? BOLD(COLOUR_ORANGE)
           : character == '#'                 ? BOLD(COLOUR_GOLD)
                                              : INK(COLOUR_SILVER);
}

/* In the rows that more people would take: a picture, and a word to somebody who is alone. */
static void draw_spare_rows(const struct hall_screen *screen, struct canvas *canvas, struct box box)
{
    bool is_alone = screen->lists[HALL_PANE_PEOPLE].count == 1;
    bool has_picture = box.height >= COUNT_OF(picture) + INVITATION_ROWS;
    int32_t picture_rows = has_picture ? COUNT_OF(picture) : 0;
    struct box place = box_centred(box, PICTURE_COLUMNS, picture_rows + INVITATION_ROWS);
    if (!is_alone) {
        place.y = box.y + box.height - picture_rows; /* where it stays as people come and go */
    }
    for (int32_t y = 0; y < picture_rows; y++) {
        for (int32_t x = 0; picture[y][x] != '\0'; x++) {
            canvas_put(canvas, place.x + x, place.y + y, (uint8_t)picture[y][x],
                       picture_pen(picture[y][x]));
        }
    }
    if (is_alone && box.height >= INVITATION_ROWS) {
        struct display_text line;
        text_format(line.text, sizeof line.text, "Press %s for a duel: a bot is always willing.",
                    keymap_label(&hall_keymap, screen->settings, HALL_KEY_DUEL).text);
        int32_t row = place.y - box.y + picture_rows;
        canvas_text_centred(canvas, box, row, INK(COLOUR_TAN), "You have the hall to yourself.");
        canvas_text_centred(canvas, box, row + 1, INK(COLOUR_TAN), line.text);
    }
}

/* Returns its rows, so a box with no height measures. What wraps is indented. */
static int32_t draw_chat_line(const struct hall_screen *screen, const struct chat_line *line,
                              struct canvas *canvas, struct box box, int32_t hidden_rows)
{
    struct sheet sheet = {
        .canvas = canvas,
        .box = {box.x + MARGIN_COLUMNS, box.y, box.width - MARGIN_COLUMNS, box.height},
        .row = -hidden_rows};
    struct sheet first = {.canvas = canvas, .box = box, .row = -hidden_rows};
    bool is_news = line->name[0] == '\0';
    sheet_put(&first, is_news ? INK(COLOUR_MINT) : pen_of_name(screen, line->name), "%s%s ",
              line->name, is_news ? "*" : ":");
    sheet.column = first.column - MARGIN_COLUMNS;
    sheet_flow(&sheet, is_news ? INK(COLOUR_MINT) : PLAIN, "%s", line->text);
    return sheet.row + 1;
}

/* From the bottom up, but lines that do not fill the box start at its top. */
static void draw_chat(const struct hall_screen *screen, struct canvas *canvas, struct box box)
{
    const struct chat *chat = &screen->status->chat;
    struct box measure = {.width = box.width};
    int32_t age = screen->chat_age;
    int32_t rows = 0;
    for (; rows < box.height && chat_line_back(chat, age) != NULL; age++) {
        rows += draw_chat_line(screen, chat_line_back(chat, age), canvas, measure, 0);
    }
    int32_t hidden_rows = int_max(rows - box.height, 0);
    while (--age >= screen->chat_age) {
        int32_t shown = draw_chat_line(screen, chat_line_back(chat, age), canvas, box, hidden_rows);
        hidden_rows = 0;
        box.y += shown;
        box.height -= shown;
    }
}

static struct display_text heading_note(const struct hall_screen *screen, enum hall_pane pane)
{
    struct display_text note = {""};
    if (pane == HALL_PANE_CHAT && screen->status->is_muted) {
        text_copy(note.text, sizeof note.text, " you are muted ");
    } else if (pane == HALL_PANE_CHAT && screen->chat_age > 0) {
        text_format(note.text, sizeof note.text, " %d newer ", screen->chat_age);
    } else if (pane == HALL_PANE_CHAT) {
        text_format(note.text, sizeof note.text, " %s to talk ",
                    keymap_label(&hall_keymap, screen->settings, HALL_KEY_CHAT).text);
    } else if ((pane == HALL_PANE_PEOPLE || pane == HALL_PANE_ROOMS) &&
               screen->lists[pane].count > 0) {
        text_format(note.text, sizeof note.text, " %d ", screen->lists[pane].count);
    }
    return note;
}

static void draw_heading(const struct hall_screen *screen, enum hall_pane pane,
                         struct canvas *canvas, struct box row)
{
    bool has_keys = pane == (screen->is_typing ? HALL_PANE_CHAT : screen->pane);
    struct pen title = BOLD(has_keys ? COLOUR_GOLD : COLOUR_TAN);
    title.style |= has_keys && pane == HALL_PANE_CHAT ? PEN_REVERSE : 0;
    canvas_fill(canvas, row, canvas->utf8 ? RULE_CHARACTER : '-',
                INK(has_keys ? COLOUR_GOLD : COLOUR_GREY));
    canvas_printf(canvas, row.x + 1, row.y, title, " %s ", panes[pane].title);
    canvas_text_right(canvas, row.x + row.width - 1, row.y, INK(COLOUR_SILVER),
                      heading_note(screen, pane).text);
    if (has_keys) {
        canvas_set_cursor(canvas, row.x + MARGIN_COLUMNS, row.y);
    }
}

void hall_pane_draw(struct hall_screen *screen, enum hall_pane pane, struct canvas *canvas,
                    struct box box)
{
    draw_heading(screen, pane, canvas, (struct box){box.x, box.y, box.width, 1});
    struct box body = {box.x, box.y + 1, box.width, box.height - 1};
    struct box text = {body.x + MARGIN_COLUMNS, body.y, body.width - MARGIN_COLUMNS - 1,
                       body.height};
    const struct hall_status *status = screen->status;
    screen->lists[pane].box = body;
    int32_t count = screen->lists[pane].count;
    if (pane == HALL_PANE_CHAT && status->chat.total > 0) {
        draw_chat(screen, canvas, text);
    } else if (count > 0) {
        draw_rows(screen, pane, canvas, body);
    } else if (pane == HALL_PANE_BEST ? screen->best->kind == TABLE_TODAY : status->has_lists) {
        canvas_paragraph(canvas, text, FAINT, panes[pane].when_empty);
    }
    if (pane == HALL_PANE_PEOPLE && count > 0 && status->state == HALL_OPEN) {
        draw_spare_rows(screen, canvas,
                        (struct box){body.x, body.y + count, body.width, body.height - count});
    }
}

struct pen hall_foot_pen(const struct canvas *canvas)
{
    return PEN(COLOUR_WHITE, COLOUR_BAR, canvas->colours > 0 ? 0 : PEN_REVERSE);
}

static const char *explain_person(const struct hall_screen *screen,
                                  const struct hall_person *person, struct sheet *sheet)
{
    static const char *const kinds[PERSON_KIND_COUNT] = {
        [PERSON_VISITOR] = " (a visitor)", [PERSON_GUEST] = " (a guest)", [PERSON_MEMBER] = ""};
    sheet_put(sheet, hall_foot_pen(sheet->canvas), "%s%s: %s.", person->name, kinds[person->kind],
              person->activity);
    bool has_game = person->can_be_watched || person->room[0] != '\0';
    return has_game && !is_me(screen, person->name) ? "watch" : NULL;
}

static const char *explain_room(const struct hall_screen *screen, const struct room_listing *room,
                                struct sheet *sheet)
{
    struct pen pen = hall_foot_pen(sheet->canvas);
    char kind[ROOM_KIND_BYTES];
    room_describe(room, kind);
    kind[0] = text_upper(kind[0]);
    sheet_put(sheet, pen, "%s", kind);
    const char *separator = ": ";
    for (int32_t i = 0; i < screen->status->person_count; i++) {
        const struct hall_person *person = &screen->status->people[i];
        if (person->where == WHERE_SEATED && strcmp(person->room, room->name) == 0) {
            sheet_put(sheet, pen, "%s%s", separator, person->name);
            separator = ", ";
        }
    }
    if (room->bot_count > 0) {
        sheet_put(sheet, pen, "%s%d bot%s", separator, room->bot_count, plural(room->bot_count));
    }
    if (room->spectator_count > 0) {
        sheet_put(sheet, pen, "; %d watching", room->spectator_count);
    }
    sheet_put(sheet, pen, ".");
    bool is_own = screen->had_match && strcmp(room->name, screen->status->match.name) == 0;
    return is_own ? "return" : hall_room_free_seats(room) > 0 ? "join" : "watch";
}

static const char *explain_play(const struct hall_screen *screen, enum hall_key key,
                                struct sheet *sheet)
{
    sheet_put(sheet, hall_foot_pen(sheet->canvas), "%s", ways_to_play[key].help);
    if (key == HALL_KEY_RETURN) {
        char kind[ROOM_KIND_BYTES];
        room_describe(&screen->status->match, kind);
        sheet_put(sheet, hall_foot_pen(sheet->canvas), " %s (%s).", screen->status->match.name,
                  kind);
    }
    return key == HALL_KEY_RETURN ? "return" : is_quick(key) ? "play" : "choose";
}

const char *hall_pane_explain(const struct hall_screen *screen, struct sheet *sheet)
{
    int32_t row = screen->lists[screen->pane].selected;
    switch (screen->pane) {
    case HALL_PANE_PLAY:
        return explain_play(screen, hall_screen_play_row(screen, row), sheet);
    case HALL_PANE_PEOPLE:
        return explain_person(screen, hall_screen_person(screen, row), sheet);
    case HALL_PANE_ROOMS:
        return explain_room(screen, hall_screen_room(screen, row), sheet);
    case HALL_PANE_BEST: {
        const struct table_row *score = &screen->best->rows[row];
        sheet_put(sheet, hall_foot_pen(sheet->canvas), "%s reached wave %d in %s.", score->name,
                  score->wave, score->text);
        return "replay";
    }
    default:
        sheet_put(sheet, hall_foot_pen(sheet->canvas),
                  "Everybody in the hall reads it. %s shows older lines.",
                  keymap_label(&list_keymap, screen->settings, LIST_UP).text);
        return "talk";
    }
}
