/* `redoubt kiosk`: the menu for anyone who logs in through sshd's ForceCommand. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/redact.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/output.h"
#include "cli/shared_flags.h"
#include "runtime/client_thread.h"
#include "runtime/hall_link.h"
#include "store/people/login.h"
#include "sys/signals.h"
#include "sys/socket.h"
#include "term/tty.h"
#include "ui/menu/account.h"
#include "ui/menu/menu.h"

enum {
    DEFAULT_QUOTA_MEBIBYTES = 32,
    MAX_QUOTA_MEBIBYTES = 1 << 20,
    BYTES_PER_MEBIBYTE = 1 << 20,
    DEFAULT_IDLE_LIMIT_S = 900,
    MAX_IDLE_LIMIT_S = 7 * 24 * 3600,
    DEFAULT_STALL_LIMIT_S = 10,
    DEFAULT_PER_HOUR = 60,
    MAX_PER_HOUR = 100000,
};

static const struct flag flags[] = {
    {"root", "DIR", "Where all players' games and the scores are kept (required)",
     .kind = FLAG_FOLDER},
    {"player", "NAME", "Who this is (default: the account of the SSH key that logged in)",
     .kind = FLAG_TEXT},
    {"host", "ADDR:PORT", "The server or host on which players meet (default: no multiplayer)",
     .kind = FLAG_TEXT},
    {"quota", "MIB",
     "Room for each player's games; old replays give way (default: 32; 0 for no limit)",
     .kind = FLAG_INTEGER, .low = 0, .high = MAX_QUOTA_MEBIBYTES},
    {"idle", "SECONDS",
     "Save and drop a player who types nothing for so long (default: 900; 0 for never)",
     .kind = FLAG_INTEGER, .low = 0, .high = MAX_IDLE_LIMIT_S},
    {"stall", "SECONDS",
     "Pause, or let a bot stand in, when a terminal is silent for so long (default: 10; 0 for "
     "never)",
     .kind = FLAG_INTEGER, .low = 0, .high = MAX_IDLE_LIMIT_S},
    {"new-accounts", "N", "How many new keys may get an account in an hour (default: 60)",
     .kind = FLAG_INTEGER, .low = 0, .high = MAX_PER_HOUR},
    {"guests", "N", "How many logins in an hour may play as guests, unranked (default: 60)",
     .kind = FLAG_INTEGER, .low = 0, .high = MAX_PER_HOUR},
};
static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

struct kiosk {
    struct app app;
    struct kiosk_login login;
    struct login_options options;
    struct buffer key;
    char peer[PEER_TEXT_BYTES];
    int32_t idle_limit_s;
    int32_t stall_limit_s;
    struct error farewell; /* why the player is being sent away; empty if they chose to go */
};

/* A mistake of the admin's should show at once, not when somebody first wants a match. */
static bool check_host(const char *host, struct error *error)
{
    struct address address;
    if (host != NULL && tunnel_is_url(host)) {
        return error_set(error, "--host: a kiosk starts no other program, so it cannot use ssh://");
    }
    return host == NULL || address_parse(&address, host, DEFAULT_PORT, error);
}

/* With --player the key is only for the log and for bans, so it may be unknown. */
static bool read_key(const char *player, struct buffer *key, struct error *error)
{
    const char *path = getenv("SSH_USER_AUTH");
    if (path == NULL) {
        return player != NULL ||
               error_set(error, "there is no telling who this is: give --player, or set "
                                "ExposeAuthInfo in sshd's configuration");
    }
    return ssh_key_read_login(path, key, error) || player != NULL;
}

/* sshd gives "CLIENT-ADDRESS CLIENT-PORT SERVER-ADDRESS SERVER-PORT". */
static void read_peer(char peer[PEER_TEXT_BYTES])
{
    const char *address = getenv("SSH_CONNECTION");
    const char *port = address != NULL ? strchr(address, ' ') : NULL;
    peer[0] = '\0';
    if (port != NULL) {
        int length = (int)(port++ - address);
        bool is_ipv6 = memchr(address, ':', (size_t)length) != NULL;
        text_format(peer, PEER_TEXT_BYTES, "%s%.*s%s:%.*s", is_ipv6 ? "[" : "", length, address,
                    is_ipv6 ? "]" : "", (int)strcspn(port, " "), port);
    }
}

