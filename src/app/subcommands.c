#include "app/subcommands.h"

#include <stddef.h>

const struct subcommand *const subcommands[] = {
#if WITH_TERMINAL
#endif
    NULL,
};
