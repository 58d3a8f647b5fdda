#include "base/memory.h"
#include "core/snapshot/board_codec.h"

static void transfer_muster(struct board_codec *transfer, struct spawn_group *group)
{
    struct codec *codec = &transfer->codec;
    transfer_index(transfer, &group->kind, SECTION_ENEMIES);
    transfer_optional(transfer, &group->trait, SECTION_TRAITS);
    codec_i32(codec, &group->count, 1, MAX_GAME_TICKS);
    codec_i32(codec, &group->gap_ticks, 1, MAX_CONTENT_TICKS);
    codec_i32(codec, &group->hp, 1, MAX_HP);
    codec_i32(codec, &group->wave, 0, MAX_WAVE);
    codec_i32(codec, &group->sender, NONE,
              transfer->board->ruleset.has_rivals ? transfer->board->setup->seats.count - 1 : NONE);
    codec_i32(codec, &group->route, 0, UINT16_MAX);
    transfer_point(transfer, &group->at);
    enum terrain terrain = board_cell(transfer->board, group->at)->terrain;
    transfer_require(transfer, (terrain == TERRAIN_SPAWN || terrain == TERRAIN_ROAD) &&
                                   board_distance_steps(transfer->board, group->at) > 0);
}

/* The heap goes as it lies: its shape follows from the order of events alone. */
void transfer_timers(struct board_codec *transfer)
{
    struct board *board = transfer->board;
    struct timers *timers = &board->timers;
    codec_u64(&transfer->codec, &timers->next_sequence);
    int32_t count = timers->count;
    codec_count(&transfer->codec, &count, INT32_MAX / 2);
    for (int32_t i = 0; i < count && !transfer->codec.failed; i++) {
        if (transfer_is_reading(transfer)) {
            MEMORY_RESERVE(timers->heap, timers->capacity, ++timers->count);
        }
        struct timer *timer = &timers->heap[i];
        transfer_tick(transfer, &timer->tick);
        codec_u64(&transfer->codec, &timer->sequence);
        CODEC_FIELD(&transfer->codec, enum timer_kind, timer->kind, 0, TIMER_KIND_COUNT - 1);
        if (timer->kind == TIMER_SPAWN) {
            transfer_muster(transfer, &timer->group);
        } else {
            bool for_camp = timer->kind == TIMER_DELIVERY;
            transfer_handle(transfer, &timer->subject,
                            for_camp ? &board->building_pool : &board->enemies.pool);
        }
    }
}
