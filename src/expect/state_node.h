/*
 * The state's JSON as a tree to walk, of which only the parts that are visited are ever made. A
 * question about one number then costs the same beside 200,000 enemies as beside none.
 */
#ifndef REDOUBT_EXPECT_STATE_NODE_H
#define REDOUBT_EXPECT_STATE_NODE_H

#include "base/suggest.h"
#include "inspect/event_json.h"
#include "inspect/state_json.h"
#include "json/json.h"

enum fact_source {
    FACT_STATE,
    FACT_STATE_LIST,
    FACT_LOG, /* the state's "events": a list for each kind */
    FACT_EVENT_LIST,
    FACT_VALUE,
};

/* It borrows from the fact that it was taken from. Release each with fact_free(). */
struct fact {
    enum json_kind kind;
    int32_t count;            /* of a list's items */
    const struct json *value; /* for FACT_VALUE, which all are but objects and lists */

    enum fact_source source;
    const struct board *board;
    const struct event_log *log;
    const struct event_list *events;
    const struct state_field *field;
    struct handles items;
    struct json *owned;
};

/* `log` is NULL for a state with no "events". */
struct fact fact_of_state(const struct board *board, const struct event_log *log);

/* Borrows the value. */
struct fact fact_of_value(const struct json *value);

void fact_free(struct fact *fact);

/* The keys of an object by rising `index`; then NULL. */
const char *fact_key_at(const struct fact *object, int32_t index);

/* False if there is no such key. */
bool fact_member(const struct fact *object, const char *key, struct fact *member);

struct fact fact_item(const struct fact *list, int32_t index);

/* Appends a few words for a message: the JSON if it is short, and otherwise what it is. */
void fact_describe(const struct fact *fact, struct buffer *out);

#endif
