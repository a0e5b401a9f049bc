/* Whatever a `turn` function reads, the search that recalls its answers finds what asking it every
 * time does, as the game and the script's variables change. */
#include "search/walk.h"
#include "support/matches.h"
#include "support/random_rules.h"
#include "support/scratch.h"

#include <stdlib.h>

/* `p` is the piece. Listeners keep changing `count`, `flags`, `pick`, `near`, `saved` and the rest.
 */
static const char *const conditions[] = {
    "p:fits()",
    "p:fits(1, -1)",
    "p.resting",
    "game.piece.resting",
    "game.piece:fits(-1, 0)",
    "p.x % 3 == 0",
    "p.bottom < 4",
    "game.piece.y % 2 == 0",
    "p:cells()[2].x > 4",
    "game:filled(p.x + 1, p.y - 1)",
    "game:filled(4, 1)",
    "game:cell(p.x, p.y)",
    "(game:cell(p.x + 1, p.y - 1) or {}).piece == 'T'",
    "game:new_piece('I'):fits(0, -15)",
    "game:held('left')",
    "game:pressed('right')",
    "game.level % 2 == 0",
    "game.locked % 3 == 0",
    "game.top > 4",
    "game.tick % 2 == 0",
    "game.hold == 'S'",
    "game.next[1] < 'O'",
    "game.stats.odd",
    "game.kept.odd",
    "game.options.odd",
    "game.timer.resets > 0",
    "e.action == 'cw'",
    "e.from == 'R'",
    "p.name > 'L'",
    "p.vars.n == 1",
    "count % 2 == 0",
    "flags.a.odd",
    "flags.b.odd",
    "pick()",
    "near.odd",
    "saved and saved:fits(0, -1)",
    "shared",
    "p.kick_x ~= 0",
    "math.random(3) == 1",
    "toggle()",
    "cached(p.name)",
    "round(count / 4) % 2 == 0",
    "string.len(p.name .. count) > 2",
};

static const char *const actions[] = {
    "return nil",

    "return true",
    "return p:kick { { 0, 1 }, { -2, 0 }, { 1, -2 } }",
    "p.name = 'L'",
    "p.name = p.name == 'T' and 'O' or 'T'",
    "p.x = p.x + 1",
    "p.y = 2",
    "p.x = 3",
    "p.orientation = e.from",
    "p.vars.n = 1 - p.vars.n",
    "p = p:copy() p:kick { { 1, 1 } }",
    "return game.piece:copy():kick { { 0, -2 } }",
    "return game:new_piece('J')",
};

/* An answer can be stale only for a kind that comes again. */
static const char *const queues[] = {"TTTTLTT", "SSSSJSS", "JJJJTJJ"};

static const char frame[] =
    "local count, flags, pick, saved, round = 0, { a = {}, b = { odd = true } }, nil, nil, "
    "math.floor\n"
    "local near, cache, on = setmetatable({}, { __index = flags.a }), {}, false\n"
    "local function toggle() on = not on return on end\n"
    "local function cached(name) cache[name] = cache[name] or name:byte() return cache[name] > 80 "
    "end\n"
    "shared = false\n"
    "local function change(game, event)\n"
    "  count = game.locked %% 4\n"
    "  local odd = count %% 2 == 1\n"
    "  flags.a.odd, flags.b.odd, shared = flags.b.odd, flags.a.odd, odd\n"
    "  pick = odd and function() return true end or function() return false end\n"
    "  round = count > 1 and math.ceil or math.floor\n"
    "  game.level, game.stats.odd, game.kept.odd = 1 + count, odd, odd\n"
    "  if %s then game.options.odd = odd end\n"
    "  saved = count == 3 and event.piece:copy()\n"
    "end\n"
    "return { extends = 'srs-plus', board = { width = %d, height = 10 }, vars = { n = 0 },\n"
    "  options = { odd = false }, on = { start = change, lock = change },\n"
    "  turn = function(game, e)\n"
    "    local p = e.piece\n"
    "    if %s then %s end\n"
    "    if %s then %s end\n"
    "    return %s\n"
    "  end }";

#define COUNT(list) ((int)(sizeof(list) / sizeof *(list)))
#define ANY(list) (list)[random_between(0, COUNT(list) - 1)]

