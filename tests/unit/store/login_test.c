#include "store/people/login.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>

#include "base/text.h"
#include "store/people/account.h"
#include "store/people/people.h"
#include "store/people/registry.h"
#include "support/harness.h"
#include "support/scratch.h"

#define FIRST_KEY "ssh-ed25519 AAAA"
#define SECOND_KEY "ssh-ed25519 BBBB"
#define THIRD_KEY "ssh-ed25519 CCCC"
#define FIRST_ACCOUNT "misty-gecko-12" /* or a new version would part players from their games */

static struct error error;

#define MUST(call) ck_assert_msg((call), "%s", error.text)
#define REFUSED(call, words) (ck_assert(!(call)), ck_assert_contains(error.text, (words)))

static bool try_key(struct kiosk_login *login, const char *key)
{
    struct login_options options = {.root = "root",
                                    .key = key,
                                    .peer = "192.0.2.1:50000",
                                    .accounts_per_hour = 3,
                                    .guests_per_hour = 2};
    return login_identify(login, &options, &error);
}

static struct kiosk_login arrive(const char *key)
{
    struct kiosk_login login;
    MUST(try_key(&login, key));
    return login;
}

static struct newcomer_offer offer_to(const char *key)
{
    struct kiosk_login login = arrive(key);
    struct newcomer_offer offer;
    ck_assert_int_eq(login.kind, LOGIN_NEWCOMER);
    MUST(login_read_offer(&login, &offer, &error));
    return offer;
}

static struct kiosk_login enrol(const char *key, const char *name)
{
    struct kiosk_login login = arrive(key);
    MUST(login_register(&login, name, &error));
    return login;
}

static void link_key(const char *key, const struct kiosk_login *to)
{
    char code[ACCOUNT_CODE_BYTES];
    struct kiosk_login login = arrive(key);
    MUST(account_issue_code(to, code, &error) && account_link(&login, code, &error));
}

static void let_time_pass(int64_t seconds)
{
    struct registry registry;
    MUST(registry_open(&registry, "root", REGISTRY_WRITE, &error));
    DATABASE_QUERY(registry.database, "UPDATE uses SET expires_at = expires_at - ?1",
                   SQL_NUMBER(seconds));
    DATABASE_QUERY(registry.database, "UPDATE names SET held_until = held_until - ?1",
                   SQL_NUMBER(seconds));
    DATABASE_QUERY(registry.database, "UPDATE accounts SET code_until = code_until - ?1",
                   SQL_NUMBER(seconds));
    MUST(registry_close(&registry, true, &error));
}

TEST(a_key_opens_its_own_folder_of_release_1_0_and_never_anothers)
{
    scratch_enter();
    ck_assert_str_eq(offer_to(FIRST_KEY).name, FIRST_ACCOUNT);
    ck_assert_int_eq(file_describe("root/players").kind, FILE_MISSING);
    enrol(THIRD_KEY, "eve");

    /* Copied in later, and as an editor may save it. */
    scratch_write("root/players/" FIRST_ACCOUNT "/key.pub", "\xEF\xBB\xBF\r\n" FIRST_KEY " \r\n");
    ck_assert_str_eq(arrive(FIRST_KEY).store.folder, "root/players/" FIRST_ACCOUNT);

    /* As if another key had drawn the same name first. */
    MUST(file_remove("root/people.db", &error));
    scratch_write("root/players/" FIRST_ACCOUNT "/key.pub", SECOND_KEY "\n");
    ck_assert_str_ne(enrol(FIRST_KEY, "ada").store.player, FIRST_ACCOUNT);
    ck_assert_str_eq(arrive(SECOND_KEY).store.player, FIRST_ACCOUNT);
}

