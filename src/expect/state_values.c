#include "expect/state_values.h"

#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "core/content/content.h"
#include "core/state/board.h"
#include "inspect/event_json.h"

enum {
    PLACE_BYTES = 64,
    WORKS_ROLES = 1 << ROLE_PLATFORM | 1 << ROLE_WORKS | 1 << ROLE_TRAP,
};

#define NAMES(list) .names = (list), .name_count = COUNT_OF(list)
#define IDS(section) .sections = 1 << (section)

/* A test holds these to what the state's writers print. */
static const struct vocabulary {
    const char *place;
    const char *const *names;
    int32_t name_count;
    uint32_t sections;       /* a bit for each whose ids it holds */
    uint32_t roles;          /* the same for the buildings of a role */
    bool of_specialisations; /* of those buildings, in place of their own ids */
} vocabularies[] = {
    {"draft.offers", .sections = PRIZE_SECTIONS},
    {"relics", IDS(SECTION_RELICS)},
    {"unlocked", IDS(SECTION_BUILDINGS)},
    {"next_waves.theme", IDS(SECTION_THEMES)},
    {"next_waves.boss", IDS(SECTION_ENEMIES)},
    {"next_waves.groups.kind", IDS(SECTION_ENEMIES)},
    {"next_waves.groups.trait", IDS(SECTION_TRAITS)},
    {"versus.announced.name", IDS(SECTION_SENDS)},
    {"towers.kind", .roles = 1 << ROLE_TOWER},
    {"towers.specialisation", .roles = 1 << ROLE_TOWER, .of_specialisations = true},
    {"towers.priority", NAMES(priority_names)},
    {"towers.shot", NAMES(shot_state_names)},
    {"towers.platform", .roles = 1 << ROLE_PLATFORM},
    {"walls.kind", .roles = 1 << ROLE_WALL},
    {"walls.specialisation", .roles = 1 << ROLE_WALL, .of_specialisations = true},
    {"camps.kind", .roles = 1 << ROLE_CAMP},
    {"camps.specialisation", .roles = 1 << ROLE_CAMP, .of_specialisations = true},
    {"camps.worker.state", NAMES(worker_state_names)},
    {"camps.queue.deposit", NAMES(deposit_names)},
    {"works.kind", .roles = WORKS_ROLES},
    {"works.specialisation", .roles = WORKS_ROLES, .of_specialisations = true},
    {"nodes.kind", NAMES(deposit_names)},
    {"enemies.kind", IDS(SECTION_ENEMIES)},
    {"enemies.trait", IDS(SECTION_TRAITS)},
    {"enemies.status", IDS(SECTION_STATUSES)},
    {"enemies.doses.name", IDS(SECTION_STATUSES)},
    {"enemies.minds.tree", IDS(SECTION_TREES)},
    {"enemies.minds.move", IDS(SECTION_ABILITIES)},
};

static void offer_building(struct suggestion *suggestion, const struct vocabulary *vocabulary,
                           const struct building_kind *kind)
{
    if (!vocabulary->of_specialisations) {
        suggest_offer(suggestion, kind->label.id);
        return;
    }
    for (int32_t i = 0; i < kind->specialisation_count; i++) {
        suggest_offer(suggestion, kind->tiers[kind->level_count + i].label.id);
    }
}

static void offer(struct suggestion *suggestion, const struct vocabulary *vocabulary,
                  const struct content *content)
{
    suggest_offer_all(suggestion, vocabulary->names, vocabulary->name_count);
    content_suggest_ids(content, vocabulary->sections, suggestion);
    for (int32_t i = 0; i < content->counts[SECTION_BUILDINGS]; i++) {
        if (vocabulary->roles >> content->buildings[i].role & 1) {
            offer_building(suggestion, vocabulary, &content->buildings[i]);
        }
    }
}

bool state_values_check(const struct json *name, const char *place, const struct content *content,
                        struct error *error)
{
    struct suggestion suggestion = {.typed = name->text};
    for (int32_t i = 0; i < COUNT_OF(vocabularies); i++) {
        if (strcmp(place, vocabularies[i].place) == 0) {
            offer(&suggestion, &vocabularies[i], content);
        }
    }
    for (int32_t kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        char prefix[PLACE_BYTES];
        text_format(prefix, sizeof prefix, "events.%s.", event_kind_names[kind]);
        if (strncmp(place, prefix, strlen(prefix)) == 0) {
            event_offer_names((enum event_kind)kind, place + strlen(prefix), content, &suggestion);
        }
    }
    bool is_known = suggestion.nearest != NULL && text_same(suggestion.nearest, name->text);
    return is_known || strcmp(place, "terrain") == 0 ||
           json_fail(name, error, "%s is never \"%.40s\"%s", place, name->text,
                     suggest_hint(&suggestion));
}
