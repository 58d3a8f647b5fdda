#include "core/combat/damage.h"

#include "core/combat/enemy.h"
#include "core/combat/steering.h"
#include "core/economy/effects.h"
#include "core/economy/payments.h"
#include "core/state/board.h"

struct loss {
    int32_t shield;
    int32_t hp;
};

/* A defence that lets anything through lets at least one point through. */
static int32_t let_through(int32_t damage, int32_t pct)
{
    return damage > 0 && pct > 0 ? int_max(1, int_percent(damage, pct)) : 0;
}

static int32_t with_statuses(const struct board *board, int32_t slot, const struct hit *hit)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    int32_t extra_pct = int_max(0, enemy_status_power(board, slot, STATUS_EXPOSE));
    for (uint32_t statuses = enemy->statuses; statuses != 0; statuses &= statuses - 1) {
        const struct status_kind *kind = &board->content->statuses[__builtin_ctz(statuses)];
        if (kind->conducts != NONE && kind->conducts == hit->damage_kind) {
            extra_pct += kind->conducts_pct;
        }
    }
    return extra_pct != 0 ? int_percent(hit->damage, 100 + extra_pct) : hit->damage;
}

static int32_t through_armour(const struct board *board, int32_t slot, int32_t damage, int32_t pct)
{
    if (!enemy_is_armoured(board, slot)) {
        return damage;
    }
    int32_t shred_pct = int_clamp(enemy_status_power(board, slot, STATUS_SHRED), 0, 100);
    return let_through(damage, pct + int_percent(int_max(0, 100 - pct), shred_pct));
}

static struct loss compute_loss(const struct board *board, int32_t slot, const struct hit *hit)
{
    static const struct damage_kind plain = {
        .armour_pct = 100, .shield_pct = 100, .flying_pct = 100};
    const struct damage_kind *row =
        hit->damage_kind != NONE ? &board->content->damage_kinds[hit->damage_kind] : &plain;
    const struct enemy *enemy = &board->enemies.records[slot];
    struct loss loss = {0};
    int32_t damage = with_statuses(board, slot, hit);
    if (enemy_layer(enemy) == LAYER_AIR) {
        damage = let_through(damage, row->flying_pct);
    }
    bool is_shielded = enemy->shield > 0 && !row->passes_shield;
    int32_t against_shield = is_shielded ? let_through(damage, row->shield_pct) : 0;
    if (against_shield > 0) {
        loss.shield = int_min(against_shield, enemy->shield);
        /* The share of the hit that the shield could not soak up goes on. */
        damage = (int32_t)((int64_t)damage * (against_shield - loss.shield) / against_shield);
    }
    loss.hp = through_armour(board, slot, damage, row->armour_pct);
    bool low = ((int64_t)enemy->hp - loss.hp) * 100 < (int64_t)enemy->max_hp * hit->execute_pct;
    if (low && loss.hp > 0 && !enemy_kind_of(board, slot)->boss) {
        loss.hp = int_max(loss.hp, enemy->hp);
    }
    return loss;
}

int32_t damage_predict(const struct board *board, int32_t slot, const struct hit *hit)
{
    struct loss loss = compute_loss(board, slot, hit);
    return int_add(loss.shield, loss.hp);
}

static void count_hit(struct tally *tally, int32_t damage, bool killed)
{
    tally->damage += damage;
    tally->kills = killed ? int_add(tally->kills, 1) : tally->kills;
}

static void credit(struct board *board, struct building *building, int32_t damage, bool killed)
{
    count_hit(&building->tally, damage, killed);
    count_hit(&board->state.tallies[building->kind], damage, killed);
    if (board->ruleset.is_coop) {
        count_hit(&board->state.party.members[building->owner].tally, damage, killed);
    }
    if (killed) {
        payments_earn_for(board, building->owner, GOLD,
                          board_tier_of(board, building)->weapon.bounty_gold);
    }
}

int32_t damage_deal(struct board *board, int32_t slot, const struct hit *hit)
{
    struct enemy *enemy = &board->enemies.records[slot];
    if (enemy->flags & ENEMY_LEAVING) {
        return 0;
    }
    struct loss loss = compute_loss(board, slot, hit);
    loss.hp = int_min(loss.hp, enemy->hp);
    enemy->shield -= loss.shield;
    enemy->hp -= loss.hp;
    if (enemy->hp == 0) {
        steering_mark_leaving(board, slot);
    }
    if (hit->building != NONE) {
        credit(board, &board->buildings[hit->building], loss.shield + loss.hp, enemy->hp == 0);
    }
    return loss.shield + loss.hp;
}

void damage_hit(struct board *board, int32_t slot, const struct hit *hit, struct point from)
{
    int32_t taken = damage_deal(board, slot, hit);
    struct event *event = emit_enemy(board, EVENT_HIT, slot, hit->damage_kind, taken);
    event->from = from;
    event->building = hit->building != NONE ? board->building_pool.ids[hit->building] : 0;
}
