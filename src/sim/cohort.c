#include "sim/cohort.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/units.h"

enum {
    FIRST_RECORD_CAPACITY = 64,
    USUAL_MEDALS = 3,
};

/* Standard deviations on either side of the mean that hold 95% of a normal distribution. */
static const double z = 1.959963984540054;

double percent_of(int64_t part, int64_t whole)
{
    return whole != 0 ? 100.0 * (double)part / (double)whole : 0.0;
}

double mean_of(int64_t sum, int64_t count)
{
    return count > 0 ? (double)sum / (double)count : 0.0;
}

double minutes_of(double ticks)
{
    return ticks / (60 * TICKS_PER_SECOND);
}

struct interval interval_of_share(double share, double trials)
{
    double n = trials;
    double middle = (share + z * z / (2 * n)) / (1 + z * z / n);
    double half = z * sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);

    return (struct interval){100 * share, 100 * fmax(middle - half, 0),
                             100 * fmin(middle + half, 1)};
}

struct interval interval_of_rate(int64_t successes, int64_t trials)
{
    struct interval rate = interval_of_share((double)successes / (double)trials, (double)trials);

    rate.value = percent_of(successes, trials); /* which rounds once, and not twice */
    return rate;
}

struct interval interval_of_change(int64_t gained, int64_t lost, int64_t pairs)
{
    double n = (double)pairs + 2;
    double net = (double)(gained - lost);
    double half = z * sqrt((double)(gained + lost + 1) - net * net / n) / n;

    return (struct interval){percent_of(gained - lost, pairs), 100 * fmax(net / n - half, -1),
                             100 * fmin(net / n + half, 1)};
}

/* Linear probing: the seed's record, or the empty slot for it. The capacity is a power of two. */
static struct seed_record *find_slot(struct seed_record records[], int64_t capacity, uint64_t seed)
{
    uint64_t mask = (uint64_t)capacity - 1;
    uint64_t slot = hash_bytes(&seed, sizeof seed, 0) & mask;

    while (records[slot].times > 0 && records[slot].seed != seed) {
        slot = (slot + 1) & mask;
    }
    return &records[slot];
}

static void grow_records(struct cohort *cohort)
{
    if (2 * cohort->games < cohort->record_capacity) {
        return;
    }
    int64_t capacity =
        cohort->record_capacity > 0 ? 2 * cohort->record_capacity : FIRST_RECORD_CAPACITY;
    struct seed_record *records;

    MEMORY_NEW(records, capacity);
    for (int64_t i = 0; i < cohort->record_capacity; i++) {
        if (cohort->records[i].times > 0) {
            *find_slot(records, capacity, cohort->records[i].seed) = cohort->records[i];
        }
    }
    free(cohort->records);
    cohort->records = records;
    cohort->record_capacity = capacity;
}

const struct seed_record *cohort_find(const struct cohort *cohort, uint64_t seed)
{
    const struct seed_record *record =
        cohort->games > 0 ? find_slot(cohort->records, cohort->record_capacity, seed) : NULL;

    return record != NULL && record->times > 0 ? record : NULL;
}

static struct tower_tally *tally_of(struct cohort *cohort, const char *id)
{
    int32_t slot = 0;

    while (slot < cohort->tower_count && strcmp(cohort->towers[slot].id, id) < 0) {
        slot++;
    }
    if (slot == cohort->tower_count || strcmp(cohort->towers[slot].id, id) != 0) {
        MEMORY_RESERVE(cohort->towers, cohort->tower_capacity, cohort->tower_count + 1);
        memmove(&cohort->towers[slot + 1], &cohort->towers[slot],
                (size_t)(cohort->tower_count++ - slot) * sizeof *cohort->towers);
        cohort->towers[slot] = (struct tower_tally){0};
        text_copy(cohort->towers[slot].id, sizeof cohort->towers[slot].id, id);
    }
    return &cohort->towers[slot];
}

static void add_towers(struct cohort *cohort, const struct sim_result *result)
{
    for (int32_t i = 0; i < result->tower_count; i++) {
        const struct tower_result *tower = &result->towers[i];
        struct tower_tally *tally = tally_of(cohort, tower->id);
        tally->gold += tower->gold;
        tally->damage =
            tower->damage > INT64_MAX - tally->damage ? INT64_MAX : tally->damage + tower->damage;
        tally->games++;
        tally->major_wins += result->ending == ENDING_WON &&
                             tower->gold * 100 >= (int64_t)result->spent_gold * MAJOR_SPEND_PCT;
    }
}

