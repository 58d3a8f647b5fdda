#include "view/game/refusal_text.h"

#include "base/text.h"

static const char *obstacle_at(const struct board *board, struct point at)
{
    const struct building *building = board_building_at(board, at);
    if (building != NULL) {
        return board_kind_of(board, building)->label.name;
    }
    enum terrain terrain = board_cell(board, at)->terrain;
    return terrain != TERRAIN_GROUND ? display_terrain_name(terrain) : "An enemy";
}

struct display_text refusal_text(const struct board *board, const struct command *command,
                                 enum refusal refusal)
{
    struct display_text words;
    if (refusal == REFUSAL_TOO_POOR) {
        struct purse price = command_price(board, command);
        text_format(words.text, sizeof words.text, "You are %s short.",
                    display_shortfall(&price, board_purse(board, 0)).text);
    } else if (refusal == REFUSAL_OCCUPIED && command->kind != COMMAND_PLACE) {
        text_format(words.text, sizeof words.text, "%s in the way.",
                    obstacle_at(board, command->at));
    } else if (refusal == REFUSAL_BLOCKS_PATH) {
        text_format(words.text, sizeof words.text, "That blocks the path: %s.",
                    refusal_explain(refusal));
    } else {
        text_format(words.text, sizeof words.text, "%s.", refusal_explain(refusal));
        words.text[0] = text_upper(words.text[0]);
    }
    return words;
}
