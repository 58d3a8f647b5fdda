#include "sim/tournament/line.h"

#include <string.h>

#include "core/units.h"
#include "json/write.h"

enum {
    LINE_FORMAT = 1,
};

static void write_identity(struct buffer *out, const struct tournament_seat *seat)
{
    json_write_text(out, "bot", seat->name);
    json_write_hash(out, "id", seat->id);
}

static void write_seat(struct buffer *out, const struct tournament_seat *seat)
{
    json_begin_object(out, NULL);
    write_identity(out, seat);
    json_write_text(out, "outcome", result_ending_names[seat->ending]);
    json_write_int(out, "wave", seat->wave);
    json_write_int(out, "lives", seat->lives);
    json_write_int(out, "medals", seat->medals);
    json_write_hash(out, "hash", seat->hash);
    if (seat->refused_count > 0) {
        json_write_int(out, "refused", seat->refused_count);
    }
    if (seat->forfeit.cause != FORFEIT_NONE) {
        json_write_text(out, "forfeit", forfeit_names[seat->forfeit.cause]);
        json_write_int(out, "forfeit_tick", seat->forfeit.tick);
        json_write_text(out, "message", seat->forfeit.message.text);
    }
    json_end_object(out);
}

void tournament_line_write(struct buffer *out, const struct tournament_line *line)
{
    json_begin_object(out, NULL);
    json_write_int(out, "tournament", LINE_FORMAT);
    json_write_bool(out, "pvp", line->is_pvp);
    json_write_hash(out, "conditions", line->conditions);
    if (line->is_game) {
        json_write_u64(out, "seed", line->seeds.first);
        json_write_int(out, "ticks", line->ticks);
        json_begin_array(out, "seats");
        for (int32_t seat = 0; seat < tournament_line_seats(line); seat++) {
            write_seat(out, &line->seats[seat]);
        }
        json_end_array(out);
    } else {
        json_write_text(out, "game", line->label);
        write_identity(out, &line->seats[0]);
        json_write_u64(out, "first_seed", line->seeds.first);
        json_write_u64(out, "last_seed", line->seeds.last);
    }
    json_end_object(out);
    buffer_append_byte(out, '\n');
}

static bool read_count(const struct json *object, const char *key, int32_t most, int32_t *count,
                       struct error *error)
{
    return json_require(object, key, error) &&
           json_to_i32(json_get(object, key), 0, most, count, error);
}

static bool read_seed(const struct json *object, const char *key, uint64_t *seed,
                      struct error *error)
{
    return json_require(object, key, error) && json_to_u64(json_get(object, key), seed, error);
}

static bool read_hash(const struct json *object, const char *key, uint64_t *hash,
                      struct error *error)
{
    return json_require(object, key, error) &&
           sim_result_read_hash(json_get(object, key), hash, error);
}

static bool read_identity(const struct json *object, struct tournament_seat *seat,
                          struct error *error)
{
    const struct json *name = json_get(object, "bot");

    return json_require(object, "bot", error) &&
           json_to_text(name, seat->name, sizeof seat->name, error) &&
           (seat->name[0] != '\0' || json_mismatch(name, "a name", error)) &&
           read_hash(object, "id", &seat->id, error);
}

static bool read_forfeit(const struct json *object, struct forfeit *forfeit, struct error *error)
{
    if (!sim_result_read_forfeit(json_get(object, "forfeit"), &forfeit->cause, error)) {
        return false;
    }
    if (forfeit->cause == FORFEIT_NONE) {
        return true;
    }
    return read_count(object, "forfeit_tick", MAX_GAME_TICKS, &forfeit->tick, error) &&
           json_to_text(json_get(object, "message"), forfeit->message.text,
                        sizeof forfeit->message.text, error);
}

static bool read_seat(const struct json *object, struct tournament_seat *seat, struct error *error)
{
    int32_t ending = 0;

    if (!read_identity(object, seat, error) || !json_require(object, "outcome", error) ||
        !json_to_choice(json_get(object, "outcome"), result_ending_names, ENDING_COUNT, &ending,
                        error)) {
        return false;
    }
    seat->ending = (enum ending)ending;
    return read_count(object, "wave", RESULT_MAX_WAVE, &seat->wave, error) &&
           read_count(object, "lives", INT32_MAX, &seat->lives, error) &&
           read_count(object, "medals", RESULT_MAX_MEDALS, &seat->medals, error) &&
           read_hash(object, "hash", &seat->hash, error) &&
           json_to_i32(json_get(object, "refused"), 0, INT32_MAX, &seat->refused_count, error) &&
           read_forfeit(object, &seat->forfeit, error);
}

static bool read_game(const struct json *object, struct tournament_line *line, struct error *error)
{
    const struct json *seats = json_get(object, "seats");
    int32_t count = tournament_line_seats(line);
    struct tournament_seat *seat = line->seats;

    if (!read_seed(object, "seed", &line->seeds.first, error) ||
        !read_count(object, "ticks", MAX_GAME_TICKS, &line->ticks, error) ||
        !json_expect_array(seats, count, count, error)) {
        return false;
    }
    line->seeds.last = line->seeds.first;
    JSON_FOR_EACH (item, seats) {
        if (!read_seat(item, seat++, error)) {
            return false;
        }
    }
    return !line->is_pvp || strcmp(line->seats[0].name, line->seats[1].name) != 0 ||
           json_fail(seats, error, "found one bot in both; expected two");
}

static bool read_entry(const struct json *object, struct tournament_line *line, struct error *error)
{
    return read_identity(object, &line->seats[0], error) &&
           json_to_text(json_get(object, "game"), line->label, sizeof line->label, error) &&
           read_seed(object, "first_seed", &line->seeds.first, error) &&
           read_seed(object, "last_seed", &line->seeds.last, error) &&
           (line->seeds.first <= line->seeds.last ||
            json_mismatch(json_get(object, "last_seed"), "first_seed or a later one", error));
}

bool tournament_line_read(const struct json *object, struct tournament_line *line,
                          struct error *error)
{
    int32_t format = 0;

    *line = (struct tournament_line){.is_game = json_get(object, "seats") != NULL};
    if (!read_count(object, "tournament", INT32_MAX, &format, error)) {
        return false;
    }
    if (format != LINE_FORMAT) {
        return json_fail(json_get(object, "tournament"), error,
                         "found format %d, and this version reads %d", format, LINE_FORMAT);
    }
    return json_require(object, "pvp", error) &&
           json_to_bool(json_get(object, "pvp"), &line->is_pvp, error) &&
           read_hash(object, "conditions", &line->conditions, error) &&
           (line->is_game ? read_game : read_entry)(object, line, error);
}
