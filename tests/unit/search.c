/* The placement search against a plain one, over random rule sets, boards and starting places. */
#include "support/unit.h"

#include "core/random.h"
#include "search/search.h"
#include "support/random_rules.h"

#include <stdlib.h>

enum { SPENT = 3, MARGIN = SHAPE_MAX_SIZE, MOST = 1 << 18 };

static Fault fault;

/* Hooks */

static bool turn_by_table(void *context, Hook hook, Game *game, Event *event)
{
    (void)context, (void)hook;
    Piece *piece = &event->piece;
    const Kicks *kicks = &game->rules->kinds[piece->kind].kicks[event->from][piece->orientation];
    int n =
        shape_kick(piece_shape(game->rules, piece), &game->board, piece->x, piece->y, kicks, NULL);
    if (n >= 0)
        piece_move(piece, kicks->offsets[n].x, kicks->offsets[n].y);
    event->number = n >= 0;
    return true;
}

/* A piece has only so many kicks upward, and a turn to the left gives the other kind. */
static bool turn_with_memory(void *context, Hook hook, Game *game, Event *event)
{
    int y = event->piece.y;
    if (event->action == ACTION_CCW)
        event->piece.kind ^= 1;
    turn_by_table(context, hook, game, event);
    if (event->piece.y > y && ++event->piece.vars[0] == SPENT)
        event->number = 0;
    return true;
}

static bool turn_and_count(void *context, Hook hook, Game *game, Event *event)
{
    event->piece.vars[0]++;
    return turn_by_table(context, hook, game, event);
}

static bool turn_and_fail(void *context, Hook hook, Game *game, Event *event)
{
    (void)hook, (void)game, (void)event;
    return fault_set(context, "rules.lua:3: no");
}

static Policy policy_of(bool (*turn)(void *, Hook, Game *, Event *))
{
    return (Policy){.hooks[HOOK_TURN] = turn, .context = &fault, .fault = &fault};
}

/* The plain search */

static bool take_step(Game *game, Piece *piece, Action action)
{
    const Rules *rules = game->rules;
    if (action == ACTION_SONIC) {
        int y = piece->y;
        while (take_step(game, piece, ACTION_DOWN))
            continue;
        return piece->y < y;
    }
    if (action != ACTION_DOWN && !actions_have(rules->actions, action))
        return false;
    if (action >= ACTION_CW)
        return game_turn(game, piece, action, NULL);
    int dx = action == ACTION_LEFT ? -rules->step : action == ACTION_RIGHT ? rules->step : 0;
    int dy = action == ACTION_DOWN ? -1 : 0;
    if (!piece_fits(rules, &game->board, piece, dx, dy))
        return false;
    piece_move(piece, dx, dy);
    return true;
}

/* A hash of the cells that a piece covers. */
static uint64_t cells_key(const Rules *rules, const Piece *piece)
{
    const Shape *shape = piece_shape(rules, piece);
    Point cells[SHAPE_MAX_CELLS];
    Random hash = {0};
    shape_cells(shape, piece->x, piece->y, cells);
    for (int i = 0; i < shape->count; i++)
        hash.state = random_next(&hash) + (uint64_t)(cells[i].y * BOARD_MAX_WIDTH + cells[i].x);
    return random_next(&hash);
}

typedef struct {
    int count;
    uint64_t keys[MOST];
} KeySet;

static int by_key(const void *a, const void *b)
{
    return (*(uint64_t *)a > *(uint64_t *)b) - (*(uint64_t *)a < *(uint64_t *)b);
}

static void sort_keys(KeySet *set)
{
    qsort(set->keys, (size_t)set->count, sizeof *set->keys, by_key);
}

static void drop_repeats(KeySet *set)
{
    int count = 0;
    sort_keys(set);
    for (int i = 0; i < set->count; i++)
        if (i == 0 || set->keys[i] != set->keys[i - 1])
            set->keys[count++] = set->keys[i];
    set->count = count;
}

