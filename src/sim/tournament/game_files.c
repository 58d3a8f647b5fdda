#include "sim/tournament/game_files.h"

#include <inttypes.h>
#include <string.h>

#include "base/hash.h"
#include "base/text.h"

enum {
    FILE_NAME_BYTES = 2 * BOT_NAME_BYTES,
};

/*
 * A name as one harmless part of a path. If any of it has to be replaced, a hash of the name is
 * added, so that no two names share a file.
 */
static void name_file(char out[FILE_NAME_BYTES], const char *name)
{
    size_t length = 0;

    for (; name[length] != '\0'; length++) {
        char letter = text_lower(name[length]);
        bool is_plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
                        (uint8_t)letter > INT8_MAX || (length > 0 && strchr(".-", letter) != NULL);
        out[length] = is_plain ? name[length] : '_';
    }
    out[length] = '\0';
    if (strcmp(out, name) != 0) {
        text_format(&out[length], FILE_NAME_BYTES - length, "~%08" PRIx32,
                    (uint32_t)hash_bytes(name, length, 0));
    }
}

void game_files_folder(char out[FILE_PATH_BYTES], const char *root,
                       const struct tournament_line *line)
{
    char first[FILE_NAME_BYTES];
    char second[FILE_NAME_BYTES];
    char name[2 * FILE_NAME_BYTES];

    name_file(first, line->seats[0].name);
    name_file(second, line->seats[1].name);
    text_format(name, sizeof name, "%s%s%s", first, second[0] != '\0' ? "," : "", second);
    file_join(out, root, name);
}

void game_files_replay(char out[FILE_PATH_BYTES], const char *root,
                       const struct tournament_line *line)
{
    char folder[FILE_PATH_BYTES];

    game_files_folder(folder, root, line);
    text_format(out, FILE_PATH_BYTES, "%s/%" PRIu64 ".replay", folder, line->seeds.first);
}

void game_files_log(char out[FILE_PATH_BYTES], const char *root, const struct tournament_line *line,
                    int32_t seat)
{
    char folder[FILE_PATH_BYTES];
    char name[FILE_NAME_BYTES];

    game_files_folder(folder, root, line);
    name_file(name, line->seats[seat].name);
    if (!line->is_game) {
        text_format(out, FILE_PATH_BYTES, "%s/trial.log", folder);
    } else if (line->is_pvp) {
        text_format(out, FILE_PATH_BYTES, "%s/%" PRIu64 ".%s.log", folder, line->seeds.first, name);
    } else {
        text_format(out, FILE_PATH_BYTES, "%s/%" PRIu64 ".log", folder, line->seeds.first);
    }
}
