#include "view/options/screen.h"

#include <assert.h>
#include <inttypes.h>

#include "base/integer.h"
#include "base/text.h"
#include "view/widgets/page.h"

enum row {
    ROW_PALETTE,
    ROW_EFFECTS,
    ROW_FRAME_RATE,
    ROW_BELL,
    ROW_MOUSE,
    ROW_UTF8,
    ROW_FIRST_KEYMAP,
};

enum {
    MAX_KEYMAPS = 16,
    WORDS_BYTES = 64,
    LIST_COLUMNS = 40,
    SAMPLE_ROWS = 9,
    ERROR_ROWS = 3,
};

static const struct {
    const char *label;
    const char *about;
} rows[] = {
    [ROW_PALETTE] = {"Palette", "Colour-blind never sets red against green. Monochrome tells "
                                "everything by shape, and sends the fewest bytes."},
    [ROW_EFFECTS] = {"Effects", "Shots, flashes and explosions. They never change a game, and they "
                                "give way by themselves when the link is slow."},
    [ROW_FRAME_RATE] = {"Frame rate", "The most frames a second. Fewer suit a slow or metered "
                                      "link; the game runs at the same speed."},
    [ROW_BELL] = {"Bell", "Rings the terminal's bell for a leak, a boss and a win."},
    [ROW_MOUSE] = {"Mouse", "Click to point and to choose. While it is on, most terminals select "
                            "text only with Shift held."},
    [ROW_UTF8] = {"Characters", "UTF-8 draws health bars and unbroken lines. It needs a UTF-8 "
                                "locale; ASCII works everywhere."},
    [ROW_FIRST_KEYMAP] = {"Keys", "Every key can be changed, and the help and hints follow."},
};

void options_init(struct options_screen *screen, const struct settings *settings,
                  const struct keymap *const keymaps[], int32_t keymap_count)
{
    assert(keymap_count <= MAX_KEYMAPS);
    *screen = (struct options_screen){
        .settings = *settings,
        .keymaps = keymaps,
        .keymap_count = keymap_count,
        .list = {.count = ROW_FIRST_KEYMAP + keymap_count},
    };
}

/* The next round figure that way, from whatever a file may have said. */
static int32_t next_frame_rate(int32_t rate, int32_t step)
{
    static const int32_t rates[] = {SETTINGS_MIN_FRAME_RATE, 5, 10, 15, 20, 30,
                                    SETTINGS_MAX_FRAME_RATE};
    int32_t first = step > 0 ? 0 : COUNT_OF(rates) - 1;
    for (int32_t i = first; i >= 0 && i < COUNT_OF(rates); i += step) {
        if (int_compare(rates[i], rate) == step) {
            return rates[i];
        }
    }
    return rates[first];
}

static void change(struct settings *settings, int32_t row, int32_t step)
{
    switch (row) {
    case ROW_PALETTE:
        settings->palette =
            (enum palette)list_cycle((int32_t)settings->palette, step, PALETTE_COUNT);
        break;
    case ROW_EFFECTS:
        settings->effects =
            (enum effects_level)list_cycle((int32_t)settings->effects, step, EFFECTS_LEVEL_COUNT);
        break;
    case ROW_FRAME_RATE:
        settings->frame_rate = next_frame_rate(settings->frame_rate, step);
        break;
    case ROW_BELL:
        settings->bell = !settings->bell;
        break;
    case ROW_MOUSE:
        settings->mouse = !settings->mouse;
        break;
    default:
        settings->utf8 = !settings->utf8;
        break;
    }
}

enum options_outcome options_press(struct options_screen *screen, struct key key)
{
    if (screen->page.keymap != NULL) {
        enum options_outcome outcome = keys_page_press(&screen->page, &screen->settings, key);
        if (outcome != OPTIONS_CLOSED) {
            return outcome;
        }
        screen->page.keymap = NULL;
        return OPTIONS_UNCHANGED;
    }
    int32_t action = list_press(&screen->list, &screen->settings, key);
    int32_t row = screen->list.selected;
    bool forwards = action == LIST_CHOOSE || action == LIST_RIGHT;
    if (row < ROW_FIRST_KEYMAP && (forwards || action == LIST_LEFT)) {
        change(&screen->settings, row, forwards ? 1 : -1);
        return OPTIONS_CHANGED;
    }
    if (forwards) {
        screen->page = keys_page_open(screen->keymaps[row - ROW_FIRST_KEYMAP]);
    }
    return action == LIST_BACK ? OPTIONS_CLOSED : OPTIONS_UNCHANGED;
}

