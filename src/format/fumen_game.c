#include "format/fumen_game.h"

#include "format/fumen/quiz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct FumenLog {
    Fumen fumen;
    Watcher next;
    bool failed;
    Fault fault;
};

static bool check_rules(const Rules *rules, Fault *fault)
{
    return tetromino_check(rules, FUMEN_WIDTH, FUMEN_HEIGHT, fault) ||
           fault_set(fault, "fumen cannot hold these rules: %s", fault->message);
}

/* A cell of a piece that the rules lack becomes garbage. */
static char *board_text(const Field *field, const Rules *rules, Fault *fault)
{
    int height = field_height(field);
    if (height > rules->height + rules->hidden) {
        fault_set(fault, "fumen: its stack has %d rows, but the board holds only %d", height,
                  rules->height + rules->hidden);
        return NULL;
    }
    const char *spellings['Z' + 1] = {['.'] = ".", ['X'] = "#"};
    for (const char *letter = TETROMINO_LETTERS; *letter; letter++) {
        int kind = tetromino_kind(rules, *letter);
        spellings[(int)*letter] = kind >= 0 ? rules->kinds[kind].letter : "#";
    }
    char text[FUMEN_HEIGHT * (FUMEN_WIDTH * sizeof rules->kinds->letter)] = "";
    char *end = text;
    for (int y = height - 1; y >= 0; y--) {
        for (int x = 0; x < FUMEN_WIDTH; x++)
            end = stpcpy(end, spellings[(int)field->rows[y][x]]);
        end = stpcpy(end, "\n");
    }
    char *copy = strdup(text);
    if (!copy)
        fault_set(fault, "out of memory");
    return copy;
}

/* Holding the first piece gives the quiz's own position. */
static bool queue_text(const char *comment, const Rules *rules, char **queue, Fault *fault)
{
    Quiz quiz;
    size_t count = quiz_parse(&quiz, comment) ? strspn(quiz.rest, TETROMINO_LETTERS) : 0;
    if (count == 0)
        return true;
    if (quiz.hold) {
        memmove(quiz.rest + 1, quiz.rest, count++);
        quiz.rest[0] = quiz.hold;
    }
    char *end = *queue = malloc(count * (NAME_SIZE + 1));
    if (!end)
        return fault_set(fault, "out of memory");
    for (size_t i = 0; i < count; i++) {
        int kind = tetromino_kind(rules, quiz.rest[i]);
        if (kind < 0)
            return fault_set(fault, "fumen: its quiz has the piece %c, and these rules do not",
                             quiz.rest[i]);
        end += sprintf(end, "%s%s", i ? "," : "", rules->kinds[kind].name);
    }
    return true;
}

bool fumen_position(const char *text, const Rules *rules, char **board, char **queue, Fault *fault)
{
    Fumen fumen;
    *board = *queue = NULL;
    /* Any rules of the right width can take a board. */
    if (fumen_decode(&fumen, text, fault) &&
        (rules->width == FUMEN_WIDTH || check_rules(rules, fault)) &&
        queue_text(fumen.pages[0].comment, rules, queue, fault))
        *board = board_text(&fumen.pages[0].field, rules, fault);
    fumen_clear(&fumen);
    if (!*board) {
        free(*queue);
        *queue = NULL;
    }
    return *board;
}

static bool copy_board(Field *field, const Game *game, Fault *fault)
{
    if (game->board.top > FUMEN_HEIGHT)
        return fault_set(fault, "the stack has %d rows, and fumen holds only %d", game->board.top,
                         FUMEN_HEIGHT);
    char letters[GARBAGE + 1] = {[GARBAGE] = 'X'};
    for (int kind = 0; kind < game->rules->kind_count; kind++)
        letters[kind] = tetromino_letter(game->rules, kind);
    memset(field, '.', sizeof *field);
    for (int y = 0; y < game->board.top; y++) {
        for (int x = 0; x < FUMEN_WIDTH; x++) {
            const Cell *cell = board_cell(&game->board, x, y);
            if (cell)
                field->rows[y][x] = letters[cell->kind];
        }
    }
    return true;
}

static void write_quiz(const Game *game, char *comment)
{
    const Rules *rules = game->rules;
    char hold[2] = "";
    char letters[PREVIEW_MAX + 2] = "";
    size_t count = 0;
    if (game->hold != NO_KIND)
        *hold = tetromino_letter(rules, game->hold);
    if (game_piece(game))
        letters[count++] = tetromino_letter(rules, game->piece.kind);
    for (int i = 0; game_next(game, i) != NO_KIND; i++)
        letters[count++] = tetromino_letter(rules, game_next(game, i));
    if (count > 0)
        sprintf(comment, "#Q=[%s](%c)%s", hold, *letters, letters + 1);
}

char *fumen_of_game(const Game *game, Fault *fault)
{
    char comment[FUMEN_COMMENT_MAX + 1];
    FumenPage page = fumen_next_page(&(Fumen){0}, comment);
    if (!check_rules(game->rules, fault) || !copy_board(&page.field, game, fault))
        return NULL;
    write_quiz(game, comment);
    return fumen_encode(&(Fumen){.pages = &page, .count = 1}, fault);
}

/* Every page has the board as it truly is, so it does not matter that fumen would have cleared and
 * settled the last one in its own way. With no piece, a page that says nothing new is left out. */
static void take_down(FumenLog *log, const Game *game, const Piece *piece)
{
    if (log->failed)
        return;
    char comment[FUMEN_COMMENT_MAX + 1];
    FumenPage page = fumen_next_page(&log->fumen, comment);
    Field expected = page.field;
    if (piece)
        page.piece = tetromino_of(game->rules, piece);
    log->failed = (game->rules->resizable && !check_rules(game->rules, &log->fault)) ||
                  !copy_board(&page.field, game, &log->fault);
    if (!log->failed &&
        (piece || log->fumen.count == 0 || memcmp(&expected, &page.field, sizeof expected) != 0))
        log->failed = !fumen_add(&log->fumen, &page, &log->fault);
}

static void hear(void *context, Hook hook, const Game *game, const Event *event)
{
    FumenLog *log = context;
    if (hook == ON_FIX)
        take_down(log, game, &event->piece);
    if (log->next.hear)
        log->next.hear(log->next.context, hook, game, event);
}

FumenLog *fumen_log_new(const Rules *rules, Watcher *watcher, Fault *fault)
{
    if (!check_rules(rules, fault))
        return NULL;
    FumenLog *log = calloc(1, sizeof *log);
    if (!log) {
        fault_set(fault, "out of memory");
        return NULL;
    }
    log->next = *watcher;
    *watcher = (Watcher){.hear = hear, .context = log};
    return log;
}

void fumen_log_free(FumenLog *log)
{
    if (log)
        fumen_clear(&log->fumen);
    free(log);
}

char *fumen_log_finish(FumenLog *log, const Game *game, Fault *fault)
{
    take_down(log, game, NULL);
    if (!log->failed)
        return fumen_encode(&log->fumen, fault);
    fault_set(fault, "fumen cannot hold page %d of this game: %s", log->fumen.count + 1,
              log->fault.message);
    return NULL;
}
