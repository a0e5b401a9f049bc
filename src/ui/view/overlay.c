#include "ui/view/overlay.h"

#include "ui/draw/label.h"
#include "ui/words/words.h"

#include <math.h>
#include <string.h>

/* In ems. */
static const float full_unit = 1.5F, least_unit = 0.9F, overhang = 1;

static Box place_of(const Layout *layout, const Item *item)
{
    Box box = layout_cell(layout, 0, 0);
    box.x += roundf(item->x * layout->cell);
    box.y -= roundf(item->y * layout->cell);
    return box;
}

static Look look_or(const App *app, const Rules *rules, const Item *item, Color usual)
{
    Look look = {usual, NO_PATTERN};
    if (item->color != NO_COLOR)
        look = look_of(&app->settings, rules, (Cell){GARBAGE, .color = item->color & COLOR_WHITE});
    look.color = color_fade(look.color, item->opacity);
    return look;
}

/* Scripts draw on the well and just around it, and so never over the panels. */
static Box fence_in(Canvas *canvas, const Layout *layout)
{
    Box box = box_inset(layout->well, -overhang * canvas->em, -overhang * canvas->em);
    box_cut_left(&box, fminf(0, overhang * canvas->em - layout->rim));
    box_cut_top(&box, -(float)layout->sky * layout->cell);
    SDL_Rect rect = box_pixels(box);
    SDL_RenderSetClipRect(canvas->renderer, &rect);
    return box;
}

/* Sides come first, so that no corner is painted twice. */
static void draw_edges(Canvas *canvas, Box box, unsigned edges, Color color)
{
    float line = fmaxf(1, roundf(box.w / 12));
    if (edges & EDGE_LEFT)
        draw_box(canvas, box_cut_left(&box, line), color);
    if (edges & EDGE_RIGHT)
        draw_box(canvas, box_cut_right(&box, line), color);
    if (edges & EDGE_TOP)
        draw_box(canvas, box_cut_top(&box, line), color);
    if (edges & EDGE_BOTTOM)
        draw_box(canvas, box_cut_bottom(&box, line), color);
}

void overlay_draw_cells(const Drawing *drawing, App *app, const Rules *rules, const Layout *layout)
{
    if (drawing->count == 0)
        return;
    Color ink = color_against(look_board(&app->settings, rules));
    fence_in(&app->canvas, layout);
    for (const Item *item = drawing->items; item < drawing->items + drawing->count; item++)
        if (item->kind == ITEM_CELL)
            draw_tile(&app->canvas, place_of(layout, item),
                      look_or(app, rules, item, rules->theme.garbage));
        else if (item->kind == ITEM_OUTLINE)
            draw_edges(&app->canvas, place_of(layout, item), (unsigned)item->amount,
                       look_or(app, rules, item, ink).color);
    SDL_RenderSetClipRect(app->canvas.renderer, NULL);
}

/* With a shadow, to be read over any cells. */
void overlay_draw_texts(const Drawing *drawing, App *app, const Rules *rules, const Layout *layout)
{
    if (drawing->count == 0)
        return;
    Canvas *canvas = &app->canvas;
    Color ink = color_against(look_board(&app->settings, rules));
    float width = fence_in(canvas, layout).w;
    for (const Item *item = drawing->items; item < drawing->items + drawing->count; item++) {
        if (item->kind != ITEM_TEXT)
            continue;
        const char *text = S_(item->text);
        Color color = look_or(app, rules, item, ink).color;
        Pen pen = {item->amount * layout->cell / canvas->em, color_fade(color_against(color), 0.6F),
                   FACE_BOLD, ALIGN_CENTER, .shrink = true};
        Box box = box_center(place_of(layout, item), width, layout->cell);
        float offset = fmaxf(1, roundf(item->amount * layout->cell / 16));
        draw_label(canvas, (Box){box.x + offset, box.y + offset, box.w, box.h}, pen, text);
        pen.color = color;
        draw_label(canvas, box, pen, text);
    }
    SDL_RenderSetClipRect(canvas->renderer, NULL);
}

bool overlay_hides(const Drawing *drawing, const char *part)
{
    for (const Item *item = drawing->items; item < drawing->items + drawing->count; item++)
        if (item->kind == ITEM_HIDE && strcmp(item->text, part) == 0)
            return true;
    return false;
}

