/* `redoubt step`: a game on standard input and output, for a program that is the caller. */
#include <stdio.h>
#include <unistd.h>

#include "cli/output.h"
#include "cli/shared_flags.h"
#include "external/line_splitter.h"
#include "external/stepped_game.h"
#include "store/user_file.h"
#include "sys/signals.h"

struct step_run {
    struct stepped_game game;
    struct buffer in;
    struct line_splitter splitter;
    bool is_at_end; /* of the input */
    struct buffer out;
    struct forfeit forfeit;
};

/* False at the end of the input, at a signal, or with a forfeit. The last line needs no newline. */
static bool read_line(struct step_run *run, struct line *line)
{
    const size_t limit_bytes = (size_t)ANSWER_MAX_MEBIBYTES << 20;
    while (!line_splitter_next(&run->splitter, &run->in, line)) {
        if (run->in.length > limit_bytes) {
            return forfeit_set(&run->forfeit, FORFEIT_FLOOD,
                               "line %d is over %d MiB; expected a newline before that",
                               run->splitter.number + 1, ANSWER_MAX_MEBIBYTES);
        }
        if (run->is_at_end || signals_stop_requested()) {
            return false;
        }
        run->is_at_end = !stream_read_some(&run->in, signals_descriptor());
        if (run->is_at_end) {
            buffer_append_byte(&run->in, '\n');
        }
    }
    return !signals_stop_requested();
}

/* A person at a terminal may type a line again. */
static void take_lines(struct step_run *run)
{
    struct error *cause = &run->forfeit.message;
    struct line line;
    while (output_flush(&run->out) && stepped_game_takes_lines(&run->game) &&
           read_line(run, &line)) {
        if (stepped_game_take(&run->game, &line, &run->out, cause)) {
            continue;
        }
        if (!isatty(STDIN_FILENO)) {
            run->forfeit.cause = FORFEIT_BAD_LINE;
            return;
        }
        output_error(cause);
    }
}

static enum exit_status play(const struct arguments *arguments, const struct game_options *options,
                             struct user_file *record, struct error *error)
{
    struct setup setup;
    if (!game_options_prepare(options, options->has_seed ? options->setup.seed : 1, &setup,
                              error)) {
        return EXIT_UNUSABLE;
    }
    struct step_run run = {0};
    struct roster roster = {.names = {"step"}};
    stepped_game_begin(&run.game, &options->loader, &setup,
                       user_file_is_open(record) ? &roster : NULL,
                       arguments_integer(arguments, "max-ticks", MAX_GAME_TICKS), &run.out);
    setup_free(&setup);
    take_lines(&run);

    bool has_forfeit = run.forfeit.cause != FORFEIT_NONE;
    stepped_game_finish(&run.game, has_forfeit ? &run.forfeit : NULL, &run.out);
    bool is_kept =
        !user_file_is_open(record) || user_file_write(record, &run.game.match->recording, error);
    output_print(&run.out);
    if (has_forfeit) {
        output_message("standard input, %s", run.forfeit.message.text);
    }
    stepped_game_free(&run.game);
    buffer_free(&run.in);
    return !is_kept ? EXIT_UNUSABLE : has_forfeit ? EXIT_CHECK_FAILED : EXIT_OK;
}

static bool open_record(struct user_file *record, const char *path, struct error *error)
{
    if (path != NULL && (user_file_is_standard(path) || file_is_open_as(path, STDOUT_FILENO))) {
        return error_set(error, "--record: standard output carries the game's lines; name a file");
    }
    return path == NULL || user_file_open(record, path, USER_FILE_RECORDING, error) == LOCK_TAKEN;
}

static enum exit_status run_step(const struct arguments *arguments, struct error *error)
{
    struct game_options options;
    struct user_file record = {0};
    enum exit_status status = EXIT_UNUSABLE;
    if (!game_flags_read(&options, arguments, error)) {
        return status;
    }
    if (open_record(&record, arguments_text(arguments, "record", NULL), error) &&
        signals_catch(SIGNAL_ANY_STOP, error)) {
        status = play(arguments, &options, &record, error);
    }
    user_file_close(&record);
    game_options_free(&options);
    signals_die_if_stopped();
    return status;
}

static const struct flag flags[] = {
    {"record", "FILE", "Keep the replay, however the game ends", .kind = FLAG_FILE},
    {"max-ticks", "N", "Stop the game there, as \"quit\"; 20 ticks are a second",
     .kind = FLAG_INTEGER, .low = 0, .high = MAX_GAME_TICKS},
    DAILY_FLAG,
};
static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand step_subcommand = {
    .name = "step",
    .summary = "Drive a game from a script, by lines of JSON",
    .description = "Writes the state of a game on standard output, a line a turn, and reads a line "
                   "of commands in answer. It waits as long as you like, and can mark a state and "
                   "return to it. The seed is 1 unless one is given. See redoubt-bots(7).",
    .examples = "echo '{\"commands\":[{\"do\":\"wave\"}],\"wait\":600}' | redoubt step --seed 7\n"
                "redoubt step --mode tiles --record run.replay < answers.jsonl",
    .groups = {&own_flags, &game_flags},
    .run = run_step,
};
