#include "sys/tunnel.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "sys/clock.h"
#include "sys/process.h"
#include "sys/signals.h"

#define SCHEME "ssh://"
#define URL_FORM SCHEME "[USER@]HOST[:SSH-PORT][/GAME-PORT]"

/* ssh may put a name into a ProxyCommand, so these have nothing that is special to a shell. */
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"
#define HOST_CHARACTERS NAME_CHARACTERS ":%"
#define USER_CHARACTERS NAME_CHARACTERS "@+"

/* How OpenSSH reports that the server's own connection to the target was refused. */
#define REFUSAL_MESSAGE "connect failed: Connection refused"

/* That the server will not connect there; that it could not; and that it is no ssh server. */
#define PROHIBITION_MESSAGE "open failed: administratively prohibited"
#define NO_TARGET_MESSAGE "open failed"
#define BANNER_MESSAGE "banner exchange"
#define IDENTIFICATION_MESSAGE "kex_exchange_identification"

#define DIGITS "0123456789"

enum {
    MESSAGE_BYTES = 4096,
    CAUSE_LINES = 2, /* ssh often follows the cause with "stdio forwarding failed" */
    LOGIN_POLL_MS = 10,
    EXIT_LIMIT_MS = 250,
    MAX_WORDS = 12,
};

struct tunnel {
    struct tunnel_url url;
    char program[FILE_PATH_BYTES];
    pid_t process;     /* or 0 */
    bool has_terminal; /* if not, it leads a session of its own */
    int socket;        /* to its standard input and output, until that is handed over */
    int errors;        /* from its standard error */
    struct buffer messages;
};

bool tunnel_is_url(const char *text)
{
    char start[sizeof SCHEME];
    text_copy(start, sizeof start, text);
    return text_same(start, SCHEME);
}

static bool check_name(const char *name, const char *what, const char *allowed, struct error *error)
{
    if (name[0] == '\0') {
        return error_set(error, "the %s is missing; expected " URL_FORM, what);
    }
    if (name[0] == '-') {
        return error_set(error, "the %s begins with \"-\", as an option of ssh does", what);
    }
    return name[strspn(name, allowed)] == '\0' ||
           error_set(error, "the %s may have only letters, digits and \"%s\"", what,
                     strchr(allowed, '.'));
}

/* Whether it is ":N:N". */
static bool is_two_ports(const char *text)
{
    for (int32_t i = 0; i < 2; i++) {
        size_t digits = text[0] == ':' ? strspn(text + 1, DIGITS) : 0;
        if (digits == 0) {
            return false;
        }
        text += 1 + digits;
    }
    return text[0] == '\0';
}

/* Unlike address_parse(), it has no default host, and takes a number alone for a name. */
static bool parse_server(struct address *server, const char *text, struct error *error)
{
    const char *colon = strchr(text, ':');
    const char *last_colon = strrchr(text, ':');
    if (colon != NULL && is_two_ports(colon)) {
        return error_set(error, "the game's port follows a slash, as in " SCHEME "%.*s/%s",
                         (int)(last_colon - text), text, last_colon + 1);
    }
    if (text[0] != '[' && colon != last_colon) {
        return error_set(error, "an IPv6 address goes in brackets, as in " SCHEME "[::1]");
    }
    if (text[0] != '[' && colon == NULL) {
        *server = (struct address){0};
        text_copy(server->host, sizeof server->host, text);
    } else if (!address_parse(server, text, 0, error)) {
        return false;
    } else if (colon == text || text_has_prefix(text, "[]")) {
        server->host[0] = '\0';
    }
    return check_name(server->host, "host", HOST_CHARACTERS, error);
}

/* It cuts `rest`, which follows the scheme, into its parts. */
static bool parse_parts(struct tunnel_url *url, char *rest, int32_t default_port,
                        struct error *error)
{
    char *slash = strchr(rest, '/');
    if (slash != NULL) {
        *slash = '\0';
    }
    char *at = strrchr(rest, '@');
    if (at != NULL) {
        *at = '\0';
        text_copy(url->user, sizeof url->user, rest);
    }
    return (at == NULL || check_name(url->user, "user", USER_CHARACTERS, error)) &&
           parse_server(&url->server, at != NULL ? at + 1 : rest, error) &&
           address_parse(&url->target, slash != NULL ? slash + 1 : "", default_port, error) &&
           check_name(url->target.host, "game's address", HOST_CHARACTERS, error) &&
           (url->target.port > 0 || error_set(error, "the game's port cannot be 0"));
}

