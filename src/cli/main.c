#include "cli/link.h"

#include "platform/file.h"
#include "platform/processor.h"
#include "platform/terminal.h"

#include <stdio.h>
#include <string.h>

extern const Command home_command, play_command, run_command, list_command, show_command,
    check_command, new_command, test_command, replay_command, perft_command, sim_command,
    diff_command, fumen_command, moves_command, solve_command, deal_command, tune_command,
    link_command;

static const Command *const commands[] = {
    &play_command,  &run_command,    &list_command,  &show_command, &check_command, &new_command,
    &test_command,  &replay_command, &perft_command, &sim_command,  &diff_command,  &fumen_command,
    &moves_command, &solve_command,  &tune_command,  &deal_command, &link_command,
};

enum { COMMAND_COUNT = sizeof commands / sizeof commands[0] };

static const Command *find_command(const char *name)
{
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    return NULL;
}

static Status print_help(void)
{
    puts("Usage: mino [COMMAND] [FLAGS]\n\n"
         "A falling-block engine whose rules are Lua scripts. With no command, it opens its "
         "window.\n\n"
         "Commands:");
    for (int i = 0; i < COMMAND_COUNT; i++)
        printf("  %-8s%s\n", commands[i]->name, commands[i]->summary);
    puts("\nRULES is a name or a path, or several joined by +, as in tgm+big.\n"
         "`mino COMMAND --help` lists a command's flags; `mino --version` gives the version.");
    return STATUS_OK;
}

static Status dispatch(int argc, char **argv)
{
    Fault fault;
    if (!processor_check(&fault)) {
        cli_fail(&fault);
        return STATUS_USAGE;
    }

    const char *word = argc > 1 ? argv[1] : "";
    if (strcmp(word, "--version") == 0) {
        puts("mino " MINO_VERSION);
        return STATUS_OK;
    }
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        const Command *about = argc > 2 ? find_command(argv[2]) : NULL;
        return about ? args_run(about, 1, (char *[]){"--help"}) : print_help();
    }
    if (argc <= 1 || *word == '-' || link_given(word))
        return args_run(argc <= 1 ? &home_command : &play_command, argc - 1, argv + 1);
    const Command *command = find_command(word);
    if (command)
        return args_run(command, argc - 2, argv + 2);

    fault_set(&fault,
              "there is no command \"%s\". To play those rules: mino play %s\n"
              "Try `mino --help`.",
              word, word);
    cli_fail(&fault);
    return STATUS_USAGE;
}

int main(int argc, char **argv)
{
    file_remember_streams();
    terminal_survive_size_limit();
    Status status = dispatch(argc, argv);
    if (cli_flush())
        return (int)status;
    fprintf(stderr, "mino: cannot write the output: %s\n", strerror(cli_output_error()));
    return STATUS_FAULT;
}
