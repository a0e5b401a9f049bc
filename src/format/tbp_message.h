/* The messages of the Tetris Bot Protocol, and the position as a bot sees it. */
#ifndef MINO_FORMAT_TBP_MESSAGE_H
#define MINO_FORMAT_TBP_MESSAGE_H

#include "core/game.h"
#include "format/tetromino.h"

#include <jansson.h>

enum { TBP_WIDTH = 10, TBP_HEIGHT = 40, TBP_PIECES = 7, TBP_MOVES_MAX = 512 };

typedef enum { TBP_UNKNOWN, TBP_UNIFORM, TBP_SEVEN_BAG, TBP_GENERAL_BAG } TbpRandomizer;

typedef struct {
    int counts[TBP_PIECES]; /* in the order of TETROMINO_LETTERS */
} TbpBag;

typedef struct {
    char board[TBP_HEIGHT][TBP_WIDTH]; /* from the floor up: a letter, 'G' for garbage, or 0 */
    char hold;                         /* or 0 */
    char queue[PREVIEW_MAX + 2];       /* a string; the piece in play is first */
    int combo;
    bool back_to_back;
    TbpRandomizer randomizer;
    TbpBag bag, filled; /* if that has bags: what is left after the queue, and a new one */
} TbpPosition;

typedef enum { TBP_SPIN_NONE, TBP_SPIN_MINI, TBP_SPIN_FULL } TbpSpin;

typedef struct {
    Tetromino piece;
    TbpSpin spin;
} TbpMove;

typedef enum { TBP_INFO, TBP_READY, TBP_SUGGESTION, TBP_OTHER } TbpType;

/* What a bot says. */
typedef struct {
    TbpType type;
    int count; /* of a suggestion's moves, best first; any past TBP_MOVES_MAX are left out */
    TbpMove moves[TBP_MOVES_MAX];
} TbpMessage;

/* All end with NULL. */
extern const char *const tbp_spin_names[TBP_SPIN_FULL + 2];
extern const char *const tbp_type_names[TBP_OTHER + 1];
extern const char *const tbp_orientation_names[ORIENTATIONS + 1];

/* Whether the protocol can describe games of these rules. */
bool tbp_check_rules(const Rules *rules, Fault *fault);

/* What the protocol calls a spin that the rules have named: any but "" and "mini" is full. */
TbpSpin tbp_spin(const char *name);

/* Fills in the board and the pieces, from a game with a piece in play. */
void tbp_observe(TbpPosition *position, const Game *game);

/* Does to the board and the pieces what a bot does on hearing `play`. */
void tbp_apply(TbpPosition *position, TbpMove move);

/* Reads one line. A blank one, or a message of an unknown type, is TBP_OTHER. Anything else, an
 * `error` included, is a fault whose message is what the bot did: "sent a line that...". */
bool tbp_parse(TbpMessage *message, const char *line, Fault *fault);

/* Each returns a new reference, or NULL if out of memory. */
json_t *tbp_plain(const char *type);
json_t *tbp_rules(TbpRandomizer randomizer);
json_t *tbp_start(const TbpPosition *position);
json_t *tbp_play(TbpMove move);
json_t *tbp_new_piece(char letter);

#endif
