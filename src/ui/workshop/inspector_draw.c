#include "ui/draw/widgets.h"
#include "ui/words/words.h"
#include "ui/workshop/inspector.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { PICTURED_KICKS = 6, KICK_COLUMNS = 5 };

static const double solver_seconds = 0.003; /* of each frame */
static const float row_ems = 1.15F;
static const Pen name_pen = {.size = 0.78F, .color = COLOR_DIM, .shrink = true};
static const Pen value_pen = {.size = 0.78F, .color = COLOR_TEXT, .shrink = true};
static const Pen mono_pen = {.size = 0.72F, .color = COLOR_TEXT, .face = FACE_MONO};

Box inspector_area(Inspector *inspector, Box area)
{
    float em = inspector->app->canvas.em;
    if (inspector->open)
        inspector->panel =
            box_cut_right(&area, floorf(SDL_clamp(0.36F * area.w, 17 * em, 24 * em)));
    return area;
}

/* Takes a heading off the top of `room`, and returns its row for a remark. */
static Box heading(Canvas *canvas, Box *room, const char *text)
{
    box_cut_top(room, 0.35F * canvas->em);
    Box row = box_cut_top(room, 1.3F * canvas->em);
    Pen pen = {.size = 0.66F, .color = COLOR_ACCENT, .face = FACE_BOLD, .caps = true};
    box_cut_left(&row, draw_label(canvas, row, pen, text) + 0.6F * canvas->em);
    return row;
}

/* Takes a named row off the top of `room`, and returns the part beside the name. */
static Box named_row(Canvas *canvas, Box *room, const char *name, float ems)
{
    Box row = box_cut_top(room, ems * canvas->em);
    draw_label(canvas, box_cut_left(&row, 4.2F * canvas->em), name_pen, name);
    return row;
}

/* A named value, over a bar if `share` is above 0. */
PRINTF_LIKE(5, 6)
static void reading(Canvas *canvas, Box *room, const char *name, double share, const char *format,
                    ...)
{
    char text[160];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    Box row = named_row(canvas, room, name, row_ems);
    Box bar = box_inset(row, -0.2F * canvas->em, 1);
    bar.w *= (float)fmin(1, share);
    draw_box(canvas, bar, color_fade(COLOR_ACCENT, 0.22F));
    draw_label(canvas, row, value_pen, text);
}

static double share_of(int64_t part, int64_t whole)
{
    return whole > 0 ? (double)part / (double)whole : 0;
}

/* ---- Tools. */

static Box tool_row(Box *room, float em)
{
    return box_inset(box_cut_top(room, 1.9F * em), -0.1F * em, 0.1F * em);
}

/* Takes its button off the row. */
static void draw_tool(Inspector *inspector, int tool, Box *row, float width, bool lit,
                      const char *title)
{
    Canvas *canvas = &inspector->app->canvas;
    float em = canvas->em;
    Box button = inspector->buttons[tool] = box_inset(box_cut_left(row, width), 0.1F * em, 0);
    draw_round(canvas, button, 0.35F * em, color_mix(COLOR_RAISED, COLOR_GOLD, lit ? 0.25F : 0));
    char key[NAME_SIZE];
    box_cut_left(&button, 0.2F * em);
    draw_keycap(canvas, &button, ALIGN_LEFT,
                key_title(key, (Key){KEY_SCANCODE, SDL_SCANCODE_F4 + tool}), COLOR_DIM);
    draw_label(canvas, button, (Pen){0.78F, lit ? COLOR_GOLD : COLOR_TEXT, .shrink = true}, title);
}

/* Returns the room beside the last one. */
static Box draw_tools(Inspector *inspector, Box *room)
{
    float em = inspector->app->canvas.em;
    float width = room->w + 0.2F * em;
    char slow[NAME_SIZE];
    snprintf(slow, sizeof slow, inspector->slowness ? "1/%d" : C_("tool", "Slow"),
             1 << inspector->slowness);
    const char *const titles[TOOL_COUNT] = {
        C_("tool", "Freeze"), C_("tool", "Back"), C_("tool", "Step"), slow,
        C_("tool", "Next"),   C_("tool", "Test"), C_("tool", "Solve")};
    const bool lit[TOOL_COUNT] = {[TOOL_FREEZE] = inspector->frozen,
                                  [TOOL_SLOW] = inspector->slowness > 0,
                                  [TOOL_SOLVE] = inspector->solving};
    Box row = {0};
    if (inspector->watching) {
        row = tool_row(room, em);
        draw_tool(inspector, TOOL_SAVE, &row, width, false, _("Save the last piece as a test"));
    }
    for (int tool = inspector->watching ? TOOL_SOLVE : 0; tool < TOOL_COUNT; tool++) {
        if (tool % 3 == 0)
            row = tool_row(room, em);
        draw_tool(inspector, tool, &row, width / 3, lit[tool], titles[tool]);
    }
    return box_inset(row, 0.3F * em, 0);
}

