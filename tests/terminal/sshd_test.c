/*
 * The installed configuration of data/server, under the real sshd and ssh. The test listens on
 * loopback itself and hands each connection to `sshd -i`, so no server outlives a login.
 */
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "support/harness.h"
#include "support/host_process.h"
#include "support/scratch.h"
#include "terminal/visitor.h"

#define SSHD "/usr/sbin/sshd"
#define PAM_WRAPPER_FILES "/usr/share/doc/libpam-wrapper"
#define INSTALLED_CONFIGURATION "installed/sshd_config"

static struct {
    const char *folder;
    int listener;
    char port[8];
    bool has_pam;
} server;

enum {
    UNUSED_PORT = 1, /* for the tests in which no tunnel is to open */
};

static void replace(struct buffer *text, const char *old, const char *new)
{
    const char *at = strstr(text->bytes, old);
    ck_assert_msg(at != NULL, "there is no \"%s\" in: %s", old, text->bytes);
    struct buffer changed = {0};
    buffer_printf(&changed, "%.*s%s%s", (int)(at - text->bytes), text->bytes, new,
                  at + strlen(old));
    buffer_free(text);
    *text = changed;
}

static void replace_in_file(const char *path, const char *old, const char *new)
{
    struct buffer text = {0};
    buffer_append_text(&text, scratch_read(path));
    replace(&text, old, new);
    scratch_write(path, text.bytes);
    buffer_free(&text);
}

/* Only the account, the root and the ports differ from a real installation's. */
static void install(int game_port)
{
    char words[FILE_PATH_BYTES];
    file_join(words, server.folder, "installed");
    visitor_ask(&(struct pty_setup){.program = SOURCE_ROOT "/scripts/install-server",
                                    .arguments = {BUILD_ROOT, words},
                                    .mute = true});
    static const char *const before_account[][2] = {
        {INSTALLED_CONFIGURATION, "AllowUsers "},
        {INSTALLED_CONFIGURATION, "CommandUser "},
        {INSTALLED_CONFIGURATION, "User *,!"},
        {"installed/pam.d/sshd", "user = "},
    };
    char old[FILE_PATH_BYTES];
    for (int i = 0; i < COUNT_OF(before_account); i++) {
        text_format(old, sizeof old, "%sredoubt", before_account[i][1]);
        text_format(words, sizeof words, "%s%s", before_account[i][1], getpwuid(getuid())->pw_name);
        replace_in_file(before_account[i][0], old, words);
    }
    file_join(words, server.folder, "root");
    replace_in_file(INSTALLED_CONFIGURATION, "/var/games/redoubt", words);
    replace_in_file(INSTALLED_CONFIGURATION, " --host 127.0.0.1:7337", "");
    text_format(words, sizeof words, "PermitOpen 127.0.0.1:%d", game_port);
    replace_in_file(INSTALLED_CONFIGURATION, "PermitOpen 127.0.0.1:7337", words);
}

/* The admin's own file. StrictModes would refuse a scratch folder, whose parent is anybody's. */
static void configure(const char *settings)
{
    struct buffer text = {0};
    buffer_printf(&text,
                  "%s\nHostKey %s/host_key\nPermitRootLogin yes\nStrictModes no\n%s"
                  "Include %s/" INSTALLED_CONFIGURATION "\n",
                  settings, server.folder, server.has_pam ? "" : "UsePAM no\n", server.folder);
    scratch_write("sshd_config", text.bytes);
    buffer_free(&text);
}

static void make_key(const char *name)
{
    visitor_ask(&(struct pty_setup){.program = "ssh-keygen",
                                    .arguments = {"-q", "-t", "ed25519", "-N", "", "-f", name},
                                    .mute = true});
}

/* A tunnel may reach `game_port`. */
static void prepare_server(const char *folder, int game_port)
{
    server.folder = folder;
    if (getuid() == 0) {
        mkdir("/run/sshd", 0755); /* the empty folder to which a privileged sshd confines itself */
    }
    make_key("host_key");
    make_key("first_key");
    make_key("second_key");
    install(game_port);
    configure("");

    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t length = sizeof address;
    server.listener = socket(AF_INET, SOCK_STREAM, 0);
    fcntl(server.listener, F_SETFD, FD_CLOEXEC);
    ck_assert(bind(server.listener, (struct sockaddr *)&address, length) == 0 &&
              listen(server.listener, 4) == 0 &&
              getsockname(server.listener, (struct sockaddr *)&address, &length) == 0);
    text_format(server.port, sizeof server.port, "%d", ntohs(address.sin_port));
}

static bool has_caller(void)
{
    return poll(&(struct pollfd){.fd = server.listener, .events = POLLIN}, 1, 0) > 0;
}

struct login {
    struct pty *pty;
    pid_t sshd;
};

