#!/usr/bin/env bash
# Links, made on one machine and opened on another. Python's zlib and base64 are the outside
# encoder and decoder.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

unset MINO_SITE
KEYS='cw left drop hold right right drop ccw wait 200 drop'

# seal: the link of the bytes on standard input.
seal() {
    python3 -c 'import base64, sys, zlib
digits = base64.urlsafe_b64encode(zlib.compress(sys.stdin.buffer.read()))
print("https://example.org/a/#mino1=" + digits.decode())'
}

unseal() {
    python3 -c 'import base64, sys, zlib
digits = sys.argv[1].split("#mino1=")[1]
sys.stdout.buffer.write(zlib.decompress(base64.urlsafe_b64decode(digits + "==")))' "$1"
}

# save PATH TEXT
save() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "$2" >"$1"
}

own() { save "$XDG_DATA_HOME/mino/$1" "$2"; }
part() { mino link "$1" --json | jq -r ".$2"; }
width() { mino run "$@" --queue O --inputs drop --json | jq '.board[0] | length'; }

# Goes to a machine whose own scripts, which fail, have all the names that matter.
visit() {
    export XDG_DATA_HOME=$PWD/visitor
    mkdir elsewhere
    cd elsewhere
    for name in guideline default sprint mod util x lib/x lib/util mods/base rules/nes secret; do
        own "$name.lua" 'error "the visitor'\''s"'
    done
    echo 'error "in the working folder"' | tee guideline mod mod.lua >/dev/null
}

# arrives STACK: the visitor plays the author's game, and so does a third who gets it from them.
arrives() {
    local wanted rules
    wanted=$(mino run "$1" --inputs "$KEYS" --json)
    link=$(mino link "$1")
    lacks "$(unseal "$link")" "$(basename "$(dirname "$PWD")")"
    lacks "$(unseal "$link")" private
    visit
    rules=$(part "$link" rules)
    same "$(mino run "$rules" --inputs "$KEYS" --json)" "$wanted"
    rules=$(mino link "$rules")
    export XDG_DATA_HOME=$PWD/third
    same "$(mino run "$(part "$rules" rules)" --inputs "$KEYS" --json)" "$wanted"
}

# refused JSON MESSAGE
refused() {
    seal <<<"$1" >link.txt
    exits 1 mino link @link.txt
    has "$err" "$2"
    [[ ! -e $XDG_DATA_HOME ]] || fail "it wrote something for $1"
}

