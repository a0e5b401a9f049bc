/* How the flood spreads. Like kernel.h, this is compiled once for each instruction set. */
#ifndef MINO_SEARCH_SPREAD_H
#define MINO_SEARCH_SPREAD_H

#include "search/maps.h"

typedef struct {
    Vector *fit;   /* where the piece fits */
    Vector *goal;  /* where it could rest */
    Vector *reach; /* where it has been so far */
    Vector *spare; /* room for three times a team's vectors, which any step may use */
} Maps;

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

/* Slides */

/* Advances group g by at least a shift or a step down. Returns what is new, overlaid. */
KERNEL Vector slide(Window window, Maps maps, int g)
{
    Vector *reach = maps.reach + g, grown = {0};
    EACH (i, window.parts) {
        int p = window.parts - 1 - i;
        Vector next = shifted_both_ways(window, reach[p]) | lowered(window, reach, p);
        next &= maps.fit[g + p];
        grown |= next & ~reach[p];
        reach[p] |= next;
    }
    return grown;
}

KERNEL Vector slide_team(Window window, Maps maps, int team)
{
    Vector grown = {0};
    int groups = groups_of(window) / teams_of(window);
    EACH (i, groups)
        grown |= slide(window, maps, member(window, team, i));
    return grown;
}

/* With vectors a slide costs less than a branch that is guessed wrong, so two go to each test. */
KERNEL void slide_to_the_end(Window window, Maps maps, int team)
{
    do
        if (LANES > 1)
            slide_team(window, maps, team);
    while (any(slide_team(window, maps, team)));
}

KERNEL Vector slide_all(Window window, Maps maps)
{
    Vector grown = {0};
    EACH_GROUP (g, window)
        grown |= slide(window, maps, g);
    return grown;
}

/* Turns */

/* Tries one kick, whose tables for vector v are `at`, and returns the positions that still wait.
 * Only the lowest window tells those that soar. Larger ones have rows to spare: see rows_needed. */
KERNEL Vector try_kick(Window window, Maps maps, const Vector *at, int v, Vector waiting)
{
    const Vector *names = table_at(window, at, KICK_WORD);
    size_t to = window.parts > 1 ? vector_named(names) : (size_t)v;
    Vector room = maps.fit[to] & *table_at(window, at, KICK_LANDS);
    Vector moved = rotated(permuted(waiting, *names, window.words),
                           *table_at(window, at, KICK_LEFT), *table_at(window, at, KICK_RIGHT));
    maps.reach[to] |= moved & room;
    if (window.small && window.words == LOW_WORDS)
        return moved & (room ^ *table_at(window, at, KICK_STAYS));
    return moved & ~room;
}

/* Advances a team by the turns of a set that end in it, or by just their first kicks. */
KERNEL void turn(Window window, Maps maps, int team, TurnSet set, bool all_kicks)
{
    const Vector *kick = table_at(window, window.chart->kicks[set], 0);
    const Vector *end = table_at(window, window.chart->kicks[set + 1], 0);
    if (kick == end)
        return;
    int size = team_size(window), turns = turns_in(set);
    Vector *waiting = maps.spare;
    EACH (n, turns)
        EACH (i, size)
            waiting[n * size + i] =
                turned(window, maps.reach, member(window, team, i), quarters_of(set, n));
    do {
        EACH (n, turns) {
            EACH (i, size) {
                int v = member(window, team, i);
                waiting[n * size + i] = try_kick(window, maps, kick + v, v, waiting[n * size + i]);
            }
            kick = table_at(window, kick, KICK_TABLES);
        }
    } while (all_kicks && kick != end);
}

/* Advances a team by every turn, and one that is alone by a slide too. Returns whether it grew. */
KERNEL bool advance(Window window, Maps maps, int team)
{
    int size = team_size(window);
    Vector *before = maps.spare + 2 * size, unseen = {0}, grown = {0};
    EACH (i, size) {
        before[i] = maps.reach[member(window, team, i)];
        unseen |= maps.fit[member(window, team, i)] ^ before[i];
    }
    if (teams_of(window) > 1 && !any(unseen))
        return false;
    turn(window, maps, team, QUARTER_TURNS, true);
    turn(window, maps, team, HALF_TURNS, true);
    if (teams_of(window) == 1)
        slide_team(window, maps, team);
    EACH (i, size)
        grown |= maps.reach[member(window, team, i)] ^ before[i];
    return any(grown);
}

/* Rounds. They end when the piece has been wherever it could rest, or can go nowhere new. */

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

/* First kicks are cheap, and often all that it takes, so they go before each round of the rest. */
KERNEL void spread_alone(Window window, Maps maps)
{
    do {
        slide_all(window, maps);
        turn(window, maps, 0, QUARTER_TURNS, false);
        slide_all(window, maps);
    } while (!reached_goal(window, maps) && advance(window, maps, 0));
}

/* Gives a team its go, if it is due. `due` has a bit for each team that a turn may lead into from
 * somewhere new. Returns those that are due afterwards: none at the goal. */
KERNEL unsigned give_a_go(Window window, Maps maps, int team, unsigned due)
{
    if (!(due >> team & 1))
        return due;
    due ^= 1U << team;
    if (!advance(window, maps, team))
        return due;
    slide_to_the_end(window, maps, team);
    if (reached_goal(window, maps))
        return 0;
    unsigned all = (1U << teams_of(window)) - 1, neighbours = team % 2 ? 0x5 : 0xa;
    bool flips = window.chart->kicks[HALF_TURNS] != window.chart->kicks[HALF_TURNS + 1];
    return due | (flips ? all : all & neighbours);
}

/* No team can slide any further when another has its go. In a small window each has its own copy
 * of the code, and so its own registers and the processor's own guesses at its branches. */
KERNEL void spread_by_teams(Window window, Maps maps)
{
    while (any(slide_all(window, maps)))
        continue;
    unsigned due = reached_goal(window, maps) ? 0 : (1U << teams_of(window)) - 1;
    for (int team = 0; due && !window.small; team = (team + 1) % ORIENTATIONS)
        due = give_a_go(window, maps, team, due);
    while (due) {
        due = give_a_go(window, maps, 1, due);
        if (teams_of(window) == ORIENTATIONS) {
            due = give_a_go(window, maps, 3, due);
            due = give_a_go(window, maps, 2, due);
        }
        due = give_a_go(window, maps, 0, due);
    }
}

KERNEL void spread(Window window, Maps maps)
{
    if (teams_of(window) == 1)
        spread_alone(window, maps);
    else
        spread_by_teams(window, maps);
}

#endif
