/* The level editor's files and screens, on the real program. */
#include "support/harness.h"
#include "support/scratch.h"
#include "terminal/pty.h"

#define LEVELS "data/redoubt/levels/"
#define FORD                                                                                   \
    "{\"level\": 1, \"title\": \"Ford\", \"map\": {\"rows\": [\"S......B\", \"........\"]},\n" \
    "\"waves\": [[{\"what\": \"grunt\", \"count\": 3}]], \"story\": [{\"say\": \"Hold on.\"}]}"

static void leave(struct pty *pty, const char *keys)
{
    pty_type(pty, keys);
    ck_assert_int_eq(pty_await_exit(pty), 0);
    pty_free(pty);
}

TEST(a_map_becomes_a_level_that_is_tried_played_saved_and_found_by_name)
{
    scratch_enter();
    scratch_write("small.txt", "S........B\n..........\n..........\n");
    struct pty *pty = PTY("lab", "small.txt");
    pty_await(pty, "BFS, 4 moves");
    pty_type(pty, "V" ENTER "The Weir!" ENTER "t");
    pty_await(pty, "lost to wave");
    pty_await(pty, "[*] Win");
    pty_type(pty, "P");
    pty_await(pty, "Lives 10");
    pty_type(pty, "qy");
    pty_await(pty, "LEVEL EDITOR  The Weir!");
    pty_type(pty, "S" ENTER);
    pty_await(pty, "redoubt play --level the-weir");
    pty_type(pty, "q");
    pty_await(pty, "BFS, 4 moves");
    leave(pty, "q");

    pty = PTY("sim", "--level", "the-weir");
    pty_await(pty, "planner won");
    leave(pty, "");

    pty = PTY("menu");
    pty_open_entry(pty, "Mods");
    pty_await(pty, "Your own levels");
    pty_type(pty, ENTER);
    pty_await(pty, "The Weir!");
    leave(pty, CONTROL_C);
}

TEST(a_file_is_opened_redrawn_and_saved_where_it_was)
{
    scratch_enter();
    scratch_write("ford.level", FORD);
    struct pty *pty = PTY("lab", "ford.level");
    pty_await(pty, "a route of 7 steps");
    pty_type(pty, "mllwq");
    pty_await(pty, "a route of 9 steps");
    pty_type(pty, "q");
    pty_await(pty, "The level has changed");
    leave(pty, ENTER ENTER);
    ck_assert_contains(scratch_read("ford.level"), "\"S.#....B\"");
    ck_assert_contains(scratch_read("ford.level"), "\"story\": [{\"say\": \"Hold on.\"}]");
}

TEST(a_hang_up_while_the_map_is_open_keeps_the_level_with_its_fault)
{
    scratch_enter();
    scratch_write("ford.level", FORD);
    struct pty *pty = PTY("lab", "ford.level");
    pty_await(pty, "LEVEL EDITOR");
    pty_type(pty, "\t\t+mllwjw?");
    pty_await(pty, "Any key goes on");
    pty_hang_up(pty);
    pty_await_exit(pty);
    pty_free(pty);
    ck_assert_str_eq(scratch_read("ford.level"), FORD);
    ck_assert_contains(scratch_read(LEVELS "unsaved.level"), "\"count\": 4");

    pty = PTY("lab", "--level", "unsaved");
    pty_await(pty, "has a fault");
    pty_type(pty, "mllwq");
    pty_await(pty, "playable");
    leave(pty, "q" DOWN ENTER);
}

TEST(another_level_is_opened_from_the_editor_and_no_key_replaces_a_file)
{
    scratch_enter();
    scratch_write(LEVELS "ford.level", FORD);
    struct pty *pty = PTY("lab");
    pty_await(pty, "The level editor");
    pty_type(pty, END ENTER "Sford" ENTER);
    pty_await(pty, "ford.level is there already");
    pty_type(pty, ENTER "O" ENTER);
    pty_await(pty, "LEVEL EDITOR  Ford");
    leave(pty, CONTROL_C);
    ck_assert_str_eq(scratch_read(LEVELS "ford.level"), FORD);
}

TEST(the_level_of_a_mod_that_is_off_opens_with_that_mods_map)
{
    scratch_enter();
    scratch_write("data/redoubt/mods/pack/maps/strip.txt", "S........B\n");
    scratch_write("data/redoubt/mods/pack/levels/strip.level",
                  "{\"level\": 1, \"map\": \"strip\", \"waves\": \"seeded\"}");
    scratch_write("ford.level", FORD);
    struct pty *pty = PTY("lab", "ford.level");
    pty_await(pty, "LEVEL EDITOR");
    pty_type(pty, "O");
    pty_await(pty, "strip.level");
    pty_type(pty, ENTER);
    pty_await(pty, "a route of 9 steps");
    leave(pty, CONTROL_C);
}

TEST(a_kiosks_player_saves_under_a_fixed_name)
{
    scratch_enter();
    struct pty *pty = PTY("kiosk", "--root", "root", "--player", "one");
    pty_open_entry(pty, "Lab");
    pty_await(pty, "The level editor");
    pty_type(pty, END ENTER "S" DOWN ENTER);
    pty_await(pty, "Saved as mine-2");
    pty_type(pty, "O" END);
    pty_await(pty, "Open a level");
    pty_settle(pty);
    ck_assert(!pty_shows(pty, "Another file"));
    leave(pty, CONTROL_C);
    ck_assert_contains(scratch_read("root/players/one/levels/mine-2.level"), "\"waves\"");
}
