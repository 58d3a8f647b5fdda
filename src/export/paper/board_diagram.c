#include "export/paper/board_diagram.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "core/combat/enemy.h"
#include "export/paper/diagram.h"
#include "view/common/display_text.h"
#include "view/common/seat_colour.h"
#include "view/common/sprite.h"

enum {
    LEAST_WIDTH = 640,
    GAP = 14,
    TINT_WHITE_PCT = 45,
    HEALTH_BAR_WIDTH = 44,
};

struct board_drawing {
    const struct board *board;
    struct map_svg svg;
    int32_t building_counts[MAX_BUILDING_KINDS];
    int32_t enemy_counts[MAX_ENEMY_KINDS];
};

/* Draws one layer of one cell, which is `at` on the board and `place` on the drawing. */
typedef void board_layer(struct board_drawing *drawing, struct point at, struct point place);

/* The least box that holds all the land, with a cell of sea around it where there is one. */
static struct box land_box(const struct board *board)
{
    struct point low = {board->grid.width, board->grid.height};
    struct point high = {0, 0};
    for (struct point at = {0, 0}; at.y < board->grid.height; at.y++) {
        for (at.x = 0; at.x < board->grid.width; at.x++) {
            if (board_cell(board, at)->terrain != TERRAIN_WATER) {
                low = (struct point){int_min(low.x, at.x), int_min(low.y, at.y)};
                high = (struct point){int_max(high.x, at.x), int_max(high.y, at.y)};
            }
        }
    }
    low = (struct point){int_max(low.x - 1, 0), int_max(low.y - 1, 0)};
    return (struct box){low.x, low.y, int_min(high.x + 2, board->grid.width) - low.x,
                        int_min(high.y + 2, board->grid.height) - low.y};
}

static struct map terrain_map(const struct board *board, struct box box)
{
    struct map map = map_new(box.width, box.height, MAP_WATER);
    for (struct point at = {0, 0}; at.y < box.height; at.y++) {
        for (at.x = 0; at.x < box.width; at.x++) {
            struct point on_board = {box.x + at.x, box.y + at.y};
            map_set(&map, at, terrain_letter(board_cell(board, on_board)->terrain));
        }
    }
    return map;
}

static struct point place_of(const struct board_drawing *drawing, struct point at)
{
    return (struct point){at.x - drawing->svg.first.x, at.y - drawing->svg.first.y};
}

/* The game's colour, made pale enough for black letters. */
static uint32_t tint_of(enum colour colour)
{
    uint32_t rgb = colour_look(colour, false).rgb;
    uint32_t tint = 0;
    for (int32_t shift = 0; shift < 24; shift += 8) {
        uint32_t channel = rgb >> shift & UINT8_MAX;
        tint |= (channel + (UINT8_MAX - channel) * TINT_WHITE_PCT / 100) << shift;
    }
    return tint;
}

static struct piece building_piece(const struct building_kind *kind)
{
    static const enum symbol symbols[ROLE_COUNT] = {
        [ROLE_TOWER] = SYMBOL_TOWER, [ROLE_WALL] = SYMBOL_MASONRY, [ROLE_PLATFORM] = SYMBOL_WORKS,
        [ROLE_WORKS] = SYMBOL_WORKS, [ROLE_TRAP] = SYMBOL_TRAP,    [ROLE_CAMP] = SYMBOL_WORKS};
    struct piece piece = {symbols[kind->role], "", tint_of(colour_of_hue(kind->look.colour))};
    text_copy(piece.letters, sizeof piece.letters, kind->role == ROLE_WALL ? "" : kind->look.glyph);
    return piece;
}

static struct piece enemy_piece(const struct enemy_kind *kind)
{
    struct piece piece = {kind->boss     ? SYMBOL_BOSS
                          : kind->flying ? SYMBOL_FLYER
                                         : SYMBOL_ENEMY,
                          "", 0};
    text_copy(piece.letters, sizeof piece.letters, kind->look.glyph);
    return piece;
}

