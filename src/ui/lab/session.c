#include "ui/lab/session.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "store/content_files.h"
#include "sys/clock.h"
#include "sys/entropy.h"
#include "ui/lab/files.h"
#include "view/lab/exhibits.h"
#include "view/lab/generate.h"
#include "view/lab/input.h"
#include "view/lab/legend.h"
#include "view/lab/screen.h"

enum {
    FIRST_MAP_SEED = 5,
    KIOSK_SIZE_COUNT = 4,
};

static const struct point sizes[] = {{13, 15}, {23, 19},   {29, 19},
                                     {63, 63}, {255, 255}, {512, 512}};

static const struct list_item size_items[COUNT_OF(sizes)] = {
    {"Small: room for every number", "13 x 15", false},
    {"Medium", "23 x 19", false},
    {"A game's board", "29 x 19", false},
    {"Large", "63 x 63", false},
    {"Huge", "255 x 255", false},
    {"A benchmark's", "512 x 512", false},
};

static void choose_brush(struct lab_seat *seat)
{
    struct lab *lab = &seat->lab;
    struct list_item items[LETTER_LOOK_COUNT];
    char letters[LETTER_LOOK_COUNT][2];
    for (int32_t index = 0; index < LETTER_LOOK_COUNT; index++) {
        text_format(letters[index], sizeof letters[index], "%c", letter_looks[index].letter);
        items[index] = (struct list_item){letter_looks[index].name, letters[index], false};
    }
    int32_t chosen = lab_choose(seat, "Brush", NULL, items, LETTER_LOOK_COUNT,
                                (int32_t)(letter_look(lab->brush) - letter_looks));
    if (chosen != LAB_NO_CHOICE) {
        lab->brush = letter_looks[chosen].letter;
        lab_notify(lab, "The brush is %s. %s paints a cell, and %s paints as you move.",
                   letter_looks[chosen].name,
                   keymap_label(&lab_keymap, lab->settings, LAB_PAINT).text,
                   keymap_label(&lab_keymap, lab->settings, LAB_PEN).text);
    }
}

static void choose_exhibit(struct lab_seat *seat)
{
    struct lab *lab = &seat->lab;
    struct list_item items[EXHIBIT_KIND_COUNT];
    for (int32_t kind = 0; kind < EXHIBIT_KIND_COUNT; kind++) {
        items[kind] = (struct list_item){.label = exhibit_kind_title((enum exhibit_kind)kind)};
    }
    int32_t chosen = lab_choose(seat, "Show",
                                "All but the first are the game's own routines. They "
                                "take four moves, and every cell costs 1.",
                                items, EXHIBIT_KIND_COUNT, (int32_t)lab->exhibit.settings.kind);
    if (chosen == LAB_NO_CHOICE) {
        return;
    }
    lab_show(lab, (enum exhibit_kind)chosen);
    if (chosen != EXHIBIT_SEARCH) {
        lab_notify(lab, "%s adds or removes %s under the cursor.",
                   keymap_label(&lab_keymap, lab->settings, LAB_MARK).text,
                   chosen == EXHIBIT_TREE ? "a tower" : "an enemy");
    }
}

static void choose_new_map(struct lab_seat *seat)
{
    struct list_item items[GENERATOR_COUNT];
    for (int32_t index = 0; index < GENERATOR_COUNT; index++) {
        items[index] = (struct list_item){.label = generator_titles[index]};
    }
    int32_t generator =
        lab_choose(seat, "New map", NULL, items, GENERATOR_COUNT, GENERATOR_WINDING);
    if (generator == LAB_NO_CHOICE) {
        return;
    }
    int32_t count = ui_is_kiosk(seat->app->ui) ? KIOSK_SIZE_COUNT : COUNT_OF(sizes);
    int32_t size = 0;
    while (size < count - 1 && sizes[size].x < seat->lab.lab_map.map.width) {
        size++;
    }
    size = lab_choose(seat, "How large?", NULL, size_items, count, size);
    if (size != LAB_NO_CHOICE) {
        lab_replace_map(&seat->lab, generate_map((enum generator)generator, sizes[size].x,
                                                 sizes[size].y, entropy_u64()));
        seat->map_name[0] = '\0';
    }
}

static void play_the_map(struct lab_seat *seat, const struct lab_visit *visit)
{
    struct error error;
    struct map map = editor_finished_map(&seat->lab.lab_map);
    if (visit->play == NULL) {
        lab_notify(&seat->lab, "A game is paused behind the lab. Save the map, and play it later.");
    } else if (!map_check(&map, MAP_FOR_GAME, "This map cannot be played", &error) ||
               !visit->play(seat->app, &map, &error)) {
        lab_notify(&seat->lab, "%s", error.text);
    }
    map_free(&map);
}

