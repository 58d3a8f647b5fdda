#include "view/lab/roles.h"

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
