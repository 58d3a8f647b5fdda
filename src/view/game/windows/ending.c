/*
 * The two windows that end a game: the summary once it is over, and the question before quitting.
 */
#include <inttypes.h>
#include <stddef.h>

#include "base/integer.h"
#include "core/game.h"
#include "view/game/input/controls.h"
#include "view/game/unsaved.h"
#include "view/game/windows/reports.h"
#include "view/game/windows/window.h"
#include "view/guide/describe.h"

enum {
    BANNER_ROWS = 5,
    BANNER_COLUMNS = 44,
    CHART_ROWS = 5,
    CHART_COLUMNS = 30,
    AXIS_COLUMNS = 6,
    KINDS_SHOWN = 3,
    EIGHTHS = 8,
    BAR_BEFORE_LOWEST = 0x2580,
};

static void draw_banner(struct sheet *sheet, enum outcome outcome)
{
    static const char *const victory[BANNER_ROWS] = {
        "#   # ###  ### #####  ###  ###  #   #", "#   #  #  #      #   #   # #  #  # # ",
        "#   #  #  #      #   #   # ###    #  ", " # #   #  #      #   #   # #  #   #  ",
        "  #   ###  ###   #    ###  #  #   #  ",
    };
    static const char *const defeat[BANNER_ROWS] = {
        "####  ##### ##### #####  ###  #####", "#   # #     #     #     #   #   #  ",
        "#   # ####  ####  ####  #####   #  ", "#   # #     #     #     #   #   #  ",
        "####  ##### #     ##### #   #   #  ",
    };
    enum colour colour = outcome == OUTCOME_WON ? COLOUR_GOLD : COLOUR_RED;
    for (int32_t y = 0; y < BANNER_ROWS && outcome != OUTCOME_PLAYING; y++) {
        for (const char *dot = (outcome == OUTCOME_WON ? victory : defeat)[y]; *dot != '\0';
             dot++) {
            sheet_put(sheet, *dot == ' ' ? INK(colour) : PEN(colour, colour, 0), "%c", *dot);
        }
        sheet_end(sheet);
    }
}

static void draw_score(struct sheet *sheet, const struct board *board)
{
    sheet_line(sheet, BOLD(COLOUR_WHITE), "Score %" PRId64, game_score(board));
    sheet_line(sheet, INK(COLOUR_DEFAULT), "%d wave%s cleared in %s", board->state.waves.cleared,
               plural(board->state.waves.cleared), display_clock(board->state.tick).text);
    sheet_line(sheet, INK(COLOUR_DEFAULT), "%d slain, %d got through", board->state.kills,
               board->state.leaks);
    sheet_paragraph(sheet, INK(COLOUR_SKY), display_run(board->setup, board->content).text);
    sheet_flow(sheet, INK(COLOUR_GREY), "%s, %s, seed %" PRIu64, mode_names[board->setup->mode],
               difficulty_names[board->setup->difficulty], board->setup->seed);
}

static void draw_cause(struct sheet *sheet, const struct board *board,
                       const struct game_history *history)
{
    int32_t worst = 0;
    int32_t total = 0;
    for (int32_t kind = 0; kind < board->content->counts[SECTION_ENEMIES]; kind++) {
        total = int_add(total, history->lives_lost[kind]);
        worst = history->lives_lost[kind] > history->lives_lost[worst] ? kind : worst;
    }
    if (board->state.outcome == OUTCOME_LOST && board_lives(board) > 0 && board->state.sealed) {
        sheet_paragraph(sheet, INK(COLOUR_RED),
                        "The map was sealed, and on this difficulty that ends the run.");
    } else if (total > 0) {
        sheet_put(sheet, BOLD(COLOUR_GOLD), "WORST ENEMY  ");
        describe_enemy_title(sheet, board->content, worst, NONE);
        sheet_end(sheet);
        sheet_flow(sheet, INK(COLOUR_CORAL), "It cost you %d of the %d %s lost%s.",
                   history->lives_lost[worst], total, total == 1 ? "life" : "lives",
                   total > history->first_lives ? ", counting those you gained" : "");
        sheet_end(sheet);
        const char *about = board->content->enemies[worst].label.about;
        struct sheet trial = sheet_trial(sheet);
        sheet_paragraph(&trial, FAINT, about);
        if (trial.row <= sheet_rows_left(sheet)) {
            sheet_paragraph(sheet, FAINT, about);
        }
    }
}

/* One column of a chart, whose height is in eighths of a row. */
static void draw_column(struct canvas *canvas, struct point bottom, int32_t eighths,
                        enum colour colour)
{
    for (int32_t row = 0; row * EIGHTHS < eighths; row++) {
        int32_t part = int_min(EIGHTHS, eighths - row * EIGHTHS);
        if (canvas->utf8) {
            canvas_put(canvas, bottom.x, bottom.y - row, (uint32_t)(BAR_BEFORE_LOWEST + part),
                       INK(colour));
        } else if (part > EIGHTHS / 2) {
            canvas_put(canvas, bottom.x, bottom.y - row, '#', PEN(colour, colour, 0));
        } else {
            canvas_put(canvas, bottom.x, bottom.y - row, '_', INK(colour));
        }
    }
}

