#!/usr/bin/env bash
# Outside bots in sim: a mock that plays, and mocks that fail in every way.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"
# shellcheck source=tests/support/tbp.bash
source "$ROOT/tests/support/tbp.bash"

# sim HABIT ARGUMENTS...
sim() { mino sim --games 1 --pieces 6 --threads 1 --bot "$MOCK $1" --json "${@:2}"; }

types_heard() { jq -r .type heard | xargs; }
last_state() { mino replay game --json | jq -c "$1"; }

# fails HABIT MESSAGE: each of two games ends at the third piece, and no process is left.
fails() {
    BREED=1 exits 1 sim "$1" guideline --games 2 --queue OOI
    has "$err" "abandoned at piece 3: the bot $2"
    same "$(jq -c '.variants[0] | [.endings.abandoned.games, .pieces.mean]' <<<"$out")" '[2,null]'
    all_gone
}

test_the_conversation() {
    exits 0 sim '' guideline --queue IOTLJSZI --pieces 2 --board - --record game <<<'#........L'
    same "$(types_heard)" "rules start suggest play new_piece suggest play stop quit"
    same "$(jq -c 'select(.type == "start") | [.hold, .queue, .combo, .back_to_back,
        (.board | length), .board[0][0, 1, 9]]' heard)" \
        '[null,["I","O","T","L","J","S"],0,false,40,"G",null,"L"]'
    same "$(jq -r '.piece // empty' heard)" Z
    same "$(last_state .board)" '["IIIIOO....","#...OO...L"]'
    all_gone
}

test_pieces_are_matched_by_their_cells() {
    exits 0 sim '' tgm+mirror --queue LT --pieces 2 --record game
    same "$(jq -c '.queue // empty' heard)" '["J","T"]'
    same "$(last_state .board)" '["L...T.....","LLLTTT...."]'
}

test_a_move_of_another_piece_holds() {
    exits 0 sim holder guideline --queue IOTLJSZIO --pieces 2 --record game
    same "$(types_heard)" "rules start suggest play new_piece new_piece suggest play stop quit"
    same "$(last_state '[.hold, .board]')" '["T",[".OO.......",".OOIIII..."]]'
}

test_a_spin_is_played_as_one() {
    exits 0 sim "offer 'T 4 1 south full'" guideline --queue T --pieces 1 \
        --board 'v115@HhD8FeC8CeH8AeE8JeAgH'
    same "$(jq -c '.variants[0] | [.lines.mean, .score.mean]' <<<"$out")" '[2,1200]'
}

test_the_bot_starts_again_from_a_board_that_it_did_not_expect() {
    echo 'return { on = { lock = function(game)
        if game.locked == 1 then game:set(9, 0, "#") end end } }' >litter.lua
    exits 0 sim '' guideline+./litter.lua --queue III --pieces 3 --board - <<<'....######'
    same "$(types_heard)" \
        "rules start suggest play stop start suggest play new_piece suggest play stop quit"
    same "$(jq -sc 'map(select(.board) | [.combo, .board[0][8, 9]])' heard)" \
        '[[0,"G","G"],[1,null,"G"]]'
}

test_one_process_plays_all_of_a_threads_games() {
    exits 0 sim '' guideline --games 2 --pieces 1
    same "$(types_heard)" "rules start suggest play stop start suggest play stop quit"
}

test_with_hands_the_moves_become_key_presses() {
    exits 0 sim '' guideline --hands 10 --queue IO --pieces 2 --record game
    same "$(last_state .board)" '["....OO....","IIIIOO...."]'
    lacks "$(jq -c .events game)" place
}

test_with_hands_a_bot_is_asked_once_a_piece_has_appeared() {
    exits 0 sim '' guideline --set delays.entry=30 --hands 10 --jitter 20ms --queue IO --pieces 2
    same "$(types_heard)" "rules start suggest play new_piece suggest play stop quit"
}

test_a_crash() { fails crash "was ended by signal 9"; }
test_an_exit() { fails exit "exited with status 3"; }
test_rubbish() { fails rubbish "sent a line that is not JSON: thinking?[2J..."; }
test_binary_data() { fails binary "sent binary data"; }
test_an_endless_line() { fails endless "sent a line longer than the limit of 1048576 bytes"; }
test_an_illegal_move() { fails illegal "suggested an illegal move: I north at (4,12), with I in play"; }
test_a_malformed_move() { fails malformed 'sent a suggestion whose move 1 is malformed: "Q"'; }
test_no_move() { fails empty "has no move to suggest"; }

