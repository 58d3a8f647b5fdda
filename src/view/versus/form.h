/* The pages on which a player describes a match to host, or one to join. */
#ifndef REDOUBT_VIEW_VERSUS_FORM_H
#define REDOUBT_VIEW_VERSUS_FORM_H

#include "core/ruleset.h"
#include "model/lobby.h"
#include "view/widgets/page.h"
#include "view/widgets/text_field.h"

enum match_form_outcome {
    MATCH_FORM_OPEN,
    MATCH_FORM_ACCEPTED,
    MATCH_FORM_CLOSED,
};

/* Both pages share it, so a name is typed once. */
struct match_form {
    bool is_hosting;
    struct page page; /* the owner may set its `error` */

    struct text_field name;
    struct text_field password;
    struct text_field address;
    struct text_field port;
    bool spectates;
    bool is_public; /* other machines may join */
    int32_t seats;
    int32_t bots;
    enum mode mode;
    enum difficulty difficulty;
};

void match_form_init(struct match_form *form, const char *name, int32_t port);

/* Turns to the page for hosting, or that for joining. */
void match_form_begin(struct match_form *form, bool is_hosting);

enum match_form_outcome match_form_press(struct match_form *form, const struct settings *settings,
                                         struct key key);
void match_form_draw(struct match_form *form, const struct settings *settings,
                     struct canvas *canvas);

#endif
