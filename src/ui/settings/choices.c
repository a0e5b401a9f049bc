#include "ui/settings/choices.h"

#include <stdlib.h>

int choice_place(const Memos *memos, const Offer *offer)
{
    json_t *chosen = offer->given ? NULL : memos_get(memos, MEMO_OPTION, offer->id);
    int place = offer_find(offer, chosen);
    json_decref(chosen);
    return place >= 0 ? place : offer->current;
}

static bool any_choice(const Memos *memos)
{
    for (int i = 0; i < memos->count; i++)
        if (memos->list[i].kind == MEMO_OPTION)
            return true;
    return false;
}

Ruleset *choices_load(const Memos *memos, Recipe recipe, Fault *fault)
{
    if (!any_choice(memos))
        return ruleset_load(&recipe, fault);
    size_t count = 0;
    while (recipe.sets && recipe.sets[count])
        count++;
    const char **sets = (const char **)calloc(count + OFFERS_MAX + 1, sizeof *sets);
    if (!sets) {
        fault_set(fault, "out of memory");
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        sets[i] = recipe.sets[i];

    Offers offers;
    offers_load(&offers, &recipe);
    for (const Offer *offer = offers.list; offer < offers.list + offers.count; offer++) {
        int place = choice_place(memos, offer);
        if (place != offer->current)
            sets[count++] = offer_value(offer, place).set;
    }
    recipe.sets = sets;
    Ruleset *ruleset = ruleset_load(&recipe, fault);
    offers_clear(&offers);
    free((void *)sets);
    return ruleset;
}
