/* The order of the draws decides the random bot's games. */
#include "bot/random_command.h"

#include "base/text.h"

enum {
    ROUTE_TRIES = 1000,
    PLACING_TRIES = 400,
    MAX_GIFT_GOLD = 20,
};

static bool happens(struct random *random, int32_t pct)
{
    return pct > 0 && random_chance(random, pct);
}

static const char *any_id(struct random *random, const struct board *board, enum section section)
{
    int32_t count = board->content->counts[section];

    return count > 0 ? content_label(board->content, section, random_below(random, count))->id : "";
}

static struct point any_cell(struct random *random, const struct board *board)
{
    int32_t x = random_below(random, board->grid.width);
    int32_t y = random_below(random, board->grid.height);

    return (struct point){x, y};
}

static struct point near_route(struct random *random, const struct board *board)
{
    struct point at = any_cell(random, board);

    for (int32_t i = 0; i < ROUTE_TRIES && !board->on_route[grid_index(&board->grid, at)]; i++) {
        at = any_cell(random, board);
    }
    return point_step(at, random_below(random, DIRECTION_COUNT + 1)); /* the last is no step */
}

/* The first from a random cell on, which favours those after a gap. NULL if there is none. */
static const struct building *building_by_cell(struct random *random, const struct board *board)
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

/* The first from a random slot on. NULL for the slot past the last. */
static const struct building *building_by_slot(struct random *random, const struct board *board)
{
    const struct pool *pool = &board->building_pool;
    int32_t slot = pool_next(pool, random_below(random, pool->span + 1));

    return slot < pool->span ? &board->buildings[slot] : NULL;
}

/* A command's row says that it takes a `what`, but not from which list. */
static const char *any_what(struct random *random, const struct command_mix *mix,
                            const struct board *board, enum command_kind kind,
                            const struct building *building)
{
    const struct building_kind *type = building != NULL ? board_kind_of(board, building) : NULL;

    switch (kind) {
    case COMMAND_NODE:
        return deposit_names[random_below(random, DEPOSIT_COUNT)];
    case COMMAND_SEND:
        return any_id(random, board, SECTION_SENDS);
    case COMMAND_TRADE:
        return any_id(random, board, SECTION_MARKET);
    case COMMAND_SPAWN:
        return any_id(random, board, SECTION_ENEMIES);
    case COMMAND_COMMANDER:
        return any_id(random, board, SECTION_COMMANDERS);
    case COMMAND_ALLOW:
        return permission_names[random_below(random, COUNT_OF(permission_names))];
    case COMMAND_UPGRADE:
        if (type == NULL || building->tier + 1 != type->level_count ||
            type->specialisation_count == 0) {
            return "";
        }
        return type->tiers[type->level_count + random_below(random, type->specialisation_count)]
            .label.id;
    default:
        return happens(random, mix->usual_building_pct) ? mix->usual_building
                                                        : any_id(random, board, SECTION_BUILDINGS);
    }
}

struct command random_command(const struct command_mix *mix, const struct board *board,
                              int32_t seat, struct random *random)
{
    int32_t kind_count =
        board_has_change(board, REVISION_MARKET) ? COMMAND_KIND_COUNT : COMMAND_TRADE;
    int32_t kind = random_weighted(random, mix->weights, kind_count);
    const struct command_type *type = &command_types[kind];
    uint32_t keys = type->required | type->optional;
    struct command command = {.kind = (enum command_kind)kind, .seat = seat};
    const struct building *building = NULL;

    command.at = mix->is_near_routes ? near_route(random, board) : any_cell(random, board);

    /* A command that needs a cell, and nothing to put there, is for the building on it. */
    if ((type->required & (ARG(AT) | ARG(WHAT))) == ARG(AT) && kind != COMMAND_WALK) {
        building =
            mix->picks_evenly ? building_by_slot(random, board) : building_by_cell(random, board);
        if (building == NULL) {
            return command;
        }
        command.at = building->at;
    }
    if (keys & ARG(WHAT)) {
        text_copy(command.what, ID_BYTES, any_what(random, mix, board, command.kind, building));
    }
    if (keys & ARG(PRIORITY)) {
        text_copy(command.what, ID_BYTES, priority_names[random_below(random, PRIORITY_COUNT)]);
    }
    if (keys & ARG(TRAIT) && happens(random, mix->trait_pct)) {
        text_copy(command.trait, ID_BYTES, any_id(random, board, SECTION_TRAITS));
    }
    if (keys & ARG(COUNT) && mix->max_count > 0) {
        command.count = random_between(random, 1, mix->max_count);
    }
    if (keys & ARG(HP) && mix->max_hp > 0) {
        command.hp = random_between(random, 0, mix->max_hp);
    }
    if (keys & ARG(TO)) {
        command.to = random_below(random, board->setup->seats.count);
        command.gold = random_between(random, 1, MAX_GIFT_GOLD);
    }
    return command;
}

struct command random_draft_command(const struct board *board, int32_t seat, struct random *random)
{
    const struct offer *offer = &board->state.drafts.offer;
    int32_t side = offer->section == SECTION_TILES ? TILE_SIDE : 1;
    struct command command = {.kind = COMMAND_PICK, .seat = seat};

    if (board->state.drafts.picked == NONE) {
        int32_t choice = offer->choices[random_below(random, offer->count)];
        text_copy(command.what, ID_BYTES,
                  content_label(board->content, offer->section, choice)->id);
        return command;
    }
    command.kind = COMMAND_PLACE;
    for (int32_t i = 0; i < PLACING_TRIES; i++) {
        struct point at = any_cell(random, board);
        command.at = (struct point){at.x / side * side, at.y / side * side};
        command.turn = random_below(random, DIRECTION_COUNT);
        if (command_check(board, &command) == REFUSAL_NONE) {
            return command;
        }
    }
    return (struct command){.kind = COMMAND_SKIP, .seat = seat};
}
