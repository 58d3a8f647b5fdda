#include "model/career.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/calendar.h"
#include "base/integer.h"
#include "base/lines.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/state/board.h"

enum {
    WIN_MEDAL = 1,
};

const char *const figure_names[FIGURE_COUNT] = {
    [FIGURE_GAMES] = "games",
    [FIGURE_WINS] = "wins",
    [FIGURE_WAVES] = "waves",
    [FIGURE_KILLS] = "kills",
    [FIGURE_GOLD] = "gold",
    [FIGURE_TICKS] = "ticks",
    [FIGURE_BEST_SCORE] = "best_score",
    [FIGURE_FURTHEST_WAVE] = "furthest_wave",
    [FIGURE_BEST_RANK] = "best_rank",
    [FIGURE_COMMANDERS] = "commanders",
    [FIGURE_LEVELS] = "levels",
    [FIGURE_PUZZLES] = "puzzles",
    [FIGURE_MEDALS] = "medals",
    [FIGURE_DAILIES] = "dailies",
    [FIGURE_LONGEST_STREAK] = "longest_streak",
};

void career_free(struct career *career)
{
    free(career->levels);
    free(career->commanders);
    free(career->days);
    free(career->earned);
    *career = (struct career){0};
}

static struct level_record *find_level(const struct career *career, const char *name)
{
    for (int32_t i = 0; i < career->level_count; i++) {
        if (strcmp(career->levels[i].name, name) == 0) {
            return &career->levels[i];
        }
    }
    return NULL;
}

static struct commander_record *find_commander(const struct career *career, const char *id)
{
    for (int32_t i = 0; i < career->commander_count; i++) {
        if (strcmp(career->commanders[i].id, id) == 0) {
            return &career->commanders[i];
        }
    }
    return NULL;
}

/* How many of the days are no later than `day`. */
static int32_t count_days_to(const struct career *career, int32_t day)
{
    int32_t count = career->day_count;
    while (count > 0 && career->days[count - 1].day > day) {
        count--;
    }
    return count;
}

static bool has_earned(const struct career *career, const char *id)
{
    for (int32_t i = 0; i < career->earned_count; i++) {
        if (strcmp(career->earned[i].id, id) == 0) {
            return true;
        }
    }
    return false;
}

const struct level_record *career_find_level(const struct career *career, const char *name)
{
    return find_level(career, name);
}

const struct day_record *career_find_day(const struct career *career, int32_t day)
{
    int32_t count = count_days_to(career, day);
    return count > 0 && career->days[count - 1].day == day ? &career->days[count - 1] : NULL;
}

/* For a date such as 20310704. One that is no date is next to none. */
static int32_t day_number(int32_t date)
{
    int32_t day;
    return calendar_from_digits((uint64_t)date, &day) ? day : -CALENDAR_LAST_DAY;
}

/* How many finished days in a row the list has from `index` on, in the direction of `step`. */
static int32_t count_run(const struct career *career, int32_t index, int32_t step)
{
    int32_t first = day_number(career->days[index].day);
    int32_t count = 0;
    while (index >= 0 && index < career->day_count && career->days[index].is_finished &&
           day_number(career->days[index].day) == first + step * count) {
        count++;
        index += step;
    }
    return count;
}

int32_t career_streak(const struct career *career, int32_t today)
{
    int32_t last = count_days_to(career, today) - 1;
    while (last >= 0 && !career->days[last].is_finished) {
        last--;
    }
    bool is_alive = last >= 0 && day_number(today) - day_number(career->days[last].day) <= 1;
    return is_alive ? count_run(career, last, -1) : 0;
}

static void raise_figure(struct career *career, enum figure figure, int64_t value)
{
    if (value > career->figures[figure]) {
        career->figures[figure] = value;
    }
}

