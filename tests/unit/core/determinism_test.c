/* Games of random commands, run two ways that must agree. */
#include "core/fingerprint.h"
#include "core/snapshot/snapshot.h"
#include "support/board_audit.h"
#include "support/harness.h"
#include "support/rule_oracle.h"
#include "support/scene.h"
#include "support/shipped_content.h"

enum {
    KINDS_OF_GAME = 7,
    COMMAND_EVERY_TICKS = 6,
};

static struct scene *rich_game(int row)
{
    static const enum mode modes[KINDS_OF_GAME] = {MODE_MAZE,  MODE_TILES, MODE_SANDBOX, MODE_MAZE,
                                                   MODE_TILES, MODE_MAZE,  MODE_MAZE};
    struct setup setup = setup_default();
    setup.mode = modes[row % KINDS_OF_GAME];
    setup.seed = 100 + (uint64_t)row;
    setup.seats =
        row % KINDS_OF_GAME == 6 ? seats_coop(3) : seats_ring(row % KINDS_OF_GAME == 3 ? 2 : 1);
    setup.world = row % KINDS_OF_GAME == 4 ? WORLD_WIDE : WORLD_STANDARD;
    setup.horde = row % KINDS_OF_GAME == 5 ? 60 : 0;
    for (int i = 0; i < RESOURCE_COUNT; i++) {
        setup.start.amounts[i] = i == GOLD ? 2500 : 1000;
    }
    scene_vary_setup(&setup, shipped_content(), &(struct random){setup.seed});
    struct scene *scene = scene_start(
        setup, "{'rules':{'modes':{'maze':{'relic_every':1,'block_every':1,'tower_waves':[1,2]},"
               "'tiles':{'relic_every':1,'tile_every':1,'tower_waves':[1,2]}}},"
               "'market':{'veterans':{'from_wave':0},'volunteers':{'from_wave':0},'expedition':{'"
               "from_wave':0}}}");
    /* Most kinds can be built at once, and the rest are left to the drafts. */
    for (int kind = 0; kind < scene->content->counts[SECTION_BUILDINGS]; kind++) {
        scene->board->state.unlocked[kind] |= (kind + row) % 4 != 0;
    }
    return scene;
}

/* Gives both boards the same command, now and then, and steps both. */
static void advance(struct board *a, struct board *b, struct random *random)
{
    if (a->state.tick % COMMAND_EVERY_TICKS == 0) {
        struct command command = scene_random_command(a, random);
        enum refusal refusal = command_apply(a, &command);
        REQUIRE(command_apply(b, &command) == refusal, "refusals differ at tick %d", a->state.tick);
    }
    game_step(a);
    game_step(b);
}

static void require_same_events(const struct board *a, const struct board *b)
{
    REQUIRE(a->event_count == b->event_count &&
                memcmp(a->events, b->events, (size_t)a->event_count * sizeof *a->events) == 0,
            "events differ at tick %d", a->state.tick);
}

static void require_equal(const struct board *a, const struct board *b)
{
    struct error error;
    REQUIRE(boards_equal(a, b, &error), "%s", error.text);
}

TEST_EACH(restoring_a_snapshot_at_every_tick_equals_an_unbroken_run, KINDS_OF_GAME)
{
    struct scene *scene = rich_game(row);
    struct board *broken = board_copy(NULL, scene->board);
    struct random random = {(uint64_t)row};
    for (int tick = 0; tick < 2000; tick++) {
        struct board *restored = board_restored(broken);
        board_free(broken);
        broken = restored;
        require_equal(scene->board, broken);
        advance(scene->board, broken, &random);
        require_same_events(scene->board, broken);
    }
    require_equal(scene->board, broken);
    ck_assert_uint_eq(board_fingerprint(broken), board_fingerprint(scene->board));
    ck_assert_int_gt(scene->board->state.kills + scene->board->state.leaks, 0);
    board_free(broken);
    scene_free(scene);
}

TEST_EACH(every_cache_matches_its_recomputation_at_every_tick, KINDS_OF_GAME)
{
    struct scene *scene = rich_game(row + KINDS_OF_GAME);
    struct board *spare = board_copy(NULL, scene->board);
    struct board *copy = NULL;
    struct random random = {(uint64_t)row};
    for (int tick = 0; tick < 1500; tick++) {
        /* Two boards take turns as the copy, so that each is copied over older contents. */
        struct board *older = spare;
        spare = copy;
        copy = board_copy(older, scene->board);
        advance(scene->board, copy, &random);
        struct error error;
        REQUIRE(board_audit(tick % 2 == 0 ? scene->board : copy, &error), "%s", error.text);
        require_same_events(scene->board, copy);
    }
    require_equal(scene->board, copy);
    board_free(spare);
    board_free(copy);
    scene_free(scene);
}

