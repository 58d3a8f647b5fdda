#include <string.h>

#include "support/harness.h"
#include "support/replays.h"
#include "support/sample_replays.h"
#include "support/shipped_content.h"
#include "json/parse.h"

#define OPEN "{'redoubt':2,'mode':'sandbox','seed':'7','map':{'rows':['S....','..#..','....B']}"
#define HEADER OPEN "}\n"
#define MATCH "{'redoubt':2,'mode':'maze','seed':1,'seats':2}\n"

static const struct {
    const char *text;
    const char *message;
} unusable[] = {
    {"", "the file is empty"},
    {"# only a remark\n\n", "the file is empty"},
    {"{'tick':0,'do':'wave'}\n", ":1: found no header"},
    {"[1]\n", "one whole object on each line"},
    {"{'redoubt':2,'mode':'ma", "the header is torn off"},
    {"{'redoubt':3,'colour':'red'}\n", "format version 3, which is newer"},
    {"{'redoubt':2,'rules':99,'colour':'red'}\n", "rules revision 99, which is newer"},
    {"{'redoubt':2,'seed':1}\n", "\"mode\" is missing"},
    {"{'redoubt':2,'mode':'maze'}\n", "\"seed\" is missing"},
    {"{'redoubt':2,'mode':'mase','seed':1}\n", "did you mean \"maze\""},
    {"{'redoubt':2,'mode':'maze','seed':9007199254740993}\n", "in quotes"},
    {"{'redoubt':2,'mode':'maze','seed':'18446744073709551616'}\n", "seed: found"},
    {"{'redoubt':2,'mode':'maze','seed':1,'map':'nowhere'}\n", ":1: map: there is no map"},
    {"{'redoubt':2,'mode':'maze','seed':1,'map':{'rows':['S#B']}}\n", "route"},
    {"{'redoubt':2,'mode':'maze','seed':1,'map':{'rows':['S..']}}\n", "base"},
    {OPEN ",'dificulty':'easy'}\n", "did you mean \"difficulty\""},
    {OPEN ",'start':{'gould':1}}\n", "start.gould: unknown key"},
    {OPEN ",'start':{'lives':0}}\n", "start.lives: found 0"},
    {OPEN ",'horde':200001}\n", "200000"},
    {OPEN ",'seats':17}\n", "to 16"},
    {OPEN ",'offers':[['no-such-prize']]}\n",
     "offers[0][0]: unknown Block, tile, relic or drafted tower"},
    {OPEN ",'offers':[['open-road']]}\n", "offers[0]: a tile can be placed only in tiles mode"},
    {OPEN ",'tune':{'enemies':{'grunt':{'hp':0}}}}\n", "test.replay:1: enemies.grunt.hp"},
    {HEADER HEADER, ":2: found a second header"},
    {HEADER "{'tick':0}\n", ":2: expected one of"},
    {HEADER "{'tick':0,'expcet':{}}\n", "did you mean \"expect\""},
    {HEADER "{'tick':0,'what':'wall','at':[0,0]}\n", ":2: expected one of \"do\""},
    {HEADER "/* never closed\n{'tick':0,'expect':{'lives':1}}\n", ":2: "},
    {HEADER "{'do':'wave'}\n", "\"tick\" is missing"},
    {HEADER "{'tick':-1,'do':'wave'}\n", "tick: found -1"},
    {HEADER "{'tick':0.5,'do':'wave'}\n", "tick: found 0.5"},
    {HEADER "{'tick':1728001,'do':'wave'}\n", "the limit of a game is 1728000 ticks"},
    {HEADER "{'tick':5,'do':'wave'}\n\n{'tick':4,'do':'wave'}\n", ":4: the tick goes back from 5"},
    {HEADER "{'tick':0,'do':'biuld'}\n", "did you mean \"build\""},
    {HEADER "{'tick':0,'do':'build','what':'wall'}\n", "\"at\" is missing"},
    {HEADER "{'tick':0,'do':'wave','at':[0,0]}\n", "at: unknown key"},
    {HEADER "{'tick':0,'do':'wave','hash':'0'}\n", "hash: unknown key"},
    {HEADER "{'tick':0,'do':'place','turn':4,'at':[0,0]}\n", "turn: found 4"},
    {HEADER "{'tick':0,'do':'wave','refused':'none'}\n", "refused: unknown name"},
    {HEADER "{'tick':0,'seat':1,'do':'wave'}\n", "seat: found 1"},
    {HEADER "{'tick':0,'end':'quit','winners':[]}\n", "winners: unknown key"},
    {HEADER "{'tick':0,'end':'quit'}\n{'tick':0,'do':'wave'}\n", "may follow the end line"},
    {HEADER "{'tick':0,'expect':{'livse':20}}\n", "did you mean \"lives\""},
    {HEADER "{'tick':0,'expect':{'events.deaht':0}}\n", "did you mean \"death\""},
    {HEADER "{'tick':0,'expect':{'lives':2", "the last line is torn off"},
    {MATCH "{'tick':0,'do':'skip'}\n", "\"seat\" is missing"},
    {MATCH "{'tick':0,'seat':2,'hash':'0'}\n", "seat: found 2"},
    {MATCH "{'tick':0,'seat':1,'do':'arrive','arrival':'fall','from':1}\n",
     ":2: from: found 1; expected a rival's seat"},
    {MATCH "{'tick':0,'seat':1,'do':'arrive','arrival':'gold','from':0}\n", "\"gold\" is missing"},
    {MATCH "{'tick':0,'seat':1,'do':'arrive','arrival':'fall','from':0,'gold':1}\n",
     "gold: unknown key"},
    {MATCH "{'tick':0,'end':'won','winners':[2]}\n", "winners[0]: found 2"},
};

