#include "core/fingerprint.h"

#include <assert.h>

#include "base/hash.h"

/* Both are part of what is frozen, whatever becomes of the limits that they equal. */
enum {
    CHUNK_WORDS = 64,
    HASHED_RESOURCES = LIVES + 1,
};

static_assert((int)CHUNK_WORDS <= (int)HASH_MAX_WORDS, "a chunk is hashed in one call");

/* Values are collected as words, and hashed a chunk at a time. */
struct hasher {
    uint64_t hash;
    int32_t count;
    int32_t words[CHUNK_WORDS];
};

static void begin(struct hasher *hasher)
{
    hasher->hash = 0;
    hasher->count = 0;
}

static uint64_t flush(struct hasher *hasher)
{
    hasher->hash = hash_words(hasher->words, hasher->count, hasher->hash);
    hasher->count = 0;
    return hasher->hash;
}

static void add(struct hasher *hasher, int32_t word)
{
    if (hasher->count == CHUNK_WORDS) {
        flush(hasher);
    }
    hasher->words[hasher->count++] = word;
}

static void add_all(struct hasher *hasher, const int32_t words[], int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        add(hasher, words[i]);
    }
}

static void add_wide(struct hasher *hasher, uint64_t value)
{
    for (int32_t shift = 0; shift < 64; shift += 16) {
        add(hasher, (int32_t)(value >> shift & UINT16_MAX));
    }
}

static void add_point(struct hasher *hasher, struct point at)
{
    add(hasher, at.x);
    add(hasher, at.y);
}

/* An entry counts by its id, so that adding another to the content changes no hash. */
static void add_entry(struct hasher *hasher, const struct board *board, enum section section,
                      int32_t index)
{
    if (index == NONE) {
        add(hasher, NONE);
        return;
    }
    add(hasher, (int32_t)(content_label(board->content, section, index)->id_hash & INT32_MAX));
}

static void add_entries(struct hasher *hasher, const struct board *board, enum section section,
                        const int32_t indexes[], int32_t count)
{
    add(hasher, count);
    for (int32_t i = 0; i < count; i++) {
        add_entry(hasher, board, section, indexes[i]);
    }
}

static void add_state(struct hasher *hasher, const struct board *board)
{
    const struct board_state *state = &board->state;
    add(hasher, state->tick);
    add(hasher, (int32_t)state->outcome);
    for (int32_t i = 0; i < board->setup->seats.purse_count; i++) {
        add_all(hasher, state->purses[i].amounts, HASHED_RESOURCES);
    }
    add_wide(hasher, state->draft_random.state);
    add_wide(hasher, state->behaviour_random.state);
    add_wide(hasher, state->horde_random.state);
    add(hasher, state->waves.number);
    add(hasher, state->waves.cleared);
    add(hasher, state->waves.countdown_ticks);
    const struct offer *offer = &state->drafts.offer;
    add_entries(hasher, board, offer->section, offer->choices, offer->count);
    add_entry(hasher, board, offer->section, state->drafts.picked);
    add(hasher, state->drafts.queued);
    add_entries(hasher, board, SECTION_RELICS, state->relics, state->relic_count);
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        if (state->unlocked[kind]) {
            add_entry(hasher, board, SECTION_BUILDINGS, kind);
        }
    }
    add(hasher, NONE);
    add(hasher, state->versus.income_gold);
    add(hasher, (int32_t)state->versus.fallen);
    add(hasher, state->versus.announced_count);
    for (int32_t i = 0; i < state->versus.announced_count; i++) {
        add_entry(hasher, board, SECTION_SENDS, state->versus.announced[i].send);
        add(hasher, state->versus.announced[i].sender);
    }
}

/* Only co-op has this part, so the hashes of all other games are as they were before it. */
static void add_party(struct hasher *hasher, const struct board *board)
{
    const struct party *party = &board->state.party;
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        const struct member *member = &party->members[seat];
        add_entry(hasher, board, SECTION_COMMANDERS, member->commander);
        add(hasher, member->has_voted | member->allows_selling << 1 | member->captain.is_down << 2);
        add_point(hasher, member->captain.at);
        add_point(hasher, member->captain.goal);
    }
    add(hasher, board->state.drafts.seat);
    add(hasher, party->chest_count);
    for (int32_t i = 0; i < party->chest_count; i++) {
        add_point(hasher, party->chests[i].at);
    }
}

