/* That a snapshot holds the whole state, and that its layout is the one that the protocol names. */
#include "base/hash.h"
#include "base/text.h"
#include "core/snapshot/snapshot.h"
#include "support/board_audit.h"
#include "support/harness.h"
#include "support/replays.h"
#include "sys/file.h"
#include "sys/folder.h"

enum {
    MAX_FILE_BYTES = 1 << 20,
    SCENARIO_SHARES = 4,
    PINNED_EVERY_TICKS = 23,
};

static void read_replay(struct sample *sample, const char *path)
{
    struct buffer text = {0};
    struct error error;
    REQUIRE(file_read(path, MAX_FILE_BYTES, &text, &error), "%s", error.text);
    sample_read(sample, buffer_text(&text));
    buffer_free(&text);
}

/* One game played twice: as it is, and with each board restored after each tick and command. */
struct restored_game {
    const char *name;
    struct playback unbroken;
    struct playback restored;
    int32_t compared_ticks[MAX_SEATS];
};

/* The restored board takes the other's place, and its events, which expectations ask about. */
static void restore_in_place(struct board *board, const char *name)
{
    struct error error;
    struct board *restored = board_restored(board);
    REQUIRE(boards_equal(board, restored, &error), "%s: %s", name, error.text);
    MEMORY_RESERVE(restored->events, restored->event_capacity, board->event_count);
    MEMORY_COPY(restored->events, board->events, board->event_count);
    restored->event_count = board->event_count;
    struct board old = *board;
    *board = *restored;
    *restored = old;
    board_free(restored);
}

static void restore_and_compare(void *context, int32_t seat, const struct board *board)
{
    struct restored_game *game = context;
    struct match *match = game->restored.match;
    struct error error;
    restore_in_place(match->boards[seat], game->name);
    if (game->unbroken.match->tick < match->tick) {
        REQUIRE(playback_run(&game->unbroken, match->tick - 1, &error), "%s", error.text);
        match_step(game->unbroken.match);
    }
    /* The first notice of a tick is for its step, and the unbroken game has gone just that far. */
    if (game->compared_ticks[seat] < match->tick) {
        game->compared_ticks[seat] = match->tick;
        REQUIRE(boards_equal(game->unbroken.match->boards[seat], board, &error), "%s: %s",
                game->name, error.text);
    }
}

static void play_with_restores(struct sample *sample, const char *name)
{
    struct restored_game game = {name, .unbroken = playback_start(&sample->replay),
                                 playback_start(&sample->replay)};
    struct match_observer observer = {.notice = restore_and_compare, .context = &game};
    struct verdict verdict = {0};
    match_observe(game.restored.match, &observer);
    verdict_check(&verdict, &game.restored);
    REQUIRE(verdict.level == VERDICT_PASSED, "%s: %s", name, buffer_text(&verdict.faults));
    REQUIRE(game.compared_ticks[0] == sample->replay.last_tick, "%s: ticks were missed", name);
    verdict_free(&verdict);
    playback_free(&game.unbroken);
    playback_free(&game.restored);
    sample_free(sample);
}

TEST_EACH(every_scenario_holds_with_a_restore_at_each_tick, SCENARIO_SHARES)
{
    struct file_list files = {0};
    struct error error;
    REQUIRE(folder_walk(SOURCE_ROOT "/tests/scenarios", ".replay", &files, &error), "%s",
            error.text);
    ck_assert_int_ge(files.count, 250);
    for (int i = row; i < files.count; i += SCENARIO_SHARES) {
        struct sample sample;
        read_replay(&sample, files.paths[i]);
        play_with_restores(&sample, files.paths[i]);
    }
    file_list_free(&files);
}

#define EVERY_RESOURCE "{'gold':1,'wood':2,'stone':3,'crystal':4,'points':5,'lives':6}"

