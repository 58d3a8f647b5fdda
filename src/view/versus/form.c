#include "view/versus/form.h"

#include "base/integer.h"
#include "base/text.h"
#include "view/versus/primer.h"

enum row {
    ROW_HOST,
    ROW_JOIN,
    ROW_NAME,
    ROW_ADDRESS,
    ROW_ROLE,
    ROW_SEATS,
    ROW_BOTS,
    ROW_MODE,
    ROW_DIFFICULTY,
    ROW_REACH,
    ROW_PORT,
    ROW_PASSWORD,
    ROW_COUNT,
};

enum {
    USUAL_SEATS = 4,
    PASSWORD_CHARACTERS = 32,
    PORT_CHARACTERS = 5,
    VALUE_X = 16,
    VALUE_BYTES = 32,
};

static const struct {
    const char *label;
    const char *about;
} rows[ROW_COUNT] = {
    [ROW_HOST] = {"Open the lobby",
                  "The host runs by itself: the match goes on if your terminal closes."},
    [ROW_JOIN] = {"Join", "The host hands over its map and content; only the version must match."},
    [ROW_NAME] = {"Your name", "What the others call you."},
    [ROW_ADDRESS] = {"Address", "HOST:PORT, or [::1]:PORT for IPv6."},
    [ROW_ROLE] = {"Join as", "If every seat is taken, a player watches too."},
    [ROW_SEATS] = {"Seats", "For you, your friends and the bots together."},
    [ROW_BOTS] = {"Bots", "You can also give open seats to bots in the lobby."},
    [ROW_MODE] = {"Mode", "Everyone starts from the same island."},
    [ROW_DIFFICULTY] = {"Difficulty", "Of the neutral waves, which come for everyone alike."},
    [ROW_REACH] = {"Open to", "Traffic is not encrypted: redoubt-protocol(7) shows an SSH tunnel."},
    [ROW_PORT] = {"Port", "0 picks a free one, which the lobby shows."},
    [ROW_PASSWORD] = {"Password", "Leave it empty for none."},
};

static const enum row hosting_rows[] = {ROW_HOST,       ROW_NAME,  ROW_SEATS, ROW_BOTS,    ROW_MODE,
                                        ROW_DIFFICULTY, ROW_REACH, ROW_PORT,  ROW_PASSWORD};
static const enum row joining_rows[] = {ROW_JOIN, ROW_ADDRESS, ROW_NAME, ROW_ROLE, ROW_PASSWORD};

static enum row row_at(const struct match_form *form, int32_t index)
{
    return form->is_hosting ? hosting_rows[index] : joining_rows[index];
}

/* NULL for a row that is not typed in. */
static struct text_field *field_of(struct match_form *form, enum row row)
{
    struct text_field *fields[ROW_COUNT] = {
        [ROW_NAME] = &form->name,
        [ROW_ADDRESS] = &form->address,
        [ROW_PORT] = &form->port,
        [ROW_PASSWORD] = &form->password,
    };
    return fields[row];
}

void match_form_init(struct match_form *form, const char *name, int32_t port)
{
    *form = (struct match_form){
        .name.limit_characters = MAX_NAME_CHARACTERS,
        .password = {.limit_characters = PASSWORD_CHARACTERS, .is_secret = true},
        .address.limit_characters = TEXT_FIELD_MAX_CHARACTERS,
        .port.limit_characters = PORT_CHARACTERS,
        .seats = USUAL_SEATS,
        .mode = MODE_MAZE,
        .difficulty = DIFFICULTY_NORMAL,
    };
    text_field_set(&form->name, name);
    text_format(form->port.text, sizeof form->port.text, "%d", port);
    text_format(form->address.text, sizeof form->address.text, "localhost:%d", port);
}

void match_form_begin(struct match_form *form, bool is_hosting)
{
    form->is_hosting = is_hosting;
    form->page = (struct page){
        .title = is_hosting ? "HOST A MATCH" : "JOIN A MATCH",
        .list = {.count = is_hosting ? COUNT_OF(hosting_rows) : COUNT_OF(joining_rows),
                 .selected = is_hosting ? 0 : 1},
        .is_narrow = true,
        .choose_hint = is_hosting ? "host" : "join",
    };
}

