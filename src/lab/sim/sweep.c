#include "lab/sim/sweep.h"

#include "core/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzG"

enum { FIGURE_MAX = 15 };

static char *trim(char *text)
{
    for (size_t space; (space = text_space(text));)
        text += space;
    char *end = text;
    for (char *at = text; *at;) {
        size_t space = text_space(at);
        at += space ? space : 1;
        end = space ? end : at;
    }
    *end = '\0';
    return text;
}

/* The comma or terminator after a value, or NULL if its brackets or quotes do not match. A quote
 * within a word, as in a file's name, is just a character. */
static char *value_end(char *value)
{
    int depth = 0;
    char quote = 0;
    char *at = value;
    for (; *at && depth >= 0 && (quote || depth > 0 || *at != ','); at++) {
        if (quote && *at == '\\' && at[1])
            at++;
        else if (quote)
            quote = (char)(*at == quote ? 0 : quote);
        else if (strchr("\"'", *at) && (depth > 0 || at == value + strspn(value, " ")))
            quote = *at;
        else
            depth += (strchr("{([", *at) != NULL) - (strchr("})]", *at) != NULL);
    }
    return quote || depth ? NULL : at;
}

/* Returns where it ends, or NULL. */
static const char *read_amount(const char *text, Amount *amount)
{
    const char *digits = text + (*text == '-');
    size_t length = strspn(digits, DIGITS);
    if (length > 0 && digits[length] == '.' && strspn(digits + length + 1, DIGITS) > 0)
        length += 1 + strspn(digits + length + 1, DIGITS);
    const char *unit = digits + length;
    size_t letters = strspn(unit, LETTERS);
    char figure[FIGURE_MAX + 2];
    if (length == 0 || length > FIGURE_MAX || letters >= sizeof amount->unit)
        return NULL;
    snprintf(figure, sizeof figure, "%.*s", (int)(unit - text), text);
    amount->number = strtod(figure, NULL);
    snprintf(amount->unit, sizeof amount->unit, "%.*s", (int)letters, unit);
    return unit + letters;
}

bool sweep_amount(const char *text, Amount *amount)
{
    const char *end = read_amount(text, amount);
    return end && !*end;
}

static double milliseconds(const char *unit)
{
    return !strcmp(unit, "ms") ? 1 : !strcmp(unit, "s") ? 1e3 : !strcmp(unit, "min") ? 6e4 : NAN;
}

bool sweep_convert(Amount *amount, const Amount *like)
{
    if (amount->number != 0 && strcmp(amount->unit, like->unit) != 0)
        amount->number *= milliseconds(amount->unit) / milliseconds(like->unit);
    memmove(amount->unit, like->unit, sizeof amount->unit);
    return !isnan(amount->number);
}

static bool add_value(Sweep *sweep, const char *value, Fault *fault)
{
    if (sweep->count == VARIANTS_MAX)
        return fault_set(fault, "that is more than the limit of %d values", VARIANTS_MAX);
    sweep->values[sweep->count] = strdup(value);
    return sweep->values[sweep->count++] || fault_set(fault, "out of memory");
}

/* `rest` is what follows the two dots. A zero needs no unit. */
static bool add_range(Sweep *sweep, Amount from, const char *rest, Fault *fault)
{
    Amount to, step = {0};
    rest = read_amount(rest, &to);
    bool stepped = rest && *rest == ':';
    if (!rest || (stepped ? !sweep_amount(rest + 1, &step) : *rest))
        return fault_set(fault, "a range is FROM..TO or FROM..TO:STEP, such as 10..40:5");
    Amount like = from.number != 0 ? from : to;
    step = stepped ? step : like;
    step.number = stepped ? step.number : 1;
    if (!sweep_convert(&to, &like) || !sweep_convert(&step, &like))
        return fault_set(fault, "the parts of a range need one unit, as in 100ms..500ms:100ms");
    if (step.number <= 0)
        return fault_set(fault, "the step of a range must be above 0");

    double steps = floor(fabs(to.number - from.number) / step.number + 1e-9);
    if (steps >= VARIANTS_MAX)
        return fault_set(fault, "that is %.0f values, and the limit is %d; take a longer step",
                         steps + 1, VARIANTS_MAX);
    for (int i = 0; i <= (int)steps; i++) {
        double number = from.number + copysign(i * step.number, to.number - from.number);
        char value[64];
        snprintf(value, sizeof value, "%.15g%s", fabs(number) < step.number * 1e-9 ? 0 : number,
                 like.unit);
        if (!add_value(sweep, value, fault))
            return false;
    }
    return true;
}

/* The rules read a value's quotes themselves; a bot's name loses them here. */
static char *unquoted(char *name)
{
    size_t length = strlen(name);
    if (length < 3 || !strchr("\"'", *name) || name[length - 1] != *name)
        return name;
    name[length - 1] = '\0';
    return name + 1;
}

static bool add_item(Sweep *sweep, char *item, Fault *fault)
{
    if (sweep_of_layers(sweep))
        return add_value(sweep, item + (*item == '+'), fault);
    if (!*item)
        return fault_set(fault, "value %zu is empty", sweep->count + 1);
    if (strcmp(sweep->key, "bot") == 0)
        return add_value(sweep, unquoted(item), fault);
    Amount from;
    const char *rest = read_amount(item, &from);
    bool range = rest && strncmp(rest, "..", 2) == 0;
    return range ? add_range(sweep, from, rest + 2, fault) : add_value(sweep, item, fault);
}

static bool split(Sweep *sweep, char *rest, Fault *fault)
{
    for (bool more = true; more;) {
        char *end = value_end(rest);
        if (!end)
            return fault_set(fault, "a bracket or a quote has no partner");
        more = *end == ',';
        *end = '\0';
        if (!add_item(sweep, trim(rest), fault))
            return false;
        rest = end + 1;
    }
    return true;
}

bool sweep_list(Sweep *sweep, const char *key, const char *values, Fault *fault)
{
    *sweep = (Sweep){strdup(key), 0, calloc(VARIANTS_MAX + 1, sizeof *sweep->values)};
    char *copy = strdup(values);
    bool fine = sweep->key && sweep->values && copy ? split(sweep, copy, fault)
                                                    : fault_set(fault, "out of memory");
    free(copy);
    return fine;
}

bool sweep_parse(Sweep *sweep, const char *text, Fault *fault)
{
    *sweep = (Sweep){0};
    const char *equals = strchr(text, '=');
    char *start = strndup(text, equals ? (size_t)(equals - text) : 0);
    if (!start)
        return fault_set(fault, "out of memory");
    const char *key = trim(start);
    bool fine = false;
    if (!equals || !*key || (*key == '+' && key[1]))
        fault_set(fault,
                  "--sweep takes KEY=A,B,C, such as lock.delay=5,15,30 or +=big,mirror, not \"%s\"",
                  text);
    else if (!(fine = sweep_list(sweep, key, equals + 1, fault)))
        fault_set(fault, "--sweep %s: %s", text, fault->message);
    free(start);
    return fine;
}

void sweep_clear(Sweep *sweep)
{
    for (size_t i = 0; i < sweep->count; i++)
        free((void *)sweep->values[i]);
    free(sweep->key);
    free((void *)sweep->values);
    *sweep = (Sweep){0};
}
