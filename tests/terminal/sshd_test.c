/* What the installed configuration of sshd lets in, and what it keeps out. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "base/text.h"
#include "support/harness.h"
#include "support/host_process.h"
#include "support/scratch.h"
#include "terminal/sshd.h"

#define SIGN_OF_LINUX_PAM "/etc/pam.d/common-auth"

enum {
    UNUSED_PORT = 1, /* for the tests in which no tunnel is to open */
};

static struct ssh_login continue_game(void)
{
    struct ssh_login login = sshd_log_in("first_key", NULL, NULL);
    pty_await(login.pty, "wave 1");
    visitor_choose(login.pty, "Continue");
    pty_await(login.pty, "Wave 1/");
    pty_await(login.pty, "A.");
    return login;
}

TEST_EACH(a_player_who_is_cut_off_logs_in_again_and_goes_on,
          visitor_has(SSHD, "openssh-server") ? 1 : 0)
{
    sshd_prepare(scratch_enter(), UNUSED_PORT);
    struct ssh_login first = sshd_log_in("first_key", NULL, NULL);
    pty_await(first.pty, "Your name");
    pty_type(first.pty, ENTER);
    visitor_start_game(first.pty);
    sshd_cut_off(first);

    /* This time the connection freezes, and the server does not know. */
    struct ssh_login frozen = continue_game();
    kill(frozen.pty->pid, SIGSTOP);
    struct ssh_login last = continue_game();
    sshd_cut_off(frozen);

    struct ssh_login stranger = sshd_log_in("second_key", NULL, NULL);
    pty_await(stranger.pty, "Your name");
    pty_type(stranger.pty, ENTER);
    pty_await(stranger.pty, MENU_SIGN);
    pty_settle(stranger.pty);
    ck_assert(!pty_shows(stranger.pty, "wave 1"));
    pty_type(stranger.pty, "q" DOWN ENTER);
    ck_assert_int_eq(pty_await_exit(stranger.pty), 0);
    ck_assert(pty_is_restored(stranger.pty));
    sshd_cut_off(stranger);

    pty_type(last.pty, CONTROL_C);
    ck_assert_int_eq(pty_await_exit(last.pty), 0);
    sshd_cut_off(last);
    char save[FILE_PATH_BYTES];
    visitor_find_game("root", save);
    REDOUBT_SAYS("verify", save);
}

TEST_EACH(a_login_gets_the_game_and_nothing_else, visitor_has(SSHD, "openssh-server") ? 1 : 0)
{
    sshd_prepare(scratch_enter(), UNUSED_PORT);
    char words[FILE_PATH_BYTES];
    text_format(words, sizeof words, "touch %s/mark", sshd.folder);
    struct ssh_login login = sshd_log_in("first_key", "-T", words);
    ck_assert_int_eq(pty_await_exit(login.pty), 2);
    ck_assert_contains(buffer_text(&login.pty->output), "not a terminal");
    ck_assert_int_eq(file_describe("mark").kind, FILE_MISSING);
    sshd_cut_off(login);

    /* The only place that a tunnel is asked to reach is this test's own listener. */
    text_format(words, sizeof words, "-W127.0.0.1:%s", sshd.port);
    login = sshd_log_in("first_key", words, NULL);
    ck_assert_int_ne(pty_await_exit(login.pty), 0);
    ck_assert_contains(buffer_text(&login.pty->output), "administratively prohibited");
    ck_assert(!sshd_has_caller());
    sshd_cut_off(login);
}

TEST_EACH(a_login_with_no_key_is_a_guest_and_one_with_a_key_is_not,
          visitor_has(SSHD, "openssh-server") && visitor_has(SIGN_OF_LINUX_PAM, "libpam-runtime"))
{
    sshd.has_pam = true;
    sshd_prepare(scratch_enter(), UNUSED_PORT);
    static const char *const logins[][3] = {
        {"none", "Play as a guest", "\tguest\t"},
        {"first_key", "Your name", "\tSHA256:"},
    };
    for (int i = 0; i < COUNT_OF(logins); i++) {
        struct ssh_login login = sshd_log_in(logins[i][0], NULL, NULL);
        pty_await(login.pty, logins[i][1]);
        pty_type(login.pty, ENTER);
        pty_await(login.pty, MENU_SIGN);
        pty_type(login.pty, CONTROL_C);
        ck_assert_int_eq(pty_await_exit(login.pty), 0);
        sshd_cut_off(login);
        ck_assert_contains(scratch_read("root/logins.log"), logins[i][2]);
    }
}

/* The manual's display that begins so. */
static struct buffer read_display(const char *beginning)
{
    const char *start = strstr(scratch_read(SOURCE_ROOT "/man/redoubt-hosting.7"), beginning);
    ck_assert_msg(start != NULL, "the manual no longer says \"%s\"", beginning);
    struct buffer text = {0};
    buffer_append(&text, start, (size_t)(strstr(start, "\n.Ed") + 1 - start));
    return text;
}

