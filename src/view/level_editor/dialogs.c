#include "view/level_editor/dialogs.h"

#include <string.h>

#include "base/text.h"

static struct dialog text_dialog(const char *title, const char *note, const char *text)
{
    struct dialog dialog = {.title = title, .note = note};

    text_copy(dialog.text, sizeof dialog.text, text);
    return dialog;
}

struct dialog editor_title_dialog(const struct level_design *design)
{
    return text_dialog("Title", "Typing replaces it; Backspace amends it.", design->title);
}

struct dialog editor_about_dialog(const struct level_design *design)
{
    struct dialog dialog = text_dialog("About", "One line on the level's idea.", design->about);

    dialog.is_touched = true;
    dialog.may_be_empty = true;
    return dialog;
}

/* "The Ford, again!" becomes "the-ford-again". Letters beyond ASCII stay. */
static void name_from_title(char name[LEVEL_NAME_BYTES], const char *title)
{
    size_t length = 0;

    for (; *title != '\0'; title++) {
        char letter = text_lower(*title);
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
            (uint8_t)letter > INT8_MAX) {
            name[length++] = letter;
        } else if (length > 0 && name[length - 1] != '-') {
            name[length++] = '-';
        }
    }
    name[length - (length > 0 && name[length - 1] == '-')] = '\0';
}

struct dialog editor_name_dialog(const struct level_editor *editor)
{
    _Static_assert(LEVEL_NAME_BYTES >= LEVEL_TITLE_BYTES, "a title fits in a name");
    char name[LEVEL_NAME_BYTES];

    name_from_title(name, editor->design.title);
    return text_dialog("Save the level",
                       "A plain name joins your own levels. To share it, give a file: name.level",
                       editor->name[0] != '\0' ? editor->name : name);
}

void editor_report_save(struct level_editor *editor, const char *word, const struct error *failure)
{
    struct buffer command = {0};

    if (failure != NULL) {
        error_format(&editor->notice, "Not saved: %s",
                     word != NULL ? failure->text : "the server refused");
    } else if (editor->board == NULL) {
        error_format(&editor->notice, "Saved, but it cannot be played yet: %s", editor->fault.text);
    } else if (word == NULL) {
        error_format(&editor->notice, "Saved as %s, among your own levels.", editor->name);
    } else {
        buffer_append_shell_path(&command, word);
        error_format(&editor->notice, "Saved. To play it: redoubt play --level %s",
                     buffer_text(&command));
    }
    buffer_free(&command);
}
