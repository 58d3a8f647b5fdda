/* The fourth tab: the medals, with how each bot that has won measured up to the selected one. */
#include <inttypes.h>

#include "base/text.h"
#include "view/level_editor/tabs.h"

enum {
    ROW_COUNT = 1 + MAX_LEVEL_MEDALS, /* the first is the win, which every level has */
    WINDOW_COLUMNS = 42,
    LABEL_BYTES = MEDAL_ABOUT_BYTES + 4,
};

static int32_t count_rows(const struct level_editor *editor)
{
    return 1 + editor->design.medal_count;
}

/* NULL for the win. */
static struct medal_design *selected_medal(struct level_editor *editor)
{
    int32_t row = editor->lists[TAB_MEDALS].selected;
    return row > 0 ? &editor->design.medals[row - 1] : NULL;
}

static enum editor_request add_medal(struct level_editor *editor)
{
    struct level_design *design = &editor->design;

    if (design->medal_count == MAX_LEVEL_MEDALS) {
        error_format(&editor->notice, "A level has at most %d medals.", ROW_COUNT);
        return REQUEST_NOTHING;
    }
    design->medals[design->medal_count++] =
        medal_design_new(MEDAL_SPENT, medal_goal_kinds[MEDAL_SPENT].usual);
    editor->lists[TAB_MEDALS].selected = design->medal_count;
    tab_open_window(editor);
    return REQUEST_CHECK;
}

static enum editor_request press(struct level_editor *editor, struct tab_key key)
{
    struct level_design *design = &editor->design;
    struct medal_design *medal = selected_medal(editor);

    if (key.action == EDITOR_ADD) {
        return add_medal(editor);
    }
    if (key.action != EDITOR_DELETE && key.list_action != LIST_CHOOSE) {
        return REQUEST_NOTHING;
    }
    if (medal == NULL) {
        error_format(&editor->notice, "A win always earns the first medal.");
    } else if (key.action == EDITOR_DELETE) {
        for (design->medal_count--; medal < design->medals + design->medal_count; medal++) {
            medal[0] = medal[1];
        }
        return REQUEST_CHECK;
    } else if (medal->goal == MEDAL_OTHER) {
        error_format(&editor->notice, "This one can be changed only in the file: %s", medal->other);
    } else {
        tab_open_window(editor);
    }
    return REQUEST_NOTHING;
}

static void write_bots(struct sheet *sheet, struct level_editor *editor)
{
    const struct medal_design *medal = selected_medal(editor);
    int32_t row = editor->lists[TAB_MEDALS].selected;

    for (int32_t i = 0; i < EDITOR_BOT_COUNT; i++) {
        const struct bot_trial *trial = &editor->trials[i];
        const struct trial_result *result = &trial->result;
        if (!trial->is_run) {
            continue;
        }
        if (sheet->row == 0) {
            sheet_line(sheet, FAINT, "In their last trials:");
        }
        bool is_earned = (result->medals >> row & 1) != 0;
        sheet_put(sheet, PLAIN, "  %-9s", trial->bot);
        if (result->outcome != OUTCOME_WON) {
            sheet_put(sheet, FAINT, "did not win");
        } else if (medal != NULL && medal->goal != MEDAL_OTHER) {
            sheet_put(sheet, INK(COLOUR_SKY), "%s %" PRId32,
                      medal->goal == MEDAL_SECONDS ? "seconds"
                                                   : medal_goal_kinds[medal->goal].field,
                      result->figures[medal->goal]);
        } else {
            sheet_put(sheet, INK(COLOUR_SKY), "won");
        }
        sheet_line(sheet, BOLD(COLOUR_GOLD), "%s", is_earned && !trial->is_stale ? "  earned" : "");
    }
}

static const char *draw(struct level_editor *editor, struct canvas *canvas, struct box box)
{
    struct list *list = &editor->lists[TAB_MEDALS];
    struct list_item items[ROW_COUNT] = {{"*  Win", "always", false}};
    char labels[ROW_COUNT][LABEL_BYTES];

    for (int32_t row = 1; row < list->count; row++) {
        const struct medal_design *medal = &editor->design.medals[row - 1];
        text_format(labels[row], LABEL_BYTES, "*  %s",
                    medal->about[0] != '\0' ? medal->about : medal->other);
        items[row] = (struct list_item){
            labels[row],
            medal->goal != MEDAL_OTHER ? medal_goal_kinds[medal->goal].title : "as in the file",
            false};
    }
    struct sheet sheet = {
        .canvas = canvas,
        .box = {box.x + 2, box.y + list->count + 1, box.width - 2, box.height - list->count - 1}};
    write_bots(&sheet, editor);
    list_draw(list, canvas, (struct box){box.x, box.y, box.width, list->count}, items);
    return "A win earns each medal that holds at the end. After a trial, the bots' figures are "
           "shown here, to help you choose the numbers.";
}

static void set_window_rows(struct level_editor *editor)
{
    struct medal_design *medal = selected_medal(editor);
    const struct medal_goal_kind *kind = &medal_goal_kinds[medal->goal];
    const struct form_row rows[] = {
        {"Goal", medal->about, FORM_CHOICE(medal->goal, MEDAL_GOAL_COUNT, kind->title)},
        {medal->goal == MEDAL_SECONDS ? "Seconds"
         : kind->is_minimum           ? "At least"
                                      : "At most",
         medal->about, FORM_AMOUNT(medal->amount, 0, kind->most, kind->step, NULL)},
    };
    form_set_rows(&editor->window, rows, COUNT_OF(rows));
}

/* The words are made afresh after any change, since the old ones would no longer be true. */
static enum form_outcome press_window(struct level_editor *editor, struct key key)
{
    struct medal_design *medal = selected_medal(editor);
    enum medal_goal old_goal = medal->goal;

    set_window_rows(editor);
    enum form_outcome outcome = form_press(&editor->window, editor->settings, key);
    if (outcome == FORM_CHANGED) {
        *medal = medal_design_new(medal->goal, medal->goal == old_goal
                                                   ? medal->amount
                                                   : medal_goal_kinds[medal->goal].usual);
    }
    return outcome;
}

/* It keeps to the right, clear of the bots' figures. */
static const char *draw_window(struct level_editor *editor, struct canvas *canvas, struct box box)
{
    box.x += box.width - WINDOW_COLUMNS;
    box.width = WINDOW_COLUMNS;
    set_window_rows(editor);
    return form_draw_window(&editor->window, canvas, box, WINDOW_COLUMNS, "Medal");
}

static const struct key_hint hints[] = {{EDITOR_ADD, "new medal"}, {EDITOR_DELETE, "delete"}};

const struct tab_class medals_tab = {
    .title = "Medals",
    .choose_hint = "edit",
    .hints = hints,
    .hint_count = COUNT_OF(hints),
    .count_rows = count_rows,
    .press = press,
    .draw = draw,
    .press_window = press_window,
    .draw_window = draw_window,
};
