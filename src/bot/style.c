#include "bot/style.h"

#include "base/suggest.h"
#include "base/text.h"

static const struct bot_style styles[] = {
    {.name = "idle", .kind = BOT_IDLE},
    {.name = "random", .kind = BOT_RANDOM},
    {.name = "simple", .route = ROUTE_PLAIN, .economy = ECONOMY_MODEST, .casual = true},
    {.name = "planner"},
    {.name = "expert", .kind = BOT_EXPERT, .economy = ECONOMY_KEEN},
    {.name = "no-maze", .route = ROUTE_NONE},
    {.name = "no-economy", .economy = ECONOMY_NONE},
    {.name = "all-economy", .economy = ECONOMY_ALL},
    {.name = "no-blocks", .skips_blocks = true},
    {.name = "no-specialisations", .never_specialises = true},
    {.name = "random-tiles", .picks_random_tiles = true},
    {.name = "random-relics", .picks_random_relics = true},
    {.name = "juggle", .juggles = true},
    {.name = "rebuild", .rebuilds = true},
    {.name = "stall", .stalls = true},
    {.name = "stun-lock", .overrates_stuns = true},
    {.name = "long-lane", .route = ROUTE_LONGEST},
    {.name = "uneven", .route = ROUTE_UNEVEN},
    {.name = "rush", .sends = SENDS_RUSH},
    {.name = "greed", .sends = SENDS_GREED},
    {.name = "turtle", .sends = SENDS_NONE},
};

static const char only_prefix[] = "only-";
static const char banned_prefix[] = "without-";

const char *bot_style_name_at(int32_t index)
{
    return index < COUNT_OF(styles) ? styles[index].name : NULL;
}

void bot_style_list(struct buffer *out, const struct content *content)
{
    for (int32_t i = 0; i < COUNT_OF(styles); i++) {
        buffer_printf(out, "%s\n", styles[i].name);
    }
    for (int32_t kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
        const char *id = content->buildings[kind].label.id;
        if (content->buildings[kind].role == ROLE_TOWER) {
            buffer_printf(out, "%s%s\n%s%s\n", only_prefix, id, banned_prefix, id);
        }
    }
}

/* What follows `prefix` in `name`, in any letter case, or NULL. */
static const char *after_prefix(const char *name, const char *prefix)
{
    for (; *prefix != '\0'; name++, prefix++) {
        if (text_lower(*name) != *prefix) {
            return NULL;
        }
    }
    return name;
}

static bool find_tower(const char *name, const char *id, const struct content *content,
                       int32_t *kind, struct error *error)
{
    struct suggestion suggestion = {.typed = id};

    for (*kind = 0; *kind < content->counts[SECTION_BUILDINGS]; (*kind)++) {
        const struct building_kind *building = &content->buildings[*kind];
        if (building->role != ROLE_TOWER) {
            continue;
        }
        if (text_same(id, building->label.id)) {
            return true;
        }
        suggest_offer(&suggestion, building->label.id);
    }
    return error_set(error, "bot \"%s\": there is no tower \"%s\"%s", name, id,
                     suggest_hint(&suggestion));
}

bool bot_style_find(const char *name, const struct content *content, struct bot_style *style,
                    struct error *error)
{
    const char *only = after_prefix(name, only_prefix);
    const char *banned = after_prefix(name, banned_prefix);
    struct suggestion suggestion = {.typed = name};

    for (int32_t i = 0; i < COUNT_OF(styles); i++) {
        if (text_same(name, styles[i].name)) {
            *style = styles[i];
            style->only_tower = style->banned_tower = NONE;
            return true;
        }
        suggest_offer(&suggestion, styles[i].name);
    }

    *style = (struct bot_style){.only_tower = NONE, .banned_tower = NONE};
    for (size_t i = 0; name[i] != '\0' && i + 1 < sizeof style->name; i++) {
        style->name[i] = text_lower(name[i]);
    }
    if (only != NULL) {
        return find_tower(name, only, content, &style->only_tower, error);
    }
    if (banned != NULL) {
        return find_tower(name, banned, content, &style->banned_tower, error);
    }
    if (after_prefix(name, "exec:") != NULL) {
        return error_set(
            error, "a program cannot play here, only a built-in bot; give \"exec:COMMAND\" to "
                   "the --bot of play, sim, join or tournament");
    }
    return error_set(error, "there is no bot \"%s\"%s", name, suggest_hint(&suggestion));
}
