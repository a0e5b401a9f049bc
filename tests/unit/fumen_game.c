#include "format/fumen_game.h"
#include "core/board_text.h"
#include "support/matches.h"

#include <stdlib.h>

#define SLOT "v115@HhD8FeC8CeH8AeE8JeFLJ"

typedef struct {
    char *board, *queue;
} Position;

static Position read_position(const char *stack, const char *set, const char *text)
{
    Ruleset *ruleset = load_stack(stack, set);
    Position position;
    fumen_position(text, ruleset_rules(ruleset), &position.board, &position.queue, &last_fault);
    ruleset_free(ruleset);
    return position;
}

static void assert_position(Position position, const char *board, const char *queue)
{
    assert_fine(position.board);
    assert_string_equal(position.board, board);
    assert_string_equal(position.queue ? position.queue : "none", queue);
    free(position.board);
    free(position.queue);
}

static char *copy_after(const char *stack, Setup setup, const char *inputs)
{
    Match *match = open_match(stack, NULL, setup);
    play_text(match, inputs);
    char *text = fumen_of_game(match_game(match, 0), &last_fault);
    close_match(match);
    return text;
}

static void a_position_is_the_first_field_without_its_piece(void **state)
{
    assert_position(read_position("guideline", NULL, SLOT "vhAAAA"),
                    "####......\n###...####\n####.#####\n", "none");
}

static void cells_of_pieces_that_the_rules_lack_are_garbage(void **state)
{
    assert_position(read_position("guideline", "pieces.S=false", "v115@bhD8R4h0LeAgH"),
                    "######JJ..\n", "none");
}

static void a_position_that_does_not_fit_is_refused(void **state)
{
    assert_null(read_position("guideline", "board.width=6", SLOT).board);
    assert_contains(last_fault.message, "it has 10 columns, and they have 6");
    assert_null(read_position("default", "board.hidden=0", "v115@v/AgH").board);
    assert_contains(last_fault.message, "its stack has 23 rows");
}

static void a_copy_pastes_as_the_same_position(void **state)
{
    Setup setup = {.queue = "OTILJSZOO", .board = "#.########"};
    char *text = copy_after("guideline", setup, "drop hold");
    assert_fine(text);
    assert_position(read_position("guideline", NULL, text), "....OO....\n....OO....\n#.########\n",
                    "T,I,L,J,S,Z,O");
    assert_null(read_position("guideline", "pieces.S=false", text).board);
    assert_contains(last_fault.message, "quiz has the piece S");
    free(text);
}

static void pieces_go_by_their_cells_and_not_their_names(void **state)
{
    char *text = copy_after("guideline+mirror", (Setup){.queue = "LSSSSSS"}, "drop");
    assert_fine(text);
    assert_position(read_position("guideline", NULL, text), "....J.....\n....JJJ...\n",
                    "Z,Z,Z,Z,Z,Z");
    free(text);
}

static void assert_refused(const char *stack, const char *set, const char *reason)
{
    Ruleset *ruleset = load_stack(stack, set);
    assert_null(fumen_log_new(ruleset_rules(ruleset), &(Watcher){0}, &last_fault));
    assert_contains(last_fault.message, reason);
    ruleset_free(ruleset);
}

static void rules_that_fumen_cannot_hold_are_refused(void **state)
{
    assert_refused("guideline", "board.width=12", "it has 10 columns, and they have 12");
    assert_refused("guideline", "board.height=30", "it has 23 rows, and they have 30");
    assert_refused("guideline+big", NULL, "piece I has 16 cells");
    assert_refused("guideline+add-pentominoes", NULL, "has 5 cells");
    assert_refused("guideline", "pieces.O.shape={'#.#','...','#.#'}", "piece O are not joined");
}

/* What a second watcher saw at each fixing. */
typedef struct {
    int count;
    char rows[200][FUMEN_HEIGHT][ROW_TEXT_SIZE];
    Point cells[200][TETROMINO_CELLS];
} Witness;

