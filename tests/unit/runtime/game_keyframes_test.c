/* A long game's keyframes: they spare the replay, change nothing, and are never needed. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "core/game.h"
#include "core/snapshot/snapshot.h"
#include "match/timeline.h"
#include "runtime/local_game.h"
#include "store/game_list.h"
#include "store/keyframe_files.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/scratch.h"
#include "support/shipped_content.h"
#include "sys/folder.h"
#include "unit/disk_faults.h"

#define MUST(call) REQUIRE((call), "%s", error.text)

enum {
    FIRST_MOVE_TICK = 34000, /* the ticks before it are nearly free */
    KEYFRAME_TICK = 36800,
    SAVED_TICK = 37050,
};

static struct error error;
static struct store store;
static char save_path[FILE_PATH_BYTES];
static char keyframes_path[FILE_PATH_BYTES];
static int32_t played_ticks;

static bool count_tick(void *context, const char *unit, int64_t done, int64_t total)
{
    (void)context, (void)done, (void)total;
    played_ticks += strcmp(unit, "ticks") == 0;
    return true;
}

static const struct progress counter = {.report = count_tick};

static void set_up(void)
{
    char cache[FILE_PATH_BYTES];
    setenv("REDOUBT_DATA", SOURCE_ROOT "/data", 1);
    setenv("XDG_DATA_HOME", scratch_enter(), 1);
    file_join(cache, getenv("XDG_DATA_HOME"), "cache");
    setenv("XDG_CACHE_HOME", cache, 1);
    MUST(store_for_user(&store, &error));
}

static void stop(struct local_game *local)
{
    MUST(local_game_stop(local, &error));
    local_game_free(local);
}

/* A game that ranks, though a bot gives its commands. It is left running. */
static struct local_game *play(int32_t last_tick, bool threaded)
{
    struct setup setup = setup_default();
    setup.map = scene_map("S....T....|..#.......|.......~.B|..Q.......");
    struct player bot = {0};
    struct local_game *local = local_game_new(&(struct local_game_options){&store, .ranked = true});
    MUST(game_prepare(&setup, shipped_content(), &error) &&
         local_game_begin(local, &setup, shipped_loader(), &error) &&
         bot_take_seat(&bot, 0, "simple", 1, shipped_content(), &error) &&
         local_game_start(local, threaded, NULL, &error));
    while (local->match->tick < FIRST_MOVE_TICK) {
        match_step(local->match);
    }
    while (local->match->tick < last_tick) {
        match_poll(local->match, &bot, INT32_MAX);
        REQUIRE(local->driver.step(local), "the game ended at tick %d", local->match->tick);
    }
    text_copy(save_path, sizeof save_path, local->save.write_lock.path);
    game_list_keyframes_path(keyframes_path, save_path);
    player_free(&bot);
    setup_free(&setup);
    return local;
}

static struct local_game *resume(const char *path)
{
    struct local_game *local =
        local_game_new(&(struct local_game_options){&store, .progress = &counter});
    played_ticks = 0;
    MUST(local_game_resume(local, path, &error));
    return local;
}

static void finish(struct local_game *local)
{
    MUST(local_game_start(local, false, NULL, &error));
    do {
        match_issue(local->match, &(struct command){.kind = COMMAND_WAVE});
    } while (local->driver.step(local));
    MUST(local_game_stop(local, &error));
}

static int32_t count_files(const char *folder)
{
    struct file_list files = {0};
    folder_walk(folder, STORE_KEYFRAMES_SUFFIX, &files, &error);
    int32_t count = files.count;
    file_list_free(&files);
    return count;
}

static struct buffer read_file(const char *path)
{
    struct buffer text = {0};
    MUST(file_read(path, KEYFRAMES_MAX_FILE_BYTES, &text, &error));
    return text;
}

/* All that resuming rebuilds. The game is freed. */
static struct buffer describe(struct local_game *local)
{
    struct buffer all = {0};
    const struct frame *frame = &local->observer;
    buffer_append_text(&all, local->match->recording.bytes);
    match_snapshot(local->match, &all);
    buffer_append(&all, &frame->history, sizeof frame->history);
    buffer_append(&all, frame->events, (size_t)frame->event_count * sizeof *frame->events);
    for (int32_t kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        const struct event_list *list = &local->events.by_kind[kind];
        buffer_append(&all, list->items, (size_t)list->count * sizeof *list->items);
    }
    ck_assert(frame->history.report_count > 1 && local->events.by_kind[EVENT_WAVE].count > 1);
    local_game_free(local);
    return all;
}

