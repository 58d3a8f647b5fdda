#include "term/decoder.h"

#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/random.h"
#include "model/settings.h"
#include "support/harness.h"

enum {
    MUCH_LATER_MS = 60000,
};

static struct decoder *open_decoder(void)
{
    struct error error;
    struct decoder *decoder = decoder_open(&(struct key_sequences){0}, true, &error);
    ck_assert_msg(decoder != NULL, "%s", error.text);
    return decoder;
}

static void expect_keys(struct decoder *decoder, int64_t now_ms, const char *expected)
{
    struct buffer names = {0};
    struct keystroke stroke;
    while (decoder_take(decoder, &stroke, now_ms)) {
        char name[KEY_NAME_BYTES];
        key_to_text(stroke.key.code, name, sizeof name);
        buffer_printf(&names, "%s%s%s", names.length > 0 ? " " : "", stroke.is_pasted ? "+" : "",
                      name);
        if (stroke.key.at.x > 0) {
            buffer_printf(&names, "@%d,%d", stroke.key.at.x, stroke.key.at.y);
        }
    }
    ck_assert_str_eq(buffer_text(&names), expected);
    buffer_free(&names);
}

/* A plus marks what was pasted. */
static const struct {
    const char *bytes;
    const char *keys;
    int answers;
} cases[] = {
    {"aZ ?-\r\n\t\177\b", "a Z Space ? - Enter Enter Tab Backspace Backspace", 0},
    {"\003\032\022", "Ctrl-c Ctrl-z Ctrl-r", 0},
    {"\033[A\033OB\033[1;2C\033[1;5D\033[Z", "Up Down Shift-Right Ctrl-Left Shift-Tab", 0},
    {"\033[H\033OH\033[1~\033[7~\033[4~\033[F", "Home Home Home Home End End", 0},
    {"\033[3~\033[5~\033[6~\033OP\033[24~", "Del PgUp PgDn F1 F12", 0},
    {"\033[[A\033[[Ex", "F1 F5 x", 0},
    {"\033q\033\033\033[A\033", "Esc q Esc Esc Up Esc", 0},
    {"\033Pq\033]x", "Esc P q Esc ] x", 0},
    {"\033O", "Esc O", 0},
    {"a\033[0nb\033\033[0n\033[0n", "a b Esc", 3},
    {"\033[<0;5;6M\033[<32;7;6M\033[<0;7;6m\033[<2;300;9M",
     "Click@4,5 Drag@6,5 Release@6,5 RightClick@299,8", 0},
    {"\033[<35;300;2M\033[<51;2;1M\033[MC$%", "Hover@299,1 Hover@1,0 Hover@3,4", 0},
    {"\033[<64;2;1M\033[<65;2;1M\033[M $%", "WheelUp@1,0 WheelDown@1,0 Click@3,4", 0},
    {"\xC3\xA9\xE5\x9F\x8E\xFFx", "\xC3\xA9 \xE5\x9F\x8E x", 0},
    {"\033[?1;2c\033[7$\033[99;99Xn", "n", 0},
    {"\033[(C\033[1(C\033[(5C\033[<1C\033[?A\033O(Cx", "x", 0},
    {"\033[u\033[;u\033[~\033[27;5;~\033[99999999999999999999~\033[<0;;Mx", "x", 0},
    {"\033[27~\033[27;5~\033[027;2~\033[27;5;97~x", "x", 0},
    {"\033[1;", "", 0},
    {"\033[a\033[b\033[c\033[d\033\t", "Shift-Up Shift-Down Shift-Right Shift-Left Esc Tab", 0},
    {"a\033[200~n \xC3\xA9\033[201~b", "a +n +Space +\xC3\xA9 b", 0},
    {"\033[200~\r\na\r\n\tb\n\033[201~\r", "+a +Space +b Enter", 0},
    {"\033[200~\003\177\033[A\033[<0;5;6M\033q\033[0n\033\033[201~x", "+q x", 1},
    {"\033[200~\033[M\033[201~\033[200~\033[201~x", "x", 0},
};

TEST_EACH(keys_are_the_same_however_their_bytes_are_split, COUNT_OF(cases))
{
    struct decoder *decoder = open_decoder();
    const char *bytes = cases[row].bytes;
    size_t length = strlen(bytes);
    for (size_t cut = 0; cut <= length; cut++) {
        int answers = decoder_feed(decoder, bytes, cut, 0);
        answers += decoder_feed(decoder, bytes + cut, length - cut, 0);
        ck_assert_int_eq(answers, cases[row].answers);
        expect_keys(decoder, MUCH_LATER_MS, cases[row].keys);
    }
    decoder_close(decoder);
}

/* .ci/memcheck runs this too, to see what libtickit reads of each. */
TEST(no_sequence_swallows_the_next_key)
{
    static const char *const starts[] = {"\033[", "\033O", "\033[<"};
    static const char *const tails[] = {"", ";", ";0", ";5", ";5;", ";99999", ";5;97", ";0;0"};
    struct decoder *decoder = open_decoder();
    for (int shape = 0; shape < COUNT_OF(starts) * COUNT_OF(tails); shape++) {
        for (int number = 0; number < 70; number++) {
            for (int last = '@'; last <= '~'; last++) {
                char bytes[32];
                int length =
                    snprintf(bytes, sizeof bytes, "%s%.0d%s%c", starts[shape % COUNT_OF(starts)],
                             number, tails[shape / COUNT_OF(starts)], last);
                decoder_feed(decoder, bytes, (size_t)length, 0);
                struct keystroke stroke;
                while (decoder_take(decoder, &stroke, MUCH_LATER_MS)) {
                }
                decoder_feed(decoder, "x", 1, 0);
                REQUIRE(decoder_take(decoder, &stroke, 0) && stroke.key.code == 'x', "after %s",
                        bytes + 1);
            }
        }
    }
    decoder_close(decoder);
}