# These never suggest a move, so the short limit cannot catch a slow machine out.
test_a_stall() {
    local command
    echo '{"type":"info"}' >greeting
    echo '{"type":"ready"}' >>greeting
    for command in 'exec sleep 600' "yes '{\"type\":\"gossip\"}'" 'cat greeting; sleep 600'; do
        MINO_TBP_TIMEOUT=0.2 exits 1 mino sim guideline --games 2 --threads 1 --json \
            --bot "tbp:echo \$\$ >>pids; $command"
        has "$err" "the bot gave no answer for"
        same "$(jq .variants[0].endings.abandoned.games <<<"$out")" 2
    done
    all_gone
}

test_a_bot_that_cannot_start_or_refuses_the_rules() {
    exits 1 mino sim guideline --games 1 --bot tbp:./no-such-bot
    has "$err" "exited with status 127"
    exits 1 sim fussy guideline --games 3
    has "$err" "reported an error: unsupported_rules"
    same "$(types_heard)" rules
    all_gone
}

test_a_bot_that_will_not_quit() {
    BREED=1 exits 0 sim clingy guideline --pieces 1
    all_gone
}

# The pipe `errors` ends when the last process that shares it has.
test_no_process_outlives_an_interrupt_or_a_kill() {
    local signal
    mkfifo stalled errors
    set -m # or the job would ignore SIGINT
    for signal in INT TERM KILL; do
        rm -f pids
        BREED=1 "$MINO" sim guideline --games 1 --bot "$MOCK stall" >/dev/null 2>errors &
        exec 3<errors
        read -rt 60 <>stalled
        kill -s "$signal" -- -$!
        read -rt 60 -d '' <&3 || same $? 1
        wait $! || true
        all_gone
    done
}

test_rules_and_settings_that_cannot_work_start_nothing() {
    exits 1 sim '' pentomino
    has "$err" "cannot describe these rules"
    exits 1 sim '' guideline --set board.width=8
    has "$err" "it has 10 columns, and they have 8"
    MINO_TBP_THINK=soon exits 1 sim '' guideline
    has "$err" "MINO_TBP_THINK must be a number of seconds"
    exits 1 mino sim guideline --bot tbp:
    has "$err" "a command must follow"
    [[ ! -e pids ]]
}

test_no_file_starts_a_bot() {
    sim '' guideline --pieces 2 --record game --shard 1/1 >shard
    rm pids
    exits 0 mino replay game --verify
    exits 0 mino sim --merge shard
    echo "return { bot = '$MOCK' }" >sly.lua
    exits 1 mino sim ./sly.lua --games 1
    echo "return { extends = '$MOCK' }" >sly.lua
    exits 1 mino sim --bot ./sly.lua --games 1
    [[ ! -e pids ]]
}

# The mock exits at its third move, which is the first of the second game.
test_abandoned_games_stay_out_of_the_figures() {
    local games=(guideline --games 3 --pieces 2) format
    exits 1 sim exit "${games[@]}" --csv g.csv --report r.html
    same "$(jq -c '.variants[0] | [.games, .abandoned, .pieces.mean, .pieces.min]' <<<"$out")" \
        '[3,1,2,2]'
    same "$(cut -d, -f4-6,11 g.csv | tail -n +2 | xargs)" "0,0,2,capped 1,,,abandoned 2,0,2,capped"
    has "$(<r.html)" '<td>2 ± 0</td>' '1 of 3 games were abandoned'

    exits 1 sim exit "${games[@]}" --shard 1/1
    has "$err" "exited with status 3"
    echo "$out" >shard
    exits 1 mino sim --merge shard
    has "$out" '2 ± 0' abandoned

    exits 1 mino sim guideline nes --games 2 --bot tbp:./no-such-bot --report r.html
    for format in "$out" "$(<r.html)"; do lacks "$format" '0 ± 0'; done
    lacks "$err" "played every game"
    same "$(grep -ciE 'nan\b|inf\b' r.html || true)" 0
}

test_any_valid_json_is_read() {
    local info deep
    deep=$(printf '%3000s' '' | tr ' ' '[')'"]"'$(printf '%3000s' '' | tr ' ' ']')
    for info in '{"nodes":18446744073709551615,"nps":-1.5E+999,"depth":1e-999}' "$deep" \
        '{"\u0000":"\ud800 \udc00\ud83d\ude00 \\u0000 \" 1e999"}'; do
        INFO=$info exits 0 sim "offer 'O 0 0'" guideline --queue O --pieces 1
    done
    for info in 1e999e '"\u00"' '[1,]' NaN; do
        INFO=$info exits 1 sim "offer 'O 0 0'" guideline --queue O --pieces 1
        has "$err" "not JSON"
    done
    exits 1 mino sim guideline --games 1 --bot 'tbp:echo 7; exec cat'
    has "$err" "not a message with a type: 7"
}

