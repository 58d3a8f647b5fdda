#include "view/game/board/crowd.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    /*
     * Every step of every enemy costs bytes on the link. So in large cells a few enemies move
     * column by column, more of them by half cells, and a horde by whole ones.
     */
    MOST_MOVING_BY_COLUMNS = 8,
    MOST_MOVING_BY_HALVES = 40,

    BOSS_COLUMNS = 8,
    BOSS_ROWS = 3,
    SMALL_BOSS_COLUMNS = LARGE_COLUMNS + 2,
    GLOW_PCT = 30,
    DECAY_STRIDE = 37,
    SPARK_PCT = 20, /* of the decay, for which a lost character shows as a spark */
};

struct crowd crowd_new(const struct content *content, const struct viewport *viewport)
{
    struct crowd crowd = {.content = content, .viewport = viewport};
    int32_t cell_count = viewport->cells.width * viewport->cells.height;
    MEMORY_NEW(crowd.by_cell, cell_count);
    return crowd;
}

void crowd_free(struct crowd *crowd)
{
    free(crowd->enemies);
    free(crowd->by_cell);
}

static bool is_boss(const struct crowd *crowd, const struct shown_enemy *enemy)
{
    return crowd->content->enemies[enemy->look.kind].boss;
}

void crowd_add(struct crowd *crowd, const struct shown_enemy *enemy)
{
    struct box view = crowd->viewport->cells;
    if (!box_contains(view, enemy->at)) {
        return;
    }
    int32_t *entry = &crowd->by_cell[(enemy->at.y - view.y) * view.width + enemy->at.x - view.x];
    if (*entry == 0) {
        MEMORY_RESERVE(crowd->enemies, crowd->capacity, crowd->count + 1);
        crowd->enemies[crowd->count++] = *enemy;
        *entry = crowd->count;
        return;
    }
    struct shown_enemy *shown = &crowd->enemies[*entry - 1];
    int32_t others = shown->look.others + 1 + enemy->look.others;
    if (is_boss(crowd, enemy) && !is_boss(crowd, shown)) {
        *shown = *enemy;
    }
    shown->look.others = others;
}

/* The nearest whole number of steps, in columns or rows, to an offset from a cell's centre. */
static int32_t stepped(int32_t offset_units, int32_t cell_size, int32_t step)
{
    int32_t step_units = CELL_UNITS * step / cell_size;
    return ((offset_units + CELL_UNITS + step_units / 2) / step_units) * step - cell_size;
}

/* The top left of the cell-sized box in which an enemy is drawn. */
static struct point place_of(const struct crowd *crowd, const struct shown_enemy *enemy)
{
    struct box box = viewport_box(crowd->viewport, enemy->at);
    if (!crowd->viewport->is_large || crowd->count > MOST_MOVING_BY_HALVES) {
        return (struct point){box.x, box.y};
    }
    struct point centre = cell_centre_units(enemy->at);
    int32_t step = crowd->count <= MOST_MOVING_BY_COLUMNS ? 1 : LARGE_COLUMNS / 2;
    return (struct point){box.x + stepped(enemy->position_units.x - centre.x, box.width, step),
                          box.y + stepped(enemy->position_units.y - centre.y, box.height, 1)};
}

static void draw_health(const struct crowd *crowd, struct canvas *canvas,
                        const struct shown_enemy *enemy)
{
    uint32_t bar[LARGE_COLUMNS];
    struct pen pen = health_bar(canvas, &enemy->look, bar, LARGE_COLUMNS);
    struct point place = point_add(place_of(crowd, enemy), (struct point){0, 1});
    viewport_write(crowd->viewport, canvas, place, bar, LARGE_COLUMNS, pen);
}

static void draw_large_body(const struct crowd *crowd, struct canvas *canvas,
                            const struct shown_enemy *enemy)
{
    struct large_sprite sprite = large_sprite_of_enemy(canvas, crowd->content, &enemy->look);
    viewport_write(crowd->viewport, canvas, place_of(crowd, enemy), sprite.characters[0],
                   LARGE_COLUMNS, sprite.pens[0]);
}

/* Moves a box the least that brings it within the area. */
static struct box pushed_into(struct box area, struct box box)
{
    box.x = int_max(area.x, int_min(box.x, area.x + area.width - box.width));
    box.y = int_max(area.y, int_min(box.y, area.y + area.height - box.height));
    return box;
}

/* A boss keeps its own colour, so that it stands out of a crowd. Its status shows beside it. */
static struct pen boss_pen(const struct crowd *crowd, const struct canvas *canvas,
                           const struct shown_enemy *boss)
{
    struct enemy_look plain = {.kind = boss->look.kind, .hp = 1, .max_hp = 1};
    return sprite_of_enemy(canvas, crowd->content, &plain).pen;
}

