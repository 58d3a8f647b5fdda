/* The panels beside the board, and the log and behaviour tree that share them. */
#include "base/integer.h"
#include "core/combat/enemy.h"
#include "core/combat/targeting.h"
#include "view/common/sprite.h"
#include "view/common/tree_picture.h"
#include "view/game/notes.h"
#include "view/game/panels/panels.h"
#include "view/game/party/panel.h"
#include "view/game/upcoming_waves.h"
#include "view/game/windows/reports.h"
#include "view/guide/describe.h"

enum {
    MINIMAP_ROWS = 6,
    REPORT_ROWS = 3, /* the fewest that are worth it */
    TREE_COLUMNS = 30,
    TREE_HEAD_ROWS = 4,
    WIDE_MINIMAP_ROWS = 10,
    CAMPS_SHOWN = 4,
    KINDS_SHOWN = 6,
    ROWS_BESIDE_PARTY = 12, /* of the panel; the party may take half of the rest */
    BUILD_LIST_LEAST_ROWS = 4,
};

/* The slot of the oldest boss, or of the oldest enemy with a behaviour tree; or NONE. */
static int32_t oldest_enemy(const struct board *board, bool must_be_boss)
{
    const struct pool *pool = &board->enemies.pool;
    int32_t found = NONE;
    POOL_FOR_EACH (slot, pool) {
        bool fits = must_be_boss ? enemy_kind_of(board, slot)->boss
                                 : board->enemies.records[slot].brain != NONE;
        if (fits && (found == NONE || pool->ids[slot] < pool->ids[found])) {
            found = slot;
        }
    }
    return found;
}

/* Whose tree is shown: the enemy under the cursor, else a boss, else the oldest that has one. */
static int32_t enemy_with_tree(const struct board *board, struct point cursor)
{
    int32_t slot = enemy_shown_in_cell(board, cursor);
    if (slot == NONE || board->enemies.records[slot].brain == NONE) {
        slot = oldest_enemy(board, true);
    }
    if (slot == NONE || board->enemies.records[slot].brain == NONE) {
        slot = oldest_enemy(board, false);
    }
    return slot;
}

static void pool_line(struct sheet *sheet, const char *name, int32_t active, int32_t capacity)
{
    sheet_put(sheet, INK(COLOUR_DEFAULT), "%s", name);
    sheet_right(sheet, INK(COLOUR_SKY), "%s %5s", display_amount(active).text,
                display_amount(capacity - active).text);
}

static void figure_line(struct sheet *sheet, const char *name, int32_t part, int32_t whole)
{
    sheet_put(sheet, INK(COLOUR_DEFAULT), "%s", name);
    sheet_right(sheet, INK(COLOUR_SKY), "%d/%d", part, whole);
}

/* The figures that go with OVERLAY_ENGINE. */
static void draw_engine_figures(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen->frame->board;
    int32_t shots = 0;
    int32_t awake_towers = 0;
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        shots += tower->tower.shot.state == SHOT_ACTIVE;
        awake_towers += targeting_has_enemy_near(board, tower);
    }
    int32_t regions = board->region_columns * board->region_rows;
    int32_t awake_regions = 0;
    for (int32_t i = 0; i < regions; i++) {
        awake_regions +=
            (board->regions[i].occupied[LAYER_GROUND] | board->regions[i].occupied[LAYER_AIR]) != 0;
    }
    sheet_heading(sheet, "POOLS");
    sheet_right(sheet, INK(COLOUR_GREY), "active reserve");
    pool_line(sheet, "Enemies", board->enemies.pool.active, board->enemies.pool.capacity);
    pool_line(sheet, "Brains", board->brains.pool.active, board->brains.pool.capacity);
    pool_line(sheet, "Builds", board->building_pool.active, board->building_pool.capacity);
    pool_line(sheet, "Shots", shots, board->towers.count);
    pool_line(sheet, "Timers", board->timers.count, board->timers.capacity);
    sheet_end(sheet);
    sheet_heading(sheet, "AWAKE");
    figure_line(sheet, "Regions", awake_regions, regions);
    figure_line(sheet, "Towers", awake_towers, board->towers.count);
    sheet_end(sheet);
    sheet_heading(sheet, "COST");
    sheet_put(sheet, INK(COLOUR_DEFAULT), "A tick");
    sheet_right(sheet, INK(COLOUR_SKY), "%s us",
                display_tenths(screen->frame->notes.tick_ns / 100).text);
    sheet_put(sheet, INK(COLOUR_DEFAULT), "A frame");
    sheet_right(sheet, INK(COLOUR_SKY), "%d bytes", screen->frame_bytes);
    sheet_put(sheet, INK(COLOUR_DEFAULT), "Tick");
    sheet_right(sheet, INK(COLOUR_SKY), "%d", board->state.tick);
}

