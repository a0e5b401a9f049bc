/* The rule by which a language picks a plural form, as a .po file's header has it. */
#ifndef MINO_UI_WORDS_PLURAL_H
#define MINO_UI_WORDS_PLURAL_H

#include <stdbool.h>
#include <stdint.h>

/* Works out an expression of C in `n`, such as "n%10 == 1 ? 0 : 1", which ends at a semicolon or
 * with its line. Whether it is well formed does not depend on n. A division by zero gives 0. */
bool plural_form(const char *rule, uint64_t n, uint64_t *form);

#endif
