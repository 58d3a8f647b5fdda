#include "store/tables/results.h"

#include <inttypes.h>
#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "core/state/board.h"
#include "format/match_record_file.h"
#include "format/summary_file.h"
#include "store/tables/match_rows.h"
#include "store/tables/result_rows.h"
#include "store/tables/schema.h"
#include "sys/folder.h"

enum {
    MAX_FILE_BYTES = 1 << 30,
    STAMP_BYTES = 80,
    /* Under release 1.0's rules a daily could be played for a score any number of times. */
    FIRST_RULES_WITH_ONE_ATTEMPT = 2,
};

/* In the order in which they are entered. */
enum journal_kind {
    JOURNAL_REMOVALS,
    JOURNAL_SCORES,
    JOURNAL_MATCHES,
    JOURNAL_PLAYER,
    JOURNAL_KIND_COUNT,
};

static const char *const journal_names[JOURNAL_KIND_COUNT] = {"removed.jsonl", "scores.jsonl",
                                                              "matches.jsonl", "results.jsonl"};

struct journal {
    enum journal_kind kind;
    char path[FILE_PATH_BYTES];
    size_t root_bytes; /* the rest of the path is its name in the database */

    /* Its start, as far as that has been entered. */
    int64_t length;
    int64_t hash;
    struct error flaw; /* the first line that could not be read */
};

struct importer {
    const struct store *store;
    struct database *database;
    struct journal journals[JOURNAL_KIND_COUNT];
    struct error others_flaw; /* the first in another player's journal, if those were read */
    struct buffer new_scores; /* the lines that scores.jsonl lacks */
};

static void journal_init(struct journal *journal, enum journal_kind kind, const char *root,
                         const char *player_folder)
{
    *journal = (struct journal){.kind = kind, .root_bytes = strlen(root)};
    file_join(journal->path, kind == JOURNAL_PLAYER ? player_folder : root, journal_names[kind]);
}

static void importer_init(struct importer *importer, const struct store *store)
{
    *importer = (struct importer){.store = store};
    for (int32_t kind = 0; kind < JOURNAL_KIND_COUNT; kind++) {
        journal_init(&importer->journals[kind], (enum journal_kind)kind, store->root,
                     store->is_guest ? store->root : store->folder);
    }
}

struct store results_career_store(const struct store *store)
{
    struct store own = *store;
    if (store->is_guest) {
        text_copy(own.root, sizeof own.root, store->folder);
        own.is_guest = false;
    }
    return own;
}

void results_shared_store(struct store *store, const char *root)
{
    *store = (struct store){0};
    text_copy(store->root, sizeof store->root, root);
    text_copy(store->folder, sizeof store->folder, root);
}

/* Release 1.0 takes the same lock while it rewrites scores.jsonl. */
static bool lock_files(const struct store *store, struct lock *lock, struct error *error)
{
    char path[FILE_PATH_BYTES];
    file_join(path, store->root, ".scores.lock");
    return lock_wait(lock, path, error);
}

/* It frees the line. */
static bool append_line(const struct store *store, enum journal_kind kind, struct buffer *line,
                        struct error *error)
{
    struct journal journal;
    struct lock lock = {0};
    journal_init(&journal, kind, store->root, store->folder);
    bool done = folder_make(store->folder, FOLDER_PRIVATE, error) &&
                lock_files(store, &lock, error) && file_append_lines(journal.path, line, error);
    lock_release(&lock);
    buffer_free(line);
    return done;
}

bool results_note(const struct store *store, const struct summary *summary, struct error *error)
{
    struct buffer line = {0};
    summary_write(summary, &line);
    return append_line(store, JOURNAL_PLAYER, &line, error);
}

bool results_note_removal(const struct store *store, const struct summary *summary,
                          struct error *error)
{
    struct buffer line = {0};
    summary_write(summary, &line);
    return append_line(store, JOURNAL_REMOVALS, &line, error);
}

bool results_note_match(const struct store *store, const struct match_record *match,
                        struct error *error)
{
    struct buffer line = {0};
    match_record_write(match, &line);
    return append_line(store, JOURNAL_MATCHES, &line, error);
}

