/* `redoubt admin`: changes a server's stores, and tells the server if it is running. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/calendar.h"
#include "base/suggest.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/commands/server/admin_status.h"
#include "cli/output.h"
#include "runtime/server/admin_request.h"
#include "runtime/server/public_server.h"
#include "store/people/people.h"
#include "store/people/registry.h"
#include "store/people/ssh_key.h"
#include "store/tables/scores.h"
#include "sys/clock.h"
#include "sys/lock.h"

#define LOG_FILE_NAME "admin.log"

enum {
    SECONDS_PER_MINUTE = 60,
    DEFAULT_MUTE_MINUTES = 60,
    ANY_WORDS = INT32_MAX,
};

struct admin_run {
    const char *root;
    const struct arguments *arguments;
    const char *const *words; /* the operands after the action */
    int32_t word_count;
    struct admin_request request;
    bool is_stored; /* the change holds whether or not a server hears of it */
};

static bool join_words(struct admin_run *run, int32_t first, struct error *error)
{
    struct buffer text = {0};
    for (int32_t i = first; i < run->word_count; i++) {
        buffer_printf(&text, "%s%s", i > first ? " " : "", run->words[i]);
    }
    bool fits = text.length < ADMIN_TEXT_BYTES ||
                error_set(error, "the text has %zu bytes; expected %d at most", text.length,
                          ADMIN_TEXT_BYTES - 1);
    text_sanitize(run->request.text, sizeof run->request.text, buffer_text(&text));
    buffer_free(&text);
    return fits;
}

static bool find_account(struct admin_run *run, struct error *error)
{
    run->is_stored = people_find(run->root, run->words[0], &run->request.who, error);
    return run->is_stored;
}

/* A name that is in no store may be a visitor's. `error` keeps the cause, in case it is not. */
static bool find_anybody(struct admin_run *run, struct error *error)
{
    struct person *who = &run->request.who;
    if (find_account(run, error)) {
        return true;
    }
    *who = (struct person){.kind = PERSON_VISITOR};
    text_sanitize(who->name, sizeof who->name, run->words[0]);
    return strcmp(who->name, run->words[0]) == 0;
}

static bool prepare_kick(struct admin_run *run, struct error *error)
{
    bool is_ready = join_words(run, 1, error) && find_anybody(run, error);
    run->is_stored = false;
    return is_ready;
}

/* A key goes by its fingerprint, since it may have no account, or more than one. */
static bool find_bannable(struct admin_run *run, const char **who, struct error *error)
{
    bool is_key = text_has_prefix(run->words[0], SSH_FINGERPRINT_PREFIX);
    *who = is_key ? run->words[0] : run->request.who.account;
    if (!find_account(run, error)) {
        run->request.who = (struct person){0};
        text_sanitize(run->request.who.name, sizeof run->request.who.name, run->words[0]);
        run->is_stored = is_key;
    }
    return run->is_stored;
}

static bool prepare_ban(struct admin_run *run, struct error *error)
{
    const char *who;
    return join_words(run, 1, error) &&
           (find_bannable(run, &who, error) ||
            error_set(error, "%s (a visitor has no account, and can only be kicked or muted)",
                      error->text)) &&
           people_ban(run->root, who, run->request.text, error);
}

static bool prepare_unban(struct admin_run *run, struct error *error)
{
    const char *who;
    return find_bannable(run, &who, error) && people_unban(run->root, who, error);
}

static bool set_mute(struct admin_run *run, int32_t seconds, struct error *error)
{
    if (!find_anybody(run, error)) {
        return false;
    }
    if (run->is_stored && seconds == 0 && run->request.who.muted_seconds == 0) {
        return error_set(error, "%s is not muted", run->request.who.name);
    }
    run->request.who.muted_seconds = seconds;
    return !run->is_stored || people_mute(run->root, run->request.who.account, seconds, error);
}

static bool prepare_mute(struct admin_run *run, struct error *error)
{
    int32_t minutes = arguments_integer(run->arguments, "minutes", DEFAULT_MUTE_MINUTES);
    return set_mute(run, minutes * SECONDS_PER_MINUTE, error);
}

static bool prepare_unmute(struct admin_run *run, struct error *error)
{
    return set_mute(run, 0, error);
}

static bool prepare_rename(struct admin_run *run, struct error *error)
{
    struct person *who = &run->request.who;
    if (!find_account(run, error)) {
        return false;
    }
    struct person before = *who;
    text_format(run->request.text, sizeof run->request.text, "was %s", before.name);
    return people_rename(run->root, before.account, run->words[1], error) &&
           people_find(run->root, before.account, who, error);
}

