#include "ui/view/view.h"

#include "script/painter.h"
#include "ui/draw/label.h"
#include "ui/draw/titles.h"
#include "ui/view/effects.h"
#include "ui/view/overlay.h"
#include "ui/view/well.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ONE_COLUMN = 6 };

/* In ems. */
static const float side_width = 8.4F, gutter = 1.1F, margin = 1, largest_cell = 4;
static const float headline_height = 4.2F, best_height = 4, long_column = 44;
static const float calls_height = 4.2F, figure_height = 1.4F;
static const float two_columns = 36; /* a narrower area has one */

static const Pen caption_pen = {0.68F, COLOR_DIM, FACE_BOLD, .caps = true, .shrink = true};

struct View {
    App *app;
    Well well;
    Effects effects;
    bool penless; /* `on.draw` has failed */
    Drawing drawing;
    Aside aside;
};

View *view_new(App *app)
{
    View *view = calloc(1, sizeof *view);
    if (view)
        view->app = app;
    return view;
}

void view_free(View *view)
{
    if (view)
        well_reset(&view->well, NULL);
    free(view);
}

Aside *view_aside(View *view)
{
    return &view->aside;
}

static void hear(void *context, Hook hook, const Game *game, const Event *event)
{
    View *view = context;
    effects_hear(&view->effects, view->app, hook, game, event);
}

Watcher view_watcher(View *view)
{
    return (Watcher){hear, view};
}

void view_mute(View *view, bool muted)
{
    view->effects.muted = muted;
}

void view_reset(View *view, const Ruleset *ruleset)
{
    effects_reset(&view->effects);
    well_reset(&view->well, ruleset);
    view->penless = false;
}

const Fault *view_take_fault(View *view)
{
    bool failed = view->well.failed;
    view->well.failed = false;
    return failed ? &view->well.fault : NULL;
}

/* ---- Hold and preview */

/* Takes a captioned panel off the top of a column, and returns the room inside it. */
static Box draw_tray(App *app, const Rules *rules, Box *column, const char *caption, float height)
{
    Canvas *canvas = &app->canvas;
    Color board = look_board(&app->settings, rules);
    bool light = color_against(board) == COLOR_BLACK; /* so the pieces may be dark */
    Pen pen = caption_pen;
    pen.color = light ? color_fade(COLOR_BLACK, 0.6F) : pen.color;
    float em = canvas->em;
    Box tray = box_cut_top(column, height + 2.4F * em);
    box_cut_top(column, 0.8F * em);
    draw_round(canvas, tray, 0.6F * em, light ? board : COLOR_PANEL);
    tray = box_inset(tray, 0.7F * em, 0.45F * em);
    draw_label(canvas, box_cut_top(&tray, 1.3F * em), pen, caption);
    return tray;
}

/* The height of a place for any one piece, and the size of the cells there. */
static float slot_height(const Canvas *canvas, const Rules *rules, float *cell)
{
    Point size = largest_piece(rules);
    float em = canvas->em;
    *cell = floorf(fminf(1.35F * em, fminf(6.4F * em / (float)size.x, 4 * em / (float)size.y)));
    return fmaxf(*cell, 1) * (float)size.y + em;
}

static Dress hold_dress(const Game *game, const Drawing *drawing)
{
    Dress dress = overlay_dress(drawing, game, PLACE_HOLD);
    dress.opacity *= game->can_hold ? 1 : 0.35F;
    return dress;
}

static void draw_hold(App *app, const Game *game, const Drawing *drawing, Box *column)
{
    float cell;
    Box slot = draw_tray(app, game->rules, column, _("Hold"),
                         slot_height(&app->canvas, game->rules, &cell));
    if (game->hold != NO_KIND)
        draw_dressed_piece(app, game->rules, game->hold, slot, cell, hold_dress(game, drawing));
}

