/* mino play: opens the window. */
#include "cli/cli.h"

#ifdef MINO_HEADLESS

static Status play(const Args *args)
{
    (void)args;
    Fault fault;
    fault_set(&fault, "this build has no window, because it was made with HEADLESS=1.\n"
                      "`mino run` plays without one; `mino --help` lists the other commands.");
    return cli_fail(&fault);
}

#else

#include "ui/play/play.h"

static Status open_window(const Launch *launch)
{
    Fault fault;
    App *app = app_open(&fault);
    bool opened = app && play_open(app, launch, &fault);
    if (opened)
        app_run(app);
    app_close(app);
    return opened ? STATUS_OK : cli_fail(&fault);
}

static Status play(const Args *args)
{
    int64_t hands = WATCHED_HANDS;
    if (!args_integer(args, "hands", 1, 1000, &hands))
        return STATUS_USAGE;
    Launch launch = {
        .recipe = {.stack = args->operands[0], .sets = args_all(args, "set")},
        .seeded = args_value(args, "seed"),
        .bot = {.name = args_value(args, "bot"), .hands = (double)hands},
        .waits = args->count == 0 && !args_value(args, "bot"),
    };
    if (args_value(args, "hands") && !launch.bot.name)
        return cli_usage(args, "--hands is for a bot: add --bot NAME");

    /* What is wrong with the command line is said before any window opens. */
    Ruleset *ruleset = NULL;
    Status status = cli_load(args, launch.recipe.stack, &ruleset);
    if (status != STATUS_OK)
        return status;
    status = cli_setup(args, ruleset_rules(ruleset), &launch.setup);
    launch.bot.watcher = launch.setup.watcher;
    ruleset_free(ruleset);
    if (status == STATUS_OK)
        status = open_window(&launch);
    cli_setup_free(&launch.setup);
    return status;
}

#endif

const Command play_command = {
    .name = "play",
    .operands = "[RULES]",
    .summary = "Play in a window",
    .details = "With no RULES, the default game waits for a key. Esc opens the menu.\n"
               "The seed is random unless given.\n"
               "\n"
               "  mino play guideline+sprint\n"
               "  mino play default --set board.width=6\n",
    .max_operands = 1,
    .flags = (const Flag[]){FLAG_SEED,
                            FLAG_QUEUE,
                            FLAG_BOARD,
                            FLAG_SET,
                            {"bot", "NAME",
                             "watch a bot play: dellacherie, bcts, a bot file or tbp:COMMAND"},
                            {"hands", "N", "the bot's presses a second (8)"},
                            {0}},
    .run = play,
};
