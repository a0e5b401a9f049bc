/* What the parts of the home screen share: home.c fills and runs it, and draw.c lays it out. */
#ifndef MINO_UI_HOME_PRIVATE_H
#define MINO_UI_HOME_PRIVATE_H

#include "ui/draw/titles.h"
#include "ui/draw/widgets.h"
#include "ui/settings/bookmarks.h"

enum { GAMES_MAX = 12, GAME_KEYS = 10, TILES_MAX = GAMES_MAX + 8 };

typedef enum {
    TILE_LAST,
    TILE_CONTINUE,
    TILE_GAME,
    TILE_LIBRARY, /* this and those after it are plain buttons */
    TILE_MATCH,
    TILE_RECORDS,
    TILE_REPLAYS,
    TILE_SETTINGS,
    TILE_QUIT,
} TileKind;

/* Its texts are in the player's language. */
typedef struct {
    TileKind kind;
    char name[LABEL_SIZE], note[LABEL_SIZE]; /* the note is a best result if `has_best` */
    char description[2 * LABEL_SIZE];
    bool has_best, has_options;
    Recipe recipe; /* with no stack, the match that is set up */
    int number;    /* among the games, from 1 */
    Color color;
    const json_t *picture;
    Box box;
} Tile;

typedef struct {
    Screen screen;
    Screen *paused; /* the game below that can go on, or NULL */
    json_t *games;
    Bookmarks bookmarks;
    Ruleset *ruleset; /* the last game's, for the pages that need some */
    bool stale;       /* a page has been open, where things may have changed */
    int count, selected;
    int hovered; /* or -1. It is not selected, or a mouse at rest would change what Enter plays */
    Tile tiles[TILES_MAX];
    Box description;
} Home;

/* Sets the boxes, and returns that of the logo. */
Box home_lay_out(Home *home, const Canvas *canvas);
void home_draw(Screen *screen, App *app);

#endif
