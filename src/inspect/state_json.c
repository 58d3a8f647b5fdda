#include "inspect/state_json.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "core/build/construction.h"
#include "core/fingerprint.h"
#include "core/game.h"
#include "core/waves/wave_source.h"
#include "inspect/entity_json.h"
#include "inspect/event_json.h"
#include "json/write.h"

enum {
    WAVES_AHEAD = 3,
};

static void write_outcome(struct buffer *out, const char *key, const struct board *board)
{
    json_write_text(out, key, outcome_names[board->state.outcome]);
}

static void write_mode(struct buffer *out, const char *key, const struct board *board)
{
    json_write_text(out, key, mode_names[board->setup->mode]);
}

static void write_seed(struct buffer *out, const char *key, const struct board *board)
{
    json_write_u64(out, key, board->setup->seed);
}

static void write_difficulty(struct buffer *out, const char *key, const struct board *board)
{
    json_write_text(out, key, difficulty_names[board->setup->difficulty]);
}

static void write_hash(struct buffer *out, const char *key, const struct board *board)
{
    json_write_hash(out, key, board_fingerprint(board));
}

static void write_score(struct buffer *out, const char *key, const struct board *board)
{
    json_write_int(out, key, game_score(board));
}

static void write_countdown(struct buffer *out, const char *key, const struct board *board)
{
    entity_write_optional(out, key, board->state.waves.countdown_ticks, NONE);
}

static void write_sealed(struct buffer *out, const char *key, const struct board *board)
{
    json_write_bool(out, key, board->state.sealed);
}

static void write_undos(struct buffer *out, const char *key, const struct board *board)
{
    json_write_int(out, key, board->undo_count);
}

static void write_base(struct buffer *out, const char *key, const struct board *board)
{
    json_write_point(out, key, grid_point(&board->grid, board->base));
}

static void write_terrain(struct buffer *out, const char *key, const struct board *board)
{
    json_begin_array(out, key);
    for (int32_t y = 0; y < board->grid.height; y++) {
        char row[MAX_BOARD_SIDE + 1] = "";
        for (int32_t x = 0; x < board->grid.width; x++) {
            row[x] = terrain_letter(board_cell(board, (struct point){x, y})->terrain);
        }
        json_write_text(out, NULL, row);
    }
    json_end_array(out);
}

static void list_indexes(int32_t count, struct handles *items)
{
    for (int32_t i = 0; i < count; i++) {
        handles_add(items, (struct handle){.slot = i});
    }
}

static void list_rows(const struct board *board, struct handles *items)
{
    list_indexes(board->grid.height, items);
}

static void write_distance_row(struct buffer *out, const struct board *board, int32_t y)
{
    json_begin_array(out, NULL);
    for (int32_t x = 0; x < board->grid.width; x++) {
        json_write_int(out, NULL, board_distance_steps(board, (struct point){x, y}));
    }
    json_end_array(out);
}

static void list_routes(const struct board *board, struct handles *items)
{
    list_indexes(board->route_count, items);
}

static void write_route(struct buffer *out, const struct board *board, int32_t index)
{
    const struct route *route = &board->routes[index];
    json_begin_object(out, NULL);
    json_write_point(out, "spawn", route->spawn);
    json_write_int(out, "length", route->length_steps);
    json_write_int(out, "speed_pct", route->speed_pct);
    json_write_int(out, "hp_pct", route->hp_pct);
    json_end_object(out);
}

static void list_enemies(const struct board *board, struct handles *items)
{
    items->count = board->enemies.pool.active;
    MEMORY_RESERVE(items->items, items->capacity, items->count + 1);
    pool_list(&board->enemies.pool, items->items);
}

/* `roles` has a bit for each `enum role`. */
static void list_buildings(const struct board *board, uint32_t roles, struct handles *items)
{
    POOL_FOR_EACH (slot, &board->building_pool) {
        if (roles >> board_kind_of(board, &board->buildings[slot])->role & 1) {
            handles_add(items, pool_handle(&board->building_pool, slot));
        }
    }
    handles_sort(items->items, items->count);
}

static void list_towers(const struct board *board, struct handles *items)
{
    list_buildings(board, 1U << ROLE_TOWER, items);
}

static void list_walls(const struct board *board, struct handles *items)
{
    list_buildings(board, 1U << ROLE_WALL, items);
}

static void list_camps(const struct board *board, struct handles *items)
{
    list_buildings(board, 1U << ROLE_CAMP, items);
}

static void list_works(const struct board *board, struct handles *items)
{
    list_buildings(board, 1U << ROLE_PLATFORM | 1U << ROLE_WORKS | 1U << ROLE_TRAP, items);
}

static void list_shots(const struct board *board, struct handles *items)
{
    for (int32_t i = 0; i < board->towers.count; i++) {
        if (board->buildings[board->towers.items[i].slot].tower.shot.state == SHOT_ACTIVE) {
            handles_add(items, board->towers.items[i]);
        }
    }
}

