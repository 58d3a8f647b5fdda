#include "view/common/daily_result.h"

#include <inttypes.h>

#include "base/calendar.h"
#include "base/integer.h"
#include "base/text.h"
#include "core/state/board.h"
#include "view/widgets/sheet.h"

enum {
    WAVES_PER_GROUP = 10,
    BLANK_ROWS = 2,
};

bool daily_result_exists(const struct summary *game)
{
    int32_t day;
    return game->daily && !game->extended && revision_has(game->rules, REVISION_DAILY) &&
           calendar_from_digits(game->seed, &day) &&
           (text_same(game->outcome, outcome_names[OUTCOME_WON]) ||
            text_same(game->outcome, outcome_names[OUTCOME_LOST]));
}

/* Letters and dots, since a chat would take most other marks for formatting. */
static void write_waves(const struct summary *game, int32_t wave_count, struct buffer *out)
{
    for (int32_t i = 0; i < int_min(wave_count, SUMMARY_MARKED_WAVES); i++) {
        bool has_leaked = (game->leaked_waves >> i & 1) != 0;
        bool is_cut_short = game->lives == 0 && game->leaked_waves >> i == 0;
        buffer_append_text(out, i > 0 && i % WAVES_PER_GROUP == 0 ? " " : "");
        buffer_append_text(out, has_leaked ? "x" : i < game->wave && !is_cut_short ? "o" : ".");
    }
}

void daily_result_write(const struct summary *game, const struct setup *setup,
                        const struct content *content, int32_t streak, struct buffer *out)
{
    struct ruleset ruleset = ruleset_resolve(setup, content);
    int32_t day = 0;
    calendar_from_digits(game->seed, &day);
    buffer_printf(out, "Redoubt daily %s: %s", calendar_text(day).text, mode_names[setup->mode]);
    if (ruleset.commander != NONE) {
        buffer_printf(out, ", %s", content->commanders[ruleset.commander].label.name);
    }
    for (int32_t i = 0; i < ruleset.twist_count; i++) {
        buffer_printf(out, "%s%s", i == 0 ? ", " : " + ",
                      content->twists[ruleset.twists[i]].label.name);
    }
    buffer_append_byte(out, '\n');

    write_waves(game, ruleset.last_wave, out);
    if (text_same(game->outcome, outcome_names[OUTCOME_WON])) {
        buffer_printf(out, "  won, %" PRId32 " %s", game->lives,
                      game->lives == 1 ? "life" : "lives");
    } else {
        buffer_printf(out, "  lost at wave %" PRId32, game->wave);
    }
    buffer_printf(out, ", score %" PRId32, game->score);
    if (game->hinted || streak == 0) {
        buffer_printf(out, " (%s)\n", game->hinted ? "hinted" : "practice");
    } else {
        buffer_printf(out, ", streak %" PRId32 "\n", streak);
    }
    buffer_printf(out, "redoubt play --daily %s --rules %" PRId32 "\n", calendar_text(day).text,
                  game->rules);
}

void daily_result_draw(const char *lines, bool has_mouse, struct canvas *canvas)
{
    canvas_clear(canvas);
    struct sheet sheet = {.canvas = canvas, .box = {0, 1, canvas->columns, canvas->rows - 1}};
    sheet_line(&sheet, BOLD(COLOUR_GOLD), "Select these three lines%s, and copy them:",
               has_mouse ? " with Shift held down" : "");
    sheet.row += BLANK_ROWS;
    sheet_set_cursor(&sheet);
    struct box text = {0, sheet.box.y + sheet.row, canvas->columns, sheet_rows_left(&sheet)};
    sheet.row += canvas_paragraph(canvas, text, PLAIN, lines) + BLANK_ROWS;
    sheet_line(&sheet, FAINT,
               "o  a wave that was held    x  one that got through    .  not reached");
    sheet_line(&sheet, FAINT, "Any key goes back.");
}
