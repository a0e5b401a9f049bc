/* The part of the public library for programs that search or learn. */
#include "api/private.h"

#include "core/digest.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { WAIT_MAX = 100000 }; /* ticks, for the next piece */

/* What a placement keeps for the library. */
typedef struct {
    uint64_t position;
    Piece piece;
    bool whole; /* the piece has its last turn and its vars; else only its place */
} Note;

_Static_assert(sizeof(Note) <= sizeof((MinoPlacement){0}).own, "a note must fit");
_Static_assert(sizeof((MinoPlacement){0}).spin == NAME_SIZE, "a spin must fit");

struct MinoSave {
    uint64_t serial;
    Image image;
    Tape waiting;
};

static bool out_of_memory(void)
{
    return fault_set(&api_fault, "out of memory");
}

static bool is_own(const MinoGame *game)
{
    return !game->seated || fault_set(&api_fault, "this game is part of a match");
}

/* ---- Placements. */

/* All that decides where the piece can go. */
static uint64_t position_of(const Game *game)
{
    uint64_t words[(sizeof(Piece) + 7) / 8] = {0};
    memcpy(words, &game->piece, sizeof(Piece));
    uint64_t digest = game->board.full;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        digest = digest_number(digest, words[i]);
    for (int y = 0; y < game->board.top; y++)
        digest = digest_number(digest, game->board.rows[y]);
    return digest;
}

static Search *search_of(MinoGame *game)
{
    if (!game->search && !(game->search = search_new(game->ruleset, &api_fault)))
        return NULL;
    return search_follow(game->search, game->game) || out_of_memory() ? game->search : NULL;
}

typedef struct {
    Game *game;
    uint64_t position;
    MinoPlacement *list;
    int room, count;
} Lister;

static void add(Lister *lister, Piece piece, bool whole, const char *spin)
{
    if (lister->count++ >= lister->room)
        return;
    const Board *board = &lister->game->board;
    const Shape *shape = piece_shape(lister->game->rules, &piece);
    MinoPlacement *out = &lister->list[lister->count - 1];
    *out = (MinoPlacement){.piece = piece.kind + 1,
                           .orientation = piece.orientation,
                           .x = piece.x + shape->left,
                           .y = piece.y + shape->bottom,
                           .width = shape->width,
                           .height = shape->height,
                           .rows = shape->rows};
    for (int i = 0; i < shape->height && out->y + i < board->height; i++)
        out->full_rows += (board->rows[out->y + i] | (Row)shape->rows[i] << out->x) == board->full;
    memcpy(out->spin, spin, strlen(spin));
    memcpy(out->own, &(Note){lister->position, piece, whole}, sizeof(Note));
}

static bool ask_spin(Game *game, const Piece *piece, Outcome *outcome)
{
    const Policy *asking = question_open(game, PER_CALL);
    outcome->spin[0] = '\0';
    bool fine = !piece->turned || asking->hooks[HOOK_SPIN](asking->context, HOOK_SPIN, game,
                                                           &(Event){*piece, .outcome = outcome});
    if (!fine)
        api_fault = *asking->fault;
    return fine;
}

/* Once for each spin, by the shortest route that gives it. */
static bool add_spins(Lister *lister, Search *search, Placement to)
{
    enum { SPINS_MAX = 16 };
    Game *game = lister->game;
    Piece from = game->piece;
    Routes routes = search_routes(search, &game->board, &from, to);
    if (routes.count < 0)
        api_fault = *search_fault(search);
    char spins[SPINS_MAX][NAME_SIZE];
    Outcome outcome = {0};
    bool fine = routes.count >= 0;
    for (int i = 0, count = 0; fine && i < routes.count && count < SPINS_MAX; i++) {
        fine = ask_spin(game, &routes.list[i].piece, &outcome);
        int known = 0;
        while (known < count && strcmp(spins[known], outcome.spin) != 0)
            known++;
        if (known == count)
            add(lister, routes.list[i].piece, true,
                memcpy(spins[count++], outcome.spin, NAME_SIZE));
    }
    question_close(game);
    return fine;
}

static int refuse(const Fault *fault)
{
    api_fault = *fault;
    return -1;
}

