/* Describes effects, whichever relic, family, commander, rank, island or trade they come from. */
#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "core/combat/weapon.h"
#include "view/common/display_text.h"
#include "view/guide/describe.h"

/*
 * The template for an effect's sentence. $N is the size of its amount, $X the same in tenths of a
 * cell, $W in ticks, $G in gold and $R in its resource. $T is the towers or $B the buildings that
 * it applies to, $S its status, $P and $D the power and duration of that, $C the cap on interest,
 * $E its enemy and $A its trait. {a|b} is a for an amount above 0 and otherwise b; [a|b] is a for a
 * size of 1.
 */
struct effect_phrase {
    const char *text;
    bool more_is_worse;
};

static const struct effect_phrase phrases[EFFECT_KIND_COUNT] = {
    [EFFECT_DAMAGE] = {"$T deal $N% {more|less} damage", false},
    [EFFECT_RATE] = {"$T fire $N% {faster|slower}", false},
    [EFFECT_RANGE] = {"$T {gain|lose} $X of range", false},
    [EFFECT_SPLASH] = {"$T {gain|lose} $X of splash", false},
    [EFFECT_CHAIN] = {"$T hit $N {more|fewer} [enemy|enemies] a shot", false},
    [EFFECT_PULL] = {"$T pull enemies back $N {more|fewer} [cell|cells]", false},
    [EFFECT_RAMP] = {"$T keep one target, and deal $N% {more|less} with each shot", false},
    [EFFECT_EXECUTE] = {"$T {kill enemies under|kill outright at} $N%{| less} health", false},
    [EFFECT_GIANT] = {"$T deal $N% {more|less} to elites and bosses", false},
    [EFFECT_PIERCE] = {"$T hit a whole line", false},
    [EFFECT_AIR] = {"$T {can|cannot} hit flyers", false},
    [EFFECT_LOB] = {"$T shoot over rock", false},
    [EFFECT_REVEAL] = {"$T see the cloaked", false},
    [EFFECT_INFLICT] = {"$T leave enemies $S $Pfor $D", false},
    [EFFECT_COST] = {"$B cost $N% {more|less}", true},
    [EFFECT_UPGRADE_COST] = {"$B cost $N% {more|less} to upgrade", true},
    [EFFECT_REPEAT_COST] = {"$T cost $N% {more|less} for each of their kind built", true},
    [EFFECT_UNLOCK] = {"Unlocks $B", false},
    [EFFECT_STATUS_TIME] = {"$S lasts $N% {longer|less}", false},
    [EFFECT_STATUS_POWER] = {"$S is $N% {stronger|weaker}", false},
    [EFFECT_CONTAGION] = {"$S spreads $X {|less far }from the dead", false},
    [EFFECT_GRANT] = {"{Gain|Lose} $R now", false},
    [EFFECT_INCOME] = {"{Gain|Lose} $R a wave", false},
    [EFFECT_INTEREST] = {"{Gain|Lose} $N% of your gold a wave, up to $C", false},
    [EFFECT_TOLL] = {"{Gain|Lose} $G a wave for every 10 steps of route", false},
    [EFFECT_FLAWLESS] = {"{Gain|Lose} $G for a wave with no leak", false},
    [EFFECT_BOUNTY] = {"Kills pay $N% {more|less}", false},
    [EFFECT_REFUND] = {"A sale returns $N% {more|less} of the price", false},
    [EFFECT_EARLY_CALL] = {"Calling a wave early pays $N% {more|less}", false},
    [EFFECT_COUNTDOWN] = {"Waves come $N% {later|sooner}", false},
    [EFFECT_QUOTA] = {"Each node yields $N {more|less} a wave", false},
    [EFFECT_MARKET_COST] = {"The market asks $N% {more|less} gold", true},
    [EFFECT_WORKER_SPEED] = {"Workers walk $N% {faster|slower}", false},
    [EFFECT_CHOICES] = {"Drafts offer $N {more|fewer} [choice|choices]", false},
    [EFFECT_THORNS] = {"Walls deal $N {|less }damage to enemies beside them", false},
    [EFFECT_BURST] = {"The dead explode for $N% {|less }of their health", false},
    [EFFECT_ENEMY_HP] = {"Enemies have $N% {more|less} health", true},
    [EFFECT_ENEMY_SPEED] = {"Enemies move $N% {faster|slower}", true},
    [EFFECT_ENEMY_SHIELD] = {"Enemies {gain|lose} a shield of $N% of their health", true},
    [EFFECT_ENEMY_COUNT] = {"Waves have $N% {more|fewer} enemies", true},
    [EFFECT_LEAK] = {"A leak costs $N {more|fewer} [life|lives]", true},
    [EFFECT_TOWER_LIMIT] = {"You may have only $N [tower|towers]", true},
    [EFFECT_BUILD_TIME] = {"Towers built or upgraded in a fight wait $W{| less} to fire", true},
    [EFFECT_PREVIEW] = {"You see $N {more|fewer} [wave|waves] ahead", false},
    [EFFECT_SIGHT] = {"Towers {gain|lose} $X of range for seeing the cloaked", false},
    [EFFECT_ELITES] = {"$N% {more|less} of each wave is elite", true},
    [EFFECT_ESCORT] = {"A boss's escort {grows|shrinks} by $N% of a wave", true},
    [EFFECT_ENEMY_TRAIT] = {"Every plain $E is $A", true},
    [EFFECT_BOSS_TRAIT] = {"Every boss is $A", true},
};

