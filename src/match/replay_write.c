/* From a match to a replay file. Jansson takes a NULL value as a failure and passes it on, so the
 * builders here check only where they would otherwise go on without it. */
#include "match/replay.h"

#include "core/text.h"
#include "format/overwrite.h"
#include "match/checksum.h"
#include "platform/clock.h"
#include "platform/save.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const Format replay_format = {"mino replay", REPLAY_VERSION, REPLAY_MAX_SIZE};

/* Returns the array, or drops it and returns NULL if either argument is NULL. */
static json_t *append(json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *strings_json(const char *const *strings)
{
    json_t *array = json_array();
    while (strings && *strings)
        array = append(array, json_string(*strings++));
    return array;
}

/* The script's index in the file's list, which each text joins once. Its folder is the recorder's
 * own business. */
static json_t *script_index(json_t *scripts, const Source *source)
{
    char name[LABEL_SIZE];
    const char *slash = strrchr(source->name, '/');
    text_copy(name, sizeof name, slash ? slash + 1 : source->name);
    json_t *script = json_pack("{s:s, s:s}", "name", name, "text", source->text);
    size_t index = 0;
    while (index < json_array_size(scripts) && !json_equal(json_array_get(scripts, index), script))
        index++;
    bool listed = index < json_array_size(scripts) || json_array_append(scripts, script) == 0;
    json_decref(script);
    return listed ? json_integer((json_int_t)index) : NULL;
}

static json_t *ticks_json(double ticks)
{
    json_int_t whole = (json_int_t)ticks;
    return (double)whole == ticks ? json_integer(whole) : json_real(ticks);
}

static json_t *handling_json(const Handling *handling)
{
    return json_pack("{s:o, s:o, s:i, s:i, s:[i, i]}", "das", ticks_json(handling->das), "arr",
                     ticks_json(handling->arr), "cut", handling->cut, "guard", handling->guard,
                     "soft_drop", handling->soft_drop.rows, handling->soft_drop.ticks);
}

static json_t *rules_json(const Ruleset *ruleset, json_t *scripts)
{
    const Recipe *recipe = ruleset_recipe(ruleset);
    const Sources *sources = recipe->sources;
    json_t *files = json_array();
    for (int i = 0; i < sources->file_count; i++)
        files = append(files, script_index(scripts, &sources->files[i]));
    json_t *links = json_array();
    for (const Link *link = sources->links; link < sources->links + sources->link_count; link++)
        links = append(links, json_pack("[i, s, i]", link->from, link->ask, link->file));
    char stack[LABEL_SIZE];
    summary_label(ruleset, stack);
    return json_pack("{s:s, s:i, s:o, s:o, s:o, s:o, s:o}", "stack", stack, "edition",
                     recipe->edition, "preferences", strings_json(recipe->preferences), "sets",
                     strings_json(recipe->sets), "handling",
                     handling_json(&ruleset_rules(ruleset)->handling), "files", files, "links",
                     links);
}

/* The game ignored the others, and they have no names to be written by. */
static bool makes_sense(const Rules *rules, const Input *input)
{
    switch (input->type) {
    case INPUT_PRESS:
    case INPUT_RELEASE:
        return (unsigned)input->action < rules_action_count(rules);
    case INPUT_PLACE:
        return rules_have_kind(rules, input->piece.kind) && input->piece.orientation < ORIENTATIONS;
    case INPUT_PAINT:
        return rules_have_kind(rules, input->kind) || input->kind == GARBAGE ||
               input->kind == NO_KIND;
    case INPUT_NEXT:
        return rules_have_kind(rules, input->kind);
    case INPUT_MESSAGE:
        return true;
    }
    return false;
}

static json_t *place_json(json_int_t tick, const Rules *rules, const Piece *piece)
{
    int16_t extras[3 + PIECE_VARS] = {piece->turned, piece->kick.x, piece->kick.y};
    memcpy(extras + 3, piece->vars, sizeof piece->vars);
    int count = 3 + PIECE_VARS;
    while (count > 0 && extras[count - 1] == 0)
        count--;
    json_t *event = json_pack("[I, s, s, s, i, i]", tick, "place", rules->kinds[piece->kind].name,
                              orientation_names[piece->orientation], piece->x, piece->y);
    for (int i = 0; i < count; i++)
        event = append(event, json_integer(extras[i]));
    return event;
}

static json_t *input_json(json_int_t tick, const Rules *rules, const Input *input)
{
    if (input->type == INPUT_PLACE)
        return place_json(tick, rules, &input->piece);
    if (input->type == INPUT_MESSAGE)
        return json_pack("[I, s, i, s]", tick, "receive", input->seat, input->message);
    if (input->type == INPUT_NEXT)
        return json_pack("[I, s, s]", tick, "next", rules->kinds[input->kind].name);
    if (input->type == INPUT_PAINT)
        return json_pack("[I, s, i, i, o]", tick, "paint", input->at.x, input->at.y,
                         rules_have_kind(rules, input->kind)
                             ? json_string(rules->kinds[input->kind].name)
                             : json_boolean(input->kind == GARBAGE));
    int moment = input_moment(input, rules);
    return json_pack("[I, s+, o*]", tick, input->type == INPUT_PRESS ? "+" : "-",
                     rules_action_name(rules, input->action), moment ? json_integer(moment) : NULL);
}

/* A reload comes after the inputs of its tick. */
static json_t *events_json(const History *history, size_t ruleset_count, int64_t last)
{
    const Tape *tape = &history->tape;
    json_t *events = json_array();
    size_t next = 0;
    for (size_t i = 0; i < ruleset_count; i++) {
        const Note *note = &history->rulesets.notes[i];
        const Rules *rules = ruleset_rules(note->ruleset);
        int64_t until = i + 1 < ruleset_count ? note[1].tick : last;
        if (i > 0)
            events = append(events, json_pack("[I, s]", (json_int_t)note->tick, "reload"));
        for (; next < tape->count && tape->ticks[next] <= until; next++)
            if (makes_sense(rules, &tape->inputs[next]))
                events = append(events, input_json(tape->ticks[next], rules, &tape->inputs[next]));
    }
    return events;
}

static json_t *checksums_json(const Notes *checksums, int64_t last)
{
    json_t *array = json_array();
    for (size_t i = 0; i < checksums->count && checksums->notes[i].tick <= last; i++) {
        array = append(array, json_integer(checksums->notes[i].tick));
        array = append(array, json_integer(checksums->notes[i].value));
    }
    return array;
}

static json_t *marks_json(const Marks *marks, int64_t last)
{
    char *text = malloc((size_t)last + 1);
    for (int64_t tick = 0; text && tick <= last; tick++)
        text[tick] = marks_at(marks, tick);
    json_t *json = json_pack("{s:i, s:s%}", "method", MARK_METHOD, "ticks", text, (size_t)last + 1);
    free(text);
    return json;
}

/* Adds the scripts that it loaded to the list. */
static json_t *seat_json(const Match *match, int seat, json_t *scripts)
{
    const History *history = match_history(match, seat);
    const Notes *rulesets = &history->rulesets;
    const char *name = match_name(match, seat);
    int64_t last = match_tick(match);
    json_t *rules = json_array();
    size_t count = 0;
    while (count < rulesets->count && rulesets->notes[count].tick <= last)
        rules = append(rules, rules_json(rulesets->notes[count++].ruleset, scripts));
    return json_pack("{s:s*, s:b, s:o, s:o, s:o, s:o}", "name", *name ? name : NULL, "untimed",
                     match_setup(match, seat)->untimed, "rules", rules, "events",
                     events_json(history, count, last), "checksums",
                     checksums_json(&history->checksums, last), "marks",
                     marks_json(&history->marks, last));
}

/* The first seat's keys stand at the top, where those of a game played alone do. */
static json_t *replay_json(const Match *match, const Summary *summary)
{
    const Setup *setup = match_setup(match, 0);
    char seed[24]; /* as text, since many readers of JSON keep 53 bits of a number */
    snprintf(seed, sizeof seed, "%" PRIu64, setup->seed);
    json_t *scripts = json_array();
    json_t *file = json_pack("{s:s, s:i, s:o, s:s, s:s, s:s*, s:s*, s:o}", "format",
                             replay_format.name, "version", replay_format.version, "summary",
                             summary_json(summary), "program", MINO_VERSION, "seed", seed, "board",
                             setup->board, "queue", setup->queue, "scripts", scripts);
    bool whole = file && json_object_update_new(file, seat_json(match, 0, scripts)) == 0;
    if (whole && match_lag(match) > 0)
        whole = json_object_set_new(file, "lag", json_integer(match_lag(match))) == 0;
    if (whole && match_seats(match) > 1) {
        json_t *others = json_array();
        for (int seat = 1; seat < match_seats(match); seat++)
            others = append(others, seat_json(match, seat, scripts));
        whole = json_object_set_new(file, "others", others) == 0;
    }
    if (whole)
        return file;
    json_decref(file);
    return NULL;
}

/* One key a line, so that a list can take the summary from the top of the file. */
static char *lines_of(json_t *object)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = object ? open_memstream(&text, &size) : NULL;
    if (!out)
        return NULL;
    bool fine = true;
    const char *before = "{";
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value)
    {
        fprintf(out, "%s\"%s\":", before, key);
        fine &= !json_dumpf(value, out, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
        before = ",\n";
    }
    fine &= fputs("}\n", out) >= 0 && !ferror(out);
    if (fclose(out) == 0 && fine)
        return text;
    free(text);
    return NULL;
}

