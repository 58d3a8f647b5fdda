#include "format/sound_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "json/parse.h"

enum {
    MAX_PART_STEPS = 1024,
    MAX_TIME_MS = 5000,
    MIN_STEP_MS = 10,
    WORD_BYTES = 32,
    SEMITONES_PER_OCTAVE = 12,
};

static bool read_number(const struct json *object, const char *key, int32_t low, int32_t high,
                        int32_t *out, struct error *error)
{
    return json_to_i32(json_get(object, key), low, high, out, error);
}

/* Attack and release have a minimum, since a wave that starts or stops at once is a click. */
static bool read_instrument(const struct json *object, struct instrument *out, struct error *error)
{
    static const char *const keys[] = {"ratio_pct",  "brightness_pct", "noise_pct",
                                       "cutoff_hz",  "attack_ms",      "half_life_ms",
                                       "release_ms", "bend",           "bend_ms"};
    *out = (struct instrument){
        .ratio_pct = 100, .cutoff_hz = 2000, .attack_ms = 4, .release_ms = 40, .bend_ms = 20};
    return json_expect_keys(object, keys, COUNT_OF(keys), error) &&
           read_number(object, "ratio_pct", 25, 800, &out->ratio_pct, error) &&
           read_number(object, "brightness_pct", 0, 800, &out->brightness_pct, error) &&
           read_number(object, "noise_pct", 0, 100, &out->noise_pct, error) &&
           read_number(object, "cutoff_hz", 50, 8000, &out->cutoff_hz, error) &&
           read_number(object, "attack_ms", 2, MAX_TIME_MS, &out->attack_ms, error) &&
           read_number(object, "half_life_ms", 0, MAX_TIME_MS, &out->half_life_ms, error) &&
           read_number(object, "release_ms", 10, MAX_TIME_MS, &out->release_ms, error) &&
           read_number(object, "bend", -24, 24, &out->bend, error) &&
           read_number(object, "bend_ms", 1, MAX_TIME_MS, &out->bend_ms, error);
}

static bool check_instruments(const struct json *instruments, struct error *error)
{
    bool is_valid = json_expect(instruments, JSON_OBJECT, error);
    JSON_FOR_EACH (member, instruments) {
        struct instrument instrument;
        is_valid = is_valid && read_instrument(member, &instrument, error);
    }
    return is_valid;
}

static bool find_instrument(const struct json *name, const struct json *instruments,
                            struct instrument *out, struct error *error)
{
    if (!json_expect(name, JSON_STRING, error)) {
        return false;
    }
    const struct json *found = json_get(instruments, name->text);
    if (found != NULL) {
        return read_instrument(found, out, error);
    }
    struct suggestion suggestion = {.typed = name->text};
    JSON_FOR_EACH (member, instruments) {
        suggest_offer(&suggestion, member->key);
    }
    return json_fail(name, error, "unknown instrument \"%s\"%s", name->text,
                     suggest_hint(&suggestion));
}

/* Reads "C4", "F#3" or "Bb2" from the front of `text`. Returns the rest, or NULL. */
static const char *take_pitch(const char *text, int16_t *pitch)
{
    static const int32_t semitones_above_c[] = {9, 11, 0, 2, 4, 5, 7};
    if (text[0] < 'A' || text[0] > 'G') {
        return NULL;
    }
    int32_t accidental = (text[1] == '#') - (text[1] == 'b');
    const char *octave = text + (accidental != 0 ? 2 : 1);
    if (*octave < '1' || *octave > '7') {
        return NULL;
    }
    *pitch = (int16_t)((*octave - '0' + 1) * SEMITONES_PER_OCTAVE +
                       semitones_above_c[text[0] - 'A'] + accidental);
    return octave + 1;
}

