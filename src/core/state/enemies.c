#include "core/state/enemies.h"

#include <assert.h>
#include <stdlib.h>

#include "base/cache.h"
#include "base/memory.h"

enum {
    PREFETCH_AHEAD = 32,
};

static_assert(MAX_TRAITS <= INT8_MAX && MAX_SEATS <= INT8_MAX, "a record has a byte for each");

void enemies_init(struct enemies *enemies, const struct content *content, int32_t reserve)
{
    *enemies = (struct enemies){0};
    pool_init(&enemies->pool, reserve, content->rules.combat.max_enemies);
    enemies_fit(enemies, content);
    for (int32_t status = 0; status < content->counts[SECTION_STATUSES]; status++) {
        enemies->statuses_by_effect[content->statuses[status].effect] |= (uint16_t)(1U << status);
    }
}

void enemies_free(struct enemies *enemies)
{
    pool_free(&enemies->pool);
    free(enemies->records);
    free(enemies->positions);
    free(enemies->progress);
    free(enemies->speed);
    for (int32_t status = 0; status < MAX_STATUSES; status++) {
        free(enemies->statuses[status].ticks_left);
        free(enemies->statuses[status].power);
        free(enemies->statuses[status].source);
        free(enemies->statuses[status].afflicted_by_group);
    }
}

static int32_t groups_in(int32_t slots)
{
    return (slots + ENEMY_GROUP_SLOTS - 1) / ENEMY_GROUP_SLOTS;
}

void enemies_fit(struct enemies *enemies, const struct content *content)
{
    int32_t had = enemies->capacity;
    if (had >= enemies->pool.capacity) {
        return;
    }
    int32_t needs = groups_in(enemies->pool.capacity) * ENEMY_GROUP_SLOTS;
    CACHE_RESIZE_ALIGNED(enemies->records, had, needs);
    MEMORY_RESIZE(enemies->positions, had, needs);
    MEMORY_RESIZE(enemies->progress, had, needs);
    MEMORY_RESIZE(enemies->speed, had, needs);
    for (int32_t status = 0; status < content->counts[SECTION_STATUSES]; status++) {
        struct status_column *column = &enemies->statuses[status];
        CACHE_RESIZE_ALIGNED(column->ticks_left, had, needs);
        MEMORY_RESIZE(column->power, had, needs);
        MEMORY_RESIZE(column->afflicted_by_group, groups_in(had), groups_in(needs));
        if (content->statuses[status].effect == STATUS_DAMAGE) {
            MEMORY_RESIZE(column->source, had, needs);
        }
    }
    enemies->capacity = needs;
}

int32_t enemies_bytes_each(const struct content *content)
{
    const struct enemies *enemies = NULL; /* for its types alone */
    const struct status_column *column = NULL;
    size_t bytes = sizeof *enemies->pool.ids + sizeof *enemies->records +
                   sizeof *enemies->positions + sizeof *enemies->progress + sizeof *enemies->speed;
    /* Its entry in a bag whose pages are half full, and its shares of a page and of the groups. */
    bytes += 2 * sizeof(int32_t) + 3;
    for (int32_t status = 0; status < content->counts[SECTION_STATUSES]; status++) {
        bytes += sizeof *column->ticks_left + sizeof *column->power;
        bytes += content->statuses[status].effect == STATUS_DAMAGE ? sizeof *column->source : 0;
    }
    return (int32_t)bytes;
}

void enemies_copy(struct enemies *to, const struct enemies *from, const struct content *content)
{
    int32_t span = from->pool.span;
    /* Slots past the span must stay as new, so those that `to` had used are cleared. */
    int32_t stale = int_max(0, to->pool.span - span);
    pool_copy(&to->pool, &from->pool);
    enemies_fit(to, content);
    MEMORY_COPY(to->records, from->records, span);
    MEMORY_COPY(to->positions, from->positions, span);
    MEMORY_COPY(to->progress, from->progress, span);
    MEMORY_COPY(to->speed, from->speed, span);
    MEMORY_CLEAR(to->speed + span, stale);
    for (int32_t status = 0; status < content->counts[SECTION_STATUSES]; status++) {
        struct status_column *column = &to->statuses[status];
        const struct status_column *original = &from->statuses[status];
        if (column->afflicted == 0 && original->afflicted == 0) {
            continue; /* both are blank */
        }
        column->afflicted = original->afflicted;
        MEMORY_CLEAR(column->afflicted_by_group, groups_in(span + stale));
        MEMORY_COPY(column->afflicted_by_group, original->afflicted_by_group, groups_in(span));
        MEMORY_COPY(column->ticks_left, original->ticks_left, span);
        MEMORY_CLEAR(column->ticks_left + span, stale);
        MEMORY_COPY(column->power, original->power, span);
        MEMORY_CLEAR(column->power + span, stale);
        if (original->source != NULL) {
            MEMORY_COPY(column->source, original->source, span);
        }
    }
}

/* Inline, so that each item is copied by a move of its size. Slots left over become as new. */
static inline void reorder_column(void *column, size_t item_bytes, const struct handles *order,
                                  int32_t span, void *spare)
{
    size_t count = (size_t)order->count;
    const struct handle *items = order->items;
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < count && item_bytes >= sizeof(struct enemy_position)) {
            cache_prefetch((char *)column + (size_t)items[i + PREFETCH_AHEAD].slot * item_bytes);
        }
        memcpy((char *)spare + i * item_bytes, (char *)column + (size_t)items[i].slot * item_bytes,
               item_bytes);
    }
    memory_copy(column, spare, count * item_bytes);
    memset((char *)column + count * item_bytes, 0, ((size_t)span - count) * item_bytes);
}

#define REORDER(column) reorder_column((column), sizeof *(column), order, span, spare)

static void reorder_status(struct status_column *column, const struct handles *order, int32_t span,
                           void *spare)
{
    REORDER(column->ticks_left);
    REORDER(column->power);
    if (column->source != NULL) {
        REORDER(column->source);
    }
    column->afflicted = 0;
    MEMORY_CLEAR(column->afflicted_by_group, groups_in(span));
    for (int32_t slot = 0; slot < order->count; slot++) {
        if (column->ticks_left[slot] > 0) {
            status_column_count(column, slot, 1);
        }
    }
}

void enemies_reorder(struct enemies *enemies, const struct handles *order, void *spare)
{
    int32_t span = enemies->pool.span;
    REORDER(enemies->pool.ids);
    pool_note_packed(&enemies->pool);
    REORDER(enemies->records);
    REORDER(enemies->positions);
    REORDER(enemies->progress);
    REORDER(enemies->speed);
    for (int32_t status = 0; status < MAX_STATUSES; status++) {
        if (enemies->statuses[status].afflicted > 0) {
            reorder_status(&enemies->statuses[status], order, span, spare);
        }
    }
}
