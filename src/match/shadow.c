#include "match/shadow.h"

#include "match/seat.h"
#include "platform/clock.h"
#include "platform/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Shadow {
    Ruleset *ruleset;
    Seat seat;
    Course course;
    int64_t jumps; /* the match's, when it was last followed */
    bool lost;
};

static bool start_over(Shadow *shadow, const Match *match, Fault *fault)
{
    Seat *seat = &shadow->seat;
    seat->setup.seed = match_setup(match, 0)->seed;
    course_clear(&shadow->course);
    return seat_start_over(seat, shadow->ruleset, fault) &&
           course_note(&shadow->course, seat->at.game);
}

Shadow *shadow_new(const Match *match, const char *layer, const char *measure, Fault *fault)
{
    Recipe recipe = *ruleset_recipe(match_ruleset(match, 0));
    bool stored = !recipe.sources->files[0].path; /* in a replay, which may be a stranger's */
    if (stored && recipe.stack && !stack_is_named(recipe.stack)) {
        fault_set(fault, "a replay's rules are looked for only by name");
        return NULL;
    }
    Setup setup = *match_setup(match, 0);
    char *stack = file_path("%s+%s", recipe.stack ? recipe.stack : "default", layer);
    Shadow *shadow = calloc(1, sizeof *shadow);
    recipe.stack = stack;
    recipe.sources = NULL;
    setup.watcher = (Watcher){0};
    bool fine = (stack && shadow) || out_of_memory(fault);
    if (shadow) {
        snprintf(shadow->course.measure, NAME_SIZE, "%s", measure);
        shadow->jumps = match_jumps(match);
        fine = fine && seat_init(&shadow->seat, &setup, fault) &&
               (shadow->ruleset = ruleset_load(&recipe, fault)) && start_over(shadow, match, fault);
    }
    free(stack);
    if (fine)
        return shadow;
    shadow_free(shadow);
    return NULL;
}

void shadow_free(Shadow *shadow)
{
    if (!shadow)
        return;
    seat_clear(&shadow->seat);
    ruleset_free(shadow->ruleset);
    course_clear(&shadow->course);
    free(shadow);
}

/* Anything but a key counts as different, which only costs some running again. */
static bool same_key(const Tape *one, const Tape *other, size_t i)
{
    const Input *a = &one->inputs[i], *b = &other->inputs[i];
    return one->ticks[i] == other->ticks[i] && a->type == b->type && a->type <= INPUT_RELEASE &&
           a->action == b->action && a->moment == b->moment;
}

/* The last tick up to this one through which two tapes agree. */
static int64_t last_shared(const Tape *one, const Tape *other, int64_t tick)
{
    size_t i = 0;
    while (i < one->count && i < other->count && same_key(one, other, i))
        i++;
    if (i < one->count && one->ticks[i] <= tick)
        tick = one->ticks[i] - 1;
    return i < other->count && other->ticks[i] <= tick ? other->ticks[i] - 1 : tick;
}

static bool go_back(Shadow *shadow, const Match *match, Fault *fault)
{
    Seat *seat = &shadow->seat;
    int64_t tick = seat->at.tick < match_tick(match) ? seat->at.tick : match_tick(match);
    tick = last_shared(&seat->history.tape, match_tape(match, 0), tick);
    if (tick == 0 || shadow->lost || seat->setup.seed != match_setup(match, 0)->seed)
        return start_over(shadow, match, fault);
    notes_cut(&shadow->course.steps, tick);
    return seat_approach(seat, tick, false, fault) && seat_run_until(seat, tick, fault) &&
           seat_cut(seat, fault);
}

static bool step(Shadow *shadow, const Match *match, Fault *fault)
{
    Seat *seat = &shadow->seat;
    if (!seat_step(seat, tape_at(match_tape(match, 0), seat->at.tick + 1), fault))
        return false;
    const Note *own = notes_at(&seat->history.checksums, seat->at.tick);
    const Note *real = notes_at(&match_history(match, 0)->checksums, seat->at.tick);
    return own && real && own->value == real->value && course_note(&shadow->course, seat->at.game);
}

bool shadow_follow(Shadow *shadow, const Match *match, double seconds)
{
    Fault ignored; /* the real game reports its own, and the layer's only cost some figures */
    double deadline = clock_now() + seconds;
    if (shadow->jumps != match_jumps(match))
        shadow->lost = !go_back(shadow, match, &ignored);
    shadow->jumps = match_jumps(match);
    while (!shadow->lost && shadow->seat.at.tick < match_tick(match)) {
        shadow->lost = !step(shadow, match, &ignored);
        if (clock_now() > deadline)
            break;
    }
    return shadow->lost || shadow->seat.at.tick == match_tick(match);
}

Game *shadow_game(const Shadow *shadow)
{
    return shadow && !shadow->lost ? shadow->seat.at.game : NULL;
}

const Course *shadow_course(const Shadow *shadow)
{
    return &shadow->course;
}
