# Replays of the first release play as they were recorded.
#
# The archive was made by that release (b32e863), and is never made again. It has every rule set and
# layer, the cookbook's recipes, and scripts that lean on what has since been corrected. Each is
# played with random keys, by a bot, by hands, or with edits, undo and reloads. A line of its
# expected.txt has a file, the status of `mino replay --json` on it, and what that printed.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

test_every_replay_verifies_and_ends_as_it_did() {
    local file status
    tar -xJf "${OLD_REPLAYS:-$ROOT/tests/fixtures/replays-v1.tar.xz}"
    while read -r file _; do
        status=0
        out=$(mino replay "$file" --json 2>>errors) || status=$?
        echo "$file $status ${out:-null}"
    done <expected.txt >actual.txt
    same "$(grep -E 'differs from the recording|summary\.|off the board' errors)" ""
    (($(wc -l <actual.txt) >= 180))

    # Later releases may add fields.
    same "$(jq -nrR --rawfile old expected.txt '
        def parts: capture("(?<file>[^ ]+) (?<status>.) (?<state>.*)") | .state |= fromjson;
        [[inputs | parts], [$old | rtrimstr("\n") | split("\n")[] | parts]] | transpose[]
        | select(.[0].status != .[1].status or .[0].state + .[1].state != .[0].state)
        | .[0].file' actual.txt)" ""
}

run_tests
