#include "lab/diff/players.h"

#include "bot/bot.h"

#include <string.h>

enum {
    PATIENCE = 2000, /* ticks, for anything that should happen by itself */
    FALSE_LEADS_MAX = 100,
    LONG_GAME_PIECES = 420,
    LONG_GAME_TICKS = 60000,
};

static int below(Player *player, int bound)
{
    return (int)random_below(&player->random, (uint64_t)(bound > 1 ? bound : 1));
}

static bool key(Duel *duel, InputType type, Action action)
{
    return duel_step(duel, &(Input){.type = type, .action = action}, 1);
}

static bool tap(Duel *duel, Action action)
{
    Input inputs[] = {{.type = INPUT_PRESS, .action = action},
                      {.type = INPUT_RELEASE, .action = action}};
    return duel_step(duel, inputs, 2);
}

/* ---- Starting positions. */

static Start blank(Player *player)
{
    return duel_blank(player->duel, (uint64_t)below(player, 1000));
}

/* Adds a piece that both sides have, `count` times. */
static void add_to_queue(Player *player, Start *start, int count)
{
    const Duel *duel = player->duel;
    int kind = below(player, duel->rules->kind_count);
    while (duel->twins[kind] != NO_KIND && count-- > 0 && start->queue_count < START_QUEUE_MAX)
        start->queue[start->queue_count++] = (uint8_t)kind;
}

static void set_row(Board *board, int y, Row row)
{
    for (int x = 0; x < board->width; x++)
        board_set(board, x, y, row >> x & 1 ? &(Cell){0} : NULL);
}

/* `rows`, or as many as a board may have. */
static int rows_within(const Duel *duel, int rows)
{
    return rows < duel->rows ? rows : duel->rows;
}

/* Blocks at random, from sparse to dense, and never a full row. */
static void add_rubble(Player *player, Board *board, int blocks_high)
{
    int scale = player->duel->rules->scale;
    int percent = 15 + below(player, 45);
    Row row = 0;
    for (int y = 0; y < rows_within(player->duel, blocks_high * scale); y++) {
        row = y % scale ? row : 0;
        for (int x = 0; x < board->width && y % scale == 0; x += scale)
            row |= (Row)(below(player, 100) < percent ? (1 << scale) - 1 : 0) << x;
        set_row(board, y, (row & board->full) == board->full ? row & ~(Row)1 : row);
    }
}

static void add_well(Player *player, Board *board, int rows)
{
    int scale = player->duel->rules->scale;
    int width = (1 + below(player, 2) * below(player, 4)) * scale;
    int left = below(player, (board->width - width) / scale + 1) * scale;
    for (int y = 0; y < rows_within(player->duel, rows); y++)
        set_row(board, y, ~((((Row)1 << width) - 1) << left));
}

/* ---- Players that do not look. */

void player_wait(Player *player)
{
    Start start = blank(player);
    bool going = duel_start(player->duel, &start);
    for (int tick = 0; going && tick < PATIENCE; tick++)
        going = duel_step(player->duel, NULL, 0);
}

typedef struct {
    Actions liked;
    int pace;    /* ticks to a key */
    int holding; /* presses in four that are not let go at once */
    Actions held;
} Mood;

/* Up to two keys. Just after a lock, where many rules act, any key is likely. */
static size_t mash_keys(Player *player, Mood *mood, bool after_lock, Input inputs[static 4])
{
    size_t count = 0;
    for (int keys = 0; keys < 2 && below(player, (after_lock ? 1 : mood->pace) + keys) == 0;
         keys++) {
        Action action = (Action)below(player, (int)rules_action_count(player->duel->rules));
        bool was_held = actions_have(mood->held, action);
        if (!after_lock && !actions_have(mood->liked, action))
            continue;
        if (!was_held)
            inputs[count++] = (Input){.type = INPUT_PRESS, .action = action};
        mood->held |= 1U << action;
        if (was_held || below(player, 4) >= mood->holding) {
            inputs[count++] = (Input){.type = INPUT_RELEASE, .action = action};
            mood->held &= ~(1U << action);
        }
    }
    return count;
}

void player_mash(Player *player)
{
    Duel *duel = player->duel;
    Start start = blank(player);
    int height = duel->rules->height;
    int ground = below(player, 4);
    if (ground == 1)
        add_rubble(player, &start.board, 1 + below(player, height / duel->rules->scale));
    else if (ground > 1)
        add_well(player, &start.board, ground == 2 ? height / 2 : height - below(player, 4));

    Mood mood = {.pace = 1 << below(player, 5)};
    mood.holding = below(player, 4);
    for (Action action = 0; action < rules_action_count(duel->rules); action++)
        mood.liked |= (Actions)(below(player, 8) < (action == ACTION_DROP ? 3 : 6)) << action;
    bool going = duel_start(duel, &start);
    for (int64_t tick = 0, locked = 0; going && tick < PATIENCE / 2; tick++) {
        Input inputs[4];
        size_t count = mash_keys(player, &mood, duel->games[0]->locked > locked, inputs);
        locked = duel->games[0]->locked;
        going = duel_step(duel, inputs, count);
    }
}

