/* Describes relics and their families. */
#include "core/economy/effects.h"
#include "view/guide/describe.h"

bool relic_is_bane(const struct relic *relic)
{
    for (int32_t i = 0; i < relic->effects.count; i++) {
        if (!effect_is_harmful(&relic->effects.items[i])) {
            return false;
        }
    }
    return true;
}

enum colour colour_of_relic(const struct relic *relic)
{
    return relic->rare ? COLOUR_YELLOW : relic_is_bane(relic) ? COLOUR_RED : COLOUR_VIOLET;
}

void describe_relic_title(struct sheet *sheet, const struct content *content,
                          const struct relic *relic)
{
    sheet_put(sheet, BOLD(colour_of_relic(relic)), "%s", relic->label.name);
    sheet_put(sheet, INK(COLOUR_YELLOW), "%s", relic->rare ? "  * rare *" : "");
    if (relic->family != NONE) {
        sheet_put(sheet, FAINT, "  %s family", content->families[relic->family].label.name);
    }
    sheet_end(sheet);
}

void describe_family_bonus(struct sheet *sheet, const struct content *content, int32_t family)
{
    sheet_flow(sheet, INK(COLOUR_SKY),
               "Each %s relic after the first adds:", content->families[family].label.name);
    sheet_end(sheet);
    describe_effects(sheet, content, &content->families[family].bonus, 1);
}

void describe_family_offer(struct sheet *sheet, const struct board *board, int32_t family)
{
    const struct family *entry = &board->content->families[family];
    int32_t held = effects_family_size(board, family);
    struct buffer bonus = {0};
    effects_to_text(board->content, &entry->bonus, &bonus);
    sheet_flow(sheet, BOLD(COLOUR_SKY), "%s family: you hold %d. ", entry->label.name, held);
    sheet_flow(sheet, INK(COLOUR_SKY), "With %s: ", held > 0 ? "this" : "two");
    sheet_paragraph(sheet, held > 0 ? INK(COLOUR_MINT) : FAINT, buffer_text(&bonus));
    buffer_free(&bonus);
}

void describe_family(struct sheet *sheet, const struct content *content, int32_t family)
{
    sheet_heading(sheet, content->families[family].label.name);
    sheet_paragraph(sheet, PLAIN, content->families[family].label.about);
    sheet_end(sheet);
    describe_family_bonus(sheet, content, family);
    sheet_end(sheet);
    sheet_heading(sheet, "ITS RELICS");
    for (int32_t i = 0; i < content->counts[SECTION_RELICS]; i++) {
        const struct relic *relic = &content->relics[i];
        if (relic->family == family) {
            sheet_line(sheet, INK(colour_of_relic(relic)), "%s%s", relic->label.name,
                       relic->rare ? " (rare)" : "");
        }
    }
}
