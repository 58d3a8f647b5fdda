#include "bot/expert/appraisal.h"

#include "core/build/layout.h"
#include "core/combat/weapon.h"

enum {
    /* The work of one trial goes by the towers, and by the board, of which so many cells count as
     * one. */
    CELLS_PER_TOWER = 100,
    ALLOWED_TOWERS = 4000,
    MIN_ALLOWANCE = 8,
};

void appraisal_free(struct appraisal *appraisal)
{
    battlefield_free(&appraisal->field);
    estimate_free(&appraisal->present);
    estimate_free(&appraisal->trial);
    board_free(appraisal->copy);
    appraisal->copy = NULL;
}

void appraisal_update(struct appraisal *appraisal, const struct board *board)
{
    forecast_make(&appraisal->field.forecast, board);
    battlefield_trace(&appraisal->field, board);
    estimate_make(&appraisal->present, board, &appraisal->field, NULL);
}

int32_t appraisal_load_pct(const struct appraisal *appraisal, int32_t first, int32_t last)
{
    const struct forecast *forecast = &appraisal->field.forecast;
    int32_t load = 0;

    for (int32_t i = 0; i < forecast->assault_count; i++) {
        int32_t ahead = forecast->assaults[i].waves_ahead;
        load = int_max(load, ahead >= first && ahead <= last ? appraisal->present.loads[i] : 0);
    }
    return 100 * load / STRENGTH_ONE;
}

int32_t appraisal_allowance(const struct board *board)
{
    int32_t work = 1 + board->towers.count + board->grid.cell_count / CELLS_PER_TOWER;

    return int_max(ALLOWED_TOWERS / work, MIN_ALLOWANCE);
}

/* Takes away any building on the cell but a platform. */
static void clear_cell(struct board *board, struct point at)
{
    const struct building *standing = board_building_at(board, at);

    if (standing != NULL && board_kind_of(board, standing)->role != ROLE_PLATFORM) {
        int32_t platform = standing->platform;
        layout_remove_building(board, at);
        if (platform != NONE) {
            layout_add_building(board, platform, at, 0);
        }
    }
}

static void put_tower(struct board *board, struct tower_site tower)
{
    const struct building *standing = board_building_at(board, tower.at);

    if (standing != NULL && standing->kind == tower.kind) {
        layout_building(board, tower.at)->tier = tower.tier;
        weapons_refresh(board);
        return;
    }
    clear_cell(board, tower.at);
    if (tower.kind != NONE) {
        struct building *building = layout_add_building(board, tower.kind, tower.at, 0);
        building->tier = tower.tier;
        building->owner = board_place_of(board, tower.seat);
    }
    layout_rebuild(board);
}

int32_t appraisal_gain(struct appraisal *appraisal, const struct board *board,
                       struct tower_site tower)
{
    int64_t before = appraisal->present.strength;

    appraisal->copy = board_copy(appraisal->copy, board);
    put_tower(appraisal->copy, tower);
    estimate_make(&appraisal->trial, appraisal->copy, &appraisal->field, &appraisal->present);
    return int_saturate((appraisal->trial.strength - before) * GAIN_ONE / (before + 1));
}
