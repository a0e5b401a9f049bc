#include "ui/home/private.h"
#include "ui/view/logo.h"
#include "ui/view/look.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PICTURE_CELLS = 4 };

/* ---- Laying out */

static int count_kinds(const Home *home, TileKind first, TileKind last)
{
    int count = 0;
    for (int i = 0; i < home->count; i++)
        count += home->tiles[i].kind >= first && home->tiles[i].kind <= last;
    return count;
}

static int rows_of(int count, int columns)
{
    return (count + columns - 1) / columns;
}

/* Takes rows of this height off the top of the page. Returns the first tile after them. */
static Tile *lay_grid(Tile *tiles, int count, int columns, float height, float gap, Box *page)
{
    float width = (page->w + gap) / (float)columns;
    Box row = {0};
    for (int i = 0; i < count; i++) {
        if (i % columns == 0)
            row = box_cut_top(page, floorf(height) + gap);
        tiles[i].box = (Box){roundf(row.x + (float)(i % columns) * width), row.y,
                             floorf(width - gap), floorf(height)};
    }
    return tiles + count;
}

/* A portrait window has fewer columns. What room there is to spare goes to the tiles. */
Box home_lay_out(Home *home, const Canvas *canvas)
{
    float em = canvas->em, gap = roundf(0.55F * em);
    Box all = box_inset(canvas->bounds, 1.4F * em, 0.8F * em);
    bool tall = all.h > 1.25F * all.w;
    Box page = box_center(all, fminf(all.w, 58 * em), fminf(all.h, (tall ? 74.0F : 42.0F) * em));
    int heads = count_kinds(home, TILE_LAST, TILE_CONTINUE);
    int games = count_kinds(home, TILE_GAME, TILE_GAME);
    int buttons = count_kinds(home, TILE_LIBRARY, TILE_QUIT);
    int head_columns = tall || heads < 2 ? 1 : 2, game_columns = tall ? 2 : 3;
    int button_columns = tall ? 3 : SDL_max(1, buttons);

    float head_rows = (float)rows_of(heads, head_columns);
    float game_rows = (float)rows_of(games, game_columns);
    float button_rows = (float)rows_of(buttons, button_columns);
    float fixed = (2.9F + 1.6F) * em + gap * (head_rows + game_rows + button_rows + 1);
    float unit =
        (page.h - fixed) / (3.4F + 4.8F * head_rows + 3.6F * game_rows + 2.2F * button_rows);
    unit = fminf(unit, 1.7F * em);
    Box logo = box_cut_top(&page, roundf(3.4F * unit));
    Tile *next = lay_grid(home->tiles, heads, head_columns, 4.8F * unit, gap, &page);
    box_cut_top(&page, gap);
    next = lay_grid(next, games, game_columns, 3.6F * unit, gap, &page);
    home->description = box_cut_top(&page, roundf(2.9F * em));
    lay_grid(next, buttons, button_columns, 2.2F * unit, gap, &page);
    return logo;
}

/* ---- Drawing */

static void draw_picture(Canvas *canvas, const Tile *tile, Box box)
{
    size_t rows = SDL_min(json_array_size(tile->picture), PICTURE_CELLS), width = 0;
    const char *lines[PICTURE_CELLS];
    for (size_t y = 0; y < rows; y++) {
        const char *line = json_string_value(json_array_get(tile->picture, y));
        lines[y] = line ? line : "";
        width = SDL_max(width, strnlen(lines[y], PICTURE_CELLS));
    }
    float cell = floorf(box.w / PICTURE_CELLS);
    box = box_center(box, cell * (float)width, cell * (float)rows);
    for (size_t y = 0; y < rows; y++)
        for (size_t x = 0; x < width && lines[y][x]; x++)
            if (lines[y][x] != '.')
                draw_tile(canvas,
                          (Box){box.x + cell * (float)x, box.y + cell * (float)y, cell, cell},
                          (Look){tile->color, NO_PATTERN});
}

static Pen note_pen(const Tile *tile, float size)
{
    return tile->has_best ? (Pen){size, COLOR_GOLD, FACE_BOLD, .shrink = true}
                          : (Pen){0.9F * size, color_fade(COLOR_DIM, 0.85F), .shrink = true};
}

static void draw_game(App *app, const Tile *tile)
{
    Canvas *canvas = &app->canvas;
    float em = canvas->em, scale = SDL_clamp(tile->box.h / (4 * em), 1, 1.25F);
    Box box = box_center(tile->box, tile->box.w - 1.4F * em, 2.7F * em * scale);
    draw_picture(canvas, tile, box_cut_left(&box, 2.5F * em * scale));
    box_cut_left(&box, 0.8F * em);
    Box first = box_cut_top(&box, 0.55F * box.h);
    char key[] = {(char)('0' + tile->number % GAME_KEYS), '\0'};
    if (tile->number <= GAME_KEYS && app->devices.latest == DEVICE_KEYBOARD)
        draw_keycap(canvas, &first, ALIGN_RIGHT, key, COLOR_DIM);
    draw_label(canvas, first, (Pen){1.1F * scale, COLOR_TEXT, FACE_BOLD, .shrink = true},
               tile->name);
    draw_label(canvas, box, note_pen(tile, 0.9F * scale), tile->note);
}

