#include "view/lab/autoplay.h"

#include <inttypes.h>

#include "base/text.h"
#include "view/lab/exhibits.h"

enum {
    MS_PER_SECOND = 1000,
    LINE_MS = 700,
    SHORTEST_WAIT_MS = 25,
    LONGEST_CATCH_UP_MS = 250, /* a slow machine plays more slowly, and still answers keys */
};

static const int32_t speeds[] = {
    PLAYBACK_BY_LINE, 1, 2, 5, 10, 20, 50, 100, 300, 1000, 3000, 10000, 30000, 100000, 1000000};

void playback_play(struct playback *playback, int32_t direction, int32_t last_frame, int64_t now_ms)
{
    playback->direction = direction;
    playback->last_frame = last_frame;
    playback->done_ms = now_ms;
}

void playback_change_speed(struct playback *playback, bool faster)
{
    int32_t index = 0;
    while (index < COUNT_OF(speeds) - 1 && speeds[index] < playback->speed) {
        index++;
    }
    index += faster ? speeds[index] == playback->speed : -1;
    playback->speed = speeds[int_clamp(index, 0, COUNT_OF(speeds) - 1)];
}

static int32_t wait_ms(const struct playback *playback)
{
    return playback->speed == PLAYBACK_BY_LINE
               ? LINE_MS
               : int_max((MS_PER_SECOND + playback->speed - 1) / playback->speed, SHORTEST_WAIT_MS);
}

int64_t playback_deadline_ms(const struct playback *playback)
{
    return playback->direction != 0 ? playback->done_ms + wait_ms(playback) : INT64_MAX;
}

void playback_advance(struct playback *playback, struct exhibit *exhibit, int64_t now_ms)
{
    if (now_ms < playback_deadline_ms(playback)) {
        return;
    }
    int32_t elapsed_ms = int_min(int_saturate(now_ms - playback->done_ms),
                                 int_max(wait_ms(playback), LONGEST_CATCH_UP_MS));
    playback->done_ms = now_ms;
    int32_t target = 0;
    if (playback->speed == PLAYBACK_BY_LINE) {
        exhibit_step_line(exhibit, playback->direction > 0);
        /* The last frame's lines have all been shown only once the next frame has begun. */
        target = exhibit->frame - 1;
        if (playback->direction > 0 && target >= playback->last_frame) {
            exhibit_seek(exhibit, playback->last_frame);
        }
    } else {
        int32_t frames =
            int_max(int_saturate((int64_t)elapsed_ms * playback->speed / MS_PER_SECOND), 1);
        target = int_add(exhibit->frame, playback->direction * frames);
        exhibit_seek(exhibit,
                     playback->direction > 0 ? int_min(target, playback->last_frame) : target);
    }
    if (playback->direction > 0 ? exhibit->at_end || target >= playback->last_frame
                                : exhibit->frame == 0) {
        playback->direction = 0;
    }
}

void playback_describe(const struct playback *playback, char *out, size_t out_bytes)
{
    const char *doing = playback->direction == 0 ? "||" : playback->direction > 0 ? ">>" : "<<";
    if (playback->speed == PLAYBACK_BY_LINE) {
        text_format(out, out_bytes, "%s by line", doing);
    } else {
        text_format(out, out_bytes, "%s %" PRId32 "/s", doing, playback->speed);
    }
}
