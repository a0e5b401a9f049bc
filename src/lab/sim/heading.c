/* Who played, in words. */
#include "lab/sim/report.h"

#include <math.h>
#include <string.h>

/* Rules that all variants share are left to the heading. */
static const char *short_label(const json_t *variants, const json_t *variant)
{
    const char *label = text_member(variant, "label"), *rules = text_member(variant, "rules");
    if (strncmp(label, rules, strlen(rules)) != 0 || !report_uniform(variants, "rules"))
        return label;
    return label + strlen(rules) + (label[strlen(rules)] == ' ');
}

static json_t *seat_label(const json_t *variants, const json_t *variant, size_t index)
{
    const json_t *seat = json_array_get(json_object_get(variant, "seats"), index);
    const char *start = short_label(variants, variant), *rules = text_member(seat, "rules");
    json_t *label = text_json("%s%sseat %zu: %.40s", start, *start ? ", " : "", index + 1,
                              text_member(seat, "bot"));
    if (strcmp(rules, text_member(variant, "rules")) != 0)
        text_append(&label, " on %s", rules);
    return label;
}

json_t *report_entrants(const json_t *summary)
{
    const json_t *variants = json_object_get(summary, "variants");
    json_t *entrants = json_array();
    for (size_t i = 0; i < json_array_size(variants); i++) {
        json_t *variant = json_array_get(variants, i);
        const json_t *seats = json_object_get(variant, "seats");
        if (!seats)
            json_array_append(entrants, variant);
        for (size_t index = 0; index < json_array_size(seats); index++) {
            json_t *seat = json_copy(json_array_get(seats, index));
            json_object_set_new(seat, "label", seat_label(variants, variant, index));
            json_array_append_new(entrants, seat);
        }
    }
    return entrants;
}

bool report_uniform(const json_t *entrants, const char *key)
{
    const json_t *first = json_object_get(json_array_get(entrants, 0), key);
    for (size_t i = 1; i < json_array_size(entrants); i++) {
        const json_t *own = json_object_get(json_array_get(entrants, i), key);
        if (own != first && !json_equal(own, first))
            return false;
    }
    return true;
}

/* Adds a clause with a number that all have in common, if they have. */
static void add_common(json_t **text, const json_t *entrants, const char *key, const char *before,
                       double scale, const char *after)
{
    double number = number_member(json_array_get(entrants, 0), key);
    if (!isnan(number) && report_uniform(entrants, key))
        text_append(text, "%s%.*g%s", before, scale > 1 ? 5 : 8, number * scale, after);
}

static json_t *who_met(const json_t *summary, const json_t *entrants)
{
    const json_t *variants = json_object_get(summary, "variants");
    const json_t *first = json_array_get(variants, 0);
    json_t *text =
        text_json("Matches of %zu seats", json_array_size(json_object_get(first, "seats")));
    if (report_uniform(variants, "rules"))
        text_append(&text, " on %s", text_member(first, "rules"));
    if (*text_member(summary, "lag"))
        text_append(&text, ", with a lag of %s", text_member(summary, "lag"));
    if (report_uniform(entrants, "bot"))
        text_append(&text, ": %s", text_member(first, "bot"));
    return text;
}

static json_t *who_played(const json_t *summary, const json_t *entrants)
{
    const json_t *first = json_array_get(entrants, 0);
    bool at_once = report_uniform(entrants, "hands") && isnan(number_member(first, "hands")) &&
                   report_uniform(entrants, "pace") && isnan(number_member(first, "pace"));
    return text_json("%s%s",
                     report_uniform(entrants, "bot") ? text_member(summary, "bot") : "Several bots",
                     at_once ? ", placing each piece at once" : "");
}

json_t *report_heading(const json_t *summary, const json_t *entrants)
{
    bool match = json_object_get(json_array_get(entrants, 0), "wins");
    json_t *text = (match ? who_met : who_played)(summary, entrants);
    add_common(&text, entrants, "think", ", weighing ", 1, " positions a piece");
    add_common(&text, entrants, "pace", ", at ", 1, " pieces a second");
    add_common(&text, entrants, "hands", ", at ", 1, " presses a second");
    add_common(&text, entrants, "reaction", " with a reaction of ", 1000, "ms");
    add_common(&text, entrants, "jitter", ", with a jitter of ", 1000, "ms");
    if (strcmp(text_member(summary, "moves"), "drop") == 0)
        text_append(&text, ", drops only");
    char cap[FIGURE_SIZE];
    text_append(&text, "; seeds from %s; at most %s pieces a game", text_member(summary, "seed"),
                report_figure(cap, number_member(summary, "cap"), 0));
    return text;
}
