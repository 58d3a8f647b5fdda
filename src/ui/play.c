#include "ui/play.h"

#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "core/game.h"
#include "store/content_files.h"
#include "store/game_options.h"
#include "store/level_files.h"
#include "store/user_file.h"
#include "ui/hall/audience.h"
#include "ui/session.h"
#include "view/common/display_text.h"
#include "view/game/input/keys.h"
#include "view/game/notes.h"
#include "view/game/story.h"
#include "view/game/unsaved.h"

enum {
    /* A program's turn that is shorter than this goes unremarked. */
    LONG_THOUGHT_MS = 400,
};

struct play {
    struct local_game *local;
    struct story story;     /* with no level in an ordinary game */
    const char *next_title; /* of the next game of a series, or NULL */
    bool can_reseed;        /* the next game is the same choices with a fresh seed */
    struct display_text next_game;
    struct autosave_status status; /* as last shown */
    struct display_text opening;   /* to log as the game opens */
    char shown_path[FILE_PATH_BYTES];
    struct audience_state audience;
    bool has_begun;
    bool has_shown_forfeit;
    bool warns_of_hint; /* the game would lose by one, and the player is yet to be told */
};

static void show_saving(struct play *play, struct session *session)
{
    struct error before = play->status.failure;
    const struct autosave_status *status = &play->status;
    autosave_status(play->local->autosave, &play->status);
    bool is_lost = autosave_status_is_lost(status);
    if (strcmp(status->failure.text, before.text) != 0) {
        game_screen_log_saving(session->screen, status->failure.text, is_lost);
    }
    struct game_screen_overrides *overrides = game_screen_overrides(session->screen);
    overrides->save_failure = is_lost ? status->failure.text : NULL;
    bool is_untouched = local_game_is_untouched(
        &play->local->options, game_screen_board(session->screen), &session->frame.notes);
    overrides->quit_question = is_untouched ? "Leave? There is nothing to save yet." : NULL;
    overrides->result = status->is_finished ? &status->summary : NULL;
    overrides->gains = &status->gains;
    if (status->is_finished) {
        user_file_abbreviate(play->shown_path, status->path);
    }
    overrides->replay_path = !status->is_finished || status->path[0] == '\0' ? NULL
                             : ui_is_kiosk(session->app->ui)                 ? GAME_REPLAY_IN_MENU
                                                                             : play->shown_path;
}

static bool has_won(const struct board *board)
{
    return board->state.outcome == OUTCOME_WON || board->state.is_extended;
}

/* One higher after a win that would open it in the menu. */
static int32_t next_rank(const struct board *board, const struct summary *game)
{
    bool is_promoted = has_won(board) && !game->hinted;
    return int_min(board->setup->rank + is_promoted, board->content->counts[SECTION_RANKS]);
}

static void offer_sequels(struct play *play, struct session *session)
{
    const struct board *board = game_screen_board(session->screen);
    struct game_screen_overrides *overrides = game_screen_overrides(session->screen);
    overrides->next_game = has_won(board) ? play->next_title : NULL;
    if (play->can_reseed) {
        int32_t rank = next_rank(board, &play->status.summary);
        text_format(play->next_game.text, sizeof play->next_game.text,
                    rank > board->setup->rank ? "a new seed, at rank %d" : "a new seed", rank);
        overrides->next_game = play->next_game.text;
    }
}

static void log_opening(const struct play *play, struct session *session)
{
    const struct local_game *local = play->local;
    if (play->opening.text[0] != '\0') {
        game_screen_log(session->screen, COLOUR_GOLD, play->opening.text);
    }
    if (local->warning.text[0] != '\0') {
        game_screen_log(session->screen, COLOUR_RED, local->warning.text);
    }
}

static void draw_game(void *context, struct canvas *canvas)
{
    game_screen_draw(context, canvas);
}

static void show_forfeit(struct session *session, const struct forfeit *forfeit)
{
    static const struct list_item answers[] = {{.label = "Look at the board"}, {.label = "Leave"}};
    struct error cause;
    error_format(&cause, "Forfeit at tick %d (%s): %s", forfeit->tick,
                 forfeit_names[forfeit->cause], forfeit->message.text);
    game_screen_log(session->screen, COLOUR_RED, cause.text);
    char note[2 * ERROR_BYTES];
    text_format(
        note, sizeof note,
        "%s\n\nThe end of its standard error, with any traceback, is printed when you leave.",
        cause.text);
    struct dialog dialog = {.title = "The bot is out of the game",
                            .note = note,
                            .items = answers,
                            .list.count = COUNT_OF(answers)};
    if (ui_run_dialog(session->app->ui, &dialog, draw_game, session->screen) &&
        dialog.list.selected > 0) {
        session->wants_to_leave = true;
    }
}

