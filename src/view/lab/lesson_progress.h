/* Where a student is in a lesson, what they have answered, and the lesson's text on screen. */
#ifndef REDOUBT_VIEW_LAB_LESSON_PROGRESS_H
#define REDOUBT_VIEW_LAB_LESSON_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

#include "model/lesson.h"
#include "view/widgets/canvas.h"

enum course_phase {
    LESSON_READING,  /* a page with no question */
    LESSON_ASKING,   /* nothing may be played yet */
    LESSON_WATCHING, /* answered; the exhibit plays before the answer is marked */
    LESSON_EXPLAINED,
};

/* Zeroed, there is no lesson. */
struct lesson_progress {
    const struct lesson *lesson; /* borrowed */
    int32_t page;
    enum course_phase phase;
    int32_t answer;
    int8_t first_answers[LESSON_MAX_PAGES]; /* from 1; 0 if the page has had none */
};

static inline const struct lesson_page *lesson_progress_page(const struct lesson_progress *progress)
{
    return &progress->lesson->pages[progress->page];
}

void lesson_progress_turn_to(struct lesson_progress *progress, int32_t page);

/* False unless a question is open and has such a choice, counted from 0. */
bool lesson_progress_answer(struct lesson_progress *progress, int32_t choice);

/* How many first answers were right, and how many questions there are. */
int32_t lesson_progress_score(const struct lesson_progress *progress, int32_t *question_count);

/* The rows that the page needs in its longest phase, so that the map above it stays put. */
int32_t lesson_progress_rows(const struct lesson_progress *progress, struct canvas *canvas);

void lesson_progress_draw(const struct lesson_progress *progress, struct canvas *canvas, int32_t y);

#endif
