#include "runtime/replay_download.h"

#include "base/hash.h"
#include "base/text.h"
#include "runtime/game_summary.h"
#include "store/game_list.h"
#include "sys/clock.h"

enum {
    NAME_MARK_BOUND = 0x10000,
};

/* The mark keeps two matches of one minute apart, and gives those who share a home one file. */
static void make_up_name(char game[SUMMARY_NAME_BYTES], const struct buffer *text)
{
    struct date now = clock_local_date(clock_wall_seconds());
    int32_t mark = (int32_t)(hash_bytes(text->bytes, text->length, 0) % NAME_MARK_BOUND);
    text_format(game, SUMMARY_NAME_BYTES, "%04d-%02d-%02d-%02d%02d-match-%04x", now.year, now.month,
                now.day, now.hour, now.minute, (unsigned)mark);
}

static bool shelve(struct replay_download *copy, const struct client *client,
                   const struct buffer *text)
{
    if (copy->game[0] == '\0') {
        make_up_name(copy->game, text);
    }
    struct summary summary = {0};
    game_summarize_setup(&summary, client_setup(client));
    if (client_board(client) != NULL) {
        game_summarize(&summary, client_board(client));
    }
    text_copy(summary.game, sizeof summary.game, copy->game);
    text_copy(summary.player, sizeof summary.player, copy->store->player);
    return game_list_write(copy->store, STORE_REPLAYS, &summary, text, &copy->news);
}

/* Both places are tried, since they may be on different disks. */
static void keep(struct replay_download *copy, const struct client *client,
                 const struct buffer *text)
{
    bool is_shelved = copy->store == NULL || shelve(copy, client, text);
    bool is_written =
        copy->path == NULL || file_write(copy->path, text->bytes, text->length, &copy->news);
    copy->fate = is_shelved && is_written ? REPLAY_DOWNLOAD_KEPT : REPLAY_DOWNLOAD_LOST;
    if (copy->fate == REPLAY_DOWNLOAD_LOST) {
        error_format(&copy->news, "The replay was not kept: %s", copy->news.text);
    } else if (copy->path != NULL) {
        error_format(&copy->news, "The replay is %s", copy->path);
    } else {
        error_format(&copy->news, "To see every board again, look under Replays in the menu.");
    }
}

void replay_download_attend(struct replay_download *copy, const struct client *client)
{
    struct fetch fetch = client_fetch(client);
    if (copy->fate != REPLAY_DOWNLOAD_AWAITED) {
        return;
    }
    switch (fetch.state) {
    case FETCH_NONE:
        break;
    case FETCH_UNDER_WAY:
        error_format(&copy->news, "Fetching the replay: %d%%", fetch.done_pct);
        break;
    case FETCH_DONE:
        keep(copy, client, fetch.text);
        break;
    case FETCH_FAILED:
        copy->fate = REPLAY_DOWNLOAD_LOST;
        error_format(&copy->news, "The replay did not arrive whole from the host.");
        break;
    }
}