/* The vertical line on the left of a panel. */
static void draw_divider(struct canvas *canvas, struct box panel)
{
    canvas_fill(canvas, (struct box){panel.x - 1, panel.y, 1, panel.height},
                canvas->utf8 ? 0x2502 : '|', INK(COLOUR_STONE));
}

/* As many as fit, and a count of the rest. */
static void draw_relics(struct sheet *sheet, const struct board *board)
{
    int32_t count = board->state.relic_count;
    if (count == 0 || sheet_rows_left(sheet) < 2) {
        return;
    }
    sheet_heading(sheet, "RELICS");
    for (int32_t i = 0; i < count; i++) {
        const struct relic *relic = &board->content->relics[board->state.relics[i]];
        const char *comma = i + 1 < count ? ", " : "";
        struct sheet trial = *sheet;
        trial.box.height = 0;
        sheet_phrase(&trial, PLAIN, "%s%s", relic->label.name, comma);
        if (i + 1 < count) {
            sheet_phrase(&trial, PLAIN, "and %d more", count - i - 1);
        }
        if (trial.row >= sheet->box.height) {
            sheet_phrase(sheet, FAINT, i > 0 ? "and %d more" : "%d held", count - i);
            break;
        }
        sheet_phrase(sheet, INK(colour_of_relic(relic)), "%s%s", relic->label.name, comma);
    }
    sheet_end(sheet);
}

/* What the details are about. */
enum details_subject {
    ABOUT_NOTHING = 1 << 0,
    ABOUT_CELL = 1 << 1,
    ABOUT_TOOL = 1 << 2,
    ABOUT_ANY = ABOUT_NOTHING | ABOUT_CELL | ABOUT_TOOL,
};

/* How fully each part of the side panel is written. */
struct panel_format {
    struct wave_preview waves;
    enum build_list_format build_list;
    enum details_format details;
    uint32_t subjects; /* those for which it is tried */
};

/*
 * From the longest to the shortest. The later waves give way to any details, and the towers' names
 * to the prose about a tool in hand. The prices go last.
 */
static const struct panel_format panel_formats[] = {
    {{3, 3, true}, BUILD_LIST_WHOLE, DETAILS_WHOLE, ABOUT_ANY},
    {{3, 2, true}, BUILD_LIST_WHOLE, DETAILS_WHOLE, ABOUT_ANY},
    {{3, 1, true}, BUILD_LIST_WHOLE, DETAILS_WHOLE, ABOUT_ANY},
    {{3, 3, true}, BUILD_LIST_ROWS, DETAILS_WHOLE, ABOUT_ANY},
    {{3, 2, true}, BUILD_LIST_ROWS, DETAILS_WHOLE, ABOUT_ANY},
    {{3, 1, true}, BUILD_LIST_ROWS, DETAILS_WHOLE, ABOUT_ANY},
    {{3, 1, false}, BUILD_LIST_ROWS, DETAILS_WHOLE, ABOUT_ANY},
    {{1, 1, false}, BUILD_LIST_ROWS, DETAILS_WHOLE, ABOUT_CELL | ABOUT_TOOL},
    {{3, 1, false}, BUILD_LIST_PAIRS, DETAILS_WHOLE, ABOUT_NOTHING | ABOUT_TOOL},
    {{1, 1, false}, BUILD_LIST_PAIRS, DETAILS_WHOLE, ABOUT_TOOL},
    {{1, 0, false}, BUILD_LIST_PAIRS, DETAILS_WHOLE, ABOUT_TOOL},
    {{1, 1, false}, BUILD_LIST_ROWS, DETAILS_FACTS, ABOUT_CELL | ABOUT_TOOL},
    {{3, 1, false}, BUILD_LIST_PAIRS, DETAILS_FACTS, ABOUT_ANY},
    {{1, 1, false}, BUILD_LIST_PAIRS, DETAILS_FACTS, ABOUT_ANY},
    {{1, 0, false}, BUILD_LIST_PAIRS, DETAILS_FACTS, ABOUT_ANY},
    {{0, 0, false}, BUILD_LIST_PAIRS, DETAILS_FACTS, ABOUT_ANY},
    {{1, 0, false}, BUILD_LIST_PAIRS, DETAILS_BRIEF, ABOUT_ANY},
    {{0, 0, false}, BUILD_LIST_PAIRS, DETAILS_BRIEF, ABOUT_ANY},
    {{0, 0, false}, BUILD_LIST_NONE, DETAILS_BRIEF, ABOUT_ANY},
};

