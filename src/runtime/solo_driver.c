#include "runtime/solo_driver.h"

#include "runtime/game_summary.h"

enum {
    /* For a game with no waves to prompt a save. */
    LONGEST_UNSAVED_TICKS = 120 * TICKS_PER_SECOND,
};

static struct board *board_of(void *context)
{
    const struct solo_driver *driver = context;
    return driver->solo->match->boards[0];
}

static void offer(struct solo_driver *driver, enum autosave_wish wish)
{
    struct solo *solo = driver->solo;
    game_summarize(&solo->summary, board_of(driver));
    autosave_offer(driver->autosave, &solo->match->recording, &solo->summary, wish);
    driver->offered_bytes = solo->match->recording.length;
}

/* Rises when a wave is called, and when one is cleared. */
static int32_t wave_progress(const struct board *board)
{
    return board->state.waves.number + board->state.waves.cleared;
}

static void save(struct solo_driver *driver)
{
    struct match *match = driver->solo->match;
    if (match->has_ended) {
        return;
    }
    if (match_is_over(match)) {
        match_end(match);
        offer(driver, AUTOSAVE_FINISH);
        return;
    }
    match_checkpoint(match);
    offer(driver, AUTOSAVE_WRITE);
    driver->saved_tick = match->tick;
    driver->saved_waves = wave_progress(board_of(driver));
}

static void keep_up(struct solo_driver *driver)
{
    const struct match *match = driver->solo->match;
    if (match_is_over(match) || wave_progress(board_of(driver)) != driver->saved_waves ||
        match->tick - driver->saved_tick >= LONGEST_UNSAVED_TICKS) {
        save(driver);
    } else if (match->recording.length != driver->offered_bytes) {
        offer(driver, AUTOSAVE_NOTE);
    }
}

static bool step(void *context)
{
    struct solo_driver *driver = context;
    struct solo *solo = driver->solo;
    if (solo->match->has_ended) {
        return false;
    }
    match_poll(solo->match, &solo->bot, INT32_MAX);
    if (!match_is_over(solo->match)) {
        match_step(solo->match);
    }
    keep_up(driver);
    return !solo->match->has_ended;
}

static void obey(void *context, const struct order *order)
{
    struct solo_driver *driver = context;
    struct match *match = driver->solo->match;
    if (order->kind != ORDER_COMMAND) {
        save(driver);
        return;
    }
    struct key_commands keys = {order->command, .is_waiting = true,
                                .notes = &driver->solo->observer.notes};
    struct player person = player_of_keys(&keys, 0);
    match_poll(match, &person, 1);
    keep_up(driver);
}

bool solo_driver_start(struct solo_driver *driver, struct solo *solo, bool threaded,
                       const struct waker *waker, struct error *error)
{
    struct autosave_options options = {
        .save = write_lock_is_held(&solo->save.write_lock) ? &solo->save : NULL,
        .file = write_lock_is_held(&solo->file) ? &solo->file : NULL,
        .threaded = threaded,
        .waker = waker,
    };
    *driver = (struct solo_driver){
        .driver = {driver, &solo->observer, board_of, step, obey},
        .solo = solo,
        .autosave = autosave_start(&options, error),
    };
    if (driver->autosave == NULL) {
        return false;
    }
    save(driver);
    return true;
}

bool solo_driver_stop(struct solo_driver *driver, struct error *error)
{
    save(driver);
    return autosave_stop(driver->autosave, error);
}
