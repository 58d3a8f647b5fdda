#include "format/content/ids.h"

void ids_offer(const struct content *content, uint32_t sections, struct suggestion *suggestion)
{
    for (enum section section = 0; section < SECTION_COUNT; section++) {
        for (int32_t i = 0; sections >> section & 1 && i < content->counts[section]; i++) {
            suggest_offer(suggestion, content_label(content, section, i)->id);
        }
    }
}
