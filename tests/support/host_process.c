#include "support/host_process.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_WORDS = 32,
    LINE_BYTES = 4096,
};

static void require(bool condition, const char *what)
{
    if (!condition) {
        perror(what);
        abort();
    }
}

static const char this_build[] = BUILD_ROOT "/redoubt";

static void become_host(const char *program, const char *command, const char *flags,
                        int descriptor_limit)
{
    const char *words[MAX_WORDS] = {program, command, "--json", "--listen", "127.0.0.1:0"};
    int count = strstr(flags, "--listen") != NULL ? 3 : 5;
    words[count] = words[count + 1] = NULL;
    for (char *word = strtok(strdup(flags), " "); word != NULL; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    struct rlimit limit = {descriptor_limit, descriptor_limit};
    require(descriptor_limit == 0 || setrlimit(RLIMIT_NOFILE, &limit) == 0, "setrlimit");
    execv(program, (char *const *)words);
    require(false, "redoubt");
}

static struct host_process start(const char *program, const char *command, const char *flags,
                                 int descriptor_limit)
{
    int ends[2];
    require(pipe(ends) == 0, "pipe");
    struct host_process host = {.pid = fork(), .address.host = "127.0.0.1"};
    require(host.pid >= 0, "fork");
    if (host.pid == 0) {
        dup2(ends[1], STDOUT_FILENO);
        close(ends[0]);
        close(ends[1]);
        become_host(program, command, flags, descriptor_limit);
    }
    close(ends[1]);
    host.output = fdopen(ends[0], "r");
    const char *line = host_process_await(&host, "\"listening\"");
    host.address.port = (int32_t)strtol(strrchr(line, ':') + 1, NULL, 10);
    return host;
}

struct host_process host_process_start(const char *flags, int descriptor_limit)
{
    return start(this_build, "host", flags, descriptor_limit);
}

struct host_process host_process_start_program(const char *program, const char *flags)
{
    return start(program, "host", flags, 0);
}

struct host_process host_process_start_server(const char *flags)
{
    return start(this_build, "server", flags, 0);
}

int host_process_connect(const struct host_process *host)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)host->address.port),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    int link = socket(AF_INET, SOCK_STREAM, 0);
    require(connect(link, (struct sockaddr *)&address, sizeof address) == 0, "connect");
    setsockopt(link, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return link;
}

const char *host_process_await(struct host_process *host, const char *text)
{
    static char line[LINE_BYTES];
    do {
        require(fgets(line, sizeof line, host->output) != NULL, text);
    } while (strstr(line, text) == NULL);
    return line;
}

int host_process_stop(struct host_process *host)
{
    int status = 0;
    kill(host->pid, SIGTERM);
    while (fgetc(host->output) != EOF) {
    }
    fclose(host->output);
    waitpid(host->pid, &status, 0);
    return status;
}
