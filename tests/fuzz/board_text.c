/* The input as board text and as a queue. A board that parses must survive being written out. */
#include "core/board_text.h"
#include "support/fuzz.h"

static void write_board(const Board *board, const Rules *rules, char *text)
{
    *text = '\0';
    for (int y = board->top - 1; y >= 0; y--) {
        board_row_text(board, rules, y, text);
        text = stpcpy(text + strlen(text), "\n");
    }
}

static void try_board(const Rules *rules, const char *text)
{
    static Cell cells[BOARD_MAX_WIDTH * BOARD_MAX_HEIGHT];
    static char first[BOARD_MAX_HEIGHT * ROW_TEXT_SIZE + 1];
    static char second[sizeof first];
    Board board;
    Fault fault;
    board_init(&board, rules->width, rules->height + rules->hidden, false, cells);
    if (!board_parse(&board, rules, "board", text, &fault)) {
        fuzz_check_fault(&fault);
        return;
    }
    write_board(&board, rules, first);
    REQUIRE(board_parse(&board, rules, "written", first, &fault));
    write_board(&board, rules, second);
    REQUIRE(strcmp(first, second) == 0);
}

static void try_queue(const Rules *rules, const char *text)
{
    Fault fault;
    size_t count = 0;
    uint8_t *kinds = queue_parse(rules, text, &count, &fault);
    if (!kinds)
        fuzz_check_fault(&fault);
    for (size_t i = 0; kinds && i < count; i++)
        REQUIRE(kinds[i] < rules->kind_count);
    free(kinds);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Ruleset *rulesets[2];
    if (!rulesets[0]) {
        rulesets[0] = fuzz_rules("guideline+add-pentominoes");
        rulesets[1] = fuzz_rules("tests/fuzz/tiny.lua");
    }
    char *text = fuzz_text(data, size);
    for (int i = 0; i < 2; i++) {
        try_board(ruleset_rules(rulesets[i]), text);
        try_queue(ruleset_rules(rulesets[i]), text);
    }
    free(text);
    return 0;
}
