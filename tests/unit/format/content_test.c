#include <string.h>

#include "core/ruleset.h"
#include "support/harness.h"
#include "support/shipped_content.h"
#include "json/parse.h"
#include "json/write.h"

#define FIND(content, array, section, id) (&(content)->array[content_find(content, section, id)])
#define TREE(root) "{'trees': {'t': {'root': " root "}}}"
#define TILE(a, b, c, d, e) "{'tiles': {'t': {'rows': ['" a "','" b "','" c "','" d "','" e "']}}}"
#define SQUARE(role, letter) \
    "{'buildings': {'b': {'role': '" role "', 'letter': '" letter "', 'levels': [{}]}}}"
#define EFFECT(rest) "{'relics': {'r': {'effects': [{'effect': " rest "}]}}}"
#define THREE_SEAS ", '~~~~~~~~~~~~~~~', '~~~~~~~~~~~~~~~', '~~~~~~~~~~~~~~~'"
#define ISLAND(row) "{'islands': {'i': {'rows': ['" row "'" THREE_SEAS THREE_SEAS THREE_SEAS "]}}}"

static void assert_refused(const char *overlay, const char *message)
{
    struct error error;
    struct content_loader loader;
    ck_assert_msg(!shipped_content_try(&loader, overlay, &error), "took %.200s", overlay);
    ck_assert_contains(error.text, message);
    content_loader_free(&loader);
}

