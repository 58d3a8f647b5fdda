/* The third tab: a table with a row for each wave and for each of its groups. */
#include <inttypes.h>

#include "base/text.h"
#include "core/waves/wave_source.h"
#include "view/common/display_text.h"
#include "view/level_editor/tabs.h"

enum {
    NAME_COLUMNS = 26,
    WAVE_COLUMNS = 10,
    BAR_COLUMNS = 16,
    WINDOW_COLUMNS = 50,
    NEW_GROUP_COUNT = 4,
    HP_STEP = 10,
    GOLD_STEP = 5,
    TICK_STEP = 5,
};

/* A group, or with NONE the wave itself. */
struct wave_row {
    int32_t wave; /* an index */
    int32_t group;
};

static int32_t row_number(const struct wave_list *waves, struct wave_row row)
{
    int32_t number = row.group + 1;

    for (int32_t wave = 0; wave < row.wave; wave++) {
        number += 1 + waves->items[wave].group_count;
    }
    return number;
}

static int32_t count_rows(const struct level_editor *editor)
{
    const struct wave_list *waves = &editor->design.waves;
    return row_number(waves, (struct wave_row){waves->count, NONE});
}

static struct wave_row row_at(const struct wave_list *waves, int32_t number)
{
    int32_t wave = 0;

    while (number > waves->items[wave].group_count) {
        number -= 1 + waves->items[wave++].group_count;
    }
    return (struct wave_row){wave, number - 1};
}

/* There must be a wave. */
static struct wave_row selected_row(const struct level_editor *editor)
{
    return row_at(&editor->design.waves, editor->lists[TAB_WAVES].selected);
}

static enum editor_request finish_at(struct level_editor *editor, struct wave_row row)
{
    editor->lists[TAB_WAVES].selected = row_number(&editor->design.waves, row);
    return REQUEST_CHECK;
}

static enum editor_request insert_wave(struct level_editor *editor, int32_t index,
                                       struct wave_plan plan, int32_t selected_group)
{
    if (editor->design.waves.count == MAX_LISTED_WAVES) {
        error_format(&editor->notice, "A level has at most %d waves.", MAX_LISTED_WAVES);
        return REQUEST_NOTHING;
    }
    level_design_insert_wave(&editor->design, index, plan);
    return finish_at(editor, (struct wave_row){index, selected_group});
}

static enum editor_request add_wave(struct level_editor *editor, int32_t index)
{
    struct wave_plan plan = {.group_count = 1};

    plan.groups[0] = level_design_group(editor->content, 0, NEW_GROUP_COUNT, 0);
    enum editor_request request = insert_wave(editor, index, plan, 0);
    if (request == REQUEST_CHECK) {
        tab_open_window(editor);
    }
    return request;
}

/* It goes last in its wave, and sets out after the group before. `original` may be NULL. */
static enum editor_request add_group(struct level_editor *editor, int32_t index,
                                     const struct wave_group *original)
{
    struct wave_plan *wave = &editor->design.waves.items[index];

    if (wave->group_count == MAX_WAVE_GROUPS) {
        error_format(&editor->notice, "A wave has at most %d groups.", MAX_WAVE_GROUPS);
        return REQUEST_NOTHING;
    }
    struct wave_group *group = &wave->groups[wave->group_count++];
    *group =
        original != NULL ? *original : level_design_group(editor->content, 0, NEW_GROUP_COUNT, 0);
    group->delay_ticks = int_min(group[-1].delay_ticks + WAVE_STAGGER_TICKS, MAX_CONTENT_TICKS);
    if (original == NULL) {
        tab_open_window(editor);
    }
    return finish_at(editor, (struct wave_row){index, wave->group_count - 1});
}

static enum editor_request delete_row(struct level_editor *editor, struct wave_row row)
{
    struct wave_plan *wave = &editor->design.waves.items[row.wave];

    if (row.group == NONE || wave->group_count == 1) {
        level_design_remove_wave(&editor->design, row.wave);
        return finish_at(editor, (struct wave_row){
                                     int_clamp(row.wave, 0, editor->design.waves.count - 1), NONE});
    }
    wave->group_count--;
    for (int32_t i = row.group; i < wave->group_count; i++) {
        wave->groups[i] = wave->groups[i + 1];
    }
    return finish_at(editor,
                     (struct wave_row){row.wave, int_min(row.group, wave->group_count - 1)});
}

static enum editor_request move_wave(struct level_editor *editor, struct wave_row row, int32_t step)
{
    struct wave_list *waves = &editor->design.waves;
    int32_t other = row.wave + step;

