/* A player's steps through the menu and a game, for tests to which they are only the means. */
#ifndef REDOUBT_TESTS_VISITOR_H
#define REDOUBT_TESTS_VISITOR_H

#include "base/random.h"
#include "sys/folder.h"
#include "terminal/pty.h"

/* Words that are on the screen throughout the menu, and throughout a game. */
#define MENU_SIGN "New game"
#define GAME_SIGN "Lives"

enum {
    VISITOR_ADDRESS_BYTES = 32,
};

/* Whether a file exists. If not, it says that a test is left out. CI installs every such package.
 */
bool visitor_has(const char *path, const char *package);

/* Both move down a list to the entry that starts so. The second also chooses it. */
void visitor_select(struct pty *pty, const char *label);
void visitor_choose(struct pty *pty, const char *label);

/* From the menu to a maze with one tower built and the first wave called. */
void visitor_start_game(struct pty *pty);

/* Keys and clicks: any but the spared, `q`, which ends things, and those that spell a path. */
void visitor_type_randomly(struct pty *pty, struct random *random, int count, const char *spared);

/* A PvP host on a free port of the loopback address. */
struct pty *visitor_start_host(const char *seats, const char *bots,
                               char address[VISITOR_ADDRESS_BYTES]);
void visitor_stop_host(struct pty *host);

/* A socket that listens on a free port of the loopback address, and whether a call waits there. */
int visitor_listen(int *port);
bool visitor_has_caller(int listener);

/* Waits for the program to end with that status and the terminal restored, and frees `pty`. */
void visitor_expect_exit(struct pty *pty, int status);

/* How many commands of that name a recording holds. */
int visitor_count_commands(const char *path, const char *name);

/* Puts in `path` the only replay or save under a folder, and fails if there is not just one. */
void visitor_find_game(const char *folder, char path[FILE_PATH_BYTES]);

/* What `redoubt` prints for these arguments, valid until the next call. It has to succeed. */
#define REDOUBT_SAYS(...) visitor_ask(&(struct pty_setup){.arguments = {__VA_ARGS__}})
const char *visitor_ask(const struct pty_setup *setup);

#endif