static const char *const refusals[][2] = {
    {"[]", "overlay:1: found a list of 0; expected an object"},
    {"{'enemys': {}}", "enemys: unknown key; did you mean \"enemies\"?"},
    {"{'enemies': []}", "expected an object with an entry under each id"},
    {"{'enemies': {'grunt': {\n'hp': 0}}}",
     "overlay:2: enemies.grunt.hp: found 0; expected a whole number from 1 to 1000000"},
    {"{'enemies': {'grunt': {'sped': 1}}}", "enemies.grunt.sped: unknown key; did you mean"},
    {"{'enemies': {\n'imp': {'hp': 5}}}", "overlay:2: enemies.imp: \"speed\" is missing"},
    {"{'enemies': {'a b': {}}}", "bad id"},
    {"{'enemies': {'none': {}}}", "bad id"},
    {"{'enemies': {'an-id-of-thirty-two-letters-long': {}}}", "bad id"},
    {"{'enemies': {'grunt': {'glyph': '\xC3\xA9'}}}", "one or two ASCII characters"},
    {"{'enemies': {'grunt': {'immune': ['none']}}}", "immune[0]: unknown status \"none\""},
    {"{'enemies': {'grunt': null}}", "unknown enemy \"grunt\""},
    {"{'bosses': {'Grunt': {}}}", "duplicate id; it is also under \"enemies\" at"},
    {"{'relics': {'elbow': {}}}", "duplicate id; it is also under \"blocks\" at"},
    {"{'towers': {'arrow': {'levels': []}}}", "expected a list of 1 to 3"},
    {"{'towers': {'arrow': {'levels': {'3': {}}}}}", "no such item; the list has 3"},
    {"{'towers': {'arrow': {'specialisations': {'third': {}}}}}", "too many specialisations"},
    {"{'towers': {'t': {'levels': [{'weapon': {'attack': 'bolt'}}]}}}", "it can hit nothing"},
    {"{'towers': {'t': {'role': 'wall', 'levels': [{}]}}}", "role"},
    {"{'buildings': {'b': {'levels': [{'gathering': {}}]}}}", "\"role\" is missing"},
    {"{'buildings': {'b': {'role': 'trap', 'levels': [{'weapon': {'chain': 2}}]}}}",
     "weapon.chain: the role \"trap\" takes no such key"},
    {"{'statuses': {'s': {'effect': 'slow', 'pulse_ticks': 5}}}", "takes no such key"},
    {"{'buildings': {'b': {'levels': [{}]}}}", "\"role\" is missing"},
    {"{'abilities': {'a': {'effect': 'summon'}}}", "needs an \"enemy\""},
    {"{'abilities': {'a': {'effect': 'heal', 'windup_ticks': 9, 'timeout_ticks': 9}}}",
     "expected more than windup_ticks"},
    {"{'enemies': {'swarm': {'tree': 'splitter'}}}", "more of its own kind without end"},
    {TREE("{'node': 'sequnce'}"), "trees.t.root.node: unknown name \"sequnce\"; did you mean"},
    {TREE("{'node': 'ability', 'ability': 'sumon'}"),
     "unknown ability \"sumon\"; did you mean \"summon\"?"},
    {TREE("{'node': 'invert', 'child': {'node': 'subtree', 'tree': 't'}}"),
     "trees.t.root.child.tree: the subtree \"t\" includes itself"},
    {"{'trees': {'a': {'root': {'node': 'subtree', 'tree': 'b'}},"
     "           'b': {'root': {'node': 'subtree', 'tree': 'a'}}}}",
     "the subtree \"a\" includes itself"},
    {TREE("{'node': 'random', 'children': [{'node': 'dying', 'weight': 0}]}"),
     "the weights add up to zero"},
    {TREE("{'node': 'selector', 'children': [{'node': 'dying', 'weight': 1}]}"), "unknown key"},
    {TREE("{'node': 'selector', 'children': []}"), "a list of one node or more"},
    {TREE("{'node': 'once'}"), "\"child\" is missing"},
    {TREE("{'node': 'chance', 'pct': 101}"), "from 0 to 100"},
    {"{'blocks': {'b': {'rows': ['#####', '#####']}}}", "too many cells; the limit is 9"},
    {"{'blocks': {'b': {'rows': ['...']}}}", "no cell"},
    {"{'blocks': {'b': {'rows': ['#'], 'building': 'arrow'}}}", "expected a wall"},
    {TILE(".....", ".....", "====", ".....", "....."), "rows[2]: found \"====\"; expected 5"},
    {TILE(".....", "=====", ".....", ".....", "....."), "an exit must be at the centre"},
    {TILE(".....", ".....", "===..", ".....", "....."), "exits: 1, bases: 0; expected 2 to 4"},
    {TILE(".....", ".....", "==B==", ".....", "....."), "a base only in tier 0"},
    {TILE(".....", ".....", "==.==", ".....", "....."), "the roads are not all connected"},
    {"{'tiles': {'a': {'rows': ['CCCCC', '.....', '=====', '.....', 'CCCCC']},"
     "           'b': {'rows': ['C.=.C', 'C.=.C', 'C.=.C', 'C.=.C', 'C.=.C']}}}",
     "duplicate of the tile \"a\", once"},
    {TILE(".==..", "..=..", "..=..", "..=..", "..=.."), "other road one cell clockwise from that"},
    {TILE(".....", ".....", "%====", ".....", "....."), "rows[2]: a square is on an exit"},
    {TILE(".....", "..Z..", "=====", ".....", "....."), "rows[1]: found \"..Z..\"; expected 5"},
    {"{'tiles': {'t': {'tier': 0, 'rows': ['.....', '.^...', '..B==', '.....', '.....']}}}",
     "a starting tile can have no squares"},
    {"{'blocks': {'b': {'rows': ['#'], 'building': 'hill'}}}", "comes only with tiles"},
    {SQUARE("works", "="), "buildings.b.letter: found \"=\"; expected one character other than"},
    {SQUARE("works", "t"), "expected one character other than"},
    {SQUARE("works", ""), "expected one character other than"},
    {SQUARE("works", "xy"), "buildings.b.letter"},
    {SQUARE("works", "^"), "\"hill\" has this letter too"},
    {SQUARE("wall", "x"), "letter: the role \"wall\" takes no such key"},
    {SQUARE("camp", "x"), "letter: the role \"camp\" takes no such key"},
    {"{'towers': {'arrow': {'letter': 'x'}}}", "letter: the role \"tower\" takes no such key"},
    {"{'buildings': {'wall': {'draft_weight': 1}}}", "draft_weight: the role \"wall\" takes no"},
    {"{'towers': {'t': {'levels': [{'weapon': {'health_pct': 1}}]}}}", "health_pct: the role"},
    {"{'buildings': {'tar': {'levels': [{'weapon': {'health_pct': 101}}]}}}", "from 0 to 100"},
    {"{'enemies': {'grunt': {'relic': 'lichs-crown'}}}", "grunt.relic: only a boss leaves a relic"},
    {"{'relics': {'lichs-crown': {\n'family': 'strom'}}}",
     "overlay:2: relics.lichs-crown.family: unknown family \"strom\"; did you mean \"storm\"?"},
    {"{'relics': {'lichs-crown': {'needs': ['none']}}}", "needs[0]: unknown"},
    {EFFECT("'tower-limit'"), "needs an \"amount\" above 0"},
    {EFFECT("'enemy-trait', 'trait': 'swift'"), "needs an \"enemy\" and a \"trait\""},
    {EFFECT("'boss-trait'"), "needs a \"trait\""},
    {EFFECT("'damage', 'unless': 'always'"), "effects[0].unless: the effect would never hold"},
    {EFFECT("'cost', 'unless': 'alone'"), "unless: the effect \"cost\" takes no such key"},
    {EFFECT("'sight', 'damage_kind': 'fire'"), "damage_kind: the effect \"sight\" takes no such"},
    {"{'families': {'f': {}}}", "families.f: \"bonus\" is missing"},
    {"{'families': {'f': {'bonus': [{'effect': 'grant'}]}}}",
     "bonus[0]: the effect \"grant\" acts"},
    {"{'market': {'t': {}}}", "market.t: \"cost\" is missing"},
    {"{'market': {'t': {'cost': {},\n'stock': 0}}}",
     "overlay:2: market.t.stock: found 0; expected a whole number from 1 to 1000"},
    {"{'market': {'t': {'cost': {}, 'restocks': true, 'effects': [{'effect': 'lob'}]}}}",
     "market.t.effects: a trade that restocks cannot have effects"},
    {"{'commanders': {'c': {'towers': [\n'arow']}}}", "overlay:2: commanders.c.towers[0]: unknown"},
    {"{'commanders': {'none': {}}}", "bad id"},
    {"{'ranks': {'r': {'effects': [{'effect': 'lob'}]}}}",
     "ranks: too many entries; the limit is 20"},
    {"{'ranks': {'tariffs': {'effects': []}}}", "ranks.tariffs.effects: found a list of 0"},
    {"{'islands': {'i': {'rows': []}}}",
     "islands.i.rows: found a list of 0; expected a list of 10"},
    {ISLAND("1............B"), "islands.i.rows[0]: found \"1............B\"; expected 15 of"},
    {ISLAND("1......T......B"), "expected 15 of the letters"},
    {ISLAND("1......~......B"), "land that joins every B and every digit"},
    {ISLAND("2.............B"), "expected a B and a 1"},
    {"{'islands': {'fens': {'patches': {'rock': 21}}}}", "patches.rock: found 21; expected"},
    {"{'rules': {'modes': {'maze': {'tower_waves': [0]}}}}", "tower_waves[0]: found 0; expected"},
    {"{'rules': {'economy': {'family_pct': 0}}}", "family_pct: found 0; expected"},
    {"{'relics': {'r': {'effects': [{'effect': 'unlock'}]}}}", "needs a \"building\""},
    {"{'relics': {'r': {'effects': [{'effect': 'inflict', 'status': 'slow'}]}}}", "\"ticks\""},
    {"{'relics': {'r': {'effects': [{'effect': 'bounty', 'when': 'desperate'}]}}}",
     "effects[0].when: the effect \"bounty\" takes no such key"},
    {"{'relics': {'r': {'effects': [{'effect': 'damage', 'status': 'slow'}]}}}", "takes no such"},
    {"{'abilities': {'a': {'effect': 'heal', 'duration_ticks': 9}}}", "takes no such key"},
    {"{'buildings': {'b': {'role': 'wall', 'levels': [{'weapon': {}}]}}}",
     "levels[0].weapon: the role \"wall\" takes no such key"},
    {"{'towers': {'t': {'levels': [{'gathering': {}}]}}}", "takes no such key"},
    {"{'buildings': {'b': {'role': 'platform', 'levels': [{}, {}]}}}", "a platform has one level"},
    {"{'rules': {'modes': {'maze': {'start': {'lives': 0}}}}}", "\"lives\" of 1 or more"},
    {"{'rules': {'modes': {'maze': null}}}", "rules.modes: \"maze\" is missing"},
    {"{'rules': null}", "\"rules\" is missing"},
};

