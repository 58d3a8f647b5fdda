#include "cli/check_counts.h"

#include <inttypes.h>

#include "cli/output.h"
#include "json/write.h"

struct named_count {
    const char *name;
    const char *singular;
    int32_t count;
};

static void print_totals(const struct named_count totals[], int32_t count, bool as_json)
{
    struct buffer out = {0};
    if (as_json) {
        json_begin_object(&out, NULL);
        json_begin_object(&out, "counts");
        for (int32_t i = 0; i < count; i++) {
            json_write_int(&out, totals[i].name, totals[i].count);
        }
        json_end_object(&out);
        json_end_object(&out);
    } else {
        for (int32_t i = 0; i < count; i++) {
            buffer_printf(&out, "%5" PRId32 " %s\n", totals[i].count,
                          totals[i].count == 1 ? totals[i].singular : totals[i].name);
        }
        buffer_append_text(&out, "No fault found.");
    }
    buffer_append_byte(&out, '\n');
    output_print(&out);
}

void check_counts_print(const struct content *content, const struct file_counts *files,
                        bool as_json)
{
    const int32_t *counts = content->counts;
    int32_t towers = 0;
    int32_t bosses = 0;
    int32_t islands = 0;
    for (int32_t i = 0; i < counts[SECTION_BUILDINGS]; i++) {
        towers += content->buildings[i].role == ROLE_TOWER;
    }
    for (int32_t i = 0; i < counts[SECTION_ENEMIES]; i++) {
        bosses += content->enemies[i].boss;
    }
    for (int32_t i = 0; i < counts[SECTION_TILES]; i++) {
        islands += content->tiles[i].tier == 0;
    }
    const struct named_count totals[] = {
        {"towers", "tower", towers},
        {"buildings", "building", counts[SECTION_BUILDINGS] - towers},
        {"enemies", "enemy", counts[SECTION_ENEMIES] - bosses},
        {"bosses", "boss", bosses},
        {"traits", "trait", counts[SECTION_TRAITS]},
        {"abilities", "ability", counts[SECTION_ABILITIES]},
        {"trees", "tree", counts[SECTION_TREES]},
        {"statuses", "status", counts[SECTION_STATUSES]},
        {"tiles", "tile", counts[SECTION_TILES] - islands},
        {"islands", "island", islands},
        {"blocks", "block", counts[SECTION_BLOCKS]},
        {"relics", "relic", counts[SECTION_RELICS]},
        {"sends", "send", counts[SECTION_SENDS]},
        {"maps", "map", files->maps},
        {"lessons", "lesson", files->lessons},
        {"commanders", "commander", counts[SECTION_COMMANDERS]},
        {"ranks", "rank", counts[SECTION_RANKS]},
        {"island_families", "island_family", counts[SECTION_ISLANDS]},
        {"trades", "trade", counts[SECTION_MARKET]},
        {"pictures", "picture", files->pictures},
        {"twists", "twist", counts[SECTION_TWISTS]},
        {"levels", "level", files->levels[LEVEL_ORDINARY]},
        {"puzzles", "puzzle", files->levels[LEVEL_PUZZLE]},
    };
    print_totals(totals, COUNT_OF(totals), as_json);
}