    if (other < 0 || other >= waves->count) {
        return REQUEST_NOTHING;
    }
    struct wave_plan moved = waves->items[row.wave];
    waves->items[row.wave] = waves->items[other];
    waves->items[other] = moved;
    return finish_at(editor, (struct wave_row){other, row.group});
}

/* On a wave's own row, it changes every group. */
static enum editor_request change_count(struct wave_plan *wave, int32_t group, int32_t step)
{
    for (int32_t i = 0; i < wave->group_count; i++) {
        if (group == NONE || group == i) {
            wave->groups[i].count = int_clamp(wave->groups[i].count + step, 1, MAX_GROUP_COUNT);
        }
    }
    return REQUEST_CHECK;
}

static enum editor_request press(struct level_editor *editor, struct tab_key key)
{
    if (editor->design.waves.count == 0) {
        bool adds = key.action == EDITOR_ADD_WAVE || key.action == EDITOR_ADD;
        return adds && editor->content->counts[SECTION_ENEMIES] > 0 ? add_wave(editor, 0)
                                                                    : REQUEST_NOTHING;
    }
    struct wave_row row = selected_row(editor);
    struct wave_plan *wave = &editor->design.waves.items[row.wave];

    switch (key.action) {
    case EDITOR_ADD:
        return add_group(editor, row.wave, NULL);
    case EDITOR_ADD_WAVE:
        return add_wave(editor, row.wave + 1);
    case EDITOR_COPY:
        return row.group == NONE ? insert_wave(editor, row.wave + 1, *wave, NONE)
                                 : add_group(editor, row.wave, &wave->groups[row.group]);
    case EDITOR_DELETE:
        return delete_row(editor, row);
    case EDITOR_MORE:
    case EDITOR_FEWER:
        return change_count(wave, row.group, key.action == EDITOR_MORE ? 1 : -1);
    case EDITOR_EARLIER:
    case EDITOR_LATER:
        return move_wave(editor, row, key.action == EDITOR_LATER ? 1 : -1);
    default:
        if (key.list_action == LIST_CHOOSE) {
            tab_open_window(editor);
        }
        return REQUEST_NOTHING;
    }
}

/* The health of each of a group. A level with a fault has no board to work out the usual one. */
static int32_t hp_of(const struct level_editor *editor, int32_t wave,
                     const struct wave_group *group)
{
    if (group->hp > 0) {
        return group->hp;
    }
    return editor->board != NULL ? wave_enemy_hp(editor->board, wave + 1, group->kind, group->trait)
                                 : editor->content->enemies[group->kind].hp;
}

static int64_t wave_hp(const struct level_editor *editor, int32_t index)
{
    const struct wave_plan *wave = &editor->design.waves.items[index];
    int64_t hp = 0;

    for (int32_t i = 0; i < wave->group_count; i++) {
        hp += (int64_t)wave->groups[i].count * hp_of(editor, index, &wave->groups[i]);
    }
    return hp;
}

static void write_wave(struct sheet *sheet, const struct level_editor *editor, int32_t index,
                       int64_t most_hp)
{
    const struct wave_plan *wave = &editor->design.waves.items[index];
    const struct bot_trial *trial = tab_current_trial(editor);
    int64_t hp = wave_hp(editor, index);

    sheet_put(sheet, BOLD(COLOUR_GOLD), "Wave %-*" PRId32, WAVE_COLUMNS - 5, index + 1);
    sheet_bar(sheet, COLOUR_CORAL, BAR_COLUMNS, hp, most_hp);
    sheet_put(sheet, FAINT, " %s health", display_amount(hp).text);
    if (wave->gold > 0) {
        sheet_put(sheet, INK(COLOUR_GOLD), ", +$%" PRId32, wave->gold);
    }
    if (wave->countdown_ticks > 0) {
        sheet_put(sheet, FAINT, ", lasts %s", display_ticks(wave->countdown_ticks).text);
    }
    if (trial != NULL && trial->result.wave_lives[index] > 0) {
        sheet_put(sheet, BOLD(COLOUR_RED), "  %s lost %" PRId32, trial->bot,
                  trial->result.wave_lives[index]);
    }
}

static void write_group(struct sheet *sheet, const struct level_editor *editor, struct wave_row row)
{
    const struct wave_group *group = &editor->design.waves.items[row.wave].groups[row.group];
    struct enemy_look look = {
        .kind = group->kind, .hp = 1, .max_hp = 1, .elite = group->trait != NONE};

    sheet_put(sheet, PLAIN, "%5" PRId32 " ", group->count);
    sheet_sprite(sheet, sprite_of_enemy(sheet->canvas, editor->content, &look));
    sheet_put(sheet, PLAIN, " ");
    sheet_field(sheet, PLAIN, display_enemy_name(editor->content, group->kind, group->trait).text,
                NAME_COLUMNS, NAME_COLUMNS);
    sheet_put(sheet, group->hp > 0 ? INK(COLOUR_SKY) : FAINT, "%8" PRId32,
              hp_of(editor, row.wave, group));
    if (group->route != NONE) {
        sheet_put(sheet, INK(COLOUR_SKY), "%8" PRId32, group->route);
    } else {
        sheet_put(sheet, FAINT, "%8s", "all");
    }
    sheet_put(sheet, PLAIN, "%10s", display_ticks(group->delay_ticks).text);
    sheet_put(sheet, PLAIN, "%10s", display_ticks(group->gap_ticks).text);
}