TEST_EACH(a_fault_is_named_with_its_file_line_and_field, COUNT_OF(refusals))
{
    assert_refused(refusals[row][0], refusals[row][1]);
}

#define LATER_KEY ": this key needs revision 2"
#define LATER_SECTION ": this section needs revision 2"
#define LATER_EFFECT "effect: this effect needs revision 2"
#define LATER_CONDITION "when: this condition needs revision 2"

/* Each is good in revision 2. */
static const char *const later_content[][2] = {
    {"{'families': {'f': {'bonus': [{'effect': 'lob'}]}}}", "overlay:1: families" LATER_SECTION},
    {"{'market': {'t': {'cost': {}}}}", "market" LATER_SECTION},
    {"{'market': {}}", "market" LATER_SECTION},
    {"{'commanders': {'c': {'towers': []}}}", "commanders" LATER_SECTION},
    {"{'ranks': {'r': {'effects': [{'effect': 'lob'}]}}}", "ranks" LATER_SECTION},
    {ISLAND("1.............B"), "islands" LATER_SECTION},
    {"{'towers': {'arrow': {'draft_weight': 0}}}", "towers.arrow.draft_weight" LATER_KEY},
    {SQUARE("works", "x"), "letter" LATER_KEY},
    {"{'buildings': {'tar': {'levels': [{'weapon': {'health_pct': 1}}]}}}", "health_pct" LATER_KEY},
    {"{'bosses': {'lich': {'relic': 'none'}}}", "relic" LATER_KEY},
    {"{'relics': {'barrow-curse': {'rare': false}}}", "rare" LATER_KEY},
    {"{'relics': {'barrow-curse': {'family': 'none'}}}", "family" LATER_KEY},
    {"{'relics': {'barrow-curse': {'needs': []}}}", "needs" LATER_KEY},
    {"{'rules': {'economy': {'family_pct': 100}}}", "family_pct" LATER_KEY},
    {"{'rules': {'modes': {'maze': {'tower_waves': []}}}}", "tower_waves" LATER_KEY},
    {"{'rules': {'roads': {'fork_gold': 0}}}", "fork_gold" LATER_KEY},
    {"{'rules': {'roads': {'fork_relic': false}}}", "fork_relic" LATER_KEY},
    {"{'rules': {'roads': {'max_forks': 0}}}", "max_forks" LATER_KEY},
    {"{'blocks': {'b': {'rows': ['###', '###']}}}", "too many cells; the limit is 5"},
    {TILE("..==.", "..=..", "..=..", "..=..", "..=.."), "an exit must be at the centre of an edge"},
    {EFFECT("'lob', 'unless': 'alone'"), "unless" LATER_KEY},
    {EFFECT("'lob', 'damage_kind': 'fire'"), "damage_kind" LATER_KEY},
    {EFFECT("'enemy-trait', 'enemy': 'grunt', 'trait': 'swift'"), "enemy" LATER_KEY},
    {EFFECT("'boss-trait', 'trait': 'swift'"), "trait" LATER_KEY},
    {EFFECT("'upgrade-cost'"), LATER_EFFECT},
    {EFFECT("'repeat-cost'"), LATER_EFFECT},
    {EFFECT("'market-cost'"), LATER_EFFECT},
    {EFFECT("'tower-limit', 'amount': 1"), LATER_EFFECT},
    {EFFECT("'build-time'"), LATER_EFFECT},
    {EFFECT("'preview'"), LATER_EFFECT},
    {EFFECT("'sight'"), LATER_EFFECT},
    {EFFECT("'elites'"), LATER_EFFECT},
    {EFFECT("'escort'"), LATER_EFFECT},
    {EFFECT("'lob', 'when': 'mixed'"), LATER_CONDITION},
    {EFFECT("'lob', 'when': 'paired'"), LATER_CONDITION},
    {EFFECT("'lob', 'when': 'walled'"), LATER_CONDITION},
    {EFFECT("'lob', 'when': 'raised'"), LATER_CONDITION},
    {EFFECT("'lob', 'when': 'near-base'"), LATER_CONDITION},
    {EFFECT("'lob', 'when': 'near-spawn'"), LATER_CONDITION},
    {EFFECT("'lob', 'when': 'near-camp'"), LATER_CONDITION},
};