void career_add_attempt(struct career *career, int32_t day, const char *game)
{
    if (career_find_day(career, day) != NULL) {
        return;
    }
    int32_t index = count_days_to(career, day);
    MEMORY_RESERVE(career->days, career->day_capacity, career->day_count + 1);
    struct day_record *record = &career->days[index];
    memmove(record + 1, record, (size_t)(career->day_count++ - index) * sizeof *record);
    *record = (struct day_record){.day = day};
    text_copy(record->game, sizeof record->game, game);
}

static void add_daily(struct career *career, const struct summary *game)
{
    career_add_attempt(career, game->day, game->game);
    int32_t index = count_days_to(career, game->day) - 1;
    struct day_record *record = &career->days[index];
    if (!record->is_finished && strcmp(record->game, game->game) == 0) {
        record->is_finished = true;
        record->result = *game;
        career->figures[FIGURE_DAILIES]++;
        raise_figure(career, FIGURE_LONGEST_STREAK,
                     count_run(career, index, -1) + count_run(career, index, 1) - 1);
    }
}

/* `rank` is NONE for the win of a level. */
static void add_commander(struct career *career, const char *id, int32_t rank)
{
    if (id[0] == '\0') {
        return;
    }
    struct commander_record *record = find_commander(career, id);
    if (record == NULL) {
        MEMORY_RESERVE(career->commanders, career->commander_capacity, career->commander_count + 1);
        record = &career->commanders[career->commander_count++];
        text_copy(record->id, sizeof record->id, id);
        record->best_rank = NONE;
    }
    career->figures[FIGURE_COMMANDERS] += record->best_rank == NONE && rank != NONE;
    record->best_rank = int_max(record->best_rank, rank);
}

static void add_level_win(struct career *career, const struct summary *game, bool is_shipped)
{
    struct level_record *record = find_level(career, game->level);
    if (record == NULL) {
        MEMORY_RESERVE(career->levels, career->level_capacity, career->level_count + 1);
        record = &career->levels[career->level_count++];
        *record = (struct level_record){.longest_route = NONE, .least_spent = NONE};
        text_copy(record->name, sizeof record->name, game->level);
        career->figures[game->puzzle ? FIGURE_PUZZLES : FIGURE_LEVELS] += is_shipped;
    }
    uint32_t medals = game->hinted ? WIN_MEDAL : game->medals | WIN_MEDAL;
    if (is_shipped) {
        career->figures[FIGURE_MEDALS] += __builtin_popcount(medals & ~record->medals);
        add_commander(career, game->commander, NONE);
    }
    record->medals |= medals;
    if (!game->hinted) {
        record->longest_route = int_max(record->longest_route, game->route_steps);
        if (record->least_spent == NONE || game->spent_gold < record->least_spent) {
            record->least_spent = game->spent_gold;
        }
    }
}

static void add_achievements(struct career *career, const char *ids)
{
    struct line rest = {.text = ids, .length = strlen(ids)};
    struct earned_id earned;
    while (line_take_word(&rest, earned.id, sizeof earned.id)) {
        if (!has_earned(career, earned.id)) {
            MEMORY_RESERVE(career->earned, career->earned_capacity, career->earned_count + 1);
            career->earned[career->earned_count++] = earned;
        }
    }
}

void career_add(struct career *career, const struct summary *game)
{
    bool is_won = strcmp(game->outcome, outcome_names[OUTCOME_WON]) == 0;
    bool is_level = game->level[0] != '\0';
    bool is_shipped = !text_has_prefix(game->level, SUMMARY_OWN_LEVEL);
    if (is_level && is_won) {
        add_level_win(career, game, is_shipped);
    }
    if (!is_shipped) {
        return;
    }
    /* An extended game's totals take in those of its win, which have been added already. */
    if (!game->extended) {
        career->figures[FIGURE_GAMES]++;
        career->figures[FIGURE_WAVES] += game->wave;
        career->figures[FIGURE_KILLS] += game->kills;
        career->figures[FIGURE_GOLD] += game->earned_gold;
        career->figures[FIGURE_TICKS] += game->ticks;
    }
    if (game->day > 0) {
        add_daily(career, game);
    }
    if (is_level || game->hinted) {
        return;
    }
    add_achievements(career, game->achievements);
    raise_figure(career, FIGURE_BEST_SCORE, game->score);
    raise_figure(career, FIGURE_FURTHEST_WAVE, game->wave);
    career->figures[FIGURE_WINS] += is_won;
    if (is_won && !game->daily) {
        add_commander(career, game->commander, game->rank);
        raise_figure(career, FIGURE_BEST_RANK, game->rank);
    }
}

