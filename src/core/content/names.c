/* What content files call each constant. These are stored in recordings: add, and never rename. */
#include "core/content/content.h"

const char *const hue_names[HUE_COUNT] = {
    [HUE_WHITE] = "white",   [HUE_SILVER] = "silver", [HUE_GREY] = "grey",
    [HUE_RED] = "red",       [HUE_CORAL] = "coral",   [HUE_ORANGE] = "orange",
    [HUE_GOLD] = "gold",     [HUE_YELLOW] = "yellow", [HUE_KHAKI] = "khaki",
    [HUE_TAN] = "tan",       [HUE_BROWN] = "brown",   [HUE_LIME] = "lime",
    [HUE_GREEN] = "green",   [HUE_MINT] = "mint",     [HUE_FOREST] = "forest",
    [HUE_CYAN] = "cyan",     [HUE_SKY] = "sky",       [HUE_BLUE] = "blue",
    [HUE_VIOLET] = "violet", [HUE_PINK] = "pink",
};

const char *const status_effect_names[STATUS_EFFECT_COUNT] = {
    [STATUS_INERT] = "inert", [STATUS_SLOW] = "slow",   [STATUS_DAMAGE] = "damage",
    [STATUS_HALT] = "halt",   [STATUS_SHRED] = "shred", [STATUS_EXPOSE] = "expose",
};

const char *const stacking_names[STACKING_COUNT] = {
    [STACKING_STRONGEST] = "strongest",
    [STACKING_ADD] = "add",
    [STACKING_NONE] = "none",
};

const char *const role_names[ROLE_COUNT] = {
    [ROLE_TOWER] = "tower", [ROLE_WALL] = "wall", [ROLE_PLATFORM] = "platform",
    [ROLE_WORKS] = "works", [ROLE_TRAP] = "trap", [ROLE_CAMP] = "camp",
};

const char *const attack_names[ATTACK_COUNT] = {
    [ATTACK_NONE] = "none",
    [ATTACK_BOLT] = "bolt",
    [ATTACK_LINE] = "line",
    [ATTACK_PULSE] = "pulse",
};

const char *const ability_effect_names[ABILITY_EFFECT_COUNT] = {
    [ABILITY_HEAL] = "heal",     [ABILITY_SHIELD] = "shield",   [ABILITY_HASTE] = "haste",
    [ABILITY_SUMMON] = "summon", [ABILITY_SPLIT] = "split",     [ABILITY_JUMP] = "jump",
    [ABILITY_BURROW] = "burrow", [ABILITY_CLOAK] = "cloak",     [ABILITY_JAM] = "jam",
    [ABILITY_BREAK] = "break",   [ABILITY_CLEANSE] = "cleanse", [ABILITY_STEAL] = "steal",
};

const char *const tree_node_kind_names[NODE_KIND_COUNT] = {
    [NODE_SEQUENCE] = "sequence",
    [NODE_SELECTOR] = "selector",
    [NODE_REACTIVE] = "reactive",
    [NODE_RANDOM] = "random",
    [NODE_PARALLEL] = "parallel",
    [NODE_INVERT] = "invert",
    [NODE_REPEAT] = "repeat",
    [NODE_ONCE] = "once",
    [NODE_COOLDOWN] = "cooldown",
    [NODE_SUBTREE] = "subtree",
    [NODE_HEALTH_ABOVE] = "health-above",
    [NODE_HEALTH_BELOW] = "health-below",
    [NODE_HAS_STATUS] = "has-status",
    [NODE_TOWERS_NEAR] = "towers-near",
    [NODE_ALLIES_NEAR] = "allies-near",
    [NODE_BASE_WITHIN] = "base-within",
    [NODE_ALIVE_FOR] = "alive-for",
    [NODE_STAGE] = "stage",
    [NODE_CHANCE] = "chance",
    [NODE_STRAIGHT] = "straight",
    [NODE_DYING] = "dying",
    [NODE_WAIT] = "wait",
    [NODE_SET_STAGE] = "set-stage",
    [NODE_ABILITY] = "ability",
};

