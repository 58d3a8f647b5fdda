#include "runtime/local_game.h"

#include <assert.h>
#include <stdlib.h>

#include "base/calendar.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/game.h"
#include "format/achievements_file.h"
#include "match/playback.h"
#include "store/careers.h"
#include "store/game_list.h"
#include "store/game_options.h"
#include "store/keyframe_files.h"

static void notice(void *context, int32_t seat, const struct board *board)
{
    (void)seat;
    struct local_game *local = context;
    frame_observe(&local->observer, board);
    event_log_add(&local->events, board, local->event_kinds);
    if (local->options.store != NULL) {
        game_keyframes_notice(&local->keyframes, local->match);
    }
}

/*
 * A level that is not shipped earns its own medals, with whatever content, and nothing else. A
 * puzzle does not rank: it is judged by its route or its cost, which the score does not measure.
 */
static void classify_level(struct local_game *local, const struct level *level)
{
    struct summary *summary = &local->summary;
    bool is_shipped = careers_name_level(level, summary->level);
    summary->counts = local->options.ranked && level->kind != LEVEL_TUTORIAL &&
                      (!is_shipped || !content_choice_changes_rules(local->options.content));
    summary->ranked = summary->counts && is_shipped && level->kind != LEVEL_PUZZLE;
}

/* Comes before the first tick, since an achievement may ask about any event. */
static void prepare_gains(struct local_game *local, const struct setup *setup)
{
    struct error cause;
    if (setup->level != NULL) {
        text_copy(local->summary.title, sizeof local->summary.title, setup->level->title);
        if (local->summary.level[0] == '\0') {
            classify_level(local, setup->level);
        }
    }
    if (!local->summary.counts) {
        return;
    }
    bool is_ordinary = setup->revision == RULES_REVISION && setup->level == NULL;
    if (careers_load_achievements(&local->achievements, &cause) &&
        (!is_ordinary || achievements_lint(&local->achievements, &local->loader->content,
                                           &local->event_kinds, &cause))) {
        local->can_achieve = is_ordinary;
    } else {
        error_format(&local->warning, "No achievement can be earned: %s", cause.text);
    }
}

static void free_achievements(struct local_game *local)
{
    achievements_free(&local->achievements);
    event_log_free(&local->events);
}

struct local_game *local_game_new(const struct local_game_options *options)
{
    struct local_game *local;
    MEMORY_NEW(local, 1);
    local->options = *options;
    local->listener = (struct match_observer){.notice = notice, .context = local};
    return local;
}

void local_game_free(struct local_game *local)
{
    user_file_close(&local->file);
    save_close(&local->save);
    player_free(&local->bot);
    buffer_free(&local->report.messages);
    free_achievements(local);
    frame_free(&local->observer);
    game_keyframes_free(&local->keyframes);
    match_free(local->match);
    replay_file_close(local->source);
    free(local);
}

/* A disk that cannot be written to is no reason not to play, but a full quota is. */
static bool reserve_save(struct local_game *local, struct error *error)
{
    const struct store *store = local->options.store;
    if (store == NULL || save_is_open(&local->save)) {
        return true;
    }
    if (!game_list_check_room(store, error)) {
        return false;
    }
    /* A bot's game is something to watch again, and not the player's to continue. */
    enum store_list list = local->options.bot != NULL ? STORE_REPLAYS : STORE_SAVES;
    struct error retried_by_autosave;
    save_create(&local->save, store, list, mode_names[local->match->setup.mode],
                &retried_by_autosave);
    return true;
}

static bool open_record(struct local_game *local, struct error *error)
{
    const char *path = local->options.record_path;
    if (path == NULL || file_is_same(path, local->save.write_lock.path)) {
        return true;
    }
    bool is_source = local->source != NULL && file_is_same(path, local->source->replay.source.name);
    return user_file_open(&local->file, path, is_source ? USER_FILE_RESUMED : USER_FILE_RECORDING,
                          error) == LOCK_TAKEN;
}

/* The last step of every way to start: seats any bot, and locks the files to be written. */
static bool finish_setup(struct local_game *local, struct error *error)
{
    const struct local_game_options *options = &local->options;
    if (options->bot != NULL) {
        local->summary.counts = local->summary.ranked = false;
        if (options->program == NULL &&
            !bot_take_seat(&local->bot, 0, options->bot, local->match->setup.seed,
                           local->match->content, error)) {
            return false;
        }
    }
    return open_record(local, error) && reserve_save(local, error);
}

