/* What the page can learn of the window, as JSON. page/game.ts has the types. */
#include "format/summary.h"
#include "ui/play/play.h"
#include "ui/words/words.h"
#include "ui/workshop/fault_card.h"
#include "web/page.h"
#include "web/window.h"

#include <stdlib.h>

const char *web_answer(json_t *value)
{
    static char *text;
    free(text);
    text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(value);
    return text ? text : "null";
}

static json_t *describe_rules(const Ruleset *ruleset)
{
    const Sources *sources = ruleset_recipe(ruleset)->sources;
    json_t *files = json_array();
    json_t *stack = json_array();
    for (int i = 0; i < sources->file_count; i++)
        if (sources->files[i].path)
            json_array_append_new(files, json_string(sources->files[i].path));
    for (const Link *link = sources->links; link < sources->links + sources->link_count; link++)
        if (link_is_stack(link) && sources->files[link->file].path)
            json_array_append_new(stack, json_string(sources->files[link->file].path));
    return json_pack("{ss so so}", "name", S_(ruleset_rules(ruleset)->name), "stack", stack,
                     "files", files);
}

static json_t *describe_fault(const Fault *fault, const Match *match)
{
    const Source *source = fault_source(fault, match);
    return json_pack("{ss ss si}", "message", fault->message, "file",
                     source && source->path ? source->path : fault->file, "line", fault->line);
}

static json_t *describe_controls(const Keymap *keymap)
{
    json_t *controls = json_array();
    for (Control control = 0; control <= CONTROL_UNDO; control++) {
        bool own = control_is_button(control);
        if (own ? (int)control - CONTROL_BUTTON < keymap->button_count
                : control >= CONTROL_MENU || actions_have(keymap->offered, (Action)control))
            json_array_append_new(controls, json_pack("{si ss? ss}", "number", control, "name",
                                                      own ? NULL : control_name(control), "title",
                                                      S_(keymap_title(keymap, control))));
    }
    return controls;
}

EXPORTED const char *web_status(void)
{
    const App *app = web_app();
    const Screen *screen = app_match_screen(web_app());
    const Match *match = screen ? screen->match(screen) : NULL;
    PlayStatus play = screen ? play_status(screen) : (PlayStatus){0};
    const Codes *codes = &app->language.codes;
    return web_answer(json_pack("{ss so? so? so sb sb}", "language",
                                codes->count ? codes->list[codes->count - 1] : "en", "rules",
                                match ? describe_rules(match_ruleset(match, 0)) : NULL, "fault",
                                play.fault ? describe_fault(play.fault, match) : NULL, "controls",
                                describe_controls(&app->keymap), "steered",
                                play.steered && screen == app->top, "inspected", play.inspected));
}

/* As `mino run --json` has it; or null. */
EXPORTED const char *web_state(void)
{
    const Screen *screen = app_match_screen(web_app());
    return web_answer(screen ? match_json(screen->match(screen)) : json_null());
}
