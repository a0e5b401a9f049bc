/* A match's state, for programs and for people. */
#include "match/match.h"

#include "format/state.h"

json_t *match_json(const Match *match)
{
    json_t *state = state_json(match_game(match, 0));
    if (!state || match_seats(match) == 1)
        return state;
    json_t *seats = json_array();
    bool whole = true;
    for (int seat = 0; seat < match_seats(match); seat++)
        whole &= json_array_append_new(seats, state_json(match_game(match, seat))) == 0;
    if (json_object_set_new(state, "seats", seats) == 0 && whole)
        return state;
    json_decref(state);
    return NULL;
}

void match_print(const Match *match, bool json, FILE *out)
{
    if (json) {
        json_t *state = match_json(match);
        json_dumpf(state, out, JSON_COMPACT);
        json_decref(state);
        fputc('\n', out);
        return;
    }
    for (int seat = 0; seat < match_seats(match); seat++) {
        const char *name = match_name(match, seat);
        if (match_seats(match) > 1)
            fprintf(out, "%sSeat %d%s%s\n", seat ? "\n" : "", seat + 1, *name ? ": " : "", name);
        state_print(match_game(match, seat), false, out);
    }
}