static void enter_game(struct importer *importer, bool is_players, struct summary *game)
{
    if (!is_players) {
        game->ranked = true; /* as release 1.0 has it, whatever the line says */
    }
    if (game->day > 0 && game->rules >= FIRST_RULES_WITH_ONE_ATTEMPT &&
        !result_rows_claim_day(importer->database, game)) {
        game->ranked = false;
    }
    bool is_claim = is_players && strcmp(game->outcome, outcome_names[OUTCOME_PLAYING]) == 0;
    if (!is_claim && result_rows_add(importer->database, game) && is_players && game->ranked &&
        game->level[0] == '\0') {
        summary_write(game, &importer->new_scores);
    }
}

static void enter_line(struct importer *importer, struct journal *journal, const struct line *line)
{
    struct error later;
    struct error *flaw = journal->flaw.text[0] == '\0' ? &journal->flaw : &later;
    struct match_record match;
    struct summary game;
    if (journal->kind == JOURNAL_MATCHES) {
        if (match_record_read(journal->path, line, &match, flaw)) {
            match_rows_add(importer->database, &match);
        }
    } else if (summary_read(journal->path, line, &game, flaw)) {
        if (journal->kind == JOURNAL_REMOVALS) {
            result_rows_remove(importer->database, &game);
        } else {
            enter_game(importer, journal->kind == JOURNAL_PLAYER, &game);
        }
    }
}

/* Words that change whenever the file does. */
static void stamp_file(const struct journal *journal, char stamp[STAMP_BYTES])
{
    struct file_info info = file_describe(journal->path);
    text_format(stamp, STAMP_BYTES, "%" PRIu64 " %" PRId64 " %" PRId64, info.inode, info.size_bytes,
                info.modified_ns);
}

static void mark_read(struct database *database, const struct journal *journal)
{
    char stamp[STAMP_BYTES];
    stamp_file(journal, stamp);
    DATABASE_QUERY(database, "INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?)",
                   SQL_TEXT(journal->path + journal->root_bytes), SQL_TEXT(stamp),
                   SQL_TEXT(journal->flaw.text), SQL_NUMBER(journal->length),
                   SQL_NUMBER(journal->hash));
}

/* Whether all of it has been entered. Either way, this fills in what has been. */
static bool is_read(struct database *database, struct journal *journal)
{
    char stamp[STAMP_BYTES];
    stamp_file(journal, stamp);
    bool is_missing = file_describe(journal->path).kind == FILE_MISSING;
    bool is_known =
        !is_missing &&
        DATABASE_QUERY(database, "SELECT stamp, flaw, length, hash FROM files WHERE name = ?",
                       SQL_TEXT(journal->path + journal->root_bytes));
    if (!is_known) {
        journal->flaw.text[0] = '\0';
        journal->length = 0;
        return is_missing;
    }
    bool is_same = strcmp(database_text(database, 0), stamp) == 0;
    error_format(&journal->flaw, "%s", database_text(database, 1));
    journal->length = database_number(database, 2);
    journal->hash = database_number(database, 3);
    database_next(database); /* past the only row, so that no read lock is held */
    return is_same;
}

static int64_t hash_start(const struct buffer *text, int64_t length)
{
    return (int64_t)(hash_bytes(buffer_text(text), (size_t)length, 0) >> 1);
}

/*
 * A file that has only grown is entered from where it ended before. Any other is entered from its
 * start, since release 1.0 may have dropped lines from the middle. A NUL, such as a power cut can
 * leave, spoils only its own line.
 */
static void enter_text(struct importer *importer, struct journal *journal, struct buffer *text)
{
    for (size_t i = 0; i < text->length; i++) {
        text->bytes[i] = text->bytes[i] != '\0' ? text->bytes[i] : '?';
    }
    if (journal->length <= 0 || journal->length > (int64_t)text->length ||
        journal->hash != hash_start(text, journal->length)) {
        journal->length = 0;
        journal->flaw.text[0] = '\0';
    }
    struct source source = {journal->path, buffer_text(text), text->length};
    struct line_reader reader;
    if (!lines_open(&reader, source, &journal->flaw)) {
        return;
    }
    for (struct line line; lines_next_nonblank(&reader, &line);) {
        if (line.text - source.text >= journal->length) {
            enter_line(importer, journal, &line);
        }
    }
    journal->length = text_has_suffix(source.text, "\n") ? (int64_t)source.length : 0;
    journal->hash = hash_start(text, journal->length);
    mark_read(importer->database, journal);
}

