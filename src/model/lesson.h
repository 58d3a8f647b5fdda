/* A lesson for the lab: pages of text over a staged map, some with a question to answer first. */
#ifndef REDOUBT_MODEL_LESSON_H
#define REDOUBT_MODEL_LESSON_H

#include <stdbool.h>
#include <stdint.h>

#include "model/exhibit_settings.h"
#include "model/lab_map.h"

/* The sizes of texts keep a page within 80 x 24. */
enum {
    LESSON_MAX_PAGES = 40,
    LESSON_MAX_CHOICES = 4,
    LESSON_MAX_SPEED = 1000000,
    LESSON_TITLE_BYTES = 49,
    LESSON_TEXT_BYTES = 401,
    LESSON_ASK_BYTES = 151,
    LESSON_CHOICE_BYTES = 71,
    LESSON_LAST_FRAME = INT32_MAX,
};

struct question {
    char ask[LESSON_ASK_BYTES];
    char choices[LESSON_MAX_CHOICES][LESSON_CHOICE_BYTES];
    int32_t choice_count; /* 0 on a page with no question */
    int32_t answer;
    char why[LESSON_TEXT_BYTES];
};

struct lesson_page {
    char text[LESSON_TEXT_BYTES];
    struct map map; /* owned; with no letters if the page keeps the one before */
    struct marks marks;
    struct exhibit_settings settings;
    bool has_cursor;
    struct point cursor;
    int32_t from;  /* the frame that the page opens at */
    int32_t until; /* where playing stops after an answer */
    int32_t speed; /* frames a second; 0 goes a line of pseudocode at a time */
    struct question question;
};

/* Zeroed, it has no pages. The first page of any other has a map. */
struct lesson {
    char title[LESSON_TITLE_BYTES];
    struct lesson_page *pages;
    int32_t page_count;
};

void lesson_free(struct lesson *lesson);

/* The map in effect on a page. */
const struct map *lesson_map(const struct lesson *lesson, int32_t page);

#endif
