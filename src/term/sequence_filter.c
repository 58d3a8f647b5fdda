#include "term/sequence_filter.h"

#include <stdlib.h>
#include <string.h>

#define INTRODUCER "\033["
#define SELECT_ASCII "\033(B"
#define SHIFT_IN "\017"
#define INDEX "\033D"
#define REVERSE_INDEX "\033M"

/* With a literal this short, the compiler compares the bytes in line. */
#define STARTS_WITH(text, literal) (strncmp((text), (literal), sizeof(literal) - 1) == 0)

enum {
    DECIMAL = 10,
};

/*
 * What a sequence with this final byte does once, or NULL if every terminal has it. ncurses sends
 * REP straight after its character, and scrolls with the cursor on the row that comes in, where
 * moving one row further scrolls too.
 */
static const char *single_step(char final, const char *last_character)
{
    switch (final) {
    case 'b':
        return last_character;
    case 'S':
        return INDEX;
    case 'T':
        return REVERSE_INDEX;
    default:
        return NULL;
    }
}

/* Writes what stands for the sequence at `input`, and returns the bytes that it replaces, or 0. */
static size_t replace(const char *input, char last_character, struct buffer *out)
{
    if (STARTS_WITH(input, SELECT_ASCII)) {
        return strlen(SELECT_ASCII);
    }
    if (STARTS_WITH(input, SHIFT_IN)) {
        return strlen(SHIFT_IN);
    }
    if (!STARTS_WITH(input, INTRODUCER)) {
        return 0;
    }
    const char *digits = input + strlen(INTRODUCER);
    const char *final = digits + strspn(digits, "0123456789");
    const char *step = single_step(*final, (const char[]){last_character, '\0'});
    if (step == NULL) {
        return 0;
    }
    for (long count = final > digits ? strtol(digits, NULL, DECIMAL) : 1; count > 0; count--) {
        buffer_append_text(out, step);
    }
    return (size_t)(final + 1 - input);
}

void sequence_filter_run(const char *input, struct buffer *out)
{
    char last_character = ' ';
    while (*input != '\0') {
        size_t bytes = replace(input, last_character, out);
        if (bytes == 0) {
            bytes = 1 + strcspn(input + 1, "\033" SHIFT_IN);
            buffer_append(out, input, bytes);
            last_character = input[bytes - 1];
        }
        input += bytes;
    }
}
