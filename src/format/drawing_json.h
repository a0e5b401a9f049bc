/* What a script has drawn, for programs and tests. docs/commands.md lists the fields. */
#ifndef MINO_FORMAT_DRAWING_JSON_H
#define MINO_FORMAT_DRAWING_JSON_H

#include "core/drawing.h"
#include "core/rules.h"

#include <jansson.h>

/* A new reference to a list, or NULL if out of memory. */
json_t *drawing_json(const Drawing *drawing, const Rules *rules);

#endif
