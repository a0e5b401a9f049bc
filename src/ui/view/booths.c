/* Tries every plan, each as large as it fits, and takes the best. A booth is measured in units: the
 * side of a cell, if the board is of the usual size. */
#include "ui/view/booths.h"

#include <math.h>

enum { SMALL, LARGE, RANKS };
enum { BISECTIONS = 14, SMALLEST_TILE = 5, SMALLEST_EM = 8 };

/* In units. */
static const float body_height = 22, margin = 0.35F, column_em = 0.55F;
static const float column_width = 4.6F, strip_width = 3.2F, gutter = 0.55F;

static const float meter_width = 1.3F; /* cells */
static const float largest_unit = 3;   /* ems */

/* How much size a form is worth giving up for, in the booths that matter most. */
static const float worths[] = {[FORM_BARE] = 1, [FORM_SLIM] = 1.2F, [FORM_FULL] = 1.5F};

typedef struct {
    const Tenant *tenants;
    int count, counts[RANKS];
    Box area;
    float em;
} Task;

typedef struct {
    Form forms[RANKS];
    float share; /* of the unit, that a small booth has */
    int across;  /* small booths in a row */
    bool below;  /* or else they are to the right of the large ones */
    float unit;
} Plan;

typedef struct {
    float w, h;
} Size;

/* ---- One booth */

static float cell_for(const Tenant *tenant, float unit)
{
    float span = fmaxf(14, fmaxf((float)tenant->rows, 0.8F * (float)tenant->width));
    float cell = body_height * unit / span;
    return cell < SMALLEST_TILE ? cell : floorf(cell);
}

static float text_for(float unit, float em)
{
    return floorf(SDL_clamp(0.8F * unit, 0.8F * em, 1.2F * em));
}

static float foot_for(Form form, float unit, float em)
{
    return form != FORM_FULL && unit >= 0.45F * em ? 1.5F * text_for(unit, em) + 0.7F * unit
                                                   : 0.7F * unit;
}

static Size size_for(const Tenant *tenant, Form form, float unit, float em)
{
    float sides = form == FORM_FULL   ? 2 * column_width + gutter
                  : form == FORM_SLIM ? strip_width + gutter
                                      : 0;
    return (Size){((float)tenant->width + meter_width) * cell_for(tenant, unit) +
                      (sides + 2 * margin) * unit,
                  1.5F * text_for(unit, em) + body_height * unit + foot_for(form, unit, em)};
}

static Booth furnish(const Tenant *tenant, Form form, float unit, float em, Box place)
{
    Size size = size_for(tenant, form, unit, em);
    Booth booth = {.form = form,
                   .box = {place.x + (place.w - size.w) / 2, place.y, size.w, size.h},
                   .cell = cell_for(tenant, unit),
                   .em = fmaxf(1, floorf(column_em * unit)),
                   .text = text_for(unit, em)};
    Box room = box_inset(booth.box, margin * unit, 0);
    booth.head = box_cut_top(&room, 1.5F * booth.text);
    booth.foot = box_cut_bottom(&room, foot_for(form, unit, em));
    box_cut_top(&booth.foot, 0.35F * unit); /* for the lock cue */
    box_cut_bottom(&booth.foot, 0.35F * unit);
    float height = booth.cell * (float)tenant->rows;
    Box sides = room;
    box_cut_top(&sides, fminf(room.h - height + 2 * booth.cell, 3 * unit));
    if (form == FORM_FULL)
        booth.left = box_cut_left(&sides, column_width * unit);
    if (form != FORM_BARE)
        booth.right =
            box_cut_right(&sides, (form == FORM_FULL ? column_width : strip_width) * unit);
    booth.board =
        (Box){floorf(sides.x + meter_width * booth.cell), floorf(room.y + room.h - height),
              booth.cell * (float)tenant->width, height};
    float indent = booth.board.x - booth.head.x;
    box_cut_left(&booth.head, booth.board.w < 6 * booth.text ? 0 : indent);
    box_cut_left(&booth.foot, indent);
    if (form == FORM_FULL)
        booth.head.w = booth.board.w;
    return booth;
}

/* ---- All of them */

static float unit_of(const Plan *plan, int rank)
{
    return rank == LARGE ? plan->unit : plan->unit * plan->share;
}

/* The place that holds any booth of a rank. */
static Size place_for(const Task *task, const Plan *plan, int rank)
{
    Size place = {0};
    for (const Tenant *tenant = task->tenants; tenant < task->tenants + task->count; tenant++) {
        if (tenant->large != rank)
            continue;
        Size size = size_for(tenant, plan->forms[rank], unit_of(plan, rank), task->em);
        place = (Size){fmaxf(place.w, size.w), size.h};
    }
    return place;
}

