/* Reading .po files, and looking text up in them. */
#include "platform/file.h"
#include "support/scratch.h"
#include "support/unit.h"
#include "ui/draw/label.h"
#include "ui/words/placeholders.h"
#include "ui/words/plural.h"
#include "ui/words/shelf.h"
#include "ui/words/words.h"

#include <stdio.h>
#include <stdlib.h>

#define ENTRY(id, translation) "msgid \"" id "\"\nmsgstr \"" translation "\"\n"
#define po_test(test) cmocka_unit_test_setup_teardown(test, scratch_open, close_all)

static Fault fault;

static int close_all(void **state)
{
    shelf_free();
    return scratch_close(state);
}

static bool load(const char *text)
{
    shelf_clear();
    return shelf_add(scratch_write("xx.po", text), TIER_LANGUAGE, &fault);
}

static void a_file_as_editors_save_it_is_read(void **state)
{
    assert_true(
        load("\xEF\xBB\xBF# A note\r\n#, fuzzy\r\nmsgid \"\"\r\nmsgstr \"\"\r\n"
             "\"Content-Type: text/plain; charset=utf-8\\n\"\r\n"
             "\"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : \"\r\n\"n<5 ? 1 : 2);\\n\"\r\n"
             "\r\n#: a.c:1\r\nmsgid \"\"\r\n\"Long \"\r\n\"line\"\r\n"
             "msgstr \"長\"  \r\n  \"い\\n\\\"\\\\\\x41\\101\"\r\n\r\n"
             "#, c-format, fuzzy\r\n#| msgid \"Gues\"\r\nmsgid \"Guess\"\r\nmsgstr \"?\"\r\n"
             "msgid \"Empty\"\r\nmsgstr \"\"\r\n\r\n"
             "#, fuzzy\r\n#~ msgid \"Old\"\r\n#~ msgstr \"古\"\r\n\r\n"
             "msgid \"Back\"\r\nmsgstr \"戻る\"\r\n"
             "msgctxt \"tool\"\r\nmsgid \"Back\"\r\nmsgstr \"戻す\"\r\n"
             "msgid \"%d row\"\r\nmsgid_plural \"%d rows\"\r\nmsgstr[0] \"one\"\r\n"
             "msgstr[1] \"%d few\"\r\nmsgstr[2] \"%d many\""));
    assert_string_equal(_("Long line"), "長い\n\"\\AA");
    assert_string_equal(_("Guess"), "Guess");
    assert_string_equal(_("Empty"), "Empty");
    assert_string_equal(_("Old"), "Old");
    assert_string_equal(_(""), "");
    assert_string_equal(_("Back"), "戻る");
    assert_string_equal(C_("tool", "Back"), "戻す");
    assert_string_equal(C_("other", "Back"), "Back");
    assert_string_equal(P_("%d row", "%d rows", 1), "one");
    assert_string_equal(P_("%d row", "%d rows", 4), "%d few");
    assert_string_equal(P_("%d row", "%d rows", 5), "%d many");
    assert_string_equal(P_("%d cell", "%d cells", 1), "%d cell");
    assert_string_equal(P_("%d cell", "%d cells", 0), "%d cells");
}

