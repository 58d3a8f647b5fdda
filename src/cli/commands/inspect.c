/* `redoubt inspect`: the state, the events or the screen of a replay at a tick. */
#include "cli/output.h"
#include "cli/replay_operands.h"
#include "export/headless_screen.h"
#include "inspect/event_json.h"
#include "inspect/state_json.h"
#include "match/verdict.h"
#include "store/sprite_files.h"
#include "json/write.h"

enum {
    FLUSH_BYTES = 1 << 16,
};

struct inspection {
    struct playback playback;
    int32_t seat;
    int32_t tick;
    int32_t next_note; /* only for the events */
    struct art art;    /* only for the screen */
    struct buffer out;
};

/* A mismatch is only a warning: a file that fails `verify` is the likeliest to be inspected. */
static void play(struct inspection *inspection)
{
    struct mismatch_log log = {0};
    mismatch_log_run(&log, &inspection->playback, inspection->tick);
    output_messages(&log.lines);
    buffer_free(&log.lines);
}

static void print_state(struct inspection *inspection)
{
    play(inspection);
    state_write(&inspection->out, match_board(inspection->playback.match, inspection->seat));
    buffer_append_byte(&inspection->out, '\n');
}

static void print_notes_by(struct inspection *inspection, int32_t tick)
{
    const struct note_list *notes = &inspection->playback.replay->notes;
    struct buffer *out = &inspection->out;
    for (int32_t end = note_list_count_by(notes, tick); inspection->next_note < end;) {
        const struct dated_note *note = &notes->items[inspection->next_note++];
        if (note->seat == inspection->seat) {
            json_begin_object(out, NULL);
            json_write_int(out, "tick", note->tick);
            json_write_text(out, "event", "note");
            json_write_text(out, "text", note->text);
            json_end_object(out);
            buffer_append_byte(out, '\n');
        }
    }
}

/* A tick's notes come after the events of its step, and so before those of its commands. */
static void print_latest_events(void *context, int32_t seat, const struct board *board)
{
    struct inspection *inspection = context;
    bool is_chosen = seat == board->setup->seats.items[inspection->seat].board;
    for (int32_t i = 0; is_chosen && i < board->event_count; i++) {
        event_write(&inspection->out, board,
                    &(struct dated_event){board->state.tick, board->events[i]});
        buffer_append_byte(&inspection->out, '\n');
    }
    if (is_chosen) {
        print_notes_by(inspection, inspection->playback.match->tick);
    }
    if (inspection->out.length >= FLUSH_BYTES) {
        output_flush(&inspection->out);
    }
}

static void print_events(struct inspection *inspection)
{
    struct match_observer observer = {.notice = print_latest_events, .context = inspection};
    match_observe(inspection->playback.match, &observer);
    print_notes_by(inspection, 0);
    play(inspection);
    match_forget(inspection->playback.match, &observer);
}

static void print_screen(struct inspection *inspection)
{
    struct headless_screen headless;
    headless_screen_open(&headless, &inspection->playback, inspection->seat);
    play(inspection);
    struct canvas canvas = {.art = &inspection->art};
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    headless_screen_draw(&headless, &canvas);
    canvas_to_text(&canvas, &inspection->out);
    canvas_free(&canvas);
    headless_screen_close(&headless);
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    if (!arguments_exclude(arguments, "events", "screen", error)) {
        return EXIT_UNUSABLE;
    }
    struct inspection inspection = {0};
    const struct content_choice *mods = arguments_content(arguments, "content");
    struct replay_file *file = replay_operand_open(arguments->operands[0], mods, error);
    if (file == NULL || !replay_operand_seat(file, arguments, &inspection.seat, error) ||
        (arguments_has(arguments, "screen") && !sprite_files_load(&inspection.art, mods, error))) {
        replay_file_close(file);
        return EXIT_UNUSABLE;
    }
    inspection.playback = playback_start(&file->replay);
    inspection.tick = arguments_integer(arguments, "tick", file->replay.last_tick);
    if (arguments_has(arguments, "events")) {
        print_events(&inspection);
    } else if (arguments_has(arguments, "screen")) {
        print_screen(&inspection);
    } else {
        print_state(&inspection);
    }
    output_print(&inspection.out);
    art_free(&inspection.art);
    playback_free(&inspection.playback);
    replay_file_close(file);
    return EXIT_OK;
}

static const struct flag flags[] = {
    {"tick", "N", "After this tick and all its lines (default: the file's last)",
     .kind = FLAG_INTEGER, .high = MAX_GAME_TICKS},
    {"events", NULL, "Print the events up to then, as JSON Lines", .kind = FLAG_SWITCH},
    {"screen", NULL, "Print the 80x24 screen, as text", .kind = FLAG_SWITCH},
    {"seat", "N", "The board of this seat of a match (default: 0)", .kind = FLAG_INTEGER,
     .high = MAX_SEATS - 1},
    CONTENT_FLAG("content", "Run under the shipped content with this laid over it"),
};

static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand inspect_subcommand = {
    .name = "inspect",
    .summary = "Print a replay's state as JSON, or its events, or its screen",
    .description = "Past the file's last tick the game runs on with no commands. A file that does "
                   "not hold is shown all the same, with a warning. The fields are in "
                   "redoubt-replay(5).",
    .examples = "redoubt inspect game.replay --tick 400 | jq .enemies\n"
                "redoubt inspect game.replay --events | grep leak\n"
                "redoubt inspect game.replay --screen",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .groups = {&own_flags},
    .run = run,
};
