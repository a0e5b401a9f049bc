/* From a replay file to a match. The file may be a stranger's, so every value is checked, and its
 * scripts go through the same sandbox as any others. */
#include "match/replay.h"

#include "core/text.h"
#include "match/checksum.h"
#include "match/private.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Every rule set holds its own copy of its scripts, however few of them the file lists. */
enum { COPIES_MAX_SIZE = 128 << 20, SETS_MAX = 1024 };

typedef struct {
    json_t *file;
    json_t *seat;     /* the object of the one being read, */
    History *history; /* and where that goes */
    History histories[SEATS_MAX];
    Seating seatings[SEATS_MAX];
    int count, lag;
    Summary summary;
    size_t copied; /* bytes of script */
    Fault *fault;
} Reader;

static bool damaged(Reader *reader, const char *part)
{
    return fault_set(reader->fault, "damaged: \"%s\" cannot be read", part);
}

static bool added(Reader *reader, bool fine)
{
    return fine || fault_set(reader->fault, "out of memory");
}

static bool number_at(const json_t *array, size_t index, int64_t min, int64_t max, int64_t *number)
{
    const json_t *value = json_array_get(array, index);
    *number = json_integer_value(value);
    return json_is_integer(value) && *number >= min && *number <= max;
}

/* ---- Rule sets. */

static bool read_file(Reader *reader, const json_t *files, size_t index, Sources *sources)
{
    int64_t number = 0;
    const char *name = NULL;
    const char *text = NULL;
    if (!number_at(files, index, 0, INT32_MAX, &number) ||
        json_unpack(json_array_get(json_object_get(reader->file, "scripts"), (size_t)number),
                    "{s:s, s:s}", "name", &name, "text", &text) != 0)
        return damaged(reader, "scripts");
    reader->copied += strlen(text);
    if (strlen(text) > SOURCE_MAX_SIZE || reader->copied > COPIES_MAX_SIZE)
        return fault_set(reader->fault, "its scripts are too large");
    char clean[LABEL_SIZE];
    text_copy(clean, sizeof clean, name);
    return sources_add(sources, clean, text, reader->fault) >= 0;
}

static bool read_link(Reader *reader, const json_t *link, Sources *sources)
{
    int64_t from = 0;
    int64_t file = 0;
    const char *ask = json_string_value(json_array_get(link, 1));
    if (!ask || !number_at(link, 0, FROM_RECIPE, sources->file_count - 1, &from) ||
        !number_at(link, 2, 0, sources->file_count - 1, &file))
        return damaged(reader, "links");
    return sources_link(sources, (int)from, ask, (int)file, reader->fault);
}

static bool read_sources(Reader *reader, const json_t *rules, Sources *sources)
{
    const json_t *files = json_object_get(rules, "files");
    const json_t *links = json_object_get(rules, "links");
    if (json_array_size(files) == 0 || json_array_size(links) == 0)
        return damaged(reader, "rules");
    for (size_t i = 0; i < json_array_size(files); i++)
        if (!read_file(reader, files, i, sources))
            return false;
    for (size_t i = 0; i < json_array_size(links); i++)
        if (!read_link(reader, json_array_get(links, i), sources))
            return false;
    sources->closed = true;
    return true;
}

static bool read_strings(Reader *reader, const json_t *rules, const char *key,
                         const char *strings[SETS_MAX + 1])
{
    const json_t *array = json_object_get(rules, key);
    size_t count = json_array_size(array);
    if (!json_is_array(array) || count > SETS_MAX)
        return damaged(reader, key);
    for (size_t i = 0; i < count; i++) {
        strings[i] = json_string_value(json_array_get(array, i));
        if (!strings[i])
            return damaged(reader, key);
    }
    strings[count] = NULL;
    return true;
}

static bool read_edition(Reader *reader, const json_t *rules, int *edition)
{
    bool first = json_integer_value(json_object_get(reader->file, "version")) == 1;
    json_int_t number =
        first ? EDITION_FIRST : json_integer_value(json_object_get(rules, "edition"));
    *edition = (int)number;
    if (number > EDITION_NOW)
        return fault_set(reader->fault, "a newer Mino wrote this file (edition %lld)",
                         (long long)number);
    return number >= EDITION_FIRST || damaged(reader, "edition");
}

/* Loads the file's next rule set, as the one in force after this tick. */
static bool read_ruleset(Reader *reader, int64_t tick)
{
    Notes *rulesets = &reader->history->rulesets;
    const json_t *rules = json_array_get(json_object_get(reader->seat, "rules"), rulesets->count);
    const char *stack = json_string_value(json_object_get(rules, "stack"));
    if (!stack || strchr(stack, '/') || rulesets->count > RELOADS_MAX)
        return damaged(reader, "rules");
    Sources *sources = calloc(1, sizeof *sources);
    if (!sources)
        return added(reader, false);
    const char *preferences[SETS_MAX + 1];
    const char *sets[SETS_MAX + 1];
    Recipe recipe = {.stack = stack, .preferences = preferences, .sets = sets, .sources = sources};
    Ruleset *ruleset = NULL;
    if (read_edition(reader, rules, &recipe.edition) &&
        read_strings(reader, rules, "preferences", preferences) &&
        read_strings(reader, rules, "sets", sets) && read_sources(reader, rules, sources))
        ruleset = ruleset_load(&recipe, reader->fault);
    sources_clear(sources);
    free(sources);
    if (ruleset && added(reader, notes_add(rulesets, (Note){.tick = tick, .ruleset = ruleset})))
        return true;
    if (ruleset)
        ruleset_free(ruleset);
    return false;
}