TEST_EACH(what_came_with_revision_2_is_refused_in_revision_1, COUNT_OF(later_content))
{
    struct error error;
    struct content_loader loader;
    ck_assert(!content_try(&loader, original_loader(), later_content[row][0], &error));
    ck_assert_contains(error.text, later_content[row][1]);
    loader.revision = REVISION_COMMANDERS;
    ck_assert_msg(content_loader_resolve(&loader, &error), "%s", error.text);
    content_loader_free(&loader);
}

/* A tree of `count` copies of `part` between `before` and `after`, each closed by `closer`. */
static const struct {
    const char *before, *part, *middle, *closer, *after;
    int most;
    const char *message;
} tree_limits[] = {
    {"{'node': 'sequence', 'children': [", "{'node': 'dying'},", "", "", "]}", MAX_TREE_NODES - 1,
     "too many nodes; the limit is 512"},
    {"{'node': 'sequence', 'children': [", "{'node': 'wait', 'ticks': 1},", "", "", "]}",
     MAX_TREE_SLOTS - 1, "too many nodes with state; the limit is 64"},
    {"", "{'node': 'invert', 'child': ", "{'node': 'dying'}", "}", "", MAX_TREE_DEPTH - 1,
     "too many levels; the limit is 24"},
    {"{'node': 'parallel', 'children': [", "{'node': 'dying'},", "", "", "]}",
     MAX_PARALLEL_CHILDREN, "a list of 1 to 30"},
};

