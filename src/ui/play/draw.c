#include "ui/play/private.h"
#include "ui/view/look.h"
#include "ui/words/words.h"

#include <math.h>
#include <string.h>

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
    const char *text = S_(keymap_title(keymap, control));
    Key shown[2] = {keys[0], keys[1]};
    if (control == (Control)ACTION_LEFT) {
        text = _("Move");
        shown[1] = keymap_keys(keymap, device, (Control)ACTION_RIGHT)[0];
    }
    char titles[2][NAME_SIZE];
    float first = keycap_width(canvas, key_title(titles[0], shown[0])) + 0.3F * canvas->em;
    float width = first + keycap_width(canvas, key_title(titles[1], shown[1]));

    /* A label or its translation may be of any length, and must leave room for a key. */
    Pen pen = {.size = 0.8F, .color = COLOR_DIM, .shrink = true};
    Box label = row;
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
    for (int player = 0; player < lineup->people && !devices_touched(&app->devices); player++) {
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

void card_draw_prompt(const Play *play, App *app, Box *box)
{
    static const char *const prompts[DEVICE_COUNT][2] = {
        {N_("Press any game key to start"), N_("Press any game key to go on")},
        {N_("Press any game button to start"), N_("Press any game button to go on")}};
    char key[NAME_SIZE];
    control_key_title(app, CONTROL_MENU, key);
    Pen pen = {.size = 0.95F,
               .color = COLOR_ACCENT,
               .face = FACE_BOLD,
               .align = ALIGN_CENTER,
               .shrink = true};
    bool touched = devices_touched(&app->devices);
    Box hint = box_cut_bottom(box, 1.5F * app->canvas.em);
    if (!touched)
        draw_hints(app, hint, ALIGN_CENTER, (Hint[]){{*key ? key : "Esc", key, _("Menu")}, {0}});
    draw_label(&app->canvas, box_cut_bottom(box, 2.4F * app->canvas.em), pen,
               _(prompts[touched ? DEVICE_PAD : app->devices.latest][play_begun(play)]));
}

static void draw_ready(const Play *play, App *app, const Layout *layout)
{
    Canvas *canvas = &app->canvas;
    const Rules *rules = play_game(play)->rules;
    float em = canvas->em;
    float text = paragraph_height(canvas, card_width(canvas, layout) - 2.4F * em, note_pen,
                                  S_(rules->description));
    text = fminf(text, 9 * em);
    char options[LABEL_SIZE], name[LABEL_SIZE];
    break_title(options, play->sitting.titles.sets);
    Pen bright = {.size = 0.88F, .color = COLOR_TEXT, .align = ALIGN_CENTER};
    float chosen =
        paragraph_height(canvas, card_width(canvas, layout) - 2.4F * em, bright, options);
    chosen = *options ? fminf(chosen, 8 * em) + em / 2 : 0;
    Box box = open_card(canvas, layout,
                        text + chosen + (play->sitting.chase.has_best ? 10.6F : 8.6F) * em);
    draw_label(canvas, box_cut_top(&box, 2.2F * em), title_pen, title_of_rules(name, rules->name));
    box_cut_top(&box, 0.4F * em);
    draw_paragraph(canvas, box_cut_top(&box, text), note_pen, S_(rules->description));
    if (*options) {
        box_cut_top(&box, em / 2);
        draw_paragraph(canvas, box_cut_top(&box, chosen - em / 2), bright, options);
    }
    draw_hints(app, box_cut_bottom(&box, 1.6F * em), ALIGN_CENTER,
               (Hint[]){{"Ctrl+V", NULL, _("Paste a link or fumen")}, {0}});
    card_draw_prompt(play, app, &box);
    char best[FIGURE_SIZE];
    Pen gold = {.size = 0.95F, .color = COLOR_GOLD, .face = FACE_BOLD, .align = ALIGN_CENTER};
    if (play->sitting.chase.has_best)
        draw_labelf(canvas, box, gold, _("Best %s"),
                    title_of_result(best, &play->sitting.chase.best.summary, rules->race));
}

static void draw_paused(const Play *play, App *app, const Layout *layout)
{
    Box box = open_card(&app->canvas, layout, 6.2F * app->canvas.em);
    draw_label(&app->canvas, box_cut_top(&box, 2.2F * app->canvas.em), title_pen, _("Paused"));
    card_draw_prompt(play, app, &box);
}

static void draw_countdown(const Play *play, Canvas *canvas, Box well)
{
    Pen pen = {.size = 3.6F, .color = COLOR_TEXT, .face = FACE_BOLD, .align = ALIGN_CENTER};
    Box disc = box_center(well, 6 * canvas->em, 6 * canvas->em);
    draw_round(canvas, disc, disc.w, color_fade(COLOR_RAISED, 0.92F));
    draw_labelf(canvas, disc, pen, "%d", play->count);
}

void card_draw_choices(Play *play, App *app, Box *box, const char *again)
{
    const char *const choices[RESULT_CHOICES] = {again, _("Watch the replay"), _("Home"), _("Menu"),
                                                 _("Records")};
    Canvas *canvas = &app->canvas;
    list_begin(&play->results, canvas,
               box_cut_bottom(box, (float)play->results.count * roundf(2.1F * canvas->em)), 2.1F);
    for (int i = 0; i < play->results.count; i++) {
        Box row = list_row(&play->results, i);
        char key[NAME_SIZE];
        control_key_title(app, i == RESULT_AGAIN ? CONTROL_RESTART : CONTROL_MENU, key);
        if ((i == RESULT_AGAIN || i == RESULT_MENU) && *key)
            draw_keycap(canvas, &row, ALIGN_RIGHT, key, COLOR_DIM);
        draw_label(canvas, row, (Pen){.size = 1, .color = COLOR_TEXT, .shrink = true}, choices[i]);
    }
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
                   _("Paused: press any game key"));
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
        draw_box(canvas, area, color_fade(COLOR_BACK, lineup->count > 1 ? 0.45F : 0.8F));
        if (lineup->count > 1)
            draw_score_card(play, app, area);
        else
            draw_results(play, app, area);
    }
}

