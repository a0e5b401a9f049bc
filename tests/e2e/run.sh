# `mino run`, `mino list` and the command line.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

test_the_state_is_one_line_of_json() {
    exits 0 mino run sketch --queue LLS --inputs 'wait 1' --json
    has "$out" '{"tick":1,"piece":"L","cells":[[4,18],[4,19],[5,19],[6,19]],"locked":0,"lines":0,' \
        '"score":0,"level":1,"hold":null,"next":[],"over":false,"board":[],'
    same "$(wc -l <<<"$out")" 1
}

test_a_trace_has_a_state_for_each_tick() {
    same "$(state .tick --inputs 'left wait 2' --trace | xargs)" '1 2 3'
}

test_people_get_a_picture() {
    exits 0 mino run --set board.height=4 --queue OTI --inputs 'left drop'
    same "$out" "\
|....@@@...|  tick   2
|.....@....|  score  0
|...OO.....|  lines  0
|...OO.....|  level  1
+----------+
              locked 1
              piece  T (@)
              next   I"
}

test_a_run_stops_at_game_over() {
    same "$(state '[.tick,.over,.piece,.cells,.reason]' --queue OOO --set board.height=4 \
        --inputs 'drop drop drop drop')" '[2,true,null,[],"block out"]'
}

test_the_seed_decides_the_pieces() {
    local first
    first=$(state .next --seed 18446744073709551615 --set preview=16)
    same "$(state .next --seed 18446744073709551615 --set preview=16)" "$first"
    lacks "$(state .next --seed 2 --set preview=16)" "$first"
}

test_the_dealer_takes_over_where_the_queue_ends() {
    same "$(state '[.piece] + .next[:1]' guideline --queue t,I)" '["T","I"]'
    same "$(state '.next[1:]' guideline --queue TI)" "$(state '[.piece] + .next[:3]' guideline)"
}

test_boards_and_inputs_are_read_as_people_save_them() {
    printf '\xef\xbb\xbf\r\n  X........T  \r\n\r\n###____###\t\r\n\r\n' >'a board.txt'
    printf '# keys\r\nDROP \r\n' | iconv -t UTF-16 >keys.txt
    same "$(state '[.lines,.board]' --board 'a board.txt' --queue I --inputs @keys.txt)" \
        '[1,["#........T"]]'
    same "$(echo drop | state .locked --inputs @-)" 1
}

test_bad_boards_and_queues_name_the_place() {
    printf '..........\n\n....?.....\n' >board.txt
    exits 1 mino run --board board.txt
    has "$err" 'board.txt:3: "?" in column 5 is not a cell' 'I J L O S T Z'
    echo '###' >board.txt
    exits 1 mino run --board board.txt
    has "$err" 'board.txt:1: this row has 3 cells, but the board is 10 wide'
    exits 1 mino run --board missing.txt
    has "$err" 'missing.txt: cannot open it'
    exits 1 mino run --queue TIQ
    has "$err" 'piece 3, "Q", is not in these rules'
    same "$out" ''
}

test_a_wrong_command_line_has_status_2() {
    local words
    for words in 'run --seed x' 'run --seed -1' 'run --seed' 'run --frob' 'run a b' 'run --set x' \
        'run --json=1' 'frob' 'list x'; do
        # shellcheck disable=SC2086 # several words
        exits 2 mino $words
        has "$err" '--help'
        same "$out" ''
    done
}

