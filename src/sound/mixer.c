#include "sound/mixer.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "sys/clock.h"
#include "sys/thread.h"

enum {
    MAX_CUE_DELAY_MS = 500,
    STOP_LIMIT_MS = 300,
};

struct queued_cue {
    struct placed_cue placed;
    int64_t sent_ms;
};

/* What the game has asked for since the thread last looked. */
struct mixer_orders {
    struct mix mix;
    bool retries; /* both gains have been 0, however briefly */
    bool stops;
    int32_t cue_count;
    struct queued_cue cues[MIXER_QUEUE_CUES];
};

struct mixer {
    struct thread thread;
    struct sound_bank bank;
    struct speaker *speaker; /* the thread's own; NULL while closed */

    /* It guards the rest, and is held only to copy them: never during a call to the speaker. */
    struct monitor monitor;
    struct mixer_orders orders;
    bool has_orders;
    struct error failure;
    bool has_stopped;
};

static bool is_audible(struct mix mix)
{
    return mix.cue_gain_pct > 0 || mix.music_gain_pct > 0;
}

/* Sleeps until there are new orders, or an open speaker is due its update. */
static struct mixer_orders take_orders(struct mixer *mixer)
{
    int64_t deadline_ns = mixer->speaker != NULL
                              ? clock_now_ns() + (int64_t)SPEAKER_UPDATE_MS * CLOCK_NS_PER_MS
                              : THREAD_FOREVER;
    monitor_enter(&mixer->monitor);
    for (bool in_time = true; in_time && !mixer->has_orders;) {
        in_time = monitor_wait(&mixer->monitor, deadline_ns);
    }
    struct mixer_orders orders = mixer->orders;
    mixer->orders.cue_count = 0;
    mixer->orders.retries = false;
    mixer->has_orders = false;
    monitor_leave(&mixer->monitor);
    return orders;
}

static void close_speaker(struct mixer *mixer)
{
    if (mixer->speaker != NULL) {
        speaker_close(mixer->speaker);
        mixer->speaker = NULL;
    }
}

static void carry_out(struct mixer *mixer, const struct mixer_orders *orders, struct error *failure)
{
    if (orders->retries) {
        failure->text[0] = '\0';
    }
    if (mixer->speaker == NULL && is_audible(orders->mix) && failure->text[0] == '\0') {
        mixer->speaker = speaker_open(&mixer->bank, SPEAKER_DEVICE, failure);
    }
    if (mixer->speaker == NULL || !is_audible(orders->mix) ||
        !speaker_update(mixer->speaker, orders->mix, failure)) {
        close_speaker(mixer);
        return;
    }
    for (int32_t i = 0; i < orders->cue_count; i++) {
        if (clock_now_ms() - orders->cues[i].sent_ms <= MAX_CUE_DELAY_MS) {
            speaker_play(mixer->speaker, orders->cues[i].placed);
        }
    }
}

static void run(void *context)
{
    struct mixer *mixer = context;
    struct error failure = {{0}};
    for (struct mixer_orders orders = take_orders(mixer); !orders.stops;
         orders = take_orders(mixer)) {
        carry_out(mixer, &orders, &failure);
        monitor_enter(&mixer->monitor);
        mixer->failure = failure;
        monitor_leave(&mixer->monitor);
    }
    close_speaker(mixer);
    monitor_enter(&mixer->monitor);
    mixer->has_stopped = true;
    monitor_notify(&mixer->monitor);
    monitor_leave(&mixer->monitor);
}

static void free_mixer(struct mixer *mixer)
{
    monitor_free(&mixer->monitor);
    free(mixer);
}

struct mixer *mixer_start(const struct sound_bank *bank, struct error *error)
{
    struct mixer *mixer = memory_new(1, sizeof *mixer);
    mixer->bank = *bank;
    monitor_init(&mixer->monitor);
    if (!thread_start(&mixer->thread, "sound", run, mixer, error)) {
        free_mixer(mixer);
        return NULL;
    }
    return mixer;
}

/* The caller holds the monitor. */
static void announce_orders(struct mixer *mixer)
{
    mixer->has_orders = true;
    monitor_notify(&mixer->monitor);
}

void mixer_stop(struct mixer *mixer)
{
    int64_t deadline_ns = clock_now_ns() + (int64_t)STOP_LIMIT_MS * CLOCK_NS_PER_MS;
    monitor_enter(&mixer->monitor);
    mixer->orders.stops = true;
    announce_orders(mixer);
    for (bool in_time = true; in_time && !mixer->has_stopped;) {
        in_time = monitor_wait(&mixer->monitor, deadline_ns);
    }
    bool has_stopped = mixer->has_stopped;
    monitor_leave(&mixer->monitor);
    if (has_stopped) {
        thread_join(&mixer->thread);
        free_mixer(mixer);
    } else {
        thread_abandon(&mixer->thread); /* it is stuck in a driver, and keeps its memory */
    }
}

void mixer_set(struct mixer *mixer, struct mix mix)
{
    monitor_enter(&mixer->monitor);
    if (memcmp(&mix, &mixer->orders.mix, sizeof mix) != 0) {
        mixer->orders.mix = mix;
        mixer->orders.retries |= !is_audible(mix);
        announce_orders(mixer);
    }
    monitor_leave(&mixer->monitor);
}

bool mixer_play(struct mixer *mixer, struct placed_cue placed)
{
    monitor_enter(&mixer->monitor);
    struct mixer_orders *orders = &mixer->orders;
    bool has_room = orders->cue_count < MIXER_QUEUE_CUES;
    if (has_room) {
        orders->cues[orders->cue_count++] = (struct queued_cue){placed, clock_now_ms()};
        announce_orders(mixer);
    }
    monitor_leave(&mixer->monitor);
    return has_room;
}

struct error mixer_failure(struct mixer *mixer)
{
    monitor_enter(&mixer->monitor);
    struct error failure = mixer->failure;
    monitor_leave(&mixer->monitor);
    return failure;
}
