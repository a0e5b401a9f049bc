/* From the scripts that rules have loaded to a link's files. Those are named by how they were asked
 * for, never by where they lay, and "asks" pins each name to its file: so any layout arrives as the
 * same rules, and tells nothing of the author's folders. */
#include "match/share/private.h"

#include "core/text.h"
#include "platform/file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { STEM_SIZE = 100, SCRIPTS_MAX = 2 * SOURCES_MAX };

typedef struct {
    const Source *source;
    bool shipped, stacked;
    char name[sizeof SHIPPED_MARK + FILE_NAME_SIZE]; /* as "asks" has it; "" until it has a place */
} Script;

typedef struct {
    Script scripts[SCRIPTS_MAX];
    int count;
    const Sources *sets[2];
    Script *members[2][SOURCES_MAX]; /* for each file of each set */
    json_t *files, *asks;
    Fault *fault;
} Bundle;

static const char *base_of(const char *path)
{
    return path + file_folder_length(path);
}

static bool added(Bundle *bundle, bool fine)
{
    return fine || fault_set(bundle->fault, "out of memory");
}

/* ---- Which scripts are shipped */

static bool is_named(const Bundle *bundle, const char *name)
{
    for (int i = 0; i < bundle->count; i++)
        if (strcasecmp(bundle->scripts[i].name, name) == 0)
            return true;
    return false;
}

static void try_shipped(const Bundle *bundle, Script *script, const char *folder, const char *name)
{
    Fault ignored;
    char marked[sizeof script->name];
    snprintf(marked, sizeof marked, SHIPPED_MARK "%s%s", folder, name);
    if (script->shipped || !share_name_is_fine(name) || is_named(bundle, marked))
        return;
    char *path = share_shipped_path(folder, name, "");
    char *text = path ? file_read(path, SOURCE_MAX_SIZE, &ignored) : NULL;
    script->shipped = text && strcmp(text, script->source->text) == 0;
    if (script->shipped)
        memcpy(script->name, marked, sizeof marked);
    free(text);
    free(path);
}

/* A replay's scripts have no paths, and may be another release's: they go by their texts. A stack
 * can name only rule sets and mods. */
static void look_among_shipped(const Bundle *bundle, Script *script)
{
    static const char *const folders[] = {"rules/", "mods/", "lib/", "bots/"};
    const Source *source = script->source;
    if (source->path && !source_is_shipped(source))
        return;
    for (size_t i = 0; i < (script->stacked ? 2 : sizeof folders / sizeof *folders); i++)
        try_shipped(bundle, script, folders[i], base_of(source->name));
}

static bool is_same(const Source *a, const Source *b)
{
    if (a->path || b->path)
        return a->path && b->path && strcmp(a->path, b->path) == 0;
    return strcmp(a->label, b->label) == 0 && strcmp(a->text, b->text) == 0;
}

static Script *enrol(Bundle *bundle, const Sources *sources, int file)
{
    Script *script = bundle->scripts;
    while (script->source && !is_same(script->source, &sources->files[file]))
        script++;
    for (const Link *link = sources->links; link < sources->links + sources->link_count; link++)
        script->stacked = script->stacked || (link->file == file && link_is_stack(link));
    if (!script->source) {
        bundle->count++;
        script->source = &sources->files[file];
        look_among_shipped(bundle, script);
    }
    return script;
}

/* ---- Places for the others */

/* The file's own name, as far as a link may have it. */
static void name_file(char out[static FILE_NAME_SIZE], const char *path, const char *ending)
{
    text_copy(out, STEM_SIZE, base_of(path));
    for (char *c = out; *c; c++)
        if (strchr("\\:*?\"<>|", *c) || (c == out && *c == '.'))
            *c = '_';
    if (!file_ends_with(out, ending))
        snprintf(out + strlen(out), FILE_NAME_SIZE - STEM_SIZE, "%s%s", *out ? "" : "_", ending);
}

/* A name in a stack finds the link's file before the shipped one. */
static bool hides_shipped(const Bundle *bundle, const char *name)
{
    bool found = base_of(name) == name || strncasecmp(name, "rules/", 6) == 0 ||
                 strncasecmp(name, "mods/", 5) == 0;
    for (const Script *each = bundle->scripts; each < bundle->scripts + bundle->count; each++)
        if (found && each->shipped && each->stacked &&
            strcasecmp(base_of(each->name), base_of(name)) == 0)
            return true;
    return false;
}

