#include "core/economy/payments.h"

#include "base/integer.h"

void payments_change_lives(struct board *board, int32_t change)
{
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        purse_change(&board->state.purses[seat], LIVES, change);
    }
}

static void add_amounts(struct board *board, int32_t seat, const struct purse *amounts,
                        int32_t sign)
{
    struct purse *purse = &board->state.purses[board_place_of(board, seat)];
    for (int32_t resource = 0; resource < LIVES; resource++) {
        purse_change(purse, (enum resource)resource, sign * amounts->amounts[resource]);
    }
    payments_change_lives(board, sign * amounts->amounts[LIVES]);
}

static void transfer(struct board *board, int32_t seat, const struct purse *amounts, int32_t sign)
{
    add_amounts(board, seat, amounts, sign);
    if (board_has_change(board, REVISION_LEVELS)) {
        board->state.spent_gold =
            int_max(0, int_add(board->state.spent_gold, -sign * amounts->amounts[GOLD]));
    }
}

void payments_charge(struct board *board, int32_t seat, const struct purse *price)
{
    transfer(board, seat, price, -1);
}

void payments_refund(struct board *board, int32_t seat, const struct purse *refund)
{
    transfer(board, seat, refund, 1);
}

void payments_return(struct board *board, int32_t seat, const struct purse *amounts)
{
    add_amounts(board, seat, amounts, 1);
}

void payments_earn_for(struct board *board, int32_t seat, enum resource resource, int32_t change)
{
    if (resource == LIVES) {
        payments_change_lives(board, int_max(change, int_min(0, 1 - board_lives(board))));
        return;
    }
    if (resource == GOLD) {
        board->state.earned_gold = int_add(board->state.earned_gold, int_max(change, 0));
    }
    purse_change(&board->state.purses[board_place_of(board, seat)], resource, change);
}

void payments_earn(struct board *board, enum resource resource, int32_t change)
{
    for (int32_t seat = 0; seat < (resource == LIVES ? 1 : board_party_size(board)); seat++) {
        payments_earn_for(board, seat, resource, change);
    }
}

int32_t payments_total_gold(const struct board *board)
{
    int32_t gold = 0;
    for (int32_t i = 0; i < board_party_size(board); i++) {
        gold = int_add(gold, board->state.purses[i].amounts[GOLD]);
    }
    return gold;
}

int32_t payments_victim_of(const struct board *board, int32_t thief_slot)
{
    return board->enemies.pool.ids[thief_slot] % board_party_size(board);
}

void payments_take_gold(struct board *board, int32_t seat, int32_t gold)
{
    add_amounts(board, seat, &(struct purse){.amounts[GOLD] = gold}, -1);
}
