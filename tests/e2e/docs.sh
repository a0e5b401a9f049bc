# Follows the tutorial, the cookbook, the reference and the versus page as a reader would.
#
# A lua block is saved under the name in its first line. In a console block each "$ mino" line is
# run, and must succeed unless it ends in "# fails" or "# differs". The lines under it must be in
# its output, in that order, where "..." stands for any text. Every rule file that a page leaves must
# check clean.
# A `sim` or a `tune` is cut down to a few pieces.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

squeezed() { tr -s ' ' <<<"$1"; }

run_line() {
    local command=${1#'$ '} status=0 words
    [[ $command == *'# fails' ]] && status=1
    [[ $command == *'# differs' ]] && status=3
    command=${command//\'/}
    read -ra words <<<"${command%%#*}"
    same "${words[0]}" mino
    [[ ${words[1]} == play ]] && words=(mino run "${words[@]:2}" --inputs 'cw left wait 600')
    [[ ${words[1]} == sim ]] && words+=(--games 2 --pieces 6)
    [[ ${words[1]} == tune ]] && words+=(--rounds 1 --games 1 --pieces 6 --trials 2)
    exits "$status" "${words[@]}"
    unread=$'\n'$(squeezed "$out")$'\n'
}

expect_line() {
    local line
    line=$(squeezed "$1")
    [[ $line == *... ]] && line=${line%...} || line+=$'\n'
    has "$unread" $'\n'"$line"
    unread=$'\n'${unread#*$'\n'"$line"}
}

follow() {
    local line block='' file=''
    while IFS= read -r line <&3; do
        if [[ $line == '```'* ]]; then
            [[ -n $block || $line == '```lua' || $line == '```console' ]] || fail "cannot run $line"
            block=${line#'```'} file=''
        elif [[ $block == lua && -z $file ]]; then
            [[ $line == '-- '*.lua ]] || fail "a lua block must start with its file's name: $line"
            file=${line#'-- '}
            echo "$line" >"$file"
        elif [[ $block == lua ]]; then
            echo "$line" >>"$file"
        elif [[ $block == console && $line == '$ '* ]]; then
            run_line "$line"
        elif [[ $block == console ]]; then
            expect_line "$line"
        fi
    done 3<"$ROOT/docs/$1"
    exits 0 mino check ./*.lua --games 2
    lacks "$out" warning
}

test_tutorial() {
    follow tutorial.md
    xmllint --noout corners.svg
}

test_lab() { follow lab.md; }

test_reference() { follow reference.md; }

test_versus() {
    follow versus.md
    cp "$ROOT/tests/docs/versus_test.lua" .
    mino test versus_test.lua
}

test_cookbook() {
    follow cookbook.md
    cp "$ROOT/tests/docs/cookbook_test.lua" .
    mino test cookbook_test.lua
}

run_tests
