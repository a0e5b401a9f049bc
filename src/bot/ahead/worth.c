#include "bot/ahead/worth.h"

#include <math.h>
#include <string.h>

enum { HIGH_ROOM = 12, PERIL_ROOM = 8 }; /* free rows, under which `high` and `peril` begin */

static double squared_excess(int amount)
{
    return amount > 0 ? (double)amount * amount : 0;
}

static void weigh_heights(Worth *worth, int visible)
{
    const double *weights = worth->weights;
    for (int height = 0; height < HEIGHTS; height++) {
        double high = weights[TRAIT_HIGH] * squared_excess(height - visible + HIGH_ROOM);
        worth->heights[height] = (float)(weights[TRAIT_HEIGHT] * height + high);
        worth->peaks[height] =
            (float)(weights[TRAIT_PERIL] * squared_excess(height - visible + PERIL_ROOM));
    }
}

/* All slots are taken to pay as the best does, for the lines that they would clear. */
static void weigh_slots(Worth *worth, Game *game)
{
    const double *weights = worth->weights;
    const Slots *slots = &worth->judge.slots;
    memset(worth->slots, 0, sizeof worth->slots);
    for (int lines = 0; slots->count > 0 && lines < SLOT_REACH; lines++) {
        Clear best = slots->list->clear, clear = {best.kind, (uint8_t)lines, best.spin, false};
        bool can = lines > 0 && lines <= kind_tallest(&worth->judge.rules->kinds[best.kind]);
        double pay = can ? tariff_pay(&worth->tariff, game, (Streak){best, 0}, clear) : 0;
        double value =
            weights[TRAIT_SLOT] + weights[TRAIT_SLOT_LINES] * lines + weights[TRAIT_SLOT_PAY] * pay;
        worth->slots[false][1 + lines] = (float)value;
        worth->slots[true][1 + lines] = (float)(value + weights[TRAIT_SLOT_SOON] * pay);
    }
}

static void weigh_kinds(Worth *worth)
{
    const Judge *judge = &worth->judge;
    int finishers = 0;
    memset(worth->spinner, 0, sizeof worth->spinner);
    for (int i = 0; i < judge->slots.count; i++)
        worth->spinner[judge->slots.list[i].clear.kind] = true;
    for (int kind = 0; kind < judge->rules->kind_count; kind++)
        finishers += kind_tallest(&judge->rules->kinds[kind]) >= judge->best_lines;
    for (int kind = 0; kind < judge->rules->kind_count; kind++) {
        bool finisher = kind_tallest(&judge->rules->kinds[kind]) >= judge->best_lines &&
                        2 * finishers <= judge->rules->kind_count;
        worth->held[1 + kind] = (float)(worth->weights[TRAIT_SPINNER_HELD] * worth->spinner[kind] +
                                        worth->weights[TRAIT_FINISHER_HELD] * finisher);
    }
}

static void weigh(Worth *worth, Game *game)
{
    worth->judge.clears = worth->tariff.clears;
    if (!worth->tariff.clears)
        worth->judge.slots.count = 0;
    worth->judge.best_lines = worth->tariff.best.lines;
    weigh_slots(worth, game);
    weigh_kinds(worth);
}

void worth_learn(Worth *worth, Trial *trial, Game *game, const Rules *blocks, int scale)
{
    judge_init(&worth->judge, blocks, worth->weights);
    spins_learn(&worth->spins, trial, game);
    if (scale > 1) /* the hook would have to be shown cells */
        memset(worth->spins.able, 0, sizeof worth->spins.able);
    tariff_learn(&worth->tariff, &worth->spins, game, blocks, scale);
    slots_learn(&worth->judge.slots, &worth->tariff, game);
    weigh_heights(worth, blocks->height);
    weigh(worth, game);
}

/* A clear that the bot has stopped making would never be looked at again, so the smallest is too.
 */
void worth_check(Worth *worth, Game *game, Streak streak, Clear clear)
{
    Tariff *tariff = &worth->tariff;
    if (tariff_holds(tariff, game, streak, clear) &&
        tariff_holds(tariff, game, streak, (Clear){clear.kind, .lines = 1}))
        return;
    tariff_learn(tariff, &worth->spins, game, worth->judge.rules, tariff->scale);
    weigh(worth, game);
}

float worth_of_lock(const Worth *worth, int kind)
{
    return worth->spinner[kind] ? (float)worth->weights[TRAIT_SPINNER_WASTED] : 0;
}

float worth_of_clear(const Worth *worth, Clear clear, double pay, int ply)
{
    const double *weights = worth->weights;
    double value = pay * (weights[TRAIT_PAY] + weights[TRAIT_WAIT] * ply) +
                   weights[TRAIT_LINES] * clear.lines +
                   weights[TRAIT_WASTE] * fmax(clear.lines - pay, 0);
    return (float)value + (clear.spin && pay > clear.lines ? 0 : worth_of_lock(worth, clear.kind));
}

float worth_of_streak(Worth *worth, Game *game, Streak streak)
{
    Tariff *tariff = &worth->tariff;
    Streak warm = {streak.last, 0}, cold = {{tariff->best.kind, .lines = 1}, 0};
    return (float)(worth->weights[TRAIT_STREAK] * (tariff_pay(tariff, game, warm, tariff->best) -
                                                   tariff_pay(tariff, game, cold, tariff->best)));
}