static void list_rubble(const struct board *board, struct handles *items)
{
    for (int32_t i = 0; i < board->grid.cell_count; i++) {
        if (board->cells[i].rubble_until_id != 0) {
            handles_add(items, (struct handle){.slot = i});
        }
    }
}

static void write_rubble(struct buffer *out, const struct board *board, int32_t cell)
{
    json_begin_object(out, NULL);
    json_write_point(out, "at", grid_point(&board->grid, cell));
    json_write_int(out, "until_enemy", board->cells[cell].rubble_until_id);
    json_end_object(out);
}

static void list_nodes(const struct board *board, struct handles *items)
{
    for (int32_t i = 0; i < board->grid.cell_count; i++) {
        if (terrain_is_node(board->cells[i].terrain)) {
            handles_add(items, (struct handle){.slot = i});
        }
    }
}

static void write_node(struct buffer *out, const struct board *board, int32_t cell)
{
    json_begin_object(out, NULL);
    json_write_text(out, "kind", deposit_names[board->cells[cell].terrain - TERRAIN_TREES]);
    json_write_point(out, "at", grid_point(&board->grid, cell));
    json_write_int(out, "harvested", board->cells[cell].harvested);
    json_end_object(out);
}

static void write_draft(struct buffer *out, const char *key, const struct board *board)
{
    const struct drafts *drafts = &board->state.drafts;
    if (!drafts->open) {
        json_write_null(out, key);
        return;
    }
    json_begin_object(out, key);
    json_write_text(out, "kind", event_prize_name(drafts->offer.section));
    json_begin_array(out, "offers");
    for (int32_t i = 0; i < drafts->offer.count; i++) {
        entity_write_id(out, NULL, board->content, drafts->offer.section, drafts->offer.choices[i]);
    }
    json_end_array(out);
    entity_write_id(out, "picked", board->content, drafts->offer.section, drafts->picked);
    json_write_int(out, "queued", drafts->queued);
    json_end_object(out);
}

static void write_relics(struct buffer *out, const char *key, const struct board *board)
{
    json_begin_array(out, key);
    for (int32_t i = 0; i < board->state.relic_count; i++) {
        entity_write_id(out, NULL, board->content, SECTION_RELICS, board->state.relics[i]);
    }
    json_end_array(out);
}

static void write_unlocked(struct buffer *out, const char *key, const struct board *board)
{
    json_begin_array(out, key);
    for (int32_t i = 0; i < board->content->counts[SECTION_BUILDINGS]; i++) {
        if (construction_is_open(board, i)) {
            entity_write_id(out, NULL, board->content, SECTION_BUILDINGS, i);
        }
    }
    json_end_array(out);
}

static void write_open_waves(struct buffer *out, const char *key, const struct board *board)
{
    json_begin_array(out, key);
    for (int32_t i = 0; i < board->state.waves.open_count; i++) {
        const struct open_wave *wave = &board->state.waves.open[i];
        json_begin_object(out, NULL);
        json_write_int(out, "wave", wave->number);
        json_write_int(out, "left", wave->enemies_left);
        json_write_int(out, "leaks", wave->leaks);
        json_end_object(out);
    }
    json_end_array(out);
}

static void write_planned_wave(struct buffer *out, const struct board *board, int32_t number)
{
    struct wave_plan plan = wave_plan(board, number);
    json_begin_object(out, NULL);
    json_write_int(out, "wave", number);
    entity_write_id(out, "theme", board->content, SECTION_THEMES, plan.theme);
    entity_write_id(out, "boss", board->content, SECTION_ENEMIES, plan.boss);
    json_begin_array(out, "groups");
    for (int32_t i = 0; i < plan.group_count; i++) {
        json_begin_object(out, NULL);
        entity_write_id(out, "kind", board->content, SECTION_ENEMIES, plan.groups[i].kind);
        entity_write_id(out, "trait", board->content, SECTION_TRAITS, plan.groups[i].trait);
        json_write_int(out, "count", plan.groups[i].count);
        json_write_int(out, "hp", plan.groups[i].hp);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
}

static void write_next_waves(struct buffer *out, const char *key, const struct board *board)
{
    int32_t last = int_min(board->state.waves.number + WAVES_AHEAD, board->ruleset.last_wave);
    json_begin_array(out, key);
    for (int32_t number = board->state.waves.number + 1; number <= last; number++) {
        write_planned_wave(out, board, number);
    }
    json_end_array(out);
}

static void write_versus(struct buffer *out, const char *key, const struct board *board)
{
    const struct versus *versus = &board->state.versus;
    if (!board->ruleset.has_rivals) {
        json_write_null(out, key);
        return;
    }
    json_begin_object(out, key);
    json_write_int(out, "pulse", versus->pulse);
    json_write_int(out, "income", versus->income_gold);
    json_begin_object(out, "stock");
    for (int32_t i = 0; i < board->content->counts[SECTION_SENDS]; i++) {
        json_write_int(out, board->content->sends[i].label.id, versus->stock[i]);
    }
    json_end_object(out);
    json_begin_array(out, "announced");
    for (int32_t i = 0; i < versus->announced_count; i++) {
        json_begin_object(out, NULL);
        entity_write_id(out, "name", board->content, SECTION_SENDS, versus->announced[i].send);
        json_write_int(out, "from", versus->announced[i].sender);
        json_end_object(out);
    }
    json_end_array(out);
    json_begin_array(out, "fallen");
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (versus->fallen >> seat & 1) {
            json_write_int(out, NULL, seat);
        }
    }
    json_end_array(out);
    json_end_object(out);
}

