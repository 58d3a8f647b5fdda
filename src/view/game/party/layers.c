#include "view/game/party/layers.h"

#include "base/integer.h"
#include "core/coop/captains.h"
#include "view/common/seat_colour.h"
#include "view/game/party/alerts.h"

enum {
    LABEL_COLUMNS = 10,
    RING_CELLS = 4,
    RING_STEP_TICKS = 4,
};

static bool is_open(const struct board *board, struct point at)
{
    return board_contains(board, at) && sprite_may_cover(board_cell(board, at)) &&
           board_cell(board, at)->terrain != TERRAIN_WATER;
}

/* It is drawn round the goal and not the captain, so that a walk does not repaint it each step. */
static void draw_reach(const struct game_screen *screen, struct canvas *canvas, struct point centre)
{
    const struct board *board = screen_board(screen);
    int32_t tenths = board->content->rules.coop.captain.reach_tenths;
    int32_t reach = tenths / TENTHS_PER_CELL;
    for (int32_t y = -reach; y <= reach; y++) {
        for (int32_t x = -reach; x <= reach; x++) {
            struct point at = point_add(centre, (struct point){x, y});
            if (!within_tenths(centre, at, tenths) || !is_open(board, at) ||
                board->on_route[grid_index(&board->grid, at)] != 0) {
                continue;
            }
            if (canvas->colours >= SHADED_COLOURS) {
                viewport_tint(&screen->viewport, canvas, at, COLOUR_DARK_CYAN);
            } else {
                viewport_draw(&screen->viewport, canvas, at,
                              (struct sprite){{',', ' '}, INK(COLOUR_CYAN)});
            }
        }
    }
}

void party_draw_ground(const struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    const struct captain *captain = &board_member(board, screen->seat)->captain;
    if (!board->ruleset.is_coop || captain->is_down) {
        return;
    }
    struct captain_route route = {.from = captain->at};
    if (!point_equal(captain->at, captain->goal)) {
        route = captain_find_route(board, screen->seat, captain->goal);
    }
    struct point end = route.from;
    for (int32_t i = 0; i < route.length_steps; i++) {
        end = point_step(end, route.directions[i]);
    }
    draw_reach(screen, canvas, end);
    struct point at = route.from;
    for (int32_t i = 0; i < route.length_steps; i++) {
        at = point_step(at, route.directions[i]);
        struct sprite step = {{canvas->utf8 ? 0x2022 : '+', ' '}, BOLD(COLOUR_WHITE)};
        struct sprite goal = {{'(', ')'}, BOLD(COLOUR_WHITE)};
        if (is_open(board, at)) {
            viewport_draw(&screen->viewport, canvas, at, point_equal(at, end) ? goal : step);
        }
    }
}

static bool is_bare(const struct board *board, struct point at)
{
    return board_contains(board, at) && sprite_may_cover(board_cell(board, at)) &&
           enemies_in_cell(board, at) == 0;
}

/* A bracket, and then the seat's number, or the letter of whatever is in the cell. */
static void draw_cursor(const struct game_screen *screen, struct canvas *canvas, int32_t seat,
                        struct point at)
{
    const struct viewport *viewport = &screen->viewport;
    const struct glyph *under = viewport_glyphs(viewport, canvas, at);
    if (under == NULL) {
        return;
    }
    struct box box = viewport_box(viewport, at);
    struct point last = {box.x + box.width - 1, box.y};
    struct sprite sprite = sprite_of_friends_cursor(seat);
    struct pen pen = sprite.pen;
    if (!is_bare(screen_board(screen), at)) {
        sprite.pen.paper = COLOUR_BLACK;
        sprite.characters[1] = viewport->is_large ? ']' : under->character;
        pen = viewport->is_large ? sprite.pen : under->pen;
    }
    viewport_write(viewport, canvas, (struct point){box.x, box.y}, sprite.characters, 1,
                   sprite.pen);
    viewport_write(viewport, canvas, last, sprite.characters + 1, 1, pen);
}

static void draw_captain(const struct game_screen *screen, struct canvas *canvas, int32_t seat)
{
    const struct viewport *viewport = &screen->viewport;
    struct point at = board_member(screen_board(screen), seat)->captain.at;
    struct captain_look look = screen_captain_look(screen, seat);
    if (!viewport->is_large) {
        viewport_draw(viewport, canvas, at, sprite_of_captain(&look));
    } else if (viewport_shows(viewport, at)) {
        struct large_sprite sprite = large_sprite_of_captain(&look);
        viewport_draw_large(viewport, canvas, at, &sprite);
    }
}

/* The place for a few words on the row above a cell, or on the row below it. */
static struct box label_box(const struct viewport *viewport, const struct canvas *canvas,
                            struct point at, const char *text, bool is_below)
{
    struct box cell = viewport_box(viewport, at);
    struct box area = viewport->area;
    int32_t width = int_min(canvas_measure(canvas, text), LABEL_COLUMNS);
    int32_t x = int_clamp(cell.x + (cell.width - width) / 2, area.x, area.x + area.width - width);
    return (struct box){x, is_below ? cell.y + cell.height : cell.y - 1, width, 1};
}

/* Above the cell, except at the top of the view. */
static void draw_label(const struct viewport *viewport, struct canvas *canvas, struct point at,
                       struct pen pen, const char *text)
{
    bool is_below = viewport_box(viewport, at).y <= viewport->area.y;
    struct box box = label_box(viewport, canvas, at, text, is_below);
    canvas_text_cut(canvas, box.x, box.y, box.width, pen, text);
}

