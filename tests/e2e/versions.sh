# The build refuses libraries that are older than the manual says.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

LEAST=(lua5.4 5.4.2 5.4.1 jansson 2.13 2.12 sdl2 2.0.18 2.0.16 SDL2_ttf 2.0.18 2.0.15
    fontconfig 2.12 2.11.1 zlib 1.2 1.1.4)

# pretend PACKAGE VERSION
pretend() { printf 'Name: %s\nDescription: -\nVersion: %s\n' "$1" "$2" >"$1.pc"; }

configure() {
    MAKEFLAGS='' PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$PWD \
        make -s -C "$ROOT" BUILD="$PWD/build" HEADLESS=0 "$@" "$PWD/build/flags"
}

test_each_least_version_is_stated_and_checked() {
    local i
    for ((i = 0; i < ${#LEAST[@]}; i += 3)); do pretend "${LEAST[i]}" "${LEAST[i + 1]}"; done
    exits 0 configure
    for ((i = 0; i < ${#LEAST[@]}; i += 3)); do
        has "$(<"$ROOT/docs/install.md")" "| ${LEAST[i + 1]} |"
        pretend "${LEAST[i]}" "${LEAST[i + 2]}"
        exits 2 configure
        has "$err" "${LEAST[i]}" "${LEAST[i + 1]}" "${LEAST[i + 2]}"
        pretend "${LEAST[i]}" "${LEAST[i + 1]}"
    done
    pretend sdl2 2.0.16
    exits 0 configure HEADLESS=1
}

run_tests
