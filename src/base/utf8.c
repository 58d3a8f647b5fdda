#include "base/utf8.h"

#include <stdbool.h>

static size_t sequence_bytes(uint8_t lead)
{
    if (lead < 0xC2 || lead > 0xF4) {
        return 0;
    }
    return lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
}

size_t utf8_decode(const char *text, size_t length, uint32_t *character)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)text[0];
    if (lead < 0x80) {
        *character = lead;
        return 1;
    }
    *character = UTF8_INVALID;
    size_t count = sequence_bytes(lead);
    if (count == 0 || count > length) {
        return 1;
    }
    uint32_t value = lead & (0x7Fu >> count);
    for (size_t i = 1; i < count; i++) {
        uint8_t byte = (uint8_t)text[i];
        if ((byte & 0xC0) != 0x80) {
            return 1;
        }
        value = value << 6 | (byte & 0x3Fu);
    }
    bool surrogate = value >= 0xD800 && value <= 0xDFFF;
    if (value < smallest[count] || value >= UTF8_INVALID || surrogate) {
        return 1;
    }
    *character = value;
    return count;
}

size_t utf8_encode(uint32_t character, char bytes[UTF8_MAX_BYTES])
{
    static const uint8_t lead_marks[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t count = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (size_t i = count - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    bytes[0] = (char)(lead_marks[count] | character);
    return count;
}

int32_t utf8_count(const char *text)
{
    int32_t count = 0;
    for (; *text != '\0'; count++) {
        uint32_t character;
        text += utf8_decode(text, UTF8_MAX_BYTES, &character);
    }
    return count;
}

size_t utf8_span(const char *text, int32_t count)
{
    size_t length = 0;
    uint32_t character;
    for (int32_t i = 0; i < count && text[length] != '\0'; i++) {
        length += utf8_decode(text + length, UTF8_MAX_BYTES, &character);
    }
    return length;
}
