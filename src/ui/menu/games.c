#include "ui/menu/games.h"

#include <inttypes.h>

#include "base/text.h"
#include "store/game_list.h"
#include "ui/menu/rows.h"
#include "ui/play.h"

struct games {
    const struct user *user;
    enum game_list_kind list_kind;
    struct game_list list;
    struct rows rows;
    struct page page;
    struct row_text about;
};

static void list_games(struct games *games)
{
    if (games->user->has_store) {
        game_list_read(&games->user->store, games->list_kind, &games->list, &games->page.error);
    }
    rows_reset(&games->rows, &games->page, games->list.count);
    for (int32_t i = 0; i < games->list.count; i++) {
        const struct summary *summary = &games->list.entries[i].summary;
        text_format(rows_label(&games->rows, i)->text, ROW_BYTES, "%s   %s",
                    rows_name_date(summary).text, rows_name_rules(summary).text);
        if (summary->mode[0] != '\0') {
            text_format(rows_detail(&games->rows, i)->text, ROW_BYTES,
                        "%4s %5" PRId32 " %6" PRId32 " %8" PRId32,
                        games->list_kind == STORE_REPLAYS ? summary->outcome : "", summary->wave,
                        summary->lives, summary->score);
        }
    }
}

static const struct summary *chosen(const struct games *games)
{
    return &games->list.entries[games->page.list.selected].summary;
}

static bool resume(const struct user *user, const struct summary *saved, struct error *error)
{
    struct solo *solo = solo_new(&(struct solo_options){.store = &user->store});
    bool done = solo_continue(solo, saved, error) && play_solo(user, solo, NULL, error);
    solo_free(solo);
    return done;
}

static bool open_chosen(const struct games *games, struct error *error)
{
    char path[FILE_PATH_BYTES];
    if (games->list_kind == STORE_SAVES) {
        return resume(games->user, chosen(games), error);
    }
    return store_game_path(&games->user->store, STORE_REPLAYS, chosen(games)->game, path, error) &&
           rows_watch(games->user, path, error);
}

static bool is_deletion_confirmed(const struct games *games)
{
    static const struct list_item answers[] = {{.label = "Keep it"},
                                               {.label = "Delete it for ever"}};
    struct page question = {
        .title = "DELETE THIS GAME?",
        .heading = games->rows.items[games->page.list.selected],
        .items = answers,
        .list.count = COUNT_OF(answers),
        .choose_hint = "choose",
    };
    int32_t action;
    do {
        action = rows_ask(games->user, &question);
    } while (action != LIST_CHOOSE && action != LIST_BACK);
    return action == LIST_CHOOSE && question.list.selected == 1;
}

static bool delete_chosen(const struct games *games, struct error *error)
{
    const struct store *store = &games->user->store;
    return games->list_kind == STORE_SAVES
               ? save_delete(store, chosen(games)->game, error)
               : game_list_remove(store, STORE_REPLAYS, chosen(games)->game, error);
}

static bool browse(struct games *games, struct error *error)
{
    struct page *page = &games->page;
    page->heading =
        (struct list_item){.label = "Played             Game", .detail = "Wave  Lives    Score"};
    page->delete_hint = "delete";
    page->help = games->about.text;
    for (;;) {
        games->about.text[0] = '\0';
        if (games->list.count > 0 && chosen(games)->mode[0] != '\0') {
            text_format(games->about.text, ROW_BYTES,
                        "Seed %" PRIu64 ". Kept as %s" STORE_REPLAY_SUFFIX ".", chosen(games)->seed,
                        chosen(games)->game);
        }
        int32_t action = rows_ask(games->user, page);
        if (action == LIST_BACK) {
            return true;
        }
        if (action == LIST_CHOOSE) {
            bool went_well = open_chosen(games, error);
            if (ui_is_quitting(games->user->ui) || (went_well && games->list_kind == STORE_SAVES)) {
                return went_well;
            }
            page->error = went_well ? page->error : *error;
        } else if (action == ROWS_DELETE && is_deletion_confirmed(games)) {
            delete_chosen(games, &page->error);
        } else {
            continue;
        }
        list_games(games);
    }
}

static bool run(struct games *games, struct error *error)
{
    list_games(games);
    bool is_lone_save = games->list_kind == STORE_SAVES && games->list.count == 1;
    bool done = is_lone_save ? open_chosen(games, error) : browse(games, error);
    rows_free(&games->rows);
    game_list_free(&games->list);
    return done;
}

bool games_continue(const struct user *user, struct error *error)
{
    struct games games = {
        .user = user,
        .list_kind = STORE_SAVES,
        .page = {.title = "CONTINUE",
                 .choose_hint = "play",
                 .when_empty = "No game is under way. Any that you leave will wait for you here."},
    };
    return run(&games, error);
}

bool games_replays(const struct user *user, struct error *error)
{
    struct games games = {
        .user = user,
        .list_kind = STORE_REPLAYS,
        .page = {.title = "REPLAYS",
                 .choose_hint = "watch",
                 .when_empty = "Every game that you finish, won or lost, is kept here."},
    };
    return run(&games, error);
}
