#include "format/storage.h"
#include "platform/save.h"
#include "support/scratch.h"
#include "support/unit.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const Format format = {"mino counter", 2, 4096};
static Fault fault;

static bool count_up(void *context, json_t *object, Fault *unused)
{
    (void)context, (void)unused;
    json_int_t count = json_integer_value(json_object_get(object, "count"));
    return json_object_set_new(object, "count", json_integer(count + 1)) == 0;
}

static void files_go_in_the_xdg_folders(void **state)
{
    (void)state;
    const char *expected[] = {"config/mino/a", "data/mino/a", "data/mino/replays/a"};
    for (Folder folder = FOLDER_CONFIG; folder <= FOLDER_REPLAYS; folder++) {
        char *path = storage_path(folder, "a", &fault);
        assert_true(save_file(path, "text", &fault));
        assert_string_equal(scratch_read(expected[folder]), "text");
        free(path);
    }
}

static unsigned mode_of(const char *name)
{
    struct stat status;
    assert_int_equal(stat(scratch_path(name), &status), 0);
    return status.st_mode & 0777;
}

static void only_new_xdg_folders_are_private(void **state)
{
    (void)state;
    umask(022);
    scratch_write("data/mino-not/a", "");
    scratch_write("data/mino/replays/a", "");
    assert_true(storage_update(scratch_path("config/mino/a"), &format, count_up, NULL, &fault));
    assert_int_equal(mode_of("data"), 0755);
    assert_int_equal(mode_of("data/mino-not"), 0755);
    assert_int_equal(mode_of("data/mino"), 0700);
    assert_int_equal(mode_of("data/mino/replays"), 0700);
    assert_int_equal(mode_of("config"), 0700);
    assert_int_equal(mode_of("config/mino"), 0700);
}

static void an_update_keeps_what_it_does_not_know(void **state)
{
    (void)state;
    const char *path = scratch_write(
        "a", "\xEF\xBB\xBF{\"format\": \"mino counter\",\r\n\"version\": 1, \"mine\": 0.1}");
    assert_true(storage_update(path, &format, count_up, NULL, &fault));
    assert_string_equal(scratch_read("a"), "{\n  \"format\": \"mino counter\",\n  \"version\": 2,\n"
                                           "  \"mine\": 0.1,\n  \"count\": 1\n}\n");
}

static void a_damaged_or_newer_file_is_reported_and_kept(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"", "damaged"},
        {"{\"format\": \"mino counter\",\n\"version\": 2,\n\"count\" 3}", "a:3: damaged"},
        {"{\"format\": \"mino counter\", \"version\": 3}", "a newer Mino"},
        {"{\"format\": \"mino counter\", \"version\": \"2\"}", "\"version\" must be"},
        {"{\"format\": \"mino replay\", \"version\": 1}", "not a mino counter file"},
        {"{\"count\": 3,\n}", "near '}'; remove the comma"},
        {"{\"counts\": [3, ]}", "near ']'; remove the comma"},
        {"{ // mine\n}", "JSON has no comments"},
        {"[]", "not a mino counter file"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(
            storage_update(scratch_write("a", cases[i][0]), &format, count_up, NULL, &fault));
        assert_contains(fault.message, cases[i][1]);
        assert_string_equal(scratch_read("a"), cases[i][0]);
    }
}

static void only_containers_outside_strings_count_as_values(void **state)
{
    (void)state;
    char text[2048] = "{\"format\": \"mino counter\", \"version\": 2, \"a\": \"\\\"";
    memset(text + strlen(text), '{', 300);
    strcat(text, "\"}");
    json_t *object = storage_parse("a", text, &format, &fault);
    assert_non_null(object);
    json_decref(object);

    memset(text, '[', 300);
    assert_null(storage_parse("a", text, &format, &fault));
    assert_contains(fault.message, "too many values");
}

