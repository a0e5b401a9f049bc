#include "lab/sim/sweep.h"

#include "core/text.h"

#include <stdlib.h>
#include <string.h>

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

static bool split(Sweep *sweep, char *rest, const char *text, Fault *fault)
{
    for (bool more = true; more;) {
        char *end = value_end(rest);
        if (!end)
            return fault_set(fault, "--sweep %s: a bracket or a quote has no partner", text);
        more = *end == ',';
        *end = '\0';
        const char *value = trim(rest);
        if (!*value && !sweep_of_layers(sweep))
            return fault_set(fault, "--sweep %s: value %zu is empty", text, sweep->count + 1);
        sweep->values[sweep->count++] = value + (sweep_of_layers(sweep) && *value == '+');
        rest = end + 1;
    }
    return true;
}

bool sweep_parse(Sweep *sweep, const char *text, Fault *fault)
{
    *sweep = (Sweep){strdup(text), 0, calloc(strlen(text) + 1, sizeof *sweep->values)};
    if (!sweep->key || !sweep->values)
        return fault_set(fault, "out of memory");
    char *equals = strchr(sweep->key, '=');
    if (equals) {
        *equals = '\0';
        const char *key = trim(sweep->key);
        memmove(sweep->key, key, strlen(key) + 1);
    }
    if (!equals || !*sweep->key || (sweep_of_layers(sweep) && sweep->key[1]))
        return fault_set(fault,
                         "--sweep takes KEY=A,B,C, such as lock.delay=5,15,30 or +=big,mirror, not "
                         "\"%s\"",
                         text);
    return split(sweep, equals + 1, text, fault);
}

void sweep_clear(Sweep *sweep)
{
    free(sweep->key);
    free((void *)sweep->values);
    *sweep = (Sweep){0};
}
