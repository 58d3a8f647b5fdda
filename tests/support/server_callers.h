/* The steps that the tests of a server's rooms have in common. */
#ifndef REDOUBT_TESTS_SERVER_CALLERS_H
#define REDOUBT_TESTS_SERVER_CALLERS_H

#include "base/text.h"
#include "support/harness.h"
#include "support/server_rig.h"

static inline struct room_request request_for(enum room_choice choice, const char *name, int bots)
{
    struct room_request request = {.choice = choice, .game = room_game_default()};
    request.game.bot_count = bots;
    text_copy(request.name, sizeof request.name, name);
    return request;
}

/* `member` is the first byte of a pass, or 0. The client is always ready. */
static inline struct rig_caller *enter(struct server_rig *rig, struct room_request request,
                                       const char *name, int member)
{
    return rig_join(rig, (struct client_options){.name = name,
                                                 .role = JOIN_AS_ANY,
                                                 .awaits_player = true,
                                                 .room = &request,
                                                 .pass = {{(uint8_t)member}}});
}

static inline const struct client_status *status_of(const struct rig_caller *caller)
{
    return client_status(caller->client);
}

static inline void expect_failure(const struct rig_caller *caller, const char *text)
{
    ck_assert_int_eq(status_of(caller)->connection, CONNECTION_FAILED);
    ck_assert_contains(client_failure(caller->client)->text, text);
}

static inline void expect_dismissal(const struct rig_caller *caller, const char *text)
{
    struct message message;
    ck_assert(!caller->is_connected && rig_find(caller, MESSAGE_DISMISS, &message));
    ck_assert_contains(message.dismiss.text, text);
}

static inline const char *last_chat(const struct rig_caller *caller)
{
    return chat_line_back(&status_of(caller)->chat, 0)->text;
}

static inline int list_rooms(struct server_rig *rig, struct room_listing *last)
{
    struct rig_caller *asker = rig_add_raw(rig, "192.0.2.1");
    message_write(&asker->out, &(struct message){MESSAGE_SERVICE, .service.service = SERVICE_LIST});
    rig_step(rig);
    ck_assert(!asker->is_connected);
    int count = 0;
    struct message message;
    for (size_t offset = 0; message_read(&asker->heard, &offset, &message) == READ_WHOLE &&
                            message.kind == MESSAGE_ROOM;
         count++) {
        *last = message.room;
    }
    return count;
}

static inline int tick_of(const struct server_rig *rig, int room)
{
    return host_match(server_room(rig->server, room)->host)->tick;
}

#endif
