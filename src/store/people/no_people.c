/* In place of this folder's other files, for a build without SQLite: everybody is a visitor. */
#include "base/text.h"
#include "store/people/people.h"

static bool refuse(const char *root, struct error *error)
{
    return error_at(error, root, 0, "this program was built without SQLite, and has no accounts");
}

bool people_identify(const char *root, const struct pass *pass, struct person *person,
                     struct error *error)
{
    (void)root, (void)pass, (void)error;
    person->kind = PERSON_VISITOR;
    return true;
}

bool people_find(const char *root, const char *who, struct person *person, struct error *error)
{
    (void)who;
    *person = (struct person){0};
    return refuse(root, error);
}

bool people_check(const char *root, struct error *error)
{
    (void)root, (void)error;
    return true;
}

bool people_names(const char *root, const char *const accounts[], int32_t count,
                  char names[][ROSTER_NAME_BYTES], struct error *error)
{
    (void)root, (void)error;
    for (int32_t i = 0; i < count; i++) {
        text_sanitize(names[i], ROSTER_NAME_BYTES, accounts[i]);
    }
    return true;
}

bool people_add(const char *root, const char *account, struct error *error)
{
    (void)account;
    return refuse(root, error);
}

bool people_issue_pass(const char *root, const char *account, const char *peer, struct pass *pass,
                       struct error *error)
{
    (void)account, (void)peer, (void)pass;
    return refuse(root, error);
}

bool people_rename(const char *root, const char *account, const char *name, struct error *error)
{
    (void)account, (void)name;
    return refuse(root, error);
}

bool people_ban(const char *root, const char *who, const char *reason, struct error *error)
{
    (void)who, (void)reason;
    return refuse(root, error);
}

bool people_unban(const char *root, const char *who, struct error *error)
{
    (void)who;
    return refuse(root, error);
}

bool people_list_bans(const char *root, void (*visit)(void *context, const struct ban *ban),
                      void *context, struct error *error)
{
    (void)root, (void)visit, (void)context, (void)error;
    return true;
}

bool people_mute(const char *root, const char *account, int32_t seconds, struct error *error)
{
    (void)account, (void)seconds;
    return refuse(root, error);
}

bool people_list_mutes(const char *root, void (*visit)(void *context, const struct person *muted),
                       void *context, struct error *error)
{
    (void)root, (void)visit, (void)context, (void)error;
    return true;
}
