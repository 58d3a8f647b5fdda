#include "ui/user.h"

bool user_open_terminal(struct user *user, struct error *error)
{
    user->ui = ui_open(&(struct ui_options){.painter = user->painter}, error);
    return user->ui != NULL;
}
