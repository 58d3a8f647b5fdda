/*
 * Nothing that is typed in a kiosk names a path, an address or a program. Each field is given texts
 * that would name the test's own files and listener, which must then be untouched.
 */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef HAVE_LINUX_PROC
#include <sys/inotify.h>
#endif

#include "base/text.h"
#include "support/harness.h"
#include "support/host_process.h"
#include "support/scratch.h"
#include "terminal/visitor.h"

#define CLEAR_FIELD "\025"
#define WORKING_FOLDER "a/b/c" /* so deep that no text below leads out of the scratch folder */

enum {
    TEXT_COUNT = 7,
    CODE_TEXT_COUNT = 2,  /* the first texts are as long as a room's code */
    SHORT_TEXT_COUNT = 5, /* and these fit in a name; no text is ever typed cut short */
    STAT_FIELDS_BEFORE_CHILD_FAULTS = 9,
};

static const char *const decoys[] = {"x", "a/x", "a/b/x", WORKING_FOLDER "/x"};

static struct {
    const char *folder;
    char texts[TEXT_COUNT][FILE_PATH_BYTES];
    char address[ADDRESS_TEXT_BYTES];
    int listener;
    int decoy_events;
} traps;

static struct host_process server;

static void set_traps(void)
{
    traps.folder = scratch_enter();
    for (int i = 0; i < COUNT_OF(decoys); i++) {
        scratch_write(decoys[i], "S........B\n");
    }
#ifdef HAVE_LINUX_PROC
    traps.decoy_events = inotify_init1(IN_CLOEXEC);
    for (int i = 0; i < COUNT_OF(decoys); i++) {
        ck_assert_int_ge(inotify_add_watch(traps.decoy_events, decoys[i], IN_ALL_EVENTS), 0);
    }
#else
    SKIP_WITHOUT("inotify");
#endif
    ck_assert_int_eq(chdir(WORKING_FOLDER), 0);
    int port;
    traps.listener = visitor_listen(&port);
    text_format(traps.address, sizeof traps.address, "127.0.0.1:%d", port);
    const char *const parts[TEXT_COUNT][2] = {
        {"./../x", ""},      {"$(>y);", ""},       {"../../../x", ""},        {"exec:touch y", ""},
        {traps.address, ""}, {traps.folder, "/x"}, {"ssh://", traps.address},
    };
    for (int i = 0; i < TEXT_COUNT; i++) {
        text_format(traps.texts[i], sizeof traps.texts[i], "%s%s", parts[i][0], parts[i][1]);
    }
}

static bool is_decoy_touched(void)
{
    return visitor_has_caller(traps.decoy_events);
}

/* Anything outside the root but the decoys, and anything inside it that a text has named. */
static bool has_stray_file(void)
{
    struct file_list files = {0};
    struct error error;
    ck_assert(folder_walk(traps.folder, "", &files, &error));
    int count = 0;
    for (int i = 0; i < files.count; i++) {
        const char *name = file_base_name(files.paths[i]);
        count += strstr(files.paths[i], WORKING_FOLDER "/root/") == NULL ||
                 (strcspn(name, ".") == 1 && strchr("xy", name[0]) != NULL) ||
                 strpbrk(name, "$:") != NULL;
    }
    file_list_free(&files);
    return count != COUNT_OF(decoys);
}

/* One that has been waited for leaves its page faults to its parent; any other is listed. */
static bool has_had_child(pid_t pid)
{
    char path[FILE_PATH_BYTES];
    text_format(path, sizeof path, "/proc/%d/stat", (int)pid);
    const char *field = strrchr(scratch_read(path), ')');
    for (int i = 0; i < STAT_FIELDS_BEFORE_CHILD_FAULTS; i++) {
        field = strchr(field + 1, ' ');
    }
    bool has_had = strtol(field, NULL, 10) > 0;

    struct file_list threads = {0};
    struct buffer children = {0};
    struct error error;
    text_format(path, sizeof path, "/proc/%d/task", (int)pid);
    ck_assert(folder_list(path, "", &threads, &error));
    for (int i = 0; i < threads.count; i++) {
        file_join(path, threads.paths[i], "children");
        has_had |= file_read(path, FILE_PATH_BYTES, &children, &error) && children.length > 0;
    }
    buffer_free(&children);
    file_list_free(&threads);
    return has_had;
}

