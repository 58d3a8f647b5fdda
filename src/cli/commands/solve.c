/* `redoubt solve`: searches for the best play of each puzzle, and compares it with the file's. */
#include "solve/solve.h"

#include <inttypes.h>

#include "base/text.h"
#include "cli/output.h"
#include "cli/shared_flags.h"
#include "format/replay/header.h"
#include "match/match.h"
#include "store/level_files.h"
#include "store/user_file.h"
#include "sys/folder.h"
#include "sys/signals.h"
#include "json/write.h"

/* One puzzle, from its file to the end of its best play. */
struct solved_puzzle {
    char path[FILE_PATH_BYTES];
    bool can_be_named; /* a scenario can find the level again by its name */
    struct content_loader loader;
    struct setup setup;
    struct solution solution;
    struct match *match;
    struct buffer scenario;
};

static bool report_trials(void *context, const char *unit, int64_t done, int64_t total)
{
    (void)context;
    progress_report(&output_progress, unit, done, total);
    return !signals_stop_requested();
}

static bool is_won(const struct solved_puzzle *puzzle)
{
    return match_board(puzzle->match, 0)->state.outcome == OUTCOME_WON;
}

static void write_header(struct buffer *out, const struct solved_puzzle *puzzle)
{
    const struct level *level = puzzle->setup.level;
    json_begin_object(out, NULL);
    json_write_int(out, "redoubt", REPLAY_FORMAT);
    if (puzzle->can_be_named) {
        json_write_text(out, "level", level->name);
    } else {
        buffer_printf(out, ",\"level\":%s", level->text);
    }
    json_end_object(out);
    buffer_append_byte(out, '\n');
}

static void issue(struct solved_puzzle *puzzle, struct command command)
{
    struct entry entry = {.kind = ENTRY_COMMAND, .tick = puzzle->match->tick, .command = command};
    entry.refused = match_issue(puzzle->match, &command);
    entry_write(&puzzle->scenario, &entry, 1);
    buffer_append_byte(&puzzle->scenario, '\n');
}

/* Plays the solution in a match, which alone awards medals, and writes it down as it goes. */
static void play_solution(struct solved_puzzle *puzzle)
{
    const struct solution *solution = &puzzle->solution;
    const struct board_state *state = &match_board(puzzle->match, 0)->state;
    struct buffer *out = &puzzle->scenario;
    write_header(out, puzzle);
    for (int32_t i = 0; i < solution->command_count; i++) {
        issue(puzzle, solution->commands[i]);
    }
    issue(puzzle, (struct command){.kind = COMMAND_WAVE});
    while (!match_is_over(puzzle->match)) {
        match_step(puzzle->match);
    }
    json_begin_object(out, NULL);
    json_write_int(out, "tick", puzzle->match->tick);
    json_begin_object(out, "expect");
    json_write_text(out, "outcome", outcome_names[state->outcome]);
    json_write_int(out, "medals", medals_count(state->medals));
    json_write_int(out, solution->is_route ? "route" : "spent", solution->value);
    json_end_object(out);
    json_end_object(out);
    buffer_append_byte(out, '\n');
}

