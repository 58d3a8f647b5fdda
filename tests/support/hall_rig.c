#include "support/hall_rig.h"

#include "base/memory.h"
#include "base/text.h"
#include "support/require.h"

static void note_event(void *context, const struct hall_event *event)
{
    struct hall_rig *rig = context;
    rig->chat_count += event->kind == HALL_CHAT;
    int32_t number;
    if (event->kind == HALL_LEFT && text_to_i32(event->person->peer, &number)) {
        text_copy(rig->users[number].left_cause, DISMISSAL_BYTES, event->text);
    }
}

static void take_query(void *context, const struct hall_query *query)
{
    struct hall_rig *rig = context;
    rig->query = *query;
    rig->query_count++;
    if (!rig->holds_queries) {
        hall_answer(rig->hall, query, &rig->answer);
    }
}

void hall_rig_start_server(struct hall_rig *rig)
{
    rig->hall = hall_new(&(struct hall_options){rig->capacity, note_event, take_query, rig});
}

void hall_rig_stop_server(struct hall_rig *rig)
{
    hall_free(rig->hall);
    rig->hall = NULL;
    for (int32_t i = 0; i < rig->count; i++) {
        rig->users[i].is_connected = false;
        hall_client_lose_connection(rig->users[i].client, "closed", rig->now_ms);
    }
}

struct hall_rig *hall_rig_new(int32_t capacity)
{
    struct hall_rig *rig = memory_new(1, sizeof *rig);
    rig->now_ms = 1000;
    rig->capacity = capacity;
    MEMORY_NEW(rig->users, capacity);
    hall_rig_start_server(rig);
    return rig;
}

void hall_rig_free(struct hall_rig *rig)
{
    hall_free(rig->hall);
    for (int32_t i = 0; i < rig->count; i++) {
        hall_client_free(rig->users[i].client);
        hall_status_free(&rig->users[i].status);
        buffer_free(&rig->users[i].feed.recording);
    }
    buffer_free(&rig->answer);
    free(rig->users);
    free(rig);
}

struct hall_user *hall_rig_add(struct hall_rig *rig, enum person_kind kind, const char *name)
{
    REQUIRE(rig->count < rig->capacity, "the rig is full");
    struct hall_user *user = &rig->users[rig->count];
    struct person *person = &user->person;
    person->kind = kind;
    text_copy(person->name, sizeof person->name, name);
    text_copy(person->account, sizeof person->account, kind != PERSON_VISITOR ? name : "");
    text_format(person->peer, sizeof person->peer, "%d", rig->count++);
    user->client =
        hall_client_new(&(struct hall_client_options){.name = name, .max_retry_ms = 2000});
    return user;
}

struct hall_user *hall_rig_enter(struct hall_rig *rig, enum person_kind kind, const char *name)
{
    struct hall_user *user = hall_rig_add(rig, kind, name);
    for (int32_t steps = 0; hall_client_state(user->client) != HALL_OPEN; steps++) {
        REQUIRE(steps < 10, "%s is not let in", name);
        hall_rig_run_ms(rig, RIG_STEP_MS);
    }
    return user;
}

static int32_t number_of(const struct hall_rig *rig, const struct hall_user *user)
{
    return (int32_t)(user - rig->users);
}

static void hang_up(struct hall_rig *rig, struct hall_user *user)
{
    if (user->is_connected) {
        user->is_connected = false;
        hall_close_connection(rig->hall, number_of(rig, user), "closed");
    }
}

void hall_rig_cut(struct hall_rig *rig, struct hall_user *user)
{
    hang_up(rig, user);
    hall_client_lose_connection(user->client, "closed", rig->now_ms);
}

static void connect_user(struct hall_rig *rig, struct hall_user *user)
{
    struct buffer *out = hall_client_output(user->client);
    struct message greeting;
    size_t offset = 0;
    REQUIRE(message_read(out, &offset, &greeting) == READ_WHOLE &&
                greeting.kind == MESSAGE_SERVICE && greeting.service.service == SERVICE_HALL,
            "the client does not ask for the hall");
    buffer_consume(out, offset);
    if (rig->hall == NULL) {
        hall_client_lose_connection(user->client, "refused", rig->now_ms);
        return;
    }
    user->is_connected = true;
    hall_open_connection(rig->hall, number_of(rig, user), &user->person, rig->now_ms);
}

