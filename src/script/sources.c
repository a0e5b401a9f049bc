#include "script/sources.h"

#include "script/file.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

void sources_clear(Sources *sources)
{
    for (Source *file = sources->files; file < sources->files + sources->file_count; file++) {
        free(file->name);
        free(file->path);
        free(file->root);
        free(file->text);
    }
    for (int i = 0; i < sources->link_count; i++)
        free(sources->links[i].ask);
    sources->file_count = sources->link_count = 0;
    sources->closed = false;
}

static int add_file(Sources *sources, const char *name, const char *text, const char *path,
                    const char *root, Fault *fault)
{
    if (sources->file_count == SOURCES_MAX) {
        fault_set(fault, "the rules load more than the limit of %d files", SOURCES_MAX);
        return -1;
    }
    Source file = {strdup(name), path ? strdup(path) : NULL, root ? strdup(root) : NULL,
                   strdup(text)};
    if (file.name && file.text && (file.path || !path) && (file.root || !root)) {
        sources->files[sources->file_count] = file;
        return sources->file_count++;
    }
    free(file.name);
    free(file.path);
    free(file.root);
    free(file.text);
    fault_set(fault, "out of memory");
    return -1;
}

int sources_add(Sources *sources, const char *name, const char *text, Fault *fault)
{
    return add_file(sources, name, text, NULL, NULL, fault);
}

bool sources_link(Sources *sources, int from, const char *ask, int file, Fault *fault)
{
    if (from < FROM_RECIPE || from >= sources->file_count || file < 0 ||
        file >= sources->file_count)
        return fault_set(fault, "\"%s\" links files that are not there", ask);
    if (sources->link_count == LINKS_MAX)
        return fault_set(fault, "the rules ask for files more than the limit of %d times",
                         LINKS_MAX);
    char *copy = strdup(ask);
    if (!copy)
        return fault_set(fault, "out of memory");
    sources->links[sources->link_count++] = (Link){from, copy, file};
    return true;
}

bool sources_copy(Sources *to, const Sources *from, Fault *fault)
{
    for (const Source *file = from->files; file < from->files + from->file_count; file++)
        if (add_file(to, file->name, file->text, file->path, file->root, fault) < 0)
            return false;
    for (const Link *link = from->links; link < from->links + from->link_count; link++)
        if (!sources_link(to, link->from, link->ask, link->file, fault))
            return false;
    to->closed = true;
    return true;
}

/* One look-up on the disk. Its paths are real ones, or "" for none. */
typedef struct {
    Sources *sources;
    const Source *from; /* NULL for the recipe */
    char user[PATH_MAX], shipped[PATH_MAX];
    int file;    /* once found */
    bool failed; /* a file is there but cannot be had */
    Fault *fault;
} Search;

static void keep_folder(char real[static PATH_MAX], char *folder)
{
    if (!folder || !realpath(folder, real))
        real[0] = '\0';
    free(folder);
}

static void begin(Search *search, Sources *sources, int from, Fault *fault)
{
    *search = (Search){.sources = sources, .file = -1, .fault = fault};
    search->from = from == FROM_RECIPE ? NULL : &sources->files[from];
    keep_folder(search->user, file_user_folder());
    keep_folder(search->shipped, file_shipped_folder());
}

static bool done(const Search *search)
{
    return search->file >= 0 || search->failed;
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

static bool is_within(const char *path, const char *folder)
{
    size_t length = folder ? strlen(folder) : 0;
    return length > 0 && strncmp(path, folder, length) == 0 &&
           (path[length] == '/' || folder[length - 1] == '/');
}

static bool has_lua_ending(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, ".lua") == 0;
}

/* Takes the file, or finds it among those already read. */
static void take(Search *search, const char *name, const char *path, const char *root)
{
    Sources *sources = search->sources;
    for (int i = 0; i < sources->file_count; i++)
        if (sources->files[i].path && strcmp(sources->files[i].path, path) == 0)
            search->file = i;
    if (search->file >= 0)
        return;
    char *text = file_read(path, SOURCE_MAX_SIZE, search->fault);
    if (text)
        search->file = add_file(sources, name, text, path, root, search->fault);
    search->failed = search->file < 0;
    free(text);
}

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

/* What the user names is trusted: it may be anywhere, or a pipe. */
static void take_given(Search *search, const char *path)
{
    char real[PATH_MAX];
    char root[PATH_MAX];
    if (!realpath(path, real)) {
        take(search, path, path, NULL);
        return;
    }
    snprintf(root, sizeof root, "%.*s", folder_length(real), real);
    take(search, path, real, root);
}

static void try_name(Search *search, const char *folder, const char *part, const char *name)
{
    char path[PATH_MAX];
    char real[PATH_MAX];
    struct stat status;
    if (done(search) || !*folder ||
        snprintf(path, sizeof path, "%s/%s%s.lua", folder, part, name) >= PATH_MAX ||
        !realpath(path, real) || stat(real, &status) != 0 || !S_ISREG(status.st_mode) ||
        !has_lua_ending(real))
        return;
    if (search->from && search->from->path && strcmp(search->from->path, real) == 0)
        return; /* a file that extends its own name */
    take(search, path, real, folder);
}

/* A name has no slash, so it stays within the script folders. */
static void find_name(Search *search, const char *name)
{
    try_name(search, search->user, "", name);
    try_name(search, search->user, "rules/", name);
    try_name(search, search->user, "mods/", name);
    try_name(search, search->shipped, "rules/", name);
    try_name(search, search->shipped, "mods/", name);
}

