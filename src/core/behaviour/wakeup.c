#include "core/behaviour/wakeup.h"

void brain_wake_at(struct board *board, int32_t slot, int32_t brain, int32_t tick)
{
    board->brains.records[brain].wake_tick = tick;
    timers_add(&board->timers, (struct timer){
                                   .tick = tick,
                                   .kind = TIMER_THINK,
                                   .subject = pool_handle(&board->enemies.pool, slot),
                               });
}

void brain_interrupt(struct board *board, int32_t slot)
{
    struct brain *brains = board->brains.records;
    for (int32_t brain = board->enemies.records[slot].brain; brain != NONE;
         brain = brains[brain].sibling) {
        brains[brain].interrupted = true;
        brain_wake_at(board, slot, brain, board->state.tick + 1);
    }
}