static void write_url(struct buffer *out, const struct tunnel_url *url, int32_t default_port)
{
    buffer_printf(out, SCHEME "%s%s", url->user, url->user[0] != '\0' ? "@" : "");
    buffer_printf(out, strchr(url->server.host, ':') != NULL ? "[%s]" : "%s", url->server.host);
    if (url->server.port > 0) {
        buffer_printf(out, ":%d", url->server.port);
    }
    if (strcmp(url->target.host, ADDRESS_LOOPBACK) != 0) {
        char target[ADDRESS_TEXT_BYTES];
        address_to_text(&url->target, target);
        buffer_printf(out, "/%s", target);
    } else if (url->target.port != default_port) {
        buffer_printf(out, "/%d", url->target.port);
    }
}

bool tunnel_url_parse(struct tunnel_url *url, const char *text, int32_t default_port,
                      struct error *error)
{
    *url = (struct tunnel_url){0};
    char rest[ADDRESS_HOST_BYTES];
    if (strlen(text) >= sizeof rest) {
        return error_set(error, "an " SCHEME " address has at most %zu bytes", sizeof rest - 1);
    }
    if (!tunnel_is_url(text)) {
        return error_set(error, "found \"%s\"; expected " URL_FORM, text);
    }
    text_copy(rest, sizeof rest, text + strlen(SCHEME));
    if (!parse_parts(url, rest, default_port, error)) {
        return error_set(error, "%s: %s", text, error->text);
    }
    struct buffer written = {0};
    write_url(&written, url, default_port);
    text_copy(url->text, sizeof url->text, written.bytes);
    buffer_free(&written);
    return true;
}

bool tunnel_check_no_user(const char *text, struct error *error)
{
    return strchr(text, '@') == NULL ||
           error_set(error,
                     "\"%s\" names a user, which only ssh takes; try " SCHEME "%s (" URL_FORM ")",
                     text, text);
}

static void list_words(const struct tunnel *tunnel, const char *target, const char *port,
                       const char *words[MAX_WORDS])
{
    int32_t count = 0;
    words[count++] = "ssh";
    words[count++] = "-W";
    words[count++] = target;
    const char *const options[][2] = {
        {"-p", tunnel->url.server.port > 0 ? port : ""},
        {"-l", tunnel->url.user},
        {"-o", tunnel->has_terminal ? "" : "BatchMode=yes"},
    };
    for (int32_t i = 0; i < COUNT_OF(options); i++) {
        if (options[i][1][0] != '\0') {
            words[count++] = options[i][0];
            words[count++] = options[i][1];
        }
    }
    words[count++] = "--";
    words[count++] = tunnel->url.server.host;
    words[count] = NULL;
}

/* `input` gets ssh's own end of the socket, for the caller to close, even after a failure. */
static bool start_ssh(struct tunnel *tunnel, int *input, struct error *error)
{
    char target[ADDRESS_TEXT_BYTES];
    char port[sizeof "65535"];
    const char *words[MAX_WORDS];
    address_to_text(&tunnel->url.target, target);
    text_format(port, sizeof port, "%d", tunnel->url.server.port);
    list_words(tunnel, target, port, words);

    int errors = SOCKET_NONE;
    bool has_started = socket_pair(&tunnel->socket, input) &&
                       socket_pair(&tunnel->errors, &errors) &&
                       process_start(&tunnel->process, tunnel->program, words,
                                     (const int[]){*input, *input, errors}, tunnel->has_terminal);
    socket_close(&errors);
    return has_started || error_set(error, "cannot start ssh: %s", strerror(errno));
}

static bool has_exited(const struct tunnel *tunnel)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)tunnel->process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

/* SIGTERM comes first, since an ssh that is asking for a password has turned the echo off. */
static void end_ssh(struct tunnel *tunnel)
{
    socket_close(&tunnel->socket);
    if (tunnel->process > 0) {
        kill(tunnel->process, SIGTERM);
        int64_t limit_ms = clock_now_ms() + EXIT_LIMIT_MS;
        while (!has_exited(tunnel) && clock_now_ms() < limit_ms) {
            clock_sleep_ms(1);
        }
        if (!tunnel->has_terminal) {
            kill(-tunnel->process, SIGKILL); /* with any proxy that it has started */
        }
        kill(tunnel->process, SIGKILL);
        waitpid(tunnel->process, NULL, 0);
        tunnel->process = 0;
    }
    socket_close(&tunnel->errors);
    buffer_free(&tunnel->messages);
}

/* Keeps the latest of what ssh has printed. It copies what is new to `shown`, unless that is -1. */
static void read_messages(struct tunnel *tunnel, int shown)
{
    struct buffer *messages = &tunnel->messages;
    for (bool has_more = true; has_more;) {
        size_t known = messages->length;
        has_more =
            socket_receive(tunnel->errors, messages, MESSAGE_BYTES) && messages->length > known;
        if (shown >= 0) {
            file_write_all(shown, messages->bytes + known, messages->length - known);
        }
        buffer_consume(messages,
                       messages->length > MESSAGE_BYTES ? messages->length - MESSAGE_BYTES : 0);
    }
}

