#include "core/drafts/drafts.h"

#include <string.h>

#include "core/drafts/blocks.h"
#include "core/drafts/relics.h"
#include "core/drafts/tiles.h"
#include "core/state/board.h"

/* Adds choices, none twice, until the offer has `count` or the weights run out. */
static void draw(struct board *board, struct offer *offer, int32_t weights[], int32_t count)
{
    for (int32_t i = 0; i < offer->count; i++) {
        weights[offer->choices[i]] = 0;
    }
    while (offer->count < count) {
        int32_t choice = random_weighted(&board->state.draft_random, weights,
                                         board->content->counts[offer->section]);
        if (choice == NONE) {
            return;
        }
        offer->choices[offer->count++] = choice;
        weights[choice] = 0;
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

static struct offer draw_offer(struct board *board, enum section section)
{
    const struct content *content = board->content;
    int32_t count = int_clamp(content->rules.economy.choices + board->effect_totals[EFFECT_CHOICES],
                              1, MAX_CHOICES);
    struct offer offer = {.section = section};
    if (section == SECTION_TILES) {
        draw_tiles(board, &offer, count);
        return offer;
    }
    int32_t weights[MAX_PRIZES];
    for (int32_t i = 0; i < content->counts[section]; i++) {
        weights[i] =
            section == SECTION_BLOCKS ? content->blocks[i].weight : relic_weight(board, i, false);
    }
    draw(board, &offer, weights, count);
    return offer;
}

/* A draft that has nothing to offer is passed over. */
static void open_next(struct board *board)
{
    struct drafts *drafts = &board->state.drafts;
    while (!drafts->open && drafts->queued > 0 && board->state.outcome == OUTCOME_PLAYING) {
        enum section section = drafts->queue[0];
        memmove(drafts->queue, drafts->queue + 1, (size_t)--drafts->queued);
        bool fixed = drafts->opened_count < board->setup->offer_count;
        struct offer offer =
            fixed ? board->setup->offers[drafts->opened_count] : draw_offer(board, section);
        if (offer.count > 0) {
            drafts->open = true;
            drafts->offer = offer;
            drafts->opened_pulse = board->state.versus.pulse;
            drafts->opened_count = int_add(drafts->opened_count, 1);
            board->undo_count = 0;
            emit(board, EVENT_DRAFT, (int32_t)offer.section, 0);
        }
    }
}

static bool is_due(int32_t every, int32_t wave)
{
    return every > 0 && wave % every == 0;
}

static void queue_if_due(struct board *board, enum section section, int32_t every, int32_t wave)
{
    struct drafts *drafts = &board->state.drafts;
    if (is_due(every, wave) && drafts->queued < MAX_QUEUED_DRAFTS) {
        drafts->queue[drafts->queued++] = (uint8_t)section;
    }
}

static void gain_random_bane(struct board *board)
{
    int32_t weights[MAX_PRIZES];
    int32_t count = board->content->counts[SECTION_RELICS];
    for (int32_t relic = 0; relic < count; relic++) {
        weights[relic] = relic_weight(board, relic, true);
    }
    int32_t bane = random_weighted(&board->state.draft_random, weights, count);
    if (bane != NONE) {
        relic_gain(board, bane);
    }
}

void drafts_after_wave(struct board *board, int32_t wave)
{
    const struct ruleset *ruleset = &board->ruleset;
    if (is_due(ruleset->bane_every, wave)) {
        gain_random_bane(board);
    }
    queue_if_due(board, ruleset->pieces, ruleset->piece_every, wave);
    queue_if_due(board, SECTION_RELICS, ruleset->relic_every, wave);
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
    if (content_find(content, board->ruleset.pieces, id) == NONE &&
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
        tile_place(board, drafts->picked, turn, at);
    } else {
        block_place(board, drafts->picked, turn, at);
    }
    drafts_close(board);
}