static void draw_list(struct options_screen *screen, struct canvas *canvas, struct box box)
{
    const struct settings *settings = &screen->settings;
    char rate[WORDS_BYTES];
    text_format(rate, sizeof rate, "%" PRId32 " a second", settings->frame_rate);
    const char *const values[] = {
        [ROW_PALETTE] = palette_names[settings->palette],
        [ROW_EFFECTS] = effects_level_names[settings->effects],
        [ROW_FRAME_RATE] = rate,
        [ROW_BELL] = settings->bell ? "on" : "off",
        [ROW_MOUSE] = settings->mouse ? "on" : "off",
        [ROW_UTF8] = !settings->utf8 ? "ASCII"
                     : canvas->utf8  ? "UTF-8"
                                     : "UTF-8 (no locale)",
    };
    struct list_item items[ROW_FIRST_KEYMAP + MAX_KEYMAPS];
    char titles[MAX_KEYMAPS][WORDS_BYTES];
    for (int32_t row = 0; row < ROW_FIRST_KEYMAP; row++) {
        items[row] = (struct list_item){rows[row].label, values[row], false};
    }
    for (int32_t i = 0; i < screen->keymap_count; i++) {
        text_format(titles[i], WORDS_BYTES, "Keys: %s", screen->keymaps[i]->title);
        items[ROW_FIRST_KEYMAP + i] = (struct list_item){titles[i], "...", false};
    }
    canvas_window(canvas, box, INK(COLOUR_GREY), "Settings");
    list_draw(&screen->list, canvas,
              (struct box){box.x + 1, box.y + 2, box.width - 2, box.height - 3}, items);
}

/* What a palette is chosen for: telling these apart. */
static void draw_sample(struct canvas *canvas, struct box box)
{
    static const struct {
        const char *coloured;
        const char *plain;
        struct pen pen;
        const char *meaning;
    } samples[] = {
        {"g9", "g9", {COLOUR_RED, COLOUR_ROUTE, PEN_BOLD}, "unhurt"},
        {"g6", "g%", {COLOUR_LIME, COLOUR_ROUTE, PEN_BOLD}, "poisoned"},
        {"g7", "g!", {COLOUR_WHITE, COLOUR_ROUTE, PEN_BOLD}, "stunned"},
        {"g5", "g*", {COLOUR_CYAN, COLOUR_ROUTE, PEN_BOLD}, "slowed"},
        {"g2", "g^", {COLOUR_ORANGE, COLOUR_ROUTE, PEN_BOLD}, "burning"},
        {"A1", "A1", {COLOUR_KHAKI, COLOUR_BLACK, PEN_REVERSE}, "a tower"},
        {"##", "##", {COLOUR_GREY, COLOUR_STONE, 0}, "a wall"},
        {"@@", "@@", {COLOUR_GOLD, COLOUR_BLACK, PEN_REVERSE}, "your base"},
        {"[]", "[]", {COLOUR_MINT, COLOUR_BLACK, PEN_REVERSE}, "allowed"},
        {"XX", "XX", {COLOUR_RED, COLOUR_BLACK, PEN_REVERSE}, "refused"},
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
    draw_list(screen, canvas, (struct box){box.x, box.y, LIST_COLUMNS, height});

    struct box about = {box.x + LIST_COLUMNS + 1, box.y, box.width - LIST_COLUMNS - 1,
                        height - SAMPLE_ROWS};
    int32_t row = int_min(screen->list.selected, ROW_FIRST_KEYMAP);
    canvas_window(canvas, about, INK(COLOUR_GREY), rows[row].label);
    canvas_paragraph(canvas,
                     (struct box){about.x + 3, about.y + 2, about.width - 6, about.height - 3},
                     INK(COLOUR_DEFAULT), rows[row].about);
    draw_sample(canvas, (struct box){about.x, about.y + about.height, about.width, SAMPLE_ROWS});
    keymap_draw_hints(&list_keymap, &screen->settings, canvas,
                      (struct point){box.x + 1, box.y + height}, hints, COUNT_OF(hints));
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