/* Resuming the save plays so many ticks, and gives what playing all of it does. */
static void check_resuming(int32_t ticks)
{
    struct buffer found = describe(resume(save_path));
    ck_assert_int_eq(played_ticks, ticks);
    MUST(file_remove(keyframes_path, &error));
    struct buffer expected = describe(resume(save_path));
    ck_assert_int_eq(played_ticks, SAVED_TICK);
    ck_assert_uint_eq(found.length, expected.length);
    ck_assert(memcmp(found.bytes, expected.bytes, found.length) == 0);
    buffer_free(&found);
    buffer_free(&expected);
}

/* The last row is a save that had none, and was played through once. */
TEST_EACH(resuming_from_a_keyframe_rebuilds_all_that_playing_from_the_start_does, 3)
{
    set_up();
    stop(play(SAVED_TICK, row == 1));
    if (row > 0) {
        MUST(row == 1 || file_remove(keyframes_path, &error));
        struct local_game *local = resume(save_path);
        MUST(local_game_start(local, row == 1, NULL, &error));
        stop(local);
    }
    check_resuming(SAVED_TICK - KEYFRAME_TICK);
}

TEST(they_are_written_as_a_long_game_goes_on_and_a_short_one_has_none)
{
    set_up();
    scratch_write("redoubt/saves/renamed.keyframes", "of a game that was renamed by hand");
    stop(play(FIRST_MOVE_TICK, false));
    ck_assert_int_eq(count_files("."), 0);
    struct local_game *local = play(KEYFRAME_TICK + 1600, true);
    autosave_await(local->autosave);
    ck_assert_int_eq(count_files("."), 1);
    stop(local);
}

/* As the viewer plays a save through. Returns how many keyframes it found. */
static int32_t watch(void)
{
    struct replay_file *file = replay_file_open(save_path, NULL, NULL, &error);
    struct timeline *timeline = timeline_new(&file->replay);
    struct keyframes kept = {0};
    ck_assert(keyframe_files_load(&store, &file->replay, &kept));
    int32_t count = kept.count;
    timeline_adopt(timeline, &kept);
    for (int32_t tick = 1; tick <= file->replay.last_tick; tick++) {
        timeline_seek(timeline, tick, NULL);
    }
    if (timeline_prepare_file(timeline)) {
        keyframe_files_keep(&store, &file->replay, &timeline->keyframes);
    }
    timeline_free(timeline);
    replay_file_close(file);
    return count;
}

TEST(a_game_keeps_few_and_the_viewer_adds_more_without_slowing_its_resuming)
{
    set_up();
    stop(play(KEYFRAME_TICK + 1000, false));
    ck_assert_int_le(watch(), 8);
    ck_assert_int_gt(watch(), 32);
    struct local_game *local = resume(save_path);
    ck_assert_int_eq(played_ticks, 1000);
    ck_assert_int_le(local->keyframes.list.count, 8);
    local_game_free(local);
}

static void insert_line(const char *line, const char *before)
{
    struct buffer text = read_file(save_path);
    struct buffer edited = {0};
    const char *place = strstr(text.bytes, before);
    buffer_printf(&edited, "%.*s%s\n%s", (int)(place - text.bytes), text.bytes, line, place);
    scratch_write(save_path, edited.bytes);
    buffer_free(&text);
    buffer_free(&edited);
}

TEST_EACH(a_damaged_file_or_an_edited_save_is_played_from_the_start, 4)
{
    set_up();
    stop(play(SAVED_TICK, false));
    struct buffer file = read_file(keyframes_path);
    if (row == 0) {
        file.bytes[file.length / 2] ^= 1;
    } else if (row == 1) {
        buffer_truncate(&file, file.length / 2);
    } else if (row == 2) {
        insert_line("# a comment", "{\"tick\":100,");
    } else {
        insert_line("{\"tick\":36799,\"note\":\"late\"}", "{\"tick\":36800,");
    }
    MUST(file_write(keyframes_path, file.bytes, file.length, &error));
    check_resuming(SAVED_TICK);
    buffer_free(&file);
}

/* Seals a last keyframe in which the board has more of something than the game gave it. */
static void forge(bool is_gold)
{
    struct replay_file *file = replay_file_open(save_path, NULL, NULL, &error);
    struct keyframes list = {0};
    struct game_history history;
    struct playback playback = playback_start(&file->replay);
    ck_assert(keyframe_files_load(&store, &file->replay, &list) &&
              keyframes_locate(&list, &file->replay, NULL) &&
              keyframe_restore(&list.items[list.count - 1], &playback, &history));
    struct board_state *state = &playback.match->boards[0]->state;
    *(is_gold ? &state->purses[0].amounts[GOLD] : &state->kills) += 1000;
    keyframes_remove(&list, list.count - 1);
    keyframes_add(&list, playback.match, &history);
    keyframe_files_keep(&store, &file->replay, &list);
    keyframes_free(&list);
    playback_free(&playback);
    replay_file_close(file);
}

