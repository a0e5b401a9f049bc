#include "ui/draw/chart.h"

#include "ui/draw/label.h"
#include "ui/draw/stamp.h"

#include <math.h>

static float height_at(Box plot, float value)
{
    return plot.y + plot.h * (1 - SDL_clamp(value, 0, 1));
}

Box draw_chart(Canvas *canvas, Box box, Axes axes)
{
    float em = canvas->em;
    Pen pen = {0.7F, COLOR_DIM, .align = ALIGN_RIGHT};
    draw_round(canvas, box, em / 2, COLOR_BACK);
    box = box_inset(box, 0.7F * em, 0.3F * em);
    box_cut_top(&box, em / 2);
    Box foot = box_cut_bottom(&box, 1.3F * em);
    float width = fmaxf(label_width(canvas, pen, axes.top), label_width(canvas, pen, axes.bottom));
    Box side = box_cut_left(&box, width + 0.6F * em);
    box_cut_left(&foot, side.w);
    draw_label(canvas, (Box){side.x, box.y - em / 2, width + 1, em}, pen, axes.top);
    draw_label(canvas, (Box){side.x, box.y + box.h - em / 2, width + 1, em}, pen, axes.bottom);
    draw_label(canvas, foot, pen, axes.right);
    pen.align = ALIGN_LEFT;
    draw_label(canvas, foot, pen, axes.left);
    for (int i = 0; i <= 2; i++)
        draw_box(canvas, (Box){box.x, roundf(height_at(box, (float)i / 2)), box.w, 1},
                 color_fade(COLOR_RAISED, i ? 0.6F : 1));
    return box;
}

/* One pixel wide, with its ends as strong as the share of a pixel that they cover. */
static void draw_span(Canvas *canvas, float x, float top, float bottom, Color color)
{
    float first = ceilf(top), last = floorf(bottom);
    draw_box(canvas, (Box){x, first - 1, 1, 1}, color_fade(color, first - top));
    draw_box(canvas, (Box){x, first, 1, last - first}, color);
    draw_box(canvas, (Box){x, last, 1, 1}, color_fade(color, bottom - last));
}

static float value_at(const float *values, int count, float across)
{
    float place = across * (float)(count - 1);
    int before = SDL_min((int)place, count - 2);
    return values[before] + (values[before + 1] - values[before]) * (place - (float)before);
}

void draw_curve(Canvas *canvas, Box plot, const float *values, int count, Color color, bool filled)
{
    float half = fmaxf(0.6F, 0.06F * canvas->em), floor = roundf(plot.y + plot.h);
    int width = (int)plot.w;
    for (int i = 0; i < width; i++) {
        float x = roundf(plot.x) + (float)i;
        float from = height_at(plot, value_at(values, count, (float)i / (float)width));
        float to = height_at(plot, value_at(values, count, (float)(i + 1) / (float)width));
        if (filled)
            draw_box(canvas, (Box){x, roundf(from), 1, floor - roundf(from)},
                     color_fade(color, 0.14F));
        draw_span(canvas, x, fminf(from, to) - half, fmaxf(from, to) + half, color);
    }
}

void draw_dot(Canvas *canvas, Box plot, float across, float value, float size, Color color)
{
    Box point = {plot.x + across * plot.w, height_at(plot, value), 0, 0};
    draw_stamp(canvas, STAMP_DISC, box_center(point, size, size), color);
}
