/* `redoubt tournament`: bots ranked by the same seeds, or by matches of each against each. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/bot_flags.h"
#include "cli/output.h"
#include "cli/results/tournament_files.h"
#include "cli/shared_flags.h"
#include "cli/sim_batch.h"
#include "core/ruleset.h"
#include "sim/tournament/schedule.h"
#include "sim/tournament/standings.h"
#include "sys/jobs.h"
#include "sys/signals.h"

enum {
    /* An hour. The slowest bots that play win within half of that. */
    DEFAULT_MAX_TICKS = 60 * 60 * TICKS_PER_SECOND,
};

struct tournament_run {
    const struct arguments *arguments;
    struct tournament tournament;
    struct tournament_files files;

    /* Only if there are games to play. */
    struct batch batch;
    struct schedule schedule;
    struct entrant *entrants;
    struct tournament_line *entries; /* one for each */
    int32_t entrant_count;
    const char *results_path; /* or NULL */
};

/* The command line. */

static bool read_entrants(struct tournament_run *run, struct error *error)
{
    int32_t count = 0;

    while (arguments_text_at(run->arguments, "bot", count) != NULL) {
        count++;
    }
    if (count > TOURNAMENT_MAX_ENTRANTS) {
        return error_set(error, "--bot: past the limit of %d entrants", TOURNAMENT_MAX_ENTRANTS);
    }
    MEMORY_NEW(run->entrants, count);
    for (int32_t i = 0; i < count; i++) {
        if (!entrant_read(&run->entrants[i], arguments_text_at(run->arguments, "bot", i),
                          &run->batch.variants[0].options.loader.content, error)) {
            return false;
        }
        for (int32_t other = 0; other < i; other++) {
            if (text_same(run->entrants[other].name, run->entrants[i].name)) {
                return error_set(error,
                                 "--bot: two entrants are named \"%s\"; give each a name of its "
                                 "own, as in --bot NAME=BOT",
                                 run->entrants[i].name);
            }
        }
    }
    run->entrant_count = count;
    return true;
}

static bool read_shard(struct tournament_run *run, struct error *error)
{
    const char *text = arguments_text(run->arguments, "shard", "1/1");
    const char *slash = strchr(text, '/');
    struct schedule *schedule = &run->schedule;
    char number[sizeof "2147483647"] = "";

    if (slash != NULL && (size_t)(slash - text) < sizeof number) {
        text_copy(number, (size_t)(slash - text) + 1, text);
    }
    if (slash == NULL || !text_to_i32(number, &schedule->shard) ||
        !text_to_i32(slash + 1, &schedule->shard_count) || schedule->shard < 1 ||
        schedule->shard > schedule->shard_count) {
        return error_set(error, "--shard: found \"%s\"; expected K/N with K from 1 to N, as in 2/8",
                         text);
    }
    schedule->shard--;
    return true;
}

/* Whether the lines are all that is wanted, for another run to rank. */
static bool is_part(const struct tournament_run *run)
{
    return arguments_has(run->arguments, "shard") ||
           (run->results_path != NULL && user_file_is_standard(run->results_path));
}

static bool check_choices(const struct tournament_run *run, struct error *error)
{
    const struct arguments *arguments = run->arguments;

    if (is_part(run) && (arguments_has(arguments, "json") || arguments_has(arguments, "csv"))) {
        return error_set(error, "--shard and --results - give results, and no ranking; give --json "
                                "or --csv to the run that merges them");
    }
    if (!arguments_has(arguments, "pvp")) {
        return true;
    }
    return batch_check_match(&run->batch, "pvp", error) &&
           arguments_exclude(arguments, "level", "pvp", error) &&
           (run->entrant_count >= TOURNAMENT_SEATS ||
            error_set(error, "--pvp needs two entrants or more; give --bot for each"));
}

