#include "core/economy/payments.h"

#include "base/integer.h"

static void add_amounts(struct board *board, int32_t seat, const struct purse *amounts,
                        int32_t sign)
{
    struct purse *purse = &board->state.purses[board_place_of(board, seat)];
    for (int32_t resource = 0; resource < LIVES; resource++) {
        purse_change(purse, (enum resource)resource, sign * amounts->amounts[resource]);
    }
    payments_share(board, LIVES, sign * amounts->amounts[LIVES]);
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

void payments_share(struct board *board, enum resource resource, int32_t change)
{
    for (int32_t left = board_party_size(board); left > 0; left--) {
        int32_t share = resource == LIVES ? change : change / left;
        change -= resource == LIVES ? 0 : share;
        purse_change(&board->state.purses[left - 1], resource, share);
    }
}

void payments_earn_for(struct board *board, int32_t seat, enum resource resource, int32_t change)
{
    if (resource == LIVES) {
        payments_share(board, LIVES, int_max(change, int_min(0, 1 - board_lives(board))));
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

void payments_take_gold(struct board *board, int32_t gold)
{
    for (struct purse *purse = board->state.purses; gold > 0; purse++) {
        int32_t part = int_min(gold, purse->amounts[GOLD]);
        purse_change(purse, GOLD, -part);
        gold -= part;
    }
}
