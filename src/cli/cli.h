/* What the commands share: the command line, and turning it into rules and a starting position. */
#ifndef MINO_CLI_CLI_H
#define MINO_CLI_CLI_H

#include "format/overwrite.h"
#include "script/script.h"

#include <jansson.h>

typedef enum { STATUS_OK, STATUS_FAULT, STATUS_USAGE, STATUS_DIFFERENT } Status;

typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* what help calls its value; NULL for a switch */
    const char *help;  /* says "may be repeated" if more than the last value counts */
} Flag;

/* clang-format off */
#define FLAG_SEED {"seed", "N", "seed the dealer and the scripts"}
#define FLAG_QUEUE {"queue", "Q", "the first pieces: letters (TIOZ), or names with commas"}
#define FLAG_BOARD {"board", "FILE", "the starting board: a text file, or a fumen string or link"}
#define FLAG_SET {"set", "KEY=VALUE", "change one rule; may be repeated"}
#define FLAG_JSON {"json", NULL, "print JSON"}
/* clang-format on */

/* A flag that names a file to write. The command does not run if that would destroy something. */
typedef struct {
    const char *flag;
    Writes kind;
} Output;

typedef struct Args Args;

typedef struct {
    const char *name;
    const char *operands; /* as help shows them: "[RULES]" */
    const char *summary;  /* one line */
    const char *details;  /* more for `mino NAME --help`, such as examples; may be NULL */
    int min_operands;
    int max_operands;      /* -1 for any number */
    const Flag *flags;     /* ends with {0} */
    const Output *outputs; /* ends with {0}; may be NULL */
    Status (*run)(const Args *args);
} Command;

struct Args {
    const Command *command;
    int count;
    const char **operands; /* ends with NULL */
    const char ***values;  /* for each flag, the values given, ending with NULL */
};

/* Parses the words after the command's name and runs it. */
Status args_run(const Command *command, int argc, char **argv);

/* All the values given for a flag, ending with NULL. Empty if the command has no such flag. */
const char *const *args_all(const Args *args, const char *flag);

/* The last value given, or NULL. A switch that was given has the value "". */
const char *args_value(const Args *args, const char *flag);

/* Whether a flag was given values that differ. */
bool args_overridden(const Args *args, const char *flag);

/* Leaves `number` alone if the flag is absent. A bad value is reported as by cli_usage. */
bool args_integer(const Args *args, const char *flag, int64_t min, int64_t max, int64_t *number);

/* Report on standard error, and return STATUS_USAGE or STATUS_FAULT. */
Status cli_usage(const Args *args, const char *format, ...) PRINTF_LIKE(2, 3);
Status cli_fail(const Fault *fault);
Status cli_out_of_memory(void);

/* Prints a list of sentences on standard error, from this place in it on. */
void cli_notes(const json_t *notes, size_t first);

/* Loads a stack (NULL for the default) with --set applied, or reports why not. */
Status cli_load(const Args *args, const char *stack, Ruleset **ruleset);

/* Sends the scripts' `print` to standard error. */
Watcher cli_watcher(void);

/* Reads --seed, --queue and --board into a setup with that watcher, or reports why not. The seed
 * is 0 unless given. Free it either way. */
Status cli_setup(const Args *args, const Rules *rules, Setup *setup);
void cli_setup_free(Setup *setup);

/* Loads the rules that the first operand names, reads the setup, and does the work on them. */
typedef Status Work(const Args *args, const Ruleset *ruleset, Setup setup, const void *request);
Status cli_work(const Args *args, Work *work, const void *request);

/* Reports an output that would replace an input, another output or a file of another kind. */
Status cli_check_outputs(const Args *args);

/* Writes a file whole or not at all, or reports why not. "-" is standard output. `write` returns
 * false if memory runs out. */
Status cli_write(const char *path, bool (*write)(const void *what, FILE *out), const void *what);

/* Why standard output has failed, as an errno; or 0. Long work asks just after it prints, and stops
 * if nobody is listening; main reports it. */
int cli_output_error(void);

/* Sends what has been printed. False if any of it, now or earlier, was lost. */
bool cli_flush(void);

static inline const char *cli_plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

/* A user's text, cleaned, as a new JSON string; null for NULL. */
json_t *cli_text_json(const char *text, bool one_line);

/* Prints one line of JSON and drops the reference. */
void cli_print_json(json_t *json);

#endif
