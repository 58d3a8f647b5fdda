#include "view/lab/exhibits/search_changes.h"

static void extend(struct step_range *range, int32_t step)
{
    range->first = range->end == 0 ? step : int_min(range->first, step);
    range->end = int_max(range->end, step + 1);
}

static bool overlap(struct step_range a, struct step_range b)
{
    return a.first < b.end && b.first < a.end;
}

void search_changes_add(struct search_changes *changes, struct point at)
{
    const struct search_state *state = changes->state;
    if (point_inside(at, state->width, state->height)) {
        extend(&changes->blocks[at.y >> changes->shift][at.x >> changes->shift], state->step);
        extend(&changes->rows[at.y >> changes->shift], state->step);
    }
}

static void on_event(void *context, const struct search_event *event)
{
    struct search_changes *changes = context;
    if (event->kind == SEARCH_EVENT_RESTART) {
        extend(&changes->restarts, changes->state->step);
    } else if (event->kind != SEARCH_EVENT_SKIP && event->kind != SEARCH_EVENT_BLOCKED) {
        search_changes_add(changes, event->at);
    }
}

void search_changes_follow(struct search_changes *changes, struct stepper *stepper,
                           const struct cost_map *map)
{
    MEMORY_CLEAR(changes, 1);
    changes->state = &stepper->state;
    while (CHANGES_BLOCKS_ACROSS << changes->shift < int_max(map->width, map->height)) {
        changes->shift++;
    }
    stepper->listener = (struct search_listener){on_event, changes};
}

/* Both ends count, since the cells of a step stand out until the next. */
int32_t search_changes_list(const struct search_changes *changes, int32_t since,
                            struct change_listener listener)
{
    const int32_t now = changes->state->step;
    const int32_t side = 1 << changes->shift;
    struct step_range between = {int_min(since, now), int_max(since, now) + 1};
    between.first = overlap(changes->restarts, between) ? 0 : between.first;
    for (int32_t y = 0; y < CHANGES_BLOCKS_ACROSS; y++) {
        if (!overlap(changes->rows[y], between)) {
            continue;
        }
        for (int32_t x = 0; x < CHANGES_BLOCKS_ACROSS; x++) {
            if (overlap(changes->blocks[y][x], between)) {
                listener.on_change(listener.context, (struct box){x * side, y * side, side, side});
            }
        }
    }
    return now;
}
