/* As in the flood, a position is the bottom-left corner of a shape as cut to its cells. */
#include "search/seep.h"

#include "search/buffer.h"
#include "search/plan.h"

#include <string.h>

enum { LAYERS_MAX = 512, TURNS = ACTION_FLIP - ACTION_CW + 1 };

/* The positions of one kind and orientation, with one set of vars. */
typedef struct {
    Piece piece; /* anywhere */
    const Shape *shape;
    int roots[TURNS];
    struct {
        Row reached, done;
    } rows[BOARD_MAX_ROWS];
} Layer;

struct Seep {
    Recall *recall;
    Game *game;
    int count;
    Layer *layers[LAYERS_MAX]; /* made when first needed, and kept */
    int highest;               /* of the rows that may have positions which are not done */
    int top;                   /* no row from here up has any */
    bool failed;
    Buffer list;
};

Seep *seep_new(Recall *recall)
{
    Seep *seep = calloc(1, sizeof *seep);
    if (seep)
        seep->recall = recall;
    return seep;
}

void seep_free(Seep *seep)
{
    if (!seep)
        return;
    for (int i = 0; i < LAYERS_MAX; i++)
        free(seep->layers[i]);
    free(seep->list.data);
    free(seep);
}

static Row moved_right(Row row, int columns)
{
    if (abs(columns) >= BOARD_MAX_WIDTH)
        return 0;
    return columns >= 0 ? row << columns : row >> -columns;
}

/* The positions of a row at which a shape fits. */
static Row room_for(const Shape *shape, const Board *board, int y)
{
    if (y < 0 || y + shape->height > board->ceiling)
        return 0;
    Row room = board->full >> (shape->width - 1);
    for (int i = 0; i < shape->height && y + i < board->top; i++)
        for (uint32_t cells = shape->rows[i]; cells; cells &= cells - 1)
            room &= ~(board->rows[y + i] >> __builtin_ctz(cells));
    return room;
}

static Layer *layer_of(Seep *seep, const Piece *piece)
{
    for (Layer **layer = seep->layers; layer < seep->layers + seep->count; layer++)
        if ((*layer)->piece.kind == piece->kind &&
            (*layer)->piece.orientation == piece->orientation &&
            memcmp((*layer)->piece.vars, piece->vars, sizeof piece->vars) == 0)
            return *layer;
    if (seep->count < LAYERS_MAX && !seep->layers[seep->count])
        seep->layers[seep->count] = malloc(sizeof(Layer));
    if ((seep->failed |= seep->count == LAYERS_MAX || !seep->layers[seep->count]))
        return NULL;

    Layer *layer = seep->layers[seep->count++];
    layer->piece = *piece;
    piece_move(&layer->piece, 0, 0);
    layer->shape = piece_shape(seep->game->rules, piece);
    memset(layer->rows, 0, (size_t)seep->game->board.ceiling * sizeof *layer->rows);
    for (int turn = 0; turn < TURNS; turn++)
        layer->roots[turn] = recall_root(seep->recall, &layer->piece, (Action)(ACTION_CW + turn));
    return layer;
}

static void reach(Seep *seep, Layer *layer, int y, Row positions)
{
    if (!layer || !(positions & ~layer->rows[y].reached))
        return;
    layer->rows[y].reached |= positions;
    seep->highest = y > seep->highest ? y : seep->highest;
    seep->top = y >= seep->top ? y + 1 : seep->top;
}

static void reach_piece(Seep *seep, const Piece *piece)
{
    const Shape *shape = piece_shape(seep->game->rules, piece);
    reach(seep, layer_of(seep, piece), piece->y + shape->bottom,
          (Row)1 << (piece->x + shape->left));
}

static Piece leftmost(const Layer *layer, int y, Row positions)
{
    Piece piece = layer->piece;
    piece.x = (int16_t)(__builtin_ctzll(positions) - layer->shape->left);
    piece.y = (int16_t)(y - layer->shape->bottom);
    return piece;
}

/* Turns some positions of a row, which have all come to one fork. Where they cannot go on together,
 * one goes ahead alone, and may find the way for the others. */
static void turn(Seep *seep, const Layer *layer, int y, Action action, int from, Row positions)
{
    const Shape *own = layer->shape;
    while (positions && !recall_failed(seep->recall)) {
        const Fork *fork = recall_fork(seep->recall, from);
        Read read = fork->read;
        if (read.type == FORK_REFUSAL)
            return;
        if (read.type == FORK_ANSWER) {
            Piece answer = fork->answer;
            const Shape *shape = piece_shape(seep->game->rules, &answer);
            reach(seep, layer_of(seep, &answer), y + answer.kick.y + shape->bottom - own->bottom,
                  moved_right(positions, answer.kick.x + shape->left - own->left));
            return;
        }
        if (read.type == READ_FIT) {
            const Shape *shape = &seep->game->rules->kinds[read.kind].shapes[read.orientation];
            Row room =
                room_for(shape, &seep->game->board, y + read.y + shape->bottom - own->bottom);
            Row fitting = positions & moved_right(room, own->left - shape->left - read.x);
            from = fork->next[false];
            positions ^= fitting;
            turn(seep, layer, y, action, fork->next[true], fitting);
        } else if (read.type == READ_KEYS || read.type == READ_LEVEL) {
            from = recall_next(seep->recall, from, seep->game, &layer->piece);
        } else {
            Piece piece = leftmost(layer, y, positions);
            positions &= positions - 1;
            if (recall_turn(seep->recall, seep->game, &piece, action))
                reach_piece(seep, &piece);
        }
    }
}

