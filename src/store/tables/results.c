#include "store/tables/results.h"

#include <inttypes.h>
#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "core/state/board.h"
#include "format/summary_file.h"
#include "sys/folder.h"

enum {
    MAX_FILE_BYTES = 1 << 30,
    STAMP_BYTES = 80,
    SEED_BYTES = 24,
    /* Under release 1.0's rules a daily could be played for a score any number of times. */
    FIRST_RULES_WITH_ONE_ATTEMPT = 2,
};

/* A released script never changes. To change the schema, add one; see redoubt-hacking(7). */
static const char *const migrations[] = {
    "CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);"

    "CREATE TABLE score_tables (id INTEGER PRIMARY KEY, rules INTEGER NOT NULL,"
    "  mode TEXT NOT NULL, endless INTEGER NOT NULL, level TEXT NOT NULL, day INTEGER NOT NULL,"
    "  UNIQUE (rules, mode, endless, level, day));"

    /* A seed is text, since it may not fit a signed integer. */
    "CREATE TABLE results (id INTEGER PRIMARY KEY,"
    "  player_id INTEGER NOT NULL REFERENCES players,"
    "  table_id INTEGER NOT NULL REFERENCES score_tables,"
    "  game TEXT NOT NULL, difficulty TEXT NOT NULL, outcome TEXT NOT NULL,"
    "  commander TEXT NOT NULL, achievements TEXT NOT NULL, seed TEXT NOT NULL,"
    "  rank INTEGER NOT NULL, wave INTEGER NOT NULL, lives INTEGER NOT NULL,"
    "  ticks INTEGER NOT NULL, score INTEGER NOT NULL, kills INTEGER NOT NULL,"
    "  earned INTEGER NOT NULL, route INTEGER NOT NULL, spent INTEGER NOT NULL,"
    "  leaked_waves INTEGER NOT NULL, extended INTEGER NOT NULL,"
    "  medals INTEGER NOT NULL, played INTEGER NOT NULL, daily INTEGER NOT NULL,"
    "  ranked INTEGER NOT NULL, hinted INTEGER NOT NULL, puzzle INTEGER NOT NULL);"
    "CREATE INDEX by_score ON results (table_id, score DESC, played) WHERE ranked;"
    "CREATE INDEX by_commander ON results (table_id, commander, score DESC, played) WHERE ranked;"
    "CREATE INDEX by_rank ON results (table_id, rank, score DESC, played) WHERE ranked;"
    "CREATE INDEX by_player ON results (player_id, table_id, score DESC);"

    /* The game that is a player's scored attempt at a daily. */
    "CREATE TABLE attempts (player_id INTEGER NOT NULL REFERENCES players, day INTEGER NOT NULL,"
    "  game TEXT NOT NULL, PRIMARY KEY (player_id, day)) WITHOUT ROWID;"

    /* Every line that was entered, so that it stays out if its result is changed or removed. */
    "CREATE TABLE entered (player TEXT, game TEXT, ticks INTEGER, score INTEGER,"
    "  PRIMARY KEY (player, game, ticks, score)) WITHOUT ROWID;"

    /* Each file as it was when last read, with the first of its lines that could not be. */
    "CREATE TABLE files (name TEXT PRIMARY KEY, stamp TEXT NOT NULL, flaw TEXT NOT NULL);",
};

const struct database_schema results_schema = {migrations, COUNT_OF(migrations)};

struct result_file {
    char path[FILE_PATH_BYTES];
    const char *name; /* its path from the root, within `path` */
    bool is_journal;
    struct error flaw;
};

struct importer {
    const struct store *store;
    struct database *database;
    struct result_file scores;
    struct result_file journal;
    struct buffer new_scores; /* the lines that scores.jsonl lacks */
};

static void importer_init(struct importer *importer, const struct store *store)
{
    *importer = (struct importer){.store = store, .journal.is_journal = true};
    file_join(importer->scores.path, store->root, "scores.jsonl");
    file_join(importer->journal.path, store->folder, "results.jsonl");
    importer->scores.name = importer->scores.path + strlen(store->root);
    importer->journal.name = importer->journal.path + strlen(store->root);
}

/* Release 1.0 takes the same lock while it rewrites scores.jsonl. */
static bool lock_files(const struct store *store, struct lock *lock, struct error *error)
{
    char path[FILE_PATH_BYTES];
    file_join(path, store->root, ".scores.lock");
    return lock_wait(lock, path, error);
}

