/* The settings as the menu and the rules see them. file.c reads and writes them. */
#include "ui/settings/settings.h"

#include "core/text.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_RATE = 60, INSTANT = 20 * USUAL_RATE, LONGEST_DELAY = 500 };

/* Whole ticks, at the usual rate. */
static const int delays[] = {0,   17,  33,  50,  67,  83,  100, 117, 133, 150, 167, 183,
                             200, 217, 233, 250, 267, 283, 300, 333, 400, 500, -1};
static const int speeds[] = {6, 10, 15, 20, 30, 60, 120, 300, INSTANT, -1}; /* rows in 60 ticks */
static const int volumes[] = {0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, -1};
static const int strengths[] = {0, 10, 25, 50, 75, 100, -1};
static const int frame_rates[] = {0, 30, 60, 120, 144, 240, 360, -1};

#define FIELD(section, name) section, #name, offsetof(Settings, name)

/* clang-format off */
#define OWN(section, player, name) section, #name, offsetof(Settings, handling[player].name)
#define HANDLING(section, player) \
    {OWN(section, player, das), SETTING_DELAY, delays, N_("Repeat delay (DAS)"), \
     .help = N_("How long you hold left or right before the piece starts to slide.")}, \
    {OWN(section, player, arr), SETTING_DELAY, delays, N_("Repeat interval (ARR)"), \
     .help = N_("The time for each column of a slide. At 0 the piece goes to the wall at once.")}, \
    {OWN(section, player, exact), SETTING_SWITCH, NULL, N_("Finer than a tick"), \
     .help = N_("Sets DAS and ARR to the millisecond, and times them from the very moment of a key."), .later = true}, \
    {OWN(section, player, soft_drop), SETTING_SPEED, speeds, N_("Soft drop speed"), \
     .help = N_("How fast the piece falls while you hold soft drop.")}, \
    {OWN(section, player, cut), SETTING_DELAY, delays, N_("DAS cut"), \
     .help = N_("How long a held direction waits when a new piece appears.")}, \
    {OWN(section, player, guard), SETTING_DELAY, delays, N_("Drop guard"), \
     .help = N_("How long hard drop is ignored after a piece has locked by itself.")}
/* clang-format on */

const Setting setting_table[SETTING_COUNT] = {
    HANDLING(N_("handling"), 0),
    {FIELD(N_("sound"), volume), SETTING_NUMBER, volumes, N_("Volume"),
     .help = N_("How loud the sounds are.")},
    {FIELD(N_("display"), fullscreen), SETTING_SWITCH, NULL, N_("Full screen"),
     .help = N_("Fills the display.")},
    {FIELD("display", show_keys), SETTING_SWITCH, NULL, N_("Show the keys"),
     .help = N_("Lists the controls beside the board.")},
    {FIELD("display", ghost), SETTING_NUMBER, strengths, N_("Ghost"),
     .help = N_("How strongly the landing place shows, in games that have a ghost."),
     .later = true},
    {FIELD("display", grid), SETTING_NUMBER, strengths, N_("Grid"),
     .help = N_("How strongly the lines between the cells show."), .later = true},
    {FIELD("display", warning), SETTING_SWITCH, NULL, N_("Danger warning"),
     .help = N_("Reddens the well and sounds an alarm as the stack nears the top."), .later = true},
    {FIELD("display", frame_rate), SETTING_NUMBER, frame_rates, N_("Frame rate"),
     .help = N_("The most frames drawn in a second. The game itself is the same at any rate.")},
    {FIELD("display", vsync), SETTING_SWITCH, NULL, N_("Vertical sync"),
     .help = N_("Prevents tearing. Presses are then timed only to the nearest frame.")},
    {FIELD("display", language), SETTING_LANGUAGE, NULL, N_("Language"),
     .help = N_("The language of the window. Games and replays are the same in all."),
     .later = true},
    {FIELD(N_("accessibility"), color_blind), SETTING_SWITCH, NULL, N_("Colour-blind palette"),
     .help = N_("Replaces the colours of any rules with ones that are easier to tell apart.")},
    {FIELD("accessibility", patterns), SETTING_SWITCH, NULL, N_("Cell patterns"),
     .help = N_("Gives the cells of each piece a mark of their own.")},
    {FIELD("accessibility", reduced_motion), SETTING_SWITCH, NULL, N_("Reduced motion"),
     .help = N_("No flashes, trails, sparks or shaking. Call-outs and warnings stand still.")},
    HANDLING("player2_handling", 1),
};

Settings settings_default(void)
{
    Settings settings = {.volume = 50, .ghost = 50, .grid = 50, .show_keys = true, .warning = true};
    memcpy(settings.bindings, default_bindings, sizeof default_bindings);
    return settings;
}

_Static_assert((int)LANGUAGE_SIZE == (int)HANDLING_SIZE, "field_size");

static size_t field_size(const Setting *setting)
{
    return setting->type == SETTING_SWITCH   ? sizeof(bool)
           : setting->type == SETTING_NUMBER ? sizeof(int)
                                             : HANDLING_SIZE;
}

bool setting_agrees(const Setting *setting, const Settings *one, const Settings *other)
{
    const void *a = setting_value(setting, one), *b = setting_value(setting, other);
    size_t size = field_size(setting);
    return (size == HANDLING_SIZE ? strcmp(a, b) : memcmp(a, b, size)) == 0;
}

bool settings_same_handling(const Settings *one, const Settings *other)
{
    for (const Setting *setting = setting_table; setting < setting_table + SETTING_COUNT; setting++)
        if (setting_is_handling(setting) && !setting_agrees(setting, one, other))
            return false;
    return true;
}

bool setting_is_exact(const Setting *setting, const Settings *settings)
{
    return settings->handling[setting >= handling_settings(1)].exact &&
           (strcmp(setting->name, "das") == 0 || strcmp(setting->name, "arr") == 0);
}

