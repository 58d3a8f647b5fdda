#include "ui/hall/watch.h"

#include "base/calendar.h"
#include "match/live_playback.h"
#include "runtime/hall_link.h"
#include "store/careers.h"
#include "store/game_options.h"
#include "ui/session.h"
#include "view/game/live.h"
#include "view/replay/live_bar.h"
#include "view/widgets/list.h"

struct watch {
    struct app app; /* with no threads: a watcher gives no commands that could be kept waiting */
    struct hall_link *link;
    const char *name;
    struct feed feed;
    struct live_chat chat;
    struct roster roster;
    bool has_seen_game;
    bool has_failed;
    struct error *error;

    /* Of the game on show. */
    struct live_playback *live;
    struct frame frame;
    bool is_stalled;  /* the pipeline runs no step until it is sent a request */
    bool is_replaced; /* by the player's next game */
};

static void fail(struct watch *watch, const struct error *cause)
{
    watch->has_failed = true;
    error_format(watch->error, "The game of %s cannot be followed: %s", watch->name, cause->text);
}

/* False if there is no more to watch. */
static bool take_feed(struct watch *watch)
{
    hall_link_take_feed(watch->link, &watch->feed);
    if (watch->feed.state == FEED_GONE && !watch->has_failed) {
        watch->has_failed = true;
        error_format(watch->error,
                     watch->has_seen_game ? "%s has gone, or no longer lets others watch."
                                          : "%s has no game that can be watched.",
                     watch->name);
    }
    return !watch->has_failed;
}

static struct board *shown_board(void *context)
{
    const struct watch *watch = context;
    return match_board(watch->live->playback.match, 0);
}

static void notice(void *context, int32_t seat, const struct board *board)
{
    (void)seat;
    frame_observe(context, board);
}

static bool step(void *context)
{
    struct watch *watch = context;
    struct error cause;
    watch->is_stalled = watch->has_failed || live_playback_is_idle(watch->live, &watch->feed);
    if (!watch->has_failed && !live_playback_advance(watch->live, &watch->feed, &cause)) {
        fail(watch, &cause);
    }
    if (!watch->is_stalled) {
        ui_note_activity(watch->app.ui);
    }
    return !watch->is_stalled;
}

/* False if it failed, or the watcher stopped it. */
static bool catch_up(struct watch *watch)
{
    struct error cause;
    if (live_playback_catch_up(watch->live, &watch->feed, &watch->app.progress, &cause)) {
        return true;
    }
    if (!ui_has_stopped_work(watch->app.ui)) {
        fail(watch, &cause);
    }
    return false;
}

/* The one request says that there is more to play. */
static void handle(void *context, const struct pipeline_request *request)
{
    struct watch *watch = context;
    (void)request;
    watch->is_stalled = false;
    if (live_playback_is_far_behind(watch->live, &watch->feed)) {
        catch_up(watch);
    }
}

static void show_feed(struct watch *watch, struct session *session)
{
    const struct feed *feed = &watch->feed;
    bool is_paused = (feed->state != FEED_LIVE || feed->position.speed_pct <= 0) &&
                     live_playback_backlog_ticks(watch->live, feed) == 0;
    game_screen_set_pace(session->screen, (struct game_pace){is_paused, watch->live->speed_pct});
    struct game_screen_overrides *overrides = game_screen_overrides(session->screen);
    overrides->badge = feed->state == FEED_LOADING ? "NO LINK" : NULL;
    overrides->watcher_count = feed->state == FEED_LOADING ? 0 : feed->watcher_count;
    live_chat_log(&watch->chat, session->screen);
    live_show_draft(session->screen, feed->state == FEED_LIVE);
}

static void refresh(void *context, struct session *session)
{
    struct watch *watch = context;
    if (!take_feed(watch) || !live_playback_is_current(watch->live, &watch->feed)) {
        watch->is_replaced = !watch->has_failed;
        session->is_done = true;
        return;
    }
    if (live_playback_is_far_behind(watch->live, &watch->feed) ||
        (watch->is_stalled && !live_playback_is_idle(watch->live, &watch->feed))) {
        session_handle_custom(session, 0, 0);
        session->is_done = watch->has_failed || ui_has_stopped_work(watch->app.ui);
    }
    show_feed(watch, session);
}

