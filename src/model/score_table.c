#include "model/score_table.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/text.h"
#include "core/revision.h"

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

void score_tables_free(struct score_tables *tables)
{
    for (int32_t i = 0; i < tables->count; i++) {
        free(tables->items[i].scores);
    }
    free(tables->items);
    *tables = (struct score_tables){0};
}
