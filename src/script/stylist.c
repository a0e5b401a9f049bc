#include "script/stylist.h"

#include "script/probe.h"

void stylist_reset(Stylist *stylist, const Ruleset *ruleset)
{
    ruleset_end(stylist->apart);
    *stylist = (Stylist){.ruleset = ruleset && ruleset_has(ruleset, HOOK_STYLE) ? ruleset : NULL};
}

void stylist_begin(Stylist *stylist, Game *game)
{
    if (!stylist->ruleset)
        return;
    stylist->found = probe_hook(game, HOOK_STYLE).digest;
    bool apart = stylist->apart && stylist->found == stylist->loaded;
    stylist->policy = question_open(apart ? stylist->apart : game, PER_FRAME);
}

void stylist_end(Stylist *stylist, Game *game)
{
    bool changes = stylist->ruleset && !stylist->apart &&
                   probe_hook(game, HOOK_STYLE).digest != stylist->found;
    question_close(game);
    Fault no_memory; /* it then goes on forgetting */
    if (changes && (stylist->apart = ruleset_prepare(stylist->ruleset, &(Setup){0}, 1, &no_memory)))
        stylist->loaded = probe_hook(stylist->apart, HOOK_STYLE).digest;
}

bool stylist_cell(Stylist *stylist, Game *game, Point at, Role role, Color *color, int *opacity,
                  Fault *fault)
{
    const Policy *policy = stylist->policy;
    Event event = {.x = at.x, .y = at.y, .role = role, .color = *color};
    *opacity = 255;
    if (!stylist->ruleset)
        return true;
    if (!policy->hooks[HOOK_STYLE](policy->context, HOOK_STYLE, game, &event)) {
        *fault = *policy->fault;
        stylist->ruleset = NULL;
        return false;
    }
    *color = (Color)event.number;
    *opacity = event.more;
    return true;
}
