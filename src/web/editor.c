/* What the page's editor needs of the window, beyond the files that they share. */
#include "platform/file.h"
#include "ui/play/play.h"
#include "web/page.h"
#include "web/window.h"

#include <stdlib.h>

/* Has the game in the window go on under another stack. False if there is none that can. */
EXPORTED bool web_restack(const char *stack)
{
    Screen *screen = web_app()->top;
    while (screen && !screen->match)
        screen = screen->below;
    return screen && play_restack(screen, web_app(), stack);
}

/* As web_play, with one KEY=VALUE. */
EXPORTED const char *web_play_with(const char *stack, const char *set)
{
    static Fault fault;
    Launch launch = {.recipe = {.stack = stack, .sets = (const char *[]){set, NULL}},
                     .waits = true};
    return play_open(web_app(), &launch, &fault) ? NULL : fault.message;
}

/* A file as the program reads a script, whatever its encoding: {"text"} or {"problem"}. */
EXPORTED const char *web_read(const char *path)
{
    Fault fault;
    char *text = file_read(path, SOURCE_MAX_SIZE, &fault);
    json_t *answer = json_pack("{ss}", text ? "text" : "problem", text ? text : fault.message);
    free(text);
    return web_answer(answer);
}
