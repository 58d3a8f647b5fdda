/*
 * What each release in tests/compat stored for a player opens whole, by the calls that the screens
 * make. Each value is compared with the file's own JSON. tests/cli/compat.test opens the rest.
 */
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "match/playback.h"
#include "runtime/local_game.h"
#include "store/careers.h"
#include "store/game_list.h"
#include "store/lesson_files.h"
#include "store/people/login.h"
#include "store/store.h"
#include "store/tables/scores.h"
#include "support/harness.h"
#include "support/replays.h"
#include "support/scratch.h"
#include "ui/ui.h"
#include "json/parse.h"

#define COMPAT_FOLDER SOURCE_ROOT "/tests/compat"
#define MUST(call) REQUIRE((call), "%s", error.text)

static struct error error;
static struct store store;

/* Each of these passes over a value that the file leaves out. */
static void expect_text(const struct json *value, const char *read)
{
    MUST(value == NULL || (value->text != NULL && strcmp(value->text, read) == 0) ||
         json_fail(value, &error, "it was read as \"%s\"", read));
}

static void expect_number(const struct json *value, double read)
{
    MUST(value == NULL || value->number == read ||
         json_fail(value, &error, "it was read as %g", read));
}

static void expect_truth(const struct json *value, bool read)
{
    MUST(value == NULL || value->truth == read ||
         json_fail(value, &error, "it was read the other way"));
}

static void expect_point(const struct json *value, struct point read)
{
    expect_number(json_first(value), read.x);
    expect_number(value != NULL ? value->last : NULL, read.y);
}

static struct json *parse(const char *path)
{
    const char *text = scratch_read(path);
    struct json *value = json_parse((struct source){path, text, strlen(text)}, &error);
    MUST(value != NULL);
    return value;
}

static void expect_summary(const struct json *written, const struct summary *read)
{
    char seed[24];
    text_format(seed, sizeof seed, "%" PRIu64, read->seed);
    expect_text(json_get(written, "seed"), seed);
    expect_text(json_get(written, "game"), read->game);
    expect_text(json_get(written, "player"), read->player);
    expect_text(json_get(written, "mode"), read->mode);
    expect_text(json_get(written, "difficulty"), read->difficulty);
    expect_text(json_get(written, "outcome"), read->outcome);
    expect_truth(json_get(written, "endless"), read->endless);
    expect_truth(json_get(written, "daily"), read->daily);
    expect_truth(json_get(written, "ranked"), read->ranked);
    expect_number(json_get(written, "wave"), read->wave);
    expect_number(json_get(written, "lives"), read->lives);
    expect_number(json_get(written, "ticks"), read->ticks);
    expect_number(json_get(written, "score"), read->score);
    expect_number(json_get(written, "played"), (double)read->played_seconds);
}

/* The entry in the menu's list that a replay, or the summary beside it, stands for. */
static struct summary listed(enum store_list which, const char *path)
{
    const char *name = file_base_name(path);
    struct game_list list = {0};
    struct summary found = {0};
    MUST(game_list_read(&store, which, &list, &error));
    for (int32_t i = 0; i < list.count; i++) {
        const char *game = list.entries[i].summary.game;
        if (strncmp(name, game, strlen(game)) == 0 && name[strlen(game)] == '.') {
            found = list.entries[i].summary;
        }
    }
    game_list_free(&list);
    REQUIRE(found.ticks > 0, "%s is not listed with its summary", path);
    return found;
}

static void open_summary(const char *path)
{
    struct json *written = parse(path);
    struct summary read = listed(strstr(path, "/saves/") ? STORE_SAVES : STORE_REPLAYS, path);
    expect_summary(written, &read);
    json_free(written);
}

/* It goes on from its last tick, and what is then saved opens in turn. */
static void open_save(const char *path)
{
    struct summary saved = listed(STORE_SAVES, path);
    struct local_game *local = local_game_new(&(struct local_game_options){.store = &store});
    MUST(local_game_continue(local, &saved, &error));
    struct match *match = local->match;
    ck_assert_str_eq(local->warning.text, "");
    ck_assert_int_eq(match->tick, saved.ticks);
    ck_assert_int_gt(match->boards[0]->enemies.pool.active, 0);

    while (match->tick < saved.ticks + 2 * CHECKPOINT_TICKS && !match_is_over(match)) {
        match_step(match);
    }
    match_checkpoint(match);
    struct replay_file *again = replay_file_from_source(
        (struct source){"again", match->recording.bytes, match->recording.length}, NULL, &error);
    MUST(again != NULL);
    struct match *resumed = match_resume(&again->replay, again->replay.last_tick, NULL, &error);
    MUST(resumed != NULL);
    ck_assert_int_gt(resumed->tick, saved.ticks);
    match_free(resumed);
    replay_file_close(again);
    local_game_free(local);
}