/* Shifts the new positions of a row as far as they go, and then lets them fall and turn. */
static void spread(Seep *seep, Layer *layer, int y)
{
    const Rules *rules = seep->game->rules;
    const Board *board = &seep->game->board;
    Row room = room_for(layer->shape, board, y), reached = layer->rows[y].reached;
    Row left = actions_have(rules->actions, ACTION_LEFT) ? room : 0;
    Row right = actions_have(rules->actions, ACTION_RIGHT) ? room : 0;
    for (Row before = 0; reached != before;) {
        before = reached;
        reached |= (reached >> rules->step & left) | (reached << rules->step & right);
    }
    Row fresh = reached & ~layer->rows[y].done;
    layer->rows[y].reached = layer->rows[y].done = reached;
    if (y > 0)
        layer->rows[y - 1].reached |= fresh & room_for(layer->shape, board, y - 1);
    for (Action action = ACTION_CW; action <= ACTION_FLIP; action++)
        if (actions_have(rules->actions, action))
            turn(seep, layer, y, action, layer->roots[action - ACTION_CW], fresh);
}

/* From the top down, going back up whenever a turn has. */
static bool soak(Seep *seep, Game *game, const Piece *from)
{
    seep->game = game;
    seep->count = seep->top = 0;
    seep->highest = -1;
    seep->failed = false;
    if (piece_fits(game->rules, &game->board, from, 0, 0))
        reach_piece(seep, from);
    while (seep->highest >= 0 && !seep->failed && !recall_failed(seep->recall)) {
        int y = seep->highest--;
        for (int i = 0; i < seep->count; i++)
            if (seep->layers[i]->rows[y].reached != seep->layers[i]->rows[y].done)
                spread(seep, seep->layers[i], y);
    }
    return !seep->failed && !recall_failed(seep->recall);
}

/* Those of one orientation, which stands for its twins, but for any that an earlier kind has too.
 * Writes them unless `list` is NULL, and returns how many. */
static int list_rests(const Seep *seep, int kind, int orientation, Placement *list)
{
    const Board *board = &seep->game->board;
    const Shape *shape = &seep->game->rules->kinds[kind].shapes[orientation];
    const Layer *alike[LAYERS_MAX];
    int alike_count = 0, count = 0;
    for (int i = 0; i < seep->count; i++)
        if (seep->layers[i]->piece.kind <= kind && same_cells(seep->layers[i]->shape, shape))
            alike[alike_count++] = seep->layers[i];
    for (int y = 0; y < seep->top && y <= board->top && alike_count > 0; y++) {
        Row own = 0, taken = 0;
        for (int i = 0; i < alike_count; i++)
            *(alike[i]->piece.kind == kind ? &own : &taken) |= alike[i]->rows[y].reached;
        for (Row rests = own ? own & ~taken & ~room_for(shape, board, y - 1) : 0; rests;
             rests &= rests - 1, count++)
            if (list)
                list[count] = (Placement){(uint8_t)kind, (uint8_t)orientation,
                                          (int16_t)(__builtin_ctzll(rests) - shape->left),
                                          (int16_t)(y - shape->bottom)};
    }
    return count;
}

static int list_all(const Seep *seep, Placement *list)
{
    const Rules *rules = seep->game->rules;
    bool met[KINDS_MAX] = {0};
    for (int i = 0; i < seep->count; i++)
        met[seep->layers[i]->piece.kind] = true;
    int count = 0;
    for (int kind = 0; kind < rules->kind_count; kind++)
        for (int orientation = 0; met[kind] && orientation < ORIENTATIONS; orientation++)
            if (first_twin(&rules->kinds[kind], orientation) == orientation)
                count += list_rests(seep, kind, orientation, list ? list + count : NULL);
    return count;
}

int seep_count(Seep *seep, Game *game, const Piece *from)
{
    return soak(seep, game, from) ? list_all(seep, NULL) : -1;
}

Placements seep_all(Seep *seep, Game *game, const Piece *from)
{
    if (!soak(seep, game, from))
        return (Placements){.count = -1};
    int most = seep->count * (game->board.top + 1) * game->board.width;
    Placement *list = buffer_reserve(&seep->list, most, sizeof *list);
    return (Placements){list ? list_all(seep, list) : -1, list};
}
