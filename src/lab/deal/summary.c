#include "lab/deal/report.h"

#include "lab/sim/report.h"

#include <inttypes.h>

static json_t *ratio(int64_t part, int64_t whole)
{
    return whole > 0 ? json_real((double)part / (double)whole) : json_null();
}

static json_t *number_if(bool known, int64_t number)
{
    return known ? json_integer(number) : json_null();
}

/* The length that at most one gap in a hundred exceeds. */
static json_t *rare_gap(const Deal *deal)
{
    int length = GAPS_COUNTED;
    for (int64_t longer = 0; length > 0; length--)
        if ((longer += deal->gaps[length]) > deal->gap_count / 100)
            break;
    return number_if(deal->gap_count > 0 && length < GAPS_COUNTED, length);
}

static json_t *variant_json(const Deal *deal)
{
    const Rules *rules = ruleset_rules(deal->ruleset);
    json_t *kinds = json_object();
    int64_t longest = 0;
    for (int kind = 0; kind < rules->kind_count; kind++) {
        const KindTally *own = &deal->kinds[kind];
        longest = own->longest_gap > longest ? own->longest_gap : longest;
        if (own->count > 0 || !rules->kinds[kind].spare)
            json_object_set_new(kinds, rules->kinds[kind].name,
                                json_pack("{sI so so}", "count", (json_int_t)own->count, "share",
                                          ratio(own->count, deal->pieces), "longest_gap",
                                          number_if(own->count > 1, own->longest_gap)));
    }
    json_t *gaps = json_array();
    for (int length = 0; deal->gap_count > 0 && length <= longest && length <= GAPS_COUNTED;
         length++)
        json_array_append_new(gaps, json_integer(deal->gaps[length]));
    /* clang-format off */
    return json_pack("{so sI so so so so sI so so}",
        "rules", text_json("%s", ruleset_recipe(deal->ruleset)->stack),
        "pieces", (json_int_t)deal->pieces,
        "longest_gap", number_if(deal->gap_count > 0, longest),
        "gap_99", rare_gap(deal),
        "mean_gap", ratio(deal->gap_sum, deal->gap_count),
        "repeats", ratio(deal->gaps[0], deal->pieces - 1),
        "longest_run", (json_int_t)deal->longest_run,
        "kinds", kinds,
        "gaps", gaps);
    /* clang-format on */
}

static void add_notes(json_t *notes, const Deal *deal, int64_t pieces)
{
    static const char *const sights[SIGHT_COUNT] = {
        [SIGHT_CLOCK] = "the clock; here a piece takes 30 to 90 ticks",
        [SIGHT_LEVEL] = "the level, which stays as it starts; --set level=N gives another",
        [SIGHT_FIGURES] = "the lines or the score, which stay as they start",
        [SIGHT_BOARD] = "the board, which stays as it starts; --board gives another"};
    const char *name = ruleset_recipe(deal->ruleset)->stack;
    for (Sight sight = 0; sight < SIGHT_COUNT; sight++)
        if (deal->sees[sight])
            json_array_append_new(notes,
                                  text_json("the dealer of %s looks at %s", name, sights[sight]));
    if (deal->pieces < pieces)
        json_array_append_new(notes, text_json("the dealer of %s %s after %" PRId64 " pieces", name,
                                               deal->ran_out ? "ran out" : "was interrupted",
                                               deal->pieces));
}

json_t *deal_summary(const Deal *deals, int count, int64_t pieces)
{
    json_t *variants = json_array();
    json_t *notes = json_array();
    for (const Deal *deal = deals; deal < deals + count; deal++) {
        json_array_append_new(variants, variant_json(deal));
        add_notes(notes, deal, pieces);
    }
    return json_pack("{sI so so so}", "pieces", (json_int_t)pieces, "seed",
                     text_json("%" PRIu64, deals->setup.seed), "notes", notes, "variants",
                     variants);
}

/* ---- Tables. */

typedef struct {
    const char *title, *key;
    int decimals;
    bool share;
} Column;

static json_t *figure(const json_t *object, const Column *column)
{
    char text[FIGURE_SIZE];
    const json_t *number = json_object_get(object, column->key);
    if (!json_is_number(number))
        return json_string("-");
    report_figure(text, json_number_value(number) * (column->share ? 100 : 1), column->decimals);
    return text_json("%s%s", text, column->share ? "%" : "");
}

static json_t *add_row(json_t *rows, const char *name)
{
    json_array_append_new(rows, json_pack("[s]", name));
    return json_array_get(rows, json_array_size(rows) - 1);
}

static json_t *main_table(const json_t *variants)
{
    static const Column columns[] = {
        {"longest gap", "longest_gap", 0, false}, {"99% within", "gap_99", 0, false},
        {"mean gap", "mean_gap", 2, false},       {"repeats", "repeats", 2, true},
        {"longest run", "longest_run", 0, false}, {0}};
    json_t *rows = json_array();
    json_t *heading = add_row(rows, "");
    for (const Column *column = columns; column->key; column++)
        json_array_append_new(heading, json_string(column->title));
    for (size_t i = 0; i < json_array_size(variants); i++) {
        const json_t *variant = json_array_get(variants, i);
        json_t *row = add_row(rows, text_member(variant, "rules"));
        for (const Column *column = columns; column->key; column++)
            json_array_append_new(row, figure(variant, column));
    }
    return json_pack("{ss so}", "title", "Gaps and repeats", "rows", rows);
}

/* A row for each piece that any variant has. */
static json_t *kinds_table(const json_t *variants, const Column *column)
{
    json_t *rows = json_array();
    json_t *heading = add_row(rows, "");
    json_t *all = json_object();
    for (size_t i = 0; i < json_array_size(variants); i++) {
        json_array_append(heading, json_object_get(json_array_get(variants, i), "rules"));
        json_object_update_missing(all, json_object_get(json_array_get(variants, i), "kinds"));
    }
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at)) {
        const char *name = json_object_iter_key(at);
        json_t *row = add_row(rows, name);
        for (size_t i = 0; i < json_array_size(variants); i++) {
            const json_t *kinds = json_object_get(json_array_get(variants, i), "kinds");
            json_array_append_new(row, figure(json_object_get(kinds, name), column));
        }
    }
    json_decref(all);
    return json_pack("{ss so}", "title", column->title, "rows", rows);
}

json_t *deal_tables(const json_t *summary)
{
    const json_t *variants = json_object_get(summary, "variants");
    return json_pack(
        "[ooo]", main_table(variants), kinds_table(variants, &(Column){"Shares", "share", 2, true}),
        kinds_table(variants, &(Column){"Longest gap of each piece", "longest_gap", 0, false}));
}
