#include "ui/play/series.h"

Series series_after(Series series, const Match *match)
{
    int winner = match_winner(match);
    series.rounds++;
    for (int seat = 0; seat < match_seats(match); seat++)
        series.wins[seat] += winner >= 0 ? seat == winner : game_running(match_game(match, seat));
    return series;
}

bool series_won(const Series *series, int seat)
{
    return series->wins[seat] > 0 && series->wins[seat] >= series->first_to;
}

bool series_over(const Series *series)
{
    bool over = series->first_to <= 1 && series->rounds > 0;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        over = over || series_won(series, seat);
    return over;
}