/* Made by ssh-keygen, which also gave the fingerprints of the keys. */
static const char plain_key[] =
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJzJ5Wz/pMdewAZeHvnNPLKk6mdMcTwEEXZgJOhCa2ba";
static const struct {
    const char *text;
    const char *fingerprint;
} certificates[] = {
    {"ssh-ed25519-cert-v01@openssh.com AAAAIHNzaC1lZDI1NTE5LWNlcnQtdjAxQG9wZW5zc2guY29tAAAAIF9"
     "CByUBF2hwkUffx6bsCIDZmAUp98ehEn8Q2kN+N/DUAAAAIJzJ5Wz/pMdewAZeHvnNPLKk6mdMcTwEEXZgJOhCa2b"
     "aAAAAAAAAAAAAAAABAAAAAXgAAAAAAAAAAAAAAAD//////////wAAAAAAAAAAAAAAAAAAADMAAAALc3NoLWVkMjU"
     "1MTkAAAAgTLpTBe81AXvNF1zW+nGrV6XVC3tKOqUoxcpJfXlktvoAAABTAAAAC3NzaC1lZDI1NTE5AAAAQBXP9dt"
     "yKZ8fGL6sX4UACW2Mud+zywYgn9ArgueAm4lWdvjY3jsl50fRPHh+XlqioTxZtd0Bp6AYKG0tcnZ75Qo=",
     "SHA256:LCTpwrQ80dPwDm/0//GLpJaZlXn+GjprFf3tClVDacU"},
    {"ecdsa-sha2-nistp256-cert-v01@openssh.com AAAAKGVjZHNhLXNoYTItbmlzdHAyNTYtY2VydC12MDFAb3B"
     "lbnNzaC5jb20AAAAgClVzlQDFgtjQnvs00iX+DtumwmKu+wc9FHNCsDMo5lEAAAAIbmlzdHAyNTYAAABBBNQTLC2"
     "wth6UIfDhLPttBMMuv8NaTTYS6JzEYxMbprVp2h9yuaxF/tUHpLqZ5FoVyShpDsiMDYhoHUEU8RD6uy0AAAAAAAA"
     "AAAAAAAEAAAABeAAAAAAAAAAAAAAAAP//////////AAAAAAAAAAAAAAAAAAAAMwAAAAtzc2gtZWQyNTUxOQAAACB"
     "MulMF7zUBe80XXNb6catXpdULe0o6pSjFykl9eWS2+gAAAFMAAAALc3NoLWVkMjU1MTkAAABAEJ8c3DmfesNLVuK"
     "/ZdFKWBDoS1lXs6rpNzBCz6fRl6rg4Jmev3XTr7nHWUx+CrtjUYRezECCm+gNuvYiDT2oCw==",
     "SHA256:+5vNMtju6DdH+/J1qrW+QPRZuo11Sts1tVamTtwlCi8"},
    {"ssh-rsa-cert-v01@openssh.com AAAAHHNzaC1yc2EtY2VydC12MDFAb3BlbnNzaC5jb20AAAAgIWCJTklUabT"
     "7QCl11PUsHiULmCiX/9h553Iic7C1R1oAAAADAQABAAAAgQDsg4lbprBjrocyAPWto6VwONoJa9vd0f+InlfPPqG"
     "mDefBd3V5ZwHP/0Z/qbq4eR49k5wsZ+XyC+AytWzenBb+yQEW9wusMljQd4VNiDo1fKlG/o0H/9pRKMFe1HMsgFQ"
     "Ufw32pvp7fsJYfRGKfXX9VtTuebV3RNskCxAarmV15QAAAAAAAAAAAAAAAQAAAAF4AAAAAAAAAAAAAAAA///////"
     "///8AAAAAAAAAAAAAAAAAAAAzAAAAC3NzaC1lZDI1NTE5AAAAIEy6UwXvNQF7zRdc1vpxq1el1Qt7SjqlKMXKSX1"
     "5ZLb6AAAAUwAAAAtzc2gtZWQyNTUxOQAAAEC9ZegRkczjva0AT2ZCe6s/hvyDUZFZhGJEO/njD6RyNNVc3cDfKxA"
     "i4Up4UBhH+nKOj0xUTPY8vlyteZYcSYwM",
     "SHA256:yE7IIkXvd0tjK3/B18LVcYlGsdU1TSS9uvA2yguTbtI"},
};

