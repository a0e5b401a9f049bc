#include "ui/workshop/fault_card.h"

#include "core/text.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const Pen message_pen = {.size = 0.95F, .color = COLOR_TEXT};
static const Pen advice_pen = {.size = 0.85F, .color = COLOR_DIM};
static const Pen code_pen = {.size = 0.8F, .face = FACE_MONO};
static const float gutter = 2.8F; /* ems for a line's number */

void fault_card_set(FaultCard *card, const char *title, const Fault *fault, const char *source)
{
    *card = (FaultCard){.title = title, .fault = *fault};
    int wanted = card->fault.line;
    card->first = wanted > EXCERPT_LINES / 2 ? wanted - EXCERPT_LINES / 2 : 1;
    for (int line = 1; wanted > 0 && source && *source && card->count < EXCERPT_LINES; line++) {
        size_t length = strcspn(source, "\n");
        if (line >= card->first) {
            char *text = card->lines[card->count++];
            snprintf(text, EXCERPT_WIDTH, "%.*s", (int)length, source);
            text_clean(text);
        }
        source += length + (source[length] == '\n');
    }
}

const Source *fault_source(const Fault *fault, const Match *match)
{
    for (int seat = 0; seat < match_seats(match); seat++) {
        const Sources *sources = ruleset_recipe(match_ruleset(match, seat))->sources;
        for (int i = 0; i < sources->file_count; i++)
            if (strcmp(sources->files[i].name, fault->file) == 0)
                return &sources->files[i];
    }
    return NULL;
}

/* The line at fault is wrapped, since its end may be what is wrong. The others are cut. */
static float line_height(const FaultCard *card, Canvas *canvas, int index, float width)
{
    float one = paragraph_height(canvas, width, code_pen, "x");
    float all = paragraph_height(canvas, width - (gutter + 0.5F) * canvas->em, code_pen,
                                 card->lines[index]);
    return card->first + index == card->fault.line ? SDL_clamp(all, one, 3 * one) : one;
}

static float excerpt_height(const FaultCard *card, Canvas *canvas, float width)
{
    float height = card->count ? 0.8F * canvas->em : 0;
    for (int i = 0; i < card->count; i++)
        height += line_height(card, canvas, i, width);
    return height;
}

static void draw_excerpt(const FaultCard *card, Canvas *canvas, Box box)
{
    float em = canvas->em;
    draw_round(canvas, box, 0.4F * em, COLOR_BACK);
    box = box_inset(box, 0, 0.4F * em);
    for (int i = 0; i < card->count; i++) {
        bool at_fault = card->first + i == card->fault.line;
        Box row = box_cut_top(&box, line_height(card, canvas, i, box.w));
        if (at_fault)
            draw_box(canvas, row, color_fade(COLOR_BAD, 0.18F));
        char number[16];
        snprintf(number, sizeof number, "%d", card->first + i);
        Pen pen = code_pen;
        pen.color = at_fault ? COLOR_BAD : COLOR_FAINT;
        pen.align = ALIGN_CENTER;
        draw_paragraph(canvas, box_cut_left(&row, gutter * em), pen, number);
        box_cut_right(&row, 0.5F * em);
        pen = code_pen;
        pen.color = at_fault ? COLOR_TEXT : COLOR_DIM;
        (at_fault ? draw_paragraph : draw_label)(canvas, row, pen, card->lines[i]);
    }
}

void fault_card_draw(const FaultCard *card, App *app, Box area, const char *advice,
                     const Hint *hints)
{
    if (!card->title)
        return;
    Canvas *canvas = &app->canvas;
    float em = canvas->em;
    float width = fminf(area.w - 1.5F * em, 44 * em);
    float inside = width - 2.4F * em;
    float message = fminf(paragraph_height(canvas, inside, message_pen, card->fault.message),
                          fmaxf(2 * em, area.h - 22 * em));
    float excerpt = excerpt_height(card, canvas, inside);
    float advised = paragraph_height(canvas, inside, advice_pen, advice);

    draw_box(canvas, area, color_fade(COLOR_BACK, 0.6F));
    Box box = draw_card(canvas, box_center(area, width, message + excerpt + advised + 7.6F * em));
    Pen title = {.size = 1.2F, .color = COLOR_BAD, .face = FACE_BOLD, .shrink = true};
    draw_label(canvas, box_cut_top(&box, 1.6F * em), title, _(card->title));
    box_cut_top(&box, 0.5F * em);
    draw_paragraph(canvas, box_cut_top(&box, message), message_pen, card->fault.message);
    box_cut_top(&box, 0.6F * em);
    if (card->count)
        draw_excerpt(card, canvas, box_cut_top(&box, excerpt));
    draw_hints(app, box_cut_bottom(&box, 1.5F * em), ALIGN_LEFT, hints);
    box_cut_top(&box, 0.7F * em);
    draw_paragraph(canvas, box, advice_pen, advice);
}
