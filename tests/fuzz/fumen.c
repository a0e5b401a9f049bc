/* The input as a fumen string and as the JSON of pages. Whatever is read must encode to a string
 * that decodes to the same pages, and paste as a position that the rules accept. */
#include "format/fumen_game.h"
#include "support/fuzz.h"

FUZZ_AS_JSON

static void check_same(const FumenPage *a, const FumenPage *b)
{
    REQUIRE(memcmp(&a->field, &b->field, sizeof a->field) == 0);
    REQUIRE(a->piece.letter == b->piece.letter && a->piece.orientation == b->piece.orientation);
    REQUIRE(a->piece.x == b->piece.x && a->piece.y == b->piece.y);
    REQUIRE(a->lock == b->lock && a->rise == b->rise && a->mirror == b->mirror);
    REQUIRE(strcmp(a->comment, b->comment) == 0);
}

static void check_pages(const Fumen *fumen)
{
    json_t *json = fumen_to_json(fumen);
    REQUIRE(json_array_size(json_object_get(json, "pages")) == (size_t)fumen->count);
    json_decref(json);

    Fault fault;
    char *text = fumen_encode(fumen, &fault);
    if (!text) {
        REQUIRE(strstr(fault.message, "limit"));
        return;
    }
    Fumen again;
    REQUIRE(fumen_decode(&again, text, &fault) && again.count == fumen->count);
    for (int i = 0; i < fumen->count; i++)
        check_same(&fumen->pages[i], &again.pages[i]);
    fumen_clear(&again);
    free(text);
}

static void try_position(const char *text)
{
    static Ruleset *ruleset;
    Fault fault;
    if (!ruleset)
        ruleset = fuzz_rules("default");
    char *board = NULL;
    char *queue = NULL;
    if (!fumen_position(text, ruleset_rules(ruleset), &board, &queue, &fault))
        return;
    Game *game = ruleset_start(ruleset, &(Setup){.board = board, .queue = queue}, &fault);
    REQUIRE(game);
    ruleset_end(game);
    free(board);
    free(queue);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Fault fault;
    Fumen fumen;
    char *text = fuzz_text(data, size);
    if (*text == '{' ? fumen_from_json(&fumen, "pages", text, &fault)
                     : fumen_decode(&fumen, text, &fault))
        check_pages(&fumen);
    else
        fuzz_check_fault(&fault);
    fumen_clear(&fumen);
    try_position(text);
    free(text);
    return 0;
}
