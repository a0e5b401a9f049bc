#include "bot/tbp.h"

#include "bot/consent.h"
#include "bot/dealing.h"
#include "bot/spin.h"
#include "format/tbp_message.h"
#include "platform/child.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TIMEOUT = 5, /* seconds for an answer, unless MINO_TBP_TIMEOUT is set */
    SECONDS_MAX = 86400,
    EMPTY_TRIES = 50, /* a bot that has only just begun to think may have no move yet */
};

#define EMPTY_PAUSE 0.01
#define QUIT_GRACE 0.5

typedef struct {
    Chooser chooser;
    char *command;
    double timeout, think;
    TbpRandomizer randomizer; /* of the rules */
    Bell bell;

    Child *child;  /* NULL until it is needed, and again after a failure */
    bool greeted;  /* some launch has got as far as `ready` */
    bool hopeless; /* the first did not, for the reason in `failure` */
    Fault failure;

    bool thinking;         /* between `start` and `stop` */
    TbpPosition believed;  /* what it has been told */
    TbpSpin spin;          /* of the last move, likewise */
    int64_t locked, lines; /* the game's, at the last move */
    TbpMessage message;
} Tbp;

/* Takes the reference. */
static bool tell(Tbp *tbp, json_t *message, Fault *fault)
{
    char *line = json_dumps(message, JSON_COMPACT);
    json_decref(message);
    bool sent = line ? child_write(tbp->child, line, fault) && child_write(tbp->child, "\n", fault)
                     : fault_set(fault, "could not be written to: out of memory");
    free(line);
    return sent;
}

/* Skips messages of other types, as the protocol asks. */
static bool receive(Tbp *tbp, TbpType type, Fault *fault)
{
    for (const char *line; (line = child_read(tbp->child, fault));) {
        if (!tbp_parse(&tbp->message, line, fault))
            return false;
        if (tbp->message.type == type)
            return true;
    }
    return fault_set(fault, "%s, when \"%s\" was due", fault->message, tbp_type_names[type]);
}

static void hang_up(Tbp *tbp, double grace)
{
    child_stop(tbp->child, grace);
    tbp->child = NULL;
    tbp->thinking = false;
}

static bool launch(Tbp *tbp, const Game *game, Fault *fault)
{
    tbp->believed.randomizer = dealing_of_game(tbp->randomizer, game);
    tbp->child = child_start(tbp->command, &tbp->bell, fault);
    if (!tbp->child)
        return false;
    child_allow(tbp->child, 2 * tbp->timeout);
    bool ready = receive(tbp, TBP_INFO, fault) &&
                 tell(tbp, tbp_rules(tbp->believed.randomizer), fault) &&
                 receive(tbp, TBP_READY, fault);
    tbp->greeted |= ready;
    return ready;
}

/* Combos and back-to-back as the protocol counts them, whatever the rules make of them. */
static void count_clears(Tbp *tbp, const Game *game)
{
    TbpPosition *position = &tbp->believed;
    int64_t lines = game->lines - tbp->lines;
    if (!tbp->thinking) {
        position->combo = 0;
        position->back_to_back = false;
    } else if (game->locked != tbp->locked) {
        position->combo = lines > 0 ? position->combo + 1 : 0;
        if (lines > 0)
            position->back_to_back = lines >= TETROMINO_CELLS || *game->outcome.spin;
    }
    tbp->locked = game->locked;
    tbp->lines = game->lines;
}

/* The bot keeps its search if the game went as it expected, and else starts from the true position:
 * after garbage, a cascade, or a piece that missed its place or its spin. */
