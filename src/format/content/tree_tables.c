/* Behaviour trees: nested objects to nodes in preorder, with each subtree copied into its place. */
#include "format/content/tables.h"

#include <inttypes.h>

#include "base/memory.h"

enum {
    MAX_STAGE = 9,
    MAX_STRAIGHT_STEPS = 64,
    MAX_NODE_KEYS = 5,
};

/* What each kind of node calls its `value`, and what that may be. */
static const struct schema_field values[NODE_KIND_COUNT] = {
    [NODE_REPEAT] = {"count", AMOUNT(0)},
    [NODE_COOLDOWN] = {"ticks", TICKS(0), REQUIRED},
    [NODE_SUBTREE] = {"tree", REFERENCE(SECTION_TREES), REQUIRED},
    [NODE_HEALTH_ABOVE] = {"pct", SHARE, REQUIRED},
    [NODE_HEALTH_BELOW] = {"pct", SHARE, REQUIRED},
    [NODE_HAS_STATUS] = {"status", REFERENCE(SECTION_STATUSES)},
    [NODE_TOWERS_NEAR] = {"count", AMOUNT(0), .fallback = 1},
    [NODE_ALLIES_NEAR] = {"count", AMOUNT(0), .fallback = 1},
    [NODE_BASE_WITHIN] = {"steps", AMOUNT(0), REQUIRED},
    [NODE_ALIVE_FOR] = {"ticks", TICKS(0), REQUIRED},
    [NODE_STAGE] = {"stage", NUMBER(1, MAX_STAGE), REQUIRED},
    [NODE_CHANCE] = {"pct", SHARE, REQUIRED},
    [NODE_STRAIGHT] = {"steps", NUMBER(1, MAX_STRAIGHT_STEPS), REQUIRED},
    [NODE_WAIT] = {"ticks", TICKS(0), REQUIRED},
    [NODE_SET_STAGE] = {"stage", NUMBER(1, MAX_STAGE), REQUIRED},
    [NODE_ABILITY] = {"ability", REFERENCE(SECTION_ABILITIES), REQUIRED},
};

static const struct schema_field kind_field = {AT(tree_node, kind), CHOICE(tree_node_kind_names)};
static const struct schema_field radius_field = {AT(tree_node, radius_tenths), TENTHS, REQUIRED};
static const struct schema_field weight_field = {AT(tree_node, weight), WEIGHT, .fallback = 1};

struct tree_builder {
    const struct schema_reader *reader;
    const struct json *entry;
    struct tree_node nodes[MAX_TREE_NODES];
    int32_t count;
    int32_t open_trees[MAX_TREE_DEPTH + 1]; /* the trees that are being copied, outermost first */
    int32_t open_count;
};

static bool is_composite(enum tree_node_kind kind)
{
    return kind <= NODE_PARALLEL;
}

static bool has_written_child(enum tree_node_kind kind)
{
    return kind >= NODE_INVERT && kind <= NODE_COOLDOWN;
}

/* The node's children are required here, and read by the caller. */
static bool read_later(const struct schema_reader *reader, const struct json *value, void *record)
{
    (void)reader;
    (void)value;
    (void)record;
    return true;
}

/* Which keys a node has depends on its kind and its parent's, so its schema is built here. */
static bool read_node(const struct schema_reader *reader, const struct json *object,
                      bool is_weighted, struct tree_node *node)
{
    *node = (struct tree_node){.slot = NONE, .weight = weight_field.fallback};
    if (!json_require(object, "node", reader->error) ||
        !schema_read_field(reader, &kind_field, json_get(object, "node"), &node->kind)) {
        return false;
    }
    struct schema_field fields[MAX_NODE_KEYS] = {{"node", CUSTOM(read_later)}};
    struct schema schema = {fields, 1, NULL};
    if (values[node->kind].key != NULL) {
        fields[schema.count] = values[node->kind];
        fields[schema.count++].offset = offsetof(struct tree_node, value);
    }
    if (node->kind == NODE_TOWERS_NEAR || node->kind == NODE_ALLIES_NEAR) {
        fields[schema.count++] = radius_field;
    }
    if (is_composite(node->kind) || has_written_child(node->kind)) {
        const char *key = is_composite(node->kind) ? "children" : "child";
        fields[schema.count++] = (struct schema_field){key, CUSTOM(read_later), REQUIRED};
    }
    if (is_weighted) {
        fields[schema.count++] = weight_field;
    }
    schema_reset(&schema, node);
    return schema_read(reader, &schema, object, node);
}

