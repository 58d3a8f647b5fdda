#include "view/versus/match_view.h"

#include "base/text.h"

struct words scene_ordinal(int32_t place)
{
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    struct words ordinal;
    text_format(ordinal.text, sizeof ordinal.text, "%d%s", place,
                endings[place < COUNT_OF(endings) ? place : 0]);
    return ordinal;
}

const char *scene_name(const struct scene *scene, int32_t seat)
{
    return seat != NONE ? scene->bulletin->lobby.seats[seat].name : "nobody";
}

enum colour scene_seat_colour(int32_t seat)
{
    static const enum colour colours[] = {
        COLOUR_SKY,  COLOUR_CORAL,  COLOUR_LIME, COLOUR_VIOLET,
        COLOUR_CYAN, COLOUR_ORANGE, COLOUR_PINK, COLOUR_KHAKI,
    };
    return seat != NONE ? colours[seat % COUNT_OF(colours)] : COLOUR_SILVER;
}

bool scene_is_playing(const struct scene *scene)
{
    const struct bulletin *bulletin = scene->bulletin;
    return bulletin->seat != NONE && bulletin->scores.seats[bulletin->seat].place == 0;
}

void scene_draw_bar(struct canvas *canvas, struct box box, const char *left, const char *right)
{
    struct pen pen = PEN(COLOUR_WHITE, COLOUR_BAR, canvas->colours > 0 ? PEN_BOLD : PEN_REVERSE);
    int32_t right_x = box.x + box.width - 1 - canvas_measure(canvas, right);
    canvas_fill(canvas, (struct box){box.x, box.y, box.width, 1}, ' ', pen);
    canvas_text(canvas, right_x, box.y, pen, right);
    canvas_text_cut(canvas, box.x + 1, box.y, right_x - box.x - 2, pen, left);
}

void scene_draw_chat(const struct scene *scene, struct canvas *canvas, struct box box)
{
    int32_t bottom = box.y + box.height;
    const struct chat_line *line;
    for (int32_t age = 0; (line = chat_line_back(&scene->bulletin->chat, age)) != NULL; age++) {
        bool is_notice = line->name[0] == '\0';
        struct pen pen = INK(is_notice ? COLOUR_GREY : COLOUR_WHITE);
        int32_t indent = is_notice ? 0 : canvas_measure(canvas, line->name) + 2;
        struct box text = {box.x + indent, 0, box.width - indent, 0};
        text.height = canvas_paragraph(canvas, text, pen, line->text);
        if (text.height > bottom - box.y) {
            if (age > 0) {
                return;
            }
            text.height = box.height;
        }
        bottom -= text.height;
        text.y = bottom;
        canvas_paragraph(canvas, text, pen, line->text);
        if (!is_notice) {
            canvas_printf(canvas, box.x, bottom,
                          PEN(scene_seat_colour(line->seat), COLOUR_DEFAULT, PEN_BOLD),
                          "%s:", line->name);
        }
    }
}
