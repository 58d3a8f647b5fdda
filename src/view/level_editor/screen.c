#include "view/level_editor/screen.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "view/level_editor/tabs.h"

enum {
    TABS_Y = 1,
    BODY_Y = 3,
    BODY_ROWS = 16,
    HELP_Y = 20,
    HELP_ROWS = 2,
    MAX_MESSAGE_ROWS = 6,
    TEXT_X = 3,
    PLANNER_ROW = 2,
};

static const struct binding bindings[EDITOR_ACTION_COUNT] = {
    [EDITOR_NEXT_TAB] = {"next-tab", {INPUT_TAB}, "next tab", REPEATS},
    [EDITOR_PREVIOUS_TAB] = {"previous-tab", {INPUT_BACK_TAB}, "previous tab", REPEATS},
    [EDITOR_ADD] = {"add", {'a'}, "add a group or a medal", ACTS_ONCE},
    [EDITOR_ADD_WAVE] = {"add-wave", {'w'}, "add a wave", ACTS_ONCE},
    [EDITOR_COPY] = {"copy", {'c'}, "copy a wave or a group", ACTS_ONCE},
    [EDITOR_DELETE] = {"delete", {'x', INPUT_DELETE}, "delete what is selected", ACTS_ONCE},
    [EDITOR_MORE] = {"more", {'+', '='}, "one enemy more", REPEATS},
    [EDITOR_FEWER] = {"fewer", {'-'}, "one enemy fewer", REPEATS},
    [EDITOR_EARLIER] = {"earlier", {'K'}, "move a wave earlier", REPEATS},
    [EDITOR_LATER] = {"later", {'J'}, "move a wave later", REPEATS},
    [EDITOR_UNDO] = {"undo", {'u'}, "undo a change", ACTS_ONCE},
    [EDITOR_MAP] = {"map", {'m'}, "draw the map", ACTS_ONCE},
    [EDITOR_TRIAL] = {"trial", {'t'}, "have four bots try it", ACTS_ONCE},
    [EDITOR_PLAY] = {"play", {'P'}, "play it", ACTS_ONCE},
    [EDITOR_SAVE] = {"save", {'S'}, "save the level", ACTS_ONCE},
    [EDITOR_OPEN] = {"open", {'O'}, "open a level", ACTS_ONCE},
};

const struct keymap level_editor_keymap = {"editor", "The level editor", bindings,
                                           EDITOR_ACTION_COUNT};

static const struct tab_class *const tabs[TAB_COUNT] = {
    [TAB_LEVEL] = &level_tab,   [TAB_TOWERS] = &towers_tab, [TAB_WAVES] = &waves_tab,
    [TAB_MEDALS] = &medals_tab, [TAB_TRIAL] = &trial_tab,
};

void level_editor_init(struct level_editor *editor, const struct settings *settings,
                       const struct content *content, const struct level_design *design)
{
    *editor = (struct level_editor){
        .settings = settings,
        .content = content,
        .name = "",
        .level_form.style = FORM_VALUES_IN_COLUMN,
        .lists[TAB_TRIAL].selected = PLANNER_ROW,
        .trials =
            {
                {.bot = "idle", .about = "It builds nothing, so it should lose."},
                {.bot = "simple", .about = "A casual player: plain walls, and no look ahead."},
                {.bot = "planner", .about = "A good player, and the source of the game's hints."},
                {.bot = "expert",
                 .about = "The strongest: it reworks its maze, sells and rebuilds."},
                {.bot = "no-maze", .about = "The planner with no walls. Does the route matter?"},
                {.bot = "random", .about = "It gives any legal command."},
            },
    };
    level_design_copy(&editor->design, design);
}

static void free_undo(struct level_design *undo)
{
    level_design_free(undo);
    free(undo);
}

void level_editor_free(struct level_editor *editor)
{
    while (editor->undo_count > 0) {
        free_undo(editor->undos[--editor->undo_count]);
    }
    level_design_free(&editor->design);
}

static struct level_design *copy_design(const struct level_editor *editor)
{
    struct level_design *copy;

    MEMORY_NEW(copy, 1);
    level_design_copy(copy, &editor->design);
    return copy;
}

/* Takes over `before`. */
static void keep_undo(struct level_editor *editor, struct level_design *before)
{
    if (editor->undo_count == EDITOR_UNDO_DEPTH) {
        free_undo(editor->undos[0]);
        editor->undo_count--;
        for (int32_t i = 0; i < editor->undo_count; i++) {
            editor->undos[i] = editor->undos[i + 1];
        }
    }
    editor->undos[editor->undo_count++] = before;
}

void level_editor_push_undo(struct level_editor *editor)
{
    keep_undo(editor, copy_design(editor));
}

