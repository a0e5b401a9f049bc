# Scenarios that hold their own scripts, and what an editor is told about scenarios.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

# refused BODY MESSAGE
refused() {
    echo "test 'a' { expect = { tick = 0 }, $1 }" >a_test.lua
    exits 1 mino test a_test.lua
    has "$out" "a_test.lua:1: " "$2"
}

test_faults_in_held_scripts_are_named() {
    local file='{ name = "a.lua", text = "return require [[b]]"'
    refused 'scripts = {}' 'expected a list of `files`'
    refused "scripts = { stack = { 2 }, files = { $file } } }" 'by number'
    refused 'scripts = { stack = { 1 }, files = { { name = "a" } } }' 'file 1: it needs a name'
    refused "scripts = { stack = { 1 }, files = { $file, loads = { b = 9 } } } }" 'file 1: loads'
    refused "scripts = { stack = { 1 }, files = { $file } } }" '"b" was not loaded'
    refused 'scripts = {}, rules = "tgm"' 'neither `rules` nor `layer`'
}

# annotated CLASS BODY: the class has the keys that the runner lists when it meets an unknown one.
annotated() {
    echo "test 'a' { $2 }" >a_test.lua
    exits 1 mino test a_test.lua
    same "$(sed -n "/@class (exact) $1\$/,/^\$/s/^---@field \([a-z]*\)?.*/\1/p" \
        "$ROOT/scripts/types/scenario.lua" | sort)" \
        "$(sed -n 's/.*; there are //p' <<<"$out" | tr -d , | xargs -n 1 | sort)"
}

test_the_annotations_have_every_key() {
    annotated mino.Scenario 'unheard_of = 1'
    annotated mino.Expectations 'expect = { unheard_of = 1 }'
}

run_tests