static void write_tree(struct buffer *text, int limit, int count)
{
    buffer_truncate(text, 0);
    buffer_printf(text, "{'trees': {'t': {'root': %s", tree_limits[limit].before);
    for (int i = 0; i < count; i++) {
        buffer_append_text(text, tree_limits[limit].part);
    }
    buffer_append_text(text, tree_limits[limit].middle);
    for (int i = 0; i < count; i++) {
        buffer_append_text(text, tree_limits[limit].closer);
    }
    buffer_printf(text, "%s}}}", tree_limits[limit].after);
}

TEST_EACH(a_tree_may_reach_each_limit_and_not_pass_it, COUNT_OF(tree_limits))
{
    struct buffer text = {0};
    write_tree(&text, row, tree_limits[row].most);
    struct content_loader loader = shipped_content_with(text.bytes);
    content_loader_free(&loader);
    write_tree(&text, row, tree_limits[row].most + 1);
    assert_refused(text.bytes, tree_limits[row].message);
    buffer_free(&text);
}

TEST(subtrees_that_double_at_each_level_are_refused_at_once)
{
    struct buffer text = {0};
    buffer_append_text(&text, "{'trees': {'t60': {'root': {'node': 'dying'}}");
    for (int i = 0; i < 60; i++) {
        buffer_printf(&text,
                      ", 't%d': {'root': {'node': 'sequence', 'children': ["
                      "{'node': 'subtree', 'tree': 't%d'}, {'node': 'subtree', 'tree': 't%d'}]}}",
                      i, i + 1, i + 1);
    }
    buffer_append_text(&text, "}}");
    assert_refused(text.bytes, "trees.t0: with its subtrees this tree has too many");
    buffer_free(&text);
}

TEST(a_tree_lies_in_preorder_with_its_subtrees_copied_in)
{
    struct content_loader loader = shipped_content_with(
        "{'trees': {'t': {'root': {'node': 'RANDOM', 'children': ["
        "  {'node': 'subtree', 'tree': 'Later', 'weight': 3}, {'node': 'has-status'}]}},"
        "  'later': {'root': {'node': 'cooldown', 'ticks': 7, 'child': {'node': 'dying'}}}}}");
    const struct tree *tree = FIND(&loader.content, trees, SECTION_TREES, "t");
    static const enum tree_node_kind kinds[] = {NODE_RANDOM, NODE_SUBTREE, NODE_COOLDOWN,
                                                NODE_DYING, NODE_HAS_STATUS};
    static const int ends[] = {5, 4, 4, 4, 5};
    ck_assert_int_eq(tree->node_count, COUNT_OF(kinds));
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        ck_assert_int_eq(tree->nodes[i].kind, kinds[i]);
        ck_assert_int_eq(tree->nodes[i].end, ends[i]);
    }
    ck_assert(tree->nodes[1].weight == 3 && tree->nodes[4].weight == 1);
    ck_assert(tree->nodes[2].value == 7 && tree->nodes[4].value == NONE);
    content_loader_free(&loader);
}

