/* `redoubt sim`: headless games on every core, with their results in order. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/bot_flags.h"
#include "cli/output.h"
#include "cli/shared_flags.h"
#include "cli/sim_batch.h"
#include "sim/report.h"
#include "sim/result.h"
#include "store/level_files.h"
#include "store/user_file.h"
#include "sys/folder.h"
#include "sys/jobs.h"
#include "sys/signals.h"

enum {
    SECONDS_PER_MINUTE = 60,
    WORD_BYTES = 128,
};

static const char *const starter_languages[] = {"python", "c"};
static const char *const starter_files[] = {"starters/bot.py", "starters/bot.c"};

struct sim_run {
    const struct arguments *arguments;
    struct batch batch;
    const char *record_path;    /* or NULL */
    struct user_file recording; /* open unless the path is a folder */
    bool writes_json;
    bool has_detail;

    /* Only deliver() uses these while the jobs run. */
    int64_t win_count;
    bool has_shown_refusal;
    bool has_forfeit;
    struct error *error;
};

/* The result of one job. */
struct sim_job_result {
    struct buffer lines;
    struct buffer messages; /* about its programs */
    struct buffer refusal;  /* a line about the first of theirs */
    struct buffer recording;
    struct error error; /* empty if it was played */
    uint64_t seed;
    bool is_finished;
    bool is_won;
    bool has_forfeit;
};

static uint64_t games_per_seed(const struct batch *batch)
{
    return (uint64_t)batch->variant_count * (uint64_t)batch->lineup_count;
}

/* "seed 7: seat 1, rush" */
static void write_game(struct buffer *out, const struct sim_result *result)
{
    buffer_printf(out, "seed %" PRIu64 ": ", result->seed);
    if (result->key.party_size > 0) {
        buffer_printf(out, "a party of %d, ", result->key.party_size);
    } else if (result->key.lineup[0] != '\0') {
        buffer_printf(out, "seat %d, ", result->key.seat);
    }
    if (result->has_team) {
        buffer_printf(out, "team %d, ", result->team);
    }
    buffer_append_text(out, result_is_of_mixed_party(&result->key) ? result->key.lineup
                                                                   : result->key.bot);
}

static void write_text(struct buffer *out, const struct sim_result *result)
{
    const struct cohort_key *key = &result->key;
    int32_t seconds = result->ticks / TICKS_PER_SECOND;

    write_game(out, result);
    buffer_printf(out, " %s at wave %d after %d:%02d with %d %s",
                  result->ending == ENDING_DRAWN ? "drew" : result_ending_names[result->ending],
                  result->wave, seconds / SECONDS_PER_MINUTE, seconds % SECONDS_PER_MINUTE,
                  result->lives, result->lives == 1 ? "life" : "lives");
    if (result->medals > 0) {
        buffer_printf(out, " and %d %s", result->medals, result->medals == 1 ? "medal" : "medals");
    }
    if (result->forfeit != FORFEIT_NONE) {
        buffer_printf(out, ", %s forfeit: %s", key->party_size > 0 ? "after a" : "by",
                      forfeit_names[result->forfeit]);
    }
    if (result->refused_count > 0) {
        buffer_printf(out, "; %d of its commands %s refused", result->refused_count,
                      result->refused_count == 1 ? "was" : "were");
    }
    if (key->variant[0] != '\0') {
        buffer_printf(out, " (%s)", key->variant);
    }
    buffer_append_byte(out, '\n');
}

static bool is_one_game(const struct batch *batch)
{
    return batch->seed_count == 1 && games_per_seed(batch) == 1;
}

/* A lone game runs on the main thread, and has the bar to itself. */
static bool report_ticks(void *context, const char *unit, int64_t done, int64_t total)
{
    const struct sim_run *run = context;
    if (is_one_game(&run->batch)) {
        progress_report(&output_progress, unit, done, total);
    }
    return !signals_stop_requested();
}

