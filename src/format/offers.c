#include "format/offers.h"

#include "script/tool.h"

#include <stdio.h>
#include <string.h>

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

void offers_load(Offers *offers, const Recipe *recipe)
{
    Fault ignored;
    *offers = (Offers){.json = tool_run(&(Tool){.module = "menu", .recipe = recipe}, &ignored)};
    for (size_t i = 0; i < json_array_size(offers->json) && i < OFFERS_MAX; i++) {
        const json_t *json = json_array_get(offers->json, i);
        const json_t *values = json_object_get(json, "values");
        offers->list[offers->count++] = (Offer){
            .id = text_at(json, "id"),
            .label = text_at(json, "label"),
            .source = text_at(json, "source"),
            .is_switch = json_is_true(json_object_get(json, "switch")),
            .given = json_is_true(json_object_get(json, "given")),
            .count = (int)json_array_size(values),
            .current = (int)json_integer_value(json_object_get(json, "current")),
            .values = values,
        };
    }
}

void offers_clear(Offers *offers)
{
    json_decref(offers->json);
    *offers = (Offers){0};
}

OfferValue offer_value(const Offer *offer, int place)
{
    const json_t *json = json_array_get(offer->values, (size_t)place);
    return (OfferValue){json_object_get(json, "value"), text_at(json, "text"),
                        text_at(json, "set")};
}

int offer_find(const Offer *offer, const json_t *value)
{
    for (int place = 0; value && place < offer->count; place++)
        if (json_equal(offer_value(offer, place).value, value))
            return place;
    return -1;
}

bool offers_describe(const Offers *offers, const char *set, char out[LABEL_SIZE])
{
    for (const Offer *offer = offers->list; offer < offers->list + offers->count; offer++) {
        OfferValue value = offer_value(offer, offer->current);
        if (strncmp(set, value.set, strcspn(value.set, "=") + 1) == 0) {
            snprintf(out, LABEL_SIZE, "%s: %s", offer->label, value.text);
            return true;
        }
    }
    return false;
}
