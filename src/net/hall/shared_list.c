#include "net/hall/shared_list.h"

#include <stdlib.h>

#include "base/memory.h"

struct shared_row {
    struct buffer encoded;
    uint64_t serial;
    bool is_present;
    bool was_put; /* these two are for the update under way */
    bool has_changed;
};

void shared_list_init(struct shared_list *list, enum hall_message_kind kind, int32_t capacity)
{
    *list = (struct shared_list){.kind = kind};
    name_index_init(&list->names, capacity, true);
    MEMORY_NEW(list->rows, capacity);
    MEMORY_NEW(list->order, capacity);
    MEMORY_NEW(list->free_rows, capacity);
}

void shared_list_free(struct shared_list *list)
{
    for (int32_t i = 0; i < list->row_count; i++) {
        buffer_free(&list->rows[i].encoded);
    }
    name_index_free(&list->names);
    free(list->rows);
    free(list->order);
    free(list->free_rows);
}

static void set_row(struct shared_list *list, int32_t number, bool is_present,
                    struct hall_message *message)
{
    struct shared_row *row = &list->rows[number];
    message->kind = list->kind;
    message->row.number = number;
    message->row.is_present = is_present;
    list->present_count += is_present - row->is_present;
    row->is_present = is_present;
    row->has_changed |= hall_message_keep(&row->encoded, message);
}

void shared_list_put(struct shared_list *list, const char *name, struct hall_message *message)
{
    int32_t number = name_index_find(&list->names, name);
    if (number == NONE) {
        if (list->free_count > 0) {
            number = list->free_rows[--list->free_count];
        } else if (list->row_count < list->names.capacity) {
            number = list->row_count++;
            list->order[number] = number;
        } else {
            return;
        }
        name_index_add(&list->names, name, number);
    }
    list->rows[number].was_put = true;
    set_row(list, number, true, message);
}

bool shared_list_was_put(const struct shared_list *list, const char *name)
{
    int32_t number = name_index_find(&list->names, name);
    return number != NONE && list->rows[number].was_put;
}

void shared_list_commit(struct shared_list *list)
{
    for (int32_t number = 0; number < list->row_count; number++) {
        if (list->rows[number].is_present && !list->rows[number].was_put) {
            set_row(list, number, false, &(struct hall_message){0});
            name_index_remove(&list->names, number);
            list->free_rows[list->free_count++] = number;
        }
    }
    int32_t placed = 0;
    for (int32_t i = 0; i < list->row_count; i++) {
        if (!list->rows[list->order[i]].has_changed) {
            list->order[placed++] = list->order[i];
        }
    }
    for (int32_t number = 0; number < list->row_count; number++) {
        struct shared_row *row = &list->rows[number];
        if (row->has_changed) {
            row->serial = ++list->serial;
            list->order[placed++] = number;
        }
        row->was_put = row->has_changed = false;
    }
}

/* Binary search for the first place in the order whose row is later than `serial`. */
static int32_t place_after(const struct shared_list *list, uint64_t serial)
{
    int32_t low = 0;
    for (int32_t high = list->row_count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (list->rows[list->order[middle]].serial <= serial) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool shared_list_send(const struct shared_list *list, struct list_cursor *cursor,
                      struct channel *channel, int32_t *allowance_bytes)
{
    if (cursor->serial == list->serial) {
        return true;
    }
    for (int32_t i = place_after(list, cursor->serial); i < list->row_count; i++) {
        const struct shared_row *row = &list->rows[list->order[i]];
        if (*allowance_bytes <= 0 || !channel_has_room(channel)) {
            return false;
        }
        if (row->is_present || row->serial > cursor->first_serial) {
            channel_send_encoded(channel, &row->encoded);
            *allowance_bytes -= (int32_t)row->encoded.length;
        }
        cursor->serial = row->serial;
    }
    return true;
}