/* ---- Events. Each of these is false if the event is malformed. */

static int find_name(const char *const *names, const char *name)
{
    for (int i = 0; name && names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}

static bool kind_at(const json_t *event, size_t index, const Rules *rules, int *kind)
{
    const char *name = json_string_value(json_array_get(event, index));
    *kind = name ? rules_find(rules, name, strlen(name)) : -1;
    return *kind >= 0;
}

static bool short_at(const json_t *event, size_t index, int16_t *value)
{
    int64_t number = 0;
    bool fine = number_at(event, index, INT16_MIN, INT16_MAX, &number);
    *value = (int16_t)number;
    return fine;
}

static bool parse_place(const json_t *event, const Rules *rules, Input *input)
{
    enum { FIRST = 4, NUMBERS = 5 + PIECE_VARS };
    int16_t numbers[NUMBERS] = {0};
    int kind = 0;
    int orientation = find_name(orientation_names, json_string_value(json_array_get(event, 3)));
    size_t size = json_array_size(event);
    if (!kind_at(event, 2, rules, &kind) || orientation < 0 || size < FIRST + 2 ||
        size > FIRST + NUMBERS)
        return false;
    for (size_t i = FIRST; i < size; i++)
        if (!short_at(event, i, &numbers[i - FIRST]))
            return false;
    *input = (Input){.type = INPUT_PLACE,
                     .piece = {.kind = (uint8_t)kind,
                               .orientation = (uint8_t)orientation,
                               .x = numbers[0],
                               .y = numbers[1],
                               .turned = numbers[2],
                               .kick = {numbers[3], numbers[4]}}};
    memcpy(input->piece.vars, numbers + 5, sizeof input->piece.vars);
    return true;
}

static bool parse_paint(const json_t *event, const Rules *rules, Input *input)
{
    const json_t *fill = json_array_get(event, 4);
    *input = (Input){.type = INPUT_PAINT, .kind = json_is_true(fill) ? GARBAGE : NO_KIND};
    return short_at(event, 2, &input->at.x) && short_at(event, 3, &input->at.y) &&
           (json_is_boolean(fill) || kind_at(event, 4, rules, &input->kind));
}

static bool parse_message(const json_t *event, Input *input)
{
    int64_t from = 0;
    bool numbered = number_at(event, 2, 1, SEATS_MAX, &from);
    *input = (Input){INPUT_MESSAGE, .seat = (int)from,
                     .message = json_string_value(json_array_get(event, 3))};
    return numbered && input->message;
}

static bool parse_input(const json_t *event, const char *word, const Rules *rules, Input *input)
{
    if (strcmp(word, "place") == 0)
        return parse_place(event, rules, input);
    if (strcmp(word, "receive") == 0)
        return parse_message(event, input);
    if (strcmp(word, "paint") == 0)
        return parse_paint(event, rules, input);
    if (strcmp(word, "next") == 0) {
        *input = (Input){.type = INPUT_NEXT};
        return kind_at(event, 2, rules, &input->kind);
    }
    int action =
        *word == '+' || *word == '-' ? rules_find_action(rules, word + 1, strlen(word + 1)) : -1;
    int64_t moment = 0;
    bool timed = !rules->handling.exact || json_array_size(event) < 3 ||
                 number_at(event, 2, 1, TICK_PARTS, &moment);
    *input = (Input){*word == '+' ? INPUT_PRESS : INPUT_RELEASE, .action = (Action)action,
                     .moment = (int)moment};
    return action >= 0 && timed;
}

static bool read_events(Reader *reader, const json_t *events)
{
    History *history = reader->history;
    int64_t tick = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        const char *word = json_string_value(json_array_get(event, 1));
        const Note *ruleset = notes_at(&history->rulesets, tick);
        bool timed = word && number_at(event, 0, tick, history->tape.length, &tick);
        Input input;
        if (timed && strcmp(word, "reload") == 0) {
            if (!read_ruleset(reader, tick))
                return false;
        } else if (!timed || tick == ruleset->tick ||
                   !parse_input(event, word, ruleset_rules(ruleset->ruleset), &input)) {
            return fault_set(reader->fault, "damaged: event %zu cannot be read", i + 1);
        } else if (!added(reader, tape_add(&history->tape, tick, input))) {
            return false;
        }
    }
    return true;
}

