#!/usr/bin/env bash
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

# Games of some tens of pieces.
SMALL=(research --set board.height=6 --moves drop)

test_json_agrees_with_the_games_in_the_csv() {
    mino sim "${SMALL[@]}" --sweep board.width=6,8 --games 5 --seed 7 --json --csv g.csv >s.json
    same "$(jq -c '[.variants[] | [.rules, .games, .sweep["board.width"]]]' s.json)" \
        '[["research",5,"6"],["research",5,"8"]]'
    has "$(head -1 g.csv)" variant,label,rules,seed,lines,pieces,score, sweep.board.width clears.1
    same "$(cut -d, -f4 g.csv | xargs)" "seed 7 8 9 10 11 7 8 9 10 11"
    same "$(tail -n +2 g.csv | cut -d, -f5 | jq -s --slurpfile s s.json '
        def agrees($e): (add / 5) as $mean | (map((. - $mean) * (. - $mean)) | add / 20 | sqrt) as $se
            | $se > 0 and ($e.mean - $mean | fabs) < 1e-9
              and ($e.ci95[1] - $mean - 2.7764451 * $se | fabs) < 1e-4;
        . as $rows | $s[0].variants[1] as $v
        | (.[5:] | agrees($v.lines)) and ([range(5) | $rows[. + 5] - $rows[.]] | agrees($v.difference.lines))
        ')" true
}

test_a_game_repeats_by_its_seed() {
    same "$(mino sim "${SMALL[@]}" --games 6 --csv - | tail -1 | cut -d, -f4-12)" \
        "$(mino sim "${SMALL[@]}" --games 1 --seed 5 --csv - | tail -1 | cut -d, -f4-12)"
}

test_clears_droughts_and_endings_are_counted() {
    mino sim guideline --set actions.hold=true --games 3 --pieces 300 --json >s.json
    same "$(jq -c '.variants[0] | [.capped, .endings.capped.share, .median_pieces, .drought.max,
        (.clears | to_entries | map((.key[:1] | tonumber) * .value.mean) | add * 3 | round)
            - (.lines.mean * 3 | round)]' s.json)" '[3,1,null,12,0]'
    has "$(jq -r '.notes[]' s.json)" '3 of 3 games were capped at 300 pieces'
    same "$(mino sim research --queue IOOOIT --pieces 5 --games 1 --json |
        jq -c '.variants[0] | [.droughts.I.mean, .droughts.O.mean, .droughts.T.mean, .lines.ci95]')" \
        '[3,2,5,[null,null]]'
    same "$(mino sim sprint --games 2 --json | jq -c '.variants[0].endings.won.reasons')" \
        '{"goal reached":2}'
}

test_sweeps_make_a_grid() {
    same "$(mino sim nes default --sweep 'kicks={{0,0}},{{0,0},{1,0}}' --sweep +=,big --games 1 \
        --pieces 2 --json | jq -r '.variants[:4][].label, (.variants | length)')" \
        "$(printf '%s\n' 'nes kicks={{0,0}}' 'nes+big kicks={{0,0}}' 'nes kicks={{0,0},{1,0}}' \
            'nes+big kicks={{0,0},{1,0}}' 8)"
}

test_the_table_has_each_figure() {
    exits 0 mino sim "${SMALL[@]}" --sweep board.width=5,10 --games 20
    has "$out" 'research board.width=10' lines pieces score ' ± ' 'Difference from the first' ' *' \
        'lock out' 'Clears a game' drought
    lacks "$out" 'a second'
    lacks "$err" $'\r'
}

