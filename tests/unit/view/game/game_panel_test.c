/*
 * Every shipped entry of both revisions, drawn at 80 by 24: no fact is missing from the side panel,
 * or cut short. Text is compared with its line breaks taken out, so it may wrap anywhere.
 */
#include <string.h>

#include "base/text.h"
#include "core/build/construction.h"
#include "core/combat/weapon.h"
#include "core/drafts/relics.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/screen_fixture.h"
#include "support/shipped_content.h"
#include "view/game/state.h"
#include "view/game/upcoming_waves.h"
#include "view/guide/describe.h"

#define FIELD "S....................B|......................|......................"
#define SITE ((struct point){9, 2})

enum {
    REVISIONS = 2,
    WIDE_COLUMNS = 400, /* on which no description wraps */
};

static struct setup setup;
static const struct content *content;
static struct board *board;
static struct screen_fixture *fixture;
static struct buffer shown;
static struct canvas wide;

static void choose_game(int revision, enum mode mode)
{
    setup = setup_default();
    setup.revision = revision;
    setup.mode = mode;
    setup.start = (struct purse){{9000, 900, 900, 900, 90, 20}};
    if (mode == MODE_MAZE) {
        setup.map = scene_map(FIELD);
    }
    content = revision == 1 ? &original_loader()->content : shipped_content();
}

static void open_screen(void)
{
    struct error error;
    ck_assert_msg(game_prepare(&setup, content, &error), "%s", error.text);
    board = game_start(&setup, content);
    fixture = screen_fixture_open(board, GAME_PLAYED);
}

static void close_screen(void)
{
    screen_fixture_close(fixture);
    board_free(board);
    setup_free(&setup);
    buffer_free(&shown);
    canvas_free(&wide);
}

static void must(enum command_kind kind, const char *what, struct point at)
{
    struct command command = command_make(kind, what, at);
    ck_assert_int_eq(command_apply(board, &command), REFUSAL_NONE);
    screen_fixture_catch_up(fixture);
}

/* The words in a box, with one space after each. */
static void read_box(const struct canvas *canvas, struct box box, struct buffer *out)
{
    buffer_truncate(out, 0);
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x <= box.x + box.width; x++) {
            uint32_t character = x < box.x + box.width ? canvas_at(canvas, x, y)->character : ' ';
            if (character != ' ' || (out->length > 0 && out->bytes[out->length - 1] != ' ')) {
                buffer_append_byte(out, (uint8_t)character);
            }
        }
    }
}

static void read_panel(void)
{
    screen_fixture_look(fixture);
    read_box(&fixture->canvas, fixture->screen->layout.panel, &shown);
}

#define EXPECT(...)                                                                 \
    do {                                                                            \
        char words[4 * WIDE_COLUMNS];                                               \
        text_format(words, sizeof words, __VA_ARGS__);                              \
        if (strstr(buffer_text(&shown), words) == NULL) {                           \
            ck_abort_msg("no \"%s\" in:\n%s", words, screen_fixture_look(fixture)); \
        }                                                                           \
    } while (0)

static struct sheet wide_sheet(void)
{
    canvas_resize(&wide, WIDE_COLUMNS, CANVAS_MIN_ROWS / 2);
    return (struct sheet){.canvas = &wide, .box = {0, 0, wide.columns, wide.rows}};
}

/* All that was written on the wide sheet must be in the panel. */
static void expect_written(const struct sheet *sheet)
{
    struct buffer text = {0};
    read_box(&wide, (struct box){0, 0, wide.columns, sheet->row}, &text);
    EXPECT("%s", buffer_text(&text));
    buffer_free(&text);
}

static bool points_to_help(void)
{
    return strstr(buffer_text(&shown), "? tells more") != NULL;
}

/* Prose is there whole, or else not begun. */
static void expect_about(const struct label *label)
{
    char start[16];
    text_copy(start, sizeof start, label->about);
    if (!points_to_help() || strstr(buffer_text(&shown), start) != NULL) {
        EXPECT("%s", label->about);
    }
}

static void expect_prices(void)
{
    for (int i = 0; i < fixture->screen->tower_key_count; i++) {
        int kind = fixture->screen->tower_keys[i];
        const struct building_kind *tower = &content->buildings[kind];
        char key[16];
        text_format(key, sizeof key, "%d %c %s", i + 1, tower->look.glyph[0], tower->label.name);
        key[strstr(buffer_text(&shown), key) != NULL ? strlen(key) : 3] = '\0';
        EXPECT("%s $%d", key, price_of_tier(board, 0, kind, 0).amounts[GOLD]);
    }
    if (screen_kind_for_role(fixture->screen, ROLE_WALL) != NONE) {
        EXPECT("1 stone ");
    }
}