static bool try_place(const Bundle *bundle, Script *script, const char *folder, const char *file)
{
    char name[FILE_NAME_SIZE];
    bool vacant = snprintf(name, sizeof name, "%s%s", folder, file) < (int)sizeof name &&
                  share_name_is_fine(name) && !is_named(bundle, name) &&
                  !hides_shipped(bundle, name);
    if (vacant)
        memcpy(script->name, name, sizeof name);
    return vacant;
}

/* Follows the folders of a path, or of a module's name, from `folder`, and never above the top. */
static void follow(char folder[static PATH_MAX], const char *name, const char *separators)
{
    size_t used = strlen(folder);
    for (size_t length; name[length = strcspn(name, separators)]; name += length + 1) {
        if (length == 2 && strncmp(name, "..", 2) == 0 && used > 0) {
            folder[used - 1] = '\0';
            used = (size_t)file_folder_length(folder);
        } else if (length > 0 && *name != '.' && used + length + 2 < PATH_MAX) {
            memcpy(folder + used, name, length);
            used += length;
            folder[used++] = '/';
        }
        folder[used] = '\0';
    }
}

/* Where the ask would find it if that is free, so that the folder reads as a person would lay it
 * out; or else in a numbered folder. */
static bool place(Bundle *bundle, Script *script, const Script *from, const char *ask)
{
    char file[FILE_NAME_SIZE];
    char folder[PATH_MAX] = "";
    const char *name = strchr(ask, ' ') ? strchr(ask, ' ') + 1 : "";
    bool module =
        strncmp(ask, "require ", 8) == 0 && !strchr(name, '/') && !file_ends_with(name, ".lua");
    name_file(file, script->source->name, ".lua");
    if (from && !from->shipped)
        follow(folder, from->name, "/");
    follow(folder, name, module ? "." : "/");
    for (int number = 2; !try_place(bundle, script, folder, file); number++)
        snprintf(folder, sizeof folder, "%d/", number);
    return added(bundle, json_object_set_new(bundle->files, script->name,
                                             json_string(script->source->text)) == 0);
}

static bool place_all(Bundle *bundle, const Sources *sources, Script **members)
{
    for (const Link *link = sources->links; link < sources->links + sources->link_count; link++) {
        const Script *from = link->from == FROM_RECIPE ? NULL : members[link->from];
        const char *space = strchr(link->ask, ' ');
        if (space && space[1] == '/')
            return fault_at(bundle->fault, from ? from->source->name : "--set", 0,
                            "\"%s\" would tell everyone of your folders; ask for it by its name, "
                            "or by a path from this file",
                            space + 1);
        if (!*members[link->file]->name && !place(bundle, members[link->file], from, link->ask))
            return false;
    }
    return true;
}

/* ---- Stacks and asks */

/* A name finds a shipped script anywhere, unless the link has a file that is called the same. */
static bool goes_without_saying(const Bundle *bundle, const Script *to, const char *ask)
{
    const char *name = NULL;
    json_t *text = NULL;
    json_object_foreach(bundle->files, name, text)
    {
        if (strcasecmp(base_of(name), base_of(to->name)) == 0)
            return false;
    }
    return to->shipped && !strchr(ask, '/') && !file_ends_with(ask, ".lua");
}

static bool add_ask(Bundle *bundle, const char *from, const char *ask, const char *to)
{
    for (size_t i = 0; i < json_array_size(bundle->asks); i++) {
        const char *old[3];
        json_unpack(json_array_get(bundle->asks, i), "[sss]", &old[0], &old[1], &old[2]);
        if (strcmp(old[0], from) == 0 && strcmp(old[1], ask) == 0)
            return strcmp(old[2], to) == 0 ||
                   fault_set(bundle->fault, "the two stacks mean different files by \"%s\"", ask);
    }
    return added(bundle, !json_array_append_new(bundle->asks, json_pack("[sss]", from, ask, to)));
}

static json_t *part_json(const Script *script)
{
    const char *base = base_of(script->name);
    return script->shipped ? json_stringn(base, strlen(base) - strlen(".lua"))
                           : json_string(script->name);
}

