/* `redoubt export`: a replay as an asciicast or a picture, or a lesson as a web page. */
#include <inttypes.h>

#include "base/integer.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/replay_operands.h"
#include "cli/shared_flags.h"
#include "export/cast.h"
#include "export/headless_screen.h"
#include "export/paper/board_diagram.h"
#include "export/paper/web_lesson.h"
#include "match/verdict.h"
#include "store/lesson_files.h"
#include "store/sprite_files.h"
#include "store/user_file.h"
#include "view/replay/bar.h"

enum {
    MS_PER_TICK = 1000 / TICKS_PER_SECOND,
    DEFAULT_FRAMES_PER_SECOND = 10,
    MAX_SPEED = 1000,
    LAST_FRAME_MS = 3000,
    TITLE_BYTES = 160,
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
    headless_screen_open(&headless, &playback, range.seat);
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

static void default_title(const struct setup *setup, char title[TITLE_BYTES])
{
    text_format(title, TITLE_BYTES, "Redoubt: %s, %s, seed %" PRIu64, mode_names[setup->mode],
                difficulty_names[setup->difficulty], setup->seed);
}

static bool make_cast(const struct replay_file *file, const struct arguments *arguments,
                      struct buffer *out, struct error *error)
{
    struct export_range range;
    struct art art = {0};
    bool ok = sprite_files_load(&art, arguments_content(arguments, "content"), error) &&
              read_range(file, arguments, &range, error);
    if (ok) {
        char title[TITLE_BYTES];
        default_title(&file->replay.setup, title);
        struct cast cast;
        cast_begin(&cast, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS,
                   arguments_text(arguments, "title", title));
        cast.canvas.art = &art;
        record_frames(&file->replay, range, &cast);
        *out = cast.text;
        cast.text = (struct buffer){0};
        cast_free(&cast);
    }
    art_free(&art);
    return ok;
}

static bool make_picture(const struct replay_file *file, const struct arguments *arguments,
                         struct buffer *out, struct error *error)
{
    const struct setup *setup = &file->replay.setup;
    int32_t seat = 0;
    if (!replay_operand_seat(file, arguments, &seat, error)) {
        return false;
    }
    struct playback playback = playback_start(&file->replay);
    struct mismatch_log log = {0};
    mismatch_log_run(&log, &playback, arguments_integer(arguments, "tick", file->replay.last_tick));
    output_messages(&log.lines);
    char title[TITLE_BYTES];
    default_title(setup, title);
    board_diagram_write(
        match_board(playback.match, seat), seat, &playback.replay->roster,
        arguments_text(arguments, "title", setup->level != NULL ? setup->level->title : title),
        out);
    buffer_free(&log.lines);
    playback_free(&playback);
    return true;
}

static bool export_replay(const struct arguments *arguments, struct error *error)
{
    bool is_cast = arguments_has(arguments, "cast");
    struct replay_file *file =
        replay_operand_open(arguments->operands[0], arguments_content(arguments, "content"), error);
    struct user_file out = {0};
    struct buffer text = {0};
    bool ok = file != NULL &&
              user_file_open(&out, arguments_text(arguments, is_cast ? "cast" : "svg", NULL),
                             is_cast ? USER_FILE_CAST : USER_FILE_DRAWING, error) == LOCK_TAKEN &&
              (is_cast ? make_cast : make_picture)(file, arguments, &text, error) &&
              user_file_write(&out, &text, error);
    buffer_free(&text);
    user_file_close(&out);
    replay_file_close(file);
    return ok;
}

static bool export_lesson(const struct arguments *arguments, struct error *error)
{
    const struct content_choice *mods = arguments_content(arguments, "content");
    const char *name = arguments->operands[0];
    struct content_loader loader;
    if (!content_files_load(&loader, mods, error)) {
        return false;
    }
    struct store store;
    struct error no_home;
    const char *own_folder = store_for_user(&store, &no_home) ? store.folder : NULL;
    struct lesson lesson = {0};
    struct buffer text = {0};
    bool ok =
        lesson_files_load(
            name,
            (struct lesson_places){.content = mods, .own_folder = own_folder, .posts_doubts = true},
            &lesson, error) &&
        (web_lesson_write(&lesson, &loader.content, &text, error) ||
         error_at(error, name, 0, "%s", error->text)) &&
        user_file_write_once(arguments_text(arguments, "html", NULL), USER_FILE_DRAWING, &text,
                             error);
    buffer_free(&text);
    lesson_free(&lesson);
    content_loader_free(&loader);
    return ok;
}

static bool check_flags(const struct arguments *arguments, struct error *error)
{
    static const struct {
        const char *flag;
        const char *excluded[10];
    } kinds[] = {{"cast", {"svg", "html", "tick"}},
                 {"svg", {"html", "from", "to", "speed", "fps"}},
                 {"html", {"from", "to", "speed", "fps", "tick", "seat", "title"}}};
    bool has_kind = false;
    for (int32_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        has_kind |= arguments_has(arguments, kinds[kind].flag);
        for (const char *const *other = kinds[kind].excluded; *other != NULL; other++) {
            if (!arguments_exclude(arguments, kinds[kind].flag, *other, error)) {
                return false;
            }
        }
    }
    return has_kind || error_set(error, "export needs --cast OUT or --svg OUT for a replay, or "
                                        "--html OUT for a lesson");
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    bool ok = check_flags(arguments, error) &&
              (arguments_has(arguments, "html") ? export_lesson : export_replay)(arguments, error);
    return ok ? EXIT_OK : EXIT_UNUSABLE;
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
    {"svg", "OUT", "Draw the board as a picture, fit for print", .kind = FLAG_FILE},
    {"tick", "N", "The tick to draw (default: the end)", .kind = FLAG_INTEGER,
     .high = MAX_GAME_TICKS},
    {"title", "TEXT", "The title of the recording or the picture", .kind = FLAG_TEXT},
    {"seat", "N", "The board of this seat of a match (default: 0)", .kind = FLAG_INTEGER,
     .high = MAX_SEATS - 1},
    {"html", "OUT", "Write a lesson as one web page", .kind = FLAG_FILE},
};

static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand export_subcommand = {
    .name = "export",
    .summary = "Turn a replay into a recording or a picture, or a lesson into a web page",
    .description = "FILE is a replay, or with --html a lesson: its name, its number or a file. "
                   "A recording is an asciicast v2, which asciinema plays.",
    .examples = "redoubt export game.replay --cast game.cast --speed 4\n"
                "redoubt export game.replay --svg board.svg --tick 2400\n"
                "redoubt export astar --html astar.html",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .groups = {&own_flags, &content_flags},
    .run = run,
};
