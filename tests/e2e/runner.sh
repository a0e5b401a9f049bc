# The runner of these tests: what it counts, and that it stops a test that hangs.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

# suite BODY: writes a.sh, a file of shell tests.
suite() { printf 'source %q\n%s\nrun_tests\n' "$ROOT/tests/support/e2e.bash" "$1" >a.sh; }

test_skips_are_counted_apart() {
    suite 'test_a() { true; }; test_b() { skip "no such tool"; false; }'
    exits 0 "$ROOT/tests/run" "$PWD/a.sh"
    same "${out##*$'\n'}" "1 passed, 0 failed, 1 skipped"
}

test_a_failure_halfway_counts() {
    suite 'test_a() { false; true; }; test_b() { true; }'
    exits 1 "$ROOT/tests/run" "$PWD/a.sh"
    same "${out##*$'\n'}" "1 passed, 1 failed"
}

test_a_test_that_hangs_fails_and_the_others_run() {
    suite 'test_a() { sleep 600; }; test_b() { true; }'
    printf '#!/bin/sh\necho ok 1\nsleep 600\n' >program
    chmod +x program
    TEST_SECONDS=3 exits 1 "$ROOT/tests/run" "$PWD/a.sh" "$PWD/program"
    has "$out" "time limit of 3 s" "not ok 1 - a" "2 passed, 2 failed"
}

run_tests
