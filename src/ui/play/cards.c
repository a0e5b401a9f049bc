/* The cards of a match of several seats: two people's keys, and the score. */
#include "ui/play/private.h"
#include "ui/words/words.h"

#include <math.h>

static const Pen title_pen = {1.5F, COLOR_TEXT, FACE_BOLD, ALIGN_CENTER, .shrink = true};
static const Pen column_pen = {0.7F, COLOR_DIM, FACE_BOLD, .caps = true};

/* ---- Two people's keys */

/* The first key, and the first button if the player has a controller. */
static void draw_keycaps(App *app, int player, Control control, Box box)
{
    const Keymap *keymap = devices_keymap(&app->devices, player);
    char title[NAME_SIZE];
    if (!actions_have(keymap->offered, (Action)control))
        return;
    for (Device device = 0; device < DEVICE_COUNT; device++) {
        Key key = keymap_keys(keymap, device, control)[0];
        if (key.type != KEY_NONE && (device != DEVICE_PAD || devices_pad(&app->devices, player)))
            draw_keycap(&app->canvas, &box, ALIGN_LEFT, key_title(title, key),
                        device == DEVICE_PAD ? COLOR_ACCENT : COLOR_TEXT);
    }
}

void draw_pair_card(const Play *play, App *app, Box area)
{
    Canvas *canvas = &app->canvas;
    const Sitting *sitting = &play->sitting;
    const Keymap *pair = app->pair;
    Control controls[ACTIONS_MAX];
    char name[LABEL_SIZE];
    int count = 0;
    for (Action action = 0; action < ACTIONS_MAX; action++)
        if (actions_have(pair[0].offered | pair[1].offered, action))
            controls[count++] = (Control)action;
    float em = canvas->em, column = 6.4F * em;
    float step = floorf(fminf(1.7F * em, 22 * em / (float)(count + 1)));
    Box box = card_open(canvas, area, 23 * em, 6.8F * em + step * (float)(count + 1));
    draw_label(canvas, box_cut_top(&box, 2.4F * em), title_pen,
               play_begun(play) ? _("Paused") : title_of_rules(name, play_game(play)->rules->name));
    card_draw_prompt(play, app, &box);
    Box head = box_cut_top(&box, step);
    for (int player = PLAYERS_MAX - 1; player >= 0; player--)
        draw_label(canvas, box_cut_right(&head, column), column_pen,
                   S_(match_name(sitting->match, sitting->lineup.seats[player])));
    for (int i = 0; i < count; i++) {
        Box row = box_cut_top(&box, step);
        for (int player = PLAYERS_MAX - 1; player >= 0; player--)
            draw_keycaps(app, player, controls[i], box_cut_right(&row, column));
        bool first = actions_have(pair[0].offered, (Action)controls[i]);
        draw_label(canvas, row, (Pen){.size = 0.9F, .color = COLOR_DIM},
                   S_(keymap_title(&pair[!first], controls[i])));
    }
}

/* ---- The score */

/* The one seat that has taken the round or, if that decides it, the match; or NOBODY. `takers`
 * counts all that have. */
static int sole_taker(const Sitting *sitting, int *takers)
{
    Series score = sitting_score(sitting);
    int taker = NOBODY;
    *takers = 0;
    for (int seat = 0; seat < sitting->lineup.count; seat++) {
        if (series_over(&score) ? series_won(&score, seat)
                                : score.wins[seat] > sitting->series.wins[seat]) {
            taker = seat;
            ++*takers;
        }
    }
    return *takers == 1 ? taker : NOBODY;
}

const char *play_verdict(char out[LABEL_SIZE], const Play *play)
{
    const Sitting *sitting = &play->sitting;
    bool last = play->state == PLAY_RESULTS;
    char title[SEAT_TITLE_SIZE];
    int takers;
    int seat = sole_taker(sitting, &takers);
    if (takers == 0)
        return _("A draw");
    if (seat == NOBODY)
        return last ? _("The bots win") : _("The bots win the round");
    bool person = lineup_player(&sitting->lineup, seat) != NOBODY;
    if (person && sitting->lineup.people == 1)
        return last ? _("You win") : _("You win the round");
    snprintf(out, LABEL_SIZE, last ? _("%s wins") : _("%s wins the round"),
             person ? S_(match_name(sitting->match, seat))
                    : seat_title(title, sitting->match, seat));
    return out;
}

