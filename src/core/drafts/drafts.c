#include "core/drafts/drafts.h"

#include <string.h>

#include "core/build/construction.h"
#include "core/build/routes.h"
#include "core/drafts/blocks.h"
#include "core/drafts/relics.h"
#include "core/drafts/tiles.h"
#include "core/state/board.h"

/* No offer holds a choice twice, or two tiles with one shape of road. */
static void exclude(const struct board *board, enum section section, int32_t choice,
                    int32_t weights[])
{
    const struct content *content = board->content;
    weights[choice] = 0;
    if (section == SECTION_TILES && board_has_change(board, REVISION_TILES)) {
        for (int32_t tile = 0; tile < content->counts[SECTION_TILES]; tile++) {
            weights[tile] *= content->tiles[tile].shape != content->tiles[choice].shape;
        }
    }
}

/* Adds choices until the offer has `count` or the weights run out. */
static void draw(struct board *board, struct offer *offer, int32_t weights[], int32_t count)
{
    for (int32_t i = 0; i < offer->count; i++) {
        exclude(board, offer->section, offer->choices[i], weights);
    }
    while (offer->count < count) {
        int32_t choice = random_weighted(&board->state.draft_random, weights,
                                         board->content->counts[offer->section]);
        if (choice == NONE) {
            return;
        }
        offer->choices[offer->count++] = choice;
        exclude(board, offer->section, choice, weights);
    }
}

static void draw_fitting_tiles(struct board *board, struct offer *offer, uint32_t fits,
                               int32_t count)
{
    int32_t weights[MAX_PRIZES];
    for (int32_t tile = 0; tile < board->content->counts[SECTION_TILES]; tile++) {
        weights[tile] =
            tile_is_offered(board, tile) && tile_is_among(&board->content->tiles[tile], fits);
    }
    draw(board, offer, weights, count);
}

/*
 * Every tile offered fits somewhere, and if possible at least one does so without sealing the map.
 */
static void draw_tiles(struct board *board, struct offer *offer, int32_t count)
{
    struct tile_fits fits = tiles_find_fits(board);
    draw_fitting_tiles(board, offer, fits.safe, 1);
    draw_fitting_tiles(board, offer, fits.legal, count);
    board->state.sealed |= offer->count == 0;
}

static int32_t weight_of(const struct board *board, enum section section, int32_t prize,
                         int32_t boss)
{
    const struct ruleset *ruleset = &board->ruleset;
    switch (section) {
    case SECTION_BLOCKS:
        return ruleset->is_block_barred != NULL && ruleset->is_block_barred[prize]
                   ? 0
                   : board->content->blocks[prize].weight;
    case SECTION_BUILDINGS:
        return construction_is_open(board, board->state.drafts.seat, prize) ||
                       ruleset_limits(ruleset, prize)
                   ? 0
                   : board->content->buildings[prize].draft_weight;
    default:
        return relic_weight(board, prize, boss != NONE ? RELIC_FROM_BOSS : RELIC_FROM_DRAFT);
    }
}

/* `boss` is the kind whose death earned the draft, or NONE. */
static struct offer draw_offer(struct board *board, enum section section, int32_t boss)
{
    const struct content *content = board->content;
    int32_t count = int_clamp(content->rules.economy.choices + board->effect_totals[EFFECT_CHOICES],
                              1, MAX_CHOICES);
    struct offer offer = {.section = section};
    if (section == SECTION_TILES) {
        draw_tiles(board, &offer, count);
        return offer;
    }
    if (boss != NONE && !relic_is_held(board, content->enemies[boss].relic)) {
        offer.choices[offer.count++] = content->enemies[boss].relic;
    }
    int32_t weights[MAX_PRIZES];
    for (int32_t i = 0; i < content->counts[section]; i++) {
        weights[i] = weight_of(board, section, i, boss);
    }
    draw(board, &offer, weights, count);
    return offer;
}

/* The offer that the setup or the level gives the next draft, or NULL. */
static const struct offer *fixed_offer(const struct board *board)
{
    const struct ruleset *ruleset = &board->ruleset;
    int32_t number = board->state.drafts.opened_count;
    if (number < board->setup->offer_count) {
        return &board->setup->offers[number];
    }
    bool is_listed =
        number < ruleset->listed_draft_count && ruleset->listed_drafts[number].offer.count > 0;
    return is_listed ? &ruleset->listed_drafts[number].offer : NULL;
}

/* The next seat whose player is not absent; if there is none, the same one. */
static int32_t next_seat(const struct board *board)
{
    int32_t size = board_party_size(board);
    for (int32_t steps = 1; steps < size; steps++) {
        int32_t seat = (board->state.drafts.seat + steps) % size;
        if (!presence_is_absence(board_member(board, seat)->presence)) {
            return seat;
        }
    }
    return board->state.drafts.seat;
}