/* As a list's own rows have it. */
static void draw_selection(struct canvas *canvas, struct box row)
{
    canvas_put(canvas, row.x, row.y, '>', PLAIN);
    for (int32_t x = row.x; x < row.x + row.width; x++) {
        struct glyph *glyph = canvas_at(canvas, x, row.y);
        glyph->pen = PEN(COLOUR_GOLD, COLOUR_DEFAULT, PEN_REVERSE);
    }
}

static void draw_table(struct level_editor *editor, struct canvas *canvas, struct box box)
{
    const struct wave_list *waves = &editor->design.waves;
    struct list *list = &editor->lists[TAB_WAVES];
    int64_t most_hp = 1;

    for (int32_t i = 0; i < waves->count; i++) {
        int64_t hp = wave_hp(editor, i);
        most_hp = hp > most_hp ? hp : most_hp;
    }
    list_place(list, canvas, box);
    int32_t end = int_min(list->count, list->top + box.height);
    for (int32_t number = list->top; number < end; number++) {
        struct wave_row row = row_at(waves, number);
        struct box line = {box.x, box.y + number - list->top, box.width, 1};
        struct sheet sheet = {.canvas = canvas, .box = {line.x + 2, line.y, line.width - 4, 1}};
        if (row.group == NONE) {
            write_wave(&sheet, editor, row.wave, most_hp);
        } else {
            write_group(&sheet, editor, row);
        }
        if (number == list->selected) {
            draw_selection(canvas, line);
        }
    }
    list_mark_more(list, canvas);
}

static const char *draw(struct level_editor *editor, struct canvas *canvas, struct box box)
{
    if (editor->design.waves.count == 0) {
        canvas_text_centred(canvas, box, box.height / 2, INK(COLOUR_SILVER),
                            "No waves are listed, so the seed draws those of an ordinary game.");
        return "Add a wave to list your own.";
    }
    canvas_printf(canvas, box.x + 2, box.y, FAINT, "%5s %-*s%8s%8s%10s%10s", "count",
                  NAME_COLUMNS + CELL_COLUMNS + 1, "enemy", "health", "route", "sets out", "apart");
    draw_table(editor, canvas, (struct box){box.x, box.y + 1, box.width, box.height - 1});

    struct wave_row row = selected_row(editor);
    const struct wave_plan *wave = &editor->design.waves.items[row.wave];
    return row.group == NONE ? "The bar compares the wave's total health with the largest wave's. "
                               "Clearing the last wave wins."
                             : editor->content->enemies[wave->groups[row.group].kind].label.about;
}

/* The values in words, which the window's rows borrow. */
struct window_words {
    struct display_text hp;
    struct display_text route;
    struct display_text times[2];
};

static const char *describe_ticks(struct display_text *words, int32_t ticks)
{
    text_format(words->text, sizeof words->text, "%" PRId32 " ticks, %s", ticks,
                display_ticks(ticks).text);
    return words->text;
}

static const char *describe_route(struct display_text *words, const struct board *board,
                                  int32_t route)
{
    if (route == NONE || board == NULL || route >= board->route_count) {
        return route == NONE ? "each in turn" : NULL;
    }
    struct point spawn = board->routes[route].spawn;
    text_format(words->text, sizeof words->text, "%" PRId32 ", from %" PRId32 ",%" PRId32, route,
                spawn.x, spawn.y);
    return words->text;
}

static void set_group_rows(struct level_editor *editor, struct wave_row row,
                           struct window_words *words)
{
    const struct content *content = editor->content;
    const struct board *board = editor->board;
    struct wave_group *group = &editor->design.waves.items[row.wave].groups[row.group];
    const struct label *enemy = &content->enemies[group->kind].label;
    const struct label *trait = group->trait != NONE ? &content->traits[group->trait].label : NULL;
    int32_t last_route = board != NULL ? board->route_count - 1 : NONE;