/* ---- Following the scout with real keys. */

static bool is_above(const Game *game, int64_t spawns, int y)
{
    return game_piece(game) && game->spawns == spawns && game->piece.y > y && !game->resting;
}

/* Holding Down is short to write, and tapping it cannot overshoot. */
static void descend(Player *player, int y)
{
    Duel *duel = player->duel;
    const Game *game = duel->games[0];
    int64_t spawns = game->spawns;
    Speed speed = game->pace.soft_drop;
    bool holds =
        !duel->rules->soft_drop.tap || (game->piece.y - y > 2 && speed.rows <= speed.ticks);
    if (holds && is_above(game, spawns, y))
        key(duel, INPUT_PRESS, ACTION_DOWN);
    for (int tick = 0; tick < PATIENCE && is_above(game, spawns, y); tick++)
        if (!(holds ? duel_step(duel, NULL, 0) : tap(duel, ACTION_DOWN)))
            return;
    if (actions_have(game->keys.held, ACTION_DOWN))
        key(duel, INPUT_RELEASE, ACTION_DOWN);
}

/* `then` is the action that comes next, or ACTION_COUNT. */
static void go_to(Player *player, const Spot *spots, int at, Action then)
{
    if (spots[at].parent != NO_SPOT)
        go_to(player, spots, spots[at].parent, spots[at].action);
    if (spots[at].action != ACTION_DOWN)
        tap(player->duel, spots[at].action);
    else if (then != ACTION_DOWN)
        descend(player, spots[at].piece.y);
}

/* Plays a piece from its spawn to the next one's. */
static void place(Player *player, const Spot *spots, int at)
{
    Duel *duel = player->duel;
    const Game *game = duel->games[0];
    int64_t locked = game->locked;
    go_to(player, spots, at, ACTION_COUNT);
    if (game->locked == locked && actions_have(duel->rules->actions, ACTION_DROP))
        tap(duel, ACTION_DROP);
    for (int tick = 0; tick < PATIENCE && (game->locked == locked || !game_piece(game)); tick++)
        if (!duel_step(duel, NULL, 0))
            return;
}

/* The piece's cells in row y. */
static Row cells_in_row(const Rules *rules, const Piece *piece, int y)
{
    const Shape *shape = piece_shape(rules, piece);
    int row = y - piece->y - shape->bottom;
    return row >= 0 && row < shape->height ? (Row)shape->rows[row] << (piece->x + shape->left) : 0;
}

static int rows_filled(const Rules *rules, const Board *board, const Piece *piece)
{
    int count = 0;
    for (int y = 0; y < board->top; y++)
        count += (board->rows[y] | cells_in_row(rules, piece, y)) == board->full;
    return count;
}

void player_dig(Player *player)
{
    Duel *duel = player->duel;
    Start start = blank(player);
    add_well(player, &start.board, (duel->rules->height * 3 / 4) - below(player, 8));
    for (int runs = 1 + below(player, 3), i = 0; i < runs; i++)
        add_to_queue(player, &start, runs == 1 ? 8 : 1 + below(player, 3));
    duel_start(duel, &start);
    for (int piece = 0; piece < 8 && duel_running(duel) && game_piece(duel->games[0]); piece++) {
        const Game *game = duel->games[0];
        Tour tour = scout_tour(player->scout, &game->board, &game->piece, ASK_NOTHING);
        int best = NO_SPOT;
        int most = -1;
        for (int at = 0; at < tour.count; at++) {
            const Spot *spot = &tour.spots[at];
            int worth =
                16 * rows_filled(duel->rules, &game->board, &spot->piece) + below(player, 16);
            if (spot->resting && worth > most) {
                best = at;
                most = worth;
            }
        }
        if (best == NO_SPOT)
            return;
        place(player, tour.spots, best);
    }
}

static Tour tour_start(Player *player, const Start *start, Ask ask)
{
    Piece piece = rules_spawn(player->duel->rules, start->queue[0]);
    return scout_tour(player->scout, &start->board, &piece, ask);
}

static int distance(const Tour *tour)
{
    int steps = 0;
    for (int at = tour->lead; at != NO_SPOT; at = tour->spots[at].parent)
        steps++;
    return tour->lead == NO_SPOT ? SPOTS_MAX : steps;
}

/* Takes the smaller board if it has a lead that is no further away. */
static bool try_smaller(Player *player, Start *start, const Start *smaller, Ask ask, int *steps)
{
    Tour tour = tour_start(player, smaller, ask);
    if (distance(&tour) > *steps)
        return false;
    *steps = distance(&tour);
    *start = *smaller;
    return true;
}

