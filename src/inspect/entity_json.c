#include "inspect/entity_json.h"

#include "core/build/construction.h"
#include "core/combat/enemy.h"
#include "core/combat/sensor.h"
#include "json/write.h"

void entity_write_id(struct buffer *out, const char *key, const struct content *content,
                     enum section section, int32_t index)
{
    if (index == NONE) {
        json_write_null(out, key);
    } else {
        json_write_text(out, key, content_label(content, section, index)->id);
    }
}

void entity_write_optional(struct buffer *out, const char *key, int32_t number, int32_t absent)
{
    if (number == absent) {
        json_write_null(out, key);
    } else {
        json_write_int(out, key, number);
    }
}

static void write_statuses(struct buffer *out, const struct board *board, int32_t slot)
{
    const struct content *content = board->content;
    const struct enemy *enemy = &board->enemies.records[slot];
    json_begin_array(out, "status");
    for (int32_t i = 0; i < content->counts[SECTION_STATUSES]; i++) {
        if (enemy_has_status(enemy, i)) {
            json_write_text(out, NULL, content->statuses[i].label.id);
        }
    }
    json_end_array(out);
    json_begin_array(out, "doses");
    for (int32_t i = 0; i < content->counts[SECTION_STATUSES]; i++) {
        if (enemy_has_status(enemy, i)) {
            json_begin_object(out, NULL);
            json_write_text(out, "name", content->statuses[i].label.id);
            json_write_int(out, "power", board->enemies.statuses[i].power[slot]);
            json_write_int(out, "ticks", board->enemies.statuses[i].ticks_left[slot]);
            json_end_object(out);
        }
    }
    json_end_array(out);
}

static void write_minds(struct buffer *out, const struct board *board, int32_t first)
{
    json_begin_array(out, "minds");
    for (int32_t at = first; at != NONE; at = board->brains.records[at].sibling) {
        const struct brain *brain = &board->brains.records[at];
        json_begin_object(out, NULL);
        entity_write_id(out, "tree", board->content, SECTION_TREES, brain->tree);
        json_write_int(out, "stage", brain->stage);
        entity_write_id(out, "move", board->content, SECTION_ABILITIES, brain->move);
        entity_write_optional(out, "move_tick", brain->move != NONE ? brain->move_tick : NONE,
                              NONE);
        json_write_int(out, "loot", brain->loot_gold);
        json_end_object(out);
    }
    json_end_array(out);
}

void entity_write_enemy(struct buffer *out, const struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    json_begin_object(out, NULL);
    json_write_int(out, "id", board->enemies.pool.ids[slot]);
    json_write_text(out, "kind", enemy_kind_of(board, slot)->label.id);
    json_write_point(out, "at", board_enemy_at(board, slot));
    json_write_int(out, "hp", enemy->hp);
    json_write_int(out, "max_hp", enemy->max_hp);
    write_statuses(out, board, slot);
    json_write_int(out, "shield", enemy->shield);
    json_write_int(out, "incoming", enemy->incoming);
    entity_write_id(out, "trait", board->content, SECTION_TRAITS, (int32_t)enemy->trait);
    json_write_int(out, "wave", enemy->wave);
    json_write_int(out, "route", enemy->route);
    entity_write_optional(out, "sender", (int32_t)enemy->sender, NONE);
    json_write_point(out, "position", enemy_position_units(board, slot));
    json_write_int(out, "remaining", enemy_remaining_units(board, slot));
    json_write_int(out, "speed", board->enemies.speed[slot]);
    json_write_int(out, "fatigue", enemy->fatigue);
    json_write_bool(out, "flying", (enemy->flags & ENEMY_FLYING) != 0);
    json_write_bool(out, "cloaked", (enemy->flags & ENEMY_CLOAKED) != 0);
    json_write_bool(out, "burrowed", (enemy->flags & ENEMY_BURROWED) != 0);
    json_write_bool(out, "visible", enemy_is_visible(board, slot));
    write_minds(out, board, enemy->brain);
    json_end_object(out);
}