TEST_EACH(unusable_input_is_refused_with_its_cause_and_place, COUNT_OF(unusable))
{
    struct sample sample;
    struct error error;
    ck_assert(!sample_try(&sample, sample_quoted(unusable[row].text), &error));
    ck_assert_contains(error.text, "test.replay");
    ck_assert_contains(error.text, unusable[row].message);
    sample_free(&sample);
}

TEST(comments_blank_lines_and_loose_json_are_accepted)
{
    struct sample sample;
    sample_read(&sample,
                sample_quoted("\xEF\xBB\xBF# why\r\n  // and how\r\n/* a */ /* b */\r\n" OPEN
                              ",}\r\n \t\r\n{'tick':3,'do':'WAVE',} // go \r\n"
                              "{'tick':9,/* end */'expect':{'wave':1}}"));
    ck_assert_int_eq(sample.replay.entry_counts[ENTRY_COMMAND], 1);
    ck_assert_int_eq(sample.replay.entry_counts[ENTRY_EXPECT], 1);
    ck_assert_int_eq(sample.replay.last_tick, 9);
    ck_assert_int_eq(sample.replay.torn_line, 0);
    sample_free(&sample);
}

TEST(a_recording_torn_at_any_byte_of_its_last_line_loses_that_line_alone)
{
    struct buffer text = {0};
    sample_replay_record(SAMPLE_REPLAY_HORDE, 1, &text);
    buffer_truncate(&text, text.length - 1);
    size_t last_line = (size_t)(strrchr(text.bytes, '\n') + 1 - text.bytes);
    for (size_t length = text.length; length > last_line; length--) {
        bool is_whole = text.bytes[length - 1] == '}';
        buffer_truncate(&text, length);
        struct sample sample;
        sample_read(&sample, text.bytes);
        ck_assert(replay_is_complete(&sample.replay) == is_whole);
        ck_assert((sample.replay.torn_line == 0) == is_whole);
        sample_free(&sample);
    }
    buffer_append_byte(&text, '\n');
    struct verdict verdict = sample_judge(text.bytes);
    ck_assert_msg(verdict.level == VERDICT_UNUSABLE, "with its newline, a line was not torn");
    verdict_free(&verdict);
    buffer_free(&text);
}

static const char *const lines[] = {
    "{'tick':1,'seat':1,'do':'build','what':'wall','at':[2,-3],'refused':'out-of-bounds'}",
    "{'tick':1,'seat':0,'do':'node','what':'trees','at':[2,3]}",
    "{'tick':1,'seat':0,'do':'upgrade','at':[2,3]}",
    "{'tick':1,'seat':0,'do':'upgrade','what':'barbs','at':[2,3]}",
    "{'tick':1,'seat':0,'do':'target','at':[2,3],'priority':'weak'}",
    "{'tick':1,'seat':0,'do':'place','turn':3,'at':[5,10]}",
    "{'tick':1,'seat':0,'do':'spawn','what':'grunt','trait':'swift','count':2,'route':1,'hp':9}",
    "{'tick':1,'seat':0,'do':'arrive','arrival':'send','from':2,'what':'grunts'}",
    "{'tick':1,'seat':0,'do':'arrive','arrival':'gold','from':2,'gold':4}",
    "{'tick':1,'seat':2,'hash':'0123456789abcdef'}",
    "{'tick':1728000,'end':'won','winners':[0,2]}",
};

TEST_EACH(a_line_is_written_as_it_was_read, COUNT_OF(lines))
{
    const char *text = sample_quoted(lines[row]);
    struct error error;
    struct json *object = json_parse((struct source){"line", text, strlen(text)}, &error);
    struct entry entry;
    ck_assert_msg(entry_read(object, 3, &entry, &error), "%s", error.text);
    struct buffer out = {0};
    entry_write(&out, &entry, 3);
    ck_assert_str_eq(out.bytes, text);
    buffer_free(&out);
    json_free(object);
}

TEST(a_header_keeps_all_of_the_setup_and_needs_nothing_else)
{
    const struct content *content = shipped_content();
    struct buffer text = {0};
    buffer_printf(&text,
                  "{'redoubt':2,'mode':'tiles','seed':'18446744073709551615','difficulty':'hard',"
                  "'world':'wide','endless':true,'seats':2,'names':['a','b'],'host_seed':'9',"
                  "'start':{'wood':0,'lives':3},'offers':[['%s','%s']]}\n",
                  content->relics[2].label.id, content->relics[0].label.id);
    struct sample first;
    sample_read(&first, sample_quoted(text.bytes));
    buffer_truncate(&text, 0);
    replay_header_write(&text, &first.replay.setup, &first.replay.loader, &first.replay.roster);
    struct replay again;
    struct error error;
    ck_assert_msg(
        replay_read(&again, (struct source){"again", text.bytes, text.length}, NULL, &error), "%s",
        error.text);
    const struct setup *setup = &again.setup;
    ck_assert(again.origin == REPLAY_RECORDING && setup->seed == UINT64_MAX && setup->endless);
    ck_assert(setup->difficulty == DIFFICULTY_HARD && setup->world == WORLD_WIDE);
    ck_assert(setup->mode == MODE_TILES && setup->seats.count == 2 && again.roster.host_seed == 9);
    ck_assert_mem_eq(&setup->start, &first.replay.setup.start, sizeof setup->start);
    ck_assert(setup->offer_count == 1 && setup->offers[0].section == SECTION_RELICS);
    ck_assert(setup->offers[0].count == 2 && setup->offers[0].choices[0] == 2);
    ck_assert_str_eq(again.roster.names[1], "b");
    replay_free(&again);
    sample_free(&first);
    buffer_free(&text);
}
