#include "view/game/board/moments.h"

#include "base/integer.h"
#include "base/text.h"
#include "view/common/display_text.h"
#include "view/game/board/crowd.h"

enum {
    MOMENT_TICKS = 3 * TICKS_PER_SECOND,
    STEPS = 12, /* in a moment; the picture changes once in each */
    BANNER_CLEARANCE_CELLS = 3,
};

static const struct {
    enum colour ink;
    enum colour paper;
    char ring[CELL_COLUMNS + 1];
    int32_t reach_cells;
} styles[MOMENT_KIND_COUNT] = {
    [MOMENT_BOSS_ENTRY] = {COLOUR_VIOLET, COLOUR_DARK_VIOLET, "',", 5},
    [MOMENT_BOSS_DEATH] = {COLOUR_GOLD, COLOUR_DARK_BROWN, "*.", 7},
    [MOMENT_LEAK] = {COLOUR_RED, COLOUR_DARK_RED, "**", 2},
};

/* Returns MOMENT_KIND_COUNT for an event that is no moment. */
static enum moment_kind kind_of(const struct content *content, const struct event *event)
{
    if (event->kind == EVENT_LEAK && event->amount > 0) {
        return MOMENT_LEAK;
    }
    if ((event->kind == EVENT_SPAWN || event->kind == EVENT_DEATH) &&
        content->enemies[event->enemy_kind].boss) {
        return event->kind == EVENT_SPAWN ? MOMENT_BOSS_ENTRY : MOMENT_BOSS_DEATH;
    }
    return MOMENT_KIND_COUNT;
}

void moments_update(struct moments *moments, const struct frame *frame, int32_t speed_pct)
{
    int32_t ticks = int_percent(MOMENT_TICKS, int_max(100, speed_pct));
    for (int32_t i = 0; i < frame->event_count; i++) {
        const struct event *event = &frame->events[i].event;
        enum moment_kind kind = kind_of(frame->board->content, event);
        if (kind == MOMENT_KIND_COUNT) {
            continue;
        }
        int32_t tick = frame->events[i].tick;
        struct moment *moment = &moments->latest[kind];
        if (kind == MOMENT_LEAK && moment->end_tick > tick) {
            moment->amount = int_saturate((int64_t)moment->amount + event->amount);
            moment->enemy_count++;
            moment->end_tick = tick + ticks;
        } else {
            *moment =
                (struct moment){event->at, event->enemy_kind, 1, event->amount, tick, tick + ticks};
        }
    }
}

static bool is_showing(const struct moment *moment, const struct board *board)
{
    return board->state.tick >= moment->start_tick && board->state.tick < moment->end_tick;
}

void moments_draw_ring(const struct board *board, const struct viewport *viewport,
                       struct canvas *canvas, struct point centre, int32_t radius,
                       struct sprite sprite)
{
    for (int32_t y = -radius; y <= radius; y++) {
        for (int32_t x = -radius; x <= radius; x++) {
            struct point at = point_add(centre, (struct point){x, y});
            int32_t squared = x * x + y * y;
            if (squared > radius * (radius - 1) && squared <= radius * (radius + 1) &&
                board_contains(board, at) && sprite_may_cover(board_cell(board, at))) {
                viewport_draw(viewport, canvas, at, sprite);
            }
        }
    }
}

/* Tints the open cells round the edge of the view. */
static void draw_frame(const struct board *board, const struct viewport *viewport,
                       struct canvas *canvas, enum colour paper)
{
    struct box view = viewport->cells;
    struct box inside = {view.x + 1, view.y + 1, view.width - 2, view.height - 2};
    for (int32_t i = 0; canvas->colours > 0 && i < view.width * view.height; i++) {
        struct point at = {view.x + i % view.width, view.y + i / view.width};
        if (!box_contains(inside, at) && sprite_may_cover(board_cell(board, at))) {
            viewport_tint(viewport, canvas, at, paper);
        }
    }
}

