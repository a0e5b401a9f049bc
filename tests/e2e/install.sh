#!/usr/bin/env bash
# From the tarball to an installed program and library, with the source then deleted.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

if [[ ${SANITIZE:-} ]]; then
    echo "ok 1 # SKIP these make a build of their own, which has no sanitizers"
    exit
fi

unset MAKEFLAGS MAKELEVEL MINO_SCRIPTS BUILD HEADLESS PREFIX DESTDIR LIBDIR
BASE=$(mktemp -d)
trap 'rm -rf "$BASE"' EXIT
INSTALLED=$BASE/prefix
export PKG_CONFIG_PATH=$INSTALLED/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}

build() { make -j2 HEADLESS=1 CFLAGS=-O0 PKG_CONFIG="$BASE/no-sdl" "$@"; }

# Leaves what the tests look at in $BASE.
prepare() {
    make -s -C "$ROOT" dist BUILD="$BASE/dist"
    tar -C "$BASE" -xzf "$BASE"/dist/mino-*.tar.gz
    cd "$BASE"/mino-*/
    printf '#!/bin/sh\ncase $* in *sdl* | *SDL* | *fontconfig*) exit 1 ;; esac\n%s\n' \
        'exec pkg-config "$@"' >"$BASE/no-sdl"
    chmod +x "$BASE/no-sdl"

    build
    build >"$BASE/again"
    build install PREFIX="$INSTALLED" >"$BASE/at-install"
    build install PREFIX=/opt/mino DESTDIR="$BASE/a stage"
    cp -RP "$BASE/a stage" "$BASE/emptied"
    touch "$BASE/emptied/opt/mino/share/mino/mine.lua"
    build uninstall PREFIX=/opt/mino DESTDIR="$BASE/emptied"
    build build/obj/src/core/board.o CFLAGS='-O0 -g' >"$BASE/new-flags"
    build HEADLESS=0 >"$BASE/with-window" 2>&1 || true
    rm -rf "$BASE"/mino-*/
}

(
    set -e
    prepare
) >"$BASE/log" 2>&1
# shellcheck disable=SC2181 # `set -e` would be off inside a condition
if (($? != 0)); then
    cat "$BASE/log"
    exit 1
fi

# The example plays the game that the program does, and draws its board.
check_example() {
    same "$(tail -n 1 <<<"$1")" "$(MINO_SCRIPTS=$ROOT/scripts mino run guideline --seed 1 --queue IIO \
        --json --inputs "left left left drop right drop right right right right drop $(yes drop | head -n 99)")"
    same "$(tail -n 1 <<<"$1" | jq -c '[.lines, .over]')" '[1,true]'
    same "$(tail -n 2 <<<"$1" | head -n 1)" "$(tail -n 1 <<<"$1" | jq -r '.board[-1]')"
}

test_the_installed_program_needs_no_checkout() {
    MINO=$INSTALLED/bin/mino
    same "$(state .locked tgm+big --inputs 'wait 2000')" \
        "$(MINO_SCRIPTS=$ROOT/scripts state .locked tgm+big --inputs 'wait 2000')"
    same "$(mino list --json | jq -r '.[0].path')" \
        "$(cd "$INSTALLED" && pwd -P)/share/mino/scripts/rules/default.lua"
    diff -r -x engine -x '.*' "$ROOT/scripts" "$INSTALLED/share/mino/scripts"
}

test_a_staged_program_runs_where_it_lies() {
    has "$("$BASE/a stage/opt/mino/bin/mino" run nes --json)" '"tick":0'
    has "$(<"$BASE/a stage/opt/mino/lib/pkgconfig/mino.pc")" $'prefix=/opt/mino\n'
}

test_installing_beside_the_users_scripts_adds_none_of_theirs() {
    same "$(XDG_DATA_HOME=$INSTALLED/share "$INSTALLED/bin/mino" list --json | jq 'any(.own)')" false
}

test_a_headless_program_says_why_it_cannot_play() {
    exits 1 "$INSTALLED/bin/mino" play tgm --seed 1
    has "$err" "no window" HEADLESS=1
    has "$(<"$BASE/with-window")" "make deps" HEADLESS=1
}

test_only_what_a_change_affects_is_made_again() {
    lacks "$(<"$BASE/again")" build/
    same "$(grep -o 'src/.*\.o' "$BASE/at-install")" src/platform/folders.o
    has "$(<"$BASE/new-flags")" board.o
}

test_uninstall_leaves_only_what_is_not_ours() {
    same "$(cd "$BASE/emptied" && find . ! -type d)" ./opt/mino/share/mino/mine.lua
    [[ ! -e $BASE/emptied/opt/mino/include/mino && ! -e $BASE/emptied/opt/mino/share/mino/scripts ]]
}