/* A format, and the rows that its parts take. */
struct panel_plan {
    const struct panel_format *format;
    int32_t build_list_rows;
    int32_t details_rows;
    int32_t spare_rows; /* below 0 if even the shortest format is too long */
};

/* The rows that each part takes in each format. A frame measures only those that it tries, once. */
struct panel_planner {
    struct game_screen *screen;
    struct sheet blank;
    int32_t build_list_rows[BUILD_LIST_FORMAT_COUNT]; /* NONE until measured */
    int32_t details_rows[DETAILS_FORMAT_COUNT];
};

static struct panel_planner planner_for(struct game_screen *screen, const struct sheet *sheet)
{
    struct panel_planner planner = {.screen = screen, .blank = sheet_trial(sheet)};
    for (int32_t i = 0; i < BUILD_LIST_FORMAT_COUNT; i++) {
        planner.build_list_rows[i] = NONE;
    }
    for (int32_t i = 0; i < DETAILS_FORMAT_COUNT; i++) {
        planner.details_rows[i] = NONE;
    }
    return planner;
}

static int32_t measure_build_list(struct panel_planner *planner, enum build_list_format format)
{
    if (planner->build_list_rows[format] == NONE) {
        struct sheet trial = planner->blank;
        build_list_draw(planner->screen, &trial, format);
        planner->build_list_rows[format] = trial.row;
    }
    return planner->build_list_rows[format];
}

static int32_t measure_details(struct panel_planner *planner, enum details_format format)
{
    if (planner->details_rows[format] == NONE) {
        struct sheet trial = planner->blank;
        details_draw(planner->screen, &trial, format);
        planner->details_rows[format] = trial.row;
    }
    return planner->details_rows[format];
}

/* The longest format that fits in `rows`. */
static struct panel_plan plan_panel(struct panel_planner *planner, int32_t rows)
{
    enum details_subject subject = screen_shows_ghost(planner->screen)           ? ABOUT_TOOL
                                   : measure_details(planner, DETAILS_WHOLE) > 0 ? ABOUT_CELL
                                                                                 : ABOUT_NOTHING;
    struct panel_plan plan = {.spare_rows = -1};
    for (int32_t i = 0; i < COUNT_OF(panel_formats) && plan.spare_rows < 0; i++) {
        const struct panel_format *format = &panel_formats[i];
        if (format->subjects & subject) {
            struct sheet waves = planner->blank;
            upcoming_waves_draw_brief(&waves, screen_board(planner->screen), &format->waves);
            plan = (struct panel_plan){format, measure_build_list(planner, format->build_list),
                                       measure_details(planner, format->details), rows - waves.row};
            plan.spare_rows -= plan.build_list_rows + plan.details_rows;
        }
    }
    return plan;
}

/*
 * The rows of the minimap; or 0 if there is no need for one, or it would crowd out any fact, or,
 * before the first wave, the towers' names.
 */
static int32_t minimap_rows(struct panel_planner *planner, const struct sheet *sheet)
{
    struct game_screen *screen = planner->screen;
    if (!screen->viewport.scrolls || screen->layout.wide_panel.width > 0) {
        return 0;
    }
    struct sheet trial = sheet_trial(sheet);
    minimap_draw(screen, &trial, MINIMAP_ROWS);
    struct panel_plan plan = plan_panel(planner, sheet_rows_left(sheet) - trial.row);
    bool hides_names = screen_board(screen)->state.waves.number == 0 &&
                       screen->kind != GAME_WATCHED && plan.format->build_list >= BUILD_LIST_PAIRS;
    return plan.format->details != DETAILS_BRIEF && !hides_names ? trial.row : 0;
}

/* Fills the rows that nothing else needs with any medals, the last wave's report and the relics. */
static void draw_spare_rows(const struct game_screen *screen, struct sheet *sheet)
{
    level_panel_draw_medals(screen, sheet);
    if (screen->frame->history.report.wave > 0 && sheet_rows_left(sheet) >= REPORT_ROWS) {
        report_draw_brief(screen, sheet);
        sheet_end(sheet);
    }
    if (screen->layout.wide_panel.width == 0 && sheet_rows_left(sheet) >= REPORT_ROWS) {
        draw_relics(sheet, screen_board(screen));
    }
}

