/* The results of a game of one seat. */
#include "core/text.h"
#include "ui/draw/chart.h"
#include "ui/play/private.h"
#include "ui/words/words.h"

#include <math.h>
#include <string.h>

enum { PACE_SAMPLES = 64 };

/* In ems. A narrower card has only the figures, above the choices. */
static const float full_width = 44, full_height = 32.6F, least_width = 32;
static const float row_height = 1.45F, graph_height = 18;

static const Pen name_pen = {0.82F, COLOR_DIM, .shrink = true};
static const Pen value_pen = {0.88F, COLOR_TEXT, FACE_BOLD, .align = ALIGN_RIGHT};

static void draw_title(Canvas *canvas, Box *box, const char *title)
{
    draw_heading(canvas, box_cut_top(box, 1.6F * canvas->em), title);
}

static Box cut_row(const Canvas *canvas, Box *box, int left)
{
    return box_cut_top(box, fminf(row_height * canvas->em, box->h / (float)left));
}

static void draw_none(Canvas *canvas, Box box)
{
    draw_label(canvas, cut_row(canvas, &box, 1), (Pen){0.82F, .color = COLOR_FAINT},
               C_("results", "None"));
}

/* ---- The head: the result, and how it stands among the records */

static void draw_difference(const Play *play, Canvas *canvas, Box box, const Summary *summary)
{
    const Summary *best = &play->sitting.chase.best.summary;
    bool race = play_game(play)->rules->race;
    bool better = race ? summary->ticks < best->ticks : summary->score > best->score;
    char gap[FIGURE_SIZE], old[FIGURE_SIZE];
    Pen pen = {1, better ? COLOR_GOOD : COLOR_BAD, FACE_BOLD, .align = ALIGN_RIGHT};
    if (race)
        figure_time_gap(gap, summary->seconds - best->seconds);
    else
        figure_count_gap(gap, summary->score - best->score);
    if (!race || summary->won)
        box_cut_right(&box, draw_label(canvas, box, pen, gap) + 0.7F * canvas->em);
    draw_labelf(canvas, box, (Pen){0.9F, COLOR_DIM, .align = ALIGN_RIGHT, .shrink = true},
                play->sitting.place == 1 ? _("Old record %s") : _("Best %s"),
                title_of_result(old, best, race));
}

static void draw_standing(const Play *play, Canvas *canvas, Box box, const Summary *summary)
{
    const Sitting *sitting = &play->sitting;
    Pen pen = {0.9F, COLOR_DIM, .align = ALIGN_RIGHT, .shrink = true};
    Pen gold = {1.3F, COLOR_GOLD, FACE_BOLD, ALIGN_RIGHT, .shrink = true};
    Box first = box_cut_top(&box, box.h / 2);
    int place = summary->won || summary->score > 0 ? sitting->place : 0;
    if (*summary->practice)
        draw_labelf(canvas, first, pen, _("No record: %s"), _(summary->practice));
    else if (place == 1)
        draw_label(canvas, first, gold,
                   sitting->chase.has_best ? _("New record") : _("First record"));
    else if (place > 1)
        draw_labelf(canvas, first, pen, _("Number %d in your records"), place);
    if (sitting->chase.has_best)
        draw_difference(play, canvas, box, summary);
}

/* A race that was lost has no time to speak of, so it shows how far it got. */
static Figure headline_of(const Play *play, const Summary *summary)
{
    const Game *game = play_game(play);
    Figure figures[FIGURES_MAX];
    const char *key = !game->rules->race ? "score" : summary->won ? "time" : game->rules->figure;
    for (int i = 0, count = figures_list(game, figures); i < count; i++)
        if (strcmp(figures[i].key, key) == 0)
            return figures[i];
    Figure score = {N_("Score"), .key = "score"};
    figure_count(score.text, summary->score);
    return score;
}

static void draw_head(const Play *play, Canvas *canvas, Box *card, const Figure *headline)
{
    const Game *game = play_game(play);
    const Titles *titles = &play->sitting.titles;
    Summary summary = match_summary(play->sitting.match);
    float em = canvas->em;
    Pen verdict = {0.9F, game->won ? COLOR_GOOD : COLOR_BAD, FACE_BOLD, .caps = true};
    Pen note = {0.85F, COLOR_DIM, .shrink = true};
    Box line = box_cut_top(card, 1.6F * em);
    box_cut_left(
        &line, draw_label(canvas, line, verdict, game->won ? _("Complete") : _("Game over")) + em);
    if (strcmp(game->reason, "goal reached") != 0)
        box_cut_left(&line, draw_label(canvas, line, note, S_(game->reason)) + em);
    note.align = ALIGN_RIGHT;
    char name[LABEL_SIZE];
    draw_labelf(canvas, line, note, "%s%s%s", title_of_rules(name, game->rules->name),
                *titles->sets ? " · " : "", titles->sets);

    Box band = box_cut_top(card, 4 * em);
    Box standing = card->w < least_width * em
                       ? box_cut_top(card, 3 * em)
                       : box_inset(box_cut_right(&band, 0.52F * band.w), 0, 0.3F * em);
    Pen large = {3.2F, COLOR_TEXT, FACE_BOLD, .shrink = true};
    box_cut_left(&band, draw_label(canvas, band, large, S_(headline->text)) + 0.6F * em);
    if (strcmp(headline->key, "time") != 0 && strcmp(headline->key, "score") != 0)
        draw_label(canvas, box_cut_bottom(&band, 2.2F * em),
                   (Pen){0.7F, COLOR_DIM, FACE_BOLD, .caps = true}, S_(headline->name));
    draw_standing(play, canvas, standing, &summary);
    draw_box(canvas, box_center(box_cut_top(card, 0.8F * em), card->w, 1), COLOR_RAISED);
}

