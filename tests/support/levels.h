/* A level read over the shipped content. */
#ifndef REDOUBT_TESTS_SUPPORT_LEVELS_H
#define REDOUBT_TESTS_SUPPORT_LEVELS_H

#include "format/level/level_file.h"

struct level_sample {
    struct content_loader loader;
    struct setup setup;
};

/* Free it whether or not this succeeds. */
bool level_sample_try(struct level_sample *sample, struct source source, struct error *error);

/* These fail the test if the level is refused. In `text`, ' stands for ". */
void level_sample_read(struct level_sample *sample, const char *text);
void level_sample_read_file(struct level_sample *sample, const char *path);

void level_sample_free(struct level_sample *sample);

#endif