/* A long preview goes on below the first piece in two columns, down one and then the other. */
static void draw_preview(App *app, const Game *game, const Drawing *drawing, Box *column,
                         float room)
{
    float em = app->canvas.em;
    float cell;
    float first = slot_height(&app->canvas, game->rules, &cell);
    int rest = game->rules->preview - 1;
    int columns = game->rules->preview > ONE_COLUMN ? 2 : 1;
    int rows = (rest + columns - 1) / columns;
    float scale = columns == 1 ? 0.8F : 0.5F;
    if (rows > 0)
        scale = fmaxf(0.2F, fminf(scale, (room - first - 2.4F * em) / (float)rows / first));

    Box tray = draw_tray(app, game->rules, column, _("Next"), first * (1 + scale * (float)rows));
    Box top = box_cut_top(&tray, first);
    for (int i = 0; i <= rest && game_next(game, i) != NO_KIND; i++) {
        Box slot = top;
        if (i > 0) {
            int across = (i - 1) / rows;
            slot = (Box){tray.x, tray.y, tray.w / (float)columns, first * scale};
            slot.x += (float)across * slot.w;
            slot.y += (float)((i - 1) % rows) * slot.h;
        }
        draw_dressed_piece(app, game->rules, game_next(game, i), slot, i ? cell * scale : cell,
                           overlay_dress(drawing, game, i));
    }
}

static bool shows_hold(const Game *game, const Drawing *drawing)
{
    return actions_have(game->rules->actions, ACTION_HOLD) && !overlay_hides(drawing, "hold");
}

static bool shows_preview(const Game *game, const Drawing *drawing)
{
    return game->rules->preview > 0 && !overlay_hides(drawing, "preview");
}

/* For a narrow strip: the preview from its top and the hold at its foot, with no captions. */
static void draw_strip(App *app, const Game *game, const Drawing *drawing, Box strip)
{
    const Rules *rules = game->rules;
    Color board = look_board(&app->settings, rules);
    Color ground = color_against(board) == COLOR_BLACK ? board : COLOR_PANEL;
    float slot = 0.75F * strip.w, rim = 0.07F * strip.w;
    float cell = (strip.w - 2 * rim) / (float)largest_piece(rules).x;
    if (shows_hold(game, drawing)) {
        Box tray = box_cut_bottom(&strip, slot);
        box_cut_bottom(&strip, 2 * rim);
        draw_round(&app->canvas, tray, 2 * rim, ground);
        if (game->hold != NO_KIND)
            draw_dressed_piece(app, rules, game->hold, box_inset(tray, rim, rim), cell,
                               hold_dress(game, drawing));
    }
    int count = shows_preview(game, drawing) ? SDL_min(rules->preview, (int)(strip.h / slot)) : 0;
    strip.h = slot * (float)count;
    draw_round(&app->canvas, strip, 2 * rim, ground);
    for (int i = 0; i < count && game_next(game, i) != NO_KIND; i++)
        draw_dressed_piece(app, rules, game_next(game, i),
                           box_inset(box_cut_top(&strip, slot), rim, rim), cell,
                           overlay_dress(drawing, game, i));
}

/* ---- Figures */

int view_figures(const View *view, const Game *game, Figure figures[FIGURES_MAX])
{
    int count = 0;
    for (int i = 0, all = figures_list(game, figures); i < all; i++)
        if (!overlay_hides(&view->drawing, figures[i].key))
            figures[count++] = figures[i];
    return count;
}

static int find_figure(const Figure *figures, int count, const char *key)
{
    for (int i = 0; i < count; i++)
        if (strcmp(figures[i].key, key) == 0)
            return i;
    return -1;
}

/* With the aside's, and with the one that the game is about in front, if `*headed`. */
static int list_figures(const View *view, const Game *game, Figure *figures, bool *headed)
{
    int count = view_figures(view, game, figures);
    for (int i = 0; i < view->aside.count; i++)
        if (!overlay_hides(&view->drawing, view->aside.figures[i].key))
            figures[count++] = view->aside.figures[i];
    int head = find_figure(figures, count, game->rules->figure);
    if (head < 0)
        head = find_figure(figures, count, game->rules->race ? "time" : "score");
    *headed = head >= 0 && game->seats <= 1;
    if (*headed) {
        Figure first = figures[head];
        memmove(figures + 1, figures, (size_t)head * sizeof *figures);
        figures[0] = first;
    }
    return count;
}

