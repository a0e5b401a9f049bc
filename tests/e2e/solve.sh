#!/usr/bin/env bash
# mino solve.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

opener() { printf '%s\n' '####....##' '####...###' '####..####' '####...###' >board.txt; }

# clears RULES FLAGS...: the solutions in $out really empty the board.
clears() {
    local queue inputs count=0
    while IFS=$'\t' read -r queue inputs; do
        same "$(state '[.board, .lines > 0]' "$@" --queue "$queue" --inputs "$inputs")" '[[],true]'
        count=$((count + 1))
    done < <(jq -r '.solutions[] | [.queue, .inputs] | @tsv' <<<"$out")
    ((count > 0))
}

test_the_answers_of_solution_finder() {
    local board rows queue hold kicks expected sets
    while IFS=$'\t' read -r rows queue hold kicks expected board; do
        tr ' ' '\n' <<<"$board" >board.txt
        sets=(--set "actions.hold=$hold")
        [[ $kicks == true ]] || sets+=(--set 'kicks={{0,0}}')
        exits 0 mino solve guideline --board board.txt --rows "$rows" --queue "$queue" --json \
            "${sets[@]}"
        same "$out" "$expected"
    done < <(jq -r '[.rows, .queue, .hold, .kicks, ({solved, queues} | tojson), (.board | join(" "))]
        | @tsv' "$ROOT/tests/cases/solve.jsonl" |
        head -n "$([[ -n ${THOROUGH:-} ]] && echo 99 || echo 17)")
}

test_solutions_and_failures() {
    opener
    local ask=(mino solve guideline --board board.txt --queue '*p4' --solutions --failures)
    exits 0 "${ask[@]}" --json --limit 4 --threads 3
    same "$(jq -c '[.rows, (.solutions, .failures | length)]' <<<"$out")" '[4,4,4]'
    has "$err" "322 more queues that fail" "510 more solutions"
    local first=$out
    clears guideline --board board.txt
    exits 0 "${ask[@]}" --json --limit 4 --threads 1
    same "$out" "$first"

    exits 0 mino solve guideline --board board.txt --queue '*p4' --failures --limit 0
    has "$out" "514 of 840 queues (61.19%) clear 4 rows."
    same "$(grep -cE '^  [IJLOSTZ]{4}$' <<<"$out")" 326
    exits 0 mino solve guideline --board board.txt --queue "${out: -4}"
    same "$out" "0 of 1 queue (0.00%) clear 4 rows."
}

test_pieces_that_cannot_matter_still_count() {
    opener
    exits 0 mino solve guideline --board board.txt --rows 4 --queue '*!' --json
    same "$out" '{"solved":3084,"queues":5040}'
}

test_one_queue_is_pictured_and_goes_to_fumen() {
    printf '%s\n' '######....' '######....' >board.txt
    exits 0 mino solve guideline --board board.txt --queue OTO
    has "$out" 'OTO, played as O O:
  |######OOOO|
  |######OOOO|' ' hold '
    exits 0 mino solve guideline --board board.txt --queue LL --fumen --json
    exits 0 mino fumen decode "$(jq -r '.solutions[0].fumen' <<<"$out")" --json
    same "$(jq -c '[.pages[] | .comment]' <<<"$out")" '["LL","LL"]'
}

test_other_rules() {
    opener
    exits 0 mino solve tgm --board board.txt --queue '[JLT]!' --solutions --json --limit 1
    clears tgm --board board.txt
    exits 0 mino solve nes --board board.txt --queue '*p3' --solutions --json --limit 1
    clears nes --board board.txt
    exits 0 mino solve pentomino --set board.width=5 --queue '*p3' --solutions --json --limit 1
    same "$(jq -c '[.queues, .rows]' <<<"$out")" '[4896,3]'
    clears pentomino --set board.width=5
    exits 0 mino solve guideline+big --set board.width=8 --queue 'L,*' --solutions --json
    same "$(jq -c '[.rows, .solutions[].queue]' <<<"$out")" '[4,"LL"]'
    clears guideline+big --set board.width=8
}

test_rows_that_the_pieces_cannot_fill() {
    exits 0 mino solve guideline --rows 4 --queue OOOOO --json
    same "$out" '{"solved":1,"queues":1,"rows":2}'
    has "$err" "cannot fill 4 rows, so this is for 2"
    echo '#.........' >board.txt
    exits 0 mino solve guideline --board board.txt --rows 2 --queue '*p6' --json
    same "$out" '{"solved":0,"queues":5040}'
    has "$err" "cannot come out even"
}

test_bad_input() {
    opener
    exits 2 mino solve guideline --queue 'T,[SZ'
    has "$err" "at character 3: this [ has no ]"
    exits 2 mino solve guideline --queue '*!,*!,*!'
    has "$err" "128,024,064,000 queues"
    exits 2 mino solve guideline
    exits 2 mino solve guideline --board board.txt --queue '*p4' --rows 3
    has "$err" "from 4 to 32"
    exits 1 mino solve guideline --set clear=false --queue OOOOO
    has "$err" "clear no rows"
    exits 1 mino solve pentomino --queue '*p6' --fumen
    has "$err" "fumen cannot hold"
    echo 'return { turn = function() error "boom" end }' >bad.lua
    exits 1 mino solve guideline+bad.lua --board board.txt --queue '*p4'
    has "$err" "bad.lua:1: boom"
}

test_an_interruption_reports_what_is_done() {
    command -v timeout >/dev/null || skip "needs timeout"
    local status=0
    out=$(timeout --preserve-status -s INT "$([[ -n ${SANITIZE:-} ]] && echo 5 || echo 0.7)" \
        "$MINO" solve guideline --rows 4 --queue '*p7,*p4' --threads 1 --json) || status=$?
    same "$status" 130
    jq -e '.queues == 4233600 and .tried < .queues and .solved <= .tried' <<<"$out"
}

run_tests
