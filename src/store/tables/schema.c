#include "store/tables/schema.h"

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

    /* How much of a file has been entered, and the hash of that much. */
    "ALTER TABLE files ADD COLUMN length INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE files ADD COLUMN hash INTEGER NOT NULL DEFAULT 0;"

    /* Results that the admin has taken out of the tables. */
    "CREATE TABLE removed (player TEXT, game TEXT, ticks INTEGER, score INTEGER,"
    "  PRIMARY KEY (player, game, ticks, score)) WITHOUT ROWID;"

    /* A listing is each player's best among some results. '*' and -1 stand for any. */
    "CREATE TABLE listings (id INTEGER PRIMARY KEY, table_id INTEGER NOT NULL,"
    "  commander TEXT NOT NULL, rank INTEGER NOT NULL, played_day INTEGER NOT NULL,"
    "  UNIQUE (table_id, commander, rank, played_day));"
    "CREATE TABLE bests (player_id INTEGER NOT NULL REFERENCES players,"
    "  listing_id INTEGER NOT NULL REFERENCES listings, score INTEGER NOT NULL,"
    "  played INTEGER NOT NULL, result_id INTEGER NOT NULL REFERENCES results,"
    "  PRIMARY KEY (player_id, listing_id)) WITHOUT ROWID;"
    "CREATE INDEX best_first ON bests (listing_id, score DESC, played, result_id);"

    /* A histogram of each listing, in bands of 64 points, so that a place needs no long count. */
    "CREATE TABLE bands (listing_id INTEGER, band INTEGER, size INTEGER NOT NULL,"
    "  PRIMARY KEY (listing_id, band)) WITHOUT ROWID;"
    "CREATE TRIGGER best_added AFTER INSERT ON bests BEGIN"
    "  INSERT INTO bands VALUES (new.listing_id, new.score / 64, 1)"
    "    ON CONFLICT (listing_id, band) DO UPDATE SET size = size + 1; END;"
    "CREATE TRIGGER best_raised AFTER UPDATE ON bests BEGIN"
    "  UPDATE bands SET size = size - 1 WHERE (listing_id, band) = (old.listing_id, old.score / "
    "64);"
    "  INSERT INTO bands VALUES (new.listing_id, new.score / 64, 1)"
    "    ON CONFLICT (listing_id, band) DO UPDATE SET size = size + 1; END;"
    "CREATE TRIGGER best_removed AFTER DELETE ON bests BEGIN"
    "  UPDATE bands SET size = size - 1 WHERE (listing_id, band) = (old.listing_id, old.score / "
    "64);"
    "  END;"

    /*
     * The five listings of each ranked result: its table, whole and by commander, by rank and by
     * both; and the day on which it was played.
     */
    "CREATE VIEW candidates AS SELECT id AS result_id, player_id, score, played,"
    "  CASE WHEN column1 THEN table_id ELSE -1 END AS table_id,"
    "  CASE WHEN column2 THEN commander ELSE '*' END AS commander,"
    "  CASE WHEN column3 THEN rank ELSE -1 END AS rank,"
    "  CASE WHEN column1 THEN -1 ELSE played / 86400 END AS played_day"
    "  FROM results CROSS JOIN (VALUES (1, 0, 0), (1, 1, 0), (1, 0, 1), (1, 1, 1), (0, 0, 0))"
    "  WHERE ranked;"

    "CREATE TABLE matches (id INTEGER PRIMARY KEY, game TEXT NOT NULL, seed TEXT NOT NULL,"
    "  mode TEXT NOT NULL, kind INTEGER NOT NULL, decided INTEGER NOT NULL, wave INTEGER NOT NULL,"
    "  ticks INTEGER NOT NULL, played INTEGER NOT NULL, UNIQUE (game, seed));"
    "CREATE TABLE seats (match_id INTEGER NOT NULL REFERENCES matches, seat INTEGER NOT NULL,"
    "  account TEXT NOT NULL, name TEXT NOT NULL, team INTEGER NOT NULL, place INTEGER NOT NULL,"
    "  quit INTEGER NOT NULL, rating INTEGER NOT NULL, change INTEGER NOT NULL,"
    "  PRIMARY KEY (match_id, seat)) WITHOUT ROWID;"
    "CREATE INDEX by_account ON seats (account, match_id);"

    /* Ratings and deviations are in thousandths of a point. `kind` is that of the matches. */
    "CREATE TABLE ratings (kind INTEGER NOT NULL, account TEXT NOT NULL, rating INTEGER NOT NULL,"
    "  deviation INTEGER NOT NULL, matches INTEGER NOT NULL, wins INTEGER NOT NULL,"
    "  played INTEGER NOT NULL, provisional INTEGER NOT NULL,"
    "  PRIMARY KEY (kind, account)) WITHOUT ROWID;"
    "CREATE INDEX by_rating ON ratings (kind, provisional, rating DESC);"

    /* Each time that two players were rivals in a rated match, once for each of them. */
    "CREATE TABLE meetings (kind INTEGER, account TEXT, rival TEXT, played INTEGER,"
    "  match_id INTEGER, PRIMARY KEY (kind, account, rival, played, match_id)) WITHOUT ROWID;",
};

const struct database_schema results_schema = {migrations, COUNT_OF(migrations),
                                               "move it away, and a new one will be made"};
