#include "net/message.h"

#include <string.h>

#include "base/codec.h"
#include "base/text.h"
#include "core/game.h"
#include "core/snapshot/snapshot.h"

enum {
    MAGIC_BYTES = 4,
    MAX_COUNTDOWN_SECONDS = 3600,
};

static const char magic[MAGIC_BYTES] = {'R', 'D', 'B', 'T'};

static void code_seat_or_none(struct codec *codec, int32_t *seat, int32_t seat_count)
{
    codec_i32(codec, seat, NONE, seat_count - 1);
}

static void code_hello(struct codec *codec, struct hello *hello)
{
    char found[MAGIC_BYTES];
    memcpy(found, magic, sizeof found);
    codec_bytes(codec, found, sizeof found);
    codec_require(codec, memcmp(found, magic, sizeof found) == 0);
    codec_i32(codec, &hello->protocol, 0, INT32_MAX);
    codec_i32(codec, &hello->rules, 0, INT32_MAX);
    code_shown_text(codec, hello->version, sizeof hello->version);
    if (codec_is_reading(codec) && hello->protocol != PROTOCOL_VERSION) {
        codec->left_bytes = 0;
        return;
    }
    CODEC_FIELD(codec, enum join_role, hello->role, 0, JOIN_AS_COUNT - 1);
    code_shown_text(codec, hello->name, sizeof hello->name);
    codec_text(codec, hello->password, sizeof hello->password);
    codec_bytes(codec, hello->token.bytes, TOKEN_BYTES);
    codec_u64(codec, &hello->match_id);
}

static void code_argument(struct codec *codec, const struct command_field *field,
                          struct command *command)
{
    void *place = (char *)command + field->offset;
    switch (field->value) {
    case VALUE_ARRIVAL:
        CODEC_FIELD(codec, enum arrival, command->arrival, 0, ARRIVAL_COUNT - 1);
        break;
    case VALUE_ID:
        code_shown_text(codec, place, ID_BYTES);
        break;
    case VALUE_POINT:
        codec_i32(codec, &((struct point *)place)->x, INT32_MIN, INT32_MAX);
        codec_i32(codec, &((struct point *)place)->y, INT32_MIN, INT32_MAX);
        break;
    case VALUE_NUMBER:
        codec_i32(codec, place, field->omits_zero ? int_min(field->low, 0) : field->low,
                  field->high);
        break;
    }
}

/* Without its seat, which is that of the connection unless the message says otherwise. */
static void code_command(struct codec *codec, struct command *command)
{
    CODEC_FIELD(codec, enum command_kind, command->kind, 0, COMMAND_KIND_COUNT - 1);
    code_argument(codec, &command_fields[ARG_WHAT], command);
    code_argument(codec, &command_fields[ARG_AT], command);
    codec_i32(codec, &command->turn, INT32_MIN, INT32_MAX);
    for (int32_t key = 0; key < COMMAND_KEY_COUNT; key++) {
        if (command_types[command->kind].wire >> key & 1) {
            code_argument(codec, &command_fields[key], command);
        }
    }
}

static void code_lobby(struct codec *codec, struct lobby *lobby)
{
    CODEC_FIELD(codec, enum phase, lobby->phase, 0, PHASE_COUNT - 1);
    codec_i32(codec, &lobby->seat_count, 2, MAX_SEATS);
    code_seat_or_none(codec, &lobby->leader, lobby->seat_count);
    codec_i32(codec, &lobby->spectator_count, 0, MAX_SPECTATORS);
    for (int32_t i = 0; i < lobby->seat_count; i++) {
        struct lobby_seat *seat = &lobby->seats[i];
        CODEC_FIELD(codec, enum controller, seat->controller, 0, CONTROLLER_COUNT - 1);
        codec_bool(codec, &seat->ready);
        code_shown_text(codec, seat->name, sizeof seat->name);
    }
}

