#include "view/lab/overview.h"

#include <stdlib.h>

#include "view/lab/exhibits.h"

static int32_t square_count(const struct overview *overview)
{
    return overview->canvas.columns * overview->canvas.rows;
}

static void make_stale(void *context, struct box cells)
{
    struct overview *overview = context;
    const struct point span = camera_scale(&overview->camera).span;
    const struct point first = {cells.x - overview->camera.origin.x,
                                cells.y - overview->camera.origin.y};
    int32_t right = int_min(first.x + cells.width, overview->canvas.columns * span.x);
    int32_t bottom = int_min(first.y + cells.height, overview->canvas.rows * span.y);
    for (int32_t row = int_max(first.y, 0) / span.y; row * span.y < bottom; row++) {
        for (int32_t column = int_max(first.x, 0) / span.x; column * span.x < right; column++) {
            overview->is_stale[row * overview->canvas.columns + column] = true;
        }
    }
}

static bool is_for(const struct overview *overview, const struct exhibit *exhibit,
                   const struct camera *camera, const struct canvas *screen)
{
    const struct canvas *own = &overview->canvas;
    return overview->start_count == exhibit->start_count &&
           overview->map_revision == exhibit->lab_map->terrain.revision &&
           overview->camera.level == camera->level &&
           point_equal(overview->camera.origin, camera->origin) &&
           box_equal(overview->camera.box, camera->box) && own->colours == screen->colours &&
           own->utf8 == screen->utf8 && own->utf8_text == screen->utf8_text;
}

void overview_find_stale(struct overview *overview, const struct exhibit *exhibit, int32_t pane,
                         const struct camera *camera, const struct canvas *screen)
{
    if (!is_for(overview, exhibit, camera, screen)) {
        overview_free(overview);
        overview->canvas = (struct canvas){
            .colours = screen->colours, .utf8 = screen->utf8, .utf8_text = screen->utf8_text};
        canvas_resize(&overview->canvas, camera->box.width, camera->box.height);
        MEMORY_NEW(overview->roles, square_count(overview));
        MEMORY_NEW(overview->is_stale, square_count(overview));
        overview->camera = *camera;
        overview->start_count = exhibit->start_count;
        overview->map_revision = exhibit->lab_map->terrain.revision;
        memset(overview->is_stale, true, (size_t)square_count(overview));
    }
    overview->moment = exhibit_list_changes(exhibit, pane, overview->moment,
                                            (struct change_listener){make_stale, overview});
}

void overview_move_cursor(struct overview *overview, const struct point *cursor)
{
    make_stale(overview, (struct box){overview->cursor.x, overview->cursor.y, 1, 1});
    overview->cursor = cursor != NULL ? *cursor : (struct point){-1, -1};
    make_stale(overview, (struct box){overview->cursor.x, overview->cursor.y, 1, 1});
}

bool overview_next_stale(struct overview *overview, int32_t *square)
{
    bool *found =
        memchr(&overview->is_stale[*square], true, (size_t)(square_count(overview) - *square));
    if (found != NULL) {
        *found = false;
        *square = (int32_t)(found - overview->is_stale);
    }
    return found != NULL;
}

uint32_t overview_show(const struct overview *overview, struct canvas *screen)
{
    const struct box box = overview->camera.box;
    for (int32_t row = 0; row < box.height; row++) {
        struct glyph *first = canvas_at(screen, box.x, box.y + row);
        if (first != NULL) {
            MEMORY_COPY(first, canvas_at(&overview->canvas, 0, row),
                        int_min(box.width, screen->columns - box.x));
        }
    }
    uint32_t roles = 0;
    for (int32_t square = 0; square < square_count(overview); square++) {
        roles |= overview->roles[square];
    }
    return roles;
}

void overview_free(struct overview *overview)
{
    canvas_free(&overview->canvas);
    free(overview->roles);
    free(overview->is_stale);
    *overview = (struct overview){0};
}
