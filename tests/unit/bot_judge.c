/* Every judging kernel against the traits' definitions, worked out cell by cell; and the quick way
 * to spins against real routes and the hook itself. */
#include "bot/ahead/judge.h"
#include "bot/features.h"
#include "bot/spin.h"
#include "support/matches.h"
#include "support/random_rules.h"

static bool is_filled(const Board *board, int x, int y)
{
    return x < 0 || x >= board->width || y < 0 || (y < board->top && board->rows[y] >> x & 1);
}

static bool is_open(const Board *board, int x, int y)
{
    for (int above = y; above == y || above < board->top; above++)
        if (is_filled(board, x, above))
            return false;
    return true;
}

static int open_columns(const Board *board, int y)
{
    int count = 0;
    for (int x = 0; x < board->width; x++)
        count += is_open(board, x, y);
    return count;
}

static bool is_step(const Board *board, int x, int y)
{
    return x + 1 < board->width && is_open(board, x, y) != is_open(board, x + 1, y) &&
           open_columns(board, y) > 1;
}

static bool is_slit(const Board *board, int x, int y)
{
    return y < board->top && is_open(board, x, y) && !is_open(board, x - 1, y) &&
           !is_open(board, x + 1, y) && open_columns(board, y) > 1;
}

static int clear_rows(Board *board)
{
    int lines = 0;
    for (int y = board->top - 1; y >= 0; y--)
        if (board->rows[y] == board->full && ++lines)
            board_remove_row(board, y);
    return lines;
}

static bool has_slot(const Board *board, const Slot *slot, int x, int y)
{
    for (const Landmark *mark = slot->marks; mark < slot->marks + slot->count; mark++) {
        bool filled = is_filled(board, x + mark->x, y + mark->y);
        if (mark->need == MARK_FILLED  ? !filled || y + mark->y >= board->top
            : mark->need == MARK_EMPTY ? filled
                                       : !is_open(board, x + mark->x, y + mark->y))
            return false;
    }
    return true;
}

static int use_slot(const Judge *judge, Board *board)
{
    for (const Slot *slot = judge->slots.list; slot < judge->slots.list + judge->slots.count;
         slot++)
        for (int y = board->top - 1; y >= 0; y--)
            for (int x = 0; x < board->width; x++)
                if (has_slot(board, slot, x, y)) {
                    shape_fix(slot->shape, board, x - slot->shape->left, y - slot->shape->bottom,
                              (Cell){0});
                    return 1 + clear_rows(board);
                }
    return 0;
}

static void measure_row(const Board *board, int y, int *traits)
{
    int holes = 0;
    for (int x = 0; x < board->width; x++) {
        bool filled = is_filled(board, x, y), hole = !filled && !is_open(board, x, y),
             hollow = false;
        for (int below = 0; below < y; below++)
            hollow |= !is_filled(board, x, below);
        holes += hole;
        traits[TRAIT_NOOKS] += hole && ((is_open(board, x - 1, y) && is_open(board, x - 2, y)) ||
                                        (is_open(board, x + 1, y) && is_open(board, x + 2, y)));
        traits[TRAIT_HOLE_DEPTH] += filled && hollow;
        traits[TRAIT_GAPS] += !filled && is_filled(board, x - 1, y);
        bool cliff = is_step(board, x, y) && is_step(board, x, y + 1);
        traits[TRAIT_STEPS] += is_step(board, x, y);
        traits[TRAIT_CLIFFS] += cliff;
        traits[TRAIT_WALLS] += cliff && is_step(board, x, y + 2);
        bool pit = is_slit(board, x, y) && is_slit(board, x, y + 1);
        traits[TRAIT_PITS] += pit;
        traits[TRAIT_SHAFTS] += pit && is_slit(board, x, y + 2);
    }
    if (holes > 0) {
        traits[TRAIT_LID] = 0;
        for (int x = 0; x < board->width; x++)
            for (int above = y; above < board->top && !is_filled(board, x, y); above++)
                traits[TRAIT_LID] += is_filled(board, x, above);
    }
    bool ready = holes == 0 && open_columns(board, y) == 1;
    traits[TRAIT_HOLES] += holes;
    traits[TRAIT_ROWS_WITH_HOLES] += holes > 0;
    traits[TRAIT_READY] += ready;
    traits[TRAIT_SIDE_WELL] |=
        ready && (is_open(board, 0, y) || is_open(board, board->width - 1, y));
}