static int across_in(const Task *task, const Plan *plan, int rank)
{
    return rank == LARGE ? task->counts[LARGE] : plan->across;
}

static Size grid_for(const Task *task, const Plan *plan, int rank)
{
    Size place = place_for(task, plan, rank);
    int across = SDL_max(1, across_in(task, plan, rank));
    int down = (task->counts[rank] + across - 1) / across;
    return (Size){place.w * (float)across, place.h * (float)down};
}

static Size whole_for(const Task *task, const Plan *plan)
{
    Size large = grid_for(task, plan, LARGE), small = grid_for(task, plan, SMALL);
    return plan->below ? (Size){fmaxf(large.w, small.w), large.h + small.h}
                       : (Size){large.w + small.w, fmaxf(large.h, small.h)};
}

static void enlarge(const Task *task, Plan *plan)
{
    float fits = 0, step = largest_unit * task->em;
    for (int i = 0; i < BISECTIONS; i++) {
        step /= 2;
        plan->unit = fits + step;
        Size whole = whole_for(task, plan);
        if (whole.w <= task->area.w && whole.h <= task->area.h)
            fits = plan->unit;
    }
    plan->unit = fits;
}

/* The size of the large booths counts for more than that of the others. */
static float merit(const Task *task, const Plan *plan)
{
    float product = 1;
    for (int rank = 0; rank < RANKS; rank++) {
        Form form = plan->forms[rank];
        float unit = unit_of(plan, rank);
        if (task->counts[rank] == 0)
            continue;
        if ((form == FORM_FULL && column_em * unit < fmaxf(SMALLEST_EM, task->em / 2)) ||
            (form == FORM_SLIM && rank == SMALL && unit < SMALLEST_TILE))
            return 0;
        product *= powf(unit * worths[form], rank == LARGE ? 1 : 0.4F);
    }
    return product;
}

/* Tries the plan with every grid and pair of forms. */
static void try_out(const Task *task, Plan plan, Plan *best)
{
    for (plan.across = 1; plan.across <= SDL_max(1, task->counts[SMALL]); plan.across++) {
        for (plan.forms[LARGE] = FORM_SLIM; plan.forms[LARGE] <= FORM_FULL; plan.forms[LARGE]++) {
            for (Form form = FORM_BARE; form <= FORM_FULL; form++) {
                plan.forms[SMALL] = form;
                enlarge(task, &plan);
                if (merit(task, &plan) > merit(task, best))
                    *best = plan;
            }
        }
    }
}

/* A last row that is not full is centred. */
static void place_rank(const Task *task, const Plan *plan, int rank, Box room, Booth *booths)
{
    Size place = place_for(task, plan, rank), grid = grid_for(task, plan, rank);
    int across = across_in(task, plan, rank);
    room.y += (room.h - grid.h) / 2;
    for (int seat = 0, placed = 0; seat < task->count; seat++) {
        if (task->tenants[seat].large != rank)
            continue;
        int row = placed / across, column = placed++ % across;
        int in_row = SDL_min(across, task->counts[rank] - row * across);
        Box box = {room.x + (room.w - place.w * (float)in_row) / 2 + place.w * (float)column,
                   room.y + place.h * (float)row, place.w, place.h};
        booths[seat] =
            furnish(&task->tenants[seat], plan->forms[rank], unit_of(plan, rank), task->em, box);
    }
}

void booths_arrange(const Tenant *tenants, int count, Box area, float em, Booth *booths)
{
    static const float shares[] = {0.8F, 0.68F, 0.56F, 0.46F, 0.38F, 0.3F, 0.22F};
    Task task = {tenants, count, .area = area, .em = em};
    for (int seat = 0; seat < count; seat++)
        task.counts[tenants[seat].large]++;
    Plan best = {.across = 1};
    if (task.counts[LARGE] == 0 || task.counts[SMALL] == 0)
        try_out(&task, (Plan){.share = 1}, &best);
    else
        for (size_t i = 0; i < 2 * SDL_arraysize(shares); i++)
            try_out(&task, (Plan){.share = shares[i / 2], .below = i % 2}, &best);

    Size whole = whole_for(&task, &best), large = grid_for(&task, &best, LARGE);
    Box room = {area.x + (area.w - whole.w) / 2, area.y + (area.h - whole.h) / 2, whole.w, whole.h};
    place_rank(&task, &best, LARGE,
               best.below ? box_cut_top(&room, large.h) : box_cut_left(&room, large.w), booths);
    place_rank(&task, &best, SMALL, room, booths);
}