/* Shows as many as fit around the selected one. From -1, the list starts with garbage. */
static void draw_chips(Canvas *canvas, Chips *chips, Box row, const Rules *rules, int from,
                       int selected)
{
    float em = canvas->em;
    chips->count = SDL_min(SDL_min(CHIPS_MAX, (int)(row.w / row.h)), rules->kind_count - from);
    int first = (selected == GARBAGE ? -1 : selected) - chips->count / 2;
    first = SDL_clamp(first, from, rules->kind_count - chips->count);
    for (int i = 0; i < chips->count; i++) {
        int kind = chips->kinds[i] = first + i < 0 ? GARBAGE : first + i;
        Color color = rules_cell(rules, kind).color;
        Box chip = chips->boxes[i] = box_cut_left(&row, row.h);
        if (kind == selected)
            draw_round(canvas, chip, 0.4F * em, COLOR_TEXT);
        else
            color = color_mix(COLOR_PANEL, color, 0.45F);
        draw_round(canvas, box_inset(chip, 0.12F * em, 0.12F * em), 0.3F * em, color);
        Pen pen = {.size = 0.75F, .face = FACE_BOLD, .align = ALIGN_CENTER};
        pen.color = color_against(color);
        draw_label(canvas, chip, pen, kind == GARBAGE ? "#" : rules->kinds[kind].letter);
    }
}

static void draw_palettes(Inspector *inspector, const Game *game, Box *room)
{
    Canvas *canvas = &inspector->app->canvas;
    box_cut_top(room, 0.2F * canvas->em);
    draw_chips(canvas, &inspector->next_chips, named_row(canvas, room, C_("tool", "Next"), 1.45F),
               game->rules, 0, inspector_next(inspector, game));
    draw_chips(canvas, &inspector->brush_chips, named_row(canvas, room, _("Paint"), 1.45F),
               game->rules, -1, inspector_brush(inspector, game->rules));
}

/* ---- Readings. */

static void draw_piece(Canvas *canvas, const Game *game, Box *room)
{
    const Piece *piece = game_piece(game);
    Box row = heading(canvas, room, _("Piece"));
    if (piece) {
        draw_labelf(canvas, row, value_pen, _("%s, orientation %s, box at %d,%d"),
                    game->rules->kinds[piece->kind].name, orientation_names[piece->orientation],
                    piece->x, piece->y);
    } else if (game_running(game)) {
        draw_labelf(canvas, row, value_pen,
                    game->phase == PHASE_ENTRY ? _("entry delay, %lld left")
                                               : _("clear delay, %lld left"),
                    (long long)(game->wake - game->tick));
    } else {
        draw_label(canvas, row, value_pen,
                   game->phase == PHASE_OVER ? _("game over") : _("stopped"));
    }
    char vars[PIECE_VARS * (NAME_SIZE + 10)] = "";
    for (int i = 0; piece && i < game->rules->var_count; i++)
        snprintf(vars + strlen(vars), sizeof vars - strlen(vars), "%s%s %d", i ? ", " : "",
                 game->rules->var_names[i], piece->vars[i]);
    if (game->rules->var_count > 0)
        reading(canvas, room, _("Vars"), 0, "%s", vars);
}

static void draw_lock(Canvas *canvas, const Game *game, Box *room)
{
    const Timer *timer = &game->timer;
    int left = game_timer_left(game);
    if (timer->state == TIMER_STOPPED)
        reading(canvas, room, _("Lock"), 0, _("stopped, delay %d"), timer->delay);
    else
        reading(canvas, room, _("Lock"), share_of(left, timer->length),
                timer->state == TIMER_PAUSED ? _("%d of %d left, paused") : _("%d of %d left"),
                left, timer->length);
    reading(canvas, room, _("Resets"), 0,
            game_piece(game) && game->resting ? _("%d, on the ground") : "%d", timer->resets);
}