static bool read_options(struct kiosk *kiosk, const struct arguments *arguments,
                         struct error *error)
{
    struct app *app = &kiosk->app;
    screen_flags_read(app, arguments);
    app->login = &kiosk->login;
    app->host = arguments_text(arguments, "host", NULL);
    kiosk->idle_limit_s = arguments_integer(arguments, "idle", DEFAULT_IDLE_LIMIT_S);
    kiosk->stall_limit_s = arguments_integer(arguments, "stall", DEFAULT_STALL_LIMIT_S);
    int64_t quota_mebibytes = arguments_integer(arguments, "quota", DEFAULT_QUOTA_MEBIBYTES);
    read_peer(kiosk->peer);
    kiosk->options = (struct login_options){
        .root = arguments_text(arguments, "root", ""),
        .player = arguments_text(arguments, "player", NULL),
        .peer = kiosk->peer,
        .quota_bytes = quota_mebibytes * BYTES_PER_MEBIBYTE,
        .accounts_per_hour = arguments_integer(arguments, "new-accounts", DEFAULT_PER_HOUR),
        .guests_per_hour = arguments_integer(arguments, "guests", DEFAULT_PER_HOUR),
    };
    if (kiosk->options.root[0] == '\0') {
        return error_set(error, "kiosk needs --root DIR, the folder for the players' games");
    }
    /* An admin who tries the command by hand, and not through sshd, is told where it fails. */
    redact_set_root(kiosk->peer[0] != '\0' ? kiosk->options.root : NULL);

    /* A login with no terminal is turned away before it leaves a folder behind. */
    bool is_usable = check_host(app->host, error) && content_files_check(app->content, error) &&
                     tty_check(error) && read_key(kiosk->options.player, &kiosk->key, error);
    kiosk->options.key = buffer_text(&kiosk->key);
    return is_usable;
}

/* It starts a thread, so the terminal must be open already. */
static bool link_to_hall(struct app *app, struct error *error)
{
    if (app->host == NULL || !app->has_store) {
        return true;
    }
    struct hall_link_options options = {.pass = app->pass, .name = app_player_name(app)};
    if (address_parse(&options.address, app->host, DEFAULT_PORT, error)) {
        app->hall = hall_link_open(&options, error);
    }
    return app->hall != NULL;
}

/* Takes the terminal for as long as one screen runs. A newcomer has the default settings. */
static bool show(struct kiosk *kiosk, app_screen *screen, struct error *error)
{
    struct app *app = &kiosk->app;
    char settings_path[FILE_PATH_BYTES] = "";
    app->store = kiosk->login.store;
    app->pass = kiosk->login.pass;
    app->has_store = kiosk->login.kind != LOGIN_NEWCOMER;
    if (app->has_store) {
        file_join(settings_path, app->store.folder, SETTINGS_FILE_NAME);
    }
    struct ui_options options = {.painter = app->painter,
                                 .settings_path = settings_path,
                                 .kiosk = true,
                                 .idle_limit_s = kiosk->idle_limit_s,
                                 .stall_limit_s = kiosk->stall_limit_s,
                                 .content = app->content};
    app->ui = ui_open(&options, error);
    if (app->ui == NULL) {
        return false;
    }
    bool done = link_to_hall(app, error) && screen(app, error);
    const char *saved = kiosk->login.kind == LOGIN_GUEST || !app->has_store
                            ? ""
                            : "; any game is saved for your return";
    if (login_lock_is_wanted(&kiosk->login.lock)) {
        error_format(&kiosk->farewell,
                     "you have logged in somewhere else; any game is saved, and goes on there");
    } else if (ui_dismissal(app->ui) != NULL) {
        error_format(&kiosk->farewell, "%s", ui_dismissal(app->ui));
    } else if (ui_idled_s(app->ui) > 0) {
        error_format(&kiosk->farewell, "no key was pressed for %" PRId32 " s%s",
                     ui_idled_s(app->ui), saved);
    }
    ui_close(app->ui);
    hall_link_close(app->hall);
    app->hall = NULL;
    return done;
}

static bool play(struct kiosk *kiosk, struct error *error)
{
    if (!login_begin(&kiosk->login, error)) {
        return false;
    }
    bool done = show(kiosk, menu_run, error);
    login_end(&kiosk->login, done ? kiosk->farewell.text : error->text);
    return done;
}

/* A key that has just been linked or unlinked logs in afresh, as whoever it now is. */
static bool serve(struct kiosk *kiosk, struct error *error)
{
    struct kiosk_login *login = &kiosk->login;
    bool done;
    do {
        done = login_identify(login, &kiosk->options, error);
        redact_set_root(kiosk->options.root);
        done = done && (login->kind != LOGIN_NEWCOMER || show(kiosk, account_greet, error)) &&
               (login->kind == LOGIN_NEWCOMER || play(kiosk, error));
    } while (done && login->key_has_moved && !signals_stop_requested());
    return done;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    umask(S_IRWXG | S_IRWXO); /* a folder holds the token that reclaims its player's PvP seat */
    struct kiosk kiosk = {0};
    bool done = read_options(&kiosk, arguments, error) && serve(&kiosk, error);
    if (done && kiosk.farewell.text[0] != '\0') {
        output_message("%s", kiosk.farewell.text);
    }
    buffer_free(&kiosk.key);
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