int mino_game_placements(MinoGame *game, MinoMoves moves, MinoPlacement *list, int room)
{
    Game *own = game->game;
    if ((unsigned)moves > MINO_MOVES_DROP)
        return refuse(&(Fault){.message = "this version does not know these moves"});
    if (!game_piece(own))
        return own->phase == PHASE_FAULT ? refuse(own->policy->fault) : 0;
    Search *search = search_of(game);
    if (!search)
        return -1;
    Piece from = own->piece;
    Placements found = moves == MINO_MOVES_DROP ? search_drops(search, &own->board, from.kind)
                                                : search_all(search, &own->board, &from);
    if (found.count < 0)
        return refuse(search_fault(search));

    Lister lister = {own, position_of(own), list, .room = room};
    bool spins = moves == MINO_MOVES_SPINS && own->policy->hooks[HOOK_SPIN];
    for (int i = 0; i < found.count; i++) {
        Piece piece = placement_piece(&from, found.list[i]);
        if (spins && !add_spins(&lister, search, found.list[i]))
            return -1;
        if (!spins && piece_fits(own->rules, &own->board, &piece, 0, 0))
            add(&lister, piece, moves == MINO_MOVES_DROP, "");
    }
    return lister.count;
}

static bool make_whole(MinoGame *game, Piece *piece)
{
    Search *search = search_of(game);
    Placement to = {piece->kind, piece->orientation, piece->x, piece->y};
    Piece from = game->game->piece;
    if (!search || search_piece(search, &game->game->board, &from, to, piece))
        return search;
    api_fault = *search_fault(search);
    return false;
}

bool mino_game_place(MinoGame *game, const MinoPlacement *placement)
{
    Game *own = game->game;
    Note note;
    memcpy(&note, placement->own, sizeof note);
    if (!is_own(game) || !api_play_tape(game))
        return false;
    if (!game_piece(own) || note.position != position_of(own))
        return fault_set(&api_fault, "this placement was listed for another board or piece");
    if (!note.whole && !make_whole(game, &note.piece))
        return false;
    if (!tape_add(&game->tape, own->tick + 1, (Input){.type = INPUT_PLACE, .piece = note.piece}))
        return out_of_memory();

    int64_t end = own->tick + WAIT_MAX;
    do {
        game->tape.length++;
        if (!api_play_tape(game))
            return false;
    } while (!game_piece(own) && game_running(own) && own->tick < end);
    return true;
}

/* ---- Saving and restoring. */

static bool copy_tape(Tape *to, const Tape *from)
{
    to->count = 0;
    to->length = from->length;
    for (size_t i = 0; i < from->count; i++)
        if (!tape_add(to, from->ticks[i], from->inputs[i]))
            return out_of_memory();
    return true;
}

MinoSave *mino_save_new(void)
{
    MinoSave *save = calloc(1, sizeof *save);
    if (!save)
        out_of_memory();
    return save;
}

void mino_save_free(MinoSave *save)
{
    if (!save)
        return;
    image_clear(&save->image);
    tape_clear(&save->waiting);
    free(save);
}

bool mino_game_save(MinoGame *game, MinoSave *save)
{
    static atomic_uint_fast64_t serials;
    if (!is_own(game))
        return false;
    if (!game->serial)
        game->serial = ++serials;
    bool saved = copy_tape(&save->waiting, &game->tape) &&
                 (game_save(game->game, &save->image) || out_of_memory());
    save->serial = saved ? game->serial : 0;
    return saved;
}

bool mino_game_restore(MinoGame *game, const MinoSave *save)
{
    if (!save->serial || save->serial != game->serial)
        return fault_set(&api_fault, "this save is empty, or is of another game");
    game_restore(game->game, &save->image);
    return copy_tape(&game->tape, &save->waiting);
}

/* ---- Reading. */

int mino_game_board(const MinoGame *game, uint8_t *cells, int width, int height)
{
    const Board *board = &game->game->board;
    if (width <= 0 || height <= 0)
        return board->top;
    memset(cells, 0, (size_t)width * (size_t)height);
    for (int y = 0; y < board->top && y < height; y++, cells += width) {
        for (Row rest = board->rows[y]; rest && __builtin_ctzll(rest) < width; rest &= rest - 1) {
            int x = __builtin_ctzll(rest);
            unsigned kind = board->cells[y * board->width + x].kind;
            cells[x] = (uint8_t)(kind == GARBAGE ? MINO_GARBAGE : kind + 1);
        }
    }
    return board->top;
}

int mino_game_next(const MinoGame *game, int place)
{
    const Game *own = game->game;
    if (place == MINO_LIVE)
        return game_piece(own) ? own->piece.kind + 1 : 0;
    return (place == MINO_HELD ? own->hold : game_next(own, place)) + 1;
}

const char *mino_rules_piece(const MinoRules *rules, int piece)
{
    const Rules *own = ruleset_rules((const Ruleset *)rules);
    return piece >= 1 && piece <= own->kind_count ? own->kinds[piece - 1].name : NULL;
}