TEST(a_certificate_is_known_by_the_key_that_it_certifies)
{
    scratch_enter();
    for (int32_t i = 0; i < COUNT_OF(certificates); i++) {
        ck_assert_str_eq(ssh_key_fingerprint(certificates[i].text).text,
                         certificates[i].fingerprint);
    }
    enrol(certificates[0].text, "ada");
    ck_assert_str_eq(arrive(plain_key).name, "ada");

    /* Release 1.0 gave each a folder, and each still opens its own. */
    scratch_write("root/players/later/key.pub", plain_key);
    MUST(file_remove("root/people.db", &error));
    ck_assert_str_eq(arrive(plain_key).name, "later");
    ck_assert_str_ne(arrive(certificates[0].text).name, "later");
}

TEST(new_accounts_and_guests_are_limited_by_the_hour)
{
    scratch_enter();
    struct kiosk_login ada = enrol(FIRST_KEY, "ada");
    struct kiosk_login late = arrive("ssh-ed25519 DDDD");
    REFUSED(login_register(&late, "Ada", &error), "is taken"); /* which uses up nothing */
    enrol(SECOND_KEY, "bob");
    enrol(THIRD_KEY, "eve");
    REFUSED(login_register(&late, "dan", &error), "no more new players");
    ck_assert_int_gt(offer_to(late.options.key).account_wait_s, 3000);
    link_key("ssh-ed25519 EEEE", &ada);
    ck_assert_str_eq(arrive("ssh-ed25519 EEEE").name, "ada");

    for (int32_t i = 0; i < 2; i++) {
        struct kiosk_login guest = arrive("");
        MUST(login_as_guest(&guest, &error));
        login_end(&guest, "");
    }
    REFUSED(login_as_guest(&late, &error), "no more guests");
    let_time_pass(3600);
    ck_assert_int_eq(offer_to("").guest_wait_s, 0);
    MUST(login_register(&late, "dan", &error));
}

TEST(a_guest_leaves_nothing_behind_even_if_killed)
{
    scratch_enter();
    struct kiosk_login killed = arrive("");
    MUST(login_as_guest(&killed, &error) && login_begin(&killed, &error));
    struct person person = {0};
    MUST(people_identify("root", &killed.pass, &person, &error));
    ck_assert_int_eq(person.kind, PERSON_GUEST);
    login_lock_release(&killed.lock);

    struct kiosk_login guest = arrive("");
    MUST(login_as_guest(&guest, &error) && login_begin(&guest, &error));
    ck_assert_int_eq(file_describe(killed.store.folder).kind, FILE_MISSING);
    char path[FILE_PATH_BYTES];
    file_join(path, guest.store.folder, "saves/game.replay");
    scratch_write(path, "");
    login_end(&guest, "");
    ck_assert_int_eq(file_describe(guest.store.folder).kind, FILE_MISSING);
    REFUSED(people_find("root", guest.name, &person, &error), "nobody");
}

TEST(renames_are_limited_and_an_old_name_is_held)
{
    scratch_enter();
    struct kiosk_login ada = enrol(FIRST_KEY, "ada");
    struct kiosk_login bob = enrol(SECOND_KEY, "bob");
    MUST(account_rename(&ada, "anna", &error));
    REFUSED(account_rename(&bob, "ada", &error), "is taken");
    MUST(account_rename(&ada, "ada", &error) && account_rename(&ada, "alma", &error));
    REFUSED(account_rename(&ada, "agnes", &error), "only 3 times in 30 days");
    let_time_pass(ACCOUNT_RENAME_PERIOD_S);
    MUST(account_rename(&bob, "ada", &error) && account_rename(&ada, "agnes", &error));
    REFUSED(account_rename(&bob, FIRST_ACCOUNT, &error), "is taken");
    ck_assert_str_eq(arrive(FIRST_KEY).store.player, FIRST_ACCOUNT);
}

