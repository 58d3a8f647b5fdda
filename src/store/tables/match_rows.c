#include "store/tables/match_rows.h"

#include <inttypes.h>
#include <math.h>

#include "base/integer.h"
#include "base/text.h"
#include "model/server/rating.h"

struct seed_text {
    char text[sizeof "18446744073709551615"];
};

static struct seed_text seed_of(const struct match_record *match)
{
    struct seed_text seed;
    text_format(seed.text, sizeof seed.text, "%" PRIu64, match->seed);
    return seed;
}

int64_t match_rows_find(struct database *database, const struct match_record *match)
{
    struct seed_text seed = seed_of(match);
    return DATABASE_QUERY(database, "SELECT id FROM matches WHERE (game, seed) = (?, ?)",
                          SQL_TEXT(match->game), SQL_TEXT(seed.text))
               ? database_number(database, 0)
               : 0;
}

static struct rating read_rating(struct database *database, const struct match_record *match,
                                 int32_t seat)
{
    if (!DATABASE_QUERY(database,
                        "SELECT rating, deviation, played FROM ratings "
                        "WHERE (kind, account) = (?, ?)",
                        SQL_NUMBER(match->kind), SQL_TEXT(match->seats[seat].account))) {
        return (struct rating){RATING_START, RATING_START_DEVIATION};
    }
    struct rating stored = {(double)database_number(database, 0) / RATING_UNITS_PER_POINT,
                            (double)database_number(database, 1) / RATING_UNITS_PER_POINT};
    return rating_after_rest(stored, match->played_seconds - database_number(database, 2));
}

/* Notes that a seat has met each of its rivals, and counts their recent meetings before that. */
static void meet_rivals(struct database *database, const struct match_record *match, int64_t number,
                        int32_t seat, int32_t repeats[MAX_SEATS])
{
    const struct seat_record *own = &match->seats[seat];
    for (int32_t rival = 0; rival < match->seat_count; rival++) {
        const char *account = match->seats[rival].account;
        if (match->seats[rival].team == own->team) {
            continue;
        }
        if (DATABASE_QUERY(database,
                           "SELECT count(*) FROM meetings "
                           "WHERE (kind, account, rival) = (?, ?, ?) AND played > ?",
                           SQL_NUMBER(match->kind), SQL_TEXT(own->account), SQL_TEXT(account),
                           SQL_NUMBER(match->played_seconds - RATING_REPEAT_SECONDS))) {
            repeats[rival] = int_saturate(database_number(database, 0));
        }
        DATABASE_QUERY(database, "INSERT INTO meetings VALUES (?, ?, ?, ?, ?)",
                       SQL_NUMBER(match->kind), SQL_TEXT(own->account), SQL_TEXT(account),
                       SQL_NUMBER(match->played_seconds), SQL_NUMBER(number));
    }
}

static void write_rating(struct database *database, const struct match_record *match, int32_t seat,
                         struct rating rating)
{
    const struct seat_record *own = &match->seats[seat];
    DATABASE_QUERY(database,
                   "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, 1, ?5, ?6, 1) "
                   "ON CONFLICT (kind, account) DO UPDATE SET rating = ?3, deviation = ?4,"
                   "  matches = matches + 1, wins = wins + ?5, played = ?6,"
                   "  provisional = provisional AND (matches + 1 < ?7 OR ?8 >"
                   "    (SELECT count(DISTINCT rival) FROM meetings"
                   "     WHERE (kind, account) = (?1, ?2)))",
                   SQL_NUMBER(match->kind), SQL_TEXT(own->account),
                   SQL_NUMBER(llround(rating.value * RATING_UNITS_PER_POINT)),
                   SQL_NUMBER(llround(rating.deviation * RATING_UNITS_PER_POINT)),
                   SQL_NUMBER(match_record_is_win(match, seat)), SQL_NUMBER(match->played_seconds),
                   SQL_NUMBER(RATING_ESTABLISHED_MATCHES), SQL_NUMBER(RATING_ESTABLISHED_RIVALS));
}

/* The points that a table shows for it. */
static int64_t shown_points(struct rating rating)
{
    return llround((double)llround(rating.value * RATING_UNITS_PER_POINT) / RATING_UNITS_PER_POINT);
}

