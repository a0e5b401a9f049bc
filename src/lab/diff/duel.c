#include "lab/diff/duel.h"

#include "core/board_text.h"

#include <stdlib.h>
#include <string.h>

void duel_open(Duel *duel, const Ruleset *a, const Ruleset *b, Fault *fault)
{
    const Rules *rules = ruleset_rules(a);
    const Rules *other = ruleset_rules(b);
    *duel = (Duel){.rulesets = {a, b}, .rules = rules, .fault = fault};
    for (int kind = 0; kind < rules->kind_count; kind++) {
        const char *name = rules->kinds[kind].name;
        int twin = rules_find(other, name, strlen(name));
        duel->twins[kind] = twin >= 0 && !strcmp(other->kinds[twin].name, name) ? twin : NO_KIND;
    }
    for (int i = 0; i < rules->button_count; i++) {
        const char *name = rules->buttons[i].name;
        duel->buttons[i] = rules_find_action(other, name, strlen(name));
    }
    int rows = rules->height + rules->hidden;
    int other_rows = other->height + other->hidden;
    duel->rows = rules->width != other->width ? 0 : rows < other_rows ? rows : other_rows;
}

void duel_close(Duel *duel)
{
    for (int side = 0; side < 2; side++) {
        ruleset_end(duel->games[side]);
        duel->games[side] = NULL;
    }
    free(duel->board_text);
    free(duel->queue_text);
    duel->board_text = duel->queue_text = NULL;
    tape_clear(&duel->tape);
}

Start duel_blank(const Duel *duel, uint64_t seed)
{
    Start start = {.seed = seed};
    const Rules *rules = duel->rules;
    board_init(&start.board, rules->width, rules->height + rules->hidden, rules->solid_top, NULL);
    return start;
}

/* What follows compares just what a written scenario expects, so that one fails where these do. */

static bool same_kind(const Duel *duel, int a, int b)
{
    return a == NO_KIND ? b == NO_KIND : b != NO_KIND && duel->twins[a] == b;
}

static bool same_piece(const Duel *duel, const Game *a, const Game *b)
{
    const Piece *one = game_piece(a);
    const Piece *two = game_piece(b);
    if (!one || !two)
        return one == two;
    const Shape *first = piece_shape(a->rules, one);
    const Shape *second = piece_shape(b->rules, two);
    return same_kind(duel, one->kind, two->kind) && one->orientation == two->orientation &&
           one->x + first->left == two->x + second->left &&
           one->y + first->bottom == two->y + second->bottom && first->height == second->height &&
           memcmp(first->rows, second->rows, (size_t)first->height * sizeof *first->rows) == 0;
}

static bool same_queue(const Duel *duel, const Game *a, const Game *b)
{
    for (int i = 0; game_next(a, i) != NO_KIND || game_next(b, i) != NO_KIND; i++)
        if (!same_kind(duel, game_next(a, i), game_next(b, i)))
            return false;
    return same_kind(duel, a->hold, b->hold);
}

static bool same_board(const Game *a, const Game *b, bool letters)
{
    const Board *one = &a->board;
    const Board *two = &b->board;
    if (one->top != two->top || (one->top > 0 && one->width != two->width) ||
        memcmp(one->rows, two->rows, (size_t)one->top * sizeof *one->rows) != 0)
        return false;
    for (int y = 0; letters && y < one->top; y++)
        for (int x = 0; x < one->width; x++)
            if (strcmp(cell_letter(a->rules, board_cell(one, x, y)),
                       cell_letter(b->rules, board_cell(two, x, y))) != 0)
                return false;
    return true;
}

static bool has_stat(const Game *game, const Stat *wanted)
{
    for (const Stat *stat = game->stats; stat < game->stats + game->stat_count; stat++) {
        if (strcmp(stat->name, wanted->name) != 0)
            continue;
        bool text = stat->type == STAT_TEXT;
        if (text != (wanted->type == STAT_TEXT) ||
            (stat->type == STAT_BOOLEAN) != (wanted->type == STAT_BOOLEAN))
            return false;
        return text ? strcmp(stat->text, wanted->text) == 0
                    : (stat->type == STAT_NUMBER ? stat->number : (double)stat->integer) ==
                          (wanted->type == STAT_NUMBER ? wanted->number : (double)wanted->integer);
    }
    return false;
}

static bool same_figures(const Game *a, const Game *b)
{
    for (int i = 0; i < a->stat_count; i++)
        if (!has_stat(b, &a->stats[i]))
            return false;
    return a->locked == b->locked && a->lines == b->lines && a->score == b->score &&
           a->level == b->level && strcmp(a->outcome.spin, b->outcome.spin) == 0 &&
           game_running(a) == game_running(b) &&
           (game_running(a) || (a->won == b->won && strcmp(a->reason, b->reason) == 0));
}

