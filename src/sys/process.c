#include "sys/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

/* POSIX leaves it to the program to declare, and only some C libraries do. */
extern char **environ; /* NOLINT(readability-redundant-declaration) */

enum {
    /* Above any that this program has open. */
    DESCRIPTOR_BOUND = 256,
};

static const char *invoked_as;

void process_note_name(const char *name)
{
    invoked_as = name;
}

static bool resolve_program(char out[FILE_PATH_BYTES], const char *path)
{
    return realpath(path, out) != NULL && file_describe(out).kind == FILE_REGULAR &&
           access(out, X_OK) == 0;
}

/* Repeats the shell's search, in which an empty entry means the working folder. */
static bool search_path(char out[FILE_PATH_BYTES], const char *name)
{
    for (const char *entry = getenv("PATH"); entry != NULL;) {
        int length = (int)strcspn(entry, ":");
        char candidate[FILE_PATH_BYTES];
        text_format(candidate, sizeof candidate, "%.*s%s%s", length, entry, length > 0 ? "/" : "",
                    name);
        if (resolve_program(out, candidate)) {
            return true;
        }
        entry = entry[length] == ':' ? entry + length + 1 : NULL;
    }
    return false;
}

bool process_find_named(char out[FILE_PATH_BYTES], const char *name)
{
    return strchr(name, '/') != NULL ? resolve_program(out, name) : search_path(out, name);
}

bool process_find_program(char out[FILE_PATH_BYTES])
{
#ifdef HAVE_LINUX_PROC
    if (resolve_program(out, "/proc/self/exe")) {
        return true;
    }
#endif
    return invoked_as != NULL && process_find_named(out, invoked_as);
}

struct file_info process_describe_program(void)
{
    struct file_info info = {0};
    char path[FILE_PATH_BYTES];
#ifdef HAVE_LINUX_PROC
    info = file_describe("/proc/self/exe");
#endif
    return info.kind == FILE_MISSING && process_find_program(path) ? file_describe(path) : info;
}

static void close_other_descriptors(void)
{
    for (int descriptor = STDERR_FILENO + 1; descriptor < DESCRIPTOR_BOUND; descriptor++) {
        close(descriptor);
    }
}

/* It forks, since not every posix_spawn() can start a session. */
bool process_start(pid_t *process, const char *path, const char *const words[], const int streams[],
                   bool has_terminal)
{
    signal(SIGCHLD, SIG_DFL); /* if it was inherited as ignored, no exit could be seen */
    pid_t child = fork();
    if (child == 0) {
        if (!has_terminal) {
            setsid();
        }
        for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
            dup2(streams[descriptor], descriptor);
        }
        close_other_descriptors();
        sigset_t none;
        sigemptyset(&none);
        pthread_sigmask(SIG_SETMASK, &none, NULL);
        signal(SIGPIPE, SIG_DFL);
        execv(path, (char *const *)words);
        _exit(EXIT_FAILURE);
    }
    *process = child > 0 ? child : 0;
    return child > 0;
}

/* The environment, with `setting` ("NAME=value") in place of any other of that name. */
static char **environment_with(char *setting)
{
    size_t count = 0;
    while (environ[count] != NULL) {
        count++;
    }
    char **copy = memory_new(count + 2, sizeof *copy);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (strncmp(environ[i], setting, strcspn(setting, "=") + 1) != 0) {
            copy[kept++] = environ[i];
        }
    }
    copy[kept] = setting;
    return copy;
}

/*
 * A double fork: the child exits at once, so init adopts the grandchild and reaps it. It takes no
 * lock and no memory, since another thread may have held the lock at the fork.
 */
static _Noreturn void exec_detached(const char *words[], char *environment[], int output)
{
    if (setsid() < 0 || fork() != 0) {
        _exit(EXIT_SUCCESS);
    }
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    close_other_descriptors();
    environ = environment;
    execvp(words[0], (char *const *)words);
    _exit(EXIT_FAILURE);
}

static pid_t fork_detached(const char *words[], const char *variable, const char *value, int output)
{
    char program[FILE_PATH_BYTES];
    bool has_path = process_find_program(program);
    struct buffer setting = {0};
    buffer_printf(&setting, "%s=%s", variable, value);
    char **environment = environment_with(setting.bytes);
    pid_t child = fork();
    if (child == 0) {
        words[0] = has_path ? program : words[0]; /* by which the copy finds its own file */
        exec_detached(words, environment, output);
    }
    free(environment);
    buffer_free(&setting);
    return child;
}

bool process_start_detached(const char *words[], const char *variable, const char *value,
                            struct buffer *first_line, struct error *error)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return error_set(error, "cannot make a pipe: %s", strerror(errno));
    }
    pid_t child = fork_detached(words, variable, value, ends[1]);
    close(ends[1]);
    for (char byte; read(ends[0], &byte, 1) == 1;) {
        if (byte != '\n') {
            buffer_append_byte(first_line, (uint8_t)byte);
        } else if (strstr(buffer_text(first_line), ": warning: ") != NULL) {
            buffer_truncate(first_line, 0);
        } else {
            break;
        }
    }
    close(ends[0]);
    if (child > 0) {
        waitpid(child, NULL, 0);
    }
    return first_line->length > 0 || error_set(error, "cannot start another %s", words[0]);
}
