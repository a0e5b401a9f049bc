/* mino replay: watch a replay, or check it. */
#include "match/replay.h"
#include "cli/link.h"

#ifndef MINO_HEADLESS
#include "ui/viewer/viewer.h"
#endif

/* A replay that differs stops there, and the state printed is the one that it came to. */
static Status verify(Match *match, const char *path, bool json)
{
    Fault fault;
    bool fine = replay_verify(match, &fault);
    if (match_game(match, 0)->phase != PHASE_FAULT)
        match_print(match, json, stdout);
    match_free(match);
    if (fine)
        return STATUS_OK;
    fflush(stdout);
    fault_at(&fault, path, 0, "%s", fault.message);
    return cli_fail(&fault);
}

static Status watch(const char *path)
{
    Fault fault;
#ifdef MINO_HEADLESS
    (void)path;
    fault_set(&fault, "this build has no window; --verify checks a replay without one");
    return cli_fail(&fault);
#else
    App *app = app_open(&fault);
    bool opened = app && viewer_open(app, path, &fault);
    if (opened)
        app_run(app);
    else if (!app)
        fault_set(&fault, "%s\n--verify checks a replay without a window", fault.message);
    app_close(app);
    return opened ? STATUS_OK : cli_fail(&fault);
#endif
}

/* What is wrong with the file is said before any window opens. */
static Status replay_file(const Args *args, const char *path)
{
    bool json = args_value(args, "json");
    Fault fault;
    Match *match = replay_read(path, &fault);
    if (!match)
        return cli_fail(&fault);
    if (json || args_value(args, "verify"))
        return verify(match, path, json);
    match_free(match);
    return watch(path);
}

static Status replay(const Args *args)
{
    if (!link_given(args->operands[0]))
        return replay_file(args, args->operands[0]);
    Fault fault;
    Share *share = NULL;
    Status status = link_unpack(args, (const char *[]){"verify", "json", NULL}, &share);
    if (share && share->replay_path) {
        status = replay_file(args, share->replay_path);
    } else if (share) {
        fault_set(&fault, "this link holds no replay; `mino play` opens it");
        status = cli_fail(&fault);
    }
    share_free(share);
    return status;
}

const Command replay_command = {
    .name = "replay",
    .operands = "FILE | LINK",
    .summary = "Watch a replay, or check it",
    .details = "The window saves a replay of every game, and `mino run --record FILE` writes one.\n"
               "A replay holds its own scripts, so it plays on any machine.",
    .min_operands = 1,
    .max_operands = 1,
    .flags =
        (const Flag[]){
            {"verify", NULL,
             "with no window: print the last state, or the first tick that differs"},
            {"json", NULL, "verify, and print the state as JSON"},
            {0},
        },
    .run = replay,
};