static void begin_match(struct local_game *local, const struct setup *setup)
{
    local->match = match_new(setup, &local->loader->content);
    match_record(local->match, local->loader, NULL);
    match_observe(local->match, &local->listener);
}

/* Whether a daily would be the scored attempt: it is today's, and none has been begun. */
static bool is_first_attempt(const struct store *store, const struct setup *setup)
{
    struct career career = {0};
    struct error ignored;
    careers_read(store, &career, &ignored);
    bool is_first = setup->seed == calendar_digits(game_options_today()) && !career.is_unknown &&
                    career_find_day(&career, (int32_t)setup->seed) == NULL;
    career_free(&career);
    return is_first;
}

bool local_game_begin(struct local_game *local, const struct setup *setup,
                      const struct content_loader *loader, struct error *error)
{
    local->loader = loader;
    begin_match(local, setup);
    local->summary.counts =
        local->options.ranked && !content_choice_changes_rules(local->options.content) &&
        match_board(local->match, 0)->ruleset.is_scored &&
        (!local->options.daily || is_first_attempt(local->options.store, setup));
    local->summary.ranked = local->summary.counts;
    local->summary.daily = local->options.daily;
    prepare_gains(local, setup);
    game_keyframes_init(&local->keyframes, &local->events, local->event_kinds);
    return finish_setup(local, error);
}

bool local_game_can_restart(const struct local_game *local)
{
    return local->options.bot == NULL && local->options.record_path == NULL &&
           !user_file_is_open(&local->file);
}

bool local_game_restart(struct local_game *local, const struct setup *setup, struct error *error)
{
    assert(local_game_can_restart(local));
    save_close(&local->save);
    frame_free(&local->observer);
    game_keyframes_free(&local->keyframes);
    free_achievements(local);
    struct match *finished = local->match;
    bool counts = local->summary.counts && !local->summary.daily; /* which has one attempt */
    *local = (struct local_game){
        .options = local->options,
        .source = local->source,
        .loader = local->loader,
        .summary = {.counts = counts, .ranked = counts, .daily = local->summary.daily},
        .listener = local->listener,
    };
    local->options.skips_untouched = true;
    local->options.ranked = counts; /* which a game that was resumed did not have */
    begin_match(local, setup);
    prepare_gains(local, setup);
    game_keyframes_init(&local->keyframes, &local->events, local->event_kinds);
    match_free(finished);
    return finish_setup(local, error);
}

bool local_game_extend(struct local_game *local, struct error *error)
{
    struct command endless = {.kind = COMMAND_ENDLESS};
    match_board(local->match, 0)->hooks = (struct board_hooks){0}; /* the path thread is gone */
    match_reopen(local->match);
    enum refusal refusal = match_issue(local->match, &endless);
    assert(refusal == REFUSAL_NONE);

    save_close(&local->save);
    user_file_close(&local->file);
    local->save = (struct save){0};
    local->warning = (struct error){0};
    local->options.record_path = NULL;
    local->submitted_bytes = 0;
    local->keyframes.written_tick = 0;

    /* The next screen counts its commands from none. */
    local->observer.notes = (struct frame_notes){0};

    struct summary *summary = &local->summary;
    summary->counts = summary->counts && !summary->daily;
    summary->ranked = summary->ranked && summary->counts && local->match->setup.level == NULL;
    return finish_setup(local, error);
}

/* At the last keyframe that was kept, if that can be used; otherwise at tick 0. */
static struct playback start_playback(struct local_game *local, const struct replay *replay,
                                      int32_t tick)
{
    struct game_keyframes *keyframes = &local->keyframes;
    struct playback playback = playback_start_recording(replay);
    game_keyframes_init(keyframes, &local->events, local->event_kinds);
    keyframes->resumed_tick = tick;
    if (keyframe_files_load(local->options.store, replay, &keyframes->list) &&
        !game_keyframes_restore(keyframes, &playback, tick, &local->observer)) {
        playback_free(&playback);
        playback = playback_start_recording(replay);
    }
    return playback;
}