TEST(escape_waits_a_moment_and_a_torn_answer_far_longer)
{
    struct decoder *decoder = open_decoder();
    ck_assert_int_eq(decoder_deadline_ms(decoder), INT64_MAX);
    decoder_feed(decoder, "\033", 1, 0);
    expect_keys(decoder, 10, "");
    expect_keys(decoder, 100, "Esc");

    /* Read as keys, its last letter would call a wave. */
    decoder_feed(decoder, "\033[0", 3, 100);
    expect_keys(decoder, 600, "");
    ck_assert_int_eq(decoder_feed(decoder, "n", 1, 600), 1);
    expect_keys(decoder, MUCH_LATER_MS, "");
    decoder_close(decoder);
}

static void feed(struct decoder *decoder, const char *bytes, int64_t now_ms)
{
    decoder_feed(decoder, bytes, strlen(bytes), now_ms);
}

static const int stalls_ms[] = {60, 1500, MUCH_LATER_MS};

TEST_EACH(no_stall_turns_pasted_text_into_keys, COUNT_OF(stalls_ms))
{
    static const char bytes[] = "\033[200~next\033[201~";
    struct decoder *decoder = open_decoder();
    int64_t now_ms = 0;
    for (size_t cut = 1; cut < strlen(bytes) - (row == 2 ? strlen("[201~") : 0); cut++) {
        now_ms += MUCH_LATER_MS;
        decoder_feed(decoder, bytes, cut, now_ms);
        for (int part = 0; part < 2; part++) {
            now_ms += stalls_ms[row];
            struct keystroke stroke;
            while (decoder_take(decoder, &stroke, now_ms)) {
                REQUIRE(stroke.is_pasted || stroke.key.code == INPUT_ESCAPE ||
                            stroke.key.code == '[',
                        "cut at %zu: %c", cut, (char)stroke.key.code);
            }
            feed(decoder, part == 0 ? bytes + cut : "x", now_ms);
        }
        expect_keys(decoder, now_ms, "x");
    }
    decoder_close(decoder);
}

TEST(a_paste_or_an_answer_may_be_torn_after_its_escape)
{
    struct decoder *decoder = open_decoder();
    feed(decoder, "\033", 0);
    expect_keys(decoder, 100, "Esc");
    feed(decoder, "[200~n", 300);
    feed(decoder, "\033[201~\033", 400);
    expect_keys(decoder, 500, "+n Esc");
    ck_assert_int_eq(decoder_feed(decoder, "[0n\033", 4, 600), 1);
    expect_keys(decoder, 700, "Esc");
    feed(decoder, "[2[", 800);
    expect_keys(decoder, 800, "[ 2 [");
    decoder_close(decoder);
}

TEST(an_end_mark_in_the_pasted_text_does_not_end_it)
{
    struct decoder *decoder = open_decoder();
    feed(decoder, "\033[200~a\033[201~n\033[201~x", 0);
    expect_keys(decoder, 0, "+a +n x");
    decoder_close(decoder);
}

TEST(a_paste_with_no_end_stops_though_keys_and_answers_keep_coming)
{
    struct decoder *decoder = open_decoder();
    feed(decoder, "\033[200~n", 0);
    for (int now_ms = 50; now_ms < 2000; now_ms += 50) {
        feed(decoder, now_ms % 500 == 0 ? "q" : "\033[0n", now_ms);
    }
    feed(decoder, "q", 2000);
    expect_keys(decoder, 2000, "+n +q +q +q q");
    decoder_close(decoder);
}

TEST(many_keys_at_once_lose_none)
{
    struct decoder *decoder = open_decoder();
    char bytes[5000];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (char)('a' + i % 26);
    }
    decoder_feed(decoder, bytes, sizeof bytes, 0);
    struct keystroke stroke;
    for (size_t i = 0; i < sizeof bytes; i++) {
        REQUIRE(decoder_take(decoder, &stroke, 0) && stroke.key.code == (uint32_t)bytes[i],
                "key %zu", i);
    }
    expect_keys(decoder, 0, "");
    decoder_close(decoder);
}

TEST(keys_work_again_after_any_noise)
{
    static const char likely[] = "\033\033\033[[[OM<;;?$~0159ACRuyn(\x9B\x90\xC3\xFF";
    struct decoder *decoder = open_decoder();
    struct random random = random_stream(2, 0);
    for (int round = 0; round < 3000; round++) {
        for (int i = random_below(&random, 100); i > 0; i--) {
            char byte = likely[random_below(&random, sizeof likely)];
            byte = random_chance(&random, 10) ? (char)random_next(&random) : byte;
            decoder_feed(decoder, &byte, 1, 0);
        }
        struct keystroke stroke;
        while (decoder_take(decoder, &stroke, MUCH_LATER_MS)) {
        }
        decoder_feed(decoder, "x\033[A", 4, 0);
        expect_keys(decoder, 0, "x Up");
    }
    decoder_close(decoder);
}