    text_format(words->hp.text, sizeof words->hp.text, "usual, %" PRId32,
                hp_of(editor, row.wave, group));
    const struct form_row rows[] = {
        {"Enemy", enemy->about,
         FORM_CHOICE(group->kind, content->counts[SECTION_ENEMIES], enemy->name)},
        {"Count", "Type a number, or step it with Left and Right.",
         FORM_AMOUNT(group->count, 1, MAX_GROUP_COUNT, 1, NULL)},
        {"Health", "Of each. 0 gives the usual health, which rises from wave to wave.",
         FORM_AMOUNT(group->hp, 0, MAX_HP, HP_STEP, group->hp == 0 ? words->hp.text : NULL)},
        {"Trait", trait != NULL ? trait->about : "A trait makes each of them an elite.",
         FORM_AMOUNT(group->trait, NONE, content->counts[SECTION_TRAITS] - 1, 1,
                     trait != NULL ? trait->name : "none")},
        {"Route", "Each spawn of the map has a route.",
         FORM_AMOUNT(group->route, NONE, int_max(last_route, group->route), 1,
                     describe_route(&words->route, board, group->route))},
        {"Sets out", "How long after the wave is called the first appears. A second is 20 ticks.",
         FORM_AMOUNT(group->delay_ticks, 0, MAX_CONTENT_TICKS, TICK_STEP,
                     describe_ticks(&words->times[0], group->delay_ticks))},
        {"Apart", "The time between one and the next. A second is 20 ticks.",
         FORM_AMOUNT(group->gap_ticks, 1, MAX_CONTENT_TICKS, 1,
                     describe_ticks(&words->times[1], group->gap_ticks))},
    };
    form_set_rows(&editor->window, rows, COUNT_OF(rows));
}

static void set_window_rows(struct level_editor *editor, struct window_words *words)
{
    struct wave_row row = selected_row(editor);
    struct wave_plan *wave = &editor->design.waves.items[row.wave];

    if (row.group != NONE) {
        set_group_rows(editor, row, words);
        return;
    }
    const struct form_row rows[] = {
        {"Reward", "Gold for clearing it, besides the usual income.",
         FORM_AMOUNT(wave->gold, 0, MAX_CONTENT_AMOUNT, GOLD_STEP, NULL)},
        {"Lasts", "From its call until the next wave comes by the clock. 0 gives the usual time.",
         FORM_AMOUNT(wave->countdown_ticks, 0, MAX_CONTENT_TICKS, TICK_STEP * TICKS_PER_SECOND,
                     wave->countdown_ticks > 0
                         ? describe_ticks(&words->times[0], wave->countdown_ticks)
                         : "usual")},
    };
    form_set_rows(&editor->window, rows, COUNT_OF(rows));
}

/* A group that kept its enemy's usual gap takes that of the new one. */
static enum form_outcome press_window(struct level_editor *editor, struct key key)
{
    const struct enemy_kind *enemies = editor->content->enemies;
    struct wave_row row = selected_row(editor);
    struct wave_group *group = &editor->design.waves.items[row.wave].groups[int_max(row.group, 0)];
    int32_t old_kind = group->kind;
    struct window_words words;

    set_window_rows(editor, &words);
    enum form_outcome outcome = form_press(&editor->window, editor->settings, key);
    if (group->gap_ticks == enemies[old_kind].gap_ticks) {
        group->gap_ticks = enemies[group->kind].gap_ticks;
    }
    return outcome;
}

static const char *draw_window(struct level_editor *editor, struct canvas *canvas, struct box box)
{
    struct wave_row row = selected_row(editor);
    struct window_words words;
    char title[FORM_VALUE_BYTES];

    text_format(title, sizeof title, "%s %" PRId32, row.group != NONE ? "A group of wave" : "Wave",
                row.wave + 1);
    set_window_rows(editor, &words);

    /* It keeps clear of the row that it changes. */
    const struct list *list = &editor->lists[TAB_WAVES];
    int32_t selected_y = list->box.y + list->selected - list->top;
    int32_t rows = editor->window.page.list.count + 2;
    box.y = selected_y + rows <= box.y + box.height ? selected_y + 1 : selected_y - rows;
    box.height = rows;
    return form_draw_window(&editor->window, canvas, box, WINDOW_COLUMNS, title);
}

static const struct key_hint hints[] = {
    {EDITOR_ADD_WAVE, "new wave"}, {EDITOR_ADD, "new group"}, {EDITOR_COPY, "copy"},
    {EDITOR_DELETE, "delete"},     {EDITOR_MORE, "more"},     {EDITOR_LATER, "later"},
};

const struct tab_class waves_tab = {
    .title = "Waves",
    .choose_hint = "edit",
    .hints = hints,
    .hint_count = COUNT_OF(hints),
    .count_rows = count_rows,
    .press = press,
    .draw = draw,
    .press_window = press_window,
    .draw_window = draw_window,
};
