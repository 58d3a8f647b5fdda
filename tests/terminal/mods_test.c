/* The Mods page, on the real program. */
#include "support/harness.h"
#include "support/scratch.h"
#include "terminal/pty.h"

#define MODS "data/redoubt/mods/"
#define RICH "{\"rules\":{\"modes\":{\"maze\":{\"start\":{\"gold\":777}}}}}"

static void leave(struct pty *pty)
{
    pty_type(pty, CONTROL_C);
    ck_assert_int_eq(pty_await_exit(pty), 0);
    pty_free(pty);
}

TEST(with_no_mods_the_page_says_where_to_put_one)
{
    scratch_enter();
    struct pty *pty = PTY("menu");
    pty_open_entry(pty, "Mods");
    pty_await(pty, "redoubt/mods");
    leave(pty);
}

TEST(a_switch_is_remembered_and_changes_new_games_but_not_the_daily)
{
    scratch_enter();
    scratch_write(MODS "base/rich.json", RICH);
    scratch_write(MODS "a/mod.manifest", "{\"title\":\"Riches\",\"needs\":[\"base\"]}");
    scratch_write(MODS "a/maps/strip.txt", "S...B\n");
    struct pty *pty = PTY("menu");
    pty_open_entry(pty, "Mods");
    pty_await(pty, "[ ] Riches");
    pty_await(pty, "Maps      1");
    pty_type(pty, ENTER DOWN);
    pty_await(pty, "[+] base");
    pty_await(pty, "rules: modes");
    leave(pty);

    pty = PTY("menu");
    pty_await(pty, "2 mods are on, so new games do not rank");
    pty_open_entry(pty, "New game");
    pty_await(pty, "Difficulty");
    pty_type(pty, ENTER);
    pty_await(pty, "Gold 777");
    leave(pty);

    pty = PTY("menu");
    pty_open_entry(pty, "Daily");
    pty_await(pty, "Play today's game");
    pty_type(pty, ENTER);
    pty_await(pty, "Lives");
    pty_settle(pty);
    ck_assert(!pty_shows(pty, "Gold 777"));
    leave(pty);
}

TEST(a_broken_mod_shows_its_fault_and_the_others_still_load)
{
    scratch_enter();
    scratch_write(MODS "bad/grunt.json", "\n{\"enemies\":{\"grunt\":{\"hp\":-1}}}");
    scratch_write(MODS "good/rich.json", RICH);
    scratch_write("data/redoubt/mods.json", "{\"on\":[\"bad\",\"gone\",\"good\"]}");
    struct pty *pty = PTY("menu");
    pty_await(pty, "1 mod is on, so new games do not rank. 1 mod does not load");
    pty_open_entry(pty, "Mods");
    pty_await(pty, " bad/grunt.json:2: enemies.grunt.hp");
    pty_await(pty, "[x] good");
    pty_type(pty, ENTER);
    pty_await(pty, "[ ] bad");
    pty_type(pty, ENTER);
    pty_await(pty, "cannot be switched on");
    leave(pty);
}

TEST(a_mods_level_is_played_with_its_content_though_another_is_broken)
{
    scratch_enter();
    scratch_write(MODS "pack/rich.json", RICH);
    scratch_write(MODS "pack/maps/strip.txt", "S......B\n........\n");
    scratch_write(MODS "pack/levels/a.level",
                  "{\"level\":1,\"title\":\"The strip\","
                  "\"map\":\"strip\",\"waves\":[[{\"what\":\"grunt\"}]]}");
    scratch_write(MODS "pack/levels/b.level", "{\"level\":1,\n\"waves\":[[{\"what\":\"grant\"}]]}");
    struct pty *pty = PTY("menu");
    pty_open_entry(pty, "Mods");
    pty_await(pty, " pack/levels/b.level:2:");
    pty_await(pty, "Levels    2");
    pty_type(pty, RIGHT);
    pty_await(pty, "The strip");
    pty_type(pty, ENTER);
    pty_await(pty, "Gold 777");
    leave(pty);
}

TEST(a_kiosk_offers_its_admins_mods_to_each_player_and_shows_no_path)
{
    scratch_enter();
    scratch_write("root/mods/bad/grunt.json", "{");
    scratch_write("root/mods/good/rich.json", RICH);
    struct pty *pty = PTY("kiosk", "--root", "root", "--player", "one");
    pty_open_entry(pty, "Mods");
    pty_await(pty, "It has a fault");
    ck_assert(!pty_shows(pty, "grunt.json"));
    pty_type(pty, DOWN ENTER "q");
    pty_await(pty, "1 mod is on");
    leave(pty);

    pty = PTY("kiosk", "--root", "root", "--player", "two");
    pty_open_entry(pty, "Mods");
    pty_await(pty, "[ ] good");
    leave(pty);
}
