/* A game screen at a table of friends, played from seat 0 while the test acts for the others. */
#ifndef REDOUBT_TESTS_PARTY_FIXTURE_H
#define REDOUBT_TESTS_PARTY_FIXTURE_H

#include "base/text.h"
#include "support/harness.h"
#include "support/scene.h"
#include "support/screen_fixture.h"
#include "view/game/state.h"

#define SMALL_MAP "S..........B|............|............|............|............"
#define WIDE_ROW "............................................................"

static struct scene *scene;
static struct screen_fixture *fixture;
static struct client_status status;

static inline void open_table(struct seat_table seats, const char *rows, enum game_screen_kind kind)
{
    static const char *const names[MAX_PARTY] = {"north", "south", "east",    "west",
                                                 "fifth", "sixth", "seventh", "eighth"};
    struct setup setup = setup_default();
    setup.seats = seats;
    setup.map = scene_map(rows);
    setup.start = (struct purse){{500, 50, 50, 50, 10, 20}};
    scene =
        scene_start(setup, "{'rules':{'coop':{'turn_ticks':200,'chest_ticks':200,'captain':"
                           "{'speed':1000,'reach_tenths':15,'damage_pct':30,'grace_ticks':40}}}}");
    status = (struct client_status){0};
    for (int32_t seat = 0; seat < seats.count; seat++) {
        text_copy(status.lobby.seats[seat].name, ROSTER_NAME_BYTES, names[seat]);
    }
    fixture = screen_fixture_open(scene->board, kind);
    game_screen_overrides(fixture->screen)->status = &status;
    screen_fixture_catch_up(fixture);
}

static inline void type(const char *keys)
{
    screen_fixture_type(fixture, keys);
}

static inline void open_party(int32_t count, const char *rows)
{
    open_table(seats_coop(count), rows, GAME_VERSUS);
}

static inline void close_party(void)
{
    screen_fixture_close(fixture);
    scene_free(scene);
}

static inline const char *look(void)
{
    return screen_fixture_look(fixture);
}

static inline const char *cell(int x, int y)
{
    return screen_fixture_cells(fixture, x, y, 1);
}

static inline void friend_does(int32_t seat, enum command_kind kind, const char *what, int x, int y)
{
    struct command command = command_make(kind, what, (struct point){x, y});
    command.seat = seat;
    ck_assert_int_eq(command_apply(scene->board, &command), REFUSAL_NONE);
    frame_observe(&fixture->observer, scene->board);
}

static inline void friend_builds(int x, int y)
{
    friend_does(1, COMMAND_COMMANDER, "marshal", 0, 0);
    friend_does(1, COMMAND_BUILD, "arrow", x, y);
}

static inline struct captain *captain_of(int32_t seat)
{
    return &scene->board->state.party.members[seat].captain;
}

static inline void put_captain(int32_t seat, int x, int y, bool is_down)
{
    *captain_of(seat) = (struct captain){.at = {x, y}, .goal = {x, y}, .is_down = is_down};
    screen_fixture_catch_up(fixture);
}

static inline int32_t gold_of(int32_t seat)
{
    return board_purse(scene->board, seat)->amounts[GOLD];
}

#endif
