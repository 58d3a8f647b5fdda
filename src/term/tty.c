#include "term/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/integer.h"
#include "base/text.h"
#include "view/widgets/canvas.h"

enum {
    UNDO_BYTES = 256,
    STALL_MS = 250,
    MAX_COLUMNS = 1000,
    MAX_ROWS = 500,
};

static struct termios original_modes;
static int original_flags;
static char undo_sequence[UNDO_BYTES];
static atomic_bool is_raw;

bool tty_check(struct error *error)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        return error_set(error,
                         "standard %s is not a terminal, and this needs one (with ssh, add -t)",
                         isatty(STDIN_FILENO) ? "output" : "input");
    }
    return true;
}

bool tty_enter_raw_mode(const char *undo)
{
    /* Already raw means that SIGSTOP came and went: the original modes are saved already. */
    if (!is_raw) {
        if (tcgetattr(STDIN_FILENO, &original_modes) != 0) {
            return false;
        }
        original_flags = fcntl(STDOUT_FILENO, F_GETFL);
    }
    text_copy(undo_sequence, sizeof undo_sequence, undo);
    is_raw = true;

    /* Ctrl-c and Ctrl-z arrive as keys, so that they take their turn after those typed ahead. */
    struct termios raw = original_modes;
    raw.c_iflag &= ~(tcflag_t)(BRKINT | ICRNL | IGNCR | INLCR | ISTRIP | IXON | PARMRK);
    raw.c_oflag &= ~(tcflag_t)OPOST;
    raw.c_lflag &= ~(tcflag_t)(ECHO | ECHONL | ICANON | IEXTEN | ISIG);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    return tcsetattr(STDIN_FILENO, TCSANOW, &raw) == 0;
}

void tty_restore(void)
{
    if (!atomic_exchange(&is_raw, false)) {
        return;
    }
    if (!tty_write_all(undo_sequence, strlen(undo_sequence))) {
        tcflush(STDOUT_FILENO, TCOFLUSH); /* old frames matter less than this */
        tty_write_all(undo_sequence, strlen(undo_sequence));
    }
    tcflush(STDIN_FILENO, TCIFLUSH); /* or the shell would be given the game's keys */
    tcsetattr(STDIN_FILENO, TCSANOW, &original_modes);
    fcntl(STDOUT_FILENO, F_SETFL, original_flags); /* a crash may have cut tty_write() short */
}

struct point tty_size(void)
{
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) {
        return (struct point){CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS}; /* a serial line never says */
    }
    return (struct point){int_min(size.ws_col, MAX_COLUMNS), int_min(size.ws_row, MAX_ROWS)};
}

static int32_t transfer_result(ssize_t moved)
{
    if (moved < 0) {
        return errno == EAGAIN || errno == EINTR ? 0 : TTY_CLOSED;
    }
    return int_saturate(moved);
}

int32_t tty_read(char *bytes, int32_t capacity)
{
    ssize_t taken = read(STDIN_FILENO, bytes, (size_t)capacity);
    return taken == 0 ? TTY_CLOSED : transfer_result(taken);
}

int32_t tty_write(const char *bytes, size_t length)
{
    /* The flag is shared with the shell, so it is set for no longer than the call. */
    int flags = fcntl(STDOUT_FILENO, F_GETFL);
    fcntl(STDOUT_FILENO, F_SETFL, flags | O_NONBLOCK);
    int32_t written = transfer_result(write(STDOUT_FILENO, bytes, length));
    fcntl(STDOUT_FILENO, F_SETFL, flags);
    return written;
}

bool tty_write_all(const char *bytes, size_t length)
{
    while (length > 0) {
        struct pollfd room = {.fd = STDOUT_FILENO, .events = POLLOUT};
        int32_t written = poll(&room, 1, STALL_MS) == 0 ? TTY_CLOSED : tty_write(bytes, length);
        if (written == TTY_CLOSED) {
            return false;
        }
        bytes += written;
        length -= (size_t)written;
    }
    return true;
}
