/* What the targets in tests/fuzz/ share. */
#ifndef MINO_TESTS_FUZZ_H
#define MINO_TESTS_FUZZ_H

#include "script/script.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t limit, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t limit);

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

/* The input as a string, which the caller frees. */
char *fuzz_text(const uint8_t *data, size_t size);

/* The path of a file that holds the input until the next call, and goes when the process ends. */
const char *fuzz_file(const void *data, size_t size);

/* Makes the input a file that Mino keeps, such as "settings.json", in XDG folders that go when the
 * process ends. Returns its path. A process has one such file. */
const char *fuzz_store(const char *name, const void *data, size_t size);

/* Whether a file holds just these bytes. */
bool fuzz_holds(const char *name, const void *data, size_t size);

/* These rules, which must load. */
Ruleset *fuzz_rules(const char *stack);

/* Requires a message, and that it is safe to show. */
void fuzz_check_fault(const Fault *fault);

/* Changes one value within a JSON document, which changing bytes seldom does without breaking it.
 * Returns the new size, or 0 to leave this turn to LLVMFuzzerMutate. */
size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t limit, unsigned seed);

#define FUZZ_AS_JSON                                                                               \
    size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t limit, unsigned seed)        \
    {                                                                                              \
        size_t changed = fuzz_mutate_json(data, size, limit, seed);                                \
        return changed ? changed : LLVMFuzzerMutate(data, size, limit);                            \
    }

#endif