static void show_program(struct play *play, struct session *session)
{
    struct local_program *program = play->local->program;
    const struct forfeit *forfeit = local_program_forfeit(program);
    for (struct program_news news; local_program_take_news(program, &news);) {
        if (news.refusal != REFUSAL_NONE) {
            notes_show_refusal(session->screen, news.tick, &news.command, news.refusal);
        } else {
            notes_show(session->screen, news.tick, news.note);
        }
    }
    bool is_thinking = local_program_thinking_ms(program) >= LONG_THOUGHT_MS;
    game_screen_overrides(session->screen)->badge = forfeit != NULL ? "FORFEIT"
                                                    : is_thinking   ? "THINKING"
                                                                    : NULL;
    /* The frame of the last tick comes first, to be seen behind the window. */
    if (forfeit != NULL && !play->has_shown_forfeit &&
        game_screen_board(session->screen)->state.tick >= forfeit->tick) {
        play->has_shown_forfeit = true;
        show_forfeit(session, forfeit);
    }
}

static void refresh(void *context, struct session *session)
{
    struct play *play = context;
    if (!play->has_begun) {
        log_opening(play, session);
    }
    play->has_begun = true;
    show_saving(play, session);
    offer_sequels(play, session);
    audience_refresh(&play->audience, session);
    if (play->local->program != NULL) {
        show_program(play, session);
    }
    if (play->story.level != NULL) {
        story_refresh(&play->story, session->screen);
        if (play->story.level->kind == LEVEL_TUTORIAL && story_is_over(&play->story)) {
            session->is_done = true;
            session->sequel = SEQUEL_NEXT;
        }
    }
}

static void switch_mouse_on(struct session *session)
{
    struct settings settings = *ui_settings(session->app->ui);
    struct error cause;
    settings.mouse = true;
    if (!ui_change_settings(session->app->ui, &settings, &cause)) {
        struct error line;
        error_format(&line, "The mouse is on for now only: %s", cause.text);
        game_screen_reply(session->screen, COLOUR_RED, line.text);
    }
}

static bool press(void *context, struct session *session, struct key key)
{
    struct play *play = context;
    if (audience_press(&play->audience, session, key)) {
        return true;
    }
    if (game_screen_has_window(session->screen) ||
        !story_press(&play->story, session->screen, key)) {
        return false;
    }
    if (play->story.wants_mouse) {
        switch_mouse_on(session);
    }
    return true;
}

static struct focus focus(void *context, struct focus game)
{
    const struct play *play = context;
    return audience_focus(&play->audience, game);
}

static void draw(void *context, struct session *session, struct canvas *canvas)
{
    const struct play *play = context;
    audience_draw(&play->audience, session, canvas);
}

static bool may_hint(void *context, struct session *session)
{
    struct play *play = context;
    if (play->warns_of_hint) {
        play->warns_of_hint = false;
        game_screen_reply(
            session->screen, COLOUR_GOLD,
            "A hinted game does not rank or earn extra medals. Ask again to take one.");
        return false;
    }
    pipeline_send(session->pipeline, &(struct pipeline_request){.kind = PIPELINE_CUSTOM,
                                                                .code = LOCAL_GAME_MARK_HINTED});
    return true;
}

/* Saves and waits, because the process may be about to stop, and with it the thread that writes. */
static void save_now(void *context, struct session *session)
{
    struct play *play = context;
    session_handle_custom(session, LOCAL_GAME_SAVE, 0);
    autosave_retry(play->local->autosave);
    show_saving(play, session);
}

static bool may_leave(void *context, struct session *session)
{
    struct play *play = context;
    for (int32_t tries = 0;; tries++) {
        session_pause(session);
        save_now(play, session);
        if (!autosave_status_is_lost(&play->status)) {
            return true;
        }
        struct unsaved_question question;
        unsaved_question_init(&question, play->status.failure.text, tries);
        if (!ui_run_dialog(session->app->ui, &question.dialog, draw_game, session->screen)) {
            return false;
        }
        if (question.dialog.list.selected != UNSAVED_RETRY) {
            return question.dialog.list.selected == UNSAVED_LEAVE;
        }
    }
}

