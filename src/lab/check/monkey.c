#include "lab/check/monkey.h"

enum { BUSY_TICKS = 40, IDLE_TICKS = 1500 };

static int below(Monkey *monkey, int bound)
{
    return (int)random_below(&monkey->random, (uint64_t)bound);
}

/* Now and then it leaves a piece to gravity and the lock timer. */
static void make_up_mind(Monkey *monkey, const Game *game)
{
    monkey->locked = game->locked + 1;
    monkey->idle = below(monkey, 24) == 0;
    monkey->deadline = game->tick + (monkey->idle ? IDLE_TICKS : below(monkey, BUSY_TICKS));
}

/* Each of these fills monkey->inputs and returns their number. */
static size_t press_keys(Monkey *monkey, const Game *game)
{
    Action action = (Action)below(monkey, (int)rules_action_count(game->rules));
    if (actions_have(game->keys.held, action)) {
        monkey->inputs[0] = (Input){.type = INPUT_RELEASE, .action = action};
        return 1;
    }
    if (monkey->idle || (action == ACTION_DROP && below(monkey, 8) > 0))
        return 0;
    monkey->inputs[0] = (Input){.type = INPUT_PRESS, .action = action};
    monkey->inputs[1] = (Input){.type = INPUT_RELEASE, .action = action};
    return below(monkey, 4) == 0 ? 1 : 2;
}

static Input paint(int x, int y, int kind)
{
    return (Input){.type = INPUT_PAINT, .at = {(int16_t)x, (int16_t)y}, .kind = kind};
}

static size_t sweep(Monkey *monkey, const Board *board, int lowest)
{
    size_t count = 0;
    for (int y = board->top - 1; y >= lowest && y >= board->top - SHAPE_MAX_SIZE; y--)
        for (int x = 0; x < board->width; x++)
            if (board_filled(board, x, y))
                monkey->inputs[count++] = paint(x, y, NO_KIND);
    return count;
}

/* Fixes the piece where it would land, having filled the rest of its lowest few rows if helped. The
 * cells are those of pieces, since rules without garbage need not cope with any. */
static size_t finish_piece(Monkey *monkey, const Game *game)
{
    Piece ghost = game_ghost(game);
    const Shape *shape = piece_shape(game->rules, &ghost);
    int rows = monkey->helped ? below(monkey, shape->height + 2) : 0;
    size_t count = 0;
    for (int row = 0; row < rows && row < shape->height; row++) {
        int y = ghost.y + shape->bottom + row;
        int kind = below(monkey, 2) ? ghost.kind : below(monkey, game->rules->kind_count);
        for (int x = 0; x < game->board.width; x++) {
            int column = x - ghost.x - shape->left;
            bool own = column >= 0 && column < shape->width && (shape->rows[row] >> column & 1);
            if (!own && !board_filled(&game->board, x, y))
                monkey->inputs[count++] = paint(x, y, kind);
        }
    }
    monkey->inputs[count] = (Input){.type = INPUT_PLACE, .piece = ghost};
    return count + 1;
}

size_t monkey_think(Monkey *monkey, const Game *game)
{
    if (monkey->locked != game->locked + 1 || !game_piece(game))
        make_up_mind(monkey, game);
    size_t count = 0;
    if (monkey->helped && game->board.top > (game->rules->height + 1) / 2)
        count = sweep(monkey, &game->board, game->rules->height / 4);
    else if (!game_piece(game) || game->tick < monkey->deadline)
        count = press_keys(monkey, game);
    else if (monkey->helped && below(monkey, 32) == 0)
        count = sweep(monkey, &game->board, 0); /* for a perfect clear */
    else
        count = finish_piece(monkey, game);
    return count;
}
