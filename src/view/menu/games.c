#include "view/menu/games.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    LINE_BYTES = 256,
    ANSWER_DELETE = 1,
};

struct game_row_text {
    char label[LINE_BYTES];
    char detail[LINE_BYTES];
};

static const struct page pages[] = {
    [GAMES_SAVES] = {.title = "CONTINUE",
                     .heading = {"Played            Game", "Wave Lives   Score", false},
                     .when_empty =
                         "No game is under way. Any that you leave will wait for you here.",
                     .choose_hint = "play",
                     .delete_hint = "delete"},
    [GAMES_REPLAYS] = {.title = "REPLAYS",
                       .heading = {"Played            Game", "Wave Lives   Score", false},
                       .when_empty = "Every game that you finish, won or lost, is kept here.",
                       .choose_hint = "watch",
                       .delete_hint = "delete"},
};

void games_page_init(struct games_page *games, enum games_kind kind)
{
    *games = (struct games_page){.kind = kind, .page = pages[kind]};
    games->page.list.keeps_details = true;
}

void games_page_free(struct games_page *games)
{
    free(games->games);
}

void games_page_reset(struct games_page *games, int32_t count)
{
    struct list *list = &games->page.list;
    games_page_free(games);
    MEMORY_NEW(games->games, count);
    games->count = count;
    list->count = count;
    list->selected = int_clamp(list->selected, 0, count - 1);
}

const struct summary *games_page_selected(const struct games_page *games)
{
    return games->games[games->page.list.selected].summary;
}

struct focus games_page_focus(const struct games_page *games)
{
    return (struct focus){.keymaps = {&list_keymap, games->is_confirming ? NULL : &page_keymap}};
}

enum games_request games_page_press(struct games_page *games, const struct settings *settings,
                                    struct key key)
{
    static const struct list_item answers[] = {
        {.label = "Keep it"}, [ANSWER_DELETE] = {.label = "Delete it for ever"}};
    if (games->is_confirming) {
        int32_t action = page_press(&games->question, settings, key);
        games->is_confirming = action != LIST_CHOOSE && action != LIST_BACK;
        return action == LIST_CHOOSE && games->question.list.selected == ANSWER_DELETE
                   ? GAMES_REQUEST_DELETE
                   : GAMES_REQUEST_NONE;
    }
    int32_t action = page_press(&games->page, settings, key);
    if (action == KEYMAP_NO_ACTION && games->count > 0 &&
        keymap_action(&page_keymap, settings, key.code) == PAGE_DELETE) {
        games->is_confirming = true;
        games->question = (struct page){.title = "DELETE THIS GAME?",
                                        .items = answers,
                                        .list.count = COUNT_OF(answers),
                                        .choose_hint = "choose"};
    }
    return action == LIST_CHOOSE ? GAMES_REQUEST_OPEN
           : action == LIST_BACK ? GAMES_REQUEST_LEAVE
                                 : GAMES_REQUEST_NONE;
}

/* A file that was put in the store by hand has a summary with only its name and date. */
static bool is_summarized(const struct summary *game)
{
    return game->mode[0] != '\0';
}

struct display_text games_describe_run(const char *commander, int32_t rank, const char *before_rank)
{
    struct display_text run = {""};
    bool has_commander = commander[0] != '\0';
    if (rank > 0) {
        text_format(run.text, sizeof run.text, ", %s%s%" PRId32, commander,
                    has_commander ? before_rank : "rank ", rank);
    } else if (has_commander) {
        text_format(run.text, sizeof run.text, ", %s", commander);
    }
    return run;
}

/*
 * "hinted: maze, normal, marshal". The commander is left out where a level or a daily fixes it, and
 * where "unfinished" may need the room.
 */
static void describe_game(const struct summary *game, char words[LINE_BYTES])
{
    bool is_level = game->level[0] != '\0';
    bool is_practice = game->daily && !game->counts && !game->extended;
    const char *mark = is_practice ? "practice" : summary_mark(game);
    const char *kind = game->title[0] != '\0' ? game->title
                       : is_level             ? game->level
                       : game->daily          ? "daily"
                                              : game->mode;
    text_format(words, LINE_BYTES, "%s%s%s, %s%s%s", mark, mark[0] != '\0' ? ": " : "", kind,
                game->difficulty, game->endless ? ", endless" : "",
                is_level || game->daily || game->ticks == NONE
                    ? ""
                    : games_describe_run(game->commander, game->rank, " ").text);
}

/* A dash stands for the score of a co-op game, and for what only playing a match would tell. */
static void write_figures(const struct games_page *games, const struct summary *game,
                          char detail[LINE_BYTES])
{
    const char *outcome = games->kind == GAMES_REPLAYS ? game->outcome : "";
    struct display_text score = {"-"};
    if (!text_has_suffix(game->mode, SUMMARY_COOP)) {
        text_format(score.text, sizeof score.text, "%" PRId32, game->score);
    }
    if (game->ticks == NONE) {
        text_format(detail, LINE_BYTES, "%s %4s %5s %7s", outcome, "-", "-", "-");
    } else {
        text_format(detail, LINE_BYTES, "%s %4" PRId32 " %5" PRId32 " %7s", outcome, game->wave,
                    game->lives, score.text);
    }
}

/* Returns an item that points into `text`, which must start zeroed. */
static struct list_item write_row(const struct games_page *games, int32_t item,
                                  struct game_row_text *text)
{
    const char *date = games->games[item].date;
    const struct summary *game = games->games[item].summary;
    char rules[LINE_BYTES];
    describe_game(game, rules);
    const char *name = is_summarized(game) ? rules : game->game;
    text_format(text->label, LINE_BYTES, "%s  %s", date, name);
    if (is_summarized(game)) {
        write_figures(games, game, text->detail);
    }
    return (struct list_item){text->label, text->detail, false};
}

static void write_help(const struct games_page *games, char help[LINE_BYTES])
{
    const struct list *list = &games->page.list;
    const struct listed_game *game = list->count > 0 ? &games->games[list->selected] : NULL;
    if (game != NULL && is_summarized(game->summary)) {
        text_format(
            help, LINE_BYTES, "Seed %" PRIu64 "%s. Kept as %s%s.", game->summary->seed,
            games_describe_run(game->summary->commander, game->summary->rank, " at rank ").text,
            game->summary->game, games->file_suffix);
    }
}

void games_page_draw(struct games_page *games, const struct settings *settings,
                     struct canvas *canvas)
{
    struct page *page = &games->page;
    struct game_row_text *texts;
    struct list_item *items;
    MEMORY_NEW(texts, page->list.count);
    MEMORY_NEW(items, page->list.count);
    for (int32_t item = 0; item < page->list.count; item++) {
        items[item] = write_row(games, item, &texts[item]);
    }
    if (games->is_confirming) {
        games->question.heading = items[page->list.selected];
        page_draw(&games->question, settings, canvas);
    } else {
        char help[LINE_BYTES] = "";
        write_help(games, help);
        struct page shown = *page;
        shown.items = items;
        shown.help = help;
        page_draw(&shown, settings, canvas);
        page->list = shown.list;
    }
    free(items);
    free(texts);
}
