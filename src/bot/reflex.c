/* Each hook and event has a tree: a fork names the next part that the hook touched, and there is a
 * branch for each value that it has found there. The trees lie in one hash table, under a digest of
 * the way from the root. */
#include "bot/reflex.h"

#include "core/edit.h"
#include "script/fingerprint.h"

#include <stdlib.h>
#include <string.h>

enum { SLOTS = 1 << 15, FORKS_MAX = SLOTS / 2, DEEDS_SHARED = 1024, NO_START = -1 };

/* A hook whose variables take more work than this to look through is quicker to ask. */
enum { PRINT_WORK = 200 };

/* All that a hook did. */
typedef struct {
    uint64_t print; /* of its variables */
    int64_t number;
    int more;
    unsigned resets, mark, lifts; /* by how much each grew */
    int start;                    /* the ticks that it last started the timer with, or NO_START */
    bool timed;                   /* it touched PART_TIMER, and left the next two so */
    uint8_t state;
    bool locks, falls;
} Deed;

/* Small, as a plan looks at hundreds. */
typedef struct {
    uint64_t check : 48; /* the bits of the key that the slot's place does not tell; 0 if free */
    uint64_t next : 16;  /* a part; PART_OTHER to ask the hook; or PART_COUNT + a deed's number */
} Slot;

struct Reflexes {
    Game *game;
    const Policy *asking;
    bool ran_script;
    uint64_t printed; /* bit n: prints[n] is up to date */
    uint64_t prints[HOOK_COUNT];
    int fork_count, deed_count;
    Slot slots[SLOTS];
    Deed deeds[FORKS_MAX]; /* untouched until used, so they take no memory */
};

Reflexes *reflexes_new(void)
{
    Reflexes *reflexes = malloc(sizeof *reflexes);
    return reflexes ? memset(reflexes, 0, offsetof(Reflexes, deeds)) : NULL;
}

void reflexes_follow(Reflexes *reflexes, Game *game, const Policy *asking)
{
    reflexes->game = game;
    reflexes->asking = asking;
    reflexes->ran_script = false;
    reflexes->printed = 0;
}

bool reflexes_ran_script(const Reflexes *reflexes)
{
    return reflexes->ran_script;
}

static uint64_t print_of(Reflexes *reflexes, Hook hook)
{
    _Static_assert(HOOK_COUNT <= 64, "a bit for each");
    if (!(reflexes->printed >> hook & 1))
        reflexes->prints[hook] = fingerprint_hook(reflexes->game, hook, PRINT_WORK);
    reflexes->printed |= UINT64_C(1) << hook;
    return reflexes->prints[hook];
}

/* ---- The trees. */

