#include "view/lab/legend.h"

#include "core/map.h"

const struct letter_look letter_looks[LETTER_LOOK_COUNT] = {
    {"ground", MAP_GROUND, " .", {COLOUR_GREY, COLOUR_GROUND, 0}},
    {"wall", MAP_ROCK, "##", {COLOUR_GREY, COLOUR_STONE, 0}},
    {"water", MAP_WATER, "~~", {COLOUR_BLUE, COLOUR_DARK_BLUE, 0}},
    {"spawn", MAP_SPAWN, " S", {COLOUR_BLACK, COLOUR_CORAL, PEN_BOLD}},
    {"base", MAP_BASE, " B", {COLOUR_BLACK, COLOUR_MINT, PEN_BOLD}},
    {"road", MAP_ROAD, " =", {COLOUR_TAN, COLOUR_ROUTE, 0}},
    {"trees", MAP_TREES, "TT", {COLOUR_FOREST, COLOUR_GROUND, 0}},
    {"quarry", MAP_QUARRY, "QQ", {COLOUR_TAN, COLOUR_GROUND, 0}},
    {"crystal", MAP_CRYSTAL, "CC", {COLOUR_VIOLET, COLOUR_GROUND, 0}},
    {"cost 1", '1', " .", {COLOUR_GREY, COLOUR_GROUND, 0}},
    {"cost 2", '2', ":2", {COLOUR_KHAKI, COLOUR_DARK_YELLOW, 0}},
    {"cost 3", '3', ":3", {COLOUR_KHAKI, COLOUR_DARK_YELLOW, 0}},
    {"cost 4", '4', ":4", {COLOUR_KHAKI, COLOUR_DARK_BROWN, 0}},
    {"cost 5", '5', ":5", {COLOUR_KHAKI, COLOUR_DARK_BROWN, 0}},
    {"cost 6", '6', ":6", {COLOUR_KHAKI, COLOUR_DARK_BROWN, 0}},
    {"cost 7", '7', ":7", {COLOUR_KHAKI, COLOUR_DARK_RED, 0}},
    {"cost 8", '8', ":8", {COLOUR_KHAKI, COLOUR_DARK_RED, 0}},
    {"cost 9", '9', ":9", {COLOUR_KHAKI, COLOUR_DARK_RED, 0}},
};

const struct letter_look *letter_look(char letter)
{
    for (int32_t index = 0; index < LETTER_LOOK_COUNT; index++) {
        if (letter_looks[index].letter == letter) {
            return &letter_looks[index];
        }
    }
    return &letter_looks[0];
}

const struct role_look role_looks[CELL_COUNT] = {
    [CELL_PLAIN] = {"not reached", ' ', {COLOUR_GREY, COLOUR_GROUND, 0}},
    [CELL_TAKEN] = {"done", ' ', {COLOUR_SILVER, COLOUR_DARK_CYAN, 0}},
    [CELL_TAKEN_BY_GOAL] = {"from the goal", '\'', {COLOUR_SILVER, COLOUR_DARK_VIOLET, 0}},
    [CELL_JUMPED] = {"jumped over", ' ', {COLOUR_CYAN, COLOUR_GROUND, 0}},
    [CELL_WAITING] = {"waiting", '+', {COLOUR_BLACK, COLOUR_SKY, 0}},
    [CELL_WAITING_FOR_GOAL] = {"goal's queue", '-', {COLOUR_BLACK, COLOUR_VIOLET, 0}},
    [CELL_FRESH] = {"just queued", '+', {COLOUR_BLACK, COLOUR_GREEN, PEN_BOLD}},
    [CELL_POCKET] = {"harmless cut", '%', {COLOUR_BLACK, COLOUR_KHAKI, 0}},
    [CELL_FORBIDDEN] = {"refused", 'X', {COLOUR_BLACK, COLOUR_RED, PEN_BOLD}},
    [CELL_TRACED] = {"trail", '=', {COLOUR_YELLOW, COLOUR_DARK_YELLOW, 0}},
    [CELL_ROUTE] = {"route", '*', {COLOUR_BLACK, COLOUR_GOLD, PEN_BOLD}},
    [CELL_TOWER] = {"tower", 'A', {COLOUR_BLACK, COLOUR_KHAKI, PEN_BOLD}},
    [CELL_ENEMY] = {"enemy", 'e', {COLOUR_WHITE, COLOUR_DARK_RED, PEN_BOLD}},
    [CELL_BOSS] = {"boss", '&', {COLOUR_BLACK, COLOUR_RED, PEN_BOLD}},
    [CELL_LOOKED_AT] = {"looked at", '?', {COLOUR_BLACK, COLOUR_YELLOW, PEN_BOLD}},
    [CELL_CURRENT] = {"in hand", '@', {COLOUR_BLACK, COLOUR_WHITE, PEN_BOLD}},
};
