#include "view/game/animations.h"

#include "base/integer.h"
#include "base/text.h"
#include "core/combat/shot.h"
#include "view/common/display_text.h"

enum {
    BLINK_TICKS = 2,
    BURST_TICKS = 3,
    NEWS_TICKS = 10,
    MAX_DECORATIONS = MAX_ANIMATIONS - 8,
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

static int32_t make_mark(struct animation *effect, const char *mark, enum colour colour)
{
    effect->shape = SHAPE_MARK;
    effect->colour = colour;
    effect->is_news = true;
    text_copy(effect->mark, sizeof effect->mark, mark);
    return NEWS_TICKS;
}

static int32_t make_burst(struct animation *effect, int32_t radius_tenths, enum colour paper)
{
    effect->shape = SHAPE_BURST;
    effect->radius_tenths = radius_tenths;
    effect->colour = paper;
    return BURST_TICKS;
}

static int32_t make_impact(struct animation *effect, const struct board *board,
                           const struct event *event)
{
    const struct building *tower = board_building_at(board, event->from);
    effect->colour = colour_of_hue(board->content->buildings[event->what].look.colour);
    if (event->amount > 0) {
        return make_burst(effect, event->amount, paper_for(effect->colour));
    }
    effect->shape = SHAPE_BEAM;
    bool is_beam = tower != NULL &&
                   (tower->tower.weapon.attack == ATTACK_LINE ||
                    tower->tower.weapon.shot_speed == 0 || tower->tower.weapon.pull_cells > 0);
    return is_beam ? BURST_TICKS : 0;
}

static int32_t make_hit(struct animation *effect, const struct board *board,
                        const struct event *event)
{
    bool is_link = event->building != 0 && board_contains(board, event->from) &&
                   board_building_at(board, event->from) == NULL &&
                   point_distance_squared(event->from, event->at) > 2;
    effect->shape = is_link ? SHAPE_BEAM : SHAPE_FLASH;
    effect->colour = is_link ? COLOUR_YELLOW : COLOUR_DARK_RED;
    return is_link ? BURST_TICKS : BLINK_TICKS;
}

/* Fills in the effect of an event, and returns the ticks that it lasts: 0 if it has none. */
static int32_t make_effect(struct animation *effect, const struct board *board,
                           const struct event *event)
{
    *effect = (struct animation){.at = event->at, .from = event->from};
    switch (event->kind) {
    case EVENT_HIT:
        return make_hit(effect, board, event);
    case EVENT_IMPACT:
        return make_impact(effect, board, event);
    case EVENT_DEATH:
        return make_mark(effect, event->amount > 0 ? "$ " : "* ", COLOUR_GOLD);
    case EVENT_BROKEN:
        return make_mark(effect, "**", COLOUR_RED);
    case EVENT_MOVED:
        effect->at = event->from;
        return make_mark(effect, "()", COLOUR_SILVER) / 2;
    case EVENT_DELIVERY:
        effect->at.y--;
        make_mark(effect, "+", colour_of_resource(WOOD + event->what));
        effect->mark[1] = (char)('0' + int_min(event->amount, 9));
        return 2 * NEWS_TICKS;
    case EVENT_LEAK:
        effect->is_news = true;
        return 2 * make_burst(effect, 15, COLOUR_DARK_RED);
    case EVENT_CAST:
        return 2 * make_burst(effect, board->content->abilities[event->what].radius_tenths,
                              COLOUR_DARK_VIOLET);
    default:
        return 0;
    }
}

static bool has_twin(const struct animations *animations, const struct animation *effect)
{
    for (int32_t i = 0; i < animations->count; i++) {
        if (animations->items[i].shape == effect->shape &&
            point_equal(animations->items[i].at, effect->at)) {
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
        struct animation effect;
        int32_t ticks = make_effect(&effect, frame->board, &frame->events[i].event);
        effect.end_tick = frame->events[i].tick + int_percent(ticks, int_max(100, speed_pct));
        if (effect.end_tick > tick && (effect.is_news || animations->count < MAX_DECORATIONS) &&
            !has_twin(animations, &effect)) {
            animations->items[animations->count++] = effect;
        }
    }
}

struct stage {
    const struct board *board;
    const struct viewport *viewport;
    struct canvas *canvas;
};

static bool is_open(const struct stage *stage, struct point at)
{
    return board_contains(stage->board, at) && sprite_may_cover(board_cell(stage->board, at));
}

static void draw_mark(const struct stage *stage, struct point at, const char *mark, enum colour ink)
{
    if (is_open(stage, at)) {
        struct sprite sprite = {{(uint8_t)mark[0], (uint8_t)mark[1]}, PEN(ink, 0, PEN_BOLD)};
        viewport_draw(stage->viewport, stage->canvas, at, sprite);
    }
}

static void draw_burst(const struct stage *stage, const struct animation *effect)
{
    int32_t reach = effect->radius_tenths / TENTHS_PER_CELL;
    for (int32_t y = -reach; y <= reach; y++) {
        for (int32_t x = -reach; x <= reach; x++) {
            struct point at = point_add(effect->at, (struct point){x, y});
            if ((x * x + y * y) * TENTHS_PER_CELL * TENTHS_PER_CELL >
                    effect->radius_tenths * effect->radius_tenths ||
                !is_open(stage, at)) {
                continue;
            }
            if (stage->canvas->colours > 0) {
                viewport_tint(stage->viewport, stage->canvas, at, effect->colour);
            } else if (effect->shape == SHAPE_BURST) {
                draw_mark(stage, at, "''", COLOUR_DEFAULT);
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

static void draw_beam(const struct stage *stage, const struct animation *effect)
{
    struct point from = effect->from;
    int32_t steps = point_chebyshev_steps(from, effect->at);
    for (int32_t i = 1; i <= steps; i++) {
        draw_mark(stage, point_along(from, effect->at, i, steps), stroke(from, effect->at),
                  effect->colour);
    }
}

static void draw_shots(const struct stage *stage, int32_t most)
{
    const struct board *board = stage->board;
    struct flights flights;
    flights_locate(board, &flights);
    for (int32_t i = 0; i < flights.count && most > 0; i++) {
        const struct building *tower = &board->buildings[flights.tower[i]];
        struct point at = {flights.x_units[i] / CELL_UNITS, flights.y_units[i] / CELL_UNITS};
        if (!viewport_shows(stage->viewport, at)) {
            continue;
        }
        const struct weapon *weapon = &tower->tower.weapon;
        const char *mark = weapon->inflict_count > 0   ? "* "
                           : weapon->splash_tenths > 0 ? "o "
                                                       : stroke(tower->at, tower->tower.shot.aim);
        draw_mark(stage, at, mark, colour_of_hue(board_kind_of(board, tower)->look.colour));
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
    struct stage stage = {board, viewport, canvas};
    draw_shots(&stage, level == ANIMATIONS_FULL ? MAX_SHOTS_SHOWN : MAX_SHOTS_SHOWN / 4);
    for (int32_t i = 0; i < animations->count; i++) {
        const struct animation *effect = &animations->items[i];
        if (level == ANIMATIONS_LIGHT && !effect->is_news) {
            continue;
        }
        if (effect->shape == SHAPE_MARK) {
            draw_mark(&stage, effect->at, effect->mark, effect->colour);
        } else if (effect->shape == SHAPE_BEAM) {
            draw_beam(&stage, effect);
        } else {
            draw_burst(&stage, effect);
        }
    }
}