test_sweeps_that_cannot_matter_are_called_out() {
    notes() { mino sim "$@" --games 2 --pieces 20 --json | jq -r '.notes[]'; }
    exits 0 mino sim guideline --sweep lock.delay=5,30 --games 2 --pieces 20
    has "$err" 'lock.delay cannot matter' --hands
    has "$(notes guideline --sweep 'lock={delay=1},{delay=2}')" 'lock cannot matter'
    has "$(notes guideline --hands 6 --sweep ghost=true,false)" 'only the window reads it'
    has "$(notes nes --hands 6 --sweep lock.resets=1,9)" 'lock.resets made no difference'
    echo 'return { options = { idle = 1 } }' >idle.lua
    has "$(notes idle.lua --sweep options.idle=1,2 --sweep board.width=8,9)" 'idle made no difference'
    has "$(notes guideline guideline+20g)" '"guideline+20g" played every game just as "guideline"'
    lacks "$(notes guideline+20g --hands 6 --sweep lock.delay=5,30)" 'the sweep of'
}

test_a_note_on_identical_games_names_the_cause() {
    cause() { has "$(mino sim "${@:2}" --games 1 --pieces 8 --json | jq -r '.notes[0]')" "$1"; }
    echo 'return { options = { idle = 1 }, ghost = false }' >idle.lua
    echo 'return { options = { at = 1 }, on = { lock = function(game)
        if game.locked == game.options.at then game:lose() end end } }' >late.lua
    cause 'did: a bot without --hands never meets gravity' guideline guideline+20g
    cause 'did: only the window reads ghost' guideline guideline+idle.lua
    cause 'game: no script mentions options.idle' idle.lua --sweep options.idle=1,2
    cause 'options.at never came into play in games capped at 8' late.lua --sweep options.at=20,30
    cause 'does not look ahead, and so ignores preview' guideline --sweep preview=1,5
    cause 'does not look ahead' guideline --sweep think=1,5
    cause 'drop has no use for kicks' --moves drop --sweep 'kicks={{0,0}},{{0,0},{1,0}}'
    cause 'the values are the same' guideline --hands 6 --sweep lock.delay=30,500ms
    cause 'one press a tick at most' guideline --sweep hands=70,100
    cause 'to a bot without --hands' guideline --sweep jitter=1,2
    lacks "$(mino sim --pace 2 --sweep delays.entry=0,40 --games 1 --pieces 3 2>&1)" 'cannot matter'
}

# A layer and a bot that remember all they see would show any state that passes between games.
forgetful_sim() {
    echo 'local n = 0
          return { on = { lock = function(game) n = n + 1; if n % 9 == 0 then game:lose() end end } }' \
        >count.lua
    echo 'local n = 0
          return { evaluate = function(m) n = n + 1; return n % 7 + math.random() - m.holes end }' >bot.lua
    SIM=(sim research guideline+count.lua --bot bot.lua --hands 9 --sweep "board.width=5,6" --games 7
        --pieces 30)
}

test_threads_change_nothing() {
    forgetful_sim
    mino "${SIM[@]}" --json --threads 1 >one.json
    mino "${SIM[@]}" --json --threads 5 >five.json
    cmp one.json five.json
}

test_shards_under_gnu_parallel_merge_to_the_whole() {
    forgetful_sim
    mino "${SIM[@]}" --json --csv whole.csv --report whole.html >whole.json
    PARALLEL_HOME=$PWD parallel --will-cite "$MINO ${SIM[*]} --shard {}/3 >part{}.json" ::: 1 2 3
    mino sim --merge part3.json part1.json part2.json --json --csv all.csv --report all.html >all.json
    cmp whole.json all.json
    cmp whole.csv all.csv
    cmp whole.html all.html
}

test_shards_may_count_from_zero_and_be_empty() {
    local shard
    for shard in 0 1 2; do mino sim "${SMALL[@]}" --games 2 --shard $shard/3 >part$shard.json; done
    same "$(mino sim --merge part?.json)" "$(mino sim "${SMALL[@]}" --games 2)"
}