static bool add_node(struct tree_builder *builder, const struct json *object, int32_t depth,
                     bool is_weighted);

static bool add_children(struct tree_builder *builder, const struct json *list,
                         enum tree_node_kind kind, int32_t depth)
{
    struct error *error = builder->reader->error;
    int32_t most = kind == NODE_PARALLEL ? MAX_PARALLEL_CHILDREN : INT32_MAX;
    if (list->kind != JSON_ARRAY || list->count == 0) {
        return json_mismatch(list, "a list of one node or more", error);
    }
    if (!json_expect_array(list, 1, most, error)) {
        return false;
    }
    int32_t weight_sum = 0;
    JSON_FOR_EACH (child, list) {
        int32_t index = builder->count;
        if (!add_node(builder, child, depth + 1, kind == NODE_RANDOM)) {
            return false;
        }
        weight_sum += builder->nodes[index].weight;
    }
    return weight_sum > 0 ||
           json_fail(list, error, "the weights add up to zero; expected at least one above it");
}

static bool add_subtree(struct tree_builder *builder, const struct json *name, int32_t tree,
                        int32_t depth)
{
    const struct schema_reader *reader = builder->reader;
    for (int32_t i = 0; i < builder->open_count; i++) {
        if (builder->open_trees[i] == tree) {
            return json_fail(name, reader->error, "the subtree \"%s\" includes itself",
                             reader->content->trees[tree].label.id);
        }
    }
    const struct json *entry = reader->entries[SECTION_TREES][tree];
    builder->open_trees[builder->open_count++] = tree;
    bool is_added = json_require(entry, "root", reader->error) &&
                    add_node(builder, json_get(entry, "root"), depth + 1, false);
    builder->open_count--;
    return is_added;
}

static bool refuse_size(const struct tree_builder *builder, const char *what, int32_t limit)
{
    return json_fail(builder->entry, builder->reader->error,
                     "with its subtrees this tree has too many %s; the limit is %" PRId32, what,
                     limit);
}

static bool add_node(struct tree_builder *builder, const struct json *object, int32_t depth,
                     bool is_weighted)
{
    if (builder->count == MAX_TREE_NODES) {
        return refuse_size(builder, "nodes", MAX_TREE_NODES);
    }
    if (depth > MAX_TREE_DEPTH) {
        return refuse_size(builder, "levels", MAX_TREE_DEPTH);
    }
    struct tree_node *node = &builder->nodes[builder->count++];
    bool sound = read_node(builder->reader, object, is_weighted, node);
    if (sound && is_composite(node->kind)) {
        sound = add_children(builder, json_get(object, "children"), node->kind, depth);
    } else if (sound && has_written_child(node->kind)) {
        sound = add_node(builder, json_get(object, "child"), depth + 1, false);
    } else if (sound && node->kind == NODE_SUBTREE) {
        sound = add_subtree(builder, json_get(object, "tree"), node->value, depth);
    }
    node->end = builder->count;
    return sound;
}

static bool read_root(const struct schema_reader *reader, const struct json *root, void *record)
{
    struct tree *tree = record;
    struct tree_builder builder = {.reader = reader,
                                   .entry = root->parent,
                                   .open_trees = {(int32_t)(tree - reader->content->trees)},
                                   .open_count = 1};
    if (!add_node(&builder, root, 1, false)) {
        return false;
    }
    tree->nodes = memory_duplicate(builder.nodes, (size_t)builder.count, sizeof *tree->nodes);
    tree->node_count = builder.count;
    tree_assign_slots(tree);
    return tree->slot_count <= MAX_TREE_SLOTS ||
           refuse_size(&builder, "nodes with state", MAX_TREE_SLOTS);
}

static const struct schema_field tree_fields[] = {
    {LABEL_NAME},
    {LABEL_ABOUT},
    {"root", CUSTOM(read_root), REQUIRED},
};
const struct schema tree_schema = SCHEMA(tree_fields, NULL);
