/* Which keys reach a screen, by when they arrive. The clock is the test's own. */
#include "view/widgets/key_guard.h"

#include "support/harness.h"

enum {
    WAVE,
    SELL,
    MOVE,
};

static const struct binding bindings[] = {
    [WAVE] = {"wave", {'n'}, "call a wave", ACTS_ONCE},
    [SELL] = {"sell", {'x'}, "sell", ACTS_ONCE},
    [MOVE] = {"move", {'j'}, "move", REPEATS},
};
static const struct keymap keymap = {"toy", "A toy", bindings, COUNT_OF(bindings)};
static const struct button buttons[] = {{{0, 0, 1, 1}, WAVE}, {{1, 0, 1, 1}, MOVE}};
static const struct focus board = {.keymaps = {&keymap},
                                   .buttons = buttons,
                                   .button_count = COUNT_OF(buttons),
                                   .button_keymap = &keymap,
                                   .double_click_area = {2, 0, 5, 1}};

static struct key_guard guard;
static struct focus focus;
static int64_t now_ms;
static struct buffer passed;

static void begin(void)
{
    key_guard_free(&guard);
    guard = (struct key_guard){0};
    focus = board;
    now_ms = 1;
    buffer_truncate(&passed, 0);
}

static void take_all(void)
{
    for (struct key key; key_guard_take(&guard, &focus, NULL, now_ms, &key);) {
        buffer_append_byte(&passed, key.code == INPUT_CLICK ? '*' : (uint8_t)key.code);
    }
}

/* Wakes only when the guard asks, as the event loop does. */
static void wait_ms(int duration_ms)
{
    int64_t end_ms = now_ms + duration_ms;
    while (key_guard_deadline_ms(&guard) < end_ms) {
        now_ms = key_guard_deadline_ms(&guard);
        take_all();
    }
    now_ms = end_ms;
}

/* They come in one read. A digit is a click in that column. */
static void arrive(const char *keys)
{
    for (; *keys != '\0'; keys++) {
        struct key key = *keys >= '0' && *keys <= '9' ? (struct key){INPUT_CLICK, {*keys - '0', 0}}
                                                      : (struct key){.code = (uint32_t)*keys};
        key_guard_add(&guard, (struct keystroke){.key = key, .arrived_ms = now_ms});
    }
    take_all();
}

/* Holds a key for two seconds, over a link that delivers what it has at intervals. */
static void hold(char key, int pause_ms, int repeat_ms, int link_ms)
{
    struct buffer in_flight = {0};
    for (int ms = 0; ms < 2000 + link_ms; ms++) {
        if (ms == 0 || (ms >= pause_ms && ms < 2000 && (ms - pause_ms) % repeat_ms == 0)) {
            buffer_append_byte(&in_flight, (uint8_t)key);
        }
        if (ms % link_ms == 0) {
            arrive(buffer_text(&in_flight));
            buffer_truncate(&in_flight, 0);
        }
        wait_ms(1);
    }
    buffer_free(&in_flight);
}

static void expect(const char *keys)
{
    wait_ms(5000);
    ck_assert_str_eq(buffer_text(&passed), keys);
}

static const struct {
    int repeat_ms;
    int link_ms;
    size_t most_presses;
} keyboards[] = {
    {16, 1, 1},  {25, 1, 1},   {40, 1, 1},   {83, 1, 1},   {83, 30, 1},  {33, 10, 1},
    {40, 60, 1}, {25, 100, 1}, {40, 150, 1}, {33, 250, 3}, {33, 500, 4},
};

TEST_EACH(a_held_key_acts_once_unless_the_link_stalls, COUNT_OF(keyboards))
{
    for (int pause_ms = 30; pause_ms <= 750; pause_ms += 10) {
        begin();
        hold('n', pause_ms, keyboards[row].repeat_ms, keyboards[row].link_ms);
        ck_assert_contains(guard.notice, "n is held down");
        wait_ms(5000);
        REQUIRE(passed.length >= 1 && passed.length <= keyboards[row].most_presses,
                "%zu presses after a pause of %d ms", passed.length, pause_ms);
    }
}

TEST(a_key_that_repeats_is_never_dropped_or_delayed)
{
    begin();
    for (size_t count = 1; count < 40; count++) {
        arrive("j");
        ck_assert_uint_eq(passed.length, count);
        wait_ms(count == 1 ? 500 : 30);
    }
}

static const int taps_ms[] = {5, 110, 150, 250, 500, 660, 2000};

TEST_EACH(every_tap_counts, COUNT_OF(taps_ms))
{
    begin();
    for (int i = 0; i < 6; i++) {
        arrive("n");
        wait_ms(taps_ms[row]);
    }
    expect("nnnnnn");
}

