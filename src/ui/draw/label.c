#include "ui/draw/label.h"

#include "core/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LINE_MAX_BYTES = 1024, FIRST_DENSE_SCRIPT = 0x2E80 };

static const float line_spacing = 1.4F;
static const char ellipsis[] = "…";

/* Japanese typesetting keeps these from the start of a line, and those from its end. */
static const char never_first[] =
    "、。，．・：；？！）」』】ー～…ぁぃぅぇぉっゃゅょァィゥェォッャュョ々,.:;?!)";
static const char never_last[] = "（「『【(";

static float pixels(const Canvas *canvas, Pen pen)
{
    return fmaxf(6, roundf(pen.size * canvas->em));
}

/* Whether the text starts with a character of Chinese, Japanese or Korean. */
static bool is_dense(const char *text)
{
    uint32_t character = 0;
    return text_read(text, &character) && character >= FIRST_DENSE_SCRIPT;
}

/* Such text has no capitals, and needs more pixels than they do. */
static Pen pen_for(const Canvas *canvas, Pen pen, const char *text)
{
    while (*text && !is_dense(text))
        text += text_step(text);
    if (*text) {
        pen.size = fmaxf(pen.size, SDL_clamp(11 / canvas->em, 0.76F, 0.9F));
        pen.caps = false;
    }
    return pen;
}

static void put(Canvas *canvas, Run run, float x, float baseline, Color color)
{
    SDL_Rect rect = {(int)lroundf(x), (int)lroundf(baseline) - run.ascent, 0, 0};
    if (!run.texture || SDL_QueryTexture(run.texture, NULL, NULL, &rect.w, &rect.h) != 0)
        return;
    texture_tint(run.texture, color);
    SDL_RenderCopy(canvas->renderer, run.texture, NULL, &rect);
}

/* Of an average digit. */
static float digit_width(Canvas *canvas, Pen pen)
{
    Run all = fonts_run(canvas->fonts, NULL, pen.face, (int)pixels(canvas, pen), "0123456789", 10);
    return roundf((float)all.width / 10);
}

/* Measures `length` bytes, and draws them from `origin`, on the baseline, unless that is NULL. */
static float set_line(Canvas *canvas, Pen pen, const char *text, size_t length,
                      const SDL_FPoint *origin)
{
    int size = (int)pixels(canvas, pen);
    SDL_Renderer *renderer = origin ? canvas->renderer : NULL;
    float digit = pen.figures ? digit_width(canvas, pen) : 0;
    float width = 0;
    for (size_t at = 0; at < length;) {
        size_t take = pen.caps || pen.figures ? text_step(text + at) : length - at;
        const char capital[] = {(char)(text[at] - 'a' + 'A'), '\0'};
        bool raise = pen.caps && text[at] >= 'a' && text[at] <= 'z';
        Run run =
            fonts_run(canvas->fonts, renderer, pen.face, size, raise ? capital : text + at, take);
        float slack =
            digit > 0 && text[at] >= '0' && text[at] <= '9' ? digit - (float)run.width : 0;
        if (origin)
            put(canvas, run, origin->x + width + slack / 2, origin->y, pen.color);
        width += (float)run.width + slack;
        if (pen.caps)
            width += floorf((float)size * (text[at] == ' ' ? 0.3F : 0.08F));
        at += run.length;
    }
    return width;
}

/* The most bytes, in whole characters, that are no wider than `width`. */
static size_t fitting(Canvas *canvas, Pen pen, const char *text, size_t length, float width)
{
    size_t fits = 0;
    size_t too_long = length > LINE_MAX_BYTES ? LINE_MAX_BYTES : length + 1;
    for (size_t trial = too_long - 1; trial > fits;) {
        while (trial > fits && (text[trial] & 0xC0) == 0x80)
            trial--;
        if (trial == fits)
            trial += text_step(text + fits);
        if (trial >= too_long)
            break;
        *(set_line(canvas, pen, text, trial, NULL) <= width ? &fits : &too_long) = trial;
        trial = (fits + too_long) / 2;
    }
    return fits;
}

