/* A student's way through a lesson, and the text that goes with it. */
#ifndef REDOUBT_VIEW_LAB_COURSE_H
#define REDOUBT_VIEW_LAB_COURSE_H

#include <stdbool.h>
#include <stdint.h>

#include "model/lesson.h"
#include "view/widgets/canvas.h"

enum course_phase {
    COURSE_READING,  /* a page with no question */
    COURSE_ASKING,   /* nothing may be played yet */
    COURSE_WATCHING, /* answered; the verdict waits until the student has seen why */
    COURSE_EXPLAINED,
};

/* Zeroed, there is no lesson. */
struct course {
    const struct lesson *lesson; /* borrowed */
    int32_t page;
    enum course_phase phase;
    int32_t answer;
    int8_t first_answers[LESSON_MAX_PAGES]; /* from 1; 0 if the page has had none */
};

static inline const struct lesson_page *course_page(const struct course *course)
{
    return &course->lesson->pages[course->page];
}

void course_turn_to(struct course *course, int32_t page);

/* False unless a question is open and has such a choice, counted from 0. */
bool course_answer(struct course *course, int32_t choice);

/* How many first answers were right, and how many questions there are. */
int32_t course_score(const struct course *course, int32_t *question_count);

/* The rows that the page needs in its longest phase, so that the map above it stays put. */
int32_t course_rows(const struct course *course, struct canvas *canvas);

void course_draw(const struct course *course, struct canvas *canvas, int32_t y);

#endif
