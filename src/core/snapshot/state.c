#include "core/economy/effects.h"
#include "core/snapshot/board_codec.h"

static void transfer_waves(struct board_codec *transfer, struct waves *waves)
{
    struct codec *codec = &transfer->codec;
    codec_i32(codec, &waves->number, 0, MAX_WAVE);
    codec_i32(codec, &waves->cleared, 0, MAX_WAVE);
    codec_i32(codec, &waves->countdown_ticks, NONE, MAX_CONTENT_TICKS);
    transfer_amount(transfer, &waves->speed_pct);
    codec_count(codec, &waves->open_count, MAX_OPEN_WAVES);
    for (int32_t i = 0; i < waves->open_count; i++) {
        codec_i32(codec, &waves->open[i].number, 1, MAX_WAVE);
        transfer_amount(transfer, &waves->open[i].enemies_left);
        transfer_amount(transfer, &waves->open[i].leaks);
    }
}

static void transfer_drafts(struct board_codec *transfer, struct drafts *drafts)
{
    struct codec *codec = &transfer->codec;
    struct offer *offer = &drafts->offer;
    codec_bool(codec, &drafts->open);
    if (drafts->open) {
        CODEC_FIELD(codec, enum section, offer->section, SECTION_BLOCKS, SECTION_RELICS);
        codec_i32(codec, &offer->count, 1, MAX_CHOICES);
        for (int32_t i = 0; i < offer->count; i++) {
            transfer_index(transfer, &offer->choices[i], offer->section);
        }
    }
    bool may_hold = drafts->open && offer->section != SECTION_RELICS;
    codec_i32(codec, &drafts->picked, NONE,
              may_hold ? transfer->board->content->counts[offer->section] - 1 : NONE);
    transfer_tick(transfer, &drafts->opened_pulse);
    transfer_amount(transfer, &drafts->opened_count);
    codec_count(codec, &drafts->queued, MAX_QUEUED_DRAFTS);
    for (int32_t i = 0; i < drafts->queued; i++) {
        CODEC_FIELD(codec, uint8_t, drafts->queue[i], SECTION_BLOCKS, SECTION_RELICS);
    }
}

static void transfer_versus(struct board_codec *transfer, struct versus *versus)
{
    struct codec *codec = &transfer->codec;
    const struct content *content = transfer->board->content;
    transfer_tick(transfer, &versus->pulse);
    transfer_amount(transfer, &versus->income_gold);
    for (int32_t send = 0; send < content->counts[SECTION_SENDS]; send++) {
        codec_i32(codec, &versus->stock[send], 0, content->sends[send].stock);
    }
    codec_u32(codec, &versus->fallen);
    codec_count(codec, &versus->announced_count, MAX_ANNOUNCED_SENDS);
    for (int32_t i = 0; i < versus->announced_count; i++) {
        transfer_index(transfer, &versus->announced[i].send, SECTION_SENDS);
        codec_i32(codec, &versus->announced[i].sender, 0, transfer->board->setup->seats.count - 1);
    }
}

static void transfer_holdings(struct board_codec *transfer, struct board_state *state)
{
    struct codec *codec = &transfer->codec;
    for (int32_t i = 0; i < transfer->board->setup->seats.purse_count; i++) {
        transfer_purse(transfer, &state->purses[i]);
        codec_require(codec, state->purses[i].amounts[LIVES] == board_lives(transfer->board));
    }
    codec_i32(codec, &state->bounty_cents, 0, 99);
    transfer_amount(transfer, &state->nodes_bought);
    for (int32_t kind = 0; kind < transfer->board->content->counts[SECTION_BUILDINGS]; kind++) {
        codec_bool(codec, &state->unlocked[kind]);
        transfer_tally(transfer, &state->tallies[kind]);
    }
    codec_count(codec, &state->relic_count, MAX_HELD_RELICS);
    for (int32_t i = 0; i < state->relic_count; i++) {
        transfer_index(transfer, &state->relics[i], SECTION_RELICS);
    }
}

void transfer_state(struct board_codec *transfer)
{
    struct codec *codec = &transfer->codec;
    struct board_state *state = &transfer->board->state;
    codec_i32(codec, &state->tick, 0, MAX_GAME_TICKS);
    CODEC_FIELD(codec, enum outcome, state->outcome, 0, OUTCOME_COUNT - 1);
    codec_u64(codec, &state->draft_random.state);
    codec_u64(codec, &state->behaviour_random.state);
    codec_u64(codec, &state->horde_random.state);
    transfer_holdings(transfer, state);
    transfer_waves(transfer, &state->waves);
    transfer_drafts(transfer, &state->drafts);
    if (transfer->board->ruleset.has_rivals) {
        transfer_versus(transfer, &state->versus);
    }
    codec_i32(codec, &state->first_route_steps, 0, transfer->board->grid.cell_count);
    codec_bool(codec, &state->sealed);
    transfer_amount(transfer, &state->kills);
    transfer_amount(transfer, &state->leaks);
    transfer_amount(transfer, &state->earned_gold);
    if (transfer_is_reading(transfer) && !codec->failed) {
        effects_refresh(transfer->board);
    }
}
