#include "view/widgets/focus.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"

/* What the keys 1 to 9 of an AZERTY keyboard give without Shift, but for 6, which gives "-". */
static const char azerty_digits[] = "&\xC3\xA9\"'(\xC3\xA8_\xC3\xA7";

static bool is_digit(uint32_t code)
{
    return code >= '0' && code <= '9';
}

struct focus focus_under(const struct keymap *keymap, struct focus focus)
{
    assert(focus.keymaps[FOCUS_MAX_KEYMAPS - 1] == NULL);
    for (int32_t i = FOCUS_MAX_KEYMAPS - 1; i > 0; i--) {
        focus.keymaps[i] = focus.keymaps[i - 1];
    }
    focus.keymaps[0] = keymap;
    return focus;
}

bool focus_types(const struct focus *focus, uint32_t code)
{
    return (focus->field == FOCUS_TEXT && key_is_text(code)) ||
           (focus->field == FOCUS_DIGITS && is_digit(code));
}

int32_t focus_button_at(const struct focus *focus, struct point place)
{
    for (int32_t i = 0; i < focus->button_count; i++) {
        if (box_contains(focus->buttons[i].box, place)) {
            return focus->buttons[i].action;
        }
    }
    return KEYMAP_NO_ACTION;
}

static const struct binding *find_binding(const struct focus *focus,
                                          const struct settings *settings, uint32_t code)
{
    for (int32_t i = 0; i < FOCUS_MAX_KEYMAPS && focus->keymaps[i] != NULL; i++) {
        int32_t action = keymap_action(focus->keymaps[i], settings, code);
        if (action != KEYMAP_NO_ACTION) {
            return &focus->keymaps[i]->bindings[action];
        }
    }
    return NULL;
}

static bool chooses_by_letter(const struct focus *focus, const struct settings *settings,
                              uint32_t code)
{
    return focus->field == FOCUS_LETTERS && code <= 'z' && key_other_case(code) != code &&
           keymap_action(focus->keymaps[0], settings, code) == KEYMAP_NO_ACTION;
}

bool focus_repeats(const struct focus *focus, const struct settings *settings, struct key key)
{
    if (key.code == INPUT_CLICK) {
        int32_t action = focus_button_at(focus, key.at);
        return action != KEYMAP_NO_ACTION &&
               focus->button_keymap->bindings[action].when_held == REPEATS;
    }
    if (focus->field == FOCUS_QUESTION || focus->field == FOCUS_ANY_KEY ||
        chooses_by_letter(focus, settings, key.code)) {
        return false;
    }
    if (focus_types(focus, key.code) ||
        (focus->field != FOCUS_NO_FIELD && key.code == INPUT_BACKSPACE)) {
        return true;
    }
    const struct binding *binding = find_binding(focus, settings, key.code);
    return binding != NULL && binding->when_held == REPEATS;
}

bool focus_explain_unbound(const struct focus *focus, const struct settings *settings,
                           uint32_t code, char *hint, size_t hint_bytes)
{
    static const char ask_layout[] = "Is the keyboard set to a Latin layout?";
    if (code == INPUT_UNREADABLE) {
        text_format(hint, hint_bytes, "That character needs a UTF-8 locale. %s", ask_layout);
        return true;
    }
    /* Digits choose from lists on many screens, and are in no table there. */
    if (!key_is_text(code) || code == ' ' || is_digit(code) || focus->field == FOCUS_TEXT ||
        focus->field == FOCUS_ANY_KEY || chooses_by_letter(focus, settings, code) ||
        find_binding(focus, settings, code) != NULL) {
        return false;
    }
    char name[KEY_NAME_BYTES];
    key_to_text(code, name, sizeof name);
    uint32_t other_case = key_other_case(code);
    const struct binding *other = find_binding(focus, settings, other_case);
    if (focus->field == FOCUS_QUESTION) {
        text_format(hint, hint_bytes, "%s was taken for no. %s", name, ask_layout);
        return code > '~' && other == NULL;
    }
    if (other != NULL && other->when_held != ANSWERS) {
        char other_name[KEY_NAME_BYTES];
        key_to_text(other_case, other_name, sizeof other_name);
        text_format(hint, hint_bytes, "%s does nothing here, but %s does. Check Caps Lock.", name,
                    other_name);
    } else {
        text_format(hint, hint_bytes, "%s does nothing here. %s", name,
                    strstr(azerty_digits, name) != NULL ? "On AZERTY, a digit needs Shift."
                    : code > '~'                        ? ask_layout
                                                        : "");
    }
    return true;
}
