/* Who is on and where, from the hall's own peers and the occupants of the rooms. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/utf8.h"
#include "net/hall/state.h"

enum {
    LOW_SUFFIX_LIMIT = 10,
    SUFFIX_BYTES = 16,
};

/* The hall's copy of a `struct room_occupant`. */
struct occupant {
    enum person_kind kind;
    char account[SUMMARY_NAME_BYTES];
    char name[ROSTER_NAME_BYTES];
    int32_t room;
    bool has_seat;
    bool is_away;
};

/*
 * The name to try at each attempt: as it is, then with 2 to 9 after it, and then with numbers from
 * `own`, which differs among callers, so that a thousand of one name need no long search.
 */
static void vary_name(char name[ROSTER_NAME_BYTES], const char *wanted, int32_t attempt,
                      int32_t own)
{
    char suffix[SUFFIX_BYTES] = "";
    if (attempt > 1) {
        text_format(suffix, sizeof suffix, " %d",
                    attempt < LOW_SUFFIX_LIMIT ? attempt : attempt + own);
    }
    wanted = wanted[0] != '\0' ? wanted : "Visitor";
    size_t kept_bytes = utf8_span(wanted, MAX_NAME_CHARACTERS - (int32_t)strlen(suffix));
    text_format(name, ROSTER_NAME_BYTES, "%.*s%s", (int)kept_bytes, wanted, suffix);
}

static void take_free_name(struct hall *hall, struct hall_peer *peer)
{
    char wanted[ROSTER_NAME_BYTES];
    text_sanitize(wanted, sizeof wanted, peer->person.name);
    int32_t attempt = 1;
    do {
        vary_name(peer->person.name, wanted, attempt++, peer->connection);
    } while (name_index_find(&hall->names, peer->person.name) != NONE);
    name_index_add(&hall->names, peer->person.name, peer->connection);
    peer->game.news++;
}

void hall_lists_name(struct hall *hall, struct hall_peer *peer)
{
    name_index_remove(&hall->names, peer->connection);
    struct hall_peer *holder =
        hall_active_peer(hall, name_index_find(&hall->names, peer->person.name));
    bool must_give_way = holder != NULL && holder->person.kind == PERSON_VISITOR &&
                         peer->person.kind != PERSON_VISITOR;
    if (must_give_way) {
        name_index_remove(&hall->names, holder->connection);
    }
    take_free_name(hall, peer);
    if (must_give_way) {
        take_free_name(hall, holder);
    }
    hall->has_changed = true;
}

/* Padding that differs is taken for a change, which costs only a round. */
static bool is_same_array(const void *a, int32_t a_count, const void *b, int32_t b_count,
                          size_t item_bytes)
{
    return a_count == b_count && (a_count == 0 || memcmp(a, b, (size_t)a_count * item_bytes) == 0);
}

void hall_lists_set_rooms(struct hall *hall, const struct room_listing rooms[], int32_t room_count,
                          const struct room_occupant occupants[], int32_t occupant_count)
{
    struct occupant *copies = memory_new((size_t)occupant_count, sizeof *copies);
    for (int32_t i = 0; i < occupant_count; i++) {
        struct occupant *copy = &copies[i];
        copy->kind = occupants[i].person->kind;
        text_copy(copy->account, sizeof copy->account, occupants[i].person->account);
        text_sanitize(copy->name, sizeof copy->name, occupants[i].person->name);
        copy->room = occupants[i].room;
        copy->has_seat = occupants[i].has_seat;
        copy->is_away = occupants[i].is_away;
    }
    if (is_same_array(rooms, room_count, hall->rooms, hall->room_count, sizeof *rooms) &&
        is_same_array(copies, occupant_count, hall->occupants, hall->occupant_count,
                      sizeof *copies)) {
        free(copies);
        return;
    }
    free(hall->rooms);
    free(hall->occupants);
    hall->rooms = memory_duplicate(rooms, (size_t)room_count, sizeof *rooms);
    hall->room_count = room_count;
    hall->occupants = copies;
    hall->occupant_count = occupant_count;
    hall->has_changed = true;
}

/* The peer who is the same person: by account, or for a visitor by name. */
static struct hall_peer *peer_of(const struct hall *hall, const struct occupant *occupant)
{
    if (occupant->kind != PERSON_VISITOR) {
        return hall_active_peer(hall, name_index_find(&hall->accounts, occupant->account));
    }
    struct hall_peer *peer = hall_active_peer(hall, name_index_find(&hall->names, occupant->name));
    return peer != NULL && peer->person.kind == PERSON_VISITOR ? peer : NULL;
}

/* Of two seats, the one in a running match matters more. */
static bool is_better_seat(const struct hall *hall, const struct occupant *occupant,
                           const struct occupant *other)
{
    const struct room_listing *room = &hall->rooms[occupant->room];

    /* Anyone can take a visitor's name, and must not learn a room's code by it. */
    bool may_know = !room->is_private || occupant->kind != PERSON_VISITOR;
    return occupant->has_seat && may_know && (other == NULL || room->phase == PHASE_PLAYING);
}

static void match_occupants(struct hall *hall)
{
    HALL_FOR_EACH_PEER (peer, hall) {
        peer->presence = peer->seat = NULL;
    }
    for (int32_t i = 0; i < hall->occupant_count; i++) {
        const struct occupant *occupant = &hall->occupants[i];
        struct hall_peer *peer = peer_of(hall, occupant);
        if (peer != NULL && !occupant->is_away && peer->presence == NULL) {
            peer->presence = occupant;
        }
        if (peer != NULL && is_better_seat(hall, occupant, peer->seat)) {
            peer->seat = occupant;
        }
    }
}

