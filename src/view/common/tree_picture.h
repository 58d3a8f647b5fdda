/* A behaviour tree as an outline, with the way to its running node lit. */
#ifndef REDOUBT_VIEW_COMMON_TREE_PICTURE_H
#define REDOUBT_VIEW_COMMON_TREE_PICTURE_H

#include "core/content/content.h"
#include "view/widgets/canvas.h"

/*
 * A row a node, from `first_row` on; NONE for that scrolls to the running node. `running_node` may
 * be NONE too.
 */
void tree_picture_draw(struct canvas *canvas, struct box box, const struct content *content,
                       const struct tree *tree, int32_t running_node, int32_t first_row);

#endif
