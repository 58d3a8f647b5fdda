/*
 * The windows that end a game: its last page, a daily's result, and the question before quitting.
 * The last page has tabs, unless there is room for all its parts at once.
 */
#include <stddef.h>

#include "base/integer.h"
#include "base/text.h"
#include "view/common/daily_result.h"
#include "view/game/input/controls.h"
#include "view/game/party/panel.h"
#include "view/game/unsaved.h"
#include "view/game/windows/ending_parts.h"
#include "view/game/windows/window.h"
#include "view/widgets/key_guard.h"

enum {
    GAP_COLUMNS = 2,
    TAB_ROWS = 20,
    ROOMY_COLUMNS = 130,
    ROOMY_ROWS = 36,
    WIDEST_COLUMNS = 140,
    RIGHT_COLUMN = 82, /* where the second half of a roomy page begins */
};

/* Writes the parts that are not empty, with a blank line between two. */
static void write_stack(const struct game_screen *screen, struct sheet *sheet,
                        window_writer *const parts[], int32_t count)
{
    int32_t first_row = sheet->row;
    for (int32_t i = 0; i < count; i++) {
        int32_t end_row = sheet->row;
        int32_t start_row = end_row + (end_row > first_row);
        sheet->row = start_row;
        parts[i](screen, sheet);
        sheet->row = sheet->row > start_row ? sheet->row : end_row;
    }
}

/* Writes two parts side by side, the second from that column on. */
static void write_pair(const struct game_screen *screen, struct sheet *sheet, window_writer *left,
                       int32_t column, window_writer *right)
{
    struct sheet first = *sheet;
    struct sheet second = sheet_indented(sheet, column);
    first.box.width = column - GAP_COLUMNS;
    left(screen, &first);
    right(screen, &second);
    sheet->row = int_max(first.row, second.row);
}

/* A level's page leads with its medals, unless the game went on past them. */
static bool is_of_level(const struct game_screen *screen)
{
    const struct board *board = screen->frame->board;
    return board->setup->level != NULL && !board->state.is_extended;
}

static void write_head(const struct game_screen *screen, struct sheet *sheet)
{
    (is_of_level(screen) ? ending_write_level : ending_write_headline)(screen, sheet);
}

static bool is_offered(const struct game_screen *screen, int32_t action)
{
    const struct game_screen_overrides *overrides = &screen->overrides;
    struct command endless = {.kind = COMMAND_ENDLESS};
    switch (screen->kind == GAME_PLAYED ? action : KEYMAP_NO_ACTION) {
    case ENDING_NEXT_GAME:
        return overrides->next_game != NULL;
    case ENDING_ENDLESS:
        return overrides->can_extend &&
               command_check(screen->frame->board, &endless) == REFUSAL_NONE;
    case ENDING_SHARE:
        return overrides->result != NULL && daily_result_exists(overrides->result);
    default:
        return false;
    }
}

static void write_key(struct sheet *sheet, struct key_label key, const char *words,
                      const char *more)
{
    sheet_put(sheet, PEN(COLOUR_GOLD, COLOUR_DEFAULT, PEN_REVERSE), " %s ", key.text);
    struct sheet beside = sheet_indented(sheet, sheet->column + 1);
    sheet_flow(&beside, PLAIN, "%s%s", words, more);
    sheet_end_indented(sheet, &beside);
}

static void write_sequels(const struct game_screen *screen, struct sheet *sheet)
{
    static const char *const words[ENDING_ACTION_COUNT] = {
        [ENDING_NEXT_GAME] = "Next: ",
        [ENDING_ENDLESS] = "Go on endlessly from here",
        [ENDING_SHARE] = "Copy your result for friends",
    };
    const struct summary *result = screen->overrides.result;
    for (int32_t action = 0; action < ENDING_ACTION_COUNT; action++) {
        if (is_offered(screen, action)) {
            write_key(sheet, keymap_label(&ending_keymap, screen->settings, action), words[action],
                      action == ENDING_NEXT_GAME ? screen->overrides.next_game : "");
        }
    }
    if (screen_allows(screen, GAME_AGAIN)) {
        write_key(sheet, screen_key(screen, GAME_AGAIN), "Try again",
                  result != NULL && result->daily ? ", as practice" : "");
    }
}

