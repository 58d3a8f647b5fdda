/*
 * A library that sshd.c compiles and preloads into sshd. It makes Linux-PAM (1.4 or later) read
 * $PAM_FOLDER in place of /etc/pam.d, as the service's BindReadOnlyPaths does with privileges.
 */
#include <stdlib.h>

struct pam_conv;
struct pam_handle;

int pam_start(const char *service, const char *user, const struct pam_conv *conversation,
              struct pam_handle **handle);
int pam_start_confdir(const char *service, const char *user, const struct pam_conv *conversation,
                      const char *folder, struct pam_handle **handle);

int pam_start(const char *service, const char *user, const struct pam_conv *conversation,
              struct pam_handle **handle)
{
    return pam_start_confdir(service, user, conversation, getenv("PAM_FOLDER"), handle);
}