test_an_outside_decoder_reads_the_documented_form() {
    save mod.lua 'return { board = { width = 6 } }'
    link=$(mino link guideline+mod.lua+versus --set preview=2 --seed 18446744073709551615 \
        --board - --queue TI --vs level3 --vs human --first-to 3 --lag 50ms <<<'##..##')
    has "$link" 'http://127.0.0.1:8000/#mino1='
    same "$(unseal "$link" | jq -cS)" "$(jq -cS <<<'{"stack": ["guideline", "mod.lua", "versus"],
        "files": {"mod.lua": "return { board = { width = 6 } }\n"}, "sets": ["preview=2"],
        "seed": "18446744073709551615", "board": "##..##\n", "queue": "TI",
        "rivals": [{"bot": "level3"}, {}], "lag": 3, "first_to": 3}')"
    link=$(MINO_SITE='https://example.org/m/#old' mino link guideline+mod.lua)
    has "$link" 'https://example.org/m/#mino1='
    ((${#link} < 160)) || fail "a one-line mod takes ${#link} characters"
    has "$(MINO_SITE=x mino link --site https://example.org/ --json)" '"https://example.org/#mino1='
}

test_a_link_from_an_outside_encoder_opens() {
    link=$(seal <<<'{"later": [1], "stack": ["a/b.lua"], "files": {"lib/w.lua": "\ufeffreturn 5\r\n",
        "a/b.lua": "return { extends = \"guideline\", board = { width = require \"w\" } }"}}')
    visit
    same "$(width "$(part "$link" rules)")" 5
    same "$(part "$link" folder)" "$(part "$link" folder)"
    same "$(width "$(part "$(seal <<<'{}')" rules)")" 10
}

test_the_links_of_the_first_version_open_as_they_did() {
    visit
    local json
    json=$(mino link "@$ROOT/tests/fixtures/link-v1-match.txt" --json)
    same "$(jq -c '[.set, .seed, .queue, .vs, .vs_set, .lag, .first_to]' <<<"$json")" \
        '[["preview=2"],"7","TI",["level3"],[],3,2]'
    same "$(state '[.board, .next]' "$(jq -r .rules <<<"$json")" --set preview=2 --seed 7 --queue TI \
        --board "$(jq -r .board <<<"$json")" --inputs drop)" '[["..T...",".TTT..","##..##"],["S","L"]]'
    same "$(width "$(jq -r .vs_rules <<<"$json")")" 6
    exits 0 mino test "$(jq -r .folder <<<"$json")"
    has "$out" '1 passed'
    same "$(mino replay "@$ROOT/tests/fixtures/link-v1-replay.txt" --json | jq -c '[.tick, .board]')" \
        '[36,["..T...",".TTTTT","..T.T."]]'
}

test_shipped_names_never_mean_the_visitors_files() {
    arrives guideline+sprint
    same "$(unseal "$link")" '{"stack":["guideline","sprint"]}'
}

test_the_authors_own_folder_arrives() {
    own mods/mod.lua 'return { extends = "base", preview = require "x" + require "a.b" }'
    own mods/base.lua 'return { board = { width = require "../w.lua" } }'
    own w.lua 'return 7'
    own lib/x.lua 'return 2'
    own a/b.lua 'return 1'
    arrives mod
}

test_files_of_one_name_stay_apart() {
    save private/mod.lua 'return { extends = "./sub/mod.lua", preview = require "util" }'
    save private/util.lua 'return 2'
    save private/sub/mod.lua 'return { board = { width = require "util" + require "../util.lua" } }'
    save private/sub/util.lua 'return 4'
    save private2/Mod.lua 'return { board = { height = require "util" } }'
    save private2/util.lua 'return 5'
    arrives guideline+private/mod.lua+private2/Mod.lua
}

test_an_own_file_stands_in_for_a_shipped_one() {
    own guideline.lua 'return { extends = "guideline", board = { width = 7 } }'
    own default.lua 'return { extends = "default", preview = 1 }'
    arrives srs-plus
}

test_an_own_file_stands_beside_a_shipped_one() {
    save private/guideline.lua 'return { board = { width = 7 } }'
    save private/default.lua 'return { preview = 1 }'
    arrives guideline+private/guideline.lua+private/default.lua
}

test_an_own_file_does_not_become_the_default_rules() {
    save private/default.lua 'return { board = { width = 7 } }'
    arrives private/default.lua
}

test_odd_names_and_symbolic_links_arrive() {
    save private/real.lua 'return 7'
    ln -s real.lua private/alias.lua
    save 'private/a+b 日本.lua' 'return { board = { width = require "alias" } }'
    save private/.what:is?this 'return { preview = 1 }'
    arrives 'private/a+b 日本.lua+private/.what:is?this'
}

test_a_full_path_is_not_given_away() {
    own x.lua 'return 7'
    save mod.lua "return { board = { width = require '$XDG_DATA_HOME/mino/x.lua' } }"
    exits 1 mino link mod.lua
    has "$err" 'mod.lua' 'would tell everyone of your folders'
}

test_a_links_script_cannot_load_the_visitors() {
    visit
    local ask folder
    for ask in 'require \"secret\"' 'require \"x\"' 'require \"../../secret.lua\"' \
        "require \\\"$XDG_DATA_HOME/mino/secret.lua\\\"" '{ extends = \"secret\" }'; do
        folder=$(part "$(seal <<<"{\"files\": {\"m.lua\": \"return $ask\"}}")" folder)
        own via.lua "return { extends = './links/${folder##*/}/m.lua' }"
        for stack in "$folder+m" "$folder/m.lua" via; do
            exits 1 mino run "$stack"
            has "$err" m.lua
            lacks "$err" "the visitor's"
        done
    done
    folder=$(part "$(jq -n '{files: {"a_test.lua": ([ "secret", "../../secret.lua" | tojson |
        "test " + . + " { rules = " + . + ", expect = { lines = 0 } }" ] | join("\n"))}}' | seal)" folder)
    exits 1 mino test "$folder"
    has "$out" '2 failed' 'nothing is named'
    lacks "$out$err" "the visitor's"
}

