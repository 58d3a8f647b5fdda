#include "runtime/server/room_file.h"

#include "format/sealed_file.h"
#include "net/wire.h"

static void code_file(struct codec *codec, void *fields)
{
    struct room_file *file = fields;
    CODEC_FIELD(codec, enum room_choice, file->request.choice, 0, ROOM_CHOICE_COUNT - 1);
    code_shown_text(codec, file->request.name, sizeof file->request.name);
    code_room_game(codec, &file->request.game);
    codec_u64(codec, &file->draw.seed);
    codec_u64(codec, &file->draw.match_id);
    codec_i32(codec, &file->lobby.leader, NONE, file->request.game.seat_count - 1);
    for (int32_t seat = 0; seat < file->request.game.seat_count; seat++) {
        codec_bool(codec, &file->lobby.seats[seat].has_bot);
        codec_bytes(codec, file->lobby.seats[seat].token.bytes, TOKEN_BYTES);
        struct person *person = &file->seated[seat];
        CODEC_FIELD(codec, enum person_kind, person->kind, 0, PERSON_KIND_COUNT - 1);
        code_shown_text(codec, person->account, sizeof person->account);
        code_shown_text(codec, person->name, sizeof person->name);
    }
}

static const struct sealed_kind file_kind = {"redoubt room file 1\n", "room file", code_file};

void room_file_write(const struct room_file *file, struct buffer *out)
{
    sealed_file_write(&file_kind, file, out);
}

bool room_file_read(struct source source, struct room_file *file, struct error *error)
{
    *file = (struct room_file){0};
    return sealed_file_read(&file_kind, source, file, error);
}
