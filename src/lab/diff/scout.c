#include "lab/diff/scout.h"

#include "core/edit.h"

#include <stdlib.h>
#include <string.h>

enum { MARGIN = SHAPE_MAX_SIZE }; /* how far a box can hang over the left wall or the floor */

struct Scout {
    const Duel *duel;
    Game *games[2]; /* only ever asked; their boards are scratch */
    bool instant;   /* gravity */
    Tour tour;
    Spot spots[SPOTS_MAX];
    uint32_t number; /* of the walk, with which it marks what it has seen */
    uint32_t seen[BOARD_MAX_ROWS + MARGIN][BOARD_MAX_WIDTH + MARGIN][ORIENTATIONS];
};

Scout *scout_new(Duel *duel)
{
    Scout *scout = calloc(1, sizeof *scout);
    fault_set(duel->fault, "out of memory");
    for (int side = 0; scout && side < 2; side++) {
        Setup setup = duel_setup(duel);
        Game *game = scout->games[side] = ruleset_start(duel->rulesets[side], &setup, duel->fault);
        if (!game) {
            scout_free(scout);
            return NULL;
        }
        game->policy = question_open(game, PER_CALL);
        scout->duel = duel;
        scout->instant = duel->games[0]->gravity.ticks == 0;
    }
    return scout;
}

void scout_free(Scout *scout)
{
    for (int side = 0; scout && side < 2; side++)
        ruleset_end(scout->games[side]);
    free(scout);
}

/* A hook that fails here only answers no. If that is a lead, real play reports the fault. */
static void lay_board(Game *game, const Board *board)
{
    Cell garbage = rules_cell(game->rules, GARBAGE);
    game->phase = PHASE_FALLING;
    while (game->board.top > 0)
        board_empty_row(&game->board, game->board.top - 1);
    for (int y = 0; y < board->top; y++)
        for (Row rest = board->rows[y]; rest; rest &= rest - 1)
            board_set(&game->board, __builtin_ctzll(rest), y, &garbage);
}

/* Boards are A's, and one from a game under way may have been resized. */
static void take_size(Game *game, const Board *board)
{
    if (board->width != game->board.width || board->height != game->board.height)
        game_resize(game, board->width, board->height - game->rules->hidden);
}

static void fall(const Game *game, Piece *piece, int limit)
{
    int rows = shape_drop(piece_shape(game->rules, piece), &game->board, piece->x, piece->y, limit);
    if (rows > 0)
        piece_move(piece, 0, -rows);
}

/* Returns the new spot, or NO_SPOT if it adds nothing. A lead is always added. */
static int visit(Scout *scout, int parent, Action action, Piece piece, bool lead)
{
    const Game *game = scout->games[0];
    if (scout->instant)
        fall(game, &piece, BOARD_MAX_ROWS);
    uint32_t *seen = &scout->seen[piece.y + MARGIN][piece.x + MARGIN][piece.orientation];
    bool again = *seen == scout->number;
    if ((again && !piece.turned && !lead) || scout->tour.count == SPOTS_MAX)
        return NO_SPOT;
    bool resting = !piece_fits(game->rules, &game->board, &piece, 0, -1);
    if (again && !resting && !lead)
        return NO_SPOT;
    *seen = scout->number;
    scout->spots[scout->tour.count] = (Spot){piece, action, parent, resting, again};
    return scout->tour.count++;
}

static Piece twin_of(const Scout *scout, Piece piece)
{
    piece.kind = (uint8_t)scout->duel->twins[piece.kind];
    return piece;
}

static bool spins_differ(Scout *scout, const Piece *piece)
{
    char spins[2][NAME_SIZE];
    Piece twin = twin_of(scout, *piece);
    game_spin(scout->games[0], piece, spins[0]);
    game_spin(scout->games[1], &twin, spins[1]);
    return strcmp(spins[0], spins[1]) != 0;
}

static bool turns_alike(Scout *scout, const Piece *before, Action turn, const Piece *after)
{
    Piece twin = twin_of(scout, *before);
    game_turn(scout->games[1], &twin, turn, NULL);
    return twin.x == after->x && twin.y == after->y && twin.orientation == after->orientation &&
           twin.kind == scout->duel->twins[after->kind];
}

static void try_turn(Scout *scout, int from, Action turn, Ask ask)
{
    const Piece *before = &scout->spots[from].piece;
    Piece piece = *before;
    bool turned = game_turn(scout->games[0], &piece, turn, NULL);
    if (scout->duel->twins[before->kind] == NO_KIND)
        ask = ASK_NOTHING;
    bool lead = ask != ASK_NOTHING && !turns_alike(scout, before, turn, &piece);
    int spot = turned || lead ? visit(scout, from, turn, piece, lead) : NO_SPOT;
    if (spot != NO_SPOT && (lead || (ask == ASK_TURNS_AND_SPINS && scout->spots[spot].resting &&
                                     spins_differ(scout, &scout->spots[spot].piece))))
        scout->tour.lead = spot;
}

static void try_move(Scout *scout, int from, Action action, int dx, int dy)
{
    const Game *game = scout->games[0];
    Piece piece = scout->spots[from].piece;
    if (!actions_have(game->rules->actions, action) && action != ACTION_DOWN)
        return;
    if (!piece_fits(game->rules, &game->board, &piece, dx, dy))
        return;
    piece_move(&piece, dx, dy);
    visit(scout, from, action, piece, false);
}

Tour scout_tour(Scout *scout, const Board *board, const Piece *from, Ask ask)
{
    take_size(scout->games[0], board);
    const Game *game = scout->games[0];
    const Rules *rules = game->rules;
    Tour *tour = &scout->tour;
    *tour = (Tour){scout->spots, 0, NO_SPOT};
    scout->number++;
    for (int side = 0; side < (ask == ASK_NOTHING ? 1 : 2); side++)
        lay_board(scout->games[side], board);
    if (!piece_fits(rules, &game->board, from, 0, 0))
        return *tour;

    Piece low = *from; /* nothing happens in the open air */
    fall(game, &low, low.y > board->top ? low.y - board->top : 0);
    visit(scout, NO_SPOT, ACTION_DOWN, low, false);
    for (int at = 0; at < tour->count && tour->lead == NO_SPOT; at++) {
        if (scout->spots[at].again)
            continue;
        for (Action turn = ACTION_CW; turn <= ACTION_FLIP && tour->lead == NO_SPOT; turn++)
            if (actions_have(rules->actions, turn))
                try_turn(scout, at, turn, ask);
        try_move(scout, at, ACTION_LEFT, -rules->step, 0);
        try_move(scout, at, ACTION_RIGHT, rules->step, 0);
        try_move(scout, at, ACTION_DOWN, 0, -1);
    }
    return *tour;
}

void scout_spin(Scout *scout, const Board *board, const Piece *piece, char spin[NAME_SIZE])
{
    lay_board(scout->games[0], board);
    game_spin(scout->games[0], piece, spin);
}

bool scout_level_differs(Scout *scout, int level)
{
    Speed gravities[2];
    int delays[2];
    for (int side = 0; side < 2; side++) {
        Game *game = scout->games[side];
        int before = game->level;
        game->level = level;
        game->phase = PHASE_FALLING;
        gravities[side] = game_ask_gravity(game);
        delays[side] = game_ask_lock_delay(game);
        game->level = before;
    }
    return memcmp(&gravities[0], &gravities[1], sizeof(Speed)) != 0 || delays[0] != delays[1];
}
