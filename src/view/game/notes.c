#include "view/game/notes.h"

#include "base/integer.h"
#include "base/text.h"
#include "view/game/state.h"

void notes_show(struct game_screen *screen, int32_t tick, const char *text)
{
    screen->notes.note_tick = tick;
    text_copy(screen->notes.note, sizeof screen->notes.note, text);
    message_log_add_note(&screen->log, tick, text);
}

/* The first of the notes from `first` to before `end` for which the log has room. */
static int32_t first_to_log(const struct note_list *notes, int32_t seat, int32_t first, int32_t end)
{
    int32_t index = end;
    for (int32_t count = 0; index > first && count < MESSAGE_LOG_LINES; index--) {
        count += notes->items[index - 1].seat == seat;
    }
    return index;
}

void notes_follow(struct game_screen *screen, const struct note_list *notes)
{
    struct note_panel *panel = &screen->notes;
    if (notes->count > 0 && (screen->seat != panel->seat || screen->tick < panel->tick)) {
        screen->log.count = panel->next_index > 0 ? 0 : screen->log.count;
        *panel = (struct note_panel){.seat = screen->seat};
    }
    int32_t end = note_list_count_by(notes, screen->tick);
    for (int32_t i = first_to_log(notes, panel->seat, panel->next_index, end); i < end; i++) {
        if (notes->items[i].seat == panel->seat) {
            notes_show(screen, notes->items[i].tick, notes->items[i].text);
        }
    }
    panel->tick = screen->tick;
    panel->next_index = end;
}

/* In the words of a replay, which are the bot's own: "build arrow at 3,4". */
static struct display_text describe_command(const struct command *command)
{
    const struct command_type *type = &command_types[command->kind];
    struct display_text place = {""};
    struct display_text words;
    if (type->required & ARG(AT)) {
        text_format(place.text, sizeof place.text, " at %d,%d", command->at.x, command->at.y);
    }
    text_format(words.text, sizeof words.text, "%s%s%s%s", type->name,
                command->what[0] != '\0' ? " " : "", command->what, place.text);
    text_sanitize(words.text, sizeof words.text, words.text);
    return words;
}

void notes_show_refusal(struct game_screen *screen, int32_t tick, const struct command *command,
                        enum refusal refusal)
{
    struct note_panel *panel = &screen->notes;
    panel->refusal_tick = tick;
    text_format(panel->refusal.text, sizeof panel->refusal.text, "%s: %s",
                describe_command(command).text, refusal_names[refusal]);
    message_log_add(&screen->log, tick, COLOUR_ORANGE, "Refused %s (%s).", panel->refusal.text,
                    refusal_explain(refusal));
}

static void write_part(struct sheet *sheet, const char *title, enum colour ink, int32_t tick,
                       const char *text)
{
    if (text[0] != '\0') {
        sheet_put(sheet, BOLD(ink), "%s", title);
        sheet_right(sheet, FAINT, "tick %d", tick);
        sheet_paragraph(sheet, PLAIN, text);
    }
}

static void write_panel(const struct game_screen *screen, struct sheet *sheet)
{
    const struct note_panel *panel = &screen->notes;
    write_part(sheet, "REFUSED", COLOUR_ORANGE, panel->refusal_tick, panel->refusal.text);
    write_part(sheet, "NOTE", COLOUR_CYAN, panel->note_tick, panel->note);
    if (screen->kind == GAME_WATCHED && screen->sent_pace.paused) {
        sheet_put(sheet, BOLD(COLOUR_WHITE), "NOW");
        sheet_right(sheet, PLAIN, "tick %d", screen->tick);
    }
}

int32_t notes_draw(const struct game_screen *screen, struct canvas *canvas, struct box box)
{
    struct sheet trial = {.canvas = canvas, .box.width = box.width};
    write_panel(screen, &trial);
    int32_t rows = int_min(trial.row, box.height);
    struct sheet sheet = {.canvas = canvas,
                          .box = {box.x, box.y + box.height - rows, box.width, rows}};
    write_panel(screen, &sheet);
    return rows > 0 ? int_min(rows + 1, box.height) : 0;
}
