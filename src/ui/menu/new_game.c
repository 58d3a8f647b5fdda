/* Runs the new-game form, reads the map that it asks for, and plays the game. */
#include "view/menu/new_game.h"
#include "core/game.h"
#include "store/careers.h"
#include "store/game_list.h"
#include "store/game_options.h"
#include "store/map_files.h"
#include "ui/menu/pages.h"
#include "ui/play.h"

struct new_game {
    struct content_loader loader;
    struct file_list maps;
    struct career career;
    struct new_game_form chosen;
    struct setup prepared; /* with no map if the chosen game cannot be played */
};

static void prepare(struct new_game *game)
{
    struct new_game_form *chosen = &game->chosen;
    struct error *error = &chosen->form.page.error;
    map_free(&chosen->setup.map);
    setup_free(&game->prepared);
    if (new_game_form_uses_file(chosen)) {
        const char *path = game->maps.paths[chosen->map - 1];
        map_files_name(chosen->map_name, path);
        if (!map_files_read(path, MAP_FOR_GAME, &chosen->setup.map, error)) {
            return;
        }
    }
    game->prepared = setup_copy(&chosen->setup);
    if (!game_prepare(&game->prepared, &game->loader.content, error)) {
        setup_free(&game->prepared);
    }
}

/* That of the latest save or replay in which the player could choose one; or else the first. */
static int32_t last_commander(const struct store *store, const struct content *content)
{
    static const enum store_list lists[] = {STORE_SAVES, STORE_REPLAYS};
    int32_t commander = 0;
    int64_t latest_ns = INT64_MIN;
    struct game_list games = {0};
    for (int32_t list = 0; store != NULL && list < COUNT_OF(lists); list++) {
        struct error ignored;
        game_list_read(store, lists[list], &games, &ignored);
        for (int32_t i = 0; i < games.count; i++) {
            const struct game_list_entry *game = &games.entries[i];
            int32_t found = content_find(content, SECTION_COMMANDERS, game->summary.commander);
            if (found != NONE && !game->summary.daily && game->modified_ns > latest_ns) {
                commander = found;
                latest_ns = game->modified_ns;
            }
        }
    }
    game_list_free(&games);
    return commander;
}

/* Nothing is locked with a mod, since its games could open nothing. */
static void apply_career(struct new_game *game, const struct app *app)
{
    struct run_choice *run = &game->chosen.run;
    struct error ignored; /* the Progress page shows it */
    careers_read(app_store(app), &game->career, &ignored);
    if (app->content == NULL && !career_opens_all(&game->career, ui_settings(app->ui))) {
        run->career = &game->career;
    }
    run->commander = last_commander(app_store(app), run->content);
    if (!run_choice_is_open(run, game->chosen.setup.mode, &ignored)) {
        run->commander = 0;
    }
}

/* Returns whether the player chose to start. */
static bool run_form(struct new_game *game, const struct app *app)
{
    struct ui *ui = app->ui;
    const struct content *content = &game->loader.content;
    new_game_form_init(&game->chosen, content, game_options_fresh_seed(), game->maps.count);
    apply_career(game, app);
    run_choice_apply(&game->chosen.run, &game->chosen.setup, false);
    prepare(game);
    while (!ui_is_quitting(ui)) {
        struct ui_event event =
            ui_next_for(ui, form_focus(&game->chosen.form), UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            new_game_form_draw(&game->chosen, &game->prepared, ui_settings(ui), event.canvas);
        } else if (event.kind == UI_KEY) {
            enum form_outcome outcome =
                new_game_form_press(&game->chosen, ui_settings(ui), event.key);
            if (outcome == FORM_CLOSED) {
                break;
            }
            /* After every key, because each clears the error, which may still hold. */
            prepare(game);
            if (outcome == FORM_ACCEPTED && game->prepared.map.letters != NULL) {
                return true;
            }
        }
    }
    return false;
}

bool new_game_open(const struct app *app, struct error *error)
{
    struct new_game game = {0};
    if (!content_files_load(&game.loader, app->content, error)) {
        return false;
    }
    bool done = map_files_list_chosen(app->content, &game.maps, error) &&
                (!app->has_store || map_files_list(app->store.folder, &game.maps, error)) &&
                (!run_form(&game, app) || play_setup(app, &game.chosen.setup, error));
    setup_free(&game.chosen.setup);
    setup_free(&game.prepared);
    career_free(&game.career);
    file_list_free(&game.maps);
    content_loader_free(&game.loader);
    return done;
}
