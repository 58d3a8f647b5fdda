#include "sys/socket.h"

#include "support/harness.h"

static const char *const good[][2] = {
    {"example.org:80", "example.org:80"},
    {"localhost", "localhost:7"},
    {"", "127.0.0.1:7"},
    {":0", "127.0.0.1:0"},
    {"65535", "127.0.0.1:65535"},
    {"[::1]:9", "[::1]:9"},
    {"[::]", "[::]:7"},
    {"fe80::1", "[fe80::1]:7"},
};

TEST_EACH(an_address_is_read_as_people_write_it, COUNT_OF(good))
{
    struct address address;
    struct error error;
    char text[ADDRESS_TEXT_BYTES];
    ck_assert(address_parse(&address, good[row][0], 7, &error));
    address_to_text(&address, text);
    ck_assert_str_eq(text, good[row][1]);
}

static const char *const bad[][2] = {
    {"a:65536", "0 to 65535"}, {"a:", "0 to 65535"},     {"a:-1", "0 to 65535"},
    {"a:http", "0 to 65535"},  {"[::1", "IPv6 is writ"}, {"[::1]9", "IPv6 is writ"},
};

TEST_EACH(a_bad_address_is_refused_with_the_cause, COUNT_OF(bad))
{
    struct address address;
    struct error error;
    ck_assert(!address_parse(&address, bad[row][0], 7, &error));
    ck_assert_contains(error.text, bad[row][1]);
}
