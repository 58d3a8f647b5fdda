/* Reading levels and charts. The rules of levels are in tests/scenarios/levels. */
#include <string.h>

#include "format/level/chart_file.h"
#include "match/match.h"
#include "support/harness.h"
#include "support/levels.h"
#include "support/replays.h"

#define MAP "'map':{'rows':['S...B','.....']},"
#define WAVES "'waves':[[{'what':'grunt'}]]"

/* The fault is on the second line. */
#define WITH(member) "{'level':1," MAP WAVES ",\n" member "}"
#define WITH_WAVES(waves) "{'level':1," MAP "\n'waves':" waves "}"

static const struct {
    const char *text;
    const char *message;
} faults[] = {
    {"\n{'title':'x'}", "found no level"},
    {"{\n'level':2,'later':1}", "level: version 2 is newer"},
    {"\n{'level':1," MAP "}", "waves"},
    {WITH("'tower':[]"), "did you mean \"towers\""},
    {WITH("'mode':'sandbox'"), "mode: found \"sandbox\"; expected maze or tiles"},
    {WITH("'commander':'marshall'"), "commander: unknown commander \"marshall\""},
    {WITH("'towers':['arow']"), "towers[0]: unknown tower \"arow\"; did you mean \"arrow\""},
    {WITH("'towers':['wall']"), "list it under \"buildings\""},
    {WITH("'buildings':['high-ground']"), "buildings[0]: \"high-ground\" comes only with a Block"},
    {WITH("'blocks':['arrow']"), "blocks[0]: unknown Block"},
    {WITH("'relics':[3]"), "relics[0]: found 3"},
    {WITH("'forbid':['wave']"), "forbid[0]"},
    {WITH("'start':{'lives':0}"), "start.lives"},
    {WITH("'built':[{'what':'wall','at':[2,0]},{'what':'wall','at':[2,1]}]"),
     "built[1]: cannot be placed: it would leave a spawn"},
    {WITH("'built':[{'what':'wall','at':[2,0],'level':2}]"), "built[0].level"},
    {WITH("'tiles':[]"), "tiles: a tile can be placed only in tiles mode"},
    {WITH("'drafts':[{'after':1,'of':'relics'}]"), "drafts[0].after: the level is over"},
    {WITH("'drafts':[{'after':0}]"), "drafts[0]: expected either"},
    {WITH("'drafts':[{'after':1,'of':'relics'},{'after':0,'of':'relics'}]"),
     "drafts[1].after: list"},
    {WITH("'drafts':[{'after':0,'of':'tiles'}]"), "drafts[0].of: a tile"},
    {WITH("'tune':{'enemies':{'grunt':{'hp':0}}}"), "enemies.grunt.hp"},
    {WITH("'goal':{}"), "goal"},
    {WITH("'best':{'proved':true}"), "best: expected either"},
    {WITH("'goal':{'route':9},'best':{'route':8}"), "best.route: it is short of the goal"},
    {WITH("'goal':{'route':9},'best':{'spent':8}"), "best.spent: a level with a route"},
    {WITH("'story':[{'say':'Go.','from':{'called':2}}]"),
     "story[0].from: the level has only 1 wave"},
    {WITH("'medals':[{'live':5}]"), "medals[0].live"},
    {WITH("'medals':[{'lives':5},{'lives':'all'}]"), "medals[1].lives: found \"all\""},
    {WITH("'medals':[{'about':'Nothing'}]"), "medals[0]: found {}, which asks nothing"},
    {WITH("'medals':[{'medals':2}]"), "cannot ask about medals"},
    {WITH("'story':[{'say':'Go.','until':'cursor','at':[9,0]}]"),
     "story[0].at: [9, 0] is off the map, which is 5x2"},
    {WITH("'story':[{'say':'Go.','from':'paused'}]"), "story[0].from"},
    {WITH("'story':[{'say':'Go.','until':{'cleard':2}}]"), "did you mean \"cleared\""},
    {WITH_WAVES("[]"), "waves"},
    {WITH_WAVES("[[]]"), "waves[0]"},
    {WITH_WAVES("[{'what':'grunt'}]"), "waves[0]: found a group; a wave is a list of groups"},
    {WITH_WAVES("[[{'what':'grunt'},{'what':'grunts'}]]"), "waves[0][1].what: unknown enemy"},
    {WITH_WAVES("[[{'what':'grunt','count':0}]]"), "waves[0][0].count"},
    {WITH_WAVES("[[{'what':'grunt','route':1}]]"), "waves[0][0].route"},
};

