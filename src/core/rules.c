#include "core/rules.h"

#include <string.h>

const char *const action_names[ACTION_COUNT + 1] = {"left", "right", "down", "drop", "sonic",
                                                    "cw",   "ccw",   "flip", "hold", NULL};
const char *const orientation_names[ORIENTATIONS + 1] = {"0", "R", "2", "L", NULL};

static bool spells(const char *name, const char *word, size_t length)
{
    return strlen(name) == length && memcmp(name, word, length) == 0;
}

int rules_find(const Rules *rules, const char *word, size_t length)
{
    int lettered = -1;
    for (int kind = 0; kind < rules->kind_count; kind++) {
        if (spells(rules->kinds[kind].name, word, length))
            return kind;
        if (spells(rules->kinds[kind].letter, word, length))
            lettered = kind;
    }
    return lettered;
}

Piece rules_spawn(const Rules *rules, int kind)
{
    Point at = rules->kinds[kind].spawn;
    Piece piece = {.kind = (uint8_t)kind, .x = at.x, .y = at.y};
    memcpy(piece.vars, rules->vars, sizeof piece.vars);
    return piece;
}

Cell rules_cell(const Rules *rules, int kind)
{
    Color color = kind == GARBAGE ? rules->theme.garbage : rules->kinds[kind].color;
    return (Cell){.kind = (uint8_t)kind, .color = color & 0xFFFFFF};
}
