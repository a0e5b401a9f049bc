#include "ui/view/scene.h"

#include "ui/draw/label.h"
#include "ui/draw/titles.h"
#include "ui/view/well.h"
#include "ui/words/words.h"

#include <math.h>
#include <string.h>

bool scene_init(Scene *scene, App *app)
{
    *scene = (Scene){.app = app};
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (!(scene->views[seat] = view_new(app)))
            return false;
    return true;
}

void scene_clear(Scene *scene)
{
    for (int seat = 0; seat < SEATS_MAX; seat++)
        view_free(scene->views[seat]);
}

void scene_cast(Scene *scene, const bool people[SEATS_MAX])
{
    bool anyone = false;
    for (int seat = SEATS_MAX - 1; seat >= 0; seat--) {
        scene->people[seat] = people[seat];
        view_mute(scene->views[seat], !people[seat] && (seat > 0 || anyone));
        anyone = anyone || people[seat];
    }
}

void scene_hear(Scene *scene, Hook hook, const Game *game, const Event *event)
{
    Watcher watcher = view_watcher(scene->views[seat_of(game)]);
    watcher.hear(watcher.context, hook, game, event);
}

void scene_reset(Scene *scene, const Match *match)
{
    memset((void *)scene->shown, 0, sizeof scene->shown);
    scene_follow(scene, match);
}

void scene_follow(Scene *scene, const Match *match)
{
    for (int seat = 0; seat < match_seats(match); seat++) {
        if (scene->shown[seat] != match_ruleset(match, seat)) {
            scene->shown[seat] = match_ruleset(match, seat);
            view_reset(scene->views[seat], scene->shown[seat]);
        }
    }
}

const Fault *scene_take_fault(Scene *scene)
{
    const Fault *first = NULL;
    for (int seat = SEATS_MAX - 1; seat >= 0; seat--) {
        const Fault *fault = view_take_fault(scene->views[seat]);
        first = fault ? fault : first;
    }
    return first;
}

/* ---- Names and places */

const char *seat_title(char out[SEAT_TITLE_SIZE], const Match *match, int seat)
{
    char own[NAME_SIZE];
    const char *name = title_of_bot(own, match_name(match, seat));
    bool tells = match_seats(match) == 2 && strcmp(match_name(match, 0), match_name(match, 1)) != 0;
    if (!*name)
        snprintf(out, SEAT_TITLE_SIZE, _("Seat %d"), seat + 1);
    else if (tells)
        snprintf(out, SEAT_TITLE_SIZE, "%s", name);
    else
        snprintf(out, SEAT_TITLE_SIZE, "%d · %s", seat + 1, name);
    return out;
}

static int64_t standing_of(const Game *game)
{
    return game->phase != PHASE_OVER ? INT64_MAX - 1 : game->won ? INT64_MAX : game->tick;
}

int seat_place(const Match *match, int seat)
{
    int place = 1;
    for (int other = 0; other < match_seats(match); other++)
        place += standing_of(match_game(match, other)) > standing_of(match_game(match, seat));
    return place;
}

const char *place_title(int place)
{
    static const char *const titles[SEATS_MAX] = {N_("1st"), N_("2nd"), N_("3rd"), N_("4th"),
                                                  N_("5th"), N_("6th"), N_("7th"), N_("8th")};
    return _(titles[place - 1]);
}

/* ---- Drawing */

static void arrange(Scene *scene, const Match *match, Box area)
{
    Box old = scene->area;
    bool stands = old.x == area.x && old.y == area.y && old.w == area.w && old.h == area.h;
    for (int seat = 0; seat < match_seats(match); seat++) {
        const Rules *rules = match_game(match, seat)->rules;
        Tenant now = {rules->width, rules->height + well_sky(rules), scene->people[seat]};
        Tenant *before = &scene->tenants[seat];
        stands = stands && before->width == now.width && before->rows == now.rows;
        *before = now;
    }
    scene->area = area;
    float em = scene->app->canvas.em;
    if (!stands)
        booths_arrange(scene->tenants, match_seats(match), box_inset(area, 0.3F * em, 0.3F * em),
                       em, scene->booths);
}

static void draw_head(Scene *scene, const Match *match, int seat, const int *wins)
{
    Canvas *canvas = &scene->app->canvas;
    const Booth *booth = &scene->booths[seat];
    Box head = booth->head;
    char title[SEAT_TITLE_SIZE];
    Pen pen = {booth->text / canvas->em, COLOR_GOLD, FACE_BOLD, .align = ALIGN_RIGHT};
    if (wins && (wins[seat] > 0 || head.w >= 8 * booth->text))
        box_cut_right(&head, draw_labelf(canvas, head, pen, "%d", wins[seat]) + booth->text / 3);
    pen.color = scene->people[seat] ? COLOR_TEXT : COLOR_DIM;
    pen.align = ALIGN_LEFT;
    pen.shrink = true;
    draw_label(canvas, head, pen, seat_title(title, match, seat));
}

static void draw_place(Canvas *canvas, const Match *match, int seat, const Layout *layout)
{
    Box well = layout->well;
    const Game *game = match_game(match, seat);
    int place = seat_place(match, seat);
    float size = floorf(fminf(well.w / 4, fminf(well.h / 2, 3 * canvas->em)));
    Pen pen = {size / canvas->em, game->won ? COLOR_GOLD : COLOR_TEXT, FACE_BOLD, ALIGN_CENTER,
               .shrink = true};
    box_cut_top(&well, -layout->cell * (float)layout->sky);
    draw_box(canvas, well, color_fade(COLOR_BACK, game->won ? 0.35F : 0.65F));
    well.h /= 2; /* clear of a card in the middle */
    draw_label(canvas, well, pen, game->won || place > 1 ? place_title(place) : _("Out"));
}

void scene_draw(Scene *scene, const Match *match, Box area, const char *caption, const int *wins)
{
    if (match_seats(match) == 1) {
        scene->layouts[0] = view_draw(scene->views[0], match_game(match, 0), area, caption);
        return;
    }
    arrange(scene, match, area);
    for (int seat = 0; seat < match_seats(match); seat++) {
        Game *game = match_game(match, seat);
        scene->layouts[seat] = view_draw_booth(scene->views[seat], game, &scene->booths[seat]);
        draw_head(scene, match, seat, wins);
        if (game->phase == PHASE_OVER)
            draw_place(&scene->app->canvas, match, seat, &scene->layouts[seat]);
    }
}