test_tests_and_translations_lie_beside_their_script() {
    save private/mod.lua 'return { board = { width = 6 } }'
    save private/mod.ja.po 'msgid "a"'
    local body='queue = "O", inputs = "drop", expect = { board = { "..OO..", "..OO.." } } }'
    save private/mod_test.lua "test 'a' { rules = 'guideline+mod', $body"
    save private/more/b_test.lua "test 'b' { rules = 'guideline+../mod.lua', $body"
    link=$(mino link private/mod.lua --with private/mod.ja.po --with private/mod_test.lua \
        --with private/more/b_test.lua --with private/mod.lua)
    same "$(unseal "$link" | jq -c '.files | keys')" \
        '["mod.ja.po","mod.lua","mod_test.lua","more/b_test.lua"]'
    exits 1 mino link --with /etc/passwd
    has "$err" 'only .lua and .po'
    visit
    exits 0 mino test "$(part "$link" folder)"
    has "$out" '2 passed'
    exits 0 mino check "$(part "$link" folder)/mod.lua"
}

test_edits_are_kept_and_can_be_shared_on() {
    save mod.lua 'return { board = { width = 6 } }'
    link=$(mino link guideline+mod.lua)
    visit
    local first second third
    first=$(part "$link" folder)
    touch "$first/mod.lua~"
    same "$(part "$link" folder)" "$first"
    save "$first/mod.lua" 'return { board = { width = require "w" } }'
    save "$first/w.lua" 'return 8'
    second=$(part "$link" folder)
    same "$second" "$first-2"
    same "$(width "$second+guideline+mod") $(width "$first+guideline+mod")" '6 8'
    save "$second/guideline.lua" 'return { extends = "guideline" }'
    third=$(part "$link" folder)
    same "$third $(part "$link" folder)" "$first-3 $first-3"
    lacks "$(mino list)" "${first##*/}"
    link=$(mino link "$first+guideline+mod")
    same "$(unseal "$link" | jq -c '[.stack, (.files | keys)]')" '[["guideline","mod.lua"],["mod.lua","w.lua"]]'
    same "$(width "$(part "$link" rules)")" 8
}

test_a_replay_goes_whole() {
    save mod.lua 'return { board = { width = 6 } }'
    mino run guideline+mod.lua --inputs "$KEYS" --record game.json --json >wanted
    mino link --replay game.json >link.txt
    exits 2 mino link --replay game.json --seed 1
    visit
    same "$(mino replay @../link.txt --json)" "$(<../wanted)"
    cmp "$(part @- replay <../link.txt)" ../game.json
    same "$(width "$(part @../link.txt rules)")" 6
    same "$(unseal "$(<../link.txt)" | jq -c '.files | keys')" '["mod.lua"]'
    exits 1 mino replay "$(seal <<<'{}')" --verify
    has "$err" 'holds no replay'
}

test_a_link_opens_as_people_paste_it() {
    link=$(mino link guideline+sprint --set board.width=6 --seed 5)
    local wanted pasted
    wanted=$(mino link "$link")
    for pasted in "<$link>" "\"$link\"" "Try $link." "[mine]($link), and tell me" "$link thanks" \
        "With tetromino 2 = S: $link" \
        "${link#*#}" "#${link#*#}" "$(fold -w 9 <<<"$link" | sed 's/$/\r/')" \
        "$(fold -w 20 <<<"$link" | sed 's/^/> > /')" "$(jq -rn --arg l "$link" '$l | @uri | @uri')" \
        "$(od -An -v -tx1 <<<"$link" | tr ' ' % | tr -d '\n')" "${link:0:50}"$'\xe2\x80\x8b'"${link:50}"; do
        same "$(mino link "$pasted")" "$wanted"
    done
    iconv -t UTF-16 <<<"$link" >link.txt
    same "$(mino link @link.txt)" "$wanted"
}

