/* The last piece's moves, as a scenario test. */
#ifndef MINO_FORMAT_PIECE_TEST_H
#define MINO_FORMAT_PIECE_TEST_H

#include "format/session.h"

/* Writes a new file that passes under `mino test`, and returns its path, which the caller frees. */
char *piece_test_save(const Session *session, Fault *fault);

#endif
