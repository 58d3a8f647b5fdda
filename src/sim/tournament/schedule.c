#include "sim/tournament/schedule.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "sys/folder.h"
#include "sys/jobs.h"
#include "sys/notice.h"
#include "sys/signals.h"

enum {
    /* A trial is the first turn of a game on each of the seeds from 1 to this. */
    TRIAL_SEEDS = 2,
};

static const struct entrant trial_rival = {.name = "idle", .built_in = "idle"};

struct entrant_status {
    bool has_games;
    struct forfeit hang; /* its time-out, if it answered in no trial */
};

struct schedule_run {
    const struct schedule *schedule;
    int32_t round_size;
    struct entrant_status *statuses; /* by entrant; the trials fill them, before any game */
    int32_t *games; /* to play, each as the round's index times its size, plus the game's */
    int32_t count;
    int32_t capacity;
    int32_t kept_count;
    struct error *error;
};

/* The result of one job. */
struct played_game {
    struct tournament_line line;
    struct buffer recording;
    struct error error; /* empty unless it could not be played */
    bool is_finished;
};

static uint64_t hash_text(const char *text, uint64_t seed)
{
    return hash_bytes(text, strlen(text), seed);
}

struct tournament_line schedule_entry(const struct entrant *entrant, struct seed_range seeds)
{
    struct tournament_line line = {.seeds = seeds};

    text_copy(line.seats[0].name, BOT_NAME_BYTES, entrant->name);
    line.seats[0].id = hash_text(entrant->command, hash_text(entrant->built_in, 0));
    return line;
}

/* One game. */

static bool make_folder(const char *root, const struct tournament_line *line, struct error *error)
{
    char folder[FILE_PATH_BYTES];

    game_files_folder(folder, root, line);
    return folder_make(folder, FOLDER_ORDINARY, error);
}

static bool is_still_wanted(void *context, const char *unit, int64_t done, int64_t total)
{
    (void)context;
    (void)unit;
    (void)done;
    (void)total;
    return !signals_stop_requested();
}

static void fill_seat(struct tournament_seat *seat, const struct sim_result *result,
                      const struct bot_report *report)
{
    seat->ending = result->ending;
    /* Waves overlap, and merely to call the next ones is not to get further. */
    seat->wave = int_min(result->fatal_wave > 0 ? result->fatal_wave : result->wave,
                         result->cleared_waves + 1);
    seat->lives = result->lives;
    seat->medals = result->medals;
    seat->refused_count = result->refused_count;
    seat->hash = result->hash;
    seat->forfeit = report->forfeit;
}

/* The line has its seed and the names for its logs. `plan` has its lineup and its limit. */
static void run_game(const struct schedule *schedule, struct sim_game plan,
                     struct played_game *game)
{
    char log_paths[TOURNAMENT_SEATS][FILE_PATH_BYTES];
    struct bot_report reports[TOURNAMENT_SEATS] = {0};
    struct tournament_line *line = &game->line;
    struct sim_result *results;
    struct setup setup;

    game->is_finished = false;
    for (int32_t seat = 0; schedule->folders.logs != NULL && seat < plan.lineup->count; seat++) {
        if (!entrant_is_program(plan.lineup->seats[seat])) {
            continue;
        }
        if (!make_folder(schedule->folders.logs, line, &game->error)) {
            return;
        }
        game_files_log(log_paths[seat], schedule->folders.logs, line, seat);
        plan.log_paths[seat] = log_paths[seat];
    }
    if (signals_stop_requested() || !schedule->prepare(schedule->context, line->seeds.first,
                                                       plan.lineup->count, &setup, &game->error)) {
        return;
    }
    plan.loader = schedule->loader;
    plan.setup = &setup;
    plan.progress = &(struct progress){is_still_wanted, NULL};
    plan.limits = schedule->limits;
    plan.reports = reports;
    MEMORY_NEW(results, plan.lineup->count);

    /* The signal that stops a tournament may have ended a program too, which is no forfeit. */
    game->is_finished = sim_game_run(&plan, results, &game->error) && !signals_stop_requested();
    line->ticks = results[0].ticks;
    for (int32_t seat = 0; seat < plan.lineup->count; seat++) {
        fill_seat(&line->seats[seat], &results[seat], &reports[seat]);
        buffer_free(&reports[seat].messages);
    }
    free(results);
    setup_free(&setup);
}

static void release(void *memory)
{
    struct played_game *game = memory;
    buffer_free(&game->recording);
}

static bool was_played(struct schedule_run *run, const struct played_game *game)
{
    if (game->error.text[0] != '\0') {
        return error_set(run->error, "seed %" PRIu64 ": %s", game->line.seeds.first,
                         game->error.text);
    }
    return game->is_finished;
}

/*
 * Trials. A program that never answers would cost every game the long limit of a first turn. To
 * give up on it after some of its games would make the result depend on which came first, so each
 * program is tried beforehand, on seeds that are the same in every shard.
 */

static bool hung_at_once(const struct played_game *game)
{
    const struct forfeit *forfeit = &game->line.seats[0].forfeit;
    return game->is_finished && forfeit->cause == FORFEIT_TIMEOUT && forfeit->tick == 0;
}

static void try_entrant(void *context, uint64_t index, void *memory)
{
    const struct schedule_run *run = context;
    const struct schedule *schedule = run->schedule;
    const struct entrant *entrant = &schedule->entrants[index];
    struct lineup lineup = {{entrant, &trial_rival}, .count = schedule->tournament->is_pvp ? 2 : 1};
    struct played_game *game = memory;

    game->is_finished = true;
    if (!entrant_is_program(entrant) || !run->statuses[index].has_games) {
        return;
    }
    for (uint64_t seed = 1; seed == 1 || (seed <= TRIAL_SEEDS && hung_at_once(game)); seed++) {
        game->line = schedule_entry(entrant, (struct seed_range){seed, seed});
        run_game(schedule, (struct sim_game){.lineup = &lineup, .max_ticks = 1}, game);
    }
}