static void write_score_and_sequels(const struct game_screen *screen, struct sheet *sheet)
{
    static window_writer *const parts[] = {ending_write_score, write_sequels};
    write_stack(screen, sheet, parts, COUNT_OF(parts));
}

static void write_gains_and_cause(const struct game_screen *screen, struct sheet *sheet)
{
    static window_writer *const parts[] = {ending_write_gains, ending_write_cause};
    write_stack(screen, sheet, parts, COUNT_OF(parts));
}

/* All solutions of a puzzle score alike, so its first tab has its route or its cost instead. */
static bool is_of_puzzle(const struct game_screen *screen)
{
    return is_of_level(screen) && screen->frame->board->setup->level->kind == LEVEL_PUZZLE;
}

/* Below a level's medals the keys come first, so that a long page does not push them out of view.
 */
static void write_sequels_and_score(const struct game_screen *screen, struct sheet *sheet)
{
    static window_writer *const parts[] = {write_sequels, ending_write_score};
    write_stack(screen, sheet, parts, COUNT_OF(parts) - is_of_puzzle(screen));
}

static void write_two_columns(const struct game_screen *screen, struct sheet *sheet)
{
    write_pair(screen, sheet,
               is_of_level(screen) ? write_sequels_and_score : write_score_and_sequels,
               ENDING_SECOND_COLUMN, write_gains_and_cause);
}

static void write_result(const struct game_screen *screen, struct sheet *sheet)
{
    static window_writer *const parts[] = {write_head, write_two_columns};
    write_stack(screen, sheet, parts, COUNT_OF(parts));
}

static void write_score_beside_sequels(const struct game_screen *screen, struct sheet *sheet)
{
    write_pair(screen, sheet, ending_write_score, ENDING_SECOND_COLUMN, write_sequels);
}

static void write_outcome(const struct game_screen *screen, struct sheet *sheet)
{
    static window_writer *const parts[] = {write_head, write_score_beside_sequels};
    write_stack(screen, sheet, parts, COUNT_OF(parts));
}

static void write_wide_result(const struct game_screen *screen, struct sheet *sheet)
{
    write_pair(screen, sheet, write_outcome, RIGHT_COLUMN, write_gains_and_cause);
}

static void write_build(const struct game_screen *screen, struct sheet *sheet)
{
    static window_writer *const parts[] = {party_table_draw, ending_write_towers,
                                           ending_write_relics, ending_write_score};
    write_stack(screen, sheet, parts, COUNT_OF(parts) - !is_of_puzzle(screen));
}

static void write_wide_build(const struct game_screen *screen, struct sheet *sheet)
{
    write_pair(screen, sheet, ending_write_towers, RIGHT_COLUMN, ending_write_relics);
}

static void write_charts(const struct game_screen *screen, struct sheet *sheet)
{
    static window_writer *const parts[] = {ending_write_lives_chart, ending_write_income_chart};
    write_stack(screen, sheet, parts, COUNT_OF(parts));
}

static void write_wide_charts(const struct game_screen *screen, struct sheet *sheet)
{
    write_pair(screen, sheet, ending_write_lives_chart, (sheet->box.width + GAP_COLUMNS) / 2,
               ending_write_income_chart);
}

static void write_everything(const struct game_screen *screen, struct sheet *sheet)
{
    static window_writer *const parts[] = {write_wide_result, party_table_draw, write_wide_build,
                                           write_wide_charts};
    write_stack(screen, sheet, parts, COUNT_OF(parts));
}

static const struct {
    const char *title;
    window_writer *write;
} tabs[] = {{"Result", write_result}, {"Build", write_build}, {"Charts", write_charts}};

static bool is_roomy(const struct game_screen *screen)
{
    return screen->layout.window.width >= ROOMY_COLUMNS &&
           screen->layout.window.height >= ROOMY_ROWS;
}

/* Every tab is as tall as the least window, so that the frame holds still between them. */
static void write_tab(const struct game_screen *screen, struct sheet *sheet)
{
    int32_t first_row = sheet->row;
    tabs[screen->list.selected].write(screen, sheet);
    sheet->row = int_max(sheet->row, first_row + TAB_ROWS - 2);
}