/* NONE off the routes, and at the base. */
static int32_t route_direction(const struct board *board, struct point at)
{
    int32_t index = grid_index(&board->grid, at);
    return board->on_route[index] != 0 && index != board->base
               ? field_direction(&board->field, &board->grid, index)
               : NONE;
}

static void draw_routes(struct board_drawing *drawing)
{
    const struct board *board = drawing->board;
    struct buffer path = {0};
    for (int32_t index = 0; index < board->grid.cell_count; index++) {
        struct point at = grid_point(&board->grid, index);
        int32_t direction = route_direction(board, at);
        if (direction != NONE) {
            map_svg_path_add(&path, place_of(drawing, at),
                             place_of(drawing, point_step(at, direction)));
        }
    }
    map_svg_path(&drawing->svg, SYMBOL_ROUTE, &path);
}

static void draw_shots(struct board_drawing *drawing)
{
    const struct board *board = drawing->board;
    struct buffer path = {0};
    for (int32_t index = 0; index < board->grid.cell_count; index++) {
        const struct building *building = board_building_at(board, grid_point(&board->grid, index));
        if (building != NULL && board_kind_of(board, building)->role == ROLE_TOWER &&
            building->tower.shot.state == SHOT_ACTIVE) {
            map_svg_path_add(&path, place_of(drawing, building->at),
                             place_of(drawing, building->tower.shot.aim));
        }
    }
    map_svg_path(&drawing->svg, SYMBOL_SHOT, &path);
}

static void draw_ground(struct board_drawing *drawing, struct point at, struct point place)
{
    const struct board *board = drawing->board;
    const struct building *building = board_building_at(board, at);
    int32_t direction = route_direction(board, at);
    if (board_cell(board, at)->rubble_until_id != 0) {
        map_svg_symbol(&drawing->svg, SYMBOL_RUBBLE, place);
    } else if (building != NULL && board_kind_of(board, building)->role == ROLE_WALL) {
        map_svg_symbol(&drawing->svg, SYMBOL_MASONRY, place);
    } else if (direction != NONE && (at.x + at.y) % 2 == 0) {
        map_svg_arrow(&drawing->svg, SYMBOL_POINTER, place,
                      point_step((struct point){0, 0}, direction));
    }
}

/* A building that can be upgraded has a dot for each level, or a star for a specialisation. */
static void draw_building(struct board_drawing *drawing, struct point at, struct point place)
{
    static const char *const levels[MAX_LEVELS] = {"\u25CF", "\u25CF\u25CF", "\u25CF\u25CF\u25CF"};
    const struct board *board = drawing->board;
    const struct building *building = board_building_at(board, at);
    enum terrain terrain = board_cell(board, at)->terrain;
    if (terrain == TERRAIN_SPAWN || terrain == TERRAIN_BASE) {
        enum symbol symbol = terrain == TERRAIN_SPAWN ? SYMBOL_START : SYMBOL_GOAL;
        map_svg_piece(&drawing->svg, &(struct piece){symbol, {terrain_letter(terrain)}, 0}, place,
                      "");
    }
    if (building == NULL) {
        return;
    }
    const struct building_kind *kind = board_kind_of(board, building);
    struct piece piece = building_piece(kind);
    if (board->ruleset.is_coop) {
        piece.tint = tint_of(seat_colour(building->owner).ink);
    }
    drawing->building_counts[building->kind]++;
    if (kind->role != ROLE_WALL) {
        map_svg_piece(&drawing->svg, &piece, place,
                      building->tier >= kind->level_count ? "\u2605"
                      : kind->level_count > 1             ? levels[building->tier]
                                                          : "");
    }
    if (kind->role == ROLE_CAMP && !point_equal(building->camp.worker.at, at)) {
        map_svg_symbol(&drawing->svg, SYMBOL_WORKER, place_of(drawing, building->camp.worker.at));
    }
}