static uint64_t pair(int high, int low)
{
    return (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
}

static uint64_t branch(uint64_t key, uint64_t value)
{
    uint64_t product = (key ^ value) * 0x9E3779B97F4A7C15U;
    return product ^ product >> 32;
}

/* Only `style`, which no move calls, has more than two details. */
static inline uint64_t root_of(Hook hook, const Game *game, const Event *event)
{
    int size = game->rules->height << 8 | game->rules->width;
    uint64_t key = branch(0, pair(size, (int)(hook << 8 | game->phase)));
    return branch(branch(key, (uint64_t)event->number), pair(event->details[0], event->details[1]));
}

/* A fork can be replaced, so a value tells which part it is of. That is done here, by constants, so
 * that the processor can look for all the forks of a way at once. */
static inline uint64_t value_of(Part part, const Game *game)
{
    const Timer *timer = &game->timer;
    const Piece *piece = &game->piece;
    /* clang-format off */
    switch (part) {
    case PART_TIMER:   return pair(PART_TIMER << 8 | (int)timer->state << 1 | game->pending.lock, timer->delay);
    case PART_RESETS:  return pair(PART_RESETS << 8, timer->resets);
    case PART_MARK:    return pair(PART_MARK << 8, timer->mark);
    case PART_LIFTS:   return pair(PART_LIFTS << 8, timer->lifts);
    case PART_BOTTOM:  return pair(PART_BOTTOM << 8, piece->y + piece_shape(game->rules, piece)->bottom);
    case PART_FOOTING: return pair(PART_FOOTING << 8, shape_drop(piece_shape(game->rules, piece), &game->board, piece->x, piece->y, 2));
    case PART_KICK:    return pair(PART_KICK << 8, (int)((unsigned)piece->kick.x << 16 | (uint16_t)piece->kick.y));
    default:           return pair(PART_LEVEL << 8, game->level);
    }
    /* clang-format on */
}

static uint64_t check_of(uint64_t key)
{
    return key >> 16 | 1;
}

/* The slot that has this key, or the free one where it belongs. */
static Slot *slot_for(Reflexes *reflexes, uint64_t key)
{
    size_t place = key % SLOTS;
    while (reflexes->slots[place].check != check_of(key) && reflexes->slots[place].check)
        place = (place + 1) % SLOTS;
    return &reflexes->slots[place];
}

static void put(Reflexes *reflexes, uint64_t key, int next)
{
    Slot *slot = slot_for(reflexes, key);
    reflexes->fork_count += !slot->check;
    *slot = (Slot){check_of(key) & 0xFFFFFFFFFFFF, (uint16_t)next};
}

/* Most ways end in one of a few deeds, which are kept once and so stay in the cache. */
static int number_of(Reflexes *reflexes, const Deed *deed)
{
    for (int i = 0; i < reflexes->deed_count && i < DEEDS_SHARED; i++)
        if (memcmp(&reflexes->deeds[i], deed, offsetof(Deed, falls) + sizeof deed->falls) == 0)
            return i;
    reflexes->deeds[reflexes->deed_count] = *deed;
    return reflexes->deed_count++;
}

/* Keeps a way that ends in a deed, or with NULL in asking. When it is full, it starts over. */
static void keep(Reflexes *reflexes, uint64_t key, const Reads *reads, const uint64_t *values,
                 const Deed *deed)
{
    if (reflexes->fork_count >= FORKS_MAX || reflexes->deed_count == FORKS_MAX) {
        memset(reflexes->slots, 0, sizeof reflexes->slots);
        reflexes->fork_count = reflexes->deed_count = 0;
    }
    for (int i = 0; i < reads->part_count && reads->parts[i] != PART_OTHER; i++) {
        put(reflexes, key, reads->parts[i]);
        key = branch(key, values[reads->parts[i]]);
    }
    put(reflexes, key, deed ? PART_COUNT + number_of(reflexes, deed) : PART_OTHER);
}

/* ---- Asking, learning and doing again. */

static bool run_script(Reflexes *reflexes, Hook hook, Game *copy, Event *event)
{
    reflexes->ran_script = true;
    reflexes->printed = 0;
    return reflexes->asking->hooks[hook](reflexes->asking->context, hook, copy, event);
}

static bool learn(Reflexes *reflexes, Hook hook, Game *copy, Event *event)
{
    uint64_t root = root_of(hook, copy, event), print = print_of(reflexes, hook);
    uint64_t values[PART_COUNT];
    for (Part part = PART_OTHER + 1; part < PART_COUNT; part++)
        values[part] = value_of(part, copy);
    Timer *timer = &copy->timer, before = *timer;
    int height = copy->piece.y;

    Reads reads = {0};
    copy->reads = &reads;
    timer->length = NO_START;
    bool answered = run_script(reflexes, hook, copy, event);
    copy->reads = NULL;
    Deed deed = {print,
                 event->number,
                 event->more,
                 .resets = (unsigned)timer->resets - (unsigned)before.resets,
                 .mark = (unsigned)timer->mark - (unsigned)before.mark,
                 .lifts = (unsigned)timer->lifts - (unsigned)before.lifts,
                 .start = timer->length,
                 .timed = reads_touch(&reads, PART_TIMER),
                 .state = (uint8_t)timer->state,
                 .locks = copy->pending.lock,
                 .falls = copy->piece.y < height};
    if (timer->length == NO_START)
        timer->length = before.length;

    bool simple = answered && !reads_touch(&reads, PART_OTHER) && height - copy->piece.y < 2;
    keep(reflexes, root, &reads, values,
         simple && print && print == print_of(reflexes, hook) ? &deed : NULL);
    return answered;
}

static void do_again(const Deed *deed, Game *copy, Event *event)
{
    Timer *timer = &copy->timer;
    event->number = deed->number;
    event->more = deed->more;
    timer->resets = (int)((unsigned)timer->resets + deed->resets);
    timer->mark = (int)((unsigned)timer->mark + deed->mark);
    timer->lifts = (int)((unsigned)timer->lifts + deed->lifts);
    if (deed->start != NO_START)
        game_timer_start(copy, deed->start);
    if (deed->timed) {
        (deed->state == TIMER_RUNNING ? game_timer_resume : game_timer_pause)(copy);
        timer->state = deed->state;
        copy->pending.lock = deed->locks;
    }
    if (deed->falls) {
        Piece lower = copy->piece;
        piece_move(&lower, 0, -1);
        game_put(copy, &lower);
    }
}

bool reflexes_ask(Reflexes *reflexes, Hook hook, Game *copy, Event *event)
{
    if (event->outcome || event->text) /* these are in no root */
        return run_script(reflexes, hook, copy, event);
    uint64_t key = root_of(hook, copy, event);
    Slot *slot = slot_for(reflexes, key);
    while (slot->next != PART_OTHER && slot->next < PART_COUNT) {
        key = branch(key, value_of(slot->next, copy));
        slot = slot_for(reflexes, key);
    }
    if (!slot->check)
        return learn(reflexes, hook, copy, event);

    int deed = slot->next - PART_COUNT;
    if (deed < 0 || reflexes->deeds[deed].print != print_of(reflexes, hook)) {
        slot->next = PART_OTHER; /* variables that have changed once are likely to again */
        return run_script(reflexes, hook, copy, event);
    }
    question_skip(reflexes->game, copy);
    do_again(&reflexes->deeds[deed], copy, event);
    return true;
}
