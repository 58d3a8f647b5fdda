#include "export/handout.h"

#include <assert.h>

#include "export/cast.h"
#include "export/paper/exhibit_diagram.h"
#include "export/paper/step_table.h"
#include "export/paper/worksheet.h"
#include "export/utf8_locale.h"
#include "format/lab/search_trace.h"
#include "view/lab/exhibit_view.h"
#include "view/lab/exhibits.h"

/* A long search shows every so many frames, so that it takes about as long as a short one. */
enum {
    CAST_MAX_FRAMES = 400,
    CAST_LENGTH_MS = 30000,
    CAST_LONGEST_FRAME_MS = 400,
    CAST_PAUSE_MS = 1500,
};

static void draw(const struct exhibit *exhibit, struct overview overviews[], struct canvas *canvas,
                 bool is_printed)
{
    struct camera camera = {0};
    struct exhibit_view view = {.exhibit = exhibit,
                                .camera = &camera,
                                .overviews = overviews,
                                .is_printed = is_printed,
                                .pace = ""};
    locale_t users_locale = utf8_locale_enter(canvas);
    exhibit_view_draw(&view, canvas, canvas->rows);
    uselocale(users_locale);
}

static void free_overviews(struct overview overviews[])
{
    for (int32_t pane = 0; pane < EXHIBIT_MAX_PANES; pane++) {
        overview_free(&overviews[pane]);
    }
}

/* A search that is part of the way through that frame stays at its line. */
static void go_to(struct exhibit *exhibit, int32_t frame)
{
    if (exhibit->frame != frame) {
        exhibit_seek(exhibit, frame);
    }
}

/* It is wider or taller than 80 x 24 only if the map needs it. */
static bool write_frame(struct exhibit *exhibit, const struct handout_request *request,
                        struct buffer *out, struct error *error)
{
    (void)error;
    go_to(exhibit, request->frame);
    struct point size = exhibit_view_print_size(exhibit);
    struct canvas canvas = {0};
    canvas_resize(&canvas, size.x, size.y);
    struct overview overviews[EXHIBIT_MAX_PANES] = {0};
    draw(exhibit, overviews, &canvas, true);
    free_overviews(overviews);
    canvas_to_text(&canvas, out);
    canvas_free(&canvas);
    return true;
}

static bool write_cast(struct exhibit *exhibit, const struct handout_request *request,
                       struct buffer *out, struct error *error)
{
    int32_t last = exhibit_last_frame(exhibit);
    if (exhibit_view_prints_numbers(exhibit)) {
        go_to(exhibit, last); /* whose numbers are the widest */
    }
    int32_t stride = last / CAST_MAX_FRAMES + 1;
    int32_t frame_ms = int_min(CAST_LENGTH_MS / (last / stride + 1), CAST_LONGEST_FRAME_MS);
    struct commentary commentary;
    exhibit_describe(exhibit, 0, exhibit->lab_map->start, &commentary);

    struct point size = exhibit_view_print_size(exhibit);
    struct cast cast;
    cast_begin(&cast, size.x, size.y, request->title != NULL ? request->title : commentary.title);
    struct overview overviews[EXHIBIT_MAX_PANES] = {0};
    int64_t time_ms = 0;
    bool goes_on = true;
    for (int32_t frame = 0; goes_on && frame < last + stride; frame += stride) {
        exhibit_seek(exhibit, frame);
        draw(exhibit, overviews, &cast.canvas, false);
        cast_frame(&cast, time_ms);
        time_ms += frame == 0 ? CAST_PAUSE_MS : frame_ms;
        goes_on = progress_report(exhibit->progress, EXHIBIT_UNIT, exhibit->frame, last);
    }
    cast_end(&cast, time_ms + CAST_PAUSE_MS);
    *out = cast.text;
    cast.text = (struct buffer){0};
    cast_free(&cast);
    free_overviews(overviews);
    return goes_on || error_set(error, PROGRESS_STOPPED);
}

static bool write_part(void *file, const struct buffer *part, struct error *error)
{
    return user_file_write_part(file, part, error);
}

