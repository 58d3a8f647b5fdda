/* What files of an earlier release rely on without saying so. Add here, and change nothing. */
#include "base/hash.h"
#include "base/text.h"
#include "core/mapgen/island.h"
#include "match/playback.h"
#include "support/harness.h"
#include "support/replays.h"

#define MODE "{'start':{'lives':1},'hp_curve':[100]}"

/* One entry of each kind, with only the keys that are required. */
#define LEAST_CONTENT                                                                              \
    "{'rules':{'waves':{'count':1,'countdown_ticks':1,'rest_ticks':1,'budget':1,'spawn_ticks':1}," \
    "'combat':{'max_enemies':9,'fatigue_pct':10},'economy':{'node_points':1,'choices':1},"         \
    "'modes':{'maze':" MODE ",'tiles':" MODE ",'sandbox':" MODE "},'horde':{'enemies':['e']},"     \
    "'versus':{'pulse_ticks':20,'shuffle_pulses':1,'draft_pulses':1,'hp_curve':[100]}},"           \
    "'damage_kinds':{'d':{}},'statuses':{'s':{}},'towers':{'t':{'levels':[{}]}},"                  \
    "'enemies':{'e':{'hp':1,'speed':1}},'traits':{'t':{}},'abilities':{'a':{'effect':'jump'}},"    \
    "'themes':{'t':{}},'blocks':{'b':{'rows':['#']}},'relics':{'r':{'effects':[{'effect':'lob'}]}" \
    "},"                                                                                           \
    "'tiles':{'t':{'rows':['.....','.....','=====','.....','.....']}},"                            \
    "'sends':{'s':{'enemy':'e','cost_gold':1}}}"

#define LEAST_HEADER "{'redoubt':1,'mode':'maze','seed':1,'content':" LEAST_CONTENT

#define IS(field, number) ck_assert_int_eq(content->field, number)

TEST(no_key_becomes_required_and_no_default_of_the_rules_changes)
{
    struct sample sample;
    sample_read(&sample, sample_quoted(LEAST_HEADER "}"));
    const struct content *content = &sample.replay.loader.content;
    IS(rules.waves.max_budget, 1000000);
    IS(rules.waves.elite_cost_pct, 100);
    IS(rules.combat.think_ticks, 1);
    IS(rules.difficulties[DIFFICULTY_HARD].hp_pct, 100);
    IS(rules.difficulties[DIFFICULTY_HARD].start_pct, 100);
    IS(rules.difficulties[DIFFICULTY_HARD].score_pct, 100);
    IS(rules.difficulties[DIFFICULTY_HARD].tile_tier, 3);
    IS(rules.roads.hp.per_steps, 1);
    IS(rules.horde.hp_pct, 100);
    IS(rules.versus.budget_pct, 100);
    ck_assert_int_eq(sample.replay.setup.difficulty, DIFFICULTY_NORMAL);
    ck_assert_int_eq(sample.replay.setup.world, WORLD_STANDARD);
    sample_free(&sample);
}

TEST(no_default_of_an_entry_changes)
{
    struct sample sample;
    sample_read(&sample, sample_quoted(LEAST_HEADER "}"));
    const struct content *content = &sample.replay.loader.content;
    IS(damage_kinds->armour_pct, 100);
    IS(damage_kinds->shield_pct, 100);
    IS(damage_kinds->flying_pct, 100);
    IS(statuses->effect, STATUS_INERT);
    IS(statuses->stacking, STACKING_STRONGEST);
    IS(statuses->max_power, 60000);
    IS(statuses->pulse_ticks, 20);
    IS(buildings->tiers->weapon.cooldown_ticks, 20);
    IS(buildings->tiers->weapon.chain_pct, 100);
    IS(buildings->tiers->gathering.reach_steps, 10);
    IS(buildings->tiers->gathering.worker_speed, 100);
    IS(buildings->tiers->gathering.load, 1);
    IS(buildings->tiers->gathering.harvest_ticks, 20);
    IS(buildings->tiers->gathering.process_ticks, 20);
    IS(enemies->lives, 1);
    IS(enemies->cost, 10);
    IS(enemies->from_wave, 1);
    IS(enemies->gap_ticks, 20);
    IS(traits->hp_pct, 100);
    IS(traits->speed_pct, 100);
    IS(traits->bounty_pct, 100);
    IS(abilities->count, 1);
    IS(abilities->timeout_ticks, 20);
    IS(themes->from_wave, 1);
    IS(themes->groups, 1);
    IS(blocks->weight, 10);
    IS(tiles->tier, 1);
    IS(relics->weight, 10);
    IS(relics->effects.items->resource, GOLD);
    IS(sends->count, 1);
    IS(sends->stock, 1);
    IS(sends->restock_pulses, 1);
    sample_free(&sample);
}

