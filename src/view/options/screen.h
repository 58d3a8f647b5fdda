/* The options screen: the settings, and under them a page of keys for each key table. */
#ifndef REDOUBT_VIEW_OPTIONS_SCREEN_H
#define REDOUBT_VIEW_OPTIONS_SCREEN_H

#include "view/options/keys_page.h"
#include "view/widgets/form.h"

enum {
    OPTIONS_MAX_KEYMAPS = 16,
    OPTIONS_LABEL_BYTES = 64,
};

struct options_screen {
    struct settings settings; /* as the player has left them */
    const struct keymap *const *keymaps;
    int32_t keymap_count;
    char keymap_labels[OPTIONS_MAX_KEYMAPS][OPTIONS_LABEL_BYTES];
    struct form form;
    struct keys_page page; /* shown while it has a key table */
    struct error error;    /* why the settings could not be stored; or empty */

    /* The owner sets these. */
    bool has_hall;              /* so that others could watch */
    const char *why_no_sound;   /* a sentence, if sound is never tried here; or NULL */
    struct error sound_failure; /* why it was tried and failed; or empty */
};

/* It borrows the key tables. */
void options_init(struct options_screen *screen, const struct settings *settings,
                  const struct keymap *const keymaps[], int32_t keymap_count);

struct focus options_focus(const struct options_screen *screen);
enum form_outcome options_press(struct options_screen *screen, struct key key);

/* Whether the selection is on the music's row, where the owner should let it be heard. */
bool options_is_on_music(const struct options_screen *screen);

/* Call after storing a change. `failure` is NULL if that went well. */
void options_report_save(struct options_screen *screen, const struct error *failure);

void options_draw(struct options_screen *screen, struct canvas *canvas);

#endif
