/* What a live game earns, by how it was begun and played. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/game.h"
#include "runtime/local_game.h"
#include "store/careers.h"
#include "store/game_list.h"
#include "store/level_files.h"
#include "store/tables/score_check.h"
#include "store/tables/scores.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "support/shipped_content.h"

#define MUST(call) REQUIRE((call), "%s", error.text)

static struct error error;
static struct store store;
static struct game_list games;
static struct score_tables tables;
static struct local_game *local;

static void set_up(void)
{
    NEED_SQLITE();
    setenv("REDOUBT_DATA", SOURCE_ROOT "/data", 1);
    setenv("XDG_DATA_HOME", scratch_enter(), 1);
    MUST(store_for_user(&store, &error));
}

static void start(void)
{
    MUST(local_game_start(local, false, NULL, &error));
}

static void begin(const char *record_path)
{
    struct setup setup = setup_default();
    setup.seed = 5;
    local = local_game_new(&(struct local_game_options){&store, record_path, .ranked = true});
    MUST(game_prepare(&setup, shipped_content(), &error) &&
         local_game_begin(local, &setup, shipped_loader(), &error));
    setup_free(&setup);
    start();
}

static void stop(void)
{
    MUST(local_game_stop(local, &error));
    local_game_free(local);
}

static void command(enum command_kind kind, const char *what, struct point at)
{
    local->driver.handle(local, &(struct pipeline_request){
                                    PIPELINE_COMMAND, .command = command_make(kind, what, at)});
}

static int count_in(enum store_list which)
{
    MUST(game_list_read(&store, which, &games, &error));
    return games.count;
}

static int count_scores(void)
{
    MUST(scores_read(&store, &(struct score_filter){0}, &tables, &error) == RESULTS_SOUND);
    return tables.count > 0 ? tables.items[0].count : 0;
}

/* Calls waves until the game is over, and returns what the game screen would be told. */
static struct autosave_status finish(void)
{
    while (!local->match->has_ended) {
        command(COMMAND_SKIP, NULL, (struct point){0});
        command(COMMAND_WAVE, NULL, (struct point){0});
        local->driver.step(local);
    }
    struct autosave_status status;
    autosave_status(local->autosave, &status);
    stop();
    return status;
}

TEST_EACH(a_hint_and_an_achievements_events_outlast_a_save, 2)
{
    set_up();
    scratch_write("data/achievements.jsonc", "{\"seller\": {\"name\": \"Seller\", \"about\": \"\", "
                                             "\"game\": {\"events.sell\": {\"min\": 1}}}}");
    shipped_content();
    setenv("REDOUBT_DATA", "data", 1);
    begin(NULL);
    for (int32_t x = 10; x < 20; x++) {
        command(COMMAND_BUILD, "wall", (struct point){x, 8});
        command(COMMAND_SELL, NULL, (struct point){x, 8});
    }
    if (row == 1) {
        local->driver.handle(
            local, &(struct pipeline_request){PIPELINE_CUSTOM, .code = LOCAL_GAME_MARK_HINTED});
    }
    stop();
    ck_assert_int_eq(count_in(STORE_SAVES), 1);
    local = local_game_new(&(struct local_game_options){.store = &store});
    MUST(local_game_continue(local, &games.entries[0].summary, &error));
    start();
    struct autosave_status status = finish();
    ck_assert(status.gains.is_known && status.summary.hinted == row);
    ck_assert_int_eq(status.gains.place, !row);
    ck_assert_str_eq(status.gains.achievements[0].name, row ? "" : "Seller");
    ck_assert_int_eq(count_scores(), !row);
    ck_assert_int_eq(count_in(STORE_REPLAYS), 1);
    ck_assert_str_eq(summary_mark(&games.entries[0].summary), row ? "hinted" : "");
}

TEST(a_game_whose_board_strays_from_its_recording_is_kept_but_does_not_rank)
{
    set_up();
    begin(NULL);
    match_board(local->match, 0)->state.kills += 1000;
    struct autosave_status status = finish();
    ck_assert(status.summary.counts && !status.summary.ranked);
    ck_assert_int_eq(count_scores(), 0);
    ck_assert_int_eq(count_in(STORE_REPLAYS), 1);
}