static void draw_head(App *app, const Tile *tile, bool selected)
{
    Canvas *canvas = &app->canvas;
    float em = canvas->em, scale = SDL_clamp(tile->box.h / (5.4F * em), 1, 1.2F);
    bool last = tile->kind == TILE_LAST, keyboard = app->devices.latest == DEVICE_KEYBOARD;
    Box box = box_center(tile->box, tile->box.w - 2.2F * em, 3.6F * em * scale);
    Box first = box_cut_top(&box, 0.38F * box.h);
    if (selected)
        draw_keycap(canvas, &first, ALIGN_RIGHT, keyboard ? "Enter" : "A", COLOR_TEXT);
    else if (!last && keyboard)
        draw_keycap(canvas, &first, ALIGN_RIGHT, "C", COLOR_DIM);
    Pen caption = {0.75F, last ? COLOR_ACCENT : COLOR_GOOD, FACE_BOLD, .caps = true};
    box_cut_left(&first, draw_label(canvas, first, caption, last ? _("Play") : _("Continue")) + em);
    if (tile->has_best)
        draw_labelf(canvas, first, note_pen(tile, 0.9F), _("Best %s"), tile->note);
    else
        draw_label(canvas, first, note_pen(tile, 0.9F), tile->note);
    draw_label(canvas, box, (Pen){1.7F * scale, COLOR_TEXT, FACE_BOLD, .shrink = true}, tile->name);
}

static void draw_one(App *app, const Tile *tile, bool selected, bool hovered)
{
    Canvas *canvas = &app->canvas;
    float radius = 0.6F * canvas->em, rim = fmaxf(1, roundf(0.12F * canvas->em));
    Color ground =
        tile->kind < TILE_GAME ? color_mix(COLOR_PANEL, COLOR_RAISED, 0.5F) : COLOR_PANEL;
    if (selected)
        draw_round(canvas, box_inset(tile->box, -rim, -rim), radius + rim, COLOR_ACCENT);
    draw_round(canvas, tile->box, radius,
               selected  ? color_mix(COLOR_RAISED, COLOR_ACCENT, 0.1F)
               : hovered ? COLOR_RAISED
                         : ground);
    if (tile->kind < TILE_GAME)
        draw_head(app, tile, selected);
    else if (tile->kind == TILE_GAME)
        draw_game(app, tile);
    else
        draw_label(canvas, box_inset(tile->box, 0.3F * canvas->em, 0),
                   (Pen){0.92F, selected ? COLOR_TEXT : COLOR_DIM, FACE_BOLD, ALIGN_CENTER,
                         .shrink = true},
                   tile->name);
}

static void draw_foot(const Home *home, App *app)
{
    const Tile *tile = &home->tiles[home->selected];
    bool options = tile->recipe.stack || tile->has_options, back = home->screen.below;
    const Hint hints[] = {{"Enter", "A", tile->kind <= TILE_GAME ? _("Play") : _("Open")},
                          {options ? "O" : NULL, options ? "X" : NULL, _("Options")},
                          {"Ctrl+V", NULL, _("Paste a link or fumen")},
                          {back ? "Esc" : NULL, back ? "B" : NULL, _("Back")},
                          {0}};
    Box last = home->tiles[home->count - 1].box, row = home->description;
    row.y = last.y + last.h + 0.6F * app->canvas.em;
    row.h = 1.6F * app->canvas.em;
    draw_hints(app, row, ALIGN_CENTER, hints);
}

void home_draw(Screen *screen, App *app)
{
    Home *home = (Home *)screen;
    Canvas *canvas = &app->canvas;
    Box logo = home_lay_out(home, canvas), room = home->description;
    box_cut_bottom(&logo, 0.2F * logo.h);
    draw_logo(canvas, logo, floorf(fminf(logo.h / 5.2F, 0.9F * canvas->em)));
    for (int i = 0; i < home->count; i++)
        draw_one(app, &home->tiles[i], i == home->selected, i == home->hovered);
    Pen pen = {0.85F, COLOR_DIM, .align = ALIGN_CENTER};
    const char *text = home->tiles[home->hovered >= 0 ? home->hovered : home->selected].description;
    room.y -= 0.25F * canvas->em;
    draw_paragraph(
        canvas,
        box_center(room, room.w, fminf(room.h, paragraph_height(canvas, room.w, pen, text))), pen,
        text);
    draw_foot(home, app);
}
