#include "view/widgets/keymap.h"

#include <assert.h>
#include <string.h>

#include "base/integer.h"
#include "base/suggest.h"
#include "base/text.h"

enum {
    HINT_GAP_COLUMNS = 2,
    HELP_GAP_COLUMNS = 2,
};

static void full_name(const struct keymap *keymap, int32_t action, char name[ACTION_NAME_BYTES])
{
    text_format(name, ACTION_NAME_BYTES, "%s.%s", keymap->name, keymap->bindings[action].name);
}

/* The index of an action's rebinding, or -1. */
static int32_t find_rebinding(const struct keymap *keymap, const struct settings *settings,
                              int32_t action)
{
    if (settings == NULL || settings->rebinding_count == 0) {
        return -1;
    }
    char name[ACTION_NAME_BYTES];
    full_name(keymap, action, name);
    for (int32_t i = 0; i < settings->rebinding_count; i++) {
        if (text_same(settings->rebindings[i].action, name)) {
            return i;
        }
    }
    return -1;
}

static bool rebinding_has(const struct rebinding *rebinding, uint32_t code)
{
    for (int32_t i = 0; i < rebinding->key_count; i++) {
        if (key_from_text(rebinding->keys[i]) == code) {
            return true;
        }
    }
    return false;
}

static bool any_rebinding_has(const struct settings *settings, uint32_t code)
{
    for (int32_t i = 0; settings != NULL && i < settings->rebinding_count; i++) {
        if (rebinding_has(&settings->rebindings[i], code)) {
            return true;
        }
    }
    return false;
}

static bool binding_has(const struct binding *binding, uint32_t code)
{
    for (int32_t i = 0; i < KEYS_PER_ACTION; i++) {
        if (binding->keys[i] == code) {
            return true;
        }
    }
    return false;
}

int32_t keymap_action(const struct keymap *keymap, const struct settings *settings, uint32_t code)
{
    if (code == INPUT_NONE) {
        return KEYMAP_NO_ACTION;
    }
    bool is_rebound = any_rebinding_has(settings, code);
    for (int32_t action = 0; is_rebound && action < keymap->count; action++) {
        int32_t rebound = find_rebinding(keymap, settings, action);
        if (rebound >= 0 && rebinding_has(&settings->rebindings[rebound], code)) {
            return action;
        }
    }
    for (int32_t action = 0; action < keymap->count; action++) {
        if (binding_has(&keymap->bindings[action], code) &&
            find_rebinding(keymap, settings, action) < 0) {
            return action;
        }
    }
    return KEYMAP_NO_ACTION;
}

bool keymap_answers(const struct keymap *keymap, const struct settings *settings, uint32_t code,
                    int32_t action)
{
    return keymap_action(keymap, settings, code) == action ||
           keymap_action(keymap, settings, key_other_case(code)) == action;
}

int32_t keymap_keys(const struct keymap *keymap, const struct settings *settings, int32_t action,
                    uint32_t keys[KEYS_PER_ACTION])
{
    int32_t rebound = find_rebinding(keymap, settings, action);
    int32_t count = 0;
    for (int32_t i = 0; i < KEYS_PER_ACTION; i++) {
        uint32_t code = rebound < 0 ? keymap->bindings[action].keys[i]
                                    : key_from_text(settings->rebindings[rebound].keys[i]);
        if (keymap_action(keymap, settings, code) == action) {
            keys[count++] = code;
        }
    }
    return count;
}

static struct key_label label_first_keys(const struct keymap *keymap,
                                         const struct settings *settings, int32_t action,
                                         int32_t most)
{
    struct key_label label = {"(none)"};
    uint32_t keys[KEYS_PER_ACTION];
    int32_t count = int_min(keymap_keys(keymap, settings, action, keys), most);
    size_t length = 0;
    for (int32_t i = 0; i < count; i++) {
        if (i > 0) {
            label.text[length++] = ' ';
        }
        key_to_text(keys[i], label.text + length, KEY_NAME_BYTES);
        length = strlen(label.text);
    }
    return label;
}

struct key_label keymap_label(const struct keymap *keymap, const struct settings *settings,
                              int32_t action)
{
    return label_first_keys(keymap, settings, action, 1);
}

struct key_label keymap_labels(const struct keymap *keymap, const struct settings *settings,
                               int32_t action)
{
    return label_first_keys(keymap, settings, action, KEYS_PER_ACTION);
}

int32_t keymap_draw_hints(const struct keymap *keymap, const struct settings *settings,
                          struct canvas *canvas, struct point at, const struct key_hint hints[],
                          int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        struct key_label label = keymap_label(keymap, settings, hints[i].action);
        int32_t width =
            canvas_measure(canvas, label.text) + 1 + canvas_measure(canvas, hints[i].word);
        if (at.x + width <= canvas->columns) {
            at.x = canvas_text(canvas, at.x, at.y, BOLD(COLOUR_SILVER), label.text);
            at.x = canvas_text(canvas, at.x + 1, at.y, INK(COLOUR_GREY), hints[i].word);
            at.x += HINT_GAP_COLUMNS;
        }
    }
    return at.x;
}

/* The background at a position, so that help matches whatever panel it is drawn on. */
static uint8_t paper_at(const struct canvas *canvas, int32_t x, int32_t y)
{
    const struct glyph *glyph = canvas_at(canvas, x, y);
    return glyph == NULL ? COLOUR_DEFAULT : glyph->pen.paper;
}

