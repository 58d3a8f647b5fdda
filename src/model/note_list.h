/* The notes of a game, in the order of their ticks. */
#ifndef REDOUBT_MODEL_NOTE_LIST_H
#define REDOUBT_MODEL_NOTE_LIST_H

#include "model/player.h"

struct dated_note {
    int32_t tick;
    int32_t seat;
    char *text; /* it passes text_is_safe() */
};

/* Zeroed, it is empty. It owns the texts. */
struct note_list {
    struct dated_note *items;
    int32_t count;
    int32_t capacity;
};

/* Copies a player's text, made safe and cut to MAX_NOTE_CHARACTERS. */
void note_clean(char out[NOTE_BYTES], const char *text);

/* Copies the text. The tick is no earlier than the last note's. */
void note_list_add(struct note_list *list, int32_t tick, int32_t seat, const char *text);
void note_list_free(struct note_list *list);

/* How many notes there are up to and at a tick, which is the index of the first after it. */
int32_t note_list_count_by(const struct note_list *list, int32_t tick);

/* A seat's nearest note after a tick (`direction` 1) or before it (-1); or NULL. */
const struct dated_note *note_list_find(const struct note_list *list, int32_t seat, int32_t tick,
                                        int32_t direction);

#endif
