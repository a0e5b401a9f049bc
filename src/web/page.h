/* The border between the program and its page: what each calls of the other. page/engine.ts is the
 * other side, and imports.js leads there. */
#ifndef MINO_WEB_PAGE_H
#define MINO_WEB_PAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks a function that only the page calls. */
#define EXPORTED __attribute__((used))

/* A line of text in the browser's fonts. Measuring gives the width, the ascent and the height of
 * its picture; drawing fills that with white of the right opacity, as RGBA. */
void page_measure(int face, int size, const char *text, int measures[3]);
void page_draw(int face, int size, const char *text, void *pixels);
bool page_has_glyph(uint32_t character);

void page_fill_screen(bool full);
void page_copy(const char *text);

/* A bot's worker, which its first briefing hires. Hearing copies the answer to the last, if that
 * has come; if not, and the window is `waiting`, the page calls web_catch_up when it does. */
typedef enum { HEARD_NOTHING, HEARD_ANSWER, HEARD_FAILURE } Hearing;

void page_brief(const void *cockpit, const void *bytes, size_t size);
Hearing page_hear(const void *cockpit, void *thought, bool waiting);
void page_dismiss(const void *cockpit);

#endif
