#!/usr/bin/env bash
# A script works however an editor saved it, and a slip of the keyboard gets a plain message.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

SCRIPT='-- 落ちもの
return {
  name = "点",
  board = { width = 4 },
  pieces = replace {
    ["点"] = { shape = [[
      ##
      #.
    ]] },
  },
  on = { hold = function() error("here") end },
}'

# plays FILE [LINE]: it holds the script above, with its last hook on this line.
plays() {
    same "$(state .board "$1" --inputs drop)" '[".点点.",".点.."]'
    exits 1 mino run "$1" --inputs hold --set actions.hold=true
    has "$err" "${1##*/}:${2:-11}: here"
}

test_every_encoding_and_line_end_plays_alike() {
    echo "$SCRIPT" >plain.lua
    printf '\xef\xbb\xbf%s' "$SCRIPT" >bom.lua
    echo "${SCRIPT//$'\n'/$'\r\n'}" >crlf.lua
    echo "${SCRIPT//$'\n'/$'\r'}" >cr.lua
    { printf '\xff\xfe' && iconv -f UTF-8 -t UTF-16LE crlf.lua; } >notepad.lua
    { printf '\xfe\xff' && iconv -f UTF-8 -t UTF-16BE plain.lua; } >big-endian.lua
    local file
    for file in *.lua; do plays "./$file"; done
}

test_a_first_line_for_the_shell_is_skipped() {
    printf '\xef\xbb\xbf#!/usr/bin/env mino\r\n%s' "$SCRIPT" >mod.lua
    plays ./mod.lua 12
}

test_paths_may_have_spaces_and_any_letters() {
    local folder='my rules/落ちもの パズル/a folder whose name is long enough to be cut short'
    mkdir -p "$folder"
    echo "$SCRIPT" >"$folder/点 だけ.lua"
    plays "$folder/点 だけ.lua"
    has "$err" "$folder/"
    echo 'return { extends = "./点 だけ.lua" }' >"$folder/top.lua"
    same "$(state .piece "$folder/top.lua" --inputs left)" '"点"'
}

# slip LUA PART...
slip() {
    printf -- '-- Mine\n%s\n' "$1" >mod.lua
    exits 1 mino run ./mod.lua --inputs drop
    has "$err" "${@:2}"
}

test_slips_are_named() {
    slip $'return { name = \xe2\x80\x9cMine\xe2\x80\x9d }' 'mod.lua:2: a curly quote'
    slip 'return {　preview = 3 }' 'mod.lua:2: a full-width space'
    slip $'return {\xa0preview = 3 }' 'mod.lua:2: a non-breaking space'
    slip '{ preview = 3 }' mod.lua:2: '"return" missing'
    slip 'local rules = { preview = 3 }' mod.lua 'returns nothing'
    slip 'return { pieces = replce {} }' mod.lua:2: 'did you mean "replace"?'
    slip 'math.randomseed(os.time())' 'mod.lua:2: scripts have no "os"'
}

run_tests
