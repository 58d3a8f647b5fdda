#include "match/rewrite.h"

#include <string.h>

#include "base/integer.h"
#include "match/playback.h"

struct editor {
    const struct replay *replay;
    struct buffer *out;
    const char *copied_to; /* in the source */
    const char *newline;
    int32_t changes;
};

static void copy_up_to(struct editor *editor, const char *place)
{
    buffer_append(editor->out, editor->copied_to, (size_t)(place - editor->copied_to));
    editor->copied_to = place;
}

/* Leaves the output at the end of the line's text, which is where new lines go. */
static void keep_line(struct editor *editor, const struct line *line)
{
    copy_up_to(editor, line->text + line->length);
}

static void begin_replacement(struct editor *editor, const struct line *line)
{
    copy_up_to(editor, line->text);
    editor->copied_to = line->text + line->length;
    editor->changes++;
}

static void edit_header(struct editor *editor, bool renews)
{
    const struct replay *replay = editor->replay;
    if (!renews) {
        keep_line(editor, &replay->header_line);
        return;
    }
    begin_replacement(editor, &replay->header_line);
    if (replay->origin == REPLAY_RECORDING) {
        replay_header_write(editor->out, &replay->setup, &replay->loader, &replay->roster);
    } else {
        replay_header_write_pinned(editor->out, &replay->setup, &replay->loader, &replay->roster,
                                   replay->tune);
    }
}

static void add_checkpoint(struct editor *editor, const struct match *match)
{
    for (int32_t seat = 0; seat < match->board_count; seat++) {
        struct entry entry = match_checkpoint_entry(match, seat);
        buffer_append_text(editor->out, editor->newline);
        entry_write(editor->out, &entry, match->setup.seats.count);
        editor->changes++;
    }
}

static void edit_entry(struct editor *editor, struct playback *playback, const struct entry *entry)
{
    struct error surprise;
    if (playback_follow(playback, entry, &surprise) || entry->kind == ENTRY_COMMAND) {
        keep_line(editor, &entry->line);
        return;
    }
    struct entry actual = entry->kind == ENTRY_HASH
                              ? match_checkpoint_entry(playback->match, entry->seat)
                              : match_end_entry(playback->match);
    begin_replacement(editor, &entry->line);
    entry_write(editor->out, &actual, editor->replay->setup.seats.count);
}

static void edit_body(struct editor *editor, bool adds_hashes)
{
    struct playback playback = playback_start(editor->replay);
    const struct match *match = playback.match;
    int32_t due_tick = CHECKPOINT_TICKS;
    int32_t hashed_tick = NONE; /* of a checkpoint that no command has followed */
    while (playback.place.has_next) {
        struct entry entry = {0};
        bool found = playback_next(&playback, int_min(due_tick, playback.place.next.tick), &entry);
        bool is_due = match->tick == due_tick;
        due_tick += is_due ? CHECKPOINT_TICKS : 0;
        if (found && entry.kind == ENTRY_HASH) {
            hashed_tick = match->tick;
        }
        if (adds_hashes && hashed_tick != match->tick && (is_due || entry.kind == ENTRY_END)) {
            add_checkpoint(editor, match);
            hashed_tick = match->tick;
        }
        if (found) {
            edit_entry(editor, &playback, &entry);
            hashed_tick = entry.kind == ENTRY_COMMAND ? NONE : hashed_tick;
        }
    }
    if (adds_hashes && hashed_tick != match->tick) {
        add_checkpoint(editor, match);
    }
    playback_free(&playback);
}

int32_t rewrite_replay(const struct replay *replay, struct rewrite rewrite, struct buffer *out)
{
    struct source source = replay->source;
    struct editor editor = {.replay = replay,
                            .out = out,
                            .copied_to = source.text,
                            .newline = memchr(source.text, '\r', source.length) ? "\r\n" : "\n"};
    edit_header(&editor, rewrite.renews_header);
    if (rewrite.renews_hashes) {
        edit_body(&editor, rewrite.adds_hashes);
    }
    copy_up_to(&editor, replay->body.end);
    return editor.changes;
}
