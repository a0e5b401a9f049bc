/* The solver against a plain search, over random small rule sets; and patterns. */
#include "support/unit.h"

#include "search/solve.h"
#include "support/random_rules.h"

#include <stdio.h>
#include <stdlib.h>

enum { KINDS = 3, LONGEST = 6, PLACEMENTS_MAX = 1024 };

static Fault fault;

/* ---- The plain search: the game's own hold, a whole board, and nothing pruned or remembered. */

typedef struct {
    Board board;
    int rows;
} Position;

static Search *search;

static bool put(const Rules *rules, Position *position, Placement at)
{
    const Shape *shape = placement_shape(rules, at);
    if (at.y + shape->bottom + shape->height > position->rows)
        return false;
    shape_fix(shape, &position->board, at.x, at.y, (Cell){0});
    for (int y = position->board.top - 1; y >= 0; y--) {
        if (position->board.rows[y] == position->board.full) {
            board_remove_row(&position->board, y);
            position->rows--;
        }
    }
    return true;
}

static bool plain(const Problem *problem, const Position *position, int held, const uint8_t *queue,
                  int length);

static bool plain_from(const Problem *problem, const Position *position, Piece from, int held,
                       const uint8_t *queue, int length)
{
    Placement list[PLACEMENTS_MAX];
    Placements found = search_all(search, &position->board, &from);
    assert_in_range(found.count, 0, PLACEMENTS_MAX);
    memcpy(list, found.list, (size_t)found.count * sizeof *list);
    Problem later = *problem;
    later.live = NULL;
    later.held = false;
    for (int i = 0; i < found.count; i++) {
        Position next = *position;
        if (put(problem->rules, &next, list[i]) &&
            (next.rows == 0 || plain(&later, &next, held, queue, length)))
            return true;
    }
    return false;
}

static bool plain(const Problem *problem, const Position *position, int held, const uint8_t *queue,
                  int length)
{
    const Rules *rules = problem->rules;
    if (length == 0)
        return held != NO_KIND &&
               plain_from(problem, position, rules_spawn(rules, held), NO_KIND, queue, 0);
    Piece piece = problem->live ? *problem->live : rules_spawn(rules, queue[0]);
    if (plain_from(problem, position, piece, held, queue + 1, length - 1))
        return true;
    if (!problem->hold || problem->held)
        return false;
    if (held != NO_KIND)
        return plain_from(problem, position, rules_spawn(rules, held), queue[0], queue + 1,
                          length - 1);
    return length > 1 && plain_from(problem, position, rules_spawn(rules, queue[1]), queue[0],
                                    queue + 2, length - 2);
}

/* ---- Random problems. */

/* A turn to the left gives the next kind. */
static bool turn_and_morph(void *context, Hook hook, Game *game, Event *event)
{
    Piece *piece = &event->piece;
    if (event->action == ACTION_CCW)
        piece->kind = (uint8_t)((piece->kind + 1) % KINDS);
    event->number = piece_fits(game->rules, &game->board, piece, 0, 0);
    return true;
}

/* Cells that mostly touch. */
static void draw_kind(Kind *kind, int cells, int scale)
{
    bool picture[4][4] = {{0}};
    for (int x = 1, y = 1; cells > 0;) {
        cells -= !picture[y][x];
        picture[y][x] = true;
        int *along = random_between(0, 1) ? &x : &y;
        *along = random_between(0, 11) ? abs(*along + 2 * random_between(0, 1) - 1) % 3
                                       : random_between(0, 2);
    }
    for (int turns = 0; turns < ORIENTATIONS; turns++) {
        uint32_t rows[SHAPE_MAX_SIZE] = {0};
        for (int y = 0; y < 3 * scale; y++) {
            for (int x = 0; x < 3 * scale; x++) {
                Point at = {(int16_t)(x / scale), (int16_t)(y / scale)};
                for (int i = 0; i < turns; i++)
                    at = (Point){(int16_t)(2 - at.y), at.x};
                rows[y] |= (uint32_t)picture[at.y][at.x] << x;
            }
        }
        kind->shapes[turns] = shape_from_rows(rows, 3 * scale);
    }
    kind->size = 3 * scale;
}

