#include "view/menu/career_page.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "view/hall/tables.h"

enum {
    TEXT_BYTES = TABLE_TEXT_BYTES,
    MINUTES_PER_HOUR = 60,
    TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND,
    LIST_X = 3,
    LADDER_X = 17,
    FIGURES_Y = 14,
    FIGURE_ROWS = 5,
    FIGURE_COLUMNS = 22,
    FIGURE_GAP_COLUMNS = 4,
};

struct career_row {
    char label[TEXT_BYTES];
    char detail[TEXT_BYTES];
    char help[TEXT_BYTES];
    bool is_dimmed;
};

/* In the order of the page: down each of three columns. */
static const struct {
    enum figure figure;
    const char *label;
} figures[FIGURE_COUNT] = {
    {FIGURE_GAMES, "Games"},
    {FIGURE_TICKS, "Game time"},
    {FIGURE_WAVES, "Waves faced"},
    {FIGURE_KILLS, "Enemies slain"},
    {FIGURE_GOLD, "Gold earned"},
    {FIGURE_WINS, "Won"},
    {FIGURE_COMMANDERS, "Commanders won with"},
    {FIGURE_BEST_RANK, "Best rank"},
    {FIGURE_BEST_SCORE, "Best score"},
    {FIGURE_FURTHEST_WAVE, "Furthest wave"},
    {FIGURE_LEVELS, "Levels won"},
    {FIGURE_PUZZLES, "Puzzles solved"},
    {FIGURE_MEDALS, "Medals"},
    {FIGURE_DAILIES, "Dailies"},
    {FIGURE_LONGEST_STREAK, "Longest streak"},
};

struct display_text career_page_how_to_open(const struct career *career,
                                            const struct content *content, int32_t commander)
{
    struct display_text how;
    int64_t wins = commander - career->figures[FIGURE_WINS];
    text_format(how.text, sizeof how.text,
                "Locked. Win a campaign level as the %s, or %" PRId64 " more full game%s.",
                content->commanders[commander].label.name, wins, plural(wins));
    return how;
}

static bool is_open(const struct career_page *view, const struct settings *settings,
                    int32_t commander)
{
    return career_opens_all(view->career, settings) ||
           career_opens_commander(view->career, view->content, commander);
}

static void write_commander(const struct career_page *view, const struct settings *settings,
                            int32_t index, struct career_row *row)
{
    const struct label *label = &view->content->commanders[index].label;
    int32_t best = career_best_rank(view->career, label->id);
    row->is_dimmed = !is_open(view, settings, index);
    text_copy(row->label, TEXT_BYTES, label->name);
    if (best != NONE) {
        text_format(row->detail, TEXT_BYTES, "rank %" PRId32, best);
    } else {
        text_copy(row->detail, TEXT_BYTES, row->is_dimmed ? "locked" : "none yet");
    }
    text_copy(row->help, TEXT_BYTES,
              row->is_dimmed ? career_page_how_to_open(view->career, view->content, index).text
                             : label->about);
}

static void write_achievement(const struct career_page *view, const struct settings *settings,
                              int32_t index, struct career_row *row)
{
    (void)settings;
    const struct achievement *achievement = &view->achievements->items[index];
    bool is_earned = career_has_achievement(view->career, achievement);
    row->is_dimmed = !is_earned;
    text_format(row->label, TEXT_BYTES, "[%c] %-16s %s", is_earned ? '*' : ' ',
                achievement->label.name, achievement->label.about);
    if (is_earned) {
        text_copy(row->help, TEXT_BYTES, "Earned.");
    } else if (achievement->expectation != NULL) {
        text_copy(row->help, TEXT_BYTES,
                  "In one full game or daily, with no hint and no mod. Levels do not count.");
    } else {
        int64_t figure = view->career->figures[achievement->figure];
        text_format(row->detail, TEXT_BYTES, "%s/%s", display_amount(figure).text,
                    display_amount(achievement->goal).text);
        text_format(row->help, TEXT_BYTES,
                    "Over all your games: %" PRId64 " of %" PRId64 " so far.", figure,
                    achievement->goal);
    }
}

static void write_table(const struct career_page *view, const struct settings *settings,
                        int32_t index, struct career_row *row)
{
    (void)settings;
    struct table_row_text text = tables_describe_table(&view->tables->rows[index]);
    text_copy(row->label, TEXT_BYTES, text.label);
    text_copy(row->detail, TEXT_BYTES, text.detail);
    text_copy(row->help, TEXT_BYTES, text.help);
}

static const struct {
    const char *name;
    struct page page;
    void (*write)(const struct career_page *view, const struct settings *settings, int32_t index,
                  struct career_row *row);
} tabs[CAREER_TAB_COUNT] = {
    {"Career",
     {.heading = {"Commander     Ranks: # won, o open", "Best win", false}},
     write_commander},
    {"Achievements",
     {.when_empty = "This copy of the game has no achievements."},
     write_achievement},
    {"Scores",
     {.when_empty = "No score here yet. The first place is free.", .choose_hint = "open"},
     write_table},
};

static struct list *list_of(struct career_page *view)
{
    const int32_t counts[CAREER_TAB_COUNT] = {view->content->counts[SECTION_COMMANDERS],
                                              view->achievements->count, view->tables->count};
    view->lists[view->tab].count = counts[view->tab];
    return &view->lists[view->tab];
}

