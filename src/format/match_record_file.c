#include "format/match_record_file.h"

#include "json/parse.h"
#include "json/write.h"

enum {
    MAX_LINE_BYTES = 32 << 10,
};

void match_record_write(const struct match_record *match, struct buffer *out)
{
    json_begin_object(out, NULL);
    json_write_text(out, "game", match->game);
    json_write_u64(out, "seed", match->seed);
    json_write_text(out, "mode", match->mode);
    json_write_text(out, "kind", match_type_names[match->kind]);
    json_write_bool(out, "decided", match->is_decided);
    json_write_int(out, "wave", match->wave);
    json_write_int(out, "ticks", match->ticks);
    json_write_int(out, "played", match->played_seconds);
    json_begin_array(out, "seats");
    for (int32_t i = 0; i < match->seat_count; i++) {
        const struct seat_record *seat = &match->seats[i];
        json_begin_object(out, NULL);
        json_write_text(out, "player", seat->account);
        json_write_text(out, "name", seat->name);
        json_write_int(out, "team", seat->team);
        json_write_int(out, "place", seat->place);
        json_write_bool(out, "quit", seat->has_quit);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
    buffer_append_byte(out, '\n');
}

static bool read_seat(const struct json *object, struct seat_record *seat, struct error *error)
{
    return json_require(object, "team", error) && json_require(object, "place", error) &&
           json_to_text(json_get(object, "player"), seat->account, sizeof seat->account, error) &&
           json_to_text(json_get(object, "name"), seat->name, sizeof seat->name, error) &&
           json_to_i32(json_get(object, "team"), 0, MAX_SEATS - 1, &seat->team, error) &&
           json_to_i32(json_get(object, "place"), 1, MAX_SEATS, &seat->place, error) &&
           json_to_bool(json_get(object, "quit"), &seat->has_quit, error);
}

static bool read_match(const struct json *object, struct match_record *match, struct error *error)
{
    int32_t kind = MATCH_TYPE_PVP;
    const struct json *seats = json_get(object, "seats");
    bool sound =
        json_require(object, "game", error) && json_require(object, "kind", error) &&
        json_require(object, "seats", error) &&
        json_to_text(json_get(object, "game"), match->game, sizeof match->game, error) &&
        json_to_u64(json_get(object, "seed"), &match->seed, error) &&
        json_to_text(json_get(object, "mode"), match->mode, sizeof match->mode, error) &&
        json_to_choice(json_get(object, "kind"), match_type_names, MATCH_TYPE_COUNT, &kind,
                       error) &&
        json_to_bool(json_get(object, "decided"), &match->is_decided, error) &&
        json_to_i32(json_get(object, "wave"), 0, INT32_MAX, &match->wave, error) &&
        json_to_i32(json_get(object, "ticks"), 0, INT32_MAX, &match->ticks, error) &&
        json_to_i64(json_get(object, "played"), 0, JSON_MAX_WHOLE, &match->played_seconds, error) &&
        json_expect_array(seats, 2, MAX_SEATS, error);
    match->kind = (enum match_type)kind;
    JSON_FOR_EACH (seat, seats) {
        sound = sound && read_seat(seat, &match->seats[match->seat_count++], error);
    }
    return sound;
}

bool match_record_read(const char *file, const struct line *line, struct match_record *match,
                       struct error *error)
{
    if (line->length > MAX_LINE_BYTES) {
        return error_at(error, file, line->number, "the line is over the limit of %d bytes",
                        MAX_LINE_BYTES);
    }
    struct json *object = json_parse_line(file, line, error);
    *match = (struct match_record){0};
    bool sound = object != NULL && read_match(object, match, error);
    json_free(object);
    return sound;
}
