/* The options that rules offer in their `menu`, each with the values that it can take. */
#ifndef MINO_FORMAT_OFFERS_H
#define MINO_FORMAT_OFFERS_H

#include "format/summary.h"

enum { OFFERS_MAX = 16 };

typedef struct {
    const char *id;     /* the file that offers it, and its name there: "nes.level" */
    const char *label;  /* "Start level" */
    const char *source; /* what menus call that file */
    bool is_switch;     /* its values are then false and true */
    bool given;         /* by one of the recipe's sets */
    int count;
    int current; /* the place of the value that the recipe leads to */
    const json_t *values;
} Offer;

typedef struct {
    json_t *value;
    const char *text; /* to show */
    const char *set;  /* the --set that chooses it */
} OfferValue;

/* All zero is none. Everything in it lasts until it is cleared. */
typedef struct {
    int count;
    Offer list[OFFERS_MAX]; /* in the order of the files */
    json_t *json;
} Offers;

/* Rules that will not load offer nothing; ruleset_load tells why. */
void offers_load(Offers *offers, const Recipe *recipe);
void offers_clear(Offers *offers);

OfferValue offer_value(const Offer *offer, int place);

/* The place of a value, or -1 if it is NULL or not on offer. */
int offer_find(const Offer *offer, const json_t *value);

/* What a --set of the recipe's own chooses, for people: "Start level: 5". False, with nothing
 * written, if it chooses none of the offers. */
bool offers_describe(const Offers *offers, const char *set, char out[LABEL_SIZE]);

#endif
