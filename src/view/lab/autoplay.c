#include "view/lab/autoplay.h"

#include <inttypes.h>

#include "base/text.h"
#include "view/lab/exhibits.h"
#include "view/widgets/list.h"

enum {
    MS_PER_SECOND = 1000,
    LINE_MS = 700,
    SHORTEST_WAIT_MS = 25,
    LONGEST_CATCH_UP_MS = 250, /* a slow machine plays more slowly, and still answers keys */
};

static const int32_t speeds[] = {
    AUTOPLAY_BY_LINE, 1, 2, 5, 10, 20, 50, 100, 300, 1000, 3000, 10000, 30000, 100000, 1000000};

void autoplay_play(struct autoplay *autoplay, int32_t direction, int32_t last_frame, int64_t now_ms)
{
    autoplay->direction = direction;
    autoplay->last_frame = last_frame;
    autoplay->done_ms = now_ms;
}

void autoplay_change_speed(struct autoplay *autoplay, bool faster)
{
    autoplay->speed = list_next_preset(speeds, COUNT_OF(speeds), autoplay->speed, faster ? 1 : -1);
}

static int32_t wait_ms(const struct autoplay *autoplay)
{
    return autoplay->speed == AUTOPLAY_BY_LINE
               ? LINE_MS
               : int_max((MS_PER_SECOND + autoplay->speed - 1) / autoplay->speed, SHORTEST_WAIT_MS);
}

int64_t autoplay_deadline_ms(const struct autoplay *autoplay)
{
    return autoplay->direction != 0 ? autoplay->done_ms + wait_ms(autoplay) : INT64_MAX;
}

void autoplay_advance(struct autoplay *autoplay, struct exhibit *exhibit, int64_t now_ms)
{
    if (now_ms < autoplay_deadline_ms(autoplay)) {
        return;
    }
    int32_t elapsed_ms = int_min(int_saturate(now_ms - autoplay->done_ms),
                                 int_max(wait_ms(autoplay), LONGEST_CATCH_UP_MS));
    autoplay->done_ms = now_ms;
    int32_t target = 0;
    if (autoplay->speed == AUTOPLAY_BY_LINE) {
        exhibit_step_line(exhibit, autoplay->direction > 0);
        /* The last frame's lines have all been shown only once the next frame has begun. */
        target = exhibit->frame - 1;
        if (autoplay->direction > 0 && target >= autoplay->last_frame) {
            exhibit_seek(exhibit, autoplay->last_frame);
        }
    } else {
        int32_t frames =
            int_max(int_saturate((int64_t)elapsed_ms * autoplay->speed / MS_PER_SECOND), 1);
        target = int_add(exhibit->frame, autoplay->direction * frames);
        exhibit_seek(exhibit,
                     autoplay->direction > 0 ? int_min(target, autoplay->last_frame) : target);
    }
    if (autoplay->direction > 0 ? exhibit->at_end || target >= autoplay->last_frame
                                : exhibit->frame == 0) {
        autoplay->direction = 0;
    }
}

void autoplay_describe(const struct autoplay *autoplay, char *out, size_t out_bytes)
{
    const char *doing = autoplay->direction == 0 ? "||" : autoplay->direction > 0 ? ">>" : "<<";
    if (autoplay->speed == AUTOPLAY_BY_LINE) {
        text_format(out, out_bytes, "%s by line", doing);
    } else {
        text_format(out, out_bytes, "%s %" PRId32 "/s", doing, autoplay->speed);
    }
}