static void damage_is_named_by_its_line_and_the_rest_serves(void **state)
{
    static const char *const cases[][2] = {
        {"msgid \"b\"\nmsgstr \"B\n", ":4: the closing quote"},
        {"msgid \"b\"\nmsgstr \"a \"B\"\"\n", ":4: text after the closing quote"},
        {"msgid \"b\"\nmsgstr B\n", ":4: expected text in double quotes"},
        {"msgid \"b\"\nmsgstr \"\\q\"\n", ":4: unknown escape"},
        {"msgid \"b\"\nmsgstr \"\\0\"\n", ":4: unknown escape"},
        {"msgid \"b\"\nmsgstr \"\\", ":4: unknown escape"},
        {"msgid \"b\"\n", ":3: this entry has no msgstr"},
        {"msgid \"b\"\nmsgstr[0] \"B\"\n", ":4: expected a msgid"},
        {"\n<<<<<<< HEAD\n", ":4: expected a msgid"},
        {"\nmsgtsr \"B\"\n", ":4: expected a msgid"},
        {ENTRY("a", "again"), ":3: this msgid has been translated before"},
        {ENTRY("b", "%s"), ":3: the translation must have the same % placeholders"},
        {ENTRY("b {1}", "{2}"), ":3: the translation must have the same {placeholders}"},
        {ENTRY("", "Plural-Forms: plural=n>;\\n"), ":3: the rule in Plural-Forms"},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        char text[200];
        snprintf(text, sizeof text, ENTRY("a", "A") "%s\n" ENTRY("c", "C"), cases[i][0]);
        assert_false(load(text));
        assert_contains(fault.message, cases[i][1]);
        assert_contains(fault.message, "xx.po:");
        assert_string_equal(_("a"), "A");
        assert_string_equal(_("b"), "b");
        assert_string_equal(_("c"), "C");
    }
    assert_false(load(ENTRY("", "Content-Type: text/plain; charset=Shift_JIS\\n") ENTRY("a", "A")));
    assert_contains(fault.message, "save the file as UTF-8");
    assert_string_equal(_("a"), "a");
}

static void no_wrong_placeholder_reaches_printf(void **state)
{
    static const char *const wrong[] = {
        "%d %s",  "%s",        "%s %d %d",  "%s %n",     "%s %ld",         "%s %9999999d",
        "%s %*d", "%2$d",      "%1$s %d",   "%1$s %1$s", "%1$s %2$d %2$d", "%s %d%",
        "%s % d", "%1$s %3$d", "%0$s %1$d", "none",
    };
    for (size_t i = 0; i < SDL_arraysize(wrong); i++) {
        char text[200];
        snprintf(text, sizeof text, "msgid \"%%s has %%d\"\nmsgstr \"%s\"", wrong[i]);
        assert_false(load(text));
        assert_string_equal(_("%s has %d"), "%s has %d");
    }
    assert_true(load(ENTRY("%s has %d", "%2$d%%: %1$s") ENTRY(
        "Rate", "率（%）") "msgid \"%d row\"\nmsgid_plural \"%s rows\"\nmsgstr[0] \"%s\""));
    char text[32];
    snprintf(text, sizeof text, _("%s has %d"), "T", 3);
    assert_string_equal(text, "3%: T");
    assert_string_equal(_("Rate"), "Rate");
    assert_string_equal(S_("Rate"), "率（%）");
    assert_string_equal(P_("%d row", "%d rows", 2), "%d rows");
    assert_string_equal(_("%d row"), "%d row");
}

