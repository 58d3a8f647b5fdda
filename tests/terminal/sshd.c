#include "terminal/sshd.h"

#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "support/harness.h"
#include "support/scratch.h"

#define INSTALLED_CONFIGURATION "installed/sshd_config"

struct sshd sshd;

void sshd_replace(struct buffer *text, const char *old, const char *new)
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
    sshd_replace(&text, old, new);
    scratch_write(path, text.bytes);
    buffer_free(&text);
}

/* Only the account, the root and the ports differ from a real installation's. */
static void install(int game_port)
{
    char words[FILE_PATH_BYTES];
    file_join(words, sshd.folder, "installed");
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
    file_join(words, sshd.folder, "root");
    replace_in_file(INSTALLED_CONFIGURATION, "/var/games/redoubt", words);
    replace_in_file(INSTALLED_CONFIGURATION, " --host 127.0.0.1:7337",
                    sshd.kiosk_flags != NULL ? sshd.kiosk_flags : "");
    text_format(words, sizeof words, "PermitOpen 127.0.0.1:%d", game_port);
    replace_in_file(INSTALLED_CONFIGURATION, "PermitOpen 127.0.0.1:7337", words);
}

/* StrictModes would refuse a scratch folder, whose parent is anybody's. */
void sshd_configure(const char *settings)
{
    struct buffer text = {0};
    buffer_printf(&text,
                  "%s\nHostKey %s/host_key\nPermitRootLogin yes\nStrictModes no\n%s"
                  "Include %s/" INSTALLED_CONFIGURATION "\n",
                  settings, sshd.folder, sshd.has_pam ? "" : "UsePAM no\n", sshd.folder);
    scratch_write("sshd_config", text.bytes);
    buffer_free(&text);
}

static void make_key(const char *name)
{
    visitor_ask(&(struct pty_setup){.program = "ssh-keygen",
                                    .arguments = {"-q", "-t", "ed25519", "-N", "", "-f", name},
                                    .mute = true});
}

void sshd_prepare(const char *folder, int game_port)
{
    sshd.folder = folder;
    if (getuid() == 0) {
        mkdir("/run/sshd", 0755); /* the empty folder to which a privileged sshd confines itself */
    }
    make_key("host_key");
    make_key("first_key");
    make_key("second_key");
    install(game_port);
    sshd_configure("");
    if (sshd.has_pam) {
        static const char source[] = SOURCE_ROOT "/tests/terminal/pam_folder.c";
        visitor_ask(
            &(struct pty_setup){.program = "cc",
                                .arguments = {"-shared", "-fPIC", "-o", "pam_folder.so", source},
                                .mute = true});
    }

    int port;
    sshd.listener = visitor_listen(&port);
    text_format(sshd.port, sizeof sshd.port, "%d", port);
}

bool sshd_has_caller(void)
{
    return visitor_has_caller(sshd.listener);
}

pid_t sshd_answer(struct pty *pty)
{
    PTY_AWAIT(pty, sshd_has_caller());
    int connection = accept(sshd.listener, NULL, NULL);
    char configuration[FILE_PATH_BYTES];
    file_join(configuration, sshd.folder, "sshd_config");
    pid_t pid = fork();
    if (pid == 0) {
        dup2(connection, STDIN_FILENO);
        dup2(connection, STDOUT_FILENO);
        if (sshd.has_pam) {
            char path[FILE_PATH_BYTES];
            file_join(path, sshd.folder, "pam_folder.so");
            setenv("LD_PRELOAD", path, 1);
            file_join(path, sshd.folder, "installed/pam.d");
            setenv("PAM_FOLDER", path, 1);
        }
        execl(SSHD, SSHD, "-i", "-f", configuration, "-E", "sshd.log", (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    close(connection);
    return pid;
}

struct ssh_login sshd_log_in(const char *key, const char *option, const char *command)
{
    char identity[FILE_PATH_BYTES];
    text_format(identity, sizeof identity, "-oIdentityFile=%s", key);
    struct ssh_login login = {
        pty_start(&(struct pty_setup){
            .program = "ssh",
            .arguments = {"-F", "none", identity, "-p", sshd.port, "-oIdentitiesOnly=yes",
                          "-oIdentityAgent=none", "-oPasswordAuthentication=no",
                          "-oStrictHostKeyChecking=accept-new", "-oUserKnownHostsFile=known_hosts",
                          "-oKexAlgorithms=curve25519-sha256", option != NULL ? option : "-t",
                          "127.0.0.1", command}}),
        0};
    login.sshd = sshd_answer(login.pty);
    return login;
}

void sshd_cut_off(struct ssh_login login)
{
    if (!login.pty->exited) {
        kill(login.pty->pid, SIGKILL);
    }
    pty_free(login.pty);
    waitpid(login.sshd, NULL, 0);
}
