/* The first tab: the level's words, mode and purse, beside its map. */
#include <inttypes.h>

#include "base/text.h"
#include "core/build/routes.h"
#include "view/common/display_text.h"
#include "view/common/map_thumbnail.h"
#include "view/level_editor/tabs.h"

enum {
    FORM_COLUMNS = 40,
    MAX_START_AMOUNT = 999999,
    GOLD_STEP = 10,
};

enum level_row {
    ROW_TITLE,
    ROW_ABOUT,
    ROW_MAP,
};

/* Those that a level can have come first. */
static int32_t count_level_modes(void)
{
    int32_t count = 0;

    while (count < MODE_COUNT && (mode_kinds[count].ruleset.goals & GOAL_CLEAR_WAVES) != 0) {
        count++;
    }
    return count;
}

static void set_rows(struct level_editor *editor)
{
    static const char *const draft_names[] = {"none", "as usual", "as in the file"};
    static const char *const material = "Materials pay for walls, camps and the better towers.";
    struct level_design *design = &editor->design;
    struct setup *choices = &design->choices;
    int32_t *purse = editor->purse.amounts;

    editor->purse = ruleset_resolve(choices, editor->content).start;
    const struct form_row rows[] = {
        [ROW_TITLE] = {"Title", "What the lists of levels call it.", FORM_BUTTON(design->title)},
        [ROW_ABOUT] = {"About", "One line for lists and the briefing.",
                       FORM_BUTTON(design->about[0] != '\0' ? design->about : "(nothing yet)")},
        [ROW_MAP] = {"Map", "Enter opens the map in the lab; leave the lab to come back here.",
                     FORM_BUTTON("draw it...")},
        {"Mode",
         "In the tile hunter enemies keep to the road, so the map needs one from each spawn.",
         FORM_CHOICE(choices->mode, count_level_modes(), mode_kinds[choices->mode].title)},
        {"Difficulty", "It changes the usual purse and the usual health of enemies.",
         FORM_CHOICE(choices->difficulty, DIFFICULTY_COUNT, difficulty_names[choices->difficulty])},
        {"Lives", "Type a number, or step it with Left and Right.",
         FORM_AMOUNT(purse[LIVES], 1, MAX_START_AMOUNT, 1, NULL)},
        {"Gold", "What the player starts with. Kills and cleared waves bring more.",
         FORM_AMOUNT(purse[GOLD], 0, MAX_START_AMOUNT, GOLD_STEP, NULL)},
        {"Wood", material, FORM_AMOUNT(purse[WOOD], 0, MAX_START_AMOUNT, 1, NULL)},
        {"Stone", material, FORM_AMOUNT(purse[STONE], 0, MAX_START_AMOUNT, 1, NULL)},
        {"Crystal", material, FORM_AMOUNT(purse[CRYSTAL], 0, MAX_START_AMOUNT, 1, NULL)},
        {"Waves come", "By the clock, as in an ordinary game; or only when the player calls each.",
         FORM_SWITCH(design->has_countdown, "when called", "by the clock")},
        {"Drafts",
         design->drafts == DESIGN_LISTED_DRAFTS
             ? "The file lists its drafts. They are kept, and can be changed only there."
             : "Whether Blocks, tiles, relics and towers are offered between waves.",
         .dimmed = design->drafts == DESIGN_LISTED_DRAFTS,
         FORM_CHOICE(design->drafts, DESIGN_LISTED_DRAFTS, draft_names[design->drafts])},
        {"Seed", "It decides drafts, and any map or waves that the level does not give.",
         FORM_DIGITS(choices->seed)},
    };
    form_set_rows(&editor->level_form, rows, COUNT_OF(rows));
}

static enum editor_request press(struct level_editor *editor, struct tab_key key)
{
    static const enum editor_request buttons[] = {
        [ROW_TITLE] = REQUEST_TITLE, [ROW_ABOUT] = REQUEST_ABOUT, [ROW_MAP] = REQUEST_MAP};

    set_rows(editor);
    struct purse before = editor->purse;
    enum form_outcome outcome = form_press(&editor->level_form, editor->settings, key.key);
    int32_t row = form_selected(&editor->level_form);

    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        if (editor->purse.amounts[i] != before.amounts[i]) {
            editor->design.choices.start.amounts[i] = editor->purse.amounts[i];
        }
    }
    return outcome == FORM_CHANGED                               ? REQUEST_CHECK
           : outcome == FORM_CLOSED                              ? REQUEST_LEAVE
           : outcome == FORM_ACCEPTED && row < COUNT_OF(buttons) ? buttons[row]
                                                                 : REQUEST_NOTHING;
}

static void draw_cell(struct canvas *canvas, struct point corner, struct point at,
                      struct sprite sprite)
{
    sprite_draw(canvas, corner.x + CELL_COLUMNS * at.x, corner.y + at.y, sprite);
}

/* As the game first shows it, with its routes. */
static void draw_board(const struct board *board, struct canvas *canvas, struct point corner)
{
    for (struct point at = {0, 0}; at.y < board->grid.height; at.y++) {
        for (at.x = 0; at.x < board->grid.width; at.x++) {
            const struct building *building = board_building_at(board, at);
            draw_cell(canvas, corner, at,
                      sprite_of_terrain(canvas, board_cell(board, at)->terrain, at));
            if (building != NULL) {
                draw_cell(canvas, corner, at,
                          sprite_of_building(&board->content->buildings[building->kind],
                                             building->tier + 1));
            }
        }
    }
    for (int32_t i = 0; i < board->route_count; i++) {
        struct point at = board->routes[i].spawn;
        for (int32_t step = 0; step < board->routes[i].length_steps; step++) {
            int32_t direction =
                field_direction(&board->field, &board->grid, grid_index(&board->grid, at));
            if (step > 0) {
                draw_cell(canvas, corner, at, sprite_of_route(canvas, direction));
            }
            at = point_step(at, direction);
        }
    }
}

/* A map that is too large for the game's own cells is drawn in miniature. */
static void draw_map(const struct level_editor *editor, struct canvas *canvas, struct box box)
{
    const struct board *board = editor->board;
    const struct map *map = editor->map;
    struct box room = {box.x, box.y, box.width, box.height - 1};
    struct display_text caption;

    text_format(caption.text, sizeof caption.text,
                board != NULL ? "%" PRId32 " x %" PRId32 ", a route of %" PRId32 " steps"
                              : "%" PRId32 " x %" PRId32,
                map->width, map->height, board != NULL ? routes_shortest_steps(board) : 0);
    if (board != NULL && CELL_COLUMNS * map->width <= room.width && map->height <= room.height) {
        room = box_centred(room, CELL_COLUMNS * map->width, map->height);
        draw_board(board, canvas, (struct point){room.x, room.y});
    } else if (map->letters != NULL) {
        map_thumbnail_draw(map, canvas, room);
    }
    canvas_text_centred(canvas, box, room.y + room.height - box.y, FAINT, caption.text);
}

static const char *draw(struct level_editor *editor, struct canvas *canvas, struct box box)
{
    struct form *form = &editor->level_form;

    draw_map(
        editor, canvas,
        (struct box){box.x + FORM_COLUMNS + 1, box.y, box.width - FORM_COLUMNS - 1, box.height});
    set_rows(editor);
    form_draw_rows(form, canvas, (struct box){box.x, box.y, FORM_COLUMNS, box.height});
    return form->rows[form_selected(form)].help;
}

const struct tab_class level_tab = {
    .title = "Level", .choose_hint = "change", .press = press, .draw = draw};
