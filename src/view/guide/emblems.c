/* The pictures of the prizes that have no shape on the board: relics and towers. */
#include <string.h>

#include "view/guide/describe.h"

enum {
    EMBLEM_COLUMNS = 11,
};

/* "??" is replaced by a sprite: of the tower, or of whatever the relic acts on. */
struct emblem {
    enum colour ink;
    const char *rows[TILE_SIDE];
};

static const struct emblem tower = {
    COLOUR_SKY, {"|_|_||_|_|", " \\      / ", "  | ?? |  ", "  |    |  ", " /______\\ "}};

static const struct emblem *emblem_of(const struct relic *relic)
{
    static const struct emblem crown = {
        COLOUR_YELLOW, {"*   **   *", "|\\  /\\  /|", "| \\/  \\/ |", "|   ??   |", "|========|"}};
    static const struct emblem flask = {
        COLOUR_GREEN, {"   [__]   ", "   |  |   ", "  /    \\  ", " (  ??  ) ", "  `----'  "}};
    static const struct emblem chest = {
        COLOUR_GOLD, {"  ______  ", " /______\\ ", "|___??___|", "|        |", "|________|"}};
    static const struct emblem skull = {
        COLOUR_RED, {"  .----.  ", " /      \\ ", "| ()  () |", " \\  /\\  / ", "  |HHHH|  "}};
    static const struct emblem gem = {
        COLOUR_VIOLET,
        {"  ______  ", " /_/__\\_\\ ", " \\ \\  / / ", "  \\ \\/ /  ", "    \\/    "}};
    if (relic->rare) {
        return &crown;
    }
    if (relic_is_bane(relic)) {
        return &skull;
    }
    enum effect_kind effect = relic->effects.items[0].effect;
    if (effect <= EFFECT_UNLOCK) {
        return &tower;
    }
    if (effect <= EFFECT_CONTAGION) {
        return &flask;
    }
    return effect <= EFFECT_WORKER_SPEED ? &chest : &gem;
}

static struct sprite sprite_of_target(const struct content *content, const struct effect *effect)
{
    if (effect->building != NONE) {
        return sprite_of_building(&content->buildings[effect->building], 1);
    }
    if (effect->status != NONE) {
        const struct look *look = &content->statuses[effect->status].look;
        uint32_t mark = (uint8_t)look->glyph[0];
        return (struct sprite){{mark, mark}, BOLD(colour_of_hue(look->colour))};
    }
    uint32_t mark = effect->effect <= EFFECT_CONTAGION ? '*' : '$';
    return (struct sprite){{mark, mark}, BOLD(COLOUR_YELLOW)};
}

static void draw_emblem(struct sheet *sheet, const struct emblem *emblem, struct sprite sprite)
{
    int32_t left = (sheet->box.width - EMBLEM_COLUMNS) / 2 + 1;
    for (int32_t y = 0; y < TILE_SIDE; y++) {
        sheet->column = left;
        sheet_put(sheet, INK(emblem->ink), "%s", emblem->rows[y]);
        const char *gap = strchr(emblem->rows[y], '?');
        if (gap != NULL) {
            sheet->column = left + (int32_t)(gap - emblem->rows[y]);
            sheet_sprite(sheet, sprite);
        }
        sheet_end(sheet);
    }
}

void emblem_draw_relic(struct sheet *sheet, const struct content *content,
                       const struct relic *relic)
{
    draw_emblem(sheet, emblem_of(relic), sprite_of_target(content, &relic->effects.items[0]));
}

void emblem_draw_tower(struct sheet *sheet, const struct building_kind *kind)
{
    struct emblem emblem = tower;
    emblem.ink = colour_of_hue(kind->look.colour);
    draw_emblem(sheet, &emblem, sprite_of_building(kind, 1));
}
