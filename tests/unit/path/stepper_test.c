#include "path/teaching/stepper.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/macros.h"
#include "base/memory.h"
#include "support/cost_map_oracle.h"
#include "support/harness.h"

struct trial {
    struct random random;
    struct cost_map map;
    struct search_problem problem;
    struct stepper stepper;
};

static void trial_free(struct trial *trial)
{
    stepper_free(&trial->stepper);
    cost_map_free(&trial->map);
}

static void start_anywhere(struct trial *trial, int algorithm, int max_side)
{
    trial->problem.map = &trial->map;
    trial->problem.method = search_randomize(&trial->map, &trial->random, algorithm, max_side);
    trial->problem.start = cost_map_random_point(&trial->map, &trial->random);
    trial->problem.goal = cost_map_random_point(&trial->map, &trial->random);
    stepper_start(&trial->stepper, &trial->problem);
}

static void start_on_open_ground(struct trial *trial, enum search_algorithm algorithm, int side,
                                 struct point start, struct point goal)
{
    uint8_t *costs = memory_new((size_t)side * (size_t)side, 1);
    memset(costs, 1, (size_t)side * (size_t)side);
    cost_map_load(&trial->map, side, side, costs);
    free(costs);
    trial->problem = (struct search_problem){
        .map = &trial->map, .method = search_method_plain(algorithm), .start = start, .goal = goal};
    stepper_start(&trial->stepper, &trial->problem);
}

/* Everything that a screen or a trace can see. */
static uint64_t digest(const struct search_state *state)
{
    const struct search_event *last = &state->this_step.last;
    int32_t head[] = {(int32_t)state->status,
                      state->step,
                      state->this_step.events,
                      state->expanded,
                      (int32_t)last->kind,
                      last->at.x,
                      last->at.y,
                      (int32_t)last->g,
                      (int32_t)state->meeting_g,
                      (int32_t)state->bound,
                      (int32_t)state->next_bound};
    uint64_t hash = hash_words(head, COUNT_OF(head), 0);
    for (int side = 0; side < SIDE_COUNT && state->sides[side].cells.page_count > 0; side++) {
        for (int index = 0; index < state->width * state->height; index++) {
            struct point at = {index % state->width, index / state->width};
            struct search_cell cell = search_state_cell(state, side, at);
            int32_t words[] = {(int32_t)cell.g,
                               cell.parent_x,
                               cell.parent_y,
                               cell.status,
                               search_state_is_earlier(state, side, at),
                               cell.status == CELL_STATUS_WAITING &&
                                   search_state_is_fresh(state, side, at),
                               (int32_t)search_state_tried(state, at),
                               cell.is_left,
                               (int32_t)search_state_settled(state, at)};
            hash = hash_words(words, COUNT_OF(words), hash);
        }
        struct search_entry queue[8];
        for (int index = search_state_list(state, side, queue, COUNT_OF(queue)) - 1; index >= 0;
             index--) {
            hash = hash_words((int32_t[]){queue[index].at.x, queue[index].at.y}, 2, hash);
        }
    }
    return hash;
}

TEST_EACH(every_way_to_an_event_gives_the_same_state, SEARCH_ALGORITHM_COUNT)
{
    struct trial trial = {.random = random_stream(2, (uint64_t)row), .stepper.rewindable = true};
    struct stepper *stepper = &trial.stepper;
    const struct search_state *state = &stepper->state;
    static struct {
        uint64_t digest;
        int step, events;
    } seen[300];
    for (int count = 0; count < 60; count++) {
        start_anywhere(&trial, row, 8);
        int last = -1;
        do {
            if (last++ >= 0) {
                stepper_move_by_event(stepper, true);
            }
            seen[last].digest = digest(state);
            seen[last].step = state->step;
            seen[last].events = state->this_step.events;
        } while (state->status == SEARCH_RUNNING && last + 1 < COUNT_OF(seen));
        for (int index = last - 1; index >= -1; index--) {
            stepper_move_by_event(stepper, false);
            REQUIRE(digest(state) == seen[int_max(index, 0)].digest, "trial %d, back to %d", count,
                    index);
        }
        for (int seek = 0; seek < 20; seek++) {
            int index = random_below(&trial.random, last + 1);
            stepper_seek(stepper, seen[index].step, seen[index].events);
            REQUIRE(digest(state) == seen[index].digest, "trial %d, leap to %d", count, index);
        }
    }
    trial_free(&trial);
}

