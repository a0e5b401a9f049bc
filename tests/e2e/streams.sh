# Any input may be a pipe, and an output that fails is reported.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

NARROW='return { extends = "guideline", board = { width = 6 } }'
SIM=(sim --games 2 --pieces 5)

# piped TEXT ARGUMENTS...
piped() { echo "$1" | mino "${@:2}"; }

test_rules_on_a_pipe_are_read_once() {
    has "$(piped "$NARROW" check /dev/stdin --games 1)" "/dev/stdin: ok (1 game"
    mkfifo fifo
    echo "$NARROW" >fifo &
    has "$(mino check fifo fifo+sprint --games 1)" "fifo: ok" "fifo+sprint: ok"
    exits 3 mino diff <(echo "$NARROW") --set preview=1 --rounds 1
    has "$out" preview
    exits 0 piped "$NARROW" "${SIM[@]}" /dev/stdin --sweep preview=1,2 --json
    exits 1 piped "$NARROW" new mine --from /dev/stdin
    has "$err" "only a file on the disk"
}

test_a_pipe_that_cannot_be_read_says_so_each_time() {
    exits 1 mino check /dev/stdin /dev/stdin < <(printf 'return {}\0')
    same "$(sed -n 1p <<<"$out")" "$(sed -n 3p <<<"$out")"
}

test_boards_and_bots_on_a_pipe_serve_every_variant() {
    local sweep=(research --sweep 'board.height=8,9' --csv -)
    printf '#########.\n#.########\n' >board
    cp "$ROOT/scripts/bots/bcts.lua" bot.lua
    mino "${SIM[@]}" "${sweep[@]}" --board board --bot ./bot.lua >expected
    mino "${SIM[@]}" "${sweep[@]}" --board - --bot <(cat bot.lua) <board >got
    same "$(<got)" "$(<expected)"
}

test_scenarios_on_a_pipe_have_layers_and_paths_from_the_working_folder() {
    echo "$NARROW" >narrow.lua
    exits 0 piped 'test "a" { rules = "./narrow.lua", layer = { preview = 1 }, queue = "OT",
        inputs = "drop", expect = { board = "..OO..\n..OO.." } }' test /dev/stdin
    exits 0 mino test <(mino run ./narrow.lua --inputs drop --as-test)
}

test_replays_and_shards_may_be_pipes() {
    mino run --inputs drop --record game.json >expected
    same "$(mino replay <(cat game.json) --verify)" "$(<expected)"
    exits 0 mino sim --merge <(mino "${SIM[@]}" --shard 1/2) <(mino "${SIM[@]}" --shard 2/2)
}

limited() (
    ulimit -f 1
    mino "$@"
)

test_a_limit_on_file_size_is_reported_and_the_old_file_stays() {
    mino run --record game.json >/dev/null
    cp game.json .before
    exits 1 limited run --inputs drop --record game.json
    has "$err" "game.json: cannot save: File too large"
    cmp game.json .before
    exits 1 limited show --svg kicks.svg
    has "$err" "kicks.svg: cannot save: File too large"
    same "$(ls -A)" "$(printf '%s\n' .before .err .out game.json | sort)"
    exits 1 limited show
    has "$err" "cannot write the output: File too large"
}

test_a_trace_stops_when_its_reader_has_gone() {
    trap '' PIPE
    echo 'return { gravity = "0G",
      on = { tick = function(game) if game.tick == 20000 then print "went on" end end } }' >a.lua
    exits 1 bash -o pipefail -c '"$0" run a.lua --trace --inputs "wait 20000" | head -n 1' "$MINO"
    same "$err" "mino: cannot write the output: Broken pipe"
}

to_full_disk() { mino "$@" >/dev/full; }

test_every_command_reports_a_full_disk() {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    echo 'test "a" { expect = { tick = 0 } }' >a_test.lua
    mino run --record game.json >/dev/null
    local line words
    for line in --help list show 'show --svg -' 'run --json' 'run --fumen' 'new mine' \
        'check default --games 0' 'test a_test.lua' 'replay game.json --verify' 'perft --queue T' \
        "${SIM[*]}" "${SIM[*]} --csv -" 'diff default sketch --rounds 1' \
        'fumen decode v115@vhAAgH' moves 'solve --queue OOOOO' 'deal --pieces 9'; do
        read -ra words <<<"$line"
        exits 1 to_full_disk "${words[@]}"
        has "$err" "No space left"
    done
}

test_work_stops_with_the_output_unless_a_file_needs_it() {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    echo 'return { on = { start = function() print "went on" end } }' >loud.lua
    echo 'test "a" { expect = { tick = 0 } }' >a_test.lua
    echo 'test "b" { rules = "./loud.lua", expect = { tick = 0 } }' >b_test.lua
    exits 1 to_full_disk test . --verbose
    lacks "$err" "went on"
    exits 1 to_full_disk test . --verbose --junit results.xml
    has "$(<results.xml)" 'tests="2"'
    exits 1 to_full_disk run --trace --inputs 'wait 200' --record game.json
    same "$(mino replay game.json --verify --json | jq .tick)" 200
}

run_tests
