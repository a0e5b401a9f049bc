/* From a link to files on the disk, and the recipes that load them. */
#include "match/share/private.h"

#include "core/digest.h"
#include "core/text.h"
#include "format/envelope.h"
#include "format/storage.h"
#include "match/replay.h"
#include "platform/file.h"

#include <stdlib.h>
#include <string.h>

#define BOARD_FILE "board.txt"
#define REPLAY_FILE "replay.json"

enum { VALUES_MAX = 1 << 14 }; /* no link has a use for more */

typedef struct {
    Share share;
    json_t *contents, *kept; /* all its strings lie in these */
    const char *sets[2][SHARE_SETS_MAX + 1];
    const char *files[FILES_MAX + 1];
    bool starved;
} Opened;

bool share_marked(const char *text)
{
    return envelope_marked(text);
}

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* ---- Reading */

static json_t *parse(const char *text, Fault *fault)
{
    json_error_t error;
    if (storage_count_marks(text, "[{,") > VALUES_MAX) {
        fault_set(fault, "the link is too large: it holds more than %d values", VALUES_MAX);
        return NULL;
    }
    json_t *contents = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!contents)
        fault_set(fault, "the link is damaged: %s", error.text);
    return contents;
}

static bool check_replay(const char *text, Fault *fault)
{
    Match *match = text ? replay_parse("the link's replay", text, fault) : NULL;
    bool fine = match || !text;
    match_free(match);
    return fine;
}

/* ---- Unpacking */

/* As file_read will give it back. */
static bool add_text(json_t *texts, const char *name, const char *text, Fault *fault)
{
    if (!text)
        return true;
    char *clean = text_decode(name, text, strlen(text), fault);
    bool added = clean && (json_object_set_new(texts, name, json_string(clean)) == 0 ||
                           fault_set(fault, "out of memory"));
    free(clean);
    return added;
}

static bool add_index(json_t *texts, const json_t *contents, Fault *fault)
{
    json_t *index = json_pack("{s:O*}", "asks", json_object_get(contents, "asks"));
    char *text = index ? json_dumps(index, JSON_INDENT(2)) : NULL;
    bool added =
        text ? add_text(texts, SHARE_INDEX, text, fault) : fault_set(fault, "out of memory");
    free(text);
    json_decref(index);
    return added;
}

/* The index comes first: with it, the folder keeps its scripts in. */
static char *unpack(const json_t *contents, uint64_t digest, Fault *fault)
{
    json_t *texts = json_object();
    bool whole = add_index(texts, contents, fault) &&
                 add_text(texts, BOARD_FILE, text_at(contents, "board"), fault) &&
                 add_text(texts, REPLAY_FILE, text_at(contents, "replay"), fault);
    const char *name = NULL;
    json_t *text = NULL;
    json_object_foreach(json_object_get(contents, "files"), name, text)
    {
        whole = whole && add_text(texts, name, json_string_value(text), fault);
    }
    char *folder = whole ? share_unpack(texts, digest, fault) : NULL;
    json_decref(texts);
    return folder;
}

/* ---- Describing */

/* Takes a new string, and keeps it for as long as the share. */
static const char *keep(Opened *opened, char *text)
{
    json_t *string = json_string_nocheck(text);
    free(text);
    if (json_array_append_new(opened->kept, string) == 0)
        return json_string_value(string);
    opened->starved = true;
    return "";
}

static const char *path_of(Opened *opened, const char *name)
{
    return keep(opened, file_path("%s/%s", opened->share.folder, name));
}

/* After the folder, a plain name finds a file at the top of it. */
static char *join(const char *stack, const char *folder, const char *part)
{
    size_t stem = strcspn(part, "./+");
    return !part[stem] || strcmp(part + stem, ".lua") == 0
               ? file_path("%s+%.*s", stack, (int)stem, part)
               : file_path("%s+%s/%s", stack, folder, part);
}

static Recipe recipe_of(Opened *opened, const json_t *parts, const json_t *sets, const char **list)
{
    const char *folder = opened->share.folder;
    const char *stack = parts ? folder : keep(opened, join(folder, folder, "default"));
    for (size_t i = 0; i < json_array_size(parts); i++)
        stack = keep(opened, join(stack, folder, json_string_value(json_array_get(parts, i))));
    for (size_t i = 0; i < json_array_size(sets); i++)
        list[i] = json_string_value(json_array_get(sets, i));
    return (Recipe){.stack = stack, .sets = list};
}

static void describe_seats(Opened *opened)
{
    Share *share = &opened->share;
    const json_t *contents = opened->contents;
    const json_t *rivals = json_object_get(contents, "rivals");
    const json_t *stack = json_object_get(contents, "rival_stack");
    for (size_t i = 0; i < json_array_size(rivals); i++) {
        const json_t *rival = json_array_get(rivals, i);
        share->rivals[share->rival_count++] =
            (Rival){text_at(rival, "bot"), json_number_value(json_object_get(rival, "hands"))};
    }
    if (share->rival_count == 0)
        return;
    if (stack)
        share->rival_recipe =
            recipe_of(opened, stack, json_object_get(contents, "rival_sets"), opened->sets[1]);
    share->lag = (int)json_integer_value(json_object_get(contents, "lag"));
    share->first_to = (int)json_integer_value(json_object_get(contents, "first_to"));
}

static void describe(Opened *opened, char *folder)
{
    Share *share = &opened->share;
    const json_t *contents = opened->contents;
    const char *seed = text_at(contents, "seed");
    share->folder = keep(opened, folder);
    share->recipe = recipe_of(opened, json_object_get(contents, "stack"),
                              json_object_get(contents, "sets"), opened->sets[0]);
    share->seeded = seed;
    share->setup = (Setup){.seed = seed ? strtoull(seed, NULL, 10) : 0,
                           .board = text_at(contents, "board"),
                           .board_name = "the link's board",
                           .queue = text_at(contents, "queue")};
    share->board_path = share->setup.board ? path_of(opened, BOARD_FILE) : NULL;
    share->replay_path = text_at(contents, "replay") ? path_of(opened, REPLAY_FILE) : NULL;
    describe_seats(opened);

    const char **file = opened->files;
    const char *name = NULL;
    json_t *text = NULL;
    json_object_foreach(json_object_get(contents, "files"), name, text)
    {
        *file++ = path_of(opened, name);
    }
    share->files = opened->files;
}

static bool open_contents(Opened *opened, const char *text, Fault *fault)
{
    json_t *contents = opened->contents = parse(text, fault);
    if (!contents || !share_check(contents, fault) ||
        !check_replay(text_at(contents, "replay"), fault))
        return false;
    char *folder = unpack(contents, digest_text(0, text), fault);
    if (!folder)
        return false;
    opened->kept = json_array();
    describe(opened, folder);
    return !opened->starved || fault_set(fault, "out of memory");
}

Share *share_open(const char *text, Fault *fault)
{
    char *contents = envelope_open(text, fault);
    if (!contents)
        return NULL;
    Opened *opened = calloc(1, sizeof *opened);
    bool fine = opened ? open_contents(opened, contents, fault) : fault_set(fault, "out of memory");
    free(contents);
    if (!fine)
        share_free((Share *)opened);
    return fine ? &opened->share : NULL;
}

void share_free(Share *share)
{
    Opened *opened = (Opened *)share;
    if (!opened)
        return;
    json_decref(opened->contents);
    json_decref(opened->kept);
    free(opened);
}
