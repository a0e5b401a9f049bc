#include "lab/moves/show.h"

#include "core/board_text.h"
#include "format/fumen_game.h"

#include <inttypes.h>
#include <stdlib.h>

json_t *show_cells(const Rules *rules, const Piece *piece)
{
    const Shape *shape = piece_shape(rules, piece);
    Point cells[SHAPE_MAX_CELLS];
    shape_cells(shape, piece->x, piece->y, cells);
    json_t *list = json_array();
    for (int i = 0; i < shape->count; i++)
        json_array_append_new(list, json_pack("[ii]", cells[i].x, cells[i].y));
    return list;
}

json_t *show_way(const Rules *rules, const Way *way)
{
    /* clang-format off */
    return json_pack("{ss ss so ss? sI sI ss?}",
        "piece", rules->kinds[way->piece.kind].name,
        "orientation", orientation_names[way->piece.orientation],
        "cells", show_cells(rules, &way->piece),
        "spin", *way->spin ? way->spin : NULL,
        "lines", (json_int_t)way->lines,
        "score", (json_int_t)way->score,
        "inputs", way->inputs);
    /* clang-format on */
}

const char *show_title(char title[WAY_TITLE_SIZE], const Way *way)
{
    snprintf(title, WAY_TITLE_SIZE, "%" PRId64 " line%s, %s%s", way->lines,
             way->lines == 1 ? "" : "s", *way->spin ? "spin " : "no spin", way->spin);
    return title;
}

static void print_row(const Game *game, const Piece *piece, int y, FILE *out)
{
    const Shape *shape = piece_shape(game->rules, piece);
    int row = y - piece->y - shape->bottom;
    bool crosses = row >= 0 && row < shape->height;
    Row cells = crosses ? (Row)shape->rows[row] << (piece->x + shape->left) : 0;
    fputs("  |", out);
    for (int x = 0; x < game->board.width; x++)
        fputs(cells >> x & 1 ? "@" : cell_letter(game->rules, board_cell(&game->board, x, y)), out);
    fputc('|', out);
}

void show_placement(const Game *game, const Way *ways, int count, FILE *out)
{
    const Shape *shape = piece_shape(game->rules, &ways->piece);
    int rows = ways->piece.y + shape->bottom + shape->height;
    rows = rows > game->board.top ? rows : game->board.top;
    rows = rows > count ? rows : count;
    for (int line = 0; line < rows; line++) {
        print_row(game, &ways->piece, rows - 1 - line, out);
        char title[WAY_TITLE_SIZE];
        if (line < count)
            fprintf(out, "  %s, %s: %s", game->rules->kinds[ways[line].piece.kind].name,
                    show_title(title, &ways[line]),
                    ways[line].inputs ? ways[line].inputs : "no keys were found");
        fputc('\n', out);
    }
}

static bool add_pages(Fumen *fumen, const Rules *rules, const Field *field, const Page *pages,
                      int count, bool in_turn, Fault *fault)
{
    for (int i = 0; i < count || i == 0; i++) {
        char comment[FUMEN_COMMENT_MAX + 1];
        FumenPage page = fumen_next_page(fumen, comment);
        if (i == 0 || !in_turn)
            page.field = *field;
        if (i < count) {
            page.piece = tetromino_of(rules, &pages[i].piece);
            snprintf(comment, sizeof comment / 4, "%s", pages[i].comment); /* escapes are longer */
        }
        if (!fumen_add(fumen, &page, fault))
            return false;
    }
    return true;
}

char *show_fumen(const Game *game, const Page *pages, int count, bool in_turn, Fault *fault)
{
    Fumen start = {0};
    Fumen fumen = {0};
    char *position = fumen_of_game(game, fault);
    bool whole = position && fumen_decode(&start, position, fault) &&
                 add_pages(&fumen, game->rules, &start.pages->field, pages, count, in_turn, fault);
    char *text = whole ? fumen_encode(&fumen, fault) : NULL;
    free(position);
    fumen_clear(&start);
    fumen_clear(&fumen);
    return text;
}
