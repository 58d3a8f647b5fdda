#include "core/combat/flights.h"

#include "core/combat/sweep.h"

void flights_locate(const struct board *board, struct flights *flights)
{
    int32_t aim_x_units[MAX_FLIGHTS];
    int32_t aim_y_units[MAX_FLIGHTS];
    int32_t shares[MAX_FLIGHTS];
    int32_t count = 0;
    for (int32_t i = 0; i < board->towers.count && count < MAX_FLIGHTS; i++) {
        const struct building *building = &board->buildings[board->towers.items[i].slot];
        const struct shot *shot = &building->tower.shot;
        if (shot->state != SHOT_ACTIVE || building->tower.weapon.shot_speed == 0) {
            continue;
        }
        int32_t whole_ticks = shot->landing_tick - shot->fired_tick + 1;
        int32_t flown_ticks = int_clamp(board->state.tick - shot->fired_tick + 1, 0, whole_ticks);
        flights->tower[count] = board->towers.items[i].slot;
        flights->x_units[count] = cell_centre_units(building->at).x;
        flights->y_units[count] = cell_centre_units(building->at).y;
        aim_x_units[count] = cell_centre_units(shot->aim).x;
        aim_y_units[count] = cell_centre_units(shot->aim).y;
        shares[count++] = flown_ticks * SWEEP_WHOLE_SHARE / whole_ticks;
    }
    flights->count = count;
    if (count > 0) {
        sweep_interpolate(flights->x_units, aim_x_units, shares, count);
        sweep_interpolate(flights->y_units, aim_y_units, shares, count);
    }
}