static void plain_search(Game *game, const Piece *from, KeySet *rests)
{
    static const Action actions[] = {ACTION_LEFT, ACTION_RIGHT, ACTION_DOWN,
                                     ACTION_CW,   ACTION_CCW,   ACTION_FLIP};
    static int seen[BOARD_MAX_ROWS + MARGIN][BOARD_MAX_WIDTH + MARGIN][RANDOM_KINDS][ORIENTATIONS]
                   [SPENT];
    static Piece stack[sizeof seen / sizeof(int)];
    static int round;
    int count = piece_fits(game->rules, &game->board, from, 0, 0);
    stack[0] = *from;
    rests->count = 0;
    round++;
    while (count > 0) {
        Piece piece = stack[--count];
        if (!piece_fits(game->rules, &game->board, &piece, 0, -1))
            rests->keys[rests->count++] = cells_key(game->rules, &piece);
        for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
            Piece next = piece;
            if (!take_step(game, &next, actions[i]))
                continue;
            int *mark =
                &seen[next.y + MARGIN][next.x + MARGIN][next.kind][next.orientation][next.vars[0]];
            if (*mark != round)
                stack[count++] = next;
            *mark = round;
        }
    }
    drop_repeats(rests);
}

/* Comparisons */

static void assert_same_cells(const Rules *rules, Placements found, const KeySet *expected)
{
    static KeySet keys;
    assert_int_equal(found.count, expected->count);
    for (keys.count = 0; keys.count < found.count; keys.count++) {
        Piece piece = placement_piece(&(Piece){0}, found.list[keys.count]);
        keys.keys[keys.count] = cells_key(rules, &piece);
    }
    sort_keys(&keys);
    assert_memory_equal(keys.keys, expected->keys, (size_t)keys.count * sizeof *keys.keys);
}

/* Each route really leads there, and search_piece ends as one of them does. */
static void check_routes(Search *search, Game *game, const Piece *from, Placement to)
{
    Piece goal = placement_piece(from, to);
    Piece chosen;
    bool among = false;
    assert_true(search_piece(search, &game->board, from, to, &chosen));
    Routes routes = search_routes(search, &game->board, from, to);
    for (const Route *route = routes.list; route < routes.list + routes.count; route++) {
        Piece piece = *from;
        for (int i = 0; i < route->count; i++) {
            assert_true(take_step(game, &piece, route->steps[i].action));
            assert_memory_equal(&piece, &route->steps[i].piece, sizeof piece);
        }
        assert_memory_equal(&piece, &route->piece, sizeof piece);
        assert_true(cells_key(game->rules, &piece) == cells_key(game->rules, &goal));
        assert_true(route == routes.list || route[-1].count <= route->count);
        among |= memcmp(&piece, &chosen, sizeof piece) == 0;
    }
    assert_true(among);
}

static void check_position(Search *search, Game *game, bool with_routes)
{
    static KeySet expected;
    random_board(&game->board, game->rules);
    Piece from = random_start(game->rules);
    plain_search(game, &from, &expected);
    for (int rank = 0; search_kernel(search, rank); rank++) {
        assert_int_equal(search_count(search, &game->board, &from), expected.count);
        assert_same_cells(game->rules, search_all(search, &game->board, &from), &expected);
        if (game->policy->hooks[HOOK_TURN])
            break;
    }
    if (with_routes && expected.count > 0) {
        Placements found = search_all(search, &game->board, &from);
        check_routes(search, game, &from, found.list[random_between(0, found.count - 1)]);
    }
}

/* MINO_ROUNDS=100 makes the test that much longer. */
static void check_rule_sets(uint64_t count, int boards, Policy policy)
{
    const char *rounds = getenv("MINO_ROUNDS");
    for (uint64_t seed = 0; seed < count * (rounds ? strtoul(rounds, NULL, 10) : 1); seed++) {
        Kind kinds[RANDOM_KINDS];
        Rules rules = random_rules(seed, kinds);
        if (policy.hooks[HOOK_TURN] == turn_with_memory && rules.height > 100)
            continue; /* rightly too many states */
        Search *search = search_from(&rules, &policy, &fault);
        Game *game = game_new(&rules, &policy);
        for (int i = 0; i < boards; i++)
            check_position(search, game, i < 2);
        game_free(game);
        search_free(search);
    }
}

