# No flag that writes a file destroys one.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

SIM=(sim research --games 1 --pieces 5)

# each FUNCTION: calls it with every command that writes a file, up to the file's name.
each() {
    echo 'test "a" { expect = { tick = 0 } }' >a_test.lua
    "$1" show --svg
    "$1" run --record
    "$1" test a_test.lua --junit
    "$1" "${SIM[@]}" --csv
    "$1" "${SIM[@]}" --report
    "$1" "${SIM[@]}" --record
}

spares_other_files() {
    local file
    for file in mine.lua notes.txt settings.json pom.xml picture.png link.svg; do
        exits 2 mino "$@" "$file"
        has "$err" "$file" "${*: -1}"
    done
}

test_a_file_of_another_kind_is_left_as_it_is() {
    echo 'return {}' >mine.lua
    echo 'Remember the milk' >notes.txt
    echo '{ "format": "mino settings", "version": 1 }' >settings.json
    echo '<?xml version="1.0"?><project/>' >pom.xml
    printf '\x89PNG\0\0\0\r' >picture.png
    ln -s mine.lua link.svg
    cksum ./* >.before
    each spares_other_files
    rm a_test.lua
    same "$(cksum ./*)" "$(<.before)"
}

replaces_its_own() {
    : >out
    mino "$@" out >/dev/null
    echo "left over" >>out
    mino "$@" out >/dev/null
    [[ -s out ]]
    lacks "$(<out)" "left over"
}

test_an_empty_file_and_an_earlier_output_are_replaced() { each replaces_its_own; }

test_an_input_is_not_replaced_whatever_its_name() {
    echo '#########.' >board.csv
    ln board.csv twin.csv
    exits 2 mino "${SIM[@]}" --board board.csv --csv ./twin.csv
    has "$err" "is an input"
    exits 2 bash -c '"$0" "$@" --board - --csv board.csv <board.csv' "$MINO" "${SIM[@]}"
    same "$(<board.csv)" '#########.'
    echo 'return {}' >rules.svg
    exits 2 mino show ./rules.svg --svg rules.svg
    same "$(<rules.svg)" 'return {}'
}

test_two_outputs_do_not_share_a_file() {
    exits 2 mino "${SIM[@]}" --csv both --report ./both
    has "$err" "the same file"
    [[ ! -e both ]]
}

test_a_folder_of_replays_spares_what_else_is_in_it() {
    mkdir games
    echo mine >games/variant-1-seed-1.json
    exits 1 mino sim research --games 2 --pieces 5 --record games
    has "$err" variant-1-seed-1.json "is not a replay"
    same "$(<games/variant-1-seed-1.json)" mine
}

run_tests