static void code_scores(struct codec *codec, struct scoreboard *scores)
{
    codec_i32(codec, &scores->seat_count, 2, MAX_SEATS);
    for (int32_t i = 0; i < scores->seat_count; i++) {
        struct seat_score *score = &scores->seats[i];
        codec_i32(codec, &score->lives, 0, INT32_MAX);
        codec_i32(codec, &score->enemies, 0, MAX_LIVE_ENEMIES);
        codec_i32(codec, &score->towers, 0, INT32_MAX);
        codec_i32(codec, &score->route_steps, 0, INT32_MAX);
        codec_i32(codec, &score->kills, 0, INT32_MAX);
        codec_i32(codec, &score->place, 0, scores->seat_count);
        codec_i32(codec, &score->fell_tick, 0, MAX_GAME_TICKS);
    }
    code_seat_or_none(codec, &scores->target, scores->seat_count);
    code_seat_or_none(codec, &scores->attacker, scores->seat_count);

    int32_t held_count = MAX_SENDS;
    while (held_count > 0 && scores->held_sends[held_count - 1] == 0) {
        held_count--;
    }
    codec_count(codec, &held_count, MAX_SENDS);
    for (int32_t send = 0; send < held_count; send++) {
        codec_i32(codec, &scores->held_sends[send], 0, INT32_MAX);
    }
}

static void code_area(struct codec *codec, struct area *area)
{
    codec_i32(codec, &area->x, 0, MAX_BOARD_SIDE - 1);
    codec_i32(codec, &area->y, 0, MAX_BOARD_SIDE - 1);
    codec_i32(codec, &area->width, 1, MAX_BOARD_SIDE);
    codec_i32(codec, &area->height, 1, MAX_BOARD_SIDE);
}

static void code_welcome(struct codec *codec, struct welcome *welcome)
{
    code_seat_or_none(codec, &welcome->seat, MAX_SEATS);
    codec_bytes(codec, welcome->token.bytes, TOKEN_BYTES);
    codec_u64(codec, &welcome->match_id);
    codec_u64(codec, &welcome->start_hash);
}

static void code_chunk(struct codec *codec, struct chunk *chunk)
{
    CODEC_FIELD(codec, enum transfer_kind, chunk->transfer, 0, TRANSFER_KIND_COUNT - 1);
    codec_bool(codec, &chunk->is_last);
    codec_count(codec, &chunk->length, CHUNK_BYTES);
    codec_bytes(codec, chunk->bytes, (size_t)chunk->length);
}

/* ASK, COMMAND and REFUSED, which carry a command's serial number. */
static void code_request(struct codec *codec, struct message *message)
{
    codec_u32(codec, &message->request.serial);
    if (message->kind == MESSAGE_REFUSED) {
        CODEC_FIELD(codec, enum refusal, message->request.refusal, 1, REFUSAL_COUNT - 1);
    } else {
        code_command(codec, &message->request.command);
    }
}

static void code_chat(struct codec *codec, struct message *message)
{
    if (codec_is_reading(codec)) {
        message->chat.is_for_team = message_is_extension(message->kind);
    }
    if (!message_is_from_client(message->kind)) {
        code_seat_or_none(codec, &message->chat.seat, MAX_SEATS);
        code_shown_text(codec, message->chat.name, sizeof message->chat.name);
    }
    code_shown_text(codec, message->chat.text, sizeof message->chat.text);
}

static void code_dismissal(struct codec *codec, struct message *message)
{
    CODEC_FIELD(codec, enum dismissal, message->dismiss.cause, 0, DISMISSAL_COUNT - 1);
    code_shown_text(codec, message->dismiss.text, sizeof message->dismiss.text);
}

static void code_cell(struct codec *codec, struct point *at)
{
    codec_i32(codec, &at->x, 0, MAX_BOARD_SIDE - 1);
    codec_i32(codec, &at->y, 0, MAX_BOARD_SIDE - 1);
}

static void code_seat_set(struct codec *codec, uint32_t *seats)
{
    CODEC_FIELD(codec, uint32_t, *seats, 0, (1 << MAX_SEATS) - 1);
}

static void code_cursors(struct codec *codec, struct message *message)
{
    code_seat_set(codec, &message->cursors.seats);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (message->cursors.seats >> seat & 1) {
            code_cell(codec, &message->cursors.cells[seat]);
        }
    }
}

