/* The command line: flags in any order among the operands, as "--name value" or "--name=value". */
#include "cli/cli.h"

#include "core/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int count_flags(const Command *command)
{
    int count = 0;
    while (command->flags && command->flags[count].name)
        count++;
    return count;
}

static int find_flag(const Command *command, const char *name, size_t length)
{
    for (int i = 0; i < count_flags(command); i++)
        if (strlen(command->flags[i].name) == length &&
            strncmp(command->flags[i].name, name, length) == 0)
            return i;
    return -1;
}

static void print_help(const Command *command)
{
    int flags = count_flags(command);
    printf("Usage: mino %s%s%s%s\n\n%s\n", command->name, *command->operands ? " " : "",
           command->operands, flags ? " [FLAGS]" : "", command->summary);
    if (flags)
        puts("\nFlags:");
    for (const Flag *flag = command->flags; flag < command->flags + flags; flag++) {
        int used = printf("  --%s %s", flag->name, flag->value ? flag->value : "");
        printf("%*s%s\n", used < 22 ? 22 - used : 1, "", flag->help);
    }
    if (command->details)
        printf("\n%s%s", command->details,
               command->details[strlen(command->details) - 1] == '\n' ? "" : "\n");
}

Status cli_usage(const Args *args, const char *format, ...)
{
    Fault fault;
    va_list values;
    va_start(values, format);
    vsnprintf(fault.message, sizeof fault.message, format, values);
    va_end(values);
    fault_set(&fault, "%s", fault.message);
    const char *name = args->command->name;
    fprintf(stderr, "mino %s: %s\nTry `mino %s --help`.\n", name, fault.message, name);
    return STATUS_USAGE;
}

static void append(const char **list, const char *value)
{
    while (*list)
        list++;
    *list = value;
}

/* Takes the flag at argv[*at], and its value. */
static Status read_flag(Args *args, int argc, char **argv, int *at)
{
    const char *word = argv[*at];
    size_t length = strcspn(word, "=");
    int index = word[1] == '-' ? find_flag(args->command, word + 2, length - 2) : -1;
    if (index < 0)
        return cli_usage(args, "there is no flag %.*s", (int)length, word);
    const Flag *flag = &args->command->flags[index];
    if (!flag->value && word[length])
        return cli_usage(args, "--%s takes no value", flag->name);
    if (flag->value && !word[length] && *at + 1 == argc)
        return cli_usage(args, "--%s needs a value: --%s %s", flag->name, flag->name, flag->value);

    const char *value = !flag->value ? "" : word[length] ? word + length + 1 : argv[++*at];
    if (strcmp(flag->name, "set") == 0 && (*value == '=' || !strchr(value, '=')))
        return cli_usage(args, "--set takes KEY=VALUE, such as lock.delay=500ms, not \"%s\"",
                         value);
    append(args->values[index], value);
    return STATUS_OK;
}

/* This is no error, so that an alias or a script can be overridden by adding a flag. */
static void note_overridden(const Args *args)
{
    for (int i = 0; i < count_flags(args->command); i++) {
        const Flag *flag = &args->command->flags[i];
        if (!args_overridden(args, flag->name) || strstr(flag->help, "may be repeated"))
            continue;
        char last[256];
        text_copy(last, sizeof last, args_value(args, flag->name));
        fprintf(stderr, "Note: --%s was given more than once, and only the last counts: %s\n",
                flag->name, last);
    }
}

static Status parse_and_run(Args *args, int argc, char **argv)
{
    const Command *command = args->command;
    bool flags_end = false;
    for (int at = 0; at < argc; at++) {
        const char *word = argv[at];
        if (flags_end || word[0] != '-' || !word[1]) {
            args->operands[args->count++] = word;
        } else if (strcmp(word, "--") == 0) {
            flags_end = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            print_help(command);
            return STATUS_OK;
        } else if (read_flag(args, argc, argv, &at) != STATUS_OK) {
            return STATUS_USAGE;
        }
    }
    if (args->count < command->min_operands)
        return cli_usage(args, "expected %s", command->operands);
    if (command->max_operands >= 0 && args->count > command->max_operands)
        return cli_usage(args, "did not expect \"%s\"", args->operands[command->max_operands]);
    note_overridden(args);
    return cli_check_outputs(args) == STATUS_OK ? command->run(args) : STATUS_USAGE;
}

Status args_run(const Command *command, int argc, char **argv)
{
    /* One list for the operands and one for each flag, each with room for every word. */
    size_t flags = (size_t)count_flags(command);
    size_t room = (size_t)argc + 1;
    Args args = {.command = command};
    args.operands = calloc((flags + 1) * room, sizeof *args.operands);
    args.values = calloc(flags + 1, sizeof *args.values);
    Status status = STATUS_FAULT;
    if (args.operands && args.values) {
        for (size_t i = 0; i < flags; i++)
            args.values[i] = args.operands + (i + 1) * room;
        status = parse_and_run(&args, argc, argv);
    } else {
        cli_out_of_memory();
    }
    free((void *)args.operands);
    free((void *)args.values);
    return status;
}

const char *const *args_all(const Args *args, const char *flag)
{
    static const char *const none[] = {NULL};
    int index = find_flag(args->command, flag, strlen(flag));
    return index < 0 ? none : args->values[index];
}

const char *args_value(const Args *args, const char *flag)
{
    const char *last = NULL;
    for (const char *const *value = args_all(args, flag); *value; value++)
        last = *value;
    return last;
}

bool args_overridden(const Args *args, const char *flag)
{
    const char *const *values = args_all(args, flag);
    while (values[0] && values[1] && strcmp(values[0], values[1]) == 0)
        values++;
    return values[0] && values[1];
}

bool args_integer(const Args *args, const char *flag, int64_t min, int64_t max, int64_t *number)
{
    const char *text = args_value(args, flag);
    if (!text)
        return true;
    char *end = NULL;
    errno = 0;
    long long value = strtoll(text, &end, 10);
    if (errno || end == text || *end || value < min || value > max) {
        cli_usage(args, "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"",
                  flag, min, max, text);
        return false;
    }
    *number = value;
    return true;
}
