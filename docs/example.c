/* Plays a game with libmino:  cc example.c $(pkg-config --cflags --libs mino) */
#include <mino/mino.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    MinoRules *rules = mino_rules_load(argc > 1 ? argv[1] : "guideline", NULL);
    MinoGame *game = rules ? mino_game_new(rules, 1, NULL, "IIO") : NULL;

    /* Clear a row, then pile up pieces until the game ends. */
    bool fine = game && mino_game_play(game, "left left left drop right drop");
    fine = fine && mino_game_play(game, "right right right right drop");
    while (fine && !mino_game_get(game, MINO_OVER) && mino_game_get(game, MINO_TICK) < 100000)
        fine = mino_game_play(game, "drop");

    for (int y = fine ? (int)mino_game_get(game, MINO_HEIGHT) - 1 : -1; y >= 0; y--) {
        for (int x = 0; x < mino_game_get(game, MINO_WIDTH); x++) {
            const char *cell = mino_game_cell(game, x, y);
            fputs(cell ? cell : ".", stdout);
        }
        putchar('\n');
    }
    if (fine)
        puts(mino_game_json(game));
    else
        fprintf(stderr, "%s\n", mino_error());
    mino_game_free(game);
    mino_rules_free(rules);
    return !fine;
}