static void invite_first_key(void)
{
    struct buffer text = read_display("AuthenticationMethods publickey\n");
    sshd_replace(&text, "/etc/redoubt", sshd.folder);
    sshd_configure(text.bytes);
    buffer_free(&text);

    char root[FILE_PATH_BYTES];
    file_join(root, sshd.folder, "root");
    text = read_display("command=\"");
    sshd_replace(&text, "/var/games/redoubt", root);
    sshd_replace(&text, "/usr/games", BUILD_ROOT);
    sshd_replace(&text, " --host 127.0.0.1:7337", "");
    sshd_replace(&text, "ssh-ed25519 AAAA...", scratch_read("first_key.pub"));
    scratch_write("invited", text.bytes);
    buffer_free(&text);
}

TEST_EACH(by_invitation_a_key_has_the_name_given_and_no_other_gets_in,
          visitor_has(SSHD, "openssh-server") ? 1 : 0)
{
    sshd_prepare(scratch_enter(), UNUSED_PORT);
    invite_first_key();
    struct ssh_login login = sshd_log_in("first_key", NULL, NULL);
    pty_await(login.pty, MENU_SIGN);
    ck_assert_int_eq(file_describe("root/players/ada").kind, FILE_FOLDER);
    pty_type(login.pty, "q" DOWN ENTER);
    ck_assert_int_eq(pty_await_exit(login.pty), 0);
    sshd_cut_off(login);

    login = sshd_log_in("second_key", NULL, NULL);
    ck_assert_int_ne(pty_await_exit(login.pty), 0);
    ck_assert_contains(buffer_text(&login.pty->output), "Permission denied (publickey)");
    sshd_cut_off(login);
}

/* The real ssh, behind a script that keeps it from the files of whoever runs the test. */
static void prepare_tunnel(char path[FILE_PATH_BYTES])
{
    visitor_ask(&(struct pty_setup){
        .program = "ssh-keygen",
        .arguments = {"-q", "-p", "-a", "1", "-P", "", "-N", "sesame", "-f", "first_key"},
        .mute = true});
    scratch_write("ssh",
                  "#!/bin/sh\nPATH=${PATH#*:}\n"
                  "exec ssh -F none -i first_key -oIdentitiesOnly=yes -oIdentityAgent=none "
                  "-oUserKnownHostsFile=known_hosts -oKexAlgorithms=curve25519-sha256 \"$@\"\n");
    chmod("ssh", S_IRWXU);
    text_format(path, FILE_PATH_BYTES, "PATH=%s:%s", sshd.folder, getenv("PATH"));
}

static struct pty *join_from_menu(const char *url, const char *path)
{
    struct pty *pty = pty_start(&(struct pty_setup){.arguments = {"menu"}, .environment = {path}});
    pty_open_entry(pty, "Multiplayer");
    visitor_choose(pty, "Join a match");
    pty_await(pty, "localhost:7337");
    pty_type(pty, "\025");
    pty_type(pty, url);
    pty_await(pty, sshd.port);
    pty_type(pty, ENTER);
    return pty;
}

TEST_EACH(ssh_asks_its_questions_before_the_lobby_and_never_over_it,
          visitor_has(SSHD, "openssh-server") ? 2 : 0)
{
    const char *folder = scratch_enter();
    struct host_process host = host_process_start("--players 2 --bot idle", 0);
    sshd_prepare(folder, host.address.port);
    char path[FILE_PATH_BYTES];
    char url[ADDRESS_TEXT_BYTES];
    prepare_tunnel(path);
    text_format(url, sizeof url, "ssh://127.0.0.1:%s/%d", sshd.port, host.address.port);
    struct pty *pty =
        row == 0 ? pty_start(&(struct pty_setup){.arguments = {"join", url}, .environment = {path}})
                 : join_from_menu(url, path);
    pid_t first = sshd_answer(pty);
    pty_await(pty, "Are you sure");
    pty_type(pty, "yes" ENTER);
    pty_await(pty, "Enter passphrase");
    pty_type(pty, "sesame" ENTER);
    if (row == 1) {
        /* The menu has asked for a hall, and logs in again for the match. */
        pty_await(pty, "for the match");
        buffer_truncate(&pty->output, 0);
        pid_t for_hall = first;
        first = sshd_answer(pty);
        PTY_AWAIT(pty, strstr(buffer_text(&pty->output), "Enter passphrase") != NULL);
        pty_type(pty, "sesame" ENTER);
        waitpid(for_hall, NULL, 0);
    }
    pty_await(pty, "open seat");
    ck_assert_contains(pty_text(pty), url);

    /* The next ssh would need the passphrase again, and so gives up. */
    buffer_truncate(&pty->output, 0);
    kill(host.pid, SIGKILL);
    pid_t second = sshd_answer(pty);
    PTY_AWAIT(pty, waitpid(second, NULL, WNOHANG) != 0);
    pty_await(pty, "Permission denied");
    pty_type(pty, CONTROL_C);
    pty_await_exit(pty);
    ck_assert_ptr_null(strstr(buffer_text(&pty->output), "Enter passphrase"));
    ck_assert(pty_is_restored(pty));
    sshd_cut_off((struct ssh_login){pty, first});
    host_process_stop(&host);
}
