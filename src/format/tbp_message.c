#include "format/tbp_message.h"

#include "format/foreign_json.h"

#include <string.h>

const char *const tbp_orientation_names[] = {"north", "east", "south", "west", NULL};
const char *const tbp_spin_names[] = {"none", "mini", "full", NULL};
const char *const tbp_type_names[] = {"info", "ready", "suggestion", NULL};

/* An unknown one goes unmentioned. */
static const char *const randomizer_names[] = {NULL, "uniform", "seven_bag", "general_bag"};

bool tbp_check_rules(const Rules *rules, Fault *fault)
{
    return tetromino_check(rules, TBP_WIDTH, TBP_HEIGHT, fault) ||
           fault_set(fault, "the Tetris Bot Protocol cannot describe these rules: %s",
                     fault->message);
}

TbpSpin tbp_spin(const char *name)
{
    if (!*name)
        return TBP_SPIN_NONE;
    return strcmp(name, tbp_spin_names[TBP_SPIN_MINI]) == 0 ? TBP_SPIN_MINI : TBP_SPIN_FULL;
}

void tbp_observe(TbpPosition *position, const Game *game)
{
    const Rules *rules = game->rules;
    char letters[GARBAGE + 1] = {[GARBAGE] = 'G'};
    for (int kind = 0; kind < rules->kind_count; kind++)
        letters[kind] = tetromino_letter(rules, kind);
    for (int y = 0; y < TBP_HEIGHT; y++) {
        for (int x = 0; x < TBP_WIDTH; x++) {
            const Cell *cell = board_cell(&game->board, x, y);
            position->board[y][x] = (char)(cell ? letters[cell->kind] : 0);
        }
    }
    position->hold = (char)(game->hold == NO_KIND ? 0 : letters[game->hold]);
    char *end = position->queue;
    *end++ = letters[game->piece.kind];
    for (int i = 0; game_next(game, i) != NO_KIND; i++)
        *end++ = letters[game_next(game, i)];
    *end = '\0';
}

void tbp_apply(TbpPosition *position, TbpMove move)
{
    char *queue = position->queue;
    bool holds = move.piece.letter != *queue;
    size_t used = holds && !position->hold && queue[1] ? 2 : 1;
    if (holds)
        position->hold = *queue;
    memmove(queue, queue + used, strlen(queue + used) + 1);

    Point cells[TETROMINO_CELLS];
    tetromino_cells(move.piece, cells);
    for (const Point *at = cells; at < cells + TETROMINO_CELLS; at++)
        if (at->x >= 0 && at->x < TBP_WIDTH && at->y >= 0 && at->y < TBP_HEIGHT)
            position->board[at->y][at->x] = move.piece.letter;
    int kept = 0;
    for (int y = 0; y < TBP_HEIGHT; y++)
        if (memchr(position->board[y], 0, TBP_WIDTH))
            memmove(position->board[kept++], position->board[y], TBP_WIDTH);
    while (kept < TBP_HEIGHT)
        memset(position->board[kept++], 0, TBP_WIDTH);
}

/* The index of the name, or that of the NULL which ends the list. */
static int find(const char *const *names, const char *name)
{
    int index = 0;
    while (names[index] && strcmp(names[index], name) != 0)
        index++;
    return index;
}

static bool parse_move(json_t *json, TbpMove *move, Fault *fault)
{
    const char *letter = NULL;
    const char *orientation = NULL;
    const char *spin = "none";
    double x = 0;
    double y = 0;
    json_error_t error;
    if (json_unpack_ex(json, &error, 0, "{s{ss ss sF sF} s?s}", "location", "type", &letter,
                       "orientation", &orientation, "x", &x, "y", &y, "spin", &spin) != 0)
        return fault_set(fault, "%s", error.text);
    if (!tetromino_is_letter(*letter) || letter[1])
        return fault_set(fault, "\"%.20s\" is not a piece", letter);
    if (!tetromino_coordinate(x, &move->piece.x) || !tetromino_coordinate(y, &move->piece.y))
        return fault_set(fault, "(%g,%g) is not a place on the board", x, y);
    move->piece.letter = *letter;
    move->piece.orientation = find(tbp_orientation_names, orientation);
    if (move->piece.orientation == ORIENTATIONS)
        return fault_set(fault, "\"%.20s\" is not an orientation", orientation);
    move->spin = (TbpSpin)find(tbp_spin_names, spin);
    return tbp_spin_names[move->spin] || fault_set(fault, "\"%.20s\" is not a spin", spin);
}

