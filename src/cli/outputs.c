/* The files that commands write: what they may not replace, and how they are written. */
#include "cli/cli.h"

#include "platform/file.h"
#include "platform/save.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Where a file is or would be, with no links on the way. The caller frees it. */
static char *place_of(const char *path)
{
    int length = file_folder_length(path);
    char *folder = file_path("%.*s.", length, path);
    char real[PATH_MAX];
    char *place =
        folder && file_real(folder, real) ? file_path("%s/%s", real, path + length) : NULL;
    free(folder);
    return place;
}

static bool same_file(const char *output, const char *word)
{
    FileStatus one = file_status(output);
    FileStatus two = file_status(word);
    if (one.kind != FILE_NONE)
        return one.kind == FILE_PLAIN && one.device == two.device && one.number == two.number;
    char *first = place_of(output);
    char *second = place_of(word);
    bool same = first && second && strcmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}

static bool is_output(const Command *command, const char *flag)
{
    for (const Output *output = command->outputs; output->flag; output++)
        if (strcmp(output->flag, flag) == 0)
            return true;
    return false;
}

/* Any word may name a file that is read, as it stands or after "@"; "-" is standard input. */
static bool reads(const char *const *words, const char *path)
{
    for (; *words && file_exists(path); words++)
        if (same_file(path, strcmp(*words, "-") == 0 ? "/dev/stdin" : *words + (**words == '@')))
            return true;
    return false;
}

static Status check_output(const Args *args, const Output *output, const char *path)
{
    Fault fault;
    bool read = reads(args->operands, path);
    for (const Flag *flag = args->command->flags; flag->name; flag++) {
        const char *other = args_value(args, flag->name);
        if (!is_output(args->command, flag->name))
            read |= reads(args_all(args, flag->name), path);
        else if (other && other != path && same_file(path, other))
            return cli_usage(args, "--%s and --%s name the same file", output->flag, flag->name);
    }
    if (read)
        return cli_usage(args, "--%s would write over %s, which is an input", output->flag, path);
    if (!overwrite_allowed(path, output->kind, &fault))
        return cli_usage(args, "--%s names the file to write, but %s", output->flag, fault.message);
    return STATUS_OK;
}

Status cli_check_outputs(const Args *args)
{
    for (const Output *output = args->command->outputs; output && output->flag; output++) {
        const char *path = args_value(args, output->flag);
        if (path && !*path)
            return cli_usage(args, "--%s: a file's name cannot be empty", output->flag);
        if (path && strcmp(path, "-") != 0 && check_output(args, output, path) != STATUS_OK)
            return STATUS_USAGE;
    }
    return STATUS_OK;
}

int cli_output_error(void)
{
    static int first; /* the stream keeps only that it failed */
    if (!first && ferror(stdout))
        first = errno ? errno : EIO;
    return first;
}

bool cli_flush(void)
{
    fflush(stdout);
    return !cli_output_error();
}

Status cli_write(const char *path, bool (*write)(const void *what, FILE *out), const void *what)
{
    if (strcmp(path, "-") == 0)
        return write(what, stdout) ? STATUS_OK : cli_out_of_memory();
    Fault fault;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    bool whole = out && write(what, out) && !ferror(out);
    whole = out && fclose(out) == 0 && whole;
    bool written = whole ? save_file(path, text, &fault) : fault_set(&fault, "out of memory");
    free(text);
    return written ? STATUS_OK : cli_fail(&fault);
}