static bool may_leave(struct lab_seat *seat)
{
    static const struct list_item items[] = {
        {.label = "Save it, then leave"}, {.label = "Leave without saving"}, {.label = "Stay"}};
    if (!seat->lab.has_unsaved_edits) {
        return true;
    }
    int32_t chosen = lab_choose(seat, "The map has changed", NULL, items, COUNT_OF(items), 0);
    return chosen == 1 || (chosen == 0 && lab_files_save(seat));
}

/* False when it is time to leave. */
static bool serve(struct lab_seat *seat, struct lab_visit *visit, enum lab_request request)
{
    switch (request) {
    case LAB_REQUEST_NONE:
        break;
    case LAB_REQUEST_BRUSH:
        choose_brush(seat);
        break;
    case LAB_REQUEST_EXHIBIT:
        choose_exhibit(seat);
        break;
    case LAB_REQUEST_NEW_MAP:
        choose_new_map(seat);
        break;
    case LAB_REQUEST_OPEN:
        lab_files_open(seat);
        break;
    case LAB_REQUEST_SAVE:
        lab_files_save(seat);
        break;
    case LAB_REQUEST_PLAY:
        play_the_map(seat, visit);
        break;
    case LAB_REQUEST_EXPORT:
        lab_files_export(seat);
        break;
    case LAB_REQUEST_LEAVE:
        return !may_leave(seat);
    case LAB_REQUEST_FINISH:
        visit->is_finished = true;
        visit->right_answers = lesson_progress_score(&seat->lab.progress, &visit->question_count);
        return false;
    }
    return true;
}

static void stay(struct lab_seat *seat, struct lab_visit *visit)
{
    struct ui *ui = seat->app->ui;
    struct lab *lab = &seat->lab;
    for (bool stays = true; stays;) {
        struct ui_event event = ui_next(ui, UI_NO_DESCRIPTOR, autoplay_deadline_ms(&lab->autoplay));
        if (event.kind == UI_DRAW) {
            lab_draw(lab, event.canvas);
        } else if (event.kind == UI_KEY) {
            stays = serve(seat, visit, lab_press(lab, event.key, clock_now_ms()));
        } else if (event.kind == UI_DEADLINE) {
            lab_advance(lab, clock_now_ms());
        } else if (event.kind == UI_HIDDEN) {
            lab->autoplay.direction = 0;
        } else if (event.kind == UI_QUIT) {
            lab_files_rescue(seat);
            stays = false;
        }
    }
}

static void visit_with(struct lab_visit *visit, const struct marks *enemies)
{
    struct error error;
    struct content_loader loader = {0};
    bool has_content = content_files_load(&loader, NULL, &error);
    struct lab_seat *seat;
    MEMORY_NEW(seat, 1);
    seat->app = visit->app;
    struct lab *lab = &seat->lab;
    lab_init(lab, ui_settings(visit->app->ui), has_content ? &loader.content : NULL,
             visit->map != NULL
                 ? map_copy(visit->map)
                 : generate_map(GENERATOR_ROCKS, sizes[0].x, sizes[0].y, FIRST_MAP_SEED));
    if (visit->lesson != NULL) {
        lab_open_page(lab, visit->lesson, 0);
    } else if (enemies != NULL) {
        lab->lab_map.marks = *enemies;
        lab->exhibit.settings.kind = EXHIBIT_FIELD;

        lab_restart_exhibit(lab);
        exhibit_seek(&lab->exhibit, lab->exhibit.first_part_end);
        lab_notify(lab, "Your board's field. %s rewinds it, %s shows more, %s returns to the game.",
                   keymap_label(&lab_keymap, lab->settings, LAB_REWIND).text,
                   keymap_label(&lab_keymap, lab->settings, LAB_EXHIBIT).text,
                   keymap_label(&lab_keymap, lab->settings, LAB_QUIT).text);
    }
    if (!has_content) {
        lab_notify(lab, "%s", error.text);
    }
    stay(seat, visit);
    lab_free(lab);
    free(seat);
    if (has_content) {
        content_loader_free(&loader);
    }
}

void lab_visit_run(struct lab_visit *visit)
{
    visit_with(visit, NULL);
}

void lab_visit_board(const struct app *app, const struct map *map, const struct point enemies[],
                     int32_t count)
{
    struct marks marks = {.count = 0};
    for (int32_t index = 0; index < count && marks.count < MAX_MARKS; index++) {
        if (point_inside(enemies[index], map->width, map->height) &&
            marks_find(&marks, enemies[index]) < 0) {
            marks_add(&marks, enemies[index]);
        }
    }
    visit_with(&(struct lab_visit){.app = app, .map = map}, &marks);
}