/* Takes away the rows and cells that the lead does not need, then plays it. */
static void follow_lead(Player *player, Start *start, int steps, Ask ask)
{
    for (int y = start->board.top - 1; y >= 0; y--) {
        Start smaller = *start;
        board_remove_row(&smaller.board, y);
        if (try_smaller(player, start, &smaller, ask, &steps))
            continue;
        for (int x = 0; x < start->board.width; x++) {
            smaller = *start;
            board_set(&smaller.board, x, y, NULL);
            if (board_filled(&start->board, x, y))
                try_smaller(player, start, &smaller, ask, &steps);
        }
    }
    Tour tour = tour_start(player, start, ask);
    if (duel_start(player->duel, start) && tour.lead != NO_SPOT)
        place(player, tour.spots, tour.lead);
    player->false_leads++;
}

/* Fills in the lowest rows that a resting piece lies in, and plays it there if that makes a rare
 * sort of clear and the piece can still get in. */
static void try_clear(Player *player, Start start, Piece piece, int rows)
{
    const Rules *rules = player->duel->rules;
    int bottom = piece.y + piece_shape(rules, &piece)->bottom;
    for (int y = bottom; y < rows_within(player->duel, bottom + rows); y++)
        set_row(&start.board, y, ~cells_in_row(rules, &piece, y));

    char spin[NAME_SIZE];
    scout_spin(player->scout, &start.board, &piece, spin);
    int lines = rows_filled(rules, &start.board, &piece);
    unsigned signature = (piece.kind * 33U + (unsigned)lines) * 2 + (lines == start.board.top);
    for (const char *at = spin; *at; at++)
        signature = signature * 31 + (unsigned char)*at;
    uint8_t *played = &player->played[signature % SIGNATURES];
    if (*played >= 2)
        return;

    Tour tour = tour_start(player, &start, ASK_NOTHING);
    for (int at = 0; at < tour.count; at++) {
        if (memcmp(&tour.spots[at].piece, &piece, sizeof piece) != 0)
            continue;
        ++*played;
        if (duel_start(player->duel, &start))
            place(player, tour.spots, at);
        return;
    }
}

/* A resting place, or NULL. Those that only a kick downward leads to are the rare ones. */
static const Piece *choose_rest(Player *player, const Tour *tour)
{
    const Piece *chosen = NULL;
    int total = 0;
    for (const Spot *spot = tour->spots; spot < tour->spots + tour->count; spot++) {
        int weight = !spot->resting            ? 0
                     : spot->piece.kick.y < -1 ? 200
                     : spot->piece.kick.y < 0  ? 4
                                               : 1;
        total += weight;
        if (weight > 0 && below(player, total) < weight)
            chosen = &spot->piece;
    }
    return chosen;
}

void player_scout(Player *player)
{
    Start start = blank(player);
    add_to_queue(player, &start, 1);
    if (start.queue_count == 0 || player->duel->rows == 0)
        return;
    int room = (player->duel->rules->height / player->duel->rules->scale) - 2;
    int high = below(player, 9);
    add_rubble(player, &start.board, high < room ? high : room);
    Ask ask = player->false_leads == FALSE_LEADS_MAX ? ASK_NOTHING
              : ++player->boards % 4                 ? ASK_TURNS
                                                     : ASK_TURNS_AND_SPINS;
    Tour tour = tour_start(player, &start, ask);
    if (tour.lead != NO_SPOT) {
        follow_lead(player, &start, distance(&tour), ask);
        return;
    }

    const Piece *chosen = choose_rest(player, &tour);
    if (!chosen)
        return;
    Piece piece = *chosen;
    int height = piece_shape(player->duel->rules, &piece)->height;
    for (int rows = 0; rows <= height && player->duel->verdict == DUEL_SAME; rows++)
        if (piece.kick.y < 0 || below(player, height) == 0)
            try_clear(player, start, piece, rows);
}

void player_endure(Player *player)
{
    Duel *duel = player->duel;
    Start start = blank(player);
    Fault fault; /* a bot that cannot play these rules says nothing about how they differ */
    Bot *bot = bot_new(duel->rulesets[0], &(BotOptions){.hands = player->long_games++ % 2 ? 5 : 30},
                       &fault);
    bool going = bot && duel_start(duel, &start);
    while (going && duel->games[0]->locked < LONG_GAME_PIECES &&
           duel->games[0]->tick < LONG_GAME_TICKS) {
        BotInputs inputs;
        going = bot_play(bot, duel->games[0], &inputs, &fault) == BOT_READY &&
                duel_step(duel, inputs.list, inputs.count);
    }
    bot_free(bot);
}
