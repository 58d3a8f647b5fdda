#include "app/subcommands.h"

#include <stddef.h>

extern const struct subcommand check_subcommand;
extern const struct subcommand options_subcommand;

const struct subcommand *const subcommands[] = {
#if WITH_TERMINAL
    &options_subcommand,
#endif
    &check_subcommand,
    NULL,
};
