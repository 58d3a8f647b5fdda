/*
 * What a subcommand declares. From this one table come its parsing, the checks on its values, its
 * --help and its shell completion. Each lives in cli/commands, exports
 * `const struct subcommand NAME_subcommand`, and has a row in main.c.
 */
#ifndef REDOUBT_CLI_SUBCOMMAND_H
#define REDOUBT_CLI_SUBCOMMAND_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

enum exit_status {
    EXIT_OK = 0,
    EXIT_CHECK_FAILED = 1,
    EXIT_UNUSABLE = 2, /* bad usage or unusable input */
};

enum flag_kind {
    FLAG_SWITCH, /* takes no value */
    FLAG_TEXT,
    FLAG_FILE,    /* text that a shell completes as a path */
    FLAG_FOLDER,  /* likewise */
    FLAG_CONTENT, /* a folder, or the name of a mod; each one given is laid over the last */
    FLAG_INTEGER, /* from `low` to `high` */
    FLAG_DECIMAL, /* from `low` to `high` */
    FLAG_U64,
    FLAG_CHOICE, /* one of `choices`, in either letter case */
};

struct flag {
    const char *name;  /* without its dashes */
    const char *value; /* how help writes the value: "FILE". Choices are spelled out if NULL */
    const char *help;  /* a phrase with no full stop; help wraps it */
    enum flag_kind kind;
    int32_t low;
    int32_t high;
    const char *const *choices;
    int32_t choice_count;
    bool may_lack_value; /* it is then "", and a value may also be the next word */
    bool repeats;        /* every value counts, and not only the last */
};

/* Within the braces of a flag: FLAG_CHOICES(an_array_of_names). */
#define FLAG_CHOICES(names) .kind = FLAG_CHOICE, .choices = (names), .choice_count = COUNT_OF(names)

/* A whole flag. */
#define CONTENT_FLAG(name, help)                                          \
    {                                                                     \
        (name), "DIR|NAME", (help), .kind = FLAG_CONTENT, .repeats = true \
    }

struct flag_group {
    const char *title;
    const struct flag *flags;
    int32_t count;
};

#define FLAG_GROUP(title, flags)          \
    {                                     \
        (title), (flags), COUNT_OF(flags) \
    }

enum {
    SUBCOMMAND_MAX_GROUPS = 5,
    SUBCOMMAND_ANY_OPERANDS = INT32_MAX,
};

struct arguments;

struct subcommand {
    const char *name;
    const char *summary;     /* one line, for the list of commands */
    const char *description; /* paragraphs, which help wraps; optional */
    const char *examples;    /* lines, which help indents; optional */
    const char *operands;    /* as usage writes them: "FILE|DIR..."; optional */
    int32_t min_operands;
    int32_t max_operands;
    bool takes_prose; /* after its first operand, a word that begins with one dash is another */

    /* Its own flags first, then shared groups. Of two flags with one name, the first counts. */
    const struct flag_group *groups[SUBCOMMAND_MAX_GROUPS];

    /* `error` starts empty. If it is filled and the status is not EXIT_OK, main() prints it. */
    enum exit_status (*run)(const struct arguments *arguments, struct error *error);
};

#endif
