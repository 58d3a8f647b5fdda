/*
 * What of data/ a player's overlays and scenarios may rely on for ever, besides the ids that
 * tests/compat lists, and the variety that the manual promises. Add here, and remove nothing.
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

TEST(every_id_of_the_first_revision_is_still_shipped)
{
    const struct content *original = &original_loader()->content;
    for (enum section section = 0; section < SECTION_COUNT; section++) {
        for (int i = 0; i < original->counts[section]; i++) {
            const char *id = content_label(original, section, i)->id;
            REQUIRE(content_find(shipped_content(), section, id) != NONE, "%s is gone", id);
        }
    }
}

TEST(six_commanders_each_have_four_towers_a_rule_and_a_weakness)
{
    const struct content *content = shipped_content();
    ck_assert_int_eq(content->counts[SECTION_COMMANDERS], 6);
    for (int i = 0; i < content->counts[SECTION_COMMANDERS]; i++) {
        const struct commander *commander = &content->commanders[i];
        ck_assert_int_eq(commander->tower_count, 4);
        ck_assert(commander->rule.count > 0 && commander->weakness.count > 0);
        for (int k = 0; k < commander->tower_count; k++) {
            ck_assert_int_eq(content->buildings[commander->towers[k]].role, ROLE_TOWER);
        }
    }
}

TEST(every_tower_can_be_drafted_by_a_commander_who_lacks_it)
{
    const struct content *content = shipped_content();
    for (int i = 0; i < content->counts[SECTION_BUILDINGS]; i++) {
        const struct building_kind *kind = &content->buildings[i];
        REQUIRE(kind->role != ROLE_TOWER || (kind->locked && kind->draft_weight > 0), "%s",
                kind->label.id);
    }
}

TEST(there_are_twenty_ranks_and_six_or_more_families_of_islands)
{
    ck_assert_int_eq(shipped_content()->counts[SECTION_RANKS], 20);
    ck_assert_int_ge(shipped_content()->counts[SECTION_ISLANDS], 6);
}

static bool has_square(const struct tile *tile)
{
    bool has = false;
    for (int cell = 0; cell < TILE_SIDE * TILE_SIDE; cell++) {
        has |= tile->squares[cell / TILE_SIDE][cell % TILE_SIDE] != NONE;
    }
    return has;
}

TEST(tiles_have_several_starts_forty_shapes_and_mostly_squares)
{
    const struct content *content = shipped_content();
    int starts = 0;
    int shapes = 0;
    int with_squares = 0;
    for (int i = 0; i < content->counts[SECTION_TILES]; i++) {
        const struct tile *tile = &content->tiles[i];
        const struct tile *first_alike = content->tiles;
        while (first_alike->shape != tile->shape) {
            first_alike++;
        }
        starts += tile->tier == 0;
        shapes += tile->tier > 0 && first_alike == tile;
        with_squares += has_square(tile);
    }
    ck_assert_int_ge(starts, 3);
    ck_assert_int_ge(shapes, 40);
    ck_assert_int_gt(2 * with_squares, content->counts[SECTION_TILES]);
}

TEST(each_boss_leaves_a_rare_relic_of_its_own)
{
    const struct content *content = shipped_content();
    bool is_left[MAX_PRIZES] = {false};
    for (int i = 0; i < content->counts[SECTION_ENEMIES]; i++) {
        const struct enemy_kind *kind = &content->enemies[i];
        if (kind->boss) {
            REQUIRE(kind->relic != NONE && content->relics[kind->relic].rare &&
                        !is_left[kind->relic],
                    "%s", kind->label.id);
            is_left[kind->relic] = true;
        }
    }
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
