/* Describes relics: a line of text for each effect, and an emblem. */
#include <string.h>

#include "view/common/display_text.h"
#include "view/guide/describe.h"

enum {
    EMBLEM_COLUMNS = 11,
};

/*
 * The template for an effect's line. $N is its amount with a sign and $n without, $X the amount in
 * tenths, $T the towers or $B the buildings that it applies to, $S its status, $R its resource and
 * $D its duration.
 */
struct effect_phrase {
    const char *text;
    bool more_is_worse;
};

static const struct effect_phrase phrases[EFFECT_KIND_COUNT] = {
    [EFFECT_DAMAGE] = {"$T: $N% damage", false},
    [EFFECT_RATE] = {"$T: $N% rate of fire", false},
    [EFFECT_RANGE] = {"$T: $X range", false},
    [EFFECT_SPLASH] = {"$T: $X splash", false},
    [EFFECT_CHAIN] = {"$T: $N leaps", false},
    [EFFECT_PULL] = {"$T: $N pull", false},
    [EFFECT_RAMP] = {"$T: $N% a shot in a row, and no change of target", false},
    [EFFECT_EXECUTE] = {"$T: kill under $n% health", false},
    [EFFECT_GIANT] = {"$T: $N% to elites and bosses", false},
    [EFFECT_PIERCE] = {"$T: hit a whole line", false},
    [EFFECT_AIR] = {"$T: hit flyers", false},
    [EFFECT_LOB] = {"$T: shoot over rock", false},
    [EFFECT_REVEAL] = {"$T: see the cloaked", false},
    [EFFECT_INFLICT] = {"$T: $S for $D", false},
    [EFFECT_COST] = {"$B: $N% price", true},
    [EFFECT_UNLOCK] = {"Unlocks $B", false},
    [EFFECT_STATUS_TIME] = {"$S: $N% time", false},
    [EFFECT_STATUS_POWER] = {"$S: $N% strength", false},
    [EFFECT_CONTAGION] = {"$S: spreads from the dead", false},
    [EFFECT_GRANT] = {"$N $R now", false},
    [EFFECT_INCOME] = {"$N $R a wave", false},
    [EFFECT_INTEREST] = {"$N% interest a wave", false},
    [EFFECT_TOLL] = {"$N gold a wave for 10 steps of route", false},
    [EFFECT_FLAWLESS] = {"$N gold for a wave with no leak", false},
    [EFFECT_BOUNTY] = {"$N% gold from kills", false},
    [EFFECT_REFUND] = {"$N% back on a sale", false},
    [EFFECT_EARLY_CALL] = {"$N% for calling early", false},
    [EFFECT_COUNTDOWN] = {"$N% time between waves", false},
    [EFFECT_QUOTA] = {"$N from each node a wave", false},
    [EFFECT_WORKER_SPEED] = {"Workers: $N% speed", false},
    [EFFECT_CHOICES] = {"$N to choose from in drafts", false},
    [EFFECT_THORNS] = {"Walls deal $n to passers-by", false},
    [EFFECT_BURST] = {"The dead burst for $n% of their health", false},
    [EFFECT_ENEMY_HP] = {"Enemies: $N% health", true},
    [EFFECT_ENEMY_SPEED] = {"Enemies: $N% speed", true},
    [EFFECT_ENEMY_SHIELD] = {"Enemies: $N% shield", true},
    [EFFECT_ENEMY_COUNT] = {"$N% enemies", true},
    [EFFECT_LEAK] = {"Lives lost a leak: $N", true},
};

static const char *const conditions[WHEN_COUNT] = {
    [WHEN_ALWAYS] = "",
    [WHEN_ALONE] = " if standing alone",
    [WHEN_PACKED] = " if beside two towers",
    [WHEN_SHORE] = " if beside water",
    [WHEN_BY_NODE] = " if beside a node",
    [WHEN_BASIC] = " at level 1",
    [WHEN_SPECIALISED] = " if specialised",
    [WHEN_UNIQUE] = " if the only one of its kind",
    [WHEN_DESPERATE] = " at five lives or fewer",
};

static bool is_harmful(const struct effect *effect)
{
    if (effect->effect == EFFECT_AIR) {
        return effect->amount <= 0;
    }
    return phrases[effect->effect].more_is_worse ? effect->amount > 0 : effect->amount < 0;
}