/* Sets a row apart from those above it, where there is seldom room for a blank one. */
static void mark_title(struct canvas *canvas, struct box row)
{
    for (int32_t x = row.x; x < row.x + row.width; x++) {
        struct glyph *glyph = canvas_at(canvas, x, row.y);
        if (glyph == NULL || glyph->pen.paper != COLOUR_DEFAULT) {
            continue;
        }
        if (canvas->colours >= SHADED_COLOURS) {
            glyph->pen.paper = COLOUR_BAR;
        } else if (glyph->character == ' ') {
            glyph->pen.style |= PEN_UNDERLINE;
        }
    }
}

/* Whether a boss's move can be explained at the cost of no details and no prices. */
static bool has_room_for_move(struct panel_planner *planner, const struct sheet *sheet,
                              int32_t boss)
{
    struct game_screen *screen = planner->screen;
    struct sheet move = sheet_trial(sheet);
    details_draw_move(&move, screen_board(screen), boss);
    if (move.row == 0 || screen->overrides.draw_panel != NULL) {
        return false;
    }
    struct sheet countdown = sheet_trial(sheet);
    upcoming_waves_draw_countdown(&countdown, screen_board(screen));
    int32_t rows = sheet_rows_left(sheet) - countdown.row;
    struct panel_plan without = plan_panel(planner, rows);
    struct panel_plan with = plan_panel(planner, rows - move.row);
    return with.spare_rows >= 0 && with.details_rows == without.details_rows &&
           with.build_list_rows >= int_min(without.build_list_rows, 1);
}

/* In one row, if any more would crowd out a fact or a price. A wide panel has it instead. */
static void draw_party(struct panel_planner *planner, struct sheet *sheet)
{
    struct game_screen *screen = planner->screen;
    int32_t rows = (sheet->box.height - ROWS_BESIDE_PARTY) / 2;
    rows += screen->kind == GAME_WATCHED ? BUILD_LIST_LEAST_ROWS : 0;
    struct sheet trial = sheet_trial(sheet);
    party_panel_draw(screen, &trial, rows);
    struct panel_plan plan = plan_panel(planner, sheet_rows_left(sheet) - trial.row - 1);
    party_panel_draw(screen, sheet, plan.format->details != DETAILS_BRIEF ? rows : 1);
}

static void draw_head(struct panel_planner *planner, struct sheet *sheet)
{
    struct game_screen *screen = planner->screen;
    const struct board *board = screen_board(screen);
    int32_t boss = oldest_enemy(board, true);
    if (boss != NONE) {
        details_draw_boss(sheet, board, boss);
        if (has_room_for_move(planner, sheet, boss)) {
            details_draw_move(sheet, board, boss);
        }
    }
    level_panel_draw_figures(screen, sheet);
    if (board->ruleset.is_coop && screen->layout.wide_panel.width == 0) {
        draw_party(planner, sheet);
    }
    if (screen->overrides.draw_panel != NULL) {
        struct box rest = {sheet->box.x, sheet->box.y + sheet->row, sheet->box.width,
                           sheet_rows_left(sheet)};
        sheet->row += screen->overrides.draw_panel(screen->overrides.context, sheet->canvas, rest);
    } else {
        upcoming_waves_draw_countdown(sheet, board);
    }
}

/* The build list stands at the foot, so that it keeps its place as the details come and go. */
void side_panel_draw(struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    struct box box = screen->layout.panel;
    draw_divider(canvas, box);
    struct sheet sheet = {.canvas = canvas, .box = box};
    if (screen->overlay == OVERLAY_ENGINE) {
        draw_engine_figures(screen, &sheet);
        return;
    }
    box.height -= notes_draw(screen, canvas, box);
    sheet.box = box;
    if (board->ruleset.goal_route_steps > 0 && screen->tower_key_count == 0) {
        level_panel_draw_figures(screen, &sheet);
        sheet_end(&sheet);
        level_panel_draw_medals(screen, &sheet);
        return;
    }
    struct panel_planner planner = planner_for(screen, &sheet);
    draw_head(&planner, &sheet);
    int32_t map_rows = minimap_rows(&planner, &sheet);
    struct panel_plan plan = plan_panel(&planner, sheet_rows_left(&sheet) - map_rows);
    int32_t first_row = sheet.row;
    upcoming_waves_draw_brief(&sheet, board, &plan.format->waves);
    screen_add_button(screen,
                      (struct box){box.x, box.y + first_row, box.width, sheet.row - first_row},
                      GAME_SCOUT);
    if (map_rows > 0) {
        minimap_draw(screen, &sheet, MINIMAP_ROWS);
    }
    sheet.row += plan.spare_rows > 0;
    if (plan.details_rows > 0) {
        struct box title = {box.x, box.y + sheet.row, box.width, 1};
        details_draw(screen, &sheet, plan.format->details);
        mark_title(canvas, title);
    } else {
        struct sheet spare = sheet;
        spare.box.height -= plan.build_list_rows + (plan.build_list_rows > 0);
        draw_spare_rows(screen, &spare);
    }
    sheet.row = box.height - plan.build_list_rows;
    build_list_draw(screen, &sheet, plan.format->build_list);
}

