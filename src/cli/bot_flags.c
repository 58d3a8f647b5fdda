#include "cli/bot_flags.h"

#include <inttypes.h>
#include <string.h>

#include "base/lines.h"
#include "base/text.h"
#include "cli/output.h"
#include "sys/folder.h"

enum {
    MAX_TIMEOUT_MS = 24 * 3600 * 1000,
    MAX_MEMORY_MIB = 1 << 20,

    /* A tournament keeps logs unasked, thousands of them for each entrant. */
    ASKED_LOG_KIB = 16 << 10,
    UNASKED_LOG_KIB = 128,
};

static const struct flag flags[] = {
    {"bot-timeout", "MS", "Its time for a turn (default: 1000); the first has ten times that",
     .kind = FLAG_INTEGER, .low = 1, .high = MAX_TIMEOUT_MS},
    {"bot-game-timeout", "SECONDS", "Its time for all the turns of a game (default: no limit)",
     .kind = FLAG_INTEGER, .low = 1, .high = INT32_MAX},
    {"bot-memory", "MIB", "The most memory that each of its processes can allocate",
     .kind = FLAG_INTEGER, .low = 1, .high = MAX_MEMORY_MIB},
    {"bot-log", "DIR", "Keep its standard error there, in a file for each game",
     .kind = FLAG_FOLDER},
};

const struct flag_group bot_flags = FLAG_GROUP("For a bot that is a program", flags);

bool bot_flags_prepare(const struct arguments *arguments, struct error *error)
{
    const char *folder = arguments_text(arguments, "bot-log", NULL);
    return folder == NULL || folder_make(folder, FOLDER_ORDINARY, error);
}

bool bot_flags_read_entrant(struct entrant *entrant, const struct arguments *arguments,
                            struct error *error)
{
    const char *text = arguments_text(arguments, "bot", NULL);
    return text == NULL || (entrant_read(entrant, text, NULL, error) &&
                            (!entrant_is_program(entrant) || bot_flags_prepare(arguments, error)));
}

struct bot_limits bot_flags_limits(const struct arguments *arguments)
{
    return (struct bot_limits){
        .timeout_ms = arguments_integer(arguments, "bot-timeout", BOT_DEFAULT_TIMEOUT_MS),
        .game_seconds = arguments_integer(arguments, "bot-game-timeout", 0),
        .memory_mib = arguments_integer(arguments, "bot-memory", 0),
        .log_kib = arguments_has(arguments, "bot-log") ? ASKED_LOG_KIB : UNASKED_LOG_KIB,
    };
}

bool bot_flags_log_path(const struct arguments *arguments, uint64_t seed, int32_t seat,
                        const char *name, char path[FILE_PATH_BYTES])
{
    const char *folder = arguments_text(arguments, "bot-log", NULL);
    if (folder == NULL) {
        return false;
    }
    struct buffer file = {0};
    buffer_printf(&file, "%" PRIu64 "-", seed);
    for (const char *letter = name; *letter != '\0'; letter++) {
        buffer_append(&file, strchr("/\\:*?\"'<>| ", *letter) != NULL ? "_" : letter, 1);
    }
    if (seat != NONE) {
        buffer_printf(&file, "-%d", seat);
    }
    buffer_append_text(&file, ".log");
    file_join(path, folder, file.bytes);
    buffer_free(&file);
    return true;
}

void bot_report_write(struct buffer *lines, const char *who, const struct bot_report *report)
{
    const char *text = buffer_text(&report->messages);
    struct line_reader reader = {.next = text, .end = text + report->messages.length};
    for (struct line line; lines_next(&reader, &line);) {
        if (line.text[0] != ' ') {
            buffer_printf(lines, "%s: ", who);
        }
        buffer_printf(lines, "%.*s\n", (int)line.length, line.text);
    }
}

void bot_report_print(const char *who, const struct bot_report *report)
{
    struct buffer lines = {0};
    bot_report_write(&lines, who, report);
    output_messages(&lines);
    buffer_free(&lines);
}
