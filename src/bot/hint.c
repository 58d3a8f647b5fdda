/* The planner's next move, in words. */
#include "base/text.h"
#include "bot/bot.h"
#include "bot/strategist.h"
#include "core/game.h"

static const char *const threat_phrases[THREAT_TYPE_COUNT] = {
    [THREAT_PLAIN] = "the rank and file",
    [THREAT_SWARM] = "swarms",
    [THREAT_ARMOURED] = "armour",
    [THREAT_SHIELDED] = "shields",
    [THREAT_CLOAKED] = "the cloaked",
    [THREAT_BOSS] = "a boss",
    [THREAT_FLYER] = "flyers",
};

static const char *name_of(const struct board *board, enum section section, const char *id)
{
    return content_label(board->content, section, content_find(board->content, section, id))->name;
}

static const char *subject_of(const struct board *board, const struct command *command)
{
    const struct drafts *drafts = &board->state.drafts;

    switch (command->kind) {
    case COMMAND_BUILD:
    case COMMAND_UNLOCK:
        return name_of(board, SECTION_BUILDINGS, command->what);
    case COMMAND_UPGRADE:
    case COMMAND_TARGET:
        return board_kind_of(board, board_building_at(board, command->at))->label.name;
    case COMMAND_PICK:
        return name_of(board, drafts->offer.section, command->what);
    case COMMAND_PLACE:
        return content_label(board->content, drafts->offer.section, drafts->picked)->name;
    case COMMAND_SEND:
        return name_of(board, SECTION_SENDS, command->what);
    case COMMAND_TRADE:
        return name_of(board, SECTION_MARKET, command->what);
    default:
        return command->what;
    }
}

/* For each kind of command: the words around its subject, and the reason if it has no other. */
static const struct {
    const char *before;
    const char *after;
    const char *reason;
} wordings[COMMAND_KIND_COUNT] = {
    [COMMAND_BUILD] = {"Build ", " here", ""},
    [COMMAND_NODE] = {"Put ", " here", "a camp is close, and can gather from it"},
    [COMMAND_UPGRADE] = {"Upgrade this ", "", ""},
    [COMMAND_TARGET] = {"Aim this ", " at the strong", "it is made for them"},
    [COMMAND_WAVE] = {"Call the next wave", "", "there is nothing more to buy"},
    [COMMAND_SKIP] = {"Skip this draft", "", "the gold is worth more"},
    [COMMAND_UNLOCK] = {"Unlock ", "", ""},
    [COMMAND_PICK] = {"Take ", "", "it does most for this board"},
    [COMMAND_SEND] = {"Send ", "", ""},
    [COMMAND_PLACE] = {"Place ", " here", "it fits the maze that is still to come"},
    [COMMAND_TRADE] = {"At the market, choose ", "", "the best buy needs it"},
};

/* Returns a constant, or the text that it has put in `out`. */
static const char *reason_for(const struct move *move, char out[BOT_REASON_BYTES])
{
    switch (move->motive) {
    case MOTIVE_PLAIN:
        return wordings[move->command.kind].reason;
    case MOTIVE_SUPPORT:
        return "it makes the towers near it better";
    case MOTIVE_GATHER:
        return "it soon pays for itself";
    case MOTIVE_SURPLUS:
        return "you can spare what it costs";
    case MOTIVE_PRESSURE:
        return "the most harm for the gold";
    case MOTIVE_MAZE:
        text_format(out, BOT_REASON_BYTES, "part of a line that adds %d steps", move->detail);
        return move->detail > 0 ? out : "it steers enemies past your towers";
    case MOTIVE_FIRE:
        text_format(out, BOT_REASON_BYTES, "the best buy against %s", threat_phrases[move->detail]);
        break;
    case MOTIVE_ROAD:
        text_format(out, BOT_REASON_BYTES, "the shortest road becomes %d steps", move->detail);
        break;
    case MOTIVE_INCOME:
        text_format(out, BOT_REASON_BYTES, "$%d more every pulse", move->detail);
        break;
    }
    return out;
}

static struct hint put_in_words(const struct board *board, const struct move *move)
{
    const struct command *command = &move->command;
    bool is_specialisation = command->kind == COMMAND_UPGRADE && command->what[0] != '\0';
    struct hint hint = {.command = *command};
    char reason[BOT_REASON_BYTES];

    text_format(hint.reason, sizeof hint.reason, "%s%s%s%s%s%s: %s.",
                wordings[command->kind].before, subject_of(board, command),
                wordings[command->kind].after, is_specialisation ? " to " : "",
                is_specialisation ? command->what : "",
                move_is_legal(board, move) ? "" : " when you can", reason_for(move, reason));
    return hint;
}

bool bot_hint(const struct board *board, int32_t seat, struct hint *hint)
{
    static const struct bot_style planner = {.only_tower = NONE, .banned_tower = NONE};
    struct strategist strategist = strategist_start(&planner, seat, (struct random){0});
    struct move move;
    bool has_move = !game_is_over(board) && strategist_move(&strategist, board, &move);

    if (has_move || strategist.is_saving) {
        *hint = put_in_words(board, has_move ? &move : &strategist.saving_for);
        has_move = true;
    }
    strategist_free(&strategist);
    return has_move;
}
