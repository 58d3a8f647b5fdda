#include "view/lab/exhibits.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "view/lab/legend.h"

static const struct {
    const struct exhibit_class *class;
    const char *title;
} kinds[EXHIBIT_KIND_COUNT] = {
    [EXHIBIT_SEARCH] = {&search_exhibit, "A search from start to goal"},
    [EXHIBIT_FIELD] = {&field_exhibit, "The distance field"},
    [EXHIBIT_RACE] = {&field_exhibit, "Route against straight line"},
    [EXHIBIT_ROUTES] = {&routes_exhibit, "Shared routes"},
    [EXHIBIT_CUTS] = {&cuts_exhibit, "Cut cells"},
    [EXHIBIT_TREE] = {&tree_exhibit, "A boss's behaviour tree"},
};

const char *exhibit_kind_title(enum exhibit_kind kind)
{
    return kinds[kind].title;
}

const char *exhibit_caption_name(const struct exhibit *exhibit, enum caption caption)
{
    static const char *const backwards[CAPTION_COUNT] = {
        [CAPTION_G] = "g: way to B", [CAPTION_ARROWS] = "the way to B"};
    bool is_backwards = exhibit->settings.kind == EXHIBIT_SEARCH &&
                        exhibit->settings.methods[0].algorithm == SEARCH_DSTAR_LITE;
    return is_backwards && backwards[caption] != NULL ? backwards[caption]
                                                      : exhibit->class->captions[caption];
}

void exhibit_free(struct exhibit *exhibit)
{
    if (exhibit->state != NULL) {
        exhibit->class->release(exhibit->state);
        free(exhibit->state);
        exhibit->state = NULL;
    }
}

void exhibit_start(struct exhibit *exhibit)
{
    const struct exhibit_class *class = kinds[exhibit->settings.kind].class;
    if (exhibit->state == NULL || exhibit->class != class || !class->reuses_state) {
        exhibit_free(exhibit);
        exhibit->class = class;
        exhibit->state = memory_new(1, class->state_bytes);
    }
    if (class->captions[exhibit->settings.caption] == NULL) {
        exhibit->settings.caption = CAPTION_G;
    }
    exhibit->start_count++;
    exhibit->frame = 0;
    exhibit->first_part_end = 0;
    exhibit->at_end = true;
    exhibit->is_repair = false;
    exhibit->refused_setting = NULL;
    exhibit->refusal = class->start(exhibit);
    exhibit_seek(exhibit, 0);
}

void exhibit_follow_edit(struct exhibit *exhibit)
{
    exhibit->follows_edit = true;
    exhibit_start(exhibit);
    exhibit->follows_edit = false;
}

void exhibit_seek(struct exhibit *exhibit, int32_t frame)
{
    if (exhibit->refusal == NULL) {
        exhibit->class->seek(exhibit, int_max(frame, 0));
    }
}

void exhibit_step_line(struct exhibit *exhibit, bool forwards)
{
    if (exhibit->refusal == NULL && exhibit->class->step_line != NULL &&
        exhibit_pane_count(exhibit) == 1) {
        exhibit->class->step_line(exhibit, forwards);
    } else {
        exhibit_seek(exhibit, exhibit->frame + (forwards ? 1 : -1));
    }
}

int32_t exhibit_last_frame(struct exhibit *exhibit)
{
    int32_t last = exhibit->refusal == NULL && exhibit->class->find_last_frame != NULL
                       ? exhibit->class->find_last_frame(exhibit)
                       : NONE;
    if (last != NONE) {
        return last;
    }
    exhibit_seek(exhibit, EXHIBIT_LAST_FRAME);
    return exhibit->frame;
}

int32_t exhibit_list_changes(const struct exhibit *exhibit, int32_t pane, int32_t since,
                             struct change_listener listener)
{
    if (exhibit->refusal == NULL && exhibit->class->list_changes != NULL) {
        return exhibit->class->list_changes(exhibit, pane, since, listener);
    }
    if (exhibit->frame != since) {
        change_report(listener, (struct point){0, 0}, COST_MAP_MAX_SIDE);
    }
    return exhibit->frame;
}

struct cell_look exhibit_look(const struct exhibit *exhibit, int32_t pane, struct point at)
{
    return exhibit->refusal == NULL ? exhibit->class->look(exhibit, pane, at) : CELL_LOOK_PLAIN;
}

enum cell_role exhibit_highest_role(const struct exhibit *exhibit, int32_t pane, struct box cells,
                                    int32_t stride)
{
    if (exhibit->refusal == NULL && exhibit->class->highest_role != NULL) {
        return exhibit->class->highest_role(exhibit, pane, cells, stride);
    }
    enum cell_role highest = CELL_PLAIN;
    for (struct point at = {cells.x, cells.y}; at.y < cells.y + cells.height; at.y += stride) {
        for (at.x = cells.x; at.x < cells.x + cells.width; at.x += stride) {
            enum cell_role role = exhibit_look(exhibit, pane, at).role;
            highest = role > highest ? role : highest;
        }
    }
    return highest;
}

enum cell_role exhibit_role(const struct exhibit *exhibit, int32_t pane, struct point at)
{
    return exhibit_highest_role(exhibit, pane, (struct box){at.x, at.y, 1, 1}, 1);
}

int64_t cell_look_number(const struct cell_look *look, enum caption caption)
{
    switch (caption) {
    case CAPTION_G:
        return look->g_thousandths;
    case CAPTION_H:
        return look->h_thousandths;
    case CAPTION_F:
        return look->f_thousandths;
    case CAPTION_QUEUE:
        return look->place == LOOK_NOTHING ? LOOK_NOTHING : (int64_t)look->place * LOOK_ONE;
    default:
        return LOOK_NOTHING;
    }
}

void exhibit_describe(const struct exhibit *exhibit, int32_t pane, struct point cursor,
                      struct commentary *out)
{
    memset(out, 0, sizeof *out);
    text_copy(out->title, sizeof out->title, exhibit_kind_title(exhibit->settings.kind));
    if (exhibit->refusal == NULL) {
        exhibit->class->describe(exhibit, pane, cursor, out);
    } else {
        text_copy(out->warning, sizeof out->warning, exhibit->refusal);
    }
    char detail[COMMENTARY_LINE_BYTES];
    text_copy(detail, sizeof detail, out->inspection);
    text_format(out->inspection, sizeof out->inspection, "%" PRId32 ",%" PRId32 " %s%s%s", cursor.x,
                cursor.y, letter_look(map_at(&exhibit->lab_map->map, cursor))->name,
                detail[0] != '\0' ? ": " : "", detail);
}
