#include "sim/sim_game.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/build/routes.h"
#include "core/fingerprint.h"
#include "core/waves/wave_source.h"
#include "match/match.h"
#include "model/history.h"
#include "sim/detail.h"

_Static_assert((int32_t)MAX_ENEMY_KINDS <= RESULT_MAX_ENEMIES, "a result holds every kind");

struct seat_leaks {
    int32_t counts[MAX_ENEMY_KINDS];
    int32_t lives[MAX_ENEMY_KINDS];
    int32_t seen_count; /* the board's own count, when they were last counted */
};

struct sim_state {
    struct match *match;
    struct player players[MAX_SEATS];
    struct external_bot *programs[MAX_SEATS]; /* or NULL */
    struct scoreboard *scores;                /* by seat; only if there are programs and rivals */
    const struct forfeit *const *walkovers;
    enum forfeit_cause forfeits[MAX_SEATS];
    int32_t fatal_waves[MAX_SEATS];
    struct seat_leaks leaks[MAX_SEATS];
    int32_t peak_enemies;     /* in co-op, as is `falls` */
    int32_t falls[MAX_PARTY]; /* of each captain */
    bool has_detail;
    struct game_detail details[MAX_SEATS];
};

static bool start_program(struct sim_state *sim, const struct sim_game *game, int32_t seat,
                          struct error *error)
{
    if (sim->scores == NULL && game->setup->seats.board_count > 1) {
        MEMORY_NEW(sim->scores, game->lineup->count);
    }
    struct external_options options = {
        .command = game->lineup->seats[seat]->command,
        .limits = game->limits,
        .log_path = game->log_paths[seat],
        .loader = game->loader,
        .setup = &sim->match->setup,
        .seat = seat,
        .scores = sim->scores != NULL ? &sim->scores[seat] : NULL,
    };
    sim->programs[seat] = external_bot_start(&options, error);
    if (sim->programs[seat] != NULL) {
        sim->players[seat] = external_bot_player(sim->programs[seat]);
    }
    return sim->programs[seat] != NULL;
}

static uint64_t seed_of_seat(const struct setup *setup, int32_t seat)
{
    return setup->seed * MAX_SEATS + (uint64_t)seat;
}

/* A party has one board, whose story is told once, by its first seat. */
static void note_command(struct sim_state *sim, int32_t seat)
{
    if (sim->has_detail) {
        detail_note_command(&sim->details[sim->match->setup.seats.items[seat].board],
                            match_board(sim->match, seat));
    }
}

static bool seat_players(struct sim_state *sim, const struct sim_game *game, struct error *error)
{
    const struct content *content = &game->loader->content;
    struct roster roster = {.host_seed = game->setup->seed};

    sim->match = match_new(game->setup, content);
    for (int32_t seat = 0; seat < game->lineup->count; seat++) {
        const struct entrant *entrant = game->lineup->seats[seat];
        if (game->walkovers[seat] != NULL) {
            game->reports[seat].forfeit = *game->walkovers[seat];
        } else if (entrant_is_program(entrant)
                       ? !start_program(sim, game, seat, error)
                       : !bot_take_seat(&sim->players[seat], seat, entrant->built_in,
                                        seed_of_seat(game->setup, seat), content, error)) {
            return false;
        }
        sim->details[seat].seat = seat;
        entrant_short_name(entrant, roster.names[seat]);
    }
    match_start_referee(sim->match, roster.host_seed);
    if (sim->match->boards[0]->ruleset.is_coop) {
        note_command(sim, 0); /* it may begin with a draft */
    }
    if (game->recording != NULL) {
        match_record(sim->match, game->loader, &roster);
    }
    return true;
}

/* The wave that took the last life. Waves overlap, so it need not be the latest. */
static int32_t last_leaking_wave(const struct board *board)
{
    for (int32_t i = board->event_count - 1; i >= 0; i--) {
        if (board->events[i].kind == EVENT_LEAK && board->events[i].wave > 0) {
            return board->events[i].wave;
        }
    }
    return board->state.waves.number;
}

