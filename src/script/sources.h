/* The script files behind a rule set, and which name led to which. Once loading ends the set is
 * closed: every later Lua state, on any thread or from a replay, sees just these texts. */
#ifndef MINO_SCRIPT_SOURCES_H
#define MINO_SCRIPT_SOURCES_H

#include "core/fault.h"

#include <jansson.h>
#include <stddef.h>
#include <stdint.h>

enum { SOURCES_MAX = 128, LINKS_MAX = 1024, SOURCE_MAX_SIZE = 1 << 20, FROM_RECIPE = -1 };

/* A shared link is unpacked into a folder under SHARE_FOLDERS in the user's. For its scripts, and
 * for the shipped ones that they load, that folder stands in for the user's own. Its index says
 * what their `extends` and `require` led to on the author's machine: docs/links.md has the form. */
#define SHARE_FOLDERS "links"
#define SHARE_INDEX "link.json"
#define SHIPPED_MARK "mino:" /* before a path within the shipped scripts */

typedef struct {
    char *name;  /* what messages call it */
    char *label; /* what scripts can see of that: no folder, so the same in a replay */
    char *path;  /* the real file, to watch for changes; NULL if the text came from a replay */
    char *root;  /* the folder tree that it may load from; NULL likewise */
    char *text;
} Source;

/* What a file, or the recipe, asked for and what it got. */
typedef struct {
    int from;  /* an index into files, or FROM_RECIPE */
    char *ask; /* "extends NAME" or "require NAME"; from the recipe, "stack N" or "scenario" */
    int file;
} Link;

/* All zero is an empty set. */
typedef struct {
    bool closed;  /* the disk is no longer consulted */
    char *share;  /* the real folder of the shared link that it draws on, or NULL */
    json_t *asks; /* from the index there */
    int file_count, link_count;
    Source files[SOURCES_MAX];
    Link links[LINKS_MAX];
} Sources;

/* Frees what the set holds, and leaves it empty. */
void sources_clear(Sources *sources);

/* These copy their strings. The first two return the file's index, or -1. */
int sources_add(Sources *sources, const char *name, const char *text, Fault *fault);
int sources_add_file(Sources *sources, const char *name, const char *text, const char *path,
                     const char *root, Fault *fault);
bool sources_link(Sources *sources, int from, const char *ask, int file, Fault *fault);

/* Fills an empty set with a copy of another, and closes it. */
bool sources_copy(Sources *to, const Sources *from, Fault *fault);

/* The file with this label, or NULL; and its name, or else the label. */
const Source *sources_labelled(const Sources *sources, const char *label);
const char *sources_name(const Sources *sources, const char *label);

/* Whether any of them seems to use a member of this name, as `game:lose` or `game["lose"]` do. */
bool sources_mention(const Sources *sources, const char *member);

/* Adds their texts to a digest. */
uint64_t sources_digest(uint64_t digest, const Sources *sources);

/* Loads the files of a stack such as "tgm+./big.lua", as "stack 1", "stack 2" and so on. A
 * stack may start with a shared link's folder: its names are then those that the link knows. */
bool sources_open_stack(Sources *sources, const char *stack, Fault *fault);

/* Loads the file at a path that the user gave, as the recipe's `ask`. */
bool sources_open_path(Sources *sources, const char *ask, const char *path, Fault *fault);

/* Loads a shipped file such as "bots/bcts", and keeps the user's own from all that it asks for. */
bool sources_open_shipped(Sources *sources, const char *ask, const char *name, Fault *fault);

/* If the path lies in a shared link's folder, draws on that link as loading a file of it would. */
bool sources_enter(Sources *sources, const char *path, Fault *fault);

/* The file that `from` means by `ask`, or -1. An open set looks on the disk, but only in the
 * asking file's own folder tree and in the script folders. */
int sources_find(Sources *sources, int from, const char *ask, Fault *fault);

#endif
