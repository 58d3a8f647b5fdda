/* The sign and colours of each role that a cell can have. The signs alone tell them apart. */
#ifndef REDOUBT_VIEW_LAB_ROLES_H
#define REDOUBT_VIEW_LAB_ROLES_H

#include "view/lab/exhibit.h"

struct role_look {
    const char *name;
    char sign;
    struct pen pen;
};

extern const struct role_look role_looks[CELL_COUNT];

#endif