static void count_event(void *context, const struct search_event *event)
{
    *(int *)context += event->kind == SEARCH_EVENT_TAKE;
}

TEST(a_long_search_keeps_few_checkpoints_and_goes_back_in_proportion)
{
    int takes = 0;
    struct trial trial = {.stepper = {.rewindable = true, .listener = {count_event, &takes}}};
    struct stepper *stepper = &trial.stepper;
    start_on_open_ground(&trial, SEARCH_IDDFS, 40, (struct point){0, 0}, (struct point){39, 39});
    uint64_t digests[20];
    for (int index = 0; index < COUNT_OF(digests); index++) {
        stepper_seek(stepper, (index + 1) * 5003, STEPPER_ALL_EVENTS);
        digests[index] = digest(&stepper->state);
    }
    ck_assert_int_eq(stepper->state.step, 100060);
    ck_assert_int_le(stepper->checkpoint_count, 20);
    takes = 0;
    stepper_seek(stepper, 100059, STEPPER_ALL_EVENTS);
    ck_assert_int_le(takes, 256);
    for (int index = COUNT_OF(digests) - 1; index >= 0; index--) {
        stepper_seek(stepper, (index + 1) * 5003, STEPPER_ALL_EVENTS);
        REQUIRE(digest(&stepper->state) == digests[index], "back to stop %d", index);
    }
    ck_assert_int_le(takes, 2 * (100060 - 5003));
    trial_free(&trial);
}

static void apply_to_copy(void *copy, const struct search_event *event)
{
    search_state_apply(copy, event);
}

TEST_EACH(the_events_alone_make_the_state, SEARCH_ALGORITHM_COUNT)
{
    struct trial trial = {.random = random_stream(7, (uint64_t)row)};
    for (int count = 0; count < 50; count++) {
        trial.stepper.listener = (struct search_listener){0};
        start_anywhere(&trial, row, 9);
        struct search_state copy = search_state_copy(&trial.stepper.state);
        trial.stepper.listener = (struct search_listener){apply_to_copy, &copy};
        while (copy.status == SEARCH_RUNNING) {
            search_state_begin_step(&copy, copy.step + 1);
            REQUIRE(stepper_step(&trial.stepper), "trial %d ended with no event", count);
        }
        REQUIRE(digest(&copy) == digest(&trial.stepper.state), "trial %d", count);
        search_state_free(&copy);
    }
    trial_free(&trial);
}

TEST_EACH(the_queue_is_listed_in_the_order_in_which_it_leaves, SEARCH_ALGORITHM_COUNT)
{
    struct trial trial = {.random = random_stream(3, (uint64_t)row)};
    struct search_state *state = &trial.stepper.state;
    int listed = 0;
    for (int count = 0; count < 400; count++) {
        start_anywhere(&trial, row, 20);
        stepper_seek(&trial.stepper, 12, STEPPER_ALL_EVENTS);
        struct search_entry queue[5];
        int length = search_state_list(state, SIDE_START, queue, COUNT_OF(queue));
        for (int index = 0; index < length; index++) {
            REQUIRE(search_state_place(state, SIDE_START, queue[length - 1].at) == length - index,
                    "trial %d miscounts", count);
            struct search_event take =
                event_at(SIDE_START, search_state_first(state, SIDE_START).at, 0);
            REQUIRE(point_equal(take.at, queue[index].at), "trial %d, place %d", count, index);
            search_state_apply(state, &take);
        }
        listed += length;
    }
    ck_assert_int_gt(listed, 50);
    trial_free(&trial);
}

