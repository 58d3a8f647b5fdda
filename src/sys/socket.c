#include "sys/socket.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/text.h"

enum {
    /* By default the kernel buffers megabytes for a peer that has stopped reading. */
    SEND_BUFFER_BYTES = 32 * 1024,
    BACKLOG = 1024,
    PORT_TEXT_BYTES = 8,
};

static bool is_all_digits(const char *text)
{
    return text[0] != '\0' && text[strspn(text, "0123456789")] == '\0';
}

bool address_parse(struct address *address, const char *text, int32_t default_port,
                   struct error *error)
{
    const char *host = text;
    size_t length = strlen(text);
    const char *colon = strchr(text, ':');
    const char *port = NULL;
    if (text[0] == '[') {
        const char *end = strchr(text, ']');
        if (end == NULL || (end[1] != '\0' && end[1] != ':')) {
            return error_set(error, "\"%s\" is no address; IPv6 is written [::1]:%d", text,
                             default_port);
        }
        host = text + 1;
        length = (size_t)(end - host);
        port = end[1] == ':' ? end + 2 : NULL;
    } else if (colon != NULL && colon == strrchr(text, ':')) {
        length = (size_t)(colon - text);
        port = colon + 1;
    } else if (is_all_digits(text)) {
        length = 0;
        port = text;
    }
    *address = (struct address){.host = ADDRESS_LOOPBACK, .port = default_port};
    if (port != NULL && (!is_all_digits(port) || !text_to_i32(port, &address->port) ||
                         address->port > UINT16_MAX)) {
        return error_set(error, "\"%s\": the port must be a number from 0 to %d", text, UINT16_MAX);
    }
    if (length >= sizeof address->host) {
        return error_set(error, "a host's name has at most %d bytes", ADDRESS_HOST_BYTES - 1);
    }
    if (length > 0) {
        text_copy(address->host, length + 1, host);
    }
    return true;
}

void address_to_text(const struct address *address, char text[ADDRESS_TEXT_BYTES])
{
    bool is_ipv6 = strchr(address->host, ':') != NULL;
    text_format(text, ADDRESS_TEXT_BYTES, is_ipv6 ? "[%s]:%d" : "%s:%d", address->host,
                address->port);
}

void address_make_public(struct address *address)
{
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0) {
        return;
    }
    for (const struct ifaddrs *each = interfaces; each != NULL; each = each->ifa_next) {
        if (each->ifa_addr != NULL && each->ifa_addr->sa_family == AF_INET &&
            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING) {
            struct sockaddr_in found;
            memcpy(&found, each->ifa_addr, sizeof found);
            inet_ntop(AF_INET, &found.sin_addr, address->host, sizeof address->host);
            break;
        }
    }
    freeifaddrs(interfaces);
}

