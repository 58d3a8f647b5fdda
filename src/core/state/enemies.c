#include "core/state/enemies.h"

#include <stdlib.h>

#include "base/memory.h"

void enemies_init(struct enemies *enemies, const struct content *content, int32_t reserve)
{
    *enemies = (struct enemies){0};
    pool_init(&enemies->pool, reserve, content->rules.combat.max_enemies);
    enemies_fit(enemies, content);
}

void enemies_free(struct enemies *enemies)
{
    pool_free(&enemies->pool);
    free(enemies->records);
    free(enemies->positions);
    free(enemies->progress);
    free(enemies->speed);
    free(enemies->place);
    for (int32_t status = 0; status < MAX_STATUSES; status++) {
        free(enemies->statuses[status].ticks_left);
        free(enemies->statuses[status].power);
        free(enemies->statuses[status].source);
        free(enemies->statuses[status].afflicted_by_group);
    }
}

static int32_t groups_in(int32_t slots)
{
    return (slots + STATUS_GROUP_SLOTS - 1) / STATUS_GROUP_SLOTS;
}

void enemies_fit(struct enemies *enemies, const struct content *content)
{
    int32_t had = enemies->capacity;
    int32_t needs = enemies->pool.capacity;
    if (had == needs) {
        return;
    }
    MEMORY_RESIZE(enemies->records, had, needs);
    MEMORY_RESIZE(enemies->positions, had, needs);
    MEMORY_RESIZE(enemies->progress, had, needs);
    MEMORY_RESIZE(enemies->speed, had, needs);
    MEMORY_RESIZE(enemies->place, had, needs);
    for (int32_t status = 0; status < content->counts[SECTION_STATUSES]; status++) {
        struct status_column *column = &enemies->statuses[status];
        MEMORY_RESIZE(column->ticks_left, had, needs);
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
                   sizeof *enemies->positions + sizeof *enemies->progress + sizeof *enemies->speed +
                   sizeof *enemies->place;
    /* Its entry in a cell's list, and a byte for its shares of a page's link and of the groups. */
    bytes += sizeof(int32_t) + 1;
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
    MEMORY_COPY(to->place, from->place, span);
    for (int32_t status = 0; status < content->counts[SECTION_STATUSES]; status++) {
        struct status_column *column = &to->statuses[status];
        const struct status_column *original = &from->statuses[status];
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
