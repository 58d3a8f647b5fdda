/* Starts, steps and describes an exhibit of any kind, by calling its class. */
#ifndef REDOUBT_VIEW_LAB_EXHIBITS_H
#define REDOUBT_VIEW_LAB_EXHIBITS_H

#include "view/lab/exhibit.h"

/* Starts, or starts again, at frame 0. */
void exhibit_start(struct exhibit *exhibit);

/* The same after an edit of the map, which D* Lite repairs if it has been played to its end. */
void exhibit_follow_edit(struct exhibit *exhibit);

void exhibit_free(struct exhibit *exhibit);

void exhibit_seek(struct exhibit *exhibit, int32_t frame);

/* By a line of pseudocode where there is one to follow, else by a frame. */
void exhibit_step_line(struct exhibit *exhibit, bool forwards);

/* It may have to go there to find out. */
int32_t exhibit_last_frame(struct exhibit *exhibit);

int32_t exhibit_list_changes(const struct exhibit *exhibit, int32_t pane, int32_t since,
                             struct change_listener listener);

struct cell_look exhibit_look(const struct exhibit *exhibit, int32_t pane, struct point at);
enum cell_role exhibit_role(const struct exhibit *exhibit, int32_t pane, struct point at);
enum cell_role exhibit_highest_role(const struct exhibit *exhibit, int32_t pane, struct box cells,
                                    int32_t stride);
void exhibit_describe(const struct exhibit *exhibit, int32_t pane, struct point cursor,
                      struct commentary *out);

/* The number that a caption writes in a cell, or LOOK_NOTHING. */
int64_t cell_look_number(const struct cell_look *look, enum caption caption);

/* What a caption that applies means in the first pane. */
const char *exhibit_caption_name(const struct exhibit *exhibit, enum caption caption);

/* A few words, for a menu. */
const char *exhibit_kind_title(enum exhibit_kind kind);

#endif