/* Writes only where that is on the board and hides no building. */
static bool write_clear_of_buildings(const struct game_screen *screen, struct canvas *canvas,
                                     struct box row, struct pen pen, const char *text)
{
    for (struct point place = {row.x, row.y}; place.x < row.x + row.width; place.x++) {
        struct point at;
        if (!viewport_cell_at(&screen->viewport, place, &at) ||
            board_building_at(screen_board(screen), at) != NULL) {
            return false;
        }
    }
    canvas_text_cut(canvas, row.x, row.y, row.width, pen, text);
    return true;
}

/* A ring closes in on the cell, and leaves it lit, with arrows and a name where there is room. */
static void draw_pointing(const struct game_screen *screen, enum animation_level level,
                          struct canvas *canvas, const struct alert *alert)
{
    const struct viewport *viewport = &screen->viewport;
    enum colour ink = seat_colour(alert->seat).ink;
    struct pen pen = PEN(ink, COLOUR_BLACK, PEN_BOLD);
    int32_t radius = RING_CELLS - (screen->tick - alert->start_tick) / RING_STEP_TICKS;
    if (level != ANIMATIONS_OFF && radius > 1) {
        moments_draw_ring(screen_board(screen), viewport, canvas, alert->at, radius,
                          (struct sprite){{'*', ' '}, BOLD(ink)});
    }
    viewport_set_pen(viewport, canvas, alert->at, sprite_of_pointing(alert->seat).pen);
    struct box cell = viewport_box(viewport, alert->at);
    write_clear_of_buildings(screen, canvas, (struct box){cell.x - 2, cell.y, 2, 1}, pen, "=>");
    write_clear_of_buildings(screen, canvas, (struct box){cell.x + cell.width, cell.y, 2, 1}, pen,
                             "<=");
    struct display_text name = screen_seat_name(screen, alert->seat);
    struct box above = label_box(viewport, canvas, alert->at, name.text, false);
    struct box below = label_box(viewport, canvas, alert->at, name.text, true);
    if (!write_clear_of_buildings(screen, canvas, above, pen, name.text)) {
        write_clear_of_buildings(screen, canvas, below, pen, name.text);
    }
}

static void draw_alert(const struct game_screen *screen, enum animation_level level,
                       struct canvas *canvas, const struct alert *alert)
{
    const struct viewport *viewport = &screen->viewport;
    if (alert->kind == ALERT_POINTED) {
        draw_pointing(screen, level, canvas, alert);
    } else if (alert->kind == ALERT_DOWN) {
        draw_label(viewport, canvas, alert->at, alert_sprite(screen, alert).pen, "HELP");
    } else {
        struct display_text time;
        text_format(time.text, sizeof time.text, "%ds", alert->seconds_left);
        draw_label(viewport, canvas, alert->at, PEN(COLOUR_GOLD, COLOUR_BLACK, PEN_BOLD),
                   time.text);
        struct large_sprite large = large_sprite_of_chest();
        if (viewport->is_large) {
            viewport_draw_large(viewport, canvas, alert->at, &large);
        } else {
            viewport_draw(viewport, canvas, alert->at, sprite_of_chest());
        }
    }
}

/*
 * The sprite of something out of view, at the nearest edge, with an arrow towards it. It keeps off
 * the first and last rows, which banners cover.
 */
static void draw_at_edge(const struct viewport *viewport, struct canvas *canvas, struct point at,
                         struct sprite sprite)
{
    enum {
        COLUMNS = CELL_COLUMNS + 1
    };
    struct box view = viewport->cells;
    struct box area = viewport->area;
    struct box cell = viewport_box(viewport, at);
    struct point place = {int_clamp(cell.x, area.x, area.x + area.width - COLUMNS),
                          int_clamp(cell.y, area.y + 1, area.y + area.height - 2)};
    uint32_t arrow = at.x >= view.x + view.width ? '>' : at.y < view.y ? '^' : 'v';
    uint32_t left[COLUMNS] = {'<', sprite.characters[0], sprite.characters[1]};
    uint32_t other[COLUMNS] = {sprite.characters[0], sprite.characters[1], arrow};
    viewport_write(viewport, canvas, place, at.x < view.x ? left : other, COLUMNS, sprite.pen);
}

/* Friends first, so that the seat's own captain is on top unless one lies in the same cell. */
static void draw_captains(const struct game_screen *screen, struct canvas *canvas, bool are_down)
{
    const struct board *board = screen_board(screen);
    for (int32_t i = 1; i <= board_party_size(board); i++) {
        int32_t seat = (screen->seat + i) % board_party_size(board);
        if (board_member(board, seat)->captain.is_down == are_down) {
            draw_captain(screen, canvas, seat);
        }
    }
}

void party_draw_figures(const struct game_screen *screen, enum animation_level level,
                        struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    const struct viewport *viewport = &screen->viewport;
    const struct client_status *status = screen->overrides.status;
    if (!board->ruleset.is_coop) {
        return;
    }
    for (int32_t seat = 0; status != NULL && seat < board_party_size(board); seat++) {
        if (status->cursors[seat].is_shown) {
            draw_cursor(screen, canvas, seat, status->cursors[seat].at);
        }
    }
    struct point own = board_member(board, screen->seat)->captain.at;
    if (!viewport_shows(viewport, own)) {
        struct captain_look look = screen_captain_look(screen, screen->seat);
        draw_at_edge(viewport, canvas, own, sprite_of_captain(&look));
    }
    struct alert_list alerts = alerts_of(screen);
    for (int32_t i = alerts.count - 1; i >= 0; i--) {
        const struct alert *alert = &alerts.items[i];
        if (viewport_shows(viewport, alert->at)) {
            draw_alert(screen, level, canvas, alert);
        } else {
            draw_at_edge(viewport, canvas, alert->at, alert_sprite(screen, alert));
        }
    }
    draw_captains(screen, canvas, false);
    draw_captains(screen, canvas, true);
}
