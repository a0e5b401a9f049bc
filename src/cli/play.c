/* mino play: opens the window. */
#include "cli/link.h"
#include "cli/seats.h"

#ifdef MINO_HEADLESS

static Status play(const Args *args)
{
    (void)args;
    Fault fault;
    fault_set(&fault, "this build has no window, because it was made with HEADLESS=1.\n"
                      "`mino run` plays without one; `mino --help` lists the other commands.");
    return cli_fail(&fault);
}

static Status home(const Args *args)
{
    return play(args);
}

#else

#include "ui/home/home.h"
#include "ui/play/links.h"
#include "ui/play/play.h"

#include <string.h>

/* With neither a launch nor a link, on the home screen. */
static Status open_window(const Launch *launch, const Share *share)
{
    Fault fault;
    App *app = app_open(&fault);
    bool opened = app && (launch  ? play_open(app, launch, &fault)
                          : share ? link_show(app, share, &fault)
                                  : home_open(app, NULL, &fault));
    if (opened)
        app_run(app);
    app_close(app);
    return opened ? STATUS_OK : cli_fail(&fault);
}

static Status take_seats(const Args *args, Launch *launch)
{
    static const char *const bot_flags[] = {"hands", "think"};
    int count = 0, people = 0;
    Status status = seats_count(args, &count);
    for (int seat = 0; seat < count && !status; seat++) {
        const char *who = seat == 0 ? args_value(args, "bot") : args_all(args, "vs")[seat - 1];
        bool person = !who || (seat > 0 && strcmp(who, "human") == 0);
        people += person;
        launch->bots[seat] = (BotOptions){person ? NULL : who, .watcher = launch->setup.watcher};
        status = person ? STATUS_OK : seats_bot(args, USUAL_RATE, &launch->bots[seat]);
    }
    if (status != STATUS_OK)
        return status;
    if (people > PLAYERS_MAX)
        return cli_usage(args,
                         "%d people at most can play in one window, and the first seat is "
                         "a person's unless --bot is given",
                         PLAYERS_MAX);
    for (size_t i = 0; people == count && i < sizeof bot_flags / sizeof *bot_flags; i++)
        if (args_value(args, bot_flags[i]))
            return cli_usage(args, "--%s is for a bot: add --bot NAME or --vs NAME", bot_flags[i]);
    launch->rivals = count - 1;
    launch->waits = people > 1 || (args->count == 0 && people > 0); /* two are shown their keys */
    return STATUS_OK;
}

static Status set_up_match(const Args *args, const Rules *rules, Launch *launch)
{
    int64_t first_to = 1;
    if (!args_integer(args, "first-to", 1, FIRST_TO_MAX, &first_to))
        return STATUS_USAGE;
    if (args_value(args, "first-to") && launch->rivals == 0)
        return cli_usage(args, "--first-to is for a match: add a seat with --vs");
    launch->series.first_to = (int)first_to;
    Ruleset *other = NULL;
    Status status = seats_load_rules(args, &other);
    ruleset_free(other);
    return status ? status : seats_lag(args, rules->rate, &launch->lag);
}

static Status play_link(const Args *args)
{
    Share *share = NULL;
    Status status = link_unpack(args, (const char *[]){NULL}, &share);
    status = status ? status : open_window(NULL, share);
    share_free(share);
    return status;
}

static Status play(const Args *args)
{
    if (link_given(args->operands[0]))
        return play_link(args);
    Launch launch = {
        .recipe = {.stack = args->operands[0], .sets = args_all(args, "set")},
        .rival_recipe.stack = args_value(args, "vs-rules"),
        .seeded = args_value(args, "seed"),
    };

    /* What is wrong with the command line is said before any window opens. */
    Ruleset *ruleset = NULL;
    Status status = cli_load(args, launch.recipe.stack, &ruleset);
    status = status ? status : cli_setup(args, ruleset_rules(ruleset), &launch.setup);
    status = status ? status : take_seats(args, &launch);
    status = status ? status : set_up_match(args, ruleset_rules(ruleset), &launch);
    ruleset_free(ruleset);
    if (status == STATUS_OK)
        status = open_window(&launch, NULL);
    cli_setup_free(&launch.setup);
    return status;
}

static Status home(const Args *args)
{
    (void)args;
    return open_window(NULL, NULL);
}

#endif

/* What `mino` does with no arguments at all. */
const Command home_command = {.name = "play", .flags = (const Flag[]){{0}}, .run = home};

const Command play_command = {
    .name = "play",
    .operands = "[RULES | LINK]",
    .summary = "Play in a window",
    .details = "With no RULES, the default game waits for a key. Esc opens the menu.\n"
               "The seed is random unless given. `mino` alone opens the home screen.\n"
               "\n"
               "  mino play guideline+sprint\n"
               "  mino play default --set board.width=6\n"
               "  mino play guideline+versus --vs level3 --first-to 3\n"
               "  mino play guideline+league --vs human\n",
    .max_operands = 1,
    .flags = (const Flag[]){FLAG_SEED,
                            FLAG_QUEUE,
                            FLAG_BOARD,
                            FLAG_SET,
                            {"bot", "NAME",
                             "watch a bot play: dellacherie, bcts, a bot file or tbp:COMMAND"},
                            {"vs", "WHO", "add a seat, for a bot or human; may be repeated"},
                            FLAG_VS_RULES,
                            {"first-to", "N", "the rounds that it takes to win a match (1)"},
                            FLAG_LAG,
                            {"hands", "N", "the bots' presses a second (their own, or else 8)"},
                            FLAG_THINK,
                            {0}},
    .run = play,
};