static void draw_tree(struct canvas *canvas, struct box box, const struct board *board,
                      int32_t slot)
{
    struct sheet sheet = {.canvas = canvas, .box = box};
    if (slot == NONE) {
        sheet_paragraph(&sheet, INK(COLOUR_GREY), "No enemy on the board does more than walk.");
        return;
    }
    const struct brain *brain = &board->brains.records[board->enemies.records[slot].brain];
    sheet.box.height = int_min(box.height, TREE_HEAD_ROWS - 1);
    details_draw_enemy(&sheet, board, slot);
    box.y += TREE_HEAD_ROWS - 1;
    box.height -= TREE_HEAD_ROWS - 1;
    tree_picture_draw(canvas, box, board->content, &board->content->trees[brain->tree],
                      brain->running_node, NONE);
}

/* With no wide panel, the tree is drawn over the half of the board that its enemy is not in. */
static void draw_tree_window(const struct game_screen *screen, struct canvas *canvas, int32_t slot)
{
    const struct board *board = screen_board(screen);
    struct box window = screen->layout.board;
    struct box view = screen->viewport.cells;
    int32_t rows = TREE_HEAD_ROWS;
    if (slot == NONE || board_enemy_at(board, slot).x < view.x + view.width / 2) {
        window.x += window.width - TREE_COLUMNS;
    }
    if (slot != NONE) {
        int32_t tree = board->brains.records[board->enemies.records[slot].brain].tree;
        rows += 1 + board->content->trees[tree].node_count;
    }
    window.width = TREE_COLUMNS;
    window.height = int_min(window.height, rows);
    canvas_window(canvas, window, INK(COLOUR_PINK), "Mind");
    draw_tree(canvas, (struct box){window.x + 1, window.y + 1, window.width - 2, window.height - 2},
              board, slot);
}

static void draw_log(const struct game_screen *screen, struct canvas *canvas)
{
    struct sheet sheet = {.canvas = canvas, .box = screen->layout.log};
    const struct log_line *in_bottom_bar = message_log_latest(&screen->log);
    for (int32_t age = 0; age < screen->log.count && sheet_rows_left(&sheet) > 0; age++) {
        const struct log_line *line = message_log_line(&screen->log, age);
        if (line != in_bottom_bar) {
            message_log_draw_line(&sheet, line);
        }
    }
}

static void draw_wide_panel(const struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    struct sheet sheet = {.canvas = canvas, .box = screen->layout.wide_panel};
    if (screen->viewport.scrolls) {
        minimap_draw(screen, &sheet, WIDE_MINIMAP_ROWS);
        sheet_end(&sheet);
    }
    sheet_paragraph(&sheet, BOLD(COLOUR_SKY), display_run(board->setup, board->content).text);
    if (board->ruleset.is_coop) {
        party_panel_draw(screen, &sheet, board_party_size(board));
        sheet_end(&sheet);
    }
    sheet_put(&sheet, BOLD(COLOUR_GOLD), "TOWERS");
    sheet_right(&sheet, INK(COLOUR_GREY), "damage");
    report_draw_totals(&sheet, board, KINDS_SHOWN);
    sheet_end(&sheet);
    details_draw_camps(&sheet, board, CAMPS_SHOWN);
    draw_relics(&sheet, board);
}

void extra_panels_draw(const struct game_screen *screen, struct canvas *canvas)
{
    struct box wide = screen->layout.wide_panel;
    int32_t tree_enemy =
        screen->shows_tree ? enemy_with_tree(screen_board(screen), screen->cursor.at) : NONE;
    if (screen->layout.log.width > 0) {
        draw_log(screen, canvas);
    }
    if (wide.width == 0) {
        if (screen->shows_tree) {
            draw_tree_window(screen, canvas, tree_enemy);
        }
        return;
    }
    draw_divider(canvas, wide);
    if (screen->shows_tree) {
        draw_tree(canvas, wide, screen_board(screen), tree_enemy);
    } else {
        draw_wide_panel(screen, canvas);
    }
}
