/*
 * The state's JSON as a tree to walk, of which only the parts that are visited are ever made. A
 * question about one number then costs the same beside 200,000 enemies as beside none.
 */
#ifndef REDOUBT_EXPECT_STATE_NODE_H
#define REDOUBT_EXPECT_STATE_NODE_H

#include "inspect/event_json.h"
#include "json/json.h"

enum state_node_source {
    STATE_NODE_STATE,
    STATE_NODE_STATE_LIST,
    STATE_NODE_LOG, /* the state's "events": a list for each kind */
    STATE_NODE_EVENT_LIST,
    STATE_NODE_VALUE,
};

/* It borrows from the node that it was taken from. Release each with state_node_free(). */
struct state_node {
    enum json_kind kind;
    int32_t count;            /* of a list's items */
    const struct json *value; /* for STATE_NODE_VALUE, as every scalar is */

    enum state_node_source source;
    const struct board *board;
    const struct event_log *log;
    const struct event_list *events;
    struct state_field field;
    struct handles items;
    struct json *owned;
};

/* `log` is NULL for a state with no "events". */
struct state_node state_node_of_state(const struct board *board, const struct event_log *log);

/* Borrows the value. */
struct state_node state_node_of_value(const struct json *value);

void state_node_free(struct state_node *node);

/* False if there is no such key. */
bool state_node_member(const struct state_node *object, const char *key, struct state_node *member);

struct state_node state_node_item(const struct state_node *list, int32_t index);

/* Appends a few words for a message: the JSON if it is short, and otherwise what it is. */
void state_node_describe(const struct state_node *node, struct buffer *out);

#endif