TEST(a_code_works_once_and_briefly_and_cannot_be_guessed_at)
{
    scratch_enter();
    struct kiosk_login ada = enrol(FIRST_KEY, "ada");
    struct kiosk_login second = arrive(SECOND_KEY);
    struct kiosk_login third = arrive(THIRD_KEY);
    char code[ACCOUNT_CODE_BYTES];
    MUST(account_issue_code(&ada, code, &error));
    REFUSED(account_link(&ada, code, &error), "this account's own");
    let_time_pass(600);
    REFUSED(account_link(&second, code, &error), "that code is wrong");

    MUST(account_issue_code(&ada, code, &error));
    for (int32_t i = 0; i < WRONG_CODES_PER_KEY; i++) {
        REFUSED(account_link(&third, "' OR 1 --", &error), "that code is wrong");
    }
    REFUSED(account_link(&third, code, &error), "too many wrong codes");
    for (char *digit = code; *digit != '\0'; digit++) {
        *digit = *digit == '-' ? ' ' : *digit == '0' ? 'o' : text_lower(*digit);
    }
    MUST(account_link(&second, code, &error));
    struct kiosk_login fourth = arrive("ssh-ed25519 DDDD");
    REFUSED(account_link(&fourth, code, &error), "that code is wrong");

    /* New keys cost nothing, so an address has a limit too. */
    for (int32_t wrong = WRONG_CODES_PER_KEY + 2; wrong < WRONG_CODES_PER_ADDRESS; wrong++) {
        third.fingerprint = ssh_fingerprint_of(&wrong, sizeof wrong);
        REFUSED(account_link(&third, code, &error), "that code is wrong");
    }
    REFUSED(account_link(&fourth, code, &error), "too many wrong codes");
}

TEST(a_key_that_joins_another_account_gets_its_own_back_when_unlinked)
{
    scratch_enter();
    struct kiosk_login ada = enrol(FIRST_KEY, "ada");
    struct kiosk_login bob = enrol(SECOND_KEY, "bob");
    MUST(people_mute("root", bob.store.player, 600, &error));
    link_key(SECOND_KEY, &ada);
    ck_assert_str_eq(arrive(SECOND_KEY).name, "ada");
    struct person person;
    MUST(people_find("root", "ada", &person, &error));
    ck_assert_int_gt(person.muted_seconds, 0);
    struct account account;
    MUST(account_read(&ada, &account, &error));
    ck_assert(account.key_count == 2 && account.keys[0].is_in_use);
    ck_assert_str_eq(account.keys[1].former_name, "bob");

    MUST(account_unlink(&ada, bob.fingerprint.text, &error));
    ck_assert_str_eq(arrive(SECOND_KEY).store.folder, bob.store.folder);
    REFUSED(account_unlink(&ada, bob.fingerprint.text, &error), "not linked");
    REFUSED(account_unlink(&ada, ada.fingerprint.text, &error), "your only key");

    /* The key that drew the account's name has no more right to it than any other. */
    link_key(THIRD_KEY, &ada);
    MUST(account_unlink(&ada, ada.fingerprint.text, &error));
    ck_assert(ada.key_has_moved);
    MUST(file_remove("root/people.db", &error));
    ck_assert_str_ne(offer_to(FIRST_KEY).name, FIRST_ACCOUNT);
    ck_assert_str_eq(arrive(THIRD_KEY).store.player, FIRST_ACCOUNT);
}

TEST(unlinking_a_key_cancels_a_code_that_its_holder_may_have)
{
    scratch_enter();
    struct kiosk_login ada = enrol(FIRST_KEY, "ada");
    link_key(SECOND_KEY, &ada);
    struct kiosk_login lost = arrive(SECOND_KEY);
    char code[ACCOUNT_CODE_BYTES];
    MUST(account_issue_code(&lost, code, &error));
    MUST(account_unlink(&ada, lost.fingerprint.text, &error));
    lost = arrive(SECOND_KEY);
    REFUSED(account_link(&lost, code, &error), "that code is wrong");
}

TEST(a_ban_reaches_a_login_that_waits_at_the_greeting)
{
    scratch_enter();
    struct kiosk_login waiting[] = {arrive(FIRST_KEY), arrive(SECOND_KEY)};
    MUST(people_ban("root", enrol(FIRST_KEY, "ada").store.player, "spam", &error));
    MUST(people_ban("root", waiting[1].fingerprint.text, "spam", &error));
    struct kiosk_login eve = enrol(THIRD_KEY, "eve");
    char code[ACCOUNT_CODE_BYTES];
    MUST(account_issue_code(&eve, code, &error));
    for (int32_t i = 0; i < COUNT_OF(waiting); i++) {
        REFUSED(login_register(&waiting[i], "bob", &error), "banned from this server: spam");
        REFUSED(login_as_guest(&waiting[i], &error), "banned from this server: spam");
        REFUSED(account_link(&waiting[i], code, &error), "banned from this server: spam");
    }
}

