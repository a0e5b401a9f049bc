#include "ui/draw/stamp.h"
#include "ui/play/play.h"
#include "ui/viewer/private.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdlib.h>

static void draw_track(Viewer *viewer, Canvas *canvas, Box row)
{
    float em = canvas->em;
    char time[FIGURE_SIZE];
    Pen pen = {.size = 0.85F, .color = COLOR_DIM, .align = ALIGN_RIGHT, .figures = true};
    figure_time(time, (double)length_of(viewer) / rate_of(viewer));
    float width = label_width(canvas, pen, time) + em;
    draw_label(canvas, box_cut_right(&row, width), pen, time);
    pen.color = COLOR_TEXT;
    pen.align = ALIGN_LEFT;
    figure_time(time, (double)match_tick(viewer->match) / rate_of(viewer));
    draw_label(canvas, box_cut_left(&row, width), pen, time);

    viewer->track = row;
    float scale = row.w / (float)SDL_max(1, length_of(viewer));
    Box bar = box_center(row, row.w, roundf(0.3F * em));
    draw_round(canvas, bar, em, COLOR_RAISED);
    bar.w = scale * (float)match_tick(viewer->match);
    draw_round(canvas, bar, em, COLOR_ACCENT);
    int64_t differs = match_differs(viewer->match);
    if (differs >= 0)
        draw_box(canvas, (Box){row.x + scale * (float)differs, bar.y - bar.h, bar.h / 2, 3 * bar.h},
                 COLOR_BAD);
    Box knob = {bar.x + bar.w - 0.45F * em, bar.y + bar.h / 2 - 0.45F * em, 0.9F * em, 0.9F * em};
    draw_stamp(canvas, STAMP_DISC, knob, COLOR_TEXT);
}

/* Draws a button in a strip of the row, and returns the room for its face. */
static Box draw_button(Viewer *viewer, Canvas *canvas, Knob button, Box strip)
{
    float em = canvas->em;
    viewer->buttons[button] = strip = box_inset(strip, 0.12F * em, 0);
    draw_round(canvas, strip, 0.4F * em, COLOR_RAISED);
    return box_inset(strip, 0.45F * em, 0.45F * em);
}

static void draw_play_button(Viewer *viewer, Canvas *canvas, Box strip)
{
    Box face = draw_button(viewer, canvas, KNOB_PLAY, strip);
    if (viewer->paused || at_end(viewer)) {
        draw_stamp(canvas, STAMP_PLAY, face, COLOR_ACCENT);
        return;
    }
    float bar = roundf(face.h / 4);
    face = box_center(face, 3 * bar, face.h - bar / 2);
    draw_box(canvas, box_cut_left(&face, bar), COLOR_TEXT);
    draw_box(canvas, box_cut_right(&face, bar), COLOR_TEXT);
}

static void draw_buttons(Viewer *viewer, Canvas *canvas, Box row)
{
    float em = canvas->em;
    float side = 2.1F * em;
    Pen pen = {.size = 0.85F, .color = COLOR_TEXT, .align = ALIGN_CENTER};
    draw_stamp(canvas, STAMP_LEFT, draw_button(viewer, canvas, KNOB_BACK, box_cut_left(&row, side)),
               COLOR_DIM);
    draw_play_button(viewer, canvas, box_cut_left(&row, 3 * em));
    draw_stamp(canvas, STAMP_RIGHT,
               draw_button(viewer, canvas, KNOB_FORWARD, box_cut_left(&row, side)), COLOR_DIM);
    box_cut_left(&row, 1.2F * em);
    draw_label(canvas, draw_button(viewer, canvas, KNOB_SLOWER, box_cut_left(&row, side)), pen,
               "−");
    draw_labelf(canvas, box_cut_left(&row, 3 * em), pen, viewer->speed < 0 ? "1/%d×" : "%d×",
                1 << abs(viewer->speed));
    draw_label(canvas, draw_button(viewer, canvas, KNOB_FASTER, box_cut_left(&row, side)), pen,
               "+");

    draw_label(canvas, draw_button(viewer, canvas, KNOB_LEAVE, box_cut_right(&row, 4.2F * em)), pen,
               _("Close"));
    pen.color = can_take_over(viewer->match) ? COLOR_TEXT : COLOR_FAINT;
    draw_label(canvas, draw_button(viewer, canvas, KNOB_TAKE_OVER, box_cut_right(&row, 11 * em)),
               pen, _("Take over from here"));
}

static void draw_controls(Viewer *viewer, App *app, Box box)
{
    Canvas *canvas = &app->canvas;
    float em = canvas->em;
    char inspect[NAME_SIZE];
    control_key_title(app, CONTROL_INSPECT, inspect);
    draw_box(canvas, box, COLOR_PANEL);
    draw_box(canvas, (Box){box.x, box.y, box.w, 1}, COLOR_RAISED);
    box = box_inset(box, em, 0.3F * em);
    draw_track(viewer, canvas, box_cut_top(&box, 1.6F * em));
    draw_buttons(viewer, canvas, box_cut_top(&box, 1.8F * em));
    const Hint hints[] = {
        {"Space", "Y",
         viewer->paused || at_end(viewer) ? C_("replay", "Play") : C_("replay", "Pause")},
        {"← →", "← →", viewer->paused ? _("Step") : _("Seek")},
        {"↑ ↓", "↑ ↓", _("Speed")},
        {box.w < 50 * em ? "" : "PgUp PgDn", "LB RB", C_("replay", "Piece")},
        {"Enter", "A", _("Take over")},
        {inspect, inspect, _("Inspect")},
        {0}};
    draw_hints(app, box_cut_bottom(&box, 1.5F * em), ALIGN_CENTER, hints);
}

void viewer_draw(Screen *screen, App *app)
{
    Viewer *viewer = (Viewer *)screen;
    Box area = app->canvas.bounds;
    Box controls = box_cut_bottom(&area, roundf(5.9F * app->canvas.em));
    area = inspector_area(&viewer->inspector, area);
    if (*viewer->options)
        draw_label(&app->canvas, box_cut_top(&area, roundf(1.6F * app->canvas.em)),
                   (Pen){0.8F, COLOR_DIM, .align = ALIGN_CENTER}, viewer->options);
    scene_draw(&viewer->scene, viewer->match, area, _("Replay"), NULL);
    inspector_draw(&viewer->inspector, viewer->match, &viewer->scene.layouts[0]);
    fault_card_draw(&viewer->card, app, area, _("The replay cannot go on from here."), &(Hint){0});
    draw_controls(viewer, app, controls);
}
