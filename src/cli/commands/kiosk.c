/* `redoubt kiosk`: the menu for anyone who logs in through sshd's ForceCommand. */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "cli/arguments.h"
#include "cli/output.h"
#include "cli/shared_flags.h"
#include "runtime/client_thread.h"
#include "store/identity.h"
#include "store/store.h"
#include "sys/folder.h"
#include "sys/lock.h"
#include "sys/socket.h"
#include "term/tty.h"
#include "ui/menu/menu.h"

enum {
    DEFAULT_QUOTA_MEBIBYTES = 32,
    MAX_QUOTA_MEBIBYTES = 1 << 20,
    BYTES_PER_MEBIBYTE = 1 << 20,
    DEFAULT_IDLE_LIMIT_S = 900,
    MAX_IDLE_LIMIT_S = 7 * 24 * 3600,
    LOGIN_TIMEOUT_MS = 20000,
};

static const struct flag flags[] = {
    {"root", "DIR", "Where all players' games and the scores are kept (required)",
     .kind = FLAG_FOLDER},
    {"player", "NAME", "Who this is (default: a name given to the SSH key that logged in)",
     .kind = FLAG_TEXT},
    {"host", "ADDR:PORT", "The PvP host on which players meet (default: no multiplayer)",
     .kind = FLAG_TEXT},
    {"quota", "MIB",
     "Room for each player's games; old replays give way (default: 32; 0 for no limit)",
     .kind = FLAG_INTEGER, .low = 0, .high = MAX_QUOTA_MEBIBYTES},
    {"idle", "SECONDS",
     "Save and drop a player who types nothing for so long (default: 900; 0 for never)",
     .kind = FLAG_INTEGER, .low = 0, .high = MAX_IDLE_LIMIT_S},
};
static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

static bool name_by_key(const char *root, char name[SUMMARY_NAME_BYTES], struct error *error)
{
    const char *login = getenv("SSH_USER_AUTH");
    if (login == NULL) {
        return error_set(error, "there is no telling who this is: give --player, or set "
                                "ExposeAuthInfo in sshd's configuration");
    }
    struct buffer key = {0};
    bool named = identity_read_key(login, &key, error) &&
                 identity_find_name(root, buffer_text(&key), name, error);
    buffer_free(&key);
    return named;
}

/* A mistake of the admin's should show at once, not when somebody first wants a match. */
static bool check_host(const char *host, struct error *error)
{
    struct address address;
    if (host != NULL && tunnel_is_url(host)) {
        return error_set(error, "--host: a kiosk starts no other program, so it cannot use ssh://");
    }
    return host == NULL || address_parse(&address, host, DEFAULT_PORT, error);
}

static bool log_in(struct app *app, const struct arguments *arguments, struct error *error)
{
    const char *root = arguments_text(arguments, "root", "");
    if (*root == '\0') {
        return error_set(error, "kiosk needs --root DIR, the folder for the players' games");
    }
    char key_name[SUMMARY_NAME_BYTES];
    const char *name = arguments_text(arguments, "player", key_name);
    int64_t quota_mebibytes = arguments_integer(arguments, "quota", DEFAULT_QUOTA_MEBIBYTES);
    screen_flags_read(app, arguments);
    app->has_store = true;
    app->host = arguments_text(arguments, "host", NULL);

    /* A login with no terminal is turned away before it leaves a folder behind. */
    return check_host(app->host, error) && content_files_check(app->content, error) &&
           tty_check(error) && (name != key_name || name_by_key(root, key_name, error)) &&
           store_for_player(&app->store, root, name, quota_mebibytes * BYTES_PER_MEBIBYTE, error) &&
           folder_make(app->store.folder, FOLDER_PRIVATE, error);
}

static bool run_menu(struct app *app, int32_t idle_limit_s, struct error *error)
{
    char settings_path[FILE_PATH_BYTES];
    file_join(settings_path, app->store.folder, SETTINGS_FILE_NAME);
    struct ui_options options = {app->painter, settings_path, true, idle_limit_s, app->content};
    app->ui = ui_open(&options, error);
    if (app->ui == NULL) {
        return false;
    }
    bool done = menu_run(app, error);
    bool timed_out = ui_timed_out(app->ui);
    ui_close(app->ui);
    if (done && timed_out) {
        output_message("no key was pressed for %" PRId32 " s; any game is saved for your return",
                       idle_limit_s);
    }
    return done;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    umask(S_IRWXG | S_IRWXO); /* a folder holds the token that reclaims its player's PvP seat */
    struct app app;
    if (!log_in(&app, arguments, error)) {
        return EXIT_UNUSABLE;
    }
    char login_lock_path[FILE_PATH_BYTES];
    file_join(login_lock_path, app.store.folder, "login.lock");
    struct login_lock login;
    if (!login_lock_take(&login, login_lock_path, LOGIN_TIMEOUT_MS, error)) {
        return EXIT_UNUSABLE;
    }
    bool done = run_menu(&app, arguments_integer(arguments, "idle", DEFAULT_IDLE_LIMIT_S), error);
    login_lock_release(&login);
    return done ? EXIT_OK : EXIT_UNUSABLE;
}

const struct subcommand kiosk_subcommand = {
    .name = "kiosk",
    .summary = "The menu, locked down for a public SSH server",
    .description = "Opens the menu with no way to a shell, a path or an address. Each player has a "
                   "folder of their own under the root, and all share the scores. A new login "
                   "saves and ends the same player's last one. See redoubt-hosting(7).",
    .examples = "redoubt kiosk --root /var/games/redoubt --host 127.0.0.1:7337",
    .groups = {&own_flags, &content_flags, &screen_flags},
    .run = run,
};
