/*
 * Each choice is dealt from a deck of its own, a card a day, and the deck is shuffled (by Fisher
 * and Yates) whenever it runs out. So every commander comes once in six days, where independent
 * draws would give the same one three days running. A card that does not suit the day's earlier
 * choices yields to the next that does.
 */
#include "core/daily.h"

#include "base/calendar.h"
#include "base/random.h"
#include "base/text.h"
#include "core/ruleset.h"

enum {
    MAX_CARDS = 64,
};

_Static_assert(MAX_COMMANDERS <= (int)MAX_CARDS && MAX_ISLANDS <= (int)MAX_CARDS &&
                   MAX_TWISTS <= (int)MAX_CARDS,
               "a deck holds a whole section");

/* Each deck is shuffled by a stream of its own. Past days rely on these numbers. */
enum deck_stream {
    DECK_MODES = 1,
    DECK_COMMANDERS = 2,
    DECK_ISLANDS = 3,
    DECK_TWISTS = 4, /* plus the side */
};

struct deck {
    int32_t count;
    int32_t cards[MAX_CARDS];
};

static void shuffle(struct deck *deck, int32_t stream, int32_t day)
{
    struct random random = random_stream((uint64_t)(day / deck->count), (uint64_t)stream);
    for (int32_t last = deck->count - 1; last > 0; last--) {
        int32_t drawn = random_below(&random, last + 1);
        int32_t card = deck->cards[drawn];
        deck->cards[drawn] = deck->cards[last];
        deck->cards[last] = card;
    }
}

/* The day's card, or the one that many after it; NONE from an empty deck. */
static int32_t deal(struct deck deck, int32_t stream, int32_t day, int32_t passed_over)
{
    if (deck.count == 0) {
        return NONE;
    }
    shuffle(&deck, stream, day);
    return deck.cards[(day + passed_over) % deck.count];
}

static void name_choice(char id[ID_BYTES], const struct content *content, enum section section,
                        int32_t index)
{
    text_copy(id, ID_BYTES, index != NONE ? content_label(content, section, index)->id : "");
}

static enum mode deal_mode(int32_t day)
{
    static const struct deck modes = {3, {MODE_MAZE, MODE_MAZE, MODE_TILES}};
    return (enum mode)deal(modes, DECK_MODES, day, 0);
}

static int32_t deal_commander(const struct content *content, int32_t day)
{
    struct deck deck = {0};
    for (; deck.count < content->counts[SECTION_COMMANDERS]; deck.count++) {
        deck.cards[deck.count] = deck.count;
    }
    return deal(deck, DECK_COMMANDERS, day, 0);
}

static int32_t deal_island(const struct content *content, int32_t day)
{
    struct deck deck = {0};
    for (int32_t i = 0; i < content->counts[SECTION_ISLANDS]; i++) {
        if (content->islands[i].weight > 0) {
            deck.cards[deck.count++] = i;
        }
    }
    return deal(deck, DECK_ISLANDS, day, 0);
}

static bool is_listed(int32_t item, const int32_t items[], int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        if (items[i] == item) {
            return true;
        }
    }
    return false;
}

static bool rules_out(const struct twist *twist, int32_t other)
{
    return is_listed(other, twist->not_with, twist->not_with_count);
}

static bool suits(const struct content *content, int32_t index, const struct ruleset *ruleset)
{
    const struct twist *twist = &content->twists[index];
    for (int32_t i = 0; i < ruleset->twist_count; i++) {
        int32_t other = ruleset->twists[i];
        if (rules_out(twist, other) || rules_out(&content->twists[other], index)) {
            return false;
        }
    }
    return (twist->modes >> ruleset->content_mode & 1) != 0 &&
           !is_listed(ruleset->commander, twist->not_for, twist->not_for_count);
}

/* Adds none if none of that side suits the setup. */
static void add_twist(struct setup *setup, const struct content *content, enum twist_side side,
                      int32_t day)
{
    struct ruleset ruleset = ruleset_resolve(setup, content);
    struct deck deck = {0};
    for (int32_t i = 0; i < content->counts[SECTION_TWISTS]; i++) {
        if (content->twists[i].side == side) {
            deck.cards[deck.count++] = i;
        }
    }
    /* Passing over half the deck first keeps the stand-in from coming again the next day. */
    for (int32_t tries = 0; tries <= deck.count && deck.count > 0; tries++) {
        int32_t passed_over = tries > 0 ? deck.count / 2 + tries : 0;
        int32_t twist = deal(deck, DECK_TWISTS + (int32_t)side, day, passed_over);
        if (suits(content, twist, &ruleset)) {
            name_choice(setup->twists[setup->twist_count++], content, SECTION_TWISTS, twist);
            return;
        }
    }
}

struct setup daily_setup(int32_t day, int32_t revision, const struct content *content)
{
    struct setup setup = setup_default();
    setup.revision = revision;
    setup.seed = calendar_digits(day);
    if (!revision_has(revision, REVISION_DAILY)) {
        return setup;
    }
    setup.mode = deal_mode(day);
    name_choice(setup.commander, content, SECTION_COMMANDERS, deal_commander(content, day));
    if (map_use_in(setup.mode) != MAP_FOR_ROADS) {
        name_choice(setup.island, content, SECTION_ISLANDS, deal_island(content, day));
    }
    for (enum twist_side side = 0; side < TWIST_SIDE_COUNT; side++) {
        add_twist(&setup, content, side, day);
    }
    return setup;
}