static bool bring_up_to_date(Tbp *tbp, const Game *game, Fault *fault)
{
    bool spun_as_told = game->lines == tbp->lines || tbp_spin(game->outcome.spin) == tbp->spin;
    count_clears(tbp, game);
    TbpPosition expected = tbp->believed;
    TbpPosition *actual = &tbp->believed;
    tbp_observe(actual, game);
    size_t known = strlen(expected.queue);
    child_allow(tbp->child, tbp->timeout);
    if (tbp->thinking && spun_as_told && actual->hold == expected.hold &&
        strncmp(actual->queue, expected.queue, known) == 0 &&
        memcmp(actual->board, expected.board, sizeof expected.board) == 0) {
        for (const char *letter = actual->queue + known; *letter; letter++)
            if (!tell(tbp, tbp_new_piece(*letter), fault))
                return false;
        return true;
    }
    if (tbp->thinking && !tell(tbp, tbp_plain("stop"), fault))
        return false;
    tbp->thinking = true;
    dealing_observe(actual, game);
    return tell(tbp, tbp_start(actual), fault);
}

static bool ask(Tbp *tbp, Fault *fault)
{
    for (int tries = 0; tries < EMPTY_TRIES; tries++) {
        bell_wait(&tbp->bell, tries ? EMPTY_PAUSE : tbp->think);
        child_allow(tbp->child, tbp->timeout);
        if (!tell(tbp, tbp_plain("suggest"), fault) || !receive(tbp, TBP_SUGGESTION, fault))
            return false;
        if (tbp->message.count > 0)
            return true;
    }
    return fault_set(fault, "has no move to suggest");
}

/* The choice with the move's cells, or -1. */
static int find_choice(const Rules *rules, const Choices *choices, Tetromino piece)
{
    Point cells[TETROMINO_CELLS];
    tetromino_cells(piece, cells);
    for (int choice = 0; choice < choices->count; choice++) {
        Placement placement = choices->list[choice];
        Point own[TETROMINO_CELLS];
        shape_cells(placement_shape(rules, placement), placement.x, placement.y, own);
        int shared = 0;
        for (int i = 0; i < TETROMINO_CELLS; i++)
            for (int j = 0; j < TETROMINO_CELLS; j++)
                shared += cells[i].x == own[j].x && cells[i].y == own[j].y;
        if (shared == TETROMINO_CELLS)
            return choice;
    }
    return -1;
}

/* Whether a choice can be played with the spin that a move claims; `spin` gets the rules' name for
 * it. No claim is held against rules that have no spins. A bot that knows of none may fill a slot
 * that only a spin can reach, so "none" is taken as a wish. */
static bool find_spin(Game *game, const Choices *choices, int choice, TbpSpin claim,
                      char spin[NAME_SIZE])
{
    spin[0] = '\0';
    if (!game->policy->hooks[HOOK_SPIN])
        return true;
    Routes routes = choices->search ? choices_routes(choices, &game->board, choice) : (Routes){0};
    for (int i = 0; i < routes.count; i++) {
        spin_foresee(game, &routes.list[i].piece, spin);
        if (tbp_spin(spin) == claim)
            return true;
    }
    return claim == TBP_SPIN_NONE;
}

static bool refuse(const Tbp *tbp, Fault *fault)
{
    TbpMove first = tbp->message.moves[0];
    char spin[32] = "";
    if (first.spin != TBP_SPIN_NONE)
        snprintf(spin, sizeof spin, " as a %s spin", tbp_spin_names[first.spin]);
    return fault_set(fault, "suggested an illegal move%s: %c %s at (%d,%d)%s, with %c in play",
                     tbp->message.count > 1 ? ", and no legal one" : "", first.piece.letter,
                     tbp_orientation_names[first.piece.orientation], first.piece.x, first.piece.y,
                     spin, *tbp->believed.queue);
}

/* Ranks the choices as the bot did, and tells it that its first legal move is played. */
static bool choose(Tbp *tbp, Game *game, Choices *choices, Fault *fault)
{
    const TbpMessage *message = &tbp->message;
    TbpMove best = {0};
    for (int choice = 0; choice < choices->count; choice++)
        choices->values[choice] = 0;
    for (int rank = 0; rank < message->count; rank++) {
        TbpMove move = message->moves[rank];
        int choice = find_choice(game->rules, choices, move.piece);
        bool first = !best.piece.letter;
        char spin[NAME_SIZE];
        Piece piece;
        if (choice < 0 || choices->values[choice] > 0 ||
            (first && choices->consent && !consent_reach(game, choices, choice, &piece)) ||
            ((first || move.spin != TBP_SPIN_NONE) &&
             !find_spin(game, choices, choice, move.spin, spin)))
            continue;
        choices->values[choice] = message->count - rank;
        if (first) {
            best = (TbpMove){move.piece, tbp_spin(spin)};
            choices->spun = game->policy->hooks[HOOK_SPIN] ? choice : -1;
            memcpy(choices->spin, spin, NAME_SIZE);
        }
    }
    if (!best.piece.letter)
        return refuse(tbp, fault);
    tbp->spin = best.spin;
    tbp_apply(&tbp->believed, best);
    return tell(tbp, tbp_play(best), fault);
}

