/* The market: trades of one resource for another, and lasting upgrades that grow dearer. */
#ifndef REDOUBT_CORE_ECONOMY_MARKET_H
#define REDOUBT_CORE_ECONOMY_MARKET_H

#include "core/refusal.h"
#include "core/state/board.h"

/* What it costs now. */
struct purse market_price(const struct board *board, int32_t trade);

/* Ignores the price. */
enum refusal market_check(const struct board *board, int32_t trade);

/* Assumes that the check has passed and the price has been paid. */
void market_trade(struct board *board, int32_t seat, int32_t trade);

/* A new wave: the trades that restock are at their first price again. */
void market_restock(struct board *board);

#endif