static void draw_headline(Canvas *canvas, const Figure *figure, Box box)
{
    Pen name = caption_pen;
    Pen value = {2.6F, COLOR_TEXT, FACE_BOLD, ALIGN_RIGHT, .figures = true, .shrink = true};
    name.align = ALIGN_RIGHT;
    name.color = COLOR_ACCENT;
    draw_label(canvas, box_cut_top(&box, canvas->em), name, S_(figure->name));
    draw_label(canvas, box_cut_top(&box, 2.7F * canvas->em), value, S_(figure->text));
}

static void draw_best(Canvas *canvas, const Aside *aside, Box *column)
{
    if (!*aside->best)
        return;
    float em = canvas->em;
    Box tray = box_cut_top(column, (best_height - 0.6F) * em);
    box_cut_top(column, 0.6F * em);
    draw_round(canvas, tray, 0.6F * em, COLOR_PANEL);
    tray = box_inset(tray, 0.7F * em, 0.35F * em);
    Box first = box_cut_top(&tray, 1.2F * em);
    Pen pen = {0.88F, COLOR_GOLD, FACE_BOLD, ALIGN_RIGHT, .figures = true, .shrink = true};
    box_cut_left(&first, draw_label(canvas, first, caption_pen, _("Best")) + 0.3F * em);
    draw_label(canvas, first, pen, aside->best);
    pen.size = 1.15F;
    pen.color = !*aside->gap    ? COLOR_FAINT
                : aside->ahead  ? COLOR_GOOD
                : aside->behind ? COLOR_BAD
                                : COLOR_DIM;
    draw_label(canvas, tray, pen, *aside->gap ? aside->gap : "–");
}

/* Takes them off the foot of the column: each under its name, or beside it if room is short. */
static void draw_figures(Canvas *canvas, const Figure *figures, int count, Box *column, float room)
{
    float em = canvas->em;
    float step = floorf(fminf(3.2F * em, room / (float)count));
    bool stacked = step >= 2.3F * em;
    Pen name = caption_pen;
    Pen value = {.size = stacked ? step / em * 0.42F : fminf(0.95F, 0.8F * step / em),
                 .color = COLOR_TEXT,
                 .face = FACE_BOLD,
                 .align = ALIGN_RIGHT,
                 .figures = true,
                 .shrink = true};
    name.align = stacked ? ALIGN_RIGHT : ALIGN_LEFT;
    for (int i = count - 1; i >= 0; i--) {
        Box row = box_cut_bottom(column, stacked ? step : fminf(step, 1.7F * em));
        float width = fminf(label_width(canvas, value, S_(figures[i].text)), 0.62F * row.w);
        Box place = stacked ? box_cut_bottom(&row, 1.15F * value.size * em)
                            : box_cut_right(&row, width + 0.3F * em);
        draw_label(canvas, place, value, S_(figures[i].text));
        draw_label(canvas, stacked ? box_cut_bottom(&row, em) : row, name, S_(figures[i].name));
    }
}

/* The usual figures stand at the foot of the first column, and the scripts' above them. What finds
 * no room there goes to the top of the second, which may be NULL. */
static void draw_panels(View *view, const Game *game, Box *first, float room, Box *second)
{
    Canvas *canvas = &view->app->canvas;
    const Drawing *drawing = &view->drawing;
    Figure figures[FIGURES_MAX + ASIDE_FIGURES];
    bool headed;
    int count = list_figures(view, game, figures, &headed);
    count -= headed;
    float gap = 0.7F * canvas->em, head = headed ? headline_height * canvas->em : 0;
    room -= head;
    float step = (second ? figure_height : 1.1F) * canvas->em; /* or the scripts' would be lost */
    Flow flow =
        overlay_flow(drawing, canvas, room - gap - step * (float)count, second ? second->h : 0);
    draw_figures(canvas, figures + headed, count, first,
                 flow.height > 0 ? room - flow.height - gap : room);
    if (headed)
        draw_headline(canvas, figures, box_cut_bottom(first, head));
    box_cut_bottom(first, count > 0 && flow.height > 0 ? gap : 0);
    Box panel = box_cut_bottom(first, flow.height);
    overlay_draw_panel(drawing, view->app, game->rules, flow, 0, flow.split, &panel);
    if (second)
        overlay_draw_panel(drawing, view->app, game->rules, flow, flow.split, drawing->count,
                           second);
}

/* ---- The whole */

