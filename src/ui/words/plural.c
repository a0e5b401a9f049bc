#include "ui/words/plural.h"

#include <stdlib.h>
#include <string.h>

enum { LENGTH_MAX = 500 }; /* which also bounds the recursion */

typedef struct {
    const char *at;
    uint64_t n;
    bool broken;
} Reader;

/* Each sign comes before those that begin it. A higher power binds more tightly. */
static const struct {
    const char *sign;
    int power;
} operators[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4}, {"<", 4},
                 {">", 4},  {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6},  {"%", 6},  {0}};

static uint64_t apply(const char *sign, uint64_t a, uint64_t b)
{
    bool or_equal = sign[1] == '=' && a == b;
    switch (sign[0]) {
    case '|':
        return a || b;
    case '&':
        return a && b;
    case '=':
        return a == b;
    case '!':
        return a != b;
    case '<':
        return a < b || or_equal;
    case '>':
        return a > b || or_equal;
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return b ? a / b : 0;
    default:
        return b ? a % b : 0;
    }
}

static bool sees(Reader *reader, const char *sign)
{
    reader->at += strspn(reader->at, " \t");
    return strncmp(reader->at, sign, strlen(sign)) == 0;
}

static bool takes(Reader *reader, const char *sign)
{
    bool seen = sees(reader, sign);
    reader->at += seen ? strlen(sign) : 0;
    return seen;
}

static uint64_t read_choice(Reader *reader);

static uint64_t read_operand(Reader *reader)
{
    if (takes(reader, "n"))
        return reader->n;
    if (takes(reader, "!"))
        return !read_operand(reader);
    if (takes(reader, "(")) {
        uint64_t value = read_choice(reader);
        reader->broken |= !takes(reader, ")");
        return value;
    }
    size_t digits = strspn(reader->at, "0123456789");
    reader->broken |= digits == 0;
    reader->at += digits;
    return digits ? strtoull(reader->at - digits, NULL, 10) : 0;
}

static uint64_t read_operation(Reader *reader, int least_power)
{
    for (uint64_t value = read_operand(reader);;) {
        int i = 0;
        while (operators[i].sign && !sees(reader, operators[i].sign))
            i++;
        if (!operators[i].sign || operators[i].power < least_power)
            return value;
        takes(reader, operators[i].sign);
        value = apply(operators[i].sign, value, read_operation(reader, operators[i].power + 1));
    }
}

static uint64_t read_choice(Reader *reader)
{
    uint64_t condition = read_operation(reader, 1);
    if (!takes(reader, "?"))
        return condition;
    uint64_t yes = read_choice(reader);
    reader->broken |= !takes(reader, ":");
    uint64_t no = read_choice(reader);
    return condition ? yes : no;
}

bool plural_form(const char *rule, uint64_t n, uint64_t *form)
{
    size_t length = strcspn(rule, ";\n");
    if (length > LENGTH_MAX)
        return false;
    Reader reader = {rule, n, false};
    *form = read_choice(&reader);
    return !reader.broken && reader.at == rule + length;
}
