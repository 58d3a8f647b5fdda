/* Sound in the real program, whose OpenAL writes a wave file in place of playing. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/integer.h"
#include "support/harness.h"
#include "support/host_process.h"
#include "support/replays.h"
#include "support/scratch.h"
#include "terminal/visitor.h"

#define SETTINGS "config/redoubt/settings.json"
#define BOTH_ON "{\"sound\": \"loud\", \"music\": \"loud\"}"
#define WAVE_FILE "out.wav"

enum {
    AUDIBLE = 500,
};

struct peaks {
    int left;
    int right;
};

static void enter_with(const char *settings)
{
    scratch_enter();
    scratch_write(SETTINGS, settings);
    scratch_write("alsoft.conf", "[general]\nchannels = stereo\nsample-type = int16\n"
                                 "[wave]\nfile = " WAVE_FILE "\n[alsa]\ndevice = absent\n");
    setenv("ALSOFT_CONF", "alsoft.conf", 1);
    setenv("ALSOFT_DRIVERS", "wave", 1);
}

static void need_sound(void)
{
    if (!WITH_SOUND) {
        SKIP_WITHOUT("OpenAL");
    }
}

static int magnitude_of(const uint8_t little_endian[2])
{
    return abs((int16_t)(little_endian[0] | little_endian[1] << 8));
}

/* Of all that has been played so far. */
static struct peaks heard(void)
{
    enum {
        HEADER_BYTES = 68
    };
    struct peaks peaks = {0};
    FILE *file = fopen(WAVE_FILE, "rb");
    if (file != NULL) {
        fseek(file, HEADER_BYTES, SEEK_SET);
        for (uint8_t frame[4]; fread(frame, sizeof frame, 1, file) == 1;) {
            peaks.left = int_max(peaks.left, magnitude_of(frame));
            peaks.right = int_max(peaks.right, magnitude_of(frame + 2));
        }
        fclose(file);
    }
    return peaks;
}

static bool was_opened(void)
{
    return file_describe(WAVE_FILE).kind != FILE_MISSING;
}

static void await_device(struct pty *pty)
{
    PTY_AWAIT(pty, file_describe(WAVE_FILE).size_bytes > 0);
}

static void quit(struct pty *pty)
{
    pty_type(pty, CONTROL_C);
    visitor_expect_exit(pty, 0);
}

TEST(switching_it_on_plays_a_sample_and_is_saved)
{
    need_sound();
    enter_with("{}");
    struct pty *pty = PTY("options");
    visitor_choose(pty, "Sound");
    pty_type(pty, DOWN LEFT);
    PTY_AWAIT(pty, heard().left > AUDIBLE);
    quit(pty);
    ck_assert_contains(scratch_read(SETTINGS), "\"sound\": \"quiet\"");
    ck_assert_contains(scratch_read(SETTINGS), "\"music\": \"loud\"");
}

TEST(a_refusal_is_heard)
{
    need_sound();
    enter_with("{\"sound\": \"loud\"}");
    struct pty *pty = PTY("play", "--seed", "1");
    await_device(pty);
    ck_assert_int_lt(heard().left, AUDIBLE);
    pty_type(pty, "u");
    PTY_AWAIT(pty, heard().left > AUDIBLE);
    quit(pty);
}

TEST(a_replay_is_heard_from_the_right_side_but_not_what_a_seek_skips)
{
    need_sound();
    enter_with("{\"sound\": \"loud\"}");
    scratch_write("game.replay",
                  sample_quoted("{'redoubt':2,'mode':'sandbox','seed':1,'start':{'gold':700},"
                                "'map':{'rows':['........','S......B']}}\n"
                                "{'tick':12,'do':'build','what':'arrow','at':[0,0]}\n"
                                "{'tick':24,'do':'build','what':'arrow','at':[7,0]}\n"
                                "{'tick':99,'end':'quit'}\n"));
    struct pty *pty = PTY("watch", "game.replay", "--tick", "1");
    await_device(pty);
    pty_type(pty, "g20" ENTER);
    pty_await(pty, "tick 20");
    pty_type(pty, "p");
    PTY_AWAIT(pty, heard().right > 10 * AUDIBLE);
    quit(pty);
    ck_assert_int_gt(heard().right, 2 * heard().left);
}