static enum editor_request undo(struct level_editor *editor)
{
    if (editor->undo_count == 0) {
        error_format(&editor->notice, "Nothing to undo.");
        return REQUEST_NOTHING;
    }
    struct level_design *before = editor->undos[--editor->undo_count];
    level_design_free(&editor->design);
    editor->design = *before;
    free(before);
    return REQUEST_CHECK;
}

/* The design may have changed under the tab's list. NULL for a tab that is a form. */
static struct list *fit_list(struct level_editor *editor)
{
    struct list *list = &editor->lists[editor->tab];

    if (tabs[editor->tab]->count_rows == NULL) {
        return NULL;
    }
    list->count = tabs[editor->tab]->count_rows(editor);
    list->selected = int_clamp(list->selected, 0, list->count - 1);
    return list;
}

struct focus level_editor_focus(struct level_editor *editor)
{
    if (editor->has_window) {
        return form_focus(&editor->window);
    }
    return focus_under(&level_editor_keymap,
                       fit_list(editor) != NULL ? list_focus() : form_focus(&editor->level_form));
}

static enum editor_request press_in_tab(struct level_editor *editor, struct key key, int32_t action)
{
    struct list *list = fit_list(editor);
    struct tab_key pressed = {key, action, KEYMAP_NO_ACTION};

    if (editor->has_window) {
        enum form_outcome outcome = tabs[editor->tab]->press_window(editor, key);
        editor->has_window = outcome != FORM_ACCEPTED && outcome != FORM_CLOSED;
        return outcome == FORM_CHANGED ? REQUEST_CHECK : REQUEST_NOTHING;
    }
    if (list != NULL && action == KEYMAP_NO_ACTION) {
        pressed.list_action = list_press(list, editor->settings, key);
    }
    return pressed.list_action == LIST_BACK ? REQUEST_LEAVE
                                            : tabs[editor->tab]->press(editor, pressed);
}

/* A run of keys that change one value is undone as one. */
static enum editor_request press_with_undo(struct level_editor *editor, struct key key,
                                           int32_t action, bool was_adjusting)
{
    struct level_design *before = copy_design(editor);
    bool adjusts = editor->has_window || editor->tab == TAB_LEVEL || action == EDITOR_MORE ||
                   action == EDITOR_FEWER;
    enum editor_request request = press_in_tab(editor, key, action);

    editor->is_adjusting = request == REQUEST_CHECK && adjusts;
    if (request == REQUEST_CHECK && !(was_adjusting && adjusts)) {
        keep_undo(editor, before);
    } else {
        free_undo(before);
    }
    return request;
}

static bool click_tab(struct level_editor *editor, struct key key)
{
    for (int32_t tab = 0; key.code == INPUT_CLICK && tab < TAB_COUNT; tab++) {
        if (box_contains(editor->tab_boxes[tab], key.at)) {
            editor->tab = (enum editor_tab)tab;
            editor->has_window = false;
            return true;
        }
    }
    return false;
}

enum editor_request level_editor_press(struct level_editor *editor, struct key key)
{
    static const enum editor_request requests[EDITOR_ACTION_COUNT] = {
        [EDITOR_MAP] = REQUEST_MAP,   [EDITOR_TRIAL] = REQUEST_TRIALS, [EDITOR_PLAY] = REQUEST_PLAY,
        [EDITOR_SAVE] = REQUEST_SAVE, [EDITOR_OPEN] = REQUEST_OPEN,
    };
    bool was_adjusting = editor->is_adjusting;
    int32_t action = editor->has_window
                         ? KEYMAP_NO_ACTION
                         : keymap_action(&level_editor_keymap, editor->settings, key.code);

    editor->notice.text[0] = '\0';
    editor->is_adjusting = false;
    if (click_tab(editor, key)) {
        return REQUEST_NOTHING;
    }
    if (action == EDITOR_NEXT_TAB || action == EDITOR_PREVIOUS_TAB) {
        editor->tab = (enum editor_tab)list_cycle((int32_t)editor->tab,
                                                  action == EDITOR_NEXT_TAB ? 1 : -1, TAB_COUNT);
        return REQUEST_NOTHING;
    }
    if (action == EDITOR_UNDO) {
        return undo(editor);
    }
    if (action != KEYMAP_NO_ACTION && requests[action] != REQUEST_NOTHING) {
        editor->tab = action == EDITOR_TRIAL ? TAB_TRIAL : editor->tab;
        return requests[action];
    }
    return press_with_undo(editor, key, action, was_adjusting);
}

