#include "net/server/rooms.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "net/server/state.h"

/* With no vowel, so that no code is a word, and none of the characters that look like another. */
static const char code_characters[] = "BCDFGHJKMNPQRSTVWXZ34679";

void server_report(const struct server *server, enum server_event_kind kind,
                   const struct room *room, const struct person *person, const char *text)
{
    struct server_event event = {.kind = kind};
    if (room != NULL) {
        text_copy(event.room, sizeof event.room, room->request.name);
    }
    if (person != NULL) {
        event.person = *person;
    }
    text_copy(event.text, sizeof event.text, text);
    server->options.report(server->options.context, &event);
}

int32_t server_room_count(const struct server *server)
{
    return server->room_count;
}

struct room *server_room(const struct server *server, int32_t index)
{
    return server->rooms[index];
}

struct room *room_find(const struct server *server, const char *name)
{
    for (int32_t i = 0; i < server->room_count; i++) {
        struct room *room = server->rooms[i];
        if (!room->has_lost_name && !room->is_closing && text_same(room->request.name, name)) {
            return room;
        }
    }
    return NULL;
}

static struct room *new_room(const struct room_request *request, int64_t now_ms)
{
    struct room *room = memory_new(1, sizeof *room);
    room->request = *request;
    room->emptied_ms = now_ms;
    for (int32_t number = 0; number < HOST_MAX_CONNECTIONS; number++) {
        room->connections[number] = NONE;
    }
    return room;
}

static void insert_room(struct server *server, struct room *room)
{
    struct room *namesake = room_find(server, room->request.name);
    if (namesake != NULL) {
        namesake->has_lost_name = true;
    }
    server->rooms = memory_reserve(server->rooms, &server->room_capacity, server->room_count + 1,
                                   sizeof(struct room *));
    server->rooms[server->room_count++] = room;
}

struct room *server_add_room(struct server *server, const struct room_request *request,
                             int64_t now_ms)
{
    struct room *room = new_room(request, now_ms);
    insert_room(server, room);
    return room;
}

void server_remove_room(struct server *server, struct room *room)
{
    for (int32_t number = 0; number < HOST_MAX_CONNECTIONS; number++) {
        if (room->connections[number] != NONE) {
            struct server_caller *caller = &server->callers[room->connections[number]];
            const struct buffer *unsent = host_output(room->host, number);
            buffer_append(&caller->out, unsent->bytes, unsent->length);
            caller->state = CALLER_DISMISSED;
            caller->room = NULL;
        }
    }
    int32_t kept_count = 0;
    for (int32_t i = 0; i < server->room_count; i++) {
        if (server->rooms[i] != room) {
            server->rooms[kept_count++] = server->rooms[i];
        }
    }
    server->room_count = kept_count;
    free(room);
}

void room_close(struct room *room)
{
    room->is_closing = true;
    host_stop(room->host);
}

/* An empty lobby is a smaller loss than a match that its players may return to. */
static bool closes_before(const struct room *room, const struct room *other)
{
    bool is_lobby = room_phase(room) == PHASE_LOBBY;
    return other == NULL ||
           (is_lobby != (room_phase(other) == PHASE_LOBBY) ? is_lobby
                                                           : room->emptied_ms < other->emptied_ms);
}

/* Those who have just left a match may be calling again, as all are after a restart. */
static bool can_give_way(const struct server *server, const struct room *room)
{
    return room->connection_count == 0 &&
           (room_phase(room) != PHASE_PLAYING ||
            server->now_ms - room->emptied_ms >= HOST_RESUME_LIMIT_MS);
}

/*
 * Whether a maker, or with NULL the server, may have one more room. If an empty one must close for
 * that, `*closing` gets it, unless it has one already.
 */
static bool find_way(const struct server *server, const char *maker, int32_t limit,
                     struct room **closing)
{
    int32_t count = 0;
    struct room *empty = NULL;
    for (int32_t i = 0; i < server->room_count; i++) {
        struct room *room = server->rooms[i];
        if (!room->is_closing && (maker == NULL || strcmp(room->maker, maker) == 0)) {
            count++;
            empty = can_give_way(server, room) && closes_before(room, empty) ? room : empty;
        }
    }
    if (count >= limit && *closing == NULL) {
        *closing = empty;
    }
    return count < limit || *closing != NULL;
}

