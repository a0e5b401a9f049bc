#include "ui/draw/widgets.h"

#include "ui/draw/stamp.h"
#include "ui/words/words.h"

#include <math.h>

static const Pen cap_pen = {.size = 0.72F, .face = FACE_BOLD, .align = ALIGN_CENTER};
static const Pen hint_pen = {.size = 0.85F, .color = COLOR_DIM, .shrink = true};

Box draw_card(Canvas *canvas, Box box)
{
    float em = canvas->em;
    draw_round(canvas, box_inset(box, -1, -1), 0.7F * em + 1, COLOR_RAISED);
    draw_round(canvas, box, 0.7F * em, COLOR_PANEL);
    return box_inset(box, 1.2F * em, 1.1F * em);
}

float keycap_width(Canvas *canvas, const char *title)
{
    return ceilf(fmaxf(1.3F * canvas->em, label_width(canvas, cap_pen, title) + 0.7F * canvas->em));
}

void draw_keycap(Canvas *canvas, Box *row, Align side, const char *title, Color color)
{
    float em = canvas->em;
    float width = keycap_width(canvas, title);
    if (width > row->w)
        return;
    Box (*cut)(Box *, float) = side == ALIGN_RIGHT ? box_cut_right : box_cut_left;
    Box cap = box_center(cut(row, width), width, roundf(1.3F * em));
    cut(row, roundf(0.25F * em));
    Pen pen = cap_pen;
    pen.color = color;
    draw_round(canvas, cap, 0.28F * em, color_fade(COLOR_DIM, 0.2F));
    draw_label(canvas, cap, pen, title);
}

static const char *hint_key(const App *app, const Hint *hint)
{
    const char *key = app->devices.latest == DEVICE_PAD ? hint->button : hint->key;
    return key && (hint->button || !devices_touched(&app->devices)) ? key : "";
}

/* Where room is short the gaps close up, and then the texts shrink. */
void draw_hints(App *app, Box row, Align align, const Hint *hints)
{
    Canvas *canvas = &app->canvas;
    float em = canvas->em, spacing = roundf(0.25F * em);
    float keys = 0, texts = 0, gaps = -1;
    for (const Hint *hint = hints; hint->text; hint++) {
        if (!*hint_key(app, hint))
            continue;
        keys += keycap_width(canvas, hint_key(app, hint)) + 2 * spacing;
        texts += label_width(canvas, hint_pen, hint->text);
        gaps++;
    }
    float gap = SDL_clamp((row.w - 1 - keys - texts) / fmaxf(gaps, 1), 0.6F * em, 1.3F * em);
    float room = row.w - 1 - keys - gaps * gap;
    box_cut_left(&row, fmaxf(0, room - texts) * (float)align / 2);
    for (const Hint *hint = hints; hint->text && row.w > 0; hint++) {
        if (!*hint_key(app, hint))
            continue;
        draw_keycap(canvas, &row, ALIGN_LEFT, hint_key(app, hint), COLOR_TEXT);
        box_cut_left(&row, spacing);
        float width = label_width(canvas, hint_pen, hint->text) * fminf(1, room / fmaxf(texts, 1));
        draw_label(canvas, box_cut_left(&row, width), hint_pen, hint->text);
        box_cut_left(&row, gap);
    }
}

const char *control_key_title(const App *app, Control control, char out[NAME_SIZE])
{
    Key key = keymap_keys(&app->keymap, app->devices.latest, control)[0];
    out[0] = '\0';
    return key.type == KEY_NONE ? out : key_title(out, key);
}

static Box page_box(const Canvas *canvas)
{
    float em = canvas->em;
    Box all = box_inset(canvas->bounds, 1.6F * em, em);
    return box_center(all, fminf(all.w, 52 * em),
                      fminf(all.h, (all.h > all.w ? 84.0F : 44.0F) * em));
}

