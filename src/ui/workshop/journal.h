/* What the inspector remembers of a game: its latest events, what its scripts printed, and the
 * scene of its last turn. */
#ifndef MINO_UI_WORKSHOP_JOURNAL_H
#define MINO_UI_WORKSHOP_JOURNAL_H

#include "core/game.h"

enum { LOG_LINES = 64, LOG_LINE_SIZE = 200 };

typedef struct {
    int64_t tick;
    char text[LOG_LINE_SIZE];
} LogLine;

typedef struct {
    int count, end; /* of the ring */
    LogLine lines[LOG_LINES];
} Log;

/* All zero is empty. */
typedef struct {
    Log events, prints;
    struct {
        bool known;
        int64_t tick;
        int from;
        Piece piece; /* turned in its box, before any kick */
        Board board; /* of bits alone */
    } turn;
} Journal;

/* A Watcher's function, with a Journal as its context. */
void journal_hear(void *context, Hook hook, const Game *game, const Event *event);

/* Forgets what came after this tick: with -1, everything. */
void journal_cut(Journal *journal, int64_t tick);

/* `age` is 0 for the newest line, and less than the log's count. */
const LogLine *log_line(const Log *log, int age);

#endif