static bool add_links(Bundle *bundle, const Sources *sources, Script **members, json_t *stack)
{
    for (const Link *link = sources->links; link < sources->links + sources->link_count; link++) {
        const Script *to = members[link->file];
        const char *from = link->from == FROM_RECIPE ? "" : members[link->from]->name;
        if (link_is_stack(link) ? !added(bundle, json_array_append_new(stack, part_json(to)) == 0)
                                : !goes_without_saying(bundle, to, link->ask) &&
                                      !add_ask(bundle, from, link->ask, to->name))
            return false;
    }
    return true;
}

/* ---- Files that the author names */

/* How well a file goes with a script: best if it has its name, as a translation or a test does, and
 * else the nearer the better. 0 unless it lies in that script's folder tree. */
static size_t kinship(const Script *script, const char *real)
{
    const char *path = script->shipped ? NULL : script->source->path;
    size_t folder = path ? (size_t)file_folder_length(path) : 0;
    if (folder == 0 || !*script->name || strncmp(path, real, folder) != 0)
        return 0;
    size_t stem = strlen(path) - (file_ends_with(path, ".lua") ? strlen(".lua") : 0);
    return strncmp(path, real, stem) == 0 && real[stem] && strchr("._", real[stem])
               ? PATH_MAX + stem
               : folder;
}

static bool add_extra(Bundle *bundle, const char *path)
{
    char real[PATH_MAX];
    char name[2 * PATH_MAX];
    if (!file_ends_with(path, ".lua") && !file_ends_with(path, ".po"))
        return fault_at(bundle->fault, path, 0, "a link holds only .lua and .po files");
    if (!file_real(path, real))
        snprintf(real, sizeof real, "%s", path);
    const Script *kin = NULL;
    for (const Script *each = bundle->scripts; each < bundle->scripts + bundle->count; each++) {
        if (each->source->path && strcmp(each->source->path, real) == 0)
            return true;
        if (kinship(each, real) > (kin ? kinship(kin, real) : 0))
            kin = each;
    }
    if (kin)
        snprintf(name, sizeof name, "%.*s%s", file_folder_length(kin->name), kin->name,
                 real + file_folder_length(kin->source->path));
    if (!kin || !share_name_is_fine(name))
        name_file(name, path, file_ends_with(path, ".po") ? ".po" : ".lua");

    char *text = file_read(path, SOURCE_MAX_SIZE, bundle->fault);
    const char *taken = json_string_value(json_object_get(bundle->files, name));
    bool fine = text;
    if (text && taken ? strcmp(text, taken) != 0 : text && hides_shipped(bundle, name))
        fine = fault_at(bundle->fault, path, 0, "the link has another %s; rename this one", name);
    fine = fine && added(bundle, json_object_set_new(bundle->files, name, json_string(text)) == 0);
    free(text);
    return fine;
}

/* ---- The whole */

static bool gather(Bundle *bundle, json_t *contents, const char *const *extras)
{
    static const char *const keys[] = {"stack", "rival_stack"};
    int count = bundle->sets[1] ? 2 : 1;
    for (int set = 0; set < count; set++)
        for (int file = 0; file < bundle->sets[set]->file_count; file++)
            bundle->members[set][file] = enrol(bundle, bundle->sets[set], file);
    for (int set = 0; set < count; set++)
        if (!place_all(bundle, bundle->sets[set], bundle->members[set]))
            return false;
    for (; extras && *extras; extras++)
        if (!add_extra(bundle, *extras))
            return false;
    for (int set = 0; set < count; set++) {
        json_t *stack = json_array();
        if (!added(bundle, json_object_set_new(contents, keys[set], stack) == 0) ||
            !add_links(bundle, bundle->sets[set], bundle->members[set], stack))
            return false;
    }
    return added(
        bundle,
        (!json_object_size(bundle->files) || !json_object_set(contents, "files", bundle->files)) &&
            (!json_array_size(bundle->asks) || !json_object_set(contents, "asks", bundle->asks)));
}

bool share_bundle(json_t *contents, const Sources *own, const Sources *rival,
                  const char *const *extras, Fault *fault)
{
    Bundle *bundle = calloc(1, sizeof *bundle);
    if (!bundle)
        return fault_set(fault, "out of memory");
    bundle->sets[0] = own;
    bundle->sets[1] = rival;
    bundle->files = json_object();
    bundle->asks = json_array();
    bundle->fault = fault;
    bool fine = gather(bundle, contents, extras);
    json_decref(bundle->files);
    json_decref(bundle->asks);
    free(bundle);
    return fine;
}