static const struct {
    const char *whole; /* follows "if" or "unless" */
    const char *brief; /* of one tower; it may follow "not" */
} conditions[WHEN_COUNT] = {
    [WHEN_ALONE] = {"standing alone", "alone"},
    [WHEN_PACKED] = {"beside two towers", "by two towers"},
    [WHEN_SHORE] = {"beside water", "by water"},
    [WHEN_BY_NODE] = {"beside a node", "by a node"},
    [WHEN_BASIC] = {"at level 1", "at level 1"},
    [WHEN_SPECIALISED] = {"specialised", "specialised"},
    [WHEN_UNIQUE] = {"one of a kind", "one of a kind"},
    [WHEN_DESPERATE] = {"you have five lives or fewer", "low on lives"},
    [WHEN_MIXED] = {"beside another kind", "by another kind"},
    [WHEN_PAIRED] = {"beside their own kind", "by its own kind"},
    [WHEN_WALLED] = {"by two walls or rocks", "walled in"},
    [WHEN_RAISED] = {"on a platform", "on a platform"},
    [WHEN_NEAR_BASE] = {"near the base", "near the base"},
    [WHEN_NEAR_SPAWN] = {"near a spawn", "near a spawn"},
    [WHEN_NEAR_CAMP] = {"near a camp", "near a camp"},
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

/* "Towers", "Fire towers", "Arrow towers" or "Camps". `all` is for an effect on every kind. */
static void append_buildings(struct buffer *out, const struct content *content,
                             const struct effect *effect, const char *all)
{
    const struct building_kind *kind =
        effect->building != NONE ? &content->buildings[effect->building] : NULL;
    if (effect->damage_kind != NONE) {
        buffer_printf(out, "%s ", content->damage_kinds[effect->damage_kind].label.name);
    }
    if (kind != NULL) {
        buffer_printf(out, "%s%s", kind->label.name, kind->role == ROLE_TOWER ? " towers" : "s");
    } else {
        buffer_append_text(out, effect->damage_kind != NONE ? "towers" : all);
    }
}

/* "Slowed" within a sentence, and "The Slowed status" or "Every status" as its subject. */
static void append_status(struct buffer *out, const struct content *content,
                          const struct effect *effect)
{
    if (effect->status == NONE) {
        buffer_append_text(out, "Every status");
    } else {
        buffer_printf(out, effect->effect == EFFECT_INFLICT ? "%s" : "The %s status",
                      content->statuses[effect->status].label.name);
    }
}

static void append_part(struct buffer *out, const struct content *content,
                        const struct effect *effect, char part)
{
    int32_t size = int_abs(effect->amount);
    switch (part) {
    case 'N':
        buffer_printf(out, "%d", size);
        break;
    case 'X':
        buffer_append_text(out, display_cells(size).text);
        break;
    case 'W':
    case 'D':
        buffer_append_text(out, display_ticks(part == 'W' ? size : effect->ticks).text);
        break;
    case 'G':
    case 'R':
        buffer_append_text(
            out, display_resource(part == 'G' ? GOLD : (int32_t)effect->resource, size).text);
        break;
    case 'T':
    case 'B':
        append_buildings(out, content, effect, part == 'T' ? "Towers" : "Buildings");
        break;
    case 'S':
        append_status(out, content, effect);
        break;
    case 'P':
        buffer_append_text(out,
                           display_dose(&content->statuses[effect->status], effect->amount).text);
        break;
    case 'C':
        buffer_append_text(out,
                           display_resource(GOLD, content->rules.economy.max_interest_gold).text);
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

/* Appends one side of the {a|b} or [a|b] at `opening`, and returns its closing bracket. */
static const char *append_choice(struct buffer *out, const char *opening, bool is_first)
{
    const char *bar = strchr(opening, '|');
    const char *closing = strpbrk(bar, "}]");
    const char *start = (is_first ? opening : bar) + 1;
    buffer_append(out, start, (size_t)((is_first ? bar : closing) - start));
    return closing;
}

void effect_to_text(const struct content *content, const struct effect *effect, struct buffer *out)
{
    const char *phrase = phrases[effect->effect].text;
    if (effect->effect == EFFECT_REFUND && int_abs(effect->amount) >= 100) {
        phrase = "A sale returns {the whole price|nothing}";
    }
    for (; *phrase != '\0'; phrase++) {
        if (*phrase == '$') {
            append_part(out, content, effect, *++phrase);
        } else if (*phrase == '{') {
            phrase = append_choice(out, phrase, effect->amount > 0);
        } else if (*phrase == '[') {
            phrase = append_choice(out, phrase, int_abs(effect->amount) == 1);
        } else {
            buffer_append_byte(out, (uint8_t)*phrase);
        }
    }
    if (effect->when != WHEN_ALWAYS) {
        buffer_printf(out, " if %s", conditions[effect->when].whole);
    }
    if (effect->unless != WHEN_ALWAYS) {
        buffer_printf(out, " unless %s", conditions[effect->unless].whole);
    }
}

void effects_to_text(const struct content *content, const struct effect_list *effects,
                     struct buffer *out)
{
    for (int32_t i = 0; i < effects->count; i++) {
        buffer_append_text(out, i > 0 ? " " : "");
        effect_to_text(content, &effects->items[i], out);
        buffer_append_text(out, out->bytes[out->length - 1] == '.' ? "" : ".");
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
        sheet_put(sheet, BOLD(ink), "%c ", harms ? '-' : '+');
        struct sheet sentence = sheet_indented(sheet, sheet->column);
        sheet_flow(&sentence, INK(ink), "%s", buffer_text(&text));
        sheet_end_indented(sheet, &sentence);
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
           board_effect_is_for(board, effect, site->seat) &&
           condition_matches(board, site, &anywhere);
}

/* Ties the panel's figures, which are those of the site, to the tier's own. */
static void describe_changed_weapon(struct sheet *sheet, const struct board *board,
                                    const struct tower_site *site)
{
    const struct weapon *own = &board->content->buildings[site->kind].tiers[site->tier].weapon;
    struct weapon here = weapon_at(board, site->seat, site->kind, site->tier, site->at);
    if (here.damage == own->damage && here.cooldown_ticks == own->cooldown_ticks &&
        here.range_tenths == own->range_tenths) {
        return;
    }
    sheet_put(sheet, BOLD(COLOUR_WHITE), "%-10s", "Here");
    sheet_flow(sheet, PLAIN, "%d damage every %s, range %s, ", here.damage,
               display_ticks(here.cooldown_ticks).text, display_range(&here).text);
    sheet_flow(sheet, FAINT, "in place of %d, %s and %s below", own->damage,
               display_ticks(own->cooldown_ticks).text, display_range(own).text);
    sheet_end(sheet);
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
    describe_changed_weapon(sheet, board, site);
}

void describe_site_briefly(struct sheet *sheet, const struct board *board,
                           const struct tower_site *site)
{
    const struct effect *help = NULL;
    const struct effect *harm = NULL;
    for (int32_t i = 0; i < board->effect_count; i++) {
        const struct effect *effect = &board->effects[i];
        if (depends_on_site(board, site, effect) && condition_matches(board, site, effect)) {
            *(effect_is_harmful(effect) ? &harm : &help) = effect;
        }
    }
    const struct effect *cause = harm != NULL ? harm : help;
    if (cause == NULL) {
        return;
    }
    struct pen pen = INK(harm != NULL ? COLOUR_ORANGE : COLOUR_MINT);
    if (help != NULL && harm != NULL) {
        sheet_put(sheet, pen, "Gains and loses here. ");
        return;
    }
    const char *verdict = harm != NULL ? "Weaker" : "Stronger";
    bool is_negated = cause->when == WHEN_ALWAYS;
    struct display_text words;
    text_format(words.text, sizeof words.text, "%s: %s%s.", verdict, is_negated ? "not " : "",
                conditions[is_negated ? cause->unless : cause->when].brief);
    if (sheet_fits(sheet, words.text)) {
        sheet_put(sheet, pen, "%s ", words.text);
    } else {
        sheet_put(sheet, pen, "%s here. ", verdict);
    }
}
