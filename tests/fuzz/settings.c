/* A settings file: read, shown and changed as in the menu, and saved. */
#include "ui/settings/settings.h"
#include "support/fuzz.h"

FUZZ_AS_JSON

static void change_all(Settings *settings, const Rules *rules, int way)
{
    char text[NAME_SIZE];
    for (int i = 0; i < SETTING_COUNT; i++) {
        setting_text(&setting_table[i], settings, rules, text);
        setting_step(&setting_table[i], settings, way, rules);
    }
    bindings_add(&settings->bindings[KIT_ALONE], CONTROL_UNDO, key_named(DEVICE_KEYBOARD, "Space"));
    memos_set(&settings->memos, MEMO_OPTION, "nes.level", way > 0 ? json_true() : NULL);
}

static void require_same(const Settings *one, const Settings *other, const Rules *rules)
{
    char texts[2][NAME_SIZE];
    for (int i = 0; i < SETTING_COUNT; i++) {
        setting_text(&setting_table[i], one, rules, texts[0]);
        setting_text(&setting_table[i], other, rules, texts[1]);
        REQUIRE(strcmp(texts[0], texts[1]) == 0);
    }
    REQUIRE(memcmp(&one->bindings, &other->bindings, sizeof one->bindings) == 0);
    bool all_fit = one->memos.count < MEMOS_MAX && other->memos.count < MEMOS_MAX;
    for (MemoKind kind = 0; all_fit && kind < MEMO_KINDS; kind++)
        REQUIRE(memos_agree(&one->memos, &other->memos, kind));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Ruleset *ruleset;
    ruleset = ruleset ? ruleset : fuzz_rules("default");
    const char *path = fuzz_store("settings.json", data, size);

    Fault fault;
    Settings read;
    Preferences preferences;
    bool sound = settings_load(&read, &fault);
    settings_preferences(&read, 0, &preferences);
    Settings changed = read;
    change_all(&changed, ruleset_rules(ruleset), size % 2 ? 1 : -1);
    REQUIRE(settings_save(&read, &changed, &fault) == sound);
    if (sound) {
        REQUIRE(settings_load(&read, &fault));
        require_same(&read, &changed, ruleset_rules(ruleset));
    } else {
        fuzz_check_fault(&fault);
        REQUIRE(fuzz_holds(path, data, size));
    }
    return 0;
}