static bool judge(Duel *duel, bool letters)
{
    const Game *a = duel->games[0];
    const Game *b = duel->games[1];
    bool same = same_figures(a, b) && same_piece(duel, a, b) && same_queue(duel, a, b) &&
                same_board(a, b, letters);
    duel->verdict = same ? DUEL_SAME : DUEL_DIFFERENT;
    return duel_running(duel);
}

bool duel_running(const Duel *duel)
{
    return duel->verdict == DUEL_SAME && game_running(duel->games[0]);
}

static bool stop(Duel *duel, const Fault *fault)
{
    *duel->fault = *fault;
    duel->verdict = DUEL_FAULT;
    return false;
}

static char *board_text(const Board *board)
{
    char *text = malloc((size_t)(board->top * (board->width + 1)) + 1);
    char *at = text;
    for (int y = board->top - 1; text && y >= 0; y--)
        for (int x = 0; x <= board->width; x++)
            *at++ = (char)(x == board->width ? '\n' : board_filled(board, x, y) ? '#' : '.');
    if (text)
        *at = '\0';
    return text;
}

/* Names, which both sides know; with commas, unless each is its own letter. */
static char *queue_text(const Duel *duel, const Start *start)
{
    const Kind *kinds = duel->rules->kinds;
    const Kind *twins = ruleset_rules(duel->rulesets[1])->kinds;
    bool letters = true;
    for (const uint8_t *kind = start->queue; kind < start->queue + start->queue_count; kind++)
        letters &= strcmp(kinds[*kind].name, kinds[*kind].letter) == 0 &&
                   strcmp(kinds[*kind].name, twins[duel->twins[*kind]].letter) == 0;
    char *text = calloc(START_QUEUE_MAX + 1, NAME_SIZE);
    char *at = text;
    for (int i = 0; text && i < start->queue_count; i++)
        at = stpcpy(stpcpy(at, letters || i == 0 ? "" : ","), kinds[start->queue[i]].name);
    return text;
}

Setup duel_setup(const Duel *duel)
{
    return (Setup){.seed = duel->start.seed, .board = duel->board_text, .queue = duel->queue_text};
}

bool duel_start(Duel *duel, const Start *start)
{
    duel_close(duel);
    duel->game_count++;
    duel->start = *start;
    duel->board_text = board_text(&start->board);
    duel->queue_text = queue_text(duel, start);
    if (!duel->board_text || !duel->queue_text)
        return stop(duel, &(Fault){.message = "out of memory"});
    Setup setup = duel_setup(duel);
    Fault fault;
    for (int side = 0; side < 2; side++)
        if (!(duel->games[side] = ruleset_start(duel->rulesets[side], &setup, &fault)))
            return stop(duel, &fault);
    return judge(duel, true);
}

/* A's inputs as B knows them, without the buttons that it lacks. Returns how many there are. */
static size_t translate(const Duel *duel, const Input *inputs, size_t count,
                        Input translated[DUEL_INPUTS_MAX])
{
    size_t kept = 0;
    for (size_t i = 0; i < count && kept < DUEL_INPUTS_MAX; i++) {
        Input input = inputs[i];
        bool key = input.type == INPUT_PRESS || input.type == INPUT_RELEASE;
        if (key && input.action >= ACTION_COUNT) {
            int twin = duel->buttons[input.action - ACTION_COUNT];
            if (twin < 0)
                continue;
            input.action = (Action)twin;
        }
        translated[kept++] = input;
    }
    return kept;
}

bool duel_step(Duel *duel, const Input *inputs, size_t count)
{
    if (!duel_running(duel))
        return false;
    int64_t locked = duel->games[0]->locked;
    duel->tick_count++;
    duel->tape.length++;
    for (size_t i = 0; i < count; i++)
        if (!tape_add(&duel->tape, duel->tape.length, inputs[i]))
            return stop(duel, &(Fault){.message = "out of memory"});
    if (!game_step(duel->games[0], inputs, count))
        return stop(duel, duel->games[0]->policy->fault);
    Input translated[DUEL_INPUTS_MAX];
    if (!game_step(duel->games[1], translated, translate(duel, inputs, count, translated)))
        return stop(duel, duel->games[1]->policy->fault);
    return judge(duel, duel->games[0]->locked != locked);
}

Verdict duel_replay(Duel *duel, const Start *start, const Tape *tape, int64_t ticks)
{
    size_t end = 0;
    bool going = duel_start(duel, start);
    for (int64_t tick = 1; going && tick <= ticks; tick++) {
        size_t first = end;
        while (end < tape->count && tape->ticks[end] <= tick)
            end++;
        going = duel_step(duel, end > first ? &tape->inputs[first] : NULL, end - first);
    }
    return duel->verdict;
}
