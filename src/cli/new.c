#include "cli/cli.h"

#include "core/text.h"
#include "platform/file.h"
#include "platform/folders.h"
#include "platform/save.h"
#include "script/tool.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RULES, TEST, EDITOR, FILE_COUNT, NAME_MAX_SIZE = 240 };

typedef struct {
    char folder[PATH_MAX]; /* as typed, with its slash; or "" */
    char name[NAME_MAX_SIZE];
    char paths[FILE_COUNT][PATH_MAX + NAME_MAX_SIZE + 16];
} Project;

static bool strip_ending(char *text, const char *ending)
{
    if (!file_ends_with(text, ending))
        return false;
    text[strlen(text) - strlen(ending)] = '\0';
    return true;
}

static Status read_name(const Args *args, Project *project)
{
    const char *typed = args->operands[0];
    const char *name = strrchr(typed, '/') ? strrchr(typed, '/') + 1 : typed;
    text_copy(project->folder, sizeof project->folder, typed);
    text_copy(project->name, sizeof project->name, name);
    if (strcmp(project->folder, typed) != 0 || strcmp(project->name, name) != 0)
        return cli_usage(args, "a name is plain text of less than %d bytes", NAME_MAX_SIZE);
    project->folder[name - typed] = '\0';
    strip_ending(project->name, ".lua");
    if (strspn(project->name, ". ") == strlen(project->name))
        return cli_usage(args, "\"%s\" lacks a name, as in: mino new my-rules", typed);

    /* That ending is for scenario files alone. */
    char stem[NAME_MAX_SIZE];
    memcpy(stem, project->name, sizeof stem);
    const char *ending = strip_ending(stem, "_test") ? "-test" : "";
    size_t size = sizeof *project->paths;
    snprintf(project->paths[RULES], size, "%s%s%s.lua", project->folder, stem, ending);
    snprintf(project->paths[TEST], size, "%s%s%s_test.lua", project->folder, stem, ending);
    snprintf(project->paths[EDITOR], size, "%s.luarc.json", project->folder);
    return STATUS_OK;
}

/* What `extends` calls a file, in a script that lies in the real folder `home`. */
static json_t *base_name(const Source *file, const char *home, Fault *fault)
{
    if (!file->path || file_status(file->path).kind != FILE_PLAIN) {
        fault_at(fault, file->name, 0, "only a file on the disk can be extended");
        return NULL;
    }
    size_t length = strcmp(home, "/") == 0 ? 0 : strlen(home);
    /* A file that the user gave by its path has its own folder, with the slash, as its root. */
    if (file->root && file->root[strlen(file->root) - 1] != '/') {
        const char *name = strrchr(file->name, '/') + 1;
        return json_stringn(name, strlen(name) - strlen(".lua"));
    }
    if (strncmp(file->path, home, length) == 0 && file->path[length] == '/')
        return json_sprintf(".%s", file->path + length);
    return json_string(file->path); /* good only within the script folders */
}

static json_t *write_texts(const Project *project, const Sources *sources, Fault *fault)
{
    char home[PATH_MAX];
    if (!file_real(*project->folder ? project->folder : ".", home)) {
        fault_at(fault, project->paths[RULES], 0, "%s", strerror(errno));
        return NULL;
    }
    json_t *bases = json_array();
    fault_set(fault, "--from names a file whose path is not plain text");
    for (const Link *link = sources->links; link < sources->links + sources->link_count; link++) {
        if (link->from == FROM_RECIPE && strncmp(link->ask, "stack ", 6) == 0 &&
            json_array_append_new(bases, base_name(&sources->files[link->file], home, fault))) {
            json_decref(bases);
            return NULL;
        }
    }
    json_t *given = json_pack("{ss ss so}", "name", project->name, "file",
                              project->paths[RULES] + strlen(project->folder), "bases", bases);
    json_t *texts = tool_run(&(Tool){.module = "template", .argument = given}, fault);
    json_decref(given);
    return texts;
}

static bool loads(const char *path, Fault *fault)
{
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = path}, fault);
    ruleset_free(ruleset);
    return ruleset || fault_set(fault,
                                "%s\nNothing was written. Make the new file beside the "
                                "one that it extends.",
                                fault->message);
}