/* The compiler is the judge of what the same expression means. */
#define assert_rule(expression)                                                                    \
    for (uint64_t n = 0, form = 0; n < 230; n++) {                                                 \
        assert_true(plural_form(#expression ";", n, &form));                                       \
        assert_int_equal(form, expression);                                                        \
    }

static void plural_rules_mean_what_they_do_in_c(void **state)
{
    assert_rule(n != 1);
    assert_rule(n % 10 == 1 && n % 100 != 11                                   ? 0
                : n % 10 >= 2 && n % 10 <= 4 && (n % 100 < 10 || n % 100 > 19) ? 1
                                                                               : 2);
    assert_rule(!(n / 7 * 2 + 30 - 4 - n % 5) + !n * 3);
    uint64_t form = 9;
    assert_true(plural_form("1 / n + 1 % n", 0, &form));
    assert_int_equal(form, 0);
    assert_false(plural_form("(n", 0, &form));
    assert_false(plural_form("n ? 1", 0, &form));
    assert_false(plural_form("n n", 0, &form));
}

static void composed_text_is_matched_against_patterns(void **state)
{
    assert_true(load(ENTRY("Combo {1}", "{1} REN") ENTRY("{metal} square", "{metal}の正方形")
                         ENTRY("Gold", "金") ENTRY("Big {metal} square", "大{metal}") ENTRY(
                             "{who} {1} of {2}", "{2}/{1} {who}") ENTRY("{a} + {b}", "{a}と{b}")));
    assert_string_equal(S_("Combo 12"), "12 REN");
    assert_string_equal(S_("Combo -1,200.5"), "-1,200.5 REN");
    assert_string_equal(S_("Combo breaker"), "Combo breaker");
    assert_string_equal(S_("Combo 3!"), "Combo 3!");
    assert_string_equal(S_("Gold square"), "金の正方形");
    assert_string_equal(S_("%s {1} square"), "%s {1}の正方形");
    assert_string_equal(S_("Big Gold square"), "大金");
    assert_string_equal(S_("Old Gold 1 of 2"), "2/1 Old Gold");
    assert_string_equal(S_("Gold + x + Combo 2"), "金とxと2 REN");

    char long_text[2 * WORDS_SIZE] = "Gold + ", *end = long_text + strlen(long_text);
    for (int i = 0; i < 100; i++)
        end = stpcpy(end, "あ");
    strcpy(end, " + Gold");
    assert_int_equal(strlen(S_(long_text)), 3 * 104);
    assert_true(load(ENTRY("x{a}", "{a}{a}{a}")));
    *end = '\0';
    long_text[6] = 'x';
    assert_int_equal(strlen(S_(long_text + 6)), (WORDS_SIZE - 1) / 3 * 3);
}

static void a_script_has_its_say_in_scripts_text_alone(void **state)
{
    assert_true(load(ENTRY("Left", "左")));
    const char *mod = scratch_write("mod.xx.po", ENTRY("Left", "残り") ENTRY("Quit", "!"));
    assert_true(shelf_add(mod, TIER_PLAYED_SCRIPT, &fault));
    assert_string_equal(S_("Left"), "残り");
    assert_string_equal(_("Left"), "左");
    assert_string_equal(_("Quit"), "Quit");
    shelf_demote();
    assert_string_equal(S_("Left"), "左");
    assert_string_equal(S_("Quit"), "!");
}

/* gettext folds ja.po into narrow lines, and then lists the translations that it reads there. */
static void the_japanese_reads_as_gettext_reads_it(void **state)
{
    char command[1024];
    const char *folded = scratch_path("folded.po");
    snprintf(command, sizeof command,
             "msgcat --width=20 scripts/po/ja.po | tee %s | LC_ALL=C.UTF-8 msgexec 0", folded);
    FILE *listing = popen(command, "r");
    static char theirs[1 << 17];
    size_t size = fread(theirs, 1, sizeof theirs - 1, listing);
    assert_int_equal(pclose(listing), 0);

    Po po;
    assert_true(po_read(&po, folded, file_read(folded, 1 << 20, &fault), &fault));
    size_t count = 0;
    for (const char *at = theirs + strlen(theirs) + 1; at < theirs + size; at += strlen(at) + 1) {
        const PoEntry *entry = po.entries;
        while (entry < po.entries + po.count && strcmp(entry->forms[0], at) != 0)
            entry++;
        assert_true(entry < po.entries + po.count && entry->printable);
        count++;
    }
    assert_true(count > 200);
    assert_int_equal(po.count, count);
    po_clear(&po);
}

static void lines_break_without_spaces(void **state)
{
    assert_int_equal(label_break("one two three", 9), 7);
    assert_int_equal(label_break("unbroken", 3), 3);
    assert_int_equal(label_break("あいう", 0), strlen("あ"));
    assert_int_equal(label_break("消します", strlen("消しま")), strlen("消しま"));
    assert_int_equal(label_break("消します。次", strlen("消します")), strlen("消しま"));
    assert_int_equal(label_break("床蹴り（1回）", strlen("床蹴り（")), strlen("床蹴り"));
    assert_int_equal(label_break("そのライン", strlen("そのライ")), strlen("その"));
    assert_int_equal(label_break("回転はSRSです", strlen("回転はSR")), strlen("回転は"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        po_test(a_file_as_editors_save_it_is_read),
        po_test(damage_is_named_by_its_line_and_the_rest_serves),
        po_test(no_wrong_placeholder_reaches_printf),
        po_test(plural_rules_mean_what_they_do_in_c),
        po_test(composed_text_is_matched_against_patterns),
        po_test(a_script_has_its_say_in_scripts_text_alone),
        po_test(the_japanese_reads_as_gettext_reads_it),
        po_test(lines_break_without_spaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
