#include "ui/play/chase.h"

#include "core/text.h"
#include "match/replay.h"
#include "platform/file.h"
#include "platform/folders.h"
#include "script/painter.h"
#include "ui/draw/titles.h"

#include <stdlib.h>
#include <string.h>

enum { UNREAD = -1 };

static const double longest_work = 0.003;

static void drop_rival(Chase *chase)
{
    match_free(chase->rival);
    chase->rival = NULL;
    course_clear(&chase->course);
}

void chase_clear(Chase *chase)
{
    drop_rival(chase);
    shadow_free(chase->shadow);
    *chase = (Chase){0};
}

static const char *measure_of(const Match *match)
{
    const Rules *rules = match_game(match, 0)->rules;
    return rules->race ? rules->figure : "";
}

/* Without its replay a record is still there to beat, but has no splits. */
static void call_rival(Chase *chase, const Match *match, const Record *best)
{
    Fault ignored;
    char *path = record_replay_path(best);
    chase->rival = path ? replay_read(path, &ignored) : NULL;
    free(path);
    text_copy(chase->course.measure, NAME_SIZE, measure_of(match));
    if (chase->rival && !course_note(&chase->course, match_game(chase->rival, 0)))
        drop_rival(chase);
}

void chase_begin(Chase *chase, const Match *match, const Record *best)
{
    bool same = best && chase->rival && strcmp(best->replay, chase->best.replay) == 0;
    chase->has_best = best;
    chase->tick = UNREAD;
    if (best)
        chase->best = *best;
    if (!same)
        drop_rival(chase);
    if (!same && best)
        call_rival(chase, match, best);
}

static bool run_rival(Chase *chase)
{
    Fault ignored;
    double deadline = app_now() + longest_work;
    while (chase->rival && match_running(chase->rival) &&
           match_tick(chase->rival) < match_tape(chase->rival, 0)->length) {
        if (app_now() > deadline)
            return false;
        if (!match_advance(chase->rival, &ignored) ||
            !course_note(&chase->course, match_game(chase->rival, 0)))
            drop_rival(chase);
    }
    return true;
}

static void cast_shadow(Chase *chase, const Match *match)
{
    Fault ignored; /* rules that will not take the layer are played without its figures */
    char *folder = folder_shipped();
    char *layer = folder ? file_path("%s/window/tally.lua", folder) : NULL;
    shadow_free(chase->shadow);
    chase->shadow = layer ? shadow_new(match, layer, measure_of(match), &ignored) : NULL;
    chase->shadowed = match_ruleset(match, 0);
    chase->tick = UNREAD;
    free(layer);
    free(folder);
}

static void read_tally(Chase *chase, Game *game)
{
    Fault ignored;
    Drawing *drawing = game ? malloc(sizeof *drawing) : NULL;
    bool drawn = drawing && painter_draw(game, drawing, &ignored);
    chase->count = drawn ? SDL_min(drawing->count, TALLY_MAX) : 0;
    for (int i = 0; i < chase->count; i++)
        chase->tally[i] = drawing->items[i];
    free(drawing);
}

bool chase_update(Chase *chase, const Match *match)
{
    if (chase->shadowed != match_ruleset(match, 0))
        cast_shadow(chase, match);
    if (chase->shadow && !shadow_follow(chase->shadow, match, longest_work))
        return false;

    /* The tally is by the piece, so it is read only when one has been fixed. */
    Game *game = shadow_game(chase->shadow);
    const Note *piece = notes_at(&match_history(match, 0)->pieces, match_tick(match));
    int64_t tick = !match_running(match) ? match_tick(match) + 1 : piece ? piece->tick : 0;
    if (tick != chase->tick || !game)
        read_tally(chase, game);
    chase->tick = tick;
    return run_rival(chase);
}

const Course *chase_course(const Chase *chase)
{
    return shadow_game(chase->shadow) ? shadow_course(chase->shadow) : NULL;
}

void chase_aside(const Chase *chase, const Match *match, Aside *aside)
{
    const Game *game = match_game(match, 0);
    const Course *course = chase_course(chase);
    int64_t gap = 0;
    aside->count = SDL_min(chase->count, ASIDE_FIGURES);
    for (int i = 0; i < aside->count; i++) {
        aside->figures[i].key = "pace";
        text_copy(aside->figures[i].name, NAME_SIZE, chase->tally[i].label);
        text_copy(aside->figures[i].text, FIGURE_SIZE, chase->tally[i].text);
    }
    aside->best[0] = aside->gap[0] = '\0';
    if (!chase->has_best)
        return;
    title_of_result(aside->best, &chase->best.summary, game->rules->race);
    if (!game->rules->race) {
        gap = game->score - chase->best.summary.score;
        aside->ahead = gap > 0;
        if (game->score > 0)
            figure_count_gap(aside->gap, gap);
    } else if (course && course_gap(course, game->tick, &chase->course, &gap)) {
        aside->ahead = gap < 0;
        aside->behind = gap > 0;
        figure_time_gap(aside->gap, (double)gap / game->rules->rate);
    }
}