static void witness(void *context, Hook hook, const Game *game, const Event *event)
{
    Witness *seen = context;
    if (hook != ON_FIX)
        return;
    for (int y = 0; y < FUMEN_HEIGHT; y++)
        board_row_text(&game->board, game->rules, y, seen->rows[seen->count][y]);
    const Piece *piece = &event->piece;
    shape_cells(piece_shape(game->rules, piece), piece->x, piece->y, seen->cells[seen->count++]);
}

static void assert_field(const Field *field, char rows[FUMEN_HEIGHT][ROW_TEXT_SIZE])
{
    for (int y = 0; y < FUMEN_HEIGHT; y++)
        for (int x = 0; x < FUMEN_WIDTH; x++)
            assert_int_equal(field->rows[y][x], rows[y][x] == '#' ? 'X' : rows[y][x]);
}

static void assert_cells(Tetromino piece, const Point expected[TETROMINO_CELLS])
{
    Point cells[TETROMINO_CELLS];
    tetromino_cells(piece, cells);
    int found = 0;
    for (int i = 0; i < TETROMINO_CELLS; i++)
        for (int j = 0; j < TETROMINO_CELLS; j++)
            found += cells[i].x == expected[j].x && cells[i].y == expected[j].y;
    assert_int_equal(found, TETROMINO_CELLS);
}

static void check_log(const char *stack, const char *set, const char *board)
{
    static const char *const moves[] = {"cw", "ccw left left left", "cw wait 1 cw right right", ""};
    static Witness seen;
    seen.count = 0;
    Ruleset *ruleset = load_stack(stack, set);
    Setup setup = {.seed = 5, .queue = "IOTLJSZ", .board = board, .watcher = {witness, &seen}};
    FumenLog *log = fumen_log_new(ruleset_rules(ruleset), &setup.watcher, &last_fault);
    assert_fine(log);
    Match *match = open_match(stack, set, setup);
    for (int i = 0; i < 9; i++) {
        play_text(match, i == 0 ? "" : moves[i % 4]);
        for (int64_t locked = seen.count; seen.count == locked;) {
            if (!game_running(match_game(match, 0)))
                break;
            play_text(match, "+down wait 10");
        }
        play_text(match, "-down wait 80");
    }
    const Game *game = match_game(match, 0);
    char *text = fumen_log_finish(log, game, &last_fault);
    Fumen fumen;
    assert_fine(text && fumen_decode(&fumen, text, &last_fault));

    assert_in_range(game->locked, 5, 199);
    assert_in_range(fumen.count, game->locked, game->locked + 1);
    for (int i = 0; i < game->locked; i++) {
        assert_field(&fumen.pages[i].field, seen.rows[i]);
        assert_cells(fumen.pages[i].piece, seen.cells[i]);
    }
    char comment[FUMEN_COMMENT_MAX + 1];
    FumenPage last = fumen.count > game->locked ? fumen.pages[fumen.count - 1]
                                                : fumen_next_page(&fumen, comment);
    witness(&seen, ON_FIX, game, &(Event){0});
    assert_field(&last.field, seen.rows[game->locked]);

    fumen_clear(&fumen);
    free(text);
    fumen_log_free(log);
    close_match(match);
    ruleset_free(ruleset);
}

static void each_page_is_the_true_board_and_piece(void **state)
{
    static const char *const stacks[] = {"default", "guideline",         "tgm",          "nes",
                                         "sega",    "guideline+cascade", "guideline+dig"};
    for (size_t i = 0; i < sizeof stacks / sizeof *stacks; i++)
        check_log(stacks[i], NULL, strstr(stacks[i], "dig") ? NULL : "#.........\n###....###");
    check_log("guideline", "clear=false", "###....###");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_position_is_the_first_field_without_its_piece),
        cmocka_unit_test(cells_of_pieces_that_the_rules_lack_are_garbage),
        cmocka_unit_test(a_position_that_does_not_fit_is_refused),
        cmocka_unit_test(a_copy_pastes_as_the_same_position),
        cmocka_unit_test(pieces_go_by_their_cells_and_not_their_names),
        cmocka_unit_test(rules_that_fumen_cannot_hold_are_refused),
        cmocka_unit_test(each_page_is_the_true_board_and_piece),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