TEST(a_fault_is_named_with_its_file_line_and_field)
{
    for (int i = 0; i < COUNT_OF(faults); i++) {
        struct level_sample sample;
        struct error error;
        const char *text = sample_quoted(faults[i].text);
        ck_assert_msg(
            !level_sample_try(&sample, (struct source){"t.level", text, strlen(text)}, &error),
            "%s", text);
        ck_assert_contains(error.text, "t.level:2: ");
        ck_assert_contains(error.text, faults[i].message);
        level_sample_free(&sample);
    }
}

TEST(what_is_left_out_has_a_default)
{
    struct level_sample sample;
    level_sample_read(
        &sample, WITH("'medals':[{'lives':{'min':5},'towers':{'max':2},'leaks':0,'kills':3}]"));
    const struct level *level = sample.setup.level;
    ck_assert_str_eq(level->title, "t");
    ck_assert_str_eq(level->commander, "marshal");
    ck_assert_str_eq(level->medals[0].about,
                     "Keep at least 5 lives. End with at most 2 towers. Let no enemy through. "
                     "End with kills:3");
    ck_assert(setup_has_level_as_written(&sample.setup));
    sample.setup.seed++;
    ck_assert(!setup_has_level_as_written(&sample.setup));
    level_sample_free(&sample);

    level_sample_read(&sample, WITH("'towers':['arrow']"));
    ck_assert_str_eq(sample.setup.commander, "none");
    level_sample_free(&sample);
}

static uint32_t play_to_the_end(struct match *match)
{
    match_issue(match, &(struct command){.kind = COMMAND_WAVE});
    while (!match_is_over(match)) {
        match_step(match);
    }
    return match->boards[0]->state.medals;
}

TEST(a_seek_takes_back_the_events_that_a_medal_counts)
{
    struct level_sample sample;
    struct buffer snapshot = {0};
    struct command wall = command_make(COMMAND_BUILD, "wall", (struct point){1, 1});
    level_sample_read(&sample, WITH("'medals':[{'events.build':1},{'events.build':2}]"));
    struct match *match = match_new(&sample.setup, &sample.loader.content);
    ck_assert_int_eq(match_issue(match, &wall), REFUSAL_NONE);
    match_snapshot(match, &snapshot);
    wall.at.x++;
    ck_assert_int_eq(match_issue(match, &wall), REFUSAL_NONE);
    ck_assert_uint_eq(play_to_the_end(match), 5);
    ck_assert(match_restore(match, snapshot.bytes, snapshot.length));
    ck_assert_uint_eq(match->boards[0]->state.medals, 0);
    ck_assert_uint_eq(play_to_the_end(match), 3);
    match_free(match);
    buffer_free(&snapshot);
    level_sample_free(&sample);
}

static struct chart chart;
static struct error chart_error;

static bool read_chart(const char *text, int level_count)
{
    return chart_file_read((struct source){"chart", text, strlen(text)}, level_count, &chart,
                           &chart_error);
}

TEST(a_chart_numbers_its_levels_through_its_acts)
{
    ck_assert(read_chart("\xEF\xBB\xBFNote 1\r\n= One\r\n~ 2\r\n\r\n1..\r\n=Two\r\n :1:\r\n", 3));
    ck_assert_int_eq(chart.act_count, 2);
    ck_assert_str_eq(chart.acts[0].title, "One");
    ck_assert(point_equal(chart.acts[0].places[0], (struct point){0, 1}));
    ck_assert(point_equal(chart.acts[0].places[1], (struct point){2, 0}));
    ck_assert_int_eq(chart.acts[1].first_level, 2);
}

TEST(a_bad_chart_is_refused_with_its_place)
{
    ck_assert(!read_chart("= A\n1 3\n", 2));
    ck_assert_contains(chart_error.text, "chart:1: the act must mark its levels");
    ck_assert(!read_chart("= A\n1\n.1\n", 2));
    ck_assert_contains(chart_error.text, "chart:3: column 2: the act has a 1 already");
    ck_assert(!read_chart("= A\n1\t.\n", 1));
    ck_assert_contains(chart_error.text, "chart:2: column 2");
    ck_assert(!read_chart("= A\n1\n~\n~\n~\n~\n~\n~\n~\n~\n~\n~\n~\n~\n~\n", 1));
    ck_assert_contains(chart_error.text, "chart:15: an act's picture has at most 13 rows");
    ck_assert(!read_chart("= A\n1 2\n", 3));
    ck_assert_contains(chart_error.text, "it marks 2 levels, and its folder has 3");
    ck_assert_int_eq(chart.act_count, 0);
}
