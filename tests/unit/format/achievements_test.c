/* The file of achievements, and that each shipped one can be earned. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "format/achievements_file.h"
#include "store/careers.h"
#include "store/game_list.h"
#include "support/bot_game.h"
#include "support/harness.h"
#include "support/shipped_content.h"

#define MUST(call) REQUIRE((call), "%s", error.text)

enum {
    MAX_TRIES = 40,
};

static struct error error;
static struct achievements achievements;
static uint64_t event_kinds;
static struct career career;

static const char *const mistakes[][2] = {
    {"[]", "list:1: found a list"},
    {"{\"A b\": {}}", "small letters"},
    {"{\"a\": {\"about\": \"\"}}", "\"name\""},
    {"{\"a\": {\"name\": \"\", \"about\": \"\"}}", "expected either"},
    {"{\"a\": {\"name\": \"\", \"about\": \"\",\n\"figure\": \"wims\", \"goal\": 1}}",
     "list:2: a.figure"},
    {"{\"a\": {\"name\": \"\", \"about\": \"\", \"figure\": \"wins\"}}", "\"goal\""},
    {"{\"a\": {\"name\": \"\", \"about\": \"\",\n\n\"game\": {\"livs\": 1}}}",
     "list:3: a.game.livs"},
};

TEST_EACH(a_mistake_is_named_with_its_place, COUNT_OF(mistakes))
{
    struct source source = {"list", mistakes[row][0], strlen(mistakes[row][0])};
    ck_assert(!achievements_read(source, &achievements, &error) ||
              !achievements_lint(&achievements, shipped_content(), &event_kinds, &error));
    ck_assert_contains(error.text, mistakes[row][1]);
}

/* A way to play that earns an achievement. The seed is where the search for a game starts. */
struct witness {
    const char *id;
    const char *bot;
    enum mode mode;
    enum difficulty difficulty;
    uint64_t seed;
    const char *commander;
    int32_t rank;
    bool endless;
};

static const struct witness witnesses[] = {
    {"archers", "only-arrow", MODE_TILES, DIFFICULTY_EASY, .seed = 3},
    {"no-blocks", "no-blocks", MODE_MAZE, DIFFICULTY_EASY, .seed = 2},
    {"generalist", "no-specialisations", MODE_MAZE, DIFFICULTY_EASY, .seed = 4},
    {"open-field", "no-maze", MODE_MAZE, DIFFICULTY_EASY, .seed = 4},
    {"last-stand", "planner", MODE_MAZE, DIFFICULTY_EASY, .seed = 6},
    {"long-road", "planner", MODE_TILES, DIFFICULTY_EASY, .seed = 5},
    {"labyrinth", "long-lane", MODE_MAZE, DIFFICULTY_EASY, .seed = 2},
    {"few", "planner", MODE_MAZE, DIFFICULTY_EASY, .seed = 1, .commander = "architect"},
    {"hard", "planner", MODE_MAZE, DIFFICULTY_HARD, .seed = 5},
    {"crossroads", "simple", MODE_TILES, DIFFICULTY_NORMAL, .seed = 2},
    {"no-camps", "no-economy", MODE_MAZE, DIFFICULTY_EASY, .seed = 1},
    {"rebuilder", "rebuild", MODE_MAZE, DIFFICULTY_EASY, .seed = 4},
    {"rank-10", "planner", MODE_MAZE, DIFFICULTY_EASY, .seed = 2, .rank = 10},
    {"endless", "planner", MODE_MAZE, DIFFICULTY_EASY, .seed = 4, .endless = true},
};

static void log_events(void *log, int32_t seat, const struct board *board)
{
    (void)seat;
    event_log_add(log, board, event_kinds);
}

static void play(const struct witness *witness, uint64_t seed)
{
    struct setup setup = bot_game_setup(witness->mode, seed, NULL);
    setup.difficulty = witness->difficulty;
    setup.rank = witness->rank;
    setup.endless = witness->endless;
    text_copy(setup.commander, sizeof setup.commander,
              witness->commander ? witness->commander : "");
    struct bot_game game = bot_game_start(setup, shipped_content(), witness->bot);
    struct event_log log = {0};
    match_observe(game.match, &(struct match_observer){.notice = log_events, .context = &log});
    bot_game_play(&game, 40);
    struct summary summary = {0};
    game_summarize(&summary, game.board);
    achievements_list_met(&achievements, game.board, &log, summary.achievements);
    career_add(&career, &summary);
    event_log_free(&log);
    bot_game_free(&game);
}

static bool is_earned(const char *id)
{
    for (int i = 0; i < achievements.count; i++) {
        if (strcmp(achievements.items[i].label.id, id) == 0) {
            return career_has_achievement(&career, &achievements.items[i]);
        }
    }
    ck_abort_msg("there is no achievement %s", id);
}

/* Other tests show that every level can be won with all medals. */
static void add_long_career(void)
{
    const struct content *content = shipped_content();
    for (int i = 0; i < 24 + 30; i++) {
        struct summary level = {.outcome = "won", .medals = 7, .puzzle = i >= 24};
        text_format(level.level, sizeof level.level, "level-%d", i);
        career_add(&career, &level);
    }
    for (int i = 0; i < 7; i++) {
        career_add(&career, &(struct summary){.daily = true, .day = 20310701 + i, .kills = 1000});
    }
    for (int i = 0; i < content->counts[SECTION_COMMANDERS]; i++) {
        const char *id = content->commanders[i].label.id;
        for (uint64_t seed = 1; seed <= MAX_TRIES && career_best_rank(&career, id) == NONE;
             seed++) {
            play(
                &(struct witness){.bot = "planner", .difficulty = DIFFICULTY_EASY, .commander = id},
                seed);
        }
    }
}

TEST(no_shipped_achievement_is_free_and_each_can_be_earned)
{
    setenv("REDOUBT_DATA", SOURCE_ROOT "/data", 1);
    MUST(careers_load_achievements(&achievements, &error) &&
         achievements_lint(&achievements, shipped_content(), &event_kinds, &error));
    ck_assert_int_ge(achievements.count, 30);
    play(&(struct witness){.bot = "idle", .mode = MODE_MAZE}, 1);
    play(&(struct witness){.bot = "idle", .mode = MODE_TILES}, 1);
    for (int i = 0; i < achievements.count; i++) {
        ck_assert(!career_has_achievement(&career, &achievements.items[i]));
    }
    for (const struct witness *witness = witnesses; witness < witnesses + COUNT_OF(witnesses);
         witness++) {
        for (uint64_t tries = 0; tries < MAX_TRIES && !is_earned(witness->id); tries++) {
            play(witness, witness->seed + tries);
        }
    }
    add_long_career();
    for (int i = 0; i < achievements.count; i++) {
        ck_assert_msg(career_has_achievement(&career, &achievements.items[i]), "nothing earns %s",
                      achievements.items[i].label.id);
    }
}
