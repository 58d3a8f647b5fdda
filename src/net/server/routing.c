/* Which room a caller enters: the one that they were in, the one that they name, or any. */
#include <string.h>

#include "base/text.h"
#include "net/server/rooms.h"
#include "net/server/state.h"

/* The caller's seat in a match that has started, by their account; or NONE. */
static int32_t seat_of_account(const struct room *room, const struct person *person)
{
    bool can_have = person->account[0] != '\0' && host_match(room->host) != NULL;
    for (int32_t seat = 0; can_have && seat < host_lobby(room->host)->seat_count; seat++) {
        if (strcmp(room->seated[seat].account, person->account) == 0) {
            return seat;
        }
    }
    return NONE;
}

static int32_t own_seat(const struct room *room, const struct person *person,
                        const struct hello *hello)
{
    if (hello->role == JOIN_AS_SPECTATE) {
        return NONE;
    }
    int32_t seat = host_seat_with_token(room->host, &hello->token);
    return seat != NONE ? seat : seat_of_account(room, person);
}

static bool are_games_equal(struct room_game a, struct room_game b)
{
    struct buffer first = {0};
    struct buffer second = {0};
    struct codec codec = codec_writer(&first);
    code_room_game(&codec, &a);
    codec = codec_writer(&second);
    code_room_game(&codec, &b);
    bool are_equal =
        first.length == second.length && memcmp(first.bytes, second.bytes, first.length) == 0;
    buffer_free(&first);
    buffer_free(&second);
    return are_equal;
}

/* A hello with no request before it asks for no room in particular. */
static bool is_asked_for(const struct room *room, const struct first_messages *greeting)
{
    const struct room_request *request = &greeting->request.room;
    if (request->choice == ROOM_QUICK) {
        return !greeting->has_request || (room->request.choice == ROOM_QUICK &&
                                          are_games_equal(room->request.game, request->game));
    }
    return request->choice != ROOM_PRIVATE && text_same(request->name, room->request.name);
}

/*
 * The room whose game the client holds; or else one in which the caller can still play, unless
 * they ask for another.
 */
static struct room *find_own_room(const struct server *server, const struct person *person,
                                  const struct first_messages *greeting)
{
    struct room *found = NULL;
    for (int32_t i = 0; i < server->room_count; i++) {
        struct room *room = server->rooms[i];
        if (host_serves(room->host, greeting->hello.match_id)) {
            return room;
        }
        int32_t seat = own_seat(room, person, &greeting->hello);
        if (seat != NONE && room_awaits_seat(room, seat) && is_asked_for(room, greeting)) {
            found = room;
        }
    }
    return found;
}

/* The oldest new lobby with a free seat; or for a spectator, the oldest match with people in it. */
static struct room *find_quick_room(const struct server *server,
                                    const struct first_messages *greeting)
{
    for (int32_t i = 0; i < server->room_count; i++) {
        struct room *room = server->rooms[i];
        struct room_listing listing;
        room_fill_listing(room, &listing);
        if (!room_is_listed(room) || listing.player_count == 0 ||
            !host_has_game_for(room->host, &greeting->hello)) {
            continue;
        }
        if (greeting->hello.role == JOIN_AS_SPECTATE
                ? listing.phase == PHASE_PLAYING
                : listing.is_quick && listing.phase == PHASE_LOBBY &&
                      !host_is_rematch(room->host) &&
                      listing.player_count + listing.bot_count < listing.seat_count &&
                      are_games_equal(room->request.game, greeting->request.room.game)) {
            return room;
        }
    }
    return NULL;
}

/* Its client may have kept the token of that seat, and tries it when it is not given one. */
static bool has_seat_named(const struct room *room, const char *name)
{
    const struct lobby *lobby = host_lobby(room->host);
    for (int32_t seat = 0; seat < lobby->seat_count; seat++) {
        if (room_awaits_seat(room, seat) && strcmp(lobby->seats[seat].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A room that all have left does not stand in the way of one who would make a new one. */
static struct room *find_named_room(const struct server *server,
                                    const struct first_messages *greeting)
{
    const struct room_request *request = &greeting->request.room;
    struct room *room = room_find(server, request->name);
    if (room == NULL || request->choice == ROOM_EXISTING || room->connection_count > 0 ||
        room->request.choice == ROOM_PRIVATE) {
        return room;
    }
    bool is_wanted = room_phase(room) == PHASE_LOBBY
                         ? are_games_equal(room->request.game, request->game)
                         : greeting->hello.role == JOIN_AS_SPECTATE ||
                               has_seat_named(room, greeting->hello.name);
    return is_wanted ? room : NULL;
}

static struct room *find_other_room(const struct server *server,
                                    const struct first_messages *greeting)
{
    enum room_choice choice = greeting->request.room.choice;
    if (choice == ROOM_PRIVATE) {
        return NULL;
    }
    if (choice != ROOM_QUICK) {
        return find_named_room(server, greeting);
    }
    return greeting->hello.match_id == 0 ? find_quick_room(server, greeting) : NULL;
}

/* Why a caller who has found no room is not to have a new one. */
static bool check_may_make(const struct first_messages *greeting, enum dismissal *cause,
                           struct error *error)
{
    const struct room_request *request = &greeting->request.room;
    *cause = DISMISSAL_UNAVAILABLE;
    if (greeting->hello.match_id != 0 || greeting->hello.role == JOIN_AS_RETURN) {
        *cause = DISMISSAL_OVER;
        return error_set(error, "that match is over, and its room has closed");
    }
    if (request->choice == ROOM_EXISTING) {
        return error_set(error, "no room has the name or code \"%s\"", request->name);
    }
    if (request->choice == ROOM_QUICK && greeting->hello.role == JOIN_AS_SPECTATE) {
        return error_set(error, "no match is being played now");
    }
    return request->choice != ROOM_NAMED || room_check_name(request->name, error);
}

static struct room *route_to_one_room(const struct server *server,
                                      const struct first_messages *greeting, struct error *error)
{
    struct room *room = server->rooms[0];
    if (!greeting->has_request || text_same(greeting->request.room.name, room->request.name)) {
        return room;
    }
    error_format(error,
                 "this is a host of one match, and no server of rooms; choose no room or game");
    return NULL;
}

struct room *route_to_room(struct server *server, const struct person *person,
                           struct first_messages *greeting, enum dismissal *cause,
                           struct error *error)
{
    if (server_has_one_room(server)) {
        *cause = DISMISSAL_UNAVAILABLE;
        return route_to_one_room(server, greeting, error);
    }
    struct room *room = find_own_room(server, person, greeting);

    /* Before the search, so that the answer says nothing to one who is guessing codes. */
    if (room == NULL && !allowance_take_entry(server, allowance_key(person))) {
        *cause = DISMISSAL_FULL;
        error_format(error, "this account or address has asked for too many rooms; try again soon");
        return NULL;
    }
    room = room != NULL ? room : find_other_room(server, greeting);
    if (room == NULL) {
        return check_may_make(greeting, cause, error)
                   ? room_make(server, &greeting->request.room, person, cause, error)
                   : NULL;
    }
    int32_t seat = own_seat(room, person, &greeting->hello);
    if (seat != NONE) {
        greeting->hello.token = host_token_of(room->host, seat);
    }
    return room;
}
