/* Draws a behaviour tree as an outline, with the path to its running node highlighted. */
#ifndef REDOUBT_VIEW_COMMON_TREE_PICTURE_H
#define REDOUBT_VIEW_COMMON_TREE_PICTURE_H

#include "core/content/content.h"
#include "view/widgets/canvas.h"

/*
 * Draws one row for each node, from `first_row` on. If that is NONE, it scrolls to `running_node`,
 * which may be NONE too.
 */
void tree_picture_draw(struct canvas *canvas, struct box box, const struct content *content,
                       const struct tree *tree, int32_t running_node, int32_t first_row);

#endif