/* Both files, or neither. */
static bool create_scripts(const Project *project, const json_t *texts, Fault *fault)
{
    if (!save_new(project->paths[RULES], json_string_value(json_object_get(texts, "rules")), fault))
        return false;
    if (loads(project->paths[RULES], fault) &&
        save_new(project->paths[TEST], json_string_value(json_object_get(texts, "test")), fault))
        return true;
    save_remove(project->paths[RULES]);
    return false;
}

/* The text of .luarc.json, which the caller frees; or NULL. */
static char *editor_settings(const char *scripts)
{
    /* scripts/types/sandbox.lua stands in for the first two. */
    static const char *const absent[] = {"basic", "package", "io", "os", "debug", "coroutine"};
    json_t *builtin = json_object();
    for (size_t i = 0; i < sizeof absent / sizeof *absent; i++)
        json_object_set_new(builtin, absent[i], json_string("disable"));
    json_t *settings = json_pack("{ss s[o o] so}", "runtime.version", "Lua 5.4",
                                 "workspace.library", json_sprintf("%s/types", scripts),
                                 json_sprintf("%s/lib", scripts), "runtime.builtin", builtin);
    char *json = json_dumps(settings, JSON_INDENT(2));
    char *text = json ? file_path("%s\n", json) : NULL;
    free(json);
    json_decref(settings);
    return text;
}

static void set_up_editor(const Project *project)
{
    Fault fault;
    char *scripts = folder_shipped();
    char *text = scripts ? editor_settings(scripts) : NULL;
    char *old = text ? file_read(project->paths[EDITOR], 1 << 20, &fault) : NULL;
    if (old && !strstr(old, scripts))
        printf("Kept %s. For completion, add %s/types and %s/lib to its workspace.library.\n",
               project->paths[EDITOR], scripts, scripts);
    else if (!old && text && save_new(project->paths[EDITOR], text, &fault))
        printf("Wrote %s, for completion by lua-language-server\n", project->paths[EDITOR]);
    else if (!old && text)
        cli_fail(&fault);
    free(old);
    free(text);
    free(scripts);
}

/* A command that can be pasted into a shell. */
static void print_command(const char *command, const char *path)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "+-_./";
    const char *quote = path[strspn(path, plain)] ? "'" : "";
    printf("  mino %s %s%s", command, quote, *path == '-' ? "./" : "");
    for (; *path; path++)
        printf(*path == '\'' ? "'\\%c'" : "%c", *path);
    puts(quote);
}

static Status start(const Args *args)
{
    Project project;
    Ruleset *from = NULL;
    Status status = read_name(args, &project);
    if (status == STATUS_OK)
        status = cli_load(args, args_value(args, "from"), &from);
    if (status != STATUS_OK)
        return status;

    Fault fault;
    json_t *texts = save_folders(project.paths[RULES], &fault)
                        ? write_texts(&project, ruleset_recipe(from)->sources, &fault)
                        : NULL;
    bool created = texts && create_scripts(&project, texts, &fault);
    json_decref(texts);
    ruleset_free(from);
    if (!created)
        return cli_fail(&fault);

    printf("Wrote %s and %s\n", project.paths[RULES], project.paths[TEST]);
    set_up_editor(&project);
    puts("\nStart the game, then edit the file and save it:");
    print_command("play", project.paths[RULES]);
    print_command("check", project.paths[RULES]);
    print_command("test", project.paths[TEST]);
    return STATUS_OK;
}

const Command new_command = {
    .name = "new",
    .operands = "NAME",
    .summary = "Start a rule file, with a test and editor completion",
    .details = "Writes NAME.lua, NAME_test.lua and .luarc.json, and overwrites nothing.\n\n"
               "  mino new narrow --from guideline\n"
               "  mino new mods/big-tgm --from tgm+big",
    .min_operands = 1,
    .max_operands = 1,
    .flags = (const Flag[]){{"from", "RULES", "what it extends (default)"}, {0}},
    .run = start,
};