/* Tries `tail` in the folder of `base`. `shown` is that folder as messages name it. */
static void try_path(Search *search, const char *base, const char *shown, const char *tail)
{
    char path[PATH_MAX];
    char real[PATH_MAX];
    if (done(search) || !base ||
        snprintf(path, sizeof path, "%.*s%s", *tail == '/' ? 0 : folder_length(base), base, tail) >=
            PATH_MAX ||
        !realpath(path, real))
        return;

    const char *own = search->from ? search->from->root : NULL;
    const char *root = is_within(real, own)               ? own
                       : is_within(real, search->user)    ? search->user
                       : is_within(real, search->shipped) ? search->shipped
                                                          : NULL;
    struct stat status;
    search->failed = true;
    if (!root) {
        fault_set(search->fault, "\"%s\" is outside this script's folder and the script folders",
                  tail);
    } else if (stat(real, &status) != 0 || !S_ISREG(status.st_mode) || !has_lua_ending(real)) {
        fault_set(search->fault, "\"%s\" is not a .lua file", tail);
    } else {
        snprintf(path, sizeof path, "%.*s%s", *tail == '/' ? 0 : folder_length(shown), shown,
                 strncmp(tail, "./", 2) == 0 ? tail + 2 : tail);
        take(search, path, real, root);
    }
}

static void try_beside(Search *search, const char *tail)
{
    if (search->from)
        try_path(search, search->from->path, search->from->name, tail);
}

static void try_under(Search *search, const char *folder, const char *part, const char *tail)
{
    char base[PATH_MAX + 8];
    if (!folder || !*folder)
        return;
    snprintf(base, sizeof base, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
             part);
    try_path(search, base, base, tail);
}

static bool is_path(const char *name)
{
    return strchr(name, '/') || has_lua_ending(name);
}

static bool not_found(Search *search, const char *name)
{
    if (!*search->shipped)
        return fault_set(search->fault, FILE_NO_SCRIPTS);
    if (is_path(name))
        return fault_set(search->fault, "there is no file \"%s\"", name);
    return fault_set(search->fault, "nothing is named \"%s\"; `mino list` shows the names", name);
}

static void find_base(Search *search, const char *name)
{
    char tail[PATH_MAX];
    snprintf(tail, sizeof tail, "%s.lua", name);
    if (is_path(name))
        try_beside(search, name);
    else
        find_name(search, name);
    try_beside(search, tail);
    if (!done(search))
        not_found(search, name);
}

/* "mino.lock" is shipped; "a.b" is a/b.lua, beside the asking file or in a script folder. */
static void find_module(Search *search, const char *name)
{
    char tail[PATH_MAX];
    snprintf(tail, sizeof tail, "%s%s", name, has_lua_ending(name) ? "" : ".lua");
    for (char *dot; !is_path(name) && (dot = strchr(tail, '.')) != strrchr(tail, '.');)
        *dot = '/';
    if (strncmp(tail, "mino/", 5) == 0) {
        try_under(search, search->shipped, "lib/", tail + 5);
    } else {
        try_beside(search, tail);
        try_under(search, search->from ? search->from->root : NULL, "", tail);
        try_under(search, search->user, "", tail);
        try_under(search, search->user, "lib/", tail);
    }
    if (!done(search))
        fault_set(search->fault, "there is no module \"%s\" (%s)", name, tail);
}

static bool link_found(Search *search, int from, const char *ask)
{
    return search->file >= 0 &&
           sources_link(search->sources, from, ask, search->file, search->fault);
}

int sources_find(Sources *sources, int from, const char *ask, Fault *fault)
{
    for (const Link *link = sources->links; link < sources->links + sources->link_count; link++)
        if (link->from == from && strcmp(link->ask, ask) == 0)
            return link->file;
    bool extends = strncmp(ask, "extends ", 8) == 0;
    if (sources->closed || (!extends && strncmp(ask, "require ", 8) != 0)) {
        fault_set(fault, "\"%s\" was not loaded with the rules; ask for it at the top of a file",
                  strchr(ask, ' ') ? strchr(ask, ' ') + 1 : ask);
        return -1;
    }
    Search search;
    begin(&search, sources, from, fault);
    (extends ? find_base : find_module)(&search, ask + 8);
    return link_found(&search, from, ask) ? search.file : -1;
}

bool sources_open_path(Sources *sources, const char *ask, const char *path, Fault *fault)
{
    Search search;
    begin(&search, sources, FROM_RECIPE, fault);
    take_given(&search, path);
    return link_found(&search, FROM_RECIPE, ask);
}

/* The stack's first part: the longest run up to a "+" that is a file, or else the shortest. */
static size_t first_part(const char *stack, char part[static PATH_MAX])
{
    size_t length = strlen(stack);
    memcpy(part, stack, length + 1);
    for (char *plus; !is_file(part) && (plus = strrchr(part, '+'));)
        *plus = '\0';
    return strlen(part);
}

bool sources_open_stack(Sources *sources, const char *stack, Fault *fault)
{
    if (strlen(stack) >= PATH_MAX - 8)
        return fault_set(fault, "the name of the rules is too long");
    const char *rest = stack;
    for (int place = 1;; place++, rest++) {
        char part[PATH_MAX];
        size_t length = first_part(rest, part);
        if (length == 0)
            return fault_set(fault, "\"%s\" lacks a name; a stack looks like tgm+big", stack);

        Search search;
        begin(&search, sources, FROM_RECIPE, fault);
        if (!is_file(part) && !is_path(part))
            find_name(&search, part);
        if (!done(&search) && !is_file(part))
            strcpy(part + length, ".lua");
        if (!done(&search) && is_file(part))
            take_given(&search, part);
        part[length] = '\0';
        if (!done(&search))
            return not_found(&search, part);

        char ask[32];
        snprintf(ask, sizeof ask, "stack %d", place);
        if (!link_found(&search, FROM_RECIPE, ask))
            return false;
        rest += length;
        if (!*rest)
            return true;
    }
}
