#include "format/summary.h"

#include "core/text.h"
#include "format/input_text.h"
#include "platform/folders.h"

#include <stdlib.h>
#include <string.h>

bool stack_is_named(const char *stack)
{
    return !strpbrk(stack, "/.") && *stack != '-' && !strstr(stack, "+-");
}

bool link_is_stack(const Link *link)
{
    return link->from == FROM_RECIPE && strncmp(link->ask, "stack ", strlen("stack ")) == 0;
}

bool source_is_shipped(const Source *source)
{
    char *folder = source->path ? folder_shipped() : NULL;
    bool shipped = folder && strncmp(source->path, folder, strlen(folder)) == 0 &&
                   source->path[strlen(folder)] == '/';
    free(folder);
    return shipped;
}

void summary_label(const Ruleset *ruleset, char label[LABEL_SIZE])
{
    const Sources *sources = ruleset_recipe(ruleset)->sources;
    size_t used = 0;
    label[0] = '\0';
    for (int i = 0; i < sources->link_count && used + 2 < LABEL_SIZE; i++) {
        if (!link_is_stack(&sources->links[i]))
            continue;
        const char *name = sources->files[sources->links[i].file].name;
        const char *slash = strrchr(name, '/');
        if (used > 0)
            label[used++] = '+';
        text_copy(label + used, LABEL_SIZE - used, slash ? slash + 1 : name);
        used = strlen(label);
        if (used > 4 && strcmp(label + used - 4, ".lua") == 0)
            label[used -= 4] = '\0';
    }
}

json_t *summary_json(const Summary *summary)
{
    return json_pack("{s:s, s:I, s:I, s:f, s:I, s:I, s:I, s:I, s:b, s:b, s:s*, s:s*, s:o*}",
                     "rules", summary->rules, "date", (json_int_t)summary->date, "ticks",
                     (json_int_t)summary->ticks, "seconds", summary->seconds, "score",
                     (json_int_t)summary->score, "lines", (json_int_t)summary->lines, "locked",
                     (json_int_t)summary->locked, "level", (json_int_t)summary->level, "over",
                     summary->over, "won", summary->won, "practice",
                     summary->practice[0] ? summary->practice : NULL, "figure",
                     summary->figure[0] ? summary->figure : NULL, "seats",
                     summary->seats > 1 ? json_integer(summary->seats) : NULL);
}

static bool read_integer(const json_t *object, const char *key, int64_t *integer)
{
    const json_t *value = json_object_get(object, key);
    *integer = json_integer_value(value);
    return json_is_integer(value);
}

bool summary_parse(json_t *json, Summary *summary)
{
    const int64_t last_date = 253402214400; /* in the year 9999 */
    const char *rules = NULL;
    const char *practice = "";
    const char *figure = json_string_value(json_object_get(json, "figure"));
    int over = 0;
    int won = 0;
    *summary = (Summary){.seats = 1};
    if (json_unpack(json, "{s:s, s:F, s:b, s:b, s?s, s?i}", "rules", &rules, "seconds",
                    &summary->seconds, "over", &over, "won", &won, "practice", &practice, "seats",
                    &summary->seats) != 0)
        return false;
    text_copy(summary->rules, sizeof summary->rules, rules);
    text_copy(summary->practice, sizeof summary->practice, practice);
    text_copy(summary->figure, sizeof summary->figure, figure ? figure : "");
    summary->over = over;
    summary->won = won;
    return read_integer(json, "date", &summary->date) &&
           read_integer(json, "ticks", &summary->ticks) &&
           read_integer(json, "score", &summary->score) &&
           read_integer(json, "lines", &summary->lines) &&
           read_integer(json, "locked", &summary->locked) &&
           read_integer(json, "level", &summary->level) && summary->date >= 0 &&
           summary->date <= last_date && summary->ticks >= 0 && summary->seconds >= 0 &&
           summary->seconds <= TAPE_MAX_TICKS;
}