/* Where a seed has several games, the name of a log has the game's number among them. */
static void name_logs(const struct sim_run *run, int32_t turn, struct sim_game *plan,
                      char paths[][FILE_PATH_BYTES])
{
    const struct lineup *lineup = plan->lineup;

    for (int32_t seat = 0; seat < lineup->count; seat++) {
        char short_name[ROSTER_NAME_BYTES];
        char name[WORD_BYTES];
        entrant_short_name(lineup->seats[seat], short_name);
        text_format(name, sizeof name, "%d-%s", turn + 1, short_name);
        if (bot_flags_log_path(run->arguments, plan->setup->seed, lineup->count > 1 ? seat : NONE,
                               games_per_seed(&run->batch) > 1 ? name : short_name, paths[seat])) {
            plan->log_paths[seat] = paths[seat];
        }
    }
}

static void write_report(struct sim_job_result *game, const struct sim_result *result,
                         const struct bot_report *report)
{
    struct buffer who = {0};

    write_game(&who, result);
    bot_report_write(&game->messages, who.bytes, report);
    if (report->refused_count > 0 && game->refusal.length == 0) {
        buffer_printf(&game->refusal, "%s: the first refusal was of %s\n", who.bytes,
                      report->first_refusal.text);
    }
    buffer_free(&who);
}

static void play_planned(const struct sim_run *run, const struct variant *variant,
                         struct sim_game *plan, struct sim_job_result *game)
{
    int32_t seat_count = plan->lineup->count;
    struct sim_result *results;

    MEMORY_NEW(results, seat_count);
    MEMORY_NEW(plan->reports, seat_count);
    game->is_finished = sim_game_run(plan, results, &game->error);
    for (int32_t seat = 0; seat < seat_count; seat++) {
        write_report(game, &results[seat], &plan->reports[seat]);
        game->has_forfeit |= results[seat].forfeit != FORFEIT_NONE;
    }
    if (seats_are_coop(&plan->setup->seats)) {
        sim_result_merge_party(results, seat_count);
    }
    game->is_won = results[0].ending == ENDING_WON && !game->has_forfeit;
    for (int32_t seat = 0; seat < seat_count; seat++) {
        struct cohort_key *key = &results[seat].key;
        key->conditions = variant->conditions;
        text_copy(key->variant, sizeof key->variant, variant->label);
        if (seat < plan->setup->seats.board_count) {
            (run->writes_json ? sim_result_write : write_text)(&game->lines, &results[seat]);
        }
        buffer_free(&results[seat].detail);
        buffer_free(&plan->reports[seat].messages);
    }
    free(plan->reports);
    free(results);
}

/* The seed is the outer loop, so an interrupted run has given all bots the same seeds. */
static void play(void *context, uint64_t index, void *memory)
{
    const struct sim_run *run = context;
    const struct batch *batch = &run->batch;
    int32_t turn = (int32_t)(index % games_per_seed(batch));
    const struct variant *variant = &batch->variants[turn / batch->lineup_count];
    const struct lineup *lineup = &batch->lineups[turn % batch->lineup_count];
    struct sim_job_result *game = memory;
    struct setup setup;
    char log_paths[MAX_SEATS][FILE_PATH_BYTES];

    game->seed = batch->first_seed + index / games_per_seed(batch);
    if (signals_stop_requested() ||
        !variant_prepare(variant, game->seed, lineup->table, &setup, &game->error)) {
        return;
    }
    struct sim_game plan = {
        .loader = &variant->options.loader,
        .setup = &setup,
        .lineup = lineup,
        .max_ticks = batch->max_ticks,
        .recording = run->record_path != NULL ? &game->recording : NULL,
        .progress = &(struct progress){report_ticks, context},
        .has_detail = run->has_detail,
        .limits = bot_flags_limits(run->arguments),
    };
    name_logs(run, turn, &plan, log_paths);
    play_planned(run, variant, &plan, game);
    setup_free(&setup);
}

static bool keep_recording(struct sim_run *run, const struct sim_job_result *game)
{
    char path[FILE_PATH_BYTES];

    if (user_file_is_open(&run->recording)) {
        return user_file_write(&run->recording, &game->recording, run->error);
    }
    text_format(path, sizeof path, "%s%s%" PRIu64 ".replay", run->record_path,
                text_has_suffix(run->record_path, "/") ? "" : "/", game->seed);
    return user_file_write_once(path, USER_FILE_RECORDING, &game->recording, run->error);
}

static void report_played(const struct batch *batch, uint64_t count)
{
    progress_report(&output_progress, "games", (int64_t)count,
                    (int64_t)(batch->seed_count * games_per_seed(batch)));
}

