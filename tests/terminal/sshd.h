/*
 * The installed configuration of data/server, under the real sshd and ssh. The test listens on
 * loopback itself and hands each connection to `sshd -i`, so no sshd outlives a login.
 */
#ifndef REDOUBT_TESTS_SSHD_H
#define REDOUBT_TESTS_SSHD_H

#include "terminal/visitor.h"

#define SSHD "/usr/sbin/sshd"

struct sshd {
    /* A test may set these two before sshd_prepare(). */
    bool has_pam;
    const char *kiosk_flags; /* each after a space, in place of the installed --host */

    const char *folder;
    int listener;
    char port[8];
};

/* Each test is a process of its own, and so has its own. */
extern struct sshd sshd;

struct ssh_login {
    struct pty *pty;
    pid_t sshd;
};

/*
 * `folder` is the test's scratch folder. It gets the keys "first_key" and "second_key", and the
 * kiosk's "root". A tunnel may reach `game_port`.
 */
void sshd_prepare(const char *folder, int game_port);

/* Writes the admin's own file, with these lines ahead of the installed ones. */
void sshd_configure(const char *settings);

/* Replaces the first `old` in a text of the configuration, and fails if there is none. */
void sshd_replace(struct buffer *text, const char *old, const char *new);

bool sshd_has_caller(void);

/* Waits for the program to call, and returns the sshd that answers. */
pid_t sshd_answer(struct pty *pty);

/* `key` may be "none". `option` and `command` may be NULL. */
struct ssh_login sshd_log_in(const char *key, const char *option, const char *command);

/* Kills the client if it still runs, and frees the login. */
void sshd_cut_off(struct ssh_login login);

#endif
