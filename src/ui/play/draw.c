#include "ui/play/private.h"
#include "ui/view/look.h"

#include <math.h>
#include <string.h>

enum { TALLY_MAX = 10 };

static const Pen title_pen = {
    .size = 1.6F, .color = COLOR_TEXT, .face = FACE_BOLD, .align = ALIGN_CENTER, .shrink = true};
static const Pen note_pen = {.size = 0.88F, .color = COLOR_DIM, .align = ALIGN_CENTER};

/* ---- The keys, beside the well */

static void draw_key_row(App *app, int player, Box row, Control control)
{
    Canvas *canvas = &app->canvas;
    const Keymap *keymap = devices_keymap(&app->devices, player);
    Device device = app->devices.used[player];
    const Key *keys = keymap_keys(keymap, device, control);
    const char *text = keymap_title(keymap, control);
    Key shown[2] = {keys[0], keys[1]};
    if (control == (Control)ACTION_LEFT) {
        text = "Move";
        shown[1] = keymap_keys(keymap, device, (Control)ACTION_RIGHT)[0];
    }
    char titles[2][NAME_SIZE];
    float first = keycap_width(canvas, key_title(titles[0], shown[0])) + 0.3F * canvas->em;
    float width = first + keycap_width(canvas, key_title(titles[1], shown[1]));

    /* A script's label may be of any length, and must leave room for a key. */
    Pen pen = {.size = 0.8F, .color = COLOR_DIM};
    Box label = row;
    if (control_is_button(control))
        box_cut_right(&label, first + 1);
    box_cut_left(&row, draw_label(canvas, label, pen, text) + 0.3F * canvas->em);
    bool both = shown[1].type != KEY_NONE && width <= row.w && control < CONTROL_MENU;
    for (int i = both; i >= 0; i--)
        draw_keycap(canvas, &row, ALIGN_RIGHT, titles[i], COLOR_DIM);
}

static void draw_keys(App *app, int player, Actions actions, Box box)
{
    const Keymap *keymap = devices_keymap(&app->devices, player);
    Control controls[CONTROL_COUNT];
    int count = 0;
    for (Control control = 0; control <= (keymap->partner ? CONTROL_MENU - 1 : CONTROL_UNDO);
         control++) {
        bool offered = control >= CONTROL_MENU || actions_have(actions, (Action)control);
        bool bound = keymap_keys(keymap, app->devices.used[player], control)[0].type != KEY_NONE;
        if (offered && bound && control != (Control)ACTION_RIGHT)
            controls[count++] = control;
    }
    float em = app->canvas.em;
    float step = floorf(SDL_clamp(box.h / (float)(count + !count), 1.3F * em + 2, 1.7F * em));
    for (int i = SDL_min(count, (int)(box.h / step)) - 1; i >= 0; i--)
        draw_key_row(app, player, box_cut_bottom(&box, step), controls[i]);
}

static void draw_legends(const Play *play, App *app)
{
    const Lineup *lineup = &play->sitting.lineup;
    float em = app->canvas.em;
    if (lineup->count == 1 && lineup->people == 0)
        draw_keys(app, 0, 0, play->scene.layouts[0].spare);
    for (int player = 0; player < lineup->people; player++) {
        int seat = lineup->seats[player];
        app->canvas.em = lineup->count > 1 ? play->scene.booths[seat].em : em;
        draw_keys(app, player, devices_keymap(&app->devices, player)->offered,
                  play->scene.layouts[seat].spare);
    }
    app->canvas.em = em;
}

/* ---- Cards, over the well */

/* Clearly inside the well, or clearly over it. */
static float card_width(const Canvas *canvas, const Layout *layout)
{
    float em = canvas->em;
    float inside = layout->well.w - 1.4F * em;
    return inside >= 15.5F * em ? fminf(inside, 20 * em)
                                : fmaxf(16 * em, layout->well.w + 1.6F * em);
}

