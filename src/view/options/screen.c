#include "view/options/screen.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"

enum {
    LIST_COLUMNS = 40,
    SAMPLE_ROWS = 9,
    ERROR_ROWS = 3,
};

void options_init(struct options_screen *screen, const struct settings *settings,
                  const struct keymap *const keymaps[], int32_t keymap_count)
{
    assert(keymap_count <= OPTIONS_MAX_KEYMAPS);
    *screen = (struct options_screen){
        .settings = *settings,
        .keymaps = keymaps,
        .keymap_count = keymap_count,
        .form.style = FORM_SETTINGS,
    };
    for (int32_t i = 0; i < keymap_count; i++) {
        text_format(screen->keymap_labels[i], OPTIONS_LABEL_BYTES, "Keys: %s", keymaps[i]->title);
    }
}

/* If there is no sound to be had, the help says why. */
static struct form_row volume_row(const struct options_screen *screen, const char *label,
                                  const char *help, enum volume *volume)
{
    struct form_row row = {label, help, FORM_CHOICE(*volume, VOLUME_COUNT, volume_names[*volume])};
    if (screen->why_no_sound != NULL) {
        row.help = screen->why_no_sound;
        row.text = "not available";
        row.dimmed = true;
    } else if (*volume != VOLUME_OFF && screen->sound_failure.text[0] != '\0') {
        static const char *const failed_names[VOLUME_COUNT] = {"off", "quiet (failed)",
                                                               "medium (failed)", "loud (failed)"};
        row.help = screen->sound_failure.text;
        row.text = failed_names[*volume];
    }
    return row;
}

/* The settings, then a button for each key table. Returns the row of the first button. */
static int32_t set_rows(struct options_screen *screen, bool has_utf8_locale)
{
    static const int32_t frame_rates[] = {SETTINGS_MIN_FRAME_RATE, 5, 10, 15, 20, 30,
                                          SETTINGS_MAX_FRAME_RATE};
    struct settings *settings = &screen->settings;
    const struct form_row values[] = {
        {"Palette",
         "Colour-blind never sets red against green. Monochrome tells everything by shape, and "
         "sends the fewest bytes.",
         FORM_CHOICE(settings->palette, PALETTE_COUNT, palette_names[settings->palette])},
        {"Effects",
         "Shots, bursts and rings. They never change a game, and they give way by themselves "
         "when the link is slow.",
         FORM_CHOICE(settings->animations, ANIMATION_LEVEL_COUNT,
                     animation_level_names[settings->animations])},
        {"Frame rate",
         "The most frames a second. Fewer suit a slow or metered link; the game runs at the same "
         "speed.",
         FORM_PRESETS(settings->frame_rate, frame_rates, " a second")},
        {"Bell", "Rings the terminal's bell for a leak, a boss and a win.",
         FORM_SWITCH(settings->bell, "off", "on")},
        {"Mouse",
         "Point to preview, click to build. While it is on, most terminals select text only with "
         "Shift held.",
         FORM_SWITCH(settings->mouse, "off", "on")},
        {"Characters",
         "UTF-8 draws joined walls, shores and unbroken lines. It needs a UTF-8 locale; ASCII "
         "works everywhere.",
         FORM_SWITCH(settings->utf8, "ASCII", has_utf8_locale ? "UTF-8" : "UTF-8 (no locale)")},
        {"Cells",
         "Large cells have pictures and health bars, and send more bytes. Automatic uses them from "
         "140x44. A key changes the size during a game.",
         FORM_CHOICE(settings->zoom, ZOOM_COUNT, zoom_names[settings->zoom])},
        volume_row(screen, "Sound",
                   "Short cues for building, shots, leaks and bosses, from the side of the board "
                   "where they happen.",
                   &settings->sound),
        volume_row(screen, "Music",
                   "Quiet music during a game. It gains pace and parts as enemies near your base.",
                   &settings->music),
        {"Unlocks",
         "Levels, commanders and ranks open as you win, or can all be open now. None of them "
         "makes you stronger.",
         FORM_SWITCH(settings->unlock_all, "by winning", "all open")},
        {"Watchers",
         "Others on this server can watch your solo games as you play them, and leave you a line "
         "of chat.",
         FORM_SWITCH(settings->is_private, "allowed", "refused")},
    };
    int32_t count = COUNT_OF(values) - !screen->has_hall; /* which the last needs */
    struct form_row rows[COUNT_OF(values) + OPTIONS_MAX_KEYMAPS];
    memcpy(rows, values, sizeof values);
    for (int32_t i = 0; i < screen->keymap_count; i++) {
        rows[count + i] = (struct form_row){
            screen->keymap_labels[i], "Every key can be changed, and the help and hints follow.",
            FORM_BUTTON("...")};
    }
    form_set_rows(&screen->form, rows, count + screen->keymap_count);
    return count;
}

struct focus options_focus(const struct options_screen *screen)
{
    if (screen->page.keymap == NULL) {
        return form_focus(&screen->form);
    }
    return screen->page.capture != CAPTURE_NOTHING ? (struct focus){.field = FOCUS_ANY_KEY}
                                                   : list_focus();
}

bool options_is_on_music(const struct options_screen *screen)
{
    const struct form_row *row = &screen->form.rows[form_selected(&screen->form)];
    return row->value.choice == &screen->settings.music;
}