bool results_note(const struct store *store, const struct summary *summary, struct error *error)
{
    struct importer files;
    struct lock lock = {0};
    struct buffer line = {0};
    importer_init(&files, store);
    summary_write(summary, &line);
    bool done = folder_make(store->folder, FOLDER_PRIVATE, error) &&
                lock_files(store, &lock, error) &&
                file_append_lines(files.journal.path, &line, error);
    lock_release(&lock);
    buffer_free(&line);
    return done;
}

static int64_t enter_player(struct database *database, const char *name)
{
    DATABASE_QUERY(database, "INSERT OR IGNORE INTO players (name) VALUES (?1)", SQL_TEXT(name));
    return DATABASE_QUERY(database, "SELECT id FROM players WHERE name = ?1", SQL_TEXT(name))
               ? database_number(database, 0)
               : 0;
}

static int64_t enter_table(struct database *database, const struct summary *game)
{
    const struct sql_value key[] = {SQL_NUMBER(game->rules), SQL_TEXT(game->mode),
                                    SQL_NUMBER(game->endless), SQL_TEXT(game->level),
                                    SQL_NUMBER(game->day)};
    database_query(database,
                   "INSERT OR IGNORE INTO score_tables (rules, mode, endless, level, day) "
                   "VALUES (?1, ?2, ?3, ?4, ?5)",
                   key, COUNT_OF(key));
    return database_query(database,
                          "SELECT id FROM score_tables "
                          "WHERE (rules, mode, endless, level, day) = (?1, ?2, ?3, ?4, ?5)",
                          key, COUNT_OF(key))
               ? database_number(database, 0)
               : 0;
}

/* The first game to ask has the day. Returns whether that is this one. */
static bool claim_day(struct database *database, const struct summary *game)
{
    const struct sql_value attempt[] = {SQL_NUMBER(enter_player(database, game->player)),
                                        SQL_NUMBER(game->day), SQL_TEXT(game->game)};
    database_query(database, "INSERT OR IGNORE INTO attempts VALUES (?1, ?2, ?3)", attempt,
                   COUNT_OF(attempt));
    return database_query(database,
                          "SELECT 1 FROM attempts WHERE (player_id, day, game) = (?1, ?2, ?3)",
                          attempt, COUNT_OF(attempt));
}

/* False if it has been marked before, even with another date, as after a crash at its end. */
static bool mark_entered(struct database *database, const struct summary *game)
{
    const struct sql_value key[] = {SQL_TEXT(game->player), SQL_TEXT(game->game),
                                    SQL_NUMBER(game->ticks), SQL_NUMBER(game->score)};
    if (database_query(database,
                       "SELECT 1 FROM entered "
                       "WHERE (player, game, ticks, score) = (?1, ?2, ?3, ?4)",
                       key, COUNT_OF(key))) {
        return false;
    }
    database_query(database, "INSERT INTO entered VALUES (?1, ?2, ?3, ?4)", key, COUNT_OF(key));
    return true;
}

static void insert_result(struct database *database, const struct summary *game)
{
    char seed[SEED_BYTES];
    text_format(seed, sizeof seed, "%" PRIu64, game->seed);
    int64_t player = enter_player(database, game->player);
    int64_t table = enter_table(database, game);
    DATABASE_QUERY(
        database,
        "INSERT INTO results (player_id, table_id, game, difficulty, outcome, commander, "
        "achievements, seed, rank, wave, lives, ticks, score, kills, earned, route, spent, medals, "
        "played, daily, ranked, hinted, puzzle, leaked_waves, extended) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        SQL_NUMBER(player), SQL_NUMBER(table), SQL_TEXT(game->game), SQL_TEXT(game->difficulty),
        SQL_TEXT(game->outcome), SQL_TEXT(game->commander), SQL_TEXT(game->achievements),
        SQL_TEXT(seed), SQL_NUMBER(game->rank), SQL_NUMBER(game->wave), SQL_NUMBER(game->lives),
        SQL_NUMBER(game->ticks), SQL_NUMBER(game->score), SQL_NUMBER(game->kills),
        SQL_NUMBER(game->earned_gold), SQL_NUMBER(game->route_steps), SQL_NUMBER(game->spent_gold),
        SQL_NUMBER(game->medals), SQL_NUMBER(game->played_seconds), SQL_NUMBER(game->daily),
        SQL_NUMBER(game->ranked), SQL_NUMBER(game->hinted), SQL_NUMBER(game->puzzle),
        SQL_NUMBER(game->leaked_waves), SQL_NUMBER(game->extended));
}

