/* An endless game as `redoubt play --bot` runs it, with its screen drawn on a canvas. */
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "core/game.h"
#include "runtime/solo_driver.h"
#include "soak/gauge.h"
#include "soak/soak.h"
#include "store/content_files.h"
#include "view/game/screen.h"

#define RECORDING "endless.replay"

enum {
    SPEED_PCT = 100000,
    SLACK_KIBIBYTES = 1024,
};

struct table {
    struct solo *solo;
    struct solo_driver driver;
    struct waker waker;
    struct path_thread *path;
    struct pipeline *pipeline;
    struct frame frame;
    struct settings settings;
    struct game_screen *screen;
    struct canvas canvas;
};

static void set_pace(struct table *table, int speed_pct)
{
    pipeline_send(table->pipeline, &(struct order){.kind = ORDER_PACE, .value = speed_pct});
}

static void draw_newest(struct table *table)
{
    if (pipeline_take(table->pipeline, &table->frame)) {
        game_screen_show(table->screen, &table->frame);
        canvas_clear(&table->canvas);
        game_screen_draw(table->screen, &table->canvas);
    }
}

/* It is paused and saved for each reading, so that no frame or write is half made. */
static void play_until(struct table *table, int tick)
{
    set_pace(table, SPEED_PCT);
    for (draw_newest(table); table->frame.board->state.tick < tick; draw_newest(table)) {
        soak_require(!game_is_over(table->frame.board), "the game ended early");
        poll(&(struct pollfd){table->waker.read_descriptor, POLLIN, 0}, 1, -1);
        waker_clear(&table->waker);
    }
    set_pace(table, 0);
    pipeline_await(table->pipeline);
    autosave_await(table->driver.autosave);
    draw_newest(table);
}

static void begin(struct table *table, const struct store *store,
                  const struct content_loader *loader)
{
    struct error error;
    struct setup setup = setup_default();
    setup.seed = 1;
    setup.endless = true;
    table->solo = solo_new(&(struct solo_options){store, RECORDING, .bot = "planner"});
    soak_require(game_prepare(&setup, &loader->content, &error) &&
                     solo_begin(table->solo, &setup, loader, &error) &&
                     waker_open(&table->waker, &error) &&
                     solo_driver_start(&table->driver, table->solo, true, &table->waker, &error),
                 error.text);
    setup_free(&setup);
    table->path = path_thread_start(&table->waker, &error);
    table->pipeline = pipeline_start(&table->driver.driver, table->path, &table->waker, &error);
    soak_require(table->path != NULL && table->pipeline != NULL, error.text);
    settings_init(&table->settings);
    table->screen = game_screen_new(GAME_WATCHED, &table->settings);
    canvas_resize(&table->canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
}

static void end(struct table *table)
{
    struct error error;
    pipeline_stop(table->pipeline);
    path_thread_stop(table->path);
    soak_require(solo_driver_stop(&table->driver, &error), error.text);
    canvas_free(&table->canvas);
    game_screen_free(table->screen);
    frame_free(&table->frame);
    waker_close(&table->waker);
    solo_free(table->solo);
}

bool soak_endless(int hours)
{
    struct error error;
    struct store store;
    struct content_loader loader;
    soak_require(store_for_user(&store, &error) &&
                     content_files_load(&loader, SOAK_CONTENT, &error),
                 error.text);
    struct table table = {0};
    begin(&table, &store, &loader);

    /* The match's own, what the autosave was offered, and what it is writing. */
    struct gauge gauge = {"The game", getpid(), 3, .slack_kibibytes = SLACK_KIBIBYTES};
    while (gauge.count < GAUGE_READINGS) {
        play_until(&table, gauge_due_tick(&gauge, hours));
        gauge_read(&gauge, table.frame.board->state.tick);
    }
    printf("An endless game of %d hours: %d waves, %d kills\n", hours,
           table.frame.board->state.waves.number, table.frame.board->state.kills);
    end(&table);
    content_loader_free(&loader);
    return gauge_judge(&gauge, 1, RECORDING);
}
