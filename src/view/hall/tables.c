#include "view/hall/tables.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/server/rating.h"
#include "view/menu/games.h"

enum {
    NAME_COLUMNS = 16,
    MARGIN_COLUMNS = 3,
    CHOICES_ROW = 1,
};

enum tables_action {
    TABLES_COMMANDER,
    TABLES_RANK,
    TABLES_OWN_ROW,
};

static const struct binding bindings[] = {
    [TABLES_COMMANDER] = {"commander", {'c'}, "show one commander's scores", ACTS_ONCE},
    [TABLES_RANK] = {"rank", {'r'}, "show one rank's scores", ACTS_ONCE},
    [TABLES_OWN_ROW] = {"own_row", {'y'}, "go to your own row", ACTS_ONCE},
};

const struct keymap tables_keymap = {"tables", "Tables of scores", bindings, COUNT_OF(bindings)};

static const struct {
    enum table_kind kind;
    const char *name;
    const char *when_empty;
} tabs[] = {
    {TABLE_INDEX, "Scores", "No score here yet. The first place is free."},
    {TABLE_TODAY, "Today", "Nobody has finished a game today. The first place is free."},
    {TABLE_PVP_RATINGS, "PvP", "No ratings yet. Members earn one in a match with no bot."},
    {TABLE_TEAM_RATINGS, "Teams", "No ratings yet. Members earn one in a team match with no bot."},
    {TABLE_MATCHES, "Matches", "No match has been finished here yet."},
    {TABLE_OWN_MATCHES, "Mine", "You have finished no match here as a member."},
};

/* A table of scores belongs to the first. */
static int32_t tab_of(enum table_kind kind)
{
    int32_t tab = COUNT_OF(tabs) - 1;
    while (tab > 0 && tabs[tab].kind != kind) {
        tab--;
    }
    return tab;
}

static bool is_ratings(enum table_kind kind)
{
    return kind == TABLE_PVP_RATINGS || kind == TABLE_TEAM_RATINGS;
}

static bool is_matches(enum table_kind kind)
{
    return kind == TABLE_MATCHES || kind == TABLE_OWN_MATCHES;
}

static const struct table_page *page_of(const struct tables_page *view)
{
    return view->query.kind == TABLE_INDEX ? &view->index : &view->shown;
}

/* The row of the index for the table of that number, or NONE. */
static int32_t find_table(const struct tables_page *view, int64_t number)
{
    int32_t row = view->index.count - 1;
    while (row >= 0 && view->index.rows[row].number != number) {
        row--;
    }
    return row;
}

/* Of a page on which the player has a place; otherwise NONE. */
static int32_t find_own_row(const struct tables_page *view)
{
    bool has_places = view->query.kind != TABLE_INDEX && !is_matches(view->query.kind);
    for (int32_t row = 0; has_places && row < view->list.count; row++) {
        if (view->shown.rows[row].is_own) {
            return row;
        }
    }
    return NONE;
}

void tables_page_free(struct tables_page *view)
{
    table_page_free(&view->shown);
    table_page_free(&view->index);
}

void tables_page_show(struct tables_page *view, struct table_page *page)
{
    bool is_index = view->query.kind == TABLE_INDEX;
    struct table_page *kept = is_index ? &view->index : &view->shown;
    table_page_free(kept);
    *kept = *page;
    *page = (struct table_page){0};
    view->has_page = true;
    view->error = kept->refusal;
    view->list = (struct list){.count = kept->count, .keeps_details = true};
    if (is_index) {
        view->list.selected = int_max(find_table(view, view->query.number), 0);
    }
}

static enum tables_request ask(struct tables_page *view, struct table_query query)
{
    view->has_shown_index |= view->query.kind != TABLE_SCORES;
    view->query = query;
    view->has_page = false;
    view->list = (struct list){0};
    return TABLES_REQUEST_PAGE;
}

static enum tables_request open_table(struct tables_page *view, int32_t row)
{
    return ask(view,
               (struct table_query){.kind = TABLE_SCORES, .number = view->index.rows[row].number});
}

static enum tables_request go_sideways(struct tables_page *view, int32_t step)
{
    if (view->query.kind != TABLE_SCORES) {
        int32_t tab = list_cycle(tab_of(view->query.kind), step, COUNT_OF(tabs));
        return ask(view, (struct table_query){.kind = tabs[tab].kind});
    }
    int32_t row = find_table(view, view->query.number);
    return row != NONE && view->index.count > 1
               ? open_table(view, list_cycle(row, step, view->index.count))
               : TABLES_REQUEST_NONE;
}

