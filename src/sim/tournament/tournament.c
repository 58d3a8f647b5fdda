#include "sim/tournament/tournament.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/units.h"

void tournament_free(struct tournament *tournament)
{
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        for (int32_t cause = 0; cause < FORFEIT_CAUSE_COUNT; cause++) {
            free(tournament->entrants[i].samples[cause]);
        }
    }
    for (int32_t i = 0; i < tournament->round_count; i++) {
        free(tournament->rounds[i].games);
    }
    free(tournament->entrants);
    free(tournament->rounds);
    free(tournament->ranges);
    *tournament = (struct tournament){0};
}

/* Rounds, games and ranges are sorted arrays. */

/* Binary search: the index of the first item that does not precede `key`, or else `count`. */
static int32_t lower_bound(const void *items, int32_t count, size_t item_bytes,
                           bool (*precedes)(const void *item, const void *key), const void *key)
{
    int32_t low = 0;

    for (int32_t high = count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (precedes((const char *)items + (size_t)middle * item_bytes, key)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Makes room for one item at `index`, and counts it. */
#define OPEN_GAP(items, count, capacity, index)      \
    (MEMORY_RESERVE(items, capacity, ++(count)),     \
     memmove(&(items)[(index) + 1], &(items)[index], \
             (size_t)((count)-1 - (index)) * sizeof *(items)))

static bool round_precedes(const void *item, const void *seed)
{
    return ((const struct tournament_round *)item)->seed < *(const uint64_t *)seed;
}

static bool range_precedes(const void *item, const void *seed)
{
    return ((const struct seed_range *)item)->last < *(const uint64_t *)seed;
}

static int32_t pairing_order(const struct pairing *pairing)
{
    return pairing->entrants[0] * TOURNAMENT_MAX_ENTRANTS + pairing->entrants[1];
}

static bool game_precedes(const void *item, const void *pairing)
{
    return pairing_order(&((const struct tournament_game *)item)->pairing) < pairing_order(pairing);
}

/* These two say whether it is there, and where it is or would go. */
static bool locate_round(const struct tournament *tournament, uint64_t seed, int32_t *index)
{
    *index = lower_bound(tournament->rounds, tournament->round_count, sizeof *tournament->rounds,
                         round_precedes, &seed);
    return *index < tournament->round_count && tournament->rounds[*index].seed == seed;
}

static bool locate_game(const struct tournament_round *round, struct pairing pairing,
                        int32_t *index)
{
    *index = lower_bound(round->games, round->count, sizeof *round->games, game_precedes, &pairing);
    return round->games != NULL && *index < round->count &&
           pairing_order(&round->games[*index].pairing) == pairing_order(&pairing);
}

const struct tournament_round *tournament_find_round(const struct tournament *tournament,
                                                     uint64_t seed)
{
    int32_t index;
    return locate_round(tournament, seed, &index) ? &tournament->rounds[index] : NULL;
}

bool tournament_round_has(const struct tournament_round *round, struct pairing pairing)
{
    int32_t index;
    return round != NULL && locate_game(round, pairing, &index);
}

int32_t tournament_find_entrant(const struct tournament *tournament, const char *name)
{
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        if (strcmp(tournament->entrants[i].name, name) == 0) {
            return i;
        }
    }
    return NONE;
}

int32_t tournament_round_size(const struct tournament *tournament)
{
    return tournament->entrant_count * (tournament->is_pvp ? tournament->entrant_count - 1 : 1);
}

struct pairing tournament_pairing(const struct tournament *tournament, int32_t index)
{
    if (!tournament->is_pvp) {
        return (struct pairing){{(int16_t)index, (int16_t)index}};
    }
    int32_t first = index / (tournament->entrant_count - 1);
    int32_t rival = index % (tournament->entrant_count - 1);
    return (struct pairing){{(int16_t)first, (int16_t)(rival + (rival >= first))}};
}

void tournament_write_pairing(struct buffer *out, const struct tournament *tournament,
                              struct pairing pairing)
{
    buffer_append_text(out, tournament->entrants[pairing.entrants[0]].name);
    if (tournament->is_pvp) {
        buffer_printf(out, " against %s", tournament->entrants[pairing.entrants[1]].name);
    }
}

static bool refuse_conditions(const struct tournament *tournament,
                              const struct tournament_line *line, struct error *error)
{
    if (line->is_pvp != tournament->is_pvp) {
        return error_set(error, "found a tournament %s --pvp; expected one %s",
                         line->is_pvp ? "with" : "without", line->is_pvp ? "without" : "with it");
    }
    if (line->is_game || tournament->label[0] == '\0') {
        return error_set(error, "found another game or other content than was expected");
    }
    if (strcmp(line->label, tournament->label) == 0) {
        return error_set(error,
                         "found the same options (%s), but with other content: a mod, a map, a "
                         "level or the rules have changed",
                         line->label);
    }
    return error_set(error, "found another game (%s); expected %s", line->label, tournament->label);
}

bool tournament_check(const struct tournament *tournament, const struct tournament_line *line,
                      struct error *error)
{
    int32_t count = tournament->entrant_count;

    if (count > 0 &&
        (line->is_pvp != tournament->is_pvp || line->conditions != tournament->conditions)) {
        return refuse_conditions(tournament, line, error);
    }
    for (int32_t i = 0; i < tournament_line_seats(line); i++) {
        const struct tournament_seat *seat = &line->seats[i];
        int32_t known = tournament_find_entrant(tournament, seat->name);
        if (known != NONE && tournament->entrants[known].id != seat->id) {
            return error_set(error,
                             "\"%s\" is entered here with another command; give the same one, "
                             "use a new name, or take out its lines",
                             seat->name);
        }
        count += known == NONE;
    }
    return count <= TOURNAMENT_MAX_ENTRANTS ||
           error_set(error, "past the limit of %d entrants", TOURNAMENT_MAX_ENTRANTS);
}

static int16_t enter(struct tournament *tournament, const struct tournament_seat *seat)
{
    int32_t index = tournament_find_entrant(tournament, seat->name);

    if (index == NONE) {
        index = tournament->entrant_count++;
        MEMORY_RESERVE(tournament->entrants, tournament->entrant_capacity, index + 1);
        tournament->entrants[index] = (struct tournament_entrant){.id = seat->id};
        text_copy(tournament->entrants[index].name, BOT_NAME_BYTES, seat->name);
    }
    return (int16_t)index;
}

/* The new range takes the place of all that it overlaps. */
static void add_seeds(struct tournament *tournament, struct seed_range seeds)
{
    int32_t index = lower_bound(tournament->ranges, tournament->range_count,
                                sizeof *tournament->ranges, range_precedes, &seeds.first);
    int32_t end = index;

    for (; end < tournament->range_count && tournament->ranges[end].first <= seeds.last; end++) {
        const struct seed_range *old = &tournament->ranges[end];
        seeds.first = old->first < seeds.first ? old->first : seeds.first;
        seeds.last = old->last > seeds.last ? old->last : seeds.last;
    }
    int32_t later_count = tournament->range_count - end;
    tournament->range_count = index + 1 + later_count;
    MEMORY_RESERVE(tournament->ranges, tournament->range_capacity, tournament->range_count);
    memmove(&tournament->ranges[index + 1], &tournament->ranges[end],
            (size_t)later_count * sizeof seeds);
    tournament->ranges[index] = seeds;
}

static bool sample_precedes(const struct forfeit_sample *a, const struct forfeit_sample *b)
{
    int32_t order = (a->seed > b->seed) - (a->seed < b->seed);

    order = order != 0 ? order : strcmp(a->rival, b->rival);
    order = order != 0 ? order : int_compare(a->seat, b->seat);
    order = order != 0 ? order : int_compare(a->forfeit.tick, b->forfeit.tick);
    return (order != 0 ? order : strcmp(a->forfeit.message.text, b->forfeit.message.text)) < 0;
}

static void offer_sample(struct tournament_entrant *entrant, const struct tournament_line *line,
                         int32_t seat)
{
    struct forfeit_sample sample = {
        .forfeit = line->seats[seat].forfeit, .seed = line->seeds.first, .seat = seat};
    struct forfeit_sample **kept = &entrant->samples[sample.forfeit.cause];

    text_copy(sample.rival, sizeof sample.rival, line->is_pvp ? line->seats[1 - seat].name : "");
    if (*kept == NULL) {
        *kept = memory_duplicate(&sample, 1, sizeof sample);
    } else if (sample_precedes(&sample, *kept)) {
        **kept = sample;
    }
}

static struct tournament_game summarize(const struct tournament_line *line, struct pairing pairing)
{
    struct tournament_game game = {.pairing = pairing, .endings = {ENDING_QUIT, ENDING_QUIT}};
    uint64_t digest = 0;

    for (int32_t i = 0; i < tournament_line_seats(line); i++) {
        game.forfeits[i] = (uint8_t)line->seats[i].forfeit.cause;
    }
    if (game.forfeits[0] != FORFEIT_NONE || game.forfeits[1] != FORFEIT_NONE) {
        game.digest = (uint32_t)hash_bytes(game.forfeits, sizeof game.forfeits, 0);
        return game;
    }
    for (int32_t i = 0; i < tournament_line_seats(line); i++) {
        const struct tournament_seat *seat = &line->seats[i];
        int32_t words[] = {line->ticks, (int32_t)seat->ending, seat->wave,
                           seat->lives, seat->medals,          seat->refused_count};
        digest = hash_words(words, COUNT_OF(words), digest ^ seat->hash);
        game.endings[i] = (uint8_t)seat->ending;
        game.refused_counts[i] = seat->refused_count;
    }
    game.digest = (uint32_t)digest;
    game.ticks = line->ticks;
    game.lives = line->seats[0].lives;
    game.wave = (int16_t)line->seats[0].wave;
    game.medals = (uint8_t)line->seats[0].medals;
    return game;
}

static bool add_game(struct tournament *tournament, uint64_t seed, struct tournament_game game,
                     struct error *error)
{
    int32_t index;

    if (!locate_round(tournament, seed, &index)) {
        OPEN_GAP(tournament->rounds, tournament->round_count, tournament->round_capacity, index);
        tournament->rounds[index] = (struct tournament_round){.seed = seed};
    }
    struct tournament_round *round = &tournament->rounds[index];
    if (!locate_game(round, game.pairing, &index)) {
        OPEN_GAP(round->games, round->count, round->capacity, index);
        round->games[index] = game;
        return true;
    }
    if (round->games[index].digest == game.digest) {
        tournament->repeat_count++;
        return true;
    }
    struct buffer names = {0};
    tournament_write_pairing(&names, tournament, game.pairing);
    error_format(error,
                 "seed %" PRIu64 " of %s was counted already, and that game went otherwise; "
                 "remove one of the two lines",
                 seed, buffer_text(&names));
    buffer_free(&names);
    return false;
}

bool tournament_add(struct tournament *tournament, const struct tournament_line *line,
                    struct error *error)
{
    struct pairing pairing;

    if (!tournament_check(tournament, line, error)) {
        return false;
    }
    if (tournament->entrant_count == 0) {
        tournament->is_pvp = line->is_pvp;
        tournament->conditions = line->conditions;
    }
    pairing.entrants[0] = enter(tournament, &line->seats[0]);
    pairing.entrants[1] = enter(tournament, &line->seats[tournament_line_seats(line) - 1]);
    add_seeds(tournament, line->seeds);

    /* Runs may label the same conditions differently. The label that sorts first is kept. */
    if (line->label[0] != '\0' &&
        (tournament->label[0] == '\0' || strcmp(line->label, tournament->label) < 0)) {
        text_copy(tournament->label, sizeof tournament->label, line->label);
    }
    if (line->is_game &&
        !add_game(tournament, line->seeds.first, summarize(line, pairing), error)) {
        return false;
    }
    for (int32_t seat = 0; seat < tournament_line_seats(line); seat++) {
        if (line->seats[seat].forfeit.cause != FORFEIT_NONE) {
            offer_sample(&tournament->entrants[pairing.entrants[seat]], line, seat);
        }
    }
    return true;
}