/* ---- The three columns */

static void draw_entry(Canvas *canvas, Box row, const char *name, const char *value)
{
    char title[2 * NAME_SIZE];
    text_copy(title, sizeof title, name);
    if (*title >= 'a' && *title <= 'z') /* as a script's stats have it */
        *title = (char)(*title - 'a' + 'A');
    box_cut_right(&row, draw_label(canvas, row, value_pen, S_(value)) + canvas->em / 2);
    draw_label(canvas, row, name_pen, title);
}

static int count_items(const Chase *chase, ItemKind kind)
{
    int count = 0;
    for (int i = 0; i < chase->count; i++)
        count += chase->tally[i].kind == kind;
    return count;
}

static void draw_figures(const Play *play, Canvas *canvas, Box box, const Figure *headline)
{
    const Chase *chase = &play->sitting.chase;
    Figure figures[FIGURES_MAX + 1];
    int tallied = count_items(chase, ITEM_FIGURE), count = 0;
    int room = (int)(box.h / canvas->em - 1.6F) - tallied;
    for (int i = 0, all = view_figures(play->scene.views[0], play_game(play), figures); i < all;
         i++)
        if (strcmp(figures[i].key, headline->key) != 0 && count < room)
            figures[count++] = figures[i];
    if (count < room) {
        figures[count] = (Figure){N_("Pieces"), .key = ""};
        figure_count(figures[count++].text, play_game(play)->locked);
    }
    draw_title(canvas, &box, _("Figures"));
    for (int i = 0; i < count; i++)
        draw_entry(canvas, cut_row(canvas, &box, count + tallied - i), S_(figures[i].name),
                   figures[i].text);
    for (const Item *item = chase->tally; item < chase->tally + chase->count; item++)
        if (item->kind == ITEM_FIGURE)
            draw_entry(canvas, cut_row(canvas, &box, tallied--), S_(item->label), item->text);
}

static void draw_clears(const Chase *chase, Canvas *canvas, Box box)
{
    int left = count_items(chase, ITEM_METER);
    draw_title(canvas, &box, _("Clears"));
    if (left == 0)
        draw_none(canvas, box);
    for (const Item *item = chase->tally; item < chase->tally + chase->count; item++) {
        if (item->kind != ITEM_METER)
            continue;
        Box row = cut_row(canvas, &box, left--), bar = box_inset(row, 0, 0.08F * canvas->em);
        bar.w *= item->amount;
        draw_round(canvas, bar, 0.2F * canvas->em, color_fade(COLOR_ACCENT, 0.16F));
        draw_entry(canvas, box_inset(row, 0.4F * canvas->em, 0), S_(item->label), item->text);
    }
}

static void draw_split(const Play *play, Canvas *canvas, Box row, int64_t distance)
{
    const Chase *chase = &play->sitting.chase;
    double rate = play_game(play)->rules->rate;
    int64_t own = course_reached(chase_course(chase), distance);
    int64_t best = course_reached(&chase->course, distance);
    char text[FIGURE_SIZE], name[FIGURE_SIZE];
    if (chase->course.steps.count > 0) {
        Pen pen = {0.8F, own <= best ? COLOR_GOOD : COLOR_BAD, .align = ALIGN_RIGHT,
                   .shrink = true};
        draw_label(canvas, box_cut_right(&row, 3.8F * canvas->em), pen,
                   best < 0 ? "" : figure_time_gap(text, (double)(own - best) / rate));
    }
    draw_entry(canvas, row, figure_count(name, distance), figure_time(text, (double)own / rate));
}

static void draw_splits(const Play *play, Canvas *canvas, Box box)
{
    const Course *course = chase_course(&play->sitting.chase);
    int64_t whole = course_distance(course), step = course_split(course);
    draw_title(canvas, &box, _("Splits"));
    if (whole == 0)
        draw_none(canvas, box);
    for (int64_t from = 0; from < whole; from += step)
        draw_split(play, canvas, cut_row(canvas, &box, 1), SDL_min(from + step, whole));
}

/* ---- Pace */

