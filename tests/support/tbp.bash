# For tests of outside bots. Source it after e2e.bash.

# shellcheck disable=SC2034 # the tests use it
MOCK="tbp:exec bash $(printf %q "$ROOT/tests/support/tbp_bot.bash")"
export MINO_TBP_TIMEOUT=60

# Every process that the mocks noted has ended and been reaped.
all_gone() {
    local id
    [[ -s pids ]] || fail "no bot was started" || return
    while read -r id; do
        ! kill -0 "$id" 2>/dev/null || fail "process $id is still there" || return
    done <pids
}