static void draw_gravity(Canvas *canvas, const Game *game, Box *room)
{
    Speed speed = game->gravity;
    double share = share_of(game->fall_count, speed.ticks);
    if (speed.ticks == 0 || speed.rows == 0)
        reading(canvas, room, _("Gravity"), 0, "%s",
                speed.ticks ? _("none") : _("on the ground at once"));
    else if (speed.rows >= speed.ticks)
        reading(canvas, room, _("Gravity"), share, "%.4gG", share_of(speed.rows, speed.ticks));
    else
        reading(canvas, room, _("Gravity"), share, _("%.4g ticks a row"),
                share_of(speed.ticks, speed.rows));
}

static void draw_keys(Canvas *canvas, const Game *game, Box *room)
{
    const Keys *keys = &game->keys;
    const Pace *pace = &game->pace;
    Action way = actions_have(keys->held, keys->latest)  ? keys->latest
                 : actions_have(keys->held, ACTION_LEFT) ? ACTION_LEFT
                                                         : ACTION_RIGHT;
    if (actions_have(keys->held, way))
        reading(canvas, room, _("Repeat"), pace->das > 0 ? keys->charge[way] / pace->das : 0,
                _("%s %.3g of %.3g, ARR %.3g"), action_names[way], keys->charge[way], pace->das,
                pace->arr);
    else
        reading(canvas, room, _("Repeat"), 0, "DAS %.3g, ARR %.3g", pace->das, pace->arr);
    char held[ACTIONS_MAX * NAME_SIZE + 1] = "";
    for (Action action = 0; action < rules_action_count(game->rules); action++)
        if (actions_have(keys->held, action))
            snprintf(held + strlen(held), sizeof held - strlen(held), "%s ",
                     rules_action_name(game->rules, action));
    reading(canvas, room, _("Keys"), 0, "%s", *held ? held : _("none held"));
}

/* ---- The last turn. */

/* The cells that hold the piece at every offset tried, with a margin. */
static SDL_Rect scene_of(const Journal *journal, const Shape *shape, const Kicks *tried)
{
    SDL_Rect scene = {0};
    for (int i = 0; i < tried->count; i++) {
        SDL_Rect cut = {journal->turn.piece.x + tried->offsets[i].x + shape->left - 1,
                        journal->turn.piece.y + tried->offsets[i].y + shape->bottom - 1,
                        shape->width + 2, shape->height + 2};
        SDL_UnionRect(&scene, &cut, &scene);
    }
    return scene;
}

/* The stack as it was, and the piece at one offset, red where it is in the way. */
static void draw_try(Canvas *canvas, Box box, const Journal *journal, const Game *game, int index)
{
    const Kicks *tried = &game->last_turn.tried;
    const Shape *shape = piece_shape(game->rules, &journal->turn.piece);
    SDL_Rect scene = scene_of(journal, shape, tried);
    float cell = floorf(fminf(box.w / (float)scene.w, box.h / (float)scene.h));
    bool fitted = game->last_turn.fitted && index == tried->count - 1;
    int left = journal->turn.piece.x + tried->offsets[index].x + shape->left - scene.x;
    int bottom = journal->turn.piece.y + tried->offsets[index].y + shape->bottom - scene.y;
    box = box_center(box, cell * (float)scene.w, cell * (float)scene.h);
    draw_box(canvas, box, COLOR_BACK);
    for (int y = 0; cell >= 1 && y < scene.h; y++) {
        for (int x = 0; x < scene.w; x++) {
            bool filled = board_filled(&journal->turn.board, scene.x + x, scene.y + y);
            bool piece = x >= left && x < left + shape->width && y >= bottom &&
                         y < bottom + shape->height && shape->rows[y - bottom] >> (x - left) & 1;
            Color color = !piece   ? COLOR_RAISED
                          : filled ? COLOR_BAD
                          : fitted ? COLOR_GOOD
                                   : COLOR_DIM;
            if (piece || filled)
                draw_box(canvas, layout_cell(&(Layout){.well = box, .cell = cell}, x, y), color);
        }
    }
}