test_a_broken_link_says_what_is_wrong_with_it() {
    link=$(mino link guideline+sprint --set board.width=6)
    for ((length = 20; length < ${#link}; length++)); do
        exits 1 mino link "${link:0:length}"
        has "$err" 'cut short'
    done
    exits 1 mino link "${link:0:${#link}-4}AAAA"
    has "$err" damaged
    exits 1 mino link "${link/mino1/mino2}"
    has "$err" 'a newer Mino'
    head -c 50000000 /dev/zero | tr '\0' ' ' | seal >link.txt
    exits 1 mino link @link.txt
    has "$err" 'too large' unpacks
    head -c 800000 /dev/urandom | seal >link.txt
    exits 1 mino link @link.txt
    has "$err" 'too large' characters
    exits 1 mino run "$link"
    has "$err" 'this is a link'
    [[ ! -e $XDG_DATA_HOME ]]
}

test_a_link_too_long_for_browsers_is_not_made() {
    { echo 'return {} --[['; head -c 770000 /dev/urandom | base64 -w0; echo ']]'; } >big.lua
    exits 1 mino link big.lua
    has "$err" 'browsers take only' 'send those as files'
}

test_a_game_that_would_not_start_makes_no_link() {
    exits 1 mino link --queue Q
    exits 1 mino link guideline --vs 'tbp:touch started'
    has "$err" 'only shipped bots'
    exits 1 mino link guideline --vs human --vs human
    exits 1 mino link guideline --vs level1 --vs-rules nes
    has "$err" 'one `rate`'
    exits 2 mino link guideline --first-to 2
    [[ ! -e started ]]
}

test_what_a_stranger_may_not_say_writes_nothing() {
    local name
    for name in ../a.lua /a.lua a/../../b.lua .a.lua a/.b/c.lua a//b.lua 'a\\b.lua' 'a\u001b.lua' \
        'a\n.lua' 'a\u202e.lua' a.sh link.json a.lua/b.lua link.json/a.lua c:a.lua '' \
        1/2/3/4/5/6/7/8/9.lua "$(printf %0200d 0).lua"; do
        refused "{\"files\": {\"good.lua\": \"\", \"$name\": \"\"}}" 'may not have a file named'
        lacks "$err" $'\e'
    done
    refused '{"files": {"a.lua": "", "A.lua": ""}}' 'both'
    refused "$(jq -n '{files: [range(257) | {key: "\(.).lua", value: ""}] | from_entries}')" 'too large'
    refused "$(jq -n '{files: {"a.lua": (" " * 1048577)}}')" 'too large'
    refused "$(jq -n '{later: [range(20000) | {}]}')" 'too large'
    for name in /etc/passwd ../../secret secret.lua a+b ''; do
        refused "{\"stack\": [\"$name\"]}" 'only its own files'
        refused "{\"rival_stack\": [\"$name\"]}" 'only its own files'
        refused "{\"rivals\": [{\"bot\": \"$name\"}]}" 'only shipped bots'
        refused "{\"asks\": [[\"\", \"extends default\", \"$name\"]]}" damaged
    done
    refused '{"rivals": [{"bot": "tbp:sh"}]}' 'only shipped bots'
    refused '{"asks": [["", "extends default", "mino:../x.lua"]]}' damaged
    refused '{"stack": ["tetra9"]}' 'this Mino lacks'
    for name in '[]' '{"stack": "nes"}' '{"stack": []}' '{"sets": [1]}' '{"seed": 1}' '{"lag": -1}' \
        '{"seed": "18446744073709551616"}' '{"board": {}}' '{"replay": "{"}' '{"a": 1, "a": 2}' '{'; do
        refused "$name" damaged
    done
}

test_a_board_is_text_and_never_a_file() {
    echo '#.########' >board
    same "$(<"$(part "$(seal <<<'{"board": "board"}')" board)")" board
}

test_a_folder_that_cannot_be_written_is_reported() {
    mkdir -p "$XDG_DATA_HOME/mino"
    touch "$XDG_DATA_HOME/mino/links"
    exits 1 mino link "$(mino link nes)"
    has "$err" 'cannot save'
}

run_tests
