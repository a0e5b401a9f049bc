/* What menus are made of. */
#ifndef MINO_UI_DRAW_WIDGETS_H
#define MINO_UI_DRAW_WIDGETS_H

#include "ui/app.h"
#include "ui/draw/label.h"

/* A raised panel. Returns the room inside it. */
Box draw_card(Canvas *canvas, Box box);

/* A key's cap, taken off the left or right of `row`. */
void draw_keycap(Canvas *canvas, Box *row, Align side, const char *title, Color color);
float keycap_width(Canvas *canvas, const char *title);

/* Says what a key does. A list of these ends with {0}. */
typedef struct {
    const char *key;
    const char *button; /* shown instead for a controller; NULL if it takes a real keyboard */
    const char *text;
} Hint;

void draw_hints(App *app, Box row, Align align, const Hint *hints);

/* The title of the first key of a control, on the device in use; "" if it has none. */
const char *control_key_title(const App *app, Control control, char out[NAME_SIZE]);

/* A whole-window page: a way back, a title for _(), and hints at the foot. Returns the room
 * between. */
Box draw_page(App *app, const char *title, const Hint *hints);

/* Whether the signal asks to leave the page. */
bool page_back(const App *app, const Signal *signal);

/* O, or X on a controller. */
bool signal_asks_for_options(const Signal *signal);

/* Rows of one height, which scroll. Its owner draws what is in them. */
typedef struct {
    int count, selected;
    bool (*is_heading)(const void *context, int row); /* a row that is skipped; may be NULL */
    const void *context;
    bool sticky; /* the selection does not follow the mouse */

    int top, shown;
    Box box;
    float row_height;
} List;

/* Moves the selection. Returns what is asked of the selected row: a click is NAV_CHOOSE. */
Nav list_signal(List *list, App *app, const Signal *signal);

/* Lays the list out, and draws the selection and the scroll bar. Then draw each row from `top`
 * to before list_end in its list_row. */
void list_begin(List *list, Canvas *canvas, Box box, float row_ems);
int list_end(const List *list);
Box list_row(const List *list, int row);

void draw_heading(Canvas *canvas, Box row, const char *text);

/* A row's value lies at its right: a switch, or a text between arrows that is bold if `changed`. */
Box cut_value(const Canvas *canvas, Box *row);
void draw_switch(Canvas *canvas, Box box, bool on);
void draw_stepper(Canvas *canvas, Box box, const char *text, bool changed, bool selected);

/* Whether a signal, for which list_signal gave `nav`, turns the selected row's value: up (1), down
 * (-1) or to its default (0). A click on a stepper's left half is down. */
bool value_turned(const List *list, const App *app, const Signal *signal, Nav nav, bool is_switch,
                  int *way);

#endif