/* A set of placements can hide a wrong turn, so turns are compared singly too. */
static void compare_turns(Recall *recall, Walk *walk, Game *game, const char *text)
{
    int wrong = 0;
    walk_follow(walk, game, question_open(game, PER_CALL));
    recall_follow(recall, game);
    Game *scratch = walk_game(walk, &game->board);
    bool recalls = recall_begin(recall);
    for (int i = 0; recalls && i < 150; i++) {
        Piece recalled = game->piece;
        Action turn = ACTION_CW + i % 3;
        recalled.orientation = i / 3 % ORIENTATIONS;
        piece_move(&recalled, random_between(-1, 5) - recalled.x,
                   random_between(-1, 7) - recalled.y);
        Piece asked = scratch->piece = recalled;
        if (piece_fits(game->rules, &game->board, &asked, 0, 0))
            wrong += recall_turn(recall, scratch, &recalled, turn) !=
                         game_turn(scratch, &asked, turn, NULL) ||
                     memcmp(&recalled, &asked, sizeof asked) != 0;
    }
    if (recalls && recall_end(recall) && wrong)
        fail_msg("%d turns differ after %d pieces of\n%s", wrong, (int)game->locked, text);
    question_close(game);
}

static void compare(Search *search, Walk *walk, Game *game, const char *text)
{
    assert_true(search_follow(search, game));
    walk_follow(walk, game, question_open(game, PER_CALL));
    Placements wanted = walk_all(walk, &game->board, &game->piece);
    question_close(game);
    Placements got = search_all(search, &game->board, &game->piece);
    assert_true(wanted.count > 0);
    if (got.count != wanted.count ||
        memcmp(got.list, wanted.list, got.count * sizeof *got.list) != 0)
        fail_msg("%d placements, not these %d, after %d pieces of\n%s", got.count, wanted.count,
                 (int)game->locked, text);
    assert_int_equal(search_count(search, &game->board, &game->piece), wanted.count);

    Placement to = wanted.list[random_between(0, wanted.count / 2)];
    Piece plainly = {0}, recalled = {0};
    question_open(game, PER_CALL);
    bool found = walk_piece(walk, &game->board, &game->piece, to, &plainly);
    question_close(game);
    assert_int_equal(search_piece(search, &game->board, &game->piece, to, &recalled), found);
    assert_memory_equal(&recalled, &plainly, sizeof plainly);

    Input inputs[] = {
        {random_between(0, 1) ? INPUT_PRESS : INPUT_RELEASE, .action = random_between(0, 1)},
        {INPUT_PLACE, .piece = found ? plainly : game_ghost(game)}};
    assert_true(game_step(game, inputs, 2));
}

static void play(const char *condition, const char *other, int pieces)
{
    char text[2048];
    snprintf(text, sizeof text, frame, strstr(condition, "options") ? "true" : "false",
             random_between(5, 7), condition, ANY(actions), other, ANY(actions),
             random_between(0, 1) ? "p:kick()" : "e.to == 'R' and p:kick()");
    Ruleset *ruleset = load_stack(scratch_write("turn.lua", text), NULL);
    Game *game =
        ruleset_start(ruleset, &(Setup){.queue = ANY(queues), .untimed = true}, &last_fault);
    assert_fine(game);
    Search *search = search_new(ruleset, &last_fault);
    Walk *walk = walk_new(game->rules, game->policy, &last_fault);
    Recall *recall = recall_new();
    while (game_piece(game) && game->locked < pieces) {
        compare_turns(recall, walk, game, text);
        compare(search, walk, game, text);
    }
    recall_free(recall);
    walk_free(walk);
    search_free(search);
    ruleset_end(game);
    ruleset_free(ruleset);
}

static void recalled_answers_are_those_of_asking(void **state)
{
    for (int round = 0; round < (getenv("THOROUGH") ? 12 : 1); round++)
        for (int i = 0; i < COUNT(conditions); i++)
            play(conditions[i], round == 0 && i % 3 ? "false" : ANY(conditions), 5);
}

static int calls;
static Policy real;

static bool count_call(void *context, Hook hook, Game *game, Event *event)
{
    calls++;
    return real.hooks[hook](context, hook, game, event);
}

/* The first search learns the trees, and the second of each needs no more than that. */
static void the_shipped_functions_are_hardly_asked(void **state)
{
    const char *const stacks[] = {"tgm", "tgm+tgm3-kicks", "guideline+steer", "guideline+morph"};
    for (int i = 0; i < COUNT(stacks); i++) {
        Ruleset *ruleset = load_stack(stacks[i], NULL);
        Game *game = ruleset_start(
            ruleset, &(Setup){.queue = "T", .board = "##..######\n###.######"}, &last_fault);
        while (!game_piece(game))
            game_step(game, NULL, 0);
        Policy *policy = (Policy *)question_open(game, PER_CALL);
        real = *policy;
        policy->hooks[HOOK_TURN] = count_call;
        Search *search = search_new(ruleset, &last_fault);
        for (int time = 0; time < 2; time++) {
            calls = 0;
            assert_true(search_follow(search, game));
            assert_true(search_count(search, &game->board, &game->piece) >= 34);
            assert_in_range(calls, time ? 0 : 1, time ? 0 : 500);
        }
        *policy = real;
        search_free(search);
        ruleset_end(game);
        ruleset_free(ruleset);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(recalled_answers_are_those_of_asking),
        scratch_test(the_shipped_functions_are_hardly_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