TEST(a_keyframe_that_the_checkpoint_contradicts_is_ignored)
{
    set_up();
    stop(play(SAVED_TICK, false));
    forge(true);
    check_resuming(SAVED_TICK);
}

/* A checkpoint does not cover the count of kills, but a score does. */
TEST_EACH(a_game_ranks_only_if_its_recording_alone_gives_the_result, 2)
{
    set_up();
    stop(play(SAVED_TICK, false));
    if (row == 1) {
        forge(false);
    }
    struct local_game *local = resume(save_path);
    ck_assert_int_eq(played_ticks, SAVED_TICK - KEYFRAME_TICK);
    finish(local);
    ck_assert_int_eq(local->last_status.summary.ranked, row == 0);
    local_game_free(local);
}

TEST(they_follow_their_game_to_the_replays_and_go_with_it)
{
    set_up();
    stop(play(SAVED_TICK, false));
    scratch_write("redoubt/replays/removed.keyframes", "of a game that was removed by hand");
    struct local_game *local = resume(save_path);
    finish(local);
    ck_assert(count_files("redoubt/saves") == 0 && count_files("redoubt/replays") == 1);

    struct game_list games = {0};
    struct keyframes list = {0};
    struct replay_file *file = replay_file_open(local->last_status.path, NULL, NULL, &error);
    ck_assert(keyframe_files_load(&store, &file->replay, &list) && list.count > 1);
    MUST(game_list_read(&store, STORE_REPLAYS, &games, &error));
    ck_assert_int_eq(games.count, 1);
    MUST(game_list_remove(&store, STORE_REPLAYS, local->save.game, &error));
    ck_assert_int_eq(count_files("."), 0);
    game_list_free(&games);
    keyframes_free(&list);
    replay_file_close(file);
    local_game_free(local);
}

TEST(in_a_kiosk_they_take_only_room_that_no_game_needs)
{
    set_up();
    MUST(store_for_player(&store, "root", "player", 1 << 20, &error));
    stop(play(SAVED_TICK, false));
    ck_assert_int_eq(count_files("root/players"), 1);
    store.quota_bytes = file_describe(save_path).size_bytes + 1000;
    struct local_game *local = resume(save_path);
    MUST(local_game_start(local, false, NULL, &error));
    stop(local);
    scratch_write("elsewhere.replay", scratch_read(save_path));
    MUST(file_remove(save_path, &error));
    local_game_free(resume("elsewhere.replay"));
    ck_assert_int_eq(count_files("."), 0);
}

TEST(a_place_that_cannot_be_written_is_no_failure)
{
    set_up();
    stop(play(SAVED_TICK, false));
    MUST(file_remove(keyframes_path, &error) &&
         folder_make(keyframes_path, FOLDER_PRIVATE, &error));
    struct local_game *local = resume(save_path);
    finish(local);
    ck_assert_str_eq(local->last_status.failure.text, "");
    local_game_free(local);
}

TEST(on_a_full_disk_they_make_room_for_the_save)
{
    set_up();
    stop(play(SAVED_TICK, false));
    struct local_game *local = resume(save_path);
    disk_fault_set(DISK_FAULT_WRITE);
    MUST(local_game_start(local, false, NULL, &error));
    ck_assert_int_eq(count_files("."), 0);
    disk_fault_set(DISK_FAULT_NONE);
    stop(local);
    check_resuming(SAVED_TICK - KEYFRAME_TICK);
}

TEST(a_file_outside_the_store_shares_those_of_its_copy_there)
{
    set_up();
    stop(play(KEYFRAME_TICK + 1000, false));
    scratch_write("game.replay", scratch_read(save_path));
    text_copy(save_path, sizeof save_path, "game.replay");
    ck_assert_int_le(watch(), 8);
    ck_assert_int_gt(watch(), 32);
    ck_assert_int_eq(count_files("."), 1);
}

TEST(those_of_a_file_outside_the_store_go_to_a_cache_of_bounded_size)
{
    set_up();
    stop(play(SAVED_TICK, false));
    scratch_write("mine/game.replay", scratch_read(save_path));
    folder_remove("redoubt");
    scratch_write("cache/redoubt/old.keyframes", "");
    ck_assert(truncate("cache/redoubt/old.keyframes", 2 * KEYFRAMES_MAX_FILE_BYTES) == 0);
    for (int32_t turn = 0; turn < 2; turn++) {
        local_game_free(resume("mine/game.replay"));
        ck_assert_int_eq(played_ticks, turn == 0 ? SAVED_TICK : SAVED_TICK - KEYFRAME_TICK);
    }
    ck_assert(count_files("cache") == 1 && count_files(".") == 1);
}
