#include "format/input_text.h"
#include "core/text.h"
#include "support/matches.h"

#include <stdlib.h>

/* The text as the tape writes it back. */
static void assert_reads_as(const char *text, const char *expected, int64_t ticks)
{
    Tape tape = {0};
    char written[256] = "";
    assert_fine(tape_parse(&tape, NULL, "keys", text, &last_fault));
    FILE *out = fmemopen(written, sizeof written, "w");
    tape_write(&tape, NULL, 1, tape.length, out);
    fclose(out);
    assert_string_equal(written, expected);
    assert_int_equal(tape.length, ticks);
    tape_clear(&tape);
}

static void assert_refused(const char *text, const char *message)
{
    Tape tape = {0};
    assert_false(tape_parse(&tape, NULL, "keys", text, &last_fault));
    assert_contains(last_fault.message, message);
    tape_clear(&tape);
}

static void taps_take_a_tick_and_holds_none(void **state)
{
    assert_reads_as("", "", 0);
    assert_reads_as("left left,cw,drop wait 30", "left left,cw,drop wait 30", 32);
    assert_reads_as("+left wait 5 -left drop", "+left wait 5 -left,drop", 6);
    assert_reads_as("+left +down wait 0 wait 2", "+left,+down wait 2", 2);
    assert_reads_as("+left -left wait 1", "left", 1);
}

static void case_space_and_comments_do_not_matter(void **state)
{
    assert_reads_as("\n LEFT\t Cw,Drop# why\n\n\xE3\x80\x80WAIT\n3 # end", "left cw,drop wait 3",
                    5);
}

static void a_fault_names_its_line_and_word(void **state)
{
    assert_refused("left\n\nlfet", "keys:3: \"lfet\" is not an action");
    assert_refused("wait\n", "keys:1: \"wait\" needs a number");
    assert_refused("wait -3", "not \"-3\"");
    assert_refused("wait 1.5", "not \"1.5\"");
    assert_refused("left, drop", "a comma needs an action on each side");
    assert_refused(",left", "a comma needs an action on each side");
    assert_refused("+", "\"+\" is not an action");
    assert_refused("wait 99999999999999999999999", "limit of 2000000000 ticks");
    assert_refused("\x1b[2J", "\"?[2J\" is not an action");
}

static void assert_decodes(const char *bytes, size_t size, const char *expected)
{
    char *text = text_decode("file", bytes, size, &last_fault);
    assert_fine(text);
    assert_string_equal(text, expected);
    free(text);
}
#define assert_decodes_to(bytes, expected) assert_decodes(bytes, sizeof(bytes) - 1, expected)

static void files_decode_however_they_were_saved(void **state)
{
    assert_decodes_to("\xEF\xBB\xBFx\r\ny\rz\n", "x\ny\nz\n");
    assert_decodes_to("\xFF\xFEx\0\r\0\n\0\x42\x30", "x\n\xE3\x81\x82");
    assert_decodes_to("\xFE\xFF\0x\xD8\x3D\xDE\x00", "x\xF0\x9F\x98\x80");
    assert_decodes_to("x\0y\0", "xy");
    assert_decodes_to("caf\xE9", "caf\xC3\xA9");
    assert_null(text_decode("file", "\x1bLua\0\1\2", 7, &last_fault));
    assert_string_equal(last_fault.message, "file: this is binary data, not text");
}

static void copies_keep_whole_characters_and_no_controls(void **state)
{
    char copy[8];
    text_copy(copy, sizeof copy, "\xE3\x81\x82\xE3\x81\x84\xE3\x81\x86");
    assert_string_equal(copy, "\xE3\x81\x82\xE3\x81\x84");
    text_copy(copy, sizeof copy, "a\x1b\n\xC2\x9B\xFFz");
    assert_string_equal(copy, "a? ??z");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(taps_take_a_tick_and_holds_none),
        cmocka_unit_test(case_space_and_comments_do_not_matter),
        cmocka_unit_test(a_fault_names_its_line_and_word),
        cmocka_unit_test(files_decode_however_they_were_saved),
        cmocka_unit_test(copies_keep_whole_characters_and_no_controls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