test_help_and_version() {
    exits 0 mino --help
    has "$out" 'play' 'run' 'list'
    exits 0 mino run --help
    has "$out" '--inputs TEXT'
    exits 0 mino --version
    [[ $out =~ ^mino\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

test_output_that_cannot_be_written_is_a_fault() {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    exits 1 bash -c '"$0" run >/dev/full' "$MINO"
    has "$err" 'cannot write the output'
}

test_scripts_are_found_from_anywhere() {
    unset MINO_SCRIPTS
    ln -s "$MINO" linked
    same "$(./linked run tgm --json | jq -c .stats)" '{"grade":"9"}'
}

test_print_goes_to_standard_error() {
    echo 'print("top") return { on = { lock = function(game) print(game.locked, "x") end } }' >mod.lua
    exits 0 mino run mod.lua --inputs drop --json
    same "$err" $'top\n1 x'
    same "$(jq .locked <<<"$out")" 1
}

test_list_shows_own_files_and_a_broken_one_hides_no_other() {
    mkdir -p "$XDG_DATA_HOME/mino"
    echo 'return { extends = "tgm", description = "Mine" }' >"$XDG_DATA_HOME/mino/私の.lua"
    echo 'return { lock = { dealy = 1 } }' >"$XDG_DATA_HOME/mino/broken.lua"
    echo 'while true do end' >"$XDG_DATA_HOME/mino/endless.lua"
    exits 0 mino list
    has "$out" 'default' 'sprint' '私の' '(yours) Mine' 'broken.lua:1: lock.dealy' 'endless.lua:1'
    same "$(mino list --json | jq -c '[.[] | select(.own) | [.name, .kind, .fault != null]]')" \
        '[["私の","rules",false],["broken","mod",true],["endless","mod",true]]'
    same "$(state .level 私の)" 0
}

test_a_run_printed_as_a_test_passes() {
    mino run tgm --queue TI --inputs 'cw +down wait 60' --set lock.delay=5 --as-test >a_test.lua
    exits 0 mino test a_test.lua
    has "$out" '1 passed, 0 failed'
}

test_a_board_may_be_a_fumen() {
    local fumen
    fumen=$(mino run guideline --queue IO --inputs 'left drop' --fumen)
    same "$(mino fumen decode "$fumen" --json | jq -c '.pages[0].operation.cells')" \
        '[[2,0],[3,0],[4,0],[5,0]]'
    fumen='v115@RhwhglQpAtwwg0Q4A8CeA8Q4g0wwAtQpglwhKeAgH'
    echo "$fumen" >position.txt
    for board in "$fumen" "https://example.com/?$fumen" position.txt; do
        same "$(state .board guideline --board "$board")" '["ILOZTJS#..",".#SJTZOLI."]'
    done
    exits 1 mino run --board 'v115@bh'
    has "$err" fumen
}

test_a_recorded_run_verifies() {
    exits 0 mino run guideline+dig --seed 7 --inputs 'cw +left wait 20 drop' --json --record a.mino
    same "$(mino replay a.mino --verify --json)" "$out"
}

test_draw_lists_what_is_drawn_and_names_a_fault_in_it() {
    echo 'return { on = { draw = function(g, pen) pen:text(1, 2.5, "t" .. g.tick)
        assert(g.tick < 3, "smudge") end } }' >mod.lua
    same "$(state 'has("draw")' mod.lua)" false
    same "$(state '.draw[] | [.kind, .x, .y, .text]' mod.lua --draw --inputs 'wait 2' --trace)" \
        $'["text",1,2.5,"t1"]\n["text",1,2.5,"t2"]'
    same "$(state .draw guideline --draw)" '[]'
    exits 0 mino run mod.lua --inputs 'wait 9'
    exits 1 mino run mod.lua --inputs 'wait 9' --draw --json
    has "$err" 'mod.lua:2: smudge'
    same "$(jq -c '[.tick, .over]' <<<"$out")" '[9,false]'
}

# first_press BOT FLAGS...: its tick, for that bot in seat 2.
first_press() {
    mino run guideline+versus --inputs 'wait 70' --record m.json --vs "$@" >/dev/null
    jq '.others[0].events[0] | select(.[1] != "place")[0]' m.json
}

test_a_rival_bot_takes_the_flags_of_its_hands() {
    local hands=(bcts --hands 5) prompt slow
    same "$(first_press bcts)" ''
    prompt=$(first_press "${hands[@]}")
    slow=$(first_press "${hands[@]}" --set rate=30)
    same "$(first_press "${hands[@]}" --reaction 20)" $((prompt + 20))
    same "$(first_press "${hands[@]}" --reaction 20 --set rate=30)" $((slow + 20))
    same "$(first_press level3 --hands 5)" $((prompt + 24))
    same "$(first_press level3 --hands 5 --reaction 0)" "$prompt"
    [[ $(first_press "${hands[@]}" --reaction 20 --jitter 10) != $((prompt + 20)) ]]
    mino replay m.json --verify
}

test_a_flag_that_no_bot_takes_is_called_out() {
    exits 2 mino run versus --vs keys:drop --hands 5
    has "$err" '--hands is for a bot'
    exits 2 mino run versus --vs bcts --jitter 5
    has "$err" '--jitter needs --hands'
    exits 0 mino run versus --vs bcts --think 5
    has "$err" '--think cannot matter' 'as long as the inputs last'
    exits 0 mino run versus --vs bcts --vs lookahead --think 5 --inputs left
    same "$err" ''
    exits 0 mino sim --think 5 --games 1 --pieces 1
    has "$err" '--think cannot matter'
}

run_tests
