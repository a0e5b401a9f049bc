/* A replay file: read, verified, and sought through as the viewer does. */
#include "format/replay.h"
#include "format/state.h"
#include "support/fuzz.h"

FUZZ_AS_JSON

enum { TICKS = 2000 }; /* a longer replay is sound, but slow */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Fault fault;
    Session *session = replay_read(fuzz_file(data, size), &fault);
    if (!session) {
        fuzz_check_fault(&fault);
        return 0;
    }
    if (session_tape(session)->length <= TICKS && !session_verify(session, &fault))
        fuzz_check_fault(&fault);
    session_seek(session, TICKS, &fault);
    json_decref(state_json(session_game(session)));
    session_seek(session, session_piece_start(session), &fault);
    session_free(session);
    return 0;
}
