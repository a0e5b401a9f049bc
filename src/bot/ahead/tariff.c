#include "bot/ahead/tariff.h"

#include "core/digest.h"

#include <math.h>
#include <string.h>

/* However much a spin pays, it counts as no more than so many of the best plain clear, line for
 * line. A bot would otherwise throw its game away for one. */
#define SPIN_WORTH_MAX 4.0

/* How far a price may drift, as it does under margin time, before all are learnt again. */
#define DRIFT_MAX 0.05

static Mockup mockup_of(const Tariff *tariff, Clear clear)
{
    return (Mockup){clear.kind, clear.lines * tariff->scale, tariff->spins->names[clear.spin],
                    clear.empties};
}

/* Breaks the game's own run, makes this one with single lines, and ends it if it has ended. */
static double ask(Tariff *tariff, Game *game, Streak streak, Clear clear)
{
    Mockup list[RUN_MAX + 3];
    Mockup nothing = mockup_of(tariff, (Clear){.kind = clear.kind});
    int count = 0;
    list[count++] = nothing;
    for (int i = 1; i < streak.run; i++)
        list[count++] = mockup_of(tariff, (Clear){streak.last.kind, .lines = 1});
    streak.last.empties = false;
    if (streak.last.lines > 0)
        list[count++] = mockup_of(tariff, streak.last);
    if (streak.last.lines > 0 && streak.run == 0)
        list[count++] = nothing;
    list[count++] = mockup_of(tariff, clear);
    return trial_mockups(tariff->spins->trial, game, list, count);
}

static double price(Tariff *tariff, Game *game, Streak streak, Clear clear)
{
    uint64_t key = 1;
    const uint8_t parts[] = {streak.run,  streak.last.lines, streak.last.spin, clear.kind,
                             clear.lines, clear.spin,        clear.empties};
    for (size_t i = 0; i < sizeof parts; i++)
        key = key << 8 | parts[i];
    size_t place = digest_number(0, key) % PRICES_KEPT;
    while (tariff->prices[place].key && tariff->prices[place].key != key)
        place = (place + 1) % PRICES_KEPT;
    if (tariff->prices[place].key)
        return tariff->prices[place].pay;
    double pay = ask(tariff, game, streak, clear);
    if (tariff->count < PRICES_KEPT / 2) {
        tariff->count++;
        tariff->prices[place].key = key;
        tariff->prices[place].pay = pay;
    }
    return pay;
}

double tariff_pay(Tariff *tariff, Game *game, Streak streak, Clear clear)
{
    return tariff->unit > 0 ? price(tariff, game, streak, clear) / tariff->unit : clear.lines;
}

bool tariff_holds(Tariff *tariff, Game *game, Streak streak, Clear clear)
{
    double kept = price(tariff, game, streak, clear);
    return tariff->count < PRICES_KEPT / 2 &&
           fabs(ask(tariff, game, streak, clear) - kept) <= DRIFT_MAX * fabs(kept);
}

/* What a line earns when one such clear follows another. */
static double rate(Tariff *tariff, Game *game, Clear clear)
{
    return price(tariff, game, (Streak){clear, 0}, clear) / clear.lines;
}

/* Of equal rates the smaller clear is the better, and of equal clears the first kind. */
void tariff_learn(Tariff *tariff, Spins *spins, Game *game, const Rules *blocks, int scale)
{
    memset(tariff, 0, sizeof *tariff);
    tariff->spins = spins;
    tariff->scale = scale;
    tariff->best.lines = 1;
    trial_mockups(spins->trial, game, &(Mockup){.rows = scale, .spin = ""}, 1);
    const Game *after = spins->trial->forecast.copy;
    tariff->clears = game->rules->clears || after->lines != game->lines;

    double spun = 0;
    for (int kind = 0; kind < blocks->kind_count; kind++) {
        int tallest = blocks->kinds[kind].spare ? 0 : kind_tallest(&blocks->kinds[kind]);
        for (int lines = 1; lines <= tallest; lines++) {
            Clear clear = {(uint8_t)kind, (uint8_t)lines, NO_SPIN, false};
            double plain = rate(tariff, game, clear);
            if (plain > tariff->unit || (plain == tariff->unit && lines < tariff->best.lines)) {
                tariff->unit = plain;
                tariff->best = clear;
            }
            for (clear.spin = 1; spins->able[kind] && clear.spin < spins->count; clear.spin++)
                spun = fmax(spun, rate(tariff, game, clear));
        }
    }
    tariff->unit = fmax(tariff->unit, spun / SPIN_WORTH_MAX);
}