/* A note, or several joined by '+'. */
static bool add_chord(const struct json *place, const char *word, struct part *part,
                      struct error *error)
{
    for (const char *next = word;; next++) {
        struct note note = {.step = (int16_t)part->length_steps, .length_steps = 1};
        next = take_pitch(next, &note.pitch);
        if (next == NULL || (*next != '+' && *next != '\0')) {
            return json_fail(place, error,
                             "found \"%s\"; expected a note from C1 to B7 (such as F#4 or Bb2), "
                             "notes joined by +, a - or a .",
                             word);
        }
        if (part->note_count == MAX_PART_NOTES) {
            return json_fail(place, error, "more than the limit of %d notes", MAX_PART_NOTES);
        }
        part->notes[part->note_count++] = note;
        if (*next == '\0') {
            return true;
        }
    }
}

/* Lengthens the notes that last until this step. False if there are none. */
static bool hold_notes(struct part *part)
{
    bool has_held = false;
    for (int32_t i = 0; i < part->note_count; i++) {
        struct note *note = &part->notes[i];
        if (note->step + note->length_steps == part->length_steps) {
            note->length_steps++;
            has_held = true;
        }
    }
    return has_held;
}

/* Each word is one step. */
static bool add_steps(const struct json *text, struct part *part, struct error *error)
{
    if (!json_expect(text, JSON_STRING, error)) {
        return false;
    }
    struct line line = {.text = text->text, .length = strlen(text->text)};
    for (char word[WORD_BYTES]; line_take_word(&line, word, sizeof word); part->length_steps++) {
        if (part->length_steps == MAX_PART_STEPS) {
            return json_fail(text, error, "more than the limit of %d steps", MAX_PART_STEPS);
        }
        if (strlen(word) == sizeof word - 1) {
            return json_fail(text, error, "\"%s...\" is too long for one step", word);
        }
        if (strcmp(word, "-") == 0) {
            if (!hold_notes(part)) {
                return json_fail(text, error, "a - must follow a note, which it holds");
            }
        } else if (strcmp(word, ".") != 0 && !add_chord(text, word, part, error)) {
            return false;
        }
    }
    return true;
}

/* One string, or a list of them. */
static bool read_notes(const struct json *notes, struct part *part, struct error *error)
{
    bool is_valid = json_is(notes, JSON_ARRAY) || add_steps(notes, part, error);
    JSON_FOR_EACH (text, notes) {
        is_valid = is_valid && add_steps(text, part, error);
    }
    return is_valid && (part->note_count > 0 || json_mismatch(notes, "at least one note", error));
}

struct part_reader {
    const struct json *instruments;
    struct error *error;
};

static bool read_part(struct part_reader reader, const struct json *object, bool is_music,
                      struct part *part)
{
    enum {
        MUSIC_KEYS = 2
    };
    static const char *const keys[] = {"instrument", "volume_pct", "notes", "from_danger",
                                       "to_danger"};
    struct error *error = reader.error;
    part->volume_pct = 20;
    part->to_danger = MAX_DANGER;
    return json_expect_keys(object, keys, COUNT_OF(keys) - (is_music ? 0 : MUSIC_KEYS), error) &&
           json_require(object, "instrument", error) && json_require(object, "notes", error) &&
           find_instrument(json_get(object, "instrument"), reader.instruments, &part->instrument,
                           error) &&
           read_number(object, "volume_pct", 1, 100, &part->volume_pct, error) &&
           read_number(object, "from_danger", 0, MAX_DANGER, &part->from_danger, error) &&
           read_number(object, "to_danger", part->from_danger, MAX_DANGER, &part->to_danger,
                       error) &&
           read_notes(json_get(object, "notes"), part, error);
}