/* A draft that has nothing to offer is passed over, but uses up its place in a level's list. */
static void open_next(struct board *board)
{
    struct drafts *drafts = &board->state.drafts;
    while (!drafts->open && drafts->queued > 0 && board->state.outcome == OUTCOME_PLAYING) {
        enum section section = drafts->queue[0];
        int32_t boss = drafts->bosses[0] - 1;
        drafts->queued--;
        memmove(drafts->queue, drafts->queue + 1, (size_t)drafts->queued);
        memmove(drafts->bosses, drafts->bosses + 1, (size_t)drafts->queued);
        int32_t last_seat = drafts->seat;
        drafts->seat = next_seat(board);
        const struct offer *fixed = fixed_offer(board);
        struct offer offer = fixed != NULL ? *fixed : draw_offer(board, section, boss);
        if (offer.count > 0 || board->ruleset.listed_draft_count > 0) {
            drafts->opened_count = int_add(drafts->opened_count, 1);
        }
        if (offer.count > 0) {
            drafts->open = true;
            drafts->offer = offer;
            drafts->opened_pulse = board->state.versus.pulse;
            drafts->turn_tick = board->ruleset.is_coop ? board->state.tick : 0;
            board->undo_count = 0;
            emit(board, EVENT_DRAFT, (int32_t)offer.section, 0);
        } else {
            drafts->seat = last_seat;
        }
    }
}

static bool is_due(int32_t every, int32_t wave)
{
    return every > 0 && wave % every == 0;
}

static void enqueue(struct board *board, enum section section, int32_t boss)
{
    struct drafts *drafts = &board->state.drafts;
    if (drafts->queued < MAX_QUEUED_DRAFTS) {
        drafts->queue[drafts->queued] = (uint8_t)section;
        drafts->bosses[drafts->queued++] = (uint8_t)(boss + 1);
    }
}

static void gain_random_bane(struct board *board)
{
    int32_t weights[MAX_PRIZES];
    int32_t count = board->content->counts[SECTION_RELICS];
    for (int32_t relic = 0; relic < count; relic++) {
        weights[relic] = relic_weight(board, relic, RELIC_UNINVITED);
    }
    int32_t bane = random_weighted(&board->state.draft_random, weights, count);
    if (bane != NONE) {
        relic_gain(board, bane);
    }
}

void drafts_offer_listed(struct board *board)
{
    for (int32_t i = 0; i < board->ruleset.listed_draft_count; i++) {
        const struct listed_draft *draft = &board->ruleset.listed_drafts[i];
        if (draft->after_waves == board->state.waves.cleared) {
            enqueue(board, draft->offer.section, NONE);
        }
    }
    open_next(board);
}

void drafts_after_wave(struct board *board, int32_t wave)
{
    const struct ruleset *ruleset = &board->ruleset;
    if (is_due(ruleset->bane_every, wave)) {
        gain_random_bane(board);
    }
    for (int32_t i = 0; i < ruleset->tower_wave_count; i++) {
        if (ruleset->tower_waves[i] == wave) {
            enqueue(board, SECTION_BUILDINGS, NONE);
        }
    }
    for (int32_t i = 0; is_due(ruleset->piece_every, wave) && i < ruleset->party.pieces; i++) {
        enqueue(board, ruleset->pieces, NONE);
    }
    if (is_due(ruleset->relic_every, wave)) {
        enqueue(board, SECTION_RELICS, NONE);
    }
    drafts_offer_listed(board);
}

/* One tile has no room for a party's towers, so each player lays another first. */
void drafts_start_coop(struct board *board)
{
    board->state.drafts.seat = board_party_size(board) - 1;
    for (int32_t i = 0; board->ruleset.ground == GROUND_ROAD && i < board_party_size(board); i++) {
        enqueue(board, SECTION_TILES, NONE);
    }
    open_next(board);
}

int32_t drafts_turn_ticks_left(const struct board *board)
{
    int32_t end_tick = board->state.drafts.turn_tick + board->content->rules.coop.turn_ticks;
    return int_max(0, end_tick - board->state.tick);
}

void drafts_pass_turn(struct board *board)
{
    struct drafts *drafts = &board->state.drafts;
    bool is_over = drafts_turn_ticks_left(board) == 0 ||
                   presence_is_absence(board_member(board, drafts->seat)->presence);
    if (drafts->open && is_over && next_seat(board) != drafts->seat) {
        drafts->seat = next_seat(board);
        drafts->turn_tick = board->state.tick;
        drafts->picked = NONE;
        emit(board, EVENT_TURN, NONE, 0)->seat = drafts->seat;
    }
}

