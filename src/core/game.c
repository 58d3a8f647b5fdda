#include "core/game.h"

#include <assert.h>
#include <inttypes.h>

#include "base/cache.h"
#include "base/text.h"
#include "core/behaviour/ability.h"
#include "core/behaviour/behaviour.h"
#include "core/build/layout.h"
#include "core/build/placement.h"
#include "core/build/routes.h"
#include "core/combat/movement.h"
#include "core/combat/removal.h"
#include "core/combat/shot.h"
#include "core/combat/spawn.h"
#include "core/combat/status.h"
#include "core/combat/targeting.h"
#include "core/combat/weapon.h"
#include "core/coop/captains.h"
#include "core/coop/party.h"
#include "core/drafts/drafts.h"
#include "core/drafts/relics.h"
#include "core/drafts/tiles.h"
#include "core/economy/effects.h"
#include "core/economy/workers.h"
#include "core/map.h"
#include "core/mapgen/island.h"
#include "core/setup.h"
#include "core/state/board.h"
#include "core/state/scratch.h"
#include "core/state/slot_order.h"
#include "core/waves/horde.h"
#include "core/waves/versus.h"
#include "core/waves/waves.h"

enum {
    SCORE_PER_WAVE = 100,
    SCORE_PER_KILL = 1,
    SCORE_PER_LIFE = 100,
    SCORE_FOR_WINNING = 1000,
};

static bool check_id(const struct content *content, enum section section, const char *noun,
                     const char *id, struct error *error)
{
    if (content_find(content, section, id) != NONE) {
        return true;
    }
    struct suggestion suggestion = {.typed = id};
    content_suggest_ids(content, 1U << section, &suggestion);
    return error_set(error, "there is no %s \"%s\"%s", noun, id,
                     content->counts[section] > 0 ? suggest_hint(&suggestion)
                                                  : "; these rules and content have none");
}

/* An empty id asks for the default. */
static bool check_optional_id(const struct content *content, enum section section, const char *noun,
                              const char *id, struct error *error)
{
    return id[0] == '\0' || text_same(id, "none") || check_id(content, section, noun, id, error);
}

static bool check_twists(const struct setup *setup, const struct content *content,
                         struct error *error)
{
    for (int32_t i = 0; i < setup->twist_count; i++) {
        if (!check_id(content, SECTION_TWISTS, "twist", setup->twists[i], error)) {
            return false;
        }
        for (int32_t earlier = 0; earlier < i; earlier++) {
            if (text_same(setup->twists[earlier], setup->twists[i])) {
                return error_set(error, "the twist \"%s\" is named twice", setup->twists[i]);
            }
        }
    }
    return true;
}

static bool check_choices(const struct setup *setup, const struct content *content,
                          struct error *error)
{
    bool has_choice = setup->commander[0] != '\0' || setup->rank > 0 || setup->island[0] != '\0';
    if (has_choice && !revision_has(setup->revision, REVISION_COMMANDERS)) {
        return error_set(error,
                         "a commander, a rank or a family of islands needs revision %d of the "
                         "rules, and the game is of revision %" PRId32,
                         (int)REVISION_COMMANDERS, setup->revision);
    }
    if (setup->rank > content->counts[SECTION_RANKS]) {
        return error_set(error,
                         "there is no rank %" PRId32 "; with these rules and content the "
                         "highest is %" PRId32,
                         setup->rank, content->counts[SECTION_RANKS]);
    }
    struct ruleset ruleset = ruleset_resolve(setup, content);
    if (ruleset.island != NONE && ruleset.ground == GROUND_ROAD) {
        return error_set(error, "the island \"%s\" is for the maze; tiles start from one tile",
                         setup->island);
    }
    return check_optional_id(content, SECTION_COMMANDERS, "commander", setup->commander, error) &&
           check_optional_id(content, SECTION_ISLANDS, "island", setup->island, error) &&
           check_twists(setup, content, error);
}

static bool check_level(const struct setup *setup, struct error *error)
{
    if (setup->level == NULL) {
        return true;
    }
    return (setup->seats.count == 1 && setup->horde == 0 && !setup->endless) ||
           error_set(error, "a level is for one player, has no horde, and is not endless");
}

static bool check_seats(const struct setup *setup, const struct content *content,
                        struct error *error)
{
    const struct seat_table *seats = &setup->seats;
    int32_t most = content->rules.coop.party_count + 1;
    if (!seats_have_friends(seats)) {
        return true;
    }
    if (!revision_has(setup->revision, REVISION_FRIENDS)) {
        return error_set(error,
                         "co-op and teams need revision %d of the rules, and the game is of "
                         "revision %" PRId32,
                         (int)REVISION_FRIENDS, setup->revision);
    }
    if (seats_are_coop(seats) && most == 1) {
        return error_set(error, "this content has no \"coop\" among its rules");
    }
    int32_t most_enemies = content->rules.coop.enemies_each * seats->purse_count;
    if (seats_are_coop(seats) && setup->horde > most_enemies) {
        return error_set(error, "a horde of %" PRId32 " is past this party's limit of %" PRId32,
                         setup->horde, most_enemies);
    }
    if (seats->purse_count > most) {
        return error_set(error, "this content's co-op is for at most %" PRId32 " players", most);
    }
    return true;
}