# Each variant has a process of its own, so the first waits while the second plays.
test_a_bot_is_stopped_as_soon_as_its_game_ends() {
    exits 0 sim '' guideline guideline+marathon --pieces 1
    has "$(types_heard | cut -d' ' -f1-8)" "play" "stop"
}

# played BOARD OFFERS SIM-ARGUMENTS...: the one move that is played, and its points less drops.
played() {
    echo 'return { on = { fall = replace {} } }' >still.lua
    rm -f heard
    tr ' ' '\n' <<<"$1" >board
    exits 0 sim "offer $2" guideline+./still.lua --queue TT --pieces 1 --board board "${@:3}"
    jq -r '.move // empty | [.location.x, .spin] | join(" ")' heard | tr '\n' ' '
    jq '.variants[0].score.mean' <<<"$out"
}

test_a_spin_that_the_rules_would_not_give_is_no_move() {
    local wall=.######### slot='####...... ###...#### ####.#####' hands
    for hands in --seed=0 --hands=60 --hands=6; do
        same "$(played '' "'T 4 0 north full' 'T 5 0 north mini' 'T 7 0'" $hands)" '7 none 0'
        same "$(played $wall "'T 0 1 east full' 'T 0 1 east mini'" $hands)" '0 mini 200'
        same "$(played $wall "'T 0 1 east none'" $hands)" '0 none 100'
        same "$(played "$slot" "'T 4 1 south mini' 'T 8 2'" $hands)" '8 none 0'
        same "$(played "$slot" "'T 4 1 south none'" $hands)" '4 full 1200'
    done
    same "$(played $wall "'T 0 1 east mini' 'T 4 1'" --moves drop)" '4 none 0'
    same "$(played '' "'T 4 0 north full'" --set spin=false)" '4 none 0'
    exits 1 sim "offer 'T 4 0 north full'" guideline --queue T
    has "$err" "illegal move: T north at (4,0) as a full spin"
}

test_a_spin_after_a_hold() {
    local hands
    for hands in --seed=0 --hands=10; do
        same "$(played .######### "'T 0 1 east mini'" --queue OT $hands)" '0 mini 200'
    done
}

# randomizer SIM-ARGUMENTS...: what `rules` and `start` say of it.
randomizer() {
    rm -f heard
    sim '' --pieces 1 "$@" >/dev/null
    jq -sc '[.[0].randomizer, .[1].randomizer.type]' heard
}

test_only_a_dealer_that_is_known_is_named() {
    local bag='["seven_bag","seven_bag"]' none='[null,null]' layer
    same "$(randomizer guideline)" "$bag"
    same "$(randomizer guideline+mirror --queue TIOLJS)" "$bag"
    same "$(randomizer guideline --queue OIO)" "$none"
    same "$(randomizer default)" '["uniform","uniform"]'
    same "$(randomizer guideline --set pieces.S=false --set preview=0 --set actions.hold=false)" \
        '["general_bag","general_bag"]'
    same "$(jq -c '.randomizer | objects
        | [.filled_bag.S, (.filled_bag, .current_bag | add)]' heard)" '[0,6,5]'
    same "$(randomizer default --set pieces.S=false)" "$none"
    same "$(randomizer guideline --queue TIOLJSZ)" "$none"
    same "$(randomizer tgm)" "$none"
    for layer in \
        'return { deal = modify(function(old) return function(g) return old(g) end end) }' \
        'return { on = { spawn = function(game) game.next[5] = "I" end } }'; do
        echo "$layer" >own.lua
        same "$(randomizer guideline+./own.lua)" "$none"
    done
}

# A cell that comes and goes makes each move a new start.
test_the_bag_is_what_a_player_could_count() {
    echo 'return { on = { lock = function(game)
        game:set(9, 19, game.locked % 2 == 1) end } }' >x.lua
    exits 0 sim '' guideline+./x.lua --pieces 10 --seed 3
    same "$(jq -s 'map(select(.board)) | (.[0].queue + [.[1:][].queue[-1]]) as $seen
        | length == 10 and all(to_entries[]; (.key + 6) as $count | .value.randomizer.bag_state
            == ("ILOZTJS" | split("")) - $seen[$count - $count % 7:$count])' heard)" true
}

run_tests