/* The slot of a new enemy, which is on the board once this returns. */
static int spawn(int kind, int trait)
{
    struct command command =
        command_make(COMMAND_SPAWN, content->enemies[kind].label.id, (struct point){0, 0});
    command.count = 1;
    command.hp = 900000;
    bool could_spawn = board->ruleset.can_spawn;
    board->ruleset.can_spawn = true;
    ck_assert_int_eq(command_apply(board, &command), REFUSAL_NONE);
    board->ruleset.can_spawn = could_spawn;
    screen_fixture_run(fixture, 2);
    ck_assert_int_eq(board->enemies.pool.active, 1);
    board->enemies.records[0].trait = (int8_t)trait;
    screen_fixture_catch_up(fixture);
    return 0;
}

/* A late wave, and a tower on every digit; and perhaps a boss. */
static void open_crowded_screen(int revision, bool has_boss)
{
    choose_game(revision, MODE_MAZE);
    open_screen();
    for (int kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
        board->state.unlocked[kind] = true;
    }
    board->state.waves.number = 24;
    screen_fixture_catch_up(fixture);
    ck_assert_int_eq(fixture->screen->tower_key_count, TOWER_KEY_COUNT);
    if (has_boss) {
        spawn(content_find(content, SECTION_ENEMIES, "stormcaller"), NONE);
    }
    screen_fixture_go_to(fixture, SITE.x, SITE.y);
}

/* Only beside a boss may special powers give way, to a pointer to the help. */
static void expect_tier(int kind, int tier, bool has_boss)
{
    const struct building_kind *building = &content->buildings[kind];
    struct weapon weapon = building->role == ROLE_TOWER ? weapon_at(board, 0, kind, tier, SITE)
                                                        : building->tiers[tier].weapon;
    EXPECT(" %s ", display_tier_name(building, tier));
    if (weapon.attack != ATTACK_NONE) {
        EXPECT("%d damage per %s Range %s %s ", weapon.damage,
               display_ticks(weapon.cooldown_ticks).text, display_range(&weapon).text,
               content->damage_kinds[weapon.damage_kind].label.name);
    }
    if (!has_boss || !points_to_help()) {
        struct sheet sheet = wide_sheet();
        describe_tier_extras(&sheet, content, &building->tiers[tier], &weapon);
        expect_written(&sheet);
    }
    expect_prices();
}

static void expect_built(int kind, int tier, bool has_boss)
{
    const struct building *building = board_building_at(board, SITE);
    struct purse refund = price_refund(board, building);
    read_panel();
    expect_tier(kind, tier, has_boss);
    EXPECT("x sell %s%s ", purse_is_empty(&refund) ? "for " : "", display_gain(&refund).text);
    if (tier + 1 < content->buildings[kind].level_count) {
        struct purse price = price_of_tier(board, 0, kind, tier + 1);
        EXPECT("u upgrade %s ", display_purse(&price).text);
    }
}

static bool is_for_sale(int kind)
{
    return !content->buildings[kind].block_only && !building_is_square(&content->buildings[kind]);
}

TEST_EACH(every_building_in_hand_has_its_whole_price_and_numbers, 2 * REVISIONS)
{
    bool has_boss = row / REVISIONS == 1;
    open_crowded_screen(1 + row % REVISIONS, has_boss);
    for (int kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
        if (is_for_sale(kind)) {
            const struct label *label = &content->buildings[kind].label;
            struct purse price = price_of_tier(board, 0, kind, 0);
            cursor_take_tool(&fixture->screen->cursor, board, TOOL_BUILDING, kind);
            read_panel();
            expect_tier(kind, 0, has_boss);
            EXPECT("%s %s ", label->name, display_purse(&price).text);
            expect_about(label);
        }
    }
    close_screen();
}

TEST_EACH(every_level_and_specialisation_has_its_numbers_and_prices, 2 * REVISIONS)
{
    bool has_boss = row / REVISIONS == 1;
    open_crowded_screen(1 + row % REVISIONS, has_boss);
    for (int kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
        const struct building_kind *building = &content->buildings[kind];
        int tier_count = building->level_count + building->specialisation_count;
        for (int tier = 0; tier < tier_count && is_for_sale(kind); tier++) {
            must(COMMAND_BUILD, building->label.id, SITE);
            for (int level = 1; level <= tier && level < building->level_count; level++) {
                must(COMMAND_UPGRADE, NULL, SITE);
            }
            if (tier >= building->level_count) {
                must(COMMAND_UPGRADE, building->tiers[tier].label.id, SITE);
            }
            expect_built(kind, tier, has_boss);
            must(COMMAND_SELL, NULL, SITE);
            board->state.purses[0] = setup.start;
        }
    }
    close_screen();
}