/* `lives` is how many the board had before its latest step. */
static void count_leaks(struct seat_leaks *leaks, const struct board *board, int32_t lives)
{
    int32_t left = board_lives(board) == 0 ? lives : INT32_MAX;

    if (board->state.leaks == leaks->seen_count && board->state.leaks < INT32_MAX) {
        return;
    }
    leaks->seen_count = board->state.leaks;
    for (int32_t i = 0; i < board->event_count; i++) {
        if (board->events[i].kind == EVENT_LEAK) {
            struct event leak = history_limit_leak(board->events[i], &left);
            leaks->counts[leak.enemy_kind] = int_add(leaks->counts[leak.enemy_kind], 1);
            leaks->lives[leak.enemy_kind] = int_add(leaks->lives[leak.enemy_kind], leak.amount);
        }
    }
}

static void show_scores(struct sim_state *sim)
{
    for (int32_t seat = 0; sim->scores != NULL && seat < sim->match->setup.seats.count; seat++) {
        if (sim->programs[seat] != NULL) {
            match_fill_scores(sim->match, seat, &sim->scores[seat]);
        }
    }
}

/* Under rules that have no resigning, the board is left to fall by itself. */
static void notice_forfeit(struct sim_state *sim, int32_t seat)
{
    const struct forfeit *forfeit = sim->programs[seat] != NULL
                                        ? external_bot_forfeit(sim->programs[seat])
                                        : sim->walkovers[seat];
    if (forfeit != NULL && sim->forfeits[seat] == FORFEIT_NONE) {
        sim->forfeits[seat] = forfeit->cause;
        forfeit_record(forfeit, sim->match, seat);
        if (match_board(sim->match, seat)->ruleset.is_coop) {
            bot_take_stand_in(&sim->players[seat], seat, seed_of_seat(&sim->match->setup, seat));
            match_set_presence(sim->match, seat, PRESENCE_STAND_IN, &(struct command){0});
        }
    }
}

/* A game with no rivals stops when all its players have forfeited. */
static bool is_abandoned(const struct sim_state *sim)
{
    const struct seat_table *seats = &sim->match->setup.seats;
    bool is_abandoned = seats->team_count == 1;

    for (int32_t seat = 0; seat < seats->count; seat++) {
        is_abandoned = is_abandoned && sim->forfeits[seat] != FORFEIT_NONE;
    }
    return is_abandoned;
}

static void note_party(struct sim_state *sim, const struct board *board)
{
    sim->peak_enemies = int_max(sim->peak_enemies, board->enemies.pool.active);
    for (int32_t i = 0; i < board->event_count; i++) {
        if (board->events[i].kind == EVENT_DOWN) {
            sim->falls[board->events[i].seat]++;
        }
    }
}

static void play_tick(struct sim_state *sim)
{
    struct match *match = sim->match;
    int32_t seat_count = match->setup.seats.count;
    int32_t board_count = match->board_count;
    int32_t lives[MAX_SEATS];

    show_scores(sim);
    for (int32_t seat = 0; seat < seat_count; seat++) {
        while (sim->walkovers[seat] == NULL && match_poll(match, &sim->players[seat], 1) > 0) {
            note_command(sim, seat);
        }
        notice_forfeit(sim, seat);
    }
    for (int32_t board = 0; board < board_count; board++) {
        lives[board] = board_lives(match->boards[board]);
    }
    if (is_abandoned(sim)) {
        return;
    }
    match_step(match);
    if (match->boards[0]->ruleset.is_coop) {
        note_party(sim, match->boards[0]);
    }
    for (int32_t seat = 0; seat < board_count; seat++) {
        const struct board *board = match_board(match, seat);
        if (sim->has_detail) {
            detail_note_tick(&sim->details[seat], board);
        }
        if (sim->fatal_waves[seat] == 0) {
            count_leaks(&sim->leaks[seat], board, lives[seat]);
            sim->fatal_waves[seat] =
                board->state.outcome == OUTCOME_LOST &&
                        (board->ruleset.is_coop || sim->forfeits[seat] == FORFEIT_NONE)
                    ? last_leaking_wave(board)
                    : 0;
        }
    }
}

