/* A replay file: read, verified, and sought through as the viewer does. */
#include "match/replay.h"
#include "support/fuzz.h"

FUZZ_AS_JSON

enum { TICKS = 2000 }; /* a longer replay is sound, but slow */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Fault fault;
    Match *match = replay_read(fuzz_file(data, size), &fault);
    if (!match) {
        fuzz_check_fault(&fault);
        return 0;
    }
    if (match_tape(match, 0)->length <= TICKS && !match_verify(match, &fault))
        fuzz_check_fault(&fault);
    match_seek(match, TICKS, &fault);
    json_decref(match_json(match));
    match_seek(match, match_piece_start(match), &fault);
    match_free(match);
    return 0;
}