void drafts_after_boss(struct board *board, int32_t kind)
{
    if (board->content->enemies[kind].relic != NONE && board->ruleset.has_relic_rewards) {
        enqueue(board, SECTION_RELICS, kind);
    }
}

bool drafts_can_offer_relics(const struct board *board)
{
    bool has_relic = false;
    for (int32_t relic = 0; !has_relic && relic < board->content->counts[SECTION_RELICS]; relic++) {
        has_relic = relic_weight(board, relic, RELIC_FROM_DRAFT) > 0;
    }
    const struct ruleset *ruleset = &board->ruleset;
    bool is_busy = ruleset->is_coop && (board->state.drafts.open || board->state.drafts.queued > 0);
    return has_relic && !is_busy && (ruleset->has_relic_rewards || ruleset->has_free_relics) &&
           board->state.drafts.queued < MAX_QUEUED_DRAFTS;
}

/* The turn is put just before the buyer's. In co-op none is sold while another draft is open. */
void drafts_offer_relics(struct board *board, int32_t seat)
{
    int32_t size = board_party_size(board);
    board->state.drafts.seat = (board_place_of(board, seat) + size - 1) % size;
    enqueue(board, SECTION_RELICS, NONE);
    open_next(board);
}

void drafts_close(struct board *board)
{
    struct drafts *drafts = &board->state.drafts;
    drafts->open = false;
    drafts->offer = (struct offer){0};
    drafts->picked = NONE;
    open_next(board);
}

enum refusal drafts_check_pick(const struct board *board, const char *id, int32_t *choice)
{
    const struct content *content = board->content;
    const struct drafts *drafts = &board->state.drafts;
    if (board->ruleset.has_free_relics) {
        *choice = content_find(content, SECTION_RELICS, id);
        if (*choice == NONE) {
            return REFUSAL_UNKNOWN;
        }
        return board->state.relic_count < MAX_HELD_RELICS ? REFUSAL_NONE : REFUSAL_TOO_MANY;
    }
    *choice = drafts->open ? content_find(content, drafts->offer.section, id) : NONE;
    for (int32_t i = 0; i < drafts->offer.count; i++) {
        if (drafts->offer.choices[i] == *choice) {
            return REFUSAL_NONE;
        }
    }
    /* A recording holds only its own mode's prizes, so only those count as known. */
    int32_t tower = content_find(content, SECTION_BUILDINGS, id);
    if (content_find(content, board->ruleset.pieces, id) == NONE &&
        (tower == NONE || content->buildings[tower].draft_weight == 0) &&
        content_find(content, SECTION_RELICS, id) == NONE) {
        return REFUSAL_UNKNOWN;
    }
    return drafts->open ? REFUSAL_NOT_OFFERED : REFUSAL_NO_DRAFT;
}

void drafts_pick(struct board *board, int32_t choice)
{
    if (board->ruleset.has_free_relics || board->state.drafts.offer.section == SECTION_RELICS) {
        relic_gain(board, choice);
        drafts_close(board);
    } else if (board->state.drafts.offer.section == SECTION_BUILDINGS) {
        construction_unlock(board, choice);
        drafts_close(board);
    } else {
        board->state.drafts.picked = choice;
    }
}

enum refusal drafts_check_place(const struct board *board, int32_t turn, struct point at)
{
    const struct drafts *drafts = &board->state.drafts;
    if (turn < 0 || turn >= DIRECTION_COUNT) {
        return REFUSAL_UNKNOWN;
    }
    if (!drafts->open) {
        return REFUSAL_NO_DRAFT;
    }
    if (drafts->picked == NONE) {
        return REFUSAL_NOT_PICKED;
    }
    return drafts->offer.section == SECTION_TILES ? tile_check(board, drafts->picked, turn, at)
                                                  : block_check(board, drafts->picked, turn, at);
}

void drafts_place(struct board *board, int32_t turn, struct point at)
{
    const struct drafts *drafts = &board->state.drafts;
    emit(board, EVENT_PLACE, drafts->picked, (int32_t)drafts->offer.section)->at = at;
    if (drafts->offer.section == SECTION_TILES) {
        int32_t forks = routes_rewarded_forks(board, board->route_count);
        tile_place(board, drafts->picked, turn, at);
        if (routes_rewarded_forks(board, board->route_count) > forks &&
            board->content->rules.roads.fork_relic && board->ruleset.has_relic_rewards) {
            enqueue(board, SECTION_RELICS, NONE);
        }
    } else {
        block_place(board, drafts->picked, turn, at);
    }
    drafts_close(board);
}