void results_read_row(struct database *database, struct summary *summary)
{
    *summary = (struct summary){.counts = true};
    const struct {
        char *text;
        size_t bytes;
    } texts[] = {{summary->game, sizeof summary->game},
                 {summary->player, sizeof summary->player},
                 {summary->mode, sizeof summary->mode},
                 {summary->difficulty, sizeof summary->difficulty},
                 {summary->outcome, sizeof summary->outcome},
                 {summary->commander, sizeof summary->commander},
                 {summary->level, sizeof summary->level},
                 {summary->achievements, sizeof summary->achievements}};
    int32_t *const numbers[] = {
        &summary->rank,        &summary->rules,       &summary->day,        &summary->wave,
        &summary->lives,       &summary->ticks,       &summary->score,      &summary->kills,
        &summary->earned_gold, &summary->route_steps, &summary->spent_gold, &summary->leaked_waves};
    bool *const flags[] = {&summary->endless, &summary->daily,  &summary->ranked,
                           &summary->hinted,  &summary->puzzle, &summary->extended};
    int32_t column = 0;
    for (int32_t i = 0; i < COUNT_OF(texts); i++) {
        text_sanitize(texts[i].text, texts[i].bytes, database_text(database, column++));
    }
    text_to_u64(database_text(database, column++), &summary->seed);
    for (int32_t i = 0; i < COUNT_OF(numbers); i++) {
        *numbers[i] = int_max(int_saturate(database_number(database, column++)), 0);
    }
    summary->medals = (uint32_t)database_number(database, column++);
    summary->played_seconds = database_number(database, column++);
    for (int32_t i = 0; i < COUNT_OF(flags); i++) {
        *flags[i] = database_number(database, column++) != 0;
    }
}

static void enter_line(struct importer *importer, const struct result_file *file,
                       struct summary *game)
{
    if (!file->is_journal) {
        game->ranked = true; /* as release 1.0 has it, whatever the line says */
    }
    if (game->day > 0 && game->rules >= FIRST_RULES_WITH_ONE_ATTEMPT &&
        !claim_day(importer->database, game)) {
        game->ranked = false;
    }
    bool is_claim = file->is_journal && strcmp(game->outcome, outcome_names[OUTCOME_PLAYING]) == 0;
    if (is_claim || !mark_entered(importer->database, game)) {
        return;
    }
    insert_result(importer->database, game);
    if (file->is_journal && game->ranked && game->level[0] == '\0') {
        summary_write(game, &importer->new_scores);
    }
}

/* Words that change whenever the file does. */
static void stamp_file(const struct result_file *file, char stamp[STAMP_BYTES])
{
    struct file_info info = file_describe(file->path);
    text_format(stamp, STAMP_BYTES, "%" PRIu64 " %" PRId64 " %" PRId64, info.inode, info.size_bytes,
                info.modified_ns);
}

static void mark_read(struct database *database, const struct result_file *file)
{
    char stamp[STAMP_BYTES];
    stamp_file(file, stamp);
    DATABASE_QUERY(database, "INSERT OR REPLACE INTO files VALUES (?1, ?2, ?3)",
                   SQL_TEXT(file->name), SQL_TEXT(stamp), SQL_TEXT(file->flaw.text));
}

/* Whether all of it has been entered. If so, this fills its `flaw`. */
static bool is_read(struct database *database, struct result_file *file)
{
    char stamp[STAMP_BYTES];
    stamp_file(file, stamp);
    bool is_known =
        DATABASE_QUERY(database, "SELECT flaw FROM files WHERE (name, stamp) = (?1, ?2)",
                       SQL_TEXT(file->name), SQL_TEXT(stamp));
    error_format(&file->flaw, "%s", is_known ? database_text(database, 0) : "");
    database_next(database); /* past the only row, so that no read lock is held */
    return is_known || file_describe(file->path).kind == FILE_MISSING;
}

/*
 * A changed file is read from its start, since release 1.0 may have dropped lines from the middle.
 * A NUL, such as a power cut can leave, spoils only its own line.
 */
