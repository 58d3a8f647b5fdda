#include "format/sound_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "support/harness.h"
#include "support/replays.h"

#define PART(notes) "{'parts':[{'instrument':'bell','notes':" notes "}]}"
#define SHOT(notes) "'shots':{'arrow':" PART(notes) "}"

/* A file with every cue on its first line, and then `rest`. In both, ' stands for ". */
static struct sound_bank *read_with(const char *start, const char *rest, struct error *error)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s{'instruments':{'bell':{'half_life_ms':90}},'cues':{", start);
    for (int i = 0; i < CUE_KIND_COUNT; i++) {
        buffer_printf(&text, "'%s':" PART("'A4'") ",", cue_names[i]);
    }
    buffer_printf(&text, "},\n%s}", rest);
    const char *json = sample_quoted(buffer_text(&text));
    buffer_free(&text);
    return sound_file_read((struct source){"my.sounds", json, strlen(json)}, error);
}

TEST(notes_have_pitches_and_lengths)
{
    static const struct note expected[] = {{0, 1, 69}, {2, 3, 60}, {2, 3, 66}, {5, 1, 46}};
    struct error error;
    struct sound_bank *bank = read_with("", SHOT("['A4 . C4+F#4 -', '-  Bb2 .']"), &error);
    ck_assert_msg(bank != NULL, "%s", error.text);
    const struct part *part = &bank->cues[sound_bank_find_shot(bank, "arrow")].parts[0];
    ck_assert_int_eq(part->length_steps, 7);
    ck_assert_int_eq(part->note_count, COUNT_OF(expected));
    ck_assert_mem_eq(part->notes, expected, sizeof expected);
    ck_assert_int_eq(part->instrument.half_life_ms, 90);
    ck_assert_int_eq(sound_bank_find_shot(bank, "ballista"), CUE_SHOT);
    free(bank);
}

TEST(a_byte_order_mark_and_crlf_change_nothing)
{
    struct error error;
    struct sound_bank *clean = read_with("", SHOT("'A4 B4'"), &error);
    struct sound_bank *saved = read_with("\xEF\xBB\xBF\r\n", "\r\n" SHOT("'A4 B4'") "\r\n", &error);
    ck_assert(clean != NULL && saved != NULL);
    ck_assert_mem_eq(clean, saved, sizeof *clean);
    free(clean);
    free(saved);
}

#define EIGHT(text) text text text text text text text text

static const char *const faults[][2] = {
    {SHOT("'A4 H4'"), "shots.arrow.parts[0].notes: found \"H4\"; expected a note from C1 to B7"},
    {SHOT("['A4', 'C4+']"), "notes[1]: found \"C4+\""},
    {SHOT("'A9'"), "found \"A9\""},
    {SHOT("'A44'"), "found \"A44\""},
    {SHOT("'A4 . -'"), "a - must follow a note"},
    {SHOT("'. .'"), "expected at least one note"},
    {SHOT("[4]"), "notes[0]"},
    {SHOT("'" EIGHT("C#4+") "A4'"), "is too long for one step"},
    {SHOT("'" EIGHT(EIGHT("A4 ")) "'"), "it lasts 5120 ms; the limit for a cue is 5000"},
    {SHOT("'" EIGHT(EIGHT("A4+B4+C4 ")) "'"), "more than the limit of 128 notes"},
    {SHOT("'" EIGHT(EIGHT(EIGHT(". . . "))) "'"), "more than the limit of 1024 steps"},
    {"'shots':{'arrow':{'parts':[{'instrument':'bel','notes':'A4'}]}}", "did you mean \"bell\"?"},
    {"'shots':{'arrow':{'parts':[]}}", "shots.arrow.parts"},
    {"'shots':{'arrow':{'parts':[{'instrument':'bell','notes':'A4','to_danger':5}]}}", "to_danger"},
    {"'music':{'parts':[{'instrument':'bell','notes':'A4','from_danger':9,'to_danger':5}]}",
     "music.parts[0].to_danger"},
    {"'musik':{}", "did you mean \"music\"?"},
};

TEST_EACH(a_fault_is_named_with_its_place, COUNT_OF(faults))
{
    struct error error;
    ck_assert_ptr_null(read_with("", faults[row][0], &error));
    ck_assert_contains(error.text, "my.sounds:2: ");
    ck_assert_contains(error.text, faults[row][1]);
}

TEST(a_missing_cue_and_an_attack_that_would_click_are_refused)
{
    static const char *const files[][2] = {
        {"{'instruments':{},'cues':{}}", "build"},
        {"{'instruments':{'unused':{'attack_ms':0}},'cues':{}}", "instruments.unused.attack_ms"},
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        struct error error;
        const char *text = sample_quoted(files[i][0]);
        ck_assert_ptr_null(sound_file_read((struct source){"x", text, strlen(text)}, &error));
        ck_assert_contains(error.text, files[i][1]);
    }
}