static void draw_head(struct level_editor *editor, struct canvas *canvas, struct box area)
{
    char title[CANVAS_MIN_COLUMNS];
    char file[FORM_VALUE_BYTES / 2];
    int32_t x = area.x + 1;

    text_format(title, sizeof title, "LEVEL EDITOR  %s", editor->design.title);
    text_sanitize(title, sizeof title, title);
    text_sanitize(file, sizeof file, editor->is_unsaved ? "not saved" : editor->name);
    page_draw_bar(canvas, area, title, file);
    for (int32_t tab = 0; tab < TAB_COUNT; tab++) {
        bool is_open = tab == (int32_t)editor->tab;
        int32_t end = canvas_printf(canvas, x, area.y + TABS_Y,
                                    is_open ? BOLD(COLOUR_GOLD) : INK(COLOUR_SILVER),
                                    is_open ? "[ %s ]" : "  %s  ", tabs[tab]->title);
        editor->tab_boxes[tab] = (struct box){x, area.y + TABS_Y, end - x, 1};
        x = end;
    }
    canvas_text_right(canvas, area.x + area.width - 1, area.y + TABS_Y,
                      editor->board != NULL ? INK(COLOUR_GREY) : BOLD(COLOUR_RED),
                      editor->board != NULL ? "playable" : "has a fault");
}

/* A long message takes its room from whatever is above. */
static void draw_message(const struct level_editor *editor, struct canvas *canvas, struct box area,
                         const char *help)
{
    bool has_notice = editor->notice.text[0] != '\0';
    bool has_fault = editor->board == NULL;
    const char *text = has_notice ? editor->notice.text : has_fault ? editor->fault.text : help;
    struct pen pen = has_notice  ? BOLD(COLOUR_YELLOW)
                     : has_fault ? BOLD(COLOUR_RED)
                                 : INK(COLOUR_MINT);
    struct box box = {area.x + TEXT_X, 0, area.width - 2 * TEXT_X, 0};

    box.height = int_clamp(canvas_paragraph(canvas, box, pen, text), HELP_ROWS, MAX_MESSAGE_ROWS);
    box.y = area.y + HELP_Y + HELP_ROWS - box.height;
    canvas_fill(canvas, (struct box){area.x, box.y, area.width, box.height}, ' ', pen);
    canvas_paragraph(canvas, box, pen, text);
}

static void draw_hints(const struct level_editor *editor, struct canvas *canvas, struct box area)
{
    static const struct key_hint window_hints[] = {
        {LIST_DOWN, "next"}, {LIST_RIGHT, "change"}, {LIST_CHOOSE, "done"}};
    static const struct key_hint common_hints[] = {
        {EDITOR_NEXT_TAB, "next"}, {EDITOR_UNDO, "undo"}, {EDITOR_MAP, "map"},
        {EDITOR_TRIAL, "trial"},   {EDITOR_PLAY, "play"}, {EDITOR_SAVE, "save"},
        {EDITOR_OPEN, "open"}};
    const struct settings *settings = editor->settings;
    const struct tab_class *tab = tabs[editor->tab];
    struct point at = {area.x + TEXT_X, area.y + HELP_Y + HELP_ROWS};
    const struct form *form = &editor->level_form;
    bool steps = tab->count_rows == NULL && form->rows[form_selected(form)].kind != FORM_ROW_BUTTON;
    struct key_hint first = {steps ? LIST_RIGHT : LIST_CHOOSE, tab->choose_hint};

    if (editor->has_window) {
        keymap_draw_hints(&list_keymap, settings, canvas, at, window_hints, COUNT_OF(window_hints));
        return;
    }
    at.x = keymap_draw_hints(&list_keymap, settings, canvas, at, &first, 1);
    keymap_draw_hints(&level_editor_keymap, settings, canvas, at, tab->hints, tab->hint_count);
    at = (struct point){area.x + TEXT_X, at.y + 1};
    at.x = keymap_draw_hints(&level_editor_keymap, settings, canvas, at, common_hints,
                             COUNT_OF(common_hints));
    keymap_draw_hints(&list_keymap, settings, canvas, at, &(struct key_hint){LIST_BACK, "leave"},
                      1);
}

void level_editor_draw(struct level_editor *editor, struct canvas *canvas)
{
    struct box area = page_area(canvas);
    struct box body = {area.x + 1, area.y + BODY_Y, area.width - 2, BODY_ROWS};

    fit_list(editor);
    draw_head(editor, canvas, area);
    const char *help = tabs[editor->tab]->draw(editor, canvas, body);
    if (editor->has_window) {
        help = tabs[editor->tab]->draw_window(editor, canvas, body);
    }
    draw_message(editor, canvas, area, help);
    draw_hints(editor, canvas, area);
}
