/* A records file: read, and then a game is entered in it. */
#include "format/records.h"
#include "support/fuzz.h"

FUZZ_AS_JSON

/* No record may lead out of the replay folder. */
static void follow_replays(const RecordTable *table)
{
    for (const Record *record = table->best; record < table->best + table->count; record++) {
        REQUIRE(!strchr(record->replay, '/'));
        free(record_replay_path(record));
    }
}

/* Those of the two tables in the seeds: a race, and a game for points. */
static const Ruleset *rules_for(size_t size)
{
    static const char *const narrow[] = {"board.width=8", NULL};
    static const Recipe recipes[] = {{.stack = "default+sprint"}, {"guideline", .sets = narrow}};
    static Ruleset *rulesets[2];
    Fault fault;
    if (!rulesets[size % 2])
        rulesets[size % 2] = ruleset_load(&recipes[size % 2], &fault);
    REQUIRE(rulesets[size % 2]);
    return rulesets[size % 2];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Ruleset *ruleset = rules_for(size);
    const char *path = fuzz_store("records.json", data, size);

    Fault fault;
    Records records;
    bool sound = records_load(&records, &fault);
    for (size_t i = 0; i < records.count; i++)
        follow_replays(&records.tables[i]);
    size_t tables = records.count;
    records_clear(&records);

    int place = 0;
    Summary game = {.ticks = 600, .score = 500, .over = true, .won = true};
    REQUIRE(records_enter(ruleset, &game, "new.json", &place, &fault) == sound);
    if (!sound) {
        fuzz_check_fault(&fault);
        REQUIRE(fuzz_holds(path, data, size));
        return 0;
    }
    REQUIRE(records_load(&records, &fault) && records.count >= tables);
    const RecordTable *table = records_find(&records, ruleset);
    REQUIRE(table && (place == 0 ? table->count == RECORDS_KEPT
                                 : strcmp(table->best[place - 1].replay, "new.json") == 0));
    records_clear(&records);
    return 0;
}
