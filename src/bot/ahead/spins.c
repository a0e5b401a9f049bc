#include "bot/ahead/spins.h"

#include "core/digest.h"
#include "search/plan.h"

#include <string.h>

int spins_twists(const Rules *rules, int kind, int to, Twist list[TWISTS_MAX])
{
    int count = 0;
    for (Action turn = ACTION_CW; turn <= ACTION_FLIP; turn++)
        for (int from = 0; from < ORIENTATIONS; from++)
            if (actions_have(rules->actions, turn) && orientation_after(from, turn) == to)
                for (int kick = 0; kick < rules->kinds[kind].kicks[from][to].count; kick++)
                    list[count++] = (Twist){from, to, kick};
    return count;
}

bool spins_trace(const Rules *rules, const Board *board, Twist twist, Piece *piece, Piece *source)
{
    const Kicks *kicks = &rules->kinds[piece->kind].kicks[twist.from][twist.to];
    Point by = kicks->offsets[twist.kick];
    *source = *piece;
    source->orientation = (uint8_t)twist.from;
    piece_move(source, -by.x, -by.y);
    piece->turned = 1;
    piece->kick = by;
    return piece_fits(rules, board, source, 0, 0) &&
           shape_kick(piece_shape(rules, piece), board, source->x, source->y, kicks, NULL) ==
               twist.kick;
}

/* The piece's box and one cell more on each side, with walls and floor filled. */
static uint64_t surroundings(const Rules *rules, const Board *board, const Piece *piece)
{
    int side = rules->kinds[piece->kind].size + 2, left = piece->x - 1;
    uint64_t key = (uint64_t)piece->kind << 40 | (uint64_t)piece->orientation << 32 |
                   (uint64_t)(uint16_t)piece->kick.x << 16 | (uint16_t)piece->kick.y;
    for (int y = piece->y - 1; y < piece->y - 1 + side; y++) {
        Row empty = y < 0 ? 0 : y < board->top ? board->rows[y] ^ board->full : board->full;
        key = digest_number(key,
                            (left < 0 ? empty << -left : empty >> left) & (((Row)1 << side) - 1));
    }
    return key | 1;
}

/* The last place stands for all names that find no room. */
static Spin ask(Spins *spins, Game *game, const Board *board, const Piece *piece)
{
    char name[NAME_SIZE];
    trial_spin(spins->trial, game, board, piece, name);
    for (Spin spin = 0; spin < spins->count; spin++)
        if (strcmp(spins->names[spin], name) == 0)
            return spin;
    if (spins->count < SPINS_MAX)
        memcpy(spins->names[spins->count++], name, NAME_SIZE);
    return spins->count - 1;
}

Spin spins_name(Spins *spins, Game *game, const Board *board, const Piece *piece)
{
    uint64_t key = surroundings(game->rules, board, piece);
    size_t place = key >> 32 & (SPINS_KEPT - 1);
    if (spins->kept[place].key != key) {
        spins->kept[place].key = key;
        spins->kept[place].spin = ask(spins, game, board, piece);
    }
    return spins->kept[place].spin;
}

/* Tries the piece with cells all around it. */
static bool can_spin(Spins *spins, Game *game, int kind, int orientation)
{
    const Rules *rules = game->rules;
    const Shape *shape = &rules->kinds[kind].shapes[orientation];
    Board board;
    board_init(&board, game->board.width, game->board.height, false, NULL);
    if (shape->width > board.width || shape->height + 2 > board.height)
        return false;
    int left = (board.width - shape->width) / 2;
    for (; board.top < shape->height + 2; board.top++)
        board.rows[board.top] = board.full;
    for (int y = 0; y < shape->height; y++)
        board.rows[y + 1] ^= (Row)shape->rows[y] << left;

    Piece piece = rules_spawn(rules, kind);
    piece.orientation = (uint8_t)orientation;
    piece_move(&piece, left - shape->left - piece.x, 1 - shape->bottom - piece.y);
    piece.turned = 1;
    Twist twists[TWISTS_MAX];
    for (int i = 0, count = spins_twists(rules, kind, orientation, twists); i < count; i++) {
        piece.kick = rules->kinds[kind].kicks[twists[i].from][orientation].offsets[twists[i].kick];
        if (ask(spins, game, &board, &piece) != NO_SPIN)
            return true;
    }
    return false;
}

void spins_learn(Spins *spins, Trial *trial, Game *game)
{
    memset(spins, 0, sizeof *spins);
    spins->trial = trial;
    spins->count = 1;
    for (int kind = 0; kind < game->rules->kind_count && game->policy->hooks[HOOK_SPIN]; kind++)
        for (int orientation = 0; orientation < ORIENTATIONS && !spins->able[kind]; orientation++)
            spins->able[kind] = can_spin(spins, game, kind, orientation);
}

/* A place is taken to be in reach if the one that it falls to is. */
static bool in_reach(const Rules *rules, const Board *board, Placements all, const Piece *piece)
{
    const Kind *kind = &rules->kinds[piece->kind];
    const Shape *shape = &kind->shapes[piece->orientation];
    int first = first_twin(kind, piece->orientation);
    int x = piece->x + shape->left - kind->shapes[first].left;
    int y = piece->y + shape->bottom - kind->shapes[first].bottom -
            shape_drop(shape, board, piece->x, piece->y, BOARD_MAX_ROWS);
    for (const Placement *at = all.list; at < all.list + all.count; at++)
        if (at->x == x && at->y == y && at->orientation == first)
            return true;
    return false;
}

int spins_arrivals(Spins *spins, Game *game, const Board *board, Placements all, Placement at,
                   Arrival list[SPINS_MAX])
{
    const Rules *rules = game->rules;
    const Shape *shapes = rules->kinds[at.kind].shapes, *own = &shapes[at.orientation];
    int count = 0;
    unsigned found = 1U << NO_SPIN;
    for (int to = 0; to < ORIENTATIONS && spins->able[at.kind]; to++) {
        if (!same_cells(own, &shapes[to]))
            continue;
        Piece source, piece = rules_spawn(rules, at.kind);
        piece.orientation = (uint8_t)to;
        piece.x = (int16_t)(at.x + own->left - shapes[to].left);
        piece.y = (int16_t)(at.y + own->bottom - shapes[to].bottom);
        Twist twists[TWISTS_MAX];
        for (int i = 0, ways = spins_twists(rules, at.kind, to, twists); i < ways; i++) {
            if (!spins_trace(rules, board, twists[i], &piece, &source))
                continue;
            Spin spin = spins_name(spins, game, board, &piece);
            if (!(found >> spin & 1) && in_reach(rules, board, all, &source)) {
                found |= 1U << spin;
                list[count++] = (Arrival){piece, spin};
            }
        }
    }
    return count;
}
