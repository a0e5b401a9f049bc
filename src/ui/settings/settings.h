/* The player's settings, and the file that keeps them. */
#ifndef MINO_UI_SETTINGS_SETTINGS_H
#define MINO_UI_SETTINGS_SETTINGS_H

#include "core/fault.h"
#include "ui/settings/memos.h"
#include "ui/words/language.h"

#include <stddef.h>

enum { SETTINGS_VERSION = 1, HANDLING_COUNT = 6, HANDLING_SIZE = 24 };

/* As a rule file would say them ("133ms", "2", "20G"), or "" to leave one to the rules. */
typedef struct {
    char das[HANDLING_SIZE], arr[HANDLING_SIZE], soft_drop[HANDLING_SIZE];
    char cut[HANDLING_SIZE], guard[HANDLING_SIZE];
    bool exact; /* das and arr are not rounded to ticks */
} OwnHandling;

typedef struct {
    OwnHandling handling[PLAYERS_MAX]; /* the first is also for playing alone */

    int volume;                   /* 0 to 100 */
    int frame_rate;               /* 0 for the display's */
    int ghost, grid;              /* how strongly they show, from 0 to 100 */
    char language[LANGUAGE_SIZE]; /* a code, or "" for the environment's */
    bool fullscreen, vsync, show_keys, warning;
    bool color_blind, patterns, reduced_motion;
    Bindings bindings[KIT_COUNT]; /* with no keys for scripts' buttons, which are among the memos */
    Memos memos;
} Settings;

typedef enum {
    SETTING_DELAY,
    SETTING_SPEED,
    SETTING_NUMBER,
    SETTING_SWITCH,
    SETTING_LANGUAGE
} SettingType;

/* One field of Settings, for the file and for the menu. */
typedef struct {
    const char *section; /* the file's object */
    const char *name;
    size_t offset;
    SettingType type;
    const int *steps; /* that the menu offers, rising, ending with -1 */
    const char *title;
    const char *help;
    bool later; /* the first release lacks it */
} Setting;

/* The first player's handling comes first, and the second's last, from SECOND_HANDLING. */
enum { SECOND_HANDLING = 18, SETTING_COUNT = SECOND_HANDLING + HANDLING_COUNT };
extern const Setting setting_table[SETTING_COUNT];

/* The first of a player's HANDLING_COUNT settings. Players are counted from 0. */
static inline const Setting *handling_settings(int player)
{
    return &setting_table[player ? SECOND_HANDLING : 0];
}

static inline bool setting_is_handling(const Setting *setting)
{
    return setting < setting_table + HANDLING_COUNT || setting >= handling_settings(1);
}

static inline void *setting_field(const Setting *setting, Settings *settings)
{
    return (char *)settings + setting->offset;
}

static inline const void *setting_value(const Setting *setting, const Settings *settings)
{
    return (const char *)settings + setting->offset;
}

Settings settings_default(void);

bool setting_agrees(const Setting *setting, const Settings *one, const Settings *other);
bool settings_same_handling(const Settings *one, const Settings *other);

/* Whether it is a delay that now keeps its fraction of a tick. */
bool setting_is_exact(const Setting *setting, const Settings *settings);

/* With no file these are the defaults. After a fault they hold whatever could be read. */
bool settings_load(Settings *settings, Fault *fault);

/* Writes the defaults, for a person to edit, if there is no file yet and one can be made. */
void settings_create(void);

/* Writes what differs from `before` into the file, and leaves the rest as a person or another
 * window has it. A damaged or newer file is a fault, and stays as it is. */
bool settings_save(const Settings *before, const Settings *settings, Fault *fault);

/* A control's keys as the file has them. Parsing returns NULL, or what is wrong with the list. */
json_t *keys_json(const Key keys[KEYS_PER_CONTROL]);
const char *keys_parse(const json_t *list, Device device, Key keys[KEYS_PER_CONTROL]);

/* Moves to the next value up (1) or down (-1), or to the default (0). Handling that is left to the
 * rules moves on from what `rules` has. An exact delay moves by a millisecond, but by a tick for 2
 * or -2. */
void setting_step(const Setting *setting, Settings *settings, int way, const Rules *rules);

/* The value as a person reads it. Returns false if it is left to the rules. */
bool setting_text(const Setting *setting, const Settings *settings, const Rules *rules,
                  char out[NAME_SIZE]);

/* The handling, for Recipe.preferences. `list` points into `texts`. */
typedef struct {
    char texts[HANDLING_COUNT][2 * HANDLING_SIZE];
    const char *list[HANDLING_COUNT + 1];
} Preferences;

void settings_preferences(const Settings *settings, int player, Preferences *preferences);

#endif