static void write_live_enemy(struct buffer *out, const char *key, const struct board *board,
                             struct handle enemy)
{
    entity_write_optional(out, key, pool_holds(&board->enemies.pool, enemy) ? enemy.id : 0, 0);
}

static void write_tower(struct buffer *out, const struct board *board,
                        const struct building *building)
{
    const struct tower *tower = &building->tower;
    json_write_text(out, "priority", priority_names[tower->priority]);
    write_live_enemy(out, "target", board, tower->target);
    json_write_text(out, "shot", shot_state_names[tower->shot.state]);
    json_write_bool(out, "awake", sensor_has_enemy_near(board, building));
    json_write_bool(out, "jammed", tower->jammed_until_tick > board->state.tick);
    entity_write_id(out, "platform", board->content, SECTION_BUILDINGS, building->platform);
    json_write_int(out, "damage", tower->weapon.damage);
    json_write_int(out, "cooldown_ticks", tower->weapon.cooldown_ticks);
    json_write_int(out, "range_tenths", tower->weapon.range_tenths);
    json_write_int(out, "shots", building->tally.shots);
    json_write_int(out, "kills", building->tally.kills);
    json_write_int(out, "dealt", building->tally.damage);
}

static void write_camp(struct buffer *out, const struct building *building)
{
    const struct camp *camp = &building->camp;
    const struct worker *worker = &camp->worker;
    json_begin_object(out, "worker");
    json_write_text(out, "state", worker_state_names[worker->state]);
    json_write_point(out, "at", worker->at);
    if (worker->state == WORKER_RESTING || worker->state == WORKER_CUT_OFF) {
        json_write_null(out, "node");
    } else {
        json_write_point(out, "node", worker->node);
    }
    json_write_int(out, "load", worker->load.units);
    json_write_int(out, "walked", worker->walked_units);
    json_write_int(out, "route", worker->route_units);
    json_end_object(out);
    json_begin_array(out, "queue");
    for (int32_t i = 0; i < camp->queued; i++) {
        json_begin_object(out, NULL);
        json_write_text(out, "deposit", deposit_names[camp->queue[i].deposit]);
        json_write_int(out, "units", camp->queue[i].units);
        json_end_object(out);
    }
    json_end_array(out);
    json_write_int(out, "gathered", building->tally.gathered);
}

void entity_write_building(struct buffer *out, const struct board *board, int32_t slot)
{
    const struct building *building = &board->buildings[slot];
    const struct building_kind *kind = board_kind_of(board, building);
    json_begin_object(out, NULL);
    json_write_int(out, "id", board_building_id(board, building));
    json_write_text(out, "kind", kind->label.id);
    json_write_point(out, "at", building->at);
    json_write_int(out, "level", board_level_of(board, building));
    if (building->tier >= kind->level_count) {
        json_write_text(out, "specialisation", board_tier_of(board, building)->label.id);
    } else {
        json_write_null(out, "specialisation");
    }
    json_write_int(out, "refund", price_refund(board, building).amounts[GOLD]);
    if (kind->role == ROLE_TOWER) {
        write_tower(out, board, building);
    } else if (kind->role == ROLE_CAMP) {
        write_camp(out, building);
    }
    json_end_object(out);
}

void entity_write_shot(struct buffer *out, const struct board *board, int32_t tower_slot)
{
    const struct building *building = &board->buildings[tower_slot];
    const struct shot *shot = &building->tower.shot;
    json_begin_object(out, NULL);
    json_write_int(out, "tower", board_building_id(board, building));
    write_live_enemy(out, "enemy", board, shot->victim);
    json_write_point(out, "from", building->at);
    json_write_point(out, "aim", shot->aim);
    json_write_int(out, "fired_tick", shot->fired_tick);
    json_write_int(out, "landing_tick", shot->landing_tick);
    json_end_object(out);
}
