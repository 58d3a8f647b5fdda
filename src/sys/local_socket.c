#include "sys/local_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "sys/file.h"

enum {
    BACKLOG = 64,
};

enum socket_role {
    ROLE_LISTENER,
    ROLE_CALLER,
};

static int attach_to(int socket, enum socket_role role, const struct sockaddr_un *address)
{
    const struct sockaddr *any = (const struct sockaddr *)address;
    int status = role == ROLE_LISTENER ? bind(socket, any, sizeof *address)
                                       : connect(socket, any, sizeof *address);
    return status == 0 ? 0 : errno;
}

/*
 * Binds or connects, and returns 0 or the cause. An address holds only about 100 bytes, so a longer
 * path is named from within its folder. The working folder belongs to all threads, and so a child
 * process, which shares the socket, goes there instead.
 */
static int attach(int socket, enum socket_role role, const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    bool fits = strlen(path) < sizeof address.sun_path;
    text_copy(address.sun_path, sizeof address.sun_path, fits ? path : file_base_name(path));
    if (fits) {
        return attach_to(socket, role, &address);
    }
    char folder[FILE_PATH_BYTES];
    file_parent(folder, path);
    pid_t child = fork();
    if (child == 0) {
        _exit(chdir(folder) == 0 ? attach_to(socket, role, &address) : errno);
    }
    int status = 0;
    while (child < 0 || waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) {
            return errno;
        }
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : EINTR;
}

/* Returns SOCKET_NONE with errno set. */
static int open_attached(enum socket_role role, const char *path)
{
    int descriptor = socket(AF_UNIX, SOCK_STREAM, 0);
    if (descriptor != SOCKET_NONE) {
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
        fcntl(descriptor, F_SETFL, O_NONBLOCK);
        errno = attach(descriptor, role, path);
        if (errno != 0) {
            socket_close(&descriptor);
        }
    }
    return descriptor;
}

int local_socket_listen(const char *path, struct error *error)
{
    if (!file_remove(path, error)) {
        return SOCKET_NONE;
    }
    /* Nobody can connect before listen(), and by then the file is private. */
    int listener = open_attached(ROLE_LISTENER, path);
    if (listener == SOCKET_NONE || chmod(path, S_IRUSR | S_IWUSR) != 0 ||
        listen(listener, BACKLOG) != 0) {
        file_fail(error, path, "listen");
        socket_close(&listener);
    }
    return listener;
}

static bool is_same_user(int socket)
{
#if defined __linux__
    struct ucred peer;
    socklen_t length = sizeof peer;
    return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &length) == 0 &&
           peer.uid == geteuid();
#else
    uid_t user;
    gid_t group;
    return getpeereid(socket, &user, &group) == 0 && user == geteuid();
#endif
}

int local_socket_accept(int listener, bool *is_exhausted)
{
    int socket = socket_accept(listener, is_exhausted);
    if (socket != SOCKET_NONE && !is_same_user(socket)) {
        socket_close(&socket);
    }
    return socket;
}

bool local_socket_connect(const char *path, int *socket, struct error *error)
{
    *socket = open_attached(ROLE_CALLER, path);
    return *socket != SOCKET_NONE || errno == ENOENT || errno == ECONNREFUSED ||
           file_fail(error, path, "connect");
}
