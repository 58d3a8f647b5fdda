/* What a member who is logged in sees of `redoubt admin`. */

#include "support/harness.h"
#include "support/host_process.h"
#include "support/scratch.h"
#include "terminal/visitor.h"

#define ADMIN(...) REDOUBT_SAYS("admin", "--root", "root", __VA_ARGS__)

TEST(an_announcement_a_rename_and_a_ban_take_effect_at_once)
{
    scratch_enter();
    struct host_process server = host_process_start_server("--root root");
    char address[ADDRESS_TEXT_BYTES];
    address_to_text(&server.address, address);
    struct pty_setup kiosk = {
        .arguments = {"kiosk", "--root", "root", "--player", "ada", "--host", address}};
    struct pty *pty = pty_start(&kiosk);
    pty_await(pty, MENU_SIGN);
    host_process_await(&server, "\"entered\"");

    ADMIN("announce", "Back in five");
    pty_await(pty, "Back in five");
    ck_assert_contains(ADMIN("rename", "ada", "Lovelace"), "on 1 connection");
    ck_assert_contains(ADMIN("status"), "Lovelace  member");

    ADMIN("ban", "lovelace", "too loud");
    for (int login = 0; login < 2; login++) {
        pty = login == 0 ? pty : pty_start(&kiosk);
        pty_await_exit(pty);
        ck_assert_contains(pty_text(pty), "too loud");
        pty_free(pty);
    }

    ADMIN("unban", "ada");
    pty = pty_start(&kiosk);
    pty_await(pty, "Lovelace");
    ck_assert_contains(ADMIN("drain"), "with 0 matches");
    pty_free(pty);
    ck_assert_int_eq(host_process_stop(&server), 0);
}