/* Each goes through the values that have a score, and then back to any. */
static enum tables_request next_commander(struct tables_page *view)
{
    const struct table_page *page = &view->shown;
    struct table_query query = view->query;
    int32_t next = 0;
    while (next < page->commander_count && strcmp(page->commanders[next], query.commander) <= 0) {
        next++;
    }
    text_copy(query.commander, sizeof query.commander,
              next < page->commander_count ? page->commanders[next] : "");
    return ask(view, query);
}

static enum tables_request next_rank(struct tables_page *view)
{
    struct table_query query = view->query;
    int32_t rank = query.has_rank ? query.rank + 1 : 0;
    while (rank < TABLE_MAX_RANKS && (view->shown.ranks >> rank & 1) == 0) {
        rank++;
    }
    query.has_rank = rank < TABLE_MAX_RANKS;
    query.rank = query.has_rank ? rank : 0;
    return ask(view, query);
}

struct focus tables_page_focus(void)
{
    return (struct focus){.keymaps = {&list_keymap, &tables_keymap}};
}

static enum tables_request press_own_key(struct tables_page *view, int32_t action)
{
    bool has_choices = view->query.kind == TABLE_SCORES;
    if (action == TABLES_OWN_ROW && find_own_row(view) != NONE) {
        view->list.selected = find_own_row(view);
    }
    return has_choices && action == TABLES_COMMANDER ? next_commander(view)
           : has_choices && action == TABLES_RANK    ? next_rank(view)
                                                     : TABLES_REQUEST_NONE;
}

enum tables_request tables_page_press(struct tables_page *view, const struct settings *settings,
                                      struct key key)
{
    enum table_kind kind = view->query.kind;
    view->error.text[0] = '\0';
    int32_t action = list_press(&view->list, settings, key);
    switch (action) {
    case LIST_LEFT:
    case LIST_RIGHT:
        return go_sideways(view, action == LIST_LEFT ? -1 : 1);
    case LIST_CHOOSE:
        return kind == TABLE_INDEX ? open_table(view, view->list.selected)
               : is_ratings(kind)  ? TABLES_REQUEST_NONE
                                   : TABLES_REQUEST_REPLAY;
    case LIST_BACK:
        return kind == TABLE_SCORES && view->has_shown_index
                   ? ask(view,
                         (struct table_query){.kind = TABLE_INDEX, .number = view->query.number})
                   : TABLES_REQUEST_LEAVE;
    case KEYMAP_NO_ACTION:
        return press_own_key(view, keymap_action(&tables_keymap, settings, key.code));
    default:
        return TABLES_REQUEST_NONE;
    }
}

struct table_query tables_page_replay(const struct tables_page *view)
{
    return (struct table_query){.kind = is_matches(view->query.kind) ? TABLE_MATCH_REPLAY
                                                                     : TABLE_SCORE_REPLAY,
                                .number = view->shown.rows[view->list.selected].number};
}

static bool has_own_rating(const struct table_page *page)
{
    for (int32_t i = 0; i < page->count; i++) {
        if (page->rows[i].is_own && page->rows[i].is_rated) {
            return true;
        }
    }
    return false;
}

struct list_item tables_heading(const struct table_page *page)
{
    bool has_names = page->count > 0 && page->rows[0].name[0] != '\0';
    if (page->kind == TABLE_INDEX) {
        return (struct list_item){"Table", has_names ? "Best score            You" : "Best score",
                                  false};
    }
    if (is_matches(page->kind)) {
        return (struct list_item){.label = "Played  Match",
                                  .detail = has_own_rating(page) ? "Your rating" : NULL};
    }
    if (is_ratings(page->kind)) {
        return (struct list_item){.label =
                                      "  Place  Player            Rating    +/-  Matches   Won"};
    }
    return (struct list_item){
        .label = page->kind == TABLE_TODAY ? "  Place  Player              Score  End  Wave  Table"
                 : has_names               ? "  Place  Player              Score  End  Wave  Game"
                                           : "  Place  Played              Score  End  Wave  Game"};
}

struct table_row_text tables_describe_table(const struct table_row *row)
{
    struct table_row_text text = {0};
    struct display_text place = {"-"};
    if (row->place > 0) {
        text_format(place.text, sizeof place.text, "%" PRId32 " of %" PRId32, row->place,
                    row->player_count);
    }
    text_copy(text.label, sizeof text.label, row->text);
    if (row->name[0] != '\0') {
        text_format(text.detail, sizeof text.detail, "%s %7" PRId32 " %14s", row->name, row->score,
                    place.text);
    } else {
        text_format(text.detail, sizeof text.detail, "%" PRId32, row->score);
    }
    text_copy(text.help, sizeof text.help,
              row->has_other_rules
                  ? "These were played by the rules of another release, and so stand apart."
                  : "A game ranks if you play all of it, with no hint, mod or map of your own.");
    return text;
}

