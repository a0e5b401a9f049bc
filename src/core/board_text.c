#include "core/board_text.h"

#include "core/text.h"

#include <stdlib.h>
#include <string.h>

enum { EMPTY = -1, UNKNOWN = -2 };

typedef struct {
    const char *start;
    size_t length;
} Span;

/* Takes what comes before the next `separator`, less the white space around it. */
static Span next_span(const char **text, char separator)
{
    Span span = {*text, 0};
    const char *at = *text;
    for (; *at && *at != separator; at += text_step(at)) {
        if (text_space(at))
            continue;
        if (span.length == 0)
            span.start = at;
        span.length = (size_t)(at - span.start) + text_step(at);
    }
    *text = *at ? at + 1 : at;
    return span;
}

/* A lower-case letter stands for the capital, if no piece has it as it is. */
static int find_kind(const Rules *rules, Span word)
{
    int kind = rules_find(rules, word.start, word.length);
    if (kind >= 0 || word.length != 1 || *word.start < 'a' || *word.start > 'z')
        return kind;
    char capital = (char)(*word.start - 'a' + 'A');
    return rules_find(rules, &capital, 1);
}

static int read_cell(const Rules *rules, Span letter)
{
    char first = *letter.start;
    if (first == '.' || first == '_')
        return EMPTY;
    int kind = find_kind(rules, letter);
    if (kind >= 0)
        return kind;
    return first == '#' || first == 'X' || first == 'x' ? GARBAGE : UNKNOWN;
}

static const char *list_letters(const Rules *rules, char list[static KINDS_MAX * 5])
{
    char *end = list;
    for (int kind = 0; kind < rules->kind_count; kind++) {
        end = stpcpy(end, rules->kinds[kind].letter);
        *end++ = kind + 1 < rules->kind_count ? ' ' : '\0';
    }
    return list;
}

static bool parse_row(Board *board, const Rules *rules, Span row, int y, Fault *fault)
{
    int x = 0;
    for (const char *at = row.start; at < row.start + row.length; x++) {
        Span letter = {at, text_step(at)};
        int kind = read_cell(rules, letter);
        char letters[KINDS_MAX * 5];
        if (kind == UNKNOWN)
            return fault_set(fault,
                             "\"%.*s\" in column %d is not a cell; use . for empty, # for garbage, "
                             "or one of %s",
                             (int)letter.length, at, x + 1, list_letters(rules, letters));
        if (kind != EMPTY) {
            Cell cell = rules_cell(rules, kind);
            board_set(board, x, y, &cell);
        }
        at += letter.length;
    }
    return x == board->width ||
           fault_set(fault, "this row has %d cells, but the board is %d wide", x, board->width);
}

bool board_parse(Board *board, const Rules *rules, const char *name, const char *text, Fault *fault)
{
    int rows = 0;
    for (const char *rest = text; *rest;)
        rows += next_span(&rest, '\n').length > 0;
    if (rows > board->height)
        return fault_at(fault, name, 0, "there are %d rows, but the board holds only %d", rows,
                        board->height);

    while (board->top > 0)
        board_empty_row(board, board->top - 1);
    for (int line = 1; *text; line++) {
        Span row = next_span(&text, '\n');
        if (row.length > 0 && !parse_row(board, rules, row, --rows, fault))
            return fault_at(fault, name, line, "%s", fault->message);
    }
    return true;
}

const char *cell_letter(const Rules *rules, const Cell *cell)
{
    return !cell ? "." : cell->kind == GARBAGE ? "#" : rules->kinds[cell->kind].letter;
}

void board_row_text(const Board *board, const Rules *rules, int y, char text[ROW_TEXT_SIZE])
{
    for (int x = 0; x < board->width; x++)
        text = stpcpy(text, cell_letter(rules, board_cell(board, x, y)));
}

static Span next_letter(const char **text)
{
    while (text_space(*text))
        *text += text_space(*text);
    Span letter = {*text, **text ? text_step(*text) : 0};
    *text += letter.length;
    return letter;
}

static bool read_queue(const Rules *rules, const char *text, uint8_t *kinds, size_t *count,
                       Fault *fault)
{
    const char *rest = text;
    bool names = strchr(text, ',') || find_kind(rules, next_span(&rest, ',')) >= 0;
    for (*count = 0; *text;) {
        Span word = names ? next_span(&text, ',') : next_letter(&text);
        if (word.length == 0)
            continue;
        int kind = find_kind(rules, word);
        char letters[KINDS_MAX * 5];
        if (kind < 0)
            return fault_set(fault,
                             "queue: piece %zu, \"%.*s\", is not in these rules; they have %s",
                             *count + 1, (int)(word.length < NAME_SIZE ? word.length : NAME_SIZE),
                             word.start, list_letters(rules, letters));
        kinds[(*count)++] = (uint8_t)kind;
    }
    return true;
}

uint8_t *queue_parse(const Rules *rules, const char *text, size_t *count, Fault *fault)
{
    size_t length = strlen(text);
    if (length > QUEUE_TEXT_MAX) {
        fault_set(fault, "queue: it is longer than the limit of %d bytes", QUEUE_TEXT_MAX);
        return NULL;
    }
    uint8_t *kinds = malloc(length + 1);
    if (kinds ? read_queue(rules, text, kinds, count, fault) : fault_set(fault, "out of memory"))
        return kinds;
    free(kinds);
    return NULL;
}