bool game_prepare(struct setup *setup, const struct content *content, struct error *error)
{
    if (setup->horde < 0 || setup->horde > content->rules.combat.max_enemies) {
        return error_set(error,
                         "a horde of %" PRId32 " is past the limit of %" PRId32 " live enemies",
                         setup->horde, content->rules.combat.max_enemies);
    }
    if (!check_choices(setup, content, error) || !check_level(setup, error) ||
        !check_seats(setup, content, error)) {
        return false;
    }
    if (setup->map.letters == NULL) {
        island_generate(setup, content);
    }
    if (setup->map.letters == NULL) {
        return error_set(
            error, "tiles mode needs a starting tile (one of tier 0), and the content has none");
    }
    int32_t row;
    return map_check_use(&setup->map, map_use_in(setup->mode), &row, error);
}

static void start_effects(struct board *board)
{
    if (board->ruleset.is_coop) {
        party_start(board);
    } else if (board->ruleset.commander != NONE) {
        const struct commander *commander = &board->content->commanders[board->ruleset.commander];
        for (int32_t i = 0; i < commander->tower_count; i++) {
            int32_t tower = commander->towers[i];
            board->state.unlocked[tower] = !ruleset_limits(&board->ruleset, tower);
        }
    }
    effects_refresh(board);
    effects_grant(board, board->effects, board->effect_count);
}

static enum refusal lay_piece(struct board *board, const struct level_piece *piece)
{
    if (piece->section == SECTION_TILES) {
        enum refusal refusal = tile_check(board, piece->index, piece->turn, piece->at);
        if (refusal == REFUSAL_NONE) {
            tile_lay(board, piece->index, piece->turn, piece->at);
        }
        return refusal;
    }
    enum role role = board->content->buildings[piece->index].role;
    bool is_on_bare_road = board_contains(board, piece->at) &&
                           board_cell(board, piece->at)->terrain == TERRAIN_ROAD &&
                           board_building_at(board, piece->at) == NULL;
    enum refusal refusal = role == ROLE_TRAP && is_on_bare_road
                               ? REFUSAL_NONE
                               : placement_check(board, piece->at, role);
    if (refusal == REFUSAL_NONE) {
        layout_add_building(board, piece->index, piece->at, 0)->tier = piece->tier;
        layout_commit(board);
    }
    return refusal;
}

/* A piece that is refused is left out. The routes as laid are those that speed is measured from. */
static void start_level(struct board *board, const struct level *level)
{
    for (int32_t i = 0; i < level->piece_count; i++) {
        lay_piece(board, &level->pieces[i]);
    }
    board->state.first_route_steps = routes_mean_steps(board);
    routes_refresh(board);
    for (int32_t i = 0; i < level->open_count; i++) {
        board->state.unlocked[level->open_kinds[i]] = true;
    }
    for (int32_t i = 0; i < level->relic_count; i++) {
        relic_gain(board, level->relics[i]);
    }
    drafts_offer_listed(board);
}

/* The board with its purses and its map, and nothing on it. */
static struct board *start_bare(const struct setup *setup, const struct content *content)
{
    struct board *board = board_allocate(setup, content);
    board->state = (struct board_state){
        .draft_random = random_stream(setup->seed, STREAM_DRAFTS),
        .behaviour_random = random_stream(setup->seed, STREAM_BEHAVIOUR),
        .horde_random = random_stream(setup->seed, STREAM_HORDE),
        .waves = {.countdown_ticks = NONE, .speed_pct = 100},
        .drafts.picked = NONE,
    };
    for (int32_t i = 0; i < setup->seats.purse_count; i++) {
        board->state.purses[i] = board->ruleset.start;
    }
    start_effects(board);
    for (struct point at = {0, 0}; at.y < setup->map.height; at.y++) {
        for (at.x = 0; at.x < setup->map.width; at.x++) {
            layout_cell(board, at)->terrain =
                terrain_from_letter(map_at(&setup->map, at), board->ruleset.ground);
        }
    }
    layout_rebuild(board);
    board->state.first_route_steps = routes_mean_steps(board);
    routes_refresh(board);
    return board;
}