static bool deliver(void *context, uint64_t index, void *memory)
{
    struct sim_run *run = context;
    struct sim_job_result *game = memory;

    if (game->error.text[0] != '\0') {
        return error_set(run->error, "seed %" PRIu64 ": %s", game->seed, game->error.text);
    }
    if (!game->is_finished || (run->record_path != NULL && !keep_recording(run, game))) {
        return false;
    }
    run->win_count += game->is_won;
    run->has_forfeit |= game->has_forfeit;
    if (!run->has_shown_refusal) {
        output_messages(&game->refusal);
        run->has_shown_refusal = game->refusal.length > 0;
    }
    output_messages(&game->messages);
    bool is_written = output_flush(&game->lines);
    report_played(&run->batch, index + 1);
    return is_written;
}

static void release(void *memory)
{
    struct sim_job_result *game = memory;

    buffer_free(&game->lines);
    buffer_free(&game->messages);
    buffer_free(&game->refusal);
    buffer_free(&game->recording);
}

static bool prepare_recording(struct sim_run *run, struct error *error)
{
    const char *path = run->record_path;

    if (path == NULL) {
        return true;
    }
    if (games_per_seed(&run->batch) > 1) {
        return error_set(error, "--record keeps one game a seed: give one bot, and no sweep");
    }
    if (text_has_suffix(path, "/") || file_describe(path).kind == FILE_FOLDER) {
        return folder_make(path, FOLDER_ORDINARY, error);
    }
    if (run->batch.seed_count > 1) {
        return error_set(error, "--record: a file holds one game; for several seeds name a folder, "
                                "as in --record games/");
    }
    return user_file_open(&run->recording, path, USER_FILE_RECORDING, error) == LOCK_TAKEN;
}

static void play_all(struct sim_run *run, int32_t threads)
{
    const struct batch *batch = &run->batch;
    struct jobs jobs = {
        .count = batch->seed_count * games_per_seed(batch),
        .threads = is_one_game(batch) ? 1 : threads,
        .result_bytes = sizeof(struct sim_job_result),
        .context = run,
        .work = play,
        .deliver = deliver,
        .release = release,
    };

    report_played(batch, 0);
    uint64_t played = jobs_run(&jobs);
    output_clear_progress();
    if (played == batch->seed_count && played > 1 && played == jobs.count && !run->writes_json &&
        batch->lineups[0].table.board_count == 1) {
        struct buffer line = {0};
        report_write_win_rate(&line, run->win_count, (int64_t)played);
        buffer_append_byte(&line, '\n');
        output_print(&line);
    }
}

static void list_bots(const struct content *content)
{
    struct buffer names = {0};

    bot_style_list(&names, content);
    output_print(&names);
}

static void list_commanders(const struct content *content)
{
    struct buffer names = {0};

    for (int32_t i = 0; i < content->counts[SECTION_COMMANDERS]; i++) {
        buffer_printf(&names, "%s\n", content->commanders[i].label.id);
    }
    output_print(&names);
}

static void list_levels(const struct content_choice *content, struct error *error)
{
    struct file_list paths = {0};
    struct buffer names = {0};
    bool is_listed = level_files_list_chosen(content, &paths, error);

    for (int32_t i = 0; is_listed && i < paths.count; i++) {
        char name[LEVEL_NAME_BYTES];
        level_file_name(name, paths.paths[i]);
        buffer_printf(&names, "%s\n", name);
    }
    output_print(&names);
    file_list_free(&paths);
}

static enum exit_status run_sim(const struct arguments *arguments, struct error *error)
{
    if (arguments_has(arguments, "starter")) {
        const char *name = starter_files[arguments_choice(arguments, "starter", 0)];
        return output_shipped_file(name, error) ? EXIT_OK : EXIT_UNUSABLE;
    }
    struct sim_run run = {
        .arguments = arguments,
        .record_path = arguments_text(arguments, "record", NULL),
        .writes_json = arguments_has(arguments, "json") || arguments_has(arguments, "detail"),
        .has_detail = arguments_has(arguments, "detail"),
        .error = error,
    };
    bool is_read = batch_read(&run.batch, arguments, error);