static char *text_of(const Match *match, const Summary *summary, Fault *fault)
{
    size_t events = 0;
    for (int seat = 0; seat < match_seats(match); seat++)
        events += match_tape(match, seat)->count;
    if (summary->ticks > REPLAY_MAX_TICKS || events > REPLAY_MAX_EVENTS) {
        fault_set(fault, "the game is too long for a replay, which holds %d ticks and %d events",
                  REPLAY_MAX_TICKS, REPLAY_MAX_EVENTS);
        return NULL;
    }
    json_t *json = replay_json(match, summary);
    char *text = lines_of(json);
    json_decref(json);
    if (!text) {
        fault_set(fault, "cannot make a replay: out of memory, or a --set value is not UTF-8");
    } else if (strlen(text) > REPLAY_MAX_SIZE) {
        fault_set(fault, "the game is too long for a replay, which holds %d bytes",
                  REPLAY_MAX_SIZE);
        free(text);
        text = NULL;
    }
    return text;
}

char *replay_text(const Match *match, Fault *fault)
{
    Summary summary = match_summary(match);
    return text_of(match, &summary, fault);
}

bool replay_write(const Match *match, const char *path, Fault *fault)
{
    char *text = replay_text(match, fault);
    bool fine =
        text && overwrite_allowed(path, WRITES_REPLAY, fault) && save_file(path, text, fault);
    free(text);
    return fine;
}

/* "2026-03-01_140502_tgm+big", with nothing in it that a shell or a file system minds. */
static char *stem_for(const Summary *summary, Fault *fault)
{
    char name[100];
    size_t used = clock_date_text(name, sizeof name, "%Y-%m-%d_%H%M%S_", summary->date);
    text_copy(name + used, sizeof name - used, summary->rules);
    for (char *c = name + used; *c; c++)
        if (strchr(" !\"#$%&'()*/:;<>?[\\]^`{|}~", *c))
            *c = '_';
    return storage_path(FOLDER_REPLAYS, name, fault);
}

char *replay_save(const Match *match, Fault *fault)
{
    Summary summary = match_summary(match);
    char *text = text_of(match, &summary, fault);
    char *stem = text ? stem_for(&summary, fault) : NULL;
    char *path = stem ? save_numbered(stem, ".json", text, fault) : NULL;
    free(stem);
    free(text);
    return path;
}
