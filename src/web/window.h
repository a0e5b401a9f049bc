/* The one window of a page. */
#ifndef MINO_WEB_WINDOW_H
#define MINO_WEB_WINDOW_H

#include "ui/app.h"

App *web_app(void);

/* Takes the value, and gives it as text that lasts until the next call. */
const char *web_answer(json_t *value);

#endif