static bool press(void *context, struct session *session, struct key key)
{
    struct watch *watch = context;
    (void)session;
    enum live_chat_outcome outcome = live_chat_press(&watch->chat, key);
    if (outcome == LIVE_CHAT_SAY) {
        hall_link_say_in_game(watch->link, watch->chat.field.text);
    }
    return outcome != LIVE_CHAT_UNUSED;
}

static struct focus focus(void *context, struct focus game)
{
    const struct watch *watch = context;
    return live_chat_focus(&watch->chat, game);
}

static void draw(void *context, struct session *session, struct canvas *canvas)
{
    const struct watch *watch = context;
    live_bar_draw(&watch->feed, &watch->chat, session->screen, canvas);
}

static void show(struct watch *watch)
{
    struct session session;
    if (!session_open(&session, &watch->app, GAME_WATCHED, watch->error)) {
        watch->has_failed = true;
        return;
    }
    text_copy(watch->roster.names[0], ROSTER_NAME_BYTES, watch->feed.name);
    *game_screen_overrides(session.screen) = (struct game_screen_overrides){
        .is_live = true,
        .hides_ending = true,
        .hints = "",
        .keys = &watch->chat.keymap,
        .roster = &watch->roster,
    };
    struct driver driver = {.context = watch,
                            .observer = &watch->frame,
                            .board = shown_board,
                            .step = step,
                            .handle = handle};
    struct session_hooks hooks = {.context = watch,
                                  .refresh = refresh,
                                  .press = press,
                                  .focus = focus,
                                  .works_in_windows = true,
                                  .draw = draw};
    watch->is_stalled = false;
    watch->has_seen_game = true;
    if (!session_run(&session, &driver, &hooks, watch->error)) {
        watch->has_failed = true;
    }
    session_close(&session);
}

/* Seeing its waves and drafts would be a head start on the one attempt that ranks. */
static bool would_spoil_daily(const struct app *app, const struct setup *setup)
{
    if (setup->level != NULL || setup->seed != calendar_digits(game_options_today()) ||
        ui_hall_status(app->ui)->kind != PERSON_MEMBER) {
        return false;
    }
    struct career career = {0};
    struct error ignored;
    careers_read(app_store(app), &career, &ignored);
    const struct day_record *attempt = career_find_day(&career, (int32_t)setup->seed);
    bool has_finished = attempt != NULL && attempt->is_finished;
    career_free(&career);
    return !has_finished;
}

static void follow_game(struct watch *watch)
{
    struct error cause;
    watch->live = live_playback_new(&watch->feed, &cause);
    if (watch->live == NULL) {
        fail(watch, &cause);
        return;
    }
    struct match_observer observer = {.notice = notice, .context = &watch->frame};
    match_observe(watch->live->playback.match, &observer);
    if (would_spoil_daily(&watch->app, &watch->live->replay.setup)) {
        watch->has_failed = true;
        error_format(watch->error, "%s is playing today's daily. Finish your own attempt first.",
                     watch->name);
    } else if (catch_up(watch)) {
        show(watch);
    }
    live_playback_free(watch->live);
    frame_free(&watch->frame);
}

/* False if the watcher leaves first, or no game will come. */
static bool await_game(struct watch *watch)
{
    struct ui *ui = watch->app.ui;
    while (take_feed(watch) && !live_playback_can_start(&watch->feed)) {
        struct ui_event event = ui_next(ui, hall_link_descriptor(watch->link), UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            live_waiting_draw(&watch->feed, watch->name, ui_settings(ui), event.canvas);
        } else if (event.kind == UI_QUIT ||
                   keymap_action(&list_keymap, ui_settings(ui), event.key.code) == LIST_BACK) {
            return false;
        }
    }
    return !watch->has_failed;
}

bool watch_run(const struct app *app, struct hall_link *link, const char *name, struct error *error)
{
    char own_name[ROSTER_NAME_BYTES]; /* `name` may be in the hall's status, which changes */
    text_copy(own_name, sizeof own_name, name);
    struct watch watch = {.app = *app, .link = link, .name = own_name, .error = error};
    watch.app.threaded = false;
    hall_link_watch(link, own_name);
    live_chat_init(&watch.chat, ui_settings(app->ui), &ui_hall_status(app->ui)->game_chat, false);
    do {
        watch.is_replaced = false;
        if (await_game(&watch)) {
            follow_game(&watch);
        }
    } while (watch.is_replaced);
    hall_link_watch(link, NULL);
    buffer_free(&watch.feed.recording);
    return !watch.has_failed;
}
