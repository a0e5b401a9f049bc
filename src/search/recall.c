#include "search/recall.h"

#include "core/digest.h"
#include "script/fingerprint.h"
#include "search/buffer.h"

#include <limits.h>
#include <string.h>

enum { FORKS_MAX = 1 << 20, FIRST_LINKS = 1 << 10 };
enum { ASK = 0 }; /* the fork that stands in when there is no room for another */

/* The function's variables are looked at after each answer that is new, after the first so many
 * others of a search, and after the last. */
enum { WATCHED_ANSWERS = 4 };

/* From a digest of a tree's or a fork's circumstances to the fork that follows. A key is never 0.
 */
typedef struct {
    uint64_t key;
    int fork;
} Sequel;

struct Recall {
    Buffer forks;
    int count;
    Sequel *links;
    size_t link_count, link_room; /* a power of two */

    const Game *game;
    bool printed;
    uint64_t print;  /* of the function; 0 if it has none */
    uint64_t spoilt; /* the last print whose answers could not be kept */
    int answers;     /* in this search, that were not new */
    bool failed;
};

static Fork *fork_at(const Recall *recall, int fork)
{
    return (Fork *)recall->forks.data + fork;
}

const Fork *recall_fork(const Recall *recall, int fork)
{
    return fork_at(recall, fork);
}

void recall_forget(Recall *recall)
{
    *fork_at(recall, ASK) = (Fork){.read.type = READ_OTHER};
    recall->count = 1;
    recall->link_count = 0;
    memset(recall->links, 0, recall->link_room * sizeof(Sequel));
}

Recall *recall_new(void)
{
    Recall *recall = calloc(1, sizeof *recall);
    if (!recall || !buffer_reserve(&recall->forks, 1, sizeof(Fork)) ||
        !(recall->links = calloc(FIRST_LINKS, sizeof(Sequel)))) {
        recall_free(recall);
        return NULL;
    }
    recall->link_room = FIRST_LINKS;
    recall_forget(recall);
    return recall;
}

void recall_free(Recall *recall)
{
    if (!recall)
        return;
    free(recall->forks.data);
    free(recall->links);
    free(recall);
}

/* ---- The trees. */

static int new_fork(Recall *recall)
{
    if (recall->count == FORKS_MAX ||
        !buffer_reserve(&recall->forks, recall->count + 1, sizeof(Fork)))
        return ASK;
    *fork_at(recall, recall->count) = (Fork){.read.type = FORK_UNKNOWN};
    return recall->count++;
}

static Sequel *place_of(Sequel *links, size_t room, uint64_t key)
{
    size_t place = (size_t)(key >> 32) & (room - 1);
    while (links[place].key && links[place].key != key)
        place = (place + 1) & (room - 1);
    return &links[place];
}

static bool grow_links(Recall *recall)
{
    size_t room = 2 * recall->link_room;
    Sequel *links = calloc(room, sizeof *links);
    if (!links)
        return false;
    for (const Sequel *link = recall->links; link < recall->links + recall->link_room; link++)
        if (link->key)
            *place_of(links, room, link->key) = *link;
    free(recall->links);
    recall->links = links;
    recall->link_room = room;
    return true;
}

static int follow_link(Recall *recall, uint64_t key)
{
    Sequel *link = place_of(recall->links, recall->link_room, key |= 1);
    if (link->key)
        return link->fork;
    bool room = recall->link_count < recall->link_room / 2 || grow_links(recall);
    int fork = room ? new_fork(recall) : ASK;
    if (fork != ASK) {
        *place_of(recall->links, recall->link_room, key) = (Sequel){key, fork};
        recall->link_count++;
    }
    return fork;
}

int recall_root(Recall *recall, const Piece *piece, Action turn)
{
    uint64_t vars[2];
    _Static_assert(sizeof vars == sizeof piece->vars, "two words");
    memcpy(vars, piece->vars, sizeof vars);
    uint64_t key = digest_number(recall->print,
                                 (uint64_t)(piece->kind << 16 | piece->orientation << 8) | turn);
    return follow_link(
        recall, vars[0] | vars[1] ? digest_number(digest_number(key, vars[0]), vars[1]) : key);
}

/* What a read with more than two outcomes gives. */
static uint64_t value_of(Read read, const Game *game, const Piece *piece)
{
    const Keys *keys = &game->keys;
    if (read.type == READ_KEYS)
        return ((uint64_t)keys->held << ACTIONS_MAX | keys->went_down) << ACTIONS_MAX |
               keys->went_up;
    return read.type == READ_LEVEL ? (uint64_t)game->level
                                   : (uint64_t)(uint16_t)piece->x << 16 | (uint16_t)piece->y;
}

