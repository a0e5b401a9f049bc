#include "core/rules.h"

#include <string.h>
#include <strings.h>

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

const char *rules_action_name(const Rules *rules, Action action)
{
    return action < ACTION_COUNT ? action_names[action]
                                 : rules->buttons[action - ACTION_COUNT].name;
}

int rules_find_action(const Rules *rules, const char *word, size_t length)
{
    for (Action action = 0; action < rules_action_count(rules); action++) {
        const char *name = rules_action_name(rules, action);
        if (strlen(name) == length && strncasecmp(name, word, length) == 0)
            return (int)action;
    }
    return -1;
}

Point rules_resized_spawn(const Rules *rules, int kind)
{
    Point at = rules->kinds[kind].spawn;
    Piece *piece = &(Piece){.kind = (uint8_t)kind, .x = at.x, .y = at.y};
    const Shape *shape = piece_shape(rules, piece);
    int scale = rules->kinds[piece->kind].scale;
    int lean = rules->spawn.leans_right + 2 * BOARD_MAX_WIDTH - shape->width / scale;
    int across = (rules->width / scale + lean) / 2 - (rules->first_width / scale + lean) / 2;
    piece_move(piece, across * scale, rules->height - rules->first_height);
    piece_confine(rules, piece);
    return (Point){piece->x, piece->y};
}

void piece_confine(const Rules *rules, Piece *piece)
{
    const Shape *shape = piece_shape(rules, piece);
    int right = rules->width - shape->width - shape->left;
    int top = rules->height + rules->hidden + (rules->solid_top ? 0 : BOARD_SKY) - shape->height -
              shape->bottom;
    int x = piece->x < right ? piece->x : right, y = piece->y < top ? piece->y : top;
    piece->x = (int16_t)(x > -shape->left ? x : -shape->left);
    piece->y = (int16_t)(y > -shape->bottom ? y : -shape->bottom);
}

Color piece_color(const Rules *rules, const Piece *piece, const Coat *coat, Point cell)
{
    const Kind *kind = &rules->kinds[piece->kind];
    int row = piece->orientation * PICTURE_SIZE + (cell.y - piece->y) / kind->scale;
    int tint =
        *kind->tints
            ? (kind->tints[row * PICTURE_SIZE + (cell.x - piece->x) / kind->scale] - '0') % TINTS
            : 0;
    return coat && coat->tints[tint] != NO_COLOR ? coat->tints[tint] : kind->coat.tints[tint];
}

Cell rules_cell(const Rules *rules, int kind)
{
    Color color = kind == GARBAGE ? rules->theme.garbage : rules->kinds[kind].color;
    return (Cell){.kind = (uint8_t)kind, .color = color & 0xFFFFFF};
}
