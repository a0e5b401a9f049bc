# mino new
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

test_it_starts_from_any_rules() {
    local from
    for from in $(mino list --json | jq -r '.[].name') tgm+big+sprint mirror+dig; do
        mino new "from-$from" --from "$from"
    done
    exits 0 mino test .
    same "$(mino show from-tgm+big+sprint.lua --json | jq -c '[.layers[].name]')" \
        '["TGM","Big","Marathon","Sprint","from-tgm+big+sprint"]'
}

# The commands that it prints are run as a shell would read them.
test_any_name_works() {
    local name command
    for name in 'my rules' テトリス "it's \"so\" \\ 100% \$x" tgm default a+b -x end ']]--' \
        x.lua a.b speed_test deep/er/mod "$PWD/whole"; do
        exits 0 mino new --from tgm -- "$name"
        command=$(grep '^  mino check' <<<"$out")$' --games 0\n'$(grep '^  mino test' <<<"$out")
        exits 0 eval "$command"
        has "$out" ': ok' '1 passed'
    done
    exits 0 mino test .
    has "$out" '14 passed'
    same "$(mino show 'my rules.lua' --json | jq -r .name)" 'my rules'
}

test_what_is_no_name_is_refused() {
    local name
    for name in '' .lua folder/ .. $'a\nb' $'\xff' "$(printf 'x%.0s' {1..300})"; do
        exits 2 mino new "$name"
    done
    exits 1 mino new a --from nothing
    same "$(ls)" ''
}

test_it_extends_files_of_ones_own() {
    mkdir -p parts "$XDG_DATA_HOME/mino"
    echo 'return { preview = 7 }' >parts/seven.lua
    echo 'return { level = 9 }' >"$XDG_DATA_HOME/mino/nine.lua"
    mino new a --from nes+parts/seven.lua+nine
    has "$(<a.lua)" 'extends = { "nes", "./parts/seven.lua", "nine" }'
    same "$(state '[.level, (.next | length)]' a.lua)" '[9,7]'
    exits 1 mino new parts/b --from a.lua
    has "$err" 'Nothing was written'
    same "$(ls parts)" seven.lua
}

test_it_overwrites_nothing() {
    echo mine | tee a.lua b_test.lua >.luarc.json
    exits 1 mino new a
    has "$err" 'a.lua: it exists already'
    exits 1 mino new b
    exits 0 mino new c
    has "$out" 'Kept .luarc.json'
    same "$(cat a.lua b_test.lua .luarc.json | xargs)" 'mine mine mine'
    same "$(echo ./*)" './a.lua ./b_test.lua ./c.lua ./c_test.lua'
}

test_the_lines_to_try_work() {
    mino new a
    sed 's/-- \([a-z]* = \)/\1/' a.lua >b.lua
    exits 0 mino check b.lua --games 1
    lacks "$out" warning
    same "$(state .piece b.lua --queue '*')" '"dot"'
}

test_the_editor_is_led_to_the_annotations() {
    mino new a
    test -f "$(jq -r '."workspace.library"[0]' .luarc.json)/mino.lua"
    test -f "$(jq -r '."workspace.library"[1]' .luarc.json)/lock.lua"
}

run_tests
