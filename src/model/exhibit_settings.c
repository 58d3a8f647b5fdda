#include "model/exhibit_settings.h"

const char *const exhibit_kind_names[EXHIBIT_KIND_COUNT] = {"search", "field", "race",
                                                            "routes", "cuts",  "tree"};

const char *const caption_names[CAPTION_COUNT] = {"g", "arrows", "h", "f", "queue", "costs"};

struct exhibit_settings exhibit_settings_default(void)
{
    return (struct exhibit_settings){
        .methods = {search_method_plain(SEARCH_BFS), search_method_plain(SEARCH_ASTAR)},
        .boss = "warden",
        .tower = "arrow",
    };
}