TEST(a_key_that_was_banned_before_it_had_an_account_is_unbanned_with_it)
{
    scratch_enter();
    enrol(THIRD_KEY, "eve");
    MUST(people_ban("root", ssh_key_fingerprint(FIRST_KEY).text, "", &error));
    scratch_write("root/players/" FIRST_ACCOUNT "/key.pub", FIRST_KEY "\n");
    struct kiosk_login login;
    REFUSED(try_key(&login, FIRST_KEY), "banned");
    MUST(people_unban("root", FIRST_ACCOUNT, &error));
    MUST(try_key(&login, FIRST_KEY));
}

TEST(a_greeting_cannot_move_a_key_that_has_got_an_account_meanwhile)
{
    scratch_enter();
    struct kiosk_login waiting = arrive(FIRST_KEY);
    struct kiosk_login ada = enrol(FIRST_KEY, "ada");
    struct kiosk_login bob = enrol(SECOND_KEY, "bob");
    MUST(people_mute("root", ada.store.player, 600, &error));
    char code[ACCOUNT_CODE_BYTES];
    MUST(account_issue_code(&bob, code, &error));
    REFUSED(account_link(&waiting, code, &error), "log in again");
    ck_assert_str_eq(arrive(FIRST_KEY).name, "ada");
}

TEST(a_guest_cannot_be_banned_since_the_ban_would_go_with_the_account)
{
    scratch_enter();
    struct kiosk_login guest = arrive("");
    MUST(login_as_guest(&guest, &error));
    REFUSED(people_ban("root", guest.store.player, "", &error), "is a guest");
    login_end(&guest, "");
}

TEST(a_member_can_log_in_while_the_disk_is_full)
{
    scratch_enter();
    enrol(FIRST_KEY, "ada");
    struct kiosk_login ada;
    struct rlimit before;
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, before.rlim_max});
    bool is_in = try_key(&ada, FIRST_KEY) && login_begin(&ada, &error);
    setrlimit(RLIMIT_FSIZE, &before);
    MUST(is_in);
    ck_assert_mem_eq(&ada.pass, &(struct pass){0}, sizeof ada.pass);
    login_end(&ada, "");
}

TEST(the_log_and_not_the_player_is_told_what_is_damaged)
{
    scratch_enter();
    scratch_write("root/people.db", "junk\n");
    struct kiosk_login login;
    REFUSED(try_key(&login, FIRST_KEY), "cannot read your account just now");
    ck_assert_contains(scratch_read("root/logins.log"), "people.db: it is damaged");
}

static void list_ban(void *context, const struct ban *ban)
{
    buffer_printf(context, "%s=%s;", ban->name, ban->reason);
}

TEST(a_ban_keeps_out_every_key_of_the_account)
{
    scratch_enter();
    struct kiosk_login ada = enrol(FIRST_KEY, "ada");
    struct kiosk_login login;
    link_key(SECOND_KEY, &ada);
    MUST(people_ban("root", ada.fingerprint.text, "spam", &error));
    MUST(people_ban("root", ssh_key_fingerprint(THIRD_KEY).text, "", &error));
    REFUSED(try_key(&login, SECOND_KEY), "banned from this server: spam");
    REFUSED(try_key(&login, THIRD_KEY), "banned from this server");
    REFUSED(account_unlink(&ada, ada.fingerprint.text, &error), "banned");
    ck_assert_contains(scratch_read("root/logins.log"),
                       "Z\trefused\t" FIRST_ACCOUNT "\tada\tSHA256:");

    struct buffer bans = {0};
    MUST(people_list_bans("root", list_ban, &bans, &error));
    ck_assert_str_eq(buffer_text(&bans), "=;ada=spam;");
    buffer_free(&bans);
    MUST(people_unban("root", FIRST_ACCOUNT, &error));
    MUST(people_unban("root", ssh_key_fingerprint(THIRD_KEY).text, &error));
    MUST(try_key(&login, SECOND_KEY) && try_key(&login, THIRD_KEY));
}