static void draw_turn(Canvas *canvas, const Journal *journal, const Game *game, Box *room)
{
    float em = canvas->em;
    const KickTrace *trace = &game->last_turn;
    int count = trace->tried.count;
    bool known = journal->turn.known && journal->turn.piece.kind < game->rules->kind_count;
    char turn[NAME_SIZE + 16] = "";
    if (known)
        snprintf(turn, sizeof turn, "%s %s→%s", game->rules->kinds[journal->turn.piece.kind].name,
                 orientation_names[journal->turn.from],
                 orientation_names[journal->turn.piece.orientation]);
    Box remark = heading(canvas, room, _("Last turn"));
    if (known)
        box_cut_left(&remark, draw_label(canvas, remark, value_pen, turn) + 0.6F * em);
    if (count == 0)
        draw_label(canvas, remark, name_pen, _("no kicks tried"));
    else if (trace->fitted)
        draw_labelf(canvas, remark, value_pen, _("kick %d fitted"), count);
    else
        draw_label(canvas, remark, value_pen, _("none fitted"));

    Box box = box_cut_top(room, 4.1F * em);
    bool pictured = known && count <= PICTURED_KICKS;
    int columns = pictured || count > 4 * KICK_COLUMNS ? SDL_max(KICK_COLUMNS, pictured ? count : 8)
                                                       : KICK_COLUMNS;
    Box row = {0};
    for (int i = 0; i < count; i++) {
        if (i % columns == 0)
            row = box_cut_top(&box, pictured ? box.h : em);
        Box tile = box_cut_left(&row, box.w / (float)columns);
        Pen pen = {.size = 0.72F, .face = FACE_MONO, .align = ALIGN_CENTER};
        pen.color = trace->fitted && i == count - 1 ? COLOR_GOOD : COLOR_DIM;
        draw_labelf(canvas, box_cut_bottom(&tile, em), pen, "%d,%d", trace->tried.offsets[i].x,
                    trace->tried.offsets[i].y);
        if (pictured)
            draw_try(canvas, box_inset(tile, 0.1F * em, 0.1F * em), journal, game, i);
    }
}

/* ---- A perfect clear. */

static int move_at(const Inquiry *inquiry, int x, int y)
{
    bool inside = x >= 0 && x < inquiry->board.width && y >= 0 && y < inquiry->problem.rows;
    return inside ? inquiry->chart[y][x] : -1;
}

/* A cell reaches over to its neighbours in the same piece, so that each piece shows as one. */
static void mark_cell(Canvas *canvas, const Inquiry *inquiry, const Layout *layout, int x, int y)
{
    int move = move_at(inquiry, x, y);
    if (move < 0)
        return;
    Color color = inquiry->rules.kinds[inquiry->solution.moves[move].placement.kind].color;
    color = color_mix(COLOR_BACK, color, move == 0 ? 0.7F : 0.35F);
    float gap = ceilf(layout->cell / 8);
    Box box = box_inset(layout_cell(layout, x, y), gap, gap);
    draw_box(canvas, box, color);
    if (move_at(inquiry, x - 1, y) == move)
        draw_box(canvas, (Box){box.x - 2 * gap, box.y, 2 * gap, box.h}, color);
    if (move_at(inquiry, x, y - 1) == move)
        draw_box(canvas, (Box){box.x, box.y + box.h, box.w, 2 * gap}, color);
    Pen pen = {.size = 0.5F * layout->cell / canvas->em, .face = FACE_BOLD, .align = ALIGN_CENTER};
    pen.color = move == 0 ? color_against(color) : COLOR_TEXT;
    draw_labelf(canvas, layout_cell(layout, x, y), pen, "%d", move + 1);
}

static void draw_solution(Canvas *canvas, const Inquiry *inquiry, const Layout *layout, Box remark)
{
    for (int y = 0; y < inquiry->problem.rows; y++)
        for (int x = 0; x < inquiry->board.width; x++)
            mark_cell(canvas, inquiry, layout, x, y);
    const Solution *solution = &inquiry->solution;
    char order[(PREVIEW_MAX + 2) * sizeof inquiry->rules.kinds->letter + 1] = "", *end = order;
    for (int i = 0; i < solution->count; i++)
        end = stpcpy(stpcpy(end, " "), inquiry->rules.kinds[solution->moves[i].kind].letter);
    Pen pen = {.size = 0.78F, .color = COLOR_GOOD, .shrink = true};
    draw_labelf(canvas, remark, pen,
                solution->holds_first ? _("Hold, then %s") : C_("pieces", "Play %s"), order + 1);
}

