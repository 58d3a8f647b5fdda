#include "cli/sim_batch.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/shared_flags.h"
#include "format/level/level_file.h"
#include "json/write.h"

enum {
    MAX_SWEEP_VALUES = 256,
    WORD_BYTES = 256,
};

static const uint64_t max_seed_count = UINT64_C(1000000000000);

/* Copies what precedes the first `mark`, and returns what follows it; NULL if there is none. */
static const char *split(const char *text, const char *mark, char before[WORD_BYTES])
{
    const char *found = strstr(text, mark);
    size_t length = found != NULL ? (size_t)(found - text) : strlen(text);

    text_copy(before, length < WORD_BYTES ? length + 1 : WORD_BYTES, text);
    return found != NULL ? found + strlen(mark) : NULL;
}

static bool is_given(const struct arguments *arguments, const char *name)
{
    return subcommand_flag(arguments->subcommand, name) != NULL && arguments_has(arguments, name);
}

bool batch_read_seeds(const struct arguments *arguments, uint64_t *first_seed, uint64_t *seed_count,
                      struct error *error)
{
    const char *range = arguments_text(arguments, "seeds", NULL);
    char first[WORD_BYTES];
    uint64_t last_seed;

    if (range == NULL) {
        return true;
    }
    const char *last = split(range, "..", first);
    if (!text_to_u64(first, first_seed) || !text_to_u64(last != NULL ? last : first, &last_seed)) {
        return error_set(error, "--seeds: found \"%s\"; expected two seeds, as in 1..100", range);
    }
    if (last_seed < *first_seed) {
        return error_set(error, "--seeds: found \"%s\"; expected the lower seed first", range);
    }
    if (last_seed - *first_seed >= max_seed_count) {
        return error_set(error, "--seeds: \"%s\" is past the limit of a million million", range);
    }
    *seed_count = last_seed - *first_seed + 1;
    return true;
}

static bool add_entrant(struct batch *batch, struct lineup *lineup, const char *text, size_t length,
                        struct error *error)
{
    struct buffer word = {0};
    struct entrant *entrant;

    MEMORY_NEW(entrant, 1);
    lineup->seats[lineup->count++] = entrant;
    buffer_append(&word, text, length);
    bool is_read = entrant_read(entrant, word.bytes, &batch->options.loader.content, error);
    buffer_free(&word);
    return is_read;
}

static bool add_lineup(struct batch *batch, const char *bots, bool is_match, struct error *error)
{
    MEMORY_RESERVE(batch->lineups, batch->lineup_capacity, batch->lineup_count + 1);
    struct lineup *lineup = &batch->lineups[batch->lineup_count++];

    if (!is_match) {
        if (strchr(bots, ',') != NULL && strchr(bots, ':') == NULL) {
            return error_set(error, "--bot takes one name; give it once for each bot, "
                                    "or use --versus for a match");
        }
        return add_entrant(batch, lineup, bots, strlen(bots), error);
    }
    for (const char *rest = bots; rest != NULL;) {
        size_t length = entrant_span(rest);
        if (lineup->count == MAX_SEATS) {
            return error_set(error, "--versus: a match has at most %d seats", MAX_SEATS);
        }
        if (!add_entrant(batch, lineup, rest, length, error)) {
            return false;
        }
        rest = rest[length] == ',' ? rest + length + 1 : NULL;
    }
    return lineup->count > 1 ||
           error_set(error, "--versus: found \"%s\"; expected two bots or more, as in rush,greed",
                     bots);
}

bool batch_check_match(const struct batch *batch, const char *flag, struct error *error)
{
    const struct setup *setup = &batch->options.setup;

    return (mode_kinds[setup->mode].allows_rivals && setup->horde <= 0) ||
           error_set(error, "--%s: a match is in mode maze or tiles, and has no horde", flag);
}

/* Each --bot fills this many seats: by default the fewest that make a party, or the teams. */
static int32_t count_players(const struct arguments *arguments)
{
    int32_t fewest =
        arguments_has(arguments, "coop") ? 2 : 2 * arguments_integer(arguments, "teams", 0);

    return arguments_integer(arguments, "players", int_max(fewest, 1));
}

static bool seat_lineup(const struct batch *batch, struct lineup *lineup,
                        const struct arguments *arguments, struct error *error)
{
    struct game_options trial = batch->options;

    for (; lineup->count < count_players(arguments) && !arguments_has(arguments, "versus");
         lineup->count++) {
        struct entrant *copy;
        MEMORY_NEW(copy, 1);
        *copy = *lineup->seats[0];
        lineup->seats[lineup->count] = copy;
    }
    trial.setup.seats = seats_ring(lineup->count);
    bool has_friends = arguments_has(arguments, "coop") || arguments_has(arguments, "teams");
    bool is_seated = !has_friends || seat_flags_read(&trial, arguments, lineup->count, error);
    lineup->table = trial.setup.seats;
    return is_seated;
}