TEST(a_tier_takes_all_but_its_cost_from_the_level_before)
{
    struct content_loader loader = shipped_content_with(
        "{'towers': {'t': {'levels': ["
        "  {'cost': {'gold': 5, 'wood': 1}, 'weapon': {'damage': 3, 'range_tenths': 20,"
        "    'inflicts': [{'status': 'slow', 'power': 9, 'ticks': 4}]}},"
        "  {'cost': {'gold': 6}, 'weapon': {'damage': 4}}],"
        " 'specialisations': {'a': {'weapon': {'damage': 8, 'inflicts': [{'status': 'stun',"
        "    'ticks': 2}]}}, 'b': {}}}}}");
    const struct tier *tiers = FIND(&loader.content, buildings, SECTION_BUILDINGS, "t")->tiers;
    ck_assert(tiers[1].weapon.range_tenths == 20 && tiers[1].weapon.inflicts[0].power == 9);
    ck_assert(tiers[1].cost.amounts[GOLD] == 6 && tiers[1].cost.amounts[WOOD] == 0);
    ck_assert(tiers[2].weapon.damage == 8 && tiers[2].weapon.inflicts[0].power == 0);
    ck_assert(tiers[3].weapon.damage == 4 && tiers[3].weapon.inflicts[0].power == 9);
    ck_assert_str_eq(tiers[3].label.id, "b");
    content_loader_free(&loader);
}

TEST(an_overlay_changes_only_what_it_names_and_keeps_the_order)
{
    const struct content *before = shipped_content();
    struct content_loader loader = shipped_content_with(
        "{'enemies': {'GRUNT': {'hp': 777}, 'imp': {'hp': 1, 'speed': 2, 'tree': null}},"
        " 'towers': {'arrow': {'levels': {'1': {'weapon': {'damage': 555}}}}},"
        " 'blocks': {'elbow': null},"
        " 'trees': {'healer': {'root': {'node': 'dying'}}}}");
    const struct content *after = &loader.content;
    int grunt = content_find(before, SECTION_ENEMIES, "grunt");
    ck_assert_int_eq(after->enemies[grunt].hp, 777);
    ck_assert_int_eq(after->enemies[grunt].speed, before->enemies[grunt].speed);
    ck_assert_int_eq(after->counts[SECTION_ENEMIES], before->counts[SECTION_ENEMIES] + 1);
    ck_assert_int_eq(content_find(after, SECTION_BLOCKS, "elbow"), NONE);
    ck_assert_int_eq(after->counts[SECTION_BLOCKS], before->counts[SECTION_BLOCKS] - 1);
    const struct tier *old = FIND(before, buildings, SECTION_BUILDINGS, "arrow")->tiers;
    const struct tier *changed = FIND(after, buildings, SECTION_BUILDINGS, "arrow")->tiers;
    ck_assert_int_eq(changed[0].weapon.damage, old[0].weapon.damage);
    ck_assert_int_eq(changed[1].weapon.damage, 555);
    ck_assert_int_eq(changed[1].cost.amounts[GOLD], old[1].cost.amounts[GOLD]);
    ck_assert_int_eq(FIND(after, trees, SECTION_TREES, "healer")->node_count, 1);
    content_loader_free(&loader);
}

TEST(one_value_is_set_by_its_path)
{
    struct error error;
    struct content_loader loader = content_loader_branch(shipped_loader());
    ck_assert(content_loader_set(&loader, "towers.arrow.levels[0].weapon.damage", "41", &error));
    ck_assert(content_loader_set(&loader, "towers.arrow.levels.0.weapon.damage", "42", &error));
    ck_assert(content_loader_resolve(&loader, &error));
    ck_assert_int_eq(
        FIND(&loader.content, buildings, SECTION_BUILDINGS, "arrow")->tiers[0].weapon.damage, 42);
    ck_assert(content_loader_set(&loader, "enemies.grunt.hpp", "1", &error));
    ck_assert(!content_loader_resolve(&loader, &error));
    ck_assert_contains(error.text, "did you mean \"hp\"?");
    content_loader_free(&loader);
}

