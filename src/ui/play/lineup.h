/* Who plays each seat in the window: people, and bots with pilots. */
#ifndef MINO_UI_PLAY_LINEUP_H
#define MINO_UI_PLAY_LINEUP_H

#include "bot/pilot.h"
#include "ui/play/play.h"

typedef struct {
    BotOptions options;   /* owns its name, which is NULL for a person */
    char name[NAME_SIZE]; /* of its seat */
    Pilot *pilot;         /* or NULL, until the bot is next asked */
    bool gave_up;         /* its seat gets no inputs */
    bool answered;        /* `moves` are for the next tick */
    BotInputs moves;
} Entrant;

/* All zero is nobody. */
typedef struct {
    int count;
    Entrant entrants[SEATS_MAX];
    int people;
    int seats[PLAYERS_MAX]; /* of those */
} Lineup;

/* Each fills an empty lineup, which is to be cleared even on failure. */
bool lineup_enter(Lineup *lineup, const Launch *launch, Fault *fault);

/* For a replay that is taken over. People get their seats back, if any of those is in play, or else
 * the first seat that is. Shipped bots get theirs, and others a stand-in, of which the app is told.
 */
bool lineup_recall(Lineup *lineup, App *app, Match *match, Fault *fault);

void lineup_clear(Lineup *lineup);

/* The person who has a seat, from 0, or NOBODY. */
int lineup_player(const Lineup *lineup, int seat);

/* What a seat is called, in the window and in its replay. "" for a person alone. */
const char *lineup_name(const Lineup *lineup, int seat);

/* Whether the game of any person goes on. */
bool lineup_in_play(const Lineup *lineup, const Match *match);

/* Sets every bot to work on the next tick, and returns at once. One that cannot start gives up. */
bool lineup_ask(Lineup *lineup, const Match *match, Fault *fault);

/* Fills in the bots' inputs for the next tick. While a person is in play a bot that is late loses
 * the tick; otherwise the answer is BOT_THINKING, and the match waits. After a bot has given up,
 * too, the inputs are not set: call it again. */
BotStatus lineup_poll(Lineup *lineup, const Match *match, Inputs *inputs, Fault *fault);

/* Makes the bots forget their plans, for when the match has changed without them. */
void lineup_forget(Lineup *lineup);

#endif
