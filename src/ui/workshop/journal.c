#include "ui/workshop/journal.h"

#include "core/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

const LogLine *log_line(const Log *log, int age)
{
    return &log->lines[(log->end + LOG_LINES - 1 - age) % LOG_LINES];
}

static void log_cut(Log *log, int64_t tick)
{
    for (; log->count > 0 && log_line(log, 0)->tick > tick; log->count--)
        log->end = (log->end + LOG_LINES - 1) % LOG_LINES;
}

/* Lines from a later tick are of a game that has since gone back or begun again. */
PRINTF_LIKE(3, 4)
static void log_add(Log *log, const Game *game, const char *format, ...)
{
    char text[2 * LOG_LINE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    log_cut(log, game->tick);
    log->lines[log->end].tick = game->tick;
    text_copy(log->lines[log->end].text, LOG_LINE_SIZE, text);
    log->end = (log->end + 1) % LOG_LINES;
    log->count += log->count < LOG_LINES;
}

void journal_cut(Journal *journal, int64_t tick)
{
    log_cut(&journal->events, tick);
    log_cut(&journal->prints, tick);
    journal->turn.known &= journal->turn.tick <= tick;
}

static void note_turn(Journal *journal, const Game *game, Piece turned, int from)
{
    journal->turn.known = true;
    journal->turn.tick = game->tick;
    journal->turn.from = from;
    journal->turn.piece = turned;
    journal->turn.board = game->board;
    journal->turn.board.cells = NULL;
}

/* A turn that fails is heard only as its press. */
static void hear_press(Journal *journal, const Game *game, Action action)
{
    log_add(&journal->events, game, "press %s", rules_action_name(game->rules, action));
    if (game_piece(game) &&
        (action == ACTION_CW || action == ACTION_CCW || action == ACTION_FLIP)) {
        Piece turned = game->piece;
        turned.orientation = (uint8_t)orientation_after(turned.orientation, action);
        note_turn(journal, game, turned, game->piece.orientation);
    }
}

static void hear_turn(Journal *journal, const Game *game, const Event *event)
{
    Piece turned = event->piece;
    log_add(&journal->events, game, "turn %s→%s, kick %d,%d", orientation_names[event->from],
            orientation_names[turned.orientation], turned.kick.x, turned.kick.y);
    piece_move(&turned, -turned.kick.x, -turned.kick.y);
    note_turn(journal, game, turned, event->from);
}

static void hear_outcome(Log *log, Hook hook, const Game *game, const Event *event)
{
    const Outcome *outcome = event->outcome;
    if (hook == ON_LOCK)
        log_add(log, game, "lock %s%s%s%s", game->rules->kinds[event->piece.kind].name,
                outcome->forced ? ", forced" : "", *outcome->spin ? ", spin " : "", outcome->spin);
    else
        log_add(log, game, "clear %d %s, %" PRId64 " points",
                outcome->row_count ? outcome->row_count : outcome->cells,
                outcome->row_count == 1 ? "row"
                : outcome->row_count    ? "rows"
                                        : "cells",
                outcome->points);
}

void journal_hear(void *context, Hook hook, const Game *game, const Event *event)
{
    Journal *journal = context;
    Log *log = &journal->events;
    switch (hook) {
    case ON_START:
        journal->turn.known = false; /* its piece may be of other rules */
        log_cut(log, game->tick ? game->tick : -1);
        log_add(log, game, "%s", game->tick ? "reload" : "start");
        break;
    case ON_SPAWN:
    case ON_HOLD:
        log_add(log, game, "%s %s", hook == ON_HOLD ? "hold" : "spawn",
                game->rules->kinds[event->piece.kind].name);
        break;
    case ON_PRESS:
        hear_press(journal, game, event->action);
        break;
    case ON_SHIFT:
        log_add(log, game, "shift %+" PRId64, event->number);
        break;
    case ON_TURN:
        hear_turn(journal, game, event);
        break;
    case ON_FALL: /* a row at a time would crowd out all else */
        if (event->number > 1)
            log_add(log, game, "fall %" PRId64 " rows", event->number);
        break;
    case ON_LOCK:
    case ON_CLEAR:
        hear_outcome(log, hook, game, event);
        break;
    case ON_LEVEL:
        log_add(log, game, "level %d", game->level);
        break;
    case ON_OVER:
        log_add(log, game, "over: %s", game->reason);
        break;
    case ON_ANNOUNCE:
        log_add(log, game, "announce %s", event->text);
        break;
    case ON_PRINT:
        log_add(&journal->prints, game, "%s", event->text);
        break;
    case ON_WARNING:
        log_add(&journal->prints, game, "warning: %s", event->text);
        break;
    default:
        break;
    }
}
