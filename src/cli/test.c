#include "cli/cli.h"

#include "core/text.h"
#include "lab/scenario.h"
#include "platform/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    ScenarioRunner runner;
    enum { SHOW_FAILURES, SHOW_ALL, SHOW_TAP, SHOW_NOTHING } show;
    json_t *tests; /* of {name, file, line, passed, failure} */
    size_t files, failed;
    bool to_file; /* so the results are wanted even if standard output fails */
} Report;

static const char *text_of(const json_t *test, const char *key)
{
    return json_string_value(json_object_get(test, key));
}

static int line_of(const json_t *test)
{
    return (int)json_integer_value(json_object_get(test, "line"));
}

/* A fault in a whole file has no line, and names its own place. */
static void print_failure(const json_t *test, const char *margin)
{
    if (line_of(test))
        printf("%s%s:%d: ", margin, text_of(test, "file"), line_of(test));
    else
        fputs(margin, stdout);
    for (const char *at = text_of(test, "failure"); *at; at++)
        printf("%c%s", *at, *at == '\n' ? margin : "");
    putchar('\n');
}

static void print_tap(const json_t *test, size_t number)
{
    printf("%s %zu - ", text_of(test, "failure") ? "not ok" : "ok", number);
    for (const char *at = text_of(test, "name"); *at; at++)
        printf("%s%c", *at == '#' || *at == '\\' ? "\\" : "", *at); /* "# TODO" is a directive */
    putchar('\n');
    if (text_of(test, "failure"))
        print_failure(test, "# ");
}

static void add_result(void *context, const ScenarioResult *result)
{
    Report *report = context;
    json_t *test = json_pack("{so so si sb so}", "name", cli_text_json(result->name, true), "file",
                             cli_text_json(result->file, true), "line", result->line, "passed",
                             !result->failure, "failure", cli_text_json(result->failure, false));
    report->failed += result->failure || !test;
    if (json_array_append_new(report->tests, test) != 0 || report->show == SHOW_NOTHING)
        return;
    if (report->show == SHOW_TAP) {
        print_tap(test, json_array_size(report->tests));
    } else if (result->failure) {
        printf("FAIL %s\n", text_of(test, "name"));
        print_failure(test, "  ");
        putchar('\n');
    } else if (report->show == SHOW_ALL) {
        printf("ok   %s\n", text_of(test, "name"));
    }
}

static void add_fault(Report *report, const char *path, const Fault *fault)
{
    add_result(report, &(ScenarioResult){.name = path, .file = path, .failure = fault->message});
}

static void run_file(Report *report, const char *path)
{
    Fault fault;
    report->files++;
    if (!cli_flush() && !report->to_file)
        return;
    if (!scenario_run(&report->runner, path, &fault))
        add_fault(report, path, &fault);
}

/* Links to folders are not followed, since they can loop. */
static bool run_entry(void *context, const char *path, Fault *fault)
{
    Report *report = context;
    FileStatus status = file_status(path);
    if (status.kind == FILE_FOLDER && !status.link) {
        if (!file_each(path, run_entry, report, fault))
            add_fault(report, path, fault);
    } else if (file_ends_with(path, "_test.lua")) {
        run_file(report, path);
    }
    return true;
}

static void run_path(Report *report, const char *path)
{
    Fault fault;
    size_t before = report->files;
    if (file_status(path).kind != FILE_FOLDER)
        run_file(report, path);
    else if (!file_each(path, run_entry, report, &fault) ||
             (report->files == before &&
              !fault_at(&fault, path, 0, "there is no file named *_test.lua in this folder")))
        add_fault(report, path, &fault);
}

static void write_xml(const char *before, const char *text, size_t length, FILE *out)
{
    fputs(before, out);
    for (const char *at = text; at < text + length; at++) {
        if (strchr("<>&\"", *at)) {
            fprintf(out, "&#%d;", *at);
        } else if (strncmp(at, "\xEF\xBF\xBE", 3) == 0 || strncmp(at, "\xEF\xBF\xBF", 3) == 0) {
            fputc('?', out); /* XML has no U+FFFE or U+FFFF */
            at += 2;
        } else {
            fputc(*at, out);
        }
    }
}

