#include "ui/viewer.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "core/game.h"
#include "match/timeline.h"
#include "ui/play.h"
#include "view/replay/bar.h"

enum {
    /* Within this of a wave's start, "back a wave" means the one before, as with a song. */
    JUST_BEGUN_TICKS = 3 * TICKS_PER_SECOND,
};

/* The simulation thread's, while the session runs. */
struct projector {
    struct timeline *timeline;
    int32_t seat;
    struct frame frame;
    struct match_observer observer;
    atomic_int_least32_t mismatch_tick; /* the timeline's, for the UI to read */
};

struct viewer {
    struct projector projector;
    struct replay_bar bar;
    bool takes_over;
};

static struct board *shown_board(void *context)
{
    const struct projector *projector = context;
    return projector->timeline->playback.match->boards[projector->seat];
}

static void notice(void *context, int32_t seat, const struct board *board)
{
    struct projector *projector = context;
    if (seat == projector->seat) {
        frame_observe(&projector->frame, board);
    }
}

static bool step(void *context)
{
    struct projector *projector = context;
    struct timeline *timeline = projector->timeline;
    int32_t tick = timeline->playback.match->tick;
    timeline_seek(timeline, tick + 1);
    atomic_store(&projector->mismatch_tick, timeline->mismatch_tick);
    return timeline->playback.match->tick > tick;
}

static void move_by_waves(struct projector *projector, int32_t direction)
{
    struct timeline *timeline = projector->timeline;
    const struct board_state *now = &shown_board(projector)->state;
    int32_t wave = now->waves.number;
    if (direction < 0) {
        timeline_seek(timeline, now->tick - JUST_BEGUN_TICKS);
        wave = shown_board(projector)->state.waves.number;
    }
    timeline_seek_wave(timeline, projector->seat, wave + (direction > 0));
}

/* The ticks that a seek runs through are not shown, so their events make no effects. */
static void handle(void *context, const struct pipeline_request *request)
{
    struct projector *projector = context;
    struct timeline *timeline = projector->timeline;
    struct match *match = timeline->playback.match;
    match_forget(match, &projector->observer);
    if (request->code == REPLAY_MOVE_BY_TICKS) {
        timeline_seek(timeline, match->tick + request->value);
    } else if (request->code == REPLAY_MOVE_TO_TICK) {
        timeline_seek(timeline, request->value);
    } else if (request->code == REPLAY_MOVE_BY_WAVES) {
        move_by_waves(projector, request->value);
    } else if (request->code == REPLAY_MOVE_TO_WAVE) {
        timeline_seek_wave(timeline, projector->seat, request->value);
    } else if (request->code == REPLAY_MOVE_TO_SEAT) {
        projector->seat = request->value;
    }
    match_observe(match, &projector->observer);
    projector->frame.event_count = 0;
    projector->frame.history = timeline->histories[projector->seat];
    atomic_store(&projector->mismatch_tick, timeline->mismatch_tick);
}

static bool press(void *context, struct session *session, struct key key)
{
    struct viewer *viewer = context;
    struct replay_request request;
    viewer->bar.is_over = game_is_over(session->frame.board);
    if (!replay_bar_press(&viewer->bar, key, &request)) {
        return false;
    }
    if (request.pauses) {
        struct game_pace pace = game_screen_pace(session->screen);
        pace.paused = true;
        game_screen_set_pace(session->screen, pace);
    }
    if (request.move == REPLAY_MOVE_TAKE_OVER) {
        viewer->takes_over = session->is_done = true;
    } else if (request.move != REPLAY_MOVE_NONE) {
        session_send_custom(session, (int32_t)request.move, request.value);
    }
    return true;
}

static void draw(void *context, struct session *session, struct canvas *canvas)
{
    struct viewer *viewer = context;
    viewer->bar.mismatch_tick = atomic_load(&viewer->projector.mismatch_tick);
    viewer->bar.is_over = game_is_over(session->frame.board);
    if (!game_screen_has_window(session->screen)) {
        replay_bar_draw(&viewer->bar, session->frame.board, canvas);
    }
}

static bool show(const struct app *app, struct viewer *viewer, bool paused, struct error *error)
{
    struct session session;
    if (!session_open(&session, app, GAME_WATCHED, error)) {
        return false;
    }
    session.first_pace.paused = paused;
    game_screen_overrides(session.screen)->hides_ending = true;
    game_screen_overrides(session.screen)->hints = "";
    game_screen_overrides(session.screen)->keys = &replay_keymap;
    struct driver driver = {.context = &viewer->projector,
                            .observer = &viewer->projector.frame,
                            .board = shown_board,
                            .step = step,
                            .handle = handle};
    struct session_hooks hooks = {.context = viewer, .press = press, .draw = draw};
    bool done = session_run(&session, &driver, &hooks, error);
    session_close(&session);
    return done;
}

bool viewer_run(const struct app *app, const struct replay *replay, struct viewer_start start,
                struct error *error)
{
    struct viewer *viewer = memory_new(1, sizeof *viewer);
    struct projector *projector = &viewer->projector;
    viewer->bar = (struct replay_bar){.settings = ui_settings(app->ui),
                                      .roster = &replay->roster,
                                      .last_tick = replay->last_tick,
                                      .seats = replay->setup.seats.count,
                                      .seat = start.seat};
    projector->timeline = timeline_new(replay);
    projector->seat = start.seat;
    projector->observer = (struct match_observer){.notice = notice, .context = projector};
    handle(projector, &(struct pipeline_request){
                          .code = start.wave > 0 ? REPLAY_MOVE_TO_WAVE : REPLAY_MOVE_TO_TICK,
                          .value = start.wave > 0 ? start.wave : start.tick});
    bool done = show(app, viewer, start.paused, error);
    /* Every order has been obeyed by now, so this is right even for keys that were typed ahead. */
    int32_t tick = projector->timeline->playback.match->tick;
    bool takes_over = viewer->takes_over;
    timeline_free(projector->timeline);
    frame_free(&projector->frame);
    free(viewer);
    return done && (!takes_over || play_take_over(app, replay, tick, error));
}
