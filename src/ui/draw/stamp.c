/* Each picture is a function that gives the distance from a point to its edge, negative inside.
 * The square runs from -1 to 1, with y growing down. */
#include "ui/draw/stamp.h"

#include <math.h>
#include <stdlib.h>

enum { SLOTS = 509, SIZE_MAX_PIXELS = 2048 };

struct Stamps {
    struct {
        int key;
        SDL_Texture *texture;
    } slots[SLOTS];
};

static float rounded(float x, float y, float half_width, float half_height, float radius)
{
    x = fabsf(x) - half_width + radius;
    y = fabsf(y) - half_height + radius;
    return hypotf(fmaxf(x, 0), fmaxf(y, 0)) + fminf(fmaxf(x, y), 0) - radius;
}

/* A line with round ends that starts at the origin. */
static float stroke(float x, float y, float dx, float dy)
{
    float along = fminf(1, fmaxf(0, (x * dx + y * dy) / (dx * dx + dy * dy)));
    return hypotf(x - along * dx, y - along * dy) - 0.13F;
}

/* It points up. */
static float triangle(float x, float y, float size)
{
    return fmaxf(0.866F * fabsf(x) - 0.5F * y, y) - size / 2;
}

static float pattern(int number, float x, float y)
{
    float u = (x + y) * 0.7071F;
    float v = (x - y) * 0.7071F;
    float across = rounded(x, y, 0.5F, 0.12F, 0.08F);
    float upright = rounded(x, y, 0.12F, 0.5F, 0.08F);
    float rising = rounded(u, v, 0.12F, 0.58F, 0.08F);
    float falling = rounded(u, v, 0.58F, 0.12F, 0.08F);
    const float distances[PATTERN_COUNT] = {
        across,
        hypotf(x, y) - 0.28F,
        rising,
        fabsf(hypotf(x, y) - 0.39F) - 0.11F,
        fminf(across, upright),
        triangle(x, y - 0.12F, 0.56F),
        fminf(rising, falling),
        upright,
        rounded(u, v, 0.36F, 0.36F, 0.04F),
        fabsf(rounded(x, y, 0.38F, 0.38F, 0.02F)) - 0.1F,
        falling,
        hypotf(fabsf(x) - 0.3F, fabsf(y) - 0.3F) - 0.16F,
        rounded(x, fabsf(y) - 0.26F, 0.5F, 0.1F, 0.08F),
    };
    return distances[number];
}

/* Tiles keep a gap of whole pixels between them: this one is on the right and below. */
static float tile(float x, float y, float pixel)
{
    float gap = fmaxf(1, roundf(2 / pixel / 26)) * pixel;
    return rounded(x + gap / 2, y + gap / 2, 1 - gap / 2, 1 - gap / 2, 0.2F);
}

static float distance(Stamp stamp, float x, float y, float pixel)
{
    float edge = fmaxf(1, roundf(0.13F / pixel)) * pixel / 2;
    switch (stamp) {
    case STAMP_DISC:
        return hypotf(x, y) - 1;
    case STAMP_RING:
        return fabsf(hypotf(x, y) - 0.9F) - 0.1F;
    case STAMP_TICK:
        return fminf(stroke(x + 0.18F, y - 0.42F, -0.36F, -0.36F),
                     stroke(x + 0.18F, y - 0.42F, 0.72F, -0.8F));
    case STAMP_LEFT:
        return stroke(x + 0.3F, fabsf(y), 0.6F, 0.6F);
    case STAMP_RIGHT:
        return stroke(0.3F - x, fabsf(y), 0.6F, 0.6F);
    case STAMP_PLAY:
        return triangle(y, -x - 0.15F, 1);
    case STAMP_TILE:
    case STAMP_GLOSS:
        return tile(x, y, pixel);
    case STAMP_OUTLINE:
        return fabsf(tile(x, y, pixel) + edge) - edge;
    default:
        return pattern((int)stamp - STAMP_PATTERN, x + pixel / 2, y + pixel / 2);
    }
}

static float coverage(float edge_distance, float pixel)
{
    return fminf(1, fmaxf(0, 0.5F - edge_distance / pixel));
}

static Uint32 shade(Stamp stamp, float x, float y, float pixel)
{
    float alpha = coverage(distance(stamp, x, y, pixel), pixel);
    float light = 1;
    float lip = fmaxf(pixel, 0.15F);
    if (stamp == STAMP_TILE) /* darker toward the foot, and on the lower lip */
        light = 1 - 0.1F * fmaxf(0, y) - 0.2F * (1 - coverage(tile(x, y + lip, pixel), pixel));
    if (stamp == STAMP_GLOSS)
        alpha *=
            0.04F + 0.12F * fmaxf(0, -y) + 0.22F * (1 - coverage(tile(x, y - lip, pixel), pixel));
    return (Uint32)lroundf(alpha * 255) << 24 | (Uint32)lroundf(light * 255) * 0x010101U;
}

static SDL_Texture *make(SDL_Renderer *renderer, Stamp stamp, int size)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, size, size, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!surface)
        return NULL;
    float pixel = 2 / (float)size;
    Uint32 *pixels = surface->pixels;
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            pixels[y * surface->pitch / 4 + x] =
                shade(stamp, ((float)x + 0.5F) * pixel - 1, ((float)y + 0.5F) * pixel - 1, pixel);
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_FreeSurface(surface);
    return texture;
}

Stamps *stamps_new(void)
{
    return calloc(1, sizeof(Stamps));
}

void stamps_forget(Stamps *stamps)
{
    for (int i = 0; i < SLOTS; i++) {
        if (stamps->slots[i].texture)
            SDL_DestroyTexture(stamps->slots[i].texture);
        stamps->slots[i].texture = NULL;
    }
}

void stamps_free(Stamps *stamps)
{
    if (stamps)
        stamps_forget(stamps);
    free(stamps);
}

SDL_Texture *stamp_texture(Canvas *canvas, Stamp stamp, int size)
{
    if (size < 1 || size > SIZE_MAX_PIXELS)
        return NULL;
    int key = size * (STAMP_PATTERN + PATTERN_COUNT) + (int)stamp;
    int *held = &canvas->stamps->slots[key % SLOTS].key;
    SDL_Texture **texture = &canvas->stamps->slots[key % SLOTS].texture;
    if (*texture && *held == key)
        return *texture;
    if (*texture)
        SDL_DestroyTexture(*texture);
    *held = key;
    *texture = make(canvas->renderer, stamp, size);
    return *texture;
}

void draw_stamp(Canvas *canvas, Stamp stamp, Box box, Color color)
{
    float side = roundf(fminf(box.w, box.h));
    SDL_Texture *texture = stamp_texture(canvas, stamp, (int)side);
    if (!texture)
        return;
    SDL_Rect rect = box_pixels(box_center(box, side, side));
    texture_tint(texture, color);
    SDL_RenderCopy(canvas->renderer, texture, NULL, &rect);
}
