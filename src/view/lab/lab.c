#include "view/lab/lab.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/memory.h"
#include "view/lab/exhibit_view.h"
#include "view/lab/exhibits.h"
#include "view/lab/keys.h"

enum {
    /* At the initial speed, a search covers the whole map in about this long. */
    CROSSING_SECONDS = 20,
    SLOWEST_FIRST_SPEED = 10,
    SCATTERED_ENEMIES = 12,
};

/* For a map that has just been loaded. */
static void reset_view(struct lab *lab)
{
    const struct map *map = &lab->lab_map.map;
    lab->camera = (struct camera){0};
    lab->cursor = lab->lab_map.start;
    lab->pen_is_down = false;
    lab->autoplay = (struct autoplay){.speed = SLOWEST_FIRST_SPEED};
    while (lab->autoplay.speed < map->width * map->height / CROSSING_SECONDS) {
        autoplay_change_speed(&lab->autoplay, true);
    }
}

void lab_init(struct lab *lab, const struct settings *settings, const struct content *content,
              struct map map)
{
    *lab = (struct lab){.settings = settings, .brush = MAP_ROCK, .shows_cursor = true};
    lab->exhibit = (struct exhibit){
        .lab_map = &lab->lab_map, .content = content, .settings = exhibit_settings_default()};
    lab_map_load(&lab->lab_map, map);
    reset_view(lab);
    exhibit_start(&lab->exhibit);
}

void lab_init_board(struct lab *lab, const struct settings *settings, const struct content *content,
                    const struct board *board)
{
    const struct grid *grid = &board->grid;
    struct map map = map_new(grid->width, grid->height, MAP_WATER);
    struct marks enemies = {.count = 0};
    for (struct point at = {0, 0}; at.y < grid->height; at.y++) {
        for (at.x = 0; at.x < grid->width; at.x++) {
            int32_t index = grid_index(grid, at);
            char letter = terrain_letter(board->cells[index].terrain);
            /* Buildings, rubble, and in tiles mode the ground beside the road. */
            bool is_blocked = map_letter_is_walkable(letter) && !grid->open[index];
            map_set(&map, at, is_blocked ? MAP_ROCK : letter);
            if (board->occupants[index].count[LAYER_GROUND] > 0) {
                marks_add(&enemies, at);
            }
        }
    }
    lab_init(lab, settings, content, map);
    lab->lab_map.marks = enemies;
    lab->exhibit.settings.kind = EXHIBIT_FIELD;
    lab_restart_exhibit(lab);
    exhibit_seek(&lab->exhibit, lab->exhibit.first_part_end);
}

void lab_free(struct lab *lab)
{
    exhibit_free(&lab->exhibit);
    for (int32_t pane = 0; pane < EXHIBIT_MAX_PANES; pane++) {
        overview_free(&lab->overviews[pane]);
    }
    editor_free(&lab->editor);
    lab_map_free(&lab->lab_map);
}

void lab_replace_map(struct lab *lab, struct map map)
{
    editor_push_undo(&lab->editor, &lab->lab_map);
    lab_map_load(&lab->lab_map, map);
    reset_view(lab);
    exhibit_start(&lab->exhibit);
}

void lab_show_search(struct lab *lab, const struct search_problem *problem,
                     const struct search_method *rival)
{
    struct exhibit_settings *settings = &lab->exhibit.settings;
    if (problem->map != NULL) {
        lab->lab_map.start = lab->cursor = problem->start;
        lab->lab_map.goal = problem->goal;
        lab->lab_map.new_wall_count = problem->new_wall_count;
        MEMORY_COPY(lab->lab_map.new_walls, problem->new_walls, problem->new_wall_count);
    }
    settings->methods[0] = problem->method;
    settings->methods[1] = rival != NULL ? *rival : settings->methods[1];
    settings->methods[1].diagonals = problem->method.diagonals;
    settings->compares = rival != NULL;
    exhibit_start(&lab->exhibit);
    lab_hint_at_repair(lab);
}

void lab_hint_at_repair(struct lab *lab)
{
    if (lab->exhibit.settings.methods[0].algorithm == SEARCH_DSTAR_LITE && lab->notice[0] == '\0') {
        lab_notify(lab,
                   "Once D* Lite has finished, put a wall on its route with %s to see the repair.",
                   keymap_label(&lab_keymap, lab->settings, LAB_WALL).text);
    }
}