static void code_waits(struct codec *codec, struct waits *waits)
{
    CODEC_FIELD(codec, enum countdown, waits->countdown, 0, COUNTDOWN_COUNT - 1);
    codec_i32(codec, &waits->seconds_left, 0, MAX_COUNTDOWN_SECONDS);
    codec_i32(codec, &waits->queue_length, 0, MAX_SPECTATORS + MAX_SEATS);
    codec_i32(codec, &waits->queue_place, 0, waits->queue_length);
    code_seat_set(codec, &waits->stalled);
    code_seat_set(codec, &waits->away);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (waits->away >> seat & 1) {
            codec_i32(codec, &waits->stand_in_ticks[seat], 0, INT32_MAX);
        }
    }
    codec_bool(codec, &waits->is_paused);
    code_seat_set(codec, &waits->pause_votes);
    codec_i32(codec, &waits->votes_needed, 0, MAX_SEATS);
}

static void code_stand_in_report(struct codec *codec, struct stand_in_report *report)
{
    codec_i32(codec, &report->away_ticks, 0, MAX_GAME_TICKS);
    codec_i32(codec, &report->built, 0, INT32_MAX);
    codec_i32(codec, &report->upgraded, 0, INT32_MAX);
    codec_i32(codec, &report->drafts, 0, INT32_MAX);
    codec_i32(codec, &report->spent_gold, 0, INT32_MAX);
    code_shown_text(codec, report->text, sizeof report->text);
}

static void code_result(struct codec *codec, struct match_result *result)
{
    codec_i32(codec, &result->seat_count, 2, MAX_SEATS);
    for (int32_t i = 0; i < result->seat_count; i++) {
        struct final_seat *seat = &result->seats[i];
        codec_i32(codec, &seat->team, 0, result->seat_count - 1);
        codec_i32(codec, &seat->place, 0, result->seat_count);
        CODEC_FIELD(codec, enum outcome, seat->outcome, 0, OUTCOME_COUNT - 1);
        codec_bool(codec, &seat->has_quit);
        codec_i32(codec, &seat->absences.count, 0, INT32_MAX);
        codec_i32(codec, &seat->absences.ticks, 0, INT32_MAX);
    }
}

static void code_service_request(struct codec *codec, struct service_request *request)
{
    CODEC_FIELD(codec, enum service, request->service, 0, SERVICE_COUNT - 1);
    codec_bytes(codec, request->pass.bytes, PASS_BYTES);
    if (request->service == SERVICE_HALL) {
        code_shown_text(codec, request->name, sizeof request->name);
    } else if (request->service == SERVICE_ROOM) {
        CODEC_FIELD(codec, enum room_choice, request->room.choice, 0, ROOM_CHOICE_COUNT - 1);
        code_shown_text(codec, request->room.name, sizeof request->room.name);
        if (request->room.choice != ROOM_EXISTING) {
            code_room_game(codec, &request->room.game);
        }
    }
}

static void code_extension(struct codec *codec, struct message *message)
{
    switch (message->kind) {
    case MESSAGE_TEAM_SAY:
    case MESSAGE_TEAM_CHAT:
        code_chat(codec, message);
        break;
    case MESSAGE_MOVE:
        codec_i32(codec, &message->seat, 0, MAX_SEATS - 1);
        break;
    case MESSAGE_FOLLOW:
    case MESSAGE_FRIEND_SYNC:
        code_seat_or_none(codec, &message->seat, MAX_SEATS);
        break;
    case MESSAGE_POINTED:
        codec_i32(codec, &message->cell.seat, 0, MAX_SEATS - 1);
        code_cell(codec, &message->cell.at);
        break;
    case MESSAGE_CURSOR:
    case MESSAGE_POINT:
        code_cell(codec, &message->cell.at);
        break;
    case MESSAGE_PAUSE:
    case MESSAGE_REMATCH:
        codec_bool(codec, &message->flag);
        break;
    case MESSAGE_TERMS:
        codec_i32(codec, &message->terms.game_bytes, 1, INT32_MAX);
        codec_bool(codec, &message->terms.is_resumable);
        break;
    case MESSAGE_SEAT:
        code_seat_or_none(codec, &message->welcome.seat, MAX_SEATS);
        codec_bytes(codec, message->welcome.token.bytes, TOKEN_BYTES);
        break;
    case MESSAGE_WAITS:
        code_waits(codec, &message->waits);
        break;
    case MESSAGE_CURSORS:
        code_cursors(codec, message);
        break;
    case MESSAGE_STAND_IN:
        code_stand_in_report(codec, &message->stand_in_report);
        break;
    case MESSAGE_RESULT:
        codec_bool(codec, &message->end.offers_rematch);
        code_result(codec, &message->end.result);
        break;
    case MESSAGE_SEAT_COMMAND:
        codec_i32(codec, &message->request.command.seat, 0, MAX_SEATS - 1);
        code_command(codec, &message->request.command);
        break;
    case MESSAGE_SERVICE:
        code_service_request(codec, &message->service);
        break;
    case MESSAGE_ROOM:
        code_room_listing(codec, &message->room);
        break;
    default:
        break;
    }
}

