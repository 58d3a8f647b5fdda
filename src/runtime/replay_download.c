#include "runtime/replay_download.h"

#include "base/hash.h"
#include "base/text.h"
#include "match/rewrite.h"
#include "store/game_list.h"
#include "sys/clock.h"

enum {
    NAME_HASH_BOUND = 0x10000,
};

/* The hash keeps apart two matches of one minute, yet is the same for clients that share a home. */
static void make_up_name(char game[SUMMARY_NAME_BYTES], const struct buffer *text)
{
    struct date now = clock_local_date(clock_wall_seconds());
    int32_t hash = (int32_t)(hash_bytes(text->bytes, text->length, 0) % NAME_HASH_BOUND);
    text_format(game, SUMMARY_NAME_BYTES, "%04d-%02d-%02d-%02d%02d-match-%04x", now.year, now.month,
                now.day, now.hour, now.minute, (unsigned)hash);
}

static bool write_to_store(struct replay_download *download, const struct client *client,
                           const struct buffer *text)
{
    struct summary summary = {0};
    if (download->game[0] == '\0') {
        make_up_name(summary.game, text);
    } else if (download->rematch_count == 0) {
        text_copy(summary.game, sizeof summary.game, download->game);
    } else {
        text_format(summary.game, sizeof summary.game, "%s-%d", download->game,
                    download->rematch_count + 1);
    }
    game_summarize_setup(&summary, client_setup(client), client_content(client));
    if (client_board(client) != NULL) {
        game_summarize(&summary, client_board(client));
    }
    text_copy(summary.player, sizeof summary.player, download->store->player);
    return game_list_write(download->store, STORE_REPLAYS, &summary, text, &download->message);
}

/* Both places are tried, since they may be on different disks. */
static void write_replay(struct replay_download *download, const struct client *client,
                         const struct buffer *text)
{
    bool is_stored = download->store == NULL || write_to_store(download, client, text);
    bool is_written =
        download->file == NULL || user_file_write(download->file, text, &download->message);
    download->state = is_stored && is_written ? REPLAY_DOWNLOAD_KEPT : REPLAY_DOWNLOAD_LOST;
    if (download->state == REPLAY_DOWNLOAD_LOST) {
        bool is_anywhere =
            (download->store != NULL && is_stored) || (download->file != NULL && is_written);
        error_format(&download->message, "%s was not kept: %s",
                     is_anywhere ? "One copy of the replay" : "The replay", download->message.text);
        if (!is_anywhere && !store_is_kiosk(download->store)) {
            user_file_rescue(text, STORE_REPLAY_SUFFIX, "watch", &download->message);
        }
    } else if (download->file != NULL) {
        error_format(&download->message, "The replay is %s", download->file->path);
    } else {
        error_format(&download->message, "To see the match again, look under Replays in the menu.");
    }
}

static void write_with_notes(struct replay_download *download, const struct client *client,
                             const struct buffer *text)
{
    struct source source = {"the host's replay", text->bytes, text->length};
    struct replay replay;
    struct error checked_by_client;
    struct buffer noted = {0};
    if (download->notes != NULL && download->notes->count > 0 &&
        replay_read(&replay, source, NULL, &checked_by_client)) {
        rewrite_add_notes(&replay, download->notes, &noted);
        replay_free(&replay);
    }
    write_replay(download, client, noted.length > 0 ? &noted : text);
    buffer_free(&noted);
}

void replay_download_update(struct replay_download *download, const struct client *client)
{
    struct fetch fetch = client_fetch(client);
    if (download->state != REPLAY_DOWNLOAD_AWAITED) {
        return;
    }
    switch (fetch.state) {
    case FETCH_NONE:
        break;
    case FETCH_UNDER_WAY:
        error_format(&download->message, "Fetching the replay: %d%%", fetch.done_pct);
        break;
    case FETCH_DONE:
        write_with_notes(download, client, fetch.text);
        break;
    case FETCH_FAILED:
        download->state = REPLAY_DOWNLOAD_LOST;
        error_format(&download->message, "The replay did not arrive whole from the host.");
        break;
    }
}

static bool open_next_file(struct replay_download *download)
{
    struct user_file *file = download->file;
    if (file->is_stream) {
        return false;
    }
    if (download->rematch_count == 1) {
        text_copy(download->first_path, sizeof download->first_path, file->path);
    }
    user_file_close(file);
    int32_t number = download->rematch_count + 1;
    struct error error;
    return user_file_open_unused(file, download->first_path, &number, &error) ||
           error_set(&download->earlier_loss, "The rematch was not recorded: %s", error.text);
}

void replay_download_next(struct replay_download *download)
{
    download->rematch_count++;
    if (download->file != NULL && download->state != REPLAY_DOWNLOAD_KEPT) {
        error_format(&download->earlier_loss, "%s is not written. %s", download->file->path,
                     download->message.text);
    }
    if (download->file != NULL && !open_next_file(download)) {
        download->file = NULL;
    }
    download->state = REPLAY_DOWNLOAD_AWAITED;
    download->message = (struct error){0};
}
