/* How the flood spreads. Like kernel.h, this is compiled once for each instruction set. */
#ifndef MINO_SEARCH_SPREAD_H
#define MINO_SEARCH_SPREAD_H

#include "search/maps.h"

typedef struct {
    Vector *fit;   /* where the piece fits */
    Vector *goal;  /* where it could rest */
    Vector *reach; /* where it has been so far */
    Vector *noted; /* as much of that as has had its moves tried. The rest is news */
    Vector *spare; /* room for three groups or two teams, which any step may use */
} Maps;

/* Where the piece starts: at every position open to the sky, or at just one. */
typedef enum { IN_OPEN_AIR, ABOVE_THE_STACK, AMID_THE_STACK } Start;

/* A team is the orientations that advance together. One that waits for another's results needs
 * fewer rounds, but the processor wants some four vectors to work on. So a team is all of a short
 * map, or two opposite orientations, or one that takes several vectors. */
KERNEL int teams_of(Window window)
{
    if (!window.small || window.parts > 1)
        return ORIENTATIONS;
    return window.vectors == ORIENTATIONS ? 2 : 1;
}

KERNEL int team_size(Window window)
{
    return teams_of(window) == ORIENTATIONS ? window.parts : window.vectors / teams_of(window);
}

/* The index of a team's ith vector. */
KERNEL int member(Window window, int team, int i)
{
    return teams_of(window) == ORIENTATIONS ? team * window.parts + i : team + i * teams_of(window);
}

KERNEL void note(Window window, Maps maps, int team)
{
    int size = team_size(window);
    EACH (i, size)
        maps.noted[member(window, team, i)] = maps.reach[member(window, team, i)];
}

KERNEL bool has_news(Window window, Maps maps, int team)
{
    int size = team_size(window);
    Vector news = {0};
    EACH (i, size)
        news |= maps.reach[member(window, team, i)] ^ maps.noted[member(window, team, i)];
    return any(news);
}

/* Slides */

/* Advances group g by at least a shift or a step down. */
KERNEL void slide(Window window, Maps maps, int g)
{
    Vector *reach = maps.reach + g;
    EACH (i, window.parts) {
        int p = window.parts - 1 - i;
        Vector next = shifted_both_ways(window, reach[p]) | lowered(window, reach, p);
        reach[p] |= next & maps.fit[g + p];
    }
}

/* A longer slide, for a piece that has whole rows to cross. */
KERNEL void sweep(Window window, Maps maps, int g)
{
    Vector *reach = maps.reach + g;
    EACH (i, window.parts) {
        int p = window.parts - 1 - i;
        reach[p] = along_rows(window, reach[p], maps.fit[g + p]);
        reach[p] |= lowered(window, reach, p) & maps.fit[g + p];
    }
}

KERNEL void slide_team(Window window, Maps maps, int team)
{
    int groups = groups_of(window) / teams_of(window);
    EACH (i, groups)
        slide(window, maps, member(window, team, i));
}

KERNEL void sweep_team(Window window, Maps maps, int team)
{
    int groups = groups_of(window) / teams_of(window);
    EACH (i, groups)
        sweep(window, maps, member(window, team, i));
}

/* Turns */

/* The vector whose tables serve a team's ith in the nth turn of a set. */
KERNEL int target(Window window, int team, int i, TurnSet set, int n)
{
    int v = member(window, team, i);
    if (teams_of(window) == 1)
        return v;
    return (v + quarters_of(set, n) * window.parts) & (window.vectors - 1);
}

/* Carries the positions that wait to the lanes of a kick's rows. Many a kick stays in the rows of
 * the one before, and is spared this, its slowest step. */
KERNEL void climb(Window window, int team, TurnSet set, const Vector *kick, Vector *waiting)
{
    int size = team_size(window), turns = turns_in(set);
    EACH (n, turns) {
        const Vector *names = table_at(window, kick, n * KICK_TABLES + KICK_WORD);
        EACH (i, size) {
            int v = target(window, team, i, set, n);
            waiting[n * size + i] = permuted(waiting[n * size + i], names[v], window.words);
        }
    }
}

/* Tries one kick, whose tables for vector v are `at`, and returns the positions that still wait.
 * Only the lowest window tells those that soar. Larger ones have rows to spare: see rows_needed. */
KERNEL Vector try_kick(Window window, Maps maps, const Vector *at, int v, Vector waiting)
{
    const Vector *names = table_at(window, at, KICK_WORD);
    size_t to = window.parts > 1 ? vector_named(names) : (size_t)v;
    if (!window.small) /* here `waiting` is in memory, and a pass of climb() would cost more */
        waiting = permuted(waiting, *names, window.words);
    Vector room = maps.fit[to] & *table_at(window, at, KICK_LANDS);
    Vector moved =
        rotated(waiting, *table_at(window, at, KICK_LEFT), *table_at(window, at, KICK_RIGHT));
    maps.reach[to] |= moved & room;
    if (window.small && window.words == LOW_WORDS)
        return moved & (room ^ *table_at(window, at, KICK_STAYS));
    return moved & ~room;
}

