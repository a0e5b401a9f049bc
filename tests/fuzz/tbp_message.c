/* A line from an outside bot. Each move that parses is played, and must be fit to send back. */
#include "format/tbp_message.h"
#include "support/fuzz.h"

FUZZ_AS_JSON

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static TbpMessage message;
    TbpPosition position = {.queue = "TIO"};
    Fault fault;
    char *line = fuzz_text(data, size);
    bool parsed = tbp_parse(&message, line, &fault);
    if (!parsed)
        fuzz_check_fault(&fault);
    for (int i = 0; parsed && i < message.count; i++) {
        if (*position.queue)
            tbp_apply(&position, message.moves[i]);
        json_t *play = tbp_play(message.moves[i]);
        REQUIRE(play);
        json_decref(play);
    }
    free(line);
    return 0;
}