static bool read_lineups(struct batch *batch, const struct arguments *arguments,
                         struct error *error)
{
    static const char *const seating[] = {"coop", "teams", "players", "versus"};
    bool is_match = arguments_has(arguments, "versus");
    const char *names;

    for (int32_t i = 0; i < COUNT_OF(seating); i++) {
        if (arguments_has(arguments, seating[i]) &&
            (!arguments_exclude(arguments, "level", seating[i], error) ||
             !batch_check_match(batch, seating[i], error))) {
            return false;
        }
    }
    for (int32_t i = 0;
         (names = arguments_text_at(arguments, is_match ? "versus" : "bot", i)) != NULL; i++) {
        if (!add_lineup(batch, names, is_match, error)) {
            return false;
        }
    }
    bool is_read = batch->lineup_count > 0 || add_lineup(batch, "planner", false, error);
    for (int32_t i = 0; is_read && i < batch->lineup_count; i++) {
        is_read = seat_lineup(batch, &batch->lineups[i], arguments, error);
    }
    return is_read;
}

/* The options that change a game and are no part of its cohort's key, as they were typed. */
static void label_options(struct buffer *label, const struct arguments *arguments)
{
    static const char *const valued[] = {"level", "commander", "rank",  "island",
                                         "map",   "world",     "horde", "max-ticks"};
    const char *overlay;

    for (int32_t i = 0; (overlay = arguments_text_at(arguments, "content", i)) != NULL; i++) {
        buffer_printf(label, " content=%s", overlay);
    }
    for (int32_t i = 0; i < COUNT_OF(valued); i++) {
        const char *value = arguments_text(arguments, valued[i], NULL);
        if (value != NULL) {
            buffer_printf(label, " %s=%s", valued[i], value);
        }
    }
    if (is_given(arguments, "teams")) {
        buffer_printf(label, " teams=%d", arguments_integer(arguments, "teams", 0));
    }
    buffer_append_text(label, arguments_has(arguments, "endless") ? " endless" : "");
    buffer_append_text(label, is_given(arguments, "daily") ? " daily" : "");
}

/* Two games are under the same conditions if their content, map and options are the same. */
static uint64_t hash_conditions(const struct batch *batch, const struct variant *variant)
{
    const struct setup *setup = &variant->options.setup;
    int32_t words[] = {setup->revision, (int32_t)setup->world, setup->endless,
                       setup->horde,    setup->map.width,      batch->max_ticks};
    struct buffer text = {0};

    content_loader_write(&text, NULL, &variant->options.loader, NULL);
    struct ruleset ruleset = ruleset_resolve(setup, &variant->options.loader.content);
    if (revision_has(setup->revision, REVISION_COMMANDERS)) {
        buffer_printf(&text, "%d %d %d", ruleset.commander, setup->rank, ruleset.island);
    }
    for (int32_t i = 0; i < ruleset.twist_count; i++) {
        buffer_printf(&text, " %d", ruleset.twists[i]);
    }
    if (setup->level != NULL) {
        buffer_append_text(&text, setup->level->text);
    }
    if (setup->map.letters != NULL) {
        buffer_append(&text, setup->map.letters,
                      (size_t)setup->map.width * (size_t)setup->map.height);
    }
    uint64_t hash = hash_bytes(text.bytes, text.length, hash_words(words, COUNT_OF(words), 0));
    buffer_free(&text);
    return hash;
}

static bool set_value(struct variant *variant, struct buffer *label, const char *path,
                      const char *value, struct error *error)
{
    buffer_printf(label, " %s=%s", path, value);
    return content_loader_set(&variant->options.loader, path, value, error);
}

/* `swept_path` may be NULL. */
static bool add_variant(struct batch *batch, const struct arguments *arguments,
                        const char *swept_path, const char *swept_value, struct error *error)
{
    struct buffer label = {0};
    const char *setting;
    bool is_sound = true;

    if (batch->variant_count == MAX_SWEEP_VALUES) {
        return error_set(error, "--sweep: past the limit of %d values", MAX_SWEEP_VALUES);
    }
    MEMORY_RESERVE(batch->variants, batch->variant_capacity, batch->variant_count + 1);
    struct variant *variant = &batch->variants[batch->variant_count++];
    struct setup *setup = &variant->options.setup;
    variant->options = batch->options;
    *setup = setup_copy(&batch->options.setup);
    variant->options.loader = content_loader_branch(&batch->options.loader);

    label_options(&label, arguments);
    for (int32_t i = 0; is_sound && (setting = arguments_text_at(arguments, "set", i)) != NULL;
         i++) {
        char path[WORD_BYTES];
        const char *value = split(setting, "=", path);
        is_sound = value != NULL
                       ? set_value(variant, &label, path, value, error)
                       : error_set(error, "--set: found \"%s\"; expected PATH=VALUE", setting);
    }
    is_sound =
        is_sound &&
        (swept_path == NULL || set_value(variant, &label, swept_path, swept_value, error)) &&
        content_loader_resolve(&variant->options.loader, error) &&
        (setup->level == NULL || level_file_reread(setup, &variant->options.loader.content, error));
    if (is_sound) {
        text_sanitize(variant->label, sizeof variant->label,
                      buffer_text(&label) + (label.length > 0));
        variant->conditions = hash_conditions(batch, variant);
    }
    buffer_free(&label);
    return is_sound;
}

