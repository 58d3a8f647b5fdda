#include "core/state/emit.h"

#include "base/memory.h"

struct event *emit(struct board *board, enum event_kind kind, int32_t what, int32_t amount)
{
    MEMORY_RESERVE(board->events, board->event_capacity, board->event_count + 1);
    struct event *event = &board->events[board->event_count++];
    *event = (struct event){
        .kind = kind,
        .what = what,
        .amount = amount,
        .enemy_kind = NONE,
        .enemy_trait = NONE,
    };
    return event;
}

struct event *emit_enemy(struct board *board, enum event_kind kind, int32_t slot, int32_t what,
                         int32_t amount)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    struct event *event = emit(board, kind, what, amount);
    event->at = event->from = board_enemy_at(board, slot);
    event->enemy = board->enemies.pool.ids[slot];
    event->enemy_kind = enemy->kind;
    event->enemy_trait = enemy->trait;
    event->wave = enemy->wave;
    event->hp = enemy->hp;
    event->max_hp = enemy->max_hp;
    return event;
}

struct event *emit_building(struct board *board, enum event_kind kind,
                            const struct building *building, int32_t amount)
{
    struct event *event = emit(board, kind, building->kind, amount);
    event->at = event->from = building->at;
    event->building = board_building_id(board, building);
    return event;
}

void emit_outcome(struct board *board, enum outcome outcome)
{
    board->state.outcome = outcome;
    emit(board, EVENT_END, (int32_t)outcome, 0);
}