static bool prepare_remove_score(struct admin_run *run, struct error *error)
{
    uint64_t number;
    struct summary score;
    if (!text_to_u64(run->words[0], &number) || number > INT64_MAX) {
        return error_set(error, "found \"%s\"; expected a score's number, from redoubt scores",
                         run->words[0]);
    }
    run->is_stored = scores_remove(run->root, (int64_t)number, &score, error);
    if (run->is_stored) {
        text_format(run->request.text, sizeof run->request.text,
                    "number %" PRIu64 ", %" PRId32 " points in %s by %s", number, score.score,
                    score.mode, score.player);
    }
    return run->is_stored;
}

static bool prepare_announce(struct admin_run *run, struct error *error)
{
    return join_words(run, 0, error) &&
           (run->request.text[0] != '\0' || error_set(error, "the announcement is empty"));
}

static bool prepare_drain(struct admin_run *run, struct error *error)
{
    (void)error;
    run->request.limit_seconds = arguments_integer(run->arguments, "limit", NONE);
    return true;
}

static const struct {
    const char *operands;
    int32_t fewest;
    int32_t most;
    const char *flag; /* the one that only this action takes */

    /* Fills the request, and makes any change to the stores. */
    bool (*prepare)(struct admin_run *run, struct error *error);
} actions[ADMIN_ACTION_COUNT] = {
    [ADMIN_STATUS] = {"no operand", 0, 0, "json", NULL},
    [ADMIN_KICK] = {"WHO [REASON]", 1, ANY_WORDS, NULL, prepare_kick},
    [ADMIN_BAN] = {"WHO [REASON]", 1, ANY_WORDS, NULL, prepare_ban},
    [ADMIN_UNBAN] = {"WHO", 1, 1, NULL, prepare_unban},
    [ADMIN_MUTE] = {"WHO", 1, 1, "minutes", prepare_mute},
    [ADMIN_UNMUTE] = {"WHO", 1, 1, NULL, prepare_unmute},
    [ADMIN_RENAME] = {"WHO NAME", 2, 2, NULL, prepare_rename},
    [ADMIN_REMOVE_SCORE] = {"NUMBER", 1, 1, NULL, prepare_remove_score},
    [ADMIN_ANNOUNCE] = {"TEXT", 1, ANY_WORDS, NULL, prepare_announce},
    [ADMIN_DRAIN] = {"no operand", 0, 0, "limit", prepare_drain},
};

static bool read_action(struct admin_run *run, struct error *error)
{
    const char *name = run->arguments->operands[0];
    int32_t action = text_find(name, admin_action_names, ADMIN_ACTION_COUNT);
    if (action < 0) {
        struct suggestion suggestion = {.typed = name};
        for (int32_t i = 0; i < ADMIN_ACTION_COUNT; i++) {
            suggest_offer(&suggestion, admin_action_names[i]);
        }
        return error_set(error, "unknown action \"%s\"%s", name, suggest_hint(&suggestion));
    }
    run->request = (struct admin_request){(enum admin_action)action, .limit_seconds = NONE};
    for (int32_t i = 0; i < ADMIN_ACTION_COUNT; i++) {
        const char *flag = actions[i].flag;
        if (i != action && flag != NULL && arguments_has(run->arguments, flag)) {
            return error_set(error, "--%s goes only with %s", flag, admin_action_names[i]);
        }
    }
    return (run->word_count >= actions[action].fewest && run->word_count <= actions[action].most) ||
           error_set(error, "%s takes %s", admin_action_names[action], actions[action].operands);
}

/* The superuser is refused too, since the server could not open the files that it made. */
static bool check_root(const char *root, struct error *error)
{
    if (root == NULL) {
        return error_set(error, "admin needs --root DIR, the server's folder");
    }
    if (file_describe(root).kind != FILE_FOLDER) {
        return error_at(error, root, 0, "there is no such folder");
    }
    return file_is_own(root) ||
           error_at(error, root, 0, "only the account that owns it may do this; try sudo -u");
}

/* Or a mistyped folder would get files, and the admin would think that the action had worked. */
static bool check_root_is_used(const char *root, struct error *error)
{
    static const char *const signs[] = {SERVER_LOCK_FILE_NAME, REGISTRY_FILE_NAME,
                                        STORE_PLAYERS_FOLDER};
    for (int32_t i = 0; i < COUNT_OF(signs); i++) {
        char path[FILE_PATH_BYTES];
        file_join(path, root, signs[i]);
        if (file_describe(path).kind != FILE_MISSING) {
            return true;
        }
    }
    return error_at(error, root, 0, "no server or kiosk has used it as its root");
}

/* The server's own log has the action too, but only if it was running. */
static bool log_action(const struct admin_run *run, const char *action, struct error *error)
{
    char path[FILE_PATH_BYTES];
    char sudo_user[SUMMARY_NAME_BYTES];
    const char *variable = getenv("SUDO_USER");
    text_sanitize(sudo_user, sizeof sudo_user, variable != NULL ? variable : "-");
    struct buffer line = {0};
    buffer_printf(&line, "%s\t%s\t%s\n", calendar_stamp(clock_wall_seconds()).text, sudo_user,
                  action);
    file_join(path, run->root, LOG_FILE_NAME);
    struct lock lock = {0};
    bool is_logged = lock_wait(&lock, path, error) && file_append_lines(path, &line, error);
    lock_release(&lock);
    buffer_free(&line);
    return is_logged;
}