static void assert_takes(struct stepper *stepper, const struct point cells[], int count)
{
    for (int index = 0; index < count; index++) {
        stepper_step(stepper);
        REQUIRE(point_equal(stepper->state.this_step.take.at, cells[index]), "step %d", index + 1);
    }
}

TEST(neighbours_are_tried_north_east_south_west)
{
    struct trial trial = {0};
    start_on_open_ground(&trial, SEARCH_BFS, 3, (struct point){1, 1}, SEARCH_EVERYWHERE);
    assert_takes(&trial.stepper, (struct point[]){{1, 1}, {1, 0}, {2, 1}, {1, 2}, {0, 1}, {2, 0}},
                 6);
    stepper_seek(&trial.stepper, INT32_MAX, STEPPER_ALL_EVENTS);
    ck_assert_int_eq(trial.stepper.state.expanded, 9);

    start_on_open_ground(&trial, SEARCH_DFS, 3, (struct point){1, 1}, (struct point){0, 0});
    assert_takes(&trial.stepper, (struct point[]){{1, 1}, {0, 1}, {0, 2}, {1, 2}, {2, 2}, {2, 1}},
                 6);

    start_on_open_ground(&trial, SEARCH_IDDFS, 3, (struct point){0, 1}, (struct point){2, 1});
    assert_takes(&trial.stepper,
                 (struct point[]){{0, 1}, {0, 1}, {0, 0}, {1, 1}, {0, 2}, {0, 1}, {0, 0}, {1, 0}},
                 8);
    trial_free(&trial);
}

TEST(a_script_is_followed_through_any_mistake)
{
    static const struct point cells[] = {{1, 1}, {0, 1}, {0, 1}, {9, -4}, {2, 2}, {1, 0}};
    struct trial trial = {.stepper.script = {cells, COUNT_OF(cells), true}};
    const struct search_state *state = &trial.stepper.state;
    start_on_open_ground(&trial, SEARCH_BFS, 3, (struct point){1, 1}, (struct point){0, 1});
    for (int index = 0; index < COUNT_OF(cells); index++) {
        assert_takes(&trial.stepper, &cells[index], 1);
        ck_assert_int_eq(state->this_step.take.kind == SEARCH_EVENT_STRAY,
                         index >= 2 && index <= 4);
    }
    ck_assert(stepper_step(&trial.stepper));
    ck_assert_int_eq(state->status, SEARCH_STOPPED);

    trial.stepper.script = (struct search_script){cells, 2, false};
    start_on_open_ground(&trial, SEARCH_BFS, 3, (struct point){1, 1}, (struct point){2, 2});
    assert_takes(&trial.stepper, (struct point[]){{1, 1}, {0, 1}, {1, 0}, {2, 1}}, 4);
    trial_free(&trial);
}

TEST_EACH(any_script_can_be_played_to_its_end, SEARCH_ALGORITHM_COUNT)
{
    struct point cells[40];
    struct trial trial = {.random = random_stream(8, (uint64_t)row),
                          .stepper.script = {cells, COUNT_OF(cells), true}};
    struct search_route route = {0};
    for (int count = 0; count < 300; count++) {
        start_anywhere(&trial, row, 5);
        for (int index = 0; index < COUNT_OF(cells); index++) {
            cells[index] = cost_map_random_point(&trial.map, &trial.random);
        }
        stepper_seek(&trial.stepper, INT32_MAX, STEPPER_ALL_EVENTS);
        stepper_read_route(&trial.stepper, &route);
        bool has_ends = cost_map_at(&trial.map, trial.problem.start) != COST_BLOCKED &&
                        cost_map_at(&trial.map, trial.problem.goal) != COST_BLOCKED;
        REQUIRE(trial.stepper.state.expanded == (has_ends ? COUNT_OF(cells) : 0), "trial %d",
                count);
    }
    search_route_free(&route);
    trial_free(&trial);
}