const char *play_standing(const Play *play, int seat)
{
    const Match *match = play->sitting.match;
    int takers;
    bool open =
        game_running(match_game(match, seat)) && sole_taker(&play->sitting, &takers) != seat;
    return open ? _("In play") : place_title(seat_place(match, seat));
}

/* By their wins, and then by their places in this round. */
static void rank_seats(const Match *match, const Series *score, int order[SEATS_MAX])
{
    for (int seat = 0; seat < match_seats(match); seat++) {
        int at = seat;
        for (; at > 0; at--) {
            int lead = score->wins[seat] - score->wins[order[at - 1]];
            if (lead < 0 ||
                (lead == 0 && seat_place(match, seat) >= seat_place(match, order[at - 1])))
                break;
            order[at] = order[at - 1];
        }
        order[at] = seat;
    }
}

static void draw_standing(const Play *play, Canvas *canvas, const Series *score, int seat, Box row)
{
    const Match *match = play->sitting.match;
    char title[SEAT_TITLE_SIZE];
    float em = canvas->em;
    bool person = lineup_player(&play->sitting.lineup, seat) != NOBODY;
    Pen figure = {0.9F, COLOR_DIM, .align = ALIGN_RIGHT, .shrink = true};
    if (score->first_to > 1)
        draw_labelf(canvas, box_cut_right(&row, 3.4F * em),
                    (Pen){1.1F, COLOR_GOLD, FACE_BOLD, .align = ALIGN_RIGHT}, "%d",
                    score->wins[seat]);
    draw_label(canvas, box_cut_right(&row, 4.4F * em), figure, play_standing(play, seat));
    draw_label(canvas, row, (Pen){1, person ? COLOR_TEXT : COLOR_DIM, FACE_BOLD, .shrink = true},
               seat_title(title, match, seat));
}

static void draw_standings(const Play *play, Canvas *canvas, Box box, float step)
{
    const Match *match = play->sitting.match;
    Series score = sitting_score(&play->sitting);
    int order[SEATS_MAX] = {0};
    Pen pen = column_pen;
    pen.align = ALIGN_RIGHT;
    Box head = box_cut_top(&box, step);
    if (score.first_to > 1)
        draw_label(canvas, box_cut_right(&head, 3.4F * canvas->em), pen, _("Wins"));
    draw_label(canvas, head, pen, score.first_to > 1 ? _("This round") : _("Place"));
    rank_seats(match, &score, order);
    for (int i = 0; i < match_seats(match); i++)
        draw_standing(play, canvas, &score, order[i], box_cut_top(&box, step));
}

void draw_score_card(Play *play, App *app, Box area)
{
    Canvas *canvas = &app->canvas;
    bool last = play->state == PLAY_RESULTS;
    char verdict[LABEL_SIZE];
    float em = canvas->em, step = roundf(1.6F * em);
    float table = step * (float)(play->sitting.lineup.count + 1);
    Box box = card_open(canvas, area, 20 * em, table + (last ? 12.3F : 7.4F) * em);
    Pen title = title_pen;
    title.color = last ? COLOR_GOLD : COLOR_TEXT;
    draw_label(canvas, box_cut_top(&box, 2.8F * em), title, play_verdict(verdict, play));
    draw_standings(play, canvas, box_inset(box, 0.85F * em, 0), step);
    if (last)
        card_draw_choices(play, app, &box, _("Rematch"));
    else if (isinf(play->until))
        card_draw_prompt(play, app, &box);
    else
        draw_label(canvas, box_cut_bottom(&box, 3.6F * em),
                   (Pen){0.95F, COLOR_ACCENT, FACE_BOLD, ALIGN_CENTER, .shrink = true},
                   _("Get ready for the next round"));
}
