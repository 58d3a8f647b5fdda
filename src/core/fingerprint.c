#include "core/fingerprint.h"

#include <assert.h>
#include <string.h>

#include "base/hash.h"

/* Both are part of what is frozen, whatever becomes of the limits that they equal. */
enum {
    CHUNK_WORDS = 64,
    HASHED_RESOURCES = LIVES + 1,
};

static_assert((int)CHUNK_WORDS <= (int)HASH_MAX_WORDS, "a chunk is hashed in one call");

/* Facts are gathered as words, and hashed whenever there are enough. */
struct facts {
    uint64_t hash;
    int32_t count;
    int32_t words[CHUNK_WORDS];
};

static void begin(struct facts *facts)
{
    facts->hash = 0;
    facts->count = 0;
}

static uint64_t flush(struct facts *facts)
{
    facts->hash = hash_words(facts->words, facts->count, facts->hash);
    facts->count = 0;
    return facts->hash;
}

static void add(struct facts *facts, int32_t word)
{
    if (facts->count == CHUNK_WORDS) {
        flush(facts);
    }
    facts->words[facts->count++] = word;
}

static void add_all(struct facts *facts, const int32_t words[], int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        add(facts, words[i]);
    }
}

static void add_wide(struct facts *facts, uint64_t value)
{
    for (int32_t shift = 0; shift < 64; shift += 16) {
        add(facts, (int32_t)(value >> shift & UINT16_MAX));
    }
}

static void add_point(struct facts *facts, struct point at)
{
    add(facts, at.x);
    add(facts, at.y);
}

/* An entry counts by its id, so that adding another to the content changes no hash. */
static void add_entry(struct facts *facts, const struct board *board, enum section section,
                      int32_t index)
{
    if (index == NONE) {
        add(facts, NONE);
        return;
    }
    const char *id = content_label(board->content, section, index)->id;
    add(facts, (int32_t)(hash_bytes(id, strlen(id), 0) & INT32_MAX));
}

static void add_entries(struct facts *facts, const struct board *board, enum section section,
                        const int32_t indexes[], int32_t count)
{
    add(facts, count);
    for (int32_t i = 0; i < count; i++) {
        add_entry(facts, board, section, indexes[i]);
    }
}

static void add_state(struct facts *facts, const struct board *board)
{
    const struct board_state *state = &board->state;
    add(facts, state->tick);
    add(facts, (int32_t)state->outcome);
    for (int32_t i = 0; i < board->setup->seats.purse_count; i++) {
        add_all(facts, state->purses[i].amounts, HASHED_RESOURCES);
    }
    add_wide(facts, state->draft_random.state);
    add_wide(facts, state->behaviour_random.state);
    add_wide(facts, state->horde_random.state);
    add(facts, state->waves.number);
    add(facts, state->waves.cleared);
    add(facts, state->waves.countdown_ticks);
    const struct offer *offer = &state->drafts.offer;
    add_entries(facts, board, offer->section, offer->choices, offer->count);
    add_entry(facts, board, offer->section, state->drafts.picked);
    add(facts, state->drafts.queued);
    add_entries(facts, board, SECTION_RELICS, state->relics, state->relic_count);
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        if (state->unlocked[kind]) {
            add_entry(facts, board, SECTION_BUILDINGS, kind);
        }
    }
    add(facts, NONE);
    add(facts, state->versus.income_gold);
    add(facts, (int32_t)state->versus.fallen);
    add(facts, state->versus.announced_count);
    for (int32_t i = 0; i < state->versus.announced_count; i++) {
        add_entry(facts, board, SECTION_SENDS, state->versus.announced[i].send);
        add(facts, state->versus.announced[i].sender);
    }
}

static void add_cells(struct facts *facts, const struct board *board)
{
    for (struct point at = {0, 0}; at.y < board->grid.height; at.y++) {
        for (at.x = 0; at.x < board->grid.width; at.x++) {
            const struct cell *cell = board_cell(board, at);
            add(facts, terrain_letter(cell->terrain) | (cell->rubble_until_id != 0) << 8);
        }
    }
}

static uint64_t hash_building(const struct board *board, const struct building *building)
{
    const struct shot *shot = &building->tower.shot;
    struct facts facts;
    begin(&facts);
    add(&facts, board_building_id(board, building));
    add_entry(&facts, board, SECTION_BUILDINGS, building->kind);
    add(&facts, building->tier);
    add_point(&facts, building->at);
    add(&facts, (int32_t)building->tower.priority);
    add(&facts, (int32_t)shot->state);
    if (shot->state != SHOT_READY) {
        add_point(&facts, shot->aim);
        add(&facts, shot->landing_tick);
        add(&facts, shot->ready_tick);
    }
    if (board_kind_of(board, building)->role == ROLE_CAMP) {
        add_point(&facts, building->camp.worker.at);
        add(&facts, building->camp.worker.load.units);
        add(&facts, building->camp.queued);
    }
    return flush(&facts);
}

static uint64_t hash_enemy(const struct board *board, int32_t slot)
{
    const struct enemies *enemies = &board->enemies;
    const struct enemy *enemy = &enemies->records[slot];
    struct facts facts;
    begin(&facts);
    add(&facts, enemies->pool.ids[slot]);
    add_entry(&facts, board, SECTION_ENEMIES, enemy->kind);
    add_entry(&facts, board, SECTION_TRAITS, enemy->trait);
    add_point(&facts, board_enemy_at(board, slot));
    add(&facts, enemies->progress[slot]);
    add(&facts, enemy->hp);
    add(&facts, enemy->max_hp);
    add(&facts, enemy->shield);
    for (int32_t status = 0; enemy->statuses >> status != 0; status++) {
        if (enemy_has_status(enemy, status)) {
            add_entry(&facts, board, SECTION_STATUSES, status);
            add(&facts, enemies->statuses[status].ticks_left[slot]);
            add(&facts, enemies->statuses[status].power[slot]);
        }
    }
    return flush(&facts);
}

static uint64_t hash_spawn_group(const struct board *board, const struct timer *timer)
{
    const struct spawn_group *group = &timer->group;
    struct facts facts;
    begin(&facts);
    add(&facts, timer->tick);
    add_entry(&facts, board, SECTION_ENEMIES, group->kind);
    add_entry(&facts, board, SECTION_TRAITS, group->trait);
    add(&facts, group->count);
    add(&facts, group->hp);
    add_point(&facts, group->at);
    return flush(&facts);
}

/* The hashes of entities are summed, so that the order in which they are stored does not show. */
uint64_t board_fingerprint(const struct board *board)
{
    uint64_t buildings = 0;
    uint64_t enemies = 0;
    uint64_t spawn_groups = 0;
    POOL_FOR_EACH (slot, &board->building_pool) {
        buildings += hash_building(board, &board->buildings[slot]);
    }
    POOL_FOR_EACH (slot, &board->enemies.pool) {
        enemies += hash_enemy(board, slot);
    }
    for (int32_t i = 0; i < board->timers.count; i++) {
        const struct timer *timer = &board->timers.heap[i];
        spawn_groups += timer->kind == TIMER_SPAWN ? hash_spawn_group(board, timer) : 0;
    }
    struct facts facts;
    begin(&facts);
    add_state(&facts, board);
    add_cells(&facts, board);
    add_wide(&facts, buildings);
    add_wide(&facts, enemies);
    add_wide(&facts, spawn_groups);
    return flush(&facts);
}