/* A name of wide characters is cut, so that the columns after it stay in line. */
static void write_place(const struct table_row *row, const char *name, const struct canvas *canvas,
                        struct buffer *out)
{
    struct display_text cut;
    size_t bytes = sizeof cut.text;
    do {
        text_sanitize(cut.text, bytes--, name);
    } while (canvas_measure(canvas, cut.text) > NAME_COLUMNS);
    buffer_printf(out, "%7" PRId32 "%c %s%*s", row->place, row->is_own ? '*' : ' ', cut.text,
                  NAME_COLUMNS - canvas_measure(canvas, cut.text), "");
}

static void describe_score(const struct tables_page *view, const struct table_row *row,
                           const struct canvas *canvas, struct table_row_text *text)
{
    struct buffer label = {0};
    struct display_text date = view->date_of(row->played_seconds);
    bool is_mixed = view->query.kind == TABLE_TODAY;
    write_place(row, row->name[0] != '\0' ? row->name : date.text, canvas, &label);
    text_format(text->label, sizeof text->label, "%s %8" PRId32 "  %-4s %4" PRId32 "  %s%s",
                buffer_text(&label), row->score, row->outcome, row->wave,
                is_mixed ? row->text : row->difficulty,
                is_mixed ? "" : games_describe_run(row->commander, row->rank, " ").text);
    text_format(text->help, sizeof text->help,
                "Seed %" PRIu64 "%s, played %s. Lives left: %" PRId32 ".", row->seed,
                games_describe_run(row->commander, row->rank, " at rank ").text, date.text,
                row->lives);
    buffer_free(&label);
}

static void describe_rating(const struct tables_page *view, const struct table_row *row,
                            const struct canvas *canvas, struct table_row_text *text)
{
    struct buffer label = {0};
    write_place(row, row->name, canvas, &label);
    text_format(text->label, sizeof text->label,
                "%s %7" PRId32 "%c %5" PRId32 " %8" PRId32 " %5" PRId32, buffer_text(&label),
                row->score, row->is_provisional ? '?' : ' ', row->deviation, row->match_count,
                row->win_count);
    text_copy(text->detail, sizeof text->detail, row->is_provisional ? "provisional" : "");
    text_format(text->help, sizeof text->help, "Last played %s. ",
                view->date_of(row->played_seconds).text);
    size_t length = strlen(text->help);
    if (row->is_provisional) {
        text_format(text->help + length, sizeof text->help - length,
                    "A rating is provisional, and listed after the others, until it rests on %d "
                    "matches and %d different rivals.",
                    RATING_ESTABLISHED_MATCHES, RATING_ESTABLISHED_RIVALS);
    }
    buffer_free(&label);
}

static void describe_match(const struct tables_page *view, const struct table_row *row,
                           struct table_row_text *text)
{
    struct display_text date = view->date_of(row->played_seconds);
    int month_at = (int)strlen("2031-");
    text_format(text->label, sizeof text->label, "%.5s %c %s", date.text + month_at,
                row->is_own && view->query.kind == TABLE_MATCHES ? '*' : ' ', row->text);
    if (row->is_rated && row->is_own) {
        text_format(text->detail, sizeof text->detail, " %" PRId32 " %+4" PRId32, row->score,
                    row->rating_change);
    } else {
        text_copy(text->detail, sizeof text->detail, row->is_rated ? " rated" : " unrated");
    }
    text_format(text->help, sizeof text->help, "%s, at wave %" PRId32 ": %s.", date.text, row->wave,
                row->text);
}

static struct table_row_text describe_row(const struct tables_page *view, int32_t index,
                                          const struct canvas *canvas)
{
    const struct table_row *row = &page_of(view)->rows[index];
    struct table_row_text text = {0};
    if (view->query.kind == TABLE_INDEX) {
        text = tables_describe_table(row);
    } else if (is_ratings(view->query.kind)) {
        describe_rating(view, row, canvas, &text);
    } else if (is_matches(view->query.kind)) {
        describe_match(view, row, &text);
    } else {
        describe_score(view, row, canvas, &text);
    }
    return text;
}

static void write_subtitle(const struct tables_page *view, struct buffer *out)
{
    if (view->query.kind == TABLE_SCORES) {
        int32_t row = find_table(view, view->query.number);
        buffer_append_text(out, row != NONE ? view->index.rows[row].text : view->shown.title);
        return;
    }
    for (int32_t tab = 0; !table_kind_is_replay(view->query.kind) && tab < COUNT_OF(tabs); tab++) {
        bool is_shown = tab == tab_of(view->query.kind);
        buffer_printf(out, " %c%s%c", is_shown ? '[' : ' ', tabs[tab].name, is_shown ? ']' : ' ');
    }
}