void tunnel_forget_messages(struct tunnel *tunnel)
{
    read_messages(tunnel, -1);
    buffer_truncate(&tunnel->messages, 0);
}

enum tunnel_end tunnel_explain_end(struct tunnel *tunnel, struct error *cause)
{
    read_messages(tunnel, -1);
    const char *text = buffer_text(&tunnel->messages);
    size_t start = tunnel->messages.length;
    *cause = (struct error){0};
    for (int32_t lines = 0; lines < CAUSE_LINES && start > 0; start -= start > 0) {
        size_t end = start;
        while (start > 0 && text[start - 1] != '\n' && text[start - 1] != '\r') {
            start--;
        }
        if (start < end) {
            error_format(cause, "%.*s%s%s", (int)(end - start), text + start,
                         lines++ > 0 ? "; " : "", cause->text);
        }
    }
    if (cause->text[0] == '\0') {
        error_format(cause, "ssh closed the connection");
        return TUNNEL_CLOSED;
    }
    return strstr(text, REFUSAL_MESSAGE) != NULL ? TUNNEL_REFUSED : TUNNEL_SSH_FAILED;
}

/* To ssh's error it adds the likely mistake in the URL. */
static void explain_login(struct tunnel *tunnel, struct tunnel_echo echo, struct error *error)
{
    const struct tunnel_url *url = &tunnel->url;
    if (tunnel_explain_end(tunnel, error) != TUNNEL_CLOSED && echo.stays_visible) {
        error_format(error, "ssh failed");
    }
    const char *text = buffer_text(&tunnel->messages);
    char target[ADDRESS_TEXT_BYTES];
    address_to_text(&url->target, target);
    if (strstr(text, PROHIBITION_MESSAGE) != NULL) {
        error_format(error, "%s; %s allows no tunnel to %s, so the match may have another port",
                     error->text, url->server.host, target);
    } else if (strstr(text, NO_TARGET_MESSAGE) != NULL) {
        error_format(error, "%s; no match is at %s on %s (the game's port follows a slash)",
                     error->text, target, url->server.host);
    } else if (url->server.port > 0 && (strstr(text, BANNER_MESSAGE) != NULL ||
                                        strstr(text, IDENTIFICATION_MESSAGE) != NULL)) {
        error_format(error,
                     "%s; the port after the colon is ssh's, so if it is the game's, write /%d",
                     error->text, url->server.port);
    }
}

/* No event tells that the greeting has left `input`, so that is polled. */
static bool await_login(struct tunnel *tunnel, int input, struct tunnel_echo echo,
                        struct error *error)
{
    for (;;) {
        bool has_failed = has_exited(tunnel);
        read_messages(tunnel, echo.descriptor);
        if (signals_stop_requested()) {
            return error_set(error, "interrupted");
        }
        if (poll(&(struct pollfd){input, POLLIN, 0}, 1, 0) == 0) {
            return true;
        }
        if (has_failed) {
            explain_login(tunnel, echo, error);
            return false;
        }
        if (signals_take() & SIGNAL_SUSPEND) {
            signals_suspend(false);
        }
        clock_sleep_ms(LOGIN_POLL_MS);
    }
}

struct tunnel *tunnel_open(const struct tunnel_url *url, const struct buffer *greeting,
                           struct tunnel_echo echo, struct error *error)
{
    struct tunnel *tunnel = memory_new(1, sizeof *tunnel);
    *tunnel = (struct tunnel){
        .url = *url, .has_terminal = true, .socket = SOCKET_NONE, .errors = SOCKET_NONE};
    int input = SOCKET_NONE;
    bool is_open = (process_find_named(tunnel->program, "ssh") ||
                    error_set(error, "there is no ssh on the PATH")) &&
                   start_ssh(tunnel, &input, error) &&
                   (file_write_all(tunnel->socket, greeting->bytes, greeting->length) ||
                    file_fail(error, "ssh", "write")) &&
                   await_login(tunnel, input, echo, error);
    socket_close(&input);
    if (!is_open) {
        tunnel_close(tunnel);
        return NULL;
    }
    return tunnel;
}

void tunnel_close(struct tunnel *tunnel)
{
    if (tunnel != NULL) {
        end_ssh(tunnel);
        free(tunnel);
    }
}

const char *tunnel_name(const struct tunnel *tunnel)
{
    return tunnel->url.text;
}

int tunnel_connect(struct tunnel *tunnel, struct error *error)
{
    if (tunnel->socket == SOCKET_NONE) {
        end_ssh(tunnel);
        tunnel->has_terminal = false;
        int input = SOCKET_NONE;
        if (!start_ssh(tunnel, &input, error)) {
            end_ssh(tunnel);
        }
        socket_close(&input);
    }
    int socket = tunnel->socket;
    tunnel->socket = SOCKET_NONE;
    return socket;
}