static int64_t pieces_by(const Match *match, int64_t tick)
{
    const Note *note = notes_at(&match_history(match, 0)->pieces, tick);
    return tick >= match_tick(match) ? match_game(match, 0)->locked : note ? note->value : 0;
}

/* Pieces a second through the first so many ticks, each a mean over its neighbourhood in which the
 * middle counts the most. Returns the highest. */
static float sample_pace(const Match *match, int64_t ticks, float pace[PACE_SAMPLES])
{
    enum { WIDTHS = 8 };
    double rate = match_game(match, 0)->rules->rate, reach = fmax(3 * rate, (double)ticks / 12);
    float highest = 0;
    for (int i = 0; i < PACE_SAMPLES; i++) {
        int64_t middle = ticks * i / (PACE_SAMPLES - 1), pieces = 0, span = 0;
        for (int width = 1; width <= WIDTHS; width++) {
            int64_t half = llround(reach * width / WIDTHS);
            int64_t from = SDL_max(0, middle - half),
                    to = SDL_min(middle + half, match_tick(match));
            pieces += pieces_by(match, to) - pieces_by(match, from);
            span += to - from;
        }
        pace[i] = span > 0 ? (float)((double)pieces * rate / (double)span) : 0;
        highest = fmaxf(highest, pace[i]);
    }
    return highest;
}

static void draw_pace_curve(Canvas *canvas, Box plot, float pace[PACE_SAMPLES], float top, bool own)
{
    for (int i = 0; i < PACE_SAMPLES; i++)
        pace[i] /= top;
    draw_curve(canvas, plot, pace, PACE_SAMPLES, own ? COLOR_ACCENT : color_fade(COLOR_GOLD, 0.7F),
               own);
}

static void draw_pace(const Play *play, Canvas *canvas, Box box)
{
    const Match *match = play->sitting.match, *rival = play->sitting.chase.rival;
    int64_t ticks = SDL_max(1, match_tick(match));
    int64_t shared = rival ? SDL_min(ticks, match_tick(rival)) : 0;
    float own[PACE_SAMPLES], best[PACE_SAMPLES];
    float top = fmaxf(sample_pace(match, ticks, own), rival ? sample_pace(rival, shared, best) : 0);
    char most[FIGURE_SIZE], end[FIGURE_SIZE];
    top = fmaxf(1, ceilf(top));
    figure_count(most, (int64_t)top);
    figure_time(end, (double)ticks / play_game(play)->rules->rate);
    if (rival)
        draw_label(canvas, (Box){box.x, box.y, box.w, 1.7F * canvas->em},
                   (Pen){0.75F, COLOR_GOLD, .align = ALIGN_RIGHT},
                   play->sitting.place == 1 ? _("— Old record") : _("— Best"));
    draw_title(canvas, &box, _("Pieces a second"));
    box_cut_top(&box, 0.2F * canvas->em);
    Box plot = draw_chart(canvas, box, (Axes){most, "0", "0:00", end}), part = plot;
    part.w *= (float)shared / (float)ticks;
    if (rival)
        draw_pace_curve(canvas, part, best, top, false);
    draw_pace_curve(canvas, plot, own, top, true);
}

static void draw_columns(const Play *play, Canvas *canvas, Box box, const Figure *headline)
{
    float gap = 1.6F * canvas->em, column = (box.w - 2 * gap) / 3;
    draw_figures(play, canvas, box_cut_left(&box, column), headline);
    if (!chase_course(&play->sitting.chase))
        return;
    draw_splits(play, canvas, box_cut_right(&box, column));
    draw_clears(&play->sitting.chase, canvas, box_inset(box, gap, 0));
}

/* The graph is beside the choices or, in a tall window, above them. */
void draw_results(Play *play, App *app, Box area)
{
    Canvas *canvas = &app->canvas;
    float em = canvas->em, width = fminf(full_width * em, area.w - 1.4F * em);
    bool tall = area.h > (full_height + graph_height + 2) * em && area.h > area.w;
    Box card =
        draw_card(canvas, box_center(area, width, (full_height + (tall ? graph_height : 0)) * em));
    Summary summary = match_summary(play->sitting.match);
    Figure headline = headline_of(play, &summary);
    draw_head(play, canvas, &card, &headline);
    Box foot = box_cut_bottom(&card, (float)play->results.count * roundf(2.1F * em));
    box_cut_bottom(&card, 0.6F * em);
    if (card.w < least_width * em) {
        draw_figures(play, canvas, card, &headline);
    } else {
        draw_pace(play, canvas,
                  tall ? box_cut_bottom(&card, (graph_height - 2) * em)
                       : box_cut_left(&foot, 0.65F * foot.w));
        box_cut_left(&foot, tall ? 0 : 0.8F * em);
        box_cut_bottom(&card, tall ? 0.6F * em : 0);
        draw_columns(play, canvas, card, &headline);
    }
    card_draw_choices(play, app, &foot, _("Play again"));
}
