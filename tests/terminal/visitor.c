#include "terminal/visitor.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "base/text.h"
#include "support/harness.h"
#include "support/scratch.h"

enum {
    MOST_ENTRIES = 40,
};

bool visitor_has(const char *path, const char *package)
{
    bool present = file_describe(path).kind != FILE_MISSING;
    if (!present) {
        fprintf(stderr, "SKIP: a test needs %s (in Debian: %s)\n", path, package);
    }
    return present;
}

static void type_and_await_change(struct pty *pty, const char *keys)
{
    char *before = strdup(pty_text(pty));
    pty_type(pty, keys);
    PTY_AWAIT(pty, strcmp(before, pty_text(pty)) != 0);
    free(before);
}

void visitor_select(struct pty *pty, const char *label)
{
    char selected[80];
    text_format(selected, sizeof selected, "> %s", label);
    pty_await(pty, label);
    pty_settle(pty);
    for (int steps = 0; !pty_shows(pty, selected); steps++) {
        REQUIRE(steps < MOST_ENTRIES, "no way to \"%s\" in:\n%.3000s", label, pty_text(pty));
        type_and_await_change(pty, DOWN);
        pty_settle(pty);
    }
}

void visitor_choose(struct pty *pty, const char *label)
{
    visitor_select(pty, label);

    /* The next label may be on this screen too, in a line that describes the entry. */
    type_and_await_change(pty, ENTER);
}

void visitor_start_game(struct pty *pty)
{
    visitor_choose(pty, "New game");
    visitor_choose(pty, "Start");
    pty_await(pty, GAME_SIGN);
    pty_type(pty, "1" ENTER ESCAPE "n");
    pty_await(pty, "Wave 1/");
}

void visitor_type_randomly(struct pty *pty, struct random *random, int count, const char *spared)
{
    static const char *const common[] = {
        UP,  DOWN, LEFT, RIGHT, ENTER,     ENTER,     ENTER,  ESCAPE,         "\t",     "1",
        "w", "n",  ".",  "+",   "\033[5~", "\033[6~", "\177", "\xE5\x9F\x8E", CONTROL_L};
    for (int i = 0; i < count && !pty->exited; i++) {
        char key[32] = {(char)random_between(random, ' ', '~')};
        if (random_chance(random, 5)) {
            int button = random_below(random, 3);
            int x = random_between(random, 1, pty->emulator.columns + 2);
            int y = random_between(random, 1, pty->emulator.rows + 2);
            text_format(key, sizeof key, "\033[<%d;%d;%dM", button * 32, x, y);
        } else if (random_chance(random, 60) || strchr("q[O/~", key[0]) != NULL ||
                   strchr(spared, key[0]) != NULL) {
            text_copy(key, sizeof key, common[random_below(random, COUNT_OF(common))]);
        }
        pty_type(pty, key);
        if (i % 8 == 0) {
            pty_pump(pty, 2); /* lets ticks and frames fall between the keys */
        }
    }
}

struct pty *visitor_start_host(const char *seats, const char *bots,
                               char address[VISITOR_ADDRESS_BYTES])
{
    struct pty *host = PTY("host", "--listen", "127.0.0.1:0", "--players", seats, "--bots", bots,
                           "--repeat", "--json");
    PTY_AWAIT(host, strchr(buffer_text(&host->output), '}') != NULL);
    const char *port = strstr(host->output.bytes, "\"port\":") + strlen("\"port\":");
    text_format(address, VISITOR_ADDRESS_BYTES, "127.0.0.1:%ld", strtol(port, NULL, 10));
    return host;
}

void visitor_stop_host(struct pty *host)
{
    kill(host->pid, SIGTERM);
    pty_free(host);
}

int visitor_listen(int *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t length = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert(listener >= 0 && fcntl(listener, F_SETFD, FD_CLOEXEC) == 0 &&
              bind(listener, (struct sockaddr *)&address, length) == 0 &&
              listen(listener, 4) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &length) == 0);
    *port = ntohs(address.sin_port);
    return listener;
}

bool visitor_has_caller(int listener)
{
    return poll(&(struct pollfd){.fd = listener, .events = POLLIN}, 1, 0) > 0;
}

void visitor_expect_exit(struct pty *pty, int status)
{
    ck_assert_int_eq(pty_await_exit(pty), status);
    ck_assert(pty_is_restored(pty));
    pty_free(pty);
}

int visitor_count_commands(const char *path, const char *name)
{
    char field[32];
    text_format(field, sizeof field, "\"do\":\"%s\"", name);
    int count = 0;
    for (const char *at = scratch_read(path); (at = strstr(at, field)) != NULL; at++) {
        count++;
    }
    return count;
}

void visitor_find_game(const char *folder, char path[FILE_PATH_BYTES])
{
    struct file_list games = {0};
    struct error error;
    ck_assert_msg(folder_walk(folder, ".replay", &games, &error), "%s", error.text);
    ck_assert_int_eq(games.count, 1);
    text_copy(path, FILE_PATH_BYTES, games.paths[0]);
    file_list_free(&games);
}

const char *visitor_ask(const struct pty_setup *setup)
{
    static struct buffer said;
    struct pty *pty = pty_start(setup);
    int status = pty_await_exit(pty);
    buffer_truncate(&said, 0);
    buffer_append_text(&said, buffer_text(&pty->output));
    pty_free(pty);
    ck_assert_msg(status == 0, "status %d: %.2000s", status, buffer_text(&said));
    return buffer_text(&said);
}
