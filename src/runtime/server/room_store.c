#include "runtime/server/room_store.h"

#include "base/memory.h"
#include "base/text.h"
#include "store/tables/match_results.h"

static void room_file_path(const struct room_store *store, const char *match_name,
                           char path[FILE_PATH_BYTES])
{
    text_format(path, FILE_PATH_BYTES, "%s/" ROOMS_FOLDER_NAME "/%s" ROOM_FILE_SUFFIX, store->root,
                match_name);
}

void room_store_replay_path(const struct room_store *store, const char *match_name,
                            char path[FILE_PATH_BYTES])
{
    text_format(path, FILE_PATH_BYTES, "%s/" MATCHES_FOLDER_NAME "/%s" STORE_REPLAY_SUFFIX,
                store->root, match_name);
}

struct file_task {
    struct task task;
    struct room_store *store;
    char path[FILE_PATH_BYTES];
    struct buffer text; /* empty to remove the file */
    struct error error;
};

static void run_file_task(struct task *task)
{
    struct file_task *file = (struct file_task *)task;
    if (file->text.length > 0) {
        file_write_private(file->path, file->text.bytes, file->text.length, &file->error);
    } else {
        file_remove(file->path, &file->error);
    }
    buffer_free(&file->text);
}

static void finish_file_task(struct task *task)
{
    const struct file_task *file = (struct file_task *)task;
    file->store->file_task_count--;
    if (file->error.text[0] != '\0') {
        server_loop_note(file->store->loop, SERVER_WARNING, "", "%s", file->error.text);
    }
}

void room_store_update(struct room_store *store, const char *match_name,
                       const struct room_file *fields)
{
    struct file_task *file = memory_new(1, sizeof *file);
    file->task = (struct task){run_file_task, finish_file_task};
    file->store = store;
    room_file_path(store, match_name, file->path);
    if (fields != NULL) {
        room_file_write(fields, &file->text);
    }
    store->file_task_count++;
    task_thread_submit(&store->files, &file->task);
}

struct result_task {
    struct task task;
    struct room_store *store;
    char match_name[SUMMARY_NAME_BYTES];
    char room_name[ROOM_NAME_BYTES];
    bool is_news;
    struct match_accounts accounts;
    bool is_entered;
    struct match_news news;
    struct error error;
};

static void run_result_task(struct task *task)
{
    struct result_task *result = (struct result_task *)task;
    char path[FILE_PATH_BYTES];
    room_store_replay_path(result->store, result->match_name, path);
    result->is_entered = match_results_enter(result->store->root, path, &result->accounts,
                                             &result->news, &result->error);
}

/* A result that could not be entered keeps its room file, so the next server tries again. */
static void finish_result_task(struct task *task)
{
    const struct result_task *result = (struct result_task *)task;
    struct server_loop *loop = result->store->loop;
    if (!result->is_entered) {
        server_loop_note(loop, SERVER_WARNING, result->room_name, "%s", result->error.text);
        return;
    }
    room_store_update(result->store, result->match_name, NULL);
    if (result->news.is_new && result->news.text[0] != '\0') {
        server_loop_note(loop, SERVER_NEWS, result->room_name, "%s", result->news.text);
        if (result->is_news) {
            hall_post_news(server_hall(loop->server), result->news.text);
        }
    }
}

void room_store_enter_result(struct room_store *store, const char *match_name,
                             const char *room_name, const struct person seated[], bool is_news)
{
    struct result_task *result = memory_new(1, sizeof *result);
    result->task = (struct task){run_result_task, finish_result_task};
    result->store = store;
    result->is_news = is_news;
    text_copy(result->match_name, sizeof result->match_name, match_name);
    text_copy(result->room_name, sizeof result->room_name, room_name);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (seated[seat].kind == PERSON_MEMBER) {
            text_copy(result->accounts.seats[seat], SUMMARY_NAME_BYTES, seated[seat].account);
        }
    }
    task_thread_submit(&store->results, &result->task);
}

static bool make_folder(const char *root, const char *name, struct error *error)
{
    char path[FILE_PATH_BYTES];
    file_join(path, root, name);
    folder_remove_abandoned(path);
    return folder_make(path, FOLDER_PRIVATE, error);
}

bool room_store_open(struct room_store *store, struct error *error)
{
    return make_folder(store->root, ROOMS_FOLDER_NAME, error) &&
           make_folder(store->root, MATCHES_FOLDER_NAME, error) &&
           task_thread_start(&store->files, "rooms", store->loop->network, error) &&
           task_thread_start(&store->results, "results", store->loop->network, error);
}

void room_store_collect(struct room_store *store)
{
    task_thread_collect(&store->results);
    task_thread_collect(&store->files);
}

void room_store_close(struct room_store *store)
{
    task_thread_stop(&store->results);
    task_thread_stop(&store->files);
}
