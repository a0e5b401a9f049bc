#include "format/input_text.h"

#include "core/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const Rules *rules;
    const char *at;
    int line;
    const char *word;
    size_t length;
} Reader;

static void skip_space(Reader *reader)
{
    for (;;) {
        size_t skip = *reader->at == '#' ? strcspn(reader->at, "\n") : text_space(reader->at);
        if (skip == 0)
            return;
        reader->line += *reader->at == '\n';
        reader->at += skip;
    }
}

static void read_word(Reader *reader)
{
    skip_space(reader);
    reader->word = reader->at;
    while (*reader->at && *reader->at != ',' && *reader->at != '#' && !text_space(reader->at))
        reader->at++;
    reader->length = (size_t)(reader->at - reader->word);
}

static bool spells(const char *word, size_t length, const char *name)
{
    return strlen(name) == length && strncasecmp(word, name, length) == 0;
}

/* How much of the word a message quotes. */
static int quoted(const Reader *reader)
{
    return reader->length < 40 ? (int)reader->length : 40;
}

static bool add_ticks(Tape *tape, int64_t ticks, Fault *fault)
{
    if (ticks > TAPE_MAX_TICKS - tape->length)
        return fault_set(fault, "the inputs last longer than the limit of %d ticks",
                         TAPE_MAX_TICKS);
    tape->length += ticks;
    return true;
}

static bool read_wait(Tape *tape, Reader *reader, Fault *fault)
{
    int line = reader->line;
    read_word(reader);
    if (reader->length > 0 && strspn(reader->word, "0123456789") == reader->length)
        return add_ticks(tape, strtoll(reader->word, NULL, 10), fault);
    reader->line = line;
    if (reader->length == 0)
        return fault_set(fault, "\"wait\" needs a number of ticks, as in \"wait 30\"");
    return fault_set(fault, "\"wait\" needs a whole number of ticks, not \"%.*s\"", quoted(reader),
                     reader->word);
}

static bool no_action(const Reader *reader, Fault *fault)
{
    char buttons[BUTTONS_MAX * (NAME_SIZE + 2)] = "", *end = buttons;
    for (int i = 0; i < reader->rules->button_count; i++)
        end = stpcpy(stpcpy(end, ", "), reader->rules->buttons[i].name);
    return fault_set(fault, "\"%.*s\" is not an action; use " ACTION_LIST "%s or \"wait N\"",
                     quoted(reader), reader->word, buttons);
}

/* What follows the @ of a press or release. */
static bool read_moment(const Reader *reader, const char *at, int *moment, Fault *fault)
{
    const char *end = reader->word + reader->length;
    size_t digits = strspn(at + 1, "0123456789");
    *moment = at + 1 + digits == end && digits <= 4 ? (int)strtol(at + 1, NULL, 10) : 0;
    return (*moment >= 1 && *moment <= TICK_PARTS) ||
           fault_set(fault, "\"%.*s\": a moment is from 1 to %d, as in +left@512", quoted(reader),
                     reader->word, TICK_PARTS);
}

/* Sets `takes_time` if the word is a tap. */
static bool read_action(Tape *tape, const Reader *reader, bool *takes_time, Fault *fault)
{
    if (reader->length == 0)
        return fault_set(fault, "a comma needs an action on each side, with no space: left,drop");
    char sign = *reader->word;
    size_t skip = sign == '+' || sign == '-';
    const char *at = skip ? memchr(reader->word, '@', reader->length) : NULL;
    size_t length = at ? (size_t)(at - reader->word) : reader->length;
    int found = rules_find_action(reader->rules, reader->word + skip, length - skip);
    if (found < 0)
        return no_action(reader, fault);

    Input press = {INPUT_PRESS, .action = (Action)found};
    if (at && !read_moment(reader, at, &press.moment, fault))
        return false;
    Input release = press;
    release.type = INPUT_RELEASE;
    *takes_time |= !skip;
    int64_t tick = tape->length + 1;
    if ((sign != '-' && !tape_add(tape, tick, press)) ||
        (sign != '+' && !tape_add(tape, tick, release)))
        return fault_set(fault, "out of memory");
    return true;
}

/* Reads "wait N", or actions joined by commas. */
static bool read_phrase(Tape *tape, Reader *reader, Fault *fault)
{
    read_word(reader);
    if (spells(reader->word, reader->length, "wait"))
        return read_wait(tape, reader, fault);
    bool takes_time = false;
    while (read_action(tape, reader, &takes_time, fault)) {
        if (*reader->at != ',')
            return add_ticks(tape, takes_time, fault);
        reader->at++;
        reader->length = 0;
        if (!text_space(reader->at))
            read_word(reader);
    }
    return false;
}

static const Rules no_buttons;

bool tape_parse(Tape *tape, const Rules *rules, const char *name, const char *text, Fault *fault)
{
    Reader reader = {rules ? rules : &no_buttons, .at = text, .line = 1};
    for (skip_space(&reader); *reader.at; skip_space(&reader))
        if (!read_phrase(tape, &reader, fault))
            return fault_at(fault, name, reader.line, "%s", fault->message);
    return true;
}

static bool is_key(const Input *input)
{
    return input->type == INPUT_PRESS || input->type == INPUT_RELEASE;
}

static bool is_tap(const Input *input, const Input *end)
{
    return input + 1 < end && input[0].type == INPUT_PRESS && input[1].type == INPUT_RELEASE &&
           input[0].action == input[1].action;
}

/* Writes one tick's keys as one word. True if there was a tap among them, which takes the tick. */
static bool write_keys(const Rules *rules, const Input *input, const Input *end, const char **gap,
                       FILE *out)
{
    bool tapped = false;
    for (const char *before = *gap; input < end; input++) {
        if (!is_key(input))
            continue;
        int moment = rules ? input_moment(input, rules) : 0;
        bool tap = !moment && is_tap(input, end);
        const char *sign = tap ? "" : input->type == INPUT_PRESS ? "+" : "-";
        fprintf(out, "%s%s%s", before, sign, rules_action_name(rules, input->action));
        if (moment)
            fprintf(out, "@%d", moment);
        before = ",";
        *gap = " ";
        tapped |= tap;
        input += tap;
    }
    return tapped;
}

static void write_wait(int64_t ticks, const char **gap, FILE *out)
{
    if (ticks <= 0)
        return;
    fprintf(out, "%swait %" PRId64, *gap, ticks);
    *gap = " ";
}

void tape_write(const Tape *tape, const Rules *rules, int64_t first, int64_t last, FILE *out)
{
    const char *gap = "";
    int64_t written = first - 1;
    for (size_t i = 0, end = 0; i < tape->count && tape->ticks[i] <= last; i = end) {
        int64_t tick = tape->ticks[i];
        while (end < tape->count && tape->ticks[end] == tick)
            end++;
        if (tick < first)
            continue;
        write_wait(tick - 1 - written, &gap, out);
        written = tick - 1 + write_keys(rules, &tape->inputs[i], &tape->inputs[end], &gap, out);
    }
    write_wait(last - written, &gap, out);
}