enum refusal game_check_pieces(const struct setup *setup, const struct content *content,
                               int32_t *piece)
{
    struct board *board = start_bare(setup, content);
    enum refusal refusal = REFUSAL_NONE;
    for (int32_t i = 0; refusal == REFUSAL_NONE && i < setup->level->piece_count; i++) {
        refusal = lay_piece(board, &setup->level->pieces[i]);
        *piece = i;
    }
    board_free(board);
    return refusal;
}

struct board *game_start(const struct setup *setup, const struct content *content)
{
    struct board *board = start_bare(setup, content);
    if (setup->level != NULL) {
        start_level(board, setup->level);
    }
    if (board->ruleset.has_rivals) {
        versus_start(board);
    }
    if (board->ruleset.horde > 0) {
        horde_start(board);
    }
    if (board->ruleset.is_coop) {
        captains_start(board);
        drafts_start_coop(board);
    }
    return board;
}

static void prefetch_next_subject(const struct board *board)
{
    const struct timers *timers = &board->timers;
    if (timers->count > CACHED_TIMERS && timers_at(timers, 0)->kind == TIMER_BEHAVIOUR) {
        int32_t slot = timers_at(timers, 0)->subject.slot;
        cache_prefetch(&board->enemies.pool.ids[slot]);
        cache_prefetch(&board->enemies.records[slot]);
    }
}

static void run_timers(struct board *board)
{
    struct timer timer;
    while (timers_take(&board->timers, board->state.tick, &timer)) {
        bool for_camp = timer.kind == TIMER_DELIVERY;
        prefetch_next_subject(board);
        if (timer.kind == TIMER_SPAWN) {
            spawn_due(board, timer.group);
        } else if (!pool_holds(for_camp ? &board->building_pool : &board->enemies.pool,
                               timer.subject)) {
            continue;
        } else if (for_camp) {
            workers_deliver(board, timer.subject.slot);
        } else if (timer.kind == TIMER_BEHAVIOUR) {
            behaviour_run(board, timer.subject.slot);
        } else {
            ability_wear_off(board, timer.subject.slot, timer.kind);
        }
    }
}

/* The order of these phases is part of the rules: every recording depends on it. */
static void run_phases(struct board *board)
{
    run_timers(board);
    if (board->enemies.pool.active > 0) {
        board->undo_count = 0;
        board->scratch->cuts_are_valid = false;
    }
    movement_step(board);
    if (board->ruleset.is_coop) {
        captains_step(board);
        drafts_pass_turn(board);
    }
    statuses_step(board);
    targeting_step(board);
    shots_step(board);
    workers_step(board);
    if (removal_step(board)) {
        layout_clear_rubble(board);
    }
    horde_top_up(board);
    if (slot_order_is_due(board)) {
        slot_order_restore(board);
    }
    if (board->ruleset.has_rivals) {
        versus_step(board);
    }
    if (board_lives(board) == 0) {
        emit_outcome(board, OUTCOME_LOST);
        return;
    }
    waves_count_down(board);
    waves_close_cleared(board);
}

void game_step(struct board *board)
{
    assert(board->state.tick < MAX_GAME_TICKS);
    board->state.tick++;
    board->event_count = 0;
    if (board->state.outcome != OUTCOME_PLAYING) {
        return;
    }
    int32_t lives = board_lives(board);
    run_phases(board);
    /* Some effects work only while lives are few. */
    if (board_lives(board) != lives && board->effect_count > 0) {
        weapons_refresh(board);
    }
}

void game_award_medals(struct board *board, uint32_t medals)
{
    assert(board->state.outcome == OUTCOME_WON);
    board->state.medals = medals;
}

bool game_is_over(const struct board *board)
{
    return board->state.outcome != OUTCOME_PLAYING || board->state.tick == MAX_GAME_TICKS;
}

struct score_parts game_score_parts(const struct board *board)
{
    const struct board_state *state = &board->state;
    bool is_won = state->outcome == OUTCOME_WON;
    struct score_parts score = {
        .waves = (int64_t)state->waves.cleared * SCORE_PER_WAVE,
        .kills = (int64_t)state->kills * SCORE_PER_KILL,
        .lives = is_won ? (int64_t)board_lives(board) * SCORE_PER_LIFE : 0,
        .win = is_won ? SCORE_FOR_WINNING : 0,
        .difficulty_pct = board->content->rules.difficulties[board->setup->difficulty].score_pct,
        .rank_pct = 100,
    };
    for (int32_t rank = 0; rank < board->setup->rank; rank++) {
        score.rank_pct += board->content->ranks[rank].score_pct;
    }
    int64_t points = score.waves + score.kills + score.lives + score.win;
    score.total = points * score.difficulty_pct / 100 * score.rank_pct / 100;
    return score;
}

int64_t game_score(const struct board *board)
{
    return game_score_parts(board).total;
}
