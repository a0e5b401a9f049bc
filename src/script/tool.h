/* Runs the program's own Lua tools (scripts/engine/), with JSON values going in and coming out. */
#ifndef MINO_SCRIPT_TOOL_H
#define MINO_SCRIPT_TOOL_H

#include "script/script.h"

#include <jansson.h>

typedef struct {
    const char *module;   /* scripts/engine/MODULE.lua returns function(argument, host) */
    const Recipe *recipe; /* what engine.layers loads there; NULL for a tool that needs no rules */
    const json_t *argument;

    /* Answers the tool's host(request) with a new reference, or NULL and a fault, which the tool
     * gets as nil and a message. Each request renews the tool's budget. May be NULL. */
    json_t *(*host)(void *context, const json_t *request, Fault *fault);
    void *context;
} Tool;

/* A new reference to what the tool returned, or NULL. An empty Lua table becomes an empty array,
 * and JSON's null becomes false. */
json_t *tool_run(const Tool *tool, Fault *fault);

#endif