static double rules_amount(const Setting *setting, const Rules *rules)
{
    const Handling *handling = &rules->handling;
    Speed speed = handling->soft_drop;
    if (setting->type == SETTING_SPEED)
        return speed.ticks ? (double)USUAL_RATE * speed.rows / speed.ticks : INSTANT;
    double ticks = strcmp(setting->name, "das") == 0   ? handling->das
                   : strcmp(setting->name, "arr") == 0 ? handling->arr
                   : strcmp(setting->name, "cut") == 0 ? handling->cut
                                                       : handling->guard;
    return ticks * 1000 / rules->rate;
}

/* A number or a piece of handling, in the unit of the setting's steps. This reading only places it
 * among them: the rules' schema has the last word on what the text means. */
static double amount(const Setting *setting, const Settings *settings, const Rules *rules)
{
    const void *field = setting_value(setting, settings);
    if (setting->type == SETTING_NUMBER)
        return *(const int *)field;
    if (!*(const char *)field)
        return rules_amount(setting, rules);
    char *unit;
    double number = strtod(field, &unit);
    if (*unit == '/')
        number /= strtod(unit + 1, &unit);
    unit += strspn(unit, " ");
    if (*unit == 'G' || *unit == 'g')
        return number * USUAL_RATE;
    double ms = *unit == 'm' ? number : *unit == 's' ? number * 1000 : number * 1000 / rules->rate;
    return setting->type == SETTING_SPEED ? USUAL_RATE * 1000 / (ms * rules->rate) : ms;
}

/* The nearest step on that side of the amount, or the last one there is. */
static int step_from(const int *steps, double from, int way)
{
    int i = 0;
    while (steps[i + 1] >= 0 && (way > 0 ? steps[i] < from + 1 : steps[i + 1] < from - 1))
        i++;
    return steps[i];
}

void setting_step(const Setting *setting, Settings *settings, int way, const Rules *rules)
{
    void *field = setting_field(setting, settings);
    if (way == 0) {
        Settings defaults = settings_default();
        memcpy(field, setting_value(setting, &defaults), field_size(setting));
        return;
    }
    if (setting->type == SETTING_SWITCH) {
        *(bool *)field = !*(bool *)field;
        return;
    }
    if (setting->type == SETTING_LANGUAGE) {
        language_step(field, way > 0 ? 1 : -1);
        return;
    }
    double from = amount(setting, settings, rules);
    int step = step_from(setting->steps, from, way);
    if (setting_is_exact(setting, settings) && abs(way) == 1)
        step = (int)fmax(0, fmin(round(from) + way, LONGEST_DELAY));
    if (setting->type == SETTING_NUMBER)
        *(int *)field = step;
    else if (setting_is_exact(setting, settings) && abs(way) > 1) /* "117ms" is not quite 7 */
        snprintf(field, HANDLING_SIZE, "%.0f ticks", step * rules->rate / 1000);
    else if (setting->type == SETTING_DELAY)
        snprintf(field, HANDLING_SIZE, "%dms", step);
    else if (step < USUAL_RATE)
        snprintf(field, HANDLING_SIZE, "%d ticks", USUAL_RATE / step);
    else
        snprintf(field, HANDLING_SIZE, "%dG", step / USUAL_RATE);
}

/* As it is played, in both of the units that players know. */
static void delay_text(char out[NAME_SIZE], double ticks, const Rules *rules, bool exact)
{
    ticks = exact ? ticks : floor(ticks + 0.5 + 1e-9);
    snprintf(out, NAME_SIZE, _("%.0f ms · %.3g F"), ticks * 1000 / rules->rate, ticks);
}

bool setting_text(const Setting *setting, const Settings *settings, const Rules *rules,
                  char out[NAME_SIZE])
{
    const void *field = setting_value(setting, settings);
    if (setting->type == SETTING_SWITCH) {
        snprintf(out, NAME_SIZE, "%s", *(const bool *)field ? _("On") : _("Off"));
        return true;
    }
    if (setting->type == SETTING_LANGUAGE) {
        bool chosen = *settings->language;
        text_copy(out, NAME_SIZE, chosen ? language_name(settings->language) : _("System’s"));
        return chosen;
    }
    double value = amount(setting, settings, rules);
    if (setting->type == SETTING_DELAY)
        delay_text(out, value * rules->rate / 1000, rules, setting_is_exact(setting, settings));
    else if (setting->type == SETTING_SPEED && value >= INSTANT)
        snprintf(out, NAME_SIZE, "%s", C_("speed", "Instant"));
    else if (setting->type == SETTING_SPEED)
        snprintf(out, NAME_SIZE, _("%.0f rows/s"), value * rules->rate / USUAL_RATE);
    else if (value == 0)
        snprintf(out, NAME_SIZE, "%s", setting->steps == frame_rates ? _("Display’s") : _("Off"));
    else
        snprintf(out, NAME_SIZE, "%.0f%s", value, setting->steps == frame_rates ? "" : "%");
    return setting->type == SETTING_NUMBER || *(const char *)field;
}

void settings_preferences(const Settings *settings, int player, Preferences *preferences)
{
    int count = 0;
    for (int i = 0; i < HANDLING_COUNT; i++) {
        const Setting *setting = handling_settings(player) + i;
        const char *value = setting_value(setting, settings);
        if (setting->type == SETTING_SWITCH)
            value = settings->handling[player].exact ? "true" : "";
        if (!*value)
            continue;
        snprintf(preferences->texts[count], sizeof preferences->texts[count], "handling.%s=%s",
                 setting->name, value);
        preferences->list[count] = preferences->texts[count];
        count++;
    }
    preferences->list[count] = NULL;
}
