#include "sim/result.h"

#include <string.h>

#include "base/hash.h"
#include "base/integer.h"
#include "base/text.h"
#include "core/ruleset.h"
#include "core/units.h"
#include "json/write.h"

const char *const result_ending_names[ENDING_COUNT] = {"won", "lost", "drawn", "quit"};

static const char mixed_bots[] = "mixed";

void sim_result_merge_party(struct sim_result results[], int32_t count)
{
    struct sim_result *party = &results[0];

    party->key.party_size = count;
    for (int32_t seat = 1; seat < count; seat++) {
        const struct sim_result *result = &results[seat];
        party->members[seat] = result->members[0];
        party->refused_count = int_add(party->refused_count, result->refused_count);
        party->forfeit = party->forfeit != FORFEIT_NONE ? party->forfeit : result->forfeit;
        if (strcmp(party->key.bot, result->key.bot) != 0) {
            text_copy(party->key.bot, sizeof party->key.bot, mixed_bots);
        }
    }
}

bool result_is_of_mixed_party(const struct cohort_key *key)
{
    return key->party_size > 0 && strcmp(key->bot, mixed_bots) == 0;
}

void sim_result_write_key(struct buffer *out, const struct cohort_key *key)
{
    json_write_text(out, "mode", key->mode);
    json_write_text(out, "difficulty", key->difficulty);
    json_write_text(out, "bot", key->bot);
    if (key->level[0] != '\0') {
        json_write_text(out, "level", key->level);
    }
    if (key->lineup[0] != '\0') {
        json_write_text(out, "lineup", key->lineup);
        json_write_int(out, key->party_size > 0 ? "party" : "seat",
                       key->party_size > 0 ? key->party_size : key->seat);
    }
    json_write_text(out, "variant", key->variant);
    json_write_hash(out, "conditions", key->conditions);
}

static void write_leaks(struct buffer *out, const struct sim_result *result)
{
    json_begin_object(out, "leaks");
    for (int32_t i = 0; i < result->leak_count; i++) {
        json_begin_object(out, result->leaks[i].id);
        json_write_int(out, "count", result->leaks[i].count);
        json_write_int(out, "lives", result->leaks[i].lives);
        json_write_bool(out, "boss", result->leaks[i].is_boss);
        json_end_object(out);
    }
    json_end_object(out);
}

static void write_damage(struct buffer *out, int64_t damage)
{
    json_write_int(out, "damage", damage < JSON_MAX_WHOLE ? damage : JSON_MAX_WHOLE);
}

static void write_towers(struct buffer *out, const struct sim_result *result)
{
    json_begin_object(out, "towers");
    for (int32_t i = 0; i < result->tower_count; i++) {
        json_begin_object(out, result->towers[i].id);
        json_write_int(out, "gold", result->towers[i].gold);
        write_damage(out, result->towers[i].damage);
        json_end_object(out);
    }
    json_end_object(out);
}

static void write_party(struct buffer *out, const struct sim_result *result)
{
    json_write_int(out, "peak_enemies", result->peak_enemies);
    json_begin_array(out, "players");
    for (int32_t seat = 0; seat < result->key.party_size; seat++) {
        const struct member_result *member = &result->members[seat];
        json_begin_object(out, NULL);
        json_write_text(out, "bot", member->bot);
        json_write_text(out, "commander", member->commander);
        json_write_int(out, "kills", member->kills);
        write_damage(out, member->damage);
        json_write_int(out, "falls", member->falls);
        if (member->forfeit != FORFEIT_NONE) {
            json_write_text(out, "forfeit", forfeit_names[member->forfeit]);
        }
        json_end_object(out);
    }
    json_end_array(out);
}

