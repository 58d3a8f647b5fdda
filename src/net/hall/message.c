#include "net/hall/message.h"

#include <string.h>

#include "base/integer.h"
#include "base/text.h"

void motd_sanitize(char out[MOTD_BYTES], const char *text)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    text += text_has_prefix(text, byte_order_mark) ? strlen(byte_order_mark) : 0;
    size_t length = 0;
    while (*text != '\0' && length < MOTD_BYTES - 1) {
        size_t span = strcspn(text, "\r\n\t");
        if (span == 0) {
            out[length] = *text == '\t' ? ' ' : '\n';
            length += *text++ != '\r';
            continue;
        }
        char run[MOTD_BYTES];
        text_format(run, sizeof run, "%.*s", (int)(span < MOTD_BYTES ? span : MOTD_BYTES), text);
        text_sanitize(out + length, MOTD_BYTES - length, run);
        length += strlen(out + length);
        text += span;
    }
    while (length > 0 && (out[length - 1] == '\n' || out[length - 1] == ' ')) {
        length--;
    }
    out[length] = '\0';
}

static void code_motd(struct codec *codec, char motd[MOTD_BYTES])
{
    char raw[MOTD_BYTES] = "";
    codec_text(codec, codec_is_reading(codec) ? raw : motd, MOTD_BYTES);
    if (codec_is_reading(codec)) {
        motd_sanitize(motd, raw);
    }
}

static void code_piece(struct codec *codec, struct hall_piece *piece, int32_t limit_bytes)
{
    codec_count(codec, &piece->length, limit_bytes);
    if (codec_is_reading(codec)) {
        piece->bytes = (const char *)codec->in;
        codec->in += piece->length;
        codec->left_bytes -= (size_t)piece->length;
    } else {
        buffer_append(codec->out, piece->bytes, (size_t)piece->length);
    }
}

static void code_self(struct codec *codec, struct hall_self *self)
{
    code_shown_text(codec, self->name, sizeof self->name);
    CODEC_FIELD(codec, enum person_kind, self->kind, 0, PERSON_KIND_COUNT - 1);
    codec_bool(codec, &self->is_muted);
    codec_i32(codec, &self->watcher_count, 0, INT32_MAX);
    codec_bool(codec, &self->has_match);
    if (self->has_match) {
        codec_bool(codec, &self->is_in_match);
        code_room_listing(codec, &self->match);
    }
}

static void code_person(struct codec *codec, struct hall_person *person)
{
    code_shown_text(codec, person->name, sizeof person->name);
    CODEC_FIELD(codec, enum person_kind, person->kind, 0, PERSON_KIND_COUNT - 1);
    CODEC_FIELD(codec, enum whereabouts, person->where, 0, WHERE_COUNT - 1);
    code_shown_text(codec, person->activity, sizeof person->activity);
    code_shown_text(codec, person->room, sizeof person->room);
    codec_bool(codec, &person->can_be_watched);
    codec_i32(codec, &person->watcher_count, 0, INT32_MAX);
}

static void code_row(struct codec *codec, struct hall_message *message)
{
    bool is_person = message->kind == HALL_MESSAGE_PERSON;
    codec_i32(codec, &message->row.number, 0, (is_person ? MAX_HALL_PEOPLE : MAX_ROOMS) - 1);
    codec_bool(codec, &message->row.is_present);
    if (message->row.is_present && is_person) {
        code_person(codec, &message->row.person);
    } else if (message->row.is_present) {
        code_room_listing(codec, &message->row.room);
    }
}

static void code_line(struct codec *codec, struct hall_message *message)
{
    bool is_said = message->kind == HALL_MESSAGE_SAY;
    struct chat_line *line = &message->chat.line;
    CODEC_FIELD(codec, enum audience, message->chat.audience, 0,
                is_said ? AUDIENCE_WATCHED_GAME : AUDIENCE_COUNT - 1);
    if (!is_said) {
        code_shown_text(codec, line->name, sizeof line->name);
    }
    code_shown_text(codec, line->text, sizeof line->text);
    if (codec_is_reading(codec)) {
        line->seat = NONE;
    }
}

