#include "ui/draw/figures.h"

#include "format/state.h"
#include "ui/words/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { OWN_FIGURES = FIGURES_MAX - STATS_MAX };

const char *figure_count(char out[FIGURE_SIZE], int64_t count)
{
    char digits[FIGURE_SIZE];
    int length = snprintf(digits, sizeof digits, "%" PRId64, count);
    char *end = out;
    for (int i = 0; i < length; i++) {
        *end++ = digits[i];
        if (digits[i] != '-' && i < length - 1 && (length - 1 - i) % 3 == 0)
            *end++ = ',';
    }
    *end = '\0';
    return out;
}

const char *figure_time(char out[FIGURE_SIZE], double seconds)
{
    long long hundredths = llround(seconds * 100);
    snprintf(out, FIGURE_SIZE, "%lld:%02d.%02d", hundredths / 6000, (int)(hundredths / 100 % 60),
             (int)(hundredths % 100));
    return out;
}

static const char *sign_of(double value)
{
    return value < 0 ? "−" : value > 0 ? "+" : "±";
}

const char *figure_count_gap(char out[FIGURE_SIZE], int64_t count)
{
    char size[FIGURE_SIZE];
    snprintf(out, FIGURE_SIZE, "%s%.40s", sign_of((double)count),
             figure_count(size, (int64_t)fmin(fabs((double)count), 2 * (double)COUNT_MAX)));
    return out;
}

const char *figure_time_gap(char out[FIGURE_SIZE], double seconds)
{
    char size[FIGURE_SIZE];
    figure_time(size, fabs(seconds));
    size_t zeros = strncmp(size, "0:0", 3) == 0 ? 3 : strncmp(size, "0:", 2) == 0 ? 2 : 0;
    snprintf(out, FIGURE_SIZE, "%s%.40s", sign_of(seconds), size + zeros);
    return out;
}

int figures_list(const Game *game, Figure figures[FIGURES_MAX])
{
    double seconds = (double)game->tick / game->rules->rate;
    Figure own[OWN_FIGURES] = {{N_("Score"), "", "score"},
                               {N_("Level"), "", "level"},
                               {N_("Lines"), "", "lines"},
                               {N_("Time"), "", "time"},
                               {N_("Pieces/s"), "", "pace"}};
    figure_count(own[0].text, game->score);
    figure_count(own[1].text, game->level);
    figure_count(own[2].text, game->lines);
    figure_time(own[3].text, seconds);
    snprintf(own[4].text, FIGURE_SIZE, "%.2f", seconds > 0 ? (double)game->locked / seconds : 0);

    int count = 0;
    for (const Stat *stat = game->stats; stat < game->stats + game->stat_count; stat++) {
        figures[count].key = stat->name;
        memcpy(figures[count].name, stat->name, NAME_SIZE);
        for (char *joint; (joint = strchr(figures[count].name, '_'));)
            *joint = ' ';
        stat_text(stat, figures[count++].text);
    }
    for (int i = 0; i < OWN_FIGURES; i++) {
        bool taken = false;
        for (int j = 0; j < game->stat_count; j++)
            taken = taken || strcasecmp(game->stats[j].name, own[i].name) == 0;
        if (!taken)
            figures[count++] = own[i];
    }
    return count;
}
