#include "view/colour.h"

#include <assert.h>

/* The sixteen colours that every colour terminal numbers alike. */
enum {
    BLACK,
    RED,
    GREEN,
    YELLOW,
    BLUE,
    MAGENTA,
    CYAN,
    WHITE,
    BRIGHT,
};

/* The true colours stay close to the indexed ones, but are less harsh than the cube allows. */
static const struct colour_look standard[COLOUR_COUNT] = {
    [COLOUR_DEFAULT] = {0xD0D0D0, 252, WHITE, BLACK},
    [COLOUR_WHITE] = {0xFFFFFF, 231, BRIGHT + WHITE, WHITE},
    [COLOUR_SILVER] = {0xC6C6C6, 251, WHITE, WHITE},
    [COLOUR_GREY] = {0x949494, 246, WHITE, WHITE},
    [COLOUR_RED] = {0xFF5C5C, 203, BRIGHT + RED, RED},
    [COLOUR_CORAL] = {0xFF8A66, 209, BRIGHT + RED, RED},
    [COLOUR_ORANGE] = {0xFFAA4D, 215, YELLOW, YELLOW},
    [COLOUR_GOLD] = {0xFFD21F, 220, BRIGHT + YELLOW, YELLOW},
    [COLOUR_YELLOW] = {0xFFF87A, 228, BRIGHT + YELLOW, YELLOW},
    [COLOUR_KHAKI] = {0xD9D38A, 186, YELLOW, YELLOW},
    [COLOUR_TAN] = {0xD9B285, 180, YELLOW, YELLOW},
    [COLOUR_BROWN] = {0xB0845A, 137, YELLOW, YELLOW},
    [COLOUR_LIME] = {0x3DF53D, 46, BRIGHT + GREEN, GREEN},
    [COLOUR_GREEN] = {0x85D685, 114, GREEN, GREEN},
    [COLOUR_MINT] = {0x1FF596, 48, BRIGHT + GREEN, GREEN},
    [COLOUR_FOREST] = {0x26A63A, 34, GREEN, GREEN},
    [COLOUR_CYAN] = {0x52D9F5, 81, BRIGHT + CYAN, CYAN},
    [COLOUR_SKY] = {0x8CD4FF, 117, CYAN, CYAN},
    [COLOUR_BLUE] = {0x3385E6, 32, BRIGHT + BLUE, CYAN},
    [COLOUR_VIOLET] = {0xD48CFF, 177, BRIGHT + MAGENTA, MAGENTA},
    [COLOUR_PINK] = {0xFF8AC8, 212, MAGENTA, MAGENTA},
    [COLOUR_BLACK] = {0x000000, 16, BLACK, BLACK},
    [COLOUR_GROUND] = {0x1B1D1B, 234, BLACK, BLACK},
    [COLOUR_GROUND_ALTERNATE] = {0x222522, 235, BLACK, BLACK},
    [COLOUR_ROUTE] = {0x35312B, 236, BRIGHT + BLACK, BLACK},
    [COLOUR_BAR] = {0x40434A, 238, BRIGHT + BLACK, BLUE},
    [COLOUR_STONE] = {0x58595E, 240, BRIGHT + BLACK, BLACK},
    [COLOUR_DARK_RED] = {0x661414, 52, RED, RED},
    [COLOUR_DARK_BROWN] = {0x6B4518, 94, YELLOW, BLACK},
    [COLOUR_DARK_YELLOW] = {0x57530F, 58, YELLOW, YELLOW},
    [COLOUR_DARK_GREEN] = {0x12501C, 22, GREEN, GREEN},
    [COLOUR_DARK_CYAN] = {0x0F5257, 23, CYAN, CYAN},
    [COLOUR_DARK_BLUE] = {0x0A1A52, 17, BLUE, BLUE},
    [COLOUR_DARK_VIOLET] = {0x4A1A66, 53, MAGENTA, MAGENTA},
};

/*
 * Where red and green look alike, good and bad move to the blue-yellow axis: the reds turn
 * towards orange and the greens towards blue, and neighbours differ in lightness as well.
 */
static const struct colour_look colour_blind_changes[COLOUR_COUNT] = {
    [COLOUR_RED] = {0xF0600A, 202, BRIGHT + RED, RED},
    [COLOUR_CORAL] = {0xF58A1F, 208, BRIGHT + RED, RED},
    [COLOUR_ORANGE] = {0xFFD98C, 222, BRIGHT + YELLOW, YELLOW},
    [COLOUR_LIME] = {0x8CFFF0, 123, BRIGHT + CYAN, CYAN},
    [COLOUR_GREEN] = {0x8AD6D1, 116, CYAN, CYAN},
    [COLOUR_MINT] = {0x2EE6FF, 51, BRIGHT + CYAN, CYAN},
    [COLOUR_FOREST] = {0x14A89E, 37, CYAN, CYAN},
    [COLOUR_CYAN] = {0x668CFF, 69, BRIGHT + BLUE, CYAN},
    [COLOUR_SKY] = {0x85ADFF, 111, BRIGHT + BLUE, CYAN},
    [COLOUR_DARK_RED] = {0x8F3D00, 130, RED, RED},
    [COLOUR_DARK_GREEN] = {0x0A5285, 24, CYAN, CYAN},
};

struct colour_look colour_look(enum colour colour, bool colour_blind)
{
    assert(colour < COLOUR_COUNT);
    bool changed = colour_blind && colour_blind_changes[colour].rgb != 0;
    return changed ? colour_blind_changes[colour] : standard[colour];
}
