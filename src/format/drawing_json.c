#include "format/drawing_json.h"

#include <math.h>
#include <stdio.h>

/* To the thousandth, since a float has few digits. */
static json_t *number_json(float number)
{
    return number == floorf(number) ? json_integer((json_int_t)number)
                                    : json_real(round(number * 1000.0) / 1000);
}

static json_t *item_json(const Item *item, const Rules *rules)
{
    static const char *const kinds[] = {"cell",  "outline", "text",   "figure",
                                        "meter", "hide",    "restyle"};
    static const char *const amounts[] = {NULL, "edges", "size", NULL, "share", NULL, NULL};
    char color[16];
    snprintf(color, sizeof color, "#%06x", item->color);
    bool placed = item->kind <= ITEM_TEXT;
    json_t *json = json_pack("{ss so? so? ss? ss? so ss*}", "kind", kinds[item->kind], "x",
                             placed || item->x > 0 ? number_json(item->x) : NULL, "y",
                             placed ? number_json(item->y) : NULL, "text",
                             item->kind >= ITEM_TEXT ? item->text : NULL, "color",
                             item->color == NO_COLOR ? NULL : color, "opacity",
                             number_json(item->opacity), "label",
                             rules_have_kind(rules, item->piece) ? rules->kinds[item->piece].name
                             : *item->label                      ? item->label
                                                                 : NULL);
    if (amounts[item->kind])
        json_object_set_new(json, amounts[item->kind], number_json(item->amount));
    return json;
}

json_t *drawing_json(const Drawing *drawing, const Rules *rules)
{
    json_t *list = json_array();
    for (int i = 0; list && i < drawing->count; i++)
        if (json_array_append_new(list, item_json(&drawing->items[i], rules)) != 0) {
            json_decref(list);
            list = NULL;
        }
    return list;
}
