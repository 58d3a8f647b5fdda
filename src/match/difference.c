#include "match/difference.h"

#include <inttypes.h>
#include <string.h>

#include "base/integer.h"
#include "core/fingerprint.h"
#include "expect/state_node.h"
#include "match/playback.h"

enum {
    MAX_ROW_DIFFERENCES = 3, /* a wall changes hundreds of distances, and three tell as much */
};

static void compare(struct differences *differences, const struct state_node *a,
                    const struct state_node *b);

void differences_free(struct differences *differences)
{
    buffer_free(&differences->lines);
    buffer_free(&differences->path);
}

static void add(struct differences *differences, const char *a, const char *b)
{
    if (differences->count == differences->limit) {
        differences->has_more = true;
        return;
    }
    differences->count++;
    buffer_printf(&differences->lines, "%s: %s -> %s\n", buffer_text(&differences->path), a, b);
}

static void compare_as_text(struct differences *differences, const struct state_node *a,
                            const struct state_node *b)
{
    struct buffer words[2] = {{0}, {0}};
    state_node_describe(a, &words[0]);
    state_node_describe(b, &words[1]);
    if (strcmp(buffer_text(&words[0]), buffer_text(&words[1])) != 0) {
        add(differences, buffer_text(&words[0]), buffer_text(&words[1]));
    }
    buffer_free(&words[0]);
    buffer_free(&words[1]);
}

static void compare_member(struct differences *differences, const char *key,
                           const struct state_node *a, const struct state_node *b)
{
    struct state_node members[2] = {{0}, {0}};
    if (state_node_member(a, key, &members[0]) && state_node_member(b, key, &members[1])) {
        size_t mark = differences->path.length;
        buffer_printf(&differences->path, "%s%s", mark > 0 ? "." : "", key);
        compare(differences, &members[0], &members[1]);
        buffer_truncate(&differences->path, mark);
    }
    state_node_free(&members[0]);
    state_node_free(&members[1]);
}

static void compare_lists(struct differences *differences, const struct state_node *a,
                          const struct state_node *b)
{
    if (a->count != b->count) {
        compare_as_text(differences, a, b);
    }
    size_t mark = differences->path.length;
    for (int32_t i = 0; i < int_min(a->count, b->count) && !differences->has_more; i++) {
        struct state_node items[2] = {state_node_item(a, i), state_node_item(b, i)};
        buffer_printf(&differences->path, "[%" PRId32 "]", i);
        compare(differences, &items[0], &items[1]);
        buffer_truncate(&differences->path, mark);
        state_node_free(&items[0]);
        state_node_free(&items[1]);
    }
}

static bool is_cell(const struct state_node *node)
{
    return node->count == 2 && node->value != NULL && node->value->first->kind == JSON_NUMBER;
}

static void compare(struct differences *differences, const struct state_node *a,
                    const struct state_node *b)
{
    if (a->kind == JSON_OBJECT && b->kind == JSON_OBJECT) {
        JSON_FOR_EACH (member, a->value) {
            compare_member(differences, member->key, a, b);
        }
    } else if (a->kind == JSON_ARRAY && b->kind == JSON_ARRAY && !is_cell(a)) {
        compare_lists(differences, a, b);
    } else {
        compare_as_text(differences, a, b);
    }
}

void differences_in_field(struct differences *differences, const char *name, const struct board *a,
                          const struct board *b)
{
    struct state_node states[2] = {state_node_of_state(a, NULL), state_node_of_state(b, NULL)};
    compare_member(differences, name, &states[0], &states[1]);
}

/* In every field but `pools`, which describes memory and not the game. */
static void differences_in_state(struct differences *differences, const struct board *a,
                                 const struct board *b)
{
    int32_t limit = differences->limit;
    struct state_keys keys;
    state_keys_list(&keys, board_fields, 0);
    for (int32_t i = 0; i < keys.count && !differences->has_more; i++) {
        const char *name = keys.fields[i].key;
        if (strcmp(name, "distance") == 0) {
            differences->limit = int_min(limit, differences->count + MAX_ROW_DIFFERENCES);
        }
        if (strcmp(name, "pools") != 0) {
            differences_in_field(differences, name, a, b);
        }
        differences->limit = limit;
    }
}

static int32_t first_unequal_seat(const struct match *a, const struct match *b)
{
    for (int32_t seat = 0; seat < a->board_count; seat++) {
        if (board_fingerprint(a->boards[seat]) != board_fingerprint(b->boards[seat])) {
            return seat;
        }
    }
    return NONE;
}

struct divergence differences_find_divergence(struct differences *differences,
                                              const struct replay *a, const struct replay *b,
                                              int32_t last_tick)
{
    struct playback sides[2] = {playback_start(a), playback_start(b)};
    struct divergence divergence = {.tick = NONE, .seat = NONE};
    for (int32_t tick = 0; tick <= last_tick && divergence.tick == NONE; tick++) {
        struct error mismatch;
        bool holds = playback_run(&sides[1], tick, &mismatch);
        holds = playback_run(&sides[0], tick, &mismatch) && holds;
        divergence.seat = first_unequal_seat(sides[0].match, sides[1].match);
        if (divergence.seat != NONE) {
            divergence.tick = tick;
            differences_in_state(differences, sides[0].match->boards[divergence.seat],
                                 sides[1].match->boards[divergence.seat]);
        } else if (!holds && divergence.mismatch.text[0] == '\0') {
            divergence.mismatch = mismatch;
        }
    }
    playback_free(&sides[0]);
    playback_free(&sides[1]);
    return divergence;
}
