#include "cli/arguments.h"

#include <assert.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"
#include "external/entrant.h"
#include "sys/notice.h"

enum {
    MAX_FLAGS = 64,
    FLAG_NAME_BYTES = 64,
    /* What getopt_long() returns. */
    FOUND_FLAG = 0,
    FOUND_OPERAND = 1,
};

const struct flag *subcommand_flag(const struct subcommand *subcommand, const char *name)
{
    for (int32_t g = 0; g < SUBCOMMAND_MAX_GROUPS && subcommand->groups[g] != NULL; g++) {
        const struct flag_group *group = subcommand->groups[g];
        for (int32_t i = 0; i < group->count; i++) {
            if (strcmp(group->flags[i].name, name) == 0) {
                return &group->flags[i];
            }
        }
    }
    return NULL;
}

const struct flag *subcommand_flag_at(const struct subcommand *subcommand, int32_t index)
{
    for (int32_t g = 0; g < SUBCOMMAND_MAX_GROUPS && subcommand->groups[g] != NULL; g++) {
        const struct flag_group *group = subcommand->groups[g];
        for (int32_t i = 0; i < group->count; i++) {
            const struct flag *flag = &group->flags[i];
            if (subcommand_flag(subcommand, flag->name) == flag && index-- == 0) {
                return flag;
            }
        }
    }
    return NULL;
}

static bool parse_decimal(struct argument *argument)
{
    const char *text = argument->text;
    char *end;
    argument->decimal = strtod(text, &end);
    return text[strspn(text, "0123456789.-")] == '\0' && end != text && *end == '\0' &&
           argument->decimal >= argument->flag->low && argument->decimal <= argument->flag->high;
}

static bool parse_choice(struct argument *argument, struct error *error)
{
    const struct flag *flag = argument->flag;
    argument->integer = text_find(argument->text, flag->choices, flag->choice_count);
    if (argument->integer >= 0) {
        argument->text = flag->choices[argument->integer];
        return true;
    }
    struct suggestion suggestion = {.typed = argument->text};
    suggest_offer_all(&suggestion, flag->choices, flag->choice_count);
    return error_set(error, "--%s: unknown value \"%s\"%s", flag->name, argument->text,
                     suggest_hint(&suggestion));
}

static bool parse_value(struct argument *argument, struct error *error)
{
    const struct flag *flag = argument->flag;
    const char *text = argument->text;
    switch (flag->kind) {
    case FLAG_INTEGER:
        return (text_to_i32(text, &argument->integer) && argument->integer >= flag->low &&
                argument->integer <= flag->high) ||
               error_set(error,
                         "--%s: found \"%s\"; expected a whole number from %" PRId32 " to %" PRId32,
                         flag->name, text, flag->low, flag->high);
    case FLAG_DECIMAL:
        return parse_decimal(argument) ||
               error_set(error,
                         "--%s: found \"%s\"; expected a number from %" PRId32 " to %" PRId32,
                         flag->name, text, flag->low, flag->high);
    case FLAG_U64:
        return text_to_u64(text, &argument->u64) ||
               error_set(error, "--%s: found \"%s\"; expected a whole number from 0 to %" PRIu64,
                         flag->name, text, UINT64_MAX);
    case FLAG_CHOICE:
        return parse_choice(argument, error);
    case FLAG_FILE:
    case FLAG_FOLDER:
    case FLAG_CONTENT:
        if (text[0] == '\0') {
            return error_set(error, "--%s: the name is empty", flag->name);
        }
        return flag->kind != FLAG_CONTENT || content_choice_add(&argument->content, text, error);
    case FLAG_SWITCH:
    case FLAG_TEXT:
        break;
    }
    return true;
}

static bool refuse_unknown(const struct subcommand *subcommand, const char *word, const char *name,
                           struct error *error)
{
    struct suggestion suggestion = {.typed = name};
    const struct flag *flag;
    for (int32_t i = 0; (flag = subcommand_flag_at(subcommand, i)) != NULL; i++) {
        suggest_offer(&suggestion, flag->name);
    }
    suggest_offer(&suggestion, "help");
    if (suggestion.nearest == NULL) {
        return error_set(error, "unknown option \"%s\"", word);
    }
    return error_set(error, "unknown option \"%s\"; did you mean \"--%s\"?", word,
                     suggestion.nearest);
}