/* Whether the request had any effect. `error` may hold why its person is in no store. */
static bool check_effect(const struct admin_run *run, const struct admin_call *call, int32_t count,
                         struct error *error)
{
    const struct person *who = &run->request.who;
    bool is_unknown = who->name[0] != '\0' && who->account[0] == '\0';
    if (run->is_stored || count > 0) {
        return true;
    }
    if (is_unknown) {
        return error_set(error, "%s, and no visitor of that name is on", error->text);
    }
    if (call->answer == NULL) {
        return error_at(error, run->root, 0, "no server is running here");
    }
    return who->name[0] == '\0' || error_set(error, "%s is not on", who->name);
}

static void print_outcome(const struct admin_run *run, const char *action, int32_t count)
{
    struct buffer out = {0};
    if (run->request.action == ADMIN_DRAIN) {
        buffer_printf(&out, "draining, with %" PRId32 " match%s running\n", count,
                      count == 1 ? "" : "es");
    } else if (count > 0) {
        buffer_printf(&out, "%s (on %" PRId32 " connection%s)\n", action, count, plural(count));
    } else {
        buffer_printf(&out, "%s\n", action);
    }
    output_print(&out);
}

static enum exit_status act(struct admin_run *run, struct error *error)
{
    if (!check_root_is_used(run->root, error) ||
        !actions[run->request.action].prepare(run, error)) {
        return EXIT_UNUSABLE;
    }
    char action[ERROR_BYTES];
    admin_request_describe(&run->request, action);
    struct admin_call call;
    struct error call_error;
    int32_t count = 0;
    bool is_told = admin_call(&call, run->root, &run->request, &call_error) &&
                   json_to_i32(json_get(call.answer, "count"), 0, INT32_MAX, &count, &call_error);
    bool has_effect = is_told ? check_effect(run, &call, count, error) : run->is_stored;
    struct error log_error;
    bool is_logged = has_effect && log_action(run, action, &log_error);
    bool is_done = is_told && has_effect;
    if (!is_told) {
        error_format(error, "%s%s", call_error.text,
                     has_effect ? "; the change is stored, and holds for new logins" : "");
    }
    if (is_done) {
        print_outcome(run, action, count);
        is_done =
            (run->request.action != ADMIN_DRAIN || admin_call_await_exit(&call, error)) &&
            (is_logged || error_set(error, "that is done, but not logged: %s", log_error.text));
    }
    admin_call_free(&call);
    return is_done ? EXIT_OK : EXIT_CHECK_FAILED;
}

static enum exit_status run_admin(const struct arguments *arguments, struct error *error)
{
    umask(S_IRWXG | S_IRWXO);
    struct admin_run run = {
        .root = arguments_text(arguments, "root", NULL),
        .arguments = arguments,
        .words = arguments->operands + 1,
        .word_count = arguments->operand_count - 1,
    };
    if (!read_action(&run, error) || !check_root(run.root, error)) {
        return EXIT_UNUSABLE;
    }
    return run.request.action == ADMIN_STATUS
               ? admin_print_status(run.root, arguments_has(arguments, "json"), error)
               : act(&run, error);
}

static const struct flag flags[] = {
    {"root", "DIR", "The server's folder (required)", .kind = FLAG_FOLDER},
    {"json", NULL, "For status: print one line of JSON", .kind = FLAG_SWITCH},
    {"minutes", "N", "For mute: how long (default: 60)", .kind = FLAG_INTEGER, .low = 1,
     .high = ADMIN_MAX_SECONDS / SECONDS_PER_MINUTE},
    {"limit", "SECONDS", "For drain: suspend the matches that last longer (default: no limit)",
     .kind = FLAG_INTEGER, .low = 0, .high = ADMIN_MAX_SECONDS},
};
static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand admin_subcommand = {
    .name = "admin",
    .summary = "Run a public server: see who is on, moderate, drain",
    .description = "The actions are status, kick WHO [REASON], ban WHO [REASON], unban WHO, "
                   "mute WHO, unmute WHO, rename WHO NAME, remove-score NUMBER, announce TEXT and "
                   "drain. WHO is a name, an account, or a key's SHA256: fingerprint. Only the "
                   "account that owns the root may use it. See redoubt-hosting(7).",
    .examples = "redoubt admin --root /var/games/redoubt status\n"
                "redoubt admin --root /var/games/redoubt mute ada --minutes 10\n"
                "redoubt admin --root /var/games/redoubt drain --limit 600",
    .operands = "ACTION [WORD...]",
    .min_operands = 1,
    .max_operands = SUBCOMMAND_ANY_OPERANDS,
    .takes_prose = true,
    .groups = {&own_flags},
    .run = run_admin,
};
