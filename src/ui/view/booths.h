/* Where the seats of a match go in the window. Each gets a booth: its name, its well, and as much
 * beside that as there is room for. */
#ifndef MINO_UI_VIEW_BOOTHS_H
#define MINO_UI_VIEW_BOOTHS_H

#include "ui/draw/canvas.h"

typedef struct {
    int width, rows; /* of its board, with the rows in sight above the well */
    bool large;      /* a person plays there */
} Tenant;

typedef enum {
    FORM_BARE, /* the well alone */
    FORM_SLIM, /* and a strip for the hold and the preview */
    FORM_FULL, /* and a column on each side, as when playing alone */
} Form;

typedef struct {
    Form form;
    Box box;         /* all of it */
    Box head, foot;  /* a line of text each; the foot may be too low for one */
    Box board;       /* all the tenant's rows, with a free column to their left for a meter */
    Box left, right; /* as far as the form has them */
    float cell;
    float em, text; /* the size of what is in the columns, and in the head and foot */
} Booth;

/* The large booths stand in a row, and the others in a grid beside or below them. `em` is the
 * canvas's. */
void booths_arrange(const Tenant *tenants, int count, Box area, float em, Booth *booths);

#endif