/* As many calls of add(), but it tests for a full chunk once for each run of cells. */
static void add_cells(struct hasher *hasher, const struct board *board)
{
    for (int32_t y = 0; y < board->grid.height; y++) {
        const struct cell *cell = board_cell(board, (struct point){0, y});
        for (int32_t left = board->grid.width; left > 0;) {
            if (hasher->count == CHUNK_WORDS) {
                flush(hasher);
            }
            int32_t run = int_min(left, CHUNK_WORDS - hasher->count);
            int32_t *words = hasher->words + hasher->count;
            for (int32_t i = 0; i < run; i++, cell++) {
                words[i] = terrain_letter(cell->terrain) | (cell->rubble_until_id != 0) << 8;
            }
            hasher->count += run;
            left -= run;
        }
    }
}

static uint64_t hash_building(const struct board *board, const struct building *building)
{
    const struct shot *shot = &building->tower.shot;
    struct hasher hasher;
    begin(&hasher);
    add(&hasher, board_building_id(board, building));
    add_entry(&hasher, board, SECTION_BUILDINGS, building->kind);
    add(&hasher, building->tier);
    add_point(&hasher, building->at);
    add(&hasher, (int32_t)building->tower.priority);
    add(&hasher, (int32_t)shot->state);
    if (shot->state != SHOT_READY) {
        add_point(&hasher, shot->aim);
        add(&hasher, shot->landing_tick);
        add(&hasher, shot->ready_tick);
    }
    if (board_kind_of(board, building)->role == ROLE_CAMP) {
        add_point(&hasher, building->camp.worker.at);
        add(&hasher, building->camp.worker.load.units);
        add(&hasher, building->camp.queued);
    }
    if (board->ruleset.is_coop) {
        add(&hasher, building->owner);
    }
    return flush(&hasher);
}

static uint64_t hash_enemy(const struct board *board, int32_t slot)
{
    const struct enemies *enemies = &board->enemies;
    const struct enemy *enemy = &enemies->records[slot];
    struct hasher hasher;
    begin(&hasher);
    add(&hasher, enemies->pool.ids[slot]);
    add_entry(&hasher, board, SECTION_ENEMIES, enemy->kind);
    add_entry(&hasher, board, SECTION_TRAITS, enemy->trait);
    add_point(&hasher, board_enemy_at(board, slot));
    add(&hasher, enemies->progress[slot]);
    add(&hasher, enemy->hp);
    add(&hasher, enemy->max_hp);
    add(&hasher, enemy->shield);
    for (int32_t status = 0; enemy->statuses >> status != 0; status++) {
        if (enemy_has_status(enemy, status)) {
            add_entry(&hasher, board, SECTION_STATUSES, status);
            add(&hasher, enemies->statuses[status].ticks_left[slot]);
            add(&hasher, enemies->statuses[status].power[slot]);
        }
    }
    return flush(&hasher);
}

static uint64_t hash_spawn_group(const struct board *board, const struct timer *timer)
{
    const struct spawn_group *group = &timer->group;
    struct hasher hasher;
    begin(&hasher);
    add(&hasher, timer->tick);
    add_entry(&hasher, board, SECTION_ENEMIES, group->kind);
    add_entry(&hasher, board, SECTION_TRAITS, group->trait);
    add(&hasher, group->count);
    add(&hasher, group->hp);
    add_point(&hasher, group->at);
    return flush(&hasher);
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
        const struct timer *timer = timers_at(&board->timers, i);
        spawn_groups += timer->kind == TIMER_SPAWN ? hash_spawn_group(board, timer) : 0;
    }
    struct hasher hasher;
    begin(&hasher);
    add_state(&hasher, board);
    if (board->ruleset.is_coop) {
        add_party(&hasher, board);
    }
    add_cells(&hasher, board);
    add_wide(&hasher, buildings);
    add_wide(&hasher, enemies);
    add_wide(&hasher, spawn_groups);
    return flush(&hasher);
}