static void describe_occupant(const struct hall *hall, const struct occupant *occupant,
                              struct hall_person *row)
{
    static const char *const doings[PHASE_COUNT] = {
        [PHASE_LOBBY] = "waiting in", [PHASE_PLAYING] = "playing in", [PHASE_FINISHED] = "in"};
    const struct room_listing *room = &hall->rooms[occupant->room];
    char wave[ACTIVITY_BYTES] = "";
    if (room->phase == PHASE_PLAYING && room->wave > 0) {
        text_format(wave, sizeof wave, ", wave %d", room->wave);
    }
    row->where = occupant->has_seat ? WHERE_SEATED : WHERE_SPECTATING;
    text_copy(row->room, sizeof row->room, room->is_private ? "" : room->name);
    text_format(row->activity, sizeof row->activity, "%s %s%s",
                occupant->has_seat ? doings[room->phase] : "watching in",
                room->is_private ? "a private room" : room->name, wave);
}

static void describe_peer(const struct hall *hall, const struct hall_peer *peer,
                          struct hall_person *row)
{
    *row = (struct hall_person){.kind = peer->person.kind,
                                .can_be_watched = peer->game.is_offered,
                                .watcher_count = peer->game.watcher_count};
    text_copy(row->name, sizeof row->name, peer->person.name);
    if (peer->presence != NULL) {
        describe_occupant(hall, peer->presence, row);
    } else if (peer->watch.player != NULL) {
        row->where = WHERE_WATCHING;
        text_format(row->activity, sizeof row->activity, "watching %s",
                    peer->watch.player->person.name);
    } else {
        row->where = peer->is_looking && !peer->game.is_offered ? WHERE_HALL : WHERE_AWAY;
        text_copy(row->activity, sizeof row->activity,
                  peer->activity[0] != '\0'  ? peer->activity
                  : peer->game.is_offered    ? "playing"
                  : row->where == WHERE_HALL ? "in the hall"
                                             : "in the menus");
    }
}

static void update_self(const struct hall *hall, struct hall_peer *peer)
{
    struct hall_message message = {.kind = HALL_MESSAGE_SELF};
    struct hall_self *self = &message.self;
    text_copy(self->name, sizeof self->name, peer->person.name);
    self->kind = peer->person.kind;
    self->is_muted = peer->muted_until_ms > hall->now_ms;
    self->watcher_count = peer->game.watcher_count;
    if (peer->seat != NULL) {
        self->has_match = true;
        self->is_in_match = !peer->seat->is_away;
        self->match = hall->rooms[peer->seat->room];
    }
    peer->owes_self |= hall_message_keep(&peer->self, &message);
}

/* Lists someone who is in a room, unless they are listed already. */
static void put_occupant(struct hall *hall, const struct occupant *occupant)
{
    const struct hall_peer *peer = peer_of(hall, occupant);
    bool is_listed = occupant->kind == PERSON_VISITOR
                         ? peer != NULL && peer->presence == occupant
                         : peer != NULL || shared_list_was_put(&hall->people_list, occupant->name);
    if (occupant->is_away || is_listed) {
        return;
    }
    struct hall_message message = {.row.person.kind = occupant->kind};
    struct hall_person *row = &message.row.person;
    int32_t attempt = 1;
    do {
        vary_name(row->name, occupant->name, attempt++, (int32_t)(occupant - hall->occupants));
    } while (shared_list_was_put(&hall->people_list, row->name));
    describe_occupant(hall, occupant, row);
    shared_list_put(&hall->people_list, row->name, &message);
}

void hall_lists_update(struct hall *hall)
{
    if (!hall->has_changed) {
        return;
    }
    hall->has_changed = false;
    match_occupants(hall);
    struct hall_message message = {0};
    HALL_FOR_EACH_PEER (peer, hall) {
        describe_peer(hall, peer, &message.row.person);
        shared_list_put(&hall->people_list, peer->person.name, &message);
        update_self(hall, peer);
        peer->game.news += peer->game.told_watcher_count != peer->game.watcher_count;
        peer->game.told_watcher_count = peer->game.watcher_count;
    }
    for (int32_t i = 0; i < hall->occupant_count; i++) {
        put_occupant(hall, &hall->occupants[i]);
    }
    for (int32_t i = 0; i < hall->room_count; i++) {
        if (!hall->rooms[i].is_private) {
            message.row.room = hall->rooms[i];
            shared_list_put(&hall->room_list, hall->rooms[i].name, &message);
        }
    }
    shared_list_commit(&hall->people_list);
    shared_list_commit(&hall->room_list);
}

const char *hall_lists_activity(struct hall *hall, const struct hall_peer *peer)
{
    hall->has_backlog |= hall->has_changed; /* the round is still needed, for its allowances */
    hall_lists_update(hall);
    describe_peer(hall, peer, &hall->described);
    return hall->described.activity;
}

void hall_lists_send(const struct hall *hall, struct hall_peer *peer)
{
    struct channel *channel = &peer->channel;
    int32_t *allowance_bytes = &peer->list_allowance_bytes;
    if (!peer->is_looking || *allowance_bytes <= 0) {
        return;
    }
    if (shared_list_send(&hall->room_list, &peer->rooms_cursor, channel, allowance_bytes) &&
        shared_list_send(&hall->people_list, &peer->people_cursor, channel, allowance_bytes) &&
        peer->owes_listed && channel->out.length < CHANNEL_WINDOW_BYTES + MAX_MESSAGE_BYTES) {
        channel_send(channel, &(struct hall_message){.kind = HALL_MESSAGE_LISTED});
        peer->owes_listed = false;
    }
}
