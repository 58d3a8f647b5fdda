/*
 * The heap is a tree with the head at its root. Two trees are *linked* by making the later root a
 * child of the earlier. When a node leaves, its children are linked in pairs, and the pairs into
 * one tree, which takes its place.
 *
 * The textbook links a new node with the root. But in BFS and Dijkstra's search, the cells that are
 * queued by moves of one cost come in the order in which they will leave. So a new node is first
 * offered, as a child, to the last one whose rank rose as much. The tree is then a few long chains,
 * and removing the head takes a few comparisons however many cells wait.
 */
#include "path/teaching/search_queue.h"

#include <stdbool.h>
#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"

static inline bool is_ahead(const struct queue_node *a, const struct queue_node *b)
{
    if (a->rank.first != b->rank.first) {
        return a->rank.first < b->rank.first;
    }
    if (a->rank.second != b->rank.second) {
        return a->rank.second < b->rank.second;
    }
    return a->age_order < b->age_order;
}

/* Returns the root of the joined tree. Its `next` and `previous` are left for the caller. */
static inline int32_t link_trees(struct search_queue *queue, int32_t a, int32_t b)
{
    struct queue_node *node_a = search_queue_write(queue, a);
    struct queue_node *node_b = search_queue_write(queue, b);
    bool a_leads = is_ahead(node_a, node_b);
    struct queue_node *parent = a_leads ? node_a : node_b;
    struct queue_node *child = a_leads ? node_b : node_a;
    child->next = parent->child;
    child->previous = a_leads ? a : b;
    parent->child = a_leads ? b : a;
    if (child->next != QUEUE_NO_NODE) {
        search_queue_write(queue, child->next)->previous = parent->child;
    }
    return child->previous;
}

/* Pairs the siblings from left to right, and links the pairs from right to left. */
static int32_t link_siblings(struct search_queue *queue, int32_t first)
{
    int32_t pairs = QUEUE_NO_NODE; /* a list by `next`, with the rightmost first */
    int32_t tree = first;
    while (tree != QUEUE_NO_NODE) {
        int32_t partner = search_queue_read(queue, tree)->next;
        if (partner == QUEUE_NO_NODE) {
            break;
        }
        int32_t rest = search_queue_read(queue, partner)->next;
        tree = link_trees(queue, tree, partner);
        if (rest == QUEUE_NO_NODE) {
            break;
        }
        search_queue_write(queue, tree)->next = pairs;
        pairs = tree;
        tree = rest;
    }
    while (pairs != QUEUE_NO_NODE) {
        int32_t pair = pairs;
        pairs = search_queue_read(queue, pair)->next;
        tree = link_trees(queue, tree, pair);
    }
    return tree;
}

int32_t search_queue_add(struct search_queue *queue, struct search_rank rank, int32_t age_order)
{
    int32_t number =
        queue->first_unused != QUEUE_NO_NODE ? queue->first_unused : ++queue->last_node;
    struct queue_node *node = search_queue_write(queue, number);
    queue->first_unused = node->next;
    node->rank = rank;
    node->age_order = age_order;
    node->child = QUEUE_NO_NODE;

    int32_t *tail = &queue->tails[(uint32_t)(rank.first - queue->taken_rank) % QUEUE_TAILS];
    if (*tail != QUEUE_NO_NODE && is_ahead(search_queue_read(queue, *tail), node)) {
        link_trees(queue, *tail, number);
    } else {
        queue->head =
            queue->head != QUEUE_NO_NODE ? link_trees(queue, queue->head, number) : number;
    }
    *tail = number;
    return number;
}

/* Puts a tree, or nothing, where a node is among its siblings. */
static void replace_child(struct search_queue *queue, int32_t number, int32_t tree)
{
    const struct queue_node *node = search_queue_read(queue, number);
    struct queue_node *before = search_queue_write(queue, node->previous);
    *(before->child == number ? &before->child : &before->next) =
        tree != QUEUE_NO_NODE ? tree : node->next;
    if (tree != QUEUE_NO_NODE) {
        struct queue_node *root = search_queue_write(queue, tree);
        root->previous = node->previous;
        root->next = node->next;
    }
    if (node->next != QUEUE_NO_NODE) {
        search_queue_write(queue, node->next)->previous =
            tree != QUEUE_NO_NODE ? tree : node->previous;
    }
}

void search_queue_remove(struct search_queue *queue, int32_t number)
{
    struct queue_node *node = search_queue_write(queue, number);
    int32_t tree = link_siblings(queue, node->child);
    if (number == queue->head) {
        queue->head = tree;
        queue->taken_rank = node->rank.first;
    } else {
        replace_child(queue, number, tree);
    }
    node->rank.first = INT64_MAX; /* so that, if it is a tail, it gets no child */
    node->next = queue->first_unused;
    queue->first_unused = number;
}

/* The next node in preorder, or with `skips_children` the next that is not below this one. */
static int32_t walk_on(const struct search_queue *queue, int32_t number, bool skips_children)
{
    const struct queue_node *node = search_queue_read(queue, number);
    if (!skips_children && node->child != QUEUE_NO_NODE) {
        return node->child;
    }
    while (number != queue->head && node->next == QUEUE_NO_NODE) {
        int32_t came_from;
        do {
            came_from = number;
            number = node->previous;
            node = search_queue_read(queue, number);
        } while (node->child != came_from);
    }
    return number != queue->head ? node->next : QUEUE_NO_NODE;
}

/* A partial insertion sort. If a node is too late for the list, so are all below it. */
int32_t search_queue_list(const struct search_queue *queue, struct search_entry entries[],
                          int32_t limit)
{
    const struct queue_node **listed = memory_new((size_t)limit, sizeof(struct queue_node *));
    int32_t count = 0;
    for (int32_t number = limit > 0 ? queue->head : QUEUE_NO_NODE; number != QUEUE_NO_NODE;) {
        const struct queue_node *node = search_queue_read(queue, number);
        bool is_late = count == limit && !is_ahead(node, listed[limit - 1]);
        if (!is_late) {
            count = int_min(count + 1, limit);
            int32_t place = count - 1;
            for (; place > 0 && is_ahead(node, listed[place - 1]); place--) {
                listed[place] = listed[place - 1];
            }
            listed[place] = node;
        }
        number = walk_on(queue, number, is_late);
    }
    for (int32_t index = 0; index < count; index++) {
        entries[index] = queue_node_entry(listed[index]);
    }
    free(listed);
    return count;
}

int32_t search_queue_place(const struct search_queue *queue, int32_t number)
{
    const struct queue_node *own = search_queue_read(queue, number);
    int32_t place = 1;
    for (int32_t other = queue->head; other != QUEUE_NO_NODE;) {
        bool is_before = is_ahead(search_queue_read(queue, other), own);
        place += is_before;
        other = walk_on(queue, other, !is_before);
    }
    return place;
}