#define ASSERT_SAME(a, b, array, section)                                         \
    ck_assert_msg((a)->counts[section] == (b)->counts[section] &&                 \
                      !memcmp((const char *)(a)->array, (const char *)(b)->array, \
                              (size_t)(a)->counts[section] * sizeof *(a)->array), \
                  #array " differ")

static struct content_loader written_and_read(const struct content_loader *from,
                                              const struct setup *setup)
{
    struct error error;
    struct buffer text = {0};
    content_loader_write(&text, NULL, from, setup);
    ck_assert_ptr_null(strchr(text.bytes, '\n'));
    struct json *value = json_parse((struct source){"header", text.bytes, text.length}, &error);
    struct content_loader copy = {0};
    ck_assert_msg(value != NULL && content_loader_lay(&copy, value, &error), "%s", error.text);
    json_free(value);
    buffer_free(&text);
    ck_assert_msg(content_loader_resolve(&copy, &error), "%s", error.text);
    return copy;
}

TEST_EACH(written_content_loads_to_the_same_without_what_the_mode_cannot_reach, MODE_COUNT)
{
    struct content_loader original = shipped_content_with(
        "{'enemies': {'grunt': {'hp': 7, 'about': null}}, 'sends': {'x': null}}");
    struct setup setup = setup_default();
    setup.mode = (enum mode)row;
    struct content_loader copy = written_and_read(&original, &setup);
    const struct content *a = &original.content;
    const struct content *b = &copy.content;
    ck_assert_mem_eq(&a->rules.waves, &b->rules.waves, sizeof a->rules.waves);
    ASSERT_SAME(a, b, statuses, SECTION_STATUSES);
    ASSERT_SAME(a, b, enemies, SECTION_ENEMIES);
    ASSERT_SAME(a, b, abilities, SECTION_ABILITIES);
    ASSERT_SAME(a, b, relics, SECTION_RELICS);
    struct ruleset ruleset = ruleset_resolve(&setup, a);
    for (enum section pieces = SECTION_BLOCKS; pieces <= SECTION_TILES; pieces++) {
        bool is_drafted = ruleset.pieces == pieces && ruleset.piece_every > 0;
        ck_assert_int_eq(b->counts[pieces], is_drafted ? a->counts[pieces] : 0);
    }
    ck_assert_int_eq(b->counts[SECTION_SENDS], 0);
    content_loader_free(&copy);

    setup.seats = seats_ring(2);
    setup.offers[setup.offer_count++].section = SECTION_BLOCKS;
    copy = written_and_read(&original, &setup);
    ASSERT_SAME(a, b, sends, SECTION_SENDS);
    ASSERT_SAME(a, b, blocks, SECTION_BLOCKS);
    content_loader_free(&copy);
    content_loader_free(&original);
}

TEST(every_shipped_entry_that_a_player_sees_is_described)
{
    const struct content *content = shipped_content();
    for (enum section section = 0; section < SECTION_COUNT; section++) {
        for (int i = 0; section != SECTION_TREES && i < content->counts[section]; i++) {
            const struct label *label = content_label(content, section, i);
            REQUIRE(label->about[0] != '\0', "%s has no \"about\"", label->id);
        }
    }
}

TEST(taking_a_first_layer_gives_what_laying_it_does)
{
    static const char text[] =
        "{\"enemies\": {\"imp\": {\"hp\": 5, \"speed\": null, \"immune\": [null]}, \"elf\": null},"
        " \"towers\": {}}";
    struct error error;
    struct json *layer = json_parse((struct source){"f", text, sizeof text - 1}, &error);
    struct content_loader laid = {0};
    struct content_loader taken = {0};
    ck_assert_msg(content_loader_lay(&laid, layer, &error), "%s", error.text);
    ck_assert_msg(content_loader_take(&taken, layer, &error), "%s", error.text);
    ck_assert_int_eq(layer->count, 0);
    json_free(layer);

    struct buffer expected = {0};
    struct buffer found = {0};
    json_write_value(&expected, NULL, laid.document);
    json_write_value(&found, NULL, taken.document);
    ck_assert_str_eq(found.bytes, expected.bytes);
    ck_assert_uint_eq(taken.text_bytes, laid.text_bytes);
    ck_assert_ptr_eq(taken.document->first->first->file, taken.files[0]);
    buffer_free(&expected);
    buffer_free(&found);
    content_loader_free(&laid);
    content_loader_free(&taken);
}
