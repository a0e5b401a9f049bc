/* The window's language: how it is chosen, what mods bring, and what never depends on it. */
#include "support/window.h"

#include "match/replay.h"
#include "ui/pages/pages.h"
#include "ui/words/words.h"

#include <stdlib.h>

static const char *title(void)
{
    window_wait(0.05);
    return SDL_GetWindowTitle(app->window);
}

static void use(const char *name, const char *value)
{
    if (value)
        setenv(name, value, 1);
    else
        unsetenv(name);
}

static void the_environment_chooses_whether_or_not_its_locale_is_installed(void **state)
{
    static const char *const cases[][5] = {
        /* LANGUAGE, LC_ALL, LC_MESSAGES, LANG */
        {NULL, NULL, NULL, NULL, "Home"},          {NULL, NULL, NULL, "ja_JP.UTF-8", "ホーム"},
        {"", "", "", "ja_JP.eucJP@any", "ホーム"}, {NULL, NULL, "en_GB", "ja_JP", "Home"},
        {NULL, "ja-JP", "en_GB", "C", "ホーム"},   {NULL, "C", NULL, "ja_JP", "Home"},
        {"xx::ja:en", "C", NULL, NULL, "ホーム"},  {"en_US:ja", NULL, NULL, "ja_JP", "Home"},
        {"../po/ja", NULL, NULL, NULL, "Home"},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        use("LANGUAGE", cases[i][0]);
        use("LC_ALL", cases[i][1]);
        use("LC_MESSAGES", cases[i][2]);
        use("LANG", cases[i][3]);
        language_use(&app->language, "");
        assert_string_equal(_("Home"), cases[i][4]);
    }
    assert_int_equal(app->toasts.count, 0);
}

static void the_setting_overrides_it_at_once_and_is_kept(void **state)
{
    window_play("guideline+marathon", NULL, "options.lines=50");
    assert_null(strstr(window_read("config/mino/settings.json"), "language"));
    settings_page_open(app, window_game()->rules);
    window_tap("End,Up,Up,Up,Right,Right");
    assert_string_equal(title(), "設定 - Mino");
    window_tap("Escape");
    assert_contains(title(), "ガイドライン · マラソン");
    assert_string_equal(window_screen()->sitting.titles.sets, "ライン: 50");
    window_reopen();
    assert_string_equal(language_name(app->settings.language), "日本語");

    setenv("LANGUAGE", "ja", 1);
    window_write("config/mino/settings.json",
                 "{\"format\":\"mino settings\",\"version\":1,\"display\":{\"language\":\"en\"}}");
    window_reopen();
    assert_string_equal(_("Home"), "Home");
    window_write(
        "config/mino/settings.json",
        "{\"format\":\"mino settings\",\"version\":1,\"display\":{\"language\":\"../x\"}}");
    window_reopen();
    assert_contains(app->toasts.list[0].text, "display.language must be a language's code");
    assert_string_equal(_("Home"), "ホーム");
}

static void mods_and_players_bring_translations(void **state)
{
    window_write("data/mino/mods/bombs.lua", "return { name = 'Bombs' }");
    window_write("data/mino/mods/bombs.ja.po", "msgid \"Bombs\"\nmsgstr \"ボム\"\n"
                                               "msgid \"Left\"\nmsgstr \"残り\"\n"
                                               "msgid \"Blast {1}\"\nmsgstr \"{2}\"\n");
    window_write("data/mino/mods/bombs.en.po", "msgid \"爆発\"\nmsgstr \"Blast\"\n");
    window_write("data/mino/po/ja.po", "msgid \"Left\"\nmsgstr \"左\"\n"
                                       "msgid \"Home\"\nmsgstr \"トップ\"\n");
    language_use(&app->language, "ja");
    assert_contains(app->toasts.list[0].text, "bombs.ja.po:5: the translation must have the same");
    assert_string_equal(_("Home"), "トップ");
    assert_string_equal(_("Settings"), "設定");
    assert_string_equal(S_("Bombs"), "ボム");
    assert_string_equal(S_("Left"), "左");
    window_play("guideline+bombs", NULL, NULL);
    assert_contains(title(), "ガイドライン · ボム");
    assert_string_equal(S_("Left"), "残り");
    language_use(&app->language, "en");
    assert_string_equal(S_("Bombs"), "Bombs");
    assert_string_equal(S_("爆発"), "Blast");
}

static void the_shipped_call_outs_are_put_together(void **state)
{
    static const char *const cases[][2] = {
        {"Combo 3", "3 REN"},
        {"T-spin double", "Tスピンダブル"},
        {"Mini T-spin single", "Tスピンミニシングル"},
        {"Attack 4", "攻撃 4"},
        {"Gold square", "金のスクエア"},
        {"Again: ‹ CCW «", "もう一度: ‹ 左回転 «"},
        {"333ms", "333ミリ秒"},
    };
    language_use(&app->language, "ja");
    for (size_t i = 0; i < SDL_arraysize(cases); i++)
        assert_string_equal(S_(cases[i][0]), cases[i][1]);
}

/* On the test's clock every key falls in the same tick, so all but the date must be the same. */
static json_t *replay_in(const char *language)
{
    Fault fault;
    setenv("LANGUAGE", language, 1);
    window_reopen();
    window_play("guideline+league", NULL, "options.garbage_cap=4 board.height=8 countdown=0");
    while (game_running(window_game()))
        window_tap("Left,X,Space");
    char *path = replay_save(window_screen()->sitting.match, &fault);
    json_t *replay = json_load_file(path, 0, NULL);
    assert_int_equal(json_object_del(json_object_get(replay, "summary"), "date"), 0);
    free(path);
    return replay;
}

static void a_replay_is_the_same_in_any_language(void **state)
{
    json_t *english = replay_in("en"), *japanese = replay_in("ja");
    assert_contains(title(), "リーグ");
    assert_true(json_equal(english, japanese));
    json_decref(english);
    json_decref(japanese);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(the_environment_chooses_whether_or_not_its_locale_is_installed),
        window_test(the_setting_overrides_it_at_once_and_is_kept),
        window_test(mods_and_players_bring_translations),
        window_test(the_shipped_call_outs_are_put_together),
        window_test(a_replay_is_the_same_in_any_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
