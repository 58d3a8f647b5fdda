#include "view/menu/daily.h"

#include <inttypes.h>

#include "base/calendar.h"
#include "base/integer.h"
#include "base/text.h"
#include "core/state/board.h"
#include "view/common/daily_result.h"
#include "view/common/display_text.h"
#include "view/common/map_thumbnail.h"
#include "view/widgets/sheet.h"

enum {
    WEEK_DAYS = 7,
    DAY_COLUMNS = 11,
    WEEK_Y = 1,
    TEXT_X = 3,
    TEXT_Y = 4,
    TEXT_COLUMNS = 45,
    TEXT_ROWS = 11,
    MAP_X = 49,
    MAP_COLUMNS = 30,
    MAP_ROWS = 10,
    LIST_Y = 16,
    LIST_ROWS = 5,
};

enum {
    ROW_PLAY,
    ROW_SHARE,
};

/* NULL if the day has no scored attempt. */
static const struct day_record *attempt_of(const struct daily_facts *facts, int32_t day)
{
    return career_find_day(facts->career, (int32_t)calendar_digits(day));
}

static bool is_won(const struct summary *game)
{
    return text_same(game->outcome, outcome_names[OUTCOME_WON]);
}

static const char *play_label(const struct daily_facts *facts, const char **help)
{
    const struct day_record *attempt = attempt_of(facts, facts->day);
    if (facts->save != NULL) {
        *help = "Go on from the very tick at which you left.";
        return "Go on with your scored attempt";
    }
    if (facts->career->is_unknown) {
        *help = "No result can be kept here, so no attempt is scored.";
    } else if (attempt != NULL && !attempt->is_finished) {
        *help = "Your scored attempt was begun, and its save is gone.";
    } else if (attempt != NULL) {
        *help = "You have had your scored attempt. Practice is not scored.";
    } else if (facts->day != facts->today) {
        *help = "This day has passed, so the game is not scored.";
    } else {
        *help = "You have one scored attempt, which begins with your first move.";
        return "Play today's game";
    }
    return "Play it as practice";
}

static void describe_result(const struct summary *game, char out[DAILY_ROW_BYTES])
{
    struct display_text end;
    if (is_won(game)) {
        text_format(end.text, sizeof end.text, "won with %s",
                    display_resource(LIVES, game->lives).text);
    } else {
        text_format(end.text, sizeof end.text, "lost at wave %" PRId32, game->wave);
    }
    text_format(out, DAILY_ROW_BYTES, "%s%s %7" PRId32, game->hinted ? "hinted, " : "", end.text,
                game->score);
}

void daily_page_show(struct daily_page *daily, const struct daily_facts *facts)
{
    daily->facts = *facts;
    const struct day_record *attempt = attempt_of(facts, facts->day);
    bool can_share = attempt != NULL && daily_result_exists(&attempt->result);
    int32_t score_count = facts->table != NULL ? int_min(facts->table->count, DAILY_MAX_SCORES) : 0;
    daily->action_count = can_share ? ROW_SHARE + 1 : ROW_PLAY + 1;
    daily->page = (struct page){.items = daily->items,
                                .list = {.count = daily->action_count + score_count},
                                .choose_hint = "choose"};
    for (int32_t row = 0; row < daily->page.list.count; row++) {
        daily->details[row][0] = '\0';
        daily->items[row] = (struct list_item){daily->labels[row], daily->details[row], false};
    }
    daily->items[ROW_PLAY].label = play_label(facts, &daily->page.help);
    if (facts->save != NULL) {
        text_format(daily->details[ROW_PLAY], DAILY_ROW_BYTES, "wave %" PRId32, facts->save->wave);
    }
    if (can_share) {
        daily->items[ROW_SHARE].label = "Share your result";
        describe_result(&attempt->result, daily->details[ROW_SHARE]);
    }
    for (int32_t i = 0; i < score_count; i++) {
        const struct summary *score = &facts->table->scores[i];
        const struct score_entry *entry = &facts->table->entries[i];
        bool is_named = entry->name[0] != '\0';
        int32_t row = daily->action_count + i;
        text_format(daily->labels[row], DAILY_ROW_BYTES, "%" PRId32 ". %s%s", entry->place,
                    is_named ? entry->name : "You", is_named && entry->is_own ? " (you)" : "");
        describe_result(score, daily->details[row]);
    }
}

