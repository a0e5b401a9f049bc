#include "script/sources.h"

#include "core/digest.h"
#include "core/text.h"
#include "platform/file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void sources_clear(Sources *sources)
{
    for (Source *file = sources->files; file < sources->files + sources->file_count; file++) {
        free(file->name);
        free(file->label);
        free(file->path);
        free(file->root);
        free(file->text);
    }
    for (int i = 0; i < sources->link_count; i++)
        free(sources->links[i].ask);
    free(sources->share);
    json_decref(sources->asks);
    sources->share = NULL;
    sources->asks = NULL;
    sources->file_count = sources->link_count = 0;
    sources->closed = false;
}

const Source *sources_labelled(const Sources *sources, const char *label)
{
    for (const Source *file = sources->files; file < sources->files + sources->file_count; file++)
        if (strcmp(file->label, label) == 0)
            return file;
    return NULL;
}

static char *new_label(const Sources *sources, const char *name)
{
    char base[256];
    text_copy(base, sizeof base, name + file_folder_length(name));
    char *label = file_path("%s", base);
    for (int number = 2; label && sources_labelled(sources, label); number++) {
        free(label);
        label = file_path("%s (%d)", base, number);
    }
    return label;
}

const char *sources_name(const Sources *sources, const char *label)
{
    const Source *file = sources_labelled(sources, label);
    return file ? file->name : label;
}

static bool mentions(const char *text, const char *member)
{
    for (const char *at = text; (at = strstr(at, member)); at++) {
        const char *before = at;
        while (before > text && isspace((unsigned char)before[-1]))
            before--;
        char after = at[strlen(member)];
        if (before > text && strchr(":.\"'", before[-1]) && !isalnum((unsigned char)after) &&
            after != '_')
            return true;
    }
    return false;
}

bool sources_mention(const Sources *sources, const char *member)
{
    for (int i = 0; i < sources->file_count; i++)
        if (mentions(sources->files[i].text, member))
            return true;
    return false;
}

int sources_add_file(Sources *sources, const char *name, const char *text, const char *path,
                     const char *root, Fault *fault)
{
    if (sources->file_count == SOURCES_MAX) {
        fault_set(fault, "the rules load more than the limit of %d files", SOURCES_MAX);
        return -1;
    }
    Source file = {strdup(name), new_label(sources, name), path ? strdup(path) : NULL,
                   root ? strdup(root) : NULL, strdup(text)};
    if (file.name && file.label && file.text && (file.path || !path) && (file.root || !root)) {
        sources->files[sources->file_count] = file;
        return sources->file_count++;
    }
    free(file.name);
    free(file.label);
    free(file.path);
    free(file.root);
    free(file.text);
    fault_set(fault, "out of memory");
    return -1;
}

int sources_add(Sources *sources, const char *name, const char *text, Fault *fault)
{
    return sources_add_file(sources, name, text, NULL, NULL, fault);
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
        if (sources_add_file(to, file->name, file->text, file->path, file->root, fault) < 0)
            return false;
    for (const Link *link = from->links; link < from->links + from->link_count; link++)
        if (!sources_link(to, link->from, link->ask, link->file, fault))
            return false;
    to->closed = true;
    to->share = from->share ? strdup(from->share) : NULL;
    return to->share || !from->share || fault_set(fault, "out of memory");
}

uint64_t sources_digest(uint64_t digest, const Sources *sources)
{
    for (int i = 0; i < sources->file_count; i++)
        digest = digest_text(digest, sources->files[i].text);
    return digest;
}