test_merge_refuses_what_does_not_add_up() {
    echo 'return { board = { height = 6 } }' >low.lua
    part() { mino sim research+low.lua --games 4 --shard "$@"; }
    refused() {
        exits 1 mino sim --merge one.json "${@:2}"
        has "$err" "$1"
    }
    part 1/2 >one.json
    part 2/2 >two.json
    refused 'shard 2/2 is missing'
    refused 'shard 1/2 is there twice' one.json two.json
    part 2/2 --seed 1 >other.json
    refused 'differ in seed' other.json
    part 2/3 >other.json
    refused 'number of shards' other.json
    jq '.results[1] = null' two.json >other.json
    refused 'was interrupted' other.json
    jq '.results[1].lines = "x"' two.json >other.json
    refused 'result 2 is missing or damaged' other.json
    local damage
    for damage in '.variants[0] = 7' 'del(.variants[0].label)' '.bot = 1' '.sweeps = [{}]'; do
        jq ".plan |= ($damage)" one.json >other.json
        exits 1 mino sim --merge other.json two.json
        has "$err" 'other.json: the plan of the simulation is damaged'
    done
    head -c 99 two.json >other.json
    refused other.json other.json
    echo 'return { board = { height = 5 } }' >low.lua
    part 2/2 >other.json
    refused 'differ in scripts' other.json
}

test_a_fault_names_the_first_seed_that_has_it() {
    echo 'return { options = { word = "" }, on = { start = function(game)
        if math.random(6) == 1 then error(game.options.word) end end } }' >"it's.lua"
    exits 1 mino sim "it's.lua" --set 'options.word=a b' --games 90 --pieces 9 --threads 1
    local first=$err
    same "$out" ''
    has "$err" "it's.lua:2: a b" 'the game with seed'
    exits 1 mino sim "it's.lua" --set 'options.word=a b' --games 90 --pieces 9 --threads 8
    same "$err" "$first"
    exits 1 eval "$(tail -1 <<<"$first")"
    same "$err" "$first"
}

test_an_interrupt_reports_what_is_finished() {
    set -m # or the job would ignore SIGINT
    "$MINO" sim "${SMALL[@]}" --games 1000000 --threads 2 --json --record games >s.json 2>err &
    local pid=$! status=0
    until [[ -e games/variant-1-seed-0.json && -e games/variant-1-seed-9.json ]]; do
        kill -0 $pid
        sleep 0.02
    done
    kill -INT $pid
    wait $pid || status=$?
    same $status 130
    same "$(jq .interrupted s.json)" true
    has "$(<err)" 'interrupted after'
    same "$(jq -c .variants s.json)" \
        "$(mino sim "${SMALL[@]}" --games "$(jq .variants[0].games s.json)" --json | jq -c .variants)"
}

test_a_terminal_gets_a_progress_bar() {
    has "$(TERM=xterm script -qec "$MINO sim ${SMALL[*]} --games 3" /dev/null </dev/null)" \
        '########] 3/3 games'
}

test_users_text_stays_text() {
    echo 'return { options = { word = "" },
        on = { lock = function(game) game:lose(game.options.word) end } }' >'=<i>.lua'
    mino sim '=<i>.lua' --sweep 'options.word==1+1,"<script>a,\"b"' --games 1 --csv g.csv \
        --report r.html >/dev/null
    has "$(sed -n 2p g.csv)" ",\"'=<i>.lua\"," ",lost,\"'=1+1\",\"'=1+1\","
    has "$(sed -n 3p g.csv)" ',lost,"<script>a,""b",'
    lacks "$(<r.html)" '<script'
    lacks "$(<r.html)" '<i>'
    has "$(<r.html)" '&#60;script&#62;a,&#34;b'
}

test_the_page_has_plots_and_loads_nothing() {
    mino sim "${SMALL[@]}" --sweep board.width=5,6,7 --sweep +=,mirror --games 4 --report r.html >/dev/null
    same "$(grep -c '<figure>' r.html) $(grep -c '<polygon' r.html)" '7 6'
    has "$(<r.html)" Survival 'Sweep of board.width' 'Sweep of layers'
    same "$(grep -ciE 'src=|href=|url\(|nan\b|inf\b' r.html || true)" 0
}