int32_t keymap_draw_help(const struct keymap *keymap, const struct settings *settings,
                         struct canvas *canvas, struct box box, int32_t first)
{
    int32_t right = box.x + box.width;
    uint8_t paper = paper_at(canvas, box.x, box.y);
    for (int32_t x = box.x; first < keymap->count && box.height > 0;) {
        int32_t end = int_min(first + box.height, keymap->count);
        int32_t keys_width = 0;
        int32_t help_width = 0;
        for (int32_t action = first; action < end; action++) {
            struct key_label label = keymap_labels(keymap, settings, action);
            keys_width = int_max(keys_width, canvas_measure(canvas, label.text));
            help_width = int_max(help_width, canvas_measure(canvas, keymap->bindings[action].help));
        }
        int32_t help_x = x + keys_width + 1;
        if (x > box.x && help_x + help_width > right) {
            break;
        }
        for (int32_t y = box.y; first < end; first++, y++) {
            struct key_label label = keymap_labels(keymap, settings, first);
            canvas_text_cut(canvas, x, y, right - x, PEN(COLOUR_GOLD, paper, PEN_BOLD), label.text);
            canvas_text_cut(canvas, help_x, y, right - help_x, PEN(COLOUR_DEFAULT, paper, 0),
                            keymap->bindings[first].help);
        }
        x = help_x + help_width + HELP_GAP_COLUMNS;
    }
    return first;
}

static bool are_default_keys(const struct binding *binding, const uint32_t keys[], int32_t count)
{
    for (int32_t i = 0; i < KEYS_PER_ACTION; i++) {
        if (binding->keys[i] != (i < count ? keys[i] : INPUT_NONE)) {
            return false;
        }
    }
    return true;
}

/* Stores only what differs from the table, so that a file lists just what the player changed. */
static void set_keys(const struct keymap *keymap, struct settings *settings, int32_t action,
                     const uint32_t keys[], int32_t count)
{
    int32_t index = find_rebinding(keymap, settings, action);
    if (are_default_keys(&keymap->bindings[action], keys, count)) {
        if (index >= 0) {
            settings->rebindings[index] = settings->rebindings[--settings->rebinding_count];
        }
        return;
    }
    if (index < 0) {
        assert(settings->rebinding_count < SETTINGS_MAX_REBINDINGS);
        index = settings->rebinding_count++;
    }
    struct rebinding *rebinding = &settings->rebindings[index];
    *rebinding = (struct rebinding){.key_count = count};
    full_name(keymap, action, rebinding->action);
    for (int32_t i = 0; i < count; i++) {
        key_to_text(keys[i], rebinding->keys[i], KEY_NAME_BYTES);
    }
}

static void take_key_away(const struct keymap *keymap, struct settings *settings, uint32_t code)
{
    int32_t owner = keymap_action(keymap, settings, code);
    if (owner == KEYMAP_NO_ACTION) {
        return;
    }
    uint32_t keys[KEYS_PER_ACTION];
    int32_t count = keymap_keys(keymap, settings, owner, keys);
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        if (keys[i] != code) {
            keys[kept++] = keys[i];
        }
    }
    set_keys(keymap, settings, owner, keys, kept);
}

void keymap_rebind(const struct keymap *keymap, struct settings *settings, int32_t action,
                   const uint32_t keys[], int32_t count)
{
    assert(count <= KEYS_PER_ACTION);
    for (int32_t i = 0; i < count; i++) {
        take_key_away(keymap, settings, keys[i]);
    }
    set_keys(keymap, settings, action, keys, count);
}

static bool check_keys(const struct keymap *keymap, int32_t action, const struct settings *settings,
                       const struct rebinding *rebinding, const char *file, struct error *error)
{
    for (int32_t i = 0; i < rebinding->key_count; i++) {
        uint32_t code = key_from_text(rebinding->keys[i]);
        if (code == INPUT_NONE) {
            return error_at(error, file, rebinding->line,
                            "%s: \"%s\" is no key; expected one character, or a name such as "
                            "Space, PgUp, F5 or Ctrl-r",
                            rebinding->action, rebinding->keys[i]);
        }
        if (key_is_reserved(code)) {
            return error_at(error, file, rebinding->line,
                            "%s: %s has a fixed meaning and cannot be bound", rebinding->action,
                            rebinding->keys[i]);
        }
        int32_t owner = keymap_action(keymap, settings, code);
        if (owner != action) {
            return error_at(error, file, rebinding->line, "%s: \"%s\" is also given to %s.%s",
                            rebinding->action, rebinding->keys[i], keymap->name,
                            keymap->bindings[owner].name);
        }
    }
    return true;
}

static bool check_rebinding(const struct keymap *const keymaps[], int32_t count,
                            const struct settings *settings, const struct rebinding *rebinding,
                            const char *file, struct error *error)
{
    char names[SETTINGS_MAX_REBINDINGS][ACTION_NAME_BYTES];
    struct suggestion suggestion = {.typed = rebinding->action};
    int32_t named = 0;
    for (int32_t i = 0; i < count; i++) {
        for (int32_t action = 0; action < keymaps[i]->count; action++, named++) {
            assert(named < SETTINGS_MAX_REBINDINGS);
            full_name(keymaps[i], action, names[named]);
            if (text_same(names[named], rebinding->action)) {
                return check_keys(keymaps[i], action, settings, rebinding, file, error);
            }
            suggest_offer(&suggestion, names[named]);
        }
    }
    return error_at(error, file, rebinding->line, "unknown action \"%s\"%s", rebinding->action,
                    suggest_hint(&suggestion));
}

bool keymaps_check(const struct keymap *const keymaps[], int32_t count,
                   const struct settings *settings, const char *file, struct error *error)
{
    for (int32_t i = 0; i < settings->rebinding_count; i++) {
        if (!check_rebinding(keymaps, count, settings, &settings->rebindings[i], file, error)) {
            return false;
        }
    }
    return true;
}
