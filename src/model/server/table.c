#include "model/server/table.h"

#include <stdlib.h>

#include "base/codec.h"
#include "base/memory.h"
#include "base/text.h"

struct table_row *table_page_add(struct table_page *page)
{
    MEMORY_RESERVE(page->rows, page->capacity, page->count + 1);
    page->rows[page->count] = (struct table_row){0};
    return &page->rows[page->count++];
}

void table_page_free(struct table_page *page)
{
    free(page->rows);
    buffer_free(&page->replay);
    *page = (struct table_page){0};
}

static void code_words(struct codec *codec, char *text, size_t text_bytes)
{
    codec_text(codec, text, text_bytes);
    if (codec_is_reading(codec)) {
        text_sanitize(text, text_bytes, text);
    }
}

static void code_query(struct codec *codec, struct table_query *query)
{
    CODEC_FIELD(codec, enum table_kind, query->kind, 0, TABLE_KIND_COUNT - 1);
    codec_i64(codec, &query->number, 0, INT64_MAX);
    codec_i32(codec, &query->limit, 0, TABLE_MAX_ROWS);
    code_words(codec, query->commander, sizeof query->commander);
    codec_bool(codec, &query->has_rank);
    codec_i32(codec, &query->rank, 0, INT32_MAX);
}

void table_query_write(const struct table_query *query, struct buffer *out)
{
    struct codec codec = codec_writer(out);
    code_query(&codec, (struct table_query *)query); /* a writer stores nothing */
}

bool table_query_read(struct table_query *query, const void *bytes, size_t length)
{
    struct codec codec = codec_reader(bytes, length);
    *query = (struct table_query){0};
    code_query(&codec, query);
    return codec_finished(&codec);
}

static void code_row(struct codec *codec, struct table_row *row)
{
    int32_t *const counts[] = {&row->place, &row->player_count, &row->rank,      &row->wave,
                               &row->lives, &row->deviation,    &row->win_count, &row->match_count};
    codec_i64(codec, &row->number, 0, INT64_MAX);
    codec_i64(codec, &row->played_seconds, 0, INT64_MAX);
    codec_u64(codec, &row->seed);
    codec_i32(codec, &row->score, INT32_MIN, INT32_MAX);
    codec_i32(codec, &row->rating_change, INT32_MIN, INT32_MAX);
    for (int32_t i = 0; i < COUNT_OF(counts); i++) {
        codec_i32(codec, counts[i], 0, INT32_MAX);
    }
    codec_bool(codec, &row->is_own);
    codec_bool(codec, &row->has_other_rules);
    codec_bool(codec, &row->is_provisional);
    codec_bool(codec, &row->is_rated);
    code_words(codec, row->name, sizeof row->name);
    code_words(codec, row->text, sizeof row->text);
    code_words(codec, row->outcome, sizeof row->outcome);
    code_words(codec, row->difficulty, sizeof row->difficulty);
    code_words(codec, row->commander, sizeof row->commander);
}

static void code_page(struct codec *codec, struct table_page *page)
{
    bool is_reading = codec_is_reading(codec);
    CODEC_FIELD(codec, enum table_kind, page->kind, 0, TABLE_KIND_COUNT - 1);
    code_words(codec, page->refusal.text, sizeof page->refusal.text);
    code_words(codec, page->title, sizeof page->title);
    codec_i32(codec, &page->total, 0, INT32_MAX);

    int32_t row_count = page->count;
    codec_count(codec, &row_count, TABLE_MAX_ROWS + 1);
    for (int32_t i = 0; i < row_count; i++) {
        code_row(codec, is_reading ? table_page_add(page) : &page->rows[i]);
    }
    codec_count(codec, &page->commander_count, TABLE_MAX_COMMANDERS);
    for (int32_t i = 0; i < page->commander_count; i++) {
        code_words(codec, page->commanders[i], sizeof page->commanders[i]);
    }
    codec_u64(codec, &page->ranks);

    int32_t replay_bytes = (int32_t)page->replay.length;
    codec_count(codec, &replay_bytes, INT32_MAX);
    if (replay_bytes > 0) {
        if (is_reading) {
            buffer_extend(&page->replay, (size_t)replay_bytes);
        }
        codec_bytes(codec, page->replay.bytes, (size_t)replay_bytes);
    }
}

void table_page_write(const struct table_page *page, struct buffer *out)
{
    struct codec codec = codec_writer(out);
    code_page(&codec, (struct table_page *)page); /* a writer stores nothing */
}

bool table_page_read(struct table_page *page, const void *bytes, size_t length)
{
    struct codec codec = codec_reader(bytes, length);
    table_page_free(page);
    code_page(&codec, page);
    if (codec_finished(&codec)) {
        return true;
    }
    table_page_free(page);
    return error_set(&page->refusal, "The server's answer cannot be read.");
}
