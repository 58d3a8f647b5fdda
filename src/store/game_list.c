#include "store/game_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/build/routes.h"
#include "core/game.h"
#include "format/replay/replay.h"
#include "format/summary_file.h"
#include "store/tables/scores.h"
#include "store/user_file.h"
#include "sys/clock.h"
#include "sys/folder.h"

enum {
    MAX_SUMMARY_BYTES = 8 << 10,
    MAX_DESCRIBED_BYTES = 4 << 20, /* a longer replay would hold up the list */
};

static size_t stem_length(const char *replay_path)
{
    return strlen(replay_path) - strlen(STORE_REPLAY_SUFFIX);
}

static void summary_path(char out[FILE_PATH_BYTES], const char *replay_path)
{
    text_format(out, FILE_PATH_BYTES, "%.*s.json", (int)stem_length(replay_path), replay_path);
}

void game_list_keyframes_path(char out[FILE_PATH_BYTES], const char *replay_path)
{
    text_format(out, FILE_PATH_BYTES, "%.*s" STORE_KEYFRAMES_SUFFIX, (int)stem_length(replay_path),
                replay_path);
}

/* A summary is only a convenience: without it the game is listed by name, and still opens. */
static void read_summary(const char *replay_path, struct summary *summary)
{
    char path[FILE_PATH_BYTES];
    summary_path(path, replay_path);
    struct buffer text = {0};
    struct line_reader reader;
    struct line line;
    struct error ignored;
    if (file_read(path, MAX_SUMMARY_BYTES, &text, &ignored) &&
        lines_open(&reader, (struct source){path, text.bytes, text.length}, &ignored) &&
        lines_next_nonblank(&reader, &line)) {
        summary_read(path, &line, summary, &ignored);
    }
    buffer_free(&text);
}

static int compare_newest_first(const void *first, const void *second)
{
    const struct game_list_entry *a = first;
    const struct game_list_entry *b = second;
    int32_t order = int_compare(b->modified_ns, a->modified_ns);
    return order != 0 ? order : strcmp(b->summary.game, a->summary.game);
}

bool game_list_read(const struct store *store, enum store_list which, struct game_list *list,
                    struct error *error)
{
    char folder[FILE_PATH_BYTES];
    store_list_path(store, which, folder);
    game_list_free(list);
    struct file_list files = {0};
    bool sound = file_describe(folder).kind == FILE_MISSING ||
                 folder_list(folder, STORE_REPLAY_SUFFIX, &files, error);
    MEMORY_NEW(list->entries, files.count);
    for (int32_t i = 0; i < files.count; i++) {
        const char *name = file_base_name(files.paths[i]);
        struct file_info info = file_describe(files.paths[i]);
        if (info.kind == FILE_REGULAR && text_has_suffix(name, STORE_REPLAY_SUFFIX) &&
            stem_length(name) < SUMMARY_NAME_BYTES) {
            struct game_list_entry *entry = &list->entries[list->count++];
            entry->size_bytes = info.size_bytes;
            entry->modified_ns = info.modified_ns;
            entry->summary.played_seconds = info.modified_ns / CLOCK_NS_PER_SECOND;
            read_summary(files.paths[i], &entry->summary);
            text_format(entry->summary.game, SUMMARY_NAME_BYTES, "%.*s", (int)stem_length(name),
                        name);
        }
    }
    file_list_free(&files);
    qsort(list->entries, (size_t)list->count, sizeof *list->entries, compare_newest_first);
    return sound;
}

static void describe_match(const char *path, struct summary *summary)
{
    struct buffer text = {0};
    struct replay replay;
    struct error ignored;
    if (file_read(path, MAX_DESCRIBED_BYTES, &text, &ignored) &&
        replay_read(&replay, (struct source){path, text.bytes, text.length}, NULL, &ignored)) {
        if (replay.setup.seats.count > 1) {
            int64_t played_seconds = summary->played_seconds;
            game_summarize_setup(summary, &replay.setup, &replay.loader.content);
            text_copy(summary->outcome, sizeof summary->outcome,
                      replay_is_complete(&replay) ? "ended" : "unfinished");
            summary->played_seconds = played_seconds;
            summary->ticks = NONE;
        }
        replay_free(&replay);
    }
    buffer_free(&text);
}