static void change(struct match_form *form, enum row row, int32_t step)
{
    if (row == ROW_ROLE) {
        form->spectates = !form->spectates;
    } else if (row == ROW_REACH) {
        form->is_public = !form->is_public;
    } else if (row == ROW_MODE) {
        form->mode = form->mode == MODE_MAZE ? MODE_TILES : MODE_MAZE;
    } else if (row == ROW_DIFFICULTY) {
        form->difficulty = (enum difficulty)(((int32_t)form->difficulty + step + DIFFICULTY_COUNT) %
                                             DIFFICULTY_COUNT);
    } else if (row == ROW_SEATS) {
        form->seats = int_clamp(form->seats + step, 2, MAX_SEATS);
    } else if (row == ROW_BOTS) {
        form->bots += step;
    }
    form->bots = int_clamp(form->bots, 0, form->seats - 1);
}

enum match_form_outcome match_form_press(struct match_form *form, const struct settings *settings,
                                         struct key key)
{
    struct list *list = &form->page.list;
    struct text_field *field = field_of(form, row_at(form, list->selected));
    form->page.error.text[0] = '\0';
    if (field != NULL && text_field_press(field, key)) {
        return MATCH_FORM_OPEN;
    }
    int32_t action = list_press(list, settings, key);
    bool is_click_on_value = key.code == INPUT_CLICK && list->selected > 0;
    if (action == LIST_LEFT || action == LIST_RIGHT ||
        (action == LIST_CHOOSE && is_click_on_value)) {
        change(form, row_at(form, list->selected), action == LIST_LEFT ? -1 : 1);
        return MATCH_FORM_OPEN;
    }
    return action == LIST_CHOOSE ? MATCH_FORM_ACCEPTED
           : action == LIST_BACK ? MATCH_FORM_CLOSED
                                 : MATCH_FORM_OPEN;
}

/* Empty for a row that has no choices. */
static void describe_choice(const struct match_form *form, enum row row, char text[VALUE_BYTES])
{
    const char *words[ROW_COUNT] = {
        [ROW_ROLE] = form->spectates ? "spectator" : "player",
        [ROW_MODE] = form->mode == MODE_MAZE ? "Maze builder" : "Tile hunter",
        [ROW_DIFFICULTY] = difficulty_names[form->difficulty],
        [ROW_REACH] = form->is_public ? "the network" : "this machine",
    };
    if (row == ROW_SEATS || row == ROW_BOTS) {
        text_format(text, VALUE_BYTES, "%d", row == ROW_SEATS ? form->seats : form->bots);
    } else {
        text_copy(text, VALUE_BYTES, words[row] != NULL ? words[row] : "");
    }
}

static void draw_value(struct match_form *form, int32_t index, struct canvas *canvas)
{
    const struct list *list = &form->page.list;
    struct box box = {list->box.x + VALUE_X, list->box.y + index, list->box.width - VALUE_X - 2, 1};
    const struct glyph *under = canvas_at(canvas, box.x, box.y);
    struct pen pen = under != NULL ? under->pen : INK(COLOUR_DEFAULT);
    bool is_selected = index == list->selected;
    const struct text_field *field = field_of(form, row_at(form, index));
    char choice[VALUE_BYTES];
    describe_choice(form, row_at(form, index), choice);
    if (field != NULL) {
        box.x += 2;
        box.width -= 2;
        text_field_draw(field, canvas, box, pen, is_selected);
    } else if (choice[0] != '\0') {
        canvas_printf(canvas, box.x, box.y, pen, is_selected ? "< %s >" : "  %s", choice);
    }
}

void match_form_draw(struct match_form *form, const struct settings *settings,
                     struct canvas *canvas)
{
    struct page *page = &form->page;
    struct list_item items[ROW_COUNT] = {0};
    for (int32_t i = 0; i < page->list.count; i++) {
        items[i].label = rows[row_at(form, i)].label;
    }
    enum row selected = row_at(form, page->list.selected);
    page->items = items;
    page->help = rows[selected].about;
    page->sideways_hint =
        page->list.selected > 0 && field_of(form, selected) == NULL ? "change" : NULL;
    page_draw(page, settings, canvas);
    page->items = NULL;
    primer_draw_ring(canvas);
    for (int32_t i = 1; i < page->list.count; i++) {
        draw_value(form, i, canvas);
    }
}
