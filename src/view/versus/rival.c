#include "view/versus/rival.h"

#include "base/integer.h"
#include "base/text.h"
#include "view/game/board/crowd.h"
#include "view/game/board/scenery.h"
#include "view/game/input/keys.h"
#include "view/versus/match_view.h"
#include "view/versus/standings.h"
#include "view/widgets/page.h"

enum {
    /* Past this the link has stalled, and a guess would only mislead. */
    MAX_WALKED_TICKS = 2 * TICKS_PER_SECOND,
    USUAL_COLUMNS = 30,
    USUAL_ROWS = 20,
    STATUS_ROWS = 2,
    LINE_BYTES = 200,
};

static void look_at(const void *context, struct point at, struct scenery_cell *look)
{
    const struct match_view *view = context;
    const struct public_cell *cell = public_cell_at(view->rival, at);
    *look = (struct scenery_cell){
        .terrain = cell->terrain,
        .is_on_route = cell->is_on_route,
        .direction = cell->direction,
        .has_rubble = cell->has_rubble,
        .building = cell->level > 0 ? &view->content->buildings[cell->building_kind] : NULL,
        .level = cell->level,
        .tier = NONE,
    };
}

static void gather_enemies(const struct match_view *view, struct crowd *crowd)
{
    const struct public_board *rival = view->rival;
    bool has_fallen = view->status->scores.seats[rival->seat].fell_tick > 0;
    int32_t ticks =
        has_fallen ? 0 : int_clamp(view->status->tick - rival->tick, 0, MAX_WALKED_TICKS);
    for (int32_t i = 0; i < rival->enemy_count; i++) {
        struct public_enemy enemy = rival->enemies[i];
        if (!public_enemy_walk(rival, &enemy, ticks)) {
            continue;
        }
        bool is_unhurt = enemy.health == PUBLIC_HEALTH_STEPS - 1;
        struct enemy_look look = {
            .kind = enemy.kind,
            .hp = 2 * enemy.health + (is_unhurt ? 2 : 1),
            .max_hp = 2 * PUBLIC_HEALTH_STEPS,
            .statuses = enemy.statuses,
            .elite = enemy.is_elite,
            .shielded = enemy.is_shielded,
            .hidden = enemy.is_hidden,
            .others = enemy.count - 1,
        };
        crowd_add(crowd, &(struct shown_enemy){look, enemy.at,
                                               public_enemy_position_units(rival, &enemy), NULL});
    }
}

static void draw_board(const struct match_view *view, const struct viewport *viewport,
                       struct canvas *canvas)
{
    struct scenery scenery = {{view->rival->width, view->rival->height}, false, look_at, view};
    struct crowd crowd = crowd_new(view->content, viewport);
    gather_enemies(view, &crowd);
    struct scenery_layer layer = {0};
    scenery_draw(&layer, &scenery, viewport, canvas);
    crowd_draw(&crowd, canvas);
    scenery_light(&layer, canvas);
    scenery_layer_free(&layer);
    crowd_free(&crowd);
}

static void draw_top(const struct match_view *view, int32_t seat, struct canvas *canvas,
                     struct box bar)
{
    const struct seat_score *score = &view->status->scores.seats[seat];
    char left[LINE_BYTES];
    if (score->fell_tick > 0) {
        text_format(left, sizeof left, "WATCHING %s   fell at %s", match_view_name(view, seat),
                    display_clock(score->fell_tick).text);
    } else {
        text_format(left, sizeof left, "WATCHING %s   Lives %d   Enemies %d   Route %d",
                    match_view_name(view, seat), score->lives, score->enemies, score->route_steps);
    }
    page_draw_bar(canvas, bar, left, match_view_badge(view).text);
}

static void draw_status(const struct match_view *view, struct canvas *canvas, struct box panel)
{
    const struct client_status *status = view->status;
    int32_t y = panel.y + panel.height - STATUS_ROWS;
    int32_t pulse_ticks = view->content->rules.versus.pulse_ticks;
    int32_t left_ticks = pulse_ticks - status->tick % pulse_ticks + TICKS_PER_SECOND - 1;
    canvas_printf(canvas, panel.x, y, INK(COLOUR_SILVER), "Pulse %d in %s",
                  status->tick / pulse_ticks + 1, display_clock(left_ticks).text);
    if (status->seat == NONE) {
        canvas_text(canvas, panel.x, y + 1, INK(COLOUR_GREY), match_view_spectator_note(view).text);
        return;
    }
    const struct seat_score *own = &status->scores.seats[status->seat];
    if (own->place > 0) {
        canvas_printf(canvas, panel.x, y + 1, INK(COLOUR_CORAL), "%s came %s",
                      match_view_kind(view) == MATCH_TEAMS ? "Your team" : "You",
                      match_view_ordinal(own->place).text);
    } else if (own->fell_tick > 0) {
        canvas_text(canvas, panel.x, y + 1, INK(COLOUR_MINT), "Your team plays on");
    } else {
        canvas_printf(canvas, panel.x, y + 1, INK(own->enemies > 0 ? COLOUR_CORAL : COLOUR_GREY),
                      "%d on your board", own->enemies);
    }
}