TEST(a_press_counts_soon_after_the_key_is_let_go)
{
    begin();
    hold('n', 500, 33, 1);
    wait_ms(200);
    arrive("n");
    expect("nn");
}

TEST(keys_typed_ahead_pass_in_order_and_at_once)
{
    begin();
    arrive("xjxjnnnnnnnnxn");
    ck_assert_str_eq(buffer_text(&passed), "xjxjnnnnnnnnxn");
    wait_ms(300);
    arrive("nnnnnj");
    ck_assert_str_eq(buffer_text(&passed), "xjxjnnnnnnnnxnnnnnnj");
}

TEST(taps_that_a_link_bunches_all_count)
{
    begin();
    arrive("n");
    wait_ms(450);
    arrive("nnn");
    expect("nnnn");
}

TEST(the_mouse_does_not_hide_that_a_key_is_held)
{
    begin();
    arrive("n");
    wait_ms(500);
    for (int i = 0; i < 3; i++) {
        arrive("n1");
        wait_ms(30);
    }
    expect("n***");
}

TEST(a_held_key_reaches_nothing_that_opens_under_it)
{
    static const enum focus_field fields[] = {FOCUS_TEXT, FOCUS_ANY_KEY};
    for (int i = 0; i < COUNT_OF(fields); i++) {
        const char *key = fields[i] == FOCUS_TEXT ? "x" : "j";
        begin();
        arrive(key);
        focus = (struct focus){.field = fields[i]};
        wait_ms(500);
        hold(key[0], 33, 33, 1);
        expect(key);
    }
}

TEST(a_change_stops_only_the_keys_that_it_concerns_and_only_for_a_moment)
{
    begin();
    key_guard_note_change(&guard, (struct focus_change){"It came.", &keymap, WAVE}, now_ms);
    wait_ms(300);
    arrive("0xnj");
    ck_assert_str_eq(guard.notice, "It came. n was ignored.");
    wait_ms(500);
    arrive("n");
    expect("xjn");

    begin();
    key_guard_note_change(&guard, (struct focus_change){.what = "It shut."}, now_ms);
    key_guard_note_change(&guard, (struct focus_change){"It came.", &keymap, WAVE}, now_ms);
    arrive("xj3");
    expect("j");
}

TEST(a_key_that_a_change_stopped_does_not_act_by_being_held)
{
    begin();
    key_guard_note_change(&guard, (struct focus_change){"It came.", &keymap, WAVE}, now_ms);
    wait_ms(400);
    hold('n', 500, 33, 1);
    expect("");
}

static const struct {
    const char *first;
    int gap_ms;
    const char *second;
    const char *passed;
} clicks[] = {
    {"0", 150, "0", "*"},  {"0", 500, "0", "**"}, {"1", 150, "1", "**"},
    {"3", 150, "3", "**"}, {"9", 150, "9", "*"},  {"8", 150, "9", "**"},
};

TEST_EACH(a_double_click_is_one_click_unless_two_are_expected, COUNT_OF(clicks))
{
    begin();
    arrive(clicks[row].first);
    wait_ms(clicks[row].gap_ms);
    arrive(clicks[row].second);
    expect(clicks[row].passed);
}

TEST(a_double_click_does_not_run_on_into_the_next_window)
{
    begin();
    arrive("3");
    focus.double_click_area.width++;
    wait_ms(150);
    arrive("3");
    expect("*");
}

TEST(a_notice_outlasts_the_next_key_and_then_goes)
{
    begin();
    arrive("Nj");
    wait_ms(500);
    ck_assert_str_eq(guard.notice, "N does nothing here, but n does. Check Caps Lock.");
    guard.needs_drawing = false;
    wait_ms(600);
    ck_assert_str_eq(guard.notice, "");
    ck_assert(guard.needs_drawing);
    ck_assert_int_eq(key_guard_deadline_ms(&guard), INT64_MAX);
}

TEST_EACH(hovers_and_releases_reach_only_a_screen_that_tracks_the_pointer, 2)
{
    static const uint32_t codes[] = {INPUT_HOVER, INPUT_HOVER,   INPUT_HOVER,
                                     INPUT_CLICK, INPUT_RELEASE, INPUT_HOVER};
    begin();
    focus.tracks_pointer = row == 1;
    for (int i = 0; i < COUNT_OF(codes); i++) {
        key_guard_add(&guard, (struct keystroke){.key = {codes[i], {i, 0}}, .arrived_ms = now_ms});
    }
    for (struct key key; key_guard_take(&guard, &focus, NULL, now_ms, &key);) {
        buffer_append_byte(&passed, (uint8_t)('0' + key.at.x));
    }
    ck_assert_str_eq(buffer_text(&passed), row == 1 ? "2345" : "3");
    ck_assert_str_eq(guard.notice, "");
}
