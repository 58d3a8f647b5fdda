#include "core/behaviour/wakeup.h"

void alarm_set(struct board *board, int32_t slot, int32_t brain, int32_t tick)
{
    board->brains.records[brain].wake_tick = tick;
    timers_add(&board->timers, (struct timer){
                                   .tick = tick,
                                   .kind = TIMER_THINK,
                                   .subject = pool_handle(&board->enemies.pool, slot),
                               });
}

void alarm_interrupt(struct board *board, int32_t slot)
{
    struct brain *brains = board->brains.records;
    for (int32_t brain = board->enemies.records[slot].brain; brain != NONE;
         brain = brains[brain].sibling) {
        brains[brain].interrupted = true;
        alarm_set(board, slot, brain, board->now.tick + 1);
    }
}