static uint32_t team_of(const struct seat_table *seats, int32_t seat)
{
    uint32_t team = 1U << seat;

    for (int32_t other = 0; other < seats->count; other++) {
        team |= (uint32_t)seats_are_friends(seats, seat, other) << other;
    }
    return team;
}

/* In a team, a seat has lost only when its friends have. */
static enum ending ending_of(const struct match *match, int32_t seat)
{
    const struct board *board = match_board(match, seat);
    uint32_t team = team_of(&match->setup.seats, seat);
    bool has_lost = true;
    uint32_t winners = board->ruleset.has_rivals ? match_winners(match) : 0;

    if (winners >> seat & 1) {
        return (winners & ~team) == 0 ? ENDING_WON : ENDING_DRAWN;
    }
    for (int32_t other = 0; other < match->setup.seats.count; other++) {
        has_lost &=
            !(team >> other & 1) || match_board(match, other)->state.outcome == OUTCOME_LOST;
    }
    return board->state.outcome == OUTCOME_WON ? ENDING_WON : has_lost ? ENDING_LOST : ENDING_QUIT;
}

static const char *id_of(const struct board *board, enum section section, int32_t index)
{
    return index != NONE ? content_label(board->content, section, index)->id : NULL;
}

static void describe_board(const struct board *board, struct sim_result *result)
{
    result->wave = board->state.waves.number;
    result->cleared_waves = board->state.waves.cleared;
    result->lives = board_lives(board);
    result->hash = board_fingerprint(board);
    result->earned_gold = int_max(board->state.earned_gold, 0);
    result->has_choices = board_has_change(board, REVISION_COMMANDERS);
    result->commander = id_of(board, SECTION_COMMANDERS, board->ruleset.commander);
    result->rank = board->setup->rank;
    result->medals = medals_count(board->state.medals);
    if (board->setup->level != NULL) {
        text_copy(result->key.level, sizeof result->key.level, board->setup->level->name);
    }
    result->island = id_of(board, SECTION_ISLANDS, board->ruleset.island);
    result->twist_count = board->ruleset.twist_count;
    for (int32_t i = 0; i < result->twist_count; i++) {
        result->twists[i] = id_of(board, SECTION_TWISTS, board->ruleset.twists[i]);
    }
    result->route_steps = routes_shortest_steps(board);
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        const struct building_kind *building = &board->content->buildings[kind];
        const struct tally *tally = &board->state.tallies[kind];
        int32_t gold = int_max(tally->spent_gold, 0);
        result->spent_gold = int_add(result->spent_gold, gold);
        if (building->role == ROLE_TOWER && (gold > 0 || tally->damage > 0)) {
            struct tower_result *tower = &result->towers[result->tower_count++];
            *tower = (struct tower_result){.gold = gold, .damage = tally->damage};
            text_copy(tower->id, sizeof tower->id, building->label.id);
        }
    }
}

static void describe_leaks(const struct seat_leaks *leaks, const struct board *board,
                           struct sim_result *result)
{
    result->has_leaks = board_has_change(board, REVISION_LEAK_RESULTS);
    for (int32_t kind = 0; kind < board->content->counts[SECTION_ENEMIES]; kind++) {
        const struct enemy_kind *enemy = &board->content->enemies[kind];
        if (leaks->counts[kind] > 0) {
            struct leak_result *leak = &result->leaks[result->leak_count++];
            *leak = (struct leak_result){
                .count = leaks->counts[kind], .lives = leaks->lives[kind], .is_boss = enemy->boss};
            text_copy(leak->id, sizeof leak->id, enemy->label.id);
        }
    }
}