/* Types each of the first `count` texts into a field that stays open and refuses it. */
static void have_refused(struct pty *pty, int count, const char *refusal)
{
    for (int i = 0; i < count; i++) {
        pty_type(pty, CLEAR_FIELD);
        pty_type(pty, traps.texts[i]);
        pty_type(pty, ENTER);
    }
    pty_await(pty, refusal);
    pty_type(pty, CLEAR_FIELD "the-last");
    pty_await(pty, "the-last");
}

/* The two take turns, so as to stay within the limit on chat. */
static void exchange_texts(struct pty *first, struct pty *second, const char *closing_keys)
{
    for (int i = 0; i < TEXT_COUNT; i++) {
        struct pty *speaker = i % 2 == 0 ? first : second;
        pty_type(speaker, "/");
        pty_type(speaker, traps.texts[i]);
        pty_type(speaker, closing_keys);
        pty_await(speaker == first ? second : first, traps.texts[i]);
    }
}

/* As sshd would start it for a new key. It is wide, so that every text fits on a row. */
static struct pty *log_in(const char *key)
{
    char text[FILE_PATH_BYTES];
    text_format(text, sizeof text, "publickey ssh-ed25519 %s\n", key);
    scratch_write("root/login", text);
    address_to_text(&server.address, text);
    struct pty *pty = pty_start(&(struct pty_setup){
        .arguments = {"kiosk", "--root", "root", "--host", text, "--stall", "0"},
        .environment = {"SSH_USER_AUTH=root/login"},
        .columns = 200});
    pty_await(pty, "Your name");
    return pty;
}

static void enter_hall(struct pty *pty)
{
    visitor_choose(pty, "Hall");
    pty_await(pty, "WHO IS ON");
}

static void type_in_account(struct pty *ada, struct pty *bob)
{
    pty_type(ada, "a");
    visitor_choose(ada, "Change my name");
    have_refused(ada, TEXT_COUNT, "A name ");
    pty_type(bob, "a");
    visitor_choose(bob, "Join my other account");
    have_refused(bob, TEXT_COUNT, "Enter accepts");
}

static void type_in_hall(struct pty *ada, struct pty *bob)
{
    exchange_texts(ada, bob, ENTER ENTER);
    for (int i = 0; i < CODE_TEXT_COUNT; i++) {
        char refusal[FILE_PATH_BYTES];
        text_format(refusal, sizeof refusal, "code \"%s\"", traps.texts[i]);
        pty_type(ada, "e");
        pty_type(ada, traps.texts[i]);
        pty_type(ada, ENTER);
        pty_await(ada, refusal);
    }
    for (int i = CODE_TEXT_COUNT; i < TEXT_COUNT; i++) {
        pty_type(bob, "e");
        pty_type(bob, traps.texts[i]);
        pty_type(bob, ENTER);
    }
    pty_await(bob, "A code has");
    pty_type(bob, "/the last" ENTER);
    pty_await(ada, "bob: the last");
}

static void type_in_rooms(struct pty *ada, struct pty *bob)
{
    for (int i = 0; i < SHORT_TEXT_COUNT; i++) {
        pty_type(ada, i == 0 ? "n" : "qn");
        pty_await(ada, "NEW ROOM");
        pty_type(ada, DOWN DOWN CLEAR_FIELD);
        pty_type(ada, traps.texts[i]);
        pty_type(ada, ENTER);
        pty_await(ada, "LOBBY");
        pty_await(bob, traps.texts[i]);
    }
    pty_type(ada, "qd");
    pty_await(bob, "1 waiting");
    pty_type(bob, "d");
    pty_await(ada, GAME_SIGN);
    pty_await(bob, GAME_SIGN);
    exchange_texts(ada, bob, ENTER);
}

