#include "cli/seats.h"

#include "lab/sim/knob.h"
#include "match/match.h"

Status seats_count(const Args *args, int *count)
{
    *count = 1;
    for (const char *const *who = args_all(args, "vs"); *who; who++, ++*count)
        if (!**who)
            return cli_usage(args, "--vs needs to know who plays, as in --vs lookahead");
    if (*count > SEATS_MAX)
        return cli_usage(args, "a match has %d seats at most, so --vs can be given %d times",
                         SEATS_MAX, SEATS_MAX - 1);
    if (*count == 1 && args_value(args, "vs-rules"))
        return cli_usage(args, "--vs-rules is for the added seats: add one with --vs");
    return STATUS_OK;
}

Status seats_load_rules(const Args *args, Ruleset **ruleset)
{
    Fault fault;
    const char *stack = args_value(args, "vs-rules");
    *ruleset = stack ? ruleset_load(&(Recipe){.stack = stack}, &fault) : NULL;
    return !stack || *ruleset ? STATUS_OK : cli_fail(&fault);
}

Status seats_lag(const Args *args, double rate, int *ticks)
{
    Fault fault;
    if (!lag_read(args_value(args, "lag"), rate, ticks, &fault))
        return cli_usage(args, "--%s", fault.message);
    return STATUS_OK;
}

static void read_knobs(const Args *args, Knobs texts)
{
    for (Knob knob = 0; knob < KNOB_COUNT; knob++)
        texts[knob] = knob == KNOB_BOT ? NULL : args_value(args, knob_names[knob]);
}

Status seats_flags(const Args *args, double rate, BotOptions *bot)
{
    Fault fault;
    Knobs texts;
    read_knobs(args, texts);
    if (!knobs_set(bot, texts, rate, &fault))
        return cli_usage(args, "--%s", fault.message);
    if (args_value(args, "hands") && args_value(args, "pace"))
        return cli_usage(args, "--pace is for bots without hands, so it does not go with --hands");
    return STATUS_OK;
}

Status seats_bot(const Args *args, double rate, BotOptions *bot)
{
    Fault fault;
    Knobs texts;
    read_knobs(args, texts);
    Status status = seats_flags(args, rate, bot);
    if (status == STATUS_OK && !knobs_complete(bot, texts, args_value(args, "vs"), &fault))
        return cli_fail(&fault);
    return status;
}

void seats_note_bot(Takers *takers, const BotOptions *bot)
{
    takers->any = true;
    takers->hands |= !bot_untimed(bot);
    takers->think |= bot->think > 0;
}

Status seats_check_takers(const Args *args, Takers takers)
{
    Knobs texts;
    read_knobs(args, texts);
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        if (texts[knob] && !takers.any)
            return cli_usage(args, "--%s is for a bot, and no seat has one", knob_names[knob]);
        if (texts[knob] && !takers.hands && (knob == KNOB_REACTION || knob == KNOB_JITTER))
            return cli_usage(args, "--%s needs --hands", knob_names[knob]);
    }
    if (texts[KNOB_THINK] && !takers.think)
        fputs("Note: --think cannot matter, as no bot here looks ahead; try lookahead.\n", stderr);
    return STATUS_OK;
}