static void open_finished_game(const char *path)
{
    struct summary summary = listed(STORE_REPLAYS, path);
    char scored[FILE_PATH_BYTES];
    MUST(scores_replay_path(&store, &summary, scored, &error));
    struct replay_file *file = replay_file_open(scored, NULL, NULL, &error);
    MUST(file != NULL);
    ck_assert(replay_is_complete(&file->replay));
    ck_assert_int_eq(file->replay.last_tick, summary.ticks);
    replay_file_close(file);
}

static void open_scores(const char *path)
{
    struct buffer text = {0};
    struct score_tables tables = {0};
    struct line_reader reader;
    if (!WITH_SQLITE) {
        return;
    }
    MUST(file_read(path, 1 << 20, &text, &error) &&
         lines_open(&reader, (struct source){path, text.bytes, text.length}, &error) &&
         scores_read(&store, &(struct score_filter){0}, &tables, &error) == RESULTS_SOUND);
    int32_t found = 0;
    struct line line = {0};
    while (lines_next_nonblank(&reader, &line)) {
        struct json *written = json_parse_line(path, &line, &error);
        MUST(written != NULL);
        for (int32_t i = 0; i < tables.count; i++) {
            for (int32_t place = 0; place < tables.items[i].count; place++) {
                const struct summary *score = &tables.items[i].scores[place];
                if (strcmp(score->game, json_get(written, "game")->text) == 0) {
                    expect_summary(written, score);
                    found++;
                }
            }
        }
        json_free(written);
    }
    ck_assert_int_gt(found, 0);
    ck_assert_int_eq(found, line.number);
    score_tables_free(&tables);
    buffer_free(&text);
}

static void open_results(const char *path)
{
    struct career career = {0};
    if (WITH_SQLITE) {
        MUST(careers_read(&store, &career, &error));
        ck_assert_msg(career.figures[FIGURE_GAMES] > 0, "%s has no game", path);
    }
    career_free(&career);
}

static void expect_rebindings(const struct json *keys, const struct settings *read)
{
    const struct rebinding *rebinding = read->rebindings;
    JSON_FOR_EACH (action, keys) {
        ck_assert_str_eq(rebinding->action, action->key);
        bool is_list = json_is(action, JSON_ARRAY);
        ck_assert_int_eq(rebinding->key_count, is_list ? action->count : 1);
        const struct json *key = is_list ? action->first : action;
        for (int32_t i = 0; i < rebinding->key_count; i++, key = key->next) {
            expect_text(key, rebinding->keys[i]);
        }
        rebinding++;
    }
    ck_assert(rebinding == read->rebindings + read->rebinding_count);
}

static void open_settings(const char *path)
{
    static struct settings read;
    MUST(settings_store_load(path, &read, &error));
#if WITH_TERMINAL
    MUST(keymaps_check(all_keymaps, all_keymap_count, &read, path, &error));
#endif
    struct json *written = parse(path);
    expect_text(json_get(written, "palette"), palette_names[read.palette]);
    expect_text(json_get(written, "effects"), animation_level_names[read.animations]);
    expect_number(json_get(written, "frame_rate"), read.frame_rate);
    expect_truth(json_get(written, "bell"), read.bell);
    expect_truth(json_get(written, "mouse"), read.mouse);
    expect_truth(json_get(written, "utf8"), read.utf8);
    expect_rebindings(json_get(written, "keys"), &read);
    json_free(written);
}

static void expect_settings(const struct json *page, const struct exhibit_settings *read)
{
    expect_text(json_get(page, "show"), exhibit_kind_names[read->kind]);
    expect_text(json_get(page, "cells"), caption_names[read->caption]);
    expect_number(json_get(page, "crowd"), read->crowd);
    expect_truth(json_get(page, "nearest_first"), read->nearest_first);
    expect_text(json_get(page, "boss"), read->boss);
    expect_text(json_get(page, "tower"), read->tower);
    const struct search_method *method = read->methods;
    JSON_FOR_EACH (search, json_get(page, "searches")) {
        expect_text(json_get(search, "algorithm"), search_algorithm_names[method->algorithm]);
        expect_text(json_get(search, "heuristic"), heuristic_names[method->heuristic]);
        expect_number(json_get(search, "moves"), method->diagonals ? 8 : 4);
        expect_number(json_get(search, "weight"), (double)method->weight / SEARCH_WEIGHT_ONE);
        method++;
    }
}