static Rules small_rules(uint64_t seed, Kind kinds[KINDS])
{
    Kind others[RANDOM_KINDS];
    Rules rules = random_rules(seed, others); /* for its actions and kicks */
    rules.scale = rules.step = random_between(0, 9) ? 1 : 2;
    rules.width = random_between(0, 9) ? random_between(3, 6) * rules.scale : 64;
    rules.height = random_between(5, 8) * rules.scale;
    rules.hidden = 3 * rules.scale;
    rules.kinds = kinds;
    rules.kind_count = KINDS;
    int cells = random_between(2, 4);
    bool mixed = random_between(0, 3) == 0;
    for (int i = 0; i < KINDS; i++) {
        kinds[i] = others[i % RANDOM_KINDS];
        draw_kind(&kinds[i], mixed ? random_between(1, 4) : cells, rules.scale);
        kinds[i].spawn = (Point){0, (int16_t)(rules.height - random_between(0, 2) * rules.scale)};
    }
    return rules;
}

/* Digs pieces out of full rows, from the top, so that many queues can put them back. */
static void dig(Position *position, const Rules *rules, int pieces)
{
    Board *board = &position->board;
    int scale = rules->scale;
    board_init(board, rules->width, rules->height + rules->hidden, rules->solid_top, NULL);
    position->rows = random_between(1, 5) * scale;
    for (int y = 0; y < position->rows; y++)
        for (int x = 0; x < board->width; x++)
            board_set(board, x, y, &(Cell){0});
    int first = board->width == 64 ? 58 : 0;
    for (int tries = 0; pieces > 0 && tries < 200; tries++) {
        const Shape *shape = &rules->kinds[random_between(0, KINDS - 1)].shapes[tries % 4];
        int x = random_between(first, board->width - 1) / scale * scale;
        int y = position->rows - shape->height - random_between(0, tries / 20) * scale;
        bool fits = y >= 0 && x + shape->width <= board->width;
        for (int i = 0; fits && i < shape->height; i++)
            fits = !((Row)shape->rows[i] << x & ~board->rows[y + i]);
        for (int i = 0; fits && i < shape->height; i++)
            for (int column = 0; column < shape->width; column++)
                if (shape->rows[i] >> column & 1)
                    board_set(board, x + column, y + i, NULL);
        pieces -= fits;
    }
}

/* ---- The comparison. */

static bool solve(Solver *solver, const uint8_t *queue, int length)
{
    SolveStatus status = SOLVE_WORKING;
    solver_begin(solver, queue, length);
    while (status == SOLVE_WORKING)
        status = solver_work(solver, &fault);
    assert_int_not_equal(status, SOLVE_FAULT);
    return status == SOLVE_FOUND;
}

/* Each move can be reached, and the chart has it in cells that were empty. */
static void check_solution(const Problem *problem, Position position, const Solution *solution)
{
    int8_t chart[SOLVE_MAX_ROWS][BOARD_MAX_WIDTH];
    int charted[PATTERN_MAX] = {0};
    solution_chart(solution, problem, chart);
    for (int y = 0; y < problem->rows; y++) {
        for (int x = 0; x < position.board.width; x++) {
            assert_int_equal(chart[y][x] < 0, board_filled(&position.board, x, y));
            charted[chart[y][x] < 0 ? PATTERN_MAX - 1 : chart[y][x]]++;
        }
    }
    for (int i = 0; i < solution->count; i++) {
        Placement at = solution->moves[i].placement;
        Piece from = rules_spawn(problem->rules, solution->moves[i].kind);
        if (i > 0 || !problem->live)
            assert_true(search_routes(search, &position.board, &from, at).count > 0);
        assert_int_equal(charted[i], placement_shape(problem->rules, at)->count);
        assert_true(put(problem->rules, &position, at));
    }
    assert_int_equal(position.rows + position.board.top, 0);
}

typedef struct {
    int solved, failed, recalled;
} Score;