static bool read_cue(struct part_reader reader, const struct json *object, struct cue *cue)
{
    static const char *const keys[] = {"step_ms", "gap_ms", "parts"};
    struct error *error = reader.error;
    cue->step_ms = 80;
    cue->gap_ms = 100;
    if (!json_expect_keys(object, keys, COUNT_OF(keys), error) ||
        !read_number(object, "step_ms", MIN_STEP_MS, MAX_TIME_MS, &cue->step_ms, error) ||
        !read_number(object, "gap_ms", 50, MAX_TIME_MS, &cue->gap_ms, error) ||
        !json_require(object, "parts", error) ||
        !json_expect_array(json_get(object, "parts"), 1, MAX_CUE_PARTS, error)) {
        return false;
    }
    JSON_FOR_EACH (item, json_get(object, "parts")) {
        struct part *part = &cue->parts[cue->part_count++];
        if (!read_part(reader, item, false, part)) {
            return false;
        }
        if (part->length_steps * cue->step_ms > SOUND_FILE_MAX_CUE_MS) {
            return json_fail(item, error, "it lasts %d ms; the limit for a cue is %d",
                             part->length_steps * cue->step_ms, SOUND_FILE_MAX_CUE_MS);
        }
    }
    return true;
}

static bool read_cues(struct part_reader reader, const struct json *cues, struct sound_bank *bank)
{
    bool is_valid = json_expect_keys(cues, cue_names, CUE_KIND_COUNT, reader.error);
    for (; is_valid && bank->cue_count < CUE_KIND_COUNT; bank->cue_count++) {
        const char *name = cue_names[bank->cue_count];
        is_valid = json_require(cues, name, reader.error) &&
                   read_cue(reader, json_get(cues, name), &bank->cues[bank->cue_count]);
    }
    return is_valid;
}

static bool read_shots(struct part_reader reader, const struct json *shots, struct sound_bank *bank)
{
    if (!json_expect(shots, JSON_OBJECT, reader.error)) {
        return false;
    }
    JSON_FOR_EACH (shot, shots) {
        if (bank->cue_count == MAX_CUES) {
            return json_fail(shot, reader.error, "more than the limit of %d shots",
                             MAX_CUES - CUE_KIND_COUNT);
        }
        struct cue *cue = &bank->cues[bank->cue_count++];
        if (!json_key_to_text(shot, cue->tower, sizeof cue->tower, reader.error) ||
            !read_cue(reader, shot, cue)) {
            return false;
        }
    }
    return true;
}

static bool read_music(struct part_reader reader, const struct json *object,
                       struct music_score *music)
{
    static const char *const keys[] = {"calm_step_ms", "tense_step_ms", "parts"};
    struct error *error = reader.error;
    music->calm_step_ms = music->tense_step_ms = 400;
    bool is_valid = json_expect_keys(object, keys, COUNT_OF(keys), error) &&
                    read_number(object, "calm_step_ms", 50, 2000, &music->calm_step_ms, error) &&
                    read_number(object, "tense_step_ms", 50, 2000, &music->tense_step_ms, error) &&
                    json_expect_array(json_get(object, "parts"), 0, MAX_MUSIC_PARTS, error);
    JSON_FOR_EACH (item, json_get(object, "parts")) {
        is_valid = is_valid && read_part(reader, item, true, &music->parts[music->part_count++]);
    }
    return is_valid;
}

static bool read_bank(const struct json *root, struct sound_bank *bank, struct error *error)
{
    static const char *const keys[] = {"instruments", "cues", "shots", "music"};
    struct part_reader reader = {json_get(root, "instruments"), error};
    return json_expect_keys(root, keys, COUNT_OF(keys), error) &&
           json_require(root, "instruments", error) && json_require(root, "cues", error) &&
           check_instruments(reader.instruments, error) &&
           read_cues(reader, json_get(root, "cues"), bank) &&
           read_shots(reader, json_get(root, "shots"), bank) &&
           read_music(reader, json_get(root, "music"), &bank->music);
}

struct sound_bank *sound_file_read(struct source source, struct error *error)
{
    struct sound_bank *bank = memory_new(1, sizeof *bank);
    struct json *root = json_parse(source, error);
    if (root == NULL || !read_bank(root, bank, error)) {
        free(bank);
        bank = NULL;
    }
    json_free(root);
    return bank;
}