void sim_result_write(struct buffer *out, const struct sim_result *result)
{
    json_begin_object(out, NULL);
    json_write_u64(out, "seed", result->seed);
    sim_result_write_key(out, &result->key);
    json_write_text(out, "outcome", result_ending_names[result->ending]);
    if (result->forfeit != FORFEIT_NONE) {
        json_write_text(out, "forfeit", forfeit_names[result->forfeit]);
    }
    if (result->refused_count > 0) {
        json_write_int(out, "refused", result->refused_count);
    }
    json_write_int(out, "wave", result->wave);
    json_write_int(out, "ticks", result->ticks);
    json_write_int(out, "lives", result->lives);
    json_write_hash(out, "hash", result->hash);
    if (result->place > 0) {
        json_write_int(out, "place", result->place);
    }
    if (result->fatal_wave > 0) {
        json_write_int(out, "fatal_wave", result->fatal_wave);
        json_write_bool(out, "fatal_boss", result->fatal_boss);
    }
    json_write_int(out, "route", result->route_steps);
    json_write_int(out, "earned", result->earned_gold);
    json_write_int(out, "spent", result->spent_gold);
    write_towers(out, result);
    if (result->has_choices) {
        json_write_text(out, "commander", result->commander);
        json_write_int(out, "rank", result->rank);
        json_write_text(out, "island", result->island);
        if (result->key.level[0] == '\0') {
            json_write_null(out, "level");
        }
        json_write_int(out, "medals", result->medals);
    }
    if (result->has_leaks) {
        write_leaks(out, result);
    }
    if (result->twist_count > 0) {
        json_begin_array(out, "twists");
        for (int32_t i = 0; i < result->twist_count; i++) {
            json_write_text(out, NULL, result->twists[i]);
        }
        json_end_array(out);
    }
    if (result->has_team) {
        json_write_int(out, "team", result->team);
    }
    if (result->key.party_size > 0) {
        write_party(out, result);
    }
    if (result->detail.length > 0) {
        buffer_printf(out, ",\"detail\":%s", buffer_text(&result->detail));
    }
    json_end_object(out);
    buffer_append_byte(out, '\n');
}

bool sim_result_read_hash(const struct json *value, uint64_t *hash, struct error *error)
{
    return value == NULL || (json_is(value, JSON_STRING) && hash_from_text(value->text, hash)) ||
           json_mismatch(value, "sixteen hexadecimal digits in a string", error);
}

bool sim_result_read_forfeit(const struct json *value, enum forfeit_cause *cause,
                             struct error *error)
{
    int32_t index = 0;

    if (value == NULL) {
        return true;
    }
    if (!json_to_choice(value, &forfeit_names[FORFEIT_NONE + 1], FORFEIT_CAUSE_COUNT - 1, &index,
                        error)) {
        return false;
    }
    *cause = (enum forfeit_cause)(FORFEIT_NONE + 1 + index);
    return true;
}

/* A name may have passed through an editor, so the spaces around it are dropped. */
static bool read_name(const struct json *value, char out[RESULT_NAME_BYTES], struct error *error)
{
    char written[RESULT_NAME_BYTES] = "";
    if (!json_to_text(value, written, sizeof written, error)) {
        return false;
    }
    const char *name = written + strspn(written, " ");
    size_t length = strlen(name);
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    text_copy(out, length + 1, name);
    return true;
}

/* Gives one of `names` its usual letter case. Any other is left, since it may be a later one. */
static void respell(char name[RESULT_NAME_BYTES], const char *const names[], int32_t count)
{
    int32_t index = text_find(name, names, count);
    if (index >= 0) {
        text_copy(name, RESULT_NAME_BYTES, names[index]);
    }
}

/* Reports show a level by its variant, so one that does not name the level is made to. */
static bool read_level(const struct json *level, struct cohort_key *key, struct error *error)
{
    if (json_is(level, JSON_NULL)) {
        return true;
    }
    if (!read_name(level, key->level, error)) {
        return false;
    }
    if (key->level[0] != '\0' && strstr(key->variant, "level=") == NULL) {
        char variant[RESULT_LABEL_BYTES];
        text_format(variant, sizeof variant, "level=%s%s%s", key->level,
                    key->variant[0] != '\0' ? " " : "", key->variant);
        text_sanitize(key->variant, sizeof key->variant, variant);
    }
    return true;
}

static bool read_key(const struct json *line, struct cohort_key *out, struct error *error)
{
    if (!read_name(json_get(line, "mode"), out->mode, error) ||
        !read_name(json_get(line, "difficulty"), out->difficulty, error) ||
        !read_name(json_get(line, "bot"), out->bot, error)) {
        return false;
    }
    respell(out->mode, mode_names, MODE_COUNT);
    respell(out->difficulty, difficulty_names, DIFFICULTY_COUNT);
    return json_to_text(json_get(line, "lineup"), out->lineup, sizeof out->lineup, error) &&
           json_to_i32(json_get(line, "seat"), 0, MAX_SEATS - 1, &out->seat, error) &&
           json_to_i32(json_get(line, "party"), 2, MAX_PARTY, &out->party_size, error) &&
           json_to_text(json_get(line, "variant"), out->variant, sizeof out->variant, error) &&
           read_level(json_get(line, "level"), out, error) &&
           sim_result_read_hash(json_get(line, "conditions"), &out->conditions, error);
}