/* What kind of game this is, where the board does not show that; or nothing. */
static struct display_text opening_of(const struct local_game *local,
                                      const struct settings *settings)
{
    const struct board *board = match_board(local->match, 0);
    struct display_text line = {""};
    if (board->state.is_extended) {
        text_copy(line.text, sizeof line.text, "Your win is kept. From here the waves never end.");
    } else if (local->summary.daily && local->options.bot == NULL) {
        struct buffer twists = {0};
        for (int32_t i = 0; i < board->ruleset.twist_count; i++) {
            buffer_printf(&twists, "%s%s", i == 0 ? ": " : " and ",
                          board->content->twists[board->ruleset.twists[i]].label.name);
        }
        text_format(line.text, sizeof line.text, "%s%s. %s shows the rules.",
                    local->summary.counts ? "Your scored attempt" : "Practice, not scored",
                    buffer_text(&twists), keymap_label(&game_keymap, settings, GAME_LOG).text);
        buffer_free(&twists);
    }
    return line;
}

static bool run(const struct app *app, struct play play, enum sequel *sequel, struct error *error)
{
    struct local_game *local = play.local;
    struct session session;
    if (!session_open(&session, app, local->options.bot != NULL ? GAME_WATCHED : GAME_PLAYED,
                      error)) {
        return false;
    }
    session.first_pace.paused = local->options.bot == NULL && local->match->tick > 0;
    game_screen_overrides(session.screen)->can_try_again = local_game_can_restart(local);
    game_screen_overrides(session.screen)->can_extend = local->options.program == NULL;
    play.story.level = local->options.bot == NULL ? local->match->setup.level : NULL;
    play.opening = opening_of(local, ui_settings(app->ui));
    play.warns_of_hint =
        local->summary.counts && !local->summary.hinted && local->options.store != NULL;

    audience_open(&play.audience, app, local);
    bool done = local_game_start(local, app->threaded, &session.waker, error);
    if (done) {
        struct session_hooks hooks = {.context = &play,
                                      .refresh = refresh,
                                      .press = press,
                                      .focus = focus,
                                      .works_in_windows = true,
                                      .draw = draw,
                                      .hide = save_now,
                                      .may_hint = may_hint,
                                      .may_leave = may_leave};
        bool ran = session_run(&session, &local->driver, &hooks, error);
        bool saved = local_game_stop(local, error);
        done = ran && saved;
    }
    audience_close(&play.audience);
    *sequel = session.sequel;
    session_close(&session);
    story_free(&play.story);
    return done;
}

static bool begin_reseeded(struct local_game *local, struct error *error)
{
    const struct match *match = local->match;
    struct setup setup = game_options_reseed(&match->setup, match->content);
    setup.rank = next_rank(match_board(match, 0), &local->summary);
    bool done =
        game_prepare(&setup, match->content, error) && local_game_restart(local, &setup, error);
    setup_free(&setup);
    return done;
}

/* Plays a game and all that the player asks to follow it, up to the next of a series. */
static bool run_with_sequels(const struct app *app, struct play play, bool *wants_next,
                             struct error *error)
{
    struct local_game *local = play.local;
    enum sequel sequel;
    *wants_next = false;
    while (run(app, play, &sequel, error)) {
        if (sequel == SEQUEL_NONE || (sequel == SEQUEL_NEXT && !play.can_reseed)) {
            *wants_next = sequel == SEQUEL_NEXT;
            return true;
        }
        bool has_begun = sequel == SEQUEL_NEXT ? begin_reseeded(local, error)
                         : sequel == SEQUEL_ENDLESS
                             ? local_game_extend(local, error)
                             : local_game_restart(local, &local->match->setup, error);
        if (!has_begun) {
            break;
        }
    }
    return false;
}

bool play_in_series(const struct app *app, struct local_game *local, const char *next_title,
                    bool *wants_next, struct error *error)
{
    return run_with_sequels(app, (struct play){.local = local, .next_title = next_title},
                            wants_next, error);
}

bool play_local_game(const struct app *app, struct local_game *local, struct error *error)
{
    bool can_reseed = local_game_can_restart(local) && !local->summary.daily &&
                      !local->summary.taken_over && local->match->setup.level == NULL;
    bool wants_next;
    return run_with_sequels(app, (struct play){.local = local, .can_reseed = can_reseed},
                            &wants_next, error);
}