/* As a script would: the trays stay, and what is in them cannot be seen. */
static void veil_pieces(Drawing *drawing)
{
    drawing->count = SDL_min(drawing->count, ITEMS_MAX - 2);
    drawing->items[drawing->count++] = (Item){ITEM_RESTYLE, NO_COLOR, .text = "preview"};
    drawing->items[drawing->count++] = (Item){ITEM_RESTYLE, NO_COLOR, .text = "hold"};
}

static void draw_veil(App *app, const Rules *rules, Box well)
{
    float wall = fmaxf(1, roundf(0.15F * app->canvas.em));
    draw_box(&app->canvas, box_inset(well, -wall, -wall), rules->theme.wall);
    draw_box(&app->canvas, well, look_board(&app->settings, rules));
}

static void ask_pen(View *view, Game *game)
{
    Well *well = &view->well;
    if (!view->penless && !painter_draw(game, &view->drawing, &well->fault))
        view->penless = well->failed = true;
    if (view->penless)
        view->drawing.count = 0;
    if (view->aside.veiled)
        veil_pieces(&view->drawing);
}

static void draw_board(View *view, Game *game, const Layout *layout)
{
    if (view->aside.veiled) {
        draw_veil(view->app, game->rules, layout->well);
        return;
    }
    Layout knocked = effects_knock(&view->effects, view->app, *layout);
    well_draw(&view->well, view->app, game, &view->drawing, &knocked);
    effects_warn(&view->effects, view->app, view->well.danger);
    effects_draw(&view->effects, view->app, game->rules, &knocked);
    overlay_draw_texts(&view->drawing, view->app, game->rules, layout);
}

static Layout lay_out(const Canvas *canvas, const Rules *rules, Box room)
{
    Layout layout = {.sky = well_sky(rules)};
    float rows = (float)(rules->height + layout.sky);
    room.h -= 0.4F * canvas->em; /* for the lock cue */
    if (layout.sky > 0)          /* which is margin enough */
        box_cut_top(&room, -0.8F * margin * canvas->em);
    layout.cell = fminf(room.w / (float)rules->width, room.h / rows);
    layout.cell = fmaxf(1, floorf(fminf(layout.cell, largest_cell * canvas->em)));
    layout.well = box_center(room, layout.cell * (float)rules->width, layout.cell * rows);
    box_cut_top(&layout.well, layout.cell * (float)layout.sky);
    return layout;
}

/* The well with a column on each side. They are level with it, unless it is too low for them. */
static Box with_columns(const Canvas *canvas, Box well, Box area, bool narrow)
{
    Box box = box_inset(well, -(side_width + gutter) * canvas->em, 0);
    float needed = fminf((narrow ? long_column + 6 : 29) * canvas->em, area.h);
    if (box.h < needed) {
        box.y = fmaxf(area.y, fminf(box.y - (needed - box.h) / 2, area.y + area.h - needed));
        box.h = needed;
    }
    return box;
}

static void draw_name(Canvas *canvas, const Rules *rules, Box *column, const char *caption)
{
    Pen name = {.size = 1.1F, .color = COLOR_TEXT, .face = FACE_BOLD, .align = ALIGN_RIGHT};
    Pen note = {.size = 0.8F, .color = COLOR_DIM, .align = ALIGN_RIGHT};
    Box box = {column->x, column->y, column->w, 4.3F * canvas->em};
    char title[LABEL_SIZE];
    title_of_rules(title, rules->name);
    if (label_width(canvas, name, title) > box.w) {
        name.size = 0.95F;
        break_title(title, title);
    }
    box_cut_top(column, draw_paragraph(canvas, box, name, title));
    Box line = box_cut_top(column, 1.2F * canvas->em);
    draw_label(canvas, line, note, caption ? caption : "");
    box_cut_top(column, 0.5F * canvas->em);
}

static Layout lay_out_beside(const Canvas *canvas, const Rules *rules, Box room, int columns)
{
    box_cut_left(&room, columns > 1 ? (side_width + gutter) * canvas->em : 0);
    box_cut_right(&room, (side_width + gutter) * canvas->em);
    return lay_out(canvas, rules, room);
}

/* One column, if the area is narrow; or if it is so tall that one holds everything, and the well
 * gains much by it. */
