/* What the program prints for each constant. Scripts rely on these: add, and never rename. */
#include "core/state/board.h"

const char *const priority_names[PRIORITY_COUNT] = {
    [PRIORITY_FIRST] = "first", [PRIORITY_LAST] = "last",   [PRIORITY_STRONG] = "strong",
    [PRIORITY_WEAK] = "weak",   [PRIORITY_CLOSE] = "close", [PRIORITY_CROWD] = "crowd",
};

const char *const shot_state_names[SHOT_STATE_COUNT] = {
    [SHOT_READY] = "ready",
    [SHOT_ACTIVE] = "active",
    [SHOT_RESETTING] = "resetting",
};

const char *const worker_state_names[WORKER_STATE_COUNT] = {
    [WORKER_RESTING] = "resting",     [WORKER_CUT_OFF] = "cut-off",
    [WORKER_OUTBOUND] = "outbound",   [WORKER_HARVESTING] = "harvesting",
    [WORKER_RETURNING] = "returning", [WORKER_WAITING] = "waiting",
};

const char *const event_kind_names[EVENT_KIND_COUNT] = {
    [EVENT_SPAWN] = "spawn",       [EVENT_HIT] = "hit",           [EVENT_STATUS] = "status",
    [EVENT_RESIST] = "resist",     [EVENT_DEATH] = "death",       [EVENT_LEAK] = "leak",
    [EVENT_ABILITY] = "ability",   [EVENT_CAST] = "cast",         [EVENT_HALT] = "halt",
    [EVENT_STAGE] = "stage",       [EVENT_MOVED] = "moved",       [EVENT_SHOT] = "shot",
    [EVENT_IMPACT] = "impact",     [EVENT_BUILD] = "build",       [EVENT_UPGRADE] = "upgrade",
    [EVENT_SELL] = "sell",         [EVENT_UNDO] = "undo",         [EVENT_JAM] = "jam",
    [EVENT_BROKEN] = "broken",     [EVENT_DELIVERY] = "delivery", [EVENT_WAVE] = "wave",
    [EVENT_CLEARED] = "cleared",   [EVENT_DRAFT] = "draft",       [EVENT_RELIC] = "relic",
    [EVENT_PLACE] = "place",       [EVENT_NODE] = "node",         [EVENT_UNLOCK] = "unlock",
    [EVENT_SEALED] = "sealed",     [EVENT_PULSE] = "pulse",       [EVENT_SEND] = "send",
    [EVENT_END] = "end",           [EVENT_TRADE] = "trade",       [EVENT_GIFT] = "gift",
    [EVENT_VOTE] = "vote",         [EVENT_TURN] = "turn",         [EVENT_COMMANDER] = "commander",
    [EVENT_PRESENCE] = "presence", [EVENT_DOWN] = "down",         [EVENT_REVIVE] = "revive",
    [EVENT_FREED] = "freed",       [EVENT_CHEST] = "chest",       [EVENT_PICKUP] = "pickup",
};

const char *const presence_names[PRESENCE_COUNT] = {
    [PRESENCE_HERE] = "here",
    [PRESENCE_AWAY] = "away",
    [PRESENCE_STAND_IN] = "stand-in",
    [PRESENCE_BOT] = "bot",
};

const char *const outcome_names[OUTCOME_COUNT] = {
    [OUTCOME_PLAYING] = "playing",
    [OUTCOME_WON] = "won",
    [OUTCOME_LOST] = "lost",
};