static void expect_page(const struct json *page, const struct lesson_page *read)
{
    expect_text(json_get(page, "text"), read->text);
    expect_point(json_get(page, "cursor"), read->cursor);
    expect_number(json_get(page, "from"), read->from);
    expect_number(json_get(page, "until"), read->until);
    expect_number(json_get(page, "speed"), read->speed);
    expect_settings(page, &read->settings);
    int32_t index = 0;
    JSON_FOR_EACH (mark, json_get(page, "marks")) {
        expect_point(mark, read->marks.cells[index++]);
    }
    const char *letters = read->map.letters;
    JSON_FOR_EACH (row, json_get(json_get(page, "map"), "rows")) {
        ck_assert_mem_eq(letters, row->text, (size_t)read->map.width);
        letters += strlen(row->text);
    }
    const struct json *question = json_get(page, "question");
    expect_text(json_get(question, "ask"), read->question.ask);
    expect_text(json_get(question, "why"), read->question.why);
    expect_text(json_get(question, "answer"), read->question.choices[read->question.answer]);
    index = 0;
    JSON_FOR_EACH (choice, json_get(question, "choices")) {
        expect_text(choice, read->question.choices[index++]);
    }
}

static void open_lesson(const char *path)
{
    char name[ID_BYTES];
    text_format(name, sizeof name, "%.*s", (int)strcspn(file_base_name(path), "."),
                file_base_name(path));
    struct lesson read = {0};
    MUST(
        lesson_files_load(name, (struct lesson_places){.own_folder = store.folder}, &read, &error));
    struct json *written = parse(path);
    expect_text(json_get(written, "title"), read.title);
    ck_assert_int_eq(read.page_count, json_get(written, "pages")->count);
    int32_t index = 0;
    JSON_FOR_EACH (page, json_get(written, "pages")) {
        expect_page(page, &read.pages[index++]);
    }
    json_free(written);
    lesson_free(&read);
}

/* The same key leads to the same folder. */
static void open_account(const char *path)
{
#if WITH_SQLITE
    char key[FILE_PATH_BYTES];
    char folder[FILE_PATH_BYTES];
    text_copy(key, sizeof key, scratch_read(path));
    key[strcspn(key, "\n")] = '\0';
    struct kiosk_login login;
    MUST(login_identify(&login, &(struct login_options){"kiosk", .key = key, .peer = ""}, &error));
    file_parent(folder, path);
    ck_assert_str_eq(login.store.folder, folder);
    ck_assert_str_eq(login.name, file_base_name(folder));
#else
    (void)path;
#endif
}

static const struct {
    const char *pattern;
    void (*open)(const char *path); /* NULL if the shell test opens it */
} kinds[] = {
    {"home/data/redoubt/saves/*.replay", open_save},
    {"home/data/redoubt/replays/*.replay", open_finished_game},
    {"home/data/redoubt/saves/*.json", open_summary},
    {"home/data/redoubt/replays/*.json", open_summary},
    {"home/data/redoubt/scores.jsonl", open_scores},
    {"home/data/redoubt/results.jsonl", open_results},
    {"home/data/redoubt/scores.db", open_results},
    {"home/data/redoubt/lessons/*.json", open_lesson},
    {"home/data/redoubt/maps/*", NULL},
    {"home/config/redoubt/settings.json", open_settings},
    {"kiosk/players/*/settings.json", open_settings},
    {"kiosk/players/*/key.pub", open_account},
};

static void open_file(const char *path)
{
    for (int32_t i = 0; i < COUNT_OF(kinds); i++) {
        if (fnmatch(kinds[i].pattern, path, FNM_PATHNAME) == 0) {
            if (kinds[i].open != NULL) {
                kinds[i].open(path);
            }
            return;
        }
    }
    ck_abort_msg("nothing opens %s", path);
}

/* Opening takes locks and may rewrite, so it is done on a copy. */
static void open_release(const char *release)
{
    char path[FILE_PATH_BYTES];
    struct file_list files = {0};
    file_join(path, release, "home");
    MUST(folder_walk(path, "", &files, &error));
    file_join(path, release, "kiosk");
    MUST(folder_walk(path, "", &files, &error));
    ck_assert_int_gt(files.count, 0);

    file_join(path, scratch_enter(), "home/data");
    setenv("XDG_DATA_HOME", path, 1);
    MUST(store_for_user(&store, &error));
    size_t prefix_bytes = strlen(release) + 1;
    for (int32_t i = 0; i < files.count; i++) {
        struct buffer bytes = {0};
        MUST(file_read(files.paths[i], 1 << 24, &bytes, &error) &&
             store_write(files.paths[i] + prefix_bytes, &bytes, &error));
        buffer_free(&bytes);
    }
    for (int32_t i = 0; i < files.count; i++) {
        open_file(files.paths[i] + prefix_bytes);
    }
    file_list_free(&files);
}

TEST(what_each_release_stored_opens_whole)
{
    setenv("REDOUBT_DATA", SOURCE_ROOT "/data", 1);
    struct file_list entries = {0};
    MUST(folder_list(COMPAT_FOLDER, "", &entries, &error));
    for (int32_t i = 0; i < entries.count; i++) {
        if (file_describe(entries.paths[i]).kind == FILE_FOLDER) {
            open_release(entries.paths[i]);
        }
    }
    file_list_free(&entries);
}