int recall_next(Recall *recall, int fork, const Game *game, const Piece *piece)
{
    const Fork *at = fork_at(recall, fork);
    Read read = at->read;
    int x = piece->x + read.x, y = piece->y + read.y;
    if (read.type == READ_FIT)
        return at->next[shape_fits(&game->rules->kinds[read.kind].shapes[read.orientation],
                                   &game->board, x, y)];
    if (read.type == READ_CELL)
        return at->next[board_filled(&game->board, x, y)];
    return follow_link(
        recall, digest_number(digest_number(0, (uint64_t)fork), value_of(read, game, piece)));
}

/* ---- Learning. */

static void fill_fork(Recall *recall, int fork, Read read)
{
    Fork filled = {.read = read};
    for (int i = 0; i < 2 && read.type <= READ_CELL; i++)
        filled.next[i] = new_fork(recall);
    *fork_at(recall, fork) = filled;
}

/* `turned` is NULL for a refusal. A function that has gone another way after the same reads is
 * none. */
static void learn(Recall *recall, const Game *game, Action turn, const Reads *reads,
                  const Piece *turned)
{
    const Piece *piece = &game->piece;
    int fork = recall_root(recall, piece, turn);
    for (int i = 0; i < reads->count && fork != ASK; i++) {
        Read read = reads->list[i];
        if (read.type <= READ_CELL) {
            read.x = (int16_t)(read.x - piece->x);
            read.y = (int16_t)(read.y - piece->y);
        }
        if (fork_at(recall, fork)->read.type == FORK_UNKNOWN)
            fill_fork(recall, fork, read);
        recall->failed |= memcmp(&fork_at(recall, fork)->read, &read, sizeof read) != 0;
        if (recall->failed || read.type == READ_OTHER)
            return;
        fork = recall_next(recall, fork, game, piece);
    }
    if (fork == ASK)
        return;
    recall->failed |= fork_at(recall, fork)->read.type != FORK_UNKNOWN;
    *fork_at(recall, fork) = (Fork){.read.type = turned ? FORK_ANSWER : FORK_REFUSAL};
    if (turned)
        fork_at(recall, fork)->answer = *turned; /* whose kick says how far it has gone */
}

static void watch_variables(Recall *recall)
{
    recall->failed |= fingerprint_hook(recall->game, HOOK_TURN, INT_MAX) != recall->print;
}

static bool ask(Recall *recall, Game *game, Piece *piece, Action turn, bool is_new)
{
    Reads reads;
    reads.count = reads.part_count = 0;
    reads.types = 0;
    game->piece = *piece;
    game->reads = &reads;
    bool turned = game_turn(game, piece, turn, NULL);
    game->reads = NULL;
    recall->failed |= game->phase == PHASE_FAULT || reads.types >> READ_CHANCE & 1;
    if (recall->failed)
        return turned;
    if (is_new || recall->answers++ < WATCHED_ANSWERS)
        watch_variables(recall);
    if (!recall->failed)
        learn(recall, game, turn, &reads, turned ? piece : NULL);
    return turned;
}

bool recall_turn(Recall *recall, Game *game, Piece *piece, Action turn)
{
    int fork = recall_root(recall, piece, turn);
    while (fork_at(recall, fork)->read.type < READ_OTHER)
        fork = recall_next(recall, fork, game, piece);
    const Fork *end = fork_at(recall, fork);
    if (end->read.type == FORK_REFUSAL)
        return false;
    if (end->read.type != FORK_ANSWER)
        return ask(recall, game, piece, turn, end->read.type == FORK_UNKNOWN);
    int x = piece->x + end->answer.kick.x, y = piece->y + end->answer.kick.y;
    *piece = end->answer;
    piece->x = (int16_t)x;
    piece->y = (int16_t)y;
    return true;
}

/* ---- Searches. */

void recall_follow(Recall *recall, const Game *game)
{
    recall->game = game;
    recall->printed = false;
}

bool recall_begin(Recall *recall)
{
    if (!recall->printed)
        recall->print = fingerprint_hook(recall->game, HOOK_TURN, INT_MAX);
    recall->printed = true;
    if (recall->count > FORKS_MAX / 2)
        recall_forget(recall);
    recall->answers = 0;
    recall->failed = false;
    return recall->print != 0 && recall->print != recall->spoilt;
}

bool recall_failed(const Recall *recall)
{
    return recall->failed;
}

bool recall_end(Recall *recall)
{
    if (recall->answers > WATCHED_ANSWERS)
        watch_variables(recall);
    if (recall->failed) {
        recall->spoilt = recall->print;
        recall_forget(recall);
    }
    return !recall->failed;
}
