/*
 * A list that many clients keep copies of, by differences. Each change of a row gives it the next
 * serial number, and the rows are kept in that order. So a client needs only a cursor: it is sent
 * the rows after the last that it had, as they are now, however far behind it was.
 */
#ifndef REDOUBT_NET_HALL_SHARED_LIST_H
#define REDOUBT_NET_HALL_SHARED_LIST_H

#include "net/hall/channel.h"
#include "net/hall/name_index.h"

struct shared_list {
    enum hall_message_kind kind; /* PERSON or ROOM */
    struct name_index names;     /* of the rows that are present */
    int32_t present_count;
    uint64_t serial; /* of the latest change */

    int32_t row_count; /* ever used; one that is absent stays, to tell of its removal */
    struct shared_row *rows;
    int32_t *order; /* of the rows, by serial */
    int32_t free_count;
    int32_t *free_rows;
};

struct list_cursor {
    uint64_t serial;
    uint64_t first_serial; /* when the client came: it never had what was removed until then */
};

void shared_list_init(struct shared_list *list, enum hall_message_kind kind, int32_t capacity);
void shared_list_free(struct shared_list *list);

/*
 * An update puts every row that is to be present, each with a name of its own, and then commits,
 * which removes the rest. This fills in the message's kind, number and presence. Rows beyond the
 * capacity are left out.
 */
void shared_list_put(struct shared_list *list, const char *name, struct hall_message *message);
bool shared_list_was_put(const struct shared_list *list, const char *name);
void shared_list_commit(struct shared_list *list);

/* Sends rows while there is room, and takes their size from the allowance. True once all are. */
bool shared_list_send(const struct shared_list *list, struct list_cursor *cursor,
                      struct channel *channel, int32_t *allowance_bytes);

#endif
