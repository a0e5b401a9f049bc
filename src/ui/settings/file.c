#include "ui/settings/settings.h"

#include "format/storage.h"
#include "platform/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Format format = {"mino settings", SETTINGS_VERSION, 1 << 20};
static const char file_name[] = "settings.json";

/* The sections that hold bindings. */
typedef struct {
    const char *name;
    Kit kit;
    Device device;
} Sheet;

enum { SHEET_COUNT = 5 };
static const Sheet sheets[SHEET_COUNT] = {
    {"keys", KIT_ALONE, DEVICE_KEYBOARD},         {"buttons", KIT_ALONE, DEVICE_PAD},
    {"player1_keys", KIT_FIRST, DEVICE_KEYBOARD}, {"player2_keys", KIT_SECOND, DEVICE_KEYBOARD},
    {"player2_buttons", KIT_SECOND, DEVICE_PAD},
};

static bool sheet_has(const Sheet *sheet, Control control)
{
    return control < CONTROL_BUTTON || (control >= CONTROL_MENU && sheet->kit == KIT_ALONE);
}

static json_t *value_json(const Setting *setting, const Settings *settings)
{
    const void *value = setting_value(setting, settings);
    if (setting->type == SETTING_SWITCH)
        return json_boolean(*(const bool *)value);
    if (setting->type == SETTING_NUMBER)
        return json_integer(*(const int *)value);
    return *(const char *)value ? json_string(value) : json_null();
}

json_t *keys_json(const Key keys[KEYS_PER_CONTROL])
{
    json_t *list = json_array();
    char name[NAME_SIZE];
    for (int i = 0; i < KEYS_PER_CONTROL && keys[i].type != KEY_NONE; i++)
        json_array_append_new(list, json_string(key_name(name, keys[i])));
    return list;
}

/* Takes the references to both values. The file's own stays unless they differ. */
static bool put(json_t *object, const char *section, const char *name, json_t *before, json_t *now)
{
    if (!json_object_get(object, section))
        json_object_set_new(object, section, json_object());
    json_t *values = json_object_get(object, section);
    bool done = (json_equal(before, now) && json_object_get(values, name)) ||
                json_object_set(values, name, now) == 0;
    json_decref(before);
    json_decref(now);
    return done;
}

/* The readers below return NULL, or what is wrong with the value. */

static const char *read_value(const Setting *setting, Settings *settings, const json_t *value)
{
    void *field = setting_field(setting, settings);
    json_int_t number = json_is_integer(value) ? json_integer_value(value) : -1;
    if (setting->type == SETTING_SWITCH) {
        if (!json_is_boolean(value))
            return "must be true or false";
        *(bool *)field = json_is_true(value);
    } else if (setting->type == SETTING_NUMBER) {
        const int *last = setting->steps;
        while (last[1] >= 0)
            last++;
        if (number < 0)
            return "must be a whole number, 0 or more";
        *(int *)field = number < *last ? (int)number : *last;
    } else if (setting->type == SETTING_LANGUAGE && !json_is_null(value) &&
               !(json_is_string(value) && language_is_code(json_string_value(value)))) {
        return "must be a language's code such as \"ja\" or \"en\", or null";
    } else if (json_is_string(value) && json_string_length(value) < HANDLING_SIZE) {
        snprintf(field, HANDLING_SIZE, "%s", json_string_value(value));
    } else if (number >= 0 && setting->type == SETTING_DELAY) {
        snprintf(field, HANDLING_SIZE, "%lld", (long long)number);
    } else if (!json_is_null(value)) {
        return setting->type == SETTING_DELAY
                   ? "must be a whole number of ticks, a time such as \"133ms\", or null"
                   : "must be a speed such as \"2 ticks\" or \"20G\", or null";
    }
    return NULL;
}

const char *keys_parse(const json_t *list, Device device, Key keys[KEYS_PER_CONTROL])
{
    size_t count = json_is_string(list) ? 1 : json_array_size(list);
    if (count > KEYS_PER_CONTROL || !(json_is_array(list) || json_is_string(list)))
        return "must be a list of up to four names";
    memset(keys, 0, KEYS_PER_CONTROL * sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        const char *name = json_string_value(json_is_array(list) ? json_array_get(list, i) : list);
        keys[i] = key_named(device, name ? name : "");
        if (keys[i].type == KEY_NONE)
            return device == DEVICE_PAD
                       ? "has an unknown name; buttons are like \"a\", \"dpleft\" or \"-leftx\""
                       : "has an unknown name; keys are like \"Z\", \"Space\" or \"Left Shift\"";
    }
    return NULL;
}

/* A key that the file gives to two controls goes to the one that does not have it by default, so
 * that one edit moves it. */
static const char *read_keys(Settings *settings, const Sheet *sheet, Control control, json_t *list)
{
    Bindings *bindings = &settings->bindings[sheet->kit];
    Device device = sheet->device;
    Key keys[KEYS_PER_CONTROL];
    const char *problem = keys_parse(list, device, keys);
    if (problem)
        return problem;
    memset(bindings->keys[device][control], 0, sizeof keys);
    for (int i = 0; i < KEYS_PER_CONTROL && keys[i].type != KEY_NONE; i++) {
        Control holder = bindings_find(bindings, keys[i]);
        Control usual = bindings_find(&default_bindings[sheet->kit], keys[i]);
        if (holder == CONTROL_NONE || holder == usual)
            bindings_add(bindings, control, keys[i]);
        else if (control != usual && control != holder)
            problem = "has a key that is already in use";
    }
    return problem;
}