static struct argument *find_last(const struct arguments *arguments, const struct flag *flag)
{
    for (int32_t i = arguments->given_count - 1; i >= 0; i--) {
        if (arguments->given[i].flag == flag) {
            return &arguments->given[i];
        }
    }
    return NULL;
}

/* The warning leaves the values out, since one may be a password. */
static bool add_argument(struct arguments *arguments, const struct flag *flag, const char *text,
                         struct error *error)
{
    struct argument *earlier = find_last(arguments, flag);
    struct argument *argument = &arguments->given[arguments->given_count++];
    *argument = (struct argument){.flag = flag, .text = text};
    if (earlier != NULL) {
        argument->content = earlier->content;
        earlier->content = (struct content_choice){0};
    }
    if (!parse_value(argument, error)) {
        return false;
    }
    if (earlier != NULL && !flag->repeats && strcmp(earlier->text, argument->text) != 0) {
        notice_post("warning: --%s is given again, and its earlier value is ignored", flag->name);
    }
    return true;
}

/*
 * The flag is looked up by the word as typed, because getopt_long() takes abbreviations, and a
 * script that used one would break on the day that a second flag began the same way.
 */
static bool take_flag(struct arguments *arguments, const char *word, const char *following,
                      int found, struct error *error)
{
    const char *start = word + strspn(word, "-");
    char name[FLAG_NAME_BYTES];
    text_format(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    const struct flag *flag = subcommand_flag(arguments->subcommand, name);
    if (flag == NULL || start != word + 2) {
        return refuse_unknown(arguments->subcommand, word, name, error);
    }
    if (found != FOUND_FLAG) {
        return error_set(error, "--%s %s", name,
                         flag->kind == FLAG_SWITCH ? "takes no value" : "needs a value");
    }
    if (optarg != NULL && strchr(word, '=') == NULL && text_has_prefix(optarg, "--")) {
        return error_set(error, "--%s needs a value, but \"%s\" follows it", name, optarg);
    }
    /* getopt_long() takes an optional value only after "=". */
    if (optarg == NULL && flag->may_lack_value && following != NULL && following[0] != '-') {
        optind++;
        return add_argument(arguments, flag, following, error);
    }
    return add_argument(arguments, flag, optarg != NULL ? optarg : "", error);
}

static bool names_program(const struct arguments *arguments)
{
    for (int32_t i = 0; i < arguments->given_count; i++) {
        const char *text = arguments->given[i].text;
        if (text != NULL && strstr(text, ENTRANT_PROGRAM_PREFIX) != NULL) {
            return true;
        }
    }
    return false;
}

static bool check_operands(const struct arguments *arguments, struct error *error)
{
    const struct subcommand *subcommand = arguments->subcommand;
    if (arguments->operand_count < subcommand->min_operands) {
        return error_set(error, "missing %s", subcommand->operands);
    }
    if (arguments->operand_count > subcommand->max_operands) {
        return error_set(error, "unexpected argument \"%s\"%s",
                         arguments->operands[subcommand->max_operands],
                         names_program(arguments) ? "; put a bot's whole command in quotes" : "");
    }
    return true;
}

static bool is_given(int32_t word_count, char *const words[], const char *word)
{
    for (int32_t i = 1; i < word_count && strcmp(words[i], "--") != 0; i++) {
        if (strcmp(words[i], word) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_prose(const struct arguments *arguments, const char *word)
{
    return arguments->subcommand->takes_prose && arguments->operand_count > 0 &&
           !text_has_prefix(word, "--");
}

bool arguments_parse(struct arguments *arguments, const struct subcommand *subcommand,
                     int32_t word_count, char *const words[], struct error *error)
{
    *arguments = (struct arguments){.subcommand = subcommand};
    MEMORY_NEW(arguments->given, word_count);
    MEMORY_NEW(arguments->operands, word_count);
    arguments->wants_help =
        is_given(word_count, words, "--help") || is_given(word_count, words, "-h");
    arguments->wants_version = is_given(word_count, words, "--version");
    if (arguments->wants_help || arguments->wants_version) {
        return true;
    }
    struct option options[MAX_FLAGS + 1] = {{0}};
    const struct flag *flag;
    for (int32_t i = 0; (flag = subcommand_flag_at(subcommand, i)) != NULL; i++) {
        assert(i < MAX_FLAGS);
        options[i].name = flag->name;
        options[i].has_arg = flag->kind == FLAG_SWITCH ? no_argument
                             : flag->may_lack_value    ? optional_argument
                                                       : required_argument;
    }
    optind = 0; /* resets getopt_long() */
    for (int32_t next = 1;; next = optind) {
        if (next < word_count && is_prose(arguments, words[next])) {
            arguments->operands[arguments->operand_count++] = words[optind++];
            continue;
        }
        /* "-" keeps the words in order, and ":" keeps getopt_long() quiet. */
        int found = getopt_long(word_count, words, "-:", options, NULL);
        if (found == -1 && next < word_count && strcmp(words[next], "-") == 0) {
            arguments->operands[arguments->operand_count++] = words[optind++]; /* musl stops here */
        } else if (found == -1) {
            break;
        } else if (found == FOUND_OPERAND) {
            arguments->operands[arguments->operand_count++] = optarg;
        } else if (!take_flag(arguments, words[next], optind < word_count ? words[optind] : NULL,
                              found, error)) {
            return false;
        }
    }
    for (int32_t i = optind; i < word_count; i++) {
        arguments->operands[arguments->operand_count++] = words[i];
    }
    return check_operands(arguments, error);
}

void arguments_free(struct arguments *arguments)
{
    for (int32_t i = 0; i < arguments->given_count; i++) {
        content_choice_free(&arguments->given[i].content);
    }
    free(arguments->given);
    free(arguments->operands);
    *arguments = (struct arguments){0};
}

static const struct flag *declared(const struct arguments *arguments, const char *name)
{
    const struct flag *flag = subcommand_flag(arguments->subcommand, name);
    assert(flag != NULL);
    return flag;
}

static const struct argument *last_given(const struct arguments *arguments, const char *name)
{
    return find_last(arguments, declared(arguments, name));
}

static const struct argument *last_of_kind(const struct arguments *arguments, const char *name,
                                           enum flag_kind kind)
{
    const struct flag *flag = declared(arguments, name);
    assert(flag->kind == kind);
    return last_given(arguments, name);
}

bool arguments_has(const struct arguments *arguments, const char *name)
{
    return last_given(arguments, name) != NULL;
}

const char *arguments_text(const struct arguments *arguments, const char *name,
                           const char *fallback)
{
    const struct argument *argument = last_given(arguments, name);
    return argument != NULL ? argument->text : fallback;
}

int32_t arguments_integer(const struct arguments *arguments, const char *name, int32_t fallback)
{
    const struct argument *argument = last_of_kind(arguments, name, FLAG_INTEGER);
    return argument != NULL ? argument->integer : fallback;
}

int32_t arguments_choice(const struct arguments *arguments, const char *name, int32_t fallback)
{
    const struct argument *argument = last_of_kind(arguments, name, FLAG_CHOICE);
    return argument != NULL ? argument->integer : fallback;
}

uint64_t arguments_u64(const struct arguments *arguments, const char *name, uint64_t fallback)
{
    const struct argument *argument = last_of_kind(arguments, name, FLAG_U64);
    return argument != NULL ? argument->u64 : fallback;
}

double arguments_decimal(const struct arguments *arguments, const char *name, double fallback)
{
    const struct argument *argument = last_of_kind(arguments, name, FLAG_DECIMAL);
    return argument != NULL ? argument->decimal : fallback;
}

const struct content_choice *arguments_content(const struct arguments *arguments, const char *name)
{
    const struct argument *argument = last_of_kind(arguments, name, FLAG_CONTENT);
    return argument != NULL ? &argument->content : NULL;
}

const char *arguments_text_at(const struct arguments *arguments, const char *name, int32_t index)
{
    const struct flag *flag = declared(arguments, name);
    assert(flag->repeats);
    for (int32_t i = 0; i < arguments->given_count; i++) {
        if (arguments->given[i].flag == flag && index-- == 0) {
            return arguments->given[i].text;
        }
    }
    return NULL;
}

bool arguments_exclude(const struct arguments *arguments, const char *name, const char *other,
                       struct error *error)
{
    return !arguments_has(arguments, name) || !arguments_has(arguments, other) ||
           error_set(error, "--%s cannot be used with --%s", name, other);
}
