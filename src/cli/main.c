/* Finds the subcommand, parses its arguments, runs it and reports how it went. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/complete.h"
#include "cli/help.h"
#include "cli/output.h"
#include "sys/notice.h"
#include "sys/process.h"
#include "sys/signals.h"
#include "sys/thread.h"

extern const struct subcommand menu_subcommand;
extern const struct subcommand play_subcommand;
extern const struct subcommand tutorial_subcommand;
extern const struct subcommand guide_subcommand;
extern const struct subcommand watch_subcommand;
extern const struct subcommand lab_subcommand;
extern const struct subcommand kiosk_subcommand;
extern const struct subcommand options_subcommand;
extern const struct subcommand host_subcommand;
extern const struct subcommand join_subcommand;
extern const struct subcommand server_subcommand;
extern const struct subcommand rooms_subcommand;
extern const struct subcommand admin_subcommand;
extern const struct subcommand scores_subcommand;
extern const struct subcommand sim_subcommand;
extern const struct subcommand step_subcommand;
extern const struct subcommand report_subcommand;
extern const struct subcommand tournament_subcommand;
extern const struct subcommand verify_subcommand;
extern const struct subcommand inspect_subcommand;
extern const struct subcommand diff_subcommand;
extern const struct subcommand pin_subcommand;
extern const struct subcommand rehash_subcommand;
extern const struct subcommand export_subcommand;
extern const struct subcommand check_subcommand;
extern const struct subcommand path_subcommand;
extern const struct subcommand maze_subcommand;
extern const struct subcommand grade_subcommand;
extern const struct subcommand solve_subcommand;

/* Every subcommand of this build, in the order that help lists them. */
static const struct subcommand *const subcommands[] = {
#if WITH_TERMINAL
    &menu_subcommand,       &play_subcommand,
    &tutorial_subcommand,   &guide_subcommand,
    &watch_subcommand,      &lab_subcommand,
    &kiosk_subcommand,      &options_subcommand,
#endif
    &host_subcommand,       &join_subcommand,
    &server_subcommand,     &rooms_subcommand,
    &admin_subcommand,      &scores_subcommand,
    &sim_subcommand,        &report_subcommand,
    &tournament_subcommand, &step_subcommand,
    &verify_subcommand,     &inspect_subcommand,
    &diff_subcommand,       &pin_subcommand,
    &rehash_subcommand,     &export_subcommand,
    &check_subcommand,      &path_subcommand,
    &maze_subcommand,       &grade_subcommand,
    &solve_subcommand,      NULL,
};

/* What runs when the command line names no subcommand. */
#define DEFAULT_SUBCOMMAND "menu"

static const struct subcommand *find_subcommand(const char *name, struct error *error)
{
    struct suggestion suggestion = {.typed = name};
    for (int32_t i = 0; subcommands[i] != NULL; i++) {
        if (text_same(subcommands[i]->name, name)) {
            return subcommands[i];
        }
        suggest_offer(&suggestion, subcommands[i]->name);
    }
    error_format(error, "unknown command \"%s\"%s%s", name,
                 WITH_TERMINAL ? "" : " in this build, which has the headless commands alone",
                 suggest_hint(&suggestion));
    return NULL;
}

static enum exit_status show_version(void)
{
    puts(PACKAGE_TARNAME " " PACKAGE_VERSION);
    return EXIT_OK;
}

/* The overview, if `subcommand` is NULL. */
static enum exit_status show_help(const struct subcommand *subcommand)
{
    struct buffer text = {0};
    if (subcommand != NULL) {
        help_subcommand(subcommand, &text);
    } else {
        help_overview(subcommands, &text);
    }
    output_print(&text);
    return EXIT_OK;
}

static enum exit_status run(const char *name, int32_t word_count, char *const words[],
                            struct error *error)
{
    const struct subcommand *subcommand = find_subcommand(name, error);
    if (subcommand == NULL) {
        return EXIT_UNUSABLE;
    }
    struct arguments arguments;
    enum exit_status status = EXIT_UNUSABLE;
    if (!arguments_parse(&arguments, subcommand, word_count, words, error)) {
        output_error(error);
        error_format(error, "see \"redoubt %s --help\"", subcommand->name);
    } else if (arguments.wants_help) {
        status = show_help(subcommand);
    } else if (arguments.wants_version) {
        status = show_version();
    } else {
        status = subcommand->run(&arguments, error);
    }
    arguments_free(&arguments);
    return status;
}

static enum exit_status dispatch(int32_t word_count, char *const words[], struct error *error)
{
    const char *first = word_count > 1 ? words[1] : NULL;
    if (first == NULL) {
        return run(DEFAULT_SUBCOMMAND, word_count, words, error);
    }
    if (strcmp(first, "--complete") == 0) {
        complete_print(subcommands, words + 2, word_count - 2);
        return EXIT_OK;
    }
    if (strcmp(first, "--version") == 0) {
        return show_version();
    }
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        if (word_count == 2 || words[2][0] == '-') {
            return show_help(NULL);
        }
        const struct subcommand *subject = find_subcommand(words[2], error);
        return subject != NULL ? show_help(subject) : EXIT_UNUSABLE;
    }
    return first[0] == '-' ? run(DEFAULT_SUBCOMMAND, word_count, words, error)
                           : run(first, word_count - 1, words + 1, error);
}

int main(int argc, char *argv[])
{
    struct error error = {{0}};
    process_note_name(argv[0]);
    signals_handle_exhaustion(EXIT_UNUSABLE);
    notices_print_with(output_messages);
    enum exit_status status = dispatch(argc, argv, &error);
    if (status != EXIT_OK && error.text[0] != '\0') {
        output_error(&error);
    }
    status = notices_have_failure() ? EXIT_UNUSABLE : status;
    if (!output_finish(&error)) {
        output_error(&error);
        status = EXIT_UNUSABLE;
    }
    if (thread_was_abandoned()) {
        _Exit((int)status);
    }
    return (int)status;
}
