#include "bot/ahead/slots.h"

#include <stdlib.h>
#include <string.h>

enum { FLOOR = 3, SLIDE_MAX = 1 };

/* A slot in the making. */
typedef struct {
    Spins *spins;
    Game *game;
    Twist twist;
    Piece piece;
    const Shape *shape;
    int left; /* of the piece's cut, whose bottom is at FLOOR */
    Spin spin;
    Board rock;
    Row cut[FLOOR + SLOT_REACH]; /* the piece's way in */
} Quarry;

static bool cut_out(Quarry *quarry, const Piece *piece, int dx, int dy)
{
    const Shape *shape = piece_shape(quarry->game->rules, piece);
    int x = piece->x + shape->left + dx, y = piece->y + shape->bottom + dy;
    if (x < 0 || x + shape->width > quarry->rock.width || y < 0)
        return false;
    for (int i = 0; i < shape->height && y + i < quarry->rock.top; i++)
        quarry->cut[y + i] |= (Row)shape->rows[i] << x;
    return true;
}

/* The piece falls, slides so many columns, and turns. */
static bool cut_way_in(Quarry *quarry, int slide)
{
    Board *rock = &quarry->rock;
    Piece source;
    memset(quarry->cut, 0, sizeof quarry->cut);
    rock->top = FLOOR + SLOT_REACH;
    spins_trace(quarry->game->rules, rock, quarry->twist, &quarry->piece, &source);
    bool inside = cut_out(quarry, &quarry->piece, 0, 0) && cut_out(quarry, &source, 0, 0);
    for (int dy = 0; dy < rock->top + SLOT_REACH; dy++)
        inside = inside && cut_out(quarry, &source, -slide, dy);
    for (int y = 0; y < rock->top; y++)
        rock->rows[y] = rock->full & ~quarry->cut[y];
    return inside;
}

static Spin spin_now(Quarry *quarry)
{
    const Rules *rules = quarry->game->rules;
    Piece source;
    if (piece_fits(rules, &quarry->rock, &quarry->piece, 0, -1) ||
        !spins_trace(rules, &quarry->rock, quarry->twist, &quarry->piece, &source))
        return NO_SPIN;
    return spins_name(quarry->spins, quarry->game, &quarry->rock, &quarry->piece);
}

static void chip_away(Quarry *quarry)
{
    for (Row *row = quarry->rock.rows + quarry->rock.top; row-- > quarry->rock.rows;) {
        Row whole = *row;
        *row = 0;
        if (spin_now(quarry) == quarry->spin)
            continue;
        *row = whole;
        for (Row rest = whole; rest; rest &= rest - 1) {
            *row ^= rest & -rest;
            if (spin_now(quarry) != quarry->spin)
                *row ^= rest & -rest;
        }
    }
}

/* The rows of the piece in which its way in leaves no other gap. */
static int most_lines(const Quarry *quarry)
{
    int lines = 0;
    for (int i = 0; i < quarry->shape->height; i++)
        lines += quarry->cut[FLOOR + i] == (Row)quarry->shape->rows[i] << quarry->left;
    return lines;
}

static bool add_mark(Slot *slot, Need need, int x, int y)
{
    if (slot->count == MARKS_MAX || abs(x) >= SLOT_REACH)
        return false;
    slot->marks[slot->count++] = (Landmark){need, x, y};
    return true;
}

/* Returns how many cells must overhang others, or -1 if the slot is too large to describe. */
static int describe(const Quarry *quarry, Slot *slot)
{
    int roofs = 0;
    bool fits = true;
    for (int x = 0; x < quarry->rock.width; x++) {
        int open = quarry->rock.top;
        while (open > 0 && quarry->cut[open - 1] >> x & 1)
            open--;
        if (open < quarry->rock.top)
            fits &= add_mark(slot, MARK_OPEN, x - quarry->left, open - FLOOR);
        bool hollow = false;
        for (int y = 0; y < open; y++) {
            bool cut = quarry->cut[y] >> x & 1, filled = quarry->rock.rows[y] >> x & 1;
            if (cut || filled)
                fits &= add_mark(slot, cut ? MARK_EMPTY : MARK_FILLED, x - quarry->left, y - FLOOR);
            roofs += filled && hollow;
            hollow = cut || (hollow && !filled);
        }
    }
    return fits ? roofs : -1;
}

/* Whether every board that has the one slot has the other too. */
static bool implies(const Slot *one, const Slot *other)
{
    int shared = 0;
    for (int i = 0; i < one->count; i++)
        for (int j = 0; j < other->count; j++)
            shared += memcmp(&one->marks[i], &other->marks[j], sizeof(Landmark)) == 0;
    return one->shape == other->shape && shared == other->count;
}

/* In order of merit, and none that is only a special case of another. */
static void keep_if_good(Slots *slots, const Slot *slot)
{
    int kept = 0;
    for (int i = 0; i < slots->count; i++)
        if (implies(slot, &slots->list[i]))
            return;
    for (int i = 0; i < slots->count; i++)
        if (!implies(&slots->list[i], slot))
            slots->list[kept++] = slots->list[i];
    int place = kept;
    for (; place > 0 && slots->list[place - 1].merit < slot->merit; place--)
        if (place < SLOTS_MAX)
            slots->list[place] = slots->list[place - 1];
    if (place < SLOTS_MAX)
        slots->list[place] = *slot;
    slots->count = kept + (kept < SLOTS_MAX);
}

/* False for a slot that is of no use. */
static bool carve(Quarry *quarry, Tariff *tariff, int slide, Slot *slot)
{
    if (!cut_way_in(quarry, slide) || (quarry->spin = spin_now(quarry)) == NO_SPIN)
        return false;
    Clear clear = {quarry->piece.kind, (uint8_t)most_lines(quarry), (uint8_t)quarry->spin, false};
    double pay = clear.lines ? tariff_pay(tariff, quarry->game, (Streak){clear, 0}, clear) : 0;
    if (pay <= clear.lines) /* plain clears do as well */
        return false;
    chip_away(quarry);
    *slot = (Slot){clear, .shape = quarry->shape};
    int roofs = describe(quarry, slot);
    slot->merit = pay / (1 + abs(roofs) + slot->count / 8.0);
    return roofs >= 0;
}

void slots_learn(Slots *slots, Tariff *tariff, Game *game)
{
    const Rules *rules = game->rules;
    Quarry quarry = {.spins = tariff->spins, .game = game};
    board_init(&quarry.rock, game->board.width, game->board.height, false, NULL);
    slots->count = 0;
    for (int i = 0; i < rules->kind_count * ORIENTATIONS; i++) {
        int kind = i / ORIENTATIONS, to = i % ORIENTATIONS;
        const Shape *shape = quarry.shape = &rules->kinds[kind].shapes[to];
        if (!tariff->spins->able[kind] || shape->height >= SLOT_REACH ||
            game->board.height < FLOOR + SLOT_REACH)
            continue;
        quarry.left = (rules->width - shape->width) / 2;
        quarry.piece = rules_spawn(rules, kind);
        quarry.piece.orientation = (uint8_t)to;
        quarry.piece.x = (int16_t)(quarry.left - shape->left);
        quarry.piece.y = (int16_t)(FLOOR - shape->bottom);
        Twist twists[TWISTS_MAX];
        for (int way = 0, ways = spins_twists(rules, kind, to, twists); way < ways; way++) {
            quarry.twist = twists[way];
            for (int slide = -SLIDE_MAX; slide <= SLIDE_MAX; slide++) {
                Slot slot;
                if (carve(&quarry, tariff, slide, &slot))
                    keep_if_good(slots, &slot);
            }
        }
    }
}
