#include "bot/random_command.h"

#include "core/content/prize.h"

enum {
    MAX_REST_TICKS = 60,
    FLURRY_PCT = 30, /* of commands are followed by another in the same tick */
    TRIES = 12,
    PLACING_TRIES = 400,
    SKIP_PCT = 8,
    MAX_SPAWN_COUNT = 5,
};

static const int32_t weights[COMMAND_KIND_COUNT] = {
    [COMMAND_BUILD] = 120, [COMMAND_NODE] = 8,  [COMMAND_SELL] = 5,  [COMMAND_UPGRADE] = 60,
    [COMMAND_TARGET] = 5,  [COMMAND_WAVE] = 1,  [COMMAND_UNDO] = 20, [COMMAND_UNLOCK] = 20,
    [COMMAND_SEND] = 20,   [COMMAND_SPAWN] = 3,
};

static const char *any_id(struct random *random, const struct board *board, enum section section)
{
    int32_t count = board->content->counts[section];

    return count > 0 ? content_label(board->content, section, random_below(random, count))->id
                     : NULL;
}

static struct point any_cell(struct random *random, const struct board *board)
{
    int32_t x = random_below(random, board->grid.width);
    int32_t y = random_below(random, board->grid.height);

    return (struct point){x, y};
}

/* The first from a random cell on, in reading order; NULL if nothing stands. */
static const struct building *any_building(struct random *random, const struct board *board)
{
    int32_t first = random_below(random, board->grid.cell_count);

    for (int32_t i = 0; board->building_pool.active > 0 && i < board->grid.cell_count; i++) {
        int32_t slot = board->cells[(first + i) % board->grid.cell_count].building;
        if (slot != NONE) {
            return &board->buildings[slot];
        }
    }
    return NULL;
}

static struct command about_building(struct random *random, const struct board *board,
                                     enum command_kind kind)
{
    const struct building *building = any_building(random, board);
    const char *what = NULL;

    if (building == NULL) {
        return command_make(kind, NULL, (struct point){0, 0});
    }
    const struct building_kind *sort = board_kind_of(board, building);
    if (kind == COMMAND_TARGET) {
        what = priority_names[random_below(random, PRIORITY_COUNT)];
    } else if (kind == COMMAND_UPGRADE && building->tier + 1 == sort->level_count &&
               sort->specialisation_count > 0) {
        int32_t tier = sort->level_count + random_below(random, sort->specialisation_count);
        what = sort->tiers[tier].label.id;
    }
    return command_make(kind, what, building->at);
}

static struct command any_command(struct random *random, const struct board *board)
{
    enum command_kind kind =
        (enum command_kind)random_weighted(random, weights, COMMAND_KIND_COUNT);
    struct point at = any_cell(random, board);
    struct command command;

    switch (kind) {
    case COMMAND_BUILD:
    case COMMAND_UNLOCK:
        return command_make(kind, any_id(random, board, SECTION_BUILDINGS), at);
    case COMMAND_NODE:
        return command_make(kind, deposit_names[random_below(random, DEPOSIT_COUNT)], at);
    case COMMAND_SELL:
    case COMMAND_UPGRADE:
    case COMMAND_TARGET:
        return about_building(random, board, kind);
    case COMMAND_SEND:
        return command_make(kind, any_id(random, board, SECTION_SENDS), at);
    case COMMAND_SPAWN:
        command = command_make(kind, any_id(random, board, SECTION_ENEMIES), at);
        command.count = random_between(random, 1, MAX_SPAWN_COUNT);
        return command;
    default:
        return command_make(kind, NULL, at);
    }
}

static struct command answer_draft(struct random *random, const struct board *board)
{
    const struct drafts *drafts = &board->state.drafts;
    struct command skip = {.kind = COMMAND_SKIP};
    struct command command = {.kind = COMMAND_PLACE};

    if (drafts->picked == NONE) {
        int32_t choice = drafts->offer.choices[random_below(random, drafts->offer.count)];
        command = command_make(COMMAND_PICK,
                               content_label(board->content, drafts->offer.section, choice)->id,
                               (struct point){0, 0});
        return random_chance(random, SKIP_PCT) || command_check(board, &command) != REFUSAL_NONE
                   ? skip
                   : command;
    }
    int32_t side = drafts->offer.section == SECTION_TILES ? TILE_SIDE : 1;
    for (int32_t i = 0; i < PLACING_TRIES; i++) {
        struct point at = any_cell(random, board);
        command.at = (struct point){at.x / side * side, at.y / side * side};
        command.turn = random_below(random, DIRECTION_COUNT);
        if (command_check(board, &command) == REFUSAL_NONE) {
            return command;
        }
    }
    return skip;
}

bool random_bot_command(struct random_bot *random_bot, const struct board *board,
                        struct command *command)
{
    if (board->state.tick < random_bot->wake_tick &&
        random_bot->wake_tick <= board->state.tick + MAX_REST_TICKS) {
        return false;
    }
    if (!random_chance(&random_bot->random, FLURRY_PCT)) {
        random_bot->wake_tick =
            board->state.tick + random_between(&random_bot->random, 1, MAX_REST_TICKS);
    }
    if (board->state.drafts.open) {
        *command = answer_draft(&random_bot->random, board);
        return true;
    }
    for (int32_t i = 0; i < TRIES; i++) {
        *command = any_command(&random_bot->random, board);
        command->seat = random_bot->seat;
        if (command_check(board, command) == REFUSAL_NONE) {
            return true;
        }
    }
    return false;
}