static void add_leaks(struct cohort *cohort, const struct sim_result *result)
{
    cohort->games_with_leak_counts += result->has_leaks;
    for (int32_t i = 0; i < result->leak_count; i++) {
        const struct leak_result *leak = &result->leaks[i];
        int32_t slot = 0;
        while (slot < cohort->leak_count && strcmp(cohort->leaks[slot].id, leak->id) != 0) {
            slot++;
        }
        if (slot == cohort->leak_count) {
            MEMORY_RESERVE(cohort->leaks, cohort->leak_capacity, ++cohort->leak_count);
            text_copy(cohort->leaks[slot].id, sizeof cohort->leaks[slot].id, leak->id);
        }
        struct leak_tally *tally = &cohort->leaks[slot];
        tally->is_boss |= leak->is_boss;
        tally->count += leak->count;
        tally->lives += leak->lives;
        tally->games += leak->count > 0;
        cohort->leaked_lives += leak->lives;
    }
}

/* A forfeit scores nothing, as in a tournament. */
static int32_t scored_wave(const struct sim_result *result)
{
    return result->forfeit == FORFEIT_NONE ? result->wave : 0;
}

static void add_waves(struct cohort *cohort, const struct sim_result *result)
{
    int32_t wave = scored_wave(result);
    int32_t fatal_wave = result->fatal_wave > 0 ? result->fatal_wave : wave;

    cohort->wave_count = int_max(cohort->wave_count, int_max(wave, fatal_wave) + 1);
    MEMORY_RESERVE(cohort->waves, cohort->wave_capacity, cohort->wave_count);
    cohort->wave_sum += wave;
    cohort->waves[wave].ended++;
    if (result->ending == ENDING_LOST) {
        cohort->waves[fatal_wave].losses++;
        cohort->waves[fatal_wave].boss_losses += result->fatal_boss;
    }
}

bool cohort_add(struct cohort *cohort, const struct sim_result *result)
{
    grow_records(cohort);

    struct seed_record *record = find_slot(cohort->records, cohort->record_capacity, result->seed);
    if (record->times > 0) {
        if (record->hash != result->hash || record->ending != result->ending) {
            return false;
        }
        record->times = 2;
        cohort->repeats++;
        return true;
    }
    *record = (struct seed_record){result->seed, result->hash, (int16_t)scored_wave(result),
                                   (uint8_t)result->ending, 1};
    cohort->games++;
    cohort->route_sum_steps += result->route_steps;
    cohort->spent_gold += result->spent_gold;
    cohort->longest_ticks = int_max(cohort->longest_ticks, result->ticks);
    if (result->ending == ENDING_WON) {
        cohort->won_sum_ticks += result->ticks;
        cohort->longest_win_ticks = int_max(cohort->longest_win_ticks, result->ticks);
        cohort->shortest_win_ticks = cohort->endings[ENDING_WON] == 0
                                         ? result->ticks
                                         : int_min(cohort->shortest_win_ticks, result->ticks);
    }
    if (result->forfeit != FORFEIT_NONE) {
        cohort->forfeits[result->forfeit]++;
        cohort->forfeit_count++;
    } else {
        cohort->endings[result->ending]++;
    }
    add_waves(cohort, result);
    add_towers(cohort, result);
    add_leaks(cohort, result);
    cohort->medal_games[result->medals]++;
    return true;
}

static int compare_leaks(const void *left, const void *right)
{
    const struct leak_tally *a = left;
    const struct leak_tally *b = right;

    return a->lives != b->lives ? int_compare(b->lives, a->lives) : strcmp(a->id, b->id);
}

void cohort_finish(struct cohort *cohort)
{
    if (cohort->leak_count > 0) {
        qsort(cohort->leaks, (size_t)cohort->leak_count, sizeof *cohort->leaks, compare_leaks);
    }
}

void cohort_free(struct cohort *cohort)
{
    free(cohort->waves);
    free(cohort->towers);
    free(cohort->leaks);
    free(cohort->records);
}

int32_t cohort_most_medals(const struct cohort *cohort)
{
    int32_t most = RESULT_MAX_MEDALS;

    while (most > USUAL_MEDALS && cohort->medal_games[most] == 0) {
        most--;
    }
    return cohort->key.level[0] != '\0' ? most : 0;
}

double cohort_mean_medals(const struct cohort *cohort)
{
    int64_t sum = 0;

    for (int32_t medals = 1; medals <= RESULT_MAX_MEDALS; medals++) {
        sum += medals * cohort->medal_games[medals];
    }
    return mean_of(sum, cohort->games);
}

/* An insertion sort that keeps only the lowest `most`. */
int32_t cohort_repeated_seeds(const struct cohort *cohort, uint64_t seeds[], int32_t most)
{
    int32_t count = 0;

    for (int64_t i = 0; i < cohort->record_capacity; i++) {
        uint64_t seed = cohort->records[i].seed;
        if (cohort->records[i].times < 2 || (count == most && seed > seeds[count - 1])) {
            continue;
        }
        count += count < most;
        int32_t slot = count - 1;
        for (; slot > 0 && seeds[slot - 1] > seed; slot--) {
            seeds[slot] = seeds[slot - 1];
        }
        seeds[slot] = seed;
    }
    return count;
}