static void choose_name(struct server *server, struct room_request *request)
{
    do {
        if (request->choice == ROOM_QUICK) {
            server->last_quick_number = server->last_quick_number % (10 * MAX_ROOMS) + 1;
            text_format(request->name, ROOM_NAME_BYTES, "quick-%d", server->last_quick_number);
            continue;
        }
        uint64_t secret;
        server->options.fill_secret(&secret, sizeof secret);
        for (int32_t i = 0; i < ROOM_CODE_CHARACTERS; i++) {
            request->name[i] = code_characters[secret % strlen(code_characters)];
            secret /= strlen(code_characters);
        }
        request->name[ROOM_CODE_CHARACTERS] = '\0';
    } while (room_find(server, request->name) != NULL);
}

struct room *room_make(struct server *server, const struct room_request *request,
                       const struct person *maker, enum dismissal *cause, struct error *error)
{
    const char *key = allowance_key(maker);
    struct room *closing = NULL;
    *cause = DISMISSAL_FULL;
    if (server->is_draining) {
        error_format(error, "the server is about to restart, and starts no new match");
        return NULL;
    }
    if (key[0] != '\0' && !find_way(server, key, SERVER_ROOMS_A_MAKER, &closing)) {
        error_format(error, "one account or address may have %d rooms open", SERVER_ROOMS_A_MAKER);
        return NULL;
    }
    if (!find_way(server, NULL, server->options.room_limit, &closing)) {
        error_format(error, "the server is full: it takes %d rooms", server->options.room_limit);
        return NULL;
    }
    struct room_request named = *request;
    if (named.choice != ROOM_NAMED) {
        choose_name(server, &named);
    }
    struct room *room = new_room(&named, server->now_ms);
    text_copy(room->maker, sizeof room->maker, key);
    if (!server->options.open_room(server->options.context, room, error)) {
        *cause = DISMISSAL_UNAVAILABLE;
        free(room);
        return NULL;
    }
    if (closing != NULL) {
        room_close(closing);
    }
    insert_room(server, room);
    struct room_listing listing;
    char game[ROOM_KIND_BYTES];
    room_fill_listing(room, &listing);
    room_describe(&listing, game);
    server_report(server, SERVER_OPENED, room, maker, game);
    return room;
}

bool room_add_caller(struct server *server, struct room *room, struct server_caller *caller)
{
    int32_t number = 0;
    while (room->connections[number] != NONE) {
        if (++number == HOST_MAX_CONNECTIONS) {
            return false;
        }
    }
    if (room->connection_count++ == 0 && !server_has_one_room(server)) {
        /* Whole updates, so that all rooms go on ticking together. */
        int64_t empty_ms = server->now_ms - room->emptied_ms;
        room->stood_ms += empty_ms - empty_ms % host_update_ms(server->options.speed_pct);
    }
    room->connections[number] = caller_connection(server, caller);
    caller->state = CALLER_IN_ROOM;
    caller->room = room;
    caller->number = number;
    host_open_connection(room->host, number, room_now_ms(server, room));
    return true;
}

void room_remove_caller(struct server *server, struct server_caller *caller, const char *cause)
{
    struct room *room = caller->room;
    host_close_connection(room->host, caller->number, cause);
    room->connections[caller->number] = NONE;
    if (--room->connection_count == 0) {
        room->emptied_ms = server->now_ms;
    }
}

bool room_awaits_seat(const struct room *room, int32_t seat)
{
    enum controller controller = host_lobby(room->host)->seats[seat].controller;
    const struct match *match = host_match(room->host);
    return (controller == CONTROLLER_PLAYER || controller == CONTROLLER_STAND_IN) &&
           room_phase(room) != PHASE_FINISHED &&
           (match == NULL || match_board(match, seat)->state.outcome == OUTCOME_PLAYING);
}

/* A match in which only bots still stand is not kept at all. */
static int32_t empty_limit_ms(const struct room *room)
{
    if (room_phase(room) == PHASE_LOBBY) {
        return SERVER_EMPTY_LOBBY_LIMIT_MS;
    }
    for (int32_t seat = 0; seat < host_lobby(room->host)->seat_count; seat++) {
        if (room_awaits_seat(room, seat)) {
            return SERVER_EMPTY_MATCH_LIMIT_MS;
        }
    }
    return 0;
}

static void note_seated(const struct server *server, struct room *room)
{
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        int32_t number = host_connection_in(room->host, seat);
        room->seated[seat] =
            number != NONE ? server->callers[room->connections[number]].person : (struct person){0};
    }
}