/* Waits for the program to call, and returns the sshd that answers. */
static pid_t answer(struct pty *pty)
{
    PTY_AWAIT(pty, has_caller());
    int connection = accept(server.listener, NULL, NULL);
    char configuration[FILE_PATH_BYTES];
    file_join(configuration, server.folder, "sshd_config");
    pid_t sshd = fork();
    if (sshd == 0) {
        dup2(connection, STDIN_FILENO);
        dup2(connection, STDOUT_FILENO);
        if (server.has_pam) {
            /* In place of the unit's BindReadOnlyPaths, which needs privileges. */
            setenv("LD_PRELOAD", "libpam_wrapper.so", 1);
            setenv("PAM_WRAPPER", "1", 1);
            setenv("PAM_WRAPPER_SERVICE_DIR", "installed/pam.d", 1);
        }
        execl(SSHD, SSHD, "-i", "-f", configuration, "-E", "sshd.log", (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    close(connection);
    return sshd;
}

/* `key` may be "none". `option` and `command` may be NULL. */
static struct login log_in(const char *key, const char *option, const char *command)
{
    char identity[FILE_PATH_BYTES];
    text_format(identity, sizeof identity, "-oIdentityFile=%s", key);
    struct login login = {
        pty_start(&(struct pty_setup){
            .program = "ssh",
            .arguments = {"-F", "none", identity, "-p", server.port, "-oIdentitiesOnly=yes",
                          "-oIdentityAgent=none", "-oPasswordAuthentication=no",
                          "-oStrictHostKeyChecking=accept-new", "-oUserKnownHostsFile=known_hosts",
                          "-oKexAlgorithms=curve25519-sha256", option != NULL ? option : "-t",
                          "127.0.0.1", command}}),
        0};
    login.sshd = answer(login.pty);
    return login;
}

static void cut_off(struct login login)
{
    if (!login.pty->exited) {
        kill(login.pty->pid, SIGKILL);
    }
    pty_free(login.pty);
    waitpid(login.sshd, NULL, 0);
}

static struct login continue_game(void)
{
    struct login login = log_in("first_key", NULL, NULL);
    pty_await(login.pty, "wave 1");
    visitor_choose(login.pty, "Continue");
    pty_await(login.pty, "Wave 1/");
    pty_await(login.pty, "A.");
    return login;
}

TEST_EACH(a_player_who_is_cut_off_logs_in_again_and_goes_on,
          visitor_has(SSHD, "openssh-server") ? 1 : 0)
{
    prepare_server(scratch_enter(), UNUSED_PORT);
    struct login first = log_in("first_key", NULL, NULL);
    pty_await(first.pty, "Your name");
    pty_type(first.pty, ENTER);
    visitor_start_game(first.pty);
    cut_off(first);

    /* This time the connection freezes, and the server does not know. */
    struct login frozen = continue_game();
    kill(frozen.pty->pid, SIGSTOP);
    struct login last = continue_game();
    cut_off(frozen);

    struct login stranger = log_in("second_key", NULL, NULL);
    pty_await(stranger.pty, "Your name");
    pty_type(stranger.pty, ENTER);
    pty_await(stranger.pty, MENU_SIGN);
    pty_settle(stranger.pty);
    ck_assert(!pty_shows(stranger.pty, "wave 1"));
    pty_type(stranger.pty, "q");
    ck_assert_int_eq(pty_await_exit(stranger.pty), 0);
    ck_assert(pty_is_restored(stranger.pty));
    cut_off(stranger);

    pty_type(last.pty, CONTROL_C);
    ck_assert_int_eq(pty_await_exit(last.pty), 0);
    cut_off(last);
    char save[FILE_PATH_BYTES];
    visitor_find_game("root", save);
    REDOUBT_SAYS("verify", save);
}

TEST_EACH(a_login_gets_the_game_and_nothing_else, visitor_has(SSHD, "openssh-server") ? 1 : 0)
{
    prepare_server(scratch_enter(), UNUSED_PORT);
    char words[FILE_PATH_BYTES];
    text_format(words, sizeof words, "touch %s/mark", server.folder);
    struct login login = log_in("first_key", "-T", words);
    ck_assert_int_eq(pty_await_exit(login.pty), 2);
    ck_assert_contains(buffer_text(&login.pty->output), "not a terminal");
    ck_assert_int_eq(file_describe("mark").kind, FILE_MISSING);
    cut_off(login);

    /* The only place that a tunnel is asked to reach is this test's own listener. */
    text_format(words, sizeof words, "-W127.0.0.1:%s", server.port);
    login = log_in("first_key", words, NULL);
    ck_assert_int_ne(pty_await_exit(login.pty), 0);
    ck_assert_contains(buffer_text(&login.pty->output), "administratively prohibited");
    ck_assert(!has_caller());
    cut_off(login);
}

TEST_EACH(a_login_with_no_key_is_a_guest_and_one_with_a_key_is_not,
          visitor_has(SSHD, "openssh-server") && visitor_has(PAM_WRAPPER_FILES, "libpam-wrapper"))
{
    server.has_pam = true;
    prepare_server(scratch_enter(), UNUSED_PORT);
    static const char *const logins[][3] = {
        {"none", "Play as a guest", "\tguest\t"},
        {"first_key", "Your name", "\tSHA256:"},
    };
    for (int i = 0; i < COUNT_OF(logins); i++) {
        struct login login = log_in(logins[i][0], NULL, NULL);
        pty_await(login.pty, logins[i][1]);
        pty_type(login.pty, ENTER);
        pty_await(login.pty, MENU_SIGN);
        pty_type(login.pty, CONTROL_C);
        ck_assert_int_eq(pty_await_exit(login.pty), 0);
        cut_off(login);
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
    replace(&text, "/etc/redoubt", server.folder);
    configure(text.bytes);
    buffer_free(&text);

    char root[FILE_PATH_BYTES];
    file_join(root, server.folder, "root");
    text = read_display("command=\"");
    replace(&text, "/var/games/redoubt", root);
    replace(&text, "/usr/games", BUILD_ROOT);
    replace(&text, " --host 127.0.0.1:7337", "");
    replace(&text, "ssh-ed25519 AAAA...", scratch_read("first_key.pub"));
    scratch_write("invited", text.bytes);
    buffer_free(&text);
}

TEST_EACH(by_invitation_a_key_has_the_name_given_and_no_other_gets_in,
          visitor_has(SSHD, "openssh-server") ? 1 : 0)
{
    prepare_server(scratch_enter(), UNUSED_PORT);
    invite_first_key();
    struct login login = log_in("first_key", NULL, NULL);
    pty_await(login.pty, MENU_SIGN);
    ck_assert_int_eq(file_describe("root/players/ada").kind, FILE_FOLDER);
    pty_type(login.pty, "q");
    ck_assert_int_eq(pty_await_exit(login.pty), 0);
    cut_off(login);

    login = log_in("second_key", NULL, NULL);
    ck_assert_int_ne(pty_await_exit(login.pty), 0);
    ck_assert_contains(buffer_text(&login.pty->output), "Permission denied (publickey)");
    cut_off(login);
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
    text_format(path, FILE_PATH_BYTES, "PATH=%s:%s", server.folder, getenv("PATH"));
}

static struct pty *join_from_menu(const char *url, const char *path)
{
    struct pty *pty = pty_start(&(struct pty_setup){.arguments = {"menu"}, .environment = {path}});
    pty_open_entry(pty, "Multiplayer");
    visitor_choose(pty, "Join a match");
    pty_await(pty, "localhost:7337");
    pty_type(pty, "\025");
    pty_type(pty, url);
    pty_await(pty, server.port);
    pty_type(pty, ENTER);
    return pty;
}

TEST_EACH(ssh_asks_its_questions_before_the_lobby_and_never_over_it,
          visitor_has(SSHD, "openssh-server") ? 2 : 0)
{
    const char *folder = scratch_enter();
    struct host_process host = host_process_start("--players 2 --bot idle", 0);
    prepare_server(folder, host.address.port);
    char path[FILE_PATH_BYTES];
    char url[ADDRESS_TEXT_BYTES];
    prepare_tunnel(path);
    text_format(url, sizeof url, "ssh://127.0.0.1:%s/%d", server.port, host.address.port);
    struct pty *pty =
        row == 0 ? pty_start(&(struct pty_setup){.arguments = {"join", url}, .environment = {path}})
                 : join_from_menu(url, path);
    pid_t first = answer(pty);
    pty_await(pty, "Are you sure");
    pty_type(pty, "yes" ENTER);
    pty_await(pty, "Enter passphrase");
    pty_type(pty, "sesame" ENTER);
    if (row == 1) {
        /* The menu has asked for a hall, and logs in again for the match. */
        pty_await(pty, "for the match");
        buffer_truncate(&pty->output, 0);
        pid_t for_hall = first;
        first = answer(pty);
        PTY_AWAIT(pty, strstr(buffer_text(&pty->output), "Enter passphrase") != NULL);
        pty_type(pty, "sesame" ENTER);
        waitpid(for_hall, NULL, 0);
    }
    pty_await(pty, "open seat");
    ck_assert_contains(pty_text(pty), url);

    /* The next ssh would need the passphrase again, and so gives up. */
    buffer_truncate(&pty->output, 0);
    kill(host.pid, SIGKILL);
    pid_t second = answer(pty);
    PTY_AWAIT(pty, waitpid(second, NULL, WNOHANG) != 0);
    pty_await(pty, "Permission denied");
    pty_type(pty, CONTROL_C);
    pty_await_exit(pty);
    ck_assert_ptr_null(strstr(buffer_text(&pty->output), "Enter passphrase"));
    ck_assert(pty_is_restored(pty));
    cut_off((struct login){pty, first});
    host_process_stop(&host);
}
