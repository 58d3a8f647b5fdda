#include "ui/viewer.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "core/game.h"
#include "match/timeline.h"
#include "store/keyframe_files.h"
#include "ui/play.h"
#include "ui/session.h"
#include "view/game/notes.h"
#include "view/replay/bar.h"

enum {
    /* Within this of a wave's start, "back a wave" means the one before, as in a music player. */
    JUST_BEGUN_TICKS = 3 * TICKS_PER_SECOND,
};

/* Drives the pipeline from a replay. It belongs to the simulation thread while the session runs. */
struct replay_driver {
    struct timeline *timeline;
    const struct progress *progress; /* of a seek, which is made on the UI thread */
    int32_t seat;
    struct frame frame;
    struct match_observer observer;
    atomic_int_least32_t mismatch_tick; /* a copy of the timeline's, for the UI thread to read */
};

struct viewer {
    struct replay_driver driver;
    struct replay_bar bar;
    const struct note_list *notes;
    bool takes_over;
};

static struct board *shown_board(void *context)
{
    const struct replay_driver *driver = context;
    return match_board(driver->timeline->playback.match, driver->seat);
}

static void notice(void *context, int32_t seat, const struct board *board)
{
    struct replay_driver *driver = context;
    (void)seat;
    if (board == shown_board(driver)) {
        frame_observe(&driver->frame, board);
    }
}

static bool step(void *context)
{
    struct replay_driver *driver = context;
    struct timeline *timeline = driver->timeline;
    int32_t tick = timeline->playback.match->tick;
    timeline_seek(timeline, tick + 1, NULL);
    atomic_store(&driver->mismatch_tick, timeline->mismatch_tick);
    driver->frame.notes.ranking = match_ranking(timeline->playback.match);
    return timeline->playback.match->tick > tick;
}

static void move_by_waves(struct replay_driver *driver, int32_t direction)
{
    struct timeline *timeline = driver->timeline;
    const struct board_state *now = &shown_board(driver)->state;
    int32_t wave = now->waves.number;
    if (direction < 0) {
        timeline_seek(timeline, now->tick - JUST_BEGUN_TICKS, driver->progress);
        wave = shown_board(driver)->state.waves.number;
    }
    timeline_seek_wave(timeline, driver->seat, wave + (direction > 0), driver->progress);
}

static void move_by_notes(struct replay_driver *driver, int32_t direction)
{
    const struct playback *playback = &driver->timeline->playback;
    const struct dated_note *note =
        note_list_find(&playback->replay->notes, driver->seat, playback->match->tick, direction);
    if (note != NULL) {
        timeline_seek(driver->timeline, note->tick, driver->progress);
    }
}

/* Seeks. The match is not observed meanwhile, so the skipped ticks make no animation or sound. */
static void handle(void *context, const struct pipeline_request *request)
{
    struct replay_driver *driver = context;
    struct timeline *timeline = driver->timeline;
    struct match *match = timeline->playback.match;
    match_forget(match, &driver->observer);
    if (request->code == REPLAY_MOVE_BY_TICKS) {
        timeline_seek(timeline, match->tick + request->value, driver->progress);
    } else if (request->code == REPLAY_MOVE_TO_TICK) {
        timeline_seek(timeline, request->value, driver->progress);
    } else if (request->code == REPLAY_MOVE_BY_WAVES) {
        move_by_waves(driver, request->value);
    } else if (request->code == REPLAY_MOVE_TO_WAVE) {
        timeline_seek_wave(timeline, driver->seat, request->value, driver->progress);
    } else if (request->code == REPLAY_MOVE_BY_NOTES) {
        move_by_notes(driver, request->value);
    } else if (request->code == REPLAY_MOVE_TO_SEAT) {
        driver->seat = request->value;
    }
    match_observe(match, &driver->observer);
    driver->frame.event_count = 0;
    driver->frame.history = timeline->histories[match->setup.seats.items[driver->seat].board];
    driver->frame.notes.ranking = match_ranking(match);
    atomic_store(&driver->mismatch_tick, timeline->mismatch_tick);
}

static void refresh(void *context, struct session *session)
{
    const struct viewer *viewer = context;
    notes_follow(session->screen, viewer->notes);
}

