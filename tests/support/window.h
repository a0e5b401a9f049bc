/* The real window code on SDL's dummy driver, on a clock that the test turns, with XDG folders of
 * its own. window_up and window_down are cmocka fixtures. */
#ifndef MINO_TESTS_WINDOW_H
#define MINO_TESTS_WINDOW_H

#include "support/unit.h"

#include "ui/play/private.h"

#define window_test(test) cmocka_unit_test_setup_teardown(test, window_up, window_down)

extern App *app;

int window_up(void **state);
int window_down(void **state);

/* Closes the window and opens another, on the same folders. */
void window_reopen(void);

/* Starts a game with seed 1. `sets` are KEY=VALUE words with spaces between, or NULL. */
void window_play(const char *stack, const char *queue, const char *sets);

/* Runs the loop as app_run would, for this long. */
void window_wait(double seconds);

/* Lets time pass in which the loop does not run. */
void window_stall(double seconds);

void window_key(SDL_Scancode code, bool down);
void window_click(float x, float y);

/* Presses and releases keys in turn, named as in the settings file, with commas between. */
void window_tap(const char *names);

/* The topmost play screen, and its game. */
Play *window_screen(void);
Game *window_game(void);

/* The leftmost column of the live piece. */
int window_column(void);

/* The colour in the middle of a box, in the last frame. */
Color window_pixel(Box box);

/* Writes a file under the test's own folder, which holds config/mino/ and data/mino/. */
void window_write(const char *name, const char *text);

/* The text of such a file, until the next call. */
const char *window_read(const char *name);

#endif