TEST(a_score_is_checked_as_the_game_goes_and_must_be_the_one_that_its_replay_gives)
{
    set_up();
    begin("record");
    struct summary result = finish().summary;
    struct score_check check = {0};
    struct buffer recording = {0};
    buffer_append_text(&recording, scratch_read("record"));
    struct buffer part = recording;
    part.length = recording.length - 1; /* so the end line is not yet whole */
    score_check_follow(&check, &part, INT32_MAX);
    ck_assert_int_eq(check.live->playback.match->tick, result.ticks);
    ck_assert(!score_check_confirm(&check, &part, &result, &error));
    ck_assert_contains(error.text, "has no end");
    MUST(result.ranked && score_check_confirm(&check, &recording, &result, &error));
    result.score++;
    ck_assert(!score_check_confirm(&check, &recording, &result, &error));
    ck_assert_contains(error.text, "another result");
    score_check_free(&check);
    buffer_free(&recording);
}

TEST(a_game_that_is_taken_over_is_marked_and_earns_nothing)
{
    set_up();
    begin("record");
    finish();
    struct replay_file *file = replay_file_open("record", NULL, NULL, &error);
    local = local_game_new(&(struct local_game_options){.store = &store});
    MUST(file != NULL && local_game_take_over(local, &file->replay, 5, &error));
    start();
    stop();
    replay_file_close(file);
    ck_assert_int_eq(count_in(STORE_SAVES), 1);
    local = local_game_new(&(struct local_game_options){.store = &store});
    MUST(local_game_continue(local, &games.entries[0].summary, &error));
    start();
    struct autosave_status status = finish();
    ck_assert(status.summary.taken_over && !status.gains.is_known);
    ck_assert_int_eq(count_scores(), 1);
}

#define FORD(kind)                                                                         \
    "{\"level\":1,\"kind\":\"" kind "\",\"map\":{\"rows\":[\"S......B\",\"........\"]},"   \
    "\"commander\":\"mason\",\"start\":{\"gold\":100,\"lives\":5},\"towers\":[\"arrow\"]," \
    "\"waves\":[[{\"what\":\"grunt\",\"count\":1,\"hp\":1}]],"                             \
    "\"medals\":[{\"towers\":{\"min\":2}},{\"lives\":{\"min\":5}}]}"

/* Makes the scratch folder "data" a data folder with the shipped content. */
static void link_content(void)
{
    static const char *const folders[] = {"prizes", "rules", "tiles", "trees", "variants"};
    for (int i = 0; i < COUNT_OF(folders); i++) {
        char shipped[FILE_PATH_BYTES];
        char link[FILE_PATH_BYTES];
        file_join(shipped, SOURCE_ROOT "/data", folders[i]);
        file_join(link, "data", folders[i]);
        ck_assert_int_eq(symlink(shipped, link), 0);
    }
}

/* As shipped; an edited copy; overridden; with a mod; as a puzzle; and with a mod of maps alone. */
TEST_EACH(only_a_shipped_level_as_written_earns_shipped_medals, 6)
{
    set_up();
    struct content_choice mods = {0};
    struct content_loader loader = {0};
    struct setup setup = setup_default();
    const char *shipped = row == 4 ? FORD("puzzle") : FORD("level");
    bool earns = row != 2 && row != 3;
    scratch_write("data/levels/ford.level", shipped);
    scratch_write("ford.level", row == 1 ? FORD("puzzle") : shipped);
    scratch_write(row == 5 ? "mod/maps/strip.json" : "mod/rules.json", "{}");
    file_list_add(&mods.overlays, "mod");
    link_content();
    MUST(content_files_load(&loader, NULL, &error) &&
         level_files_read("ford.level", NULL, &loader, &setup, &error) &&
         game_prepare(&setup, &loader.content, &error));
    setenv("REDOUBT_DATA", "data", 1);
    local = local_game_new(&(struct local_game_options){
        .store = &store, .ranked = row != 2, .content = row % 2 ? &mods : NULL});
    MUST(local_game_begin(local, &setup, &loader, &error));
    start();
    command(COMMAND_BUILD, "arrow", (struct point){3, 1});
    struct gains gains = finish().gains;
    ck_assert_int_eq(gains.new_medals, earns ? 5 : 0);
    ck_assert_int_eq(gains.option_count, earns && row != 1);
    ck_assert_int_eq(count_scores(), row == 0 || row == 5);

    struct career career = {0};
    MUST(careers_read(&store, &career, &error));
    ck_assert_int_eq(career.level_count, earns);
    if (earns) {
        const struct level_record *ford =
            career_find_level(&career, row == 1 ? "own/ford" : "ford");
        ck_assert(ford->longest_route == 7 && ford->least_spent == 30);
    }
    content_choice_free(&mods);
    career_free(&career);
    setup_free(&setup);
    content_loader_free(&loader);
}