void lab_show_trace(struct lab *lab, const struct graded_trace *trace)
{
    struct exhibit_settings *settings = &lab->exhibit.settings;
    settings->methods[0] = settings->methods[1] = trace->method;
    settings->compares = !trace->grade.is_right;
    if (search_method_is_guided(&trace->method)) {
        settings->caption = trace->method.algorithm == SEARCH_GREEDY ? CAPTION_H : CAPTION_F;
    }
    lab->caption_is_chosen = settings->compares;
    lab->notice[0] = '\0';
    if (trace->is_guessed) {
        lab_notify(lab, "Marked as %s, which it fits best. --algo names another search.",
                   search_algorithm_names[trace->method.algorithm]);
    }
    lab->exhibit.trace = trace;
    exhibit_start(&lab->exhibit);
    lab_go_to_wrong_step(lab);
}

void lab_go_to_wrong_step(struct lab *lab)
{
    const struct grade *grade = &lab->exhibit.trace->grade;
    const struct map *map = &lab->lab_map.map;
    lab->autoplay.direction = 0;
    lab->wants_numbers = !grade->is_right;
    exhibit_seek(&lab->exhibit, grade->step);
    lab->shows_cursor = false;
    if (grade->has_taken && point_inside(grade->taken, map->width, map->height)) {
        lab->cursor = grade->taken;
    } else if (grade->has_wanted) {
        lab->cursor = grade->wanted;
    }
}

void lab_show(struct lab *lab, enum exhibit_kind kind)
{
    struct exhibit_settings *settings = &lab->exhibit.settings;
    bool wants_crowd = kind == EXHIBIT_FIELD || kind == EXHIBIT_ROUTES || kind == EXHIBIT_RACE;
    settings->kind = kind;
    settings->crowd = wants_crowd && lab->lab_map.marks.count == 0 ? SCATTERED_ENEMIES : 0;
    lab->autoplay.direction = 0;
    exhibit_start(&lab->exhibit);
}

void lab_restart_exhibit(struct lab *lab)
{
    struct exhibit *exhibit = &lab->exhibit;
    int32_t frame = exhibit->at_end && exhibit->frame > 0 ? EXHIBIT_LAST_FRAME : exhibit->frame;
    bool at_first_part_end = frame > 0 && frame == exhibit->first_part_end;
    lab->cursor.x = int_min(lab->cursor.x, lab->lab_map.map.width - 1);
    lab->cursor.y = int_min(lab->cursor.y, lab->lab_map.map.height - 1);
    exhibit_follow_edit(exhibit);
    exhibit_seek(exhibit, at_first_part_end ? exhibit->first_part_end : frame);
}

void lab_open_page(struct lab *lab, const struct lesson *lesson, int32_t page)
{
    lab->progress.lesson = lesson;
    lesson_progress_turn_to(&lab->progress, page);
    const struct lesson_page *opened = lesson_progress_page(&lab->progress);
    lab->autoplay.direction = 0;
    if (opened->is_text_alone) {
        return;
    }
    editor_free(&lab->editor);
    lesson_load_map(lesson, page, &lab->lab_map);
    reset_view(lab);
    lab->cursor = opened->has_cursor ? opened->cursor : lab->cursor;
    lab->shows_cursor = opened->has_cursor || opened->question.kind == QUESTION_CELL;
    lab->focus = 0;
    lab->caption_is_chosen = true;
    lab->autoplay.speed = opened->speed;
    lab->exhibit.settings = opened->settings;
    exhibit_start(&lab->exhibit);
    exhibit_seek(&lab->exhibit, opened->from);
}

void lab_advance(struct lab *lab, int64_t now_ms)
{
    autoplay_advance(&lab->autoplay, &lab->exhibit, now_ms);
    if (lab->progress.phase == LESSON_WATCHING && lab->autoplay.direction == 0 &&
        (lab->exhibit.at_end ||
         lab->exhibit.frame >= lesson_progress_page(&lab->progress)->until)) {
        const struct question *question = &lesson_progress_page(&lab->progress)->question;
        lab->progress.phase = LESSON_EXPLAINED;
        if (question->kind == QUESTION_CELL && !question_accepts(question, &lab->progress.answer)) {
            lab->cursor = question->cells[0];
        }
    }
}

bool lab_pick_cell(const struct lab *lab, struct point place, struct point *cell)
{
    if (exhibit_pane_count(&lab->exhibit) > 1) {
        place.x %= exhibit_view_pane_offset(lab->columns);
    }
    return camera_pick(&lab->camera, place, cell);
}

void lab_notify(struct lab *lab, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(lab->notice, sizeof lab->notice, format, values);
    va_end(values);
}