/* A save of the store's gets its keyframes as it is next written, and any other file here. */
static bool replay_until(struct local_game *local, const struct replay *replay, int32_t tick,
                         struct error *error)
{
    struct playback playback = start_playback(local, replay, tick);
    int32_t played_ticks = tick - playback.match->tick;
    local->match = playback.match;
    match_observe(local->match, &local->listener);
    if (!playback_run(&playback, tick, error)) {
        return false;
    }
    if (!save_is_open(&local->save) && tick == replay->last_tick &&
        keyframes_are_worth_keeping(&replay->setup, played_ticks) &&
        game_keyframes_are_due(&local->keyframes, local->match)) {
        keyframe_files_keep(local->options.store, replay, &local->keyframes.list);
    }
    return true;
}

static bool play_on(struct local_game *local, const struct replay *replay, int32_t tick,
                    struct error *error)
{
    if (replay->setup.seats.count > 1) {
        return error_at(error, replay->source.name, 0,
                        "a match of several seats cannot be played on alone; watch it instead");
    }
    local->loader = &replay->loader;
    prepare_gains(local, &replay->setup);
    if (!replay_until(local, replay, tick, error)) {
        return false;
    }
    if (match_is_over(local->match) && replay_is_complete(replay)) {
        return error_at(error, replay->source.name, 0,
                        "that game is over; watch it, and take over before its end");
    }
    return finish_setup(local, error);
}

bool local_game_take_over(struct local_game *local, const struct replay *replay, int32_t tick,
                          struct error *error)
{
    local->summary.taken_over = true;
    return play_on(local, replay, tick, error);
}

static bool resume_source(struct local_game *local, struct error *error)
{
    const struct replay *replay = &local->source->replay;
    if (replay->torn_line > 0) {
        error_format(&local->warning, "The save's last line was torn off, and is left out.");
    }
    return play_on(local, replay, replay->last_tick, error);
}

static bool open_save(struct local_game *local, const struct summary *saved, struct error *error)
{
    if (!save_open(&local->save, local->options.store, saved->game, error)) {
        return false;
    }
    local->summary = *saved;
    return true;
}

bool local_game_continue(struct local_game *local, const struct summary *saved, struct error *error)
{
    if (!open_save(local, saved, error)) {
        return false;
    }
    local->source =
        replay_file_open(local->save.write_lock.path, NULL, local->options.progress, error);
    return local->source != NULL && resume_source(local, error);
}

static bool open_source(struct local_game *local, const char *path, struct error *error)
{
    local->source = replay_file_open(path, local->options.content, local->options.progress, error);
    if (local->source == NULL) {
        return false;
    }
    return local->options.content == NULL || local->source->replay.origin == REPLAY_SCENARIO ||
           error_at(error, path, 0,
                    "--content cannot be used with --resume: a save holds its own game");
}

bool local_game_resume(struct local_game *local, const char *path, struct error *error)
{
    struct summary saved;
    if (local->options.content == NULL &&
        game_list_find_save(local->options.store, SAVE_SAME_FILE, (struct source){.name = path},
                            &saved)) {
        return local_game_continue(local, &saved, error);
    }
    /* Lock before reading, or another process could save in between. */
    struct error cause;
    bool writes_back = local->options.record_path == NULL && !user_file_is_standard(path) &&
                       file_describe(path).kind == FILE_REGULAR;
    if (writes_back && user_file_open(&local->file, path, USER_FILE_RESUMED, &cause) == LOCK_BUSY) {
        *error = cause;
        return false;
    }
    if (!open_source(local, path, error)) {
        return false;
    }
    if (local->source->replay.origin != REPLAY_RECORDING ||
        replay_is_complete(&local->source->replay)) {
        user_file_close(&local->file);
    }
    /* A game that was recorded to a file has a copy in the store. Go on with that one too. */
    if (game_list_find_save(local->options.store, SAVE_COPY, local->source->replay.source,
                            &saved)) {
        open_save(local, &saved, &cause); /* if it is in use, this game gets a new save */
    } else if (game_list_find_save(local->options.store, SAVE_LATER, local->source->replay.source,
                                   &saved)) {
        error_format(&local->warning, "A later save of this game is in the menu, under Continue.");
    }
    return resume_source(local, error);
}
