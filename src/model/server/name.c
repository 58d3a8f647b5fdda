#include "model/server/name.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "model/lobby.h"

const char *const name_of_bot[MAX_SEATS] = {
    "Abatis",   "Bastion", "Citadel", "Donjon", "Embrasure", "Fosse",   "Glacis",  "Hornwork",
    "Ironside", "Keep",    "Lunette", "Merlon", "Outwork",   "Parapet", "Ravelin", "Sallyport",
};

static const char *const reserved_names[] = {
    "admin",  "administrator", "anonymous", "bot",       "everyone", "expert",   "guest",
    "host",   "idle",          "mod",       "moderator", "nobody",   "operator", "planner",
    "player", "random",        "redoubt",   "root",      "server",   "simple",   "staff",
    "sysop",  "system",        "visitor",   "you",
};

enum {
    FIRST_NON_ASCII = 0x80,
    FIRST_ACCENTED = 0xC0,
    FIRST_FULL_WIDTH = 0xFF01,
    LAST_FULL_WIDTH = 0xFF5E,
};

/* The plain letter for each character from U+00C0 to U+017F, or a dot for one that is no letter. */
static const char unaccented[] = "aaaaaaaceeeeiiiidnooooo.ouuuuypb"
                                 "aaaaaaaceeeeiiiionooooo.ouuuuypy"
                                 "aaaaaaccccccccddddeeeeeeeeeegggg"
                                 "gggghhhhiiiiiiiiiijjjjkkklllllll"
                                 "lllnnnnnnnnnoooooooorrrrrrssssss"
                                 "ssttttttuuuuuuuuuuuuwwyyyzzzzzzf";

/* ASCII, Cyrillic and Greek characters that pass for each Latin letter. */
static const char *const look_alikes['z' - 'a' + 1] = {
    ['a' - 'a'] = "аАΑα",     ['b' - 'a'] = "ВΒ",  ['c' - 'a'] = "сСϲ", ['d' - 'a'] = "ԁ",
    ['e' - 'a'] = "еЕΕ",      ['h' - 'a'] = "НΗһ", ['j' - 'a'] = "јЈ",  ['k' - 'a'] = "кКΚκ",
    ['l' - 'a'] = "i1|іІӀΙι", ['m' - 'a'] = "МΜ",  ['n' - 'a'] = "Ν",   ['o' - 'a'] = "0оОΟο",
    ['p' - 'a'] = "рРΡρ",     ['s' - 'a'] = "5ѕЅ", ['t' - 'a'] = "ТΤ",  ['v' - 'a'] = "ν",
    ['x' - 'a'] = "хХΧ",      ['y' - 'a'] = "уУΥ", ['z' - 'a'] = "Ζ",
};

/* Spaces, combining accents, dashes and other punctuation, and what takes no room. */
static const struct {
    uint32_t first;
    uint32_t last;
} ignored[] = {
    {0x0000, 0x002F}, {0x003A, 0x0040}, {0x005B, 0x0060}, {0x007B, 0x00BF}, {0x0300, 0x036F},
    {0x2000, 0x206F}, {0x3000, 0x3000}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF},
};

static bool is_accented_letter(uint32_t character)
{
    return character >= FIRST_ACCENTED && character - FIRST_ACCENTED < strlen(unaccented) &&
           unaccented[character - FIRST_ACCENTED] != '.';
}

static uint32_t fold(uint32_t character)
{
    if (character >= FIRST_FULL_WIDTH && character <= LAST_FULL_WIDTH) {
        character = character - FIRST_FULL_WIDTH + '!';
    }
    if (is_accented_letter(character)) {
        character = (uint8_t)unaccented[character - FIRST_ACCENTED];
    } else if (character < FIRST_NON_ASCII) {
        character = (uint8_t)text_lower((char)character);
    }
    char bytes[UTF8_MAX_BYTES + 1] = "";
    utf8_encode(character, bytes);
    for (int32_t i = 0; i < COUNT_OF(look_alikes); i++) {
        if (look_alikes[i] != NULL && strstr(look_alikes[i], bytes) != NULL) {
            return (uint32_t)('a' + i);
        }
    }
    return character;
}

static bool is_ignored(uint32_t character)
{
    for (int32_t i = 0; i < COUNT_OF(ignored); i++) {
        if (character >= ignored[i].first && character <= ignored[i].last) {
            return true;
        }
    }
    return false;
}

struct name_skeleton name_skeleton(const char *name)
{
    struct name_skeleton skeleton = {""};
    size_t length = 0;
    while (*name != '\0' && length + UTF8_MAX_BYTES < sizeof skeleton.text) {
        uint32_t character;
        name += utf8_decode(name, UTF8_MAX_BYTES, &character);
        character = character == UTF8_INVALID ? '?' : fold(character);
        if (character == 'm' || character == 'w') {
            skeleton.text[length++] = character == 'm' ? 'r' : 'v';
            skeleton.text[length++] = character == 'm' ? 'n' : 'v';
        } else if (!is_ignored(character)) {
            length += utf8_encode(character, skeleton.text + length);
        }
    }
    return skeleton;
}

static bool resembles_any(const char *name, const char *const others[], int32_t count)
{
    struct name_skeleton skeleton = name_skeleton(name);
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(skeleton.text, name_skeleton(others[i]).text) == 0) {
            return true;
        }
    }
    return false;
}

/* A number after it makes no difference: guests are numbered, and so is a name met twice. */
bool name_is_reserved(const char *name)
{
    char stem[SUMMARY_NAME_BYTES];
    text_copy(stem, sizeof stem, name);
    for (size_t length = strlen(stem); length > 0; stem[--length] = '\0') {
        if (resembles_any(stem, reserved_names, COUNT_OF(reserved_names)) ||
            resembles_any(stem, name_of_bot, MAX_SEATS)) {
            return true;
        }
        if (strchr("0123456789-_ ", stem[length - 1]) == NULL) {
            break;
        }
    }
    return false;
}

static bool is_letter(uint32_t character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           is_accented_letter(character);
}

bool name_check(const char *name, struct error *error)
{
    int32_t count = utf8_count(name);
    if (count < NAME_MIN_CHARACTERS || count > MAX_NAME_CHARACTERS) {
        return error_set(error, "a name has %d to %d characters", NAME_MIN_CHARACTERS,
                         MAX_NAME_CHARACTERS);
    }
    for (const char *rest = name; *rest != '\0';) {
        uint32_t character;
        size_t bytes = utf8_decode(rest, UTF8_MAX_BYTES, &character);
        if (!is_letter(character) && rest == name) {
            return error_set(error, "a name begins with a Latin letter");
        }
        if (!is_letter(character) && strchr("0123456789-_", *rest) == NULL) {
            return error_set(error, "a name has only Latin letters, digits, - and _");
        }
        rest += bytes;
    }
    return !name_is_reserved(name) ||
           error_set(error, "\"%s\" could be taken for a bot, a guest or the server", name);
}