void game_list_describe_matches(const struct store *store, struct game_list *replays)
{
    for (int32_t i = 0; i < replays->count; i++) {
        struct summary *summary = &replays->entries[i].summary;
        char path[FILE_PATH_BYTES];
        struct error ignored;
        if (summary->mode[0] == '\0' &&
            store_game_path(store, STORE_REPLAYS, summary->game, path, &ignored)) {
            describe_match(path, summary);
        }
    }
}

void game_list_free(struct game_list *list)
{
    free(list->entries);
    *list = (struct game_list){0};
}

bool game_list_remove(const struct store *store, enum store_list which, const char *game,
                      struct error *error)
{
    char replay[FILE_PATH_BYTES];
    char summary[FILE_PATH_BYTES];
    if (!store_game_path(store, which, game, replay, error)) {
        return false;
    }
    char resume_file[FILE_PATH_BYTES];
    char keyframes[FILE_PATH_BYTES];
    struct error ignored;
    summary_path(summary, replay);
    user_file_resume_path(resume_file, replay);
    game_list_keyframes_path(keyframes, replay);
    file_remove(keyframes, &ignored);
    return file_remove(replay, error) && file_remove(summary, error) &&
           file_remove(resume_file, error);
}

/* Adds those among the saves, and those among the replays. */
static void list_files(const struct store *store, const char *suffix, struct file_list *files)
{
    for (enum store_list which = STORE_SAVES; which <= STORE_REPLAYS; which++) {
        char folder[FILE_PATH_BYTES];
        struct error ignored;
        store_list_path(store, which, folder);
        folder_list(folder, suffix, files, &ignored);
    }
}

bool game_list_has_room(const struct store *store, int64_t bytes)
{
    if (store->quota_bytes == 0) {
        return true;
    }
    struct file_list files = {0};
    list_files(store, STORE_REPLAY_SUFFIX, &files);
    list_files(store, STORE_KEYFRAMES_SUFFIX, &files);
    for (int32_t i = 0; i < files.count; i++) {
        bytes += file_describe(files.paths[i]).size_bytes;
    }
    file_list_free(&files);
    return bytes <= store->quota_bytes;
}

/* Returns whether any went. */
static bool remove_keyframes(const struct store *store)
{
    struct file_list files = {0};
    struct error ignored;
    bool has_removed = false;
    list_files(store, STORE_KEYFRAMES_SUFFIX, &files);
    for (int32_t i = 0; i < files.count; i++) {
        has_removed |= file_remove(files.paths[i], &ignored);
    }
    file_list_free(&files);
    return has_removed;
}

/* Those whose game was removed or renamed by hand, or by release 1.0. */
static void remove_stray_keyframes(const struct store *store, enum store_list which)
{
    char folder[FILE_PATH_BYTES];
    struct file_list files = {0};
    struct error ignored;
    store_list_path(store, which, folder);
    folder_list(folder, STORE_KEYFRAMES_SUFFIX, &files, &ignored);
    for (int32_t i = 0; i < files.count; i++) {
        char game[FILE_PATH_BYTES];
        int length = (int)(strlen(files.paths[i]) - strlen(STORE_KEYFRAMES_SUFFIX));
        text_format(game, sizeof game, "%.*s" STORE_REPLAY_SUFFIX, length, files.paths[i]);
        if (file_describe(game).kind == FILE_MISSING) {
            file_remove(files.paths[i], &ignored);
        }
    }
    file_list_free(&files);
}

static int64_t saved_bytes(const struct store *store)
{
    struct game_list saves = {0};
    struct error ignored;
    game_list_read(store, STORE_SAVES, &saves, &ignored);
    int64_t total_bytes = 0;
    for (int32_t i = 0; i < saves.count; i++) {
        total_bytes += saves.entries[i].size_bytes;
    }
    game_list_free(&saves);
    return total_bytes;
}