static int32_t revision_of(const char *text)
{
    struct sample sample;
    sample_read(&sample, text);
    int32_t revision = sample.replay.setup.revision;
    sample_free(&sample);
    return revision;
}

TEST(a_file_that_names_no_revision_gets_the_one_that_goes_with_its_content)
{
    ck_assert_int_eq(revision_of(sample_quoted(LEAST_HEADER "}")), REVISION_ORIGINAL);
    ck_assert_int_eq(revision_of(sample_quoted("{'redoubt':1,'mode':'maze','seed':1}")),
                     REVISION_ORIGINAL);
    ck_assert_int_eq(revision_of(sample_quoted("{'redoubt':2,'mode':'maze','seed':1}")),
                     RULES_REVISION);
}

TEST_EACH(a_resumed_game_keeps_its_revision_and_has_no_later_change, RULES_REVISION)
{
    int32_t revision = REVISION_ORIGINAL + row;
    struct buffer text = {0};
    buffer_printf(&text, "%s,'rules':%d}", LEAST_HEADER, (int)revision);
    struct sample sample;
    sample_read(&sample, sample_quoted(text.bytes));
    struct error error;
    struct match *match = match_resume(&sample.replay, 0, NULL, &error);
    ck_assert_msg(match != NULL, "%s", error.text);
    ck_assert_int_eq(revision_of(match->recording.bytes), revision);
    ck_assert(revision_has(match->boards[0]->setup->revision, (enum revision)revision));
    ck_assert(!revision_has(match->boards[0]->setup->revision, (enum revision)(revision + 1)));
    match_free(match);
    sample_free(&sample);
    buffer_free(&text);
}

TEST_EACH(the_very_next_revision_or_format_is_refused_by_name, 2)
{
    char text[ERROR_BYTES];
    text_format(text, sizeof text, "{'redoubt':%d,'rules':%d,'mode':'new','new':1}\n{'new':1}\n",
                REPLAY_FORMAT + row, RULES_REVISION + !row);
    struct sample sample;
    struct error error;
    ck_assert(!sample_try(&sample, sample_quoted(text), &error));
    ck_assert_contains(error.text, row == 0 ? "rules revision" : "format version");
    ck_assert_contains(error.text, "it needs a newer Redoubt");
    sample_free(&sample);
}

static uint64_t hash_map(struct setup setup, enum mode mode, const struct content *content,
                         uint64_t hash)
{
    const struct map *map = &setup.map;
    setup.mode = mode;
    island_generate(&setup, content);
    hash = hash_bytes(map->letters, (size_t)map->width * (size_t)map->height,
                      hash + (uint64_t)map->width);
    setup_free(&setup);
    return hash;
}

TEST(in_the_first_revision_a_seed_makes_the_same_map_for_ever)
{
    struct tile islands[] = {{.rows = {".....", ".T...", "..B==", ".....", "....."}},
                             {.rows = {"..=..", "..=..", "..B..", "...Q.", "....."}}};
    const struct content content = {.counts[SECTION_TILES] = COUNT_OF(islands), .tiles = islands};
    uint64_t maze = 0;
    uint64_t tiles = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        for (enum world world = WORLD_STANDARD; world <= WORLD_WIDE; world++) {
            struct setup setup = setup_default();
            setup.revision = REVISION_ORIGINAL;
            setup.seed = seed;
            setup.world = world;
            maze = hash_map(setup, MODE_MAZE, &content, maze);
            tiles = hash_map(setup, MODE_TILES, &content, tiles);
        }
    }
    char text[2][HASH_TEXT_BYTES];
    hash_to_text(maze, text[0]);
    hash_to_text(tiles, text[1]);
    ck_assert_msg(text_same(text[0], "439878aa660eecdd") && text_same(text[1], "c58bcf37dfe6a12b"),
                  "found %s and %s", text[0], text[1]);
}
