#include "ui/toast.h"

#include "core/text.h"
#include "ui/draw/label.h"

#include <math.h>
#include <string.h>

static const double note_seconds = 3, warning_seconds = 12;

static void drop(Toasts *toasts, int index)
{
    toasts->count--;
    memmove(&toasts->list[index], &toasts->list[index + 1],
            (size_t)(toasts->count - index) * sizeof(Toast));
}

bool toasts_add(Toasts *toasts, const char *text, bool warning)
{
    Toast toast = {.warning = warning};
    text_copy(toast.text, sizeof toast.text, text);
    bool fresh = true;
    for (int i = toasts->count - 1; i >= 0; i--) {
        bool same = strcmp(toasts->list[i].text, toast.text) == 0;
        fresh = fresh && !same;
        if (same || !toasts->list[i].warning)
            drop(toasts, i);
    }
    if (toasts->count == TOASTS_MAX)
        drop(toasts, 0);
    toasts->list[toasts->count++] = toast;
    return fresh;
}

double toasts_update(Toasts *toasts, double now, bool *changed)
{
    double next = INFINITY;
    for (int i = toasts->count - 1; i >= 0; i--) {
        Toast *toast = &toasts->list[i];
        *changed = *changed || now >= toast->until;
        if (toast->until == 0)
            toast->until = now + (toast->warning ? warning_seconds : note_seconds);
        if (now >= toast->until)
            drop(toasts, i);
        else
            next = fmin(next, toast->until);
    }
    return next;
}

void toasts_draw(const Toasts *toasts, Canvas *canvas)
{
    float em = canvas->em;
    Box area = box_inset(canvas->bounds, 2 * em, 0.2F * em);
    for (int i = toasts->count - 1; i >= 0; i--) {
        const Toast *toast = &toasts->list[i];
        Pen pen = {.size = 0.9F, .color = COLOR_TEXT};
        float width = fminf(label_width(canvas, pen, toast->text), fminf(area.w - 2 * em, 44 * em));
        float height = paragraph_height(canvas, width, pen, toast->text);
        Box strip = box_cut_top(&area, height + 1.2F * em);
        Box card = box_center(strip, width + 2 * em, height + 0.8F * em);
        draw_round(canvas, box_inset(card, -1, -1), em / 2,
                   toast->warning ? COLOR_BAD : COLOR_FAINT);
        draw_round(canvas, card, em / 2 - 1,
                   toast->warning ? color_mix(COLOR_PANEL, COLOR_BAD, 0.18F) : COLOR_RAISED);
        draw_paragraph(canvas, box_center(card, width, height), pen, toast->text);
    }
}