static bool parse_object(TbpMessage *message, json_t *json, const char *type, Fault *fault)
{
    if (strcmp(type, "error") == 0) {
        const char *reason = json_string_value(json_object_get(json, "reason"));
        return fault_set(fault, "reported an error: %.200s", reason ? reason : "no reason given");
    }
    message->type = (TbpType)find(tbp_type_names, type);
    if (message->type != TBP_SUGGESTION)
        return true;
    json_t *moves = json_object_get(json, "moves");
    if (!json_is_array(moves))
        return fault_set(fault, "sent a suggestion without a list of moves");
    for (size_t i = 0; i < json_array_size(moves) && i < TBP_MOVES_MAX; i++)
        if (!parse_move(json_array_get(moves, i), &message->moves[message->count++], fault))
            return fault_set(fault, "sent a suggestion whose move %zu is malformed: %s", i + 1,
                             fault->message);
    return true;
}

bool tbp_parse(TbpMessage *message, const char *line, Fault *fault)
{
    message->type = TBP_OTHER;
    message->count = 0;
    if (!line[strspn(line, " \t\r")])
        return true;
    json_t *json = foreign_json(line);
    const char *type = json_string_value(json_object_get(json, "type"));
    bool parsed = type ? parse_object(message, json, type, fault)
                       : fault_set(fault, "sent a line that is %s: %.60s",
                                   json ? "not a message with a type" : "not JSON", line);
    json_decref(json);
    return parsed;
}

static json_t *letter_json(char letter)
{
    return letter ? json_stringn(&letter, 1) : json_null();
}

static json_t *letters_json(const char *letters, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, letter_json(letters[i]));
    return list;
}

json_t *tbp_plain(const char *type)
{
    return json_pack("{ss}", "type", type);
}

json_t *tbp_rules(TbpRandomizer randomizer)
{
    return json_pack("{ss ss*}", "type", "rules", "randomizer", randomizer_names[randomizer]);
}

static json_t *bag_letters(const TbpBag *bag)
{
    json_t *list = json_array();
    for (int i = 0; i < TBP_PIECES; i++)
        if (bag->counts[i] > 0)
            json_array_append_new(list, letter_json(TETROMINO_LETTERS[i]));
    return list;
}

static json_t *bag_counts(const TbpBag *bag)
{
    json_t *object = json_object();
    for (int i = 0; i < TBP_PIECES; i++)
        json_object_set_new(object, (char[]){TETROMINO_LETTERS[i], 0},
                            json_integer(bag->counts[i]));
    return object;
}

static json_t *randomizer_json(const TbpPosition *position)
{
    const char *type = randomizer_names[position->randomizer];
    switch (position->randomizer) {
    case TBP_SEVEN_BAG:
        return json_pack("{ss so}", "type", type, "bag_state", bag_letters(&position->bag));
    case TBP_GENERAL_BAG:
        return json_pack("{ss so so}", "type", type, "current_bag", bag_counts(&position->bag),
                         "filled_bag", bag_counts(&position->filled));
    default:
        return type ? tbp_plain(type) : NULL;
    }
}

json_t *tbp_start(const TbpPosition *position)
{
    json_t *board = json_array();
    for (int y = 0; y < TBP_HEIGHT; y++)
        json_array_append_new(board, letters_json(position->board[y], TBP_WIDTH));
    return json_pack("{ss so so si sb so so*}", "type", "start", "hold",
                     letter_json(position->hold), "queue",
                     letters_json(position->queue, strlen(position->queue)), "combo",
                     position->combo, "back_to_back", position->back_to_back, "board", board,
                     "randomizer", randomizer_json(position));
}

json_t *tbp_play(TbpMove move)
{
    return json_pack("{ss s{s{so ss si si} ss}}", "type", "play", "move", "location", "type",
                     letter_json(move.piece.letter), "orientation",
                     tbp_orientation_names[move.piece.orientation], "x", move.piece.x, "y",
                     move.piece.y, "spin", tbp_spin_names[move.spin]);
}

json_t *tbp_new_piece(char letter)
{
    return json_pack("{ss so}", "type", "new_piece", "piece", letter_json(letter));
}