TEST_EACH(a_match_has_cues_and_music, 2)
{
    need_sound();
    enter_with(row == 0 ? "{\"sound\": \"loud\"}" : "{\"music\": \"loud\"}");
    struct host_process host = host_process_start("--bots 1 --bot idle --speed 10", 0);
    char address[ADDRESS_TEXT_BYTES];
    address_to_text(&host.address, address);
    struct pty *pty = PTY("join", address);
    pty_await(pty, "you, leader");
    pty_type(pty, ENTER);
    PTY_AWAIT(pty, heard().left > AUDIBLE);
    pty_free(pty);
    host_process_stop(&host);
}

TEST(by_default_no_device_is_opened)
{
    enter_with("{}");
    struct pty *pty = PTY("menu");
    visitor_start_game(pty);
    quit(pty);
    ck_assert(!was_opened());
}

static const struct {
    struct pty_setup setup;
    const char *reason;
} remote[] = {
    {{.arguments = {"menu"}, .environment = {"SSH_CONNECTION=::1 5 ::1 22"}}, "no sound over SSH"},
    {{.arguments = {"menu"}, .environment = {"SSH_TTY=/dev/pts/9"}}, "no sound over SSH"},
    {{.arguments = {"kiosk", "--root", "root", "--player", "ada"}}, "A kiosk has no sound"},
#if !WITH_SOUND
    {{.arguments = {"menu"}}, "without OpenAL"},
#endif
};

TEST_EACH(where_it_could_not_be_heard_it_is_never_tried_and_the_options_say_why, COUNT_OF(remote))
{
    enter_with(BOTH_ON);
    scratch_write("root/players/ada/settings.json", BOTH_ON);
    struct pty *pty = pty_start(&remote[row].setup);
    pty_await(pty, MENU_SIGN);
    visitor_choose(pty, "Options");
    pty_await(pty, "> Palette");
    visitor_select(pty, "Sound");
    pty_await(pty, remote[row].reason);
    pty_await(pty, "not available");
    pty_type(pty, "q");
    visitor_start_game(pty);
    quit(pty);
    ck_assert(!was_opened());
}

TEST(a_missing_device_prints_nothing_and_the_options_say_so)
{
    need_sound();
    enter_with(BOTH_ON);
    struct pty *pty = pty_start(
        &(struct pty_setup){.arguments = {"menu"}, .environment = {"ALSOFT_DRIVERS=alsa"}});
    pty_await(pty, MENU_SIGN);
    visitor_choose(pty, "Options");
    pty_await(pty, "loud (failed)");
    pty_type(pty, "q");
    visitor_start_game(pty);
    pty_type(pty, CONTROL_C);
    ck_assert_int_eq(pty_await_exit(pty), 0);
    ck_assert_ptr_null(strstr(buffer_text(&pty->output), "ALS"));
    ck_assert_ptr_null(strstr(buffer_text(&pty->output), "warning"));
    pty_free(pty);
}

/* A pipe that has no reader never opens. */
TEST(a_device_that_hangs_holds_up_neither_the_game_nor_quitting)
{
    need_sound();
    enter_with(BOTH_ON);
    ck_assert_int_eq(mkfifo(WAVE_FILE, S_IRWXU), 0);
    struct pty *pty = PTY("menu");
    visitor_start_game(pty);
    quit(pty);
}

TEST(a_broken_file_of_sounds_is_reported_by_check_and_after_the_screen_closes)
{
    need_sound();
    enter_with(BOTH_ON);
    scratch_write("mine/sound/game.sounds", "{\n\"instruments\": 3, \"cues\": {}}");
    const struct pty_setup runs[] = {
        {.arguments = {"check", "mine/sound/game.sounds"}},
        {.arguments = {"options"}, .environment = {"REDOUBT_DATA=mine"}},
    };
    struct pty *check = pty_start(&runs[0]);
    ck_assert_int_eq(pty_await_exit(check), 2);
    ck_assert_contains(pty_text(check), "game.sounds:2: instruments");
    pty_free(check);

    struct pty *pty = pty_start(&runs[1]);
    pty_await(pty, "loud (failed)");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_await_exit(pty), 0);
    ck_assert_contains(pty_text(pty), "there was no sound: mine/sound/game.sounds:2: instruments");
    ck_assert(!was_opened());
    pty_free(pty);
}