static bool discard_part(void *has_parts, const struct buffer *part, struct error *error)
{
    (void)part;
    (void)error;
    *(bool *)has_parts = true;
    return true;
}

/* A stream cannot take back what it was sent, so a long trace is first made only to see it end. */
static bool write_trace(const struct exhibit *exhibit, const struct handout_request *request,
                        struct user_file *file, struct buffer *out, struct error *error)
{
    const struct search_problem problem =
        lab_map_problem(exhibit->lab_map, &exhibit->settings.methods[request->pane]);
    enum trace_format format =
        request->kind == HANDOUT_POSTHOC ? TRACE_FORMAT_POSTHOC : TRACE_FORMAT_LINES;
    if (file->is_stream) {
        bool has_parts = false;
        bool ok = search_trace_write(&problem, format, exhibit->progress,
                                     (struct trace_sink){discard_part, &has_parts}, out, error);
        if (!ok || !has_parts) {
            return ok;
        }
        buffer_truncate(out, 0);
    }
    return search_trace_write(&problem, format, exhibit->progress,
                              (struct trace_sink){write_part, file}, out, error);
}

static bool write_picture(struct exhibit *exhibit, const struct handout_request *request,
                          struct buffer *out, struct error *error)
{
    (void)error;
    go_to(exhibit, request->frame);
    exhibit_diagram_write(exhibit, request->title, request->frame != EXHIBIT_LAST_FRAME, out);
    return true;
}

/* The worksheet, its key and the tables all run the search afresh, step by step. */
static bool write_steps(struct exhibit *exhibit, const struct handout_request *request,
                        struct buffer *out, struct error *error)
{
    const struct search_problem problem =
        lab_map_problem(exhibit->lab_map, &exhibit->settings.methods[request->pane]);
    const char *refusal = search_method_refusal(&problem.method, problem.map);
    if (refusal != NULL) {
        return error_set(error, "%s", refusal);
    }
    if (request->kind == HANDOUT_CSV) {
        return step_table_write_csv(&problem, request->frame, out, error);
    }
    return request->kind == HANDOUT_MARKDOWN
               ? step_table_write_markdown(&problem, request->frame, request->title, out, error)
               : worksheet_write(exhibit, &problem, request, out, error);
}

static const struct {
    bool (*write)(struct exhibit *exhibit, const struct handout_request *request,
                  struct buffer *out, struct error *error);
    enum user_file_kind file_kind;
} kinds[HANDOUT_KIND_COUNT] = {
    [HANDOUT_FRAME] = {write_frame, USER_FILE_FRAME},
    [HANDOUT_CAST] = {write_cast, USER_FILE_CAST},
    [HANDOUT_TRACE] = {NULL, USER_FILE_TRACE},
    [HANDOUT_POSTHOC] = {NULL, USER_FILE_TRACE},
    [HANDOUT_PICTURE] = {write_picture, USER_FILE_DRAWING},
    [HANDOUT_WORKSHEET] = {write_steps, USER_FILE_DRAWING},
    [HANDOUT_KEY] = {write_steps, USER_FILE_DRAWING},
    [HANDOUT_MARKDOWN] = {write_steps, USER_FILE_FRAME},
    [HANDOUT_CSV] = {write_steps, USER_FILE_FRAME},
};

bool handout_write(struct exhibit *exhibit, const struct handout_request *request,
                   struct buffer *out, struct error *error)
{
    assert(kinds[request->kind].write != NULL);
    return kinds[request->kind].write(exhibit, request, out, error);
}

bool handout_write_file(struct exhibit *exhibit, const struct handout_request *request,
                        struct user_file *file, struct error *error)
{
    struct buffer text = {0};
    bool ok = handout_file_kind(request->kind) == USER_FILE_TRACE
                  ? write_trace(exhibit, request, file, &text, error)
                  : handout_write(exhibit, request, &text, error);
    ok = ok && user_file_write(file, &text, error);
    buffer_free(&text);
    return ok;
}

enum user_file_kind handout_file_kind(enum handout_kind kind)
{
    return kinds[kind].file_kind;
}
