/*
 * What a host keeps beside the recording of an unfinished match, so that another can go on with it.
 * It holds the tokens and the password, which is why none of it is in the recording.
 */
#ifndef REDOUBT_RUNTIME_RESUME_FILE_H
#define REDOUBT_RUNTIME_RESUME_FILE_H

#include "bot/style.h"
#include "net/host/options.h"
#include "store/replay_file.h"
#include "store/user_file.h"
#include "sys/socket.h"

/* How a host runs each of its matches, whatever their game. */
struct host_settings {
    struct address address;
    char password[PASSWORD_BYTES]; /* empty for none */
    char bot_name[BOT_NAME_BYTES];
    int32_t bot_count;
    int32_t speed_pct;
    int32_t max_ticks; /* 0 for no limit */
    bool has_seed;     /* a rematch has the same */
};

struct resume_file {
    struct host_settings settings;
    int32_t permissions;  /* that the recording gets once it is finished */
    uint64_t header_hash; /* of the recording's first line, without its ending */
    struct host_save save;
};

void resume_file_write(const struct resume_file *file, struct buffer *out);
bool resume_file_read(struct source source, struct resume_file *file, struct error *error);

/* An unfinished match, read from disk. Zeroed, it is empty. */
struct saved_match {
    struct resume_file resume;
    struct replay_file *file; /* without its text, once that has been played */
    bool borrows_content;
    bool is_over;        /* which is why it could not be read */
    struct match *match; /* borrows the file's content; set it to NULL on handing it over */
};

/* Before opening it: refuses a folder, or a resume file that is named in place of its recording. */
bool saved_match_check_path(const char *path, struct error *error);

/*
 * Reads the recording that `recording` has locked, and the file beside it, and plays the match up
 * to where it stopped. It changes nothing on disk. Free it even after a failure.
 *
 * If the recording's content is that of `common`, which may be NULL, it borrows that and keeps no
 * copy: many matches then need no more memory for having been resumed.
 */
bool saved_match_read(struct saved_match *saved, const struct user_file *recording,
                      const struct content_loader *common, const struct progress *progress,
                      struct error *error);
void saved_match_free(struct saved_match *saved);

enum saved_match_state {
    SAVED_MATCH_NONE,
    SAVED_MATCH_LIVE,    /* a host is running it */
    SAVED_MATCH_WAITING, /* to be resumed */
};

/* Whether one of a store's replays is an unfinished match. */
enum saved_match_state saved_match_state(const struct store *store, const char *game);

/* The newest of those that is waiting. */
bool saved_match_find(const struct store *store, char game[SUMMARY_NAME_BYTES]);

#endif
