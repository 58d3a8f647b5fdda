#include <string.h>

#include "base/text.h"
#include "expect/state_keys.h"
#include "expect/state_values.h"
#include "inspect/event_json.h"
#include "inspect/state_json.h"
#include "match/playback.h"
#include "support/harness.h"
#include "support/replays.h"
#include "support/shipped_content.h"
#include "json/parse.h"

/* Between them these show every kind of object that the state can hold. */
static const char *const scenes[] = {
    "{'redoubt':1,'mode':'sandbox','seed':1,'map':{'rows':['S..........B','.....T......']},"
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

    "{'redoubt':1,'mode':'maze','seed':1,'seats':2,'map':{'rows':['SB']},'start':{'lives':9999},"
    "'tune':{'rules':{'versus':{'pulse_ticks':40,'budget_pct':0},"
    "'modes':{'maze':{'block_every':1}}}}}\n"
    "{'tick':0,'seat':0,'do':'arrive','arrival':'send','from':1,'what':'grunts'}\n",
};

enum {
    SCENE_TICKS = 100,
    PLACE_BYTES = 128,
};

static bool is_in_a_list(const struct json *value)
{
    return value->parent != NULL &&
           (value->parent->kind == JSON_ARRAY || is_in_a_list(value->parent));
}

/* Each place where an object is met is added to `met`, between spaces. */
static void compare(const struct json *value, const char *place, struct buffer *met)
{
    struct state_keys keys = state_keys_at(place);
    bool is_state = place[0] == '\0';
    char text[PLACE_BYTES];
    struct error error;
    if (value->kind == JSON_STRING && (is_in_a_list(value) || strstr(place, "events.") == place)) {
        REQUIRE(state_values_check(value, place, shipped_content(), &error), "%s", error.text);
    }
    if (value->kind == JSON_OBJECT) {
        /* Expectations alone have the state's "events". */
        REQUIRE(keys.is_open || keys.count == value->count + is_state,
                "\"%s\" has %d keys, and its outline %d", place, value->count, keys.count);
        text_format(text, sizeof text, " %s ", place);
        if (strstr(buffer_text(met), text) == NULL) {
            buffer_append_text(met, text);
        }
    }
    JSON_FOR_EACH (item, value) {
        if (item->key == NULL) {
            compare(item, place, met);
            continue;
        }
        REQUIRE(state_keys_has(&keys, item->key), "\"%s\" lacks \"%s\"", place, item->key);
        text_format(text, sizeof text, "%s%s%s", place, is_state ? "" : ".", item->key);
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

static void require_all_met(const char *place, const struct buffer *met)
{
    struct state_keys keys = state_keys_at(place);
    char text[PLACE_BYTES];
    text_format(text, sizeof text, " %s ", place);
    REQUIRE(keys.count == 0 || strstr(buffer_text(met), text), "no scene shows \"%s\"", place);
    for (int32_t i = 0; i < keys.count; i++) {
        text_format(text, sizeof text, "%s%s%s", place, place[0] ? "." : "", keys.keys[i]);
        if (strcmp(text, "events") != 0) {
            require_all_met(text, met);
        }
    }
}

TEST(the_outline_is_that_of_the_printed_state)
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
    require_all_met("", &met);
    buffer_free(&met);
}

TEST(the_outline_is_that_of_each_printed_event)
{
    struct sample sample;
    sample_read(&sample, sample_quoted(scenes[0]));
    struct buffer met = {0};
    for (int32_t kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        struct event event = {.kind = (enum event_kind)kind, .amount = SECTION_BLOCKS};
        struct buffer text = {0};
        char place[PLACE_BYTES];
        event_write(&text, &sample.replay.loader.content, 0, &event);
        text_format(place, sizeof place, "events.%s", event_kind_names[kind]);
        compare_text(&text, place, &met);
    }
    buffer_free(&met);
    sample_free(&sample);
}
