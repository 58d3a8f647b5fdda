/* What the screen's seat can build, and which digit key takes each tower. */
#include "base/memory.h"
#include "core/build/construction.h"
#include "view/game/state.h"

/* Where enemies keep to a road, a wall is of use only by a rule about walls. */
static bool walls_matter(const struct board *board, int32_t seat)
{
    bool matter = board->ruleset.ground != GROUND_ROAD;
    for (int32_t i = 0; i < board->effect_count && !matter; i++) {
        const struct effect *effect = &board->effects[i];
        matter = board_effect_is_for(board, effect, seat) &&
                 (effect->effect == EFFECT_THORNS || effect->when == WHEN_WALLED ||
                  effect->unless == WHEN_WALLED);
    }
    return matter;
}

static bool is_offered(const struct board *board, int32_t seat, int32_t kind)
{
    const struct building_kind *building = &board->content->buildings[kind];
    return !building->block_only && construction_is_open(board, seat, kind) &&
           (building->role != ROLE_WALL || walls_matter(board, seat));
}

int32_t screen_kind_for_role(const struct game_screen *screen, enum role role)
{
    const struct board *board = screen_board(screen);
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        if (board->content->buildings[kind].role == role && is_offered(board, screen->seat, kind)) {
            return kind;
        }
    }
    return NONE;
}

int32_t screen_digit_of(const struct game_screen *screen, int32_t kind)
{
    for (int32_t digit = 0; digit < screen->tower_key_count; digit++) {
        if (screen->tower_keys[digit] == kind) {
            return digit;
        }
    }
    return NONE;
}

bool screen_can_unlock(const struct game_screen *screen, int32_t kind)
{
    const struct board *board = screen_board(screen);
    const struct building_kind *building = &board->content->buildings[kind];
    return construction_is_for_sale(board, kind) && !building_is_square(building) &&
           !construction_is_open(board, screen->seat, kind) &&
           screen_digit_of(screen, kind) == NONE;
}

int32_t screen_list_buildable(const struct game_screen *screen, int32_t kinds[MAX_BUILDING_KINDS])
{
    const struct board *board = screen_board(screen);
    const struct content *content = board->content;
    int32_t count = screen->tower_key_count;
    MEMORY_COPY(kinds, screen->tower_keys, count);
    for (int32_t kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
        if (is_offered(board, screen->seat, kind) && screen_digit_of(screen, kind) == NONE) {
            kinds[count++] = kind;
        }
    }
    for (int32_t kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
        if (screen_can_unlock(screen, kind)) {
            kinds[count++] = kind;
        }
    }
    return count;
}

static void offer_tower_key(struct game_screen *screen, int32_t kind)
{
    const struct board *board = screen_board(screen);
    const struct building_kind *building = &board->content->buildings[kind];
    bool is_open = building->role == ROLE_TOWER && !building->block_only &&
                   construction_is_open(board, screen->seat, kind);
    if (is_open && screen_digit_of(screen, kind) == NONE &&
        screen->tower_key_count < TOWER_KEY_COUNT) {
        screen->tower_keys[screen->tower_key_count++] = kind;
    }
}

/*
 * The order must come out the same when a saved game is resumed: first those that the game starts
 * with, then the others in the order that they were unlocked, and last any that only the predicted
 * board has unlocked so far.
 */
void screen_assign_tower_keys(struct game_screen *screen)
{
    const struct board *board = screen_board(screen);
    const struct game_history *history = &screen->frame->history;
    int32_t kind_count = board->content->counts[SECTION_BUILDINGS];
    if (board_commander(board, screen->seat) != screen->tower_key_commander) {
        screen->tower_key_commander = board_commander(board, screen->seat);
        screen->tower_key_count = 0;
    }
    int32_t first[MAX_BUILDING_KINDS];
    int32_t first_count = construction_first_towers(board, screen->seat, first);
    for (int32_t i = 0; i < first_count; i++) {
        offer_tower_key(screen, first[i]);
    }
    for (int32_t i = 0; i < history->unlock_count; i++) {
        offer_tower_key(screen, history->unlocks[i]);
    }
    for (int32_t kind = 0; kind < kind_count; kind++) {
        offer_tower_key(screen, kind);
    }
}
