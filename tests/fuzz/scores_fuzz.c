/* A line of scores or of matches, a query or a page that is taken can be written and read again. */
#include <assert.h>
#include <math.h>

#include "base/text.h"
#include "format/match_record_file.h"
#include "format/summary_file.h"
#include "fuzz/fuzz.h"
#include "model/server/rating.h"
#include "model/server/table.h"

static struct line line_of(const struct buffer *text)
{
    return (struct line){text->bytes, text->length, 1, true};
}

static void try_score(const struct line *line, struct buffer *text)
{
    struct error error;
    struct summary summary;
    if (summary_read("fuzz", line, &summary, &error)) {
        summary_write(&summary, text);
        struct line again = line_of(text);
        bool is_read = summary_read("again", &again, &summary, &error);
        assert(is_read);
    }
}

static void try_match(const struct line *line, struct buffer *text)
{
    struct error error;
    struct match_record match;
    if (!match_record_read("fuzz", line, &match, &error)) {
        return;
    }
    match_record_write(&match, text);
    struct line again = line_of(text);
    bool is_read = match_record_read("again", &again, &match, &error);
    assert(is_read);
    match_record_describe(&match, text);

    struct rating before[MAX_SEATS];
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        before[seat] = (struct rating){RATING_START + seat, RATING_START_DEVIATION};
    }
    for (int32_t seat = 0; match_record_is_rated(&match) && seat < match.seat_count; seat++) {
        assert(isfinite(rating_after_match(&match, seat, before, (int32_t[MAX_SEATS]){0}).value));
    }
}

static void try_query(const struct line *line, struct buffer *bytes)
{
    struct table_query query;
    if (table_query_read(&query, line->text, line->length)) {
        table_query_write(&query, bytes);
        bool is_read = table_query_read(&query, bytes->bytes, bytes->length);
        assert(is_read && query.kind < TABLE_KIND_COUNT && query.limit <= TABLE_MAX_ROWS);
    }
}

static void try_page(const struct line *line, struct buffer *bytes)
{
    struct table_page page = {0};
    table_page_read(&page, line->text, line->length);
    for (int32_t i = 0; i < page.count; i++) {
        assert(text_is_safe(page.rows[i].name) && text_is_safe(page.rows[i].text));
    }
    table_page_write(&page, bytes);
    bool is_read = table_page_read(&page, bytes->bytes, bytes->length);
    assert(is_read);
    table_page_free(&page);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static void (*const tries[])(const struct line *, struct buffer *) = {try_score, try_match,
                                                                          try_query, try_page};
    struct line line = {(const char *)bytes, length, 1, true};
    for (int32_t i = 0; length > 0 && i < COUNT_OF(tries); i++) {
        struct buffer written = {0};
        tries[i](&line, &written);
        buffer_free(&written);
    }
    return 0;
}