/* Those of `sim`, with all else that can change a result. */
static void describe_conditions(const struct tournament_run *run, struct tournament_line *entry)
{
    const struct variant *variant = &run->batch.variants[0];
    const struct setup *setup = &variant->options.setup;
    struct bot_limits limits = run->schedule.limits;
    int32_t words[] = {(int32_t)setup->mode, (int32_t)setup->difficulty, limits.timeout_ms,
                       limits.game_seconds, limits.memory_mib};
    struct buffer label = {0};

    buffer_printf(&label, "%s, %s%s%s", mode_names[setup->mode],
                  difficulty_names[setup->difficulty], variant->label[0] != '\0' ? ", " : "",
                  variant->label);
    if (setup->revision != RULES_REVISION) {
        buffer_printf(&label, ", rules=%d", setup->revision);
    }
    if (limits.timeout_ms != BOT_DEFAULT_TIMEOUT_MS) {
        buffer_printf(&label, ", bot-timeout=%d", limits.timeout_ms);
    }
    if (limits.game_seconds > 0) {
        buffer_printf(&label, ", bot-game-timeout=%d", limits.game_seconds);
    }
    if (limits.memory_mib > 0) {
        buffer_printf(&label, ", bot-memory=%d", limits.memory_mib);
    }
    entry->is_pvp = arguments_has(run->arguments, "pvp");
    entry->conditions = hash_words(words, COUNT_OF(words), variant->conditions);
    text_sanitize(entry->label, sizeof entry->label, buffer_text(&label));
    buffer_free(&label);
}

static bool enter_all(struct tournament_run *run, struct error *error)
{
    MEMORY_NEW(run->entries, run->entrant_count);
    for (int32_t i = 0; i < run->entrant_count; i++) {
        run->entries[i] = schedule_entry(&run->entrants[i], run->schedule.seeds);
        describe_conditions(run, &run->entries[i]);
        if (!tournament_add(&run->tournament, &run->entries[i], error)) {
            return false;
        }
    }
    run->files.has_all_entrants = true;
    run->files.has_seeds = true;
    run->files.seeds = run->schedule.seeds;
    return run->batch.seed_count <=
               (uint64_t)(SCHEDULE_MAX_GAMES / tournament_round_size(&run->tournament)) ||
           error_set(error, "--seeds: these entrants and seeds are past the limit of %d games",
                     SCHEDULE_MAX_GAMES);
}

static bool read_operands(struct tournament_run *run, struct error *error)
{
    for (int32_t i = 0; i < run->arguments->operand_count; i++) {
        if (!tournament_files_read(&run->files, run->arguments->operands[i], error)) {
            return false;
        }
    }
    int64_t repeats = run->tournament.repeat_count;
    int64_t unchosen = run->files.unchosen_count;
    if (repeats > 0) {
        output_message("left out %" PRId64 " duplicate%s", repeats, plural(repeats));
    }
    if (unchosen > 0) {
        output_message("left out %" PRId64 " game%s of other seeds or entrants", unchosen,
                       plural(unchosen));
    }
    return true;
}

/* Playing. */

static bool prepare_setup(void *context, uint64_t seed, int32_t seat_count, struct setup *setup,
                          struct error *error)
{
    const struct tournament_run *run = context;
    return variant_prepare(&run->batch.variants[0], seed, seats_ring(seat_count), setup, error);
}

/* The replay goes first, so that a game with a line is never without one. */
static bool keep_game(void *context, const struct tournament_line *line, const char *path,
                      const struct buffer *recording, struct error *error)
{
    struct tournament_run *run = context;

    return (path[0] == '\0' || user_file_write_once(path, USER_FILE_RECORDING, recording, error)) &&
           tournament_files_add(&run->files, line, error);
}

static struct game_folders read_folders(const struct arguments *arguments)
{
    const char *replays = arguments_text(arguments, "record", NULL);

    return (struct game_folders){replays, arguments_text(arguments, "bot-log", replays)};
}

