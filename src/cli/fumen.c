/* mino fumen: between fumen strings and pages that people and programs can read. */
#include "format/fumen.h"
#include "cli/cli.h"
#include "core/text.h"
#include "platform/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_heading(const Fumen *fumen, int index)
{
    const FumenPage *page = &fumen->pages[index];
    printf("%sPage %d of %d", index ? "\n" : "", index + 1, fumen->count);
    if (page->piece.letter)
        printf(": %c, orientation %s, at (%d,%d)", page->piece.letter,
               orientation_names[page->piece.orientation], page->piece.x, page->piece.y);
    printf("%s%s%s\n", page->lock ? "" : " [no lock]", page->rise ? " [rise]" : "",
           page->mirror ? " [mirror]" : "");
    char comment[FUMEN_COMMENT_MAX + 1];
    text_copy(comment, sizeof comment, page->comment);
    if (*comment)
        printf("Comment: %s\n", comment);
}

/* The piece is drawn in lower case. */
static void print_field(Field field, Tetromino piece)
{
    Point cells[TETROMINO_CELLS];
    if (piece.letter)
        tetromino_cells(piece, cells);
    for (const Point *at = cells; piece.letter && at < cells + TETROMINO_CELLS; at++)
        if (at->x >= 0 && at->x < FUMEN_WIDTH && at->y >= 0 && at->y < FUMEN_HEIGHT)
            field.rows[at->y][at->x] = (char)(piece.letter - 'A' + 'a');
    int height = field_height(&field);
    for (int y = height ? height - 1 : 0; y >= 0; y--)
        printf("%.*s\n", FUMEN_WIDTH, field.rows[y]);
    if (memcmp(field.garbage, "..........", FUMEN_WIDTH) != 0)
        printf("%.*s (under the floor)\n", FUMEN_WIDTH, field.garbage);
}

static Status decode(const char *operand, bool json)
{
    Fault fault;
    Fumen fumen = {0};
    bool piped = strcmp(operand, "-") == 0;
    char *text = piped ? file_read(operand, FUMEN_TEXT_MAX, &fault) : NULL;
    bool read = (text || !piped) && fumen_decode(&fumen, piped ? text : operand, &fault);
    if (read && json)
        cli_print_json(fumen_to_json(&fumen));
    for (int i = 0; read && !json && i < fumen.count; i++) {
        print_heading(&fumen, i);
        print_field(fumen.pages[i].field, fumen.pages[i].piece);
    }
    fumen_clear(&fumen);
    free(text);
    return read ? STATUS_OK : cli_fail(&fault);
}

static Status encode(const char *path, bool json)
{
    Fault fault;
    Fumen fumen = {0};
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    char *text = file_read(path, FUMEN_JSON_MAX, &fault);
    bool read = text && fumen_from_json(&fumen, name, text, &fault);
    char *string = read ? fumen_encode(&fumen, &fault) : NULL;
    Status status = string ? STATUS_OK : cli_fail(&fault);
    if (string && json)
        cli_print_json(json_pack("{ss}", "fumen", string));
    else if (string)
        puts(string);
    free(string);
    fumen_clear(&fumen);
    free(text);
    return status;
}

static Status fumen(const Args *args)
{
    const char *verb = args->operands[0];
    const char *operand = args->operands[1];
    bool json = args_value(args, "json");
    if (strcmp(verb, "encode") == 0)
        return encode(operand ? operand : "-", json);
    if (strcmp(verb, "decode") != 0)
        return cli_usage(args, "expected decode or encode, not \"%s\"", verb);
    if (!operand)
        return cli_usage(args, "decode needs a fumen string or link, or - for standard input");
    return decode(operand, json);
}

const Command fumen_command = {
    .name = "fumen",
    .operands = "decode TEXT | encode [FILE]",
    .summary = "Exchange positions with other tools, as fumen strings",
    .details = "decode prints the pages of a string or link; - reads it from standard input.\n"
               "encode reads what decode --json prints, from FILE or standard input.\n"
               "\n"
               "  mino fumen decode 'v115@HhD8FeC8CeH8AeE8JeFLJ'\n"
               "  mino fumen decode 'v115@vhAAgH' --json | mino fumen encode\n",
    .min_operands = 1,
    .max_operands = 2,
    .flags = (const Flag[]){FLAG_JSON, {0}},
    .run = fumen,
};
