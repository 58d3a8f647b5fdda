/* `redoubt export`: a replay as an asciicast. */
#include <inttypes.h>

#include "base/integer.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/replay_operands.h"
#include "cli/shared_flags.h"
#include "export/cast.h"
#include "export/headless_screen.h"
#include "match/verdict.h"
#include "store/sprite_files.h"
#include "store/user_file.h"
#include "view/replay/bar.h"

enum {
    MS_PER_TICK = 1000 / TICKS_PER_SECOND,
    DEFAULT_FRAMES_PER_SECOND = 10,
    MAX_SPEED = 1000,
    LAST_FRAME_MS = 3000,
    TITLE_BYTES = 80,
};

struct export_range {
    int32_t seat;
    int32_t first_tick;
    int32_t last_tick;
    int32_t speed;
    int32_t frame_ticks;
};

static void record_frames(const struct replay *replay, struct export_range range, struct cast *cast)
{
    struct playback playback = playback_start(replay);
    struct headless_screen headless;
    headless_screen_open(&headless, playback.match, range.seat);
    struct replay_bar bar = {.roster = &replay->roster,
                             .last_tick = replay->last_tick,
                             .seats = replay->setup.seats.count,
                             .seat = range.seat,
                             .mismatch_tick = NONE};
    struct mismatch_log log = {0};
    int64_t time_ms = 0;
    for (int32_t tick = range.first_tick; tick < range.last_tick + range.frame_ticks;
         tick += range.frame_ticks) {
        int32_t shown_tick = int_min(tick, range.last_tick);
        mismatch_log_run(&log, &playback, shown_tick);
        if (log.lines.length > 0) {
            output_messages(&log.lines);
            buffer_free(&log.lines);
        }
        headless_screen_draw(&headless, &cast->canvas);
        replay_bar_draw_progress(&bar, headless.screen, &cast->canvas);
        time_ms = (int64_t)(shown_tick - range.first_tick) * MS_PER_TICK / range.speed;
        cast_frame(cast, time_ms);
    }
    cast_end(cast, time_ms + LAST_FRAME_MS);
    headless_screen_close(&headless);
    playback_free(&playback);
}

static bool read_range(const struct replay_file *file, const struct arguments *arguments,
                       struct export_range *range, struct error *error)
{
    int32_t end = file->replay.last_tick;
    int32_t rate = arguments_integer(arguments, "fps", DEFAULT_FRAMES_PER_SECOND);
    range->first_tick = arguments_integer(arguments, "from", 0);
    range->last_tick = int_min(arguments_integer(arguments, "to", end), end);
    range->speed = arguments_integer(arguments, "speed", 1);
    range->frame_ticks = range->speed * TICKS_PER_SECOND / rate;
    if (range->first_tick > range->last_tick) {
        return error_set(error, "--from %" PRId32 " is after the last tick, %" PRId32,
                         range->first_tick, range->last_tick);
    }
    return replay_operand_seat(file, arguments, &range->seat, error);
}

static bool export(const struct replay_file *file, const struct art *art,
                   const struct arguments *arguments, struct error *error)
{
    const struct setup *setup = &file->replay.setup;
    const char *path = arguments_text(arguments, "cast", NULL);
    struct export_range range;
    struct user_file out;
    if (!read_range(file, arguments, &range, error) ||
        user_file_open(&out, path, USER_FILE_CAST, error) != LOCK_TAKEN) {
        return false;
    }
    char title[TITLE_BYTES];
    text_format(title, sizeof title, "Redoubt: %s, %s, seed %" PRIu64, mode_names[setup->mode],
                difficulty_names[setup->difficulty], setup->seed);
    struct cast cast;
    cast_begin(&cast, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS, title);
    cast.canvas.art = art;
    record_frames(&file->replay, range, &cast);
    bool done = user_file_write(&out, &cast.text, error);
    user_file_close(&out);
    cast_free(&cast);
    return done;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    if (!arguments_has(arguments, "cast")) {
        error_format(error, "export needs --cast OUT, the file to write");
        return EXIT_UNUSABLE;
    }
    const struct content_choice *mods = arguments_content(arguments, "content");
    struct replay_file *file = replay_operand_open(arguments->operands[0], mods, error);
    struct art art = {0};
    bool done = file != NULL && sprite_files_load(&art, mods, error) &&
                export(file, &art, arguments, error);
    art_free(&art);
    replay_file_close(file);
    return done ? EXIT_OK : EXIT_UNUSABLE;
}

static const struct flag flags[] = {
    {"cast", "OUT", "The asciicast to write; - is standard output", .kind = FLAG_FILE},
    {"from", "TICK", "Where to start (default: 0)", .kind = FLAG_INTEGER, .high = MAX_GAME_TICKS},
    {"to", "TICK", "Where to stop (default: the end)", .kind = FLAG_INTEGER,
     .high = MAX_GAME_TICKS},
    {"speed", "N", "Times as fast as the game (default: 1)", .kind = FLAG_INTEGER, .low = 1,
     .high = MAX_SPEED},
    {"fps", "N", "Frames a second (default: 10)", .kind = FLAG_INTEGER, .low = 1,
     .high = TICKS_PER_SECOND},
    {"seat", "N", "The board of this seat of a match (default: 0)", .kind = FLAG_INTEGER,
     .high = MAX_SEATS - 1},
};

static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand export_subcommand = {
    .name = "export",
    .summary = "Turn a replay into an asciicast v2 recording",
    .examples = "redoubt export game.replay --cast game.cast --speed 4\n"
                "asciinema play game.cast",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .groups = {&own_flags, &content_flags},
    .run = run,
};
