/*
 * The interpreter, a cell of its table at a time. Trees are written as "kind(child child)", and
 * the leaves a, b and c give whatever results the test's script says.
 */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "core/behaviour/tree_run.h"
#include "core/units.h"
#include "support/harness.h"

struct rig {
    struct tree_node nodes[16];
    struct tree tree;
    int32_t slots[MAX_TREE_SLOTS];
    struct random random;
    struct tree_run run;
    const char *results; /* a letter of S, F or R for each leaf */
    char log[32];        /* leaves that ran, and in capitals those that were halted */
};

/* A number after a name is the node's value, or after a leaf its weight. */
static const char *parse(struct rig *rig, const char *text)
{
    struct tree_node *node = &rig->nodes[rig->tree.node_count++];
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz");
    char name[16];
    text_copy(name, length + 1, text);
    char *rest;
    int number = (int)strtol(text + length, &rest, 10);
    text = rest;
    if (length == 1) {
        *node = (struct tree_node){.kind = NODE_ABILITY, .value = name[0] - 'a', .weight = number};
    } else {
        *node = (struct tree_node){
            .kind = (enum tree_node_kind)text_find(name, tree_node_kind_names, NODE_KIND_COUNT),
            .value = number};
    }
    if (*text == '(') {
        while (*text != ')') {
            text = parse(rig, text + 1);
        }
        text++;
    }
    node->end = rig->tree.node_count;
    return text;
}

static enum tree_result run_leaf(struct tree_run *run, const struct tree_node *node)
{
    struct rig *rig = run->context;
    char letter = rig->results[node->value];
    rig->log[strlen(rig->log)] = (char)('a' + node->value);
    rig->slots[node->slot] = letter == 'R';
    return letter == 'S' ? TREE_SUCCESS : letter == 'R' ? TREE_RUNNING : TREE_FAILURE;
}

static void halt_leaf(struct tree_run *run, const struct tree_node *node)
{
    struct rig *rig = run->context;
    rig->log[strlen(rig->log)] = (char)('A' + node->value);
}

static void build(struct rig *rig, const char *text)
{
    *rig = (struct rig){.tree.nodes = rig->nodes};
    parse(rig, text);
    tree_assign_slots(&rig->tree);
    rig->run = (struct tree_run){.tree = &rig->tree,
                                 .slots = rig->slots,
                                 .random = &rig->random,
                                 .run_leaf = run_leaf,
                                 .halt_leaf = halt_leaf,
                                 .context = rig};
}

/* One tick later: runs the tree, or for "halt" halts it. Returns the result as a letter. */
static char step(struct rig *rig, const char *results)
{
    memset(rig->log, 0, sizeof rig->log);
    rig->results = results;
    rig->run.tick++;
    rig->run.poll_tick = rig->run.tick + 5;
    if (strcmp(results, "halt") == 0) {
        tree_run_halt(&rig->run);
        return '-';
    }
    return "FSR"[tree_run(&rig->run)];
}