test_a_sweep_of_numbers_has_a_true_axis() {
    marks() {
        mino sim "${SMALL[@]}" --sweep "$1" --games 1 --pieces 1 --report - |
            sed -n '/<h2>Sweep/,/<title>/s/.*x="\([0-9]*\)\.[0-9]" y="242"[^>]*>\([^<]*\).*/\2@\1/p' | xargs
    }
    same "$(marks board.width=12,4,6)" '4@76 6@137 12@319'
    same "$(marks lock.delay=0,250ms,1s)" '0@76 250ms@137 1s@319'
    same "$(marks level=1,10,100)" '1@76 10@198 100@319'
    same "$(marks lock.delay=1,2,1s)" '1@117 2@198 1s@279'
}

test_any_variant_can_be_the_baseline() {
    local grid=("${SMALL[@]}" --sweep "board.width=5,6,7" --sweep "+=,mirror" --games 4) flags
    baselines() { mino sim "$@" --json | jq -c '[.variants[].baseline]'; }
    same "$(baselines "${grid[@]}")" '[null,1,1,1,1,1]'
    for flags in 3 board.width=6 'research board.width=6'; do
        same "$(baselines "${grid[@]}" --baseline "$flags")" '[3,3,null,3,3,3]'
    done
    same "$(baselines "${grid[@]}" --along +)" '[null,1,null,3,null,5]'
    same "$(baselines nes "${grid[@]}" --pieces 1 --along rules)" \
        '[null,null,null,null,null,null,1,2,3,4,5,6]'
    mino sim "${grid[@]}" --shard 1/1 >part.json
    flags=(--merge part.json --along board.width --baseline board.width=7)
    same "$(baselines "${flags[@]}")" '[5,6,5,6,null,null]'
    has "$(mino sim "${flags[@]}")" 'Difference from board.width=7, all else equal' log-rank
    same "$(mino sim "${flags[@]}" --json | jq '.variants | .[5].pieces.mean as $base | .[1]
        | .difference.pieces.mean == .pieces.mean - $base and .logrank.lost == 4
          and .median_pieces_ci95[0] <= .median_pieces')" true
}

test_bots_and_hands_can_be_swept() {
    figures() { mino sim "${SMALL[@]}" --games 2 --pieces 25 "$@" --csv - | tail -2 | cut -d, -f4-12; }
    same "$(figures --sweep bot=dellacherie,bcts)" "$(figures --bot bcts)"
    same "$(figures --sweep board.width=5,6 --bots dellacherie,bcts)" \
        "$(figures --set board.width=6 --bot bcts)"
    same "$(figures --bot lookahead --sweep think=10..30:20)" "$(figures --bot lookahead --think 30)"
    same "$(figures --sweep hands=5,9 --sweep reaction=1..3:2 --sweep jitter=0,40ms)" \
        "$(figures --hands 9 --reaction 50ms --jitter 40ms)"
    exits 0 mino sim --bot level1 --sweep reaction=0,6 --jitter 5ms --games 1 --pieces 1 --json
    same "$(jq -c '[.variants[] | .reaction, .jitter]' <<<"$out")" '[null,0.005,0.1,0.005]'
    has "$err" 'not fitted to people'
}

test_a_race_is_timed_over_won_games() {
    echo 'return { options = { odds = 0 }, on = { start = { fate = function(game)
        if math.random(2) <= game.options.odds then game:lose() end end } } }' >fate.lua
    local race=(sprint+fate.lua --set options.lines=2 --pace 2 --sweep options.odds=0..2 --games 8)
    exits 0 mino sim "${race[@]}" --json --csv g.csv --report r.html
    same "$(jq -c '.variants | map(.seconds.games == (.endings.won.games // 0)),
        .[0].seconds.mean * 60 - .[0].ticks.mean, .[1].seconds.min > 2, .[2].seconds.mean' <<<"$out" |
        xargs)" '[true,true,true] 0 true null'
    has "$err" 'flatters a variant that seldom wins'
    lacks "$err" 'depends on time'
    same "$(awk -F, 'NR == 1 || $1 == 3 { print $NF }' g.csv | xargs)" seconds
    has "$(<r.html)" 'seconds to win' 'games won'
    has "$(mino sim "${race[@]}" | grep -A4 'Time to win' | tr -s ' ')" 'odds=2 0% (0-33) -'
}

