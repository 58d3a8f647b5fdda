#include "view/game/board/animations.h"

#include "base/integer.h"
#include "core/combat/shot.h"
#include "view/common/display_text.h"

enum {
    BURST_TICKS = 3,
    MARK_TICKS = 10,
    MAX_DECORATIONS = MAX_ANIMATIONS - 8, /* the rest is kept for essential ones */
    /* A shot crosses a small cell in less than a tick, too fast to be seen or worth its bytes. */
    SMALL_SHOT_TICKS = 3,
};

static int32_t make_mark(struct animation *animation, uint32_t first, uint32_t second,
                         enum colour ink)
{
    animation->shape = SHAPE_MARK;
    animation->mark = (struct sprite){{first, second}, INK(ink)};
    animation->is_essential = true;
    return MARK_TICKS;
}

static int32_t make_impact(struct animation *animation, const struct board *board,
                           const struct event *event)
{
    const struct building *tower = board_building_at(board, event->from);
    animation->tower_kind = event->what;
    animation->radius_tenths = event->amount;
    animation->shape = event->amount > 0 ? SHAPE_BURST : SHAPE_BEAM;
    bool is_beam = tower != NULL &&
                   (tower->tower.weapon.attack == ATTACK_LINE ||
                    tower->tower.weapon.shot_speed == 0 || tower->tower.weapon.pull_cells > 0);
    return event->amount > 0 || is_beam ? BURST_TICKS : 0;
}

/* A hit that comes from a cell with no building is a chain's leap. Only a long one is shown. */
static int32_t make_hit(struct animation *animation, const struct board *board,
                        const struct event *event)
{
    if (event->building == 0 || !board_contains(board, event->from) ||
        board_cell(board, event->from)->building != NONE ||
        point_distance_squared(event->from, event->at) <= 2) {
        return 0;
    }
    for (int32_t i = 0; i < board->towers.count; i++) {
        if (board->towers.items[i].id == event->building) {
            animation->shape = SHAPE_BEAM;
            animation->tower_kind = board->buildings[board->towers.items[i].slot].kind;
            return BURST_TICKS;
        }
    }
    return 0;
}

/* Fills in the animation of an event, and returns the ticks that it lasts: 0 if it has none. */
static int32_t make_animation(struct animation *animation, const struct board *board,
                              const struct event *event)
{
    *animation = (struct animation){.at = event->at, .from = event->from};
    switch (event->kind) {
    case EVENT_HIT:
        return make_hit(animation, board, event);
    case EVENT_IMPACT:
        return make_impact(animation, board, event);
    case EVENT_DEATH:
        return make_mark(animation, event->amount > 0 ? '$' : '*', ' ', COLOUR_GOLD);
    case EVENT_BROKEN:
        return make_mark(animation, '*', '*', COLOUR_RED);
    case EVENT_MOVED:
        animation->at = event->from;
        return make_mark(animation, '(', ')', COLOUR_SILVER) / 2;
    case EVENT_FREED:
    case EVENT_REVIVE:
        animation->at.y--;
        return 2 * make_mark(animation, '\\', '/', COLOUR_MINT);
    case EVENT_PICKUP:
        return 2 * make_mark(animation, '+', '$', COLOUR_GOLD);
    case EVENT_DELIVERY:
        animation->at.y--;
        return 2 * make_mark(animation, '+', (uint32_t)('0' + int_min(event->amount, 9)),
                             colour_of_resource(WOOD + event->what));
    default:
        return 0;
    }
}

static bool has_duplicate(const struct animations *animations, const struct animation *animation)
{
    for (int32_t i = 0; i < animations->count; i++) {
        if (animations->items[i].shape == animation->shape &&
            point_equal(animations->items[i].at, animation->at)) {
            return true;
        }
    }
    return false;
}

static void locate_shots(struct animations *animations, const struct board *board,
                         const struct viewport *viewport)
{
    struct flights flights;
    flights_locate(board, &flights);
    animations->shot_count = 0;
    animations->shots_end_tick = board->state.tick + (viewport->is_large ? 1 : SMALL_SHOT_TICKS);
    for (int32_t i = 0; i < flights.count && animations->shot_count < MAX_SHOTS_SHOWN; i++) {
        const struct building *tower = &board->buildings[flights.tower[i]];
        struct point units = {flights.x_units[i], flights.y_units[i]};
        if (viewport_shows(viewport, (struct point){units.x / CELL_UNITS, units.y / CELL_UNITS})) {
            animations->shots[animations->shot_count++] =
                (struct shown_shot){tower->kind, tower->at, tower->tower.shot.aim, units};
        }
    }
}

