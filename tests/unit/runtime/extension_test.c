/* How a game that goes on after its win is kept, ranked and counted. */
#include <stdlib.h>

#include "base/calendar.h"
#include "runtime/local_game.h"
#include "store/careers.h"
#include "store/game_options.h"
#include "store/tables/scores.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/scratch.h"

#define MUST(call) REQUIRE((call), "%s", error.text)

static struct error error;
static struct store store;

/* Calls each wave as the last is cleared, and builds nothing. */
static struct summary play_to_the_end(struct local_game *local)
{
    MUST(local_game_start(local, false, NULL, &error));
    const struct board *board = match_board(local->match, 0);
    struct pipeline_request call = {PIPELINE_COMMAND, .command = {.kind = COMMAND_WAVE}};
    do {
        if (board->state.waves.open_count == 0) {
            local->driver.handle(local, &call);
        }
    } while (local->driver.step(local));
    MUST(local_game_stop(local, &error));
    return local->last_status.summary;
}

TEST_EACH(the_win_stands_and_what_follows_is_an_endless_game_unless_it_is_a_daily, 2)
{
    NEED_SQLITE();
    bool is_daily = row == 1;
    setenv("REDOUBT_DATA", SOURCE_ROOT "/data", 1);
    setenv("XDG_DATA_HOME", scratch_enter(), 1);
    MUST(store_for_user(&store, &error));
    struct setup setup = setup_default();
    setup.seed = calendar_digits(game_options_today());
    struct scene *scene = scene_start(setup, "{'rules': {'waves': {'count': 1, 'budget': 20}}}");
    struct local_game *local =
        local_game_new(&(struct local_game_options){&store, .ranked = true, .daily = is_daily});
    MUST(local_game_begin(local, &scene->setup, &scene->loader, &error));
    struct summary won = play_to_the_end(local);
    MUST(local_game_extend(local, &error));
    struct summary lost = play_to_the_end(local);
    ck_assert_str_eq(won.outcome, "won");
    ck_assert(lost.extended && lost.endless && lost.wave > 1);

    struct score_tables tables = {0};
    ck_assert_int_eq(scores_read(&store, &(struct score_filter){0}, &tables, &error),
                     RESULTS_SOUND);
    ck_assert_int_eq(tables.count, is_daily ? 1 : 2);
    for (const struct score_table *table = tables.items; table < tables.items + tables.count;
         table++) {
        ck_assert_int_eq(table->count, 1);
        ck_assert_int_eq(table->scores[0].score, table->endless ? lost.score : won.score);
        ck_assert_int_eq(table->scores[0].leaked_waves & 1, 1);
    }
    struct career career = {0};
    MUST(careers_read(&store, &career, &error));
    ck_assert_int_eq(career.figures[FIGURE_GAMES], 1);
    ck_assert_int_eq(career.figures[FIGURE_TICKS], won.ticks);
    ck_assert_int_eq(career.figures[FIGURE_FURTHEST_WAVE], is_daily ? 1 : lost.wave);

    career_free(&career);
    score_tables_free(&tables);
    local_game_free(local);
    scene_free(scene);
}