static const char *read_memo(Memos *memos, MemoKind kind, const char *name, const json_t *value)
{
    Key keys[KEYS_PER_CONTROL];
    const char *problem = NULL;
    if (kind < MEMO_OPTION)
        problem = keys_parse(value, (Device)kind, keys);
    else if (!json_is_number(value) && !json_is_string(value) && !json_is_boolean(value))
        problem = "must be a number, a string, true or false";
    return problem || memos_set(memos, kind, name, value) ? problem : "is too long";
}

static const char *read_entry(Settings *settings, const char *section, const char *name,
                              json_t *value)
{
    for (const Setting *setting = setting_table; setting < setting_table + SETTING_COUNT; setting++)
        if (strcmp(setting->section, section) == 0 && strcmp(setting->name, name) == 0)
            return read_value(setting, settings, value);
    for (const Sheet *sheet = sheets; sheet < sheets + SHEET_COUNT; sheet++)
        for (Control control = 0; control < CONTROL_COUNT; control++)
            if (sheet_has(sheet, control) && strcmp(sheet->name, section) == 0 &&
                strcmp(control_name(control), name) == 0)
                return read_keys(settings, sheet, control, value);
    for (MemoKind kind = 0; kind < MEMO_KINDS; kind++)
        if (strcmp(memo_sections[kind], section) == 0)
            return read_memo(&settings->memos, kind, name, value);
    return "is not a setting";
}

/* Reads all that it can, and reports the first fault. */
static bool read_object(Settings *settings, json_t *object, const char *path, Fault *fault)
{
    bool fine = true;
    const char *section;
    json_t *values;
    json_object_foreach(object, section, values)
    {
        bool header = strcmp(section, "format") == 0 || strcmp(section, "version") == 0;
        if (fine && !header && !json_is_object(values))
            fine = fault_at(fault, path, 0, "%s is not a section, such as \"handling\": {...}",
                            section);
        const char *name;
        json_t *value;
        json_object_foreach(values, name, value)
        {
            const char *problem = read_entry(settings, section, name, value);
            if (fine && problem)
                fine = fault_at(fault, path, 0, "%s.%s %s", section, name, problem);
        }
    }
    return fine;
}

bool settings_load(Settings *settings, Fault *fault)
{
    *settings = settings_default();
    char *path = storage_path(FOLDER_CONFIG, file_name, fault);
    json_t *object = path ? storage_read_or_new(path, &format, fault) : NULL;
    bool fine = object && read_object(settings, object, path, fault);
    json_decref(object);
    free(path);
    return fine;
}

typedef struct {
    const Settings *before, *now;
    const char *path;
} Change;

/* What is for two players, or came later, is written once it has been changed. Until then the file
 * is one that earlier releases can read too. */
static bool write_setting(const Change *change, const Setting *setting, json_t *object)
{
    if ((setting->later || setting >= handling_settings(1)) &&
        setting_agrees(setting, change->before, change->now))
        return true;
    return put(object, setting->section, setting->name, value_json(setting, change->before),
               value_json(setting, change->now));
}

/* One binding bears on another, so a section is written whole. */
static bool write_sheet(const Change *change, const Settings *stored, const Sheet *sheet,
                        json_t *object)
{
    Device device = sheet->device;
    const Bindings *now = &change->now->bindings[sheet->kit];
    if (memcmp(change->before->bindings[sheet->kit].keys[device], now->keys[device],
               sizeof *now->keys) == 0) {
        if (sheet->kit != KIT_ALONE)
            return true;
        now = &stored->bindings[sheet->kit];
    }
    for (Control control = 0; control < CONTROL_COUNT; control++)
        if (sheet_has(sheet, control) && !put(object, sheet->name, control_name(control), NULL,
                                              keys_json(now->keys[device][control])))
            return false;
    return true;
}

static bool change_object(void *context, json_t *object, Fault *fault)
{
    const Change *change = context;
    Settings stored = settings_default();
    if (!read_object(&stored, object, change->path, fault))
        return false;
    bool done = true;
    for (const Setting *setting = setting_table; setting < setting_table + SETTING_COUNT; setting++)
        done = done && write_setting(change, setting, object);
    for (const Sheet *sheet = sheets; sheet < sheets + SHEET_COUNT; sheet++)
        done = done && write_sheet(change, &stored, sheet, object);
    done = done && memos_write(&change->before->memos, &change->now->memos, object);
    return done || fault_set(fault, "out of memory");
}

bool settings_save(const Settings *before, const Settings *settings, Fault *fault)
{
    char *path = storage_path(FOLDER_CONFIG, file_name, fault);
    Change change = {before, settings, path};
    bool saved = path && storage_update(path, &format, change_object, &change, fault);
    free(path);
    return saved;
}

void settings_create(void)
{
    Fault ignored; /* nothing is lost yet, and the first change will report it */
    Settings defaults = settings_default();
    char *path = storage_path(FOLDER_CONFIG, file_name, &ignored);
    if (path && !file_exists(path))
        settings_save(&defaults, &defaults, &ignored);
    free(path);
}