static void draw_round_line(const Play *play, Canvas *canvas, Box *area)
{
    const Series *series = &play->sitting.series;
    Pen pen = {0.72F, COLOR_DIM, FACE_BOLD, ALIGN_CENTER, .caps = true};
    Box line = box_cut_top(area, roundf(1.5F * canvas->em));
    draw_labelf(canvas, box_cut_bottom(&line, canvas->em), pen, _("Round %d · first to %d"),
                series->rounds + 1, series->first_to);
}

/* The inspector may look under the veil, once no record is at stake. */
static void tell_views(Play *play, bool inspected)
{
    const Sitting *sitting = &play->sitting;
    bool veiled = play->veiled && !(inspected && match_practice(sitting->match));
    for (int seat = 0; seat < sitting->lineup.count; seat++)
        view_aside(play->scene.views[seat])->veiled = veiled;
    chase_aside(&sitting->chase, sitting->match, view_aside(play->scene.views[0]));
}

void play_draw(Screen *screen, App *app)
{
    Play *play = (Play *)screen;
    const Sitting *sitting = &play->sitting;
    const char *caption = sitting->lineup.people == 0      ? _("A bot is playing")
                          : match_practice(sitting->match) ? _("Practice")
                                                           : NULL;
    Box area = workshop_area(play->workshop, app->canvas.bounds);
    Box room = area;
    Series score = sitting_score(sitting);
    if (score.first_to > 1)
        draw_round_line(play, &app->canvas, &room);
    tell_views(play, area.w < app->canvas.bounds.w);
    scene_draw(&play->scene, sitting->match, room, caption, score.first_to > 1 ? score.wins : NULL);
    if (app->settings.show_keys)
        draw_legends(play, app);
    if (app->top == screen && workshop_speed(play->workshop) > 0)
        draw_state(play, app, area);
    workshop_draw(play->workshop, sitting->match, &play->scene.layouts[0]);
}