static bool read_schedule(struct tournament_run *run, struct error *error)
{
    const struct arguments *arguments = run->arguments;
    const struct batch *batch = &run->batch;

    if (!batch_read_games(&run->batch, arguments, DEFAULT_MAX_TICKS, error) ||
        !read_entrants(run, error)) {
        return false;
    }
    run->results_path =
        arguments_text(arguments, "results", arguments_has(arguments, "shard") ? "-" : NULL);
    run->schedule = (struct schedule){
        .tournament = &run->tournament,
        .entrants = run->entrants,
        .seeds = {batch->first_seed, batch->first_seed + batch->seed_count - 1},
        .loader = &batch->variants[0].options.loader,
        .max_ticks = batch->max_ticks,
        .limits = bot_flags_limits(arguments),
        .threads =
            arguments_has(arguments, "no-threads") ? 1 : arguments_integer(arguments, "jobs", 0),
        .folders = read_folders(arguments),
        .progress = &output_progress,
        .context = run,
        .prepare = prepare_setup,
        .keep = keep_game,
    };
    return read_shard(run, error) && check_choices(run, error) && enter_all(run, error);
}

static void report_stop(const struct tournament_run *run, int32_t left_count)
{
    output_message("stopped with %d game%s to play%s", left_count, plural(left_count),
                   user_file_is_open(&run->files.results)
                       ? "; the same command continues it"
                       : "; with --results FILE, a tournament can be continued");
}

/* False if there are games left, whether or not there is an error. */
static bool play_all(struct tournament_run *run, struct error *error)
{
    int32_t left_count = 0;

    if (!read_schedule(run, error) ||
        (run->schedule.folders.replays != NULL &&
         !folder_make(run->schedule.folders.replays, FOLDER_ORDINARY, error)) ||
        !bot_flags_prepare(run->arguments, error) ||
        (run->results_path != NULL &&
         !tournament_files_open(&run->files, run->results_path, run->entries, error)) ||
        !read_operands(run, error) || !signals_catch(SIGNAL_ANY_STOP, error)) {
        return false;
    }
    bool is_sound = schedule_play(&run->schedule, &left_count, error);
    output_clear_progress();
    if (left_count > 0 && signals_stop_requested()) {
        report_stop(run, left_count);
    }
    return is_sound && left_count == 0;
}

/* Ranking. */

static bool merge_all(struct tournament_run *run, struct error *error)
{
    static const char *const allowed[] = {"seeds", "json", "csv", "record", "bot-log"};
    const struct arguments *arguments = run->arguments;
    uint64_t count = 0;

    if (arguments->operand_count == 0) {
        return error_set(error, "give --bot for each entrant, or name files of results to rank");
    }
    for (int32_t i = 0; i < arguments->given_count; i++) {
        const char *name = arguments->given[i].flag->name;
        if (text_find(name, allowed, COUNT_OF(allowed)) < 0) {
            return error_set(error, "--%s is for playing, so it needs --bot", name);
        }
    }
    run->files.has_seeds = arguments_has(arguments, "seeds");
    if (!batch_read_seeds(arguments, &run->files.seeds.first, &count, error)) {
        return false;
    }
    run->files.seeds.last = run->files.seeds.first + count - 1;
    return read_operands(run, error);
}

static void write_standings(struct buffer *out, const struct standings *standings,
                            const struct arguments *arguments)
{
    if (arguments_has(arguments, "json")) {
        standings_write_json(out, standings);
    } else if (arguments_has(arguments, "csv")) {
        standings_write_csv(out, standings);
    } else {
        standings_write_text(out, standings, read_folders(arguments));
    }
}

static enum exit_status print_standings(const struct tournament_run *run, struct error *error)
{
    struct standings standings = standings_make(&run->tournament);
    enum exit_status status = standings.incomplete_count > 0 ? EXIT_CHECK_FAILED : EXIT_OK;
    struct buffer out = {0};

