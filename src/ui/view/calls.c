#include "ui/view/calls.h"

#include "core/text.h"
#include "ui/draw/label.h"
#include "ui/words/words.h"

#include <math.h>
#include <string.h>

enum { SMALLEST_TEXT = 8 }; /* pixels */

static const double seconds = 1.8;
static const float leading = 1.3F;

static void drop(Calls *calls, int index)
{
    Call *call = &calls->list[index];
    memmove(call, call + 1, (size_t)(--calls->count - index) * sizeof *call);
}

void calls_add(Calls *calls, int64_t tick, const char *text, Rank rank)
{
    for (int i = calls->count - 1; i >= 0; i--)
        if (calls->list[i].tick != tick && calls->list[i].rank <= rank)
            drop(calls, i);
    if (calls->count == CALLS_MAX && calls->list[CALLS_MAX - 1].rank >= rank)
        return;
    calls->count += calls->count < CALLS_MAX;
    Call *call = &calls->list[calls->count - 1];
    for (; call > calls->list && call[-1].rank < rank; call--)
        *call = call[-1];
    *call = (Call){.rank = rank, .tick = tick};
    text_copy(call->text, sizeof call->text, text);
}

void calls_reset(Calls *calls)
{
    for (int i = calls->count - 1; i >= 0; i--)
        if (calls->list[i].tick > 0 || calls->list[i].start != 0)
            drop(calls, i);
}

static bool has_banner(const Calls *calls)
{
    return calls->count > 0 && calls->list[0].rank == RANK_BANNER;
}

/* In ems. */
static float size_of(const Calls *calls, int index)
{
    Rank rank = calls->list[index].rank;
    return index > has_banner(calls) || rank == RANK_DETAIL ? 0.95F
           : rank == RANK_USUAL                             ? 1.3F
                                                            : 1.6F;
}

/* It fades in its last moments. */
static Color faded(App *app, Call *call, Color color)
{
    float left = time_left(&app->canvas, &call->start, seconds);
    return app->settings.reduced_motion ? color : color_fade(color, fminf(1, 5 * left));
}

/* From 1 as it appears, quickly down to 0. */
static float arriving(App *app, Call *call)
{
    float left = time_left(&app->canvas, &call->start, seconds);
    return app->settings.reduced_motion ? 0 : powf(left, 20);
}

static void draw_banner(Call *call, App *app, const Layout *layout)
{
    Canvas *canvas = &app->canvas;
    Box well = layout->well;
    float size = fmaxf(SMALLEST_TEXT, floorf(fminf(well.w / 8, 3 * canvas->em)));
    float rim = fmaxf(1, roundf(size / 14));
    Box band = box_center(well, well.w, roundf(2.2F * size * (1 - arriving(app, call))));
    Pen pen = {size / canvas->em, faded(app, call, COLOR_GOLD), FACE_BOLD, ALIGN_CENTER,
               .shrink = true};
    draw_box(canvas, band, faded(app, call, color_fade(COLOR_BACK, 0.6F)));
    draw_box(canvas, box_cut_top(&band, rim), pen.color);
    draw_box(canvas, box_cut_bottom(&band, rim), pen.color);
    band = box_center(band, fmaxf(band.w - size / 2, 8 * SMALLEST_TEXT), band.h);
    draw_label(canvas, band, pen, S_(call->text));
}

/* They shrink to fit the box, and then the last are left out. Over cells they have a shadow. */
static void draw_list(Calls *calls, App *app, Box box, float scale, Align align)
{
    Canvas *canvas = &app->canvas;
    int first = has_banner(calls);
    float height = 0;
    for (int i = first; i < calls->count; i++)
        height += leading * size_of(calls, i) * canvas->em;
    scale = fminf(scale, fmaxf(0.7F * scale, box.h / fmaxf(height, 1)));
    for (int i = first; i < calls->count; i++) {
        Call *call = &calls->list[i];
        float size = fmaxf(SMALLEST_TEXT, floorf(scale * size_of(calls, i) * canvas->em));
        if (i > first && box.h < size)
            return;
        Pen pen = {size / canvas->em, faded(app, call, COLOR_BLACK), FACE_BOLD, align,
                   .shrink = true};
        Box line = {box.x - arriving(app, call) * canvas->em, box.y, box.w, leading * size};
        box_cut_top(&box, line.h);
        if (align == ALIGN_CENTER)
            draw_label(canvas, (Box){line.x + 1, line.y + 1, line.w, line.h}, pen, S_(call->text));
        pen.color = faded(app, call, size_of(calls, i) > 1 ? COLOR_GOLD : COLOR_TEXT);
        draw_label(canvas, line, pen, S_(call->text));
    }
}

void calls_draw_over(Calls *calls, App *app, const Layout *layout)
{
    for (int i = calls->count - 1; i >= 0; i--)
        if (time_left(&app->canvas, &calls->list[i].start, seconds) <= 0)
            drop(calls, i);
    if (has_banner(calls))
        draw_banner(calls->list, app, layout);
    Box well = layout->well;
    Box top = box_center(well, fmaxf(well.w, 8 * SMALLEST_TEXT), 0.3F * well.h);
    top.y = well.y + 0.12F * well.h;
    if (calls->placeless)
        draw_list(calls, app, top, fminf(1, well.w / 15 / app->canvas.em), ALIGN_CENTER);
    calls->placeless = true;
}

void calls_draw_beside(Calls *calls, App *app, Box box)
{
    calls->placeless = box.h < 2 * app->canvas.em;
    if (!calls->placeless)
        draw_list(calls, app, box, 1, ALIGN_RIGHT);
}