static bool look_up(const struct address *address, struct addrinfo **found, struct error *error)
{
    char port[PORT_TEXT_BYTES];
    text_format(port, sizeof port, "%d", address->port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    int status = getaddrinfo(address->host, port, &hints, found);
    if (status != 0) {
        *found = NULL;
        return error_set(error, "cannot look up \"%s\": %s", address->host, gai_strerror(status));
    }
    return true;
}

static void set_option(int socket, int level, int name, int value)
{
    setsockopt(socket, level, name, &value, sizeof value);
}

static int configure(int socket)
{
    if (socket >= 0) {
        fcntl(socket, F_SETFD, FD_CLOEXEC);
        fcntl(socket, F_SETFL, O_NONBLOCK);
        set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
        set_option(socket, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER_BYTES);
    }
    return socket;
}

static int listen_on(const struct addrinfo *candidate)
{
    int listener =
        configure(socket(candidate->ai_family, candidate->ai_socktype, candidate->ai_protocol));
    if (listener == SOCKET_NONE) {
        return SOCKET_NONE;
    }
    set_option(listener, SOL_SOCKET, SO_REUSEADDR, 1);
    if (candidate->ai_family == AF_INET6) {
        set_option(listener, IPPROTO_IPV6, IPV6_V6ONLY, 0); /* so that [::] takes IPv4 too */
    }
    if (bind(listener, candidate->ai_addr, candidate->ai_addrlen) != 0 ||
        listen(listener, BACKLOG) != 0) {
        socket_close(&listener);
    }
    return listener;
}

static int32_t bound_port(int listener)
{
    union {
        struct sockaddr any;
        struct sockaddr_in ipv4;
        struct sockaddr_in6 ipv6;
    } bound = {.ipv6 = {0}};
    socklen_t length = sizeof bound;
    getsockname(listener, &bound.any, &length);
    return ntohs(bound.any.sa_family == AF_INET6 ? bound.ipv6.sin6_port : bound.ipv4.sin_port);
}

int socket_listen(struct address *address, struct error *error)
{
    struct addrinfo *found;
    if (!look_up(address, &found, error)) {
        return SOCKET_NONE;
    }
    int listener = SOCKET_NONE;
    for (struct addrinfo *candidate = found; candidate != NULL && listener == SOCKET_NONE;
         candidate = candidate->ai_next) {
        listener = listen_on(candidate);
    }
    if (listener == SOCKET_NONE) {
        const char *cause = strerror(errno);
        char text[ADDRESS_TEXT_BYTES];
        address_to_text(address, text);
        error_format(error, "cannot listen on %s: %s", text, cause);
    } else {
        address->port = bound_port(listener);
    }
    freeaddrinfo(found);
    return listener;
}

int socket_accept(int listener, bool *is_exhausted)
{
    int socket = accept(listener, NULL, NULL);
    *is_exhausted = socket == SOCKET_NONE &&
                    (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM);
    return configure(socket);
}

void socket_name_peer(int socket, char text[SOCKET_PEER_BYTES])
{
    struct sockaddr_storage peer;
    socklen_t length = sizeof peer;
    if (getpeername(socket, (struct sockaddr *)&peer, &length) != 0 ||
        getnameinfo((struct sockaddr *)&peer, length, text, SOCKET_PEER_BYTES, NULL, 0,
                    NI_NUMERICHOST) != 0) {
        text[0] = '\0';
    }
}

void socket_raise_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

bool socket_pair(int *ours, int *theirs)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return false;
    }
    *ours = configure(ends[0]);
    *theirs = ends[1];
    fcntl(*theirs, F_SETFD, FD_CLOEXEC);
    return true;
}

bool connector_start(struct connector *connector, const struct address *address,
                     struct error *error)
{
    connector_free(connector);
    bool is_found = look_up(address, &connector->found, error);
    connector->next = connector->found;
    return is_found;
}

int connector_try(struct connector *connector)
{
    while (connector->next != NULL) {
        const struct addrinfo *candidate = connector->next;
        connector->next = candidate->ai_next;
        int descriptor =
            configure(socket(candidate->ai_family, candidate->ai_socktype, candidate->ai_protocol));
        if (descriptor != SOCKET_NONE &&
            (connect(descriptor, candidate->ai_addr, candidate->ai_addrlen) == 0 ||
             errno == EINPROGRESS)) {
            return descriptor;
        }
        connector->last_errno = errno;
        socket_close(&descriptor);
    }
    return SOCKET_NONE;
}

bool connector_succeeded(struct connector *connector, int socket)
{
    socklen_t length = sizeof connector->last_errno;
    if (getsockopt(socket, SOL_SOCKET, SO_ERROR, &connector->last_errno, &length) != 0) {
        connector->last_errno = errno;
    }
    return connector->last_errno == 0;
}

void connector_free(struct connector *connector)
{
    if (connector->found != NULL) {
        freeaddrinfo(connector->found);
    }
    *connector = (struct connector){0};
}

static bool is_transient(int cause)
{
    return cause == EAGAIN || cause == EINTR;
}

bool socket_receive(int socket, struct buffer *in, size_t limit_bytes)
{
    size_t before = in->length;
    char *room = buffer_extend(in, limit_bytes);
    errno = 0;
    ssize_t count = recv(socket, room, limit_bytes, 0);
    buffer_truncate(in, before + (count > 0 ? (size_t)count : 0));
    return count > 0 || (count < 0 && is_transient(errno));
}

bool socket_send(int socket, struct buffer *out)
{
    ssize_t count = send(socket, out->bytes, out->length, MSG_NOSIGNAL);
    if (count < 0) {
        return is_transient(errno);
    }
    buffer_consume(out, (size_t)count);
    return true;
}

void socket_shut_down_output(int socket)
{
    shutdown(socket, SHUT_WR);
}

void socket_close(int *socket)
{
    if (*socket != SOCKET_NONE) {
        int before = errno;
        close(*socket);
        errno = before;
        *socket = SOCKET_NONE;
    }
}