/* One item of a sweep's list: a value, or FIRST..LAST with perhaps :STEP. */
static bool add_swept(struct batch *batch, const struct arguments *arguments, const char *path,
                      const char *item, struct error *error)
{
    char first_text[WORD_BYTES];
    char last_text[WORD_BYTES];
    const char *rest = split(item, "..", first_text);
    int32_t first;
    int32_t last;
    int32_t step = 1;

    if (rest == NULL) {
        return add_variant(batch, arguments, path, item, error);
    }
    const char *step_text = split(rest, ":", last_text);
    if (!text_to_i32(first_text, &first) || !text_to_i32(last_text, &last) || last < first ||
        (step_text != NULL && (!text_to_i32(step_text, &step) || step < 1))) {
        return error_set(error, "--sweep: found \"%s\"; expected a rising range, as in 10..50:5",
                         item);
    }
    for (int64_t value = first; value <= last; value += step) {
        char text[WORD_BYTES];
        text_format(text, sizeof text, "%d", (int32_t)value);
        if (!add_variant(batch, arguments, path, text, error)) {
            return false;
        }
    }
    return true;
}

static bool read_variants(struct batch *batch, const struct arguments *arguments,
                          struct error *error)
{
    char path[WORD_BYTES];

    if (!is_given(arguments, "sweep")) {
        return add_variant(batch, arguments, NULL, NULL, error);
    }
    if (arguments_text_at(arguments, "sweep", 1) != NULL) {
        return error_set(error, "--sweep: one value can be swept at a time; fix others with --set");
    }
    const char *sweep = arguments_text(arguments, "sweep", "");
    const char *rest = split(sweep, "=", path);
    if (rest == NULL) {
        return error_set(error, "--sweep: found \"%s\"; expected PATH=VALUES", sweep);
    }
    while (rest != NULL) {
        char item[WORD_BYTES];
        rest = split(rest, ",", item);
        if (!add_swept(batch, arguments, path, item, error)) {
            return false;
        }
    }
    return true;
}

bool batch_read_games(struct batch *batch, const struct arguments *arguments, int32_t max_ticks,
                      struct error *error)
{
    struct game_options options;

    *batch = (struct batch){.max_ticks = arguments_integer(arguments, "max-ticks", max_ticks)};
    if (!arguments_exclude(arguments, "seed", "seeds", error) ||
        !game_flags_read(&options, arguments, error)) {
        return false;
    }
    batch->options = options;
    batch->first_seed = options.has_seed ? options.setup.seed : 1;
    batch->seed_count = 1;
    return batch_read_seeds(arguments, &batch->first_seed, &batch->seed_count, error) &&
           read_variants(batch, arguments, error);
}

bool batch_read(struct batch *batch, const struct arguments *arguments, struct error *error)
{
    *batch = (struct batch){0};
    return arguments_exclude(arguments, "seeds", "daily", error) &&
           arguments_exclude(arguments, "bot", "versus", error) &&
           arguments_exclude(arguments, "players", "versus", error) &&
           arguments_exclude(arguments, "level", "versus", error) &&
           batch_read_games(batch, arguments, MAX_GAME_TICKS, error) &&
           read_lineups(batch, arguments, error);
}

bool variant_prepare(const struct variant *variant, uint64_t seed, struct seat_table seats,
                     struct setup *setup, struct error *error)
{
    struct game_options options = variant->options;

    options.setup.seats = seats;
    return game_options_prepare(&options, seed, setup, error);
}

void batch_free(struct batch *batch)
{
    for (int32_t i = 0; i < batch->variant_count; i++) {
        game_options_free(&batch->variants[i].options);
    }
    for (int32_t i = 0; i < batch->lineup_count; i++) {
        for (int32_t seat = 0; seat < batch->lineups[i].count; seat++) {
            free((void *)batch->lineups[i].seats[seat]);
        }
    }
    free(batch->variants);
    free(batch->lineups);
    game_options_free(&batch->options);
}