TEST(the_audit_finds_a_stale_field)
{
    struct scene *scene = scene_sandbox("S...B|.....", NULL);
    struct error error;
    scene->board->field.steps[grid_index(&scene->board->grid, (struct point){1, 1})] = 9;
    ck_assert(!board_audit(scene->board, &error));
    ck_assert_contains(error.text, "the distance field");
    scene_free(scene);
}

TEST(the_audit_finds_a_stale_effect)
{
    struct scene *scene = scene_sandbox("S...B", "{'relics':{'r':{'effects':[{'effect':'lob'}]}}}");
    struct error error;
    scene_must(scene, COMMAND_PICK, "r", 0, 0);
    ck_assert(board_audit(scene->board, &error));
    scene->board->effects[0].when = WHEN_ALONE;
    ck_assert(!board_audit(scene->board, &error));
    ck_assert_contains(error.text, "the effects in force");
    scene_free(scene);
}

TEST_EACH(tuned_targeting_equals_every_tower_against_every_enemy, 2 * KINDS_OF_GAME)
{
    struct scene *scene = rich_game(row / 2);
    struct board *plain = board_copy(NULL, scene->board);
    plain->hooks = oracle_hooks();
    scene->board->hooks.ignore_regions = row % 2 == 1;
    struct random random = {(uint64_t)row};
    for (int tick = 0; tick < 6000; tick++) {
        advance(scene->board, plain, &random);
        require_same_events(scene->board, plain);
    }
    ck_assert_uint_eq(board_fingerprint(plain), board_fingerprint(scene->board));
    ck_assert_int_gt(scene->board->state.kills, 0);
    board_free(plain);
    scene_free(scene);
}

TEST_EACH(a_refused_command_changes_nothing, KINDS_OF_GAME)
{
    struct scene *scene = rich_game(row);
    struct random random = {7};
    int refused = 0;
    for (int round = 0; round < 400; round++) {
        struct command command = scene_random_command(scene->board, &random);
        uint64_t before = snapshot_hash(scene->board);
        enum refusal checked = command_check(scene->board, &command);
        REQUIRE(snapshot_hash(scene->board) == before, "a check changed the board");
        REQUIRE(command_apply(scene->board, &command) == checked, "checking and applying disagree");
        if (checked != REFUSAL_NONE) {
            REQUIRE(snapshot_hash(scene->board) == before, "%s changed the board",
                    refusal_names[checked]);
            refused++;
        }
        scene_run(scene, 5);
    }
    ck_assert_int_gt(refused, 50);
    scene_free(scene);
}

TEST_EACH(a_damaged_snapshot_is_refused_or_else_plays_on_safely, KINDS_OF_GAME)
{
    struct scene *scene = rich_game(row);
    struct board *twin = board_copy(NULL, scene->board);
    struct random random = {3};
    for (int tick = 0; tick < 1500; tick++) {
        advance(scene->board, twin, &random);
    }
    struct buffer bytes = {0};
    snapshot_write(twin, &bytes);
    int refused = 0;
    for (int trial = 0; trial < 300; trial++) {
        char *byte = &bytes.bytes[random_below(&random, (int32_t)bytes.length)];
        char kept = *byte;
        *byte = (char)(kept ^ 1 << random_below(&random, 8));
        struct board *board =
            snapshot_read(&scene->setup, scene->content, bytes.bytes, bytes.length);
        *byte = kept;
        refused += board == NULL;
        for (int tick = 0; board != NULL && tick < 30; tick++) {
            struct command command = scene_random_command(board, &random);
            if (tick % 10 == 0) {
                command_apply(board, &command);
            }
            game_step(board);
        }
        board_free(board);
    }
    ck_assert_int_gt(refused, 30);
    ck_assert_ptr_null(snapshot_read(&scene->setup, scene->content, bytes.bytes, bytes.length - 1));
    buffer_free(&bytes);
    board_free(twin);
    scene_free(scene);
}
