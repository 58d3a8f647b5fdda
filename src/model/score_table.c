#include "model/score_table.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/revision.h"

struct score_table score_table_of(const struct summary *game)
{
    struct score_table table = {.rules = game->rules, .endless = game->endless, .day = game->day};
    text_copy(table.mode, sizeof table.mode, game->mode);
    text_copy(table.level, sizeof table.level, game->level);
    text_copy(table.level_title, sizeof table.level_title, game->title);
    return table;
}

void score_table_add(struct score_table *table, const struct summary *score,
                     struct score_entry entry)
{
    int32_t entry_capacity = table->capacity;
    MEMORY_RESERVE(table->scores, table->capacity, table->count + 1);
    MEMORY_RESERVE(table->entries, entry_capacity, table->count + 1);
    table->scores[table->count] = *score;
    table->entries[table->count++] = entry;
}

void score_table_title(const struct score_table *table, char title[SCORE_TABLE_TITLE_BYTES])
{
    struct buffer words = {0};
    if (table->day > 0) {
        buffer_printf(&words, "daily of %04" PRId32 "-%02" PRId32 "-%02" PRId32 ", ",
                      table->day / 10000, table->day / 100 % 100, table->day % 100);
    }
    if (table->level_title[0] != '\0') {
        buffer_append_text(&words, table->level_title);
    } else if (table->level[0] != '\0') {
        buffer_printf(&words, "level %s", table->level);
    } else {
        buffer_append_text(&words, table->mode[0] != '\0' ? table->mode : "unknown mode");
    }
    buffer_append_text(&words, table->endless ? ", endless" : "");
    if (table->rules != RULES_REVISION) {
        buffer_printf(&words, " (rules %" PRId32 ")", table->rules);
    }
    text_copy(title, SCORE_TABLE_TITLE_BYTES, buffer_text(&words));
    title[0] = text_upper(title[0]);
    buffer_free(&words);
}

void score_table_free(struct score_table *table)
{
    free(table->scores);
    free(table->entries);
    *table = (struct score_table){0};
}

void score_tables_free(struct score_tables *tables)
{
    for (int32_t i = 0; i < tables->count; i++) {
        score_table_free(&tables->items[i]);
    }
    free(tables->items);
    *tables = (struct score_tables){0};
}
