#include "sim/stats.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"

enum {
    MAX_SUFFIX_BYTES = RESULT_LABEL_BYTES / 2,
};

/* It sorts before all other bots, so that they are compared with it. */
static const char reference_bot[] = "planner";

void stats_free(struct stats *stats)
{
    for (int32_t i = 0; i < stats->count; i++) {
        cohort_free(&stats->cohorts[i]);
    }
    free(stats->cohorts);
    *stats = (struct stats){0};
}

/* Natural order: by bytes, but a shorter run of digits is less, so "9" comes before "10". */
static int32_t compare_naturally(const char *a, const char *b)
{
    for (;; a++, b++) {
        size_t a_digits = strspn(a, "0123456789");
        size_t b_digits = strspn(b, "0123456789");
        if (a_digits > 0 && b_digits > 0 && a_digits != b_digits) {
            return a_digits < b_digits ? -1 : 1;
        }
        if (*a != *b || *a == '\0') {
            return int_compare((uint8_t)*a, (uint8_t)*b);
        }
    }
}

static int32_t compare_games(const struct cohort_key *a, const struct cohort_key *b)
{
    int32_t order = strcmp(a->mode, b->mode);

    order = order != 0 ? order : compare_naturally(a->level, b->level);
    order = order != 0 ? order : strcmp(a->difficulty, b->difficulty);
    order = order != 0 ? order : int_compare(a->party_size, b->party_size);
    order = order != 0 ? order : strcmp(a->lineup, b->lineup);
    return order != 0 ? order : int_compare(a->seat, b->seat);
}

static bool is_same_player(const struct cohort_key *a, const struct cohort_key *b)
{
    return compare_games(a, b) == 0 && strcmp(a->bot, b->bot) == 0;
}

bool stats_add(struct stats *stats, const struct sim_result *result, struct result_source source)
{
    const struct cohort_key *wanted = &result->key;
    int32_t i = 0;

    while (i < stats->count && !(stats->cohorts[i].key.conditions == wanted->conditions &&
                                 is_same_player(&stats->cohorts[i].key, wanted))) {
        i++;
    }
    if (i == stats->count) {
        MEMORY_RESERVE(stats->cohorts, stats->capacity, ++stats->count);
        stats->cohorts[i] =
            (struct cohort){.key = *wanted, .source_name = source.name, .arrival = i};
    }
    stats->cohorts[i].is_baseline |= source.is_baseline;

    /* Runs may label the same conditions differently. The label that sorts first is kept. */
    struct cohort_key *known = &stats->cohorts[i].key;
    if (strcmp(wanted->variant, known->variant) < 0) {
        *known = *wanted;
    }
    return cohort_add(&stats->cohorts[i], result);
}

static int compare_cohorts(const void *left, const void *right)
{
    const struct cohort *first = left;
    const struct cohort *second = right;
    const struct cohort_key *a = &first->key;
    const struct cohort_key *b = &second->key;
    int32_t order = compare_games(a, b);

    if (order == 0) {
        order = (strcmp(b->bot, reference_bot) == 0) - (strcmp(a->bot, reference_bot) == 0);
    }
    order = order != 0 ? order : strcmp(a->bot, b->bot);
    order = order != 0 ? order : compare_naturally(a->variant, b->variant);
    return order != 0 ? order : int_compare(first->arrival, second->arrival);
}

/* What tells a cohort's variant from others of the same text. */
enum variant_suffix {
    SUFFIX_NONE,
    SUFFIX_SOURCE,
    SUFFIX_CONDITIONS,
};

static enum variant_suffix choose_suffix(const struct stats *stats, const struct cohort *cohort)
{
    enum variant_suffix suffix = SUFFIX_NONE;

    for (int32_t i = 0; i < stats->count; i++) {
        const struct cohort *other = &stats->cohorts[i];
        if (other->key.conditions == cohort->key.conditions ||
            strcmp(other->key.variant, cohort->key.variant) != 0 ||
            strcmp(other->key.mode, cohort->key.mode) != 0) {
            continue;
        }
        if (strcmp(other->source_name, cohort->source_name) == 0 ||
            strlen(cohort->source_name) >= MAX_SUFFIX_BYTES) {
            return SUFFIX_CONDITIONS;
        }
        suffix = SUFFIX_SOURCE;
    }
    return suffix;
}

static void add_suffix(struct cohort *cohort, enum variant_suffix suffix)
{
    char name[MAX_SUFFIX_BYTES];
    char variant[RESULT_LABEL_BYTES];

    if (suffix == SUFFIX_SOURCE) {
        text_sanitize(name, sizeof name, cohort->source_name);
    } else {
        text_format(name, sizeof name, "%016" PRIx64, cohort->key.conditions);
    }
    text_sanitize(variant, sizeof variant - strlen(name) - strlen(" ()"), cohort->key.variant);
    text_format(cohort->key.variant, sizeof cohort->key.variant, "%s%s(%s)", variant,
                variant[0] != '\0' ? " " : "", name);
}

void stats_finish(struct stats *stats)
{
    if (stats->count == 0) {
        return;
    }
    qsort(stats->cohorts, (size_t)stats->count, sizeof *stats->cohorts, compare_cohorts);

    enum variant_suffix *suffixes;
    MEMORY_NEW(suffixes, stats->count);
    for (int32_t i = 0; i < stats->count; i++) {
        cohort_finish(&stats->cohorts[i]);
        stats->cohorts[i].variant_bytes = strlen(stats->cohorts[i].key.variant);
        suffixes[i] = choose_suffix(stats, &stats->cohorts[i]);
    }
    for (int32_t i = 0; i < stats->count; i++) {
        if (suffixes[i] != SUFFIX_NONE) {
            add_suffix(&stats->cohorts[i], suffixes[i]);
        }
    }
    free(suffixes);
}

