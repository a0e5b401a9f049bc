#include "match/course.h"

#include <stdlib.h>
#include <string.h>

void course_clear(Course *course)
{
    free(course->steps.notes);
    course->steps = (Notes){0};
}

static int64_t measured(const Course *course, const Game *game)
{
    for (const Stat *stat = game->stats; stat < game->stats + game->stat_count; stat++)
        if (stat->type == STAT_INTEGER && strcmp(stat->name, course->measure) == 0)
            return stat->integer % (COUNT_MAX + 1);
    return game->lines;
}

bool course_note(Course *course, const Game *game)
{
    if (game->tick == 0)
        course->start = measured(course, game);
    int64_t distance = llabs(measured(course, game) - course->start);
    return distance <= course_distance(course) ||
           notes_add(&course->steps, (Note){.tick = game->tick, .value = distance});
}

int64_t course_distance(const Course *course)
{
    return course->steps.count ? course->steps.notes[course->steps.count - 1].value : 0;
}

int64_t course_reached(const Course *course, int64_t distance)
{
    for (size_t i = 0; i < course->steps.count; i++)
        if (course->steps.notes[i].value >= distance)
            return course->steps.notes[i].tick;
    return -1;
}

int64_t course_split(const Course *course)
{
    static const int round_numbers[] = {1, 2, 5};
    for (int64_t power = 1;; power *= 10)
        for (size_t i = 0; i < sizeof round_numbers / sizeof *round_numbers; i++)
            if (course_distance(course) <= SPLITS_MAX * round_numbers[i] * power)
                return round_numbers[i] * power;
}

bool course_gap(const Course *course, int64_t tick, const Course *other, int64_t *gap)
{
    int64_t distance = course_distance(course);
    int64_t theirs = distance > 0 ? course_reached(other, distance) : -1;
    int64_t next = course_reached(other, distance + 1);
    *gap = theirs >= 0 ? course_reached(course, distance) - theirs : 0;
    bool overdue = next >= 0 && tick - next > *gap;
    if (overdue)
        *gap = tick - next;
    return theirs >= 0 || overdue;
}
