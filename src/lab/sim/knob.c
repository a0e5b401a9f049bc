#include "lab/sim/knob.h"

#include "lab/sim/results.h"
#include "match/match.h"
#include "script/tool.h"

#include <stdlib.h>
#include <string.h>

const char *const knob_names[KNOB_COUNT] = {"bot", "think", "hands", "reaction", "jitter", "pace"};

Knob knob_find(const char *name)
{
    Knob knob = 0;
    while (knob < KNOB_COUNT && strcmp(name, knob_names[knob]) != 0)
        knob++;
    return knob;
}

static double ask_ticks(const char *text, double rate, bool exact)
{
    Fault fault;
    json_t *delay =
        json_pack("{so sf sb}", "text", text_json("%s", text), "rate", rate, "exact", exact);
    json_t *answer = tool_run(&(Tool){.module = "ticks", .argument = delay}, &fault);
    double ticks = json_is_number(answer) ? json_number_value(answer) : -1;
    json_decref(answer);
    json_decref(delay);
    return ticks;
}

bool lag_read(const char *text, double rate, int *ticks, Fault *fault)
{
    double lag = text ? ask_ticks(text, rate, false) : 0;
    if (lag < 0 || lag > LAG_MAX)
        return fault_set(fault, "lag takes a time such as 100ms, or up to %d ticks, not \"%s\"",
                         LAG_MAX, text);
    *ticks = (int)lag;
    return true;
}

static bool read_think(const char *text, int64_t *think, Fault *fault)
{
    char *end = NULL;
    *think = strtoll(text, &end, 10);
    return (!*end && *think >= 1 && *think <= THINK_MAX) ||
           fault_set(fault, "think takes a whole number from 1 to %d, not \"%s\"", THINK_MAX, text);
}

static bool read_rate(Knob knob, const char *text, double *rate, Fault *fault)
{
    char *end = NULL;
    *rate = strtod(text, &end);
    return (!*end && *rate >= 0.1 && *rate <= 1000) ||
           fault_set(fault, "%s takes %s a second, from 0.1 to 1000, not \"%s\"", knob_names[knob],
                     knob == KNOB_HANDS ? "presses" : "pieces", text);
}

/* A reaction is whole ticks, like any delay. A jitter of less than a tick still tells. */
static bool read_time(Knob knob, const char *text, double rate, double *seconds, Fault *fault)
{
    *seconds = ask_ticks(text, rate, knob == KNOB_JITTER) / rate;
    return *seconds >= 0 ||
           fault_set(fault, "%s takes a time such as %s, or ticks, not \"%s\"", knob_names[knob],
                     knob == KNOB_JITTER ? "40ms" : "200ms", text);
}

bool knob_set(BotOptions *bot, Knob knob, const char *text, double rate, Fault *fault)
{
    switch (knob) {
    case KNOB_THINK:
        return read_think(text, &bot->think, fault);
    case KNOB_HANDS:
        return read_rate(knob, text, &bot->hands, fault);
    case KNOB_PACE:
        return read_rate(knob, text, &bot->pace, fault);
    case KNOB_REACTION:
        return read_time(knob, text, rate, &bot->reaction, fault);
    case KNOB_JITTER:
        return read_time(knob, text, rate, &bot->jitter, fault);
    default:
        bot->name = text;
        return true;
    }
}

bool knobs_set(BotOptions *bot, const Knobs texts, double rate, Fault *fault)
{
    for (Knob knob = 0; knob < KNOB_COUNT; knob++)
        if (texts[knob] && !knob_set(bot, knob, texts[knob], rate, fault))
            return false;
    return true;
}

bool knobs_complete(BotOptions *bot, const Knobs texts, bool in_match, Fault *fault)
{
    double reaction = bot->reaction;
    if (!bot_resolve(bot, fault))
        return false;
    if (texts[KNOB_REACTION]) /* even if it is 0, which the file would take for unsaid */
        bot->reaction = reaction;
    if (!bot_untimed(bot))
        bot->pace = 0;
    else
        bot->reaction = bot->jitter = 0;
    if (bot->pace == 0 && bot_untimed(bot) && in_match)
        bot->pace = MATCH_PACE;
    return true;
}
