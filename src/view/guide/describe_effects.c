/* Describes effects, whichever relic, family, commander, rank, island or trade they come from. */
#include "base/integer.h"
#include "view/common/display_text.h"
#include "view/guide/describe.h"

/*
 * The template for an effect's line. $N is its amount with a sign and $n without, $X the amount in
 * tenths and $W in ticks, $T the towers or $B the buildings that it applies to, $S its status, $P
 * and $D the power and duration of that, $R its resource, $E its enemy and $A its trait.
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
    [EFFECT_INFLICT] = {"$T: leave enemies $S $Pfor $D", false},
    [EFFECT_COST] = {"$B: $N% price", true},
    [EFFECT_UPGRADE_COST] = {"$B: $N% upgrade price", true},
    [EFFECT_REPEAT_COST] = {"$T: $N% price for each of its kind that stands", true},
    [EFFECT_UNLOCK] = {"Unlocks $B", false},
    [EFFECT_STATUS_TIME] = {"$S: $N% time", false},
    [EFFECT_STATUS_POWER] = {"$S: $N% strength", false},
    [EFFECT_CONTAGION] = {"$S: $X range at which the dead pass it on", false},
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
    [EFFECT_MARKET_COST] = {"$N% gold price in the market", true},
    [EFFECT_WORKER_SPEED] = {"Workers: $N% speed", false},
    [EFFECT_CHOICES] = {"$N to choose from in drafts", false},
    [EFFECT_THORNS] = {"Walls deal $n to passers-by", false},
    [EFFECT_BURST] = {"The dead burst for $n% of their health", false},
    [EFFECT_ENEMY_HP] = {"Enemies: $N% health", true},
    [EFFECT_ENEMY_SPEED] = {"Enemies: $N% speed", true},
    [EFFECT_ENEMY_SHIELD] = {"Enemies: $N% shield", true},
    [EFFECT_ENEMY_COUNT] = {"$N% enemies", true},
    [EFFECT_LEAK] = {"Lives lost a leak: $N", true},
    [EFFECT_TOWER_LIMIT] = {"At most $n towers", true},
    [EFFECT_BUILD_TIME] = {"Towers built or upgraded in a fight: $W before they fire", true},
    [EFFECT_PREVIEW] = {"$N to the waves that you see coming", false},
    [EFFECT_SIGHT] = {"Towers: $X range for seeing the cloaked", false},
    [EFFECT_ELITES] = {"$N% of each wave is elite", true},
    [EFFECT_ESCORT] = {"A boss's escort: $N% of a wave", true},
    [EFFECT_ENEMY_TRAIT] = {"Every plain $E is $A", true},
    [EFFECT_BOSS_TRAIT] = {"Every boss is $A", true},
};

/* Each follows "if" or "unless". */
static const char *const conditions[WHEN_COUNT] = {
    [WHEN_ALONE] = "standing alone",
    [WHEN_PACKED] = "beside two towers",
    [WHEN_SHORE] = "beside water",
    [WHEN_BY_NODE] = "beside a node",
    [WHEN_BASIC] = "at level 1",
    [WHEN_SPECIALISED] = "specialised",
    [WHEN_UNIQUE] = "the only one of its kind",
    [WHEN_DESPERATE] = "at five lives or fewer",
    [WHEN_MIXED] = "beside another kind",
    [WHEN_PAIRED] = "beside its own kind",
    [WHEN_WALLED] = "by two walls or rocks",
    [WHEN_RAISED] = "on a platform",
    [WHEN_NEAR_BASE] = "near the base",
    [WHEN_NEAR_SPAWN] = "near a spawn",
    [WHEN_NEAR_CAMP] = "near a camp",
};

bool effect_is_harmful(const struct effect *effect)
{
    switch (effect->effect) {
    case EFFECT_AIR:
        return effect->amount <= 0;
    case EFFECT_ENEMY_TRAIT:
    case EFFECT_BOSS_TRAIT:
        return true;
    default:
        return phrases[effect->effect].more_is_worse ? effect->amount > 0 : effect->amount < 0;
    }
}

static const char *name_or(const struct content *content, enum section section, int32_t index,
                           const char *any)
{
    return index != NONE ? content_label(content, section, index)->name : any;
}

static void append_towers(struct buffer *out, const struct content *content,
                          const struct effect *effect)
{
    bool has_damage_kind = effect->damage_kind != NONE;
    if (has_damage_kind) {
        buffer_printf(out, "%s ", content->damage_kinds[effect->damage_kind].label.name);
    }
    buffer_append_text(out, name_or(content, SECTION_BUILDINGS, effect->building,
                                    has_damage_kind ? "towers" : "Towers"));
}

