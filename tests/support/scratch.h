/* An empty folder for one test, which holds its XDG folders too. */
#ifndef MINO_TESTS_SCRATCH_H
#define MINO_TESTS_SCRATCH_H

/* A cmocka setup and teardown. */
int scratch_open(void **state);
int scratch_close(void **state);

#define scratch_test(test) cmocka_unit_test_setup_teardown(test, scratch_open, scratch_close)

/* Each returns a string that lasts until the folder is closed. */
const char *scratch_path(const char *name);
const char *scratch_write(const char *name, const char *text); /* returns the path */
const char *scratch_read(const char *name);

/* How many entries a folder in it has. */
int scratch_count(const char *name);

#endif