const char *const effect_kind_names[EFFECT_KIND_COUNT] = {
    [EFFECT_DAMAGE] = "damage",
    [EFFECT_RATE] = "rate",
    [EFFECT_RANGE] = "range",
    [EFFECT_SPLASH] = "splash",
    [EFFECT_CHAIN] = "chain",
    [EFFECT_PULL] = "pull",
    [EFFECT_RAMP] = "ramp",
    [EFFECT_EXECUTE] = "execute",
    [EFFECT_GIANT] = "giant",
    [EFFECT_PIERCE] = "pierce",
    [EFFECT_AIR] = "air",
    [EFFECT_LOB] = "lob",
    [EFFECT_REVEAL] = "reveal",
    [EFFECT_INFLICT] = "inflict",
    [EFFECT_COST] = "cost",
    [EFFECT_UPGRADE_COST] = "upgrade-cost",
    [EFFECT_REPEAT_COST] = "repeat-cost",
    [EFFECT_UNLOCK] = "unlock",
    [EFFECT_STATUS_TIME] = "status-time",
    [EFFECT_STATUS_POWER] = "status-power",
    [EFFECT_CONTAGION] = "contagion",
    [EFFECT_GRANT] = "grant",
    [EFFECT_INCOME] = "income",
    [EFFECT_INTEREST] = "interest",
    [EFFECT_TOLL] = "toll",
    [EFFECT_FLAWLESS] = "flawless",
    [EFFECT_BOUNTY] = "bounty",
    [EFFECT_REFUND] = "refund",
    [EFFECT_EARLY_CALL] = "early-call",
    [EFFECT_COUNTDOWN] = "countdown",
    [EFFECT_QUOTA] = "quota",
    [EFFECT_MARKET_COST] = "market-cost",
    [EFFECT_WORKER_SPEED] = "worker-speed",
    [EFFECT_CHOICES] = "choices",
    [EFFECT_THORNS] = "thorns",
    [EFFECT_BURST] = "burst",
    [EFFECT_ENEMY_HP] = "enemy-hp",
    [EFFECT_ENEMY_SPEED] = "enemy-speed",
    [EFFECT_ENEMY_SHIELD] = "enemy-shield",
    [EFFECT_ENEMY_COUNT] = "enemy-count",
    [EFFECT_LEAK] = "leak",
    [EFFECT_TOWER_LIMIT] = "tower-limit",
    [EFFECT_BUILD_TIME] = "build-time",
    [EFFECT_PREVIEW] = "preview",
    [EFFECT_SIGHT] = "sight",
    [EFFECT_ELITES] = "elites",
    [EFFECT_ESCORT] = "escort",
    [EFFECT_ENEMY_TRAIT] = "enemy-trait",
    [EFFECT_BOSS_TRAIT] = "boss-trait",
};

const char *const tower_condition_names[WHEN_COUNT] = {
    [WHEN_ALWAYS] = "always",           [WHEN_ALONE] = "alone",
    [WHEN_PACKED] = "packed",           [WHEN_SHORE] = "shore",
    [WHEN_BY_NODE] = "by-node",         [WHEN_BASIC] = "basic",
    [WHEN_SPECIALISED] = "specialised", [WHEN_UNIQUE] = "unique",
    [WHEN_DESPERATE] = "desperate",     [WHEN_MIXED] = "mixed",
    [WHEN_PAIRED] = "paired",           [WHEN_WALLED] = "walled",
    [WHEN_RAISED] = "raised",           [WHEN_NEAR_BASE] = "near-base",
    [WHEN_NEAR_SPAWN] = "near-spawn",   [WHEN_NEAR_CAMP] = "near-camp",
};

const char *const content_mode_names[CONTENT_MODE_COUNT] = {"maze", "tiles", "sandbox"};

const char *const difficulty_names[DIFFICULTY_COUNT] = {
    [DIFFICULTY_EASY] = "easy",
    [DIFFICULTY_NORMAL] = "normal",
    [DIFFICULTY_HARD] = "hard",
};

const char *const deposit_names[DEPOSIT_COUNT] = {
    [DEPOSIT_TREES] = "trees",
    [DEPOSIT_QUARRY] = "quarry",
    [DEPOSIT_CRYSTAL] = "crystal",
};

const char *const patch_names[PATCH_COUNT] = {
    [PATCH_WATER] = "water",     [PATCH_TREES] = "trees", [PATCH_QUARRY] = "quarry",
    [PATCH_CRYSTAL] = "crystal", [PATCH_ROCK] = "rock",
};

const char *const twist_side_names[TWIST_SIDE_COUNT] = {
    [TWIST_DEFENCE] = "defence",
    [TWIST_ENEMY] = "enemy",
};