/* The row under the title bar: what the page shows, and where the player stands on it. */
static void draw_choices(const struct tables_page *view, const struct settings *settings,
                         struct canvas *canvas)
{
    const struct table_query *query = &view->query;
    struct box area = page_area(canvas);
    struct point at = {area.x + MARGIN_COLUMNS, area.y + CHOICES_ROW};
    int32_t own_row = find_own_row(view);
    if (query->kind == TABLE_SCORES) {
        struct display_text rank = {"any rank"};
        if (query->has_rank) {
            text_format(rank.text, sizeof rank.text, "rank %" PRId32, query->rank);
        }
        const struct key_hint hints[] = {
            {TABLES_COMMANDER, query->commander[0] != '\0' ? query->commander : "any commander"},
            {TABLES_RANK, rank.text}};
        keymap_draw_hints(&tables_keymap, settings, canvas, at, hints, COUNT_OF(hints));
    } else if (view->has_page && (query->kind == TABLE_TODAY || is_ratings(query->kind))) {
        canvas_text(canvas, at.x, at.y, INK(COLOUR_SILVER), view->shown.title);
    }
    if (own_row != NONE) {
        struct display_text place;
        text_format(place.text, sizeof place.text, "your place: %" PRId32 " of %" PRId32,
                    view->shown.rows[own_row].place, view->shown.total);
        struct key_label key = keymap_label(&tables_keymap, settings, TABLES_OWN_ROW);
        at.x = area.x + area.width - MARGIN_COLUMNS - canvas_measure(canvas, place.text) -
               canvas_measure(canvas, key.text) - 1;
        keymap_draw_hints(&tables_keymap, settings, canvas, at,
                          &(struct key_hint){TABLES_OWN_ROW, place.text}, 1);
    }
}

static void colour_own_rows(const struct tables_page *view, struct canvas *canvas)
{
    const struct list *list = &view->list;
    enum table_kind kind = view->query.kind;
    int32_t end = int_min(list->count, list->top + list->box.height);
    for (int32_t i = list->top; kind != TABLE_OWN_MATCHES && i < end; i++) {
        bool is_marked = page_of(view)->rows[i].is_own && i != list->selected;
        for (int32_t x = 1; is_marked && x < list->box.width - 1; x++) {
            struct glyph *glyph = canvas_at(canvas, list->box.x + x, list->box.y + i - list->top);
            if (glyph != NULL) {
                glyph->pen = BOLD(COLOUR_SKY);
            }
        }
    }
}

static struct page frame_page(const struct tables_page *view)
{
    enum table_kind kind = view->query.kind;
    int32_t tab = tab_of(kind);
    struct page page = {.title = "TABLES",
                        .heading = tables_heading(page_of(view)),
                        .list = view->list,
                        .error = view->error,
                        .sideways_hint = tabs[(tab + 1) % COUNT_OF(tabs)].name,
                        .choose_hint = kind == TABLE_INDEX ? "open"
                                       : is_ratings(kind)  ? NULL
                                                           : "watch"};
    if (view->has_page && page_of(view)->refusal.text[0] == '\0') {
        page.when_empty = tabs[tab].when_empty;
    }
    if (kind == TABLE_SCORES || table_kind_is_replay(kind)) {
        page.title = "SCORES";
        page.sideways_hint = view->index.count > 1 ? "next table" : NULL;
    }
    return page;
}

void tables_page_draw(struct tables_page *view, const struct settings *settings,
                      struct canvas *canvas)
{
    struct page page = frame_page(view);
    struct buffer subtitle = {0};
    struct table_row_text *texts;
    struct list_item *items;
    MEMORY_NEW(texts, page.list.count);
    MEMORY_NEW(items, page.list.count);
    for (int32_t i = 0; i < page.list.count; i++) {
        texts[i] = describe_row(view, i, canvas);
        items[i] = (struct list_item){texts[i].label, texts[i].detail, false};
    }
    write_subtitle(view, &subtitle);
    page.subtitle = buffer_text(&subtitle);
    page.items = items;
    page.help = view->status != NULL  ? view->status
                : page.list.count > 0 ? texts[page.list.selected].help
                                      : NULL;
    draw_choices(view, settings, canvas);
    page_draw(&page, settings, canvas);
    view->list = page.list;
    colour_own_rows(view, canvas);
    buffer_free(&subtitle);
    free(items);
    free(texts);
}