static void draw_hints(const struct match_view *view, const struct rival_view *rival_view,
                       struct canvas *canvas, struct point at)
{
    const struct key_hint own[] = {{GAME_DROP, "back"}, {GAME_SEND, "send"}};
    const struct key_hint others[] = {{VERSUS_WATCH_NEXT, "next"},
                                      {VERSUS_SCORES, "scores"},
                                      {VERSUS_CHAT, "chat"},
                                      {VERSUS_WATCH_FRIEND, "team"}};
    bool has_team = match_view_kind(view) == MATCH_TEAMS && view->status->seat != NONE;
    const struct key_hint last[] = {
        {GAME_QUIT, "leave"},
        {rival_view->viewport.cells.x > 0 ? GAME_LEFT : GAME_RIGHT, "scroll"}};
    at.x = keymap_draw_hints(&game_keymap, view->settings, canvas, at, own,
                             match_view_is_playing(view) ? COUNT_OF(own) : 0);
    at.x = keymap_draw_hints(&versus_keymap, view->settings, canvas, at, others,
                             COUNT_OF(others) - !has_team);
    keymap_draw_hints(&game_keymap, view->settings, canvas, at, last,
                      rival_view->viewport.scrolls ? 2 : 1);
}

void rival_draw(const struct match_view *view, struct rival_view *rival_view, struct canvas *canvas)
{
    struct point size = {view->setup->map.width, view->setup->map.height};
    struct screen_layout layout = screen_layout_for(canvas, size, rival_view->zoom);
    rival_view->layout = layout;
    viewport_fit(&rival_view->viewport, layout.board, layout.has_large_cells, size,
                 rival_view->focus);
    if (view->rival->cells != NULL && view->rival->seat == rival_view->seat) {
        draw_board(view, &rival_view->viewport, canvas);
    }
    draw_top(view, rival_view->seat, canvas, layout.top_bar);
    canvas_fill(canvas, (struct box){layout.panel.x - 1, layout.panel.y, 1, layout.panel.height},
                '|', INK(COLOUR_GREY));
    int32_t rows = standings_draw_panel(view, rival_view->seat, canvas, layout.panel);
    if (rows + STATUS_ROWS <= layout.panel.height) {
        draw_status(view, canvas, layout.panel);
    }

    struct box chat = layout.bottom_bar;
    chat.height--;
    match_view_draw_chat(view, canvas, chat);
    if (layout.log.width > 0) {
        match_view_draw_chat(view, canvas, layout.log);
    }
    draw_hints(view, rival_view, canvas, (struct point){chat.x, chat.y + chat.height});
}

void rival_scroll(const struct match_view *view, struct rival_view *rival_view, int32_t direction)
{
    const struct box *cells = &rival_view->viewport.cells;
    struct point way = point_step((struct point){0, 0}, direction);
    rival_view->focus.x =
        int_clamp(cells->x + (1 + way.x) * cells->width / 2, 0, view->setup->map.width - 1);
    rival_view->focus.y =
        int_clamp(cells->y + (1 + way.y) * cells->height / 2, 0, view->setup->map.height - 1);
}

void rival_zoom(const struct match_view *view, struct rival_view *rival_view)
{
    const struct public_board *rival = view->rival;
    struct point sum = {0, 0};
    int32_t count = 0;
    for (int32_t i = 0; rival->cells != NULL && i < rival->width * rival->height; i++) {
        struct point at = {i % rival->width, i / rival->width};
        const struct public_cell *cell = &rival->cells[i];
        if (cell->level > 0 && view->content->buildings[cell->building_kind].role == ROLE_TOWER &&
            viewport_shows(&rival_view->viewport, at)) {
            sum = point_add(sum, at);
            count++;
        }
    }
    if (count > 0) {
        rival_view->focus = (struct point){sum.x / count, sum.y / count};
    }
    rival_view->zoom = screen_layout_other_zoom(&rival_view->layout);
}

struct area rival_area(const struct rival_view *rival_view)
{
    const struct box *cells = &rival_view->viewport.cells;
    if (cells->width == 0 || cells->height == 0) {
        return (struct area){0, 0, USUAL_COLUMNS, USUAL_ROWS};
    }
    return (struct area){cells->x, cells->y, cells->width, cells->height};
}
