#include "sim/stats/survey.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"

/* It sorts before all other bots, and so is their baseline. */
static const char reference_bot[] = "planner";

void survey_free(struct survey *survey)
{
    for (int32_t i = 0; i < survey->count; i++) {
        cohort_free(&survey->cohorts[i]);
    }
    free(survey->cohorts);
    *survey = (struct survey){0};
}

/* By bytes, except that of two runs of digits the shorter is less: "9" comes before "10". */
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

static int32_t compare_games(const struct circumstances *a, const struct circumstances *b)
{
    int32_t order = strcmp(a->mode, b->mode);

    order = order != 0 ? order : strcmp(a->difficulty, b->difficulty);
    order = order != 0 ? order : strcmp(a->lineup, b->lineup);
    return order != 0 ? order : int_compare(a->seat, b->seat);
}

static bool is_same_player(const struct circumstances *a, const struct circumstances *b)
{
    return compare_games(a, b) == 0 && strcmp(a->bot, b->bot) == 0;
}

bool survey_add(struct survey *survey, const struct result *result)
{
    const struct circumstances *wanted = &result->circumstances;
    int32_t i = 0;

    while (i < survey->count &&
           !(survey->cohorts[i].circumstances.conditions == wanted->conditions &&
             is_same_player(&survey->cohorts[i].circumstances, wanted))) {
        i++;
    }
    if (i == survey->count) {
        MEMORY_RESERVE(survey->cohorts, survey->capacity, ++survey->count);
        survey->cohorts[i] = (struct cohort){.circumstances = *wanted};
    }

    /* Shards may have found the same content by different paths. */
    struct circumstances *known = &survey->cohorts[i].circumstances;
    if (strcmp(wanted->variant, known->variant) < 0) {
        *known = *wanted;
    }
    return cohort_add(&survey->cohorts[i], result);
}

static int compare_cohorts(const void *left, const void *right)
{
    const struct circumstances *a = &((const struct cohort *)left)->circumstances;
    const struct circumstances *b = &((const struct cohort *)right)->circumstances;
    int32_t order = compare_games(a, b);

    if (order == 0) {
        order = (strcmp(b->bot, reference_bot) == 0) - (strcmp(a->bot, reference_bot) == 0);
    }
    order = order != 0 ? order : strcmp(a->bot, b->bot);
    order = order != 0 ? order : compare_naturally(a->variant, b->variant);
    return order != 0 ? order : (a->conditions > b->conditions) - (a->conditions < b->conditions);
}

void survey_sort(struct survey *survey)
{
    if (survey->count > 0) {
        qsort(survey->cohorts, (size_t)survey->count, sizeof *survey->cohorts, compare_cohorts);
    }
}

static bool pair_up(const struct cohort *cohort, const struct cohort *baseline,
                    struct comparison *comparison)
{
    int64_t wave_change = 0;

    *comparison = (struct comparison){.baseline = baseline};
    for (int64_t i = 0; i < cohort->note_capacity; i++) {
        const struct game_note *own = &cohort->notes[i];
        const struct game_note *other = own->times > 0 ? cohort_find(baseline, own->seed) : NULL;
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

bool survey_compare(const struct survey *survey, const struct cohort *cohort,
                    struct comparison *comparison)
{
    const struct circumstances *own = &cohort->circumstances;

    for (const struct cohort *other = survey->cohorts; other < cohort; other++) {
        if (is_same_player(&other->circumstances, own) && pair_up(cohort, other, comparison)) {
            return true;
        }
    }
    for (const struct cohort *other = survey->cohorts; other < cohort; other++) {
        if (other->circumstances.conditions == own->conditions &&
            compare_games(&other->circumstances, own) == 0 && pair_up(cohort, other, comparison)) {
            return true;
        }
    }
    return false;
}