static void write_pool(struct buffer *out, const char *key, const struct pool *pool)
{
    json_begin_object(out, key);
    json_write_int(out, "active", pool->active);
    json_write_int(out, "reserve", pool->capacity - pool->active);
    json_write_int(out, "issued", pool->last_id);
    json_write_int(out, "limit", pool->limit);
    json_end_object(out);
}

static void write_pools(struct buffer *out, const char *key, const struct board *board)
{
    json_begin_object(out, key);
    write_pool(out, "enemies", &board->enemies.pool);
    write_pool(out, "brains", &board->brains.pool);
    write_pool(out, "buildings", &board->building_pool);
    json_end_object(out);
}

#define NUMBER(member) .number_offset = offsetof(struct board_state, member)

/* Scripts rely on these names: add, and never rename. */
static const struct state_field fields[] = {
    {"tick", NUMBER(tick)},
    {"outcome", .write = write_outcome},
    {"wave", NUMBER(waves.number)},
    {"lives", NUMBER(purses[0].amounts[LIVES])},
    {"gold", NUMBER(purses[0].amounts[GOLD])},
    {"wood", NUMBER(purses[0].amounts[WOOD])},
    {"stone", NUMBER(purses[0].amounts[STONE])},
    {"crystal", NUMBER(purses[0].amounts[CRYSTAL])},
    {"points", NUMBER(purses[0].amounts[POINTS])},
    {"hash", .write = write_hash},
    {"mode", .write = write_mode},
    {"seed", .write = write_seed},
    {"difficulty", .write = write_difficulty},
    {"score", .write = write_score},
    {"kills", NUMBER(kills)},
    {"leaks", NUMBER(leaks)},
    {"earned", NUMBER(earned_gold)},
    {"cleared", NUMBER(waves.cleared)},
    {"countdown", .write = write_countdown},
    {"undos", .write = write_undos},
    {"sealed", .write = write_sealed},
    {"draft", .write = write_draft},
    {"relics", .write = write_relics},
    {"unlocked", .write = write_unlocked},
    {"open_waves", .write = write_open_waves},
    {"next_waves", .write = write_next_waves},
    {"versus", .write = write_versus},
    {"base", .write = write_base},
    {"routes", .list = list_routes, .write_item = write_route},
    {"towers", .list = list_towers, .write_item = entity_write_building},
    {"walls", .list = list_walls, .write_item = entity_write_building},
    {"camps", .list = list_camps, .write_item = entity_write_building},
    {"works", .list = list_works, .write_item = entity_write_building},
    {"rubble", .list = list_rubble, .write_item = write_rubble},
    {"nodes", .list = list_nodes, .write_item = write_node},
    {"shots", .list = list_shots, .write_item = entity_write_shot},
    {"enemies", .list = list_enemies, .write_item = entity_write_enemy},
    {"terrain", .write = write_terrain},
    {"distance", .list = list_rows, .write_item = write_distance_row},
    {"pools", .write = write_pools},
};

const struct state_field *state_field_at(int32_t index)
{
    return index < COUNT_OF(fields) ? &fields[index] : NULL;
}

const struct state_field *state_field_named(const char *name)
{
    for (int32_t i = 0; i < COUNT_OF(fields); i++) {
        if (strcmp(name, fields[i].name) == 0) {
            return &fields[i];
        }
    }
    return NULL;
}

void state_write_field(struct buffer *out, const char *key, const struct state_field *field,
                       const struct board *board)
{
    if (field->write != NULL) {
        field->write(out, key, board);
    } else if (field->list != NULL) {
        struct handles items = {0};
        field->list(board, &items);
        json_begin_array(out, key);
        for (int32_t i = 0; i < items.count; i++) {
            field->write_item(out, board, items.items[i].slot);
        }
        json_end_array(out);
        free(items.items);
    } else {
        int32_t number = 0;
        memcpy(&number, (const char *)&board->state + field->number_offset, sizeof number);
        json_write_int(out, key, number);
    }
}

void state_write(struct buffer *out, const struct board *board)
{
    json_begin_object(out, NULL);
    for (int32_t i = 0; i < COUNT_OF(fields); i++) {
        state_write_field(out, fields[i].name, &fields[i], board);
    }
    json_end_object(out);
}