static void enter_file(struct importer *importer, struct result_file *file)
{
    struct buffer text = {0};
    struct line_reader reader;
    struct line line;
    bool is_loaded = !is_read(importer->database, file) &&
                     file_read(file->path, MAX_FILE_BYTES, &text, &file->flaw);
    for (size_t i = 0; i < text.length; i++) {
        text.bytes[i] = text.bytes[i] != '\0' ? text.bytes[i] : '?';
    }
    if (is_loaded &&
        lines_open(&reader, (struct source){file->path, buffer_text(&text), text.length},
                   &file->flaw)) {
        while (lines_next_nonblank(&reader, &line)) {
            struct summary game;
            struct error later;
            if (summary_read(file->path, &line, &game,
                             file->flaw.text[0] == '\0' ? &file->flaw : &later)) {
                enter_line(importer, file, &game);
            }
        }
        mark_read(importer->database, file);
    }
    buffer_free(&text);
}

/*
 * The order makes this happen exactly once. If it is killed after appending to scores.jsonl and
 * before the commit, the next time finds the result there first, and does not append it again.
 */
static bool enter_files(struct importer *importer, bool appends, struct error *error)
{
    struct database *database = importer->database;
    database_query(database, "BEGIN IMMEDIATE", NULL, 0);
    enter_file(importer, &importer->scores);
    enter_file(importer, &importer->journal);
    bool done = database_check(database, error);
    if (done && appends && importer->new_scores.length > 0) {
        bool was_read = is_read(database, &importer->scores);
        done = file_append_lines(importer->scores.path, &importer->new_scores, error);
        if (done && was_read) {
            mark_read(database, &importer->scores);
        }
    }
    buffer_free(&importer->new_scores);
    if (done) {
        database_query(database, "COMMIT", NULL, 0);
    }
    return done && database_check(database, error);
}

static void database_path(const struct store *store, char path[FILE_PATH_BYTES])
{
    /* SQLite would take a relative path that starts with "file:" for a URI. */
    text_format(path, FILE_PATH_BYTES, "%s%s/scores.db", store->root[0] == '/' ? "" : "./",
                store->root);
}

/* The caller closes `importer->database`, whether or not this succeeds. */
static bool open_on_disk(struct importer *importer, struct error *error)
{
    char path[FILE_PATH_BYTES];
    database_path(importer->store, path);
    importer->database = database_open(path, &results_schema, error);
    if (importer->database == NULL) {
        return false;
    }
    if (is_read(importer->database, &importer->scores) &&
        is_read(importer->database, &importer->journal)) {
        return database_check(importer->database, error);
    }
    struct lock lock = {0};
    bool done = lock_files(importer->store, &lock, error) && enter_files(importer, true, error);
    lock_release(&lock);
    return done;
}

static bool open_in_memory(struct importer *importer, struct error *error)
{
    importer->database = database_open(DATABASE_IN_MEMORY, &results_schema, error);
    return importer->database != NULL && enter_files(importer, false, error);
}

bool results_enter(const struct store *store, struct error *error)
{
    struct importer importer;
    importer_init(&importer, store);
    bool done = open_on_disk(&importer, error);
    database_close(importer.database);
    return done;
}

/*
 * A reader makes the database only if there is something to put in it, and only in a folder of
 * their own: if an administrator made a kiosk's, its players could not write to it.
 */
static bool reads_from_disk(const struct importer *importer)
{
    char path[FILE_PATH_BYTES];
    database_path(importer->store, path);
    return file_describe(path).kind != FILE_MISSING ||
           (file_is_own(importer->store->root) &&
            (file_describe(importer->scores.path).kind != FILE_MISSING ||
             file_describe(importer->journal.path).kind != FILE_MISSING));
}

static bool read_from(bool (*open)(struct importer *, struct error *), struct importer *importer,
                      results_reader *reader, void *context, struct error *error)
{
    bool done = open(importer, error);
    if (done) {
        database_query(importer->database, "BEGIN", NULL, 0);
        reader(importer->database, context);
        done = database_check(importer->database, error);
    }
    database_close(importer->database);
    return done;
}

enum results_state results_read(const struct store *store, results_reader *reader, void *context,
                                struct error *error)
{
    struct importer importer;
    struct error ignored;
    importer_init(&importer, store);
    if (!read_from(reads_from_disk(&importer) ? open_on_disk : open_in_memory, &importer, reader,
                   context, error)) {
        return read_from(open_in_memory, &importer, reader, context, &ignored) ? RESULTS_FLAWED
                                                                               : RESULTS_UNKNOWN;
    }
    const struct error *flaw =
        importer.journal.flaw.text[0] != '\0' ? &importer.journal.flaw : &importer.scores.flaw;
    if (flaw->text[0] != '\0') {
        *error = *flaw;
        return RESULTS_FLAWED;
    }
    return RESULTS_SOUND;
}