static void judge_plainly(const Judge *judge, const Board *before, Placement at, Verdicts *verdicts,
                          int place)
{
    Board board;
    board_init(&board, before->width, BOARD_MAX_ROWS, true, NULL);
    board_copy(&board, before);
    shape_fix(placement_shape(judge->rules, at), &board, at.x, at.y, (Cell){0});
    verdicts->lines[place] = (int16_t)(judge->clears ? clear_rows(&board) : 0);
    verdicts->tops[place] = (int16_t)board.top;
    verdicts->peaks[place] = 0;
    for (int y = 0; y < board.top; y++)
        if (board.rows[y] & judge->door)
            verdicts->peaks[place] = (int16_t)(y + 1);
    verdicts->slots[place] = (int16_t)use_slot(judge, &board);

    int traits[SHAPE_TRAITS] = {0};
    for (int y = 0; y < board.top; y++)
        measure_row(&board, y, traits);
    if (traits[TRAIT_READY] > judge->best_lines) {
        traits[TRAIT_RESERVE] = traits[TRAIT_READY] - judge->best_lines;
        traits[TRAIT_READY] = judge->best_lines;
    }
    traits[TRAIT_SIDE_WELL] &= judge->slots.count > 0;
    verdicts->values[place] = 0;
    for (int trait = 0; trait < SHAPE_TRAITS; trait++)
        verdicts->values[place] += judge->weights[trait] * (float)traits[trait];
}

/* The piece's own cells, and a few more marks anywhere near. */
static void add_random_slot(Slots *slots, const Shape *shape)
{
    if (shape->width >= SLOT_REACH || shape->height >= SLOT_REACH || shape->count > MARKS_MAX - 3)
        return;
    Slot *slot = &slots->list[slots->count++];
    Point cells[MARKS_MAX];
    shape_cells(shape, -shape->left, -shape->bottom, cells);
    *slot = (Slot){.shape = shape};
    for (int i = 0; i < shape->count; i++)
        slot->marks[slot->count++] =
            (Landmark){random_between(0, 3) ? MARK_EMPTY : MARK_OPEN, cells[i].x, cells[i].y};
    for (int i = random_between(1, 3); i > 0; i--)
        slot->marks[slot->count++] =
            (Landmark){MARK_FILLED, random_between(-2, 4), random_between(-1, 3)};
}

static void random_well(Board *board, const Rules *rules)
{
    random_board(board, rules);
    Row well = (Row)1 << random_between(0, board->width - 1);
    for (int y = 0, digs = random_between(0, 1); y < board->top && digs && board->width > 1; y++)
        if (random_between(0, 3) > 0)
            board->rows[y] = board->full & ~well;
}

