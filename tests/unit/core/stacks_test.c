#include "core/state/stacks.h"
#include "support/harness.h"

enum {
    STACK_COUNT = 3,
    DEPTH = 100,
};

/* Pushed in turn, so that their pages interleave. */
static void fill(struct stacks *stacks, int32_t tops[STACK_COUNT])
{
    for (int slot = 0; slot < STACK_COUNT * DEPTH; slot++) {
        tops[slot % STACK_COUNT] = stacks_push(stacks, tops[slot % STACK_COUNT], slot);
    }
}

static void drain(struct stacks *stacks, int32_t tops[STACK_COUNT])
{
    for (int slot = STACK_COUNT * DEPTH - 1; slot >= 0; slot--) {
        int32_t *top = &tops[slot % STACK_COUNT];
        int32_t below = stacks_below(stacks, *top);
        REQUIRE(stacks->entries[*top] == slot, "%d is not on top", slot);
        *top = stacks_pop(stacks, *top);
        REQUIRE(*top == below && (*top == NONE) == (slot < STACK_COUNT), "below %d", slot);
    }
}

TEST(stacks_outgrow_their_reserve_and_use_their_pages_again)
{
    struct stacks stacks;
    int32_t tops[STACK_COUNT] = {NONE, NONE, NONE};
    stacks_init(&stacks, 1, 1);
    fill(&stacks, tops);
    int32_t span = stacks.span;
    drain(&stacks, tops);
    fill(&stacks, tops);
    ck_assert_int_eq(stacks.span, span);
    drain(&stacks, tops);
    stacks_free(&stacks);
}