/* In the top edge of the frame, at its right. */
static void draw_tabs(struct game_screen *screen, struct canvas *canvas)
{
    struct box frame = screen->window_frame;
    int32_t x = frame.x + frame.width - 2;
    for (int32_t i = COUNT_OF(tabs) - 1; i >= 0; i--) {
        bool is_open = i == screen->list.selected;
        x -= canvas_measure(canvas, tabs[i].title) + 2;
        canvas_printf(canvas, x, frame.y, is_open ? BOLD(COLOUR_WHITE) : FAINT,
                      is_open ? "[%s]" : " %s ", tabs[i].title);
    }
}

static void draw_whereabouts(const struct game_screen *screen, struct canvas *canvas)
{
    const struct game_screen_overrides *overrides = &screen->overrides;
    struct sheet sheet = {.canvas = canvas, .box = screen->layout.bottom_bar};
    sheet.box.height--;
    if (overrides->save_failure != NULL) {
        canvas_fill(canvas, sheet.box, ' ', INK(COLOUR_DEFAULT));
        sheet_flow(&sheet, BOLD(COLOUR_RED), UNSAVED_MARK ": %s. There is no replay or score yet.",
                   unsaved_cause(overrides->save_failure));
    } else if (overrides->replay_path != NULL) {
        canvas_fill(canvas, sheet.box, ' ', INK(COLOUR_DEFAULT));
        sheet_put(&sheet, INK(COLOUR_GREY), "Replay: ");
        if (!sheet_fits(&sheet, overrides->replay_path) &&
            canvas_measure(canvas, overrides->replay_path) <= sheet.box.width) {
            sheet_end(&sheet);
        }
        sheet_wrap_anywhere(&sheet, INK(COLOUR_SKY), overrides->replay_path);
    }
}

static void draw_hints(const struct game_screen *screen, struct canvas *canvas)
{
    static const struct key_hint hints[] = {{GAME_QUIT, "leave"},
                                            {GAME_NEXT, "more"},
                                            {GAME_DROP, "look at the board"},
                                            {GAME_REPORT, "the last wave"}};
    struct point at = {screen->layout.bottom_bar.x, screen->layout.bottom_bar.y + 2};
    for (int32_t i = 0; i < COUNT_OF(hints); i++) {
        if (hints[i].action != GAME_NEXT || !is_roomy(screen)) {
            at.x = keymap_draw_hints(&game_keymap, screen->settings, canvas, at, &hints[i], 1);
        }
    }
}

static void draw_ending(struct game_screen *screen, struct canvas *canvas)
{
    static const char *const titles[OUTCOME_COUNT] = {
        [OUTCOME_PLAYING] = "Out of time", [OUTCOME_WON] = "You won", [OUTCOME_LOST] = "You lost"};
    const char *title = titles[screen->frame->board->state.outcome];
    if (is_roomy(screen)) {
        window_draw_fitted(screen, canvas, WIDEST_COLUMNS, title, write_everything);
    } else {
        window_draw_fitted(screen, canvas, CANVAS_MIN_COLUMNS, title, write_tab);
        draw_tabs(screen, canvas);
    }
    draw_whereabouts(screen, canvas);
    draw_hints(screen, canvas);
    key_guard_draw_notice(canvas, screen->layout.bottom_bar.y + 1, screen->ending_notice);
}

static void turn_tab(struct game_screen *screen, int32_t step)
{
    screen->list.selected = list_cycle(screen->list.selected, step, COUNT_OF(tabs));
    screen->scroll_rows = 0;
}

bool ending_take_offer(struct game_screen *screen, struct key key)
{
    int32_t action = keymap_action(&ending_keymap, screen->settings, key.code);
    if (!is_offered(screen, action)) {
        return false;
    }
    if (action == ENDING_SHARE) {
        screen_open_window(screen, WINDOW_SHARE);
    } else {
        enum sequel sequel = action == ENDING_ENDLESS ? SEQUEL_ENDLESS : SEQUEL_NEXT;
        screen_request(screen, (struct game_request){.kind = GAME_REQUEST_LEAVE, .sequel = sequel});
    }
    return true;
}