static void move_ratings(struct database *database, const struct match_record *match,
                         int64_t number)
{
    struct rating before[MAX_SEATS] = {0};
    for (int32_t seat = 0; seat < match->seat_count; seat++) {
        before[seat] = read_rating(database, match, seat);
    }
    for (int32_t seat = 0; seat < match->seat_count; seat++) {
        int32_t repeats[MAX_SEATS] = {0};
        meet_rivals(database, match, number, seat, repeats);
        struct rating after = rating_after_match(match, seat, before, repeats);
        write_rating(database, match, seat, after);
        DATABASE_QUERY(database,
                       "UPDATE seats SET rating = ?1, change = ?1 - ?2 "
                       "WHERE (match_id, seat) = (?3, ?4)",
                       SQL_NUMBER(shown_points(after)), SQL_NUMBER(shown_points(before[seat])),
                       SQL_NUMBER(number), SQL_NUMBER(seat));
    }
}

void match_rows_add(struct database *database, const struct match_record *match)
{
    if (match_rows_find(database, match) != 0) {
        return;
    }
    struct seed_text seed = seed_of(match);
    DATABASE_QUERY(database, "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                   SQL_TEXT(match->game), SQL_TEXT(seed.text), SQL_TEXT(match->mode),
                   SQL_NUMBER(match->kind), SQL_NUMBER(match->is_decided), SQL_NUMBER(match->wave),
                   SQL_NUMBER(match->ticks), SQL_NUMBER(match->played_seconds));
    int64_t number = match_rows_find(database, match);
    for (int32_t i = 0; i < match->seat_count; i++) {
        const struct seat_record *seat = &match->seats[i];
        DATABASE_QUERY(database, "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0)",
                       SQL_NUMBER(number), SQL_NUMBER(i), SQL_TEXT(seat->account),
                       SQL_TEXT(seat->name), SQL_NUMBER(seat->team), SQL_NUMBER(seat->place),
                       SQL_NUMBER(seat->has_quit));
    }
    if (match_record_is_rated(match)) {
        move_ratings(database, match, number);
    }
}

static void read_seats(struct database *database, int64_t number, struct match_record *match)
{
    bool has_row = DATABASE_QUERY(database,
                                  "SELECT team, place, rating, change, quit, account, name "
                                  "FROM seats WHERE match_id = ? ORDER BY seat LIMIT ?",
                                  SQL_NUMBER(number), SQL_NUMBER(MAX_SEATS));
    for (; has_row; has_row = database_next(database)) {
        struct seat_record *seat = &match->seats[match->seat_count++];
        int32_t *const numbers[] = {&seat->team, &seat->place, &seat->rating, &seat->rating_change};
        int32_t column = 0;
        for (; column < COUNT_OF(numbers); column++) {
            *numbers[column] = int_saturate(database_number(database, column));
        }
        seat->has_quit = database_number(database, column++) != 0;
        text_sanitize(seat->account, sizeof seat->account, database_text(database, column++));
        text_sanitize(seat->name, sizeof seat->name, database_text(database, column));
    }
}

bool match_rows_read(struct database *database, int64_t number, struct match_record *match)
{
    *match = (struct match_record){.number = number};
    if (!DATABASE_QUERY(database,
                        "SELECT game, seed, mode, kind, decided, wave, ticks, played FROM matches "
                        "WHERE id = ? AND kind BETWEEN 0 AND ?",
                        SQL_NUMBER(number), SQL_NUMBER(MATCH_TYPE_COUNT - 1))) {
        return false;
    }
    int32_t column = 0;
    text_sanitize(match->game, sizeof match->game, database_text(database, column++));
    text_to_u64(database_text(database, column++), &match->seed);
    text_sanitize(match->mode, sizeof match->mode, database_text(database, column++));
    match->kind = (enum match_type)database_number(database, column++);
    match->is_decided = database_number(database, column++) != 0;
    match->wave = int_saturate(database_number(database, column++));
    match->ticks = int_saturate(database_number(database, column++));
    match->played_seconds = database_number(database, column);
    read_seats(database, number, match);
    return true;
}
