# What the shell tests share. A test file sources this, defines functions named test_*, and ends
# with run_tests. Each test runs under `set -e` in an empty folder with XDG folders of its own.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
MINO=${MINO:-$ROOT/build/mino}

# shellcheck source=tests/support/limit.bash
source "$ROOT/tests/support/limit.bash"

mino() { "$MINO" "$@"; }

fail() {
    echo "$*" >&2
    return 1
}

# skip REASON: ends a test that cannot be run here.
skip() {
    echo "$1" >"$skip_note"
    exit 0
}

# same ACTUAL EXPECTED
same() { [[ $1 == "$2" ]] || fail "expected: $2"$'\n'"     got: $1"; }

# has TEXT PART...
has() {
    local part
    for part in "${@:2}"; do
        [[ $1 == *"$part"* ]] || fail "expected to find: $part"$'\n'"in: $1" || return
    done
}

# lacks TEXT PART
lacks() { [[ $1 != *"$2"* ]] || fail "did not expect: $2"$'\n'"in: $1"; }

# exits STATUS COMMAND...: leaves what the command printed in $out and $err.
exits() {
    local status=0
    "${@:2}" >.out 2>.err || status=$?
    out=$(<.out) err=$(<.err)
    ((status == $1)) || fail "expected status $1, got $status from: ${*:2}"$'\n'"$out"$'\n'"$err"
}

# state FILTER RUN-ARGUMENTS...: a part of the last state of a run, picked by jq.
state() { mino run "${@:2}" --json | jq -c "$1"; }

# run_test NAME FOLDER
run_test() {
    set -eE -o pipefail
    trap 'echo "at ${BASH_SOURCE[0]##*/}:$LINENO" >&2' ERR
    cd "$2/work"
    export XDG_DATA_HOME=$2/data XDG_CONFIG_HOME=$2/config XDG_STATE_HOME=$2/state
    skip_note=$2/skipped
    "$1"
}

run_tests() {
    local name folder status count=0 failures=0
    for name in $(compgen -A function test_); do
        folder=$(mktemp -d)
        mkdir "$folder/work"
        within "${TEST_SECONDS:-120}" run_test "$name" "$folder" >"$folder/log" 2>&1
        status=$? count=$((count + 1))
        if [[ -e $folder/skipped ]]; then
            echo "ok $count - ${name#test_} # SKIP $(<"$folder/skipped")"
        elif ((status == 0)); then
            echo "ok $count - ${name#test_}"
        else
            failures=$((failures + 1))
            echo "not ok $count - ${name#test_}"
            sed 's/^/# /' "$folder/log"
        fi
        rm -rf "$folder"
    done
    echo "1..$count"
    ((failures == 0))
}
