/* What the user of a hall client asks for. Each is as its namesake in runtime/hall_link.h. */
#ifndef REDOUBT_NET_HALL_REQUESTS_H
#define REDOUBT_NET_HALL_REQUESTS_H

#include "model/server/hall.h"

struct hall_client;

bool hall_client_take_notice(struct hall_client *client, struct hall_notice *notice);
void hall_client_look(struct hall_client *client, bool is_looking);
void hall_client_set_activity(struct hall_client *client, const char *text);
void hall_client_say(struct hall_client *client, bool is_in_game, const char *text);
void hall_client_query(struct hall_client *client, const void *bytes, size_t count);
enum query_state hall_client_take_answer(struct hall_client *client, struct buffer *answer,
                                         int32_t *received_pct);

void hall_client_publish(struct hall_client *client, struct feed_position position,
                         const char *recording, size_t length);
void hall_client_stop_publishing(struct hall_client *client);
void hall_client_refuse_watchers(struct hall_client *client);
void hall_client_watch(struct hall_client *client, const char *name);
void hall_client_take_feed(struct hall_client *client, struct feed *feed);

#endif