Dress overlay_dress(const Drawing *drawing, const Game *game, int place)
{
    Dress dress = {game_coat(game, place), NO_COLOR, 1};
    for (const Item *item = drawing->items; item < drawing->items + drawing->count; item++) {
        if (item->kind != ITEM_RESTYLE ||
            (strcmp(item->text, "hold") == 0) != (place == PLACE_HOLD) ||
            (item->x != 0 && (int)item->x != place + 1))
            continue;
        dress.color = item->color == NO_COLOR ? dress.color : item->color;
        dress.opacity *= item->opacity;
    }
    return dress;
}

/* ---- The panels */

/* In units. */
static float height_of(const Item *item)
{
    return item->kind == ITEM_FIGURE ? 1 : item->kind == ITEM_METER ? 1.6F : 0;
}

float overlay_units(const Drawing *drawing)
{
    float units = 0;
    for (int i = 0; i < drawing->count; i++)
        units += height_of(&drawing->items[i]);
    return units;
}

Flow overlay_flow(const Drawing *drawing, const Canvas *canvas, float room, float further_room)
{
    float units = overlay_units(drawing);
    room = fmaxf(room, 0);
    /* A little smaller is better than split. The split itself may waste most of a meter. */
    float unit =
        room >= 1.25F * canvas->em * units ? room / units : (room + further_room) / (units + 1.6F);
    Flow flow = {.unit = floorf(SDL_clamp(unit, least_unit * canvas->em, full_unit * canvas->em))};
    for (; flow.split < drawing->count; flow.split++) {
        float height = flow.height + flow.unit * height_of(&drawing->items[flow.split]);
        if (height > room + 0.5F)
            break;
        flow.height = height;
    }
    return flow;
}

static void draw_bar(Canvas *canvas, Box box, float share, Color color)
{
    draw_round(canvas, box, box.h / 2, COLOR_RAISED);
    if (share > 0)
        draw_round(canvas, box_cut_left(&box, fmaxf(box.h, box.w * share)), box.h / 2, color);
}

void overlay_draw_line(const Drawing *drawing, App *app, const Rules *rules, Box line)
{
    Canvas *canvas = &app->canvas;
    Pen name = {0.68F, COLOR_DIM, FACE_BOLD, .caps = true};
    Pen value = {0.9F, .face = FACE_BOLD, .figures = true};
    for (const Item *item = drawing->items; item < drawing->items + drawing->count; item++) {
        if (height_of(item) == 0 || !*item->label)
            continue;
        const char *label = S_(item->label), *text = S_(item->text);
        float named = label_width(canvas, name, label) + 0.3F * canvas->em;
        if (named + label_width(canvas, value, text) > line.w)
            return;
        value.color = look_or(app, rules, item, COLOR_TEXT).color;
        draw_label(canvas, box_cut_left(&line, named), name, label);
        box_cut_left(&line, draw_label(canvas, line, value, text) + 0.8F * canvas->em);
    }
}

static void draw_entry(App *app, const Rules *rules, const Item *item, Box box, float unit)
{
    Canvas *canvas = &app->canvas;
    float size = fminf(0.95F, 0.75F * unit / canvas->em);
    const char *label = S_(item->label), *text = S_(item->text);
    bool meter = item->kind == ITEM_METER;
    Color color = look_or(app, rules, item, meter ? COLOR_ACCENT : COLOR_TEXT).color;
    Pen value = {size,          meter ? COLOR_TEXT : color, FACE_BOLD, ALIGN_RIGHT, .figures = true,
                 .shrink = true};
    Pen name = {fminf(size, 0.68F), COLOR_DIM, FACE_BOLD, .caps = true, .shrink = true};
    Box row = box_cut_top(&box, unit);
    bool pictured = rules_have_kind(rules, item->piece);
    float taken = fminf(pictured ? 2 * unit : label_width(canvas, name, label), 0.5F * row.w);
    float width = fminf(label_width(canvas, value, text), row.w - taken - 0.4F * canvas->em);
    draw_label(canvas, box_cut_right(&row, width + 0.3F * canvas->em), value, text);
    if (pictured)
        draw_piece(app, rules, item->piece, box_inset(box_cut_left(&row, taken), 0, 1),
                   0.42F * unit, 1);
    else
        draw_label(canvas, row, name, label);
    if (meter)
        draw_bar(canvas, box_cut_top(&box, roundf(0.36F * unit)), item->amount, color);
}

void overlay_draw_panel(const Drawing *drawing, App *app, const Rules *rules, Flow flow, int first,
                        int end, Box *column)
{
    for (const Item *item = drawing->items + first; item < drawing->items + end; item++) {
        float height = flow.unit * height_of(item);
        if (height > 0 && height <= column->h + 0.5F)
            draw_entry(app, rules, item, box_cut_top(column, height), flow.unit);
    }
}