/* How many places of a row show more than terrain and masonry. */
static int32_t count_hidden(const struct canvas *canvas, struct box row)
{
    int32_t count = 0;
    for (int32_t x = row.x; x < row.x + row.width; x++) {
        const struct glyph *glyph = canvas_at(canvas, x, row.y);
        count += glyph != NULL && glyph->pen.paper != COLOUR_DARK_BLUE &&
                 glyph->pen.paper != COLOUR_GROUND && glyph->pen.paper != COLOUR_GROUND_ALTERNATE &&
                 glyph->pen.paper != COLOUR_MASONRY;
    }
    return count;
}

/* Above or below a body, centred or to one side: wherever a label hides least of the route. */
static struct box place_label(const struct canvas *canvas, struct box area, struct box body,
                              int32_t columns)
{
    const int32_t lefts[] = {body.x + (body.width - columns) / 2,
                             body.x + body.width - CELL_COLUMNS, body.x + CELL_COLUMNS - columns};
    struct box best = pushed_into(area, (struct box){lefts[0], body.y, columns, 1});
    int32_t least_hidden = INT32_MAX;
    for (int32_t i = 0; i < 2 * COUNT_OF(lefts); i++) {
        int32_t y = i % 2 == 0 ? body.y - 1 : body.y + body.height;
        struct box box = pushed_into(area, (struct box){lefts[i / 2], y, columns, 1});
        int32_t hidden = count_hidden(canvas, box);
        if (box.y == y && hidden < least_hidden) {
            best = box;
            least_hidden = hidden;
        }
    }
    return best;
}

/* Its name, or the move that it has announced. */
static void draw_name(const struct crowd *crowd, struct canvas *canvas,
                      const struct shown_enemy *boss, struct box body)
{
    struct box area = crowd->viewport->area;
    char text[NAME_BYTES + sizeof "BOSS: !"];
    if (boss->move != NULL) {
        text_format(text, sizeof text, "BOSS: %s!", boss->move);
    } else {
        text_copy(text, sizeof text, crowd->content->enemies[boss->look.kind].label.name);
    }
    struct box box = place_label(canvas, area, body, canvas_measure(canvas, text));
    struct pen pen = PEN(COLOUR_WHITE, boss->move != NULL ? COLOUR_DARK_RED : COLOUR_DARK_VIOLET,
                         PEN_BOLD | (canvas->colours == 0 ? PEN_REVERSE : 0));
    canvas_text_cut(canvas, box.x, box.y, area.width, pen, text);
}

static void draw_small_boss(const struct crowd *crowd, struct canvas *canvas,
                            const struct shown_enemy *boss)
{
    struct enemy_look alone = boss->look;
    alone.others = 0;
    struct large_sprite sprite = large_sprite_of_enemy(canvas, crowd->content, &alone);
    uint32_t row[SMALL_BOSS_COLUMNS] = {[0] = '<', [SMALL_BOSS_COLUMNS - 1] = '>'};
    memcpy(&row[1], sprite.characters[0], sizeof sprite.characters[0]);
    struct point place = place_of(crowd, boss);
    struct box body = pushed_into(crowd->viewport->area,
                                  (struct box){place.x - CELL_COLUMNS, place.y, COUNT_OF(row), 1});
    viewport_write(crowd->viewport, canvas, (struct point){body.x, body.y}, row, COUNT_OF(row),
                   sprite.pens[0]);
    viewport_write(crowd->viewport, canvas, (struct point){body.x + 1, body.y}, &row[1],
                   LARGE_COLUMNS, boss_pen(crowd, canvas, boss));
    draw_name(crowd, canvas, boss, body);
}

/* Blanks at the ends of a row are left out, which gives the picture its outline. */
static void draw_boss_row(const struct crowd *crowd, struct canvas *canvas, struct point place,
                          const uint32_t characters[BOSS_COLUMNS], struct pen pen)
{
    int32_t first = 0;
    int32_t end = BOSS_COLUMNS;
    while (first < end && characters[first] == ' ') {
        first++;
    }
    while (first < end && characters[end - 1] == ' ') {
        end--;
    }
    viewport_write(crowd->viewport, canvas, (struct point){place.x + first, place.y},
                   characters + first, end - first, pen);
}

static const uint32_t *boss_row(const struct canvas *canvas, const struct enemy_kind *kind,
                                int32_t row)
{
    static const uint32_t fallback[BOSS_ROWS][BOSS_COLUMNS] = {U" \\_/\\_/ ", U"<(O  O)>",
                                                               U" /VVVV\\ "};
    const struct picture *picture = art_find(canvas->art, ART_BOSS, kind->label.id, canvas->utf8);
    return picture != NULL ? picture->characters[row] : fallback[row];
}