static void describe_member(const struct sim_state *sim, int32_t seat, struct sim_result *result)
{
    const struct board *board = match_board(sim->match, seat);
    const struct member *member = board_member(board, seat);

    result->peak_enemies = sim->peak_enemies;
    result->members[0] = (struct member_result){
        .commander = id_of(board, SECTION_COMMANDERS, member->commander),
        .kills = member->tally.kills,
        .damage = member->tally.damage,
        .falls = sim->falls[seat],
        .forfeit = result->forfeit,
    };
    text_copy(result->members[0].bot, sizeof result->members[0].bot, result->key.bot);
}

static void describe_seat(const struct sim_state *sim, const struct lineup *lineup, int32_t seat,
                          struct sim_result *result)
{
    const struct match *match = sim->match;
    const struct board *board = match_board(match, seat);
    struct cohort_key *key = &result->key;

    text_copy(key->mode, sizeof key->mode, mode_names[match->setup.mode]);
    text_copy(key->difficulty, sizeof key->difficulty, difficulty_names[match->setup.difficulty]);
    text_copy(key->bot, sizeof key->bot, lineup->seats[seat]->name);
    for (int32_t i = 0; match->setup.seats.count > 1 && i < match->setup.seats.count; i++) {
        size_t length = strlen(key->lineup);
        text_format(&key->lineup[length], sizeof key->lineup - length, "%s%s", i > 0 ? "," : "",
                    lineup->seats[i]->name);
    }
    key->seat = seat;

    result->seed = match->setup.seed;
    result->forfeit = sim->forfeits[seat];
    result->ending = result->forfeit != FORFEIT_NONE && !board->ruleset.is_coop
                         ? ENDING_QUIT
                         : ending_of(match, seat);
    result->ticks = match->tick;
    result->place = match->referee.seats[seat].place;
    result->has_team = seats_have_teams(&match->setup.seats);
    result->team = match->setup.seats.items[seat].team;
    result->fatal_wave = sim->fatal_waves[seat];
    result->fatal_boss =
        result->fatal_wave > 0 && wave_plan(board, result->fatal_wave).boss != NONE;
    describe_board(board, result);
    describe_leaks(&sim->leaks[seat], board, result);
    if (board->ruleset.is_coop) {
        describe_member(sim, seat, result);
    }
    if (sim->has_detail) {
        detail_write(&result->detail, &sim->details[seat], board);
    }
}

bool sim_game_run(const struct sim_game *game, struct sim_result results[], struct error *error)
{
    struct sim_state sim = {.walkovers = game->walkovers, .has_detail = game->has_detail};
    bool is_going = seat_players(&sim, game, error);

    while (is_going && !match_is_over(sim.match) && !is_abandoned(&sim) &&
           sim.match->tick < game->max_ticks) {
        play_tick(&sim);
        is_going = progress_report(game->progress, "ticks", sim.match->tick, game->max_ticks);
    }
    if (game->recording != NULL) {
        match_end(sim.match);
        buffer_append(game->recording, sim.match->recording.bytes, sim.match->recording.length);
    }
    show_scores(&sim);
    for (int32_t seat = 0; seat < game->lineup->count; seat++) {
        describe_seat(&sim, game->lineup, seat, &results[seat]);
        if (sim.programs[seat] != NULL) {
            game->reports[seat] = external_bot_finish(
                sim.programs[seat], is_going ? match_board(sim.match, seat) : NULL,
                result_ending_names[results[seat].ending]);
            results[seat].refused_count = game->reports[seat].refused_count;
        }
        player_free(&sim.players[seat]);
        detail_free(&sim.details[seat]);
    }
    free(sim.scores);
    match_free(sim.match);
    return is_going;
}
