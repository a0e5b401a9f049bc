/* A .po file. The C library's own reading of formats must find that no translation takes other
 * arguments than the English does. */
#include "support/fuzz.h"
#include "ui/words/shelf.h"
#include "ui/words/words.h"

#ifdef __GLIBC__
#include <printf.h>

static void require_safe(const char *english, const char *translation)
{
    enum { MOST = 16 };
    int given[MOST] = {0}, taken[MOST] = {0};
    size_t count = parse_printf_format(translation, MOST, taken);
    REQUIRE(count <= parse_printf_format(english, MOST, given));
    REQUIRE(memcmp(given, taken, count * sizeof *taken) == 0);
}
#else
#define require_safe(english, translation) REQUIRE(*(translation))
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const formats[] = {"b", "%s has %d, %.1f", "Replay of %s", "100%%"};
    static const char *const scripted[] = {"b", "Combo 3", "x + y + Combo 1,200", "é + é2", ""};
    Fault fault;
    if (!shelf_add(fuzz_file(data, size), TIER_LANGUAGE, &fault))
        fuzz_check_fault(&fault);
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        require_safe(formats[i], words_own(NULL, formats[i]));
    for (int count = -1; count < 25; count++)
        require_safe("%d rows", P_("%d row", "%d rows", count));
    for (size_t i = 0; i < sizeof scripted / sizeof *scripted; i++)
        REQUIRE(strlen(S_(scripted[i])) < WORDS_SIZE);
    shelf_free();
    return 0;
}