TEST_EACH(every_block_and_tile_in_hand_says_what_it_does, 2 * REVISIONS)
{
    bool is_tile = row / REVISIONS == 1;
    enum section section = is_tile ? SECTION_TILES : SECTION_BLOCKS;
    choose_game(1 + row % REVISIONS, is_tile ? MODE_TILES : MODE_MAZE);
    open_screen();
    for (int index = 0; index < content->counts[section]; index++) {
        const struct label *label = content_label(content, section, index);
        fixture->screen->cursor.tool = is_tile ? TOOL_TILE : TOOL_BLOCK;
        fixture->screen->cursor.index = index;
        read_panel();
        EXPECT(" %s ", label->name);
        struct sheet sheet = wide_sheet();
        describe_choice_facts(&sheet, content, section, index);
        expect_written(&sheet);
        expect_about(label);
        expect_prices();
    }
    close_screen();
}

TEST_EACH(every_enemy_has_its_name_health_and_stake_with_every_status, REVISIONS)
{
    choose_game(1 + row, MODE_MAZE);
    int count = content->counts[SECTION_ENEMIES];
    setup_free(&setup);
    for (int kind = 0; kind < count; kind++) {
        open_crowded_screen(1 + row, false);
        int trait = kind % content->counts[SECTION_TRAITS];
        int slot = spawn(kind, trait);
        bool is_boss = content->enemies[kind].boss;
        struct point at = is_boss ? SITE : board_enemy_at(board, slot);
        board->enemies.records[slot].fatigue = 2;
        board->enemies.records[slot].statuses = (1U << content->counts[SECTION_STATUSES]) - 1;
        screen_fixture_go_to(fixture, at.x, at.y);
        screen_fixture_type(fixture, "p");
        read_panel();
        EXPECT("%c %s ", content->enemies[kind].look.glyph[0],
               display_enemy_name(content, kind, trait).text);
        EXPECT(" %s ", display_amount(board->enemies.records[slot].hp).text);
        for (int i = 0; i < content->counts[SECTION_STATUSES] && !is_boss; i++) {
            EXPECT("%s. ", content->statuses[i].label.name);
        }
        if (!is_boss) {
            EXPECT("Stuns and pulls are 40%% shorter. %s at stake",
                   display_resource(LIVES, content->enemies[kind].lives).text);
        }
        expect_prices();
        close_screen();
    }
}

TEST_EACH(a_boss_announces_every_move_by_its_whole_name, REVISIONS)
{
    open_crowded_screen(1 + row, true);
    struct brain *brain = &board->brains.records[board->enemies.records[0].brain];
    brain->move_tick = board->state.tick + 2 * TICKS_PER_SECOND;
    for (brain->move = 0; brain->move < content->counts[SECTION_ABILITIES]; brain->move++) {
        screen_fixture_catch_up(fixture);
        read_panel();
        const char *name = content->abilities[brain->move].label.name;
        EXPECT("%s %s2s ", name, strlen(name) < 14 ? "in " : "");
        expect_prices();
    }
    ck_assert_contains(screen_fixture_look(fixture), "Points 90");
    close_screen();
}

TEST(a_boss_says_what_its_move_does_where_there_is_room)
{
    open_crowded_screen(2, true);
    struct brain *brain = &board->brains.records[board->enemies.records[0].brain];
    brain->move = content_find(content, SECTION_ABILITIES, "jam");
    brain->move_tick = board->state.tick + 2 * TICKS_PER_SECOND;
    screen_fixture_catch_up(fixture);
    read_panel();
    EXPECT("Hush in 2s %s", content->abilities[brain->move].label.about);
    expect_prices();
    close_screen();
}

