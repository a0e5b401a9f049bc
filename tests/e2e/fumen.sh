#!/usr/bin/env bash
# mino fumen, against the output of tetris-fumen in tests/cases/fumen.json.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

CASES=$ROOT/tests/cases/fumen.json
TSD='v115@HhD8FeC8CeH8AeE8JeFLJ'

# each FILTER: the strings that jq picks from the cases, one after another with a NUL between.
each() { jq -j "($1) + \"\\u0000\"" "$CASES"; }

encode() { mino fumen encode <<<"{\"pages\":[$1]}"; }
decode() { mino fumen decode "$2" --json | jq -c "$1"; }

# refuses PAGE PART...
refuses() {
    exits 1 encode "$1"
    same "$out" ""
    has "$err" "${@:2}"
}

test_every_case_decodes_to_its_pages() {
    while IFS= read -rd '' text; do
        mino fumen decode "$text" --json
    done < <(each '.cases[].fumen') | jq -cS .pages >actual
    jq -cS '.cases[].pages' "$CASES" >expected
    diff expected actual
    same "$(wc -l <actual | xargs)" 38
}

test_canonical_cases_encode_to_their_strings() {
    jq -c '.cases[] | select(.canonical) | {pages}' "$CASES" | while IFS= read -r pages; do
        mino fumen encode <<<"$pages"
    done >actual
    jq -r '.cases[] | select(.canonical) | .fumen' "$CASES" >expected
    diff expected actual
}

test_invalid_cases_are_refused_with_the_reason() {
    local reasons=("no version marker" "version 120 is unknown" "no pages"
        "page 1: the string is cut short in the field" "cut short in the action"
        "cut short in the comment" '"*" is not a character' "passes the end of the field"
        "colour -1" "outside the field") count=0
    while IFS= read -rd '' text; do
        exits 1 mino fumen decode "$text" --json
        same "$out" ""
        has "$err" "${reasons[count]}"
        count=$((count + 1))
    done < <(each '.invalid[].fumen')
    same "$count" 10
}

test_links_as_browsers_hand_them_over() {
    local plain link
    plain=$(decode . 'v115@+gI8AeI8AeI8AeI8JeZEJvhAAAA')
    for link in 'https://knewjade.github.io/fumen-for-mobile/#?d=v115@+gI8AeI8AeI8AeI8JeZEJvhAAAA&lng=en' \
        'https://fumen.zui.jp/?v115%40%2BgI8AeI8Ae%3FI8AeI8JeZEJvhAAAA#english.js' \
        $'D115@+gI8AeI8Ae\xc2\xa0I8AeI8JeZEJvhAAAA\r\n'; do
        same "$(decode . "$link")" "$plain"
    done
}

test_pages_for_people() {
    same "$(mino fumen decode - <<<"$TSD")" "Page 1 of 1: T, orientation 2, at (4,1)
XXXX......
XXXtttXXXX
XXXXtXXXXX"
}

test_a_comment_cannot_drive_the_terminal() {
    same "$(mino fumen decode "$(encode '{"comment":"a\u001b[2Jb\nc"}')" | sed -n 2p)" \
        "Comment: a?[2Jb c"
}

test_a_page_inherits_what_it_leaves_out() {
    same "$(encode '{}')" v115@vhAAgH
    local text
    text=$(encode '{"comment":"😀 x","operation":{"piece":"I","orientation":"0","x":1.0,"y":0}},{}')
    same "$(decode '.pages[1] | [.field, .comment]' "$text")" '[["IIII......"],"😀 x"]'
}

test_text_after_a_quiz_takes_over() {
    local text
    text=$(encode '{"comment":"#Q=[I](O);done","operation":{"piece":"I","orientation":"0","x":1,"y":0}},
        {"operation":{"piece":"O","orientation":"0","x":8,"y":0}},{}')
    same "$(decode '[.pages[].comment]' "$text")" '["#Q=[I](O);done","#Q=[](O);done","done"]'
}

test_wrong_pages_are_refused_with_their_place() {
    refuses '' "at least one page"
    refuses '{},{"feild":[]}' 'page 2: "feild" is not a key'
    refuses '{"field":["XXX"]}' "field, row 1" "10 cells"
    refuses '{"field":["XXXXXQXXXX"]}' "field, row 1"
    refuses '{"flags":{"lock":1}}' "flags.lock must be true or false"
    refuses '{"operation":{"piece":"T","orientation":"up","x":4,"y":0}}' "operation.orientation"
    refuses '{"operation":{"piece":"T","orientation":"0","x":9,"y":0}}' "T at (9,0) lies outside"
    refuses '{"operation":{"piece":"T","orientation":"0","x":65540,"y":0}}' "operation.x"
    refuses '{"operation":{"piece":"T","orientation":"0","x":4,"y":0.5}}' "operation.y"
    refuses "{\"comment\":\"$(printf '%1366s' '')\"}" "limit of 4095"
    refuses '{' "standard input:1: this is not JSON"
}

test_oversized_input_is_refused() {
    head -c 1048577 /dev/zero | tr '\0' A >long
    exits 1 mino fumen decode - <long
    has "$err" "limit of 1048576 bytes"
    exits 1 mino fumen decode "v115@$(for _ in {1..157}; do printf 'vh/%192s' ''; done | tr ' ' A)"
    has "$err" "page 10001" "limit of 10000 pages"
}

test_a_wrong_command_line() {
    exits 2 mino fumen
    exits 2 mino fumen decode
    exits 2 mino fumen "$TSD"
}

test_however_it_is_pasted() {
    local data='+gI8AeI8AeI8AeI8JeZEJvhAAAA' text plain
    local link="https://fumen.zui.jp/?v115@$data"
    plain=$(decode . "$link")
    # shellcheck disable=SC2016 # these backticks are Markdown's
    for text in "\`$link\`" "$link." "\"$link\"," "<$link>" "($link)!" "**$link**" \
        "「$link」です" "[the setup]($link)" "%60v115%2540%252B${data:1}%60" \
        "[v115@+gI8Ae...]($link)" "[v115@+gI8AeI8AeI8AeI8JeZEJ…]($link)" \
        "Try $link and then hold the T" "Is it $link? I think so" $'```\n'"$link"$'\n```' \
        "david123@example.org wrote: $link" "$link or v115@vhAAgH" "<a href='$link'>here</a>" \
        $'> v115@+gI8AeI8Ae\r\n> > I8AeI8JeZEJ\n> vhAAAA\n\nThanks' \
        "v115&#64;&#x2B;${data:1}&amp;x=1" $'v115@\\+gI8Ae\\\nI8Ae\xe2\x80\x8bI8AeI8JeZEJvhAAAA'; do
        same "$(decode . "$text")" "$plain" || fail "from: $text"
    done
    echo "See \`$TSD\`." >note.md
    for text in note.md "$(<note.md)"; do
        same "$(state .board guideline --board "$text")" '["####......","###...####","####.#####"]'
    done
}

test_damage_is_not_taken_for_prose() {
    local text
    for text in "${TSD}vh." "$TSD?vh" '`v115@vhBAgH`' "$TSD"$'\nHhD8FeC8CeH8AeE8HhD8FeC8Ce' \
        "$TSD*HhD8FeC8CeH8AeE8JeFLJ"; do
        exits 1 mino fumen decode "$text"
        has "$err" "page 2"
    done
}

run_tests
