/* A file of input text, in any encoding. What parses is written out, and must parse to the same
 * inputs again. */
#include "format/input_text.h"
#include "core/text.h"
#include "support/fuzz.h"

static void check_written(const Tape *tape)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    tape_write(tape, NULL, 1, tape->length, out);
    fclose(out);

    size_t played = 0;
    while (played < tape->count && tape->ticks[played] <= tape->length)
        played++;
    Fault fault;
    Tape again = {0};
    REQUIRE(tape_parse(&again, NULL, "written", text, &fault));
    REQUIRE(again.length == tape->length && again.count == played);
    for (size_t i = 0; i < played; i++)
        REQUIRE(again.ticks[i] == tape->ticks[i] && again.inputs[i].type == tape->inputs[i].type &&
                again.inputs[i].action == tape->inputs[i].action);
    tape_clear(&again);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Fault fault;
    Tape tape = {0};
    char *text = size % 2 ? fuzz_text(data, size) : text_decode("inputs", data, size, &fault);
    if (text && tape_parse(&tape, NULL, "inputs", text, &fault))
        check_written(&tape);
    else
        fuzz_check_fault(&fault);
    tape_clear(&tape);
    free(text);
    return 0;
}