Box draw_page(App *app, const char *title, const Hint *hints)
{
    Canvas *canvas = &app->canvas;
    float em = canvas->em;
    Box page = page_box(canvas);
    Box head = box_cut_top(&page, 3 * em);
    Box back = box_center(box_cut_left(&head, 2 * em), 2 * em, 2 * em);
    draw_round(canvas, back, em / 2, COLOR_PANEL);
    draw_stamp(canvas, STAMP_LEFT, box_inset(back, em / 2, em / 2), COLOR_DIM);
    box_cut_left(&head, 0.8F * em);
    draw_label(canvas, head, (Pen){.size = 1.5F, .color = COLOR_TEXT, .face = FACE_BOLD}, _(title));
    draw_hints(app, box_cut_bottom(&page, 2 * em), ALIGN_LEFT, hints);
    return box_inset(page, 0, 0.7F * em);
}

bool page_back(const App *app, const Signal *signal)
{
    Box page = page_box(&app->canvas);
    Box arrow = {page.x, page.y, 2.5F * app->canvas.em, 3 * app->canvas.em};
    if (signal->type == SIGNAL_CLICK && box_has(arrow, signal->x, signal->y))
        return true;
    return signal->nav == NAV_BACK && signal->type != SIGNAL_REPEAT;
}

bool signal_asks_for_options(const Signal *signal)
{
    return signal->type == SIGNAL_PRESS &&
           (signal->symbol == SDLK_o ||
            key_same(signal->key, (Key){KEY_BUTTON, SDL_CONTROLLER_BUTTON_X}));
}

static bool is_heading(const List *list, int row)
{
    return list->is_heading && list->is_heading(list->context, row);
}

static int clamp(int value, int low, int high)
{
    return value > high ? (high > low ? high : low) : value < low ? low : value;
}

/* Selects the nearest row that is no heading, looking first in the direction of travel. */
static void move(List *list, int by, bool wrap)
{
    int way = by < 0 ? -1 : 1;
    int row = wrap ? list->selected + by : clamp(list->selected + by, 0, list->count - 1);
    for (int tries = 0; tries < 2 * list->count; tries++, row += way) {
        if (row < 0 || row >= list->count) {
            way = wrap ? way : -way;
            row = way > 0 ? 0 : list->count - 1;
        }
        if (!is_heading(list, row)) {
            list->selected = row;
            return;
        }
    }
}

static Nav list_point(List *list, const Signal *signal)
{
    if (!box_has(list->box, signal->x, signal->y))
        return NAV_NONE;
    int row = list->top + (int)((signal->y - list->box.y) / list->row_height);
    bool click = signal->type == SIGNAL_CLICK && signal->buttons == SDL_BUTTON_LMASK;
    if (row >= list_end(list) || is_heading(list, row) || (list->sticky && !click))
        return NAV_NONE;
    list->selected = row;
    return click ? NAV_CHOOSE : NAV_NONE;
}

Nav list_signal(List *list, App *app, const Signal *signal)
{
    if (list->count == 0)
        return NAV_NONE;
    if (signal->type == SIGNAL_POINT || signal->type == SIGNAL_CLICK)
        return list_point(list, signal);
    const int moves[NAV_BACK + 1] = {
        [NAV_UP] = -1,
        [NAV_DOWN] = 1,
        [NAV_PAGE_UP] = -list->shown,
        [NAV_PAGE_DOWN] = list->shown,
        [NAV_FIRST] = -list->count,
        [NAV_LAST] = list->count,
    };
    int by = moves[signal->nav] - signal->wheel;
    bool pressed = signal->type == SIGNAL_PRESS;
    if (by == 0)
        return pressed || signal->nav == NAV_LEFT || signal->nav == NAV_RIGHT ? signal->nav
                                                                              : NAV_NONE;
    int before = list->selected;
    list->top -= signal->wheel;
    move(list, by, pressed && (signal->nav == NAV_UP || signal->nav == NAV_DOWN));
    if (list->selected != before)
        app_sound(app, SOUND_MENU, 0);
    return NAV_NONE;
}

