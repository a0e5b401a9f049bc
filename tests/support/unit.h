/* cmocka, with the headers that it needs before it. */
#ifndef MINO_TESTS_UNIT_H
#define MINO_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            fail_msg("expected \"%s\" in \"%s\"", part, text);                                     \
    } while (0)

#endif