Box card_open(Canvas *canvas, Box anchor, float width, float height)
{
    Box card = box_center(anchor, width, height + 2.2F * canvas->em);
    card.x = fmaxf(0, fminf(card.x, canvas->bounds.w - card.w));
    card.y = fmaxf(0, fminf(card.y, canvas->bounds.h - card.h));
    return draw_card(canvas, card);
}

static Box open_card(Canvas *canvas, const Layout *layout, float height)
{
    return card_open(canvas, layout->well, card_width(canvas, layout), height);
}

static const char *headline(char out[FIGURE_SIZE], const Rules *rules, const Summary *summary)
{
    return rules->race && summary->won ? figure_time(out, summary->seconds)
                                       : figure_count(out, summary->score);
}

void card_draw_prompt(const Play *play, App *app, Box *box)
{
    static const char *const prompts[DEVICE_COUNT][2] = {
        {"Press any game key to start", "Press any game key to go on"},
        {"Press any game button to start", "Press any game button to go on"}};
    char key[NAME_SIZE];
    control_key_title(app, CONTROL_MENU, key);
    Pen pen = {.size = 0.95F,
               .color = COLOR_ACCENT,
               .face = FACE_BOLD,
               .align = ALIGN_CENTER,
               .shrink = true};
    draw_hints(app, box_cut_bottom(box, 1.5F * app->canvas.em), ALIGN_CENTER,
               (Hint[]){{*key ? key : "Esc", key, "Menu"}, {0}});
    draw_label(&app->canvas, box_cut_bottom(box, 2.4F * app->canvas.em), pen,
               prompts[app->devices.latest][play_begun(play)]);
}

/* What records_describe gives, with a line for each option. */
static void list_options(char out[LABEL_SIZE], const char *text)
{
    static const char between[] = " · ";
    while (*text) {
        bool ends = strncmp(text, between, strlen(between)) == 0;
        *out++ = (char)(ends ? '\n' : *text);
        text += ends ? strlen(between) : 1;
    }
    *out = '\0';
}

static void draw_ready(const Play *play, App *app, const Layout *layout)
{
    Canvas *canvas = &app->canvas;
    const Rules *rules = play_game(play)->rules;
    float em = canvas->em;
    float text = paragraph_height(canvas, card_width(canvas, layout) - 2.4F * em, note_pen,
                                  rules->description);
    text = fminf(text, 9 * em);
    char options[LABEL_SIZE];
    list_options(options, play->sitting.options);
    Pen bright = {.size = 0.88F, .color = COLOR_TEXT, .align = ALIGN_CENTER};
    float chosen =
        paragraph_height(canvas, card_width(canvas, layout) - 2.4F * em, bright, options);
    chosen = *options ? fminf(chosen, 8 * em) + em / 2 : 0;
    Box box =
        open_card(canvas, layout, text + chosen + (play->sitting.has_best ? 9.0F : 7.0F) * em);
    draw_label(canvas, box_cut_top(&box, 2.2F * em), title_pen, rules->name);
    box_cut_top(&box, 0.4F * em);
    draw_paragraph(canvas, box_cut_top(&box, text), note_pen, rules->description);
    if (*options) {
        box_cut_top(&box, em / 2);
        draw_paragraph(canvas, box_cut_top(&box, chosen - em / 2), bright, options);
    }
    card_draw_prompt(play, app, &box);
    char best[FIGURE_SIZE];
    Pen gold = {.size = 0.95F, .color = COLOR_GOLD, .face = FACE_BOLD, .align = ALIGN_CENTER};
    if (play->sitting.has_best)
        draw_labelf(canvas, box, gold, "Best  %s", headline(best, rules, &play->sitting.best));
}

static void draw_paused(const Play *play, App *app, const Layout *layout)
{
    Box box = open_card(&app->canvas, layout, 6.2F * app->canvas.em);
    draw_label(&app->canvas, box_cut_top(&box, 2.2F * app->canvas.em), title_pen, "Paused");
    card_draw_prompt(play, app, &box);
}