static void compare(uint64_t seed, Score *score)
{
    static const Policy morphing = {.hooks[HOOK_TURN] = turn_and_morph, .fault = &fault};
    Kind kinds[KINDS];
    Rules rules = small_rules(seed, kinds);
    Position position;
    int pieces = random_between(1, LONGEST - 2);
    dig(&position, &rules, pieces);
    Problem problem = {&rules,
                       &position.board,
                       position.rows,
                       .hold = random_between(0, 2),
                       .kinds = {true, true, true},
                       .turn_hook = random_between(0, 19) == 0};
    Piece live = rules_spawn(&rules, 0);
    piece_move(&live, random_between(0, 2), -random_between(0, 5));
    problem.live = random_between(0, 4) ? NULL : &live;
    problem.held = problem.live && random_between(0, 1);

    search = search_from(&rules, problem.turn_hook ? &morphing : NULL, &fault);
    Lore *lore = lore_new(&problem, random_between(0, 3) ? 1 << 20 : 0); /* or it forgets much */
    Solver *solver = solver_new(lore, search);
    int length = pieces + random_between(0, 1);
    int depth = problem_depth(&problem, length);
    for (int tries = 0; tries < 8; tries++) {
        uint8_t queue[LONGEST] = {0};
        for (int i = 0; i < length; i++)
            queue[i] = (uint8_t)(i == 0 && problem.live ? 0 : random_between(0, KINDS - 1));
        bool expected = plain(&problem, &position, NO_KIND, queue, length);
        bool recalled = depth > 0 && solver_recalls(solver, queue, depth);
        bool found = depth > 0 && solve(solver, queue, depth);
        if (found != expected || (recalled && !expected))
            fail_msg("seed %d, queue %d: expected %d", (int)seed, tries, expected);
        if (found)
            check_solution(&problem, position, solver_solution(solver));
        *(found ? &score->solved : &score->failed) += 1;
        score->recalled += recalled;
    }
    solver_free(solver);
    lore_free(lore);
    search_free(search);
}

static void the_solver_agrees_with_a_plain_search(void **state)
{
    const char *times = getenv("MINO_ROUNDS");
    int rounds = 150 * (times ? atoi(times) : 1);
    Score score = {0};
    for (int seed = 0; seed < rounds; seed++)
        compare((uint64_t)seed, &score);
    print_message("# %d solved, %d of them recalled; %d failed\n", score.solved, score.recalled,
                  score.failed);
    assert_true(score.solved > rounds && score.failed > rounds && score.recalled > rounds / 2);
}

/* ---- Patterns. */

static Kind named_kinds[] = {{.name = "I", .letter = "I"},
                             {.name = "I5", .letter = "é"},
                             {.name = "O", .letter = "O"},
                             {.name = "dot", .letter = "d", .spare = true}};
static const Rules named = {.kind_count = 4, .kinds = named_kinds};

/* Every queue, with a digit for each kind; or the fault. */
static const char *expand(const char *text)
{
    static Pattern pattern;
    static char all[1024];
    if (!pattern_parse(&pattern, &named, text, &fault))
        return fault.message;
    char *end = all;
    for (uint32_t number = 0; number < pattern_count(&pattern, pattern.length); number++) {
        uint8_t queue[PATTERN_MAX];
        pattern_queue(&pattern, pattern.length, number, queue);
        for (int i = 0; i < pattern.length; i++)
            *end++ = (char)('0' + queue[i]);
        *end++ = ' ';
    }
    end[-1] = '\0';
    return all;
}

static void patterns_give_their_queues_in_order(void **state)
{
    assert_string_equal(expand("*"), "0 1 2");
    assert_string_equal(expand("*!"), "012 021 102 120 201 210");
    assert_string_equal(expand("O, *p2"), "201 202 210 212 220 221");
    assert_string_equal(expand("[IO],[IO]"), "00 02 20 22");
    assert_string_equal(expand("[^I]!,[I5, dot]"), "121 123 211 213");
    assert_string_equal(expand("I5Ioé dot"), "10213");
}

static void a_wrong_pattern_has_its_place(void **state)
{
    assert_contains(expand("é,Q"), "at character 3: \"Q\" is not a piece");
    assert_contains(expand("I,[IO"), "at character 3: this [ has no ]");
    assert_contains(expand("I,,O"), "at character 3: expected a piece");
    assert_contains(expand("I,"), "at character 3: expected a piece");
    assert_contains(expand(""), "at character 1: expected a piece");
    assert_contains(expand("*p4"), "at character 2: p takes a number from 1 to 3");
    assert_contains(expand("*p"), "at character 2: p takes");
    assert_contains(expand("*p0"), "at character 2: p takes");
    assert_contains(expand("*p99999999999999999999"), "at character 2: p takes");
    assert_contains(expand("Ip2"), "at character 2: a count goes just after");
    assert_contains(expand("*P2"), "at character 2: a count goes just after");
    assert_contains(expand("[OIO]"), "at character 4: this piece is in the set already");
    assert_contains(expand("O,[^I I5 O]"), "at character 3: this set has no piece");
    char longer[PATTERN_MAX + 2] = {0};
    assert_contains(expand(memset(longer, 'O', PATTERN_MAX + 1)), "at character 65: a queue can");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solver_agrees_with_a_plain_search),
        cmocka_unit_test(patterns_give_their_queues_in_order),
        cmocka_unit_test(a_wrong_pattern_has_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
