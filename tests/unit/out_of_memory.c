/* Makes each allocation of a load and of a game's start fail in turn, Lua's and our own. Each time
 * the fault must say so, and every block must be freed.
 *
 * The linker sends the library's calls to the __wrap_ functions here. Loading afresh for each
 * failure would take quadratic time, so the process forks at each allocation: it fails in the
 * child, which then runs to the end, and succeeds in the parent. */
#include "support/unit.h"

#include "platform/folders.h"
#include "script/script.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
char *__real_strdup(const char *text);
void __real_free(void *block);
void *__real_arena_resize(Arena *arena, void *block, size_t size);

typedef struct {
    long stride;   /* every so many allocations are tried; none if 0 */
    long failures; /* how many fail in a row. Lua asks twice before it gives up */
    long seen, blocks, bad_ends;
    bool in_child;
} Trial;

static Trial trial;

static bool is_sanitized(void)
{
    const char *sanitizers = getenv("SANITIZE");
    return sanitizers && *sanitizers;
}

static bool fails(void)
{
    if (!trial.in_child && trial.stride && ++trial.seen % trial.stride == 0) {
        int status = 0;
        pid_t child = fork();
        trial.in_child = child == 0;
        if (!trial.in_child && (child < 0 || waitpid(child, &status, 0) < 0 || status != 0)) {
            fprintf(stderr, "allocation %ld: status %#x\n", trial.seen, (unsigned)status);
            trial.stride = ++trial.bad_ends < 5 ? trial.stride : 0;
        }
    }
    if (!trial.in_child || trial.failures-- <= 0)
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block)
{
    trial.blocks += block != NULL;
    return block;
}

void *__wrap_malloc(size_t size)
{
    return fails() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    if (!block)
        return __wrap_malloc(size);
    return fails() ? NULL : __real_realloc(block, size);
}

char *__wrap_strdup(const char *text)
{
    return fails() ? NULL : counted(__real_strdup(text));
}

void __wrap_free(void *block)
{
    trial.blocks -= block != NULL;
    if (!trial.in_child || is_sanitized()) /* a child that skips this copies fewer pages */
        __real_free(block);
}

/* Lua takes it that shrinking never fails. */
void *__wrap_arena_resize(Arena *arena, void *block, size_t size)
{
    bool grows = size > (block ? arena_room(block) : 0);
    return grows && fails() ? NULL : __real_arena_resize(arena, block, size);
}

/* Time stands still, or the forks would count against the scripts' time limit. */
int clock_gettime(clockid_t clock, struct timespec *now)
{
    (void)clock;
    *now = (struct timespec){0};
    return 0;
}

static bool load_and_play(Fault *fault)
{
    Recipe recipe = {.stack = "sketch", .sets = (const char *[]){"preview=2", NULL}};
    Setup setup = {.board = "##........", .queue = "L"};
    Ruleset *ruleset = ruleset_load(&recipe, fault);
    Game *game = ruleset ? ruleset_start(ruleset, &setup, fault) : NULL;
    bool played = game && game_step(game, &(Input){INPUT_PRESS, .action = ACTION_DOWN}, 1);
    if (game && !played)
        *fault = *game->policy->fault;
    ruleset_end(game);
    ruleset_free(ruleset);
    return played;
}

/* A folder whose name cannot be made counts as one that is not there. */
static bool is_about_memory(const Fault *fault)
{
    return strstr(fault->message, "memory") || strstr(fault->message, NO_SHIPPED_SCRIPTS);
}

static void try_allocations(long stride, long failures)
{
    Fault fault = {.message = ""};
    trial = (Trial){.stride = stride, .failures = failures};
    bool played = load_and_play(&fault);
    trial.stride = 0;
    if (trial.in_child) {
        bool fine = trial.blocks == 0 && (played || is_about_memory(&fault));
        if (!fine)
            fprintf(stderr, "%ld blocks are left; the fault: %s\n", trial.blocks, fault.message);
        _exit(!fine);
    }
    assert_string_equal(fault.message, "");
    assert_int_equal(trial.bad_ends, 0);
    assert_int_equal(trial.blocks, 0);
    assert_true(trial.seen > 1000);
}

/* Trying them all takes half a minute, so it needs THOROUGH=1; and a sanitizer's fork is slow. */
static long least_stride(void)
{
    return is_sanitized() ? 199 : getenv("THOROUGH") ? 1 : 17;
}

static void memory_runs_out_for_good(void **state)
{
    (void)state;
    try_allocations(least_stride(), 1000000);
}

static void memory_runs_out_for_a_moment(void **state)
{
    (void)state;
    try_allocations(5 * least_stride(), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_runs_out_for_good),
        cmocka_unit_test(memory_runs_out_for_a_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
