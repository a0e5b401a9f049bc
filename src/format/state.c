#include "format/state.h"

#include "core/board_text.h"

#include <inttypes.h>
#include <string.h>

static json_t *kind_json(const Game *game, int kind)
{
    return kind == NO_KIND ? json_null() : json_string(game->rules->kinds[kind].name);
}

static json_t *cells_json(const Game *game)
{
    json_t *list = json_array();
    const Piece *piece = game_piece(game);
    if (!piece)
        return list;
    const Shape *shape = piece_shape(game->rules, piece);
    Point cells[SHAPE_MAX_CELLS];
    shape_cells(shape, piece->x, piece->y, cells);
    for (int i = 0; i < shape->count; i++)
        json_array_append_new(list, json_pack("[ii]", cells[i].x, cells[i].y));
    return list;
}

static json_t *next_json(const Game *game)
{
    json_t *list = json_array();
    for (int i = 0; game_next(game, i) != NO_KIND; i++)
        json_array_append_new(list, kind_json(game, game_next(game, i)));
    return list;
}

static json_t *board_json(const Game *game)
{
    json_t *list = json_array();
    for (int y = game->board.top - 1; y >= 0; y--) {
        char row[ROW_TEXT_SIZE];
        board_row_text(&game->board, game->rules, y, row);
        json_array_append_new(list, json_string(row));
    }
    return list;
}

static json_t *stats_json(const Game *game)
{
    json_t *stats = json_object();
    for (const Stat *stat = game->stats; stat < game->stats + game->stat_count; stat++)
        json_object_set_new(stats, stat->name,
                            stat->type == STAT_INTEGER   ? json_integer(stat->integer)
                            : stat->type == STAT_NUMBER  ? json_real(stat->number)
                            : stat->type == STAT_BOOLEAN ? json_boolean(stat->integer)
                                                         : json_string(stat->text));
    return stats;
}

json_t *state_json(const Game *game)
{
    const Piece *piece = game_piece(game);
    bool over = game->phase == PHASE_OVER;
    /* clang-format off */
    return json_pack("{sI so so sI sI sI si so so sb so ss? ss? sb ss? so}",
        "tick", (json_int_t)game->tick,
        "piece", kind_json(game, piece ? piece->kind : NO_KIND),
        "cells", cells_json(game),
        "locked", (json_int_t)game->locked,
        "lines", (json_int_t)game->lines,
        "score", (json_int_t)game->score,
        "level", game->level,
        "hold", kind_json(game, game->hold),
        "next", next_json(game),
        "over", over,
        "board", board_json(game),
        "orientation", piece ? orientation_names[piece->orientation] : NULL,
        "spin", *game->outcome.spin ? game->outcome.spin : NULL,
        "won", over && game->won,
        "reason", over ? game->reason : NULL,
        "stats", stats_json(game));
    /* clang-format on */
}

void stat_text(const Stat *stat, char text[NAME_SIZE])
{
    if (stat->type == STAT_INTEGER)
        snprintf(text, NAME_SIZE, "%" PRId64, stat->integer);
    else if (stat->type == STAT_NUMBER)
        snprintf(text, NAME_SIZE, "%g", stat->number);
    else if (stat->type == STAT_BOOLEAN)
        snprintf(text, NAME_SIZE, "%s", stat->integer ? "yes" : "no");
    else
        memcpy(text, stat->text, NAME_SIZE);
}

/* The live piece's cells in row y. */
static Row live_row(const Game *game, int y)
{
    const Piece *piece = game_piece(game);
    if (!piece)
        return 0;
    const Shape *shape = piece_shape(game->rules, piece);
    int row = y - piece->y - shape->bottom;
    int x = piece->x + shape->left;
    bool inside = row >= 0 && row < shape->height && x >= 0 && x < BOARD_MAX_WIDTH;
    return inside ? (Row)shape->rows[row] << x : 0;
}

static void print_row(const Game *game, int y, FILE *out)
{
    const char *wall = y < game->rules->height ? "|" : " ";
    fputs(wall, out);
    for (int x = 0; x < game->board.width; x++) {
        const Cell *cell = board_cell(&game->board, x, y);
        fputs(live_row(game, y) >> x & 1 ? "@" : cell_letter(game->rules, cell), out);
    }
    fputs(wall, out);
}

enum { FIGURES_MAX = 9 + STATS_MAX, FIGURE_SIZE = PREVIEW_MAX * NAME_SIZE + 16 };

/* The lines that stand beside the board. */
static int list_figures(const Game *game, char lines[FIGURES_MAX][FIGURE_SIZE])
{
    const Kind *kinds = game->rules->kinds;
    int count = 0;
    snprintf(lines[count++], FIGURE_SIZE, "tick   %" PRId64, game->tick);
    snprintf(lines[count++], FIGURE_SIZE, "score  %" PRId64, game->score);
    snprintf(lines[count++], FIGURE_SIZE, "lines  %" PRId64, game->lines);
    snprintf(lines[count++], FIGURE_SIZE, "level  %d", game->level);
    snprintf(lines[count++], FIGURE_SIZE, "locked %" PRId64, game->locked);
    if (game_piece(game))
        snprintf(lines[count++], FIGURE_SIZE, "piece  %s (@)", kinds[game->piece.kind].name);
    if (game->hold != NO_KIND)
        snprintf(lines[count++], FIGURE_SIZE, "hold   %s", kinds[game->hold].name);
    if (game_next(game, 0) != NO_KIND) {
        char *end = stpcpy(lines[count++], "next  ");
        for (int i = 0; game_next(game, i) != NO_KIND; i++)
            end = stpcpy(stpcpy(end, " "), kinds[game_next(game, i)].name);
    }
    for (int i = 0; i < game->stat_count; i++) {
        char value[NAME_SIZE];
        stat_text(&game->stats[i], value);
        snprintf(lines[count++], FIGURE_SIZE, "%-6s %s", game->stats[i].name, value);
    }
    if (game->phase == PHASE_OVER)
        snprintf(lines[count++], FIGURE_SIZE, "%s: %s", game->won ? "won" : "game over",
                 game->reason);
    return count;
}

static void print_picture(const Game *game, FILE *out)
{
    char figures[FIGURES_MAX][FIGURE_SIZE];
    int count = list_figures(game, figures);
    int shown = 0;
    int top = game->board.ceiling;
    while (top > game->rules->height && !game->board.rows[top - 1] && !live_row(game, top - 1))
        top--;
    for (int y = top - 1; y >= 0; y--) {
        print_row(game, y, out);
        if (shown < count)
            fprintf(out, "  %s", figures[shown++]);
        fputc('\n', out);
    }
    for (int x = -1; x <= game->board.width; x++)
        fputc(x < 0 || x == game->board.width ? '+' : '-', out);
    fputc('\n', out);
    while (shown < count)
        fprintf(out, "%*s%s\n", game->board.width + 4, "", figures[shown++]);
}

void state_print(const Game *game, bool json, FILE *out)
{
    if (!json) {
        print_picture(game, out);
        return;
    }
    json_t *state = state_json(game);
    json_dumpf(state, out, JSON_COMPACT);
    json_decref(state);
    fputc('\n', out);
}
