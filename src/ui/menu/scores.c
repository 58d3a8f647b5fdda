#include "ui/menu/scores.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/game_options.h"
#include "core/ruleset.h"
#include "store/scores.h"
#include "ui/menu/rows.h"

enum table {
    TABLE_ALL,
    TABLE_MAZE,
    TABLE_TILES,
    TABLE_ENDLESS,
    TABLE_DAILY,
    TABLE_COUNT,
};

static const char *const table_titles[TABLE_COUNT] = {
    "< Every game >", "< Maze builder >", "< Tile hunter >", "< Endless >", "< Today's daily >",
};

struct tables {
    struct score_list all;
    enum table table;
    int32_t *shown; /* indexes into `all` */
    struct rows rows;
    struct page page;
    struct row_text about;
};

static bool belongs(const struct summary *score, enum table table)
{
    switch (table) {
    case TABLE_MAZE:
        return !score->endless && strcmp(score->mode, mode_names[MODE_MAZE]) == 0;
    case TABLE_TILES:
        return !score->endless && strcmp(score->mode, mode_names[MODE_TILES]) == 0;
    case TABLE_ENDLESS:
        return score->endless;
    case TABLE_DAILY:
        return score->daily && score->seed == game_options_daily_seed();
    case TABLE_ALL:
    case TABLE_COUNT:
        break;
    }
    return true;
}

static void show_table(struct tables *tables, int32_t table)
{
    tables->table = (enum table)((table + TABLE_COUNT) % TABLE_COUNT);
    int32_t count = 0;
    for (int32_t i = 0; i < tables->all.count; i++) {
        if (belongs(&tables->all.scores[i], tables->table)) {
            tables->shown[count++] = i;
        }
    }
    tables->page.subtitle = table_titles[tables->table];
    tables->page.list.selected = 0;
    rows_reset(&tables->rows, &tables->page, count);
    for (int32_t row = 0; row < count; row++) {
        const struct summary *score = &tables->all.scores[tables->shown[row]];
        text_format(rows_label(&tables->rows, row)->text, ROW_BYTES,
                    "%4" PRId32 " %9" PRId32 "   %-4s %4" PRId32 "   %s", row + 1, score->score,
                    score->outcome, score->wave, rows_name_rules(score).text);
        text_copy(rows_detail(&tables->rows, row)->text, ROW_BYTES,
                  score->player[0] != '\0' ? score->player : rows_name_date(score).text);
    }
}

static const struct summary *chosen(const struct tables *tables)
{
    return &tables->all.scores[tables->shown[tables->page.list.selected]];
}

static void describe_chosen(struct tables *tables)
{
    tables->page.help = "A game counts if you play all of it yourself, on a seeded island or in "
                        "tiles mode, with the shipped rules.";
    if (tables->rows.count > 0) {
        const struct summary *score = chosen(tables);
        text_format(tables->about.text, ROW_BYTES,
                    "Seed %" PRIu64 ", played %s. Lives left: %" PRId32 ".", score->seed,
                    rows_name_date(score).text, score->lives);
        tables->page.help = tables->about.text;
    }
}

/* False only for trouble that the page can no longer show. */
static bool watch_chosen(const struct user *user, struct tables *tables, struct error *error)
{
    char path[FILE_PATH_BYTES];
    if (scores_replay_path(&user->store, chosen(tables), path, error) &&
        rows_watch(user, path, error)) {
        return true;
    }
    tables->page.error = *error;
    return !ui_is_quitting(user->ui);
}

bool scores_open(const struct user *user, struct error *error)
{
    struct tables tables = {
        .page = {.title = "SCORES",
                 .heading.label = "Rank     Score        Wave   Game",
                 .when_empty = "No score here yet. The first place is free.",
                 .choose_hint = "watch",
                 .sideways_hint = "next table"},
    };
    if (user->has_store) {
        scores_list(&user->store, &tables.all, &tables.page.error);
    }
    MEMORY_NEW(tables.shown, tables.all.count);
    show_table(&tables, TABLE_ALL);
    bool went_well = true;
    for (int32_t action = KEYMAP_NO_ACTION; action != LIST_BACK && went_well;) {
        describe_chosen(&tables);
        action = rows_ask(user, &tables.page);
        if (action == LIST_LEFT || action == LIST_RIGHT) {
            show_table(&tables, (int32_t)tables.table + (action == LIST_LEFT ? -1 : 1));
        } else if (action == LIST_CHOOSE) {
            went_well = watch_chosen(user, &tables, error);
        }
    }
    free(tables.shown);
    rows_free(&tables.rows);
    score_list_free(&tables.all);
    return went_well;
}