void list_begin(List *list, Canvas *canvas, Box box, float row_ems)
{
    float em = canvas->em;
    list->row_height = roundf(row_ems * em);
    list->shown = (int)fmaxf(1, (box.h + 1) / list->row_height);
    move(list, 0, false);
    bool headed = list->selected > 0 && is_heading(list, list->selected - 1);
    list->top = clamp(list->top, list->selected - list->shown + 1, list->selected - headed);
    list->top = clamp(list->top, 0, list->count - list->shown);
    if (list->count > list->shown) {
        Box track = box_cut_right(&box, fmaxf(2, roundf(0.2F * em)));
        float share = track.h / (float)list->count;
        draw_round(canvas, track, track.w, COLOR_PANEL);
        track.y += share * (float)list->top;
        track.h = fmaxf(share * (float)list->shown, 2 * track.w);
        draw_round(canvas, track, track.w, COLOR_FAINT);
        box_cut_right(&box, em / 2);
    }
    list->box = box;
    if (list->count == 0)
        return;
    Box row = box_inset(list_row(list, list->selected), -0.4F * list->row_height, 1);
    draw_round(canvas, row, 0.45F * em, color_mix(COLOR_RAISED, COLOR_ACCENT, 0.12F));
    draw_round(canvas, box_inset(box_cut_left(&row, fmaxf(2, 0.2F * em)), 0, 0.45F * em), em,
               COLOR_ACCENT);
}

int list_end(const List *list)
{
    return clamp(list->top + list->shown, 0, list->count);
}

Box list_row(const List *list, int row)
{
    Box box = {list->box.x, list->box.y + (float)(row - list->top) * list->row_height, list->box.w,
               list->row_height};
    return box_inset(box, 0.4F * list->row_height, 0);
}

void draw_heading(Canvas *canvas, Box row, const char *text)
{
    Pen pen = {.size = 0.7F, .color = COLOR_ACCENT, .face = FACE_BOLD, .caps = true};
    draw_label(canvas, box_cut_bottom(&row, 1.5F * canvas->em), pen, text);
}

Box cut_value(const Canvas *canvas, Box *row)
{
    return box_cut_right(row, 9 * canvas->em);
}

void draw_switch(Canvas *canvas, Box box, bool on)
{
    float em = canvas->em;
    Box track = box_center(box, 2.2F * em, 2 * roundf(0.6F * em));
    draw_round(canvas, track, em, on ? COLOR_ACCENT : color_fade(COLOR_FAINT, 0.5F));
    Box knob = on ? box_cut_right(&track, track.h) : box_cut_left(&track, track.h);
    float rim = roundf(0.16F * em);
    draw_stamp(canvas, STAMP_DISC, box_inset(knob, rim, rim), on ? COLOR_BACK : COLOR_DIM);
}

void draw_stepper(Canvas *canvas, Box box, const char *text, bool changed, bool selected)
{
    Color arrows = selected ? COLOR_ACCENT : COLOR_FAINT;
    Pen pen = {.size = 0.95F, .align = ALIGN_CENTER, .shrink = true};
    pen.color = changed ? COLOR_TEXT : COLOR_DIM;
    pen.face = changed ? FACE_BOLD : FACE_PLAIN;
    draw_stamp(canvas, STAMP_LEFT, box_cut_left(&box, 0.8F * canvas->em), arrows);
    draw_stamp(canvas, STAMP_RIGHT, box_cut_right(&box, 0.8F * canvas->em), arrows);
    draw_label(canvas, box, pen, text);
}

bool value_turned(const List *list, const App *app, const Signal *signal, Nav nav, bool is_switch,
                  int *way)
{
    if (nav == NAV_NONE || nav == NAV_BACK)
        return false;
    if (signal->type != SIGNAL_CLICK) {
        *way = nav == NAV_ERASE ? 0 : nav == NAV_LEFT ? -1 : 1;
        return !is_switch || signal->type != SIGNAL_REPEAT;
    }
    Box row = list_row(list, list->selected);
    Box value = cut_value(&app->canvas, &row);
    *way = signal->x < value.x + value.w / 2 ? -1 : 1;
    return is_switch || signal->x >= value.x;
}
