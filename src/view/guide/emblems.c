/* The pictures of the prizes that have no shape on the board: relics and towers. */
#include "model/art.h"
#include "view/guide/describe.h"

_Static_assert((int32_t)PICTURE_MAX_ROWS == (int32_t)TILE_SIDE, "all prizes have one height");

static void draw_picture(struct sheet *sheet, const struct picture *picture, enum colour own)
{
    for (int32_t y = 0; y < PICTURE_MAX_ROWS; y++) {
        sheet->column = (sheet->box.width - PICTURE_MAX_COLUMNS) / 2;
        for (int32_t x = 0; x < PICTURE_MAX_COLUMNS; x++) {
            int32_t hue = picture->accents[y][x] != NONE ? picture->accents[y][x] : picture->hue;
            sheet_character(sheet, BOLD(hue != NONE ? colour_of_hue((enum hue)hue) : own),
                            picture->characters[y][x]);
        }
        sheet_end(sheet);
    }
}

/* For what a mod brings without a picture: a shield that bears the start of its name. */
static void draw_fallback(struct sheet *sheet, const char *name, enum colour own)
{
    enum {
        NAME_ROW = 2,
        NAME_COLUMN = 4,
        NAME_COLUMNS = 4,
    };
    static const char *const shield[PICTURE_MAX_ROWS] = {
        " .--.__.--. ", " |        | ", " |        | ", "  \\      /  ", "   `-..-'   ",
    };
    int32_t left = (sheet->box.width - PICTURE_MAX_COLUMNS) / 2;
    for (int32_t y = 0; y < PICTURE_MAX_ROWS; y++) {
        sheet->column = left;
        sheet_put(sheet, INK(own), "%s", shield[y]);
        if (y == NAME_ROW) {
            sheet->column = left + NAME_COLUMN;
            sheet_field(sheet, BOLD(COLOUR_WHITE), name, 0, NAME_COLUMNS);
        }
        sheet_end(sheet);
    }
}

static void draw_emblem(struct sheet *sheet, enum art_group group, const struct label *label,
                        enum colour own)
{
    const struct canvas *canvas = sheet->canvas;
    const struct picture *picture = art_find(canvas->art, group, label->id, canvas->utf8);
    if (picture != NULL) {
        draw_picture(sheet, picture, own);
    } else {
        draw_fallback(sheet, label->name, own);
    }
}

void emblem_draw_relic(struct sheet *sheet, const struct relic *relic)
{
    draw_emblem(sheet, ART_RELIC, &relic->label, colour_of_relic(relic));
}

void emblem_draw_tower(struct sheet *sheet, const struct building_kind *kind)
{
    draw_emblem(sheet, ART_PORTRAIT, &kind->label, colour_of_hue(kind->look.colour));
}
