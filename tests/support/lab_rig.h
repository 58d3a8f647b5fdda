/* The lab with no terminal: keys in, and the screen as text out. */
#ifndef REDOUBT_TESTS_LAB_RIG_H
#define REDOUBT_TESTS_LAB_RIG_H

#include "view/lab/input.h"

struct lab_rig {
    struct lab lab;
    struct lesson lesson;
    struct canvas canvas;
    struct buffer text;
};

/* 80 x 24 in monochrome. It takes over the map. */
struct lab_rig *lab_rig_new(struct map map);

/* The same with rows of letters, parted by newlines. */
struct lab_rig *lab_rig_from_text(const char *rows);

/* At the first page of a file of data/lessons. */
struct lab_rig *lab_rig_from_lesson(const char *name);
void lab_rig_free(struct lab_rig *rig);

/* A newline is Enter. Returns the last key's request. */
enum lab_request lab_rig_type(struct lab_rig *rig, const char *keys);

/* Valid until the next call. */
const char *lab_rig_screen(struct lab_rig *rig);

#endif
