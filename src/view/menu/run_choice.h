/* The rows for a commander, a rank and an island, which the forms for a game and a match share. */
#ifndef REDOUBT_VIEW_MENU_RUN_CHOICE_H
#define REDOUBT_VIEW_MENU_RUN_CHOICE_H

#include "core/ruleset.h"
#include "model/career.h"
#include "view/widgets/form.h"

/* Start one as `{.content = content}`, which has the defaults. */
struct run_choice {
    const struct content *content; /* borrowed */
    int32_t commander;
    int32_t rank;
    int32_t island; /* from 1; or 0 to leave it to the seed */

    const struct career *career;           /* borrowed; or NULL if all is open */
    char commander_text[FORM_VALUE_BYTES]; /* the rows borrow these */
    struct error commander_lock;
    struct error rank_lock;
};

/* Each is hidden if the content or the mode gives no such choice. */
struct form_row run_choice_commander_row(struct run_choice *choice, enum mode mode);
struct form_row run_choice_rank_row(struct run_choice *choice, enum mode mode);
struct form_row run_choice_island_row(struct run_choice *choice, enum mode mode, bool has_map);

/* False, with how to open it in `how`, if the career has not opened the commander or the rank. */
bool run_choice_is_open(const struct run_choice *choice, enum mode mode, struct error *how);

/* Writes the choice into a setup that has its mode. A default is left unnamed. */
void run_choice_apply(const struct run_choice *choice, struct setup *setup, bool has_map);

/* The handicaps while the form is on the rank, or else the commander. False if it drew nothing. */
bool run_choice_draw(const struct run_choice *choice, enum mode mode, const struct form *form,
                     struct canvas *canvas, struct box box);

#endif
