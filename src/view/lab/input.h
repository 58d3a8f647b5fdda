/* What keys and the mouse do in the lab. */
#ifndef REDOUBT_VIEW_LAB_INPUT_H
#define REDOUBT_VIEW_LAB_INPUT_H

#include "view/lab/lab.h"
#include "view/widgets/key.h"

/* What only the lab's owner can do, with a menu, a file or another screen. */
enum lab_request {
    LAB_REQUEST_NONE,
    LAB_REQUEST_BRUSH,
    LAB_REQUEST_EXHIBIT,
    LAB_REQUEST_NEW_MAP,
    LAB_REQUEST_OPEN,
    LAB_REQUEST_SAVE,
    LAB_REQUEST_PLAY,
    LAB_REQUEST_EXPORT,
    LAB_REQUEST_LEAVE,
    LAB_REQUEST_FINISH, /* the last page of the lesson has been read */
};

enum lab_request lab_press(struct lab *lab, struct key key, int64_t now_ms);

#endif