static int count_columns(const Canvas *canvas, const Rules *rules, Box area)
{
    Layout one = lay_out_beside(canvas, rules, area, 1),
           two = lay_out_beside(canvas, rules, area, 2);
    bool gains = one.well.h >= long_column * canvas->em && one.cell > 1.12F * two.cell;
    return gains || area.w < (two_columns - 2 * margin) * canvas->em ? 1 : 2;
}

/* Room for the keys at the foot of a single column, if the figures and call-outs can spare it. */
static Box cut_legend(const View *view, const Game *game, Box *column)
{
    const App *app = view->app;
    Figure figures[FIGURES_MAX + ASIDE_FIGURES];
    bool headed;
    float rows = (float)list_figures(view, game, figures, &headed) + overlay_units(&view->drawing);
    float em = app->canvas.em, needed = headline_height + calls_height + figure_height * rows;
    float height = fminf(column->h - needed * em, 15 * em);
    if (!app->settings.show_keys || height < 7 * em)
        return (Box){0};
    Box legend = box_cut_bottom(column, height);
    box_cut_bottom(column, 0.8F * em);
    return legend;
}

Layout view_draw(View *view, Game *game, Box area, const char *caption)
{
    App *app = view->app;
    Canvas *canvas = &app->canvas;
    const Drawing *drawing = &view->drawing;
    ask_pen(view, game);
    const Rules *rules = game->rules;
    float em = canvas->em;
    area = box_inset(area, margin * em, margin * em);
    bool narrow = count_columns(canvas, rules, area) == 1;
    Layout layout = lay_out_beside(canvas, rules, area, narrow ? 1 : 2);
    draw_board(view, game, &layout);

    Box columns = with_columns(canvas, layout.well, area, narrow);
    Box left = box_cut_left(&columns, side_width * em);
    layout.spare = box_cut_right(&columns, side_width * em);
    Box *first = narrow ? &layout.spare : &left;
    bool whole = !narrow || first->h >= long_column * em;  /* with the name, best and call-outs */
    float below = !whole ? 17.0F : narrow ? 27.0F : 12.0F; /* the preview */
    below += whole && *view->aside.best ? best_height : 0;
    if (shows_hold(game, drawing))
        draw_hold(app, game, drawing, first);
    if (shows_preview(game, drawing))
        draw_preview(app, game, drawing, &layout.spare, layout.spare.h - below * em);
    if (whole) {
        draw_best(canvas, &view->aside, &layout.spare);
        draw_name(canvas, rules, first, caption);
    }
    Box legend = narrow ? cut_legend(view, game, first) : (Box){0};
    draw_panels(view, game, first, whole ? first->h - calls_height * em : first->h,
                narrow ? NULL : &layout.spare);
    if (whole)
        effects_draw_calls(&view->effects, app, *first);
    if (narrow)
        layout.spare = legend;
    return layout;
}

/* ---- In a match */

/* Returns the room that is left in the right one. */
static Box draw_columns(View *view, const Game *game, Box left, Box right)
{
    App *app = view->app;
    float em = app->canvas.em;
    if (shows_hold(game, &view->drawing))
        draw_hold(app, game, &view->drawing, &left);
    if (shows_preview(game, &view->drawing))
        draw_preview(app, game, &view->drawing, &right, right.h - 14 * em);
    draw_panels(view, game, &left, left.h - calls_height * em, &right);
    effects_draw_calls(&view->effects, app, left);
    return right;
}

Layout view_draw_booth(View *view, Game *game, const Booth *booth)
{
    App *app = view->app;
    float em = app->canvas.em;
    Layout layout = {booth->board, booth->cell, well_sky(game->rules), .rim = booth->cell + 1};
    box_cut_top(&layout.well, layout.cell * (float)layout.sky);
    ask_pen(view, game);
    app->canvas.em = booth->em;
    draw_board(view, game, &layout);
    if (booth->form == FORM_FULL)
        layout.spare = draw_columns(view, game, booth->left, booth->right);
    else if (booth->form == FORM_SLIM)
        draw_strip(app, game, &view->drawing, booth->right);
    app->canvas.em = booth->text;
    if (booth->form != FORM_FULL && booth->foot.h >= booth->text)
        overlay_draw_line(&view->drawing, app, game->rules, booth->foot);
    app->canvas.em = em;
    return layout;
}