static void kernels_match_the_definitions(void **state)
{
    enum { BROODS = 3, EACH = 14 };
    int clearing = 0, slotted = 0, wide = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        Kind kinds[RANDOM_KINDS];
        Rules rules = random_rules(seed, kinds);
        if (rules.width * rules.height > 1500)
            continue;
        double weights[SHAPE_TRAITS];
        for (int trait = 0; trait < SHAPE_TRAITS; trait++)
            weights[trait] = random_between(1, 1000) / 7.0;
        Judge judge;
        judge_init(&judge, &rules, weights);
        judge.clears = seed % 5 != 0;
        judge.best_lines = random_between(1, 4);
        for (int i = judge.clears ? random_between(0, SLOTS_MAX) : 0; i > 0; i--)
            add_random_slot(&judge.slots, &kinds[i % RANDOM_KINDS].shapes[i % ORIENTATIONS]);

        Search *search = search_from(&rules, NULL, &last_fault);
        Board boards[BROODS];
        Brood broods[BROODS];
        Placement list[BROODS * EACH];
        Verdicts wanted, got;
        int count = 0;
        for (int i = 0; i < BROODS; i++) {
            random_well(&boards[i], &rules);
            Placements all = search_drops(search, &boards[i], i % RANDOM_KINDS);
            broods[i] =
                (Brood){boards[i].rows, boards[i].top, {all.count ? EACH : 0, list + count}};
            for (int j = 0; j < broods[i].placements.count; j++, count++) {
                list[count] = all.list[random_between(0, all.count - 1)];
                judge_plainly(&judge, &boards[i], list[count], &wanted, count);
                clearing += wanted.lines[count] > 0;
                slotted += wanted.slots[count] > 0;
            }
        }
        search_free(search);
        wide += rules.width > NARROW_WIDTH;
        for (int rank = 0; judge_kernel(&judge, rank); rank++) {
            judge_broods(&judge, broods, BROODS, &got);
            assert_memory_equal(got.lines, wanted.lines, count * sizeof *got.lines);
            assert_memory_equal(got.tops, wanted.tops, count * sizeof *got.tops);
            assert_memory_equal(got.peaks, wanted.peaks, count * sizeof *got.peaks);
            assert_memory_equal(got.slots, wanted.slots, count * sizeof *got.slots);
            assert_memory_equal(got.values, wanted.values, count * sizeof *got.values);
        }
    }
    assert_true(clearing > 100 && slotted > 1000 && wide > 5);
}

/* As a set, by the places of their names. */
static unsigned spins_by_routes(Search *search, Game *game, const Spins *spins, const Piece *from,
                                Placement at)
{
    unsigned found = 0;
    Routes routes = search_routes(search, &game->board, from, at);
    for (int i = 0; i < routes.count; i++) {
        char name[NAME_SIZE];
        spin_ask(question_open(game, PER_CALL), game, &routes.list[i].piece, name);
        for (Spin spin = 1; spin < spins->count; spin++)
            found |= (unsigned)(strcmp(name, spins->names[spin]) == 0) << spin;
    }
    return found;
}

/* The quick way guesses at what is in reach, so it may now and then be wrong. */
static void quick_spins_are_nearly_always_those_of_real_routes(void **state)
{
    static Spins spins;
    Ruleset *ruleset = load_stack("srs-plus", NULL);
    Game *game = ruleset_start(ruleset, &(Setup){0}, &last_fault);
    Search *search = search_new(ruleset, &last_fault);
    Trial trial;
    assert_true(forecast_init(&trial.forecast, ruleset));
    spins_learn(&spins, &trial, game);
    question_close(game);
    int t = rules_find(game->rules, "T", 1), spun = 0, wrong = 0;
    for (int kind = 0; kind < game->rules->kind_count; kind++)
        assert_int_equal(spins.able[kind], kind == t);

    Piece from = rules_spawn(game->rules, t);
    for (int round = 0; round < 120; round++) {
        Cell cell = rules_cell(game->rules, GARBAGE);
        for (int i = 0; i < 60; i++)
            board_set(&game->board, i % 10, i / 10,
                      random_between(0, 9) > 2 + i / 15 ? &cell : NULL);
        Placement list[200];
        Placements all = search_all(search, &game->board, &from);
        all.list = memcpy(list, all.list, all.count * sizeof *list);
        for (int i = 0; i < all.count; i++) {
            Arrival arrivals[SPINS_MAX];
            unsigned quick = 0;
            for (int j = spins_arrivals(&spins, game, &game->board, all, list[i], arrivals);
                 j-- > 0;)
                quick |= 1U << arrivals[j].spin;
            unsigned real = spins_by_routes(search, game, &spins, &from, list[i]);
            spun += real != 0;
            wrong += quick != real;
        }
        question_close(game);
    }
    assert_true(spun > 100);
    assert_in_range(wrong, 0, spun / 50);
    forecast_clear(&trial.forecast);
    search_free(search);
    ruleset_end(game);
    ruleset_free(ruleset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_match_the_definitions),
        cmocka_unit_test(quick_spins_are_nearly_always_those_of_real_routes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