static size_t passed_bytes(const struct hall_user *user, const struct buffer *out)
{
    size_t limit = user->bytes_per_step;
    return limit > 0 && limit < out->length ? limit : out->length;
}

/* A client runs only when its deadline has come, or bytes have, so a wrong deadline shows. */
static void advance_client(struct hall_rig *rig, struct hall_user *user)
{
    enum hall_need need = hall_client_advance(user->client, rig->now_ms);
    if (need != HALL_NEEDS_NOTHING) {
        hang_up(rig, user);
    }
    if (need == HALL_NEEDS_CONNECTION) {
        connect_user(rig, user);
    }
}

static void pass_up(struct hall_rig *rig, struct hall_user *user)
{
    if (rig->now_ms >= hall_client_deadline_ms(user->client)) {
        advance_client(rig, user);
    }
    struct buffer *out = hall_client_output(user->client);
    size_t count = passed_bytes(user, out);
    if (user->is_connected && count > 0) {
        hall_receive(rig->hall, number_of(rig, user), out->bytes, count, rig->now_ms);
        buffer_consume(out, count);
        user->bytes_up += count;
    }
}

static void pass_down(struct hall_rig *rig, struct hall_user *user)
{
    struct buffer *out = hall_output(rig->hall, number_of(rig, user));
    if (out->length > user->most_unsent_bytes) {
        user->most_unsent_bytes = out->length;
    }
    size_t count = user->is_frozen ? 0 : passed_bytes(user, out);
    hall_client_receive(user->client, out->bytes, count, rig->now_ms);
    buffer_consume(out, count);
    user->bytes_down += count;
    if (hall_is_done_with(rig->hall, number_of(rig, user))) {
        hall_rig_cut(rig, user);
    } else if (count > 0) {
        advance_client(rig, user);
    }
}

void hall_rig_run_ms(struct hall_rig *rig, int32_t duration_ms)
{
    for (int64_t end_ms = rig->now_ms + duration_ms; rig->now_ms < end_ms;) {
        rig->now_ms += RIG_STEP_MS;
        for (int32_t i = 0; i < rig->count; i++) {
            if (!rig->users[i].is_frozen) {
                pass_up(rig, &rig->users[i]);
            }
        }
        if (rig->hall != NULL && rig->now_ms >= hall_deadline_ms(rig->hall)) {
            rig->wake_count++;
            hall_advance(rig->hall, rig->now_ms);
        }
        for (int32_t i = 0; i < rig->count; i++) {
            if (rig->users[i].is_connected) {
                pass_down(rig, &rig->users[i]);
            }
        }
    }
}

void hall_rig_tell_server(struct hall_rig *rig, const struct hall_user *user,
                          const struct hall_message *message)
{
    struct buffer bytes = {0};
    hall_message_write(&bytes, message);
    hall_receive(rig->hall, number_of(rig, user), bytes.bytes, bytes.length, rig->now_ms);
    buffer_free(&bytes);
}

void hall_rig_tell_client(const struct hall_rig *rig, const struct hall_user *user,
                          const struct hall_message *message)
{
    struct buffer bytes = {0};
    hall_message_write(&bytes, message);
    hall_client_receive(user->client, bytes.bytes, bytes.length, rig->now_ms);
    buffer_free(&bytes);
}

const struct hall_status *hall_user_status(struct hall_user *user)
{
    hall_client_copy_status(user->client, &user->status);
    return &user->status;
}

const struct feed *hall_user_feed(struct hall_user *user)
{
    hall_client_take_feed(user->client, &user->feed);
    return &user->feed;
}

const char *hall_user_notice(const struct hall_user *user, enum hall_notice_kind kind)
{
    static struct hall_notice notice;
    if (!hall_client_take_notice(user->client, &notice)) {
        return "";
    }
    REQUIRE(notice.kind == kind, "\"%s\" is of kind %d", notice.line.text, (int)notice.kind);
    return notice.line.text;
}

void hall_rig_grow_text(struct buffer *text, size_t length)
{
    while (text->length < length) {
        buffer_printf(text, "%255zu\n", text->length);
    }
    buffer_truncate(text, length);
}