/* Of a boss's picture and its health bar, given the top left of its cell-sized box. */
static struct box large_boss_box(const struct viewport *viewport, struct point place)
{
    return pushed_into(viewport->area, (struct box){place.x - (BOSS_COLUMNS - LARGE_COLUMNS) / 2,
                                                    place.y - 1, BOSS_COLUMNS, BOSS_ROWS + 1});
}

static void draw_large_boss(const struct crowd *crowd, struct canvas *canvas,
                            const struct shown_enemy *boss)
{
    const struct enemy_kind *kind = &crowd->content->enemies[boss->look.kind];
    struct box body = large_boss_box(crowd->viewport, place_of(crowd, boss));
    for (int32_t row = 0; row < BOSS_ROWS; row++) {
        draw_boss_row(crowd, canvas, (struct point){body.x, body.y + row},
                      boss_row(canvas, kind, row), boss_pen(crowd, canvas, boss));
    }
    struct point place = {body.x, body.y + BOSS_ROWS};
    uint32_t bar[BOSS_COLUMNS];
    struct pen pen = health_bar(canvas, &boss->look, bar, BOSS_COLUMNS);
    viewport_write(crowd->viewport, canvas, place, bar, BOSS_COLUMNS, pen);
    const struct status_kind *status = enemy_shown_status(crowd->content, &boss->look);
    if (status != NULL || boss->look.hidden) {
        uint32_t mark = status != NULL ? (uint8_t)status->look.glyph[0] : '?';
        place.x += place.x > crowd->viewport->area.x ? -1 : BOSS_COLUMNS;
        viewport_write(crowd->viewport, canvas, place, &mark, 1,
                       sprite_of_enemy(canvas, crowd->content, &boss->look).pen);
    }
    draw_name(crowd, canvas, boss, body);
}

void crowd_draw(const struct crowd *crowd, struct canvas *canvas)
{
    bool is_large = crowd->viewport->is_large;
    /* All the bars come first, so that none hides an enemy. */
    for (int32_t i = 0; is_large && i < crowd->count; i++) {
        if (!is_boss(crowd, &crowd->enemies[i])) {
            draw_health(crowd, canvas, &crowd->enemies[i]);
        }
    }
    for (int32_t i = 0; i < crowd->count; i++) {
        const struct shown_enemy *enemy = &crowd->enemies[i];
        if (!is_large) {
            viewport_draw(crowd->viewport, canvas, enemy->at,
                          sprite_of_enemy(canvas, crowd->content, &enemy->look));
        } else if (!is_boss(crowd, enemy)) {
            draw_large_body(crowd, canvas, enemy);
        }
    }
    for (int32_t i = 0; i < crowd->count; i++) {
        if (is_boss(crowd, &crowd->enemies[i])) {
            (is_large ? draw_large_boss : draw_small_boss)(crowd, canvas, &crowd->enemies[i]);
        }
    }
}

void crowd_draw_remains(const struct enemy_kind *kind, struct point at, int32_t decay_pct,
                        const struct viewport *viewport, struct canvas *canvas)
{
    struct box cell = viewport_box(viewport, at);
    struct box body = large_boss_box(viewport, (struct point){cell.x, cell.y});
    for (int32_t i = 0; i < BOSS_ROWS * BOSS_COLUMNS; i++) {
        /* A stride that shares no factor with 100 spreads the losses over the picture. */
        int32_t left_pct = i * DECAY_STRIDE % 100 - decay_pct;
        uint32_t character = boss_row(canvas, kind, i / BOSS_COLUMNS)[i % BOSS_COLUMNS];
        if (left_pct > -SPARK_PCT && decay_pct < 100) {
            viewport_write(viewport, canvas,
                           (struct point){body.x + i % BOSS_COLUMNS, body.y + i / BOSS_COLUMNS},
                           left_pct >= 0 ? &character : U"*", 1,
                           PEN(left_pct >= 0 ? COLOUR_WHITE : COLOUR_GOLD, COLOUR_BLACK, PEN_BOLD));
        }
    }
}

void crowd_light(const struct crowd *crowd, struct canvas *canvas)
{
    for (int32_t i = 0; i < crowd->count && crowd->count <= MOST_MOVING_BY_HALVES; i++) {
        const struct shown_enemy *enemy = &crowd->enemies[i];
        const struct status_kind *status = enemy_shown_status(crowd->content, &enemy->look);
        if (is_boss(crowd, enemy) ||
            (status != NULL && status->reveals && status->effect == STATUS_DAMAGE)) {
            struct pen pen = sprite_of_enemy(canvas, crowd->content, &enemy->look).pen;
            viewport_light(crowd->viewport, canvas, enemy->at, (struct light){pen.ink, GLOW_PCT});
        }
    }
}