/* A boss's ring closes in on it as it enters, and spreads from it as it dies. A leak's stays. */
static int32_t ring_radius(enum moment_kind kind, int32_t step)
{
    int32_t reach = styles[kind].reach_cells;
    if (kind == MOMENT_LEAK) {
        return reach;
    }
    return step >= reach ? 0 : kind == MOMENT_BOSS_ENTRY ? reach - step : step + 1;
}

void moments_draw_rings(const struct moments *moments, const struct board *board,
                        enum animation_level level, const struct viewport *viewport,
                        struct canvas *canvas)
{
    for (int32_t kind = 0; level != ANIMATIONS_OFF && kind < MOMENT_KIND_COUNT; kind++) {
        const struct moment *moment = &moments->latest[kind];
        if (!is_showing(moment, board)) {
            continue;
        }
        int32_t step = (int32_t)((int64_t)(board->state.tick - moment->start_tick) * STEPS /
                                 (moment->end_tick - moment->start_tick));
        struct sprite sprite = {
            {(uint8_t)styles[kind].ring[0], (uint8_t)styles[kind].ring[1]},
            PEN(styles[kind].ink,
                canvas->colours >= SHADED_COLOURS ? styles[kind].paper : COLOUR_DEFAULT, PEN_BOLD),
        };
        moments_draw_ring(board, viewport, canvas, moment->at,
                          ring_radius((enum moment_kind)kind, step), sprite);
        if (kind == MOMENT_LEAK) {
            draw_frame(board, viewport, canvas, styles[kind].paper);
        } else if (kind == MOMENT_BOSS_DEATH && viewport_shows(viewport, moment->at)) {
            crowd_draw_remains(&board->content->enemies[moment->enemy_kind], moment->at,
                               step * 100 / (STEPS - 1), viewport, canvas);
        }
    }
}

static struct display_text banner_text(enum moment_kind kind, const struct moment *moment,
                                       const struct content *content)
{
    struct display_text line;
    const char *name = content->enemies[moment->enemy_kind].label.name;
    if (kind == MOMENT_LEAK && moment->enemy_count > 1) {
        text_format(line.text, sizeof line.text, "LEAK!  %d enemies got through: %d lives lost",
                    moment->enemy_count, moment->amount);
    } else if (kind == MOMENT_LEAK) {
        text_format(line.text, sizeof line.text, "LEAK!  %s got through: %d %s lost", name,
                    moment->amount, moment->amount == 1 ? "life" : "lives");
    } else if (kind == MOMENT_BOSS_ENTRY) {
        text_format(line.text, sizeof line.text, ">>>  BOSS: %s  <<<", name);
    } else if (moment->amount == 0) {
        text_format(line.text, sizeof line.text, "* * *  %s has fallen  * * *", name);
    } else {
        text_format(line.text, sizeof line.text, "* * *  %s has fallen: +$%d  * * *", name,
                    moment->amount);
    }
    return line;
}

void moments_draw_banner(const struct moments *moments, const struct board *board,
                         struct point cursor, const struct viewport *viewport,
                         struct canvas *canvas)
{
    int32_t kind = MOMENT_KIND_COUNT - 1;
    while (kind >= 0 && !is_showing(&moments->latest[kind], board)) {
        kind--;
    }
    if (kind < 0) {
        return;
    }
    const struct moment *moment = &moments->latest[kind];
    struct box banner = viewport->area;
    banner.height = viewport->is_large ? LARGE_ROWS : 1;
    if (cursor.y == viewport->cells.y ||
        moment->at.y < viewport->cells.y + BANNER_CLEARANCE_CELLS) {
        banner.y += viewport->area.height - banner.height;
    }
    struct pen pen = PEN(COLOUR_WHITE, kind == MOMENT_LEAK ? COLOUR_SCARLET : styles[kind].paper,
                         PEN_BOLD | (canvas->colours == 0 ? PEN_REVERSE : 0));
    canvas_fill(canvas, banner, ' ', pen);
    if (banner.height > 1) {
        canvas_fill(canvas, (struct box){banner.x, banner.y + 1, banner.width, 1}, '=', pen);
    }
    canvas_text_centred(canvas, banner, 0, pen,
                        banner_text((enum moment_kind)kind, moment, board->content).text);
}
