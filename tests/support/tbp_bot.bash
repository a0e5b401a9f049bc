# A mock bot: bash tbp_bot.bash [HABIT]. It drops flat pieces at the left, the middle and the right
# in turn, unless a habit takes over at its third move. It adds what it hears to the file `heard`,
# and its id and those of its children to `pids`.

habit=${1:-} offers=("${@:2}") queue='' hold='' moves=0
echo $$ >>pids

# move PIECE X Y [ORIENTATION SPIN]
move() {
    printf '{"location":{"type":"%s","orientation":"%s","x":%d,"y":%d},"spin":"%s"}' \
        "$1" "${4:-north}" "$2" "$3" "${5:-none}"
}

answer() { printf '{"type":"suggestion","moves":[%s],"move_info":%s}\n' "$1" "${INFO:-null}"; }

# offer "PIECE X Y ORIENTATION SPIN"...
offer() {
    local words moves=''
    # shellcheck disable=SC2086 # each has several words
    for words; do moves+=,$(move $words); done
    answer "${moves:1}"
}

# Every height, from the top: the game takes the first at which the piece can rest.
drop() {
    local y columns=(1 4 7)
    printf '{"type":"suggestion","moves":['
    for y in {19..1}; do
        move "$1" "${columns[moves % 3]}" "$y"
        printf ,
    done
    move "$1" "${columns[moves % 3]}" 0
    echo ']}'
}

# One child stays in its process group, one ignores signals, and one leaves for a session of its own.
breed() {
    sleep 600 &
    echo $! >>pids
    (trap '' TERM INT HUP && exec sleep 600) &
    echo $! >>pids
    if command -v setsid >/dev/null; then
        read -r < <(setsid sh -c 'echo $$ >>pids; echo; exec sleep 600')
    fi
}

misbehave() {
    case $habit in
    crash) kill -s KILL $$ ;;
    exit) exit 3 ;;
    stall) echo >stalled && sleep 600 ;;
    rubbish) printf 'thinking\033[2J...\n' ;;
    binary) printf '{"type":\0}\n' ;;
    endless) tr '\0' x </dev/zero ;;
    illegal) answer "$(move "${queue:0:1}" 4 12)" ;;
    malformed) answer "$(move Q 4 0)" ;;
    empty) answer '' ;;
    *) return 1 ;;
    esac
}

suggest() {
    ((moves == 2)) && misbehave && return
    case $habit in
    offer) offer "${offers[@]}" ;;
    holder) drop "${hold:-${queue:1:1}}" ;;
    *) drop "${queue:0:1}" ;;
    esac
}

play() {
    local current=${queue:0:1}
    queue=${queue:1} moves=$((moves + 1))
    [[ $1 != "$current" ]] || return 0
    [[ $hold ]] || queue=${queue:1}
    hold=$current
}

[[ -z ${BREED:-} ]] || breed
printf '{"type":"info","name":"Mock","version":"1","author":"","features":[]}\r\n\n{"type":"news"}\n'
while read -r line; do
    echo "$line" >>heard
    case $line in
    *'"rules"'*)
        [[ $habit == fussy ]] && echo '{"type":"error","reason":"unsupported_rules"}'
        echo '{"type":"ready"}'
        ;;
    *'"start"'*) queue=$(jq -j '.queue[]' <<<"$line") hold=$(jq -j '.hold // ""' <<<"$line") ;;
    *'"new_piece"'*) queue+=${line: -3:1} ;;
    *'"suggest"'*) suggest ;;
    *'"play"'*) [[ $line =~ \"type\":\"(.)\" ]] && play "${BASH_REMATCH[1]}" ;;
    *'"quit"'*) [[ $habit == clingy ]] && sleep 600 || exit 0 ;;
    esac
done