static void tables_give_what_a_plain_search_gives(void **state)
{
    (void)state;
    check_rule_sets(1500, 10, policy_of(NULL));
}

static void a_hook_gives_what_a_plain_search_gives(void **state)
{
    (void)state;
    check_rule_sets(300, 3, policy_of(turn_by_table));
}

static void vars_and_a_changed_kind_are_part_of_the_state(void **state)
{
    (void)state;
    check_rule_sets(200, 3, policy_of(turn_with_memory));
}

static void a_hook_and_tables_give_the_same_list(void **state)
{
    (void)state;
    Policy policy = policy_of(turn_by_table);
    for (uint64_t seed = 0; seed < 200; seed++) {
        Kind kinds[RANDOM_KINDS];
        Board board;
        Rules rules = random_rules(seed, kinds);
        Search *by_table = search_from(&rules, NULL, &fault);
        Search *by_hook = search_from(&rules, &policy, &fault);
        Piece from = random_start(&rules);
        random_board(&board, &rules);
        Placements a = search_all(by_table, &board, &from);
        Placements b = search_all(by_hook, &board, &from);
        assert_int_equal(a.count, b.count);
        assert_memory_equal(a.list, b.list, (size_t)a.count * sizeof *a.list);
        search_free(by_table);
        search_free(by_hook);
    }
}

static void plain_drops(const Rules *rules, const Board *board, uint8_t kind, KeySet *rests)
{
    bool quarters = rules->actions & (1U << ACTION_CW | 1U << ACTION_CCW);
    int stride = quarters ? 1 : actions_have(rules->actions, ACTION_FLIP) ? 2 : ORIENTATIONS;
    Board open = *board;
    open.ceiling = BOARD_MAX_ROWS;
    rests->count = 0;
    for (int orientation = 0; orientation < ORIENTATIONS; orientation += stride) {
        for (int x = -MARGIN; x < rules->width; x++) {
            Piece piece = {.kind = kind, .orientation = (uint8_t)orientation};
            piece_move(&piece, x, board->top - piece_shape(rules, &piece)->bottom);
            if ((x - rules->kinds[kind].spawn.x) % rules->step ||
                !piece_fits(rules, &open, &piece, 0, 0))
                continue;
            while (piece_fits(rules, &open, &piece, 0, -1))
                piece.y--;
            rests->keys[rests->count++] = cells_key(rules, &piece);
        }
    }
    drop_repeats(rests);
}

static void drops_land_where_a_falling_piece_does(void **state)
{
    (void)state;
    static KeySet expected;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        Kind kinds[RANDOM_KINDS];
        Board board;
        Rules rules = random_rules(seed, kinds);
        Search *search = search_from(&rules, NULL, &fault);
        random_board(&board, &rules);
        plain_drops(&rules, &board, 1, &expected);
        assert_same_cells(&rules, search_drops(search, &board, 1), &expected);
        search_free(search);
    }
}

/* One cell that turns on the spot, over an empty board of 10 x 20. */
static Rules dot_rules(Kind *kind, Board *board)
{
    *kind = (Kind){.name = "Dot", .size = 1, .spawn = {4, 19}};
    for (int from = 0; from < ORIENTATIONS; from++) {
        kind->shapes[from] = shape_from_rows(&(uint32_t){1}, 1);
        for (int to = 0; to < ORIENTATIONS; to++)
            kind->kicks[from][to].count = 1;
    }
    board_init(board, 10, 20, false, NULL);
    return (Rules){.width = 10,
                   .height = 20,
                   .kind_count = 1,
                   .kinds = kind,
                   .step = 1,
                   .actions = ~0U,
                   .var_count = 1};
}