static void type_as_watcher(struct pty *ada, struct pty *bob)
{
    pty_type(ada, "q");
    visitor_start_game(ada);
    pty_await(bob, " live");
    pty_type(bob, "w");
    pty_await(bob, "Wave 1/");
    pty_await(ada, "1 watching");
    exchange_texts(bob, ada, ENTER);
}

/* The title is what names a level's file outside a kiosk. */
static void type_in_level_editor(struct pty *ada, struct pty *bob)
{
    struct pty *const authors[] = {ada, bob};
    for (int field = 0; field < COUNT_OF(authors); field++) {
        struct pty *pty = authors[field];
        pty_type(pty, "q");
        visitor_choose(pty, "Lab");
        pty_await(pty, "The level editor");
        pty_type(pty, END ENTER);
        visitor_select(pty, field == 0 ? "Title" : "About");
        for (int i = 0; i < TEXT_COUNT; i++) {
            pty_type(pty, i == 0 ? ENTER CLEAR_FIELD : DOWN UP ENTER CLEAR_FIELD);
            pty_type(pty, traps.texts[i]);
            pty_type(pty, ENTER);
        }
        pty_type(pty, "S" ENTER);
        pty_await(pty, "Saved as mine-1");
    }
    struct file_list levels = {0};
    struct error error;
    ck_assert(folder_walk("root/players", "mine-1.level", &levels, &error) && levels.count == 2);
    for (int i = 0; i < levels.count; i++) {
        ck_assert_contains(scratch_read(levels.paths[i]), traps.texts[TEXT_COUNT - 1]);
    }
    file_list_free(&levels);
}

static void (*const tours[])(struct pty *ada, struct pty *bob) = {
    type_in_account, type_in_hall, type_in_rooms, type_as_watcher, type_in_level_editor,
};

TEST_EACH(whatever_is_typed_in_a_kiosk_stays_text, COUNT_OF(tours))
{
    set_traps();
    server = host_process_start_server("--root root --bot idle");
    struct pty *ada = log_in("AAAA");
    have_refused(ada, SHORT_TEXT_COUNT, "Latin letter");
    pty_type(ada, CLEAR_FIELD "ada" ENTER);
    struct pty *bob = log_in("BBBB");
    pty_type(bob, "bob" ENTER);
    enter_hall(ada);
    enter_hall(bob);
    tours[row](ada, bob);

    ck_assert(!has_had_child(ada->pid) && !has_had_child(bob->pid) && !has_had_child(server.pid));
    pty_free(ada);
    pty_free(bob);
    ck_assert_int_eq(host_process_stop(&server), 0);
    ck_assert(!is_decoy_touched());
    ck_assert(!has_stray_file());
    ck_assert(!visitor_has_caller(traps.listener));
}

/* On the command line the same texts do name things. */
TEST(each_trap_springs_outside_a_kiosk)
{
    set_traps();
    REDOUBT_SAYS("sim", "--bot", "idle", "--max-ticks", "1", "--map", traps.texts[0]);
    ck_assert(is_decoy_touched());

    ck_assert(!has_stray_file());
    struct pty *pty = PTY("sim", "--max-ticks", "1", "--bot", traps.texts[3]);
    pty_await_exit(pty);
    ck_assert(has_stray_file() && has_had_child(pty->shell));
    pty_free(pty);

    pty = PTY("rooms", traps.address);
    PTY_AWAIT(pty, visitor_has_caller(traps.listener));
    ck_assert(has_had_child(pty->shell));
    close(traps.listener);
    pty_free(pty);
}
