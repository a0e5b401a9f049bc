/* One walk over the pointers measures, packs and unpacks, so the three cannot disagree. */
#include "web/briefing.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    enum { MEASURING, PACKING, UNPACKING } way;
    char *bytes;
    size_t used;
} Wire;

/* `field` is the address of a pointer. One that has travelled says only whether it was NULL, until
 * this has made it point at the copy; so `size` is not needed then. */
static void carry(Wire *wire, const void *field, size_t size)
{
    const size_t header = _Alignof(max_align_t);
    const void *block;
    memcpy(&block, field, sizeof block);
    if (!block)
        return;
    if (wire->way == PACKING) {
        memcpy(wire->bytes + wire->used, &size, sizeof size);
        memcpy(wire->bytes + wire->used + header, block, size);
    } else if (wire->way == UNPACKING) {
        memcpy(&size, wire->bytes + wire->used, sizeof size);
        block = wire->bytes + wire->used + header;
        memcpy((void *)field, &block, sizeof block);
    }
    wire->used += header + (size + header - 1) / header * header;
}

static void carry_text(Wire *wire, const void *field)
{
    const char *text;
    memcpy(&text, field, sizeof text);
    carry(wire, field, text && wire->way != UNPACKING ? strlen(text) + 1 : 0);
}

static void carry_list(Wire *wire, const char *const *const *list)
{
    size_t count = 0;
    while (wire->way != UNPACKING && (*list)[count])
        count++;
    carry(wire, list, (count + 1) * sizeof **list);
    for (const char *const *text = *list; *text; text++)
        carry_text(wire, text);
}

static void carry_sources(Wire *wire, const Sources *const *field)
{
    carry(wire, field, sizeof **field);
    const Sources *sources = *field;
    for (const Source *file = sources->files; file < sources->files + sources->file_count; file++) {
        carry_text(wire, &file->name);
        carry_text(wire, &file->label);
        carry_text(wire, &file->path);
        carry_text(wire, &file->root);
        carry_text(wire, &file->text);
    }
    for (int i = 0; i < sources->link_count; i++)
        carry_text(wire, &sources->links[i].ask);
    carry_text(wire, &sources->share);
}

/* That of a rule set, which has both lists and its sources. */
static void carry_recipe(Wire *wire, const Recipe *const *field)
{
    carry(wire, field, sizeof **field);
    const Recipe *recipe = *field;
    carry_text(wire, &recipe->stack);
    carry_list(wire, &recipe->preferences);
    carry_list(wire, &recipe->sets);
    carry_text(wire, &recipe->scenario);
    carry_sources(wire, &recipe->sources);
}

static void carry_briefing(Wire *wire, const Briefing **field)
{
    carry(wire, field, sizeof **field);
    const Briefing *briefing = *field;
    if (briefing->options) {
        carry(wire, &briefing->options, sizeof(BotOptions));
        carry_text(wire, &briefing->options->name);
        carry_sources(wire, &briefing->options->sources);
        carry(wire, &briefing->setup, sizeof(Setup));
        carry_text(wire, &briefing->setup->board);
        carry_text(wire, &briefing->setup->board_name);
        carry_text(wire, &briefing->setup->queue);
        carry_text(wire, &briefing->setup->kept);
    }
    const Tape *tape = &briefing->tape;
    carry(wire, &tape->inputs, tape->count * sizeof *tape->inputs);
    carry(wire, &tape->ticks, tape->count * sizeof *tape->ticks);
    for (size_t i = 0; i < tape->count; i++)
        if (tape->inputs[i].type == INPUT_MESSAGE)
            carry_text(wire, &tape->inputs[i].message);
    carry(wire, &briefing->rulings, briefing->ruling_count * sizeof(Ruling));
    for (size_t i = 0; i < briefing->ruling_count; i++)
        carry_recipe(wire, &briefing->rulings[i].recipe);
}

void *briefing_pack(const Briefing *briefing, size_t *size)
{
    Wire wire = {.way = MEASURING};
    carry_briefing(&wire, &briefing);
    *size = wire.used;
    wire = (Wire){.way = PACKING, .bytes = malloc(*size)};
    if (wire.bytes)
        carry_briefing(&wire, &briefing);
    return wire.bytes;
}

const Briefing *briefing_unpack(void *bytes)
{
    const Briefing *briefing = bytes;
    carry_briefing(&(Wire){.way = UNPACKING, .bytes = bytes}, &briefing);
    return briefing;
}