/* One enemy stands for all in its cell, as on the screen, under a bar if it is hurt. */
static void draw_enemy(struct board_drawing *drawing, struct point at, struct point place)
{
    const struct board *board = drawing->board;
    int32_t slot = enemy_shown_in_cell(board, at);
    if (slot == NONE) {
        return;
    }
    const struct enemy *enemy = &board->enemies.records[slot];
    struct piece piece = enemy_piece(enemy_kind_of(board, slot));
    struct display_text others = {""};
    if (enemies_in_cell(board, at) > 1) {
        text_format(others.text, sizeof others.text, "+%s",
                    display_amount(enemies_in_cell(board, at) - 1).text);
    }
    map_svg_piece(&drawing->svg, &piece, place, others.text);
    if (enemy->hp < enemy->max_hp) {
        struct box bar = {place.x * SYMBOL_SIDE + (SYMBOL_SIDE - HEALTH_BAR_WIDTH) / 2,
                          place.y * SYMBOL_SIDE, HEALTH_BAR_WIDTH, 7};
        svg_rect(drawing->svg.out, bar, "fill='#fff' stroke='#1c1c1c' stroke-width='1.5'");
        bar.width = (int32_t)((int64_t)bar.width * int_max(enemy->hp, 0) / enemy->max_hp);
        svg_rect(drawing->svg.out, bar, "fill='#1c1c1c'");
    }
}

static struct piece captain_piece(int32_t seat)
{
    return (struct piece){SYMBOL_WORKS, {'P', (char)('1' + seat)}, tint_of(seat_colour(seat).ink)};
}

static struct piece chest_piece(void)
{
    return (struct piece){SYMBOL_WORKS, "$!", tint_of(COLOUR_GOLD)};
}

static void draw_party(struct board_drawing *drawing)
{
    const struct board *board = drawing->board;
    const struct party *party = &board->state.party;
    for (int32_t i = 0; i < party->chest_count; i++) {
        struct piece piece = chest_piece();
        map_svg_piece(&drawing->svg, &piece, place_of(drawing, party->chests[i].at), "");
    }
    for (int32_t seat = 0; board->ruleset.is_coop && seat < board_party_size(board); seat++) {
        const struct captain *captain = &party->members[seat].captain;
        struct piece piece = captain_piece(seat);
        map_svg_piece(&drawing->svg, &piece, place_of(drawing, captain->at),
                      captain->is_down ? "down" : "");
    }
}

static void add_party_keys(struct diagram *diagram, const struct board *board,
                           const struct roster *roster)
{
    for (int32_t seat = 0; board->ruleset.is_coop && seat < board_party_size(board); seat++) {
        const char *name = roster->names[seat];
        diagram_add_key(diagram, captain_piece(seat), name[0] != '\0' ? name : "captain");
    }
    if (board->state.party.chest_count > 0) {
        diagram_add_key(diagram, chest_piece(), "chest");
    }
}

static void draw_layer(struct board_drawing *drawing, board_layer *draw)
{
    const struct map_svg *svg = &drawing->svg;
    for (struct point place = {0, 0}; place.y < svg->map->height; place.y++) {
        for (place.x = 0; place.x < svg->map->width; place.x++) {
            draw(drawing, point_add(place, svg->first), place);
        }
    }
}

static void add_counted_key(struct diagram *diagram, struct piece piece, const struct label *label,
                            int32_t count)
{
    char name[DIAGRAM_KEY_NAME_BYTES];
    text_format(name, sizeof name, "%s \u00D7%" PRId32, label->name, count);
    diagram_add_key(diagram, piece, name);
}