int32_t stats_miss(const struct stats *stats, const struct cohort *cohort)
{
    double rate = percent_of(cohort->endings[ENDING_WON], cohort->games);

    if (!stats->bounds.is_set) {
        return 0;
    }
    return (rate > stats->bounds.high_pct) - (rate < stats->bounds.low_pct);
}

bool stats_are_within_bounds(const struct stats *stats)
{
    for (int32_t i = 0; i < stats->count; i++) {
        if (stats_miss(stats, &stats->cohorts[i]) != 0) {
            return false;
        }
    }
    return true;
}

bool stats_choose_baseline(struct stats *stats, const char *name, struct error *error)
{
    struct suggestion suggestion = {.typed = name};
    bool is_found = false;

    for (int32_t i = 0; i < stats->count; i++) {
        struct cohort *cohort = &stats->cohorts[i];
        const char *names[] = {cohort->key.bot, cohort->key.variant, cohort->key.difficulty};
        if (text_find(name, names, COUNT_OF(names)) >= 0) {
            cohort->is_baseline = true;
            is_found = true;
        }
        suggest_offer_all(&suggestion, names, COUNT_OF(names));
    }
    return is_found ||
           error_set(error, "\"%s\" is no file, and no bot, variant or difficulty of these games%s",
                     name, suggestion.nearest != NULL ? suggest_hint(&suggestion) : "");
}

static bool pair_up(const struct cohort *cohort, const struct cohort *baseline,
                    struct comparison *comparison)
{
    int64_t wave_change = 0;

    *comparison = (struct comparison){.baseline = baseline};
    for (int64_t i = 0; i < cohort->record_capacity; i++) {
        const struct seed_record *own = &cohort->records[i];
        const struct seed_record *other = own->times > 0 ? cohort_find(baseline, own->seed) : NULL;
        if (other != NULL) {
            comparison->pairs++;
            comparison->gained += own->ending == ENDING_WON && other->ending != ENDING_WON;
            comparison->lost += own->ending != ENDING_WON && other->ending == ENDING_WON;
            wave_change += own->wave - other->wave;
        }
    }
    if (comparison->pairs == 0) {
        return false;
    }
    comparison->win_change =
        interval_of_change(comparison->gained, comparison->lost, comparison->pairs);
    comparison->wave_change = (double)wave_change / (double)comparison->pairs;
    return true;
}

/* From the least alike to the most. */
enum similarity {
    SIMILAR_IN_NOTHING,
    SIMILAR_IN_MODE,
    SIMILAR_IN_BOT,
    SIMILAR_BUT_FOR_BOT,
    SIMILAR_BUT_FOR_CONDITIONS,
    SIMILAR_BUT_FOR_FILES, /* the options too are the same, so what they name was edited */
    SIMILARITY_COUNT,
};

static enum similarity similarity_of(const struct cohort *first, const struct cohort *second)
{
    const struct cohort_key *a = &first->key;
    const struct cohort_key *b = &second->key;

    if (is_same_player(a, b)) {
        bool has_same_options = first->variant_bytes == second->variant_bytes &&
                                strncmp(a->variant, b->variant, first->variant_bytes) == 0;
        return has_same_options ? SIMILAR_BUT_FOR_FILES : SIMILAR_BUT_FOR_CONDITIONS;
    }
    if (compare_games(a, b) == 0 && a->conditions == b->conditions) {
        return SIMILAR_BUT_FOR_BOT;
    }
    if (strcmp(a->mode, b->mode) != 0 || strcmp(a->level, b->level) != 0 || a->seat != b->seat ||
        a->party_size != b->party_size || (a->lineup[0] == '\0') != (b->lineup[0] == '\0')) {
        return SIMILAR_IN_NOTHING;
    }
    return strcmp(a->bot, b->bot) == 0 ? SIMILAR_IN_BOT : SIMILAR_IN_MODE;
}

/* How well `other` serves `cohort` for a comparison: 0 if not at all, and higher is better. */
static int32_t rate_candidate(const struct stats *stats, const struct cohort *cohort,
                              const struct cohort *other)
{
    int32_t similarity = (int32_t)similarity_of(cohort, other);

    if (other->is_baseline == cohort->is_baseline) {
        return other < cohort && similarity >= SIMILAR_BUT_FOR_BOT ? 2 * similarity : 0;
    }
    if (!other->is_baseline || similarity == SIMILAR_IN_NOTHING) {
        return 0;
    }
    /* The baseline wins a tie, and one that was chosen wins outright. */
    return 2 * (similarity + (stats->is_baseline_chosen ? SIMILARITY_COUNT : 0)) + 1;
}

bool stats_compare(const struct stats *stats, const struct cohort *cohort,
                   struct comparison *comparison)
{
    int32_t best_rating = 0;

    for (int32_t i = 0; i < stats->count; i++) {
        struct comparison candidate;
        int32_t rating = rate_candidate(stats, cohort, &stats->cohorts[i]);
        if (rating > best_rating && pair_up(cohort, &stats->cohorts[i], &candidate)) {
            *comparison = candidate;
            best_rating = rating;
        }
    }
    return best_rating > 0;
}
