#include "expect/state_node.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "json/parse.h"
#include "json/write.h"

enum {
    LONGEST_QUOTE_BYTES = 100,
};

struct state_node state_node_of_state(const struct board *board, const struct event_log *log)
{
    return (struct state_node){
        .kind = JSON_OBJECT, .source = STATE_NODE_STATE, .board = board, .log = log};
}

void state_node_free(struct state_node *node)
{
    free(node->items.items);
    json_free(node->owned);
    *node = (struct state_node){0};
}

struct state_node state_node_of_value(const struct json *value)
{
    return (struct state_node){
        .kind = value->kind, .count = value->count, .value = value, .source = STATE_NODE_VALUE};
}

/* Parses what the JSON writer printed, so that a question sees exactly what `inspect` shows. */
static struct state_node of_text(struct buffer *text)
{
    struct error error;
    struct json *value = json_parse((struct source){"state", text->bytes, text->length}, &error);
    assert(value != NULL);
    buffer_free(text);
    struct state_node node = state_node_of_value(value);
    node.owned = value;
    return node;
}

static const struct json *value_at(const struct json *list, int32_t index)
{
    const struct json *item = list->first;
    for (int32_t i = 0; i < index && item != NULL; i++) {
        item = item->next;
    }
    return item;
}

static struct state_node of_field(const struct board *board, const struct state_field *field)
{
    if (field->item == NULL || field->is_keyed) {
        struct buffer text = {0};
        state_write_field(&text, NULL, field, state_cursor_of(board));
        return of_text(&text);
    }
    struct state_node list = {
        .kind = JSON_ARRAY, .source = STATE_NODE_STATE_LIST, .board = board, .field = *field};
    list.items = state_list_items(field, state_cursor_of(board));
    list.count = list.items.count;
    return list;
}

static bool state_member(const struct state_node *state, const char *key, struct state_node *member)
{
    struct state_keys keys;
    state_keys_list(&keys, board_fields, 0);
    const struct state_field *field = state_keys_find(&keys, key);
    if (field != NULL) {
        *member = of_field(state->board, field);
        return true;
    }
    *member = *state;
    member->source = STATE_NODE_LOG;
    return state->log != NULL && strcmp(key, "events") == 0;
}

static bool log_member(const struct state_node *log, const char *key, struct state_node *member)
{
    int32_t kind = text_find(key, event_kind_names, EVENT_KIND_COUNT);
    if (kind >= 0) {
        const struct event_list *events = &log->log->by_kind[kind];
        *member = (struct state_node){.kind = JSON_ARRAY,
                                      .count = events->count,
                                      .source = STATE_NODE_EVENT_LIST,
                                      .board = log->board,
                                      .events = events};
    }
    return kind >= 0;
}

bool state_node_member(const struct state_node *object, const char *key, struct state_node *member)
{
    if (object->source == STATE_NODE_STATE) {
        return state_member(object, key, member);
    }
    if (object->source == STATE_NODE_LOG) {
        return log_member(object, key, member);
    }
    const struct json *value = json_get(object->value, key);
    if (value != NULL) {
        *member = state_node_of_value(value);
    }
    return value != NULL;
}

struct state_node state_node_item(const struct state_node *list, int32_t index)
{
    assert(list->kind == JSON_ARRAY && index >= 0 && index < list->count);
    if (list->source == STATE_NODE_VALUE) {
        return state_node_of_value(value_at(list->value, index));
    }
    struct buffer text = {0};
    if (list->source == STATE_NODE_STATE_LIST) {
        struct state_cursor at = state_cursor_of(list->board);
        at.index = list->items.items[index].slot;
        state_write_item(&text, &list->field, at);
    } else {
        event_write(&text, list->board, &list->events->items[index]);
    }
    return of_text(&text);
}

void state_node_describe(const struct state_node *node, struct buffer *out)
{
    struct buffer text = {0};
    if (node->value != NULL) {
        json_write_value(&text, NULL, node->value);
    }
    if (node->value != NULL && (node->count == 0 || text.length <= LONGEST_QUOTE_BYTES)) {
        buffer_append_text(out, buffer_text(&text));
    } else if (node->kind == JSON_ARRAY) {
        buffer_printf(out, "a list of %" PRId32, node->count);
    } else {
        buffer_append_text(out, "an object");
    }
    buffer_free(&text);
}