static void draw_countdown(const Play *play, Canvas *canvas, Box well)
{
    Pen pen = {.size = 3.6F, .color = COLOR_TEXT, .face = FACE_BOLD, .align = ALIGN_CENTER};
    Box disc = box_center(well, 6 * canvas->em, 6 * canvas->em);
    draw_round(canvas, disc, disc.w, color_fade(COLOR_RAISED, 0.92F));
    draw_labelf(canvas, disc, pen, "%d", play->count);
}

static void draw_standing(const Play *play, Canvas *canvas, Box box)
{
    const Sitting *sitting = &play->sitting;
    const char *practice = match_practice(sitting->match);
    char best[FIGURE_SIZE];
    Pen pen = note_pen;
    pen.shrink = true;
    Pen gold = {.size = 1, .color = COLOR_GOLD, .face = FACE_BOLD, .align = ALIGN_CENTER};
    headline(best, play_game(play)->rules, &sitting->best);
    if (!practice && !play_game(play)->won && play_game(play)->score == 0)
        return;
    if (practice)
        draw_labelf(canvas, box, pen, "No record: %s", practice);
    else if (sitting->place == 1)
        draw_label(canvas, box, gold, "New record");
    else if (sitting->place > 1)
        draw_labelf(canvas, box, pen, "Number %d in your records · best %s", sitting->place, best);
    else if (sitting->has_best)
        draw_labelf(canvas, box, pen, "Best %s", best);
}

/* All the figures but the headline's, as many as the card has room for. */
static int list_tally(const Play *play, Figure figures[FIGURES_MAX])
{
    const Game *game = play_game(play);
    const char *shown = game->rules->race && game->won ? "Time" : "Score";
    int count = 0;
    for (int i = 0, all = view_figures(play->scene.views[0], game, figures);
         i < all && count < TALLY_MAX; i++)
        if (strcmp(figures[i].name, shown) != 0)
            figures[count++] = figures[i];
    return count;
}

static void draw_tally(Canvas *canvas, Box box, const Figure *figures, int count)
{
    Pen name = {.size = 0.7F, .color = COLOR_DIM, .face = FACE_BOLD, .caps = true};
    Pen value = {.size = 0.95F, .color = COLOR_TEXT, .face = FACE_BOLD, .align = ALIGN_RIGHT};
    for (int i = 0; i < count; i++) {
        Box row = box_cut_top(&box, box.h / (float)(count - i));
        box_cut_right(&row, draw_label(canvas, row, value, figures[i].text) + canvas->em / 2);
        draw_label(canvas, row, name, figures[i].name);
    }
}

void card_draw_choices(Play *play, App *app, Box *box, const char *again)
{
    const char *const choices[RESULT_CHOICES] = {again, "Watch the replay", "Menu"};
    Canvas *canvas = &app->canvas;
    list_begin(&play->results, canvas,
               box_cut_bottom(box, RESULT_CHOICES * roundf(2.1F * canvas->em)), 2.1F);
    for (int i = 0; i < RESULT_CHOICES; i++) {
        Box row = list_row(&play->results, i);
        char key[NAME_SIZE];
        control_key_title(app, i == RESULT_AGAIN ? CONTROL_RESTART : CONTROL_MENU, key);
        if (i != RESULT_WATCH && *key)
            draw_keycap(canvas, &row, ALIGN_RIGHT, key, COLOR_DIM);
        draw_label(canvas, row, (Pen){.size = 1, .color = COLOR_TEXT}, choices[i]);
    }
}

