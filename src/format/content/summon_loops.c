#include "format/content/summon_loops.h"

enum visit {
    VISIT_NOT_YET,
    VISIT_UNDER_WAY,
    VISIT_DONE,
};

static bool visit_offspring(const struct schema_reader *reader, int32_t enemy, enum visit visits[])
{
    const struct content *content = reader->content;
    int32_t tree = content->enemies[enemy].tree;
    visits[enemy] = VISIT_UNDER_WAY;
    for (int32_t i = 0; tree != NONE && i < content->trees[tree].node_count; i++) {
        const struct tree_node *node = &content->trees[tree].nodes[i];
        int32_t child = node->kind == NODE_ABILITY ? content->abilities[node->value].enemy : NONE;
        if (child == NONE || visits[child] == VISIT_DONE) {
            continue;
        }
        if (visits[child] == VISIT_UNDER_WAY) {
            return json_fail(json_get(reader->entries[SECTION_ABILITIES][node->value], "enemy"),
                             reader->error,
                             "\"%s\" would bring more of its own kind without end; expected "
                             "another enemy",
                             content->enemies[child].label.id);
        }
        if (!visit_offspring(reader, child, visits)) {
            return false;
        }
    }
    visits[enemy] = VISIT_DONE;
    return true;
}

bool summon_loops_check(const struct schema_reader *reader)
{
    enum visit visits[MAX_ENEMY_KINDS] = {VISIT_NOT_YET};
    for (int32_t enemy = 0; enemy < reader->content->counts[SECTION_ENEMIES]; enemy++) {
        if (visits[enemy] == VISIT_NOT_YET && !visit_offspring(reader, enemy, visits)) {
            return false;
        }
    }
    return true;
}