enum form_outcome options_press(struct options_screen *screen, struct key key)
{
    if (screen->page.keymap != NULL) {
        enum form_outcome outcome = keys_page_press(&screen->page, &screen->settings, key);
        if (outcome != FORM_CLOSED) {
            return outcome;
        }
        screen->page.keymap = NULL;
        return FORM_UNCHANGED;
    }
    int32_t first_button = set_rows(screen, true);
    enum form_outcome outcome = form_press(&screen->form, &screen->settings, key);
    if (outcome != FORM_ACCEPTED) {
        return outcome;
    }
    screen->page = keys_page_open(screen->keymaps[form_selected(&screen->form) - first_button]);
    return FORM_UNCHANGED;
}

/* Things of the game that a palette must let the player tell apart. */
static void draw_sample(struct canvas *canvas, struct box box)
{
    static const struct {
        const char *coloured;
        const char *plain;
        struct pen pen;
        const char *meaning;
    } samples[] = {
        {"g ", "g ", {COLOUR_SCARLET, COLOUR_CREAM, PEN_REVERSE}, "an enemy"},
        {"g6", "g%", {COLOUR_LIME, COLOUR_BLACK, PEN_REVERSE}, "poisoned"},
        {"g7", "g!", {COLOUR_WHITE, COLOUR_BLACK, PEN_REVERSE}, "stunned"},
        {"g5", "g*", {COLOUR_SKY, COLOUR_BLACK, PEN_REVERSE}, "slowed"},
        {"g2", "g^", {COLOUR_ORANGE, COLOUR_BLACK, PEN_REVERSE}, "burning"},
        {"> ", "->", {COLOUR_CREAM, COLOUR_ROUTE, 0}, "the route"},
        {"A.", "A.", {COLOUR_KHAKI, COLOUR_MASONRY, PEN_BOLD}, "a tower"},
        {"##", "##", {COLOUR_STONE, COLOUR_MASONRY, 0}, "a wall"},
        {"A.", "A.", {COLOUR_MINT, COLOUR_DARK_GREEN, PEN_BOLD}, "allowed"},
        {"XX", "XX", {COLOUR_RED, COLOUR_DARK_RED, PEN_BOLD}, "refused"},
    };
    canvas_window(canvas, box, INK(COLOUR_GREY), "How it looks");
    int32_t half = COUNT_OF(samples) / 2;
    for (int32_t i = 0; i < COUNT_OF(samples); i++) {
        int32_t x = box.x + 3 + i / half * (box.width / 2 - 2);
        int32_t y = box.y + 2 + i % half;
        x = canvas_text(canvas, x, y, samples[i].pen,
                        canvas->colours > 0 ? samples[i].coloured : samples[i].plain);
        canvas_text(canvas, x + 1, y, INK(COLOUR_DEFAULT), samples[i].meaning);
    }
}

static void draw_settings(struct options_screen *screen, struct canvas *canvas, struct box box)
{
    static const struct key_hint hints[] = {
        {LIST_DOWN, "next"}, {LIST_CHOOSE, "change"}, {LIST_BACK, "back"}};
    int32_t height = box.height - 1;
    set_rows(screen, canvas->utf8);
    canvas_window(canvas, (struct box){box.x, box.y, LIST_COLUMNS, height}, INK(COLOUR_GREY),
                  "Settings");
    form_draw_rows(&screen->form, canvas,
                   (struct box){box.x + 1, box.y + 2, LIST_COLUMNS - 2, height - 3});

    struct box about = {box.x + LIST_COLUMNS + 1, box.y, box.width - LIST_COLUMNS - 1,
                        height - SAMPLE_ROWS};
    const struct form_row *row = &screen->form.rows[form_selected(&screen->form)];
    canvas_window(canvas, about, INK(COLOUR_GREY),
                  row->kind == FORM_ROW_BUTTON ? "Keys" : row->label);
    canvas_paragraph(canvas,
                     (struct box){about.x + 3, about.y + 2, about.width - 6, about.height - 3},
                     INK(COLOUR_DEFAULT), row->help);
    draw_sample(canvas, (struct box){about.x, about.y + about.height, about.width, SAMPLE_ROWS});
    keymap_draw_hints(&list_keymap, &screen->settings, canvas,
                      (struct point){box.x + 1, box.y + height}, hints, COUNT_OF(hints));
}

void options_report_save(struct options_screen *screen, const struct error *failure)
{
    screen->error.text[0] = '\0';
    if (failure != NULL) {
        error_format(&screen->error, "Not saved: %s", failure->text);
    }
}

void options_draw(struct options_screen *screen, struct canvas *canvas)
{
    struct box page = page_area(canvas);
    page_draw_bar(canvas, page, "OPTIONS", "");

    struct box body = {page.x, page.y + 2, page.width, page.height - 2};
    if (screen->error.text[0] != '\0') {
        canvas_paragraph(canvas, (struct box){page.x + 1, page.y + 1, page.width - 2, ERROR_ROWS},
                         BOLD(COLOUR_RED), screen->error.text);
        body.y += ERROR_ROWS - 1;
        body.height -= ERROR_ROWS - 1;
    }
    if (screen->page.keymap != NULL) {
        keys_page_draw(&screen->page, &screen->settings, canvas, body);
    } else {
        draw_settings(screen, canvas, body);
    }
}