static void write_case(const json_t *test, FILE *out)
{
    const char *name = text_of(test, "name");
    const char *file = text_of(test, "file");
    const char *failure = text_of(test, "failure");
    write_xml("    <testcase name=\"", name, strlen(name), out);
    write_xml("\" classname=\"", file, strlen(file), out);
    write_xml("\" file=\"", file, strlen(file), out);
    fprintf(out, "\" line=\"%d\"%s>\n", line_of(test), failure ? "" : "/");
    if (!failure)
        return;
    write_xml("      <failure message=\"", failure, strcspn(failure, "\n"), out);
    write_xml("\">", failure, strlen(failure), out);
    fputs("</failure>\n    </testcase>\n", out);
}

static bool write_junit(const void *what, FILE *out)
{
    const Report *report = what;
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"mino\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
            json_array_size(report->tests), report->failed);
    for (size_t i = 0; i < json_array_size(report->tests); i++)
        write_case(json_array_get(report->tests, i), out);
    fputs("  </testsuite>\n</testsuites>\n", out);
    return true;
}

static Status finish(const Args *args, const Report *report)
{
    size_t count = json_array_size(report->tests);
    if (count == 0) {
        Fault fault;
        fault_set(&fault, "no test has \"%s\" in its name", args_value(args, "filter"));
        return cli_fail(&fault);
    }
    if (args_value(args, "json"))
        cli_print_json(json_pack("{sI sI sO}", "passed", (json_int_t)(count - report->failed),
                                 "failed", (json_int_t)report->failed, "tests", report->tests));
    else if (report->show == SHOW_TAP)
        printf("1..%zu\n", count);
    else if (report->show != SHOW_NOTHING)
        printf("%zu passed, %zu failed\n", count - report->failed, report->failed);
    const char *junit = args_value(args, "junit");
    cli_flush();
    Status status = junit ? cli_write(junit, write_junit, report) : STATUS_OK;
    return report->failed ? STATUS_FAULT : status;
}

static Status run(const Args *args)
{
    const char *junit = args_value(args, "junit");
    bool xml = junit && strcmp(junit, "-") == 0;
    bool json = args_value(args, "json");
    bool tap = args_value(args, "tap");
    if (xml + json + tap > 1)
        return cli_usage(args, "choose one of --tap, --json and --junit -");

    Setup setup;
    cli_setup(args, NULL, &setup);
    Report report = {
        .runner = {args_all(args, "filter"), args_all(args, "set"), setup.watcher, add_result,
                   &report},
        .show = xml || json                   ? SHOW_NOTHING
                : tap                         ? SHOW_TAP
                : args_value(args, "verbose") ? SHOW_ALL
                                              : SHOW_FAILURES,
        .tests = json_array(),
        .to_file = junit && !xml,
    };
    for (int i = 0; i < args->count; i++)
        run_path(&report, args->operands[i]);
    Status status = finish(args, &report);
    json_decref(report.tests);
    return status;
}

const Command test_command = {
    .name = "test",
    .operands = "PATH...",
    .summary = "Run scenario tests",
    .details = "A folder is searched for files named *_test.lua. A test looks like this:\n\n"
               "  test \"a flat I fills the gap\" {\n"
               "    rules = \"guideline\", board = \"###....###\", queue = \"I\",\n"
               "    inputs = \"drop\", expect = { lines = 1 },\n"
               "  }\n\n"
               "`mino run --as-test` prints a run as a test.",
    .min_operands = 1,
    .max_operands = -1,
    .flags =
        (const Flag[]){{"filter", "TEXT", "only tests with this in their name; may be repeated"},
                       {"verbose", NULL, "name the tests that pass too"},
                       {"tap", NULL, "print TAP"},
                       {"junit", "FILE", "write JUnit XML there too (- is standard output)"},
                       FLAG_SET,
                       FLAG_JSON,
                       {0}},
    .outputs = (const Output[]){{"junit", WRITES_JUNIT}, {0}},
    .run = run,
};
