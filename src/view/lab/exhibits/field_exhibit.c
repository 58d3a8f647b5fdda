/* Shows the game's distance field as BFS fills it, and then a crowd that walks down it. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "path/search.h"
#include "view/common/display_text.h"
#include "view/lab/exhibit.h"
#include "view/lab/exhibits/field_crowd.h"
#include "view/lab/exhibits/search_changes.h"
#include "view/lab/exhibits/search_view.h"

enum {
    /* Enemies times cells: past this, comparing with an A* for each enemy takes too long. */
    MAX_ASTAR_WORK = 2000000,

    /* In a larger crowd, to look for each enemy in each square would slow the drawing. */
    MAX_SOUGHT_ENEMIES = 100,
};

enum {
    LINE_FILL,
    LINE_READ = 5,
};

static const struct code_line pseudocode[] = {
    {"once, when the walls change:", "once:"},
    {"  BFS from the base, and write", " BFS from base,"},
    {"  each cell's steps in it", " note the steps"},
    {"", ""},
    {"each enemy, each step:", "each enemy:"},
    {"  go to a neighbour with less", " step to less"},
};

/* The first `fill_frames` step a BFS; each one after moves every enemy a cell. */
struct field_state {
    struct field_crowd crowd;
    struct stepper fill;
    struct search_changes fill_changes;
    int32_t fill_frames;
    int32_t walk_frames;
    int64_t astar_cells; /* that one A* for each enemy would expand, or 0 if not tried */
    int32_t walked;      /* steps so far; negative while filling */
    int32_t *positions;  /* by walker */
    int32_t *occupants;  /* by grid index: a walker, from 1 */
    uint8_t *on_trail;   /* by grid index */
    int32_t arrived;
};

static void release(void *pointer)
{
    struct field_state *state = pointer;
    field_crowd_free(&state->crowd);
    stepper_free(&state->fill);
    free(state->positions);
    free(state->occupants);
    free(state->on_trail);
}

static int64_t count_astar_cells(const struct field_crowd *crowd, const struct lab_map *lab_map)
{
    struct search_problem problem = {.map = &lab_map->terrain,
                                     .method = search_method_plain(SEARCH_ASTAR),
                                     .goal = lab_map->goal};
    struct search search = {0};
    int64_t cells = 0;
    for (int32_t walker = 0; walker < crowd->count; walker++) {
        problem.start = grid_point(&crowd->grid, crowd->walkers[walker].index);
        search_start(&search, &problem);
        search_run(&search, INT32_MAX);
        cells += search.expanded;
    }
    search_free(&search);
    return cells;
}

static const char *start(struct exhibit *exhibit)
{
    struct field_state *state = exhibit->state;
    struct field_crowd *crowd = &state->crowd;
    const char *refusal = field_crowd_start(crowd, exhibit);
    if (refusal != NULL) {
        return refusal;
    }
    MEMORY_NEW(state->on_trail, crowd->grid.cell_count);
    MEMORY_NEW(state->positions, crowd->count);
    MEMORY_NEW(state->occupants, crowd->grid.cell_count);
    for (int32_t walker = 0; walker < crowd->count; walker++) {
        state->walk_frames =
            int_max(state->walk_frames, field_crowd_steps(crowd, crowd->walkers[walker].index));
    }
    if (exhibit->settings.kind == EXHIBIT_RACE) {
        return NULL;
    }
    for (int32_t index = 0; index < crowd->grid.cell_count; index++) {
        state->fill_frames += field_crowd_steps(crowd, index) != FIELD_UNREACHED;
    }
    exhibit->first_part_end = state->fill_frames;
    state->fill.rewindable = true;
    search_changes_follow(&state->fill_changes, &state->fill, &exhibit->lab_map->terrain);
    stepper_start(&state->fill, &(struct search_problem){.map = &exhibit->lab_map->terrain,
                                                         .method = search_method_plain(SEARCH_BFS),
                                                         .start = exhibit->lab_map->goal,
                                                         .goal = SEARCH_EVERYWHERE});
    if ((int64_t)crowd->count * state->fill_frames <= MAX_ASTAR_WORK) {
        state->astar_cells = count_astar_cells(crowd, exhibit->lab_map);
    }
    return NULL;
}

