/* Why a command is refused, as exactly as the board can say. */
#ifndef REDOUBT_VIEW_GAME_REFUSAL_TEXT_H
#define REDOUBT_VIEW_GAME_REFUSAL_TEXT_H

#include "core/command.h"
#include "view/common/display_text.h"

/* A whole sentence. */
struct display_text refusal_text(const struct board *board, const struct command *command,
                                 enum refusal refusal);

#endif