/* `more` says that the text goes on after these bytes. */
static float draw_line(Canvas *canvas, Box box, Pen pen, const char *text, size_t length, bool more)
{
    float tail = 0;
    if (more || fitting(canvas, pen, text, length, box.w + 0.5F) < length) {
        tail = set_line(canvas, pen, ellipsis, strlen(ellipsis), NULL);
        length = fitting(canvas, pen, text, length, box.w - tail);
    }
    float width = set_line(canvas, pen, text, length, NULL) + tail;
    SDL_FPoint origin = {box.x + (box.w - width) * (float)pen.align / 2,
                         box.y + box.h / 2 + pixels(canvas, pen) * 0.36F};
    origin.x += set_line(canvas, pen, text, length, &origin);
    if (tail > 0)
        set_line(canvas, pen, ellipsis, strlen(ellipsis), &origin);
    return width;
}

float label_width(Canvas *canvas, Pen pen, const char *text)
{
    return set_line(canvas, pen_for(canvas, pen, text), text, strlen(text), NULL);
}

float draw_label(Canvas *canvas, Box box, Pen pen, const char *text)
{
    pen = pen_for(canvas, pen, text);
    float width = pen.shrink ? label_width(canvas, pen, text) : 0;
    if (width > box.w + 0.5F)
        pen.size = fmaxf(fminf(pen.size, 0.7F), pen.size * box.w / width * 0.92F);
    return draw_line(canvas, box, pen, text, strlen(text), false);
}

float draw_labelf(Canvas *canvas, Box box, Pen pen, const char *format, ...)
{
    char text[LINE_MAX_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return draw_label(canvas, box, pen, text);
}

static bool is_among(const char *text, const char *characters)
{
    char first[5] = "";
    memcpy(first, text, text_step(text));
    return strstr(characters, first);
}

static bool is_katakana(const char *text)
{
    uint32_t character = 0;
    return text_read(text, &character) && character >= U'ァ' && character <= U'ー';
}

/* Between two neighbouring characters: at a space, or beside a script that has none. A run of
 * katakana is most likely one word. */
static bool may_break(const char *before, const char *after)
{
    if (is_katakana(before) && is_katakana(after))
        return false;
    return *after == ' ' || ((is_dense(before) || is_dense(after)) &&
                             !is_among(before, never_last) && !is_among(after, never_first));
}

size_t label_break(const char *text, size_t fits)
{
    size_t last = 0;
    for (size_t at = 0, next = 0; at < fits; at = next) {
        next = at + text_step(text + at);
        if (may_break(text + at, text + next))
            last = next;
    }
    return last ? last : fits ? fits : text_step(text);
}

static size_t line_length(Canvas *canvas, Pen pen, const char *text, float width)
{
    size_t length = strcspn(text, "\n");
    size_t fits = fitting(canvas, pen, text, length, width);
    return fits == length ? length : label_break(text, fits);
}

static float set_paragraph(Canvas *canvas, Box box, Pen pen, const char *text, bool draw)
{
    pen = pen_for(canvas, pen, text);
    float step = roundf(pixels(canvas, pen) * line_spacing);
    float height = 0;
    while (*text && box.h + 0.5F >= step) {
        size_t length = line_length(canvas, pen, text, box.w);
        const char *next = text + length + (text[length] == '\n' || text[length] == ' ');
        Box line = box_cut_top(&box, step);
        if (draw)
            draw_line(canvas, line, pen, text, length, *next && box.h + 0.5F < step);
        height += step;
        text = next;
    }
    return height;
}

float draw_paragraph(Canvas *canvas, Box box, Pen pen, const char *text)
{
    return set_paragraph(canvas, box, pen, text, true);
}

float paragraph_height(Canvas *canvas, float width, Pen pen, const char *text)
{
    return set_paragraph(canvas, (Box){0, 0, width, canvas->bounds.h}, pen, text, false);
}
