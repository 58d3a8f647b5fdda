#include <sys/stat.h>
#include <sys/time.h>

#include "store/rejoin_token.h"
#include "support/harness.h"
#include "support/scratch.h"

static const uint8_t some_bytes[REJOIN_TOKEN_BYTES] = {1, 2, 3};
static const uint8_t no_bytes[REJOIN_TOKEN_BYTES];

static struct store store_with_rejoin_token(const char *name)
{
    scratch_enter();
    struct store store = {.root = "home", .folder = "home"};
    struct rejoin_token token;
    rejoin_token_take(&token, &store, "here:1", name);
    rejoin_token_save(&token, some_bytes, &(struct kept_tokens){0});
    rejoin_token_release(&token, false);
    return store;
}

static void expect_token(const struct store *store, const char *address, const char *name,
                         const uint8_t expected[])
{
    struct rejoin_token token;
    rejoin_token_take(&token, store, address, name);
    ck_assert_mem_eq(token.bytes, expected, REJOIN_TOKEN_BYTES);
    rejoin_token_release(&token, false);
}

TEST(a_token_comes_back_for_its_address_and_name_alone)
{
    struct store store = store_with_rejoin_token("Ada");
    expect_token(&store, "there:1", "Ada", no_bytes);
    expect_token(&store, "here:1", "Bo", no_bytes);
    expect_token(&store, "here:1", "Ada", some_bytes);
    struct stat folder;
    ck_assert_int_eq(stat("home/tickets", &folder), 0);
    ck_assert_uint_eq(folder.st_mode & (S_IRWXG | S_IRWXO), 0);
}

TEST(a_rejoin_token_in_use_is_nobody_elses_and_a_spent_one_is_gone)
{
    struct store store = store_with_rejoin_token("Ada");
    struct rejoin_token held;
    struct rejoin_token found;
    ck_assert(rejoin_token_find(&found, &store));
    ck_assert_str_eq(found.address, "here:1");
    rejoin_token_take(&held, &store, "here:1", "Ada");
    expect_token(&store, "here:1", "Ada", no_bytes);
    ck_assert(!rejoin_token_find(&found, &store));
    rejoin_token_release(&held, true);
    ck_assert(!rejoin_token_find(&found, &store));
}

TEST(a_kept_token_outlasts_a_spent_one_of_another_match)
{
    struct store store = store_with_rejoin_token("Ada");
    struct kept_tokens kept = {{{.match_id = 7, .bytes = {9, 9}}}};
    struct rejoin_token token;
    rejoin_token_take(&token, &store, "here:1", "Ada");
    rejoin_token_save(&token, some_bytes, &kept);
    rejoin_token_release(&token, true);
    rejoin_token_take(&token, &store, "here:1", "Ada");
    ck_assert_mem_eq(token.bytes, kept.items[0].bytes, REJOIN_TOKEN_BYTES);
    ck_assert_mem_eq(&token.kept, &kept, sizeof kept);
    rejoin_token_release(&token, false);
}

TEST(an_old_or_damaged_rejoin_token_is_passed_over)
{
    struct store store = store_with_rejoin_token("Ada");
    struct rejoin_token found;
    struct error error;
    ck_assert_int_eq(utimes("home/tickets/0", (struct timeval[2]){{1, 0}, {1, 0}}), 0);
    ck_assert(!rejoin_token_find(&found, &store));
    ck_assert(file_write("home/tickets/0", "\xff\xff", 2, &error));
    ck_assert(!rejoin_token_find(&found, &store));
}

static const char *const awkward_names[] = {"../../x", "/", "..", "-rf", "a/b"};

TEST_EACH(a_name_is_never_part_of_a_path, COUNT_OF(awkward_names))
{
    struct store store = store_with_rejoin_token(awkward_names[row]);
    ck_assert_int_eq(file_describe("home/tickets/0").kind, FILE_REGULAR);
    expect_token(&store, "here:1", awkward_names[row], some_bytes);
}
