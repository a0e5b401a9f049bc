/* The list of pages, and how each leads to the next. */
#include "format/fumen/digits.h"
#include "format/fumen/quiz.h"

#include <stdlib.h>

void fumen_clear(Fumen *fumen)
{
    for (int i = 0; i < fumen->count; i++)
        free(fumen->pages[i].comment);
    free(fumen->pages);
    *fumen = (Fumen){0};
}

int field_height(const Field *field)
{
    int height = FUMEN_HEIGHT;
    while (height > 0 && memcmp(field->rows[height - 1], "..........", FUMEN_WIDTH) == 0)
        height--;
    return height;
}

static void fix(Field *field, Tetromino piece)
{
    Point cells[TETROMINO_CELLS];
    tetromino_cells(piece, cells);
    for (int i = 0; i < TETROMINO_CELLS; i++)
        field->rows[cells[i].y][cells[i].x] = piece.letter;
}

static void clear_rows(Field *field)
{
    int kept = 0;
    for (int y = 0; y < FUMEN_HEIGHT; y++)
        if (memchr(field->rows[y], '.', FUMEN_WIDTH))
            memmove(field->rows[kept++], field->rows[y], FUMEN_WIDTH);
    while (kept < FUMEN_HEIGHT)
        memset(field->rows[kept++], '.', FUMEN_WIDTH);
}

static void rise(Field *field)
{
    memmove(field->rows + 1, field->rows, sizeof field->rows - FUMEN_WIDTH);
    memcpy(field->rows[0], field->garbage, FUMEN_WIDTH);
    memset(field->garbage, '.', FUMEN_WIDTH);
}

static void mirror(Field *field)
{
    Field old = *field;
    for (int y = 0; y < FUMEN_HEIGHT; y++)
        for (int x = 0; x < FUMEN_WIDTH; x++)
            field->rows[y][x] = old.rows[y][FUMEN_WIDTH - 1 - x];
}

FumenPage fumen_next_page(const Fumen *fumen, char comment[static FUMEN_COMMENT_MAX + 1])
{
    FumenPage page = {.comment = comment, .lock = true, .colorize = fumen->count == 0};
    if (fumen->count == 0) {
        memset(&page.field, '.', sizeof page.field);
        *comment = '\0';
        return page;
    }
    const FumenPage *last = &fumen->pages[fumen->count - 1];
    page.field = last->field;
    page.quiz = last->quiz;
    memcpy(comment, last->comment, strlen(last->comment) + 1);
    quiz_advance(comment, last->lock ? last->piece.letter : '\0');
    if (!last->lock)
        return page;
    if (last->piece.letter)
        fix(&page.field, last->piece);
    clear_rows(&page.field);
    if (last->rise)
        rise(&page.field);
    if (last->mirror)
        mirror(&page.field);
    return page;
}

static bool inside(int x, int y, int floor)
{
    return x >= 0 && x < FUMEN_WIDTH && y >= floor && y < FUMEN_HEIGHT;
}

/* A piece that is not locked may stick out, so long as the cell stored for it has a number. */
static bool piece_inside(const FumenPage *page)
{
    Point offset = centre_offset(page->piece);
    if (!inside(page->piece.x - offset.x, page->piece.y - offset.y, -1))
        return false;
    Point cells[TETROMINO_CELLS];
    tetromino_cells(page->piece, cells);
    for (int i = 0; page->lock && i < TETROMINO_CELLS; i++)
        if (!inside(cells[i].x, cells[i].y, 0))
            return false;
    return true;
}

bool fumen_add(Fumen *fumen, const FumenPage *page, Fault *fault)
{
    if (fumen->count == FUMEN_MAX_PAGES)
        return fault_set(fault, "this is past the limit of %d pages", FUMEN_MAX_PAGES);
    if (page->piece.letter && !piece_inside(page))
        return fault_set(fault, "the %c at (%d,%d) lies outside the field of %d x %d cells",
                         page->piece.letter, page->piece.x, page->piece.y, FUMEN_WIDTH,
                         FUMEN_HEIGHT);
    if (strlen(page->comment) > FUMEN_COMMENT_MAX)
        return fault_set(fault, "the comment is longer than the limit of %d characters",
                         FUMEN_COMMENT_MAX);

    if (fumen->count == fumen->capacity) {
        int capacity = fumen->capacity ? 2 * fumen->capacity : 8;
        FumenPage *pages = realloc(fumen->pages, (size_t)capacity * sizeof *pages);
        if (!pages)
            return fault_set(fault, "out of memory");
        fumen->pages = pages;
        fumen->capacity = capacity;
    }
    FumenPage *copy = &fumen->pages[fumen->count];
    *copy = *page;
    copy->comment = strdup(page->comment);
    if (!copy->comment)
        return fault_set(fault, "out of memory");
    fumen->count++;
    return true;
}
