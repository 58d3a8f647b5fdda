#include "view/game/board/animations.h"

#include "base/integer.h"
#include "base/text.h"
#include "core/combat/shot.h"
#include "view/common/display_text.h"

enum {
    BLINK_TICKS = 2,
    BURST_TICKS = 3,
    MARK_TICKS = 10,
    MAX_DECORATIONS = MAX_ANIMATIONS - 8, /* the rest is kept for essential ones */
    MAX_SHOTS_SHOWN = 16,
};

/* The dark paper that goes with a bright ink. */
static enum colour paper_for(enum colour ink)
{
    if (ink >= COLOUR_LIME && ink <= COLOUR_FOREST) {
        return COLOUR_DARK_GREEN;
    }
    if (ink >= COLOUR_CYAN && ink <= COLOUR_BLUE) {
        return COLOUR_DARK_CYAN;
    }
    return ink >= COLOUR_VIOLET ? COLOUR_DARK_VIOLET : COLOUR_DARK_RED;
}

static int32_t make_mark(struct animation *animation, const char *mark, enum colour colour)
{
    animation->shape = SHAPE_MARK;
    animation->colour = colour;
    animation->is_essential = true;
    text_copy(animation->mark, sizeof animation->mark, mark);
    return MARK_TICKS;
}

static int32_t make_burst(struct animation *animation, int32_t radius_tenths, enum colour paper)
{
    animation->shape = SHAPE_BURST;
    animation->radius_tenths = radius_tenths;
    animation->colour = paper;
    return BURST_TICKS;
}

static int32_t make_impact(struct animation *animation, const struct board *board,
                           const struct event *event)
{
    const struct building *tower = board_building_at(board, event->from);
    animation->colour = colour_of_hue(board->content->buildings[event->what].look.colour);
    if (event->amount > 0) {
        return make_burst(animation, event->amount, paper_for(animation->colour));
    }
    animation->shape = SHAPE_BEAM;
    bool is_beam = tower != NULL &&
                   (tower->tower.weapon.attack == ATTACK_LINE ||
                    tower->tower.weapon.shot_speed == 0 || tower->tower.weapon.pull_cells > 0);
    return is_beam ? BURST_TICKS : 0;
}

/* A hit that comes from a distant cell with no building is a chain's leap, and shows as a beam. */
static int32_t make_hit(struct animation *animation, const struct board *board,
                        const struct event *event)
{
    bool is_leap = event->building != 0 && board_contains(board, event->from) &&
                   board_building_at(board, event->from) == NULL &&
                   point_distance_squared(event->from, event->at) > 2;
    animation->shape = is_leap ? SHAPE_BEAM : SHAPE_FLASH;
    animation->colour = is_leap ? COLOUR_YELLOW : COLOUR_DARK_RED;
    return is_leap ? BURST_TICKS : BLINK_TICKS;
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
        return make_mark(animation, event->amount > 0 ? "$ " : "* ", COLOUR_GOLD);
    case EVENT_BROKEN:
        return make_mark(animation, "**", COLOUR_RED);
    case EVENT_MOVED:
        animation->at = event->from;
        return make_mark(animation, "()", COLOUR_SILVER) / 2;
    case EVENT_DELIVERY:
        animation->at.y--;
        make_mark(animation, "+", colour_of_resource(WOOD + event->what));
        animation->mark[1] = (char)('0' + int_min(event->amount, 9));
        return 2 * MARK_TICKS;
    case EVENT_LEAK:
        animation->is_essential = true;
        return 2 * make_burst(animation, 15, COLOUR_DARK_RED);
    case EVENT_CAST:
        return 2 * make_burst(animation, board->content->abilities[event->what].radius_tenths,
                              COLOUR_DARK_VIOLET);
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

void animations_update(struct animations *animations, const struct frame *frame, int32_t speed_pct)
{
    int32_t tick = frame->board->state.tick;
    int32_t kept = 0;
    for (int32_t i = 0; i < animations->count; i++) {
        if (animations->items[i].end_tick > tick) {
            animations->items[kept++] = animations->items[i];
        }
    }
    animations->count = kept;
    for (int32_t i = 0; i < frame->event_count && animations->count < MAX_ANIMATIONS; i++) {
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

static void draw_mark(const struct surface *surface, struct point at, const char *mark,
                      enum colour ink)
{
    if (is_open(surface, at)) {
        struct sprite sprite = {{(uint8_t)mark[0], (uint8_t)mark[1]}, PEN(ink, 0, PEN_BOLD)};
        viewport_draw(surface->viewport, surface->canvas, at, sprite);
    }
}

static void draw_burst(const struct surface *surface, const struct animation *animation)
{
    int32_t reach = animation->radius_tenths / TENTHS_PER_CELL;
    for (int32_t y = -reach; y <= reach; y++) {
        for (int32_t x = -reach; x <= reach; x++) {
            struct point at = point_add(animation->at, (struct point){x, y});
            if ((x * x + y * y) * TENTHS_PER_CELL * TENTHS_PER_CELL >
                    animation->radius_tenths * animation->radius_tenths ||
                !is_open(surface, at)) {
                continue;
            }
            if (surface->canvas->colours > 0) {
                viewport_tint(surface->viewport, surface->canvas, at, animation->colour);
            } else if (animation->shape == SHAPE_BURST) {
                draw_mark(surface, at, "''", COLOUR_DEFAULT);
            }
        }
    }
}

static const char *stroke(struct point from, struct point to)
{
    int32_t dx = to.x - from.x;
    int32_t dy = to.y - from.y;
    if (int_abs(dx) > 2 * int_abs(dy)) {
        return "--";
    }
    if (int_abs(dy) > 2 * int_abs(dx)) {
        return "| ";
    }
    return (dx > 0) == (dy > 0) ? "\\ " : "/ ";
}

static void draw_beam(const struct surface *surface, const struct animation *animation)
{
    struct point from = animation->from;
    int32_t steps = point_chebyshev_steps(from, animation->at);
    for (int32_t i = 1; i <= steps; i++) {
        draw_mark(surface, point_along(from, animation->at, i, steps), stroke(from, animation->at),
                  animation->colour);
    }
}

static void draw_shots(const struct surface *surface, int32_t most)
{
    const struct board *board = surface->board;
    struct flights flights;
    flights_locate(board, &flights);
    for (int32_t i = 0; i < flights.count && most > 0; i++) {
        const struct building *tower = &board->buildings[flights.tower[i]];
        struct point at = {flights.x_units[i] / CELL_UNITS, flights.y_units[i] / CELL_UNITS};
        if (!viewport_shows(surface->viewport, at)) {
            continue;
        }
        const struct weapon *weapon = &tower->tower.weapon;
        const char *mark = weapon->inflict_count > 0   ? "* "
                           : weapon->splash_tenths > 0 ? "o "
                                                       : stroke(tower->at, tower->tower.shot.aim);
        draw_mark(surface, at, mark, colour_of_hue(board_kind_of(board, tower)->look.colour));
        most--;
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
    draw_shots(&surface, level == ANIMATIONS_FULL ? MAX_SHOTS_SHOWN : MAX_SHOTS_SHOWN / 4);
    for (int32_t i = 0; i < animations->count; i++) {
        const struct animation *animation = &animations->items[i];
        if (level == ANIMATIONS_LIGHT && !animation->is_essential) {
            continue;
        }
        if (animation->shape == SHAPE_MARK) {
            draw_mark(&surface, animation->at, animation->mark, animation->colour);
        } else if (animation->shape == SHAPE_BEAM) {
            draw_beam(&surface, animation);
        } else {
            draw_burst(&surface, animation);
        }
    }
}
