/* A local game from its start to its stop: its ticks, its commands, and when it is saved. */
#include "base/text.h"
#include "core/game.h"
#include "format/achievements_file.h"
#include "runtime/local_game.h"
#include "store/game_list.h"

enum {
    /* A game is saved at each wave, and this often if no waves come. */
    LONGEST_UNSAVED_TICKS = 120 * TICKS_PER_SECOND,
};

static struct board *board_of(void *context)
{
    const struct local_game *local = context;
    return match_board(local->match, 0);
}

static bool has_forfeited(const struct local_game *local)
{
    return local->program != NULL && local_program_forfeit(local->program) != NULL;
}

static void submit(struct local_game *local, enum autosave_action action)
{
    game_summarize(&local->summary, board_of(local));
    if (has_forfeited(local)) {
        text_copy(local->summary.outcome, sizeof local->summary.outcome, "quit");
    }
    local->summary.leaked_waves = local->observer.history.leaked_waves;
    if (action != AUTOSAVE_ON_CRASH) {
        struct buffer file = {0};
        game_keyframes_write(&local->keyframes, local->match, action == AUTOSAVE_FINISH, &file);
        autosave_give_keyframes(local->autosave, &file);
    }
    autosave_submit(local->autosave, &local->match->recording, &local->summary, action);
    local->submitted_bytes = local->match->recording.length;
}

/* Rises when a wave is called, and when one is cleared. */
static int32_t wave_progress(const struct board *board)
{
    return board->state.waves.number + board->state.waves.cleared;
}

bool local_game_is_untouched(const struct local_game_options *options, const struct board *board,
                             const struct frame_notes *notes)
{
    return options->skips_untouched && notes->commands_done == notes->commands_refused &&
           board->state.waves.number == 0 && !game_is_over(board);
}

bool local_game_was_untouched(const struct local_game *local)
{
    return local_game_is_untouched(&local->options, match_board(local->match, 0),
                                   &local->observer.notes);
}

static void save(struct local_game *local)
{
    struct match *match = local->match;
    if (match->has_ended || local_game_was_untouched(local)) {
        return;
    }
    if (match_is_over(match) || has_forfeited(local)) {
        match_end(match);
        if (local->can_achieve && !local->summary.hinted) {
            achievements_list_met(&local->achievements, board_of(local), &local->events,
                                  local->summary.achievements);
        }
        submit(local, AUTOSAVE_FINISH);
        if (local->program != NULL) {
            local_program_end(local->program);
        }
        return;
    }
    match_checkpoint(match);
    submit(local, AUTOSAVE_WRITE);
    local->saved_tick = match->tick;
    local->saved_waves = wave_progress(board_of(local));
}

static void save_if_due(struct local_game *local)
{
    const struct match *match = local->match;
    if (local->submitted_bytes == 0 || match_is_over(match) ||
        wave_progress(board_of(local)) != local->saved_waves ||
        match->tick - local->saved_tick >= LONGEST_UNSAVED_TICKS) {
        save(local);
    } else if (match->recording.length != local->submitted_bytes) {
        submit(local, AUTOSAVE_ON_CRASH);
    }
}

static bool prepare(void *context)
{
    struct local_game *local = context;
    if (local->program == NULL || local->match->has_ended) {
        return true;
    }
    bool has_played = local_program_play(local->program);
    if (has_forfeited(local)) {
        save(local);
    }
    return has_played;
}

static bool step(void *context)
{
    struct local_game *local = context;
    if (local->match->has_ended) {
        return false;
    }
    match_poll(local->match, &local->bot, INT32_MAX);
    if (!match_is_over(local->match)) {
        match_step(local->match);
    }
    save_if_due(local);
    return !local->match->has_ended;
}

static void handle(void *context, const struct pipeline_request *request)
{
    struct local_game *local = context;
    struct match *match = local->match;
    if (request->kind != PIPELINE_COMMAND) {
        if (request->code == LOCAL_GAME_MARK_HINTED && !match->has_ended &&
            local->options.bot == NULL) {
            local->summary.hinted = true;
            local->summary.ranked = false;
        } else if (request->code == LOCAL_GAME_UNPUBLISH) {
            local->hall = NULL;
        }
        save(local);
        return;
    }
    /* The countdown may have brought that wave while the call was on its way. */
    if (request->command.kind == COMMAND_WAVE && request->value > 0 &&
        request->value <= board_of(local)->state.waves.number) {
        frame_notes_count(&local->observer.notes, REFUSAL_NONE);
        return;
    }
    struct key_commands keys = {request->command, .is_waiting = true,
                                .notes = &local->observer.notes};
    struct player person = player_of_keys(&keys, 0);
    match_poll(match, &person, 1);
    save_if_due(local);
}

static void report(void *context, int32_t speed_pct)
{
    const struct local_game *local = context;
    const struct match *match = local->match;
    hall_link_publish(local->hall,
                      (struct feed_position){.tick = match->tick, .speed_pct = speed_pct},
                      match->recording.bytes, match->recording.length);
}

static void close_program(struct local_game *local)
{
    if (local->program != NULL) {
        local->report = local_program_close(local->program);
        local->program = NULL;
    }
}

bool local_game_start(struct local_game *local, bool threaded, const struct waker *waker,
                      struct error *error)
{
    if (user_file_is_open(&local->file) && !user_file_back_up(&local->file, error)) {
        return false;
    }
    if (local->file.backup[0] != '\0') {
        error_format(&local->warning, "The old file is kept as %s.",
                     file_base_name(local->file.backup));
    }
    struct autosave_options options = {
        .save = local->save.store != NULL ? &local->save : NULL,
        .file = user_file_is_open(&local->file) ? &local->file : NULL,
        .threaded = threaded,
        .waker = waker,
        .content = local->match->content,
        .achievements = &local->achievements,
    };
    local->driver =
        (struct driver){local, &local->observer, board_of, step, handle, prepare, report};
    if (local->options.program != NULL) {
        local->program =
            local_program_start(*local->options.program, local->match, local->loader, error);
        if (local->program == NULL) {
            return false;
        }
    }
    local->autosave = autosave_start(&options, error);
    if (local->autosave == NULL) {
        close_program(local);
        return false;
    }
    save(local);
    return true;
}

bool local_game_stop(struct local_game *local, struct error *error)
{
    save(local);
    close_program(local);
    struct autosave_status *status = &local->last_status;
    if (autosave_stop(local->autosave, status)) {
        return true;
    }
    if (autosave_status_is_lost(status)) {
        return error_set(error, "the game was not saved: %s", status->failure.text);
    }
    /* Someone whose home cannot be written to has --record for that very reason. */
    if (!save_is_open(&local->save) && strcmp(status->path, local->file.path) == 0) {
        return true;
    }
    return error_set(error, "the game is saved, but %s", status->failure.text);
}
