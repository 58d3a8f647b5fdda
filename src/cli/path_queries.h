/* `redoubt path --scen`: every query of a Moving AI file, against its published length. */
#ifndef REDOUBT_CLI_PATH_QUERIES_H
#define REDOUBT_CLI_PATH_QUERIES_H

#include "cli/subcommand.h"
#include "path/search_method.h"

struct query_run {
    const char *path;
    const struct cost_map *terrain;
    struct search_method method;
    int32_t threads; /* 0 for one a core */
    bool json;
};

enum exit_status path_run_queries(const struct query_run *run, struct error *error);

#endif