static bool read_towers(const struct json *towers, struct sim_result *result, struct error *error)
{
    if (!json_expect(towers, JSON_OBJECT, error)) {
        return false;
    }
    JSON_FOR_EACH (item, towers) {
        if (result->tower_count == RESULT_MAX_TOWERS) {
            return json_fail(towers, error, "found more than %d towers", RESULT_MAX_TOWERS);
        }
        struct tower_result *tower = &result->towers[result->tower_count++];
        if (!json_key_to_text(item, tower->id, sizeof tower->id, error) ||
            !json_expect(item, JSON_OBJECT, error) ||
            !json_to_i64(json_get(item, "gold"), 0, INT32_MAX, &tower->gold, error) ||
            !json_to_i64(json_get(item, "damage"), 0, JSON_MAX_WHOLE, &tower->damage, error)) {
            return false;
        }
    }
    return true;
}

static bool read_leaks(const struct json *leaks, struct sim_result *result, struct error *error)
{
    if (!json_expect(leaks, JSON_OBJECT, error)) {
        return false;
    }
    result->has_leaks = leaks != NULL;
    JSON_FOR_EACH (item, leaks) {
        if (result->leak_count == RESULT_MAX_ENEMIES) {
            return json_fail(leaks, error, "found more than %d enemies", RESULT_MAX_ENEMIES);
        }
        struct leak_result *leak = &result->leaks[result->leak_count++];
        if (!json_key_to_text(item, leak->id, sizeof leak->id, error) ||
            !json_expect(item, JSON_OBJECT, error) ||
            !json_to_i32(json_get(item, "count"), 0, INT32_MAX, &leak->count, error) ||
            !json_to_i32(json_get(item, "lives"), 0, INT32_MAX, &leak->lives, error) ||
            !json_to_bool(json_get(item, "boss"), &leak->is_boss, error)) {
            return false;
        }
    }
    return true;
}

bool sim_result_read(const struct json *line, struct sim_result *result, struct error *error)
{
    static const char *const required[] = {"seed", "mode",  "difficulty", "bot", "outcome",
                                           "wave", "ticks", "lives",      "hash"};
    const struct {
        const char *key;
        int32_t most;
        int32_t *value;
    } counts[] = {
        {"wave", RESULT_MAX_WAVE, &result->wave},
        {"ticks", MAX_GAME_TICKS, &result->ticks},
        {"lives", INT32_MAX, &result->lives},
        {"place", MAX_SEATS, &result->place},
        {"fatal_wave", RESULT_MAX_WAVE, &result->fatal_wave},
        {"route", INT32_MAX, &result->route_steps},
        {"earned", INT32_MAX, &result->earned_gold},
        {"spent", INT32_MAX, &result->spent_gold},
        {"medals", RESULT_MAX_MEDALS, &result->medals},
    };
    int32_t ending = 0;

    *result = (struct sim_result){0};
    for (int32_t i = 0; i < COUNT_OF(required); i++) {
        if (!json_require(line, required[i], error)) {
            return false;
        }
    }
    for (int32_t i = 0; i < COUNT_OF(counts); i++) {
        if (!json_to_i32(json_get(line, counts[i].key), 0, counts[i].most, counts[i].value,
                         error)) {
            return false;
        }
    }
    if (!json_to_choice(json_get(line, "outcome"), result_ending_names, ENDING_COUNT, &ending,
                        error)) {
        return false;
    }
    result->ending = (enum ending)ending;
    return json_to_u64(json_get(line, "seed"), &result->seed, error) &&
           sim_result_read_hash(json_get(line, "hash"), &result->hash, error) &&
           json_to_bool(json_get(line, "fatal_boss"), &result->fatal_boss, error) &&
           sim_result_read_forfeit(json_get(line, "forfeit"), &result->forfeit, error) &&
           read_key(line, &result->key, error) &&
           read_towers(json_get(line, "towers"), result, error) &&
           read_leaks(json_get(line, "leaks"), result, error);
}