/* The first is that of tick 0, so that none of the game goes unchecked. */
static bool read_checksums(Reader *reader, const json_t *array)
{
    History *history = reader->history;
    Note note = {.tick = -1};
    for (size_t i = 0; i == 0 || i < json_array_size(array); i += 2) {
        if (!number_at(array, i, note.tick + 1, i ? history->tape.length : 0, &note.tick) ||
            !number_at(array, i + 1, 0, UINT32_MAX, &note.value))
            return damaged(reader, "checksums");
        if (!added(reader, notes_add(&history->checksums, note)))
            return false;
    }
    return true;
}

/* A replay of the first release has none, and those of another method say nothing to this one. */
static bool read_marks(Reader *reader, const json_t *marks)
{
    const json_t *method = json_object_get(marks, "method");
    const json_t *ticks = json_object_get(marks, "ticks");
    if (!marks || (json_is_integer(method) && json_integer_value(method) != MARK_METHOD))
        return true;
    if (!json_is_integer(method) || !json_is_string(ticks))
        return damaged(reader, "marks");
    return added(reader, marks_set(&reader->history->marks, 0, json_string_value(ticks),
                                   json_string_length(ticks)));
}

/* ---- The whole. */

/* What all seats share. */
static bool read_setup(Reader *reader, Setup *setup)
{
    const char *seed = NULL;
    json_error_t error;
    if (json_unpack_ex(reader->file, &error, 0, "{s:s, s?s, s?s, s?i}", "seed", &seed, "board",
                       &setup->board, "queue", &setup->queue, "lag", &reader->lag) != 0)
        return fault_set(reader->fault, "damaged: %s", error.text);
    if (reader->lag < 0 || reader->lag > LAG_MAX)
        return damaged(reader, "lag");
    if (!summary_parse(json_object_get(reader->file, "summary"), &reader->summary))
        return damaged(reader, "summary");
    errno = 0;
    setup->seed = strtoull(seed, NULL, 10);
    return (*seed && !seed[strspn(seed, "0123456789")] && errno == 0) || damaged(reader, "seed");
}

static bool read_history(Reader *reader)
{
    const Summary *summary = &reader->summary;
    const json_t *events = json_object_get(reader->seat, "events");
    if (!json_is_array(events))
        return damaged(reader, "events");
    if (summary->ticks > REPLAY_MAX_TICKS ||
        json_array_size(events) > REPLAY_MAX_EVENTS + RELOADS_MAX)
        return fault_set(reader->fault, "it is longer than the limit of %d ticks and %d events",
                         REPLAY_MAX_TICKS, REPLAY_MAX_EVENTS);
    reader->history->tape.length = summary->ticks;
    return read_checksums(reader, json_object_get(reader->seat, "checksums")) &&
           read_marks(reader, json_object_get(reader->seat, "marks")) && read_ruleset(reader, 0) &&
           read_events(reader, events);
}

static bool read_seat(Reader *reader, json_t *seat, Setup setup)
{
    Seating *seating = &reader->seatings[reader->count];
    int untimed = 0;
    json_error_t error;
    reader->seat = seat;
    reader->history = &reader->histories[reader->count++];
    if (json_unpack_ex(seat, &error, 0, "{s:b, s?s}", "untimed", &untimed, "name", &seating->name))
        return fault_set(reader->fault, "damaged: %s", error.text);
    seating->setup = setup;
    seating->setup.untimed = untimed;
    return read_history(reader);
}

static bool read_seats(Reader *reader)
{
    Setup setup = {0};
    const json_t *others = json_object_get(reader->file, "others");
    if (others && (!json_is_array(others) || json_array_size(others) >= SEATS_MAX))
        return damaged(reader, "others");
    if (!read_setup(reader, &setup) || !read_seat(reader, reader->file, setup))
        return false;
    for (size_t i = 0; i < json_array_size(others); i++)
        if (!read_seat(reader, json_array_get(others, i), setup))
            return fault_set(reader->fault, "seat %d: %s", reader->count, reader->fault->message);
    return true;
}

/* Takes the file's object, which may be NULL. */
static Match *match_of(json_t *file, const char *path, Fault *fault)
{
    Reader reader = {.file = file, .fault = fault};
    if (!reader.file)
        return NULL;
    Match *match = NULL;
    if (read_seats(&reader))
        match = match_open(reader.histories, reader.seatings, reader.count, fault);
    for (History *left = reader.histories; left < reader.histories + reader.count; left++) {
        for (size_t i = 0; i < left->rulesets.count; i++)
            ruleset_free((Ruleset *)left->rulesets.notes[i].ruleset);
        history_clear(left);
    }
    json_decref(reader.file);
    if (!match) {
        fault_at(fault, path, 0, "%s", fault->message);
        return NULL;
    }
    match->recorded = reader.summary;
    match->lag = reader.lag;
    return match;
}

Match *replay_read(const char *path, Fault *fault)
{
    return match_of(storage_read(path, &replay_format, fault), path, fault);
}

Match *replay_parse(const char *path, const char *text, Fault *fault)
{
    return match_of(storage_parse(path, text, &replay_format, fault), path, fault);
}