static void code_message(struct codec *codec, void *item)
{
    struct message *message = item;
    CODEC_FIELD(codec, enum message_kind, message->kind, 0, MESSAGE_KIND_COUNT - 1);
    switch (message->kind) {
    case MESSAGE_HELLO:
        code_hello(codec, &message->hello);
        break;
    case MESSAGE_DISMISS:
        code_dismissal(codec, message);
        break;
    case MESSAGE_READY:
        codec_bool(codec, &message->ready);
        break;
    case MESSAGE_FILL:
        codec_i32(codec, &message->fill.seat, 0, MAX_SEATS - 1);
        codec_bool(codec, &message->fill.with_bot);
        break;
    case MESSAGE_REMOVE:
        code_shown_text(codec, message->name, sizeof message->name);
        break;
    case MESSAGE_SAY:
    case MESSAGE_CHAT:
        code_chat(codec, message);
        break;
    case MESSAGE_ASK:
    case MESSAGE_COMMAND:
    case MESSAGE_REFUSED:
        code_request(codec, message);
        break;
    case MESSAGE_WATCH:
        code_seat_or_none(codec, &message->watch.seat, MAX_SEATS);
        code_area(codec, &message->watch.area);
        break;
    case MESSAGE_RECEIVED:
    case MESSAGE_PING:
    case MESSAGE_PONG:
    case MESSAGE_HASH:
    case MESSAGE_FRIEND_HASH:
    case MESSAGE_FINISHED:
        codec_u64(codec, &message->number);
        break;
    case MESSAGE_WELCOME:
        code_welcome(codec, &message->welcome);
        break;
    case MESSAGE_LOBBY:
        code_lobby(codec, &message->lobby);
        break;
    case MESSAGE_SCORES:
        code_scores(codec, &message->scores);
        break;
    case MESSAGE_CHUNK:
        code_chunk(codec, &message->chunk);
        break;
    case MESSAGE_TICK:
        codec_i32(codec, &message->tick, 0, MAX_GAME_TICKS);
        break;
    default:
        code_extension(codec, message);
    }
}

void message_write(struct buffer *out, const struct message *message)
{
    wire_write(out, code_message, message);
}

enum read_result message_read(const struct buffer *in, size_t *offset, struct message *message)
{
    return wire_read(in, offset, code_message, message, sizeof *message);
}

bool secret_equal(const void *a, const void *b, size_t count)
{
    const volatile uint8_t *first = a;
    const volatile uint8_t *second = b;
    uint8_t difference = 0;
    for (size_t i = 0; i < count; i++) {
        difference |= (uint8_t)(first[i] ^ second[i]);
    }
    return difference == 0;
}

bool token_is_set(const struct token *token)
{
    return !secret_equal(token->bytes, (struct token){0}.bytes, TOKEN_BYTES);
}

void game_text_write(struct buffer *out, const struct setup *setup,
                     const struct content_loader *loader)
{
    replay_header_write(out, setup, loader, NULL);
    buffer_append_byte(out, '\n');
}

uint64_t game_text_start_hash(const struct setup *setup, const struct content *content)
{
    struct board *board = game_start(setup, content);
    uint64_t hash = snapshot_hash(board);
    board_free(board);
    return hash;
}

bool game_text_read(struct replay *game, const struct buffer *text, uint64_t start_hash,
                    struct error *error)
{
    struct source source = {"the host's game", buffer_text(text), text->length};
    if (!replay_read(game, source, NULL, error)) {
        return false;
    }
    if (game->setup.seats.count == 1) {
        error_format(error, "the host's game has no seats");
    } else if (game_text_start_hash(&game->setup, &game->loader.content) != start_hash) {
        error_format(error, "the host and this build of redoubt " PACKAGE_VERSION
                            " make different boards of one game; both need the same release");
    } else {
        return true;
    }
    replay_free(game);
    return false;
}