static void draw_results(Play *play, App *app, const Layout *layout)
{
    Canvas *canvas = &app->canvas;
    const Game *game = play_game(play);
    Summary summary = match_summary(play->sitting.match);
    float em = canvas->em;
    char text[FIGURE_SIZE];
    Pen verdict = {.size = 0.9F, .face = FACE_BOLD, .align = ALIGN_CENTER, .caps = true};
    Pen figure = title_pen;
    verdict.color = game->won ? COLOR_GOOD : COLOR_BAD;
    figure.size = 2.5F;

    Figure figures[FIGURES_MAX];
    int count = list_tally(play, figures);
    Box box = open_card(canvas, layout, (15.4F + 1.5F * (float)count) * em);
    draw_label(canvas, box_cut_top(&box, 1.5F * em), verdict, game->won ? "Complete" : "Game over");
    draw_label(canvas, box_cut_top(&box, 1.2F * em), note_pen, game->reason);
    draw_label(canvas, box_cut_top(&box, 3.2F * em), figure, headline(text, game->rules, &summary));
    draw_standing(play, canvas, box_cut_top(&box, 1.4F * em));
    card_draw_choices(play, app, &box, "Play again");
    draw_tally(canvas, box_inset(box, 0.85F * em, 0.9F * em), figures, count);
}

/* Beside the inspector nothing covers the well. */
static void draw_state(Play *play, App *app, Box area)
{
    Canvas *canvas = &app->canvas;
    const Lineup *lineup = &play->sitting.lineup;
    const Layout *layout = &play->scene.layouts[lineup->seats[0]];
    if (play->state == PLAY_WAITING && area.w < canvas->bounds.w) {
        draw_label(canvas, box_cut_top(&area, 1.6F * canvas->em),
                   (Pen){0.8F, COLOR_ACCENT, FACE_BOLD, .align = ALIGN_CENTER},
                   "Paused: press any game key");
    } else if (play->state == PLAY_WAITING && lineup->people > 1) {
        draw_pair_card(play, app, area);
    } else if (play->state == PLAY_WAITING) {
        (play_begun(play) ? draw_paused : draw_ready)(play, app, layout);
    } else if (play->state == PLAY_COUNTING) {
        for (int player = 0; player < lineup->people; player++)
            draw_countdown(play, canvas, play->scene.layouts[lineup->seats[player]].well);
        if (lineup->people == 0)
            draw_countdown(play, canvas, lineup->count > 1 ? area : layout->well);
    } else if (play->state >= PLAY_BETWEEN) {
        draw_box(canvas, area, color_fade(COLOR_BACK, 0.45F));
        if (lineup->count > 1)
            draw_score_card(play, app, area);
        else
            draw_results(play, app, layout);
    }
}

static void draw_round_line(const Play *play, Canvas *canvas, Box *area)
{
    const Series *series = &play->sitting.series;
    Pen pen = {0.72F, COLOR_DIM, FACE_BOLD, ALIGN_CENTER, .caps = true};
    Box line = box_cut_top(area, roundf(1.5F * canvas->em));
    draw_labelf(canvas, box_cut_bottom(&line, canvas->em), pen, "Round %d · first to %d",
                series->rounds + 1, series->first_to);
}

void play_draw(Screen *screen, App *app)
{
    Play *play = (Play *)screen;
    const Sitting *sitting = &play->sitting;
    const char *caption = sitting->lineup.people == 0      ? "A bot is playing"
                          : match_practice(sitting->match) ? "Practice"
                                                           : NULL;
    Box area = workshop_area(play->workshop, app->canvas.bounds);
    Box room = area;
    Series score = sitting_score(sitting);
    if (score.first_to > 1)
        draw_round_line(play, &app->canvas, &room);
    scene_draw(&play->scene, sitting->match, room, caption, score.first_to > 1 ? score.wins : NULL);
    if (app->settings.show_keys)
        draw_legends(play, app);
    if (app->top == screen && workshop_speed(play->workshop) > 0)
        draw_state(play, app, area);
    workshop_draw(play->workshop, sitting->match, &play->scene.layouts[0]);
}
