#include "core/combat/removal.h"

#include "core/behaviour/behaviour.h"
#include "core/combat/damage.h"
#include "core/combat/enemy.h"
#include "core/combat/spawn.h"
#include "core/combat/status.h"
#include "core/coop/captains.h"
#include "core/drafts/drafts.h"
#include "core/economy/effects.h"
#include "core/economy/payments.h"
#include "core/state/board.h"
#include "core/state/occupancy.h"
#include "core/state/scratch.h"

enum {
    BURST_TENTHS = 15,
    PREFETCH_AHEAD = 4,
};

/* Nothing is paid for the summoned, who could be farmed, or for what a rival sent. */
static bool is_rewarded(const struct enemy *enemy)
{
    return enemy->generation == 0 && enemy->sender == NONE;
}

static int32_t take_bounty(struct board *board, int32_t slot)
{
    const struct trait *trait = enemy_trait_of(board, slot);
    if (!is_rewarded(&board->enemies.records[slot])) {
        return 0;
    }
    int32_t cents =
        enemy_kind_of(board, slot)->bounty_gold * (trait != NULL ? trait->bounty_pct : 100);
    if (board->ruleset.is_coop && !enemy_kind_of(board, slot)->boss) {
        cents = int_saturate((int64_t)cents * 100 / board->ruleset.party.budget_pct);
    }
    cents = int_add(effects_scale(cents, board->effect_totals[EFFECT_BOUNTY]),
                    board->state.bounty_cents);
    board->state.bounty_cents = cents % 100;
    return cents / 100;
}

static void return_loot(struct board *board, int32_t slot)
{
    const struct brain *brains = board->brains.records;
    for (int32_t brain = board->enemies.records[slot].brain; brain != NONE;
         brain = brains[brain].sibling) {
        payments_return(board, payments_victim_of(board, slot),
                        &(struct purse){.amounts[GOLD] = brains[brain].loot_gold});
    }
}

static void spread_statuses(struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    for (int32_t status = 0; enemy->statuses >> status != 0; status++) {
        int32_t tenths = int_min(effects_on(board, EFFECT_CONTAGION, status), MAX_RANGE_TENTHS);
        if (enemy_has_status(enemy, status) && tenths > 0) {
            const struct handles *near =
                occupancy_near(board, board_enemy_at(board, slot), tenths, LAYERS_ALL);
            for (int32_t i = 0; i < near->count; i++) {
                status_pass_on(board, slot, near->items[i].slot, status);
            }
        }
    }
}

static void burst(struct board *board, int32_t slot)
{
    int32_t pct = board->effect_totals[EFFECT_BURST];
    if (pct <= 0) {
        return;
    }
    struct point at = board_enemy_at(board, slot);
    struct hit hit = {int_percent(board->enemies.records[slot].max_hp, pct), NONE, NONE, 0};
    const struct handles *near = occupancy_near(board, at, BURST_TENTHS, LAYERS_ALL);
    for (int32_t i = 0; i < near->count; i++) {
        damage_hit(board, near->items[i].slot, &hit, at);
    }
}

static void handle_death(struct board *board, int32_t slot)
{
    int32_t bounty = take_bounty(board, slot);
    payments_earn(board, GOLD, bounty);
    return_loot(board, slot);
    if (enemy_kind_of(board, slot)->boss && is_rewarded(&board->enemies.records[slot])) {
        drafts_after_boss(board, board->enemies.records[slot].kind);
    }
    if (board->ruleset.is_coop && is_rewarded(&board->enemies.records[slot])) {
        captains_drop_chest(board, slot);
    }
    board->state.kills = int_add(board->state.kills, 1);
    spread_statuses(board, slot);
    burst(board, slot);
    behaviour_run_on_death(board, slot);
    emit_enemy(board, EVENT_DEATH, slot, NONE, bounty);
}

int32_t removal_leak_lives(const struct board *board, int32_t kind, int32_t wave)
{
    const struct enemy_kind *enemy = &board->content->enemies[kind];
    if (board->ruleset.has_harmless_leaks) {
        return 0;
    }
    if (enemy->boss && wave == board->ruleset.fatal_boss_wave) {
        return board_lives(board);
    }
    /* A relic may soften a leak, but never make it free. */
    return int_max(int_min(enemy->lives, 1), enemy->lives + board->effect_totals[EFFECT_LEAK]);
}

static void handle_leak(struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    int32_t lives = removal_leak_lives(board, enemy->kind, enemy->wave);
    struct open_wave *wave = board_find_wave(board, enemy->wave);
    if (wave != NULL) {
        wave->leaks = int_add(wave->leaks, 1);
    }
    payments_change_lives(board, -lives);
    board->state.leaks = int_add(board->state.leaks, 1);
    emit_enemy(board, EVENT_LEAK, slot, enemy->sender, lives)->at =
        grid_point(&board->grid, board->base);
}

bool removal_step(struct board *board)
{
    struct handles *leaving = &board->scratch->leaving;
    int32_t done = 0;
    /* A death may cause others, which make the next round. */
    while (done < leaving->count) {
        int32_t round_end = leaving->count;
        handles_sort_from(leaving, done);
        for (; done < round_end; done++) {
            if (done + PREFETCH_AHEAD < round_end) {
                enemies_prefetch(&board->enemies, leaving->items[done + PREFETCH_AHEAD].slot);
            }
            int32_t slot = leaving->items[done].slot;
            if (board->enemies.records[slot].hp == 0) {
                handle_death(board, slot);
            } else {
                handle_leak(board, slot);
            }
            spawn_remove(board, slot);
        }
    }
    leaving->count = 0;
    return done > 0;
}
