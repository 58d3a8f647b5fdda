#include "cli/help.h"

#include <string.h>

#include "base/wrap.h"
#include "cli/arguments.h"

enum {
    COMMAND_COLUMNS = 14,
    FLAG_COLUMNS = 26,
};

void help_overview(const struct subcommand *const subcommands[], struct buffer *out)
{
    buffer_append_text(out,
                       "Usage: redoubt [COMMAND] [OPTION...]\n\n"
                       "A tower-defense game, simulator and pathfinding lab for the terminal.\n"
                       "\nCommands:\n");
    for (int32_t i = 0; subcommands[i] != NULL; i++) {
        buffer_printf(out, "  %s", subcommands[i]->name);
        wrap_append(out, COMMAND_COLUMNS, subcommands[i]->summary);
    }
    buffer_append_text(out,
                       "\nOptions:\n"
                       "  --help      Show this help; after a command, that command's\n"
                       "  --version   Show the version\n\n"
                       "Exit status: 0 success, 1 a check failed, 2 bad usage or unusable input.\n"
                       "The manual is redoubt(6).\n");
}

static void append_flag(struct buffer *out, const struct flag *flag)
{
    buffer_printf(out, "  --%s", flag->name);
    if (flag->value != NULL) {
        buffer_printf(out, flag->may_lack_value ? "[=%s]" : " %s", flag->value);
    }
    for (int32_t i = 0; flag->value == NULL && i < flag->choice_count; i++) {
        buffer_printf(out, "%c%s", i == 0 ? ' ' : '|', flag->choices[i]);
    }
    wrap_append(out, FLAG_COLUMNS, flag->help);
}

static void append_examples(struct buffer *out, const char *lines)
{
    buffer_append_text(out, "\nExamples:\n");
    while (*lines != '\0') {
        size_t length = strcspn(lines, "\n");
        buffer_printf(out, "  %.*s\n", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

void help_subcommand(const struct subcommand *subcommand, struct buffer *out)
{
    buffer_printf(out, "Usage: redoubt %s%s", subcommand->name,
                  subcommand->groups[0] != NULL ? " [OPTION...]" : "");
    if (subcommand->operands != NULL) {
        buffer_printf(out, " %s", subcommand->operands);
    }
    buffer_append_text(out, "\n\n");
    wrap_append(out, 0,
                subcommand->description != NULL ? subcommand->description : subcommand->summary);
    for (int32_t g = 0; g < SUBCOMMAND_MAX_GROUPS && subcommand->groups[g] != NULL; g++) {
        const struct flag_group *group = subcommand->groups[g];
        buffer_printf(out, "\n%s:\n", group->title);
        for (int32_t i = 0; i < group->count; i++) {
            if (subcommand_flag(subcommand, group->flags[i].name) == &group->flags[i]) {
                append_flag(out, &group->flags[i]);
            }
        }
    }
    if (subcommand->examples != NULL) {
        append_examples(out, subcommand->examples);
    }
}
