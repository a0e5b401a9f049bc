#!/usr/bin/env bash
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"
# shellcheck source=tests/support/tbp.bash
source "$ROOT/tests/support/tbp.bash"

# Matches of some twenty pieces a seat.
QUICK=(research+versus --set board.height=4 --set 'options.clear_rows={6,8,8,9}'
    --set options.garbage_delay=100ms --moves drop --pace 10)

# fair GAMES ARGUMENTS...: nearly all are decided, and each seat is within 3.3 standard errors of its
# share, which a fair match misses once in a thousand.
fair() {
    same "$(mino sim "${QUICK[@]}" --games "$@" --json | jq -c '.variants[0]
        | (.seats | length) as $seats | (.games - .draws.games) as $decided
        | (3.3 * ($decided * ($seats - 1) | sqrt) / $seats) as $margin
        | [.capped, .draws.share < 0.05, ([.seats[].wins.games] | add) == $decided,
           all(.seats[]; .wins.games - $decided / $seats | fabs < $margin)]')" '[0,true,true,true]'
}

test_no_seat_has_an_advantage() {
    local games=$((${THOROUGH:-0} ? 500 : 50)) lag
    for lag in 0 200ms; do
        fair $((2 * games)) --lag $lag --vs dellacherie
        fair $games --lag $lag --vs dellacherie --vs dellacherie --vs dellacherie
    done
}

test_a_sweep_is_of_the_first_bot_and_the_faster_wins_a_race() {
    exits 0 mino sim sprint+race --set options.lines=4 --vs bcts --sweep pace=0.5,9 --games 4 --json \
        --csv g.csv --report r.html
    same "$(jq -c '[.variants[] | [.wins.share, .draws.share, .seats[1].wins.games, .seats[].pace]],
        .variants[1].difference.wins.mean' <<<"$out" | xargs)" '[[0,0,4,0.5,2],[1,0,0,9,2]] 1'
    same "$(sed -n '1,3p;$p' g.csv | rev | cut -d, -f1-3 | rev | xargs)" \
        'seat,bot,winner 1,dellacherie,2 2,bcts,2 2,bcts,1'
    has "$(<r.html)" 'matches won' 'pace=9, seat 2: bcts'
}

test_the_tables_have_every_seat_and_the_pace() {
    exits 0 mino sim guideline+versus --vs bcts --games 2 --pieces 10
    has "$out" 'at 2 pieces a second' 'seat 1: dellacherie' 'seat 2: bcts' 'attack a piece' incoming
    has "$err" 'capped at 10 pieces, and count as draws'
    has "$(mino sim guideline+versus --vs level1 --games 1 --pieces 2)" 'How the bots played'
    exits 0 mino sim guideline --vs bcts --games 1 --pieces 2
    has "$err" 'hears nothing of other seats'
}

test_a_capped_match_is_a_draw() {
    same "$(mino sim guideline+versus --vs bcts --sweep pace=1 --games 2 --pieces 9 --json |
        jq -c '.variants[0] | [.capped, .draws.share, .wins.games, .pieces.max < 9,
            .seats[1].pieces.min]')" '[2,1,0,true,9]'
}

test_sets_leave_the_rivals_own_rules_alone() {
    levels() {
        mino sim guideline+versus --vs bcts --set level=3 --games 1 --pieces 2 --json "$@" |
            jq -c '[.variants[0].seats[] | .level.mean, .rules]'
    }
    same "$(levels)" '[3,"guideline+versus",3,"guideline+versus"]'
    same "$(levels --vs-rules guideline+league)" '[3,"guideline+versus",1,"guideline+league"]'
}

test_threads_and_shards_change_nothing() {
    local run=(sim "${QUICK[@]}" --vs bcts --vs dellacherie --lag 3 --sweep "pace=5,10" --games 3)
    mino "${run[@]}" --threads 1 --json --csv one.csv --report one.html >one.json
    mino "${run[@]}" --threads 3 --shard 1/2 >a.json
    mino "${run[@]}" --threads 3 --shard 2/2 >b.json
    mino sim --merge b.json a.json --json --csv all.csv --report all.html >all.json
    cmp one.json all.json
    cmp one.csv all.csv
    cmp one.html all.html
    mino "${run[@]}" --lag 4 --shard 2/2 >b.json
    exits 1 mino sim --merge a.json b.json
    has "$err" 'differ in lag'
}

test_a_replay_holds_the_whole_match() {
    mino sim "${QUICK[@]}" --vs bcts --lag 5 --games 1 --record m.json --json >s.json
    mino replay m.json --verify
    same "$(mino replay m.json --json | jq -c '[.seats[] | .locked, .won]')" \
        "$(jq -c '[.variants[0].seats[] | .pieces.mean, .wins.games == 1]' s.json)"
}

test_a_fault_names_its_seat_and_can_be_repeated() {
    echo 'return { on = { lock = { own = function(game)
        if game.seat == 3 and math.random(20) == 1 then error("at " .. game.tick) end end } } }' >bad.lua
    exits 1 mino sim guideline+versus --vs bcts --vs bcts --vs-rules guideline+versus+bad.lua --lag 2 \
        --pace 7 --sweep hands=20,30 --pieces 5
    local first=$err
    has "$err" bad.lua:2 '(in seat 3)' '--sweep hands=20'
    exits 1 eval "$(tail -1 <<<"$first")"
    same "$err" "$first"
    exits 1 mino sim guideline+versus --vs nobody
    has "$err" nobody '(in seat 2)'
    exits 1 mino sim guideline+versus --vs bcts --vs-rules nes+versus
    has "$err" 'seat 2 has' rate
}

test_an_outside_bot_takes_any_seat() {
    local match=(sim guideline+versus --games 1 --pieces 4 --json)
    exits 0 mino "${match[@]}" --bot "$MOCK" --vs bcts --vs "$MOCK"
    same "$(jq '.variants[0] | .capped == 1 and all(.seats[]; .pieces.min >= 2)' <<<"$out")" true
    exits 1 mino "${match[@]}" --vs "$MOCK exit"
    has "$err" 'exited with status 3' '(in seat 2)'
    same "$(jq -c '.variants[0] | [.abandoned, .wins.share, .draws.games]' <<<"$out")" '[1,null,0]'
    all_gone
}

test_wrong_command_lines_are_refused() {
    local flags
    for flags in --vs= --vs=human --vs=keys:drop --lag=1 --vs-rules=nes '--vs=bcts --lag=soon' \
        '--vs=bcts --pace=0' '--pace=2 --hands=5' "$(printf -- '--vs=bcts %.0s' {1..8})"; do
        # shellcheck disable=SC2086 # some are several words
        exits 2 mino sim $flags
    done
}

# shellcheck disable=SC2016 # the quotes are the note's
test_seats_that_play_for_other_things_are_called_out() {
    local short=(--vs bcts --games 1 --pieces 2)
    exits 0 mino sim versus "${short[@]}" --vs-rules race
    has "$err" '"versus" and "race" differ in `goal` or `record`'
    exits 0 mino sim race+sprint "${short[@]}" --vs-rules race+ultra
    has "$err" 'differ in `goal` or `record`'
    exits 0 mino sim versus "${short[@]}" --vs-rules league
    lacks "$err" goal
    exits 0 mino sim versus "${short[@]}" --set goal=atack
    has "$err" 'the goal of "versus" is "atack", but no game had a number'
}

run_tests
