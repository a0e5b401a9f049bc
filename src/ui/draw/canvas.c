#include "ui/draw/canvas.h"

#include "ui/draw/stamp.h"

#include <math.h>

static Uint8 channel(Color color, int shift)
{
    return (Uint8)(color >> shift);
}

static Uint8 opacity_of(Color color)
{
    return (Uint8)(255 - channel(color, 24));
}

static void set_color(Canvas *canvas, Color color)
{
    Uint8 opacity = opacity_of(color);
    SDL_SetRenderDrawBlendMode(canvas->renderer,
                               opacity == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(canvas->renderer, channel(color, 16), channel(color, 8),
                           channel(color, 0), opacity);
}

void canvas_begin(Canvas *canvas, double now)
{
    int width = 1;
    int height = 1;
    SDL_GetRendererOutputSize(canvas->renderer, &width, &height);
    canvas->bounds = (Box){0, 0, (float)width, (float)height};
    canvas->em = fmaxf(4, fminf(canvas->bounds.w / 40, canvas->bounds.h / 34));
    float ample = 13 * fmaxf(1, canvas->fineness);
    if (canvas->em > ample) /* a larger window gives more to the board than to the text */
        canvas->em = ample + (canvas->em - ample) * 0.65F;
    canvas->em = floorf(canvas->em);
    canvas->now = now;
    canvas->moving = false;
    set_color(canvas, COLOR_BACK);
    SDL_RenderClear(canvas->renderer);
}

void draw_box(Canvas *canvas, Box box, Color color)
{
    SDL_Rect rect = box_pixels(box);
    if (rect.w <= 0 || rect.h <= 0)
        return;
    set_color(canvas, color);
    SDL_RenderFillRect(canvas->renderer, &rect);
}

void draw_round(Canvas *canvas, Box box, float radius, Color color)
{
    SDL_Rect rect = box_pixels(box);
    box = (Box){(float)rect.x, (float)rect.y, (float)rect.w, (float)rect.h};
    float r = floorf(fminf(radius, fminf(box.w, box.h) / 2));
    SDL_Texture *disc = r >= 1 ? stamp_texture(canvas, STAMP_DISC, 2 * (int)r) : NULL;
    if (!disc) {
        draw_box(canvas, box, color);
        return;
    }
    texture_tint(disc, color);
    for (int corner = 0, side = (int)r; corner < 4; corner++) {
        int right = corner % 2;
        int low = corner / 2;
        SDL_Rect from = {right * side, low * side, side, side};
        SDL_Rect to = {rect.x + right * (rect.w - side), rect.y + low * (rect.h - side), side,
                       side};
        SDL_RenderCopy(canvas->renderer, disc, &from, &to);
    }
    draw_box(canvas, box_inset(box_cut_top(&box, r), r, 0), color);
    draw_box(canvas, box_inset(box_cut_bottom(&box, r), r, 0), color);
    draw_box(canvas, box, color);
}

void draw_frame(Canvas *canvas, Box box, float thickness, Color color)
{
    thickness = fmaxf(1, roundf(thickness));
    draw_box(canvas, box_cut_top(&box, thickness), color);
    draw_box(canvas, box_cut_bottom(&box, thickness), color);
    draw_box(canvas, box_cut_left(&box, thickness), color);
    draw_box(canvas, box_cut_right(&box, thickness), color);
}

Color color_fade(Color color, float opacity)
{
    Color left = (Color)lroundf((float)opacity_of(color) * fminf(1, fmaxf(0, opacity)));
    return (color & COLOR_WHITE) | (255 - left) << 24;
}

Color color_mix(Color from, Color to, float amount)
{
    Color mixed = from & ~(Color)COLOR_WHITE;
    for (int shift = 0; shift < 24; shift += 8) {
        float start = channel(from, shift);
        mixed |= (Color)lroundf(start + ((float)channel(to, shift) - start) * amount) << shift;
    }
    return mixed;
}

Color color_against(Color color)
{
    int brightness = (3 * channel(color, 16) + 6 * channel(color, 8) + channel(color, 0)) / 10;
    return brightness > 125 ? COLOR_BLACK : COLOR_WHITE;
}

bool box_has(Box box, float x, float y)
{
    return x >= box.x && x < box.x + box.w && y >= box.y && y < box.y + box.h;
}

Box box_inset(Box box, float dx, float dy)
{
    return (Box){box.x + dx, box.y + dy, box.w - 2 * dx, box.h - 2 * dy};
}

Box box_center(Box box, float w, float h)
{
    return (Box){floorf(box.x + (box.w - w) / 2), floorf(box.y + (box.h - h) / 2), w, h};
}

Box box_cut_top(Box *box, float h)
{
    box->y += h;
    box->h -= h;
    return (Box){box->x, box->y - h, box->w, h};
}

Box box_cut_bottom(Box *box, float h)
{
    box->h -= h;
    return (Box){box->x, box->y + box->h, box->w, h};
}

Box box_cut_left(Box *box, float w)
{
    box->x += w;
    box->w -= w;
    return (Box){box->x - w, box->y, w, box->h};
}

Box box_cut_right(Box *box, float w)
{
    box->w -= w;
    return (Box){box->x + box->w, box->y, w, box->h};
}

SDL_Rect box_pixels(Box box)
{
    int x = (int)floorf(box.x + 0.5F);
    int y = (int)floorf(box.y + 0.5F);
    return (SDL_Rect){x, y, (int)floorf(box.x + box.w + 0.5F) - x,
                      (int)floorf(box.y + box.h + 0.5F) - y};
}

void texture_tint(SDL_Texture *texture, Color color)
{
    SDL_SetTextureColorMod(texture, channel(color, 16), channel(color, 8), channel(color, 0));
    SDL_SetTextureAlphaMod(texture, opacity_of(color));
}