void animations_update(struct animations *animations, const struct frame *frame, int32_t speed_pct,
                       const struct viewport *viewport)
{
    int32_t tick = frame->board->state.tick;
    if (tick >= animations->shots_end_tick) {
        locate_shots(animations, frame->board, viewport);
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < animations->count; i++) {
        if (animations->items[i].end_tick > tick) {
            animations->items[kept++] = animations->items[i];
        }
    }
    animations->count = kept;
    for (int32_t i = 0; i < frame->event_count && animations->count < MAX_ANIMATIONS; i++) {
        enum event_kind kind = frame->events[i].event.kind;
        if (animations->count >= MAX_DECORATIONS && (kind == EVENT_HIT || kind == EVENT_IMPACT)) {
            continue; /* the commonest by far, and there is no room for what they would make */
        }
        struct animation animation;
        int32_t ticks = make_animation(&animation, frame->board, &frame->events[i].event);
        animation.end_tick = frame->events[i].tick + int_percent(ticks, int_max(100, speed_pct));
        if (animation.end_tick > tick &&
            (animation.is_essential || animations->count < MAX_DECORATIONS) &&
            !has_duplicate(animations, &animation)) {
            animations->items[animations->count++] = animation;
        }
    }
}

struct surface {
    const struct board *board;
    const struct viewport *viewport;
    struct canvas *canvas;
};

static bool is_open(const struct surface *surface, struct point at)
{
    return board_contains(surface->board, at) && sprite_may_cover(board_cell(surface->board, at));
}

/* A hyphen in a shot is turned to lie along its flight. */
static uint32_t turned(uint32_t character, struct point way)
{
    if (character != '-' || int_abs(way.x) > 2 * int_abs(way.y)) {
        return character;
    }
    if (int_abs(way.y) > 2 * int_abs(way.x)) {
        return '|';
    }
    return (way.x > 0) == (way.y > 0) ? '\\' : '/';
}

static struct sprite shot_sprite(const struct surface *surface, int32_t tower_kind,
                                 struct point from, struct point to)
{
    struct sprite sprite =
        sprite_of_shot(surface->canvas, &surface->board->content->buildings[tower_kind]);
    for (int32_t i = 0; i < CELL_COLUMNS; i++) {
        sprite.characters[i] =
            turned(sprite.characters[i], (struct point){to.x - from.x, to.y - from.y});
    }
    return sprite;
}

/* Draws a sprite round a position, which in a small cell is always its centre. */
static void draw_at(const struct surface *surface, struct point position_units,
                    struct sprite sprite)
{
    const struct viewport *viewport = surface->viewport;
    struct point at = {position_units.x / CELL_UNITS, position_units.y / CELL_UNITS};
    if (!is_open(surface, at) || !viewport_shows(viewport, at)) {
        return;
    }
    struct box cell = viewport_box(viewport, at);
    struct point place =
        viewport_place(viewport, viewport->is_large ? position_units : cell_centre_units(at));
    int32_t columns = sprite.characters[1] != ' ' ? CELL_COLUMNS : 1;
    place.x = int_clamp(place.x - columns / 2, cell.x, cell.x + cell.width - columns);
    viewport_write(viewport, surface->canvas, place, sprite.characters, columns, sprite.pen);
}

static void draw_burst(const struct surface *surface, const struct animation *animation)
{
    const struct board *board = surface->board;
    struct sprite sprite =
        shot_sprite(surface, animation->tower_kind, animation->from, animation->at);
    int32_t reach = animation->radius_tenths / TENTHS_PER_CELL;
    for (int32_t y = -reach; y <= reach; y++) {
        for (int32_t x = -reach; x <= reach; x++) {
            struct point at = point_add(animation->at, (struct point){x, y});
            if (within_tenths(animation->at, at, animation->radius_tenths) &&
                board_contains(board, at) && board->on_route[grid_index(&board->grid, at)] != 0) {
                draw_at(surface, cell_centre_units(at), sprite);
            }
        }
    }
}

static void draw_beam(const struct surface *surface, const struct animation *animation)
{
    struct point from = cell_centre_units(animation->from);
    struct point to = cell_centre_units(animation->at);
    struct sprite sprite = shot_sprite(surface, animation->tower_kind, from, to);
    int32_t steps = point_chebyshev_steps(animation->from, animation->at) *
                    (surface->viewport->is_large ? LARGE_ROWS : 1);
    for (int32_t i = 1; i <= steps; i++) {
        draw_at(surface, point_along(from, to, i, steps), sprite);
    }
}

void animations_draw(const struct animations *animations, const struct board *board,
                     enum animation_level level, const struct viewport *viewport,
                     struct canvas *canvas)
{
    if (level == ANIMATIONS_OFF) {
        return;
    }
    struct surface surface = {board, viewport, canvas};
    int32_t most_shots = level == ANIMATIONS_FULL ? MAX_SHOTS_SHOWN : MAX_SHOTS_SHOWN / 4;
    for (int32_t i = 0; i < int_min(animations->shot_count, most_shots); i++) {
        const struct shown_shot *shot = &animations->shots[i];
        draw_at(&surface, shot->position_units,
                shot_sprite(&surface, shot->tower_kind, shot->from, shot->aim));
    }
    for (int32_t i = 0; i < animations->count; i++) {
        const struct animation *animation = &animations->items[i];
        if (level == ANIMATIONS_LIGHT && !animation->is_essential) {
            continue;
        }
        if (animation->shape == SHAPE_MARK) {
            draw_at(&surface, cell_centre_units(animation->at), animation->mark);
        } else if (animation->shape == SHAPE_BEAM) {
            draw_beam(&surface, animation);
        } else {
            draw_burst(&surface, animation);
        }
    }
}
