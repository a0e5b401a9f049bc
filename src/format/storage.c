#include "format/storage.h"

#include "platform/file.h"
#include "platform/folders.h"
#include "platform/save.h"

#include <stdlib.h>
#include <string.h>

enum { BYTES_PER_CONTAINER = 16 };

char *storage_path(Folder folder, const char *name, Fault *fault)
{
    char *base = folder == FOLDER_CONFIG ? folder_config() : folder_own();
    if (!base) {
        fault_set(fault, "there is no folder to keep files in: set HOME");
        return NULL;
    }
    char *path = file_path("%s/%s%s", base, folder == FOLDER_REPLAYS ? "replays/" : "", name);
    free(base);
    if (!path)
        fault_set(fault, "out of memory");
    return path;
}

json_t *storage_object(const Format *format)
{
    return json_pack("{s:s, s:i}", "format", format->name, "version", format->version);
}

size_t storage_count_marks(const char *text, const char *marks)
{
    size_t count = 0;
    for (bool quoted = false; *text; text++) {
        if (quoted && text[0] == '\\' && text[1])
            text++;
        else if (*text == '"')
            quoted = !quoted;
        else if (!quoted && strchr(marks, *text))
            count++;
    }
    return count;
}

static bool check_format(const char *path, const json_t *object, const Format *format, Fault *fault)
{
    const char *name = json_string_value(json_object_get(object, "format"));
    json_int_t version = json_integer_value(json_object_get(object, "version"));
    if (!name || strcmp(name, format->name) != 0)
        return fault_at(fault, path, 0, "this is not a %s file: it lacks \"format\": \"%s\"",
                        format->name, format->name);
    if (version < 1)
        return fault_at(fault, path, 0, "damaged: \"version\" must be a whole number from 1");
    if (version > format->version)
        return fault_at(fault, path, 0,
                        "a newer Mino wrote this file (version %lld; this one reads up to %d)",
                        (long long)version, format->version);
    return true;
}

/* Names the slips that a person editing JSON makes most, from the token that ends at `end`. */
static const char *remedy(const char *text, int end)
{
    if (end < 1 || (size_t)end > strlen(text))
        return "";
    char token = text[--end];
    while (end > 0 && strchr(" \t\r\n", text[end - 1]))
        end--;
    if (strchr("]}", token) && end > 0 && text[end - 1] == ',')
        return "; remove the comma before it";
    return strchr("/#", token) ? "; JSON has no comments" : "";
}

json_t *storage_parse(const char *path, const char *text, const Format *format, Fault *fault)
{
    if (storage_count_marks(text, "[{") > format->limit / BYTES_PER_CONTAINER) {
        fault_at(fault, path, 0, "damaged: it holds too many values");
        return NULL;
    }
    json_error_t error;
    json_t *object = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!object) {
        fault_at(fault, path, error.line > 0 ? error.line : 0, "damaged, or not a %s file: %s%s",
                 format->name, error.text, remedy(text, error.position));
    } else if (!check_format(path, object, format, fault)) {
        json_decref(object);
        object = NULL;
    }
    return object;
}

json_t *storage_read(const char *path, const Format *format, Fault *fault)
{
    char *text = file_read(path, format->limit, fault);
    json_t *object = text ? storage_parse(path, text, format, fault) : NULL;
    free(text);
    return object;
}

json_t *storage_read_or_new(const char *path, const Format *format, Fault *fault)
{
    if (file_status(path).kind != FILE_NONE)
        return storage_read(path, format, fault);
    json_t *object = storage_object(format);
    if (!object)
        fault_set(fault, "out of memory");
    return object;
}

static bool write_object(const char *path, json_t *object, const Format *format, Fault *fault)
{
    bool stamped = json_object_set_new(object, "version", json_integer(format->version)) == 0;
    char *json = stamped ? json_dumps(object, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) : NULL;
    char *text = json ? file_path("%s\n", json) : NULL;
    bool fine = false;
    if (!text)
        fault_set(fault, "out of memory");
    else if (strlen(text) > format->limit)
        fault_at(fault, path, 0, "cannot save: it would be over %zu bytes", format->limit);
    else
        fine = save_file(path, text, fault);
    free(text);
    free(json);
    return fine;
}

bool storage_update(const char *path, const Format *format,
                    bool (*change)(void *context, json_t *object, Fault *fault), void *context,
                    Fault *fault)
{
    int lock = save_lock(path, fault);
    if (lock < 0)
        return false;
    json_t *object = storage_read_or_new(path, format, fault);
    bool fine =
        object && change(context, object, fault) && write_object(path, object, format, fault);
    json_decref(object);
    save_unlock(lock);
    return fine;
}
