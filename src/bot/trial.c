#include "bot/trial.h"

#include "bot/spin.h"
#include "core/edit.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS_MAX = 16 };

static double stat_or_nan(const Game *game, const char *name)
{
    const Stat *stat = game_stat((Game *)game, name, false);
    return !stat                        ? NAN
           : stat->type == STAT_NUMBER  ? stat->number
           : stat->type == STAT_INTEGER ? (double)stat->integer
                                        : NAN;
}

static double zero_for_nan(double number)
{
    return isnan(number) ? 0 : number;
}

double trial_stat(const Game *game, const char *name)
{
    return zero_for_nan(stat_or_nan(game, name));
}

double trial_goal(const Game *game)
{
    const char *goal = game->rules->goal;
    return strcmp(goal, "score") == 0   ? (double)game->score
           : strcmp(goal, "lines") == 0 ? (double)game->lines
                                        : stat_or_nan(game, goal);
}

static double earned(const Game *game)
{
    return zero_for_nan(trial_goal(game));
}

double trial_move(Trial *trial, Game *game, bool hold, const Piece *piece, Fate *fate)
{
    *fate = forecast_fate(&trial->forecast, game, hold, piece);
    return earned(trial->forecast.copy) - earned(game);
}

static bool name_spin(void *context, Hook hook, Game *game, Event *event)
{
    (void)hook, (void)game;
    const Trial *trial = context;
    snprintf(event->outcome->spin, NAME_SIZE, "%s", trial->spin);
    return true;
}

/* In the corner, as tall as it can stand within the rows, or else as flat as it can lie. */
static Piece piece_for(const Rules *rules, const Mockup *mockup)
{
    const Shape *shapes = rules->kinds[mockup->kind].shapes;
    const Shape *best = shapes;
    for (const Shape *shape = shapes; shape < shapes + ORIENTATIONS; shape++) {
        bool better = best->height > mockup->rows
                          ? shape->height < best->height
                          : shape->height > best->height && shape->height <= mockup->rows;
        best =
            shape->width <= rules->width && (better || best->width > rules->width) ? shape : best;
    }
    Piece piece = rules_spawn(rules, mockup->kind);
    piece.orientation = (uint8_t)(best - shapes);
    piece_move(&piece, -best->left - piece.x, -best->bottom - piece.y);
    piece.turned = *mockup->spin != '\0';
    return piece;
}

/* No two of the cells are of one piece or colour, so only a rule about full rows clears them. */
static void set_board(Game *copy, const Mockup *mockup, const Shape *shape)
{
    Board *board = &copy->board;
    while (board->top > 0)
        board_empty_row(board, board->top - 1);
    Cell cell = rules_cell(copy->rules, mockup->kind);
    for (int y = 0; y < mockup->rows; y++)
        for (int x = 0; x < board->width; x++, cell.color++)
            if (y >= shape->height || x >= shape->width || !(shape->rows[y] >> x & 1))
                board_set(board, x, y, &cell);
    if (!mockup->empties && shape->height <= mockup->rows)
        board_set(board, board->width - 1, mockup->rows, &cell);
}

/* Whatever the locks before it did, each finds the game going on, at the level that it really has.
 */
static void play(Trial *trial, const Game *game, const Mockup *mockup)
{
    Game *copy = trial->forecast.copy;
    copy->phase = PHASE_FALLING;
    copy->pending.finish = false;
    copy->level = copy->pending.level = game->level;
    copy->piece = piece_for(copy->rules, mockup);
    set_board(copy, mockup, piece_shape(copy->rules, &copy->piece));
    trial->spin = mockup->spin;
    game_step(copy, &(Input){INPUT_PLACE, .piece = copy->piece}, 1);
    for (int round = 0; round < ROUNDS_MAX && game_running(copy) && copy->wake; round++) {
        copy->wake = copy->tick + 1;
        game_step(copy, NULL, 0);
    }
}

double trial_mockups(Trial *trial, Game *game, const Mockup *list, int count)
{
    Forecast *forecast = &trial->forecast;
    forecast_open(forecast, game);
    forecast->policy.hooks[HOOK_SPIN] = name_spin;
    forecast->policy.hooks[HOOK_TOP_OUT] = NULL;
    Game *copy = forecast_untimed(forecast, game);
    double before = 0;
    for (const Mockup *mockup = list; mockup < list + count; mockup++) {
        copy->lines = game->lines;
        before = earned(copy);
        play(trial, game, mockup);
    }
    question_close(game);
    return earned(copy) - before;
}

void trial_spin(Trial *trial, Game *game, const Board *board, const Piece *piece,
                char spin[NAME_SIZE])
{
    Game *copy = trial->forecast.copy;
    forecast_copy(copy, game);
    Cell cell = rules_cell(game->rules, GARBAGE);
    board_copy(&copy->board, board);
    for (int i = 0; i < board->top * board->width; i++)
        copy->board.cells[i] = cell;
    copy->piece = *piece;
    spin_ask(question_open(game, PER_CALL), copy, piece, spin);
}