static void a_full_disk_leaves_the_old_file_and_nothing_else(void **state)
{
    (void)state;
    const char *path = scratch_write("a", "old");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, before.rlim_max});
    bool written = save_file(path, "more than eight bytes", &fault);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(written);
    assert_contains(fault.message, "/a: cannot save: ");
    assert_string_equal(scratch_read("a"), "old");
    assert_int_equal(scratch_count(""), 1);
}

static void what_a_killed_writer_left_goes_with_the_next_save(void **state)
{
    (void)state;
    const char *path = scratch_write("a", "old");
    if (fork() == 0) {
        signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, 8});
        _exit(save_file(path, "more than eight bytes", &fault));
    }
    int status;
    assert_true(wait(&status) > 0 && WIFSIGNALED(status));
    assert_int_equal(scratch_count(""), 2);
    scratch_write("b", "new");
    assert_int_equal(scratch_count(""), 2);
    assert_string_equal(scratch_read("a"), "old");
}

static void the_draft_of_a_living_writer_stays(void **state)
{
    (void)state;
    int busy = open(scratch_path(".mino-draft-0.tmp"), O_WRONLY | O_CREAT, 0600);
    assert_int_equal(flock(busy, LOCK_EX), 0);
    close(open(scratch_path(".mino-draft-9.tmp"), O_WRONLY | O_CREAT, 0600));
    scratch_write("a", "new");
    assert_int_equal(access(scratch_path(".mino-draft-0.tmp"), F_OK), 0);
    assert_int_equal(access(scratch_path(".mino-draft-9.tmp"), F_OK), -1);
    close(busy);
}

static void a_folder_that_cannot_be_made_is_reported(void **state)
{
    (void)state;
    scratch_write("file", "");
    assert_false(storage_update(scratch_path("file/b/a"), &format, count_up, NULL, &fault));
    assert_contains(fault.message, "file/b/a: cannot save: Not a directory");
}

static void links_modes_and_pipes_stay(void **state)
{
    (void)state;
    struct stat status;
    chmod(scratch_write("real", "old"), 0600);
    assert_int_equal(symlink("real", scratch_path("link")), 0);
    scratch_write("link", "new");
    assert_string_equal(scratch_read("real"), "new");
    stat(scratch_path("real"), &status);
    assert_int_equal(status.st_mode & 0777, 0600);

    char heard[8] = "";
    mkfifo(scratch_path("pipe"), 0600);
    int pipe = open(scratch_path("pipe"), O_RDONLY | O_NONBLOCK);
    scratch_write("pipe", "new");
    assert_int_equal(read(pipe, heard, sizeof heard), 3);
    close(pipe);
}

static void writers_at_once_lose_nothing(void **state)
{
    (void)state;
    enum { WRITERS = 4, TURNS = 10 };
    const char *path = scratch_path("new/count");
    const char *stem = scratch_path("many/a");
    for (int i = 0; i < WRITERS; i++) {
        if (fork() != 0)
            continue;
        for (int turn = 0; turn < TURNS; turn++)
            if (!storage_update(path, &format, count_up, NULL, &fault) ||
                !save_numbered(stem, ".txt", "text", &fault))
                _exit(1);
        _exit(0);
    }
    for (int status; wait(&status) > 0;)
        assert_int_equal(status, 0);
    assert_contains(scratch_read("new/count"), "\"count\": 40\n");
    assert_int_equal(scratch_count("many"), WRITERS * TURNS);
    assert_string_equal(scratch_read("many/a-40.txt"), "text");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(files_go_in_the_xdg_folders),
        scratch_test(only_new_xdg_folders_are_private),
        scratch_test(an_update_keeps_what_it_does_not_know),
        scratch_test(a_damaged_or_newer_file_is_reported_and_kept),
        scratch_test(only_containers_outside_strings_count_as_values),
        scratch_test(a_full_disk_leaves_the_old_file_and_nothing_else),
        scratch_test(what_a_killed_writer_left_goes_with_the_next_save),
        scratch_test(the_draft_of_a_living_writer_stays),
        scratch_test(a_folder_that_cannot_be_made_is_reported),
        scratch_test(links_modes_and_pipes_stay),
        scratch_test(writers_at_once_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