bool game_list_check_room(const struct store *store, struct error *error)
{
    return store->quota_bytes == 0 || saved_bytes(store) < store->quota_bytes ||
           error_set(error, "your saves fill your quota; finish or delete one of them first");
}

static bool is_listed(const struct file_list *names, const char *game)
{
    for (int32_t i = 0; i < names->count; i++) {
        if (strcmp(names->paths[i], game) == 0) {
            return true;
        }
    }
    return false;
}

bool game_list_is_best(const struct store *store, const char *game)
{
    struct file_list bests = {0};
    bool is_best =
        store_is_kiosk(store) && scores_list_best_games(store, &bests) && is_listed(&bests, game);
    file_list_free(&bests);
    return is_best;
}

/*
 * The newest replay is spared, since the player has just been told where it is. Those of their
 * bests belong to the tables, and do not count. While it is not known which they are, all stay.
 */
static void meet_quota(const struct store *store)
{
    struct game_list replays = {0};
    struct error ignored;
    game_list_read(store, STORE_REPLAYS, &replays, &ignored);
    int64_t total_bytes = saved_bytes(store);
    int64_t replay_bytes = 0;
    for (int32_t i = 0; i < replays.count; i++) {
        replay_bytes += replays.entries[i].size_bytes;
    }
    struct file_list bests = {0};
    bool may_evict =
        total_bytes + replay_bytes > store->quota_bytes && scores_list_best_games(store, &bests);
    for (int32_t i = 0; may_evict && i < replays.count; i++) {
        const char *game = replays.entries[i].summary.game;
        if (is_listed(&bests, game)) {
            continue;
        }
        total_bytes += replays.entries[i].size_bytes;
        if (i > 0 && total_bytes > store->quota_bytes) {
            game_list_remove(store, STORE_REPLAYS, game, &ignored);
        }
    }
    file_list_free(&bests);
    game_list_free(&replays);
}

bool game_list_write(const struct store *store, enum store_list which,
                     const struct summary *summary, const struct buffer *recording,
                     struct error *error)
{
    char replay[FILE_PATH_BYTES];
    struct error cause;
    if (!store_game_path(store, which, summary->game, replay, error)) {
        return false;
    }
    if (!store_write(replay, recording, &cause) &&
        !(remove_keyframes(store) && store_write(replay, recording, &cause))) {
        *error = cause;
        return false;
    }
    char beside[FILE_PATH_BYTES];
    summary_path(beside, replay);
    struct buffer line = {0};
    summary_write(summary, &line);
    bool done = file_write(beside, line.bytes, line.length, error) ||
                error_set(error, "the summary for the menu was not written: %s", error->text);
    buffer_free(&line);
    remove_stray_keyframes(store, which);
    if (!game_list_has_room(store, 0)) {
        remove_keyframes(store);
        meet_quota(store);
    }
    return done;
}

/* The next line that is not a checkpoint, as the game writes those. */
static bool next_move(struct line_reader *reader, struct line *line)
{
    static const char key[] = "\"hash\":";
    bool has_line;
    do {
        has_line = lines_next_nonblank(reader, line);
    } while (has_line && line->number > 1 && memmem(line->text, line->length, key, strlen(key)));
    return has_line;
}

/* Resuming records a game afresh, without the checkpoints of its earlier saves, so none counts. */
static bool goes_further(struct source later, struct source earlier)
{
    struct line_reader readers[2];
    struct line lines[2];
    struct error ignored;
    bool agrees =
        lines_open(&readers[0], earlier, &ignored) && lines_open(&readers[1], later, &ignored);
    while (agrees && next_move(&readers[0], &lines[0])) {
        agrees = next_move(&readers[1], &lines[1]) && lines[0].length == lines[1].length &&
                 memcmp(lines[0].text, lines[1].text, lines[0].length) == 0;
    }
    return agrees && next_move(&readers[1], &lines[1]);
}

