#include "match/rewrite.h"

#include "base/integer.h"
#include "match/playback.h"
#include "json/edit.h"

struct rewriter {
    const struct replay *replay;
    struct buffer *out;
    const char *copied_to; /* in the source */
    const char *newline;
    int32_t changes;
};

static void copy_up_to(struct rewriter *rewriter, const char *place)
{
    buffer_append(rewriter->out, rewriter->copied_to, (size_t)(place - rewriter->copied_to));
    rewriter->copied_to = place;
}

/* Leaves the output at the end of the line's text, which is where new lines go. */
static void keep_line(struct rewriter *rewriter, const struct line *line)
{
    copy_up_to(rewriter, line->text + line->length);
}

/* Frees `object`, the text of the line's new value. */
static void replace_line(struct rewriter *rewriter, const struct line *line, struct buffer *object)
{
    copy_up_to(rewriter, line->text);
    json_edit_replace(rewriter->out,
                      (struct source){rewriter->replay->source.name, line->text, line->length},
                      buffer_text(object));
    buffer_free(object);
    rewriter->copied_to = line->text + line->length;
    rewriter->changes++;
}

static void edit_header(struct rewriter *rewriter, bool renews)
{
    const struct replay *replay = rewriter->replay;
    if (!renews) {
        keep_line(rewriter, &replay->header_line);
        return;
    }
    struct buffer header = {0};
    if (replay->origin == REPLAY_RECORDING) {
        replay_header_write(&header, &replay->setup, &replay->loader, &replay->roster);
    } else {
        replay_header_write_pinned(&header, &replay->setup, &replay->loader, &replay->roster,
                                   replay->tune);
    }
    replace_line(rewriter, &replay->header_line, &header);
}

static void add_checkpoint(struct rewriter *rewriter, const struct match *match)
{
    for (int32_t seat = 0; seat < match->board_count; seat++) {
        struct entry entry = match_checkpoint_entry(match, seat);
        struct buffer object = {0};
        entry_write(&object, &entry, match->setup.seats.count);
        buffer_printf(rewriter->out, "%s%s", rewriter->newline, buffer_text(&object));
        buffer_free(&object);
        rewriter->changes++;
    }
}

static void edit_entry(struct rewriter *rewriter, struct playback *playback,
                       const struct entry *entry)
{
    struct error mismatch;
    if (playback_follow(playback, entry, &mismatch) || entry->kind == ENTRY_COMMAND) {
        keep_line(rewriter, &entry->line);
        return;
    }
    struct entry actual = entry->kind == ENTRY_HASH
                              ? match_checkpoint_entry(playback->match, entry->seat)
                              : match_end_entry(playback->match);
    struct buffer object = {0};
    entry_write(&object, &actual, rewriter->replay->setup.seats.count);
    replace_line(rewriter, &entry->line, &object);
}

static void edit_body(struct rewriter *rewriter, bool adds_hashes)
{
    struct playback playback = playback_start(rewriter->replay);
    const struct match *match = playback.match;
    int32_t due_tick = CHECKPOINT_TICKS;
    int32_t hashed_tick = NONE; /* of a checkpoint that no command has followed */
    while (playback.position.has_next) {
        struct entry entry = {0};
        bool found =
            playback_next(&playback, int_min(due_tick, playback.position.next.tick), &entry);
        bool is_due = match->tick == due_tick;
        due_tick += is_due ? CHECKPOINT_TICKS : 0;
        if (found && entry.kind == ENTRY_HASH) {
            hashed_tick = match->tick;
        }
        if (adds_hashes && hashed_tick != match->tick && (is_due || entry.kind == ENTRY_END)) {
            add_checkpoint(rewriter, match);
            hashed_tick = match->tick;
        }
        if (found) {
            edit_entry(rewriter, &playback, &entry);
            hashed_tick = entry.kind == ENTRY_COMMAND ? NONE : hashed_tick;
        }
    }
    if (adds_hashes && hashed_tick != match->tick) {
        add_checkpoint(rewriter, match);
    }
    playback_free(&playback);
}

int32_t rewrite_replay(const struct replay *replay, struct rewrite rewrite, struct buffer *out)
{
    struct source source = replay->source;
    struct rewriter rewriter = {
        .replay = replay, .out = out, .copied_to = source.text, .newline = lines_ending(source)};
    edit_header(&rewriter, rewrite.renews_header);
    if (rewrite.renews_hashes) {
        edit_body(&rewriter, rewrite.adds_hashes);
    }
    copy_up_to(&rewriter, replay->body.end);
    return rewriter.changes;
}

void rewrite_add_notes(const struct replay *replay, const struct note_list *notes,
                       struct buffer *out)
{
    struct rewriter rewriter = {.replay = replay,
                                .out = out,
                                .copied_to = replay->source.text,
                                .newline = lines_ending(replay->source)};
    int32_t next = revision_has(replay->setup.revision, REVISION_NOTES) ? 0 : notes->count;
    struct line_reader reader = replay->body;
    for (struct entry entry; next < notes->count && replay_next(replay, &reader, &entry);) {
        copy_up_to(&rewriter, entry.line.text);
        int32_t end = note_list_count_by(notes, entry.tick - (entry.kind == ENTRY_HASH));
        for (; next < end; next++) {
            const struct dated_note *note = &notes->items[next];
            struct entry line = {.kind = ENTRY_NOTE, .tick = note->tick, .seat = note->seat};
            note_clean(line.note, note->text);
            entry_write(out, &line, replay->setup.seats.count);
            buffer_append_text(out, rewriter.newline);
        }
        next = entry.kind == ENTRY_END ? notes->count : next;
    }
    copy_up_to(&rewriter, replay->body.end);
}