/* Each step: what the leaves answer, then the tree's result and the log. */
static const struct {
    const char *tree;
    const char *steps[5][2];
} table[] = {
    {"sequence(a b)", {{"SS", "S ab"}, {"SS", "S ab"}}},
    {"sequence(a b)", {{"FS", "F a"}, {"SF", "F ab"}, {"SS", "S ab"}}},
    {"sequence(a b)", {{"RS", "R a"}, {"SR", "R ab"}, {"FS", "S b"}, {"FS", "F a"}}},
    {"sequence(a b)", {{"SR", "R ab"}, {"halt", "- B"}, {"SS", "S ab"}}},

    {"selector(a b)", {{"SF", "S a"}, {"FS", "S ab"}, {"SS", "S a"}}},
    {"selector(a b)", {{"FF", "F ab"}, {"FF", "F ab"}}},
    {"selector(a b)", {{"RF", "R a"}, {"FR", "R ab"}, {"SF", "F b"}, {"SF", "S a"}}},
    {"selector(a b)", {{"FR", "R ab"}, {"halt", "- B"}, {"SF", "S a"}}},

    {"reactive(a b)", {{"SF", "S a"}, {"FS", "S ab"}, {"FF", "F ab"}}},
    {"reactive(a b)", {{"FR", "R ab"}, {"FR", "R ab"}, {"FS", "S ab"}}},
    {"reactive(a b)", {{"FR", "R ab"}, {"SR", "S aB"}}},
    {"reactive(a b)", {{"FR", "R ab"}, {"RR", "R aB"}, {"FF", "F ab"}}},
    {"reactive(a sequence(b c))", {{"FSR", "R abc"}, {"SSR", "S aC"}, {"FSS", "S abc"}}},
    {"reactive(a b)", {{"FR", "R ab"}, {"halt", "- B"}, {"SF", "S a"}}},

    {"random(a0 b1)", {{"SS", "S b"}, {"SF", "F b"}, {"SR", "R b"}, {"halt", "- B"}}},

    {"parallel(a b)", {{"SS", "S ab"}, {"SS", "S ab"}}},
    {"parallel(a b)", {{"SR", "R ab"}, {"FR", "R b"}, {"FS", "S b"}, {"SS", "S ab"}}},
    {"parallel(a b)", {{"RF", "F abA"}, {"RR", "R ab"}, {"FR", "F aB"}}},
    {"parallel(a b)", {{"SR", "R ab"}, {"halt", "- B"}, {"RR", "R ab"}, {"halt", "- AB"}}},

    {"invert(a)", {{"S", "F a"}, {"F", "S a"}, {"R", "R a"}, {"halt", "- A"}}},
    {"subtree(a)", {{"S", "S a"}, {"F", "F a"}, {"R", "R a"}, {"halt", "- A"}}},

    {"repeat2(a)", {{"S", "R a"}, {"S", "S a"}, {"S", "R a"}}},
    {"repeat2(a)", {{"S", "R a"}, {"F", "F a"}, {"S", "R a"}}},
    {"repeat2(a)", {{"S", "R a"}, {"R", "R a"}, {"S", "S a"}}},
    {"repeat2(a)", {{"S", "R a"}, {"R", "R a"}, {"halt", "- A"}, {"S", "R a"}}},
    {"repeat0(a)", {{"S", "R a"}, {"S", "R a"}, {"S", "R a"}, {"F", "F a"}}},

    {"once(a)", {{"F", "F a"}, {"R", "R a"}, {"S", "S a"}, {"S", "F "}}},
    {"once(a)", {{"R", "R a"}, {"halt", "- A"}, {"S", "S a"}, {"halt", "- "}, {"S", "F "}}},

    {"cooldown3(a)", {{"S", "S a"}, {"S", "F "}, {"S", "F "}, {"S", "S a"}}},
    {"cooldown3(a)", {{"F", "F a"}, {"R", "R a"}, {"halt", "- A"}, {"S", "S a"}}},
    {"cooldown3(a)", {{"S", "S a"}, {"halt", "- "}, {"S", "F "}}},

    {"sequence(wait2 a)", {{"S", "R "}, {"S", "R "}, {"S", "S a"}, {"S", "R "}}},
    {"sequence(wait2 a)", {{"S", "R "}, {"halt", "- "}, {"S", "R "}, {"S", "R "}, {"S", "S a"}}},
    {"sequence(wait0 a)", {{"S", "S a"}}},
};

TEST_EACH(each_node_answers_each_result_of_its_children, COUNT_OF(table))
{
    struct rig rig;
    build(&rig, table[row].tree);
    for (int i = 0; i < COUNT_OF(table[row].steps) && table[row].steps[i][0] != NULL; i++) {
        char seen[40];
        char result = step(&rig, table[row].steps[i][0]);
        text_format(seen, sizeof seen, "%c %s", result, rig.log);
        ck_assert_msg(strcmp(seen, table[row].steps[i][1]) == 0, "%s, step %d: \"%s\", not \"%s\"",
                      table[row].tree, i, seen, table[row].steps[i][1]);
    }
}

TEST(a_random_node_follows_its_weights)
{
    enum {
        DRAWS = 100000,
        FOUR_SIGMA = 630
    };
    struct rig rig;
    build(&rig, "random(a1 b3 c6)");
    int counts[3] = {0};
    for (int i = 0; i < DRAWS; i++) {
        step(&rig, "SSS");
        counts[rig.log[0] - 'a']++;
    }
    ck_assert_int_lt(abs(counts[0] - DRAWS / 10), FOUR_SIGMA);
    ck_assert_int_lt(abs(counts[1] - DRAWS * 3 / 10), FOUR_SIGMA);
    ck_assert_int_lt(abs(counts[2] - DRAWS * 6 / 10), FOUR_SIGMA);
}

TEST(a_random_node_keeps_its_choice_while_that_runs)
{
    struct rig rig;
    build(&rig, "random(a1 b1 c1)");
    step(&rig, "RRR");
    char chosen = rig.log[0];
    for (int i = 0; i < 20; i++) {
        step(&rig, "RRR");
        ck_assert_int_eq(rig.log[0], chosen);
    }
}

TEST(a_tree_sleeps_out_a_wait_unless_something_could_interrupt_it)
{
    struct rig rig;
    build(&rig, "sequence(a wait100)");
    step(&rig, "S");
    ck_assert_int_eq(rig.run.wake_tick, 101);
    ck_assert_int_eq(rig.run.running_node, 2);
    build(&rig, "reactive(a wait100)");
    step(&rig, "F");
    ck_assert_int_eq(rig.run.wake_tick, rig.run.poll_tick);
}