test_the_scripts_stats_are_reported() {
    echo 'return { goal = "third", on = { lock = function(game)
        local stats = game.stats
        stats.third, stats.word, stats.huge = game.locked / 3, "a", 1e300
        if game.locked == 1 and math.random(2) == 1 then stats["=rare"] = 7 end end } }' >own.lua
    local run=(research+own.lua --games 6 --pieces 10)
    exits 0 mino sim "${run[@]}" --json --csv g.csv
    same "$(jq -c '.variants[0] | [(.stats | keys), .stats["=rare"].mean, .stats["=rare"].games < 6,
        (.stats.third.mean * 3, .goal_per_piece.mean * 30 | round)]' <<<"$out")" \
        '[["=rare","huge","third"],7,true,10,10]'
    has "$err" 'no number in the stat "=rare"'
    has "$(<g.csv)" ,stats.=rare,stats.huge,stats.third ,,9007199254740991,3.33333333333333
    same "$(mino sim --merge <(mino sim "${run[@]}" --shard 1/1) --json)" "$out"
    has "$(mino sim "${run[@]}")" 'third a piece' 0.333
}

test_wrong_command_lines_are_refused() {
    local flags
    for flags in --games=0 --pieces=x --threads=0 --moves=some --hands=0 --hands=nan --reaction=1s \
        '--hands=5 --reaction=soon' --sweep=lock.delay '--sweep=a=1 --sweep=a=2' --shard=3/2 \
        --shard=1 --shard=-1/2 --merge '--merge a.json --games=1' '--csv=a --report=a' --csv= \
        --jitter=1 '--hands=5 --jitter=-1' --think=0 --sweep=hands=5,x --sweep=level=1..x --bots=a,b \
        '--bots=bcts --bot=bcts' '--hands=5 --sweep=pace=1' --baseline=2 --along=level \
        --sweep=lag=1; do
        # shellcheck disable=SC2086 # some are two words
        exits 2 mino sim $flags
    done
    exits 1 mino sim --sweep lock.dely=1,2
    has "$err" 'did you mean "delay"'
    exits 1 mino sim --csv nowhere/g.csv
    has "$err" nowhere/g.csv
    echo kept >g.csv
    exits 1 mino sim nothing --csv g.csv --report r.html
    same "$(<g.csv) $(echo r.*)" 'kept r.*'
}

test_a_flag_given_twice_is_noted_and_the_last_counts() {
    exits 0 mino sim "${SMALL[@]}" --games 1 --bot dellacherie --bot bcts --json
    same "$(jq -r .bot <<<"$out")" bcts
    has "$err" '--bot was given more than once, and only the last counts: bcts' 'To compare bots'
    exits 0 mino run --seed 1 --seed=2 --inputs left --inputs drop --set level=2 --set preview=3
    same "$err" 'Note: --seed was given more than once, and only the last counts: 2'
    exits 0 mino sim "${SMALL[@]}" --games 1 --games 1 --json --json --sweep level=1 --sweep +=
    lacks "$err" 'more than once'
}

test_rules_that_depend_on_time_are_called_out() {
    timed() {
        mino sim "$@" --games 1 --pieces 5 --json |
            jq -r '.notes[] | capture("\"(?<rules>.*)\" depends on time").rules' | xargs
    }
    exits 0 mino sim guideline+ultra --games 1 --pieces 5 --sweep level=1,2
    same "$(grep -c 'depends on time.*--hands' <<<"$err")" 1
    same "$(timed guideline+ultra --hands 6)" ''
    same "$(timed default guideline guideline+invisible guideline+marathon research sketch)" ''

    echo 'return { on = { tick = function() end } }' >ticks.lua
    echo 'return { on = { lock = function(game)
        if game.tick > game:ticks("10min") then game:lose() end end } }' >late.lua
    echo 'return { score = function(game)
        local cell = game:cell(0, 0); return cell and cell.age or 0 end }' >aged.lua
    local stacks=(sprint sega ticks.lua late.lua aged.lua)
    same "$(timed "${stacks[@]}")" "${stacks[*]}"
}

run_tests
