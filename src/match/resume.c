#include "match/resume.h"

#include "match/playback.h"

/* The game is recorded afresh, so that whatever the file was, what comes of it is a recording. */
struct match *match_resume(const struct replay *replay, int32_t tick,
                           struct match_observer *observer, struct error *error)
{
    struct playback playback = playback_start(replay);
    match_record(playback.match, &replay->loader, &replay->roster);
    if (observer != NULL) {
        match_observe(playback.match, observer);
    }
    if (!playback_run(&playback, tick, error)) {
        playback_free(&playback);
    }
    return playback.match;
}
