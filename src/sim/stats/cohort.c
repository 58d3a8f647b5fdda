#include "sim/stats/cohort.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    FIRST_NOTE_CAPACITY = 64,
};

void cohort_free(struct cohort *cohort)
{
    free(cohort->waves);
    free(cohort->towers);
    free(cohort->notes);
    *cohort = (struct cohort){0};
}

/* The seed's note, or the empty place where it belongs. The capacity is a power of two. */
static struct game_note *place_of(struct game_note notes[], int64_t capacity, uint64_t seed)
{
    uint64_t mask = (uint64_t)capacity - 1;
    uint64_t place = hash_bytes(&seed, sizeof seed, 0) & mask;

    while (notes[place].times > 0 && notes[place].seed != seed) {
        place = (place + 1) & mask;
    }
    return &notes[place];
}

static void make_room(struct cohort *cohort)
{
    if (2 * cohort->games < cohort->note_capacity) {
        return;
    }
    int64_t capacity = cohort->note_capacity > 0 ? 2 * cohort->note_capacity : FIRST_NOTE_CAPACITY;
    struct game_note *notes;

    MEMORY_NEW(notes, capacity);
    for (int64_t i = 0; i < cohort->note_capacity; i++) {
        if (cohort->notes[i].times > 0) {
            *place_of(notes, capacity, cohort->notes[i].seed) = cohort->notes[i];
        }
    }
    free(cohort->notes);
    cohort->notes = notes;
    cohort->note_capacity = capacity;
}

const struct game_note *cohort_find(const struct cohort *cohort, uint64_t seed)
{
    const struct game_note *note =
        cohort->games > 0 ? place_of(cohort->notes, cohort->note_capacity, seed) : NULL;

    return note != NULL && note->times > 0 ? note : NULL;
}

static struct tower_tally *tally_of(struct cohort *cohort, const char *id)
{
    int32_t place = 0;

    while (place < cohort->tower_count && strcmp(cohort->towers[place].id, id) < 0) {
        place++;
    }
    if (place == cohort->tower_count || strcmp(cohort->towers[place].id, id) != 0) {
        MEMORY_RESERVE(cohort->towers, cohort->tower_capacity, cohort->tower_count + 1);
        memmove(&cohort->towers[place + 1], &cohort->towers[place],
                (size_t)(cohort->tower_count++ - place) * sizeof *cohort->towers);
        cohort->towers[place] = (struct tower_tally){0};
        text_copy(cohort->towers[place].id, sizeof cohort->towers[place].id, id);
    }
    return &cohort->towers[place];
}

static void add_towers(struct cohort *cohort, const struct result *result)
{
    for (int32_t i = 0; i < result->tower_count; i++) {
        const struct tower_result *tower = &result->towers[i];
        struct tower_tally *tally = tally_of(cohort, tower->id);
        tally->gold += tower->gold;
        tally->damage =
            tower->damage > INT64_MAX - tally->damage ? INT64_MAX : tally->damage + tower->damage;
        tally->games++;
        tally->mainstay_wins += result->ending == ENDING_WON &&
                                tower->gold * 100 >= (int64_t)result->spent_gold * MAINSTAY_PCT;
    }
}

static void add_waves(struct cohort *cohort, const struct result *result)
{
    int32_t fatal_wave = result->fatal_wave > 0 ? result->fatal_wave : result->wave;

    cohort->wave_count = int_max(cohort->wave_count, int_max(result->wave, fatal_wave) + 1);
    MEMORY_RESERVE(cohort->waves, cohort->wave_capacity, cohort->wave_count);
    cohort->wave_sum += result->wave;
    cohort->waves[result->wave].ended++;
    if (result->ending == ENDING_LOST) {
        cohort->waves[fatal_wave].losses++;
        cohort->waves[fatal_wave].boss_losses += result->fatal_boss;
    }
}

bool cohort_add(struct cohort *cohort, const struct result *result)
{
    make_room(cohort);

    struct game_note *note = place_of(cohort->notes, cohort->note_capacity, result->seed);
    if (note->times > 0) {
        if (note->hash != result->hash || note->ending != result->ending) {
            return false;
        }
        note->times = 2;
        cohort->repeats++;
        return true;
    }
    *note = (struct game_note){result->seed, result->hash, (int16_t)result->wave,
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
    cohort->endings[result->ending]++;
    add_waves(cohort, result);
    add_towers(cohort, result);
    return true;
}

int32_t cohort_repeated_seeds(const struct cohort *cohort, uint64_t seeds[], int32_t most)
{
    int32_t count = 0;

    for (int64_t i = 0; i < cohort->note_capacity; i++) {
        uint64_t seed = cohort->notes[i].seed;
        if (cohort->notes[i].times < 2 || (count == most && seed > seeds[count - 1])) {
            continue;
        }
        count += count < most;
        int32_t place = count - 1;
        for (; place > 0 && seeds[place - 1] > seed; place--) {
            seeds[place] = seeds[place - 1];
        }
        seeds[place] = seed;
    }
    return count;
}