static void draw_inquiry(Inspector *inspector, const Match *match, Box remark)
{
    Canvas *canvas = &inspector->app->canvas;
    Inquiry *inquiry = &inspector->inquiry;
    if (!inspector->solving)
        draw_label(canvas, remark, name_pen, _("Is there a perfect clear?"));
    else if (!inquiry_update(inquiry, match, solver_seconds))
        draw_label(canvas, remark, name_pen, _("No piece is in play"));
    else if (inquiry->status == SOLVE_FOUND)
        draw_solution(canvas, inquiry, &inspector->layout, remark);
    else if (inquiry->status == SOLVE_NONE)
        draw_labelf(
            canvas, remark, value_pen,
            P_("None with %d piece in sight", "None with %d pieces in sight", inquiry->length),
            inquiry->length);
    else if (inquiry->status == SOLVE_FAULT)
        draw_label(canvas, remark, value_pen, inquiry->fault.message);
    else
        draw_labelf(canvas, remark, value_pen, _("Trying %d rows…"), inquiry->problem.rows);
    canvas->moving |= inspector->solving && inquiry->status == SOLVE_WORKING && inquiry->solver;
}

/* ---- The whole. */

static float log_step(const Canvas *canvas)
{
    return roundf(0.95F * canvas->em);
}

/* The newest line is the lowest, and those of the newest tick are bright. */
static void draw_log(Canvas *canvas, Box box, const char *title, const Log *log)
{
    Box remark = heading(canvas, &box, title);
    if (log->count == 0)
        draw_label(canvas, remark, name_pen, _("nothing yet"));
    float height = log_step(canvas);
    for (int age = SDL_min(log->count, (int)(box.h / height)) - 1; age >= 0; age--) {
        const LogLine *line = log_line(log, age);
        Box row = box_cut_top(&box, height);
        Pen pen = mono_pen;
        pen.color = COLOR_FAINT;
        draw_labelf(canvas, box_cut_left(&row, 3.6F * canvas->em), pen, "%" PRId64, line->tick);
        pen.color = line->tick == log_line(log, 0)->tick ? COLOR_TEXT : COLOR_DIM;
        draw_label(canvas, row, pen, line->text);
    }
}

/* The piece's box, with its orientation in the corner from which its place is counted. */
static void mark_piece(Canvas *canvas, const Game *game, const Layout *layout)
{
    const Piece *piece = game_piece(game);
    if (!piece)
        return;
    int size = game->rules->kinds[piece->kind].size;
    Box box = layout_cell(layout, piece->x, piece->y + size - 1);
    box.w = box.h = (float)size * layout->cell;
    draw_frame(canvas, box, canvas->em / 12, color_fade(COLOR_TEXT, 0.75F));
    float side = roundf(0.9F * canvas->em);
    Box tag = {box.x - side / 2, box.y + box.h - side / 2, side, side};
    Pen pen = {.size = 0.65F, .color = COLOR_BACK, .face = FACE_BOLD, .align = ALIGN_CENTER};
    draw_round(canvas, tag, side / 4, COLOR_TEXT);
    draw_label(canvas, tag, pen, orientation_names[piece->orientation]);
}

static void draw_title(Canvas *canvas, const Match *match, Box row)
{
    long long tick = match_tick(match);
    long long length = match_tape(match, 0)->length;
    draw_label(canvas, row, (Pen){.size = 1, .color = COLOR_TEXT, .face = FACE_BOLD},
               _("Inspector"));
    Pen pen = value_pen;
    pen.align = ALIGN_RIGHT;
    pen.figures = true;
    if (tick < length)
        draw_labelf(canvas, row, pen, _("tick %lld of %lld"), tick, length);
    else
        draw_labelf(canvas, row, pen, _("tick %lld"), tick);
}

void inspector_draw(Inspector *inspector, const Match *match, const Layout *layout)
{
    if (!inspector->open)
        return;
    Canvas *canvas = &inspector->app->canvas;
    float em = canvas->em;
    const Game *game = match_game(match, 0);
    const Journal *journal = &inspector->journal;
    inspector->layout = *layout;
    mark_piece(canvas, game, layout);

    draw_box(canvas, inspector->panel, COLOR_PANEL);
    Box room = box_inset(inspector->panel, 0.8F * em, 0.4F * em);
    draw_title(canvas, match, box_cut_top(&room, 1.8F * em));
    draw_inquiry(inspector, match, draw_tools(inspector, &room));
    if (!inspector->watching)
        draw_palettes(inspector, game, &room);
    draw_piece(canvas, game, &room);
    draw_lock(canvas, game, &room);
    draw_gravity(canvas, game, &room);
    draw_keys(canvas, game, &room);
    draw_turn(canvas, journal, game, &room);
    float printed = fminf(room.h / 2, 1.7F * em + (float)journal->prints.count * log_step(canvas));
    draw_log(canvas, box_cut_bottom(&room, printed), _("Print"), &journal->prints);
    draw_log(canvas, room, _("Events"), &journal->events);
}
