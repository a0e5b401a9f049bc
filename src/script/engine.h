/* The files of scripts/engine/, which the Makefile builds into the program. */
#ifndef MINO_SCRIPT_ENGINE_H
#define MINO_SCRIPT_ENGINE_H

typedef struct {
    const char *name;
    const unsigned char *text;
} EngineModule;

extern const EngineModule engine_modules[]; /* ends with {0} */

#endif
