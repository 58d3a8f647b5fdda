#include "view/menu/run_choice.h"

#include <inttypes.h>

#include "base/text.h"
#include "view/guide/describe.h"
#include "view/menu/career_page.h"

static bool has_commander(const struct run_choice *choice, enum mode mode)
{
    return choice->content->counts[SECTION_COMMANDERS] > 0 &&
           !mode_kinds[mode].ruleset.is_all_unlocked;
}

static bool has_islands(const struct run_choice *choice, enum mode mode, bool has_map)
{
    return choice->content->counts[SECTION_ISLANDS] > 0 && map_use_in(mode) != MAP_FOR_ROADS &&
           !has_map;
}

static bool is_commander_open(const struct run_choice *choice, struct error *how)
{
    return choice->career == NULL ||
           career_opens_commander(choice->career, choice->content, choice->commander) ||
           error_set(
               how, "%s",
               career_page_how_to_open(choice->career, choice->content, choice->commander).text);
}

static bool is_rank_open(const struct run_choice *choice, enum mode mode, struct error *how)
{
    return choice->career == NULL || !has_commander(choice, mode) ||
           choice->rank <= career_open_rank(choice->career, choice->content, choice->commander) ||
           error_set(how, "Locked. Win at rank %" PRId32 " with the %s to open it.",
                     choice->rank - 1, choice->content->commanders[choice->commander].label.name);
}

bool run_choice_is_open(const struct run_choice *choice, enum mode mode, struct error *how)
{
    return !has_commander(choice, mode) ||
           (is_commander_open(choice, how) && is_rank_open(choice, mode, how));
}

struct form_row run_choice_commander_row(struct run_choice *choice, enum mode mode)
{
    if (!has_commander(choice, mode)) {
        return (struct form_row){.hidden = true};
    }
    const struct label *label = &choice->content->commanders[choice->commander].label;
    bool is_open = is_commander_open(choice, &choice->commander_lock);
    text_format(choice->commander_text, sizeof choice->commander_text, "%s%s", label->name,
                is_open ? "" : " (locked)");
    return (struct form_row){"Commander", is_open ? label->about : choice->commander_lock.text,
                             FORM_CHOICE(choice->commander,
                                         choice->content->counts[SECTION_COMMANDERS],
                                         choice->commander_text)};
}

struct form_row run_choice_rank_row(struct run_choice *choice, enum mode mode)
{
    int32_t count = choice->content->counts[SECTION_RANKS];
    const char *help = choice->rank > 0
                           ? choice->content->ranks[choice->rank - 1].label.about
                           : "Each rank adds a handicap to those before it, and raises the score.";
    struct form_row row = {"Rank", help, FORM_NUMBER(choice->rank, 0, count), .hidden = count == 0};
    if (!is_rank_open(choice, mode, &choice->rank_lock)) {
        row.help = choice->rank_lock.text;
        row.text = " (locked)";
    }
    return row;
}

struct form_row run_choice_island_row(struct run_choice *choice, enum mode mode, bool has_map)
{
    static const struct label any = {.name = "any", .about = "The seed picks the kind of island."};
    const struct content *content = choice->content;
    const struct label *label =
        choice->island > 0 ? &content->islands[choice->island - 1].label : &any;
    return (struct form_row){
        "Island", label->about,
        FORM_CHOICE(choice->island, content->counts[SECTION_ISLANDS] + 1, label->name),
        .hidden = !has_islands(choice, mode, has_map)};
}

void run_choice_apply(const struct run_choice *choice, struct setup *setup, bool has_map)
{
    const struct content *content = choice->content;
    bool names_commander = choice->commander > 0 && has_commander(choice, setup->mode);
    bool names_island = choice->island > 0 && has_islands(choice, setup->mode, has_map);
    text_copy(setup->commander, sizeof setup->commander,
              names_commander ? content->commanders[choice->commander].label.id : "");
    text_copy(setup->island, sizeof setup->island,
              names_island ? content->islands[choice->island - 1].label.id : "");
    setup->rank = choice->rank;
}

bool run_choice_draw(const struct run_choice *choice, enum mode mode, const struct form *form,
                     struct canvas *canvas, struct box box)
{
    const struct content *content = choice->content;
    const struct form_row *row = &form->rows[form_selected(form)];
    struct sheet sheet = {.canvas = canvas, .box = box};
    if (form->page.error.text[0] != '\0') {
        return false; /* a long one needs the room */
    }
    if (row->kind == FORM_ROW_NUMBER && row->value.number == &choice->rank && choice->rank > 0) {
        describe_rank(&sheet, content, choice->rank);
        describe_ranks_below(&sheet, content, choice->rank);
    } else if (has_commander(choice, mode)) {
        sheet_heading(&sheet, content->commanders[choice->commander].label.name);
        describe_commander(&sheet, content, choice->commander);
    }
    return sheet.row > 0;
}
