#include "cli/complete.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "bot/bot.h"
#include "cli/arguments.h"
#include "store/map_files.h"
#include "store/shipped.h"

#define ANY_FILE ":files"
#define ANY_FOLDER ":folders"

enum {
    WORD_BYTES = 128,
};

static void offer(const char *typed, const char *word, const char *help)
{
    if (text_has_prefix(word, typed) && text_is_safe(word)) {
        printf("%s\t%s\n", word, help);
    }
}

static void offer_commands(const char *typed, const struct subcommand *const subcommands[])
{
    for (int32_t i = 0; subcommands[i] != NULL; i++) {
        offer(typed, subcommands[i]->name, subcommands[i]->summary);
    }
}

static void offer_flags(const char *typed, const struct subcommand *subcommand)
{
    const struct flag *flag;
    for (int32_t i = 0; (flag = subcommand_flag_at(subcommand, i)) != NULL; i++) {
        char word[WORD_BYTES];
        text_format(word, sizeof word, "--%s", flag->name);
        offer(typed, word, flag->help);
    }
    offer(typed, "--help", "Show this command's help");
}

/* The names of the files in a folder of the shipped data. */
static void offer_shipped(const char *typed, const char *folder)
{
    char path[FILE_PATH_BYTES];
    struct file_list files = {0};
    struct error ignored;
    if (shipped_path(path, folder, &ignored)) {
        folder_walk(path, "", &files, &ignored);
    }
    for (int32_t i = 0; i < files.count; i++) {
        char name[ID_BYTES];
        map_files_name(name, files.paths[i]);
        offer(typed, name, "");
    }
    file_list_free(&files);
}

static void offer_mods(const char *typed)
{
    struct file_list mods = {0};
    content_files_list_mods(&mods);
    for (int32_t i = 0; i < mods.count; i++) {
        offer(typed, file_base_name(mods.paths[i]), "");
    }
    file_list_free(&mods);
}

static void offer_ids(const char *typed, enum section section)
{
    struct content_loader loader;
    struct error ignored;
    if (!content_files_load(&loader, NULL, &ignored)) {
        return;
    }
    for (int32_t i = 0; i < loader.content.counts[section]; i++) {
        const struct label *label = content_label(&loader.content, section, i);
        offer(typed, label->id, label->about);
    }
    content_loader_free(&loader);
}

static void offer_values(const char *typed, const struct flag *flag)
{
    for (int32_t i = 0; i < flag->choice_count; i++) {
        offer(typed, flag->choices[i], "");
    }
    for (int32_t i = 0; strcmp(flag->name, "bot") == 0 && bot_style_name_at(i) != NULL; i++) {
        offer(typed, bot_style_name_at(i), "");
    }
    if (strcmp(flag->name, "commander") == 0) {
        offer_ids(typed, SECTION_COMMANDERS);
    }
    if (strcmp(flag->name, "island") == 0) {
        offer_ids(typed, SECTION_ISLANDS);
    }
    if (strcmp(flag->name, "map") == 0) {
        offer_shipped(typed, "maps");
    }
    if (strcmp(flag->name, "lesson") == 0) {
        offer_shipped(typed, "lessons");
    }
    if (flag->kind == FLAG_CONTENT) {
        offer_mods(typed);
    }
    if (flag->kind == FLAG_FILE || flag->kind == FLAG_FOLDER || flag->kind == FLAG_CONTENT) {
        puts(flag->kind == FLAG_FILE ? ANY_FILE : ANY_FOLDER);
    }
}

static void offer_operands(const char *typed, const struct subcommand *subcommand)
{
    const char *operands = subcommand->operands != NULL ? subcommand->operands : "";
    bool maps = strstr(operands, "MAP") != NULL;
    if (maps) {
        offer_shipped(typed, "maps");
    }
    if (maps || strstr(operands, "FILE") != NULL || strstr(operands, "PATH") != NULL) {
        puts(ANY_FILE);
    } else if (*typed == '\0') {
        offer_flags(typed, subcommand);
    }
}

static const struct subcommand *find_subcommand(const struct subcommand *const subcommands[],
                                                const char *name)
{
    const struct subcommand *const *found = subcommands;
    while (*found != NULL && !text_same((*found)->name, name)) {
        found++;
    }
    return *found;
}

void complete_print(const struct subcommand *const subcommands[], char *const words[],
                    int32_t count)
{
    const char *typed = count > 0 ? words[count - 1] : "";
    if (count == 1 && *typed == '-') {
        offer(typed, "--help", "List the commands");
        offer(typed, "--version", "Show the version");
        return;
    }
    if (count <= 1 || (count == 2 && strcmp(words[0], "help") == 0)) {
        offer_commands(typed, subcommands);
        return;
    }
    const struct subcommand *subcommand = find_subcommand(subcommands, words[0]);
    if (subcommand == NULL) {
        return;
    }
    const char *before = words[count - 2];
    const struct flag *flag =
        text_has_prefix(before, "--") ? subcommand_flag(subcommand, before + 2) : NULL;
    if (flag != NULL && flag->kind != FLAG_SWITCH && !flag->may_lack_value) {
        offer_values(typed, flag);
    } else if (*typed == '-') {
        offer_flags(typed, subcommand);
    } else {
        offer_operands(typed, subcommand);
    }
}