bool relic_is_bane(const struct relic *relic)
{
    for (int32_t i = 0; i < relic->effects.count; i++) {
        if (!is_harmful(&relic->effects.items[i])) {
            return false;
        }
    }
    return true;
}

static void append_part(struct buffer *out, const struct content *content,
                        const struct effect *effect, char part)
{
    if (part == 'N' || part == 'n') {
        buffer_printf(out, "%s%d", part == 'N' && effect->amount > 0 ? "+" : "", effect->amount);
    } else if (part == 'X') {
        buffer_printf(out, "%s%s", effect->amount > 0 ? "+" : "",
                      display_tenths(effect->amount).text);
    } else if (part == 'D') {
        buffer_append_text(out, display_ticks(effect->ticks).text);
    } else if (part == 'R') {
        buffer_append_text(out, resource_names[effect->resource]);
    } else if (part == 'S') {
        buffer_append_text(out, effect->status != NONE
                                    ? content->statuses[effect->status].label.name
                                    : "Statuses");
    } else if (effect->building != NONE) {
        buffer_append_text(out, content->buildings[effect->building].label.name);
    } else {
        buffer_append_text(out, part == 'T' ? "Towers" : "Buildings");
    }
}

static void describe_effect(struct sheet *sheet, const struct content *content,
                            const struct effect *effect)
{
    bool harms = is_harmful(effect);
    const char *phrase = phrases[effect->effect].text;
    if (effect->effect == EFFECT_AIR && harms) {
        phrase = "$T: cannot hit flyers";
    }
    struct buffer text = {0};
    for (; *phrase != '\0'; phrase++) {
        if (*phrase == '$') {
            append_part(&text, content, effect, *++phrase);
        } else {
            buffer_append_byte(&text, (uint8_t)*phrase);
        }
    }
    buffer_append_text(&text, conditions[effect->when]);
    enum colour ink = harms ? COLOUR_RED : COLOUR_MINT;
    sheet_put(sheet, BOLD(ink), "%s ", harms ? "Bane" : "Boon");
    sheet_paragraph(sheet, INK(ink), buffer_text(&text));
    buffer_free(&text);
}

void describe_relic(struct sheet *sheet, const struct content *content, const struct relic *relic)
{
    for (int32_t i = 0; i < relic->effects.count; i++) {
        describe_effect(sheet, content, &relic->effects.items[i]);
    }
}

/* A relic's picture. "??" is replaced by the sprite of whatever the relic acts on. */
struct emblem {
    enum colour ink;
    const char *rows[TILE_SIDE];
};

static const struct emblem *emblem_of(const struct relic *relic)
{
    static const struct emblem tower = {
        COLOUR_SKY, {"|_|_||_|_|", " \\      / ", "  | ?? |  ", "  |    |  ", " /______\\ "}};
    static const struct emblem flask = {
        COLOUR_GREEN, {"   [__]   ", "   |  |   ", "  /    \\  ", " (  ??  ) ", "  `----'  "}};
    static const struct emblem chest = {
        COLOUR_GOLD, {"  ______  ", " /______\\ ", "|___??___|", "|        |", "|________|"}};
    static const struct emblem skull = {
        COLOUR_RED, {"  .----.  ", " /      \\ ", "| ()  () |", " \\  /\\  / ", "  |HHHH|  "}};
    static const struct emblem gem = {
        COLOUR_VIOLET,
        {"  ______  ", " /_/__\\_\\ ", " \\ \\  / / ", "  \\ \\/ /  ", "    \\/    "}};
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

void describe_relic_picture(struct sheet *sheet, const struct content *content,
                            const struct relic *relic)
{
    const struct emblem *emblem = emblem_of(relic);
    int32_t left = (sheet->box.width - EMBLEM_COLUMNS) / 2 + 1;
    for (int32_t y = 0; y < TILE_SIDE; y++) {
        sheet->column = left;
        sheet_put(sheet, INK(emblem->ink), "%s", emblem->rows[y]);
        const char *gap = strchr(emblem->rows[y], '?');
        if (gap != NULL) {
            sheet->column = left + (int32_t)(gap - emblem->rows[y]);
            sheet_sprite(sheet, sprite_of_target(content, &relic->effects.items[0]));
        }
        sheet_end(sheet);
    }
}
