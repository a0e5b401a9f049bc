#include "format/records.h"

#include "core/text.h"
#include "format/offers.h"
#include "format/storage.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const Format format = {"mino records", RECORDS_VERSION, 32 << 20};
static const char file_name[] = "records.json";

/* ---- Which table a game belongs to. Stored records depend on every bit of the key. */

/* 64-bit FNV-1a, with the terminator. */
static uint64_t digest(uint64_t sum, const char *text)
{
    do
        sum = (sum ^ (uint8_t)*text) * 0x100000001B3U;
    while (*text++);
    return sum;
}

/* Shipped scripts count by name alone, so that records outlast an upgrade. */
static uint64_t digest_own_scripts(uint64_t sum, const Sources *sources)
{
    for (const Source *file = sources->files; file < sources->files + sources->file_count; file++)
        if (!source_is_shipped(file))
            sum = digest(sum, file->text);
    return sum;
}

/* Whether a --set value makes it another game. Handling is the player's own affair, unless the
 * rules fix it. */
static bool set_counts(const char *set, const Rules *rules)
{
    static const char *const personal[] = {
        "handling.das=",   "handling.arr=",   "handling.cut=",
        "handling.guard=", "handling.exact=", "handling.soft_drop="};
    for (size_t i = 0; i < sizeof personal / sizeof *personal; i++)
        if (strncmp(set, personal[i], strlen(personal[i])) == 0)
            return rules->handling.fixed;
    return true;
}

static void append(char out[LABEL_SIZE], const char *text)
{
    size_t used = strlen(out);
    text_copy(out + used, LABEL_SIZE - used, text);
}

void records_describe(const Ruleset *ruleset, char out[LABEL_SIZE])
{
    const Recipe *recipe = ruleset_recipe(ruleset);
    Offers offers = {0};
    if (recipe->sets && *recipe->sets)
        offers_load(&offers, recipe);
    out[0] = '\0';
    bool after_label = false;
    for (const char *const *set = recipe->sets; set && *set; set++) {
        if (!set_counts(*set, ruleset_rules(ruleset)))
            continue;
        char label[LABEL_SIZE];
        bool labelled = offers_describe(&offers, *set, label);
        if (*out)
            append(out, labelled || after_label ? " · " : " ");
        append(out, labelled ? label : *set);
        after_label = labelled;
    }
    offers_clear(&offers);
}

RecordTable records_table_for(const Ruleset *ruleset)
{
    static const char implied[] = "default+";
    const Recipe *recipe = ruleset_recipe(ruleset);
    RecordTable table = {.race = ruleset_rules(ruleset)->race};
    summary_label(ruleset, table.rules);
    size_t skip = strncmp(table.rules, implied, strlen(implied)) == 0 ? strlen(implied) : 0;
    uint64_t sum = digest(0xCBF29CE484222325U, table.rules + skip);
    sum = digest(sum, table.race ? "race" : "score");
    for (const char *const *set = recipe->sets; set && *set; set++)
        if (set_counts(*set, ruleset_rules(ruleset)))
            sum = digest(sum, *set);
    snprintf(table.key, sizeof table.key, "%016" PRIx64, digest_own_scripts(sum, recipe->sources));
    return table;
}

/* ---- Reading. */

static bool parse_table(json_t *json, RecordTable *table)
{
    const char *key = NULL;
    const char *rules = NULL;
    const char *sets = NULL;
    int race = 0;
    json_t *best = NULL;
    if (json_unpack(json, "{s:s, s:s, s:s, s:b, s:o}", "key", &key, "rules", &rules, "sets", &sets,
                    "race", &race, "best", &best) != 0 ||
        !json_is_array(best) || json_array_size(best) > RECORDS_KEPT)
        return false;
    text_copy(table->key, sizeof table->key, key);
    text_copy(table->rules, sizeof table->rules, rules);
    text_copy(table->sets, sizeof table->sets, sets);
    table->race = race;
    table->count = (int)json_array_size(best);
    for (int i = 0; i < table->count; i++) {
        json_t *record = json_array_get(best, (size_t)i);
        const char *replay = json_string_value(json_object_get(record, "replay"));
        if (!summary_parse(record, &table->best[i].summary))
            return false;
        text_copy(table->best[i].replay, LABEL_SIZE, replay && !strchr(replay, '/') ? replay : "");
    }
    return true;
}

static bool parse_records(const char *path, const json_t *object, Records *records, Fault *fault)
{
    const json_t *tables = json_object_get(object, "tables");
    if (tables && !json_is_array(tables))
        return fault_at(fault, path, 0, "damaged: \"tables\" must be a list");
    records->tables = calloc(json_array_size(tables) + 1, sizeof *records->tables);
    if (!records->tables)
        return fault_set(fault, "out of memory");
    records->count = json_array_size(tables);
    bool fine = true;
    for (size_t i = 0; fine && i < records->count; i++)
        fine = parse_table(json_array_get(tables, i), &records->tables[i]) ||
               fault_at(fault, path, 0, "damaged: table %zu cannot be read", i + 1);
    if (!fine)
        records_clear(records);
    return fine;
}

