#include "support/harness.h"
#include "support/replays.h"

/* Two towers out of reach of the road, and two enemies that have just set out on it. */
static const char scene[] =
    "{'redoubt':1,'mode':'sandbox','seed':1,'start':{'lives':20},'map':{'rows':["
    "'S..........B','~~~~~~~~~~~~','~~~~~~~~~~..']}}\n"
    "{'tick':0,'do':'build','what':'arrow','at':[10,2]}\n"
    "{'tick':0,'do':'build','what':'frost','at':[11,2]}\n"
    "{'tick':0,'do':'upgrade','at':[11,2]}\n"
    "{'tick':0,'do':'spawn','what':'grunt','hp':7}\n"
    "{'tick':2,'do':'spawn','what':'runner','hp':9}\n";

static const struct {
    const char *expect;
    enum finding finding;
    const char *message;
} questions[] = {
    {"'lives':20,'outcome':'PLAYING','sealed':false,'draft':null", FINDING_SOUND, ""},
    {"'lives':{'min':20,'max':20},'tick':{'min':5},'wave':{'max':0}", FINDING_SOUND, ""},
    {"'towers':2,'walls':0,'enemies':{'min':1,'max':2},'distance':3", FINDING_SOUND, ""},
    {"'towers[1].level':2,'towers.0.at':[10,2],'towers[-1].at[0]':11", FINDING_SOUND, ""},
    {"'towers':[{'kind':'arrow'},{'kind':'frost','level':{'min':2}}]", FINDING_SOUND, ""},
    {"'distance[0][0]':11,'distance[1][0]':-1,'routes[0]':{'length':11}", FINDING_SOUND, ""},
    {"'enemies':{'where':{'kind':'runner'},'count':1,'0.hp':9}", FINDING_SOUND, ""},
    {"'enemies':{'every':{'status':[],'hp':{'max':9}}}", FINDING_SOUND, ""},
    {"'unlocked':{'where':'arrow'},'pools':{'enemies':{'active':2}}", FINDING_SOUND, ""},
    {"'events':{'spawn':2,'death':0},'events.build[1].name':'frost'", FINDING_SOUND, ""},
    {"'events.spawn':{'where':{'tick':{'min':3}},'every':{'max_hp':9}}", FINDING_SOUND, ""},

    {"'walls':{'where':{'kind':'wall','at[0]':{'min':1}},'count':0}", FINDING_SOUND, ""},

    {"'towers':{'where':{'specialisation':'BARBS'},'count':0}", FINDING_SOUND, ""},

    {"'lives':19", FINDING_FAILED, "test.replay:7: tick 5: lives: expected 19, found 20\n"},
    {"'lives':{'min':21}", FINDING_FAILED, "lives: expected at least 21, found 20"},
    {"'lives':{'max':19}", FINDING_FAILED, "lives: expected at most 19, found 20"},
    {"'enemies':{'min':3,'max':4}", FINDING_FAILED, "enemies: expected 3 to 4, found 2"},
    {"'wave':1,'towers':3", FINDING_FAILED, "found 0\ntest.replay:7: tick 5: towers: expected 3"},
    {"'outcome':'won'", FINDING_FAILED, "outcome: expected \"won\", found \"playing\""},
    {"'sealed':true", FINDING_FAILED, "sealed: expected true, found false"},
    {"'towers[0].at':[10,3]", FINDING_FAILED, "towers[0].at: expected [10,3], found [10,2]"},
    {"'towers':[{},{'level':1}]", FINDING_FAILED, "towers[1].level: expected 1, found 2"},
    {"'towers':[{}]", FINDING_FAILED, "towers: expected [{}], found a list of 2"},
    {"'towers[2].level':1", FINDING_FAILED, "towers[2]: expected such an item, found a list of 2"},
    {"'draft.offers':3", FINDING_FAILED, "draft: expected something, found null"},
    {"'lives':null", FINDING_FAILED, "lives: expected null, found 20"},
    {"'enemies':{'every':{'hp':7}}", FINDING_FAILED, "enemies[1].hp: expected 7, found 9"},
    {"'walls':{'every':{'level':1}}", FINDING_FAILED, "walls: expected at least 1, found 0"},
    {"'events.spawn':{'where':{'kind':'brute'}}", FINDING_FAILED,
     "events.spawn where {\"kind\":\"brute\"}: expected at least 1, found 0"},

    {"'towers[0].levle':1", FINDING_UNUSABLE, "did you mean \"level\""},
    {"'towers':{'where':{'knd':'x'},'count':0}", FINDING_UNUSABLE, "did you mean \"kind\""},
    {"'towers':{'mni':1}", FINDING_UNUSABLE, "did you mean \"min\""},
    {"'towers':{'level':1}", FINDING_UNUSABLE, "unknown key \"level\" for a list"},
    {"'walls':{'where':{'knd':'x'},'count':0}", FINDING_UNUSABLE, "did you mean \"kind\""},
    {"'walls':{'max':0,'every':{'target':null}}", FINDING_UNUSABLE, "state field \"target\""},
    {"'camps':{'max':0,'every':{'worker.lod':1}}", FINDING_UNUSABLE, "did you mean \"load\""},
    {"'camps':[{'queue':[{'unit':1}]}]", FINDING_UNUSABLE, "did you mean \"units\""},
    {"'events.death':{'where':{'name':'x'},'count':0}", FINDING_UNUSABLE, "field \"name\""},
    {"'events':{'leak[0].live':1}", FINDING_UNUSABLE, "did you mean \"lives\""},
    {"'relics':{'where':{'name':'x'},'count':0}", FINDING_UNUSABLE, "state field \"name\""},
    {"'draft.offer':3", FINDING_UNUSABLE, "did you mean \"offers\""},
    {"'events':3", FINDING_UNUSABLE, "expected an object"},
    {"'':3", FINDING_UNUSABLE, "unknown state field \"\""},
    {"'lives':{'least':1}", FINDING_UNUSABLE, "expect.lives.least: unknown state field"},
    {"", FINDING_UNUSABLE, ":7: expect: found {}, which asks nothing"},
    {"'lives':{}", FINDING_UNUSABLE, "asks nothing"},
    {"'enemies':{'every':{}}", FINDING_UNUSABLE, "asks nothing"},
    {"'enemies':{'where':{'kind':'grnut'},'count':0}", FINDING_UNUSABLE,
     "enemies.kind is never \"grnut\"; did you mean \"grunt\""},
    {"'enemies':{'where':{'status':['slwo']},'count':0}", FINDING_UNUSABLE, "mean \"slow\""},
    {"'enemies':{'where':{'hp':{'min':9,'max':1}},'count':0}", FINDING_UNUSABLE, "no less than"},
    {"'towers':{'where':{'kind':'wall'},'count':0}", FINDING_UNUSABLE, "is never \"wall\""},
    {"'walls':{'where':{'level':'1'},'count':0}", FINDING_UNUSABLE, "is never \"1\""},
    {"'events.cast':{'where':{'name':'sumon'},'max':0}", FINDING_UNUSABLE, "mean \"summon\""},
    {"'events.death':{'where':{'kind':'slow'},'max':0}", FINDING_UNUSABLE, "is never \"slow\""},
    {"'lives':'20'", FINDING_UNUSABLE, "expected a number, or"},
    {"'lives.x':20", FINDING_UNUSABLE, "unknown state field \"x\""},
    {"'outcome':0", FINDING_UNUSABLE, "expected a string"},
};

TEST_EACH(each_question_gets_its_answer, COUNT_OF(questions))
{
    struct buffer text = {0};
    buffer_printf(&text, "%s{'tick':5,'expect':{%s}}\n", scene, questions[row].expect);
    struct verdict verdict = sample_judge(sample_quoted(text.bytes));
    ck_assert_msg(verdict.finding == questions[row].finding, "%s gave: %s", questions[row].expect,
                  buffer_text(&verdict.faults));
    ck_assert_contains(buffer_text(&verdict.faults), questions[row].message);
    verdict_free(&verdict);
    buffer_free(&text);
}
