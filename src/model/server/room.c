#include "model/server/room.h"

#include "base/text.h"
#include "base/utf8.h"
#include "core/ruleset.h"

const char *const room_state_names[PHASE_COUNT] = {
    [PHASE_LOBBY] = "lobby", [PHASE_PLAYING] = "playing", [PHASE_FINISHED] = "finished"};

struct room_game room_game_default(void)
{
    struct setup setup = setup_default();
    return (struct room_game){.mode = setup.mode, .difficulty = setup.difficulty, .seat_count = 2};
}

bool room_check_name(const char *name, struct error *error)
{
    int32_t count = utf8_count(name);
    if (count < 1 || count > MAX_NAME_CHARACTERS) {
        return error_set(error, "a room's name has 1 to %d characters, and \"%s\" has %d",
                         MAX_NAME_CHARACTERS, name, count);
    }
    if (!text_is_safe(name) || name[0] == ' ' || text_has_suffix(name, " ")) {
        return error_set(
            error, "the room's name \"%s\" has a control character, or a space at an end", name);
    }
    return true;
}

void room_describe(const struct room_listing *room, char text[ROOM_KIND_BYTES])
{
    char seats[ROOM_KIND_BYTES] = "duel";
    if (room->is_coop) {
        text_format(seats, sizeof seats, "co-op of %d", room->seat_count);
    } else if (room->team_count > 0) {
        text_format(seats, sizeof seats, "%d teams of %d", room->team_count,
                    room->seat_count / room->team_count);
    } else if (room->seat_count > 2) {
        text_format(seats, sizeof seats, "PvP of %d", room->seat_count);
    }
    bool is_normal = room->difficulty == DIFFICULTY_NORMAL;
    text_format(text, ROOM_KIND_BYTES, "%s, %s%s%s", mode_names[room->mode],
                is_normal ? "" : difficulty_names[room->difficulty], is_normal ? "" : ", ", seats);
}
