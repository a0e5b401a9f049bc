#include "format/piece_test.h"

char *piece_test_save(const Session *session, Fault *fault)
{
    (void)session;
    fault_set(fault, "this build cannot write scenarios yet");
    return NULL;
}
