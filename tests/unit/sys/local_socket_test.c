#include "sys/local_socket.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "sys/folder.h"

enum {
    OTHER_USER = 65534,
};

static int call(const char *path)
{
    int socket;
    struct error error;
    ck_assert_msg(local_socket_connect(path, &socket, &error), "%s", error.text);
    return socket;
}

TEST_EACH(a_short_or_a_long_path_works_and_a_stale_socket_is_replaced, 2)
{
    scratch_enter();
    char folder[FILE_PATH_BYTES];
    char path[FILE_PATH_BYTES];
    struct error error;
    text_format(folder, sizeof folder, "%0*d", row == 0 ? 1 : 200, 0);
    file_join(path, folder, "socket");
    ck_assert(folder_make(folder, FOLDER_PRIVATE, &error));
    ck_assert_int_eq(call(path), SOCKET_NONE);

    for (int i = 0; i < 2; i++) {
        int listener = local_socket_listen(path, &error);
        ck_assert_msg(listener != SOCKET_NONE, "%s", error.text);
        ck_assert_int_eq(file_permissions(path), 0600);
        int caller = call(path);
        bool is_exhausted;
        int accepted = local_socket_accept(listener, &is_exhausted);
        char byte = 0;
        ck_assert(write(caller, "x", 1) == 1 && read(accepted, &byte, 1) == 1 && byte == 'x');
        socket_close(&accepted);
        socket_close(&caller);
        socket_close(&listener);
        ck_assert_int_eq(file_describe(path).kind, FILE_SPECIAL);
        ck_assert_int_eq(call(path), SOCKET_NONE);
    }
}

/* Only root can be two users. */
TEST_EACH(another_user_is_kept_out_by_the_mode_and_failing_that_by_credentials, geteuid() == 0)
{
    ck_assert_int_eq(chmod(scratch_enter(), 0755), 0);
    struct error error;
    int listener = local_socket_listen("socket", &error);
    int caller;
    ck_assert_int_eq(seteuid(OTHER_USER), 0);
    bool is_connected = local_socket_connect("socket", &caller, &error);
    ck_assert_int_eq(seteuid(0), 0);
    ck_assert(!is_connected);
    ck_assert_contains(error.text, "Permission denied");

    ck_assert(chmod("socket", 0666) == 0 && seteuid(OTHER_USER) == 0);
    is_connected = local_socket_connect("socket", &caller, &error);
    ck_assert_int_eq(seteuid(0), 0);
    ck_assert(is_connected && caller != SOCKET_NONE);
    bool is_exhausted;
    char byte;
    ck_assert_int_eq(local_socket_accept(listener, &is_exhausted), SOCKET_NONE);
    ck_assert_int_eq(read(caller, &byte, 1), 0);
    socket_close(&caller);
    socket_close(&listener);
}
