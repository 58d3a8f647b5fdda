#include "view/options/keys_page.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    FOOT_ROWS = 2,
    LIST_COLUMNS = 52,
};

struct keys_page keys_page_open(const struct keymap *keymap)
{
    return (struct keys_page){.keymap = keymap, .list = {.count = keymap->count}};
}

static bool has_a_key(const struct keymap *keymap, const struct settings *settings, int32_t action)
{
    uint32_t keys[KEYS_PER_ACTION];
    return keymap_keys(keymap, settings, action, keys) > 0;
}

/* Gives an action that has lost its only key one of those that were given up, if any is free. */
static bool give_spare_key(const struct keymap *keymap, struct settings *settings, int32_t loser,
                           const uint32_t given_up[], int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        if (keymap_action(keymap, settings, given_up[i]) == KEYMAP_NO_ACTION) {
            keymap_rebind(keymap, settings, loser, &given_up[i], 1);
            return true;
        }
    }
    return false;
}

static enum form_outcome assign(struct keys_page *page, struct settings *settings,
                                const uint32_t keys[], int32_t count)
{
    const struct keymap *keymap = page->keymap;
    int32_t action = page->list.selected;
    uint32_t old_keys[KEYS_PER_ACTION];
    int32_t old_count = keymap_keys(keymap, settings, action, old_keys);
    struct settings changed = *settings;
    keymap_rebind(keymap, &changed, action, keys, count);
    for (int32_t i = 0; i < count; i++) {
        int32_t loser = keymap_action(keymap, settings, keys[i]);
        if (loser == KEYMAP_NO_ACTION || loser == action) {
            continue;
        }
        const char *help = keymap->bindings[loser].help;
        if (!has_a_key(keymap, &changed, loser) &&
            !give_spare_key(keymap, &changed, loser, old_keys, old_count)) {
            text_format(page->note, sizeof page->note, "That is the only key for \"%s\".", help);
            return FORM_UNCHANGED;
        }
        text_format(page->note, sizeof page->note, "\"%s\" had that key, and now has: %s", help,
                    keymap_labels(keymap, &changed, loser).text);
    }
    *settings = changed;
    return FORM_CHANGED;
}

static enum form_outcome capture(struct keys_page *page, struct settings *settings, uint32_t code)
{
    bool adds = page->capture == CAPTURE_ADDITION;
    page->capture = CAPTURE_NOTHING;
    int32_t action = page->list.selected;
    if (code == INPUT_ESCAPE || code == INPUT_RIGHT_CLICK || key_is_reserved(code) ||
        (adds && keymap_action(page->keymap, settings, code) == action)) {
        return FORM_UNCHANGED;
    }
    uint32_t keys[KEYS_PER_ACTION];
    int32_t count = adds ? keymap_keys(page->keymap, settings, action, keys) : 0;
    count -= count == KEYS_PER_ACTION;
    keys[count++] = code;
    return assign(page, settings, keys, count);
}

enum form_outcome keys_page_press(struct keys_page *page, struct settings *settings, struct key key)
{
    page->note[0] = '\0';
    if (page->capture != CAPTURE_NOTHING) {
        return capture(page, settings, key.code);
    }
    int32_t action = list_press(&page->list, settings, key);
    if (action == LIST_LEFT) {
        uint32_t keys[KEYS_PER_ACTION];
        int32_t count = keymap_keys(page->keymap, NULL, page->list.selected, keys);
        return assign(page, settings, keys, count);
    }
    if (action == LIST_CHOOSE || action == LIST_RIGHT) {
        page->capture = action == LIST_CHOOSE ? CAPTURE_REPLACEMENT : CAPTURE_ADDITION;
    }
    return action == LIST_BACK ? FORM_CLOSED : FORM_UNCHANGED;
}

static void draw_actions(struct keys_page *page, const struct settings *settings,
                         struct canvas *canvas, struct box box)
{
    struct key_label *labels;
    struct list_item *items;
    MEMORY_NEW(labels, page->keymap->count);
    MEMORY_NEW(items, page->keymap->count);
    for (int32_t i = 0; i < page->keymap->count; i++) {
        labels[i] = keymap_labels(page->keymap, settings, i);
        items[i] = (struct list_item){page->keymap->bindings[i].help, labels[i].text, false};
    }
    if (page->capture != CAPTURE_NOTHING) {
        items[page->list.selected].detail = "press a key...";
    }
    list_draw(&page->list, canvas, box, items);
    free(items);
    free(labels);
}

void keys_page_draw(struct keys_page *page, const struct settings *settings, struct canvas *canvas,
                    struct box box)
{
    static const struct key_hint hints[] = {{LIST_CHOOSE, "change the key"},
                                            {LIST_RIGHT, "add one"},
                                            {LIST_LEFT, "restore"},
                                            {LIST_BACK, "back"}};
    struct box frame = {box.x, box.y, LIST_COLUMNS, box.height - FOOT_ROWS};
    struct box side = {box.x + LIST_COLUMNS + 2, box.y + 1, box.width - LIST_COLUMNS - 3,
                       frame.height - 1};
    canvas_paragraph(canvas, side, INK(COLOUR_DEFAULT),
                     "An action may have three keys.\n\nIf you take another action's only key, the "
                     "two swap.\n\nCtrl-c, Ctrl-z and Ctrl-l always quit, suspend and repaint.");
    canvas_window(canvas, frame, INK(COLOUR_GREY), page->keymap->title);
    draw_actions(page, settings, canvas,
                 (struct box){frame.x + 1, frame.y + 1, frame.width - 2, frame.height - 2});
    int32_t last = box.y + box.height - 1;
    if (page->note[0] != '\0') {
        canvas_text(canvas, box.x + 1, last - 1, INK(COLOUR_ORANGE), page->note);
    } else {
        canvas_printf(canvas, box.x + 1, last - 1, INK(COLOUR_GREY), "In the settings file: %s.%s",
                      page->keymap->name, page->keymap->bindings[page->list.selected].name);
    }
    if (page->capture != CAPTURE_NOTHING) {
        canvas_text(canvas, box.x + 1, last, INK(COLOUR_MINT),
                    "Press the new key, or Esc to leave it as it is.");
    } else {
        keymap_draw_hints(&list_keymap, settings, canvas, (struct point){box.x + 1, last}, hints,
                          COUNT_OF(hints));
    }
}