static bool is_related(const char *stored, enum save_relation relation, struct source source)
{
    if (relation == SAVE_SAME_FILE) {
        return file_is_same(stored, source.name);
    }
    int64_t size_bytes = file_describe(stored).size_bytes;
    struct buffer text = {0};
    struct error ignored;
    bool is_found = (relation == SAVE_LATER || size_bytes == (int64_t)source.length) &&
                    file_read(stored, (size_t)size_bytes, &text, &ignored);
    struct source save = {stored, buffer_text(&text), text.length};
    is_found = is_found &&
               (relation == SAVE_LATER ? goes_further(save, source)
                                       : save.length == source.length &&
                                             memcmp(save.text, source.text, source.length) == 0);
    buffer_free(&text);
    return is_found;
}

bool game_list_find_save(const struct store *store, enum save_relation relation,
                         struct source source, struct summary *saved)
{
    struct game_list saves = {0};
    struct error ignored;
    bool found = false;
    if (store != NULL) {
        game_list_read(store, STORE_SAVES, &saves, &ignored);
    }
    for (int32_t i = 0; i < saves.count && !found; i++) {
        char stored[FILE_PATH_BYTES];
        *saved = saves.entries[i].summary;
        found = store_game_path(store, STORE_SAVES, saved->game, stored, &ignored) &&
                is_related(stored, relation, source);
    }
    game_list_free(&saves);
    return found;
}

bool game_list_find_attempt(const struct store *store, int32_t day, struct summary *saved)
{
    struct game_list saves = {0};
    struct error ignored;
    bool found = false;
    if (store != NULL) {
        game_list_read(store, STORE_SAVES, &saves, &ignored);
    }
    for (int32_t i = saves.count - 1; i >= 0 && !found; i--) {
        *saved = saves.entries[i].summary;
        found = saved->counts && saved->day == day && saved->rules == RULES_REVISION;
    }
    game_list_free(&saves);
    return found;
}

void game_summarize_setup(struct summary *summary, const struct setup *setup,
                          const struct content *content)
{
    int32_t commander = ruleset_resolve(setup, content).commander;
    text_format(summary->mode, sizeof summary->mode, "%s%s", mode_names[setup->mode],
                seats_are_coop(&setup->seats) ? SUMMARY_COOP
                : setup->seats.count > 1      ? " match"
                                              : "");
    text_copy(summary->difficulty, sizeof summary->difficulty, difficulty_names[setup->difficulty]);
    text_copy(summary->commander, sizeof summary->commander,
              commander != NONE ? content->commanders[commander].label.id : "");
    summary->rank = setup->rank;
    summary->rules = setup->revision;
    summary->seed = setup->seed;
    summary->endless = setup->endless;
    summary->day = summary->daily && setup->seed <= SUMMARY_LAST_DAY ? (int32_t)setup->seed : 0;
    summary->played_seconds = clock_wall_seconds();
}

void game_summarize(struct summary *summary, const struct board *board)
{
    game_summarize_setup(summary, board->setup, board->content);
    bool was_stopped = board->setup->seats.count > 1 && board->state.outcome == OUTCOME_PLAYING;
    text_copy(summary->outcome, sizeof summary->outcome,
              was_stopped ? "quit" : outcome_names[board->state.outcome]);
    summary->extended = board->state.is_extended;
    summary->endless = summary->endless || summary->extended;
    summary->wave = board->state.waves.number;
    summary->lives = board_lives(board);
    summary->ticks = board->state.tick;
    if (board->setup->level != NULL) {
        summary->puzzle = board->setup->level->kind == LEVEL_PUZZLE;
        summary->medals = (uint32_t)board->state.medals;
        summary->route_steps = routes_shortest_steps(board);
        summary->spent_gold = board->state.spent_gold;
    }
    summary->kills = board->state.kills;
    summary->earned_gold = board->state.earned_gold;
    summary->score = int_max(int_saturate(game_score(board)), 0);
}