static void expect_wave(int number, bool is_next)
{
    struct wave_plan plan = wave_plan(board, number);
    const char *theme = plan.boss != NONE ? "BOSS" : content->themes[plan.theme].label.name;
    int lives = 0;
    for (int i = 0; i < plan.group_count; i++) {
        const struct wave_group *group = &plan.groups[i];
        const struct enemy_kind *kind = &content->enemies[group->kind];
        struct display_text name = display_enemy_name(content, group->kind, group->trait);
        lives += group->count * kind->lives;
        if (is_next && kind->boss) {
            EXPECT("%c %s ", kind->look.glyph[0], name.text);
        } else if (is_next) {
            EXPECT("%c %d %s ", kind->look.glyph[0], group->count, name.text);
        }
    }
    struct display_text stake = number == board->ruleset.fatal_boss_wave
                                    ? (struct display_text){"all lives"}
                                    : display_resource(LIVES, lives);
    if (is_next && strstr(buffer_text(&shown), "at stake") != NULL) {
        EXPECT("Wave %d: %s ", number, theme);
        EXPECT(" %s at stake ", stake.text);
    } else {
        EXPECT("%d: %s %s ", number, theme, stake.text);
    }
}

TEST_EACH(every_wave_has_its_theme_and_stake_and_the_next_names_its_enemies, REVISIONS)
{
    uint32_t themes = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        open_crowded_screen(1 + row, false);
        setup.seed = seed;
        for (int number = 1; number <= board->ruleset.last_wave; number++) {
            board->state.waves.number = number - 1;
            screen_fixture_catch_up(fixture);
            read_panel();
            for (int i = 0; i < upcoming_wave_count(board); i++) {
                expect_wave(number + i, i == 0);
            }
            expect_prices();
            themes |= 1U << wave_plan(board, number).theme;
        }
        close_screen();
    }
    ck_assert_uint_eq(themes, (1U << content->counts[SECTION_THEMES]) - 1);
}

TEST(every_commander_starts_with_whole_prices_and_descriptions)
{
    for (int i = 0; i < shipped_content()->counts[SECTION_COMMANDERS]; i++) {
        choose_game(RULES_REVISION, MODE_MAZE);
        text_copy(setup.commander, sizeof setup.commander, content->commanders[i].label.id);
        open_screen();
        screen_fixture_go_to(fixture, SITE.x, SITE.y);
        for (int key = 0; key < content->commanders[i].tower_count; key++) {
            int kind = content->commanders[i].towers[key];
            struct purse materials = price_of_tier(board, 0, kind, 0);
            int gold = materials.amounts[GOLD];
            materials.amounts[GOLD] = 0;
            read_panel();
            EXPECT("%s $%d %s%s", content->buildings[kind].label.name, gold,
                   purse_is_empty(&materials) ? "" : "+",
                   purse_is_empty(&materials) ? "" : display_purse(&materials).text);
            screen_fixture_press(fixture, (struct key){.code = (uint32_t)('1' + key)});
            read_panel();
            EXPECT("%s", content->buildings[kind].label.about);
            screen_fixture_type(fixture, "\033");
        }
        close_screen();
    }
}

TEST_EACH(the_build_window_has_every_tier_of_every_building, REVISIONS)
{
    open_crowded_screen(1 + row, false);
    int32_t kinds[MAX_BUILDING_KINDS];
    int count = screen_list_buildable(fixture->screen, kinds);
    screen_fixture_type(fixture, "b");
    for (int i = 0; i < count; i++, screen_fixture_type(fixture, "j")) {
        const struct building_kind *kind = &content->buildings[kinds[i]];
        struct purse price = price_of_tier(board, 0, kinds[i], 0);
        ck_assert_contains(screen_fixture_look(fixture), display_purse(&price).text);
        read_box(&fixture->canvas, (struct box){26, 2, 52, 18}, &shown);
        struct sheet sheet = wide_sheet();
        describe_building_tiers(&sheet, content, kinds[i], NONE);
        expect_written(&sheet);
        EXPECT("%s", kind->label.about);
    }
    close_screen();
}

TEST_EACH(every_bane_arrives_with_its_numbers, REVISIONS)
{
    choose_game(1 + row, MODE_MAZE);
    open_screen();
    for (int i = 0; i < content->counts[SECTION_RELICS]; i++) {
        if (content->relics[i].uninvited) {
            struct buffer effects = {0};
            effects_to_text(content, &content->relics[i].effects, &effects);
            board->event_count = 0;
            relic_gain(board, i);
            frame_observe(&fixture->observer, board);
            screen_fixture_catch_up(fixture);
            ck_assert_contains(screen_fixture_look(fixture), buffer_text(&effects));
            ck_assert_ptr_nonnull(strpbrk(buffer_text(&effects), "0123456789"));
            buffer_free(&effects);
        }
    }
    close_screen();
}
