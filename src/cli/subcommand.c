#include "cli/subcommand.h"

#include <stddef.h>
#include <string.h>

const struct flag *subcommand_flag(const struct subcommand *subcommand, const char *name)
{
    for (int32_t g = 0; g < SUBCOMMAND_MAX_GROUPS && subcommand->groups[g] != NULL; g++) {
        const struct flag_group *group = subcommand->groups[g];
        for (int32_t i = 0; i < group->count; i++) {
            if (strcmp(group->flags[i].name, name) == 0) {
                return &group->flags[i];
            }
        }
    }
    return NULL;
}

const struct flag *subcommand_flag_at(const struct subcommand *subcommand, int32_t index)
{
    for (int32_t g = 0; g < SUBCOMMAND_MAX_GROUPS && subcommand->groups[g] != NULL; g++) {
        const struct flag_group *group = subcommand->groups[g];
        for (int32_t i = 0; i < group->count; i++) {
            const struct flag *flag = &group->flags[i];
            if (subcommand_flag(subcommand, flag->name) == flag && index-- == 0) {
                return flag;
            }
        }
    }
    return NULL;
}
