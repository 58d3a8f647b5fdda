#include "store/people/people.h"

#include <string.h>

#include "base/redact.h"
#include "base/text.h"
#include "model/server/name.h"
#include "store/people/ssh_key.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "sys/file.h"

static struct error error;

#define MUST(call) ck_assert_msg((call), "%s", error.text)
#define REFUSED(call, words) (ck_assert(!(call)), ck_assert_contains(error.text, (words)))

static struct person identify(const struct pass *pass, const char *wanted)
{
    struct person person = {.peer = "socket"};
    text_copy(person.name, sizeof person.name, wanted);
    MUST(people_identify("root", pass, &person, &error));
    return person;
}

static struct person find(const char *who)
{
    struct person person;
    MUST(people_find("root", who, &person, &error));
    return person;
}

TEST(a_fingerprint_is_a_sha256_in_base64_with_no_padding)
{
    ck_assert_str_eq(ssh_fingerprint_of("abc", 3).text,
                     "SHA256:ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0");
}

TEST(a_pass_identifies_its_account_until_the_next_is_issued)
{
    scratch_enter();
    struct pass first = {0};
    struct pass second;
    ck_assert_str_eq(identify(&first, "ada").name, "ada");
    ck_assert_int_eq(file_describe("root").kind, FILE_MISSING);

    MUST(people_add("root", "ada", &error));
    ck_assert_int_eq(identify(&first, "ada").kind, PERSON_VISITOR);
    MUST(people_issue_pass("root", "ada", "192.0.2.1", &first, &error));
    struct person ada = identify(&first, "somebody");
    ck_assert_int_eq(ada.kind, PERSON_MEMBER);
    ck_assert_str_eq(ada.name, "ada");
    ck_assert_str_eq(ada.peer, "192.0.2.1");

    MUST(people_issue_pass("root", "ada", "", &second, &error));
    struct person stale = identify(&first, "\u0410da");
    ck_assert_int_eq(stale.kind, PERSON_VISITOR);
    ck_assert_str_eq(stale.name, "~\u0410da");
    ck_assert_str_eq(stale.peer, "socket");
    ck_assert_str_eq(identify(&first, "bob").name, "bob");
    ck_assert_int_eq(file_permissions("root/people.db"), 0600);
}

TEST(a_visitor_cannot_pass_for_the_server_or_a_guest)
{
    scratch_enter();
    MUST(people_add("root", "ada", &error));
    ck_assert_str_eq(identify(&(struct pass){0}, "Adm1n").name, "~Adm1n");
    ck_assert_str_eq(identify(&(struct pass){0}, "guest-4821").name, "~guest-4821");
    ck_assert_str_eq(identify(&(struct pass){0}, "bob").name, "bob");
}

static void copy_reason(void *context, const struct ban *ban)
{
    text_copy(context, PEOPLE_REASON_BYTES, ban->reason);
}

TEST(bans_and_mutes_last_until_they_are_lifted)
{
    scratch_enter();
    char reason[PEOPLE_REASON_BYTES] = "";
    MUST(people_add("root", "ada", &error));
    MUST(people_ban("root", "ada", "spam\033[2J", &error));
    MUST(people_mute("root", "ada", 600, &error));
    MUST(people_list_bans("root", copy_reason, reason, &error));
    ck_assert_str_eq(reason, "spam?[2J");
    ck_assert(find("ada").is_banned);
    ck_assert_int_gt(find("ada").muted_seconds, 300);
    MUST(people_unban("root", "ada", &error));
    MUST(people_mute("root", "ada", 0, &error));
    ck_assert(!find("ada").is_banned);
    ck_assert_int_eq(find("ada").muted_seconds, 0);
    REFUSED(people_ban("root", "bob", "", &error), "no account \"bob\"");
}

TEST(the_folders_of_an_older_release_are_accounts)
{
    scratch_enter();
    scratch_write("root/players/quiet-moose-57/key.pub", "\xEF\xBB\xBFssh-ed25519 YWJj\r\n");
    scratch_write("root/players/Ada/settings.json", "{}");
    scratch_write("root/players/ada/settings.json", "{}");
    scratch_write("root/players/a%20name%20that%20is%20too%20long/settings.json", "{}");
    ck_assert_str_eq(find(ssh_fingerprint_of("abc", 3).text).account, "quiet-moose-57");
    ck_assert_str_eq(find("ada").account, "ada");

    const char *const accounts[] = {"Ada", "ada", "a name that is too long", "unknown"};
    char names[COUNT_OF(accounts)][ROSTER_NAME_BYTES];
    MUST(people_names("root", accounts, COUNT_OF(accounts), names, &error));
    ck_assert_str_eq(names[0], "Ada");
    ck_assert_str_eq(names[1], "ada-2");
    ck_assert_str_eq(names[2], "a name that is t");
    ck_assert_str_eq(names[3], "unknown");
}

TEST(a_name_is_refused_if_it_could_be_mistaken)
{
    scratch_enter();
    MUST(people_add("root", "one", &error) && people_add("root", "two", &error));
    MUST(people_rename("root", "one", "William", &error));
    ck_assert_str_eq(find("wILLIAM").account, "one");
    const char *const taken[] = {"william", "Wi11iam", "VVilliarn", "W-illiam_", "Wïlliam", "ONE"};
    for (int32_t i = 0; i < COUNT_OF(taken); i++) {
        REFUSED(people_rename("root", "two", taken[i], &error), "is taken");
    }
    const char *const reserved[] = {"Admin", "adm1n", "guest-77", "Bastion", "keep2", "expert"};
    for (int32_t i = 0; i < COUNT_OF(reserved); i++) {
        REFUSED(people_rename("root", "two", reserved[i], &error), "could be taken for");
    }
    const char *const bad[] = {"",    "a",   "seventeen-letters", "~ada",  "../x", "a/b",
                               "a b", "7up", "a\033[m",           "a\xFF", "a×b",  "\u0410da"};
    for (int32_t i = 0; i < COUNT_OF(bad); i++) {
        REFUSED(people_rename("root", "two", bad[i], &error), "a name ");
    }
    MUST(people_rename("root", "two", "Keeper", &error));
    MUST(people_rename("root", "two", "Łukasz_Ž", &error));
    ck_assert_str_eq(name_skeleton("Łukasz_Ž").text, "lukaszz");
}

TEST(a_kiosks_errors_lose_their_folders_and_nothing_else)
{
    redact_set_root("games/my root");
    error_format_at(&error, "games/my root/players/ada/a.replay", 3,
                    "\"/usr/share/redoubt/b.json\" (/tmp/c/) has 1/2 of ssh://host / or /");
    ck_assert_str_eq(error.text, "a.replay:3: \"b.json\" () has 1/2 of ssh://host / or /");
    redact_set_root(NULL);
    error_format(&error, "/tmp/c");
    ck_assert_str_eq(error.text, "/tmp/c");
}
