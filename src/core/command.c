#include "core/command.h"

#include "base/text.h"
#include "core/combat/weapon.h"
#include "core/economy/payments.h"

uint32_t command_required_keys(const struct command *command)
{
    static const uint32_t by_arrival[ARRIVAL_COUNT] = {
        [ARRIVAL_SEND] = ARG(WHAT),
        [ARRIVAL_GOLD] = ARG(GOLD),
    };
    uint32_t keys = command_types[command->kind].required;
    return keys & ARG(ARRIVAL) ? keys | by_arrival[command->arrival] : keys;
}

/* No price takes the last life. */
static bool can_afford(const struct board *board, int32_t seat, const struct purse *price)
{
    struct purse spendable = *board_purse(board, seat);
    purse_change(&spendable, LIVES, -1);
    return purse_covers(&spendable, price);
}

bool command_is_forbidden(const struct board *board, enum command_kind kind)
{
    const struct ruleset *ruleset = &board->ruleset;
    return (ruleset->forbidden_commands >> kind & 1) != 0 ||
           (ruleset->builds_first && board->state.waves.open_count > 0 && kind != COMMAND_WAVE);
}

static enum refusal check(const struct board *board, const struct command *command,
                          struct checked_command *checked)
{
    *checked = (struct checked_command){.command = command};
    enum refusal refusal = command_types[command->kind].check(board, checked);
    bool is_exempt = command_types[command->kind].follows_end && refusal == REFUSAL_NONE;
    if (board->state.outcome != OUTCOME_PLAYING && !is_exempt) {
        return REFUSAL_GAME_OVER;
    }
    if (command_is_forbidden(board, command->kind)) {
        return REFUSAL_LOCKED;
    }
    if (refusal == REFUSAL_NONE && !can_afford(board, command->seat, &checked->price)) {
        return REFUSAL_TOO_POOR;
    }
    return refusal;
}

struct command command_make(enum command_kind kind, const char *what, struct point at)
{
    struct command command = {.kind = kind, .at = at};
    text_copy(command.what, sizeof command.what, what != NULL ? what : "");
    return command;
}

enum refusal command_check(const struct board *board, const struct command *command)
{
    struct checked_command checked;
    return check(board, command, &checked);
}

struct purse command_price(const struct board *board, const struct command *command)
{
    struct checked_command checked;
    check(board, command, &checked);
    return checked.price;
}

enum refusal command_apply(struct board *board, const struct command *command)
{
    struct checked_command checked;
    enum refusal refusal = check(board, command, &checked);
    board->event_count = 0;
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    if (!command_types[command->kind].keeps_undo) {
        board->undo_count = 0;
    }
    payments_charge(board, command->seat, &checked.price);
    command_types[command->kind].apply(board, &checked);
    for (int32_t i = 0; i < board->event_count; i++) {
        board->events[i].seat =
            board->events[i].kind == EVENT_GIFT ? board->events[i].seat : command->seat;
    }
    if (checked.price.amounts[LIVES] > 0) {
        weapons_refresh(board);
    }
    return REFUSAL_NONE;
}