const struct score_entry *daily_page_selected(const struct daily_page *daily)
{
    return &daily->facts.table->entries[daily->page.list.selected - daily->action_count];
}

static enum daily_request choose(struct daily_page *daily)
{
    int32_t row = daily->page.list.selected;
    if (row >= daily->action_count) {
        return DAILY_REQUEST_WATCH;
    }
    daily->is_sharing = row == ROW_SHARE;
    return row == ROW_PLAY ? DAILY_REQUEST_PLAY : DAILY_REQUEST_NONE;
}

enum daily_request daily_page_press(struct daily_page *daily, const struct settings *settings,
                                    struct key key)
{
    if (daily->is_sharing) {
        daily->is_sharing = key_is_pointing(key.code);
        return DAILY_REQUEST_NONE;
    }
    struct daily_facts *facts = &daily->facts;
    int32_t action = page_press(&daily->page, settings, key);
    if (action == LIST_LEFT || action == LIST_RIGHT) {
        facts->day = int_clamp(facts->day + (action == LIST_RIGHT ? 1 : -1), 0, facts->today);
        return DAILY_REQUEST_DAY;
    }
    return action == LIST_CHOOSE ? choose(daily)
           : action == LIST_BACK ? DAILY_REQUEST_LEAVE
                                 : DAILY_REQUEST_NONE;
}

static void draw_day(const struct daily_facts *facts, int32_t day, struct canvas *canvas,
                     struct box box)
{
    const struct day_record *attempt = attempt_of(facts, day);
    bool is_shown = day == facts->day;
    struct display_text name;
    text_format(name.text, sizeof name.text, is_shown ? "[%.3s %d]" : "%.3s %d",
                calendar_weekday(day), (int)(calendar_digits(day) % 100));
    canvas_text_centred(canvas, box, 0,
                        is_shown ? PEN(COLOUR_GOLD, COLOUR_DEFAULT, PEN_REVERSE) : PLAIN,
                        name.text);
    if (attempt == NULL) {
        canvas_text_centred(canvas, box, 1, day == facts->today ? BOLD(COLOUR_WHITE) : FAINT,
                            day == facts->today ? "today" : "-");
    } else if (!attempt->is_finished) {
        canvas_text_centred(canvas, box, 1, INK(COLOUR_SKY), "begun");
    } else if (is_won(&attempt->result)) {
        canvas_text_centred(canvas, box, 1, BOLD(COLOUR_GOLD), "* won *");
    } else {
        text_format(name.text, sizeof name.text, "wave %" PRId32, attempt->result.wave);
        canvas_text_centred(canvas, box, 1, INK(COLOUR_CORAL), name.text);
    }
}

/* Weeks are counted back from today, which is the last day of the first. */
static void draw_week(const struct daily_facts *facts, struct canvas *canvas, struct box area)
{
    int32_t last = facts->today - (facts->today - facts->day) / WEEK_DAYS * WEEK_DAYS;
    for (int32_t i = 0; i < WEEK_DAYS; i++) {
        int32_t day = last - (WEEK_DAYS - 1) + i;
        if (day >= 0) {
            draw_day(facts, day, canvas,
                     (struct box){area.x + 1 + i * DAY_COLUMNS, area.y + WEEK_Y, DAY_COLUMNS, 2});
        }
    }
}

static void write_label(struct sheet *sheet, enum colour colour, const struct label *label)
{
    sheet_put(sheet, BOLD(colour), "%s  ", label->name);
    sheet_paragraph(sheet, PLAIN, label->about);
    sheet_end(sheet);
}

