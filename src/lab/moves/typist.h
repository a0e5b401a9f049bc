/* Presses keys in a real game, at most one a tick, and writes them down. It watches the piece as it
 * goes, so what it has written does the same in `mino run`. */
#ifndef MINO_LAB_MOVES_TYPIST_H
#define MINO_LAB_MOVES_TYPIST_H

#include "core/tape.h"
#include "script/script.h"

typedef struct {
    Game *game;
    Tape tape;
    bool fixed;  /* a piece has been, since typist_await; nothing more is pressed then */
    Piece piece; /* that one */
    bool out_of_memory;
} Typist;

/* A moment to go back to. All zero is none yet, and its owner clears the image. */
typedef struct {
    Image image;
    size_t inputs;
    int64_t ticks;
} Bookmark;

/* Starts a game, whose prints are heard only until it has started. The typist must stay where it
 * is. Clear it either way. */
bool typist_start(Typist *typist, const Ruleset *ruleset, const Setup *setup, Fault *fault);
void typist_clear(Typist *typist);

/* False if a hook has failed or memory has run out. The rest do nothing then. */
bool typist_fine(const Typist *typist, Fault *fault);

/* A mark is made while a piece is in play. */
void typist_mark(Typist *typist, Bookmark *mark);
void typist_return(Typist *typist, const Bookmark *mark);

/* Waits for a piece to be in play. False if none comes. */
bool typist_await(Typist *typist);

void typist_wait(Typist *typist, int ticks);
void typist_tap(Typist *typist, Action key);

/* Lowers the piece until its box is at row y, or it rests. */
void typist_sink(Typist *typist, int y);

/* Fixes the piece where it falls, unless it has been; or as `piece`, which takes no keys. Both then
 * wait for any chain of clears, and return whether it is fixed. */
bool typist_fix(Typist *typist);
bool typist_place(Typist *typist, const Piece *piece);

/* All the keys so far as input text, which the caller frees; or NULL. */
char *typist_text(const Typist *typist);

#endif
