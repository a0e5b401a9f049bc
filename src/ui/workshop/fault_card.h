/* A script's error, shown over the game with the lines of source around it. */
#ifndef MINO_UI_WORKSHOP_FAULT_CARD_H
#define MINO_UI_WORKSHOP_FAULT_CARD_H

#include "match/match.h"
#include "ui/draw/widgets.h"

enum { EXCERPT_LINES = 5, EXCERPT_WIDTH = 256 };

/* All zero shows nothing. */
typedef struct {
    const char *title; /* NULL while there is no error */
    Fault fault;
    int first, count; /* of the lines, from 1 */
    char lines[EXCERPT_LINES][EXCERPT_WIDTH];
} FaultCard;

/* `source` is the text of the file that the fault names, or NULL. The title is not copied. */
void fault_card_set(FaultCard *card, const char *title, const Fault *fault, const char *source);

/* The source that the fault names, in any seat's rules, or NULL. */
const Source *fault_source(const Fault *fault, const Match *match);

/* Dims the area, and says under the error what can be done about it. */
void fault_card_draw(const FaultCard *card, App *app, Box area, const char *advice,
                     const Hint *hints);

#endif