static void draw_game(const struct daily_facts *facts, struct canvas *canvas, struct box area)
{
    const struct content *content = facts->content;
    struct ruleset ruleset = ruleset_resolve(facts->setup, content);
    struct sheet sheet = {.canvas = canvas,
                          .box = {area.x + TEXT_X, area.y + TEXT_Y, TEXT_COLUMNS, TEXT_ROWS}};
    if (ruleset.commander != NONE) {
        write_label(&sheet, COLOUR_SKY, &content->commanders[ruleset.commander].label);
    }
    for (int32_t i = 0; i < ruleset.twist_count; i++) {
        const struct twist *twist = &content->twists[ruleset.twists[i]];
        write_label(&sheet, twist->side == TWIST_ENEMY ? COLOUR_CORAL : COLOUR_GOLD, &twist->label);
    }
    struct box map = {area.x + MAP_X, area.y + TEXT_Y, MAP_COLUMNS, MAP_ROWS};
    if (facts->setup->map.letters != NULL) {
        map_thumbnail_draw(&facts->setup->map, canvas, map);
    }
    struct display_text place;
    text_format(place.text, sizeof place.text, "%s%s%s", mode_kinds[facts->setup->mode].title,
                ruleset.island != NONE ? ", " : "",
                ruleset.island != NONE ? content->islands[ruleset.island].label.name : "");
    canvas_text_centred(canvas, map, map.height, INK(COLOUR_SKY), place.text);
}

static void draw_bar(const struct daily_facts *facts, struct canvas *canvas, struct box area)
{
    struct display_text title;
    struct display_text streak;
    text_format(title.text, sizeof title.text, "The daily of %s %s (UTC)",
                calendar_weekday(facts->day), calendar_text(facts->day).text);
    text_format(streak.text, sizeof streak.text, "Streak %" PRId32 ", longest %" PRId64,
                career_streak(facts->career, (int32_t)calendar_digits(facts->today)),
                facts->career->figures[FIGURE_LONGEST_STREAK]);
    page_draw_bar(canvas, area, title.text, streak.text);
}

static void draw_result(const struct daily_facts *facts, bool has_mouse, struct canvas *canvas)
{
    const struct day_record *attempt = attempt_of(facts, facts->day);
    struct buffer lines = {0};
    daily_result_write(&attempt->result, facts->setup, facts->content,
                       career_streak(facts->career, attempt->day), &lines);
    daily_result_draw(buffer_text(&lines), has_mouse, canvas);
    buffer_free(&lines);
}

void daily_page_draw(struct daily_page *daily, const struct settings *settings,
                     struct canvas *canvas)
{
    const struct daily_facts *facts = &daily->facts;
    struct page *page = &daily->page;
    if (daily->is_sharing) {
        draw_result(facts, settings->mouse, canvas);
        return;
    }
    struct box area = page_area(canvas);
    struct box list = {area.x + 1, area.y + LIST_Y, area.width - 2, LIST_ROWS};
    draw_bar(facts, canvas, area);
    draw_week(facts, canvas, area);
    draw_game(facts, canvas, area);
    list_draw(&page->list, canvas, list, page->items);
    if (page->list.selected == ROW_PLAY) {
        play_label(facts, &page->help);
    } else {
        page->help = page->list.selected < daily->action_count
                         ? "Three lines to paste to friends, with the command that plays this game."
                         : "The day's table. Choose a game to watch it.";
    }
    page_draw_foot(page, settings, canvas, list);
    static const struct key_hint days[] = {{LIST_LEFT, "earlier"}, {LIST_RIGHT, "later"}};
    keymap_draw_hints(&list_keymap, settings, canvas,
                      (struct point){area.x + MAP_X, area.y + area.height - 1}, days,
                      COUNT_OF(days) - (facts->day == facts->today));
}