test_the_example_with_the_shared_library() {
    # shellcheck disable=SC2046 # the flags are words
    cc -std=c99 -Wall -Wextra -pedantic -Werror -o example "$ROOT/docs/example.c" \
        $(pkg-config --cflags --libs mino)
    check_example "$(LD_LIBRARY_PATH=$INSTALLED/lib ./example)"
    check_example "$(LD_LIBRARY_PATH="$BASE/a stage/opt/mino/lib" ./example)"
    LD_LIBRARY_PATH=$INSTALLED/lib exits 1 ./example no-such-rules
    has "$err" no-such-rules
}

# A function with the name of one of the library's own must not clash with it.
test_the_example_with_the_static_library() {
    echo 'int game_step(void) { return 0; }' >clash.c
    # shellcheck disable=SC2046 # the flags are words
    cc -o example "$ROOT/docs/example.c" clash.c $(pkg-config --cflags mino) \
        $(pkg-config --static --libs mino | sed "s|-lmino|$INSTALLED/lib/libmino.a|")
    check_example "$(./example)"
}

if [[ $(uname) == Linux ]]; then
    test_the_libraries_export_just_the_names_in_the_header() {
        local names
        names=$(grep -oE 'mino_[a-z_]+\(' "$INSTALLED/include/mino/mino.h" | tr -d '(' | sort)
        same "$(nm -D --defined-only "$INSTALLED/lib/libmino.so" | awk '{print $3}' | sort)" "$names"
        same "$(nm -g --defined-only "$INSTALLED/lib/libmino.a" | awk '$3 {print $3}' | sort)" "$names"
        has "$(readelf -d "$INSTALLED/lib/libmino.so")" 'soname: [libmino.so.1]'
        lacks "$(ldd "$INSTALLED/lib/libmino.so" "$INSTALLED/bin/mino")" SDL
    }

    test_the_desktop_entry_and_its_icon_are_valid() {
        desktop-file-validate "$ROOT/src/install/mino.desktop"
        xmllint --noout "$ROOT/src/install/mino.svg"
    }
fi

commands() { mino --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'; }
flags() { mino "$1" --help | sed -n '/^Flags:/,/^$/s/^  \(--[a-z-]*\) .*/\1/p'; }

test_the_manual_page_has_every_command_and_flag() {
    local page=$INSTALLED/share/man/man1/mino.1 command text
    mandoc -T lint -W warning "$page"
    mandoc -T ascii "$page" | sed $'s/.\b//g' >shown
    for command in $(commands); do
        text=$(awk -v name="$command" '/^ ? ? ?[^ ]/ { on = $1 == "mino" && $2 == name } on' shown)
        # shellcheck disable=SC2046 # the flags are words
        has "$text" "mino $command" $(flags "$command")
    done
}

# Each prints what its shell offers for the last of these words.
offers_bash() {
    # shellcheck source=/dev/null
    source "$INSTALLED/share/bash-completion/completions/mino"
    COMP_WORDS=(mino "$@") COMP_CWORD=$#
    _mino || true
    printf '%s\n' "${COMPREPLY[@]}"
}

offers_fish() {
    fish --no-config -c "source $INSTALLED/share/fish/vendor_completions.d/mino.fish
        complete -C 'mino $*'" | cut -f 1
}

# zsh completes only on a terminal, so this gives it one, and notes what it is told to offer.
offers_zsh() {
    cat >zshrc <<EOZ
fpath=($INSTALLED/share/zsh/site-functions \$fpath)
autoload -U compinit && compinit -u
compadd() { local -a found; builtin compadd -O found "\$@"; print -rl -- \$IPREFIX\$^found >>offers; builtin compadd "\$@"; }
offer() { _main_complete; print -r -- finished >/dev/tty; }
zle -C offer complete-word offer && bindkey '^I' offer
EOZ
    : >offers
    zsh -fc "zmodload zsh/zpty; zpty shell zsh -fi; zpty -w shell 'source ./zshrc'
        zpty -wn shell 'mino $*'\$'\\t'; zpty -r shell seen '*finished*'; zpty -d shell"
    cat offers
}

test_each_shell_completes_commands_flags_and_rules() {
    local shell command
    PATH=$INSTALLED/bin:$PATH
    # shellcheck disable=SC2046 # the commands and flags are words
    for shell in bash fish zsh; do
        has "$("offers_$shell" '')" $(commands)
        has "$("offers_$shell" run --)" $(flags run)
        has "$("offers_$shell" play tgm+sp)" tgm+sprint
        has "$("offers_$shell" diff nes gameb)" gameboy
        has "$("offers_$shell" fumen d)" decode
    done
    for command in $(commands); do
        same "$(offers_bash "$command" --)" "$(flags "$command" && echo --help)"
    done
}

test_completing_never_runs_the_name_of_a_script() {
    PATH=$INSTALLED/bin:$PATH
    mkdir -p "$XDG_DATA_HOME/mino"
    # shellcheck disable=SC2016 # it must stay text
    echo 'return {}' >"$XDG_DATA_HOME/mino/"'zz$(date>ran).lua'
    same "$(offers_bash play zz)" 'zz\$\(date\>ran\)'
    [[ ! -e ran ]]
}

run_tests