/* A program that cannot even be launched is not waited for again in every game. */
static BotStatus rate(Chooser *chooser, Game *game, Choices *choices, Fault *fault)
{
    Tbp *tbp = (Tbp *)chooser;
    Fault *failure = &tbp->failure;
    if (game->rules->resizable && !tbp_check_rules(game->rules, fault))
        return BOT_RESIGNED;
    if (!tbp->hopeless && (tbp->child || launch(tbp, game, failure)) &&
        bring_up_to_date(tbp, game, failure) && ask(tbp, failure) &&
        choose(tbp, game, choices, failure))
        return BOT_READY;
    hang_up(tbp, 0);
    tbp->hopeless = !tbp->greeted;
    fault_set(fault, "the bot %s", failure->message);
    return BOT_RESIGNED;
}

/* Without `stop` a bot would search on, and grow, until its next game. */
static void restart(Chooser *chooser)
{
    Tbp *tbp = (Tbp *)chooser;
    if (!tbp->thinking)
        return;
    tbp->thinking = false;
    child_allow(tbp->child, QUIT_GRACE);
    if (!tell(tbp, tbp_plain("stop"), &tbp->failure))
        hang_up(tbp, 0);
}

static void interrupt(Chooser *chooser)
{
    bell_ring(&((Tbp *)chooser)->bell);
}

static void dismiss(Chooser *chooser)
{
    Tbp *tbp = (Tbp *)chooser;
    restart(chooser);
    if (tbp->child) {
        child_allow(tbp->child, QUIT_GRACE);
        tell(tbp, tbp_plain("quit"), &tbp->failure);
        hang_up(tbp, QUIT_GRACE);
    }
    bell_close(&tbp->bell);
    free(tbp->command);
    free(tbp);
}

static bool read_seconds(const char *variable, double *seconds, Fault *fault)
{
    const char *text = getenv(variable);
    if (!text || !*text)
        return true;
    char *end = NULL;
    *seconds = strtod(text, &end);
    return (!*end && *seconds >= 0 && *seconds <= SECONDS_MAX) ||
           fault_set(fault, "%s must be a number of seconds up to %d, not \"%.40s\"", variable,
                     SECONDS_MAX, text);
}

Chooser *tbp_new(const Ruleset *ruleset, const char *command, Fault *fault)
{
    double timeout = TIMEOUT;
    double think = 0;
    if (!command[strspn(command, " \t")]) {
        fault_set(fault, "a command must follow \"" TBP_PREFIX "\", as in tbp:./my-bot");
        return NULL;
    }
    if (!tbp_check_rules(ruleset_rules(ruleset), fault) ||
        !read_seconds("MINO_TBP_TIMEOUT", &timeout, fault) ||
        !read_seconds("MINO_TBP_THINK", &think, fault))
        return NULL;

    Tbp *tbp = calloc(1, sizeof *tbp);
    if (!tbp || !(tbp->command = strdup(command)) || !bell_open(&tbp->bell)) {
        fault_set(fault, "out of memory or file descriptors");
        free(tbp ? tbp->command : NULL);
        free(tbp);
        return NULL;
    }
    tbp->chooser =
        (Chooser){.rate = rate, .restart = restart, .interrupt = interrupt, .free = dismiss};
    tbp->chooser.patient = true; /* a forecast does not know what is left in the bag */
    tbp->timeout = timeout;
    tbp->think = think;
    tbp->randomizer = dealing_of_rules(ruleset);
    return &tbp->chooser;
}