static void list_key(struct buffer *keys, struct key_label key)
{
    bool is_capital = key.text[0] >= 'A' && key.text[0] <= 'Z' && key.text[1] == '\0';
    buffer_printf(keys, "%s%s, ", is_capital ? "Shift-" : "", key.text);
}

static void explain_idle_key(struct game_screen *screen, struct key key)
{
    struct buffer keys = {0};
    for (int32_t action = 0; action < ENDING_ACTION_COUNT; action++) {
        if (is_offered(screen, action)) {
            list_key(&keys, keymap_label(&ending_keymap, screen->settings, action));
        }
    }
    if (screen_allows(screen, GAME_AGAIN)) {
        list_key(&keys, screen_key(screen, GAME_AGAIN));
    }
    char name[KEY_NAME_BYTES];
    key_to_text(key.code, name, sizeof name);
    text_format(screen->ending_notice, sizeof screen->ending_notice,
                "%s does nothing here. Press %s%s%s to leave.", name, buffer_text(&keys),
                keys.length > 0 ? "or " : "", screen_key(screen, GAME_QUIT).text);
    buffer_free(&keys);
}

/* Enter does nothing here, or a player who was still building would dismiss the window unseen. */
static void press_ending(struct game_screen *screen, struct key key)
{
    screen->ending_notice[0] = '\0';
    if (ending_take_offer(screen, key)) {
        return;
    }
    int32_t action = keymap_action(&game_keymap, screen->settings, key.code);
    switch (action) {
    case GAME_QUIT:
        screen_request(screen, (struct game_request){.kind = GAME_REQUEST_LEAVE});
        break;
    case GAME_DROP:
        screen->window = WINDOW_NONE;
        break;
    case GAME_REPORT:
        screen_open_window(screen, WINDOW_REPORT);
        break;
    case GAME_AGAIN:
        controls_act(screen, action);
        break;
    case GAME_NEXT:
    case GAME_RIGHT:
        turn_tab(screen, 1);
        break;
    case GAME_PREVIOUS:
    case GAME_LEFT:
        turn_tab(screen, -1);
        break;
    default:
        if (window_scroll(screen, key) == LIST_CHOOSE || action >= GAME_TOWER_1) {
            explain_idle_key(screen, key);
        }
    }
}

const struct window_kind ending_window = {press_ending, draw_ending};

static void press_share(struct game_screen *screen, struct key key)
{
    if (!key_is_pointing(key.code)) {
        screen_open_window(screen, WINDOW_ENDING);
    }
}

static void draw_share(struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen->frame->board;
    struct buffer lines = {0};
    daily_result_write(screen->overrides.result, board->setup, board->content,
                       screen->overrides.gains->streak, &lines);
    daily_result_draw(buffer_text(&lines), screen->settings->mouse, canvas);
    buffer_free(&lines);
}

const struct window_kind share_window = {press_share, draw_share};

static void press_quit(struct game_screen *screen, struct key key)
{
    if (keymap_answers(&game_keymap, screen->settings, key.code, GAME_CONFIRM)) {
        screen_request(screen, (struct game_request){.kind = GAME_REQUEST_LEAVE});
    }
    screen->window = WINDOW_NONE; /* also after a yes, since a failed save may keep the player */
}

static void draw_quit(struct game_screen *screen, struct canvas *canvas)
{
    const char *question = screen->overrides.quit_question;
    if (question == NULL) {
        question = screen->kind == GAME_VERSUS ? "Leave the match?" : "Save and leave?";
    }
    struct box window = box_centred(screen->layout.board, 44, 6);
    canvas_window(canvas, window, INK(COLOUR_GOLD), "Quit");
    struct sheet sheet = {.canvas = canvas, .box = box_inside(window)};
    sheet_end(&sheet);
    sheet_set_cursor(&sheet);
    sheet_line(&sheet, BOLD(COLOUR_WHITE), "%s", question);
    sheet_put(&sheet, BOLD(COLOUR_GOLD), "%s", screen_key(screen, GAME_CONFIRM).text);
    sheet_put(&sheet, INK(COLOUR_DEFAULT), " for yes; any other key plays on.");
}

const struct window_kind quit_window = {press_quit, draw_quit};
