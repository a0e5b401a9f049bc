#include "script/painter.h"

static void pass_prints(void *context, Hook hook, const Game *game, const Event *event)
{
    const Watcher *watcher = context;
    if (watcher->hear && (hook == ON_PRINT || hook == ON_WARNING))
        watcher->hear(watcher->context, hook, game, event);
}

bool painter_draw(Game *game, Drawing *drawing, Fault *fault)
{
    drawing->count = 0;
    if (!game->policy->hooks[ON_DRAW])
        return true;
    Watcher watcher = game->watcher;
    game->watcher = (Watcher){pass_prints, &watcher};
    const Policy *policy = question_open(game, PER_CALL);
    bool drawn =
        policy->hooks[ON_DRAW](policy->context, ON_DRAW, game, &(Event){.drawing = drawing});
    if (!drawn)
        *fault = *policy->fault;
    question_close(game);
    game->watcher = watcher;
    return drawn;
}
