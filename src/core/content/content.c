#include "core/content/content.h"

#include <assert.h>
#include <stdlib.h>

#include "base/text.h"

void content_free(struct content *content)
{
    for (int32_t i = 0; content->trees != NULL && i < content->counts[SECTION_TREES]; i++) {
        free(content->trees[i].nodes);
    }
    free(content->damage_kinds);
    free(content->statuses);
    free(content->buildings);
    free(content->enemies);
    free(content->traits);
    free(content->abilities);
    free(content->trees);
    free(content->themes);
    free(content->blocks);
    free(content->tiles);
    free(content->relics);
    free(content->sends);
    free(content->families);
    free(content->trades);
    free(content->commanders);
    free(content->ranks);
    free(content->islands);
    free(content->twists);
    *content = (struct content){0};
}

const struct label *content_label(const struct content *content, enum section section,
                                  int32_t index)
{
    assert(section < SECTION_COUNT && index >= 0 && index < content->counts[section]);
    switch (section) {
    case SECTION_DAMAGE_KINDS:
        return &content->damage_kinds[index].label;
    case SECTION_STATUSES:
        return &content->statuses[index].label;
    case SECTION_BUILDINGS:
        return &content->buildings[index].label;
    case SECTION_ENEMIES:
        return &content->enemies[index].label;
    case SECTION_TRAITS:
        return &content->traits[index].label;
    case SECTION_ABILITIES:
        return &content->abilities[index].label;
    case SECTION_TREES:
        return &content->trees[index].label;
    case SECTION_THEMES:
        return &content->themes[index].label;
    case SECTION_BLOCKS:
        return &content->blocks[index].label;
    case SECTION_TILES:
        return &content->tiles[index].label;
    case SECTION_RELICS:
        return &content->relics[index].label;
    case SECTION_FAMILIES:
        return &content->families[index].label;
    case SECTION_MARKET:
        return &content->trades[index].label;
    case SECTION_COMMANDERS:
        return &content->commanders[index].label;
    case SECTION_RANKS:
        return &content->ranks[index].label;
    case SECTION_ISLANDS:
        return &content->islands[index].label;
    case SECTION_TWISTS:
        return &content->twists[index].label;
    default:
        return &content->sends[index].label;
    }
}

int32_t content_find(const struct content *content, enum section section, const char *id)
{
    char first = text_lower(id[0]);
    for (int32_t i = 0; i < content->counts[section]; i++) {
        const char *known = content_label(content, section, i)->id;
        if (known[0] == first && text_same(id, known)) {
            return i;
        }
    }
    return NONE;
}

void content_suggest_ids(const struct content *content, uint32_t sections,
                         struct suggestion *suggestion)
{
    for (enum section section = 0; section < SECTION_COUNT; section++) {
        for (int32_t i = 0; sections >> section & 1 && i < content->counts[section]; i++) {
            suggest_offer(suggestion, content_label(content, section, i)->id);
        }
    }
}

void content_suggest_prizes(const struct content *content, struct suggestion *suggestion)
{
    content_suggest_ids(content, PRIZE_SECTIONS, suggestion);
    for (int32_t i = 0; i < content->counts[SECTION_BUILDINGS]; i++) {
        if (content->buildings[i].draft_weight > 0) {
            suggest_offer(suggestion, content->buildings[i].label.id);
        }
    }
}