/* Point 0 of a chart is the start of the game, and the samples follow. */
static int32_t chart_value(const struct game_history *history, int32_t point,
                           enum resource resource)
{
    struct history_sample sample = point > 0
                                       ? history->samples[point - 1]
                                       : (struct history_sample){.lives = history->first_lives};
    return resource == LIVES ? sample.lives : sample.income_gold;
}

static void draw_chart(struct canvas *canvas, struct point at, const struct game_history *history,
                       enum resource resource)
{
    int32_t count = 1 + history->sample_count;
    int32_t most = 1;
    for (int32_t i = 0; i < count; i++) {
        most = int_max(most, chart_value(history, i, resource));
    }
    struct pen axis = INK(COLOUR_GREY);
    struct point bottom = {at.x + AXIS_COLUMNS, at.y + CHART_ROWS};
    canvas_text(canvas, bottom.x, at.y, BOLD(COLOUR_GOLD),
                resource == LIVES ? "LIVES" : "INCOME A WAVE");
    canvas_printf(canvas, at.x, at.y + 1, axis, "%5s", display_amount(most).text);
    canvas_printf(canvas, at.x, bottom.y, axis, "%5d", 0);
    canvas_fill(canvas, (struct box){bottom.x - 1, at.y + 1, 1, CHART_ROWS}, '|', axis);
    canvas_printf(canvas, bottom.x, bottom.y + 1, axis, "wave %-*d%5d", CHART_COLUMNS - 10, 0,
                  history->samples[history->sample_count - 1].wave);
    for (int32_t x = 0; x < CHART_COLUMNS; x++) {
        int64_t value = chart_value(history, ((x + 1) * count - 1) / CHART_COLUMNS, resource);
        draw_column(canvas, (struct point){bottom.x + x, bottom.y},
                    int_saturate((value * CHART_ROWS * EIGHTHS + most - 1) / most),
                    colour_of_resource((int32_t)resource));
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
        sheet_wrap_anywhere(&sheet, INK(COLOUR_SKY), overrides->replay_path);
    }
}

static void draw_ending(struct game_screen *screen, struct canvas *canvas)
{
    static const struct key_hint hints[] = {{GAME_QUIT, "leave"},
                                            {GAME_DROP, "look at the board"},
                                            {GAME_REPORT, "the last wave"},
                                            {GAME_AGAIN, "try again"}};
    static const char *const titles[OUTCOME_COUNT] = {
        [OUTCOME_PLAYING] = "Out of time", [OUTCOME_WON] = "You won", [OUTCOME_LOST] = "You lost"};
    const struct board *board = screen->frame->board;
    const struct game_history *history = &screen->frame->history;
    struct box box =
        window_draw_frame(screen, canvas, CANVAS_MIN_COLUMNS, 20, titles[board->state.outcome]);
    struct sheet sheet = {.canvas = canvas, .box = box};
    struct sheet score = {
        .canvas = canvas,
        .box = {box.x + BANNER_COLUMNS, box.y, box.width - BANNER_COLUMNS, BANNER_ROWS + 1}};
    draw_banner(&sheet, board->state.outcome);
    draw_score(&score, board);
    if (history->sample_count > 0) {
        struct point at = {box.x, box.y + BANNER_ROWS + 1};
        draw_chart(canvas, at, history, LIVES);
        at.x += AXIS_COLUMNS + CHART_COLUMNS + 2;
        draw_chart(canvas, at, history, GOLD);
    }
    sheet.row = BANNER_ROWS + CHART_ROWS + 4;
    struct sheet damage = sheet_indented(&sheet, BANNER_COLUMNS);
    sheet.box.width = BANNER_COLUMNS - 2;
    draw_cause(&sheet, board, history);
    sheet_heading(&damage, "DAMAGE");
    report_draw_totals(&damage, board, KINDS_SHOWN);
    draw_whereabouts(screen, canvas);
    keymap_draw_hints(&game_keymap, screen->settings, canvas,
                      (struct point){screen->layout.bottom_bar.x, screen->layout.bottom_bar.y + 2},
                      hints, COUNT_OF(hints) - !screen_allows(screen, GAME_AGAIN));
}

/* Enter does nothing here, or a player who was still building would dismiss the window unseen. */
static void press_ending(struct game_screen *screen, struct key key)
{
    if (window_key_is(screen, key, GAME_QUIT)) {
        screen_request(screen, (struct game_request){.kind = GAME_REQUEST_LEAVE});
    } else if (window_key_is(screen, key, GAME_DROP)) {
        screen->window = WINDOW_NONE;
    } else if (window_key_is(screen, key, GAME_REPORT)) {
        screen_open_window(screen, WINDOW_REPORT);
    } else if (window_key_is(screen, key, GAME_AGAIN)) {
        controls_act(screen, GAME_AGAIN);
    }
}

const struct window_kind ending_window = {press_ending, draw_ending};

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
