#include "format/room_setup.h"

#include "base/memory.h"
#include "base/text.h"
#include "core/ruleset.h"

bool room_game_from_setup(struct room_game *game, const struct setup *setup, struct error *error)
{
    const struct map *map = &setup->map;
    if (map->width * map->height > ROOM_MAP_CELLS) {
        return error_set(error, "a room takes a map of up to %d cells, and this has %d by %d",
                         ROOM_MAP_CELLS, map->width, map->height);
    }
    *game = (struct room_game){
        .mode = setup->mode,
        .difficulty = setup->difficulty,
        .world = setup->world,
        .seed = setup->seed,
        .rank = setup->rank,
        .endless = setup->endless,
        .seat_count = setup->seats.count,
        .team_count = seats_have_teams(&setup->seats) ? setup->seats.team_count : 0,
        .is_coop = seats_are_coop(&setup->seats),
        .map_width = map->width,
        .map_height = map->height,
    };
    text_copy(game->commander, sizeof game->commander, setup->commander);
    text_copy(game->island, sizeof game->island, setup->island);
    MEMORY_COPY(game->map_letters, map->letters, map->width * map->height);
    return true;
}

static bool check_game(const struct room_game *game, struct error *error)
{
    int32_t count = game->seat_count;
    int32_t teams = game->team_count;
    if (!mode_kinds[game->mode].allows_rivals) {
        return error_set(error, "a match is played in maze or tiles, not sandbox");
    }
    if (game->is_coop && (teams > 0 || count > MAX_PARTY)) {
        return error_set(error, "co-op is one team of 2 to %d players", MAX_PARTY);
    }
    if (teams > 0 && (teams == 1 || count % teams != 0 || count == teams)) {
        return error_set(error, "%d seats do not make %d equal teams of two or more", count, teams);
    }
    for (int32_t i = 0; i < game->map_width * game->map_height; i++) {
        if (!map_letter_is_known(game->map_letters[i])) {
            return error_set(error, "row %d of the map has an unknown letter",
                             i / game->map_width + 1);
        }
    }
    return true;
}

bool room_game_to_setup(const struct room_game *game, int32_t revision, struct setup *setup,
                        struct error *error)
{
    if (!check_game(game, error)) {
        return false;
    }
    *setup = setup_default();
    setup->revision = revision;
    setup->mode = game->mode;
    setup->difficulty = game->difficulty;
    setup->world = game->world;
    setup->seed = game->seed;
    setup->rank = game->rank;
    setup->endless = game->endless;
    setup->seats = seats_choose(game->seat_count, game->team_count, game->is_coop);
    text_copy(setup->commander, sizeof setup->commander, game->commander);
    text_copy(setup->island, sizeof setup->island, game->island);
    if (game->map_width == 0) {
        return true;
    }
    setup->map = map_new(game->map_width, game->map_height, MAP_GROUND);
    MEMORY_COPY(setup->map.letters, game->map_letters, game->map_width * game->map_height);
    int32_t row;
    if (!map_check_use(&setup->map, map_use_in(setup->mode), &row, error)) {
        setup_free(setup);
        return false;
    }
    return true;
}