/* These set the fields that every scenario and every random game leaves at zero. */
static const char *const rare_scenes[] = {
    /* A trap that belongs on a road, which a level has laid on open ground. */
    "{'redoubt':2,'level':{'level':1,'title':'Mud','mode':'maze','map':{'rows':['S....B']},"
    "'built':[{'what':'mud','at':[2,0]}],'waves':[[{'what':'grunt'}]]}}\n"
    "{'tick':2,'expect':{'lives':{'min':1}}}\n",

    /* Undos of a build on rubble, and of a tower in place of an upgraded wall of every price. */
    "{'redoubt':2,'mode':'sandbox','seed':1,'map':{'rows':['S........B','..........']},"
    "'start':{'gold':999,'wood':99,'stone':99,'crystal':99,'points':99,'lives':99},"
    "'tune':{'buildings':{'wall':{'levels':[{},{'cost':" EVERY_RESOURCE "}]}}}}\n"
    "{'tick':0,'do':'build','what':'wall','at':[2,1]}\n"
    "{'tick':0,'do':'spawn','what':'grunt'}\n"
    "{'tick':2,'do':'sell','at':[2,1]}\n"
    "{'tick':2,'do':'build','what':'wall','at':[2,1]}\n"
    "{'tick':2,'do':'upgrade','at':[2,1]}\n"
    "{'tick':2,'do':'build','what':'arrow','at':[2,1]}\n"
    "{'tick':2,'do':'undo'}\n"
    "{'tick':2,'expect':{'walls[0].level':2}}\n"
    "{'tick':2,'do':'undo'}\n"
    "{'tick':2,'do':'undo'}\n"
    "{'tick':3,'expect':{'rubble':1,'points':99,'lives':99}}\n",

    /* Two rivals fall, one after the other. */
    "{'redoubt':2,'mode':'maze','seed':1,'seats':3,'map':{'rows':['S..B']}}\n"
    "{'tick':1,'seat':0,'do':'arrive','arrival':'fall','from':1}\n"
    "{'tick':2,'seat':0,'do':'arrive','arrival':'fall','from':2}\n"
    "{'tick':2,'seat':0,'expect':{'versus.fallen':[1,2],'outcome':'won'}}\n",
};

TEST_EACH(rare_states_hold_with_a_restore_at_each_tick, COUNT_OF(rare_scenes))
{
    struct sample sample;
    sample_read(&sample, sample_quoted(rare_scenes[row]));
    play_with_restores(&sample, "the scene");
}

/*
 * Recordings that hold their own content, with a hash of all their boards' snapshots at every
 * PINNED_EVERY_TICKS ticks. Release 1.0 gave these hashes.
 */
static const struct {
    const char *file;
    const char *hash;
} pinned[] = {
    {"1.0/replays/horde.replay", "dcb50e75d409d7b4"},
    {"1.0/replays/match.replay", "9e890be65cdf7754"},
    {"1.0/replays/maze.replay", "d9acc2d311958fad"},
    {"1.0/replays/menagerie.replay", "bfb45bdbac9d8580"},
    {"1.0/replays/rare-relics.replay", "d18f9b5d572e7fe6"},
    {"1.0/replays/relics.replay", "41e54e4284ac595a"},
    {"1.0/replays/tiles.replay", "1dbdc89ae4b90473"},
};

TEST_EACH(the_layout_of_a_released_revision_never_changes, COUNT_OF(pinned))
{
    char path[FILE_PATH_BYTES];
    text_format(path, sizeof path, "%s/tests/compat/%s", SOURCE_ROOT, pinned[row].file);
    struct sample sample;
    read_replay(&sample, path);
    struct playback playback = playback_start(&sample.replay);
    struct buffer bytes = {0};
    uint64_t hash = 0;
    for (int32_t tick = 0; tick <= sample.replay.last_tick; tick += PINNED_EVERY_TICKS) {
        struct error error;
        REQUIRE(playback_run(&playback, tick, &error), "%s", error.text);
        for (int32_t i = 0; i < playback.match->board_count; i++) {
            buffer_truncate(&bytes, 0);
            snapshot_write(playback.match->boards[i], &bytes);
            hash = hash_bytes(bytes.bytes, bytes.length, hash);
        }
    }
    char found[HASH_TEXT_BYTES];
    hash_to_text(hash, found);
    ck_assert_msg(text_same(found, pinned[row].hash),
                  "the snapshots of %s hash to %s, so older programs could not read them; a new "
                  "field needs `.since`",
                  pinned[row].file, found);
    buffer_free(&bytes);
    playback_free(&playback);
    sample_free(&sample);
}