static void append_part(struct buffer *out, const struct content *content,
                        const struct effect *effect, char part)
{
    const char *sign = effect->amount > 0 ? "+" : "";
    switch (part) {
    case 'N':
    case 'n':
        buffer_printf(out, "%s%d", part == 'N' ? sign : "", effect->amount);
        break;
    case 'X':
    case 'W':
        buffer_printf(out, "%s%s", sign,
                      (part == 'X' ? display_tenths : display_ticks)(effect->amount).text);
        break;
    case 'T':
        append_towers(out, content, effect);
        break;
    case 'B':
        buffer_append_text(out, name_or(content, SECTION_BUILDINGS, effect->building, "Buildings"));
        break;
    case 'S':
        buffer_append_text(out, name_or(content, SECTION_STATUSES, effect->status, "Statuses"));
        break;
    case 'P':
        buffer_append_text(out,
                           display_dose(&content->statuses[effect->status], effect->amount).text);
        break;
    case 'D':
        buffer_append_text(out, display_ticks(effect->ticks).text);
        break;
    case 'R':
        buffer_append_text(out, effect->resource == LIVES && int_abs(effect->amount) == 1
                                    ? "life"
                                    : resource_names[effect->resource]);
        break;
    case 'E':
        buffer_append_text(out, content->enemies[effect->enemy].label.name);
        break;
    default:
        buffer_printf(out, "%s. %s", content->traits[effect->trait].label.name,
                      content->traits[effect->trait].label.about);
        break;
    }
}

void effect_to_text(const struct content *content, const struct effect *effect, struct buffer *out)
{
    const char *phrase = phrases[effect->effect].text;
    if (effect->effect == EFFECT_AIR && effect_is_harmful(effect)) {
        phrase = "$T: cannot hit flyers";
    } else if (effect->effect == EFFECT_REFUND && effect->amount <= -100) {
        phrase = "A sale returns nothing";
    }
    for (; *phrase != '\0'; phrase++) {
        if (*phrase == '$') {
            append_part(out, content, effect, *++phrase);
        } else {
            buffer_append_byte(out, (uint8_t)*phrase);
        }
    }
    if (effect->when != WHEN_ALWAYS) {
        buffer_printf(out, " if %s", conditions[effect->when]);
    }
    if (effect->unless != WHEN_ALWAYS) {
        buffer_printf(out, " unless %s", conditions[effect->unless]);
    }
}

void describe_effects(struct sheet *sheet, const struct content *content,
                      const struct effect_list *effects, int32_t times)
{
    for (int32_t i = 0; i < effects->count; i++) {
        struct effect effect = effects->items[i];
        struct buffer text = {0};
        effect.amount *= times;
        effect_to_text(content, &effect, &text);
        bool harms = effect_is_harmful(&effect);
        enum colour ink = harms ? COLOUR_RED : COLOUR_MINT;
        sheet_put(sheet, BOLD(ink), "%s ", harms ? "Bane" : "Boon");
        sheet_paragraph(sheet, INK(ink), buffer_text(&text));
        buffer_free(&text);
    }
}

/* Whether it is for this kind of tower, but only where some condition holds. */
static bool depends_on_site(const struct board *board, const struct tower_site *site,
                            const struct effect *effect)
{
    struct effect anywhere = *effect;
    anywhere.when = anywhere.unless = WHEN_ALWAYS;
    return (effect->when != WHEN_ALWAYS || effect->unless != WHEN_ALWAYS) &&
           condition_matches(board, site, &anywhere);
}

void describe_site(struct sheet *sheet, const struct board *board, const struct tower_site *site)
{
    for (int32_t i = 0; i < board->effect_count; i++) {
        const struct effect *effect = &board->effects[i];
        if (!depends_on_site(board, site, effect)) {
            continue;
        }
        bool holds = condition_matches(board, site, effect);
        enum colour ink = !holds                      ? COLOUR_GREY
                          : effect_is_harmful(effect) ? COLOUR_RED
                                                      : COLOUR_MINT;
        struct buffer text = {0};
        effect_to_text(board->content, effect, &text);
        sheet_put(sheet, BOLD(ink), "%-10s", holds ? "Applies" : "Not here");
        sheet_paragraph(sheet, INK(ink), buffer_text(&text));
        buffer_free(&text);
    }
}

void describe_site_briefly(struct sheet *sheet, const struct board *board,
                           const struct tower_site *site)
{
    bool helps = false;
    bool harms = false;
    for (int32_t i = 0; i < board->effect_count; i++) {
        const struct effect *effect = &board->effects[i];
        if (depends_on_site(board, site, effect) && condition_matches(board, site, effect)) {
            *(effect_is_harmful(effect) ? &harms : &helps) = true;
        }
    }
    if (helps || harms) {
        sheet_put(sheet, INK(harms ? COLOUR_ORANGE : COLOUR_MINT), " %s here.",
                  !harms  ? "Boon"
                  : helps ? "Boon, bane"
                          : "Bane");
    }
}
