#include "cli/commands/server/match_flags.h"

#include "base/integer.h"
#include "base/text.h"
#include "cli/map_flags.h"
#include "core/ruleset.h"
#include "format/room_setup.h"
#include "runtime/client_thread.h"
#include "store/map_files.h"

enum {
    MIN_SEATS = 2, /* of a match, and of a team */
};

struct host_settings host_settings_default(void)
{
    return (struct host_settings){
        .address = {ADDRESS_LOOPBACK, DEFAULT_PORT}, .bot_name = "planner", .speed_pct = 100};
}

bool match_flags_read_settings(struct host_settings *settings, const struct arguments *arguments,
                               struct error *error)
{
    if (arguments_has(arguments, "speed")) {
        settings->speed_pct = (int32_t)(arguments_decimal(arguments, "speed", 1) * 100 + 0.5);
    }
    if (settings->speed_pct == 0) {
        return error_set(error, "--speed: must be at least 0.01");
    }
    settings->max_ticks = arguments_integer(arguments, "max-ticks", settings->max_ticks);
    if (arguments_has(arguments, "bot")) {
        text_copy(settings->bot_name, sizeof settings->bot_name,
                  arguments_text(arguments, "bot", ""));
    }
    return !arguments_has(arguments, "listen") ||
           address_parse(&settings->address, arguments_text(arguments, "listen", ""),
                         settings->address.port, error);
}

bool match_flags_count_seats(const struct arguments *arguments, int32_t *seats, struct error *error)
{
    int32_t bots = arguments_integer(arguments, "bots", 0);
    int32_t teams = arguments_integer(arguments, "teams", 1);
    *seats = arguments_integer(arguments, "players",
                               teams * int_clamp(bots / teams + 1, MIN_SEATS, MAX_SEATS / teams));
    if (bots > *seats && (teams == 1 || arguments_has(arguments, "players"))) {
        return error_set(error, "--bots %d is more than --players %d, which counts all seats", bots,
                         *seats);
    }
    if (bots >= *seats && arguments_has(arguments, "teams") &&
        !arguments_has(arguments, "players")) {
        return error_set(error,
                         "--bots %d leaves no seat for a person: %d teams have at most %d seats; "
                         "for bots alone, give --players too",
                         bots, teams, *seats);
    }
    return true;
}

static const struct flag flags[] = {
    {"room", "NAME",
     "Enter the room of that name or code, making it if need be (default: quick play)",
     .kind = FLAG_TEXT},
    {"private", NULL, "Make a room that is not listed, and get a code for it", .kind = FLAG_SWITCH},
    PLAYERS_FLAG,
    BOTS_FLAG,
    TEAMS_FLAG,
    COOP_FLAG,
};
const struct flag_group room_flags = FLAG_GROUP("On a server", flags);

/* Alone, --commander is the player's own choice in co-op. */
static bool has_any(const struct arguments *arguments, const struct flag_group *group)
{
    for (const struct flag *flag = group->flags; flag < group->flags + group->count; flag++) {
        if (arguments_has(arguments, flag->name) && !text_same(flag->name, "commander") &&
            !text_same(flag->name, "no-threads")) {
            return true;
        }
    }
    return false;
}

static bool check_game_flags(const struct arguments *arguments, struct error *error)
{
    static const char *const refusals[][2] = {
        {"level", "a level is for one player; use `redoubt play --level`"},
        {"content", "a room has the content of its server; give the mod to `redoubt server`"},
        {"horde", "a server does not play a horde; `redoubt host` does"},
    };
    for (int32_t i = 0; i < COUNT_OF(refusals); i++) {
        if (arguments_has(arguments, refusals[i][0])) {
            return error_set(error, "--%s: %s", refusals[i][0], refusals[i][1]);
        }
    }
    return arguments_exclude(arguments, "map", "island", error) &&
           arguments_exclude(arguments, "room", "private", error);
}

/* A map is read here and sent, since a server opens no file that a client names. */
static bool read_map(struct setup *setup, const struct arguments *arguments, struct error *error)
{
    const char *name = arguments_text(arguments, "map", NULL);
    struct maze_options options = {0};
    struct maze_report report;
    return name == NULL || (letters_flag_read(arguments, &options.letters, error) &&
                            map_files_load(name, NULL, map_use_in(setup->mode), OWN_MAPS_LAST,
                                           &options, &setup->map, &report, error));
}

/* The server checks the rest, against its own content. */
static bool read_room_game(struct room_game *game, const struct arguments *arguments,
                           struct error *error)
{
    struct setup setup = setup_default();
    setup.revision = arguments_integer(arguments, "rules", RULES_REVISION);
    game_flags_read_choices(&setup, arguments);
    int32_t seats;
    bool is_read = match_flags_count_seats(arguments, &seats, error) &&
                   seat_flags_read_table(&setup, arguments, seats, error) &&
                   read_map(&setup, arguments, error) && room_game_from_setup(game, &setup, error);
    setup_free(&setup);
    game->revision = arguments_integer(arguments, "rules", 0);
    game->has_seed = arguments_has(arguments, "seed");
    game->bot_count = arguments_integer(arguments, "bots", 0);
    if (game->is_coop) {
        game->commander[0] = '\0';
    }
    return is_read;
}

bool room_flags_read(struct room_request *request, bool *is_given,
                     const struct arguments *arguments, struct error *error)
{
    const char *name = arguments_text(arguments, "room", NULL);
    *is_given = has_any(arguments, &room_flags) || has_any(arguments, &game_flags);
    *request = (struct room_request){.choice = name != NULL                          ? ROOM_NAMED
                                               : arguments_has(arguments, "private") ? ROOM_PRIVATE
                                                                                     : ROOM_QUICK};
    if (name != NULL && !room_check_name(name, error)) {
        return error_set(error, "--room: %s", error->text);
    }
    text_copy(request->name, sizeof request->name, name != NULL ? name : "");
    return !*is_given ||
           (check_game_flags(arguments, error) && read_room_game(&request->game, arguments, error));
}
