#include "view/common/tree_picture.h"

#include "base/integer.h"
#include "base/text.h"

enum {
    INDENT_COLUMNS = 2,
    TEXT_BYTES = 64,
};

static void describe_node(char text[TEXT_BYTES], const struct content *content,
                          const struct tree_node *node)
{
    /* What stands before and after the value. A kind with no second part has no value to show. */
    static const char *const parts[NODE_KIND_COUNT][2] = {
        [NODE_SEQUENCE] = {"sequence"},
        [NODE_SELECTOR] = {"selector"},
        [NODE_REACTIVE] = {"reactive"},
        [NODE_RANDOM] = {"random"},
        [NODE_PARALLEL] = {"parallel"},
        [NODE_INVERT] = {"not"},
        [NODE_REPEAT] = {"repeat ", " times"},
        [NODE_ONCE] = {"once"},
        [NODE_COOLDOWN] = {"cooldown ", "s"},
        [NODE_SUBTREE] = {"subtree"},
        [NODE_HEALTH_ABOVE] = {"hp > ", "%?"},
        [NODE_HEALTH_BELOW] = {"hp < ", "%?"},
        [NODE_HAS_STATUS] = {"any status?"},
        [NODE_TOWERS_NEAR] = {"", " towers near?"},
        [NODE_ALLIES_NEAR] = {"", " allies near?"},
        [NODE_BASE_WITHIN] = {"base in ", " steps?"},
        [NODE_ALIVE_FOR] = {"alive ", "s?"},
        [NODE_STAGE] = {"stage ", "?"},
        [NODE_CHANCE] = {"chance ", "%?"},
        [NODE_STRAIGHT] = {"straight ", "?"},
        [NODE_DYING] = {"dying?"},
        [NODE_WAIT] = {"wait ", "s"},
        [NODE_SET_STAGE] = {"go to stage ", ""},
    };
    const char *const *part = parts[node->kind];
    bool is_time =
        node->kind == NODE_COOLDOWN || node->kind == NODE_ALIVE_FOR || node->kind == NODE_WAIT;
    if (node->kind == NODE_ABILITY) {
        text_format(text, TEXT_BYTES, "%s!", content->abilities[node->value].label.name);
    } else if (node->kind == NODE_HAS_STATUS && node->value != NONE) {
        text_format(text, TEXT_BYTES, "%s?", content->statuses[node->value].label.name);
    } else if (node->kind == NODE_REPEAT && node->value == 0) {
        text_copy(text, TEXT_BYTES, "repeat for ever");
    } else if (part[1] == NULL) {
        text_copy(text, TEXT_BYTES, part[0]);
    } else if (is_time) {
        text_format(text, TEXT_BYTES, "%s%g%s", part[0], (double)node->value / TICKS_PER_SECOND,
                    part[1]);
    } else {
        text_format(text, TEXT_BYTES, "%s%d%s", part[0], node->value, part[1]);
    }
}

/* Draws the lines that lead from the root to a node, and returns the column after them. */
static int32_t draw_branches(struct canvas *canvas, struct box row, const struct tree *tree,
                             int32_t index)
{
    /* By whether it is the node's own branch, and whether a sibling follows. */
    static const char *const ascii[2][2] = {{"  ", "| "}, {"`-", "|-"}};
    static const char *const lines[2][2] = {{"  ", "\u2502 "}, {"\u2514\u2500", "\u251C\u2500"}};
    int32_t x = row.x;
    for (int32_t parent = 0; parent != index;) {
        int32_t child = parent + 1;
        while (tree->nodes[child].end <= index) {
            child = tree->nodes[child].end;
        }
        bool has_sibling = tree->nodes[child].end < tree->nodes[parent].end;
        const char *branch = (canvas->utf8 ? lines : ascii)[child == index][has_sibling];
        canvas_text_cut(canvas, x, row.y, row.x + row.width - x, INK(COLOUR_GREY), branch);
        x += INDENT_COLUMNS;
        parent = child;
    }
    return x;
}

static struct pen node_pen(const struct tree *tree, int32_t index, int32_t running_node)
{
    const struct tree_node *node = &tree->nodes[index];
    if (index == running_node) {
        return PEN(COLOUR_GOLD, COLOUR_DEFAULT, PEN_BOLD | PEN_REVERSE);
    }
    if (index < running_node && running_node < node->end) {
        return PEN(COLOUR_GOLD, COLOUR_DEFAULT, PEN_BOLD);
    }
    if (node->kind >= NODE_WAIT) {
        return INK(COLOUR_CORAL);
    }
    return INK(node->kind >= NODE_HEALTH_ABOVE ? COLOUR_SKY : COLOUR_SILVER);
}

void tree_picture_draw(struct canvas *canvas, struct box box, const struct content *content,
                       const struct tree *tree, int32_t running_node, int32_t first_row)
{
    if (first_row == NONE) {
        first_row = running_node - box.height / 2;
    }
    first_row = int_clamp(first_row, 0, int_max(0, tree->node_count - box.height));
    for (int32_t i = first_row; i < int_min(tree->node_count, first_row + box.height); i++) {
        struct box row = {box.x, box.y + i - first_row, box.width, 1};
        char text[TEXT_BYTES];
        describe_node(text, content, &tree->nodes[i]);
        int32_t x = draw_branches(canvas, row, tree, i);
        canvas_text_cut(canvas, x, row.y, box.x + box.width - x, node_pen(tree, i, running_node),
                        text);
    }
}
