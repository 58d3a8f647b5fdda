/* The last tab: a row for each bot, and under them the selected bot's trial in full. */
#include <inttypes.h>

#include "base/text.h"
#include "view/common/display_text.h"
#include "view/level_editor/tabs.h"

enum {
    LABEL_BYTES = CANVAS_MIN_COLUMNS,
    HEADING_COLUMNS = 12,
};

static int32_t count_rows(const struct level_editor *editor)
{
    (void)editor;
    return EDITOR_BOT_COUNT;
}

static enum editor_request press(struct level_editor *editor, struct tab_key key)
{
    (void)editor;
    return key.list_action == LIST_CHOOSE ? REQUEST_TRIAL : REQUEST_NOTHING;
}

static struct display_text describe_outcome(const struct trial_result *result)
{
    struct display_text words = {"won"};

    if (result->outcome != OUTCOME_WON) {
        text_format(words.text, sizeof words.text, "%s wave %" PRId32,
                    result->outcome == OUTCOME_LOST ? "lost to" : "undecided at", result->wave);
    }
    return words;
}

static void describe_row(char label[LABEL_BYTES], const struct bot_trial *trial)
{
    const struct trial_result *result = &trial->result;

    if (trial->is_run) {
        text_format(label, LABEL_BYTES, "%-11s %-21s %5" PRId32 "  %6" PRId32 "  %7s", trial->bot,
                    describe_outcome(result).text, result->lives, medals_count(result->medals),
                    display_clock(result->ticks).text);
    } else {
        text_format(label, LABEL_BYTES, "%-11s not tried", trial->bot);
    }
}

static void write_losses(struct sheet *sheet, const struct trial_result *result)
{
    int32_t count = 0;

    sheet_put(sheet, FAINT, "Lives lost");
    struct sheet part = sheet_indented(sheet, HEADING_COLUMNS);
    for (int32_t i = 0; i < MAX_LISTED_WAVES; i++) {
        if (result->wave_lives[i] > 0) {
            sheet_put(&part, PLAIN, "%s", count++ > 0 ? ", " : "");
            sheet_phrase(&part, INK(COLOUR_CORAL), "%" PRId32 " to wave %" PRId32,
                         result->wave_lives[i], i + 1);
        }
    }
    sheet_line(&part, PLAIN, "%s", count == 0 ? "none" : "");
    sheet_end_indented(sheet, &part);
}

static void write_medals(struct sheet *sheet, const struct level *level, uint32_t medals)
{
    for (int32_t i = 0; i <= level->medal_count; i++) {
        bool is_earned = (medals >> i & 1) != 0;
        sheet_field(sheet, FAINT, i == 0 ? "Medals" : "", HEADING_COLUMNS, HEADING_COLUMNS);
        sheet_line(sheet, is_earned ? BOLD(COLOUR_GOLD) : FAINT, "[%c] %s", is_earned ? '*' : ' ',
                   i == 0 ? "Win" : level->medals[i - 1].about);
    }
}

static void write_details(struct sheet *sheet, const struct level_editor *editor,
                          const struct trial_result *result)
{
    const int32_t *figures = result->figures;

    sheet_field(sheet, FAINT, "At the end", HEADING_COLUMNS, HEADING_COLUMNS);
    sheet_line(sheet, PLAIN,
               "%" PRId32 " tower%s, $%" PRId32 " spent, $%" PRId32 " left, a route of %" PRId32,
               figures[MEDAL_TOWERS], plural(figures[MEDAL_TOWERS]), figures[MEDAL_SPENT],
               figures[MEDAL_GOLD], figures[MEDAL_ROUTE]);
    write_losses(sheet, result);
    write_medals(sheet, editor->board->setup->level, result->medals);
}

static const char *draw(struct level_editor *editor, struct canvas *canvas, struct box box)
{
    const struct bot_trial *current = tab_current_trial(editor);
    struct list *list = &editor->lists[TAB_TRIAL];
    struct list_item items[EDITOR_BOT_COUNT];
    char labels[EDITOR_BOT_COUNT][LABEL_BYTES];
    int32_t list_end = EDITOR_BOT_COUNT + 2;

    for (int32_t i = 0; i < EDITOR_BOT_COUNT; i++) {
        const struct bot_trial *trial = &editor->trials[i];
        describe_row(labels[i], trial);
        items[i] = (struct list_item){labels[i], trial->is_stale ? "before a change" : NULL,
                                      !trial->is_run || trial->is_stale};
    }
    canvas_printf(canvas, box.x + 2, box.y, FAINT, "%-11s %-21s %5s  %6s  %7s", "bot", "outcome",
                  "lives", "medals", "time");
    if (current != NULL && editor->board != NULL) {
        struct sheet sheet = {
            .canvas = canvas,
            .box = {box.x + 2, box.y + list_end, box.width - 4, box.height - list_end}};
        write_details(&sheet, editor, &current->result);
    }
    list_draw(list, canvas, (struct box){box.x, box.y + 1, box.width, EDITOR_BOT_COUNT}, items);
    return editor->trials[list->selected].about;
}

const struct tab_class trial_tab = {.title = "Trial",
                                    .choose_hint = "have this bot play it",
                                    .count_rows = count_rows,
                                    .press = press,
                                    .draw = draw};