/* The kinds that begin with a serial number, which ties an answer to its request. */
static void code_numbered(struct codec *codec, struct hall_message *message)
{
    codec_u32(codec, &message->serial);
    switch (message->kind) {
    case HALL_MESSAGE_QUERY:
        code_piece(codec, &message->piece, MAX_QUERY_BYTES);
        break;
    case HALL_MESSAGE_ANSWER:
        codec_i32(codec, &message->answer_bytes, 0, MAX_ANSWER_BYTES);
        code_piece(codec, &message->piece, PIECE_BYTES);
        break;
    case HALL_MESSAGE_WATCH:
        code_shown_text(codec, message->feed.name, sizeof message->feed.name);
        break;
    case HALL_MESSAGE_FEED:
        code_shown_text(codec, message->feed.name, sizeof message->feed.name);
        CODEC_FIELD(codec, enum watch_state, message->feed.state, 0, WATCH_STATE_COUNT - 1);
        codec_i32(codec, &message->feed.watcher_count, 0, INT32_MAX);
        break;
    default:
        break;
    }
}

static void code_fields(struct codec *codec, struct hall_message *message)
{
    switch (message->kind) {
    case HALL_MESSAGE_RECEIVED:
        codec_u64(codec, &message->received_bytes);
        break;
    case HALL_MESSAGE_DISMISS:
        CODEC_FIELD(codec, enum dismissal, message->dismiss.cause, 0, DISMISSAL_COUNT - 1);
        code_shown_text(codec, message->dismiss.text, sizeof message->dismiss.text);
        break;
    case HALL_MESSAGE_RECORDING:
        code_piece(codec, &message->piece, PIECE_BYTES);
        break;
    case HALL_MESSAGE_POSITION:
        codec_i32(codec, &message->position.tick, 0, INT32_MAX);
        codec_i32(codec, &message->position.speed_pct, 0, INT32_MAX);
        break;
    case HALL_MESSAGE_LOOK:
    case HALL_MESSAGE_OFFER:
        codec_bool(codec, &message->flag);
        break;
    case HALL_MESSAGE_ACTIVITY:
        code_shown_text(codec, message->activity, sizeof message->activity);
        break;
    case HALL_MESSAGE_SAY:
    case HALL_MESSAGE_CHAT:
        code_line(codec, message);
        break;
    case HALL_MESSAGE_SELF:
        code_self(codec, &message->self);
        break;
    case HALL_MESSAGE_PING:
        codec_i32(codec, &message->online_count, 0, INT32_MAX);
        break;
    case HALL_MESSAGE_MOTD:
        code_motd(codec, message->motd);
        break;
    case HALL_MESSAGE_PERSON:
    case HALL_MESSAGE_ROOM:
        code_row(codec, message);
        break;
    case HALL_MESSAGE_WITHDRAW:
    case HALL_MESSAGE_LISTED:
        break;
    case HALL_MESSAGE_UNKNOWN:
        codec->left_bytes = 0;
        break;
    default:
        code_numbered(codec, message);
    }
}

static void code_message(struct codec *codec, void *context)
{
    struct hall_message *message = context;
    int32_t kind = (int32_t)message->kind;
    codec_i32(codec, &kind, 0, INT32_MAX);
    if (codec_is_reading(codec)) {
        message->kind = (enum hall_message_kind)int_min(kind, HALL_MESSAGE_UNKNOWN);
    }
    code_fields(codec, message);
}

void hall_message_write(struct buffer *out, const struct hall_message *message)
{
    wire_write(out, code_message, message);
}

enum read_result hall_message_read(const struct buffer *in, size_t *offset,
                                   struct hall_message *message)
{
    return wire_read(in, offset, code_message, message, sizeof *message);
}

bool hall_message_keep(struct buffer *kept, const struct hall_message *message)
{
    size_t old_bytes = kept->length;
    hall_message_write(kept, message);
    bool is_same = kept->length == 2 * old_bytes &&
                   memcmp(kept->bytes, kept->bytes + old_bytes, old_bytes) == 0;
    buffer_consume(kept, old_bytes);
    return !is_same;
}

struct hall_piece hall_piece_take(const struct buffer *whole, size_t *offset)
{
    size_t left_bytes = whole->length - *offset;
    struct hall_piece piece = {buffer_text(whole) + *offset,
                               left_bytes < PIECE_BYTES ? (int32_t)left_bytes : PIECE_BYTES};
    *offset += (size_t)piece.length;
    return piece;
}
