#include "core/waves/versus.h"

#include "core/combat/spawn.h"
#include "core/drafts/drafts.h"
#include "core/economy/payments.h"
#include "core/state/board.h"
#include "core/waves/wave_source.h"
#include "core/waves/waves.h"

enum {
    /* Sends of one pulse set out this far apart, within the first half of the time to the next. */
    STAGGER_TICKS = 15,
};

void versus_start(struct board *board)
{
    board->state.versus.income_gold = board->content->rules.versus.income_gold;
    for (int32_t send = 0; send < board->content->counts[SECTION_SENDS]; send++) {
        board->state.versus.stock[send] = board->content->sends[send].stock;
    }
}

static void restock(struct board *board)
{
    struct versus *versus = &board->state.versus;
    for (int32_t i = 0; i < board->content->counts[SECTION_SENDS]; i++) {
        const struct send *send = &board->content->sends[i];
        if (versus->pulse % send->restock_pulses == 0) {
            versus->stock[i] = int_min(versus->stock[i] + 1, send->stock);
        }
    }
}

static void deliver(struct board *board)
{
    struct versus *versus = &board->state.versus;
    for (int32_t i = 0; i < versus->announced_count; i++) {
        const struct send *send = &board->content->sends[versus->announced[i].send];
        struct spawn_group group = {
            .kind = send->enemy,
            .trait = send->trait,
            .count = send->count,
            .gap_ticks = int_max(1, board->content->enemies[send->enemy].gap_ticks),
            .hp = wave_enemy_hp(board, board->state.waves.number, send->enemy, send->trait),
            .sender = versus->announced[i].sender,
        };
        int32_t delay_ticks = i * STAGGER_TICKS % (board->content->rules.versus.pulse_ticks / 2);
        spawn_on_routes(board, group, delay_ticks, versus->pulse + i);
    }
    versus->announced_count = 0;
}

static void run_pulse(struct board *board)
{
    const struct versus_rules *rules = &board->content->rules.versus;
    struct versus *versus = &board->state.versus;
    versus->pulse = board->state.tick / rules->pulse_ticks;
    payments_earn(board, GOLD, versus->income_gold);
    emit(board, EVENT_PULSE, versus->pulse, versus->income_gold);
    restock(board);
    if (board->state.drafts.open &&
        versus->pulse - board->state.drafts.opened_pulse >= rules->draft_pulses) {
        drafts_close(board);
    }
    if (waves_check_room(board) == REFUSAL_NONE) {
        waves_call(board);
    }
    deliver(board);
}

/* The siege takes lives one at a time through each pulse, so whoever has more lasts longer. */
static void drain_lives(struct board *board)
{
    const struct versus_rules *rules = &board->content->rules.versus;
    int64_t ticks = board->state.tick % rules->pulse_ticks;
    int64_t lost_before = ticks * rules->siege_lives / rules->pulse_ticks;
    int64_t lost_after = (ticks + 1) * rules->siege_lives / rules->pulse_ticks;
    payments_change_lives(board, (int32_t)(lost_before - lost_after));
}

void versus_step(struct board *board)
{
    const struct versus_rules *rules = &board->content->rules.versus;
    if (board->state.tick % rules->pulse_ticks == 0) {
        run_pulse(board);
    }
    if (board->state.versus.pulse >= rules->siege_from_pulse) {
        drain_lives(board);
    }
}

enum refusal versus_check_send(const struct board *board, int32_t send)
{
    if (!board->ruleset.has_rivals ||
        board->state.versus.pulse < board->content->sends[send].from_pulse) {
        return REFUSAL_LOCKED;
    }
    return board->state.versus.stock[send] > 0 ? REFUSAL_NONE : REFUSAL_OUT_OF_STOCK;
}

void versus_send(struct board *board, int32_t send)
{
    struct versus *versus = &board->state.versus;
    versus->stock[send]--;
    versus->income_gold =
        int_max(0, int_add(versus->income_gold, board->content->sends[send].income_gold));
    emit(board, EVENT_SEND, send, 0);
}

void versus_announce(struct board *board, int32_t send, int32_t sender)
{
    struct versus *versus = &board->state.versus;
    versus->announced[versus->announced_count++] = (struct announced_send){send, sender};
}

void versus_note_fall(struct board *board, int32_t seat)
{
    const struct seat_table *seats = &board->setup->seats;
    board->state.versus.fallen |= 1u << seats->items[seat].board;

    /* A board knows who has fallen but not when, which is enough to tell that it is over. */
    int32_t fall_ticks[MAX_SEATS];
    for (int32_t other = 0; other < seats->board_count; other++) {
        fall_ticks[other] = board->state.versus.fallen >> other & 1 ? 0 : NONE;
    }
    if (board->ruleset.goals & GOAL_OUTLAST_RIVALS && seats_rank(seats, fall_ticks).is_decided) {
        emit_outcome(board, OUTCOME_WON);
    }
}