    if (is_read && arguments_has(arguments, "list-bots")) {
        list_bots(&run.batch.options.loader.content);
    } else if (is_read && arguments_has(arguments, "list-commanders")) {
        list_commanders(&run.batch.options.loader.content);
    } else if (is_read && arguments_has(arguments, "list-levels")) {
        list_levels(arguments_content(arguments, "content"), error);
    } else if (is_read && prepare_recording(&run, error) && bot_flags_prepare(arguments, error) &&
               signals_catch(SIGNAL_ANY_STOP, error)) {
        play_all(&run, arguments_has(arguments, "no-threads")
                           ? 1
                           : arguments_integer(arguments, "jobs", 0));
    }
    user_file_close(&run.recording);
    batch_free(&run.batch);
    signals_die_if_stopped();
    if (error->text[0] != '\0') {
        return EXIT_UNUSABLE;
    }
    return run.has_forfeit ? EXIT_CHECK_FAILED : EXIT_OK;
}

static const struct flag flags[] = {
    {"seeds", "A..B", "Play each seed from A to B (default: the one of --seed, or 1)",
     .kind = FLAG_TEXT},
    DAILY_FLAG,
    {"bot", "BOT",
     "Who plays: a name (default: planner) or exec:COMMAND; repeat it to give several the same "
     "seeds",
     .kind = FLAG_TEXT, .repeats = true},
    {"versus", "A,B...", "Play matches between these bots, a seat each; may be repeated",
     .kind = FLAG_TEXT, .repeats = true},
    {"players", "N", "Seat each --bot this many times, in one game", .kind = FLAG_INTEGER, .low = 2,
     .high = MAX_SEATS},
    COOP_FLAG,
    TEAMS_FLAG,
    {"set", "PATH=VALUE", "Change one value of the content; may be repeated", .kind = FLAG_TEXT,
     .repeats = true},
    {"sweep", "PATH=LIST", "Play each seed with each of these values: 8,9,12 or 10..50:5",
     .kind = FLAG_TEXT, .repeats = true},
    {"jobs", "N", "Games at a time (default: one a core); the output is the same",
     .kind = FLAG_INTEGER, .low = 1, .high = JOBS_MAX_THREADS},
    {"max-ticks", "N", "Stop each game there, as \"quit\"; 20 ticks are a second",
     .kind = FLAG_INTEGER, .low = 0, .high = MAX_GAME_TICKS},
    {"record", "FILE|DIR/", "Keep the replay; in a folder, each game's as SEED.replay",
     .kind = FLAG_FILE},
    {"json", NULL, "One line of JSON a game, which `report` reads", .kind = FLAG_SWITCH},
    {"detail", NULL, "The same, with what happened in each wave and each draft",
     .kind = FLAG_SWITCH},
    {"list-bots", NULL, "Name every bot for this content, and play nothing", .kind = FLAG_SWITCH},
    {"list-commanders", NULL, "Name the commanders, the default first, and play nothing",
     .kind = FLAG_SWITCH},
    {"list-levels", NULL, "Name the campaign's levels and the puzzles, and play nothing",
     .kind = FLAG_SWITCH},
    {"starter", NULL, "Print a bot in that language to start from, and play nothing",
     FLAG_CHOICES(starter_languages)},
};

static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand sim_subcommand = {
    .name = "sim",
    .summary = "Have bots play games, with no screen",
    .description =
        "Bots: idle, random, simple, planner and expert. The planner with one habit changed: "
        "no-maze, no-economy, all-economy, no-blocks, no-specialisations, random-tiles, "
        "random-relics, only-TOWER and without-TOWER; the exploits juggle, rebuild, stall, "
        "stun-lock, long-lane and uneven; and for matches rush, greed and turtle. "
        "See redoubt-simulator(7), and for a bot of your own, redoubt-bots(7).",
    .examples = "redoubt sim --seeds 1..200 --json | redoubt report\n"
                "redoubt sim --mode tiles --seed 7 --bot simple --record run.replay\n"
                "redoubt sim --seeds 1..100 --sweep towers.arrow.levels.0.cost.gold=15..30:5\n"
                "redoubt sim --seeds 1..20 --bot 'exec:python3 bot.py'\n"
                "redoubt sim --seeds 1..20 --coop --players 4\n"
                "redoubt sim --seeds 1..50 --versus rush,greed,turtle",
    .groups = {&own_flags, &game_flags, &bot_flags},
    .run = run_sim,
};