/* The placements of a dot with these kicks clockwise, where rows 1 to `last` are full. */
static int count_around_slab(Kicks kicks, int last, bool solid_top)
{
    Kind kind;
    Board board;
    Rules rules = dot_rules(&kind, &board);
    rules.solid_top = solid_top;
    kind.kicks[0][1] = kicks;
    board_init(&board, 10, 20, solid_top, NULL);
    for (int y = 1; y <= last; y++)
        for (int x = 0; x < 10; x++)
            board_set(&board, x, y, &(Cell){0});
    Search *search = search_from(&rules, NULL, &fault);
    Piece from = rules_spawn(&rules, 0);
    int count = search_count(search, &board, &from);
    search_free(search);
    return count;
}

static void kicks_from_high_above_the_stack_can_pass_through_it(void **state)
{
    (void)state;
    Kicks off_the_ceiling = {2, {{0, 1}, {0, -19}}};
    Kicks off_the_stack = {2, {{0, -3}, {0, -12}}};
    assert_int_equal(count_around_slab(off_the_ceiling, 1, true), 20);
    assert_int_equal(count_around_slab(off_the_ceiling, 1, false), 10);
    assert_int_equal(count_around_slab(off_the_stack, 9, false), 20);
    assert_int_equal(count_around_slab(off_the_stack, 12, false), 10);
}

static void there_is_no_route_to_a_wrong_place(void **state)
{
    (void)state;
    static const Placement wrong[] = {
        {.x = 0, .y = 0}, /* shut in */
        {.x = 1, .y = 0}, /* filled */
        {.x = 5, .y = 1}, /* in the air */
        {.x = 10, .y = 0}, {.y = INT16_MAX}, {.kind = 1, .x = 5}, {.orientation = 4, .x = 5},
    };
    Kind kind;
    Board board;
    Rules rules = dot_rules(&kind, &board);
    Search *search = search_from(&rules, NULL, &fault);
    Piece from = rules_spawn(&rules, 0);
    board_set(&board, 1, 0, &(Cell){0});
    board_set(&board, 0, 1, &(Cell){0});
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        Piece piece;
        assert_int_equal(search_routes(search, &board, &from, wrong[i]).count, 0);
        assert_false(search_piece(search, &board, &from, wrong[i], &piece));
    }
    search_free(search);
}

static void a_route_shifts_first_and_falls_in_one_step(void **state)
{
    (void)state;
    Kind kind;
    Board board;
    Rules rules = dot_rules(&kind, &board);
    Search *search = search_from(&rules, NULL, &fault);
    Piece from = rules_spawn(&rules, 0);
    Route route = search_routes(search, &board, &from, (Placement){.x = 6}).list[0];
    assert_int_equal(route.count, 3);
    assert_int_equal(route.steps[0].action, ACTION_RIGHT);
    assert_int_equal(route.steps[1].action, ACTION_RIGHT);
    assert_int_equal(route.steps[2].action, ACTION_SONIC);
    search_free(search);
}

static void assert_search_fails(Policy policy, const char *message)
{
    Kind kind;
    Board board;
    Rules rules = dot_rules(&kind, &board);
    Search *search = search_from(&rules, &policy, &fault);
    Piece from = rules_spawn(&rules, 0);
    assert_int_equal(search_all(search, &board, &from).count, -1);
    assert_contains(search_fault(search)->message, message);
    assert_int_equal(search_routes(search, &board, &from, (Placement){0}).count, -1);
    search_free(search);
}

static void endless_vars_and_failing_hooks_are_faults(void **state)
{
    (void)state;
    assert_search_fails(policy_of(turn_and_count), "gave up on Dot after 262144 states");
    assert_search_fails(policy_of(turn_and_fail), "rules.lua:3: no");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_give_what_a_plain_search_gives),
        cmocka_unit_test(a_hook_gives_what_a_plain_search_gives),
        cmocka_unit_test(vars_and_a_changed_kind_are_part_of_the_state),
        cmocka_unit_test(a_hook_and_tables_give_the_same_list),
        cmocka_unit_test(drops_land_where_a_falling_piece_does),
        cmocka_unit_test(kicks_from_high_above_the_stack_can_pass_through_it),
        cmocka_unit_test(there_is_no_route_to_a_wrong_place),
        cmocka_unit_test(a_route_shifts_first_and_falls_in_one_step),
        cmocka_unit_test(endless_vars_and_failing_hooks_are_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