static void move_to(struct exhibit *exhibit, int32_t frame)
{
    struct field_state *state = exhibit->state;
    const struct field_crowd *crowd = &state->crowd;
    exhibit->frame = int_min(frame, state->fill_frames + state->walk_frames);
    exhibit->at_end = exhibit->frame == state->fill_frames + state->walk_frames;
    if (state->fill_frames > 0) {
        stepper_seek(&state->fill, int_min(exhibit->frame, state->fill_frames), STEPPER_ALL_EVENTS);
    }
    /* Going forwards, the enemies walk on from where they are. Going back, they start again. */
    int32_t before = state->walked;
    state->walked = exhibit->frame - state->fill_frames;
    bool goes_on = before > 0 && state->walked >= before;
    if (!goes_on && before > 0) {
        MEMORY_CLEAR(state->on_trail, crowd->grid.cell_count);
    }
    state->arrived = 0;
    for (int32_t walker = 0; walker < crowd->count; walker++) {
        state->occupants[state->positions[walker]] = 0;
    }
    for (int32_t walker = crowd->count - 1; walker >= 0; walker--) {
        int32_t index = goes_on ? state->positions[walker] : crowd->walkers[walker].index;
        for (int32_t step = goes_on ? before : 0; step < state->walked && index != crowd->goal;
             step++) {
            state->on_trail[index] = 1;
            index =
                grid_step(&crowd->grid, index, field_direction(&crowd->field, &crowd->grid, index));
        }
        state->positions[walker] = index;
        state->occupants[index] = index == crowd->goal ? 0 : walker + 1;
        state->arrived += index == crowd->goal;
    }
}

static void seek(struct exhibit *exhibit, int32_t frame)
{
    struct field_state *state = exhibit->state;
    int32_t goal = int_min(frame, state->fill_frames + state->walk_frames);
    if (goal < exhibit->frame && state->walked > 0) {
        move_to(exhibit, state->fill_frames); /* enemies walk only forwards */
    }
    if (goal < exhibit->frame && goal < state->fill_frames) {
        move_to(exhibit, stepper_rewind(&state->fill, goal));
    }
    int32_t from = exhibit->frame;
    do {
        int32_t work_per_frame = exhibit->frame >= state->fill_frames ? state->crowd.count : 1;
        int32_t slice_frames = EXHIBIT_SLICE_FRAMES / int_max(work_per_frame, 1) + 1;
        move_to(exhibit, exhibit_slice_end(exhibit->frame, goal, slice_frames));
    } while (exhibit->frame != goal &&
             progress_report(exhibit->progress, EXHIBIT_UNIT, abs(exhibit->frame - from),
                             abs(goal - from)));
}

static int64_t straight_length(const struct exhibit *exhibit, struct point at)
{
    return heuristic_estimate(HEURISTIC_EUCLIDEAN, at, exhibit->lab_map->goal);
}

static struct cell_look look_at(const struct exhibit *exhibit, int32_t pane, struct point at)
{
    (void)pane;
    const struct field_state *state = exhibit->state;
    const struct field_crowd *crowd = &state->crowd;
    struct cell_look look = field_crowd_look(crowd, at);
    bool is_race = exhibit->settings.kind == EXHIBIT_RACE;
    if (state->walked < 0) {
        look = search_look(&state->fill, at, CAPTION_G, false);
    } else if (state->on_trail[grid_index(&crowd->grid, at)] && crowd->count <= LETTERED_MARKS) {
        look.role = CELL_TRACED;
        look.onward = look.arrow;
    } else if (look.g_thousandths != LOOK_NOTHING) {
        look.role = is_race ? CELL_PLAIN : CELL_TAKEN;
    }
    if (is_race || exhibit->settings.caption == CAPTION_H) {
        look.h_thousandths = search_length_thousandths(straight_length(exhibit, at));
    }
    int32_t occupant = state->occupants[grid_index(&crowd->grid, at)];
    if (occupant > 0 && (state->walked >= 0 || look.role == CELL_PLAIN ||
                         crowd->walkers[occupant - 1].letter != 0)) {
        look.role = CELL_ENEMY;
        look.letter = crowd->walkers[occupant - 1].letter;
    }
    return look;
}

static bool shows_enemy_in(const struct exhibit *exhibit, struct box cells)
{
    const struct field_state *state = exhibit->state;
    for (int32_t walker = 0; walker < state->crowd.count; walker++) {
        struct point at = grid_point(&state->crowd.grid, state->positions[walker]);
        if (box_contains(cells, at) && look_at(exhibit, 0, at).role == CELL_ENEMY) {
            return true;
        }
    }
    return false;
}

/* A few enemies would nearly always be between the cells that are sampled, so each is sought. */
static enum cell_role highest_role(const struct exhibit *exhibit, int32_t pane, struct box cells,
                                   int32_t stride)
{
    const struct field_state *state = exhibit->state;
    bool seeks_enemies = stride > 1 && state->crowd.count <= MAX_SOUGHT_ENEMIES;
    enum cell_role highest =
        seeks_enemies && shows_enemy_in(exhibit, cells) ? CELL_ENEMY : CELL_PLAIN;
    for (struct point at = {cells.x, cells.y}; at.y < cells.y + cells.height; at.y += stride) {
        for (at.x = cells.x; at.x < cells.x + cells.width; at.x += stride) {
            enum cell_role role = look_at(exhibit, pane, at).role;
            highest = role > highest ? role : highest;
        }
    }
    return highest;
}

