/* An endless game as `redoubt play --bot` runs it, with its screen drawn on a canvas. */
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "core/game.h"
#include "runtime/local_game.h"
#include "soak/gauge.h"
#include "soak/soak.h"
#include "store/content_files.h"
#include "view/game/screen.h"

#define RECORDING "endless.replay"

enum {
    SPEED_PCT = 100000,
    SLACK_KIBIBYTES = 1024,
};

struct endless_game {
    struct local_game *local;
    struct waker waker;
    struct path_thread *path;
    struct pipeline *pipeline;
    struct frame frame;
    struct settings settings;
    struct game_screen *screen;
    struct canvas canvas;
};

static void set_pace(struct endless_game *game, int speed_pct)
{
    pipeline_send(game->pipeline,
                  &(struct pipeline_request){.kind = PIPELINE_PACE, .value = speed_pct});
}

static void draw_newest(struct endless_game *game)
{
    if (pipeline_take(game->pipeline, &game->frame)) {
        game_screen_show(game->screen, &game->frame);
        canvas_clear(&game->canvas);
        game_screen_draw(game->screen, &game->canvas);
    }
}

/* It is paused and saved for each reading, so that no frame or write is half made. */
static void play_until(struct endless_game *game, int tick)
{
    set_pace(game, SPEED_PCT);
    for (draw_newest(game); game->frame.board->state.tick < tick; draw_newest(game)) {
        soak_require(!game_is_over(game->frame.board), "the game ended early");
        poll(&(struct pollfd){game->waker.read_descriptor, POLLIN, 0}, 1, -1);
        waker_clear(&game->waker);
    }
    set_pace(game, 0);
    pipeline_await(game->pipeline);
    autosave_await(game->local->autosave);
    draw_newest(game);
}

static void begin(struct endless_game *game, const struct store *store,
                  const struct content_loader *loader)
{
    struct error error;
    struct setup setup = setup_default();
    setup.seed = 1;
    setup.endless = true;
    game->local = local_game_new(&(struct local_game_options){store, RECORDING, .bot = "planner"});
    soak_require(game_prepare(&setup, &loader->content, &error) &&
                     local_game_begin(game->local, &setup, loader, &error) &&
                     waker_open(&game->waker, &error) &&
                     local_game_start(game->local, true, &game->waker, &error),
                 error.text);
    setup_free(&setup);
    game->path = path_thread_start(&game->waker, &error);
    game->pipeline = pipeline_start(&game->local->driver, game->path, &game->waker, &error);
    soak_require(game->path != NULL && game->pipeline != NULL, error.text);
    settings_init(&game->settings);
    game->screen = game_screen_new(GAME_WATCHED, &game->settings);
    canvas_resize(&game->canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
}

static void end(struct endless_game *game)
{
    struct error error;
    pipeline_stop(game->pipeline);
    path_thread_stop(game->path);
    soak_require(local_game_stop(game->local, &error), error.text);
    canvas_free(&game->canvas);
    game_screen_free(game->screen);
    frame_free(&game->frame);
    waker_close(&game->waker);
    local_game_free(game->local);
}

bool soak_endless(int hours)
{
    struct error error;
    struct store store;
    struct content_choice content = {0};
    struct content_loader loader;
    soak_require(store_for_user(&store, &error) &&
                     content_choice_add(&content, SOAK_CONTENT, &error) &&
                     content_files_load(&loader, &content, &error),
                 error.text);
    content_choice_free(&content);
    struct endless_game game = {0};
    begin(&game, &store, &loader);

    /* The match's own, what the autosave was offered, and what it is writing. */
    struct gauge gauge = {"The game", getpid(), 3, .slack_kibibytes = SLACK_KIBIBYTES};
    while (gauge.count < GAUGE_READINGS) {
        play_until(&game, gauge_due_tick(&gauge, hours));
        gauge_read(&gauge, game.frame.board->state.tick);
    }
    printf("An endless game of %d hours: %d waves, %d kills\n", hours,
           game.frame.board->state.waves.number, game.frame.board->state.kills);
    end(&game);
    content_loader_free(&loader);
    return gauge_judge(&gauge, 1, RECORDING);
}
