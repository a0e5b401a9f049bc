/* Links and replays, to and from the page. An answer has a `problem`, or else what was asked for.
 */
#include "ui/play/links.h"
#include "web/page.h"
#include "web/window.h"

#include <stdlib.h>

/* Takes the text. */
static const char *answer(char *text, const Fault *fault)
{
    json_t *value =
        text ? json_pack("{ss}", "text", text) : json_pack("{ss}", "problem", fault->message);
    free(text);
    return web_answer(value);
}

/* A link whose rules do not load still has `files`, in which the fault can be shown. */
EXPORTED const char *web_open_link(const char *text)
{
    Fault fault;
    Share *share = share_open(text, &fault);
    bool shown = share && link_show(web_app(), share, &fault);
    json_t *files = json_array();
    for (const char *const *file = share ? share->files : NULL; file && *file; file++)
        json_array_append_new(files, json_string(*file));
    share_free(share);
    return web_answer(
        json_pack("{ss* so}", "problem", shown ? NULL : fault.message, "files", files));
}

/* `extras` is a JSON list of paths. */
EXPORTED const char *web_make_link(LinkKind kind, const char *extras)
{
    Fault fault;
    const char *paths[SOURCES_MAX + 1] = {0};
    json_t *list = json_loads(extras, 0, NULL);
    for (size_t i = 0; i < json_array_size(list) && i < SOURCES_MAX; i++)
        paths[i] = json_string_value(json_array_get(list, i));
    char *link = link_of(web_app(), NULL, kind, paths, &fault);
    json_decref(list);
    return answer(link, &fault);
}

EXPORTED const char *web_replay(void)
{
    Fault fault;
    return answer(replay_on_show(web_app(), &fault), &fault);
}