enum career_request career_page_press(struct career_page *view, const struct settings *settings,
                                      struct key key)
{
    int32_t action = list_press(list_of(view), settings, key);
    view->error.text[0] = '\0';
    if (action == LIST_LEFT || action == LIST_RIGHT) {
        view->tab = (enum career_tab)list_cycle((int32_t)view->tab, action == LIST_LEFT ? -1 : 1,
                                                CAREER_TAB_COUNT);
    }
    if (action == LIST_CHOOSE && view->tab == CAREER_TAB_SCORES) {
        return CAREER_REQUEST_TABLE;
    }
    return action == LIST_BACK ? CAREER_REQUEST_LEAVE : CAREER_REQUEST_NONE;
}

const struct table_row *career_page_table(const struct career_page *view)
{
    return &view->tables->rows[view->lists[CAREER_TAB_SCORES].selected];
}

/* A mark for each rank from 0, over the rows that the list has drawn. */
static void draw_ladders(const struct career_page *view, const struct settings *settings,
                         struct canvas *canvas)
{
    const struct list *list = &view->lists[CAREER_TAB_COMMANDERS];
    int32_t top_rank = view->content->counts[SECTION_RANKS];
    for (int32_t i = list->top; i < int_min(list->count, list->top + list->box.height); i++) {
        int32_t won = career_best_rank(view->career, view->content->commanders[i].label.id);
        int32_t open = career_opens_all(view->career, settings) ? top_rank
                       : is_open(view, settings, i)
                           ? career_open_rank(view->career, view->content, i)
                           : NONE;
        for (int32_t rank = 0; rank <= top_rank; rank++) {
            struct glyph *glyph = canvas_at(canvas, page_area(canvas).x + LADDER_X + 2 * rank,
                                            list->box.y + i - list->top);
            if (glyph == NULL) {
                break;
            }
            glyph->character = rank <= won ? '#' : rank <= open ? 'o' : '.';
            if (i != list->selected) {
                glyph->pen = rank <= won ? BOLD(COLOUR_GOLD)
                                         : INK(rank <= open ? COLOUR_WHITE : COLOUR_GREY);
            }
        }
    }
}

static struct display_text display_figure(enum figure figure, int64_t value)
{
    struct display_text text;
    int64_t minutes = value / TICKS_PER_MINUTE;
    if (figure == FIGURE_TICKS) {
        text_format(text.text, sizeof text.text, "%" PRId64 "h %02" PRId64 "m",
                    minutes / MINUTES_PER_HOUR, minutes % MINUTES_PER_HOUR);
    } else {
        text_format(text.text, sizeof text.text, "%" PRId64, value);
    }
    return text;
}

static void draw_figures(const struct career *career, struct canvas *canvas)
{
    static const char *const headings[FIGURE_COUNT / FIGURE_ROWS] = {
        "Lifetime", "Full games (no levels)", "Levels and dailies"};
    struct box area = page_area(canvas);
    for (int32_t i = 0; i < FIGURE_COUNT; i++) {
        int32_t x = area.x + LIST_X + i / FIGURE_ROWS * (FIGURE_COLUMNS + FIGURE_GAP_COLUMNS);
        int32_t y = area.y + FIGURES_Y + 1 + i % FIGURE_ROWS;
        enum figure figure = figures[i].figure;
        if (i % FIGURE_ROWS == 0) {
            canvas_text(canvas, x, y - 1, BOLD(COLOUR_GOLD), headings[i / FIGURE_ROWS]);
        }
        canvas_text(canvas, x, y, INK(COLOUR_DEFAULT), figures[i].label);
        canvas_text_right(canvas, x + FIGURE_COLUMNS, y, INK(COLOUR_SKY),
                          display_figure(figure, career->figures[figure]).text);
    }
}

static struct display_text name_tabs(enum career_tab shown)
{
    struct display_text text;
    struct buffer names = {0};
    for (int32_t tab = 0; tab < CAREER_TAB_COUNT; tab++) {
        bool is_shown = tab == (int32_t)shown;
        buffer_printf(&names, " %c%s%c", is_shown ? '[' : ' ', tabs[tab].name,
                      is_shown ? ']' : ' ');
    }
    text_copy(text.text, sizeof text.text, buffer_text(&names));
    buffer_free(&names);
    return text;
}

void career_page_draw(struct career_page *view, const struct settings *settings,
                      struct canvas *canvas)
{
    struct display_text subtitle = name_tabs(view->tab);
    struct page page = tabs[view->tab].page;
    page.title = "PROGRESS";
    page.subtitle = subtitle.text;
    page.sideways_hint = tabs[(view->tab + 1) % CAREER_TAB_COUNT].name;
    page.list = *list_of(view);
    page.error = view->error;

    struct career_row *rows;
    struct list_item *items;
    int32_t bright_count = 0;
    MEMORY_NEW(rows, page.list.count);
    MEMORY_NEW(items, page.list.count);
    for (int32_t i = 0; i < page.list.count; i++) {
        tabs[view->tab].write(view, settings, i, &rows[i]);
        items[i] = (struct list_item){rows[i].label, rows[i].detail, rows[i].is_dimmed};
        bright_count += !rows[i].is_dimmed;
    }
    page.items = items;
    page.help = page.list.count > 0 ? rows[page.list.selected].help : NULL;

    char heading[TEXT_BYTES];
    if (view->tab == CAREER_TAB_ACHIEVEMENTS) {
        text_format(heading, sizeof heading, "%" PRId32 " of %" PRId32 " earned", bright_count,
                    page.list.count);
        page.heading.label = heading;
    } else if (view->tab == CAREER_TAB_SCORES) {
        page.heading = tables_heading(view->tables);
    } else {
        draw_figures(view->career, canvas);
    }
    page_draw(&page, settings, canvas);
    view->lists[view->tab] = page.list;
    if (view->tab == CAREER_TAB_COMMANDERS) {
        draw_ladders(view, settings, canvas);
    }
    free(items);
    free(rows);
}