/* Takes a team's noted positions through the turns of a set, or through just their first kicks. */
KERNEL void turn(Window window, Maps maps, int team, TurnSet set, bool all_kicks)
{
    const Vector *kick = table_at(window, window.chart->kicks[set], 0);
    const Vector *end = table_at(window, window.chart->kicks[set + 1], 0);
    if (kick == end)
        return;
    int size = team_size(window), turns = turns_in(set);
    uint32_t climbs = window.chart->climbs[set];
    Vector *waiting = maps.spare;
    EACH (n, turns)
        EACH (i, size)
            waiting[n * size + i] =
                turned(window, maps.noted, target(window, team, i, set, n), quarters_of(set, n));
    do {
        if (window.small && (climbs & 1 || !all_kicks))
            climb(window, team, set, kick, waiting);
        climbs >>= 1;
        EACH (n, turns) {
            EACH (i, size) {
                int v = target(window, team, i, set, n);
                waiting[n * size + i] = try_kick(window, maps, kick + v, v, waiting[n * size + i]);
            }
            kick = table_at(window, kick, KICK_TABLES);
        }
    } while (all_kicks && kick != end);
}

KERNEL void turn_every_way(Window window, Maps maps, int team)
{
    turn(window, maps, team, QUARTER_TURNS, true);
    turn(window, maps, team, HALF_TURNS, true);
}

/* First kicks are cheap, and often all that it takes. */
KERNEL void turn_lightly(Window window, Maps maps, int team)
{
    note(window, maps, team);
    turn(window, maps, team, QUARTER_TURNS, false);
}

/* Rounds. They end when the piece has been wherever it could rest, or no team has news. A team is
 * noted before its last slide, so that the turns need not wait for that. */

KERNEL bool reached_goal(Window window, Maps maps)
{
    Vector missing = {0};
    if (window.chart->symmetric) {
        int vectors = distinct_vectors(window);
        EACH (v, vectors)
            missing |= maps.goal[v] & ~(maps.reach[v] | turned(window, maps.reach, v, 2));
    } else {
        EACH_VECTOR (v, window)
            missing |= maps.goal[v] & ~maps.reach[v];
    }
    return !any(missing);
}

/* For a lone team in open air, where a slide costs less than the branch that would spare it. */
KERNEL void spread_alone(Window window, Maps maps)
{
    slide_team(window, maps, 0);
    turn_lightly(window, maps, 0);
    do {
        slide_team(window, maps, 0);
        if (reached_goal(window, maps))
            return;
        note(window, maps, 0);
        slide_team(window, maps, 0);
        turn_every_way(window, maps, 0);
    } while (has_news(window, maps, 0));
}

/* Spreads a team's news, and returns whether the flood goes on. `idle` counts the teams in a row
 * that had none. Amid the stack there is not far to fall, so what the last slide finds can wait for
 * the next go. Looking at the goal pays at every other team. */
KERNEL bool give_a_go(Window window, Maps maps, Start start, int team, int *idle)
{
    if (!has_news(window, maps, team))
        return ++*idle < teams_of(window);
    *idle = 0;
    if (start != IN_OPEN_AIR)
        sweep_team(window, maps, team);
    do {
        note(window, maps, team);
        slide_team(window, maps, team);
    } while (start != AMID_THE_STACK && has_news(window, maps, team));
    if ((team % 2 || teams_of(window) == 1) && reached_goal(window, maps))
        return false;
    turn_every_way(window, maps, team);
    return true;
}

/* In a small window each team has its own copy of the code, and so its own registers and the
 * processor's own guesses at its branches. Team 1 goes first: a piece on its side gets deepest. */
KERNEL void spread_by_teams(Window window, Maps maps, Start start)
{
    int teams = teams_of(window), idle = 0;
    if (start != IN_OPEN_AIR && window.small) {
        sweep(window, maps, 0);
        EACH (team, teams)
            turn_lightly(window, maps, team);
    }
    EACH_VECTOR (v, window) /* all is news */
        maps.noted[v] = (Vector){0};
    if (teams == 1 || !window.small) {
        for (int team = 1; give_a_go(window, maps, start, team % teams, &idle); team++)
            continue;
        return;
    }
    while (give_a_go(window, maps, start, 1, &idle) &&
           (teams == 2 || (give_a_go(window, maps, start, 2, &idle) &&
                           give_a_go(window, maps, start, 3, &idle))) &&
           give_a_go(window, maps, start, 0, &idle))
        continue;
}

KERNEL void spread(Window window, Maps maps, Start start)
{
    if (teams_of(window) == 1 && start == IN_OPEN_AIR)
        spread_alone(window, maps);
    else
        spread_by_teams(window, maps, start);
}

#endif