static void write_json(struct buffer *out, const struct solved_puzzle *puzzle)
{
    const struct solution *solution = &puzzle->solution;
    json_begin_object(out, NULL);
    json_write_text(out, "level", puzzle->setup.level->name);
    json_write_bool(out, "found", solution->is_found);
    if (solution->is_found) {
        json_write_int(out, solution->is_route ? "route" : "spent", solution->value);
    }
    json_write_bool(out, "won", is_won(puzzle));
    json_write_bool(out, "proved", solution->is_proved);
    if (solution->unsearched.what != NULL) {
        json_write_text(out, "unsearched", solution->unsearched.what);
    }
    json_write_int(out, "trials", solution->trials);
    if (solution->is_route) {
        json_write_int(out, "greedy", solution->greedy_steps);
    } else {
        json_write_int(out, "orders_tried", solution->orders_tried);
        json_write_int(out, "orders_held", solution->orders_held);
    }
    json_write_int(out, "medals", medals_count(match_board(puzzle->match, 0)->state.medals));
    json_begin_array(out, "commands");
    for (int32_t i = 0; i < solution->command_count; i++) {
        const struct command *command = &solution->commands[i];
        json_begin_object(out, NULL);
        json_write_text(out, "do", command_types[command->kind].name);
        if (command->what[0] != '\0') {
            json_write_text(out, "what", command->what);
        }
        json_write_point(out, "at", command->at);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
    buffer_append_byte(out, '\n');
}

/* The map in its own letters, with an X for each thing bought. */
static void write_map(struct buffer *out, const struct solved_puzzle *puzzle)
{
    const struct solution *solution = &puzzle->solution;
    struct map map = map_copy(&puzzle->setup.map);
    for (int32_t i = 0; i < solution->command_count; i++) {
        map_set(&map, solution->commands[i].at, 'X');
    }
    for (int32_t y = 0; y < map.height; y++) {
        buffer_printf(out, "  %.*s\n", (int)map.width, &map.letters[(ptrdiff_t)y * map.width]);
    }
    map_free(&map);
}

static void write_defence(struct buffer *out, const struct solution *solution)
{
    for (int32_t i = 0; i < solution->command_count; i++) {
        const struct command *command = &solution->commands[i];
        buffer_printf(out, "  %" PRId32 ",%" PRId32 ": %s%s%s\n", command->at.x, command->at.y,
                      command_types[command->kind].name, command->what[0] != '\0' ? " " : "",
                      command->what);
    }
    buffer_printf(out, "  It held in %" PRId32 " of %" PRId32 " orders of building.\n",
                  solution->orders_held, solution->orders_tried);
}

static void write_text(struct buffer *out, const struct solved_puzzle *puzzle)
{
    const struct solution *solution = &puzzle->solution;
    const struct level *level = puzzle->setup.level;
    buffer_printf(out, "%s: ", level->name);
    if (solution->is_found) {
        buffer_printf(out, "%" PRId32 " %s, %s", solution->value,
                      solution->is_route ? "steps" : "gold",
                      solution->is_proved ? "proved best" : "the best found");
    } else {
        buffer_append_text(out, solution->is_proved ? "proved that nothing in the purse holds"
                                                    : "found nothing that holds");
    }
    buffer_printf(out, " in %" PRId64 " trials\n", solution->trials);
    if (solution->is_found) {
        write_map(out, puzzle);
        if (solution->is_route) {
            buffer_printf(out, "  The greedy method gives %" PRId32 ".\n", solution->greedy_steps);
        } else {
            write_defence(out, solution);
        }
        buffer_printf(out, "  Medals: %" PRId32 " of %" PRId32 ".\n",
                      medals_count(match_board(puzzle->match, 0)->state.medals),
                      level->medal_count + 1);
    }
    if (solution->unsearched.what != NULL) {
        buffer_printf(out, "  No proof is possible, since a player may also %s.\n  %s.\n",
                      solution->unsearched.what, solution->unsearched.remedy);
    }
}

/* A search that found nothing has said so in its report, and leaves no error. */
static bool check_win(const struct solved_puzzle *puzzle, struct error *error)
{
    const struct solution *solution = &puzzle->solution;
    int32_t goal_steps = puzzle->setup.level->goal_route_steps;
    if (is_won(puzzle) || !solution->is_found) {
        return solution->is_found;
    }
    if (solution->value < goal_steps) {
        return error_at(error, puzzle->path, 0,
                        "the best found does not win: its route has %" PRId32
                        " steps, and the goal is %" PRId32,
                        solution->value, goal_steps);
    }
    return error_at(error, puzzle->path, 0, "the best found does not win");
}

/* Whether the level says what the search found, and that play earns every medal. */
static bool check_claims(const struct solved_puzzle *puzzle, struct error *error)
{
    const struct solution *solution = &puzzle->solution;
    const struct level *level = puzzle->setup.level;
    int32_t stated = solution->is_route ? level->best.route_steps : level->best.spent_gold;
    int32_t medals = medals_count(match_board(puzzle->match, 0)->state.medals);
    if (stated != solution->value || (level->best.is_proved && !solution->is_proved)) {
        return error_at(error, puzzle->path, 0,
                        "best: the search gives {\"%s\":%" PRId32 ",\"proved\":%s}",
                        solution->is_route ? "route" : "spent", solution->value,
                        solution->is_proved ? "true" : "false");
    }
    return medals == level->medal_count + 1 ||
           error_at(error, puzzle->path, 0, "medals: the best play earns %" PRId32 " of %" PRId32,
                    medals, level->medal_count + 1);
}

static bool search(const struct arguments *arguments, const char *name,
                   struct solved_puzzle *puzzle, struct error *error)
{
    const struct content_choice *content = arguments_content(arguments, "content");
    if (!level_files_find(name, content, puzzle->path, error) ||
        !content_files_load_revision(&puzzle->loader, RULES_REVISION, content, error) ||
        !level_files_read(puzzle->path, content, &puzzle->loader, &puzzle->setup, error)) {
        return false;
    }
    struct solve_options options = {arguments_integer(arguments, "trials", 0),
                                    arguments_u64(arguments, "seed", 0),
                                    &(struct progress){report_trials, NULL}};
    puzzle->can_be_named =
        level_files_is_shipped(puzzle->setup.level) || level_files_is_of_mod(puzzle->path, content);
    puzzle->match = match_new(&puzzle->setup, &puzzle->loader.content);
    if (!solve_puzzle(match_board(puzzle->match, 0), options, &puzzle->solution, error)) {
        return error_at(error, puzzle->path, 0, "%s", error->text);
    }
    if (puzzle->solution.is_found) {
        play_solution(puzzle);
    }
    return true;
}

/* `file` is open unless `record` is NULL or a folder. */
static bool keep_scenario(const struct solved_puzzle *puzzle, const char *record,
                          struct user_file *file, struct error *error)
{
    if (record == NULL || !is_won(puzzle)) {
        return true;
    }
    if (!puzzle->can_be_named) {
        output_message("note: the solution holds a copy of %s, and will not follow changes to it; "
                       "a level in a folder called " LEVEL_FILES_FOLDER " is named instead",
                       puzzle->path);
    }
    if (user_file_is_open(file)) {
        return user_file_write(file, &puzzle->scenario, error);
    }
    char path[FILE_PATH_BYTES];
    text_format(path, sizeof path, "%s%s%s.replay", record, text_has_suffix(record, "/") ? "" : "/",
                puzzle->setup.level->name);
    return user_file_write_once(path, USER_FILE_RECORDING, &puzzle->scenario, error);
}

static enum exit_status solve_one(const struct arguments *arguments, const char *name,
                                  struct user_file *file, struct error *error)
{
    struct solved_puzzle puzzle = {.setup = setup_default()};
    enum exit_status status = EXIT_UNUSABLE;
    if (search(arguments, name, &puzzle, error)) {
        struct buffer text = {0};
        (arguments_has(arguments, "json") ? write_json : write_text)(&text, &puzzle);
        output_print(&text);
        if (keep_scenario(&puzzle, arguments_text(arguments, "record", NULL), file, error)) {
            bool is_checked = arguments_has(arguments, "check") && !signals_stop_requested();
            status = check_win(&puzzle, error) && (!is_checked || check_claims(&puzzle, error))
                         ? EXIT_OK
                         : EXIT_CHECK_FAILED;
        }
    }
    buffer_free(&puzzle.scenario);
    match_free(puzzle.match);
    solution_free(&puzzle.solution);
    setup_free(&puzzle.setup);
    content_loader_free(&puzzle.loader);
    return status;
}

static bool prepare_recording(const struct arguments *arguments, struct user_file *file,
                              struct error *error)
{
    const char *path = arguments_text(arguments, "record", NULL);
    if (path == NULL) {
        return true;
    }
    if (text_has_suffix(path, "/") || file_describe(path).kind == FILE_FOLDER) {
        return folder_make(path, FOLDER_ORDINARY, error);
    }
    if (arguments->operand_count > 1) {
        return error_set(error, "--record: a file holds one solution; for several levels name a "
                                "folder, as in --record solutions/");
    }
    return user_file_open(file, path, USER_FILE_RECORDING, error) == LOCK_TAKEN;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct user_file file = {0};
    if (!signals_catch(SIGNAL_ANY_STOP, error) || !prepare_recording(arguments, &file, error)) {
        return EXIT_UNUSABLE;
    }
    enum exit_status worst = EXIT_OK;
    for (int32_t i = 0; i < arguments->operand_count && !signals_stop_requested(); i++) {
        struct error fault = {{0}};
        enum exit_status status = solve_one(arguments, arguments->operands[i], &file, &fault);
        if (status != EXIT_OK && fault.text[0] != '\0') {
            output_error(&fault);
        }
        worst = status > worst ? status : worst;
    }
    user_file_close(&file);
    signals_die_if_stopped();
    return worst;
}

static const struct flag flags[] = {
    {"trials", "N",
     "Stop after so many searches of the grid (default: 20000000) or games (default: 1000000)",
     .kind = FLAG_INTEGER, .low = 1, .high = INT32_MAX},
    {"seed", "N", "Of the search's own random choices (default: 0)", .kind = FLAG_U64},
    {"record", "FILE|DIR/", "Write the solution as a scenario; in a folder, as NAME.replay",
     .kind = FLAG_FILE},
    {"check", NULL, "Exit with 1 unless the level's \"best\" is what is found, with every medal",
     .kind = FLAG_SWITCH},
    {"json", NULL, "One line of JSON a level", .kind = FLAG_SWITCH},
};

static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand solve_subcommand = {
    .name = "solve",
    .summary = "Search for the best solution of a puzzle, and prove it if it can",
    .description = "For a level whose goal is a route, it finds the longest that the walls can "
                   "make. For any other level of one wave, it finds the least gold that lets "
                   "nothing leak. The result is the same on every machine. Ctrl-C ends the search "
                   "with the best so far. See redoubt-level(5).",
    .examples = "redoubt solve the-lure\n"
                "redoubt solve mine.level --trials 100000000 --record mine.replay\n"
                "redoubt solve --check puzzles/*.level",
    .operands = "LEVEL...",
    .min_operands = 1,
    .max_operands = SUBCOMMAND_ANY_OPERANDS,
    .groups = {&own_flags, &content_flags},
    .run = run,
};