static bool judge_trial(void *context, uint64_t index, void *memory)
{
    struct schedule_run *run = context;
    const struct played_game *game = memory;

    if (hung_at_once(game)) {
        run->statuses[index].hang = game->line.seats[0].forfeit;
        notice_post("%s answered no first turn in %d trials, so it forfeits all its games",
                    game->line.seats[0].name, TRIAL_SEEDS);
    }
    progress_report(run->schedule->progress, "entrants tried", (int64_t)index + 1,
                    run->schedule->tournament->entrant_count);
    return was_played(run, game);
}

/* The games. */

static void play(void *context, uint64_t index, void *memory)
{
    const struct schedule_run *run = context;
    const struct schedule *schedule = run->schedule;
    const struct tournament *tournament = schedule->tournament;
    uint64_t seed = schedule->seeds.first + (uint64_t)(run->games[index] / run->round_size);
    struct pairing pairing = tournament_pairing(tournament, run->games[index] % run->round_size);
    struct played_game *game = memory;
    struct lineup lineup = {.count = tournament->is_pvp ? TOURNAMENT_SEATS : 1};
    struct sim_game plan = {.lineup = &lineup, .max_ticks = schedule->max_ticks};

    game->line = (struct tournament_line){.is_game = true,
                                          .is_pvp = tournament->is_pvp,
                                          .conditions = tournament->conditions,
                                          .seeds = {seed, seed}};
    for (int32_t seat = 0; seat < lineup.count; seat++) {
        const struct entrant *entrant = &schedule->entrants[pairing.entrants[seat]];
        const struct forfeit *hang = &run->statuses[pairing.entrants[seat]].hang;
        game->line.seats[seat] = schedule_entry(entrant, game->line.seeds).seats[0];
        lineup.seats[seat] = entrant;
        plan.walkovers[seat] = hang->cause != FORFEIT_NONE ? hang : NULL;
    }
    plan.recording = schedule->folders.replays != NULL ? &game->recording : NULL;
    run_game(schedule, plan, game);
}

static bool keep_game(void *context, uint64_t index, void *memory)
{
    struct schedule_run *run = context;
    const struct schedule *schedule = run->schedule;
    const struct played_game *game = memory;
    char path[FILE_PATH_BYTES] = "";

    (void)index;
    if (!was_played(run, game)) {
        return false;
    }
    if (schedule->folders.replays != NULL) {
        if (!make_folder(schedule->folders.replays, &game->line, run->error)) {
            return false;
        }
        game_files_replay(path, schedule->folders.replays, &game->line);
    }
    if (!schedule->keep(schedule->context, &game->line, path, &game->recording, run->error)) {
        return false;
    }
    run->kept_count++;
    progress_report(schedule->progress, "games", run->kept_count, run->count);
    return true;
}

/*
 * A pairing's seeds go to the shards in turn, starting with one that its names choose. So a slow
 * entrant slows them all alike, and adding entrants or seeds moves no game to another.
 */
static bool is_in_shard(const struct schedule *schedule, uint64_t seed, struct pairing pairing)
{
    uint64_t count = (uint64_t)schedule->shard_count;
    uint64_t start = 0;

    for (int32_t seat = 0; seat < TOURNAMENT_SEATS; seat++) {
        start = hash_text(schedule->entrants[pairing.entrants[seat]].name, start);
    }
    return (start % count + seed % count) % count == (uint64_t)schedule->shard;
}

/* The seed is the outer loop, so a run that was stopped has whole rounds to rank. */
static void list_games(struct schedule_run *run)
{
    const struct schedule *schedule = run->schedule;
    int32_t total = (int32_t)(schedule->seeds.last - schedule->seeds.first + 1) * run->round_size;

    for (int32_t game = 0; game < total; game++) {
        uint64_t seed = schedule->seeds.first + (uint64_t)(game / run->round_size);
        struct pairing pairing = tournament_pairing(schedule->tournament, game % run->round_size);
        if (is_in_shard(schedule, seed, pairing) &&
            !tournament_round_has(tournament_find_round(schedule->tournament, seed), pairing)) {
            MEMORY_RESERVE(run->games, run->capacity, run->count + 1);
            run->games[run->count++] = game;
            run->statuses[pairing.entrants[0]].has_games = true;
            run->statuses[pairing.entrants[1]].has_games = true;
        }
    }
}

bool schedule_play(const struct schedule *schedule, int32_t *left_count, struct error *error)
{
    int32_t entrant_count = schedule->tournament->entrant_count;
    struct schedule_run run = {.schedule = schedule,
                               .round_size = tournament_round_size(schedule->tournament),
                               .error = error};
    struct jobs jobs = {.count = (uint64_t)entrant_count,
                        .threads = schedule->threads,
                        .result_bytes = sizeof(struct played_game),
                        .context = &run,
                        .work = try_entrant,
                        .deliver = judge_trial,
                        .release = release};

    error->text[0] = '\0';
    MEMORY_NEW(run.statuses, entrant_count);
    list_games(&run);
    progress_report(schedule->progress, "entrants tried", 0, entrant_count);
    jobs_run(&jobs);
    if (error->text[0] == '\0' && !signals_stop_requested()) {
        jobs.count = (uint64_t)run.count;
        jobs.work = play;
        jobs.deliver = keep_game;
        jobs.is_unordered = true;
        progress_report(schedule->progress, "games", 0, run.count);
        jobs_run(&jobs);
    }
    *left_count = run.count - run.kept_count;
    free(run.games);
    free(run.statuses);
    return error->text[0] == '\0';
}
