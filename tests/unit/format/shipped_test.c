/*
 * What of data/ a player's overlays and scenarios may rely on for ever, besides the ids that
 * tests/compat lists. Add here, and remove nothing.
 */
#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "format/map_file.h"
#include "support/harness.h"
#include "support/shipped_content.h"
#include "sys/file.h"

static const char *const released_towers[][3] = {
    {"arrow", "repeater", "barbs"},  {"cannon", "bombard", "quake"},
    {"frost", "blizzard", "sleet"},  {"venom", "plague", "acid"},
    {"tesla", "storm", "overload"},  {"sniper", "assassin", "spotter"},
    {"burner", "inferno", "pitch"},  {"lance", "railgun", "prism"},
    {"mortar", "siege", "firebomb"}, {"hook", "harpoon", "undertow"},
    {"net", "flak", "trawl"},        {"obelisk", "warsong", "beacon"},
};

TEST_EACH(a_released_tower_keeps_its_levels_and_specialisations, COUNT_OF(released_towers))
{
    const struct content *content = shipped_content();
    int index = content_find(content, SECTION_BUILDINGS, released_towers[row][0]);
    ck_assert_int_ne(index, NONE);
    const struct building_kind *tower = &content->buildings[index];
    ck_assert_int_eq(tower->level_count, 3);
    ck_assert_str_eq(tower->tiers[3].label.id, released_towers[row][1]);
    ck_assert_str_eq(tower->tiers[4].label.id, released_towers[row][2]);
}

TEST(ids_with_an_underscore_are_left_to_players)
{
    const struct content *content = shipped_content();
    for (enum section section = 0; section < SECTION_COUNT; section++) {
        for (int i = 0; i < content->counts[section]; i++) {
            const char *id = content_label(content, section, i)->id;
            REQUIRE(strchr(id, '_') == NULL, "%s", id);
        }
    }
}

static const char *const released_maps[][2] = {
    {"archipelago", "cd205ccd95527768"}, {"canyon", "cedd64fee3ce0cbd"},
    {"highway", "5810db9453f58637"},     {"horseshoe", "eef63d8db2e655f2"},
    {"keep", "1ecc2aab20f55069"},        {"meadow", "3fae58b1271458b8"},
    {"pincer", "928e42d81060d5ae"},
};

TEST_EACH(a_released_map_never_changes, COUNT_OF(released_maps))
{
    char path[FILE_PATH_BYTES];
    text_format(path, sizeof path, "%s/data/maps/%s.txt", SOURCE_ROOT, released_maps[row][0]);
    struct error error;
    struct buffer text = {0};
    struct map map = {0};
    ck_assert_msg(
        file_read(path, MAP_MAX_FILE_BYTES, &text, &error) &&
            map_read((struct source){path, text.bytes, text.length}, MAP_FOR_GAME, &map, &error),
        "%s", error.text);
    buffer_truncate(&text, 0);
    map_write(&map, MAP_FORM_GRID, &text);
    char hash[HASH_TEXT_BYTES];
    hash_to_text(hash_bytes(text.bytes, text.length, 0), hash);
    ck_assert_str_eq(hash, released_maps[row][1]);
    map_free(&map);
    buffer_free(&text);
}
