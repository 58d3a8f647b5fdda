#include "cli/subcommands.h"

#include <stddef.h>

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
extern const struct subcommand sim_subcommand;
extern const struct subcommand report_subcommand;
extern const struct subcommand verify_subcommand;
extern const struct subcommand inspect_subcommand;
extern const struct subcommand diff_subcommand;
extern const struct subcommand pin_subcommand;
extern const struct subcommand rehash_subcommand;
extern const struct subcommand export_subcommand;
extern const struct subcommand check_subcommand;
extern const struct subcommand path_subcommand;

const struct subcommand *const subcommands[] = {
#if WITH_TERMINAL
    &menu_subcommand,
    &play_subcommand,
    &tutorial_subcommand,
    &guide_subcommand,
    &watch_subcommand,
    &lab_subcommand,
    &kiosk_subcommand,
    &options_subcommand,
#endif
    &host_subcommand,
    &join_subcommand,
    &sim_subcommand,
    &report_subcommand,
    &verify_subcommand,
    &inspect_subcommand,
    &diff_subcommand,
    &pin_subcommand,
    &rehash_subcommand,
    &export_subcommand,
    &check_subcommand,
    &path_subcommand,
    NULL,
};