bool records_load(Records *records, Fault *fault)
{
    *records = (Records){0};
    char *path = storage_path(FOLDER_DATA, file_name, fault);
    json_t *object = path ? storage_read_or_new(path, &format, fault) : NULL;
    bool fine = object && parse_records(path, object, records, fault);
    json_decref(object);
    free(path);
    return fine;
}

void records_clear(Records *records)
{
    free(records->tables);
    *records = (Records){0};
}

static const RecordTable *find_key(const Records *records, const char *key)
{
    for (size_t i = 0; i < records->count; i++)
        if (strcmp(records->tables[i].key, key) == 0)
            return &records->tables[i];
    return NULL;
}

const RecordTable *records_find(const Records *records, const Ruleset *ruleset)
{
    RecordTable wanted = records_table_for(ruleset);
    return find_key(records, wanted.key);
}

const Record *records_best(const Records *records, const Ruleset *ruleset)
{
    const RecordTable *table = records_find(records, ruleset);
    return table && table->count > 0 && record_counts(table, table->best) ? table->best : NULL;
}

char *record_replay_path(const Record *record)
{
    Fault fault;
    return record->replay[0] ? storage_path(FOLDER_REPLAYS, record->replay, &fault) : NULL;
}

/* ---- Entering a game. The file is changed as JSON, so whatever else it holds stays. */

typedef struct {
    const char *path;
    RecordTable table;
    Record record;
    int place;
} Entry;

/* Of two equal games, the earlier keeps its place. */
static int place_in(const RecordTable *table, const Summary *game)
{
    int ahead = 0;
    for (; ahead < table->count; ahead++) {
        const Summary *other = &table->best[ahead].summary;
        if (table->race ? game->ticks < other->ticks : game->score > other->score)
            break;
    }
    return ahead < RECORDS_KEPT ? ahead + 1 : 0;
}

static bool insert_record(json_t *table, const Entry *entry)
{
    json_t *best = json_object_get(table, "best");
    json_t *record = summary_json(&entry->record.summary);
    if (json_array_insert_new(best, (size_t)entry->place - 1, record) != 0 ||
        json_object_set_new(record, "replay", json_string(entry->record.replay)) != 0)
        return false;
    return json_array_size(best) <= RECORDS_KEPT || json_array_remove(best, RECORDS_KEPT) == 0;
}

/* Brings table number `index` to the front, or puts a new one there if there is no such table. */
static json_t *front_table(json_t *object, size_t index, const RecordTable *fresh)
{
    if (!json_object_get(object, "tables"))
        json_object_set_new(object, "tables", json_array());
    json_t *tables = json_object_get(object, "tables");
    json_t *table = json_incref(json_array_get(tables, index));
    if (table)
        json_array_remove(tables, index);
    else
        table = json_pack("{s:s, s:s, s:s, s:b, s:[]}", "key", fresh->key, "rules", fresh->rules,
                          "sets", fresh->sets, "race", fresh->race, "best");
    return json_array_insert_new(tables, 0, table) == 0 ? table : NULL;
}

static bool enter(void *context, json_t *object, Fault *fault)
{
    Entry *entry = context;
    Records records = {0};
    if (!parse_records(entry->path, object, &records, fault))
        return false;
    const RecordTable *old = find_key(&records, entry->table.key);
    size_t index = old ? (size_t)(old - records.tables) : records.count;
    entry->place = place_in(old ? old : &entry->table, &entry->record.summary);
    records_clear(&records);
    return entry->place == 0 || insert_record(front_table(object, index, &entry->table), entry) ||
           fault_set(fault, "out of memory");
}

bool records_enter(const Ruleset *ruleset, const Summary *game, const char *replay, int *place,
                   Fault *fault)
{
    Entry entry = {.table = records_table_for(ruleset), .record.summary = *game};
    *place = 0;
    if (!game->over || *game->practice || (entry.table.race && !game->won))
        return true;
    records_describe(ruleset, entry.table.sets);
    if (replay) {
        const char *slash = strrchr(replay, '/');
        text_copy(entry.record.replay, sizeof entry.record.replay, slash ? slash + 1 : replay);
    }
    char *path = storage_path(FOLDER_DATA, file_name, fault);
    entry.path = path;
    bool fine = path && storage_update(path, &format, enter, &entry, fault);
    *place = fine ? entry.place : 0;
    free(path);
    return fine;
}