static void enter_journal(struct importer *importer, struct journal *journal)
{
    struct buffer text = {0};
    if (!is_read(importer->database, journal) &&
        file_read(journal->path, MAX_FILE_BYTES, &text, &journal->flaw)) {
        enter_text(importer, journal, &text);
    }
    buffer_free(&text);
}

/* A file with no name marks a database that has had the journals of all players. */
static bool is_filled(struct database *database)
{
    bool is_marked = database_query(database, "SELECT 1 FROM files WHERE name = ''", NULL, 0);
    database_next(database);
    return is_marked;
}

static void enter_all_players(struct importer *importer)
{
    char folder[FILE_PATH_BYTES];
    struct file_list players = {0};
    file_join(folder, importer->store->root, STORE_PLAYERS_FOLDER);
    if (file_describe(folder).kind != FILE_FOLDER ||
        folder_list(folder, "", &players, &importer->others_flaw)) {
        database_query(importer->database, "INSERT INTO files VALUES ('', '', '', 0, 0)", NULL, 0);
    }
    for (int32_t i = 0; i < players.count; i++) {
        struct journal journal;
        journal_init(&journal, JOURNAL_PLAYER, importer->store->root, players.paths[i]);
        enter_journal(importer, &journal);
        if (importer->others_flaw.text[0] == '\0') {
            importer->others_flaw = journal.flaw;
        }
    }
    file_list_free(&players);
}

static void enter_journals(struct importer *importer)
{
    struct database *database = importer->database;
    bool was_filled = is_filled(database);
    database_query(database, "PRAGMA cache_size = -131072", NULL, 0); /* KiB, taken only if used */
    int64_t last_ranked = was_filled ? result_rows_last_number(database) : 0;
    for (int32_t kind = 0; kind < JOURNAL_KIND_COUNT; kind++) {
        enter_journal(importer, &importer->journals[kind]);
    }
    if (!was_filled) {
        enter_all_players(importer);
    }
    result_rows_rank_after(database, last_ranked);
}

/*
 * The order makes this happen exactly once. If it is killed after appending to scores.jsonl and
 * before the commit, the next time finds the result there first, and does not append it again.
 */
static bool enter_files(struct importer *importer, bool appends, struct error *error)
{
    struct database *database = importer->database;
    struct journal *scores = &importer->journals[JOURNAL_SCORES];
    database_query(database, "BEGIN IMMEDIATE", NULL, 0);
    enter_journals(importer);
    bool done = database_check(database, error);
    if (done && appends && importer->new_scores.length > 0) {
        bool was_read = is_read(database, scores);
        done = file_append_lines(scores->path, &importer->new_scores, error);
        if (done && was_read) {
            mark_read(database, scores);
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

static bool is_up_to_date(struct importer *importer)
{
    bool has_all = is_filled(importer->database);
    for (int32_t kind = 0; has_all && kind < JOURNAL_KIND_COUNT; kind++) {
        has_all = is_read(importer->database, &importer->journals[kind]);
    }
    return has_all;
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
    if (is_up_to_date(importer)) {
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
    bool has_journal = false;
    for (int32_t kind = 0; kind < JOURNAL_KIND_COUNT; kind++) {
        has_journal |= file_describe(importer->journals[kind].path).kind != FILE_MISSING;
    }
    return file_describe(path).kind != FILE_MISSING ||
           (has_journal && file_is_own(importer->store->root));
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

/* NULL if there is none. A player hears nothing of the journals of others. */
static const struct error *first_flaw(const struct importer *importer)
{
    for (int32_t kind = JOURNAL_KIND_COUNT - 1; kind >= 0; kind--) {
        if (importer->journals[kind].flaw.text[0] != '\0') {
            return &importer->journals[kind].flaw;
        }
    }
    return importer->others_flaw.text[0] != '\0' && !store_is_kiosk(importer->store)
               ? &importer->others_flaw
               : NULL;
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
    const struct error *flaw = first_flaw(&importer);
    if (flaw != NULL) {
        *error = *flaw;
        return RESULTS_FLAWED;
    }
    return RESULTS_SOUND;
}
