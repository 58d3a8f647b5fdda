/* The lab's keys. The digits are not among them: they answer a question, or paint a cost. */
#ifndef REDOUBT_VIEW_LAB_KEYS_H
#define REDOUBT_VIEW_LAB_KEYS_H

#include "view/widgets/keymap.h"

enum lab_action {
    LAB_PLAY,
    LAB_REWIND,
    LAB_STEP,
    LAB_STEP_BACK,
    LAB_LINE,
    LAB_LINE_BACK,
    LAB_LEAP,
    LAB_LEAP_BACK,
    LAB_TO_END,
    LAB_TO_START,
    LAB_FASTER,
    LAB_SLOWER,

    LAB_ALGORITHM,
    LAB_DIAGONALS,
    LAB_HEURISTIC,
    LAB_HEAVIER,
    LAB_LIGHTER,
    LAB_COMPARE,
    LAB_OTHER_PANE,
    LAB_EXHIBIT,

    LAB_WALL,
    LAB_PAINT,
    LAB_BRUSH,
    LAB_PEN,
    LAB_START,
    LAB_GOAL,
    LAB_MARK,
    LAB_UNDO,
    LAB_NEW_MAP,
    LAB_OPEN,

    LAB_SAVE,
    LAB_PLAY_MAP,
    LAB_EXPORT,
    LAB_CAPTION,
    LAB_ZOOM_IN,
    LAB_ZOOM_OUT,
    LAB_ZOOM_FIT,
    LAB_NEXT_PAGE,
    LAB_PREVIOUS_PAGE,
    LAB_HELP,
    LAB_QUIT,

    /* Each four are in the order of enum direction. */
    LAB_UP,
    LAB_RIGHT,
    LAB_DOWN,
    LAB_LEFT,
    LAB_JUMP_UP,
    LAB_JUMP_RIGHT,
    LAB_JUMP_DOWN,
    LAB_JUMP_LEFT,
    LAB_ACTION_COUNT,
};

extern const struct keymap lab_keymap;

#endif
