#include "view/widgets/key.h"

#include <string.h>
#include <wctype.h>

#include "base/macros.h"
#include "base/text.h"
#include "base/utf8.h"

struct key_name {
    uint32_t code;
    const char *name;
};

/* A key's first name is the one shown. The later ones are what people and libraries also say. */
static const struct key_name names[] = {
    {' ', "Space"},
    {INPUT_UP, "Up"},
    {INPUT_DOWN, "Down"},
    {INPUT_LEFT, "Left"},
    {INPUT_RIGHT, "Right"},
    {INPUT_ENTER, "Enter"},
    {INPUT_ESCAPE, "Esc"},
    {INPUT_TAB, "Tab"},
    {INPUT_BACK_TAB, "Shift-Tab"},
    {INPUT_BACKSPACE, "Backspace"},
    {INPUT_DELETE, "Del"},
    {INPUT_HOME, "Home"},
    {INPUT_END, "End"},
    {INPUT_PAGE_UP, "PgUp"},
    {INPUT_PAGE_DOWN, "PgDn"},
    {INPUT_F1, "F1"},
    {INPUT_F1 + 1, "F2"},
    {INPUT_F1 + 2, "F3"},
    {INPUT_F1 + 3, "F4"},
    {INPUT_F1 + 4, "F5"},
    {INPUT_F1 + 5, "F6"},
    {INPUT_F1 + 6, "F7"},
    {INPUT_F1 + 7, "F8"},
    {INPUT_F1 + 8, "F9"},
    {INPUT_F1 + 9, "F10"},
    {INPUT_F1 + 10, "F11"},
    {INPUT_F1 + 11, "F12"},
    {INPUT_CLICK, "Click"},
    {INPUT_RIGHT_CLICK, "RightClick"},
    {INPUT_DRAG, "Drag"},
    {INPUT_RELEASE, "Release"},
    {INPUT_HOVER, "Hover"},
    {INPUT_WHEEL_UP, "WheelUp"},
    {INPUT_WHEEL_DOWN, "WheelDown"},
    {INPUT_ENTER, "Return"},
    {INPUT_ESCAPE, "Escape"},
    {INPUT_DELETE, "Delete"},
    {INPUT_PAGE_UP, "PageUp"},
    {INPUT_PAGE_DOWN, "PageDown"},
};

static const struct key_name modifiers[] = {
    {INPUT_CONTROL, "Ctrl-"}, {INPUT_ALT, "Alt-"}, {INPUT_SHIFT, "Shift-"},
    {INPUT_CONTROL, "C-"},    {INPUT_ALT, "M-"},   {INPUT_SHIFT, "S-"},
};

bool key_is_text(uint32_t code)
{
    return code < UTF8_INVALID && text_is_safe_character(code);
}

bool key_is_mouse(uint32_t code)
{
    return code >= INPUT_CLICK && code <= INPUT_WHEEL_DOWN;
}

bool key_is_pointing(uint32_t code)
{
    return code == INPUT_CLICK || (code >= INPUT_DRAG && code <= INPUT_HOVER);
}

uint32_t key_other_case(uint32_t code)
{
    if (!key_is_text(code)) {
        return code;
    }
    wint_t letter = (wint_t)code;
    return (uint32_t)(iswupper(letter) ? towlower(letter) : towupper(letter));
}

bool key_is_reserved(uint32_t code)
{
    return ((code & INPUT_ALT) != 0 &&
            key_is_text(code & ~(uint32_t)(INPUT_ALT | INPUT_CONTROL))) ||
           code == (INPUT_CONTROL | 'c') || code == (INPUT_CONTROL | 'z') ||
           code == (INPUT_CONTROL | 'l') || key_is_pointing(code);
}

void key_to_text(uint32_t code, char *text, size_t text_bytes)
{
    char character[UTF8_MAX_BYTES + 1] = "";
    uint32_t bare = code & ~(uint32_t)(INPUT_CONTROL | INPUT_ALT | INPUT_SHIFT);
    utf8_encode(key_is_text(bare) ? bare : '?', character);
    const char *name = character;
    for (int32_t i = 0; i < COUNT_OF(names) && name == character; i++) {
        if (names[i].code == bare) {
            name = names[i].name;
        }
    }
    if (code == bare) {
        text_copy(text, text_bytes, name);
        return;
    }
    text_format(text, text_bytes, "%s%s%s%s", code & INPUT_CONTROL ? "Ctrl-" : "",
                code & INPUT_ALT ? "Alt-" : "", code & INPUT_SHIFT ? "Shift-" : "", name);
}

/* Moves past one modifier and returns it, or 0 if the text starts with none. */
static uint32_t take_modifier(const char **text)
{
    for (int32_t i = 0; i < COUNT_OF(modifiers); i++) {
        char start[sizeof "Shift-"];
        size_t length = strlen(modifiers[i].name);
        text_copy(start, length + 1, *text);
        if (text_same(start, modifiers[i].name)) {
            *text += length;
            return modifiers[i].code;
        }
    }
    return 0;
}

static uint32_t bare_key_from_text(const char *text)
{
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        if (text_same(text, names[i].name)) {
            return names[i].code;
        }
    }
    uint32_t character;
    size_t length = utf8_decode(text, UTF8_MAX_BYTES, &character);
    return key_is_text(character) && text[length] == '\0' ? character : INPUT_NONE;
}

/* A terminal sends the same byte for each of these as for a key with a name of its own. */
static uint32_t control_code(char character)
{
    switch (character) {
    case 'h':
        return INPUT_BACKSPACE;
    case 'i':
        return INPUT_TAB;
    case 'j':
    case 'm':
        return INPUT_ENTER;
    case '[':
        return INPUT_ESCAPE;
    default:
        return INPUT_CONTROL | (uint32_t)character;
    }
}

uint32_t key_from_text(const char *text)
{
    uint32_t held = 0;
    for (uint32_t next = take_modifier(&text); next != 0; next = take_modifier(&text)) {
        held |= next;
    }
    uint32_t code = bare_key_from_text(text);
    if (code == INPUT_NONE) {
        return INPUT_NONE;
    }
    /* Normalize to the code that the terminal sends: Shift-a is A, and Ctrl-i is Tab. */
    if ((held & INPUT_SHIFT) != 0 && (code == INPUT_TAB || code <= '~')) {
        code = code == INPUT_TAB ? INPUT_BACK_TAB : (uint32_t)text_upper((char)code);
        held &= ~(uint32_t)INPUT_SHIFT;
    }
    if ((held & INPUT_CONTROL) != 0 && code <= '~') {
        code = control_code(text_lower((char)code));
        held &= ~(uint32_t)INPUT_CONTROL;
    }
    return code | held;
}
