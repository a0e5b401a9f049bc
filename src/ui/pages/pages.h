/* The screens that the menu leads to. Each pushes itself, or says why it cannot. */
#ifndef MINO_UI_PAGES_PAGES_H
#define MINO_UI_PAGES_PAGES_H

#include "format/summary.h"
#include "ui/app.h"

/* Seconds in which a page reads the user's scripts: as it opens, and then by turns with a rest. */
static const double catalog_start = 0.08, catalog_slice = 0.02, catalog_rest = 0.001;

/* `stack` names the rules that are chosen at first. */
void library_page_open(App *app, const char *stack);

/* Handling that is left to the rules is shown as these have it. They outlive the page. */
void settings_page_open(App *app, const Rules *rules);
void pair_page_open(App *app, const Rules *rules); /* the settings of two players */
void bindings_page_open(App *app, Keymap *keymap, Device device);

/* Sets a match up. The rules are for pair_page_open. */
void match_page_open(App *app, const Rules *rules);

/* Starts the match as it was last set up there, or a gentle one; and says who that is against. */
bool match_start(App *app, Fault *fault);
void match_describe(const App *app, char out[LABEL_SIZE]);

/* The recipe has only the sets that were given, and none for the player's choices. */
void options_page_open(App *app, const Recipe *recipe);
bool options_offered(const Recipe *recipe);

/* Opens at the table for these rules, if there is one. */
void records_page_open(App *app, const Ruleset *ruleset);
void replays_page_open(App *app);

/* `path` may be NULL, for a game whose replay could not be saved. */
void replay_page_open(App *app, const char *path);

#endif