/* A moment is a frame. An enemy changes only cells that it has walked over since. */
static int32_t list_changes(const struct exhibit *exhibit, int32_t pane, int32_t since,
                            struct change_listener listener)
{
    (void)pane;
    const struct field_state *state = exhibit->state;
    if (int_max(since, exhibit->frame) < state->fill_frames) {
        return search_changes_list(&state->fill_changes, since, listener);
    }
    int32_t radius = abs(exhibit->frame - since);
    if (int_min(since, exhibit->frame) < state->fill_frames ||
        radius > COST_MAP_MAX_SIDE / int_max(state->crowd.count, 1)) {
        change_report(listener, (struct point){0, 0}, COST_MAP_MAX_SIDE);
        return exhibit->frame;
    }
    for (int32_t walker = 0; radius > 0 && walker < state->crowd.count; walker++) {
        change_report(listener, grid_point(&state->crowd.grid, state->positions[walker]), radius);
    }
    return exhibit->frame;
}

static void describe_race(const struct exhibit *exhibit, struct commentary *out)
{
    const struct field_state *state = exhibit->state;
    const struct field_crowd *crowd = &state->crowd;
    text_copy(out->list_title, sizeof out->list_title, "TO THE BASE");
    out->item_count = crowd->count;
    for (int32_t walker = 0; walker < int_min(crowd->count, COMMENTARY_MAX_ITEMS); walker++) {
        int32_t index = state->positions[walker];
        char letter = crowd->walkers[walker].letter;
        struct display_text straight =
            display_length(straight_length(exhibit, grid_point(&crowd->grid, index)));
        char route[COMMENTARY_ITEM_BYTES] = "?";
        if (state->walked > 0 || exhibit->settings.caption == CAPTION_G) {
            text_format(route, sizeof route, "%" PRId32, field_crowd_steps(crowd, index));
        }
        text_format(out->items[walker], sizeof out->items[walker], "%c  straight %-5s  route %s",
                    letter != 0 ? letter : 'e', straight.text, route);
    }
}

static void describe_work(const struct field_state *state, struct commentary *out)
{
    COMMENTARY_SET_CODE(out, pseudocode);
    out->lit_line = state->walked > 0 ? LINE_READ : LINE_FILL + (state->fill.state.step > 0);
    text_copy(out->list_title, sizeof out->list_title, "CELLS EXPANDED");
    text_format(out->items[out->item_count++], sizeof out->items[0], "%-7" PRId32 " one field",
                state->fill.state.expanded);
    if (state->walked >= 0 && state->astar_cells > 0) {
        text_format(out->items[out->item_count++], sizeof out->items[0], "%-7" PRId64 " an A* each",
                    state->astar_cells);
    }
}

static void describe(const struct exhibit *exhibit, int32_t pane, struct point cursor,
                     struct commentary *out)
{
    const struct field_state *state = exhibit->state;
    if (exhibit->settings.kind == EXHIBIT_RACE) {
        describe_race(exhibit, out);
    } else {
        describe_work(state, out);
    }
    text_format(out->totals, sizeof out->totals, "enemies %" PRId32 "  arrived %" PRId32,
                state->crowd.count, state->arrived);
    if (state->walked < 0) {
        text_copy(out->narration, sizeof out->narration,
                  "One BFS spreads from the base. It never looks at an enemy.");
    } else if (state->walked == 0) {
        text_copy(out->narration, sizeof out->narration,
                  "The field is full: every cell knows its way to the base.");
    } else {
        text_format(out->narration, sizeof out->narration, "Move %" PRId32 ": %s", state->walked,
                    exhibit->at_end ? "the last enemy has arrived."
                                    : "each enemy reads its neighbours and walks downhill.");
    }
    struct cell_look look = look_at(exhibit, pane, cursor);
    if (look.g_thousandths != LOOK_NOTHING) {
        text_format(out->inspection, sizeof out->inspection,
                    "%" PRId64 " step%s to the base, %s in a straight line",
                    look.g_thousandths / LOOK_ONE, plural(look.g_thousandths / LOOK_ONE),
                    display_length(straight_length(exhibit, cursor)).text);
    }
}

const struct exhibit_class field_exhibit = {
    .state_bytes = sizeof(struct field_state),
    .captions = {[CAPTION_G] = "steps to the base",
                 [CAPTION_ARROWS] = "the way to go",
                 [CAPTION_H] = "straight distance",
                 [CAPTION_COSTS] = "signs only"},
    .start = start,
    .release = release,
    .seek = seek,
    .look = look_at,
    .highest_role = highest_role,
    .list_changes = list_changes,
    .describe = describe,
};
