/*
 * Both ends of the hall. The input is a list of steps, each for one of three clients: a request of
 * its user, a broken link, or any bytes as a message to it or from it. Until such bytes come,
 * nobody may be dismissed, and a watcher may only have what was published.
 */
#include <string.h>

#include "base/text.h"
#include "fuzz/fuzz.h"
#include "support/hall_rig.h"
#include "support/require.h"

enum {
    USER_COUNT = 3,
    MAX_STEPS = 64,
    BYTES_A_UNIT = 256,
};

enum step {
    STEP_TO_SERVER,
    STEP_TO_CLIENT,
    STEP_LOOK,
    STEP_SAY,
    STEP_QUERY,
    STEP_PUBLISH,
    STEP_STOP,
    STEP_WATCH,
    STEP_CUT,
    STEP_SLOW,
    STEP_COUNT,
};

static const char *const names[USER_COUNT + 1] = {"a", "b", "c", NULL};

static void make_request(struct hall_rig *rig, struct hall_user *user, enum step step,
                         uint8_t value, const struct buffer *text)
{
    struct hall_client *client = user->client;
    if (step == STEP_LOOK) {
        hall_client_look(client, value & 1);
    } else if (step == STEP_SAY) {
        hall_client_say(client, value & 1, "hello");
    } else if (step == STEP_QUERY) {
        hall_client_query(client, text->bytes, value);
    } else if (step == STEP_PUBLISH) {
        hall_client_publish(client, (struct feed_position){value & 1, value, 100}, text->bytes,
                            (size_t)value * BYTES_A_UNIT);
    } else if (step == STEP_STOP) {
        (value & 1 ? hall_client_refuse_watchers : hall_client_stop_publishing)(client);
    } else if (step == STEP_WATCH) {
        hall_client_watch(client, names[value % COUNT_OF(names)]);
    } else if (step == STEP_CUT) {
        hall_rig_cut(rig, user);
    } else {
        user->bytes_per_step = (size_t)value * 16;
    }
}

static void inject(struct hall_rig *rig, int32_t number, enum step step, const uint8_t *bytes,
                   uint8_t count)
{
    uint8_t framed[2 + UINT8_MAX] = {0, count};
    memcpy(framed + 2, bytes, count);
    if (step == STEP_TO_SERVER) {
        hall_receive(rig->hall, number, framed, 2 + (size_t)count, rig->now_ms);
    } else {
        hall_client_receive(rig->users[number].client, framed, 2 + (size_t)count, rig->now_ms);
    }
}

static void check(struct hall_user *user, bool is_honest, const struct buffer *text)
{
    const struct hall_status *status = hall_user_status(user);
    const struct feed *feed = hall_user_feed(user);
    REQUIRE(user->most_unsent_bytes < 40000, "the output is not bounded");
    REQUIRE(text_is_safe(status->name) && text_is_safe(status->cause), "unsafe text");
    for (int32_t i = 0; i < status->person_count; i++) {
        REQUIRE(text_is_safe(status->people[i].activity), "an unsafe activity");
    }
    if (is_honest) {
        REQUIRE(user->left_cause[0] == '\0' || strcmp(user->left_cause, "closed") == 0,
                "dismissed for %s", user->left_cause);
        REQUIRE(strstr(status->cause, "sense") == NULL, "the server broke the rules");
        REQUIRE((size_t)feed->position.tick * BYTES_A_UNIT <= feed->recording.length &&
                    memcmp(buffer_text(&feed->recording), text->bytes, feed->recording.length) == 0,
                "the feed is not what was published");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static struct buffer text;
    hall_rig_grow_text(&text, (size_t)UINT8_MAX * BYTES_A_UNIT);
    struct hall_rig *rig = hall_rig_new(USER_COUNT);
    hall_rig_grow_text(&rig->answer, 5000);
    for (int32_t i = 0; i < USER_COUNT; i++) {
        hall_rig_add(rig, (enum person_kind)i, names[i]);
    }
    hall_rig_run_ms(rig, RIG_STEP_MS);
    bool is_honest = true;
    size_t at = 0;
    for (int32_t i = 0; i < MAX_STEPS && at + 2 <= length; i++) {
        int32_t number = bytes[at] / STEP_COUNT % USER_COUNT;
        enum step step = (enum step)(bytes[at] % STEP_COUNT);
        uint8_t value = bytes[at + 1];
        at += 2;
        if (step > STEP_TO_CLIENT) {
            make_request(rig, &rig->users[number], step, value, &text);
        } else if (value <= length - at) {
            inject(rig, number, step, bytes + at, value);
            at += value;
            is_honest = false;
        }
        hall_rig_run_ms(rig, RIG_STEP_MS);
        check(&rig->users[number], is_honest, &text);
    }
    hall_rig_run_ms(rig, 4 * RIG_STEP_MS);
    for (int32_t i = 0; i < USER_COUNT; i++) {
        check(&rig->users[i], is_honest, &text);
    }
    hall_rig_free(rig);
    return 0;
}