/* False if its maker has used up their time, so that its clock stands still for this update. */
static bool advance_room(struct server *server, struct room *room)
{
    if (room->connection_count == 0 && !server_has_one_room(server)) {
        if (!room->is_closing && !server->is_stopped &&
            server->now_ms - room->emptied_ms >= empty_limit_ms(room)) {
            room_close(room);
        }
        return true;
    }
    if (!allowance_has_time(server, room->maker)) {
        room->stood_ms += host_update_ms(server->options.speed_pct);
        return false;
    }
    bool had_match = host_match(room->host) != NULL;
    int64_t started_ns = allowance_start_work(server, room->maker);
    host_advance(room->host, room_now_ms(server, room));
    allowance_end_work(server, room->maker, started_ns);
    if (!had_match && host_match(room->host) != NULL) {
        note_seated(server, room);
    }
    return true;
}

/* Round robin: the first room that is left out is the first of the next update. */
void rooms_advance(struct server *server)
{
    int32_t first = server->first_room;
    bool has_left_out = false;
    for (int32_t i = 0; i < server->room_count; i++) {
        int32_t index = (first + i) % server->room_count;
        if (!advance_room(server, server->rooms[index]) && !has_left_out) {
            has_left_out = true;
            server->first_room = index;
        }
    }
}

void room_fill_listing(const struct room *room, struct room_listing *listing)
{
    const struct lobby *lobby = host_lobby(room->host);
    const struct setup *setup = host_setup(room->host);
    const struct match *match = host_match(room->host);
    *listing = (struct room_listing){
        .is_private = room->request.choice == ROOM_PRIVATE,
        .is_quick = room->request.choice == ROOM_QUICK,
        .phase = lobby->phase,
        .mode = setup->mode,
        .difficulty = setup->difficulty,
        .team_count = seats_have_teams(&setup->seats) ? setup->seats.team_count : 0,
        .is_coop = seats_are_coop(&setup->seats),
        .seat_count = lobby->seat_count,
        .spectator_count = lobby->spectator_count,
    };
    text_copy(listing->name, sizeof listing->name, room->request.name);
    for (int32_t seat = 0; seat < lobby->seat_count; seat++) {
        listing->player_count += host_connection_in(room->host, seat) != NONE;
        listing->bot_count += lobby->seats[seat].controller == CONTROLLER_BOT;
        if (match != NULL) {
            listing->wave = int_max(listing->wave, match_board(match, seat)->state.waves.number);
        }
    }
}

bool room_is_listed(const struct room *room)
{
    return room->request.choice != ROOM_PRIVATE && !room->has_lost_name && !room->is_closing &&
           (room->connection_count > 0 || room_phase(room) == PHASE_PLAYING);
}

struct occupant_list {
    struct room_occupant *items;
    int32_t count;
    int32_t capacity;
};

static void add_occupant(struct occupant_list *occupants, struct room_occupant occupant)
{
    MEMORY_RESERVE(occupants->items, occupants->capacity, occupants->count + 1);
    occupants->items[occupants->count++] = occupant;
}

static void add_occupants(const struct server *server, const struct room *room, int32_t index,
                          struct occupant_list *occupants)
{
    for (int32_t number = 0, found = 0; found < room->connection_count; number++) {
        if (room->connections[number] != NONE) {
            found++;
            add_occupant(occupants, (struct room_occupant){
                                        &server->callers[room->connections[number]].person, index,
                                        .has_seat = host_seat_of(room->host, number) != NONE});
        }
    }
    for (int32_t seat = 0; seat < host_lobby(room->host)->seat_count; seat++) {
        if (room_awaits_seat(room, seat) && host_connection_in(room->host, seat) == NONE) {
            add_occupant(occupants, (struct room_occupant){&room->seated[seat], index,
                                                           .has_seat = true, .is_away = true});
        }
    }
}

/* To the hall, a room that is not listed is private, so that only its players hear of it. */
void rooms_tell_hall(struct server *server)
{
    struct room_listing *listings = memory_new((size_t)server->room_count, sizeof *listings);
    int32_t count = 0;
    struct occupant_list occupants = {0};
    for (int32_t i = 0; i < server->room_count && count < MAX_ROOMS; i++) {
        const struct room *room = server->rooms[i];
        if (!room->is_closing) {
            room_fill_listing(room, &listings[count]);
            listings[count].is_private = !room_is_listed(room);
            add_occupants(server, room, count++, &occupants);
        }
    }
    hall_set_rooms(server->hall, listings, count, occupants.items, occupants.count);
    free(occupants.items);
    free(listings);
}