bool play_setup(const struct app *app, const struct setup *setup, struct error *error)
{
    struct content_loader loader = {0};
    if (!content_files_load(&loader, app->content, error)) {
        return false;
    }
    struct local_game *local =
        local_game_new(&(struct local_game_options){.store = app_store(app),
                                                    .content = app->content,
                                                    .ranked = setup->map.letters == NULL,
                                                    .skips_untouched = true});
    struct setup prepared = setup_copy(setup);
    bool done = game_prepare(&prepared, &loader.content, error) &&
                local_game_begin(local, &prepared, &loader, error) &&
                play_local_game(app, local, error);
    local_game_free(local);
    setup_free(&prepared);
    content_loader_free(&loader);
    return done;
}

bool play_map(const struct app *app, const struct map *map, struct error *error)
{
    struct setup setup = setup_default();
    setup.seed = game_options_fresh_seed();
    setup.map = *map; /* only read, and not freed here */
    return play_setup(app, &setup, error);
}

bool play_take_over(const struct app *app, const struct replay *replay, int32_t tick,
                    struct error *error)
{
    struct local_game *local =
        local_game_new(&(struct local_game_options){.store = app_store(app)});
    bool done = local_game_take_over(local, replay, tick, error)
                    ? play_local_game(app, local, error)
                    : ui_has_stopped_work(app->ui);
    local_game_free(local);
    return done;
}

bool play_level(const struct app *app, const char *path, const char *next_title, bool *wants_next,
                struct error *error)
{
    struct game_options game = {.setup = setup_default()};
    *wants_next = false;
    if (!game_options_load_level(&game, path, app->content, error)) {
        return false;
    }
    bool is_kept = game.setup.level->kind != LEVEL_TUTORIAL;
    struct local_game *local =
        local_game_new(&(struct local_game_options){.store = is_kept ? app_store(app) : NULL,
                                                    .content = app->content,
                                                    .ranked = true,
                                                    .skips_untouched = is_kept});
    bool done = local_game_begin(local, &game.setup, &game.loader, error) &&
                play_in_series(app, local, next_title, wants_next, error);
    local_game_free(local);
    game_options_free(&game);
    return done;
}

/* The place among `levels` of the shipped level that a game is of, or NONE. */
static int32_t find_level(const struct file_list *levels, const struct summary *game)
{
    for (int32_t i = 0; i < levels->count; i++) {
        char name[LEVEL_NAME_BYTES];
        level_file_name(name, levels->paths[i]);
        if (strcmp(name, game->level) == 0) {
            return i;
        }
    }
    return NONE;
}

/* NULL past the last. */
static const char *title_at(const struct file_list *levels, int32_t index,
                            char title[LEVEL_TITLE_BYTES])
{
    return index < levels->count && level_files_skim(levels->paths[index], title) > 0 ? title
                                                                                      : NULL;
}

bool play_resumed(const struct app *app, struct local_game *local, struct error *error)
{
    const struct level *level = local->match->setup.level;
    struct file_list levels = {0};
    struct error ignored; /* the game can be played with none to follow it */
    if (level != NULL) {
        level_files_list_shipped(level->kind, &levels, &ignored);
    }
    int32_t index = find_level(&levels, &local->summary);
    char title[LEVEL_TITLE_BYTES];
    bool goes_on = false;
    bool done = index == NONE ? play_local_game(app, local, error)
                              : play_in_series(app, local, title_at(&levels, index + 1, title),
                                               &goes_on, error);
    struct app unmodded = *app;
    unmodded.content = NULL;
    while (goes_on) {
        index++;
        done = play_level(&unmodded, levels.paths[index], title_at(&levels, index + 1, title),
                          &goes_on, error);
    }
    file_list_free(&levels);
    return done;
}

bool tutorial_run(const struct app *app, struct error *error)
{
    struct file_list chapters = {0};
    bool done = level_files_list_shipped(LEVEL_TUTORIAL, &chapters, error);
    bool goes_on = done;
    for (int32_t i = 0; goes_on && i < chapters.count; i++) {
        done = play_level(app, chapters.paths[i], NULL, &goes_on, error);
    }
    file_list_free(&chapters);
    return done;
}