static void add_keys(struct diagram *diagram, struct board_drawing *drawing)
{
    static const struct {
        struct piece piece;
        const char *name;
    } renamed[] = {{{SYMBOL_START, "S", 0}, "spawn"},
                   {{SYMBOL_GOAL, "B", 0}, "base"},
                   {{SYMBOL_WALL, "", 0}, "rock"}};
    const struct board *board = drawing->board;
    for (int32_t kind = 0; kind < MAX_BUILDING_KINDS; kind++) {
        if (drawing->building_counts[kind] > 0) {
            const struct building_kind *building = &board->content->buildings[kind];
            struct piece piece = building_piece(building);
            piece.tint = board->ruleset.is_coop ? tint_of(COLOUR_WHITE) : piece.tint;
            add_counted_key(diagram, piece, &building->label, drawing->building_counts[kind]);
        }
    }
    POOL_FOR_EACH (slot, &board->enemies.pool) {
        drawing->enemy_counts[board->enemies.records[slot].kind]++;
    }
    for (int32_t kind = 0; kind < MAX_ENEMY_KINDS; kind++) {
        if (drawing->enemy_counts[kind] > 0) {
            const struct enemy_kind *enemy = &board->content->enemies[kind];
            add_counted_key(diagram, enemy_piece(enemy), &enemy->label,
                            drawing->enemy_counts[kind]);
        }
    }
    for (int32_t index = 0; index < COUNT_OF(renamed); index++) {
        if ((drawing->svg.symbols & symbol_bit(renamed[index].piece.symbol)) != 0) {
            diagram_add_key(diagram, renamed[index].piece, renamed[index].name);
        }
    }
    diagram_add_map(diagram, &drawing->svg);
}

static void describe(const struct board *board, int32_t seat, struct buffer *note)
{
    const struct board_state *state = &board->state;
    buffer_printf(
        note, "tick %" PRId32 " (%s)" DIAGRAM_DOT "wave %" PRId32 DIAGRAM_DOT "%s" DIAGRAM_DOT "%s",
        state->tick, display_clock(state->tick).text, state->waves.number,
        display_resource(LIVES, board_lives(board)).text,
        display_resource(GOLD, board_purse(board, seat)->amounts[GOLD]).text);
    if (state->outcome != OUTCOME_PLAYING) {
        buffer_printf(note, DIAGRAM_DOT "%s", outcome_names[state->outcome]);
    }
}

void board_diagram_write(const struct board *board, int32_t seat, const struct roster *roster,
                         const char *title, struct buffer *out)
{
    struct box land = land_box(board);
    struct map map = terrain_map(board, land);
    struct diagram diagram = {0};
    struct board_drawing drawing = {.board = board, .svg = map_svg_detailed(&map, &diagram.body)};
    drawing.svg.first = (struct point){land.x, land.y};
    struct box box = {DIAGRAM_MARGIN, 0, int_max(map_svg_size(&drawing.svg).x, LEAST_WIDTH), 0};
    struct buffer note = {0};
    describe(board, seat, &note);
    box.y = diagram_heading(&diagram, box.width, title, buffer_text(&note));

    map_svg_begin(&drawing.svg, (struct point){box.x, box.y});
    draw_routes(&drawing);
    draw_layer(&drawing, draw_ground);
    draw_shots(&drawing);
    draw_layer(&drawing, draw_building);
    draw_layer(&drawing, draw_enemy);
    draw_party(&drawing);
    map_svg_end(&drawing.svg);

    box.y += map_svg_size(&drawing.svg).y + GAP;
    add_party_keys(&diagram, board, roster);
    add_keys(&diagram, &drawing);
    box.y += diagram_legend(&diagram, box, false);
    box.y += svg_paragraph(&diagram.body, FONT_NOTE, box,
                           "Dots are levels, and a star is a specialisation. A bar is an enemy's "
                           "health, and +2 means two more in its cell.");
    if (board->ruleset.is_coop) {
        box.y += svg_paragraph(
            &diagram.body, FONT_NOTE, box,
            "P1 is the first player's captain. A building has the colour of its owner's.");
    }
    diagram_finish(&diagram, (struct point){box.width + 2 * DIAGRAM_MARGIN, box.y + GAP}, NULL,
                   title, out);
    buffer_free(&note);
    map_free(&map);
}
