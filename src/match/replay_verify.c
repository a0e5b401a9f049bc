/* Whether a replay tells the truth. What does not bear on the game is not looked at when it is
 * read, so that it always opens. */
#include "match/replay.h"

#include "match/private.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static bool check_summary(const Summary *said, const Summary *found, Fault *fault)
{
    const struct {
        const char *key;
        int64_t said, found;
    } figures[] = {
        {"score", said->score, found->score},    {"lines", said->lines, found->lines},
        {"locked", said->locked, found->locked}, {"level", said->level, found->level},
        {"over", said->over, found->over},       {"won", said->won, found->won},
        {"seats", said->seats, found->seats},
    };
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
        if (figures[i].said != figures[i].found)
            return fault_set(fault, "summary.%s is %" PRId64 ", but the game gives %" PRId64,
                             figures[i].key, figures[i].said, figures[i].found);
    if (fabs(said->seconds - found->seconds) > 1e-8 * found->seconds)
        return fault_set(fault, "summary.seconds is %g, but the game gives %g", said->seconds,
                         found->seconds);
    return strcmp(said->rules, found->rules) == 0 ||
           fault_set(fault, "summary.rules is \"%s\", but its scripts are \"%s\"", said->rules,
                     found->rules);
}

static bool is_on_board(const Rules *rules, const Input *input)
{
    int left = input->at.x, bottom = input->at.y, width = 1;
    int columns = rules->resizable ? BOARD_MAX_WIDTH : rules->width;
    int rows = rules->resizable ? BOARD_MAX_HEIGHT : rules->height + rules->hidden;
    if (input->type == INPUT_PLACE) {
        const Shape *shape = piece_shape(rules, &input->piece);
        left = input->piece.x + shape->left;
        bottom = input->piece.y + shape->bottom;
        width = shape->width;
        rows += BOARD_SKY;
    }
    return (input->type != INPUT_PLACE && input->type != INPUT_PAINT) ||
           (left >= 0 && left + width <= columns && bottom >= 0 && bottom < rows);
}

static bool check_events(const History *history, Fault *fault)
{
    const Tape *tape = &history->tape;
    for (size_t i = 0; i < tape->count; i++) {
        const Ruleset *ruleset = notes_at(&history->rulesets, tape->ticks[i] - 1)->ruleset;
        if (!is_on_board(ruleset_rules(ruleset), &tape->inputs[i]))
            return fault_set(fault, "an event of tick %" PRId64 " lies off the board",
                             tape->ticks[i]);
    }
    return true;
}

bool replay_verify(Match *match, Fault *fault)
{
    if (!match_verify(match, fault))
        return false;
    Summary found = match_summary(match);
    bool fine = check_summary(&match->recorded, &found, fault);
    EACH_SEAT (seat, match)
        fine = fine && check_events(&seat->history, fault);
    return fine;
}