int32_t career_best_rank(const struct career *career, const char *commander)
{
    const struct commander_record *record = find_commander(career, commander);
    return record != NULL ? record->best_rank : NONE;
}

bool career_has_achievement(const struct career *career, const struct achievement *achievement)
{
    return achievement->expectation != NULL
               ? has_earned(career, achievement->label.id)
               : career->figures[achievement->figure] >= achievement->goal;
}

bool career_opens_all(const struct career *career, const struct settings *settings)
{
    return career->is_unknown || settings->unlock_all;
}

bool career_opens_commander(const struct career *career, const struct content *content,
                            int32_t commander)
{
    return career->figures[FIGURE_WINS] >= commander ||
           find_commander(career, content->commanders[commander].label.id) != NULL;
}

int32_t career_open_rank(const struct career *career, const struct content *content,
                         int32_t commander)
{
    int32_t best = career_best_rank(career, content->commanders[commander].label.id);
    return best < content->counts[SECTION_RANKS] ? best + 1 : content->counts[SECTION_RANKS];
}

static void compare_levels(struct gains *gains, const struct level_record *before,
                           const struct level_record *after)
{
    gains->medals = after->medals;
    gains->new_medals = after->medals & ~(before != NULL ? before->medals : 0);
    if (before != NULL && before->least_spent != NONE) {
        gains->is_longest_route = after->longest_route > before->longest_route;
        gains->is_least_spent = after->least_spent < before->least_spent;
    }
}

static void compare_options(struct gains *gains, const struct career *before,
                            const struct career *after, const struct content *content)
{
    for (int32_t i = 0; i < content->counts[SECTION_COMMANDERS]; i++) {
        const char *name = content->commanders[i].label.name;
        int32_t rank = career_open_rank(after, content, i);
        if (gains->option_count < MAX_GAINED_OPTIONS && career_opens_commander(after, content, i) &&
            !career_opens_commander(before, content, i)) {
            text_format(gains->options[gains->option_count++], GAINED_OPTION_BYTES,
                        "The %s, a new commander", name);
        }
        if (gains->option_count < MAX_GAINED_OPTIONS &&
            rank > career_open_rank(before, content, i)) {
            text_format(gains->options[gains->option_count++], GAINED_OPTION_BYTES,
                        "Rank %" PRId32 " for the %s", rank, name);
        }
    }
}

void gains_compare(struct gains *gains, const struct career *before, const struct career *after,
                   const struct summary *game, const struct content *content,
                   const struct achievements *achievements)
{
    gains->is_known = true;
    const struct level_record *level = find_level(after, game->level);
    if (level != NULL) {
        compare_levels(gains, find_level(before, game->level), level);
    }
    if (after->figures[FIGURE_DAILIES] > before->figures[FIGURE_DAILIES]) {
        gains->streak = career_streak(after, game->day);
    }
    for (int32_t i = 0; i < achievements->count; i++) {
        const struct achievement *achievement = &achievements->items[i];
        if (gains->achievement_count < MAX_GAINED_ACHIEVEMENTS &&
            career_has_achievement(after, achievement) &&
            !career_has_achievement(before, achievement)) {
            gains->achievements[gains->achievement_count++] = achievement->label;
        }
    }
    compare_options(gains, before, after, content);
}