    if (standings.seed_count == 0) {
        status = EXIT_UNUSABLE;
        error_format(error, "%s, so there is nothing to rank",
                     run->tournament.round_count > 0 ? "no seed has all its games"
                                                     : "found no game");
    } else {
        write_standings(&out, &standings, run->arguments);
        output_flush(&out);
    }
    if (standings.incomplete_count > 0 && run->tournament.round_count > 0) {
        buffer_printf(&out, "left out %" PRIu64 " seed%s with games missing:\n",
                      standings.incomplete_count, standings.incomplete_count == 1 ? "" : "s");
        standings_write_missing(&out, &standings);
        output_messages(&out);
    }
    buffer_free(&out);
    standings_free(&standings);
    return status;
}

static enum exit_status run_tournament(const struct arguments *arguments, struct error *error)
{
    struct tournament_run run = {.arguments = arguments, .files.tournament = &run.tournament};
    enum exit_status status = EXIT_UNUSABLE;

    if (arguments_exclude(arguments, "json", "csv", error) &&
        (arguments_has(arguments, "bot") ? play_all : merge_all)(&run, error)) {
        status = is_part(&run) ? EXIT_OK : print_standings(&run, error);
    }
    tournament_files_close(&run.files);
    tournament_free(&run.tournament);
    free(run.entries);
    free(run.entrants);
    batch_free(&run.batch);
    signals_die_if_stopped();
    return status;
}

static const struct flag flags[] = {
    {"bot", "[NAME=]BOT", "Enter a built-in bot or exec:COMMAND; give it once for each entrant",
     .kind = FLAG_TEXT, .repeats = true},
    {"seeds", "A..B", "Play each seed from A to B (default: the one of --seed, or 1)",
     .kind = FLAG_TEXT},
    {"pvp", NULL, "Play matches: every pair, on every seed, in both seats", .kind = FLAG_SWITCH},
    {"set", "PATH=VALUE", "Change one value of the content; may be repeated", .kind = FLAG_TEXT,
     .repeats = true},
    {"max-ticks", "N", "Stop each game there (default: 72000, an hour of play)",
     .kind = FLAG_INTEGER, .low = 0, .high = MAX_GAME_TICKS},
    {"jobs", "N", "Games at a time (default: one a core); the ranking is the same",
     .kind = FLAG_INTEGER, .low = 1, .high = JOBS_MAX_THREADS},
    {"results", "FILE", "Add a line of JSON for each game, and play only those that it lacks",
     .kind = FLAG_FILE},
    {"shard", "K/N", "Play one of N parts, and give its results in place of a ranking",
     .kind = FLAG_TEXT},
    {"record", "DIR", "Keep each game as DIR/NAME/SEED.replay, with any standard error beside it",
     .kind = FLAG_FOLDER},
    {"json", NULL, "Write one JSON object", .kind = FLAG_SWITCH},
    {"csv", NULL, "Write CSV: one entrant a row", .kind = FLAG_SWITCH},
};

static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand tournament_subcommand = {
    .name = "tournament",
    .summary = "Rank bots on the same seeds, or in matches of each against each",
    .description =
        "Gives a ranking with intervals, head-to-head results, and forfeits by cause. The games in "
        "any files or folders of results count as played; with no --bot, they are only ranked. "
        "See redoubt-bots(7).",
    .examples = "redoubt tournament --bot 'mine=exec:python3 bot.py' --bot simple --seeds 1..50\n"
                "redoubt tournament --pvp --bot rush --bot greed --bot turtle --seeds 1..20 \\\n"
                "    --results cup.jsonl --record cup\n"
                "redoubt tournament --csv cup.jsonl",
    .operands = "[FILE|DIR...]",
    .max_operands = SUBCOMMAND_ANY_OPERANDS,
    .groups = {&own_flags, &bot_flags, &game_flags},
    .run = run_tournament,
};
