/* `redoubt diff`: the first tick at which two replays diverge. */
#include <inttypes.h>
#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/replay_operands.h"
#include "match/difference.h"

enum {
    DEFAULT_FIELDS = 20,
    MAX_FIELDS = 1000000,
    MAX_COMMANDS_SHOWN = 10,
};

static void append_name(struct buffer *out, const char *prefix, const struct replay *replay)
{
    char name[FILE_PATH_BYTES];
    text_sanitize(name, sizeof name, replay->source.name);
    buffer_printf(out, "%s%s", prefix, name);
}

/* The commands of the tick at which the games diverge, which are the likeliest cause. */
static void append_commands(struct buffer *out, const char *prefix, const struct replay *replay,
                            struct divergence divergence)
{
    struct line_reader reader = replay->body;
    struct entry entry;
    int32_t shown = 0;
    while (replay_next(replay, &reader, &entry) && entry.tick <= divergence.tick &&
           shown < MAX_COMMANDS_SHOWN) {
        if (entry.kind == ENTRY_COMMAND && entry.tick == divergence.tick &&
            entry.seat == divergence.seat) {
            append_name(out, prefix, replay);
            buffer_printf(out, ":%" PRId32 ": ", entry.line.number);
            entry_write(out, &entry, replay->setup.seats.count);
            buffer_append_byte(out, '\n');
            shown++;
        }
    }
}

static bool report(const struct replay *a, const struct replay *b, struct differences *differences,
                   struct buffer *out)
{
    int32_t last_tick = int_min(a->last_tick, b->last_tick);
    struct divergence divergence = differences_find_divergence(differences, a, b, last_tick);
    if (divergence.mismatch.text[0] != '\0') {
        output_message("warning: %s", divergence.mismatch.text);
    }
    if (divergence.tick == NONE) {
        buffer_printf(out, "The games are the same up to tick %" PRId32, last_tick);
        if (a->last_tick != b->last_tick) {
            append_name(out, ", where ", a->last_tick < b->last_tick ? a : b);
            buffer_printf(out, " stops; the other goes on to tick %" PRId32,
                          int_max(a->last_tick, b->last_tick));
        }
        buffer_append_text(out, ".\n");
        return a->last_tick == b->last_tick;
    }
    buffer_printf(out, "The games part at tick %" PRId32, divergence.tick);
    if (a->setup.seats.count > 1) {
        buffer_printf(out, ", on seat %" PRId32, divergence.seat);
    }
    buffer_append_text(out, ".\n");
    if (strcmp(a->source.name, b->source.name) == 0) {
        append_commands(out, "= ", a, divergence);
    } else {
        append_commands(out, "< ", a, divergence);
        append_commands(out, "> ", b, divergence);
    }
    buffer_printf(out, "%s%s", buffer_text(&differences->lines),
                  differences->has_more ? "(and more; raise --fields to see them)\n" : "");
    return false;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    const struct content_choice *baseline = arguments_content(arguments, "baseline");
    const struct content_choice *content = arguments_content(arguments, "content");
    const char *const *paths = arguments->operands;
    int32_t last = arguments->operand_count - 1;
    if (last == 0 && content == NULL && baseline == NULL) {
        error_format(error, "diff needs two files, or one and --content DIR");
        return EXIT_UNUSABLE;
    }
    /* A file that is opened twice is warned of once. */
    struct replay_file *a = last > 0
                                ? replay_operand_open(paths[0], baseline, error)
                                : replay_file_open(paths[0], baseline, &output_progress, error);
    struct replay_file *b = a != NULL ? replay_operand_open(paths[last], content, error) : NULL;
    enum exit_status status = EXIT_UNUSABLE;
    if (b != NULL && a->replay.setup.seats.count != b->replay.setup.seats.count) {
        error_format(error,
                     "the games have %" PRId32 " and %" PRId32 " seats, and cannot be compared",
                     a->replay.setup.seats.count, b->replay.setup.seats.count);
    } else if (b != NULL &&
               a->replay.setup.seats.board_count != b->replay.setup.seats.board_count) {
        error_format(error, "only one of the games is co-op, so they cannot be compared");
    } else if (b != NULL) {
        struct differences differences = {
            .limit = arguments_integer(arguments, "fields", DEFAULT_FIELDS)};
        struct buffer out = {0};
        status = report(&a->replay, &b->replay, &differences, &out) ? EXIT_OK : EXIT_CHECK_FAILED;
        output_print(&out);
        differences_free(&differences);
    }
    replay_file_close(a);
    replay_file_close(b);
    return status;
}

static const struct flag flags[] = {
    CONTENT_FLAG("content",
                 "Run the second, or the only file again, with this over the shipped content"),
    CONTENT_FLAG("baseline", "The same for the first file"),
    {"fields", "N", "The most fields to list (default: 20)", .kind = FLAG_INTEGER, .low = 1,
     .high = MAX_FIELDS},
};

static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand diff_subcommand = {
    .name = "diff",
    .summary = "Find the first tick at which two replays part, and what differs",
    .description = "Both are played side by side. At the first tick where their hashes differ, it "
                   "prints the commands of that tick and each field as FIRST -> SECOND. The exit "
                   "status is 0 if they are the same game, and 1 if not.",
    .examples = "redoubt diff before.replay after.replay\n"
                "redoubt diff game.replay --content my-mod\n"
                "redoubt diff game.replay --baseline my-mod-1 --content my-mod-2",
    .operands = "FILE [FILE]",
    .min_operands = 1,
    .max_operands = 2,
    .groups = {&own_flags},
    .run = run,
};