static bool press(void *context, struct session *session, struct key key)
{
    struct viewer *viewer = context;
    struct replay_request request;
    viewer->bar.is_over = game_is_over(session->frame.board);
    if (!replay_bar_press(&viewer->bar, key, &request)) {
        return false;
    }
    game_screen_set_seat(session->screen, viewer->bar.seat);
    if (request.pauses) {
        session_pause(session);
    }
    if (request.move == REPLAY_MOVE_TAKE_OVER) {
        viewer->takes_over = session->is_done = true;
    } else if (request.move != REPLAY_MOVE_NONE) {
        sound_set_music(ui_sound(session->app->ui), MUSIC_SILENT); /* until the seek is done */
        session_handle_custom(session, (int32_t)request.move, request.value);
        if (ui_has_stopped_work(session->app->ui)) {
            session_pause(session);
        }
    }
    return true;
}

static struct focus focus(void *context, struct focus game)
{
    const struct viewer *viewer = context;
    return replay_bar_focus(&viewer->bar, game);
}

static void draw(void *context, struct session *session, struct canvas *canvas)
{
    struct viewer *viewer = context;
    viewer->bar.mismatch_tick = atomic_load(&viewer->driver.mismatch_tick);
    viewer->bar.is_over = game_is_over(session->frame.board);
    if (!viewer->bar.is_over && !game_screen_pace(session->screen).paused) {
        ui_note_activity(session->app->ui);
    }
    if (!game_screen_has_window(session->screen)) {
        replay_bar_draw(&viewer->bar, session->screen, canvas);
    }
}

static bool show(const struct app *app, struct viewer *viewer, bool paused, struct error *error)
{
    struct session session;
    if (!session_open(&session, app, GAME_WATCHED, error)) {
        return false;
    }
    session.first_pace.paused = paused;
    game_screen_set_seat(session.screen, viewer->bar.seat);
    game_screen_overrides(session.screen)->hides_ending = true;
    game_screen_overrides(session.screen)->roster = viewer->bar.roster;
    game_screen_overrides(session.screen)->hints = "";
    game_screen_overrides(session.screen)->keys = &replay_keymap;
    struct driver callbacks = {.context = &viewer->driver,
                               .observer = &viewer->driver.frame,
                               .board = shown_board,
                               .step = step,
                               .handle = handle};
    struct session_hooks hooks = {
        .context = viewer, .refresh = refresh, .press = press, .focus = focus, .draw = draw};
    const char *earlier_activity = ui_set_activity(app->ui, "watching a replay");
    bool done = session_run(&session, &callbacks, &hooks, error);
    ui_set_activity(app->ui, earlier_activity);
    session_close(&session);
    return done;
}

static struct timeline *open_timeline(const struct app *app, const struct replay *replay)
{
    struct timeline *timeline = timeline_new(replay);
    struct keyframes kept = {0};
    if (keyframe_files_load(app_store(app), replay, &kept)) {
        timeline_adopt(timeline, &kept);
    }
    return timeline;
}

static void close_timeline(const struct app *app, struct timeline *timeline)
{
    if (timeline_prepare_file(timeline)) {
        keyframe_files_keep(app_store(app), timeline->playback.replay, &timeline->keyframes);
    }
    timeline_free(timeline);
}

bool viewer_run(const struct app *app, const struct replay *replay, struct viewer_start start,
                struct error *error)
{
    struct viewer *viewer = memory_new(1, sizeof *viewer);
    struct replay_driver *driver = &viewer->driver;
    viewer->bar = (struct replay_bar){.settings = ui_settings(app->ui),
                                      .roster = &replay->roster,
                                      .last_tick = replay->last_tick,
                                      .seats = replay->setup.seats.count,
                                      .seat = start.seat,
                                      .has_notes = replay->notes.count > 0};
    viewer->notes = &replay->notes;
    driver->timeline = open_timeline(app, replay);
    driver->progress = &app->progress;
    driver->seat = start.seat;
    driver->observer = (struct match_observer){.notice = notice, .context = driver};
    handle(driver, &(struct pipeline_request){.code = start.wave > 0 ? REPLAY_MOVE_TO_WAVE
                                                                     : REPLAY_MOVE_TO_TICK,
                                              .value = start.wave > 0 ? start.wave : start.tick});
    bool done = show(app, viewer, start.paused || ui_has_stopped_work(app->ui), error);
    /* All requests have been handled, so this is right even for keys that were typed ahead. */
    int32_t tick = driver->timeline->playback.match->tick;
    bool takes_over = viewer->takes_over;
    close_timeline(app, driver->timeline);
    frame_free(&driver->frame);
    free(viewer);
    return done && (!takes_over || play_take_over(app, replay, tick, error));
}
