/* The mode `league` against tests/cases/attack.jsonl: single locks as halp1/triangle, which follows
 * TETR.IO, plays them. Each is played here on a real board, against a seat that counts what comes.
 */
#include "core/edit.h"
#include "support/matches.h"
#include "support/scratch.h"

#include <stdlib.h>

/* Puts the game where `options.case` has it. `game.locked` cannot be set, so the opener moves. */
static const char prepared[] =
    "local TABLES = { multiplier = false, none = {},\n"
    "  ['classic guideline'] = { 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5 },\n"
    "  ['modern guideline'] = { 0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4 } }\n"
    "local case, versus = require 'case', require 'mino.versus'\n"
    "local given = case.options\n"
    "return { extends = { 'guideline', 'league' }, board = { width = 4 },\n"
    "  pieces = { B = { shape = { ('#'):rep(math.max(case.lines, 1)) }, spare = true } },\n"
    "  spin = function() return ({ mini = 'mini', normal = 'full' })[case.spin] end,\n"
    "  options = { combo_rows = TABLES[given.combo_table], chaining = given.b2b_chaining,\n"
    "    surge_at = given.surge_at or 0, surge_base = given.surge_base or 0,\n"
    "    perfect_rows = given.pc_garbage, perfect_is_difficult = given.pc_b2b == 1,\n"
    "    dig_rows = given.special_bonus and 1 or 0, multiplier = given.multiplier,\n"
    "    opener_pieces = math.max(given.opener_phase - case.pieces_placed, 0),\n"
    "    attack = modify(function(attack) return function(game, clear)\n"
    "      local rows, parts = attack(game, clear), clear.parts\n"
    "      game.stats.surge = parts[1] + parts[2] + parts[3]\n"
    "      game.stats.parts = ('[' .. table.concat(parts, ',') .. ']'):gsub('%f[%d]0,?', '')\n"
    "        :gsub(',]', ']')\n"
    "      return rows\n"
    "    end end) },\n"
    "  on = {\n"
    "    start = function(game)\n"
    "      game.kept.versus.combo, game.kept.versus.streak = case.combo + 1, case.b2b + 1\n"
    "      game.stats.surge, game.stats.parts = 0, '[]'\n"
    "      if game.seat == 2 then versus.attack(game, case.pending) end\n"
    "    end,\n"
    "    lock = function(game)\n"
    "      game.stats.combo = game.kept.versus.combo - 1\n"
    "      game.stats.b2b = game.kept.versus.streak - 1\n"
    "    end } }";

static int64_t number(const json_t *object, const char *key)
{
    assert_non_null(json_object_get(object, key));
    return json_integer_value(json_object_get(object, key));
}

static void write_as_lua(const json_t *object, FILE *out)
{
    const char *key;
    const json_t *value;
    fputc('{', out);
    json_object_foreach((json_t *)object, key, value)
    {
        if (json_is_null(value) || json_is_array(value))
            continue;
        fprintf(out, "%s=", key);
        if (json_is_object(value))
            write_as_lua(value, out);
        else
            json_dumpf(value, out, JSON_ENCODE_ANY);
        fputc(',', out);
    }
    fputc('}', out);
}

static Ruleset *load_case(const json_t *lock)
{
    FILE *out = fopen(scratch_path("case.lua"), "w");
    assert_non_null(out);
    fputs("return ", out);
    write_as_lua(lock, out);
    fclose(out);
    return load_stack(scratch_write("prepared.lua", prepared), NULL);
}

/* The bar B stands up in the left column, and fills as many rows as it is long. */
static Match *play_case(const json_t *lock, const Ruleset *rules)
{
    char board[64], *end = board;
    end = stpcpy(end, json_is_true(json_object_get(lock, "perfect_clear")) ? "" : "...J\n");
    for (int row = 0; row < number(lock, "lines"); row++)
        end = stpcpy(end,
                     json_is_true(json_object_get(lock, "clears_garbage")) ? ".###\n" : ".JJJ\n");
    Seating seating = {rules, {.board = board, .queue = "B"}, NULL};
    Match *match = match_new_fleeting((Seating[]){seating, seating}, 2, &last_fault);
    assert_fine(match);

    const Game *game = match_game(match, 0);
    Input place = {INPUT_PLACE, .piece = game->piece};
    place.piece.orientation = 1;
    place.piece.turned = true;
    place.piece.x = (int16_t)-piece_shape(game->rules, &place.piece)->left;
    place.piece.y = (int16_t)-piece_shape(game->rules, &place.piece)->bottom;
    assert_fine(match_step(match, (Inputs[]){{&place, 1}, {0}}, &last_fault));
    assert_fine(match_step(match, (Inputs[2]){0}, &last_fault));
    assert_int_equal(game->lines, number(lock, "lines"));
    return match;
}

static void check_case(const json_t *lock)
{
    static const struct {
        const char *field, *stat;
        int seat;
    } figures[] = {{"attack", "attack", 0},     {"surge", "surge", 0},
                   {"sent", "incoming", 1},     {"pending_after", "incoming", 0},
                   {"combo_after", "combo", 0}, {"b2b_after", "b2b", 0}};
    Ruleset *rules = load_case(lock);
    Match *match = play_case(lock, rules);
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
        int64_t got =
            game_stat(match_game(match, figures[i].seat), figures[i].stat, false)->integer;
        if (got != number(lock, figures[i].field))
            fail_msg("case %d: %s is %d", (int)number(lock, "id"), figures[i].field, (int)got);
    }
    char *parts = json_dumps(json_object_get(lock, "parts"), JSON_COMPACT);
    assert_string_equal(game_stat(match_game(match, 0), "parts", false)->text, parts);
    free(parts);
    match_free(match);
    ruleset_free(rules);
}

static void league_plays_every_recorded_lock_alike(void **state)
{
    FILE *file = fopen("tests/cases/attack.jsonl", "r");
    assert_non_null(file);
    int count = 0;
    for (json_t *lock; (lock = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)); count++) {
        check_case(lock);
        json_decref(lock);
    }
    fclose(file);
    assert_int_equal(count, 150);
}

int main(void)
{
    const struct CMUnitTest tests[] = {scratch_test(league_plays_every_recorded_lock_alike)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
