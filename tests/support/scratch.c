#include "support/scratch.h"

#include "format/storage.h"
#include "platform/file.h"
#include "platform/save.h"
#include "support/unit.h"

#include <dirent.h>
#include <ftw.h>
#include <stdlib.h>

static char *folder;
static char *kept[4096];
static size_t kept_count;

static const char *keep(char *text)
{
    assert_non_null(text);
    assert_true(kept_count < sizeof kept / sizeof *kept);
    return kept[kept_count++] = text;
}

int scratch_open(void **state)
{
    (void)state;
    char pattern[] = "/tmp/mino-test-XXXXXX";
    folder = realpath(mkdtemp(pattern), NULL);
    return !folder || setenv("XDG_DATA_HOME", scratch_path("data"), 1) ||
           setenv("XDG_CONFIG_HOME", scratch_path("config"), 1);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int scratch_close(void **state)
{
    (void)state;
    int result = nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    while (kept_count > 0)
        free(kept[--kept_count]);
    free(folder);
    return result;
}

const char *scratch_path(const char *name)
{
    return keep(file_path("%s/%s", folder, name));
}

const char *scratch_write(const char *name, const char *text)
{
    Fault fault;
    const char *path = scratch_path(name);
    if (!save_file(path, text, &fault))
        fail_msg("%s", fault.message);
    return path;
}

const char *scratch_read(const char *name)
{
    Fault fault;
    return keep(file_read(scratch_path(name), 1 << 26, &fault));
}

int scratch_count(const char *name)
{
    DIR *entries = opendir(scratch_path(name));
    assert_non_null(entries);
    int count = -2;
    while (readdir(entries))
        count++;
    closedir(entries);
    return count;
}
