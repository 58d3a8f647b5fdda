/* The lint accepts every key and every name that the JSON writer prints. */
#include <string.h>

#include "base/text.h"
#include "expect/lint.h"
#include "inspect/event_json.h"
#include "match/playback.h"
#include "support/harness.h"
#include "support/replays.h"
#include "support/shipped_content.h"
#include "json/parse.h"

/* Between them these show every kind of object that the state can hold. */
static const char *const scenes[] = {
    "{'redoubt':2,'mode':'sandbox','seed':1,'map':{'rows':['S..........B','.....T......']},"
    "'tune':{'buildings':{'camp':{'levels':{'0':{'gathering':{'harvest_ticks':1,"
    "'process_ticks':999}}}}}}}\n"
    "{'tick':0,'do':'build','what':'frost','at':[1,1]}\n"
    "{'tick':0,'do':'build','what':'wall','at':[2,1]}\n"
    "{'tick':0,'do':'build','what':'wall','at':[3,1]}\n"
    "{'tick':0,'do':'build','what':'camp','at':[4,1]}\n"
    "{'tick':0,'do':'build','what':'forge','at':[7,1]}\n"
    "{'tick':0,'do':'spawn','what':'healer','hp':9999}\n"
    "{'tick':0,'do':'wave'}\n"
    "{'tick':5,'do':'sell','at':[2,1]}\n",

    "{'redoubt':2,'mode':'maze','seed':1,'seats':2,'map':{'rows':['SB']},'start':{'lives':9999},"
    "'tune':{'rules':{'versus':{'pulse_ticks':40,'budget_pct':0},"
    "'modes':{'maze':{'block_every':1}}}}}\n"
    "{'tick':0,'seat':0,'do':'arrive','arrival':'send','from':1,'what':'grunts'}\n",

    "{'redoubt':2,'mode':'sandbox','seed':1,'seats':2,'coop':true,"
    "'map':{'rows':['S..........B','............']}}\n"
    "{'tick':0,'seat':1,'do':'build','what':'arrow','at':[1,1]}\n"
    "{'tick':0,'seat':1,'do':'spawn','what':'broodmother','hp':1}\n",
};

enum {
    SCENE_TICKS = 100,
    PLACE_BYTES = 128,
    QUESTION_BYTES = 512,
};

static bool is_in_a_list(const struct json *value)
{
    return value->parent != NULL &&
           (value->parent->kind == JSON_ARRAY || is_in_a_list(value->parent));
}

static void require_lint_passes(const char *question)
{
    struct error error;
    uint64_t event_kinds = 0;
    struct json *value = json_parse((struct source){"test", question, strlen(question)}, &error);
    REQUIRE(value != NULL && expectation_lint(value, shipped_content(), &event_kinds, &error),
            "%s: %s", question, error.text);
    json_free(value);
}

/* Each place that has a key is added to `met`, between spaces. */
static void compare(const struct json *value, const char *place, struct buffer *met)
{
    char text[QUESTION_BYTES];
    if (value->kind == JSON_STRING && (is_in_a_list(value) || strstr(place, "events.") == place)) {
        text_format(text, sizeof text, "{\"%s\":{\"where\":\"%s\"}}", place, value->text);
        require_lint_passes(text);
    }
    text_format(text, sizeof text, " %s ", place);
    if (value->key != NULL && strstr(buffer_text(met), text) == NULL) {
        buffer_append_text(met, text);
        text_format(text, sizeof text, "{\"%s\":0}", place);
        require_lint_passes(text);
    }
    JSON_FOR_EACH (item, value) {
        const char *dot = item->key != NULL && place[0] != '\0' ? "." : "";
        text_format(text, sizeof text, "%s%s%s", place, dot, item->key != NULL ? item->key : "");
        compare(item, text, met);
    }
}

static void compare_text(struct buffer *text, const char *place, struct buffer *met)
{
    struct error error;
    struct json *value = json_parse((struct source){"test", text->bytes, text->length}, &error);
    REQUIRE(value != NULL, "%s", error.text);
    compare(value, place, met);
    json_free(value);
    buffer_free(text);
}

static void require_all_met(const char *place, const struct state_keys *keys,
                            const struct buffer *met)
{
    for (const struct state_field *field = keys->fields; field < keys->fields + keys->count;
         field++) {
        char inner[PLACE_BYTES];
        char text[PLACE_BYTES];
        text_format(inner, sizeof inner, "%s%s%s", place, place[0] ? "." : "", field->key);
        text_format(text, sizeof text, " %s ", inner);
        REQUIRE(strstr(buffer_text(met), text), "no scene shows \"%s\"", inner);
        struct state_keys inner_keys;
        state_keys_list(&inner_keys, (field->item != NULL ? field->item : field)->fields,
                        field->roles);
        require_all_met(inner, &inner_keys, met);
    }
}

TEST(all_of_the_printed_state_can_be_asked_about)
{
    struct buffer met = {0};
    for (int32_t i = 0; i < COUNT_OF(scenes); i++) {
        struct sample sample;
        sample_read(&sample, sample_quoted(scenes[i]));
        struct playback playback = playback_start(&sample.replay);
        for (int32_t tick = 0; tick < SCENE_TICKS; tick++) {
            struct error error;
            REQUIRE(playback_run(&playback, tick, &error), "%s", error.text);
            struct buffer text = {0};
            state_write(&text, playback.match->boards[0]);
            compare_text(&text, "", &met);
        }
        playback_free(&playback);
        sample_free(&sample);
    }
    struct state_keys keys;
    state_keys_list(&keys, board_fields, 0);
    require_all_met("", &keys, &met);
    buffer_free(&met);
}

TEST(all_of_each_printed_event_can_be_asked_about)
{
    struct sample sample;
    sample_read(&sample, sample_quoted(scenes[0]));
    struct playback playback = playback_start(&sample.replay);
    struct buffer met = {0};
    for (int32_t kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        struct event event = {.kind = (enum event_kind)kind,
                              .what = kind == EVENT_DRAFT ? SECTION_BLOCKS : 0,
                              .amount = SECTION_BLOCKS};
        struct buffer text = {0};
        char place[PLACE_BYTES];
        event_write(&text, playback.match->boards[0], &(struct dated_event){0, event});
        text_format(place, sizeof place, "events.%s", event_kind_names[kind]);
        compare_text(&text, place, &met);
        struct state_keys keys;
        event_keys_list(&keys, event.kind);
        require_all_met(place, &keys, &met);
    }
    playback_free(&playback);
    buffer_free(&met);
    sample_free(&sample);
}
